import type { Column } from "../schema/table.js";

export interface Snippet {
  /** As a Markdown fence names it. */
  language: string;
  code: string;
}

/** A column that takes over from another. */
export interface Handover {
  from: Column;
  to: Column;
}

/** How advice is written for the authors of one migration tool. Where a part is missing, plain SQL will do. */
export interface Spelling {
  /** What a migration holds to run these statements. `state` comes from `record`. */
  migration?(statements: readonly string[], state: readonly string[]): Snippet;
  /** The tool keeps a record of the models, which SQL in the place of an operation would leave behind. */
  recordsModels?: boolean;
  /** What enters a new column in that record, and what takes the old one out. Undefined where that cannot be said. */
  record?(handover: Handover): { add: string[]; release: string[] } | undefined;
  /** The line of a model that calls a column by another name. */
  keepColumn?(column: Column, field: string): Snippet | undefined;
  /** How a model stops using columns that are still there. */
  ignore?(columns: readonly string[]): string;
  /** The line that a new file of SQL starts with. */
  heading?: string;
  /** A sentence on where that code stands, if it cannot simply take the place of any call. */
  placement?: string;
  /** A sentence on what the tool needs once a migration has been edited. */
  afterEdit?: string;
}

export const terminated = (statements: readonly string[], separator = "\n"): string =>
  statements.map((statement) => `${statement};`).join(separator);
