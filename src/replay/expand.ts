import { LIMITS } from "../base/limits.js";
import { DerivedSource, type MappedSql, type Place, type Source } from "../base/source.js";
import { count } from "../base/text.js";
import type { SchemaView } from "../schema/table.js";
import type { Statement } from "../sql/ast.js";
import type { SqlMode } from "../sql/lexer.js";
import { type SqlSection, StatementReader } from "../sql/reader.js";
import { type Omitted, type Operation, type Unread, type Written, writtenStatement } from "./operation.js";

/** Something written, and the statements that it sends. */
export interface Expanded {
  written: Written;
  conditional: boolean;
  statements: Iterable<Statement>;
}

/** Stands in for what was not read, so that it is reported like any statement. */
const unreadStatement = (at: Place, { cause, detail, mentions, onlyTable }: Unread): Statement => ({
  ...at,
  leadStart: at.start,
  tokens: [],
  node: { kind: "unreadable", cause, reason: detail, at, mayDoAnything: true, mentions, onlyTable },
});

/** One at a time, because each statement may change `mode` for the next. */
function* statementsIn(source: Source, section: SqlSection, mode: SqlMode): Generator<Statement> {
  const reader = new StatementReader(source, section, mode);
  let unreadable = 0;
  for (let statement = reader.next(); statement; statement = reader.next()) {
    if (statement.node.kind === "unreadable" && ++unreadable > LIMITS.unreadableStatements) {
      const detail = `more than ${count(LIMITS.unreadableStatements, "statement")} of this file are unreadable, so the rest was not read`;
      yield unreadStatement(statement, { cause: "limit", detail });
      return;
    }
    yield statement;
  }
}

function generatedStatements(at: Place, sql: MappedSql, mode: SqlMode): Iterable<Statement> {
  const source = new DerivedSource(at, sql);
  return statementsIn(source, source.whole, mode);
}

/** What is asked of the session as operations become statements. */
interface Recipient {
  mode: SqlMode;
  schema: SchemaView;
  state: unknown;
  visit(expanded: Expanded): void;
  omit(operation: Omitted): void;
  runsDataCode(): void;
}

/** Turns an operation into statements. Each is read only once those before it have run. */
export function expand(operation: Operation, recipient: Recipient, program?: Written["program"]): void {
  const { mode, schema, state, visit } = recipient;
  const { at } = operation;
  const conditional = program?.conditional ?? false;
  if (operation.kind === "program")
    operation.run(schema, state, (inner, circumstances) =>
      expand(inner, recipient, { ...circumstances, spelling: circumstances.spelling ?? operation.spelling }),
    );
  else if (operation.kind === "sql")
    for (const statement of statementsIn(at.source, operation.section, mode))
      visit({ written: { ...writtenStatement(statement), program }, conditional, statements: [statement] });
  else if (operation.kind === "omitted") recipient.omit(operation);
  else if (operation.kind === "data") recipient.runsDataCode();
  else
    visit({
      written: { at, statement: undefined, identity: () => operation.identity, program },
      conditional,
      statements:
        operation.kind === "generated"
          ? generatedStatements(at, operation.sql, mode)
          : [unreadStatement(at, operation)],
    });
}
