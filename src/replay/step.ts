import type { Effect } from "../schema/apply.js";
import type { Qualify } from "../schema/change.js";
import type { Statement } from "../sql/ast.js";
import type { Source, Span } from "../sql/source.js";

/**
 * Why a statement is replayed. `history` has run. `new` is under review and will run. `edited` is under review, but
 * stands in a migration that has run, so what it creates is not new.
 */
export type Origin = "history" | "edited" | "new";

export interface Place extends Span {
  source: Source;
}

/** The connection's state that matters downstream. Replaced, never changed, so that steps can share it. */
export interface Settings {
  database: string | undefined;
  logsToBinlog: boolean;
  logsStatements: boolean;
  generatesPrimaryKeys: boolean;
  /** `SET esl_* = …` statements in force, by variable. */
  searchOptions: ReadonlyMap<string, string>;
}

export interface Unread {
  cause: "syntax" | "limit" | "dynamic" | "procedure";
  detail: string;
  at: Span;
}

/** One statement as the server would meet it. */
export interface Step extends Effect {
  statement: Statement;
  origin: Origin;
  /** The statement of the file that made this one run: itself, or an EXECUTE, CALL or CREATE EVENT. */
  trigger: Statement;
  /** Where a report shows it. */
  place: Place;
  settings: Settings;
  qualify: Qualify;
  conditional: boolean;
  /** It does not run with the migration, and leaves no trace. */
  deferred: "event" | "down" | undefined;
  /** The texts of a CALL's arguments, as far as they are known. */
  arguments: string[] | undefined;
  unread: Unread | undefined;
}
