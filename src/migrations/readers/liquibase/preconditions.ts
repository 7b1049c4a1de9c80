import type { Answer } from "../../../base/answer.js";
import { all, not } from "../../../base/answer.js";
import { alike, byName } from "../../../base/collections.js";
import { hasPlaceholder, sameName } from "../../../sql/names.js";
import type { Inspector } from "../../sending/inspector.js";
import { includesMysql } from "./dbms.js";
import { childrenNamed, type Element } from "./document.js";

/** Any other precondition, such as `sqlCheck`, may go either way. */
const TESTS = byName<(attributes: Record<string, string>, schema: Inspector, inner: () => Answer[]) => Answer>({
  ...alike(["and", "preConditions"], (_attributes, _schema, inner) => all(inner())),
  or: (_attributes, _schema, inner) => not(all(inner().map(not))),
  not: (_attributes, _schema, inner) => all(inner().map(not)),
  dbms: ({ type }) => includesMysql(type),
  ...alike(["tableExists", "viewExists"], ({ tableName, viewName }, schema) =>
    schema.hasTable(tableName ?? viewName ?? ""),
  ),
  columnExists: ({ tableName = "", columnName = "" }, schema) => schema.hasColumn(tableName, columnName),
  primaryKeyExists: ({ tableName }, schema) => (tableName ? schema.hasIndex(tableName, "PRIMARY") : undefined),
  ...alike(
    ["indexExists", "uniqueConstraintExists"],
    ({ tableName, indexName, constraintName, columnNames = "" }, schema) =>
      tableName ? schema.hasIndex(tableName, indexName ?? constraintName ?? columnNames.split(/\s*,\s*/)) : undefined,
  ),
  foreignKeyConstraintExists: ({ foreignKeyTableName: table, foreignKeyName }, schema) =>
    table ? schema.hasForeignKey(table, ({ name }) => sameName(name, foreignKeyName)) : undefined,
});

function holds({ name, attributes, children }: Element, schema: Inspector): Answer {
  // It may ask about another database, or about any name.
  const isOpen = attributes.catalogName || attributes.schemaName || Object.values(attributes).some(hasPlaceholder);
  if (isOpen && name !== "dbms") return undefined;
  return TESTS[name]?.(attributes, schema, () => children.map((child) => holds(child, schema)));
}

/** Whether a changeset's preconditions let it run. One that halts the update when it fails is taken to hold. */
export const passes = (changeSet: Element, schema: Inspector): Answer =>
  all(
    childrenNamed(changeSet, "preConditions").map((test) =>
      /MARK_RAN|CONTINUE/.test(test.attributes.onFail ?? "") ? holds(test, schema) : true,
    ),
  );
