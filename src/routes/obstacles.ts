import { wordSet } from "../base/collections.js";
import type { Handover } from "../replay/spelling.js";
import type { Step } from "../replay/step.js";
import { type Column, covers, type ForeignKey, findColumn, rowKeys, type Table } from "../schema/table.js";
import { bytesPerCharacter, type Family, isLob, maxLength, sameType, typeFamily } from "../schema/types.js";
import { NameSet, sameName } from "../sql/names.js";
import { namesIn } from "../sql/token.js";
import { referencesTo, type Scene } from "./proposal.js";

// What the review of a route cannot see: where a server would refuse its steps, or would end with other values.

export const isWellKnown = ({ presence, complete, guessed }: Table): boolean =>
  presence === "created" && complete && guessed.length === 0;

/** The defaults that name no column, and give no row a value of its own. */
const STEADY_DEFAULT =
  /^[^(]|^\((?:(?:_\w+ ?)?'(?:[^']|'')*'|-?[\d.]+|(?:JSON_ARRAY|JSON_OBJECT|NOW|CURRENT_TIMESTAMP|CURDATE)(?:\(\d?\))?)\)$/i;

const namesInDefault = ({ attributes }: Column): string[] =>
  attributes.default?.startsWith("(") ? attributes.default.toLowerCase().split(/[^\w$]+/) : [];

/** The names that a table's own expressions read. A check that a tool writes is only known as `…`, and may read any. */
const namesReadIn = ({ partitioning, checks, columns, indexes }: Table): string[] =>
  [
    partitioning?.columns,
    ...checks.map(({ uses }) => (uses.includes("…") ? columns.map(({ key }) => key) : uses)),
    ...columns.map(({ generated }) => generated?.uses),
    ...columns.map(namesInDefault),
    ...indexes.flatMap(({ parts }) => parts.map(({ expression }) => expression?.uses)),
  ].flatMap((names) => names ?? []);

/** A foreign key holds its parent's names as they were written, so it cannot be written again once they change. */
function hasMovedParent({ parent, parentColumns }: ForeignKey, { schema }: Scene): boolean {
  const table = schema.lookUp(parent);
  return schema.renamedAway.has(parent.name) || !parentColumns.every((name) => findColumn(table, name));
}

const OBSTACLES: Record<string, (column: Column, table: Table, scene: Scene) => boolean> = {
  "its definition is not all known": ({ doubtful, attributes }) => doubtful || attributes.isPartial,
  "the server makes its values": ({ autoIncrement, generated, attributes }) =>
    autoIncrement || generated !== undefined || !STEADY_DEFAULT.test(attributes.default ?? "NULL"),
  "it tells the rows apart": ({ name }, table) => rowKeys(table).some((index) => covers(index, name)),
  "an expression reads it": ({ key }, table) => namesReadIn(table).includes(key),
  "a foreign key points at it": ({ name }, table, scene) =>
    referencesTo(table, scene).some(({ parentColumns }) => new NameSet(parentColumns).has(name)),
  "its foreign key's parent has changed": ({ name }, { foreignKeys }, scene) =>
    foreignKeys.some((key) => new NameSet(key.columns).has(name) && hasMovedParent(key, scene)),
};

/** Whether a column does nothing but hold values, so that another can take its place. */
export const isMovable = (column: Column, table: Table, scene: Scene): boolean =>
  !Object.values(OBSTACLES).some((holds) => holds(column, table, scene));

type Kind = Family | "date";

const DATES = wordSet("date datetime timestamp");
const kindOf = ({ type }: Column): Kind => (DATES.has(type.name) ? "date" : typeFamily(type));

/** Where `SET new = old` gives the values that an ALTER would. The live tests try each pair. */
export const COPIED_ALIKE: Partial<Record<Kind, Kind[]>> = {
  integer: ["integer", "decimal", "float", "text"],
  decimal: ["decimal", "float", "text"],
  text: ["text", "integer", "date", "enum", "json"],
  binary: ["binary", "text"],
  date: ["date", "text"],
  enum: ["enum", "text"],
  json: ["text"],
};

export const convertsAlike = ({ from, to }: Handover): boolean =>
  sameType(from.type, to.type) || (!from.type.zerofill && (COPIED_ALIKE[kindOf(from)] ?? []).includes(kindOf(to)));

const ROW_BYTES = 65_535;
/** No type without a length takes more of a row. */
const OTHER_BYTES = 30;
const MOST_INDEXES = 64;

function bytesInRow(column: Column): number {
  const { type, charset } = column;
  const family = typeFamily(type);
  if (isLob(type) || (family !== "text" && family !== "binary")) return OTHER_BYTES;
  return maxLength(type) * (family === "text" ? bytesPerCharacter(charset) : 1) + 3;
}

/** Whether the table has room for the old columns and their indexes beside the new ones. */
export const hasRoom = (table: Table, extra: readonly Column[]): boolean =>
  [...table.columns, ...extra].reduce((sum, column) => sum + bytesInRow(column), 0) <= ROW_BYTES &&
  table.indexes.length * 2 <= MOST_INDEXES;

/** Whether a later step counts on the columns having changed already. */
export function reliesOn(
  { statement: { node, tokens }, unread, changes }: Step,
  table: Table,
  columns: NameSet,
): boolean {
  const names = namesIn(tokens);
  const isAbout =
    changes.some((change) => sameName(change.table?.name, table.name)) || new NameSet(names).has(table.name);
  const touchesAll =
    ["write", "truncate", "drop-table", "rename-table"].includes(node.kind) ||
    ("like" in node && (node.like || node.query));
  return unread !== undefined || (isAbout && (Boolean(touchesAll) || names.some((name) => columns.has(name))));
}
