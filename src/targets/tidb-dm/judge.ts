import { groupBy } from "../../collections.js";
import type { Step } from "../../replay/step.js";
import type { AlterContext } from "../../schema/alter.js";
import type { Qualify } from "../../schema/change.js";
import { SERVER_DEFAULTS } from "../../schema/charset.js";
import type { QualifiedName, Write } from "../../sql/ast.js";
import { bare, indexAt, type Span } from "../../sql/source.js";
import { code, listed } from "../../text.js";
import { eventOf } from "./events.js";
import { type Fix, fixFor } from "./fix.js";
import { aftermathOf } from "./ignored.js";
import { judgePiece, pageVerdict } from "./limits/index.js";
import { unparsableIn } from "./limits/parser.js";
import type { Downstream } from "./limits/tables.js";
import { type Piece, piecesOf, tableBefore } from "./pieces.js";
import { loggedText, printPiece } from "./print.js";
import { type DmVerdict, type Say, sayer } from "./rules/common.js";
import { RULES } from "./rules/index.js";
import { Shadows } from "./shadows.js";
import { mergeCaveat, stoppedByShardMode } from "./shard.js";
import { judgeSkip } from "./skips.js";
import { type Filter, nameOf } from "./task/link.js";
import {
  isListed,
  onlyDatabase,
  rescuingFilter,
  roleOf,
  routed,
  routesOf,
  stoppingFilter,
  takesEvent,
  takesRows,
} from "./task/scope.js";

export interface Judged {
  /** Undefined for a statement that DM does not split. */
  piece: Piece | undefined;
  verdicts: DmVerdict[];
  /** What DM's DDL page alone says. */
  page: () => DmVerdict;
}

export interface Judgement {
  judged: Judged[];
  fix?: Fix;
}

const ROW_EVENTS: Record<string, string> = { UPDATE: "update", DELETE: "delete" };

const isPiece = (result: Judged | Piece): result is Piece => "kind" in result;

const disrupts = (verdict: DmVerdict): boolean => verdict.class === "disrupted";

/** Follows DM's order of processing for one link in one history. */
export class LinkJudge {
  private readonly shadows: Shadows;
  private readonly name: string | null;
  private readonly task: string;
  private readonly database: string | undefined;
  /** The tables whose lost rows this file has already been told of. */
  private readonly toldOf = new Set<string>();

  constructor(readonly downstream: Downstream) {
    const { link, confirmed } = downstream;
    this.shadows = new Shadows(link);
    this.name = nameOf(link);
    this.task = link.task ? `DM task ${code(link.task.name)}` : confirmed ? "DM" : "if DM copies this database, it";
    this.database = onlyDatabase(link);
  }

  startFile(): void {
    this.toldOf.clear();
  }

  /** Whether old statements on a table must be followed, because DM stores them for a later swap. */
  remembers(table: string): boolean {
    return roleOf(this.downstream.link, { database: undefined, name: table }).kind === "shadow";
  }

  judge(step: Step): Judgement {
    const { statement, settings } = step;
    const qualify = this.database === undefined ? step.qualify : this.withTaskDatabase(step.qualify);
    if (statement.node.kind === "write") return { judged: this.judgeWrite(statement.node, step, qualify) };
    const context = { qualify, databaseDefaults: step.databaseDefaults ?? SERVER_DEFAULTS };
    const pieces = step.temporary ? undefined : piecesOf(step, context);
    if (!pieces) return { judged: this.skipped(step) };
    if (!settings.logsToBinlog) return { judged: pieces.map((piece) => this.judged(piece, [this.unlogged(piece)])) };
    const unparsed = this.parse(step, pieces);
    if (unparsed) return { judged: unparsed };
    const judged = this.run(pieces, loggedText(statement));
    return { judged, fix: this.fix(step, judged, context) };
  }

  private withTaskDatabase(qualify: Qualify): Qualify {
    return (name) => ({ database: qualify(name).database ?? this.database, name: name.name });
  }

  private skipped(step: Step): Judged[] {
    const { statement, settings } = step;
    const skip = judgeSkip(step, this.sayAt(statement));
    if (!skip) return [];
    const fails = settings.logsToBinlog && !rescuingFilter(this.downstream.link, loggedText(statement));
    return [{ piece: undefined, verdicts: [(fails && skip.actual) || skip.page], page: () => skip.page }];
  }

