import { catalogSpelling } from "../../../schema/types.js";
import type { IndexType } from "../../../sql/ast.js";
import type { Call, Options } from "../../code/call.js";
import { aliased, HOLE, isNothing, NotKnown, type Value } from "../../code/values.js";
import { type Sender, textOfSql } from "../../sending/sender.js";
import {
  CLAUSE,
  type ColumnSpec,
  createIndexSql,
  dropIndexSql,
  type ForeignKeySpec,
  optionsSql,
} from "../../sending/specs.js";
import { createTable, ownIndex, ownUnique, readColumn, readIndex, serverDefault } from "./schema-items.js";
import { readType } from "./types.js";

type Work = (sender: Sender, table: string, given: Options, call: Call) => void;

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
  // What the call asks for is no surprise.
  const old = sender.schema.column(table, name);
  const unasked = old && {
    ...column,
    ...(given.has("type_") ? { type: catalogSpelling(old.type), unsigned: false } : {}),
    ...(given.has("nullable") ? { nullable: old.nullable } : {}),
    ...(setsDefault ? { default: "0" } : {}),
  };
  const note =
    unasked &&
    sender.lossNote(
      table,
      name,
      unasked,
      "Alembic's `alter_column` restates the column from `existing_type` and its other arguments",
      true,
    );
  sender.alter(table, newName ? CLAUSE.change(name, column) : CLAUSE.modify(column), note);
};

const DROPS: Record<string, (name: string) => string> = {
  foreignkey: CLAUSE.dropForeignKey,
  unique: CLAUSE.dropIndex,
  primary: CLAUSE.dropPrimaryKey,
  check: CLAUSE.dropCheck,
};

const addKey =
  (kind: IndexType): Work =>
  (sender, table, given) =>
    sender.alter(
      table,
      CLAUSE.addKey({ kind, name: given.maybeText("constraint_name"), parts: given.texts("columns") }),
    );

/** Each operation's arguments, and what it sends. In a batch, the table is left out of the arguments. */
export const OPERATIONS = aliased<[parameters: string, work: Work]>({
  create_table: ["table_name", (sender, table, _given, call) => createTable(sender, table, call, typeAt(sender))],
  drop_table: ["table_name", (sender, table, given) => sender.dropTable(table, given.flag("if_exists"))],
  rename_table: [
    "old_table_name new_table_name",
    (sender, table, given) => sender.alter(table, CLAUSE.renameTo(given.text("new_table_name"))),
  ],
  add_column: [
    "table_name column",
    (sender, table, given) => {
      const column = readColumn(given.get("column"), typeAt(sender));
      sender.alter(table, CLAUSE.add(column.spec));
      for (const sql of [...ownUnique(column).map(CLAUSE.addKey), ...column.keys.map(CLAUSE.addForeignKey)])
        sender.alter(table, sql);
      for (const key of ownIndex(table, column)) sender.send(createIndexSql(table, key));
    },
  ],
  drop_column: [
    "table_name column_name",
    (sender, table, given) => sender.alter(table, CLAUSE.drop(given.text("column_name"))),
  ],
  alter_column: ["table_name column_name nullable", alterColumn],
  create_index: [
    "index_name table_name columns",
    (sender, table, given) =>
      sender.send(
        createIndexSql(
          table,
          readIndex(given.get("index_name") ?? `ix_${table}_${given.texts("columns")[0]}`, given.get("columns"), given),
        ),
      ),
  ],
  drop_index: [
    "index_name table_name",
    (sender, table, given) => sender.send(dropIndexSql(table, given.text("index_name"))),
  ],
  create_unique_constraint: ["constraint_name table_name columns", addKey("unique")],
  create_primary_key: ["constraint_name table_name columns", addKey("primary")],
  create_foreign_key: [
    "constraint_name source_table referent_table local_cols remote_cols",
    (sender, table, given) =>
      sender.alter(
        table,
        CLAUSE.addForeignKey({
          name: given.maybeText("constraint_name"),
          columns: given.texts("local_cols"),
          table: given.text("referent_table"),
          references: given.texts("remote_cols"),
          onDelete: given.maybeText("ondelete"),
          onUpdate: given.maybeText("onupdate"),
        }),
      ),
  ],
  create_check_constraint: [
    "constraint_name table_name condition",
    (sender, table, given) =>
      sender.alter(
        table,
        CLAUSE.addCheck(given.maybeText("constraint_name"), textOfSql(given.get("condition")).replaceAll(HOLE, "…")),
      ),
  ],
  drop_constraint: [
    "constraint_name table_name type_",
    (sender, table, given) => {
      const drop = DROPS[given.maybeText("type_") ?? ""];
      if (!drop) throw new NotKnown("MySQL needs its `type_`");
      sender.alter(table, drop(given.maybeText("constraint_name") ?? ""));
    },
  ],
  "create_table_comment drop_table_comment": [
    "table_name comment",
    (sender, table, given) => sender.alter(table, optionsSql({ comment: given.remark("comment") ?? "" })),
  ],
});
