import { code, grouped } from "../../../../base/text.js";
import { findColumn, findPrimaryKey, knownType, type Table } from "../../../../schema/table.js";
import { bytesPerCharacter, hasCharset, integerBits, typeFamily } from "../../../../schema/types.js";
import type { Constraint, IndexDefinition } from "../../../../sql/ast.js";
import { sameName } from "../../../../sql/names.js";
import { backquote } from "../../../../sql/print.js";
import type { Downstream } from "../../model/downstream.js";
import type { ClauseOf, ClausePiece, Piece } from "../../model/pieces.js";
import {
  caveat,
  type DmRule,
  type DmRuling,
  type DmSay,
  documented,
  EXECUTOR,
  pauses,
  refused,
  SPLITTER,
  sayAbout,
} from "../common.js";
import { judgeExpressionIndex } from "./expressions.js";
import { judgeNewForeignKey } from "./foreign-keys.js";

export const KEY_RULES = {
  dropPrimaryKey: {
    ...pauses,
    id: "dm/drop-primary-key",
    title: "Drop a clustered primary key",
    source: EXECUTOR,
    message: "{task} pauses, because TiDB stores {table} by its primary key and cannot drop that key.",
    remedy: "Create a new table with the key that you want, copy the rows, and swap the names.",
    cases: {
      unknown: {
        when: "TiDB clusters only an integer key, and the key's columns are unknown",
        class: "type-dependent",
        message: "{task} pauses if the primary key of {table} is one integer column, which the migrations do not show.",
      },
    },
  },
  addIndex: {
    ...documented,
    id: "dm/add-index",
    title: "Add an index",
    cases: {
      lost: {
        ...caveat,
        when: "It stands in an `ADD ( … )` list with several columns",
        message: "{task} drifts: it drops this key when it splits the list, so TiDB never gets it.",
        remedy: "Give the key an `ADD` clause of its own.",
      },
      fulltext: {
        ...caveat,
        when: "It is a FULLTEXT index in `CREATE TABLE` or `ALTER TABLE`",
        message: "{task} carries on, but TiDB builds no FULLTEXT index.",
        remedy: "Do not rely on `MATCH … AGAINST` in TiDB.",
      },
      clustered: {
        ...refused,
        when: "It is a primary key with TiDB's `CLUSTERED` comment",
        message: "{task} pauses, because TiDB cannot cluster {table} by a key that is added later.",
        remedy: "Leave the comment out.",
      },
      long: {
        ...refused,
        when: "It is longer than 3,072 bytes as TiDB counts, with eight for a DATETIME",
        message: "{task} pauses, because TiDB counts {bytes} bytes for this index, and allows 3,072.",
        remedy: "Index a shorter prefix of its longest column.",
      },
      createFulltext: {
        ...pauses,
        when: "`CREATE FULLTEXT INDEX`",
        message: "{task} pauses, because TiDB rejects `CREATE FULLTEXT INDEX`.",
        remedy: "Use `ALTER TABLE … ADD FULLTEXT`, which TiDB accepts and ignores.",
      },
    },
  },
  dropConstraint: {
    ...caveat,
    id: "dm/drop-constraint",
    title: "`DROP CONSTRAINT` of a key",
    source: SPLITTER,
    message:
      "{task} drifts: it sends this as `DROP CHECK`, so a key named {name} stays in TiDB and goes on refusing rows.",
    remedy: "Write {instead}.",
  },
} satisfies Record<string, DmRule>;

export function judgeDropPrimaryKey({ before }: ClausePiece, downstream: Downstream, say: DmSay): DmRuling | undefined {
  const key = findPrimaryKey(before);
  if (key?.nonclustered || downstream.unclustered.get(before)) return undefined;
  if (downstream.release.has("clusteredKeys")) return say(KEY_RULES.dropPrimaryKey);
  if (key && key.parts.length > 1) return undefined;
  const type = knownType(findColumn(before, key?.parts[0]?.column ?? ""));
  if (!type) return say(KEY_RULES.dropPrimaryKey, {}, "unknown");
  return typeFamily(type) === "integer" ? say(KEY_RULES.dropPrimaryKey) : undefined;
}

