import { wordSet } from "../base/collections.js";
import type { Handover } from "../replay/spelling.js";
import type { Step } from "../replay/step.js";
import { type Column, covers, rowKeys, type Table } from "../schema/table.js";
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

/** Whether a column does nothing but hold values, so that another can take its place. */
export function isMovable(column: Column, table: Table, scene: Scene): boolean {
  const { schema } = scene;
  const { name, key, attributes } = column;
  const isPlain = !column.doubtful && !attributes.isPartial && !column.autoIncrement && !column.generated;
  const readers = [
    table.partitioning?.columns,
    ...table.checks.map(({ uses }) => uses),
    ...table.columns.map(({ generated }) => generated?.uses),
    ...table.indexes.flatMap(({ parts }) => parts.map(({ expression }) => expression?.uses)),
  ];
  const isRead =
    readers.some((uses) => uses?.includes(key) || uses?.includes("…")) ||
    table.columns.some(
      ({ attributes: { default: value } }) =>
        value?.startsWith("(") &&
        value
          .toLowerCase()
          .split(/[^\w$]+/)
          .includes(key),
    );
  const isReferenced = referencesTo(table, scene).some(({ parentColumns }) => new NameSet(parentColumns).has(name));
  // A foreign key holds its parent's names as they were written, so it cannot be written again once they change.
  const hasMovedParent = table.foreignKeys.some(({ columns, parent, parentColumns }) => {
    const known = new NameSet(schema.lookUp(parent).columns.map((other) => other.name));
    const isIntact = !schema.renamedAway.has(parent.name) && parentColumns.every((other) => known.has(other));
    return new NameSet(columns).has(name) && !isIntact;
  });
  return (
    isPlain &&
    STEADY_DEFAULT.test(attributes.default ?? "NULL") &&
    !rowKeys(table).some((index) => covers(index, name)) &&
    !isRead &&
    !isReferenced &&
    !hasMovedParent
  );
}

type Kind = Family | "date";

const DATES = wordSet("date datetime timestamp");
const kindOf = ({ type }: Column): Kind => (DATES.has(type.name) ? "date" : typeFamily(type));

/** Where `SET new = old` gives the values that an ALTER would. The live tests try each pair. */
export const CONVERSIONS: Partial<Record<Kind, Kind[]>> = {
  integer: ["integer", "decimal", "float", "text"],
  decimal: ["decimal", "float", "text"],
  text: ["text", "integer", "date", "enum", "json"],
  binary: ["binary", "text"],
  date: ["date", "text"],
  enum: ["enum", "text"],
  json: ["text"],
};

export const convertsAlike = ({ from, to }: Handover): boolean =>
  sameType(from.type, to.type) || (!from.type.zerofill && (CONVERSIONS[kindOf(from)] ?? []).includes(kindOf(to)));

const ROW_BYTES = 65_535;
/** No type without a length takes more of a row. */
const OTHER_BYTES = 30;
const MOST_INDEXES = 64;

function bytesInRow(column: Column): number {
  const { type, charset } = column;
  const each = { text: bytesPerCharacter(charset), binary: 1 }[kindOf(column) as string];
  return each && !isLob(type) ? maxLength(type) * each + 3 : OTHER_BYTES;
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
