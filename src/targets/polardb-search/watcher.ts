import { gather, groupsOf } from "../../collections.js";
import type { Step } from "../../replay/step.js";
import { type Verdict, verdictOf } from "../../rules/rule.js";
import type { DatabaseChange, TableChange } from "../../schema/change.js";
import { sameName } from "../../schema/table.js";
import type { Span } from "../../sql/source.js";
import { code, listed } from "../../text.js";
import type { Watcher } from "../target.js";
import { Assumption } from "./assumed.js";
import { type BindContext, defectOf, unknownNames } from "./bind.js";
import { definitionIn, type ViewDefinition } from "./definition.js";
import { type Circumstances, Judge, viewLabel } from "./judge.js";
import { Registry } from "./registry.js";
import { RULES } from "./rules.js";
import { Deletions, mayBeShadow, Shadows } from "./sequences.js";
import { TableMap } from "./table-map.js";
import type { SearchView } from "./view.js";

/** What the watchers of all histories share. */
export interface Ledger {
  audit: boolean;
  /** Views that no migration of the history at hand created. */
  outside: { definition: ViewDefinition; added: boolean }[];
  /** Whether a view is known that is older than the change. */
  declared: boolean;
  /** Verdicts for the assumed view, which stand only if it turns out that nothing is declared. */
  assumed: { verdict: Verdict; touchesKnownView: boolean; declaredByThen: boolean }[];
  drops: { verdict: Verdict; view: SearchView; at: number }[];
  /** Warnings about new views' unknown tables, which another history may yet hold. */
  unresolved: { verdict: Verdict; definition: ViewDefinition }[];
}

const NOTHING_FREED: ReadonlySet<string> = new Set();

export class SearchWatcher implements Watcher {
  readonly mayLag = false;
  readonly registry: Registry;
  readonly assumption = new Assumption();
  private readonly deletions = new Deletions();
  private readonly shadows = new Shadows();
  /** `DROP … IF EXISTS` verdicts that fall if the same file goes on to create the table or database. */
  private readonly doubtedDrops = new TableMap<Verdict>();
  private readonly unlogged = new Set<string>();
  private readonly outside: Ledger["outside"];
  private started = false;
  private hasHistory = false;
  private sawStatement = false;
  private tick = 0;

  constructor(
    readonly context: BindContext,
    private readonly ledger: Ledger,
  ) {
    this.registry = new Registry(context, ledger.audit);
    this.outside = [...ledger.outside];
  }

  startFile(reviewed: boolean): void {
    if (reviewed) this.bindOutsideViews();
    if (this.ledger.audit) this.assumption.startChange();
    if (this.ledger.audit || !this.started) this.hasHistory = this.sawStatement;
    this.deletions.forget();
    this.doubtedDrops.clear();
    this.unlogged.clear();
  }

  bindOutsideViews(): void {
    if (this.started) return;
    this.started = true;
    this.hasHistory = this.sawStatement;
    for (const { definition, added } of this.outside) {
      // A migration's own CREATE SEARCH VIEW knows better when the view was made.
      if (added || this.registry.live(definition.name).length === 0)
        this.registry.add(definition, added ? "added file" : "file", added ? this.tick + 0.5 : this.tick);
    }
  }

  follows(name: string): boolean {
    return !this.sawStatement || mayBeShadow(name) || this.registry.knows(name);
  }

  visit(step: Step): Verdict[] {
    this.tick++;
    this.sawStatement ||= step.changes.length > 0;
    const verdicts = step.changes.length > 0 ? this.visitChanges(step) : this.visitOther(step);
    if (step.origin !== "history" && !step.deferred) this.deletions.observe(step);
    return verdicts;
  }

  private visitChanges(step: Step): Verdict[] {
    const reviewed = step.origin !== "history";
    const verdicts: Verdict[] = [];
    const tableChanges: TableChange[] = [];
    for (const change of step.changes) {
      if (change.table) tableChanges.push(change);
      else if (reviewed) verdicts.push(...this.judgeDatabase(change, step));
    }
    const cutOver = this.shadows.cutOver(step);
    const groups = cutOver
      ? groupsOf(cutOver.inner, (change) => change.table.columns)
      : groupsOf(tableChanges, (change) => change.table);
    if (cutOver && reviewed)
      this.judge(cutOver.away, step, NOTHING_FREED, verdicts, (judge) =>
        judge.say(RULES.renameTable, {}, "onlineSwap"),
      );
    for (const changes of groups) {
      if (reviewed) this.judgeAll(changes, step, verdicts);
      if (step.deferred) continue;
      if (reviewed) this.assumption.advance(changes, step.origin === "new");
      this.registry.advance(changes, reviewed, this.tick);
    }
    if (step.deferred) return verdicts;
    for (const change of tableChanges) this.shadows.observe(change);
    if (cutOver?.away.kind === "rename-table" && reviewed) this.assumption.markNew(cutOver.away.to);
    return verdicts;
  }

