import type { Copies } from "../../binlog/copies.js";
import type { Step } from "../../replay/step.js";
import { type TableChange, tableChange } from "../../schema/change.js";
import { TableMap } from "../../schema/identity.js";
import type { SchemaView } from "../../schema/table.js";
import { Deletions } from "../deletions.js";
import { OnlineCopies } from "../online-copies.js";
import { SHADOW_TABLE, shadowOf, TRASH_TABLE } from "../online-ddl.js";
import type { Watcher } from "../target.js";
import { isCaptured } from "./model/capture.js";
import { CAPTURE_RULES, judgeCreate, judgeRename, judgeShadow } from "./rules/capture.js";
import { type DebeziumRuling, type Stream, sayAt } from "./rules/common.js";
import { judgeDeletion, judgeUnknownDatabase } from "./rules/deletions.js";
import { Exposures } from "./rules/exposure.js";
import { judgeDroppedColumn, judgeNewColumn, judgeRedefinedColumn, judgeRenamedColumn } from "./rules/fields.js";
import { judgeKey } from "./rules/keys.js";
import { judgeRows, judgeSyntax, judgeUnloggedChange, STOP_RULES } from "./rules/stops.js";

export interface Given {
  stream: Stream;
  step: Step["id"];
  isDeferred: boolean;
  ruling: DebeziumRuling;
  isWithdrawn?: boolean;
}

/** Follows one history for every connector. */
export class DebeziumWatcher implements Watcher {
  private readonly deletions = new Deletions();
  private readonly shadows = new OnlineCopies();
  /** Tables that the change itself creates, which have no consumers yet. */
  private readonly fresh = new TableMap<boolean>();
  /** Verdicts on a `DROP TABLE IF EXISTS` of an unknown table, which fall if the same file goes on to create it. */
  private readonly doubtedDrops = new TableMap<Given[]>();
  /** Whether any statement has named a table, before the file at hand and by now. */
  private hasHistory = false;
  private sawTables = false;

  constructor(
    private readonly streams: readonly Stream[],
    private readonly schema: SchemaView,
    private readonly copies: Copies,
    private readonly audit: boolean,
    private readonly given: Given[],
  ) {}

  startFile(): void {
    this.deletions.forget();
    this.doubtedDrops.clear();
    this.hasHistory = this.sawTables;
    if (this.audit) this.fresh.clear();
  }

  visit(step: Step): void {
    const isReviewed = step.origin !== "history";
    const given = (isReviewed && !step.unread && !step.temporary ? this.streams : []).flatMap((stream) =>
      this.judgeWithExposures(step, stream).map(
        (ruling): Given => ({ stream, step: step.id, isDeferred: Boolean(step.deferred), ruling }),
      ),
    );
    for (const one of given) this.given.push(one);
    if (step.deferred) return;
    if (isReviewed) this.deletions.observe(step);
    for (const change of step.changes) {
      if (!change.table) continue;
      this.sawTables = true;
      this.shadows.observe(change);
      if (step.origin !== "new") continue;
      // A name that has been given up keeps its topic and its consumers.
      if (change.kind === "rename-table") this.fresh.set(change.to, this.fresh.get(change.to) ?? this.isFresh(change));
      if (change.kind === "rename-table" || change.kind === "drop-table")
        this.fresh.set(change.table, this.isFresh(change));
      if (change.kind === "drop-table" && change.doubted)
        this.doubtedDrops.set(
          change.table,
          given.filter(({ ruling }) => ruling.span.start === change.span.start),
        );
      if (change.kind !== "create-table" || change.existed) continue;
      const drops = this.doubtedDrops.get(change.table);
      for (const drop of drops ?? []) drop.isWithdrawn = true;
      this.fresh.set(change.table, drops !== undefined || (this.fresh.get(change.table) ?? true));
    }
  }

  /** `DROP TABLE IF EXISTS` of a name that a whole history never used drops nothing. */
  private isFresh(change: TableChange): boolean {
    return (
      this.fresh.get(change.table) ??
      (change.kind === "drop-table" && change.doubted && (this.audit || (this.hasHistory && !this.schema.isPartial)))
    );
  }

