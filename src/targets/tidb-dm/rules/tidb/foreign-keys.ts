import { sameItems } from "../../../../base/collections.js";
import { code } from "../../../../base/text.js";
import type { Facts } from "../../../../rules/rule.js";
import { isSameTable } from "../../../../schema/identity.js";
import { printIndex } from "../../../../schema/output/print.js";
import {
  type Column,
  covers,
  type ForeignKey,
  findColumn,
  indexColumns,
  type Table,
} from "../../../../schema/table.js";
import { maxLength, printType, sameType, typeFamily } from "../../../../schema/types.js";
import type { ForeignKeyDefinition, Statement } from "../../../../sql/ast.js";
import { nameKey, sameName } from "../../../../sql/names.js";
import { backquote } from "../../../../sql/print.js";
import { fingerprint, tokensIn } from "../../../../sql/token.js";
import type { Downstream } from "../../model/downstream.js";
import { type HeldKey, keysTo, serves } from "../../model/foreign-keys.js";
import type { ClausePiece, Piece } from "../../model/pieces.js";
import { displayWidth } from "../../model/types.js";
import { firstRelease } from "../../model/version.js";
import {
  caveat,
  columnLabel,
  type DmRule,
  type DmRuling,
  type DmSay,
  pauses,
  type Redefinition,
  refused,
  sayAbout,
  TIDB_SOURCE,
} from "../common.js";

export const FOREIGN_KEY_RULES = {
  foreignKey: {
    ...caveat,
    id: "dm/foreign-key",
    title: "A foreign key that cascades, or that stands in the way of DDL",
    source: `${TIDB_SOURCE}/268e1df8/pkg/ddl/foreign_key.go`,
    message: "{task} drifts whenever {action} fires: MySQL does not log what a cascade does to {table}.",
    remedy: "Have the application change the child rows itself.",
    cases: {
      checked: {
        ...pauses,
        when: "Any foreign key, when the task sets `foreign_key_checks`",
        message: "{task} pauses, because it takes no new foreign key while its session has `foreign_key_checks` on.",
        remedy: "Leave the key out, or have the task's owner apply it while the task is stopped.",
      },
      types: {
        ...refused,
        when: "Its two ends differ in type, or one of them is made shorter than it was or than the other",
        message:
          "{task} pauses, because TiDB does not let a foreign key join {column}, as {from}, to {partner}, which is {to}.",
        remedy:
          "Give both columns the same type and length. To change them, drop the key by `DROP FOREIGN KEY` first, and add it again afterwards.",
      },
      width: {
        ...refused,
        when: "An integer at one end gets a smaller display width than it had, or than the other end has",
        message:
          "{task} pauses, because before {version} TiDB does not let {column} take a display width of {width} while a foreign key joins it to {partner}.",
        remedy: "Write the type as {type}.",
      },
      generated: {
        ...refused,
        when: "`SET DEFAULT` acts on a stored generated column, or on one that it reads",
        message:
          "{task} pauses, because TiDB takes no `SET DEFAULT` for {column}, which a stored generated column is or reads.",
        remedy: "Leave the action out. InnoDB does not carry it out either.",
      },
      needed: {
        ...refused,
        when: "A column, or the only index that serves it, is dropped before it",
        message:
          "{task} pauses, because it runs the clauses one at a time, and the foreign key {key} still needs {subject}.",
        remedy: "Drop the key, or add the new index, first.",
      },
      left: {
        ...refused,
        when: "The same, after MySQL has dropped the key and TiDB has kept it",
        message: "{task} pauses, because TiDB still has the foreign key {key}, which needs {subject}: {why}.",
        remedy: "{instead}",
      },
      perhapsLeft: {
        when: "The same, if an earlier statement reached TiDB by the binlog",
        message: "{task} pauses if TiDB still has the foreign key {key}, which needs {subject}: {why}.",
        remedy: "Have the task's owner look for the key with `SHOW CREATE TABLE` on TiDB, and drop it there first.",
      },
      unnamed: {
        when: "It has no name, so TiDB gives it another than MySQL does",
        warns: false,
        message: "DM runs it on TiDB, which will not know the key as {key}.",
        remedy: "Name the key, so that it can be dropped later.",
      },
    },
  },
} satisfies Record<string, DmRule>;

