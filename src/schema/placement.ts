import type { Clause, Position } from "../sql/ast.js";
import type { Ledger } from "./change.js";
import type { Column } from "./table.js";

/** A column that a clause adds or moves. Without a position it goes last. */
export interface Placement {
  clause: Clause & { position: Position };
  column: Column;
}

/** A column that has moved leaves its link empty. */
interface Link {
  column: Column | undefined;
  next: Link | undefined;
}

const onlyAppends = ({ clause }: Placement): boolean => clause.kind === "add-column" && !clause.position;

/** Places columns in written order. A linked list keeps thousands of them from costing the table's width each. */
export function placed(ledger: Ledger, columns: readonly Column[], placements: readonly Placement[]): Column[] {
  if (placements.every(onlyAppends)) return columns.concat(placements.map(({ column }) => column));
  const head: Link = { column: undefined, next: undefined };
  let last = head;
  const byKey = new Map<string, Link>();
  const insert = (column: Column, previous: Link): void => {
    previous.next = { column, next: previous.next };
    byKey.set(column.key, previous.next);
    if (previous === last) last = previous.next;
  };
  const anchorOf = ({ clause }: Placement): Link => {
    const { position } = clause;
    if (!position || !("after" in position)) return position ? head : last;
    const anchor = byKey.get(position.after.toLowerCase());
    if (anchor?.column) return anchor;
    ledger.missing(clause, "column", position.after);
    return last;
  };

  for (const column of columns) insert(column, last);
  for (const placement of placements) {
    const left = placement.clause.kind === "change-column" ? byKey.get(placement.column.key) : undefined;
    if (left) left.column = undefined;
    insert(placement.column, anchorOf(placement));
  }
  const ordered: Column[] = [];
  for (let link = head.next; link; link = link.next) if (link.column) ordered.push(link.column);
  return ordered;
}