  private sayAt(span: Span, table?: QualifiedName): Say {
    return sayer(this.name, span, this.task, table && (table.name || table.database));
  }

  private sayAbout(piece: Piece): Say {
    return this.sayAt(piece.span, piece.table);
  }

  private judged(piece: Piece, verdicts: DmVerdict[]): Judged {
    return { piece, verdicts, page: () => this.sending(piece, pageVerdict(piece, this.sayAbout(piece))) };
  }

  private sending(piece: Piece, verdict: DmVerdict): DmVerdict {
    verdict.sends = [printPiece(piece, (name) => routed(this.downstream.link, name))];
    return verdict;
  }

  private judgeWrite(node: Write, { settings, statement, temporary }: Step, qualify: Qualify): Judged[] {
    if (temporary || (settings.logsToBinlog && !settings.logsStatements)) return [];
    const { link } = this.downstream;
    const table = node.table && qualify(node.table);
    if (table && (roleOf(link, table).kind !== "real" || !takesEvent(link, table, ROW_EVENTS[node.verb] ?? "insert")))
      return [];
    if (this.toldOf.has(table?.name ?? "")) return [];
    this.toldOf.add(table?.name ?? "");
    const say = this.sayAt(statement, table);
    const verdict = say(settings.logsToBinlog ? RULES.statementFormat : RULES.unlogged);
    return [{ piece: undefined, verdicts: [verdict], page: () => say(RULES.alterTable) }];
  }

  private unlogged(piece: Piece): DmVerdict {
    const { link, since } = this.downstream;
    const say = this.sayAbout(piece);
    const names = [piece.table, ...(piece.kind === "rename-table" ? [piece.other] : [])];
    if (!names.some((name) => isListed(link, roleOf(link, name).real))) return say(RULES.list);
    const filter = stoppingFilter(link, piece.table, eventOf(piece, since), loggedText(piece.statement));
    if (filter && filter.action !== "Error") return this.ignored(piece, filter);
    return say(changesNothingInTidb(piece) ? RULES.server : RULES.unlogged);
  }

  /** Parsing comes before every list and filter, and fails for the whole statement. */
  private parse(step: Step, pieces: readonly Piece[]): Judged[] | undefined {
    const { node } = step.statement;
    const { link, since } = this.downstream;
    const failures = unparsableIn(step, since).map(({ span, ...facts }) => this.sayAt(span)(RULES.syntax, facts));
    const isAtomicCopy =
      node.kind === "create-table" &&
      node.query &&
      node.options.every(({ name, value }) => name !== "ENGINE" || /^innodb$/i.test(value));
    if (isAtomicCopy) failures.push(this.sayAt(step.statement)(RULES.createTableSelect));
    if (failures.length === 0) return undefined;
    const rescue = rescuingFilter(link, loggedText(step.statement));
    if (rescue) return pieces.map((piece) => this.judged(piece, [this.ignored(piece, rescue)]));
    const spans = pieces.map(({ span }) => span);
    const owned = groupBy(failures, ({ span }) => {
      const piece = pieces[indexAt(spans, span.start + 1) - 1];
      return piece && span.end <= piece.span.end ? piece : pieces[0];
    });
    return pieces.map((piece) => this.judged(piece, owned.get(piece) ?? []));
  }

  private run(pieces: readonly Piece[], sql: string): Judged[] {
    const { link } = this.downstream;
    const results: (Judged | Piece)[] = [];
    for (const piece of pieces) {
      const role = roleOf(link, piece.table);
      const stopped = this.filtered(piece, role.real, sql);
      const shadow = stopped ? undefined : this.shadows.handle(piece, role, pieces, this.sayAbout(piece));
      const verdict = stopped ?? shadow?.verdict;
      results.push(verdict ? this.judged(piece, [verdict]) : piece);
      if (shadow) for (const released of shadow.released) results.push(released);
    }
    const tables = link.shardMode ? new Set(results.filter(isPiece).map(({ table }) => table.name)).size : 0;
    return results.map((result) => (isPiece(result) ? this.judged(result, this.apply(result, tables)) : result));
  }