const RULE = FOREIGN_KEY_RULES.foreignKey;

const LEFT = {
  constraint: { why: "`DROP CONSTRAINT` does not drop it there", instead: "Drop the key by `DROP FOREIGN KEY`." },
  name: {
    why: "it had no name, so TiDB gave it another, such as `fk_1`",
    instead: "Give the key a name with `CONSTRAINT` where it is added.",
  },
};

const describeEnds = (table: Table, column: Column, other: Table, partner: Column): Facts => ({
  column: columnLabel(table, column.name),
  from: code(printType(column.type)),
  partner: columnLabel(other, partner.name),
  to: code(printType(partner.type)),
});

function findParent({ parent }: Pick<ForeignKey, "parent">, table: Table, { schema }: Downstream): Table {
  const name = { database: parent.database ?? table.database, name: parent.name };
  return isSameTable(name, table) ? table : schema.lookUp(name);
}

function judgeEnds(key: ForeignKeyDefinition, table: Table, downstream: Downstream, say: DmSay): DmRuling | undefined {
  const parent = findParent(key, table, downstream);
  for (const [at, name] of key.columns.entries()) {
    const [column, partner] = [findColumn(table, name), findColumn(parent, key.parentColumns[at])];
    if (column && partner && !column.doubtful && !partner.doubtful && column.type.name !== partner.type.name)
      return say(RULE, describeEnds(table, column, parent, partner), "types");
  }
  return undefined;
}

/** `table` is the table with the key. */
export function judgeNewForeignKey(
  key: ForeignKeyDefinition,
  table: Table,
  piece: Piece,
  downstream: Downstream,
): DmRuling | undefined {
  const say = sayAbout(downstream, piece);
  const { link, release, confirmed } = downstream;
  if (link.checksForeignKeys && release.has("checkedForeignKeys")) return say(RULE, {}, "checked");
  const isComputed = (name: string): boolean =>
    table.columns.some(
      ({ key: own, generated }) => generated?.stored && [own, ...generated.uses].includes(nameKey(name)),
    );
  const computed = /\bSET DEFAULT\b/.test(fingerprint(tokensIn(piece.statement.tokens, key)))
    ? key.columns.find(isComputed)
    : undefined;
  if (computed) return say(RULE, { column: columnLabel(table, computed) }, "generated");
  const mismatch = release.has("foreignKeys") ? judgeEnds(key, table, downstream, say) : undefined;
  if (mismatch || !confirmed) return mismatch;
  if (key.cascade && !link.checksForeignKeys) return say(RULE, { action: code(key.cascade) });
  return key.name === undefined ? offerName(key, table, piece.statement, say) : undefined;
}

/** With MySQL's own names for the key and its index, the schema stays as it would have been. */
function offerName(key: ForeignKeyDefinition, table: Table, { tokens }: Statement, say: DmSay): DmRuling | undefined {
  const made = table.foreignKeys.findLast(
    ({ isNamed, columns }) => !isNamed && sameItems(columns.map(nameKey), key.columns.map(nameKey)),
  );
  const start = tokensIn(tokens, key).find((token) => token.key === "FOREIGN")?.start;
  if (!made || start === undefined) return undefined;
  const index = table.indexes.find((one) => one.implicit && sameItems(indexColumns(one), made.columns));
  const isAlter = tokens[0]?.key === "ALTER";
  const indexText = index ? `${printIndex(index)}, ${isAlter ? "ADD " : ""}` : "";
  const edits = [{ start: key.start, end: start, text: `${indexText}CONSTRAINT ${backquote(made.name)} ` }];
  return { ...say(RULE, { key: code(made.name) }, "unnamed"), fix: { title: "Name the foreign key", edits } };
}

