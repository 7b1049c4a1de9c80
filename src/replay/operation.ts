import type { MappedSql, Place, Source, Span } from "../base/source.js";
import type { SchemaView } from "../schema/table.js";
import type { Statement, Unreadable } from "../sql/ast.js";
import { statementIdentity } from "../sql/identity.js";
import { readStatements, type SqlSection } from "../sql/reader.js";
import type { Spelling } from "./spelling.js";

export interface Unread {
  cause: Unreadable["cause"];
  detail: string;
  /** A text that names the tables which it may touch. By default that is its own. */
  mentions?: string | undefined;
  /** It can change only this table, as `name` or `database.name`. */
  onlyTable?: string | undefined;
}

/** How a program came to an operation. */
export interface Circumstances {
  conditional: boolean;
  /** The calls that led to it, outermost first. */
  callers: readonly Place[];
  /** What the tool does beyond what its author wrote. */
  note?: string | undefined;
  /** Where it is not the program's own. */
  spelling?: Spelling | undefined;
}

export type Perform = (operation: Operation, circumstances: Circumstances) => void;

/**
 * One thing that a migration does. It gives SQL, or says why it cannot. `identity` is equal for two that do the same,
 * however they are laid out. Each statement of an `sql` operation has an identity of its own.
 */
export type Operation<State = unknown> = { at: Place } & (
  | { kind: "sql"; section: SqlSection }
  | { kind: "generated"; identity: string; sql: MappedSql }
  | ({ kind: "unread"; identity: string } & Unread)
  /** Code. Each operation that it performs has run before it goes on, so it can ask the schema what that did. */
  | {
      kind: "program";
      identity: string;
      spelling: Spelling;
      /** The files of SQL that it may run. */
      includes?: Operation[];
      /** What a comment can stand above. */
      parts(): Span[];
      run(schema: SchemaView, state: State, perform: Perform): void;
    }
  /** Code that is taken to read and write rows, and nothing else. */
  | { kind: "data"; identity: "" }
  /** The tool probably passes over it, and its author should know. */
  | { kind: "omitted"; identity: string; reason: string }
);

export const sqlOperation = (source: Source, section: SqlSection = source.whole): Operation => ({
  kind: "sql",
  at: { source, start: section.start, end: section.end },
  section,
});

export const isWholeFile = (unread: Unread | undefined): boolean =>
  unread?.cause === "code" || unread?.cause === "file";

/** What an author wrote, and can edit or accept: a statement of SQL text, or any other operation. */
export interface Written {
  at: Place;
  /** Set for SQL text. */
  statement: Statement | undefined;
  identity(): string;
  /** Set for what a program does. */
  program?: Circumstances;
}

export const writtenStatement = (statement: Statement): Written => ({
  at: statement,
  statement,
  identity: () => statementIdentity(statement),
});

/** The identities of all that is written in some operations, in order. */
export const identities = (operations: readonly Operation[]): string[] =>
  operations.flatMap((operation) =>
    operation.kind === "sql"
      ? readStatements(operation.at.source, operation.section).map(statementIdentity)
      : operation.identity,
  );

export type Omitted = Extract<Operation, { kind: "omitted" }>;
