import { unique } from "../base/collections.js";
import { bare, type Span } from "../base/source.js";
import type { Step } from "../replay/step.js";
import type { TableChange } from "../schema/change.js";
import { TableMap } from "../schema/identity.js";
import { emptyTable, exists, type SchemaView, type Table } from "../schema/table.js";
import type { QualifiedName } from "../sql/ast.js";
import { NameMap } from "../sql/names.js";
import { FlowReader } from "./flows.js";
import type { ColumnName, TableShape } from "./query-scope.js";

/** A column that values were copied from or to. It keeps up with renames, and outlives a drop. */
export interface CopyEnd extends ColumnName {
  isTemporary: boolean;
  sources: Set<CopyEnd>;
  /** The columns that took its values as they are. */
  twins: Set<CopyEnd>;
}

/** One statement puts the values of some columns into another. */
export interface Copy {
  from: CopyEnd[];
  to: CopyEnd;
  /** Those of `from` whose values arrive as they are. */
  plain: CopyEnd[];
  span: Span;
}

/** Where the statements of one history have copied values. */
export class Copies {
  private readonly ends = new TableMap<NameMap<CopyEnd>>();
  /** The catalog does not hold these. */
  private readonly temporaries = new TableMap<Table>();
  private last: { step: Step; copies: Copy[] } | undefined;

  constructor(private readonly schema: SchemaView) {}

  find({ table, column }: ColumnName): CopyEnd | undefined {
    return this.ends.get(table)?.get(column);
  }

  /** A column that took this one's values as they are, and is still there. */
  twinOf(name: ColumnName): ColumnName | undefined {
    return [...(this.find(name)?.twins ?? [])].find((twin) => !twin.isTemporary && this.find(twin) === twin);
  }

  madeBy(step: Step): Copy[] {
    if (this.last?.step !== step) this.last = { step, copies: this.read(step) };
    return this.last.copies;
  }

  /** Called once the targets have judged a step that runs. */
  advance(step: Step): void {
    for (const { from, to, plain } of this.madeBy(step)) {
      for (const source of from) to.sources.add(source);
      // A table that is made from a query is a backup or a report, and takes nothing over.
      if (step.statement.node.kind !== "create-table") for (const source of plain) source.twins.add(to);
    }
    const { node } = step.statement;
    for (const name of node.kind === "drop-table" && step.temporary ? node.tables.map(step.qualify) : []) {
      this.temporaries.delete(name);
      this.ends.delete(name);
    }
    this.follow(step.changes.filter((change) => change.table !== undefined));
  }

  private read(step: Step): Copy[] {
    if (step.temporary && step.after) this.temporaries.set(step.after, step.after);
    // Like a temporary table, a view passes values on and is never logged.
    const { node } = step.statement;
    const view = node.kind === "object" && node.object === "view" && node.names[0] && step.qualify(node.names[0]);
    if (view && node.verb === "drop") this.temporaries.delete(view);
    else if (view) this.temporaries.set(view, emptyTable(view, "assumed"));
    const flows = new FlowReader((written) => this.describe(step.qualify(written))).read(step.statement);
    return flows.flatMap(({ to: name, inputs, span }) => {
      if (inputs.length === 0) return [];
      const to = this.end(name);
      const others = (some: readonly ColumnName[]): CopyEnd[] =>
        unique(some.map((input) => this.end(input))).filter((end) => end !== to);
      return { to, from: others(inputs), plain: others(inputs.filter(({ isPlain }) => isPlain)), span: bare(span) };
    });
  }

  private describe(name: QualifiedName): TableShape {
    const table = this.temporaries.get(name) ?? this.schema.lookUp(name);
    // The catalog may not know what a `CREATE TABLE … SELECT` made.
    const copied = table.complete ? [] : [...(this.ends.get(table)?.values() ?? [])].map(({ column }) => column);
    return {
      name: { database: table.database, name: table.name },
      columns: unique([...table.columns.map((column) => column.name), ...copied]),
      isComplete: table.complete && exists(table) && table.columns.length > 0,
    };
  }

  private end({ table, column }: ColumnName): CopyEnd {
    const own = this.ends.get(table) ?? new NameMap<CopyEnd>();
    const isTemporary = this.temporaries.get(table) !== undefined;
    const end = own.get(column) ?? { table, column, isTemporary, sources: new Set(), twins: new Set() };
    this.ends.set(table, own.set(column, end));
    return end;
  }

  private follow(changes: readonly TableChange[]): void {
    // One statement may swap two names, so all are freed before any is taken.
    const renames = changes.filter((change) => change.kind === "rename-column");
    const moving = renames.map(({ table, name }) => this.find({ table, column: name }));
    for (const change of changes)
      if (change.kind === "drop-column" || change.kind === "rename-column")
        this.ends.get(change.table)?.delete(change.name);
    for (const [at, { table, to }] of renames.entries()) {
      const end = moving[at];
      if (end) this.ends.get(table)?.set(to, Object.assign(end, { column: to }));
    }
    for (const change of changes) {
      const own = this.ends.get(change.table);
      if (!own || (change.kind !== "drop-table" && change.kind !== "rename-table")) continue;
      this.ends.delete(change.table);
      if (change.kind === "drop-table") continue;
      this.ends.set(change.to, own);
      for (const end of own.values()) end.table = { database: change.to.database, name: change.to.name };
    }
  }
}