function judgeHeld(held: HeldKey | undefined, subject: string, say: DmSay): DmRuling | undefined {
  if (!held) return undefined;
  const facts = { key: code(held.key.name), subject };
  return held.left
    ? say(RULE, { ...facts, ...LEFT[held.left] }, held.isCertain ? "left" : "perhapsLeft")
    : say(RULE, facts, "needed");
}

function heldKeys(piece: ClausePiece, { release, foreignKeys, confirmed }: Downstream): HeldKey[] {
  return release.has("foreignKeys") ? foreignKeys.heldAt(piece).filter(({ isCertain }) => isCertain || confirmed) : [];
}

export function judgeDropKeyColumn(name: string, piece: ClausePiece, downstream: Downstream): DmRuling | undefined {
  const say = sayAbout(downstream, piece);
  const held = heldKeys(piece, downstream).find(({ key }) => key.columns.some((column) => sameName(column, name)));
  return judgeHeld(held, columnLabel(piece.table, name), say);
}

export function judgeDropKeyIndex(name: string, piece: ClausePiece, downstream: Downstream): DmRuling | undefined {
  const say = sayAbout(downstream, piece);
  const { before, after, statement } = piece;
  const index = before.indexes.find((one) => sameName(one.name, name));
  if (!index || !piece.start.complete || !downstream.release.has("foreignKeys")) return undefined;
  const isLost = (columns: readonly string[]): boolean =>
    serves(index, columns) && !after.indexes.some((other) => serves(other, columns));
  // MySQL refuses to leave a key without an index, so only a statement of several clauses gets this far.
  const isSplit = statement.node.kind === "alter-table" && statement.node.clauses.length > 1;
  const own = heldKeys(piece, downstream).find(({ key, left }) => (left || isSplit) && isLost(key.columns));
  const child =
    isSplit && !own ? keysTo(before, downstream.schema).find(({ key }) => isLost(key.parentColumns)) : undefined;
  return judgeHeld(own ?? (child && { key: child.key, isCertain: true }), `the index ${code(name)}`, say);
}

/** A column at either end of a key keeps its type, and may only grow, to the other end's length or more. */
export function judgeResizedKeyColumn({ table, before, after, downstream, say }: Redefinition): DmRuling | undefined {
  const isIndexed = table.indexes.some((index) => covers(index, before.name));
  const { release } = downstream;
  const isInteger = typeFamily(after.type) === "integer";
  const width = displayWidth(after.type);
  const changesWidth = isInteger && !release.has("keyDisplayWidths") && width !== displayWidth(before.type);
  if (!isIndexed || !release.has("foreignKeys")) return undefined;
  if (sameType(before.type, after.type) && !changesWidth) return undefined;
  const ends = [
    ...table.foreignKeys.map((key) => ({
      own: key.columns,
      other: findParent(key, table, downstream),
      theirs: key.parentColumns,
    })),
    ...keysTo(table, downstream.schema).map(({ child, key }) => ({
      own: key.parentColumns,
      other: child,
      theirs: key.columns,
    })),
  ];
  for (const { own, other, theirs } of ends) {
    const partner = findColumn(other, theirs[own.findIndex((name) => sameName(name, before.name))]);
    if (!partner || partner.doubtful) continue;
    const isShorter = !isInteger && maxLength(after.type) < Math.max(maxLength(before.type), maxLength(partner.type));
    if (isShorter || after.type.name !== partner.type.name)
      return say(RULE, describeEnds(table, after, other, partner), "types");
    const least = Math.max(displayWidth(before.type), displayWidth(partner.type));
    if (changesWidth && width < least) {
      const type = code(printType({ ...after.type, length: least }));
      const facts = { version: firstRelease("keyDisplayWidths"), width: String(width), type };
      return say(RULE, { ...describeEnds(table, after, other, partner), ...facts }, "width");
    }
  }
  return undefined;
}
