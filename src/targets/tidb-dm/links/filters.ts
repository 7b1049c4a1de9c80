import { errorMessage } from "../../../base/errors.js";
import { linearPattern } from "../../../base/patterns.js";
import { code } from "../../../base/text.js";
import { nameKey } from "../../../sql/names.js";
import { eventNamed } from "./event-names.js";
import type { Filter, NamePattern } from "./link.js";
import { wildcard } from "./patterns.js";
import type { FilterShape } from "./shape.js";

function compileFilter(name: string, written: FilterShape, file: string, ignoresCase: boolean): Filter {
  const { action, "schema-pattern": database, "table-pattern": table } = written;
  if (action !== "Do" && action !== "Ignore" && action !== "Error")
    throw new SyntaxError("its `action` is not exactly `Do`, `Ignore` or `Error`");
  if (!database) throw new SyntaxError("it has no `schema-pattern`");
  return {
    name,
    action,
    database: wildcard(database, ignoresCase),
    table: table ? wildcard(table, ignoresCase) : undefined,
    events: (written.events ?? []).map(eventNamed),
    sql: (written["sql-pattern"] ?? []).map((text) => linearPattern({ text, file }, text, true)),
  };
}

/** DM logs and drops a filter that it cannot use, and runs the task without it. */
export function compileFilters(
  written: readonly [name: string, filter: FilterShape][],
  file: string,
  ignoresCase: boolean,
  discard: (name: string, reason: string) => void,
): Filter[] {
  const filters = new Map<string, Filter>();
  for (const [name, shape] of written) {
    try {
      const filter = compileFilter(name, shape, file, ignoresCase);
      const patterns = `${filter.database.text}\0${filter.table?.text ?? ""}`;
      const key = ignoresCase ? nameKey(patterns) : patterns;
      const rival = filters.get(key);
      if (rival && rival.name !== name) throw new SyntaxError(`${code(rival.name)} has the same patterns`);
      filters.set(key, filter);
    } catch (error) {
      discard(name, errorMessage(error));
    }
  }
  return [...filters.values()];
}

/** DM walks a name from its start, so it meets `*` before `a*`, and both before a whole name. */
const depth = (pattern: NamePattern | undefined): number =>
  pattern?.text.endsWith("*") ? pattern.text.length : Number.MAX_SAFE_INTEGER;

/** Every rule for a schema comes before any rule for a table. */
export const inOrderTried = (filters: readonly Filter[]): Filter[] =>
  filters.toSorted(
    (a, b) =>
      Number(Boolean(a.table)) - Number(Boolean(b.table)) ||
      depth(a.database) - depth(b.database) ||
      depth(a.table) - depth(b.table),
  );
