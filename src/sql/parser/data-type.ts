import { wordSet } from "../../base/collections.js";
import type { DataType } from "../ast.js";
import type { Cursor } from "./cursor.js";

const TYPES = wordSet(`
  TINYINT SMALLINT MEDIUMINT INT BIGINT DECIMAL FLOAT DOUBLE BIT DATE TIME DATETIME TIMESTAMP YEAR CHAR VARCHAR BINARY
  VARBINARY TINYTEXT TEXT MEDIUMTEXT LONGTEXT TINYBLOB BLOB MEDIUMBLOB LONGBLOB ENUM SET JSON VECTOR GEOMETRY POINT
  LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON GEOMCOLLECTION
`);

const SYNONYMS = new Map(
  Object.entries({
    INTEGER: "int",
    INT1: "tinyint",
    INT2: "smallint",
    INT3: "mediumint",
    INT4: "int",
    INT8: "bigint",
    MIDDLEINT: "mediumint",
    BOOL: "tinyint",
    BOOLEAN: "tinyint",
    SERIAL: "bigint",
    DEC: "decimal",
    NUMERIC: "decimal",
    FIXED: "decimal",
    REAL: "double",
    FLOAT4: "float",
    FLOAT8: "double",
    CHARACTER: "char",
    NCHAR: "char",
    NVARCHAR: "varchar",
    VARCHARACTER: "varchar",
    LONG: "mediumtext",
    GEOMETRYCOLLECTION: "geomcollection",
  }),
);

function typeName(cursor: Cursor): string {
  cursor.accept("NATIONAL");
  const key = cursor.key();
  const name = TYPES.has(key) ? key.toLowerCase() : (SYNONYMS.get(key) ?? cursor.fail("a column type"));
  cursor.index++;
  if (name === "double") cursor.accept("PRECISION");
  if (name === "char" && cursor.acceptOneOf("VARYING", "VARCHAR")) return "varchar";
  if (key === "LONG") {
    if (cursor.accept("VARBINARY")) return "mediumblob";
    if (!cursor.accept("CHAR", "VARYING")) cursor.accept("VARCHAR");
  }
  return name;
}

function member(cursor: Cursor): string {
  if (cursor.key().startsWith("_")) cursor.value();
  if (cursor.peek()?.kind === "word" && cursor.peek(1)?.kind === "string") cursor.value();
  return cursor.value("a quoted member").replace(/ +$/, "");
}

/** type_name [( length [, scale] ) | ( members )] [UNSIGNED | SIGNED | ZEROFILL]... */
export function parseDataType(cursor: Cursor): DataType {
  const written = cursor.key();
  const type: DataType = {
    name: typeName(cursor),
    length: written === "BOOL" || written === "BOOLEAN" ? 1 : undefined,
    scale: undefined,
    unsigned: written === "SERIAL",
    zerofill: false,
    members: undefined,
  };
  if (type.name === "enum" || type.name === "set") type.members = cursor.parenthesisedList(member);
  else if (cursor.accept("(")) {
    type.length = cursor.number();
    if (cursor.accept(",")) type.scale = cursor.number();
    cursor.expect(")");
  }
  for (let key = cursor.key(); key === "UNSIGNED" || key === "ZEROFILL" || key === "SIGNED"; key = cursor.key()) {
    type.unsigned ||= key !== "SIGNED";
    type.zerofill ||= key === "ZEROFILL";
    cursor.index++;
  }
  return type;
}
