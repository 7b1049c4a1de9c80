import type { Span } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import type { Copy, CopyEnd } from "../../../binlog/copies.js";
import type { ColumnName } from "../../../binlog/query-scope.js";
import { findColumn, type SchemaView, type Table } from "../../../schema/table.js";
import { typeFamily } from "../../../schema/types.js";
import type { Connector, NameList } from "../links/connector.js";
import { isCaptured, listPattern, shieldOf } from "../model/capture.js";
import { breaks, type DebeziumRule, type DebeziumRuling, extended, measured, type Stream, sayAt } from "./common.js";

export const EXPOSURE_RULE = {
  ...measured,
  ...breaks("config"),
  id: "debezium/exposed-column",
  title: "A change that lets an excluded or masked column's values out",
  message: "{list} no longer matches {column} under its new name, so {connector} sends its values in the clear.",
  remedy: "Add the new name to that setting, and deploy it before this migration.",
  cases: {
    retyped: {
      when: "A masked column stops being text",
      message: "{list} masks only text, so {connector} sends the values of {column} in the clear.",
      remedy: "Exclude the column, and deploy that before this migration.",
    },
    copied: {
      when: "Its values are copied to a column that is sent",
      message: "{connector} sends the values of {column} in the clear as {copy}, which {list} does not hide.",
      remedy: "Hide {copy} in the connector too, and deploy that before this migration.",
    },
  },
} satisfies DebeziumRule;

/** What must be set so that a column is hidden as `shield` hides another. An include list has nothing to add to. */
export function shielding(connector: Connector, shield: NameList, table: Table, name: string): Record<string, string> {
  const { include, exclude = { key: "column.exclude.list", text: "" } } = connector.columns;
  const column = findColumn(table, name);
  const isMaskable = connector.masks.includes(shield) && (!column || typeFamily(column.type) === "text");
  if (include && !isMaskable) return {};
  return extended(isMaskable ? shield : exclude, listPattern(connector, table, name));
}

interface Secret extends ColumnName {
  shield: NameList;
}

/** Follows hidden values for one connector. */
export class Exposures {
  constructor(
    private readonly stream: Stream,
    private readonly schema: SchemaView,
  ) {}

  judgeCopy({ from, to, span }: Copy): DebeziumRuling[] {
    return to.isTemporary ? [] : this.judge(this.findSecret(from), this.schema.lookUp(to.table), to.column, span);
  }

  /** The rows of `table` are now written under the name of `successor`. `findEnd` says what was copied into a column. */
  judgeSuccessor(
    table: Table,
    successor: Table,
    span: Span,
    findEnd: (column: string) => CopyEnd | undefined,
  ): DebeziumRuling[] {
    return successor.columns.flatMap(({ name }) => {
      const sources = isCaptured(this.stream.connector, table) ? [] : [...(findEnd(name)?.sources ?? [])];
      const own = findColumn(table, name) && this.secretIn(table, name);
      return this.judge(own ?? this.findSecret(sources), successor, name, span);
    });
  }

  private judge(secret: Secret | undefined, table: Table, column: string, span: Span): DebeziumRuling[] {
    const { connector } = this.stream;
    if (!secret || !this.isSentInClear(table, column)) return [];
    const facts = {
      list: code(secret.shield.key),
      column: code(`${secret.table.name}.${secret.column}`),
      copy: code(`${table.name}.${column}`),
    };
    const ruling = sayAt(this.stream, span, table)(EXPOSURE_RULE, facts, "copied");
    return [{ ...ruling, settings: shielding(connector, secret.shield, table, column) }];
  }

  private isSentInClear(table: Table, column: string): boolean {
    const { connector } = this.stream;
    return isCaptured(connector, table) && !shieldOf(connector, table, column);
  }

  /** An include list says nothing of a table that is not captured. */
  private secretIn(table: Table, column: string): Secret | undefined {
    const { connector } = this.stream;
    const shield = shieldOf(connector, table, column, "perhaps");
    const isMeant = shield !== connector.columns.include || isCaptured(connector, table);
    return shield && isMeant ? { table, column, shield } : undefined;
  }

  /** Looks back through the columns that are never sent. What is sent in the clear already is no secret. */
  private findSecret(sources: readonly CopyEnd[]): Secret | undefined {
    const reached = new Set(sources);
    for (const { table: name, column, isTemporary, sources: earlier } of reached) {
      const table = this.schema.lookUp(name);
      const secret = isTemporary ? undefined : this.secretIn(table, column);
      if (secret) return secret;
      if (isTemporary || !this.isSentInClear(table, column)) for (const end of earlier) reached.add(end);
    }
    return undefined;
  }
}
