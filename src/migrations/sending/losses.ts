// What a column loses when a tool restates it.

import { Source } from "../../base/source.js";
import { code, listed } from "../../base/text.js";
import { columnFrom } from "../../schema/columns.js";
import type { Column } from "../../schema/table.js";
import { printType, sameType } from "../../schema/types.js";
import { tokenize } from "../../sql/lexer.js";
import { parseColumn } from "../../sql/parser/column.js";
import { Cursor, ParseError } from "../../sql/parser/cursor.js";
import type { ColumnSpec } from "./specs.js";

/** A tool gives a type as SQL, which may hold attributes too. Undefined for one that cannot be read. */
function readType(before: Column, { type, unsigned, charset, collation }: ColumnSpec): Column | undefined {
  const text = `c ${type}`;
  try {
    const written = parseColumn(new Cursor(new Source("", text), tokenize(text)));
    if (unsigned) written.type.unsigned = true;
    return columnFrom(
      { ...written, charset: charset ?? written.charset, collation: collation ?? written.collation },
      before,
    );
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

/** What the call asks for, which is then no loss. */
interface Asked {
  type?: boolean;
  /** A type of another name is the author's choice, unless the call only copies it from the past. */
  otherType?: boolean;
  nullable?: boolean;
  default?: boolean;
}

export function findLosses(before: Column | undefined, after: ColumnSpec, asked: Asked = {}): string[] {
  const typed = before && !before.doubtful && readType(before, after);
  if (!before || !typed) return [];
  const isSerial = after.autoIncrement || typed.autoIncrement;
  const isNullable = !isSerial && (after.nullable ?? typed.nullable);
  const hasDefault = !/^null$/i.test(after.default ?? typed.default ?? "NULL");
  const isTypeAsked = asked.type || (asked.otherType !== false && before.type.name !== typed.type.name);
  const losses: string[] = [];
  if (!isTypeAsked && !sameType(before.type, typed.type))
    losses.push(`goes from ${code(printType(before.type))} to ${code(printType(typed.type))}`);
  if (!asked.nullable && before.nullable !== isNullable)
    losses.push(isNullable ? "becomes nullable" : "becomes `NOT NULL`");
  if (!asked.default && before.default !== undefined && !hasDefault) losses.push("loses its default");
  if (before.autoIncrement && !isSerial) losses.push("loses `AUTO_INCREMENT`");
  return losses;
}

/** Says `how` the tool restates a column, if the history shows that this loses something. */
export function lossNote(
  before: Column | undefined,
  after: ColumnSpec,
  how: string,
  asked?: Asked,
): string | undefined {
  const losses = findLosses(before, after, asked);
  return losses.length > 0 ? `${how}, so ${code(before?.name ?? after.name)} ${listed(losses)}.` : undefined;
}
