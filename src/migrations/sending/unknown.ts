/** Stands for the part of a text that is not known. */
export const HOLE = "${unknown}";

/** Thrown where a value is needed that is not known. Its message completes "What this sends is not known: ". */
export class NotKnown extends Error {}

/** Thrown past a limit, and ends the file. */
export class PastLimit extends Error {}
