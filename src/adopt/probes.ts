import { freeName } from "../schema/free-name.js";
import { type Column, findColumn, type Table } from "../schema/table.js";
import { type ColumnType, hasCharset, printType } from "../schema/types.js";
import { sameName } from "../sql/names.js";
import { printName, quoteIfNeeded } from "../sql/print.js";

/** A change that someone might write, for the real rules to judge. */
export interface Probe {
  operation: "rename" | "drop" | "retype" | "truncate" | "add";
  sql: string;
}

const WIDER: Record<string, string> = {
  tinyint: "INT",
  smallint: "INT",
  mediumint: "INT",
  int: "BIGINT",
  float: "DOUBLE",
  date: "DATETIME",
  tinytext: "TEXT",
  text: "MEDIUMTEXT",
  mediumtext: "LONGTEXT",
  blob: "MEDIUMBLOB",
};

function widerType(type: ColumnType): string | undefined {
  const { name, length = 0, unsigned } = type;
  if (name === "varchar" && length < 8000) return printType({ ...type, length: length * 2 });
  if (name === "decimal" && length < 60) return printType({ ...type, length: length + 4 });
  return WIDER[name] && `${WIDER[name]}${unsigned ? " UNSIGNED" : ""}`;
}

export function probesFor(table: Table, column: Column | undefined, tables: readonly Table[]): Probe[] {
  const name = printName(table, quoteIfNeeded);
  const newColumn = (wanted: string): string =>
    quoteIfNeeded(freeName(wanted, (one) => findColumn(table, one) !== undefined));
  const truncate: Probe = { operation: "truncate", sql: `TRUNCATE TABLE ${name}` };
  if (!column) {
    const to = freeName(`${table.name}_renamed`, (one) => tables.some((other) => sameName(other.name, one)));
    return [
      { operation: "add", sql: `ALTER TABLE ${name} ADD COLUMN ${newColumn("extra")} INT` },
      { operation: "rename", sql: `RENAME TABLE ${name} TO ${printName({ ...table, name: to }, quoteIfNeeded)}` },
      { operation: "drop", sql: `DROP TABLE ${name}` },
      truncate,
    ];
  }
  const own = quoteIfNeeded(column.name);
  const nullability = column.nullable ? "" : " NOT NULL";
  const wider = widerType(column.type);
  const retypes = [
    ...(wider ? [`${wider}${nullability}${column.autoIncrement ? " AUTO_INCREMENT" : ""}`] : []),
    `${hasCharset(column.type) ? "BIGINT" : "VARCHAR(255)"}${nullability}`,
  ];
  return [
    { operation: "rename", sql: `ALTER TABLE ${name} RENAME COLUMN ${own} TO ${newColumn(`${column.name}_renamed`)}` },
    { operation: "drop", sql: `ALTER TABLE ${name} DROP COLUMN ${own}` },
    ...retypes.map(
      (definition): Probe => ({ operation: "retype", sql: `ALTER TABLE ${name} MODIFY ${own} ${definition}` }),
    ),
    truncate,
  ];
}
