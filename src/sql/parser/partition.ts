import type { AlterAction, PartitionAction, PartitionDefinition, Partitioning, PartitionOperation } from "../ast.js";
import { nameKey } from "../names.js";
import { fingerprint, namesIn, splitAtCommas } from "../token.js";
import type { Cursor } from "./cursor.js";
import { parseOptions } from "./options.js";

const MOST_PARTITIONS = 8192;

/** [LINEAR] {HASH | KEY | RANGE | LIST} [COLUMNS] ( expression ) [INTERVAL ( step )] */
function parseMethod(cursor: Cursor): Pick<Partitioning, "method" | "linear" | "columns"> {
  const linear = cursor.accept("LINEAR");
  const method = cursor.expectOneOf("HASH", "KEY", "RANGE", "LIST");
  if (cursor.accept("ALGORITHM")) {
    cursor.accept("=");
    cursor.number();
  }
  cursor.acceptOneOf("COLUMNS", "FIELDS");
  const columns = namesIn(cursor.parenthesised());
  if (cursor.accept("INTERVAL")) cursor.parenthesised();
  return { method, linear, columns };
}

/** The partitions that MySQL names itself. */
export const numberedPartitions = (first: number, amount: number): PartitionDefinition[] =>
  Array.from({ length: amount }, (_, index) => `p${first + index}`).map((name) => ({
    name,
    key: name,
    values: undefined,
  }));

export function parsePartitioning(cursor: Cursor): Partitioning | undefined {
  if (!cursor.accept("PARTITION", "BY")) return undefined;
  const method = parseMethod(cursor);
  const amount = cursor.accept("PARTITIONS") ? Math.min(cursor.number(), MOST_PARTITIONS) : 1;
  const subpartitioned = cursor.accept("SUBPARTITION", "BY");
  if (subpartitioned) parseMethod(cursor);
  if (cursor.accept("SUBPARTITIONS")) cursor.number();
  const partitions =
    cursor.key() === "(" && cursor.key(1) === "PARTITION"
      ? cursor.parenthesisedList(parseDefinition)
      : numberedPartitions(0, amount);
  return { ...method, partitions, subpartitioned };
}

/** PARTITION name [VALUES {LESS THAN bound | IN ( values )} | DEFAULT] option... [( subpartitions )] */
function parseDefinition(cursor: Cursor): PartitionDefinition {
  cursor.expect("PARTITION");
  const name = cursor.name("a partition name");
  let values: string[] | undefined;
  if (cursor.accept("VALUES", "IN")) values = splitAtCommas(cursor.parenthesised()).map(fingerprint);
  else if (cursor.accept("VALUES", "LESS", "THAN")) {
    if (!cursor.accept("MAXVALUE")) cursor.parenthesised();
  } else if (cursor.accept("DEFAULT")) {
    values = ["DEFAULT"];
    if (cursor.accept("PARTITIONS")) cursor.number();
  }
  parseOptions(cursor);
  if (cursor.key() === "(") cursor.parenthesised();
  return { name, key: nameKey(name), values };
}

const OPERATIONS =
  "ADD DROP TRUNCATE EXCHANGE REORGANIZE COALESCE ANALYZE CHECK OPTIMIZE REBUILD REPAIR DISCARD IMPORT".split(" ");
const CHECK_OPTIONS = ["QUICK", "FAST", "MEDIUM", "EXTENDED", "CHANGED", "USE_FRM"];

/** The clauses of ALTER TABLE that act on partitions. */
export function parsePartitionAction(cursor: Cursor): AlterAction | undefined {
  if (cursor.accept("REMOVE", "PARTITIONING")) return { kind: "partition-by", partitioning: undefined };
  const partitioning = parsePartitioning(cursor);
  if (partitioning) return { kind: "partition-by", partitioning };
  const subpartition = cursor.key(1) === "SUBPARTITION" && (cursor.key() === "TRUNCATE" || cursor.key() === "EXCHANGE");
  if ((cursor.key(1) !== "PARTITION" && !subpartition) || !OPERATIONS.includes(cursor.key())) return undefined;
  const operation = cursor.key().toLowerCase() as PartitionOperation;
  cursor.index += 2;
  const action: PartitionAction = {
    kind: "partition",
    operation,
    names: [],
    definitions: [],
    amount: 0,
    partner: undefined,
  };
  if (!cursor.ifExists()) cursor.ifNotExists();
  cursor.acceptOneOf("NO_WRITE_TO_BINLOG", "LOCAL");
  parseOperands(cursor, action);
  cursor.accept("UPDATE", "GLOBAL", "INDEX");
  return action;
}

function parseOperands(cursor: Cursor, action: PartitionAction): void {
  const { operation } = action;
  if (operation === "coalesce" || (operation === "add" && cursor.accept("PARTITIONS"))) {
    action.amount = Math.min(cursor.number(), MOST_PARTITIONS);
  } else if (operation === "add") {
    if (!cursor.done) action.definitions = cursor.parenthesisedList(parseDefinition);
  } else if (!cursor.accept("ALL") && !(operation === "reorganize" && cursor.done)) {
    action.names = cursor.list(() => cursor.name("a partition name"));
  }
  if (operation === "exchange") {
    cursor.expect("WITH");
    cursor.expect("TABLE");
    action.partner = cursor.tableName();
    if (cursor.acceptOneOf("WITH", "WITHOUT")) cursor.expect("VALIDATION");
  } else if (operation === "reorganize" && cursor.accept("INTO")) {
    action.definitions = cursor.parenthesisedList(parseDefinition);
  } else if (operation === "discard" || operation === "import") cursor.expect("TABLESPACE");
  else while (cursor.acceptOneOf(...CHECK_OPTIONS) || cursor.accept("FOR", "UPGRADE"));
}
