import type { ZodMiniType } from "zod/mini";
import type { Source } from "../base/source.js";
import type { Copies } from "../binlog/copies.js";
import type { Handover, Snippet } from "../replay/spelling.js";
import type { Step } from "../replay/step.js";
import type { Notice, NoticeRule, Rule, Verdict } from "../rules/rule.js";
import type { Column, SchemaView, Table } from "../schema/table.js";

export type Shapes = typeof import("../base/shapes.js");

/** One kind of downstream. `Config` is its section of the config file, and `Link` is one running sync. */
export interface Target<Config = unknown, Link = unknown> {
  name: string;
  /** The heading of its column in the comment. */
  label: string;
  /** What one link is called. */
  noun: string;
  /** How a report introduces a verdict's `sends`: beside one statement, and above all of them. */
  sends?: { label: string; heading: string };
  /** Whether a break is mended by a rebuild, which the output `rebuild-required` reports. */
  isRebuilt: boolean;
  /** When it applies, unless the user names the targets. `opt-in` needs a link. */
  enabled: "always" | "unless-another-is-declared" | "opt-in";
  rules: readonly Rule[];
  notices: readonly NoticeRule[];
  /** What its rules say differently from some version on. */
  versions?: readonly VersionNote[];
  /** Where its runbooks' steps are run, by the steps' `where`. */
  consoles: Record<string, RunbookConsole>;
  configShape(shapes: Shapes): ZodMiniType<Config>;
  /** The key in its config that lists its link files, which files of a folder or a glob count, and the text by which `init` knows one. */
  linkFiles: { key: string; names: RegExp; mark: RegExp };
  /** Throws a UsageError for a file that is not valid. */
  readLinks(file: Source): Promise<{ links: Link[]; notices: Notice[] }>;
  /** For a target whose links a migration can declare: a cheap test that errs towards yes. */
  mayDeclareLinks?(text: string): boolean;
  start(setup: Setup<Config, Link>): Promise<TargetRun>;
}

export interface VersionNote {
  rule: string;
  since: readonly string[];
  what: string;
}

export interface RunbookConsole {
  label: string;
  language: string;
}

export interface Setup<Config = unknown, Link = unknown> {
  audit: boolean;
  /** The user listed this target in `targets`. */
  named: boolean;
  /** As it stood before the change. */
  config: Config | undefined;
  configFile: Source | undefined;
  /** `added`: the change under review adds the link, or this version of it. */
  links: { link: Link; added: boolean }[];
  /** Whether any migration may declare a link. */
  linksInMigrations: boolean;
}

/** One review by one target. */
export interface TargetRun {
  watch(database: string | undefined, schema: SchemaView, copies: Copies): Watcher;
  /** Called once, after every history. It is the only way out for verdicts, so they are final. */
  finish(): TargetOutcome;
}

/** Follows one history, and sees the steps that have run as well as those under review. */
export interface Watcher {
  startFile(reviewed: boolean): void;
  visit(step: Step): void;
}

export interface TargetOutcome {
  verdicts: readonly Verdict[];
  /** A null name stands for links that the config describes without naming them. */
  links: { name: string | null; retired: boolean }[];
  /** The links that read a table, or one of its columns. `how` completes a sentence that starts with the link. */
  readersOf(table: Table, column: Column | undefined): { link: string | null; how: string }[];
  /** What its links need so that they outlive these moves, which are made in `schema` one leg after the other. */
  editsFor?(legs: readonly (readonly Move[])[], schema: SchemaView): LinkEdit[];
  /** Whether links were declared before the change, which ends the assumption that everything is synced. */
  declared: boolean;
  runbooks: Runbook[];
  notices: Notice[];
}

/** A column's values move to a new column, and the old one is dropped. */
export interface Move extends Handover {
  /** It holds both columns. */
  table: Table;
  /** The column's name after the migration as it is written. */
  written: string;
}

/** What the owners of a link do while columns move. */
export interface LinkEdit<Link = unknown> {
  leg: number;
  /** Before the new columns are added, once they are filled, or before the old ones are let go. */
  stage: "prepare" | "move" | "retire";
  title: string;
  note?: string;
  statements?: string[];
  /** What goes into the link's own file. */
  snippet?: Snippet;
  /** Gives any link of the target as the edit leaves it. */
  revise?(link: Link): Link;
}

export interface RunbookStep {
  title: string;
  /** One of the target's consoles. */
  where: string | null;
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
