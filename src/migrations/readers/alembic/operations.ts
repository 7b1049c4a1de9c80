import { byName } from "../../../base/collections.js";
import { catalogSpelling } from "../../../schema/types.js";
import type { IndexType } from "../../../sql/ast.js";
import type { Arguments, Call } from "../../code/call.js";
import { keyActions } from "../../code/hosts/builders.js";
import { textOfSql } from "../../code/hosts/sql.js";
import { isNothing, type Value } from "../../code/values.js";
import { lossNote } from "../../sending/losses.js";
import type { Sender } from "../../sending/sender.js";
import { CLAUSE, type ColumnSpec, type ForeignKeySpec, optionsSql } from "../../sending/specs.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";
import { createTable, ownIndex, ownUnique, readColumn, readIndex, serverDefault } from "./schema-items.js";
import { readType } from "./types.js";

type Work = (sender: Sender, table: string, given: Arguments, call: Call) => void;

const typeAt =
  ({ schema }: Sender) =>
  ({ table, references }: ForeignKeySpec): Value => {
    const column = schema.column(table, references[0] ?? "");
    return column && catalogSpelling(column.type);
  };

/** Alembic restates the column from its arguments, and never from the database. */
const alterColumn: Work = (sender, table, given, call) => {
  const name = given.text("column_name");
  const newName = given.maybeText("new_column_name");
  const restates =
    newName !== undefined ||
    ["nullable", "type_", "autoincrement"].some((key) => !isNothing(given.get(key))) ||
    given.has("comment");
  const setsDefault = given.has("server_default") && given.get("server_default") !== false;
  if (!restates)
    return setsDefault
      ? sender.alter(table, CLAUSE.setDefault(name, serverDefault(given.get("server_default"))))
      : undefined;
  const column: ColumnSpec = {
    name: newName ?? name,
    ...readType(given.get("type_") ?? given.get("existing_type"), call),
    nullable: given.flag("nullable") ?? given.flag("existing_nullable") ?? true,
    default: serverDefault(given.get(setsDefault ? "server_default" : "existing_server_default")),
    autoIncrement: given.flag("autoincrement") ?? given.flag("existing_autoincrement"),
    comment: given.remark("comment") ?? given.remark("existing_comment"),
  };
  const how = "Alembic's `alter_column` restates the column from `existing_type` and its other arguments";
  const asked = { type: given.has("type_"), otherType: false, nullable: given.has("nullable"), default: setsDefault };
  const note = lossNote(sender.schema.column(table, name), column, how, asked);
  sender.alter(table, newName ? CLAUSE.change(name, column) : CLAUSE.modify(column), note);
};

const DROPS: Record<string, (name: string) => string> = {
  foreignkey: CLAUSE.dropForeignKey,
  unique: CLAUSE.dropIndex,
  primary: CLAUSE.dropPrimaryKey,
  check: CLAUSE.dropCheck,
};

/** An operation that is one clause of ALTER TABLE. */
function altering(parameters: string, clause: (given: Arguments) => string): [string, Work] {
  return [parameters, (sender, table, given) => sender.alter(table, clause(given))];
}

const addKey = (kind: IndexType) => (given: Arguments) =>
  CLAUSE.addKey({ kind, name: given.maybeText("constraint_name"), parts: given.texts("columns") });

/** Each operation's arguments, and what it sends. In a batch, the table is left out of the arguments. */
export const OPERATIONS = byName<[parameters: string, work: Work]>({
  create_table: ["table_name", (sender, table, _given, call) => createTable(sender, table, call, typeAt(sender))],
  drop_table: ["table_name", (sender, table, given) => sender.dropTable(table, given.flag("if_exists"))],
  rename_table: altering("old_table_name new_table_name", (given) => CLAUSE.renameTo(given.text("new_table_name"))),
  add_column: [
    "table_name column",
    (sender, table, given) => {
      const column = readColumn(given.get("column"), typeAt(sender));
      sender.alter(table, CLAUSE.add(column.spec));
      for (const sql of [...ownUnique(column).map(CLAUSE.addKey), ...column.keys.map(CLAUSE.addForeignKey)])
        sender.alter(table, sql);
      for (const key of ownIndex(table, column)) sender.createIndex(table, key);
    },
  ],
  drop_column: altering("table_name column_name", (given) => CLAUSE.drop(given.text("column_name"))),
  alter_column: ["table_name column_name nullable", alterColumn],
  create_index: [
    "index_name table_name columns",
    (sender, table, given) => {
      const name = given.get("index_name") ?? `ix_${table}_${given.texts("columns")[0]}`;
      sender.createIndex(table, readIndex(name, given.get("columns"), given));
    },
  ],
  drop_index: ["index_name table_name", (sender, table, given) => sender.dropIndex(table, given.text("index_name"))],
  create_unique_constraint: altering("constraint_name table_name columns", addKey("unique")),
  create_primary_key: altering("constraint_name table_name columns", addKey("primary")),
  create_foreign_key: altering("constraint_name source_table referent_table local_cols remote_cols", (given) =>
    CLAUSE.addForeignKey({
      name: given.maybeText("constraint_name"),
      columns: given.texts("local_cols"),
      table: given.text("referent_table"),
      references: given.texts("remote_cols"),
      ...keyActions(given, "ondelete", "onupdate"),
    }),
  ),
  create_check_constraint: altering("constraint_name table_name condition", (given) =>
    CLAUSE.addCheck(given.maybeText("constraint_name"), textOfSql(given.get("condition")).replaceAll(HOLE, "…")),
  ),
  drop_constraint: altering("constraint_name table_name type_", (given) => {
    const drop = DROPS[given.maybeText("type_") ?? ""];
    if (!drop) throw new NotKnown("MySQL needs its `type_`");
    return drop(given.maybeText("constraint_name") ?? "");
  }),
  create_table_comment: altering("table_name comment", (given) =>
    optionsSql({ comment: given.remark("comment") ?? "" }),
  ),
  drop_table_comment: altering("table_name", () => optionsSql({ comment: "" })),
});