const LONGEST_KEY = 3072;
const FIXED_BYTES: Record<string, number> = {
  date: 3,
  time: 3,
  datetime: 8,
  timestamp: 4,
  year: 1,
  float: 4,
  double: 8,
  enum: 2,
};
/** How many more bytes a DATETIME takes in TiDB's keys than in MySQL's. */
const DATETIME_EXCESS = 3;

function judgeLength({ parts }: IndexDefinition, table: Table, say: DmSay): DmRuling | undefined {
  let [bytes, excess] = [0, 0];
  for (const { column: name, prefix } of parts) {
    const column = findColumn(table, name);
    if (!column) return undefined;
    const { type, charset } = column;
    const length = (prefix ?? type.length ?? 0) * (hasCharset(type) ? bytesPerCharacter(charset) : 1);
    bytes +=
      FIXED_BYTES[type.name] ??
      (type.name === "decimal" ? Math.ceil((length * 4) / 9) : integerBits(type) / 8 || length);
    if (type.name === "datetime") excess += DATETIME_EXCESS;
  }
  // MySQL took the key, so one that is longer still has a narrower character set than is assumed here.
  return bytes > LONGEST_KEY && bytes - excess <= LONGEST_KEY
    ? say(KEY_RULES.addIndex, { bytes: grouped(bytes) }, "long")
    : undefined;
}

/** What is wrong with a key, in CREATE TABLE or ALTER TABLE alike. `table` is the table with the key. */
export function judgeConstraint(
  constraint: Constraint,
  table: Table,
  piece: Piece,
  downstream: Downstream,
): DmRuling | undefined {
  const say = sayAbout(downstream, piece);
  if (constraint.kind === "foreign-key") return judgeNewForeignKey(constraint, table, piece, downstream);
  if (constraint.kind === "check") return undefined;
  if (constraint.type === "fulltext") return say(KEY_RULES.addIndex, {}, "fulltext");
  return judgeExpressionIndex(constraint, downstream.release, say) ?? judgeLength(constraint, table, say);
}

export function judgeAddConstraint(
  { constraint, inColumnList }: ClauseOf<"add-constraint">,
  piece: ClausePiece,
  downstream: Downstream,
): DmRuling | undefined {
  const say = sayAbout(downstream, piece);
  if (inColumnList) return say(KEY_RULES.addIndex, {}, "lost");
  const ruling = judgeConstraint(constraint, piece.after, piece, downstream);
  if (constraint.kind !== "index") return ruling;
  if (constraint.type === "fulltext" && piece.form === "create-index")
    return say(KEY_RULES.addIndex, {}, "createFulltext");
  const isClustered = /^\s*\/\*T!\[clustered_index\]\s*CLUSTERED/i.test(
    piece.statement.source.text.slice(constraint.end, constraint.end + 60),
  );
  return ruling ?? say(KEY_RULES.addIndex, {}, isClustered ? "clustered" : undefined);
}

export function judgeDropConstraint(name: string, { before }: ClausePiece, say: DmSay): DmRuling | undefined {
  if (before.checks.some((check) => sameName(check.name, name))) return undefined;
  const index = code(`DROP INDEX ${backquote(name)}`);
  const foreignKey = code(`DROP FOREIGN KEY ${backquote(name)}`);
  const isForeignKey = before.foreignKeys.some((key) => sameName(key.name, name));
  const isIndex = before.indexes.some((key) => sameName(key.name, name));
  const instead = isForeignKey
    ? foreignKey
    : isIndex
      ? index
      : `${index}, ${foreignKey} or \`DROP CHECK\`, whichever it is`;
  return say(KEY_RULES.dropConstraint, { name: code(name), instead });
}
