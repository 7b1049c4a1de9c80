import { alike } from "../../../base/collections.js";
import { type ForeignKey, type Index, indexColumns } from "../../../schema/table.js";
import type { IndexType } from "../../../sql/ast.js";
import { sameName, sameNames } from "../../../sql/names.js";
import { backquote } from "../../../sql/print.js";
import { builder, type Host, UNKNOWN } from "../../code/values.js";
import { type ForeignKeySpec, type KeySpec, restatedForeignKey, sized } from "../../sending/specs.js";

export interface DraftIndex {
  name: string;
  kind: IndexType;
  columns: readonly string[];
  lengths: readonly (number | undefined)[];
}

export type DraftKey = ForeignKeySpec & { name: string };

export const draftOfIndex = (index: Index): DraftIndex => ({
  name: index.name,
  kind: index.type,
  columns: indexColumns(index),
  lengths: index.parts.map(({ prefix }) => prefix),
});

export const draftOfKey = (key: ForeignKey): DraftKey => ({ ...restatedForeignKey(key), name: key.name });

export const keySpec = ({ name, kind, columns, lengths }: DraftIndex): KeySpec => ({
  name,
  kind,
  parts: columns.map((column, index) => ({ sql: sized(backquote(column), lengths[index]) })),
});

export const covers = (index: DraftIndex, columns: readonly string[]): boolean =>
  sameNames(index.columns, columns) && !index.lengths.some(Boolean);

/** DBAL does not tell a plain index from a full-text or a spatial one. */
export function sameIndex(one: DraftIndex, other: DraftIndex): boolean {
  const strength = ({ kind }: DraftIndex): string => (kind === "primary" || kind === "unique" ? kind : "index");
  const hasSameLengths = one.columns.every((_, index) => one.lengths[index] === other.lengths[index]);
  return sameNames(one.columns, other.columns) && hasSameLengths && strength(one) === strength(other);
}

export function sameKey(one: DraftKey, other: DraftKey): boolean {
  const actions = ({ onDelete = "", onUpdate = "" }: DraftKey): string =>
    `${onDelete},${onUpdate}`.toUpperCase().replace(/RESTRICT|NO ACTION/g, "");
  const hasSameEnds = sameNames(one.columns, other.columns) && sameNames(one.references, other.references);
  return hasSameEnds && sameName(one.table, other.table) && actions(one) === actions(other);
}

const CRC_POLYNOMIAL = 0xedb88320;

/** Node.js has its own only from 20.15. */
function crc32(text: string): number {
  let sum = -1;
  for (const byte of Buffer.from(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? CRC_POLYNOMIAL : 0);
  }
  return ~sum >>> 0;
}

/** The name that DBAL gives a key which has none. */
export const generatedName = (kind: "idx" | "uniq" | "fk", table: string, columns: readonly string[]): string =>
  `${kind}_${[table, ...columns].map((name) => crc32(name).toString(16)).join("")}`.slice(0, 63).toUpperCase();

export const indexHost = ({ name, kind, columns }: DraftIndex): Host =>
  builder("Doctrine's index", {
    getName: () => name,
    ...alike(["getColumns", "getUnquotedColumns"], () => [...columns]),
    isPrimary: () => kind === "primary",
    isUnique: () => kind === "primary" || kind === "unique",
    ...alike(["getFlags", "getOptions", "hasFlag", "spansColumns", "isSimpleIndex"], () => UNKNOWN),
  });

export const keyHost = ({ name, columns, table, references }: DraftKey): Host =>
  builder("Doctrine's foreign key", {
    getName: () => name,
    ...alike(["getColumns", "getLocalColumns", "getUnquotedLocalColumns"], () => [...columns]),
    getForeignTableName: () => table,
    getForeignColumns: () => [...references],
    ...alike(["getOptions", "getOption", "hasOption", "onDelete", "onUpdate"], () => UNKNOWN),
  });
