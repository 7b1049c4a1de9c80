import type { Step } from "../replay/step.js";
import type { TableChange } from "../schema/change.js";
import { printType, sameType } from "../schema/types.js";
import type { Span } from "../sql/source.js";
import { capitalised, clip, code, listed } from "../text.js";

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
      return `${!change.after ? "Drop the" : change.before ? "Change the" : "Add a"} primary key ${change.after && !change.before ? "to" : "of"} ${table}`;
    default:
      return undefined;
  }
}

/** Says in a few words what a clause does. `text` is the clause on one line. */
export function titleOf({ changes, statement }: Step, span: Span, text: string): string {
  const { node } = statement;
  if (node.kind === "object" && node.names.length > 0)
    return `${capitalised(`${node.verb} ${node.object}`.toLowerCase())} ${listed(
      node.names.map(({ name }) => code(name)),
      2,
    )}`;
  const own = changes.filter(
    (change): change is TableChange => change.table !== undefined && change.span.start === span.start,
  );
  const whole = span.start === statement.start && changes.length === 1 && changes[0]?.table ? changes[0] : undefined;
  const change = own.find(({ kind }) => kind === "rename-column") ?? own[0] ?? whole;
  const described =
    change && (span.end - span.start < statement.end - statement.start || changes.length === 1) && describe(change);
  if (described) return described;
  const clause = code(clip(text, 70));
  return change && span.start !== statement.start ? `${clause} on ${code(change.table.name)}` : clause;
}
