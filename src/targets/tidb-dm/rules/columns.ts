import { caveat, DM_SOURCE, type DmRule, pauses, TIDB_SOURCE } from "./common.js";

const MODIFY = `${TIDB_SOURCE}/f23ad9f7/pkg/ddl/modify_column.go`;
const NEW_COLUMN = "Add a new column, copy the values, and drop the old one.";
const NEW_TABLE = "Create a new table with this definition, copy the rows, and swap the names.";

const plain = { class: "normal", basis: "source", source: MODIFY, message: "DM runs it on TiDB.", remedy: "" } as const;
const depended = {
  ...pauses,
  when: "A generated column or an expression index reads the column",
  message: "{task} pauses, because TiDB cannot change {column} while {dependent} is computed from it.",
  remedy: "Drop {dependent} first, and add it again afterwards.",
} as const;

export const COLUMNS = {
  addColumn: {
    ...plain,
    id: "dm/add-column",
    title: "Add a column",
    source: `${TIDB_SOURCE}/00aaecbd/pkg/ddl/add_column.go`,
    cases: {
      key: {
        ...pauses,
        when: "It has `UNIQUE` or `PRIMARY KEY` in its definition",
        message: "{task} pauses, because TiDB cannot add {column} together with its key.",
        remedy: "Add the key in a clause of its own.",
      },
      autoIncrement: {
        ...pauses,
        when: "It is `AUTO_INCREMENT` or `SERIAL`",
        message: "{task} pauses, because TiDB cannot add {column} as an `AUTO_INCREMENT` column.",
        remedy: NEW_TABLE,
      },
      stored: {
        ...pauses,
        when: "It is a `STORED` generated column",
        message: "{task} pauses, because TiDB cannot add {column} as a `STORED` generated column.",
        remedy: "Make it `VIRTUAL`, which can still be indexed.",
      },
      volatile: {
        ...pauses,
        when: "Its default calls `RAND`, `UUID`, `UUID_TO_BIN`, `REPLACE` or `UPPER`",
        message: "{task} pauses, because TiDB cannot add {column} with a default that calls {what}.",
        remedy: "Add the column without that default, and fill it with `UPDATE`.",
      },
    },
  },
  modifyColumn: {
    ...plain,
    id: "dm/modify-column",
    title: "Change a column's definition",
    cases: {
      unknown: {
        when: "The old type is unknown",
        class: "type-dependent",
        message:
          "{task} pauses if this rewrites a primary key or a partitioned table, or is a conversion that TiDB lacks. The history does not show the old type of {column}.",
        remedy: "Give the history a `baseline`, or check the old type yourself.",
      },
      rewrite: {
        ...pauses,
        when: "The data must be rewritten, and the column is generated or in the primary key, or the table is partitioned",
        message: "{task} pauses, because {from} to {to} rewrites {column}, which TiDB refuses for {obstacle}.",
        remedy: `Only widen the type. Or ${NEW_TABLE.toLowerCase()}`,
      },
      conversion: {
        ...pauses,
        when: "TiDB has no conversion between the two types",
        message: "{task} pauses, because TiDB cannot convert {column} from {from} to {to}.",
        remedy: NEW_COLUMN,
      },
      constraint: {
        ...pauses,
        when: "The definition has `PRIMARY KEY`, `UNIQUE`, `REFERENCES` or `CHECK`",
        message: "{task} pauses, because TiDB does not take {what} inside the new definition of {column}.",
        remedy: "Give the constraint a clause of its own.",
      },
      autoIncrement: {
        ...pauses,
        when: "It adds or removes `AUTO_INCREMENT`",
        message: "{task} pauses, because TiDB cannot {what} `AUTO_INCREMENT` on {column}.",
        remedy: "{instead}",
      },
      depended,
    },
  },
  renameColumn: { ...plain, id: "dm/rename-column", title: "Rename a column", cases: { depended } },
  dropColumn: {
    ...plain,
    id: "dm/drop-column",
    title: "Drop a column",
    source: `${DM_SOURCE}/syncer/error.go`,
    cases: {
      indexed: {
        ...pauses,
        when: "It is in an index of several columns",
        message: "{task} pauses, because TiDB cannot drop {column} while it is part of the index {index}.",
        remedy: "Drop {index} first, and add it again without the column.",
      },
      primary: {
        ...pauses,
        when: "It is in the primary key",
        message: "{task} pauses, because TiDB cannot drop {column} while it is part of the primary key.",
        remedy: NEW_TABLE,
      },
    },
  },
  charset: {
    ...pauses,
    id: "dm/character-set",
    title: "Change a character set, other than from `utf8` or `latin1` to `utf8mb4`",
    source: MODIFY,
    message: "{task} pauses, because TiDB cannot change {subject} from {from} to {to}.",
    remedy: "Keep the character set. Or copy the values into a new column or table that has it.",
    cases: {
      unknown: {
        when: "The old character set is unknown",
        class: "type-dependent",
        message: "{task} pauses unless {subject} is {to} already, which the history does not show.",
      },
      indexed: {
        when: "The collation of an indexed column changes",
        message:
          "{task} pauses, because TiDB cannot change {subject} from {from} to {to} while it is in the index {index}.",
        remedy: "Drop {index} first, and add it again afterwards.",
      },
    },
  },
  default: {
    ...caveat,
    id: "dm/default",
    title: "A default that DM prints differently",
    source: `${DM_SOURCE}/pkg/parser/common.go`,
    message: "{task} drifts: it loses the backslash's escape, so {column} gets another default in TiDB.",
    remedy: "Use a default without a backslash, or correct it on TiDB afterwards.",
    cases: {
      parentheses: {
        when: "A literal stands in parentheses",
        message:
          "{task} sends the default of {column} without its parentheses, and pauses if TiDB refuses it in that form.",
        remedy: "Leave the default out, and have the application write the value.",
      },
    },
  },
} satisfies Record<string, DmRule>;