  private judgeAll(changes: readonly TableChange[], step: Step, verdicts: Verdict[]): void {
    const names = gather(changes, (change) =>
      change.kind === "drop-column" || change.kind === "rename-column" ? [change.name.toLowerCase()] : [],
    );
    const freed = names.length > 0 ? new Set(names) : NOTHING_FREED;
    for (const change of changes) {
      if (change.kind === "create-table") {
        if (this.withdrawDrop(change.table)) this.assumption.markNew(change.table);
        return;
      }
      if (change.kind === "drop-table" && change.doubted && this.registry.readings(change.table).length === 0) {
        this.judgeDoubtedDrop(change, step, verdicts);
        continue;
      }
      const before = verdicts.length;
      this.judge(change, step, freed, verdicts, (judge) => judge.verdict());
      if (change.kind !== "rename-table") continue;
      const swappedIn = { ...change, table: change.to };
      const isSwap =
        this.assumption.vacatedAt(change.to) || this.registry.readings(change.to).some(({ read }) => read.vacated);
      if (isSwap && verdicts.length === before)
        this.judge(swappedIn, step, freed, verdicts, (judge) => judge.say(RULES.renameTable, {}, "swappedIn"));
      else if (isSwap)
        this.judgeKnown(swappedIn, step, freed, verdicts, (judge) => judge.say(RULES.renameTable, {}, "swappedIn"));
    }
  }

  private judgeDoubtedDrop(change: TableChange, step: Step, verdicts: Verdict[]): void {
    if (this.hasHistory && !this.context.catalog.partial) {
      this.assumption.markNew(change.table);
      return;
    }
    const before = verdicts.length;
    this.judge(change, step, NOTHING_FREED, verdicts, (judge) => judge.verdict());
    for (const verdict of verdicts.slice(before)) this.doubtedDrops.add(change.table, verdict);
  }

  private withdrawDrop(name: Parameters<TableMap<Verdict>["all"]>[0]): boolean {
    const drops = this.doubtedDrops.all(name);
    for (const verdict of drops) verdict.withdrawn = true;
    this.doubtedDrops.delete(name);
    return drops.length > 0;
  }

  private circumstances(freed: ReadonlySet<string>): Circumstances {
    return { freed, emptied: (change, partitions) => this.deletions.covers(change.table, partitions) };
  }

  /** Returns whether the change touches what any of the views reads. */
  private judgeKnown(
    change: TableChange,
    step: Step,
    freed: ReadonlySet<string>,
    verdicts: Verdict[],
    ask: (judge: Judge) => Verdict | undefined,
  ): boolean {
    let touches = false;
    for (const { view, read } of this.registry.readings(change.table)) {
      const judge = new Judge(change, view.readerOf(read), this.circumstances(freed));
      const verdict = ask(judge);
      touches ||= !judge.untouched;
      if (verdict) verdicts.push(this.recorded(verdict, view, step));
    }
    return touches;
  }

  private judge(
    change: TableChange,
    step: Step,
    freed: ReadonlySet<string>,
    verdicts: Verdict[],
    ask: (judge: Judge) => Verdict | undefined,
  ): void {
    const touchesKnownView = this.judgeKnown(change, step, freed, verdicts, ask);
    const view = this.assumption.viewOn(change.table);
    const verdict = view && ask(new Judge(change, view, this.circumstances(freed)));
    if (!view || !verdict) return;
    verdicts.push(this.assumed(verdict, touchesKnownView));
    if (step.deferred || verdict.class === "normal") return;
    view.verdicts.push(verdict);
    this.assumption.judged.add(view);
  }

  private recorded(verdict: Verdict, view: SearchView, step: Step): Verdict {
    if (!step.deferred) view.verdicts.push({ verdict, at: this.tick });
    return verdict;
  }

  private assumed(verdict: Verdict, touchesKnownView: boolean): Verdict {
    this.ledger.assumed.push({ verdict, touchesKnownView, declaredByThen: this.ledger.declared });
    return verdict;
  }

