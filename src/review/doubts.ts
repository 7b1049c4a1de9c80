// What is unknown of one column or one table blocks only where it could decide a break.

import type { Span } from "../base/source.js";
import { code } from "../base/text.js";
import type { Step } from "../replay/step.js";
import { GENERAL } from "../rules/general.js";
import { type CaseName, makeRuling, type Ruling } from "../rules/rule.js";
import type { Change } from "../schema/change.js";
import { type Column, indexColumns, type Table } from "../schema/table.js";
import { sameName } from "../sql/names.js";

/** Whether any link may read a table. */
export type IsRead = (table: Table) => boolean;

export interface OpenColumn {
  span: Span;
  table: Table;
  column: Column;
  isNew: boolean;
}

export function findOpenColumns(change: Change): OpenColumn[] {
  const among = (columns: readonly Column[], table: Table, isNew: boolean): OpenColumn[] =>
    columns.filter(({ attributes }) => attributes.open).map((column) => ({ span: change.span, table, column, isNew }));
  if (change.kind === "add-column") return among([change.after], change.table, true);
  if (change.kind === "modify-column") return among([change.after], change.table, false);
  if (change.kind !== "create-table" || change.like || change.existed) return [];
  return among(change.table.columns, change.table, true);
}

export function judgeOpenColumn({ span, table, column, isNew }: OpenColumn, isRead: IsRead): Ruling[] {
  const { fact, typeName } = column.attributes.open ?? {};
  if (fact === undefined || fact === "same type") return [];
  const say = (circumstance: CaseName<typeof GENERAL.call>): Ruling[] => [
    makeRuling(
      GENERAL.call,
      null,
      span,
      {
        fact,
        column: code(`${table.name}.${column.name}`),
        advice: typeName
          ? `Under its history in the config, write ${code(`types: { ${typeName}: "MYSQL_TYPE" }`)}.`
          : `Write its ${fact} as a literal.`,
      },
      circumstance,
    ),
  ];
  if (isNew || !isRead(table)) return typeName ? say("harmless") : [];
  const isInKey = table.indexes.flatMap(indexColumns).some((name) => sameName(name, column.name));
  return say(fact === "type" || isInKey ? "column" : "outsideKeys");
}

export function judgeUnreadStep({ cause, at, detail, table }: NonNullable<Step["unread"]>, isRead: IsRead): Ruling {
  return table && !isRead(table)
    ? makeRuling(GENERAL.call, null, at, { detail, table: code(table.name) }, "unsynced")
    : makeRuling(GENERAL[cause], null, at, { detail });
}