  /** The block-allow list, then the event filters. Both see `table`, the real one behind a working table's name. */
  private filtered(piece: Piece, table: QualifiedName, sql: string): DmVerdict | undefined {
    const { link, since } = this.downstream;
    const other = piece.other && roleOf(link, piece.other).real;
    const hasTable = isListed(link, table);
    const hasOther = other ? isListed(link, other) : hasTable;
    if (!hasTable || !hasOther) return this.unlisted(piece, hasTable, hasOther);
    if (link.filters.length === 0) return undefined;
    const isSwap = piece.kind === "rename-table" && (table !== piece.table || other !== piece.other);
    const event = eventOf(piece, since);
    const filter = isSwap
      ? undefined
      : (stoppingFilter(link, table, event, sql) ?? (other && stoppingFilter(link, other, event, sql)));
    if (filter?.action !== "Error") return filter && this.ignored(piece, filter);
    return this.sayAbout(piece)(RULES.filter, { filter: code(filter.name), event: code(event) }, "error");
  }

  private unlisted(piece: Piece, hasTable: boolean, hasOther: boolean): DmVerdict {
    const say = this.sayAbout(piece);
    const isRename =
      piece.kind === "rename-table" ? !piece.isView : piece.kind === "clause" && piece.clause.kind === "rename-table";
    if (!piece.other || hasTable === hasOther) return say(RULES.list);
    const [inside, outside] = hasTable ? [piece.table, piece.other] : [piece.other, piece.table];
    const facts = { table: code(inside.name), other: code(outside.name) };
    if (isRename) return say(RULES.list, facts, hasTable ? "leaves" : "enters");
    if (piece.kind === "clause") return say(RULES.list, facts, "exchange");
    return piece.kind === "create-table" && hasTable
      ? say(RULES.list, facts, "enters")
      : say(RULES.list, { table: facts.other });
  }

  private ignored(piece: Piece, filter: Filter): DmVerdict {
    const { link } = this.downstream;
    const written = piece.kind === "rename-table" ? piece.other : piece.table;
    const isCopied = roleOf(link, written).kind === "real" && takesRows(link, written);
    return this.sayAbout(piece)(RULES.filter, { filter: code(filter.name) }, isCopied ? aftermathOf(piece) : undefined);
  }

  /** Routes, shard merge, and TiDB itself. */
  private apply(piece: Piece, tables: number): DmVerdict[] {
    const { link } = this.downstream;
    const say = this.sayAbout(piece);
    const routes = routesOf(link, piece.kind === "rename-table" ? piece.other : piece.table);
    if (routes.length > 1) return [say(RULES.route, { routes: listed(routes.map((route) => code(route.name))) })];
    const stopped = stoppedByShardMode(piece, tables, link, say);
    if (stopped) return [stopped];
    if (piece.kind === "rename-table" && piece.isView) return [this.sending(piece, say(RULES.view, {}, "renamed"))];
    const verdicts = judgePiece(piece, this.downstream, say);
    const isLost = piece.kind === "clause" && piece.clause.kind === "add-constraint" && piece.clause.inColumnList;
    if (verdicts[0].class !== "skipped" && !isLost) this.sending(piece, verdicts[0]);
    // A stored piece's parts lie in another statement.
    for (const verdict of verdicts)
      if (piece.kind === "clause" && piece.span !== piece.clause) verdict.span = bare(piece.span);
    const caveat = mergeCaveat(piece, link, say);
    return caveat ? [...verdicts, caveat] : verdicts;
  }

  private fix(step: Step, judged: readonly Judged[], context: AlterContext): Fix | undefined {
    const { statement } = step;
    const first = judged.find(({ verdicts }) => verdicts.some(disrupts))?.verdicts.find(disrupts);
    if (!first?.sends || statement.node.kind !== "alter-table") return undefined;
    const runs = (piece: Piece): boolean => !judgePiece(piece, this.downstream, this.sayAbout(piece)).some(disrupts);
    const fix = fixFor(statement, tableBefore(step, statement.node), context, runs);
    first.fix = fix?.sql;
    return fix;
  }
}

/** Storage options and maintenance, which it is wise to keep out of the binlog. */
function changesNothingInTidb(piece: Piece): boolean {
  if (piece.kind === "database")
    return piece.node.verb === "alter" && piece.node.options.every(({ name }) => name === "READ ONLY");
  if (piece.kind !== "clause") return false;
  const { clause } = piece;
  if (clause.kind === "partition") return /^(analyze|check|optimize|rebuild|repair)$/.test(clause.operation);
  if (clause.kind === "options") return clause.options.every(({ name }) => !/^(CHARSET|COLLATE)$/.test(name));
  return clause.kind === "modifier" || clause.kind === "other";
}
