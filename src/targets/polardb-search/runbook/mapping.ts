import { type ColumnType, integerBits, isBoolean, typeFamily } from "../../../schema/types.js";

export type IndexField = Record<string, unknown>;

// The default date format refuses MySQL's "2024-01-02 03:04:05".
const DATE_FORMAT =
  "yyyy-MM-dd HH:mm:ss[.SSSSSS][.SSSSS][.SSSS][.SSS][.SS][.S][X]||strict_date_optional_time||epoch_millis";
const KEYWORD: IndexField = { type: "keyword" };
// A term of more than 32,766 bytes rejects the whole document, and the limit counts characters of up to four bytes.
export const TEXT: IndexField = { type: "text", fields: { keyword: { type: "keyword", ignore_above: 8191 } } };

/** A field that takes every value of the type, on OpenSearch 1 as well as later. */
export function fieldFor(type: ColumnType | undefined): IndexField {
  if (!type) return TEXT;
  switch (typeFamily(type)) {
    case "integer": {
      // TINYINT(1) may arrive as 1 or as true.
      const bits = integerBits(type) + (type.unsigned ? 1 : 0);
      return isBoolean(type) || bits > 64 ? KEYWORD : { type: bits > 32 ? "long" : "integer" };
    }
    case "decimal":
      return (type.length ?? 0) <= 15 ? { type: "double" } : KEYWORD;
    case "float":
      return { type: type.name };
    case "temporal":
      if (type.name === "time") return KEYWORD;
      return type.name === "year" ? { type: "integer" } : { type: "date", format: DATE_FORMAT };
    case "enum":
    case "set":
      return KEYWORD;
    case "json":
      return { type: "text" };
    case "binary":
      return { type: "binary" };
    default:
      return TEXT;
  }
}

/** An index name is lower case, at most 255 bytes, and free of some punctuation. */
export function indexName(view: string): string {
  const characters = [
    ...view
      .toLowerCase()
      .replace(/[\s\p{Cc}\\/*?"<>|,#:%]/gu, "_")
      .replace(/^[_+-]+/, ""),
  ];
  while (Buffer.byteLength(characters.join("")) > 255) characters.shift();
  return characters.join("") || "index";
}

/** One field a line. */
export function createIndexRequest(index: string, fields: readonly [name: string, field: IndexField][]): string {
  const inline = (field: IndexField): string => JSON.stringify(field, null, 1).replace(/\n\s*/g, " ");
  const lines = [...new Map(fields)].map(([name, field]) => `      ${JSON.stringify(name)}: ${inline(field)}`);
  return `PUT ${index}\n{\n  "mappings": {\n    "properties": {\n${lines.join(",\n")}\n    }\n  }\n}`;
}
