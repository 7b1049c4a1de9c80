import type { Step } from "../replay/step.js";
import type { Notice, NoticeRule, Rule, Verdict } from "../rules/rule.js";
import type { Catalog } from "../schema/catalog.js";
import type { Source } from "../sql/source.js";

/** A file that declares links: Search View statements, or a DM task. */
export interface LinkFile {
  source: Source;
  /** The change under review adds it, or this version of it. */
  added: boolean;
}

export interface TargetSetup {
  audit: boolean;
  /** The user listed this target in `targets`. */
  named: boolean;
  /** Whether the config that was in force before the change lists link files, even none. */
  listsFiles: boolean;
  files: LinkFile[];
  version: string | undefined;
  /** Whether any migration may declare a link. */
  linksInMigrations: boolean;
}

export interface RunbookStep {
  title: string;
  where: "mysql" | "search" | "tidb" | "dmctl" | null;
  /** Empty for a step that is only prose. */
  code: string;
  note?: string;
  /** Code that takes the step back. */
  undo?: string;
}

export interface Runbook {
  link: string | null;
  title: string;
  /** The table that it is about, when no link is declared. */
  table?: string;
  /** Nothing is broken: the steps only pick up the change. */
  optional: boolean;
  steps: RunbookStep[];
}

export interface Link {
  name: string;
  retired: boolean;
}

export interface TargetOutcome {
  links: Link[];
  /** Whether links were declared before the change, which ends the assumption that everything is synced. */
  declared: boolean;
  runbooks: Runbook[];
  notices: Notice[];
}

/** Follows one history. It gives verdicts on the steps under review, and sees earlier ones too. */
export interface Watcher {
  /** It may get `startFile` and `visit` late, though in order: it never reads the catalog, and `follows` has no state. */
  readonly mayLag: boolean;
  startFile(reviewed: boolean): void;
  /** If not, it may miss the history's plain CREATEs and ALTERs of tables with this name. The catalog has them anyway. */
  follows(table: string): boolean;
  visit(step: Step): Verdict[];
}

export interface Target {
  watch(database: string | undefined, catalog: Catalog): Watcher;
  /** Called once, after every history. It may still amend or withdraw the verdicts that it gave. */
  conclude(): TargetOutcome;
}

export interface TargetDefinition {
  name: string;
  /** The heading of its column in the comment. */
  label: string;
  /** What one link is called. */
  noun: string;
  /** One sentence on what a break costs, for a reader who has never heard of the target. */
  stake: string;
  /** The key of its list of link files in the config. */
  filesKey: string;
  /** Which files of a folder or a glob are link files. */
  fileNames: RegExp;
  /** Whether it is left out by default when it has no link and another target has one. */
  givesWay: boolean;
  rules: readonly Rule[];
  notices: readonly NoticeRule[];
  /** A cheap test that errs towards yes. */
  mayDeclareLinks(text: string): boolean;
  /** Throws a UsageError for a link file that is not valid. */
  validate(source: Source): Promise<void>;
  create(setup: TargetSetup): Promise<Target>;
}
