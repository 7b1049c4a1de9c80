import type { Copies } from "../../../binlog/copies.js";
import type { Step } from "../../../replay/step.js";
import type { Ruling } from "../../../rules/rule.js";
import { TableMap } from "../../../schema/identity.js";
import type { QualifiedName } from "../../../sql/ast.js";
import { Deletions } from "../../deletions.js";
import type { BindContext } from "../links/bind.js";
import { type AssumedView, Assumption } from "./assumed.js";
import { Registry } from "./registry.js";
import type { Draft, SearchState } from "./state.js";
import type { SearchView } from "./view.js";

/** The views of one history, known and assumed, and the verdicts on them. */
export class WatchedHistory {
  readonly registry: Registry;
  readonly assumption: Assumption;
  readonly deletions = new Deletions();
  /** Tables that this file is the first to name. A dump makes one for each view, and drops it again. */
  readonly standIns = new TableMap<true>();
  /** The moment of the step at hand. */
  now = 0;
  /** Whether any DDL came before the change. */
  hasHistory = false;
  private sawDdl = false;
  /** Until they are bound. */
  private outside: SearchState["outside"] | undefined;
  /** Drafts on a `DROP … IF EXISTS`, which fall if the same file goes on to create the table or database. */
  private readonly doubtedDrops = new TableMap<readonly Draft[]>();

  constructor(
    readonly context: BindContext,
    readonly state: SearchState,
    readonly copies: Copies,
  ) {
    this.registry = new Registry(context, state);
    this.assumption = new Assumption(state.listed);
    this.outside = [...state.outside];
  }

  startFile(reviewed: boolean): void {
    // In an audit, each file is a change of its own.
    if (this.state.audit) this.assumption.startChange();
    if (this.state.audit || this.outside) this.hasHistory = this.sawDdl;
    if (reviewed) this.bindOutsideViews();
    this.deletions.forget();
    this.doubtedDrops.clear();
    this.standIns.clear();
  }

  startStep({ changes }: Step): void {
    this.now = this.state.tick();
    this.sawDdl ||= changes.length > 0;
  }

  bindOutsideViews(): void {
    const { registry, outside = [] } = this;
    const [before, after] = [this.now, this.state.tick()];
    this.outside = undefined;
    for (const { definition, added } of outside) {
      if (added) registry.add(definition, "added file", after);
      // A migration's own CREATE SEARCH VIEW knows better when the view was made.
      else if (registry.live(definition.name).length === 0) registry.add(definition, "file", before);
    }
  }

  /** What has run already gets no verdict, and what is deferred leaves no mark on the view. */
  give(ruling: Ruling, step: Step, view?: SearchView): Draft {
    const draft = { ...ruling, step: step.id, at: this.now };
    if (step.origin === "history") return draft;
    this.state.drafts.push(draft);
    if (!step.deferred) view?.drafts.push(draft);
    return draft;
  }

  giveAssumed(ruling: Ruling, step: Step, touchesKnownView: boolean, views: readonly AssumedView[] = []): Draft {
    const draft = this.give(ruling, step);
    this.state.assumed.push({ draft, touchesKnownView, declaredByThen: this.state.declared });
    for (const view of step.deferred || draft.class === "normal" ? [] : views) {
      view.drafts.push(draft);
      this.assumption.judged.add(view);
    }
    return draft;
  }

  doubtDrop(name: QualifiedName, drafts: readonly Draft[]): void {
    if (drafts.length > 0) this.doubtedDrops.set(name, drafts);
  }

  withdrawDoubtedDrop(name: QualifiedName): boolean {
    const drafts = this.doubtedDrops.get(name);
    for (const draft of drafts ?? []) draft.withdrawn = true;
    this.doubtedDrops.delete(name);
    return drafts !== undefined;
  }
}