  private judgeWithExposures(step: Step, stream: Stream): DebeziumRuling[] {
    const exposures = new Exposures(stream, this.schema);
    const { changes, after, runWith } = step;
    const [first] = changes;
    const successors = changes.flatMap((change) =>
      change.kind === "rename-table" && !TRASH_TABLE.test(change.to.name) ? { ...change, successor: change.to } : [],
    );
    const shadowed =
      runWith && after && first?.table ? [{ ...first, successor: { ...after, ...shadowOf(after, runWith) } }] : [];
    return [
      ...this.copies.madeBy(step).flatMap((copy) => exposures.judgeCopy(copy)),
      ...[...successors, ...shadowed].flatMap(({ table, successor, span }) =>
        exposures.judgeSuccessor(table, successor, span, (column) => this.copies.find({ table, column })),
      ),
      ...this.judge(step, stream),
    ];
  }

  private judge(step: Step, stream: Stream): DebeziumRuling[] {
    const { statement, changes, settings } = step;
    if (statement.node.kind === "write") return judgeRows(statement.node, step, stream);
    if (!settings.logsToBinlog) return changes.flatMap((change) => judgeUnloggedChange(change, stream) ?? []);
    const stop = judgeSyntax(step, stream);
    if (stop?.class === "skipped" && changes.length === 0) return [stop];
    const own =
      statement.node.kind === "object" && !stop
        ? [sayAt(stream, statement)(STOP_RULES.other)]
        : this.judgeChanges(step, stream);
    return stop ? [stop, ...own.filter((ruling) => ruling.class !== "normal" || ruling.warns)] : own;
  }

  private judgeChanges(step: Step, stream: Stream): DebeziumRuling[] {
    const cutOver = this.shadows.cutOver(step);
    const changes = (cutOver?.inner ?? step.changes).flatMap((change): TableChange[] => {
      if (change.kind === "drop-database")
        return change.tables.map((table) => tableChange(table, change.span, { kind: "drop-table", doubted: false }));
      return change.table ? [change] : [];
    });
    const rulings = changes.flatMap((change) => this.judgeChange(change, step, stream) ?? []);
    for (const change of step.changes)
      if (change.kind === "drop-database" && change.tables.length === 0)
        rulings.push(judgeUnknownDatabase(change, stream));
    const first = cutOver?.away ?? changes[0];
    if (!first || !isCaptured(stream.connector, first.table)) return rulings;
    const shadow = cutOver ? step.changes[1]?.table : step.runWith && shadowOf(first.table, step.runWith);
    const after = cutOver ? this.schema.lookUp(first.table) : first.kind !== "create-table" && step.after;
    const key = after && !this.isFresh(first) ? judgeKey(changes, after, stream) : undefined;
    // A key's new name or type is one finding, unless it stops the connector too.
    const rest = rulings.filter((ruling) => ruling.span.start !== key?.span.start || ruling.class === "disrupted");
    return [...(key ? [key] : []), ...rest, ...(shadow ? [judgeShadow(first, shadow, stream)] : [])];
  }

  private judgeChange(change: TableChange, step: Step, stream: Stream): DebeziumRuling | undefined {
    const say = sayAt(stream, change.span, change.table);
    const isWorking = SHADOW_TABLE.test(change.table.name) || TRASH_TABLE.test(change.table.name);
    if (change.kind === "create-table" && !change.existed && !isWorking) return judgeCreate(change, stream);
    const isUnread = this.isFresh(change) && !(change.kind === "rename-table" && this.fresh.get(change.to) === false);
    if (change.kind === "rename-table" && !isUnread) return judgeRename(change, stream);
    if (!isCaptured(stream.connector, change.table)) return say(CAPTURE_RULES.uncaptured);
    if (isUnread && change.kind !== "add-foreign-key") return say(CAPTURE_RULES.createTable);
    switch (change.kind) {
      case "add-column":
        return judgeNewColumn(change, stream);
      case "drop-column":
        return judgeDroppedColumn(change, stream);
      case "rename-column":
        return judgeRenamedColumn(change, step, stream);
      case "modify-column":
        return judgeRedefinedColumn(change, step, stream);
      default:
        return (
          judgeDeletion(change, stream, (partitions) => this.deletions.covers(step, change.table, partitions)) ??
          say(CAPTURE_RULES.table)
        );
    }
  }
}
