import { OPEN_FACT } from "../../sql/parser/open-facts.js";

/** Stands for the part of a text that is not known. */
export const HOLE = OPEN_FACT;

/** Thrown where a value is needed that is not known. Its message completes "What this sends is not known: ". */
export class NotKnown extends Error {
  /** What was not followed can change only this table. */
  onlyTable: string | undefined;
}

/** Runs work that can change only one table. */
export function within<Given>(table: string | undefined, work: () => Given): Given {
  try {
    return work();
  } catch (error) {
    if (error instanceof NotKnown) error.onlyTable ??= table;
    throw error;
  }
}

/** Thrown past a limit, and ends the file. */
export class PastLimit extends Error {}