  private judgeDatabase(change: DatabaseChange, step: Step): Verdict[] {
    const { span } = change;
    if (change.kind === "drop-tablespace")
      return [verdictOf(RULES.dropTablespace, null, span, { tablespace: code(change.name) })];
    const { database } = change;
    const asTable = { database, name: "" };
    if (change.kind === "create-database") {
      const wasDropped = this.withdrawDrop(asTable);
      if (step.origin === "new" && (wasDropped || !change.guarded)) this.assumption.markNewDatabase(database);
      return [];
    }
    const say = (link: string | null): Verdict =>
      verdictOf(RULES.dropDatabase, link, span, { database: code(database), view: viewLabel(link) });
    const verdicts = this.registry.inDatabase(database).map((view) => this.recorded(say(view.name), view, step));
    if (this.assumption.isNewDatabase(database)) return verdicts;
    const verdict = this.assumed(say(null), verdicts.length > 0);
    if (change.guarded && !this.hasHistory) this.doubtedDrops.add(asTable, verdict);
    for (const table of step.deferred ? [] : change.tables) {
      const view = this.assumption.viewOn(table);
      if (!view) continue;
      view.vacated = true;
      view.verdicts.push(verdict);
      this.assumption.judged.add(view);
    }
    return [...verdicts, verdict];
  }

  private visitOther(step: Step): Verdict[] {
    const { statement } = step;
    const { node } = statement;
    if (node.kind === "write")
      return step.settings.logsToBinlog || step.origin === "history" ? [] : this.judgeUnlogged(step);
    if (step.deferred) return [];
    if (node.kind === "drop-search-view") return node.views.map((name) => this.dropView(name.name, name));
    const definition = definitionIn(step);
    if (definition)
      return node.kind === "create-search-view" && node.ifNotExists && this.registry.live(definition.name).length > 0
        ? []
        : [this.createView(definition, step)];
    const expires =
      node.kind === "call" && sameName(node.procedure.database, "dbms_dlm") && /^execute/i.test(node.procedure.name);
    return expires
      ? [verdictOf(RULES.expiry, null, statement, { table: "a table with a policy", view: viewLabel(null) })]
      : [];
  }

  private judgeUnlogged(step: Step): Verdict[] {
    const { statement } = step;
    const written = statement.node.kind === "write" && !step.temporary ? statement.node.table : undefined;
    if (!written || this.unlogged.has(written.name)) return [];
    this.unlogged.add(written.name);
    const table = step.qualify(written);
    const say = (link: string | null): Verdict =>
      verdictOf(
        RULES.unlogged,
        link,
        statement,
        { table: code(table.name), view: viewLabel(link) },
        link === null ? "assumed" : undefined,
      );
    const verdicts = this.registry.readings(table).map(({ view }) => this.recorded(say(view.name), view, step));
    return this.assumption.viewOn(table) ? [...verdicts, this.assumed(say(null), verdicts.length > 0)] : verdicts;
  }

  private createView(definition: ViewDefinition, step: Step): Verdict {
    const { ledger, registry } = this;
    const isNew = step.origin === "new";
    for (const old of registry.live(definition.name)) old.droppedAt = this.tick;
    const view = registry.add(definition, isNew ? "change" : "history", this.tick);
    const { binding } = view;
    const unknown = unknownNames(binding);
    ledger.declared ||= !isNew;
    if (binding.tables.some((read) => !read.isKnown))
      ledger.outside.push({ definition, added: isNew && !ledger.audit });
    view.defect = step.origin === "history" ? undefined : defectOf(definition, binding);
    const circumstance = view.defect
      ? "unworkable"
      : unknown.length > 0
        ? "unknownTable"
        : binding.problem
          ? "opaque"
          : undefined;
    const facts = {
      view: code(view.name),
      tables: listed(binding.tables.map((read) => code(read.name.name))) || "no table that is known",
      problem: view.defect ?? binding.problem ?? "",
      unknown: listed(unknown.map(code)),
    };
    const verdict = verdictOf(RULES.createView, view.name, step.statement, facts, circumstance);
    if (circumstance === "unknownTable") ledger.unresolved.push({ verdict, definition });
    return step.origin === "history" ? verdict : this.recorded(verdict, view, step);
  }

  private dropView(name: string, span: Span): Verdict {
    const verdict = verdictOf(RULES.dropView, name, span, { view: code(name) });
    this.ledger.outside = this.ledger.outside.filter(
      ({ definition }) =>
        !this.registry.live(name).some((view) => view.definition === definition && view.origin !== "file"),
    );
    for (const view of this.registry.live(name)) {
      if (view.origin === "added file") continue;
      view.droppedAt = this.tick;
      this.ledger.drops.push({ verdict, view, at: this.tick });
    }
    return verdict;
  }
}
