import type { Collated, Option } from "../sql/ast.js";

/** Of a database or a table, that is the server's default. */
export const NO_CHARSET: Collated = { charset: undefined, collation: undefined };

const canonical = (name: string | undefined): string | undefined =>
  name === undefined || /^default$/i.test(name) ? undefined : name.toLowerCase().replace(/^utf8mb3/, "utf8");

/** A collation implies its character set, and a character set alone resets the collation. */
export function resolveCollated(written: Collated, inherited: Collated): Collated {
  const collation = canonical(written.collation);
  const charset = canonical(written.charset) ?? collation?.split("_")[0];
  return charset === undefined
    ? { charset: inherited.charset, collation: inherited.collation }
    : { charset, collation };
}

export function collatedBy(options: readonly Option[]): Collated {
  const collated = { ...NO_CHARSET };
  for (const { name, value } of options) {
    if (name === "CHARSET") collated.charset = value;
    else if (name === "COLLATE") collated.collation = value;
  }
  return collated;
}
