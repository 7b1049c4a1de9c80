import type { Place } from "../../../base/source.js";
import type { Operation } from "../../../replay/operation.js";
import { hasPlaceholder } from "../../../sql/names.js";

/** Whether a `dbms` attribute lets something run on MySQL. A placeholder without a value may. */
export function includesMysql(dbms: string | undefined): boolean {
  const systems =
    dbms
      ?.toLowerCase()
      .split(/[,\s]+/)
      .filter(Boolean) ?? [];
  const named = systems.filter((system) => !system.startsWith("!"));
  return (
    !systems.includes("!mysql") &&
    (named.length === 0 || named.some((name) => name === "mysql" || name === "all" || hasPlaceholder(name)))
  );
}

/** Liquibase goes by the driver, and MariaDB's is also used for MySQL. */
export const omittedFor = (dbms: string | undefined, at: Place): Operation[] =>
  /(?<!!)\bmariadb\b/i.test(dbms ?? "") && !includesMysql(dbms)
    ? [
        {
          kind: "omitted",
          at,
          identity: "",
          reason: "its `dbms` is MariaDB. Add `mysql` there if it runs on this database",
        },
      ]
    : [];
