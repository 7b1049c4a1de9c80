// Where a migration's code leaves one fact of a column unknown, its reader writes a placeholder for that fact.

import type { DataType, OpenFact } from "../ast.js";
import type { Cursor } from "./cursor.js";
import { parseDataType } from "./data-type.js";

/** For a type, a length, a character set or a collation. */
export const OPEN_FACT = "${unknown}";

/** A type that is not known, and that the column has already. */
export const SAME_TYPE = "${same_type}";

/** A type that a package defines under this name. */
export const typeOfPackage = (name: string): string => `\${type:${name}}`;
const TYPE_OF_PACKAGE = /^\$\{type:(.*)\}$/;

/** Any key and any literal default fit this, so it causes no finding of its own. */
const STAND_IN: DataType = {
  name: "varchar",
  length: 191,
  scale: undefined,
  unsigned: false,
  zerofill: false,
  members: undefined,
};

export function parseOpenType(cursor: Cursor): { type: DataType; open?: OpenFact } {
  const text = cursor.peek()?.text ?? "";
  const typeName = TYPE_OF_PACKAGE.exec(text)?.[1];
  if (text === OPEN_FACT || text === SAME_TYPE || typeName !== undefined) {
    cursor.index++;
    cursor.accept("UNSIGNED");
    return { type: STAND_IN, open: { fact: text === SAME_TYPE ? "same type" : "type", typeName } };
  }
  if (!/^(var)?(char|binary)$/i.test(text) || cursor.peek(2)?.text !== OPEN_FACT || cursor.key(1) !== "(")
    return { type: parseDataType(cursor) };
  cursor.index += 3;
  cursor.expect(")");
  return { type: { ...STAND_IN, name: text.toLowerCase() }, open: { fact: "length" } };
}
