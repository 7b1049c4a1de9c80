import { uniqueBy } from "../../base/collections.js";
import type { Sending } from "../../links/compare.js";
import { withNamed } from "../../links/entries.js";
import type { ListEntry, Profile } from "../../links/profile.js";
import { tableKey } from "../../schema/identity.js";
import type { Table } from "../../schema/table.js";
import type { QualifiedName } from "../../sql/ast.js";
import type { Target } from "../../targets/target.js";
import type { TargetResults } from "../run-targets.js";

/** The tables of the histories that a link sees. A script that only alters a table knows less of it than its history. */
export function tablesFor(target: Target, { link }: Profile, results: TargetResults): Table[] {
  const tables = results.schemasFor(target, link).flatMap((schema) => schema.tables());
  return uniqueBy(
    tables.toSorted((one, other) => other.columns.length - one.columns.length),
    tableKey,
  ).sort((one, other) => tableKey(one).localeCompare(tableKey(other), "en"));
}

/** Those tables, and others that `entries` name. */
export function tablesToCompare(
  target: Target,
  profile: Profile,
  results: TargetResults,
  entries: readonly ListEntry[],
): Table[] {
  const isGone = (name: QualifiedName): boolean =>
    results.schemasFor(target, profile.link).some((schema) => schema.lookUp(name).presence !== "assumed");
  return withNamed(tablesFor(target, profile, results), entries, isGone);
}

export function sendingOf(profile: Profile, tables: readonly Table[]): Sending {
  const sent = tables.flatMap((table) => profile.send(table) ?? []);
  return { profile, tables: new Map(sent.map((table) => [tableKey(table), table])) };
}
