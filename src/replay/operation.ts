import type { MappedSql, Place, Source } from "../base/source.js";
import type { SchemaView } from "../schema/table.js";
import type { Statement, Unreadable } from "../sql/ast.js";
import { statementIdentity } from "../sql/identity.js";
import { readStatements, type Section } from "../sql/reader.js";

export interface Unread {
  cause: Unreadable["cause"];
  detail: string;
}

/**
 * One thing that a migration does. It gives SQL, or says why it cannot. `identity` is equal for two that do the same,
 * however they are laid out. Each statement of an `sql` operation has an identity of its own.
 */
export type Operation<State = unknown> = { at: Place } & (
  | { kind: "sql"; section: Section }
  | {
      kind: "generated";
      identity: string;
      conditional: boolean;
      /** Asked when its turn comes, since many tools look at the schema to write their SQL. */
      toSql(schema: SchemaView, state: State): MappedSql | Unread;
    }
  | ({ kind: "unread"; identity: string } & Unread)
  /** The tool probably passes over it, and its author should know. */
  | { kind: "omitted"; identity: string; reason: string }
);

export const sqlOperation = (source: Source, section: Section = source.whole): Operation => ({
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
