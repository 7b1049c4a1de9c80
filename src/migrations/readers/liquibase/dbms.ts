import type { Answer } from "../../../base/answer.js";
import type { Place } from "../../../base/source.js";
import type { Operation } from "../../../replay/operation.js";
import { hasPlaceholder } from "../../../sql/names.js";
import { meansMysql } from "../../code/databases.js";
import type { Element } from "./document.js";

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

export const contextOf = ({ attributes: { context, contexts, contextFilter } }: Element): string | undefined =>
  contextFilter ?? context ?? contexts;

/** Some projects give the database's name as a context. Of any other context it is not known whether it is in use. */
function readContexts(element: Element): Answer[] {
  const words = contextOf(element)?.match(/!?\w+/g) ?? [];
  return words.map((word) =>
    word.startsWith("!") ? (meansMysql(word.slice(1)) ? false : undefined) : meansMysql(word),
  );
}

/** It is ruled out only by its `dbms`, or by contexts that all name other databases. */
export function isForMysql(element: Element): boolean {
  const contexts = readContexts(element);
  return includesMysql(element.attributes.dbms) && (contexts.length === 0 || contexts.some((one) => one !== false));
}

export const dependsOnContext = (element: Element): boolean =>
  readContexts(element).includes(undefined) || element.attributes.labels !== undefined;
