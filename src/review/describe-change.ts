import type { Span } from "../base/source.js";
import { clip, code } from "../base/text.js";
import type { Change, TableChange } from "../schema/change.js";
import { printType, sameType } from "../schema/types.js";

/** What a report shows of a change. It does not hold the table, whose every version would fill an audit's memory. */
export interface ChangeSummary {
  kind: Change["kind"];
  span: Span;
  table: string | undefined;
  /** What it does, in a few words. */
  title: string | undefined;
  column: string | undefined;
}

export const summariseChange = (change: Change): ChangeSummary => ({
  kind: change.kind,
  span: change.span,
  table: change.table?.name,
  title: change.table && describe(change),
  column: columnOf(change),
});

function columnOf(change: Change): string | undefined {
  switch (change.kind) {
    case "add-column":
      return change.after.name;
    case "drop-column":
    case "rename-column":
    case "modify-column":
    case "column-attribute":
      return change.name;
    default:
      return undefined;
  }
}

function describe(change: TableChange): string | undefined {
  const table = code(change.table.name);
  const column = (name: string): string => code(`${change.table.name}.${name}`);
  switch (change.kind) {
    case "create-table":
      return `Create table ${table}`;
    case "drop-table":
      return `Drop table ${table}`;
    case "rename-table":
      return change.to.name === change.table.name
        ? `Move table ${table} to another database`
        : `Rename table ${table} to ${code(change.to.name)}`;
    case "truncate":
      return `Truncate ${table}`;
    case "add-column":
      return `Add ${column(change.after.name)}`;
    case "drop-column":
      return `Drop ${column(change.name)}`;
    case "rename-column":
      return `Rename ${column(change.name)} to ${code(change.to)}`;
    case "modify-column":
      return change.before && sameType(change.before.type, change.after.type)
        ? `Redefine ${column(change.name)}`
        : `Change ${column(change.name)} to ${code(clip(printType(change.after.type), 40))}`;
    case "primary-key":
      if (!change.after) return `Drop the primary key of ${table}`;
      return change.before ? `Change the primary key of ${table}` : `Add a primary key to ${table}`;
    default:
      return undefined;
  }
}
