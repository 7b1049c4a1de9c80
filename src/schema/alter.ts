import type { Clause, Collated, Option, QualifiedName } from "../sql/ast.js";
import { type Conflict, type Qualify, Recorder, type TableChange } from "./change.js";
import { collatedBy, resolveCollated } from "./charset.js";
import { ColumnResolver, converted, type ResolvedColumns } from "./columns.js";
import { INFIXES } from "./constraints.js";
import { type Addition, resolveKeys } from "./keys.js";
import { resolvePartitions } from "./partitions.js";
import type { Table } from "./table.js";
import { sameType } from "./types.js";

export interface Alteration {
  table: Table;
  changes: TableChange[];
  conflicts: Conflict[];
}

export interface AlterContext {
  qualify: Qualify;
  /** What `CHARACTER SET DEFAULT` means. */
  databaseDefaults: Collated;
}

/** Resolves the clauses together, as MySQL does. A clause that cannot apply is reported, and applied as far as it can be. */
export function alterTable(before: Table, clauses: readonly Clause[], context: AlterContext): Alteration {
  const recorder = new Recorder(before);
  const { convert, rename, options } = tableWide(clauses);
  const conversion = convert && resolveCollated(convert, context.databaseDefaults);
  const collated = resolveCollated(collatedBy(options), conversion ?? before);
  const resolved = new ColumnResolver(recorder, conversion ?? collated).resolve(clauses);
  if (convert && conversion) convertColumns(recorder, resolved, convert, conversion);
  const keys = resolveKeys(recorder, resolved, clauses, additionsIn(clauses, resolved.skipped));
  let table = { ...before, ...collated, ...keys };
  for (const clause of clauses) table = applyToWholeTable(recorder, table, clause);
  const to = rename && context.qualify(rename.to);
  if (rename && to && (to.name !== before.name || to.database !== before.database)) {
    table = renamed(table, to);
    recorder.record(rename, { kind: "rename-table", to: table });
  }
  const { changes, conflicts } = recorder;
  changes.sort((a, b) => a.span.start - b.span.start);
  return { table, changes, conflicts };
}

/** Of several conversions or renames, the last one counts. */
function tableWide(clauses: readonly Clause[]) {
  let convert: Extract<Clause, { kind: "convert" }> | undefined;
  let rename: Extract<Clause, { kind: "rename-table" }> | undefined;
  const options: Option[] = [];
  for (const clause of clauses) {
    if (clause.kind === "convert") convert = clause;
    else if (clause.kind === "rename-table") rename = clause;
    else if (clause.kind === "options") for (const option of clause.options) options.push(option);
  }
  return { convert, rename, options };
}

function additionsIn(clauses: readonly Clause[], skipped: Set<Clause>): Addition[] {
  const additions: Addition[] = [];
  for (const clause of clauses) {
    if (clause.kind === "add-constraint") additions.push({ constraint: clause.constraint, clause });
    else if ((clause.kind === "add-column" || clause.kind === "change-column") && !skipped.has(clause)) {
      for (const constraint of clause.column.constraints) additions.push({ constraint, clause });
    }
  }
  return additions;
}

function convertColumns(recorder: Recorder, resolved: ResolvedColumns, clause: Clause, to: Collated): void {
  recorder.record(clause, { kind: "other", label: "CONVERT TO CHARACTER SET" });
  const redefined = new Set(recorder.changes.flatMap((change) => ("after" in change ? [change.after] : [])));
  resolved.columns = resolved.columns.map((before) => {
    const after = converted(before, to, !redefined.has(before));
    if (!sameType(before.type, after.type))
      recorder.record(clause, { kind: "modify-column", name: before.name, before, after });
    return after;
  });
}

function applyToWholeTable(recorder: Recorder, table: Table, clause: Clause): Table {
  switch (clause.kind) {
    case "partition":
      return { ...table, partitioning: resolvePartitions(recorder, table.partitioning, clause) };
    case "partition-by":
      recorder.record(clause, {
        kind: "partition",
        operation: clause.partitioning ? "repartition" : "remove",
        names: [],
        lostValues: [],
      });
      return { ...table, partitioning: clause.partitioning };
    case "options":
      for (const option of clause.options) recorder.record(option, { kind: "table-option", option });
      break;
    case "tablespace":
      recorder.record(clause, { kind: "tablespace", operation: clause.operation });
      break;
    case "lifecycle-policy":
      recorder.record(clause, clause.enables ? { kind: "lifecycle-policy" } : { kind: "other", label: "DLM POLICY" });
      break;
    case "other":
      recorder.record(clause, { kind: "other", label: clause.label });
      break;
  }
  return table;
}

/** Generated constraint names follow the table's name. */
export function renamed(table: Table, { database, name }: QualifiedName): Table {
  const follow = (constraint: string, infix: string): string =>
    constraint.startsWith(table.name + infix) ? name + constraint.slice(table.name.length) : constraint;
  return {
    ...table,
    database,
    name,
    foreignKeys: table.foreignKeys.map((key) => ({ ...key, name: follow(key.name, INFIXES.foreignKey) })),
    checks: table.checks.map((check) => ({ ...check, name: follow(check.name, INFIXES.check) })),
  };
}
