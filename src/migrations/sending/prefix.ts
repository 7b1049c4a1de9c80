// A table prefix that only the deployment knows is a placeholder, which may stand for any text.

export const OPEN_PREFIX = "${table_prefix}";

export const OPEN_PREFIX_NOTE =
  "The project works out its table prefix when it runs, so this may be any table. Set `table-prefix` to the one in production.";

const NAMED_IN_SQL = /\b(?:ALTER\s+TABLE|INSERT\s+INTO|DELETE\s+FROM|UPDATE(?=\s+\S+\s+SET\b))\s+`?(\w+)/gi;

/**
 * The prefix of a project whose settings do not spell it out. Migrations whose own SQL names one of their tables with
 * the default prefix cannot run with another. `creation` finds the names of the tables that they create.
 */
export function settlePrefix(fallback: string, texts: readonly string[], creation: RegExp): string {
  const namesIn = (pattern: RegExp): string[] =>
    texts.flatMap((text) =>
      [...text.replace(/^\s*(#|\/\/|\/?\*).*/gm, "").matchAll(pattern)].map(([, name = ""]) => name),
    );
  const created = new Set(namesIn(creation).map((name) => fallback + name));
  return namesIn(NAMED_IN_SQL).some((name) => created.has(name)) ? fallback : OPEN_PREFIX;
}
