// Where one statement puts the values of columns.

import { isOneOf, wordSet } from "../base/collections.js";
import { LIMITS } from "../base/limits.js";
import { bare, type Span } from "../base/source.js";
import type { Block, ColumnDefinition, QualifiedName, Statement, TableName } from "../sql/ast.js";
import { findOutermost, splitAtCommas, type Token } from "../sql/token.js";
import {
  type ColumnName,
  type Input,
  type Output,
  opened,
  QueryScope,
  renamed,
  startsQuery,
  type TableShape,
  upTo,
} from "./query-scope.js";

export interface ValueFlow {
  to: ColumnName;
  inputs: Input[];
  span: Span;
}

const UPDATE_MODIFIERS = wordSet("LOW_PRIORITY IGNORE");

function statementsIn(block: Block): Statement[] {
  return block.flatMap((item) => {
    if (item.kind === "statement") return item.statement;
    if (item.kind === "branches") return item.branches.flatMap(({ body }) => statementsIn(body));
    return "body" in item ? statementsIn(item.body) : [];
  });
}

/** MySQL's own parser gives up long before this. */
function nestsTooDeeply(tokens: readonly Token[]): boolean {
  let depth = 0;
  return tokens.some(({ key }) => (key === "(" ? ++depth : key === ")" ? --depth : depth) > LIMITS.nesting);
}

export class FlowReader {
  constructor(private readonly describe: (written: QualifiedName) => TableShape) {}

  /** A trigger, a generated column and a default count from when they are defined. */
  read(statement: Statement, scope = new QueryScope(this.describe)): ValueFlow[] {
    const { node, tokens } = statement;
    if (nestsTooDeeply(tokens)) return [];
    switch (node.kind) {
      case "write":
        if (node.verb === "UPDATE") return this.inUpdate(statement, scope);
        return node.tables[0] && isOneOf(node.verb, ["INSERT", "REPLACE"])
          ? this.inInsert(node.tables[0], statement, scope)
          : [];
      case "assign":
        return tokens[0]?.key === "SET" ? assignments(tokens.slice(1), scope, statement) : [];
      case "create-table":
        return [
          ...node.elements.flatMap((element) =>
            element.kind === "column" ? this.inDefinition(node.table, element) : [],
          ),
          ...this.into(node.table, scope.select(node.query ?? []), statement),
        ];
      case "alter-table":
        return node.clauses.flatMap((clause) => {
          if (clause.kind === "column-default")
            return this.inDefinition(node.table, { ...clause, generated: undefined });
          return "column" in clause ? this.inDefinition(node.table, { ...clause.column, ...bare(clause) }) : [];
        });
      case "object": {
        if (node.object === "view" && node.names[0]) return this.inView(node.names[0], statement, scope);
        if (!node.firesOn) return [];
        const row = scope.withTable(node.firesOn.table, "OLD").withTable(node.firesOn.table, "NEW");
        return statementsIn(node.body ?? []).flatMap((inner) => this.read(inner, row));
      }
      default:
        return [];
    }
  }

  private into(table: QualifiedName, outputs: readonly Output[], span: Span): ValueFlow[] {
    return outputs.map(({ name, inputs }) => ({
      to: { table: this.describe(table).name, column: name },
      inputs,
      span,
    }));
  }

  private inDefinition(
    table: TableName,
    column: Span & Pick<ColumnDefinition, "name" | "default" | "generated">,
  ): ValueFlow[] {
    const expression = column.generated?.expression ?? (column.default?.[0]?.key === "(" && column.default);
    if (!expression) return [];
    const inputs = new QueryScope(this.describe).withTable(table).inputsOf(expression);
    return this.into(table, [{ name: column.name, inputs }], column);
  }

  /** VIEW name [(columns)] AS query */
  private inView(view: QualifiedName, statement: Statement, scope: QueryScope): ValueFlow[] {
    const head = upTo(statement.tokens, "AS");
    const list = head.at(-1)?.key === ")" ? head.slice(head.findLastIndex(({ key }) => key === "(") + 1, -1) : [];
    const outputs = scope.select(statement.tokens.slice(head.length + 1));
    return this.into(view, renamed(outputs, splitAtCommas(list)), statement);
  }

  /** [WITH …] UPDATE tables SET assignments [WHERE …] */
  private inUpdate(statement: Statement, outer: QueryScope): ValueFlow[] {
    const { tokens } = statement;
    const head = upTo(tokens, "UPDATE");
    const body = upTo(tokens.slice(head.length + 1), "WHERE", "ORDER", "LIMIT");
    const tables = upTo(body, "SET");
    const scope = outer
      .withCommonTables(head.slice(1))
      .withJoin(tables.filter(({ key }) => !UPDATE_MODIFIERS.has(key)));
    return assignments(body.slice(tables.length + 1), scope, statement);
  }

  /** INSERT table [PARTITION (…)] [(columns)] {query | VALUES rows | SET assignments} [ON DUPLICATE KEY UPDATE assignments] */
  private inInsert(table: TableName, statement: Statement, scope: QueryScope): ValueFlow[] {
    const tail = statement.tokens.filter(({ start }) => start >= table.end);
    const onDuplicate = findOutermost(tail, "ON").find((at) => tail[at + 1]?.key === "DUPLICATE") ?? tail.length;
    const own = scope.withTable(table);
    const onUpdate = tail.slice(onDuplicate + 4);
    const updates = assignments(onUpdate, own, statement);
    let source = tail.slice(0, onDuplicate);
    if (source[0]?.key === "SET") return [...assignments(source.slice(1), own, statement), ...updates];
    if (source[0]?.key === "PARTITION") source = opened(source.slice(1)).rest;
    let { columns } = this.describe(table);
    if (source[0]?.key === "(" && !startsQuery(source)) {
      const { inside, rest } = opened(source);
      [columns, source] = [splitAtCommas(inside).map((name) => name.at(-1)?.text ?? ""), rest];
    }
    const rows = startsQuery(source)
      ? [scope.select(source).map(({ inputs }) => inputs)]
      : splitAtCommas(source.slice(1)).map((row) =>
          splitAtCommas(opened(row).inside).map((value) => scope.inputsOf(value)),
        );
    const outputs = columns.map((name, at) => ({ name, inputs: rows.flatMap((row) => row[at] ?? []) }));
    // An update may also read the query's own tables, so it is taken for one more item of its select list.
    const from = source[0]?.key === "SELECT" ? source.slice(upTo(source, "FROM").length) : [];
    const asItem = (value: readonly Token[]): Input[] =>
      scope.select([...source.slice(0, 1), ...value, ...from])[0]?.inputs ?? [];
    const fromQuery = from.length > 0 ? assignments(onUpdate, own, statement, asItem) : [];
    return [...this.into(table, outputs, statement), ...updates, ...fromQuery];
  }
}

/** column = value, … */
const assignments = (tokens: Token[], scope: QueryScope, span: Span, read = scope.inputsOf.bind(scope)): ValueFlow[] =>
  splitAtCommas(tokens).flatMap((assignment) => {
    const target = upTo(assignment, "=", ":=");
    const inputs = read(assignment.slice(target.length + 1));
    return target.at(-1)?.kind === "variable" ? [] : scope.resolve(target).map((to) => ({ to, inputs, span }));
  });
