import type { Column } from "../../../schema/table.js";
import type { ColumnType } from "../../../schema/types.js";

export type ColumnRole = "key" | "filter" | "selected";

export interface ColumnUse {
  role: ColumnRole;
  /** The type that the view was built for, if it is known. */
  type: ColumnType | undefined;
  /** The column that had this name has been dropped or renamed. */
  vacated: boolean;
}

/** How one view, known or assumed, reads one table. */
export interface TableUse {
  /** Null for the assumed view. */
  link: string | null;
  /** The table that had this name has been dropped or renamed. */
  vacated: boolean;
  use(name: string, column: Column | undefined): ColumnUse | undefined;
}
