import type { Place, Span } from "../base/source.js";
import type { Effect } from "../schema/apply.js";
import type { Qualify } from "../schema/change.js";
import type { Table } from "../schema/table.js";
import type { Statement } from "../sql/ast.js";
import type { Unread, Written } from "./operation.js";
import type { Spelling } from "./spelling.js";

/**
 * Why a statement is replayed. `history` has run. `new` is under review and will run. `edited` is under review, but
 * stands in a migration that has run, so what it creates is not new.
 */
export type Origin = "history" | "edited" | "new";

/** The connection's state that matters downstream. Replaced, never changed, so that steps can share it. */
export interface ConnectionSettings {
  database: string | undefined;
  logsToBinlog: boolean;
  logsStatements: boolean;
  generatesPrimaryKeys: boolean;
  /** Every other session variable that is set, with its value as SQL. */
  others: ReadonlyMap<string, string>;
}

export const ONLINE_TOOLS = ["gh-ost", "pt-online-schema-change"] as const;
export type OnlineTool = (typeof ONLINE_TOOLS)[number];

/** One statement as the server would meet it. */
export interface Step extends Effect {
  /** Unique in a review. Verdicts name their step by it. */
  id: number;
  statement: Statement;
  origin: Origin;
  /** What made it run: itself, an EXECUTE, CALL or CREATE EVENT, or a call in a migration's code. */
  trigger: Written;
  /** Where a report shows it. */
  place: Place;
  settings: ConnectionSettings;
  qualify: Qualify;
  conditional: boolean;
  /** It does not run with the migration, and leaves no trace. */
  deferred: "event" | "down" | undefined;
  /** The tool that runs this ALTER on a shadow table, and then swaps that in. */
  runWith?: OnlineTool | undefined;
  /** How advice on it is written. */
  spelling?: Spelling | undefined;
  /** The texts of a CALL's arguments, as far as they are known. */
  arguments: string[] | undefined;
  unread: (Unread & { at: Span; table?: Table | undefined }) | undefined;
}

export const checksForeignKeys = ({ others }: ConnectionSettings): boolean =>
  !/^(0|OFF|FALSE)$/i.test(others.get("foreign_key_checks") ?? "");

/** Whether it runs from where it is written, and not from a routine's body or a prepared text. */
export const isDirect = ({ statement, trigger, place }: Step): boolean =>
  place === statement && (trigger.statement ?? statement) === statement;
