import type { Catalog, Patch } from "../schema/catalog.js";
import { NameMap } from "../sql/names.js";
import type { Connection } from "./connection.js";

/** All that a statement can change. */
export interface Server {
  catalog: Catalog;
  temporaries: Catalog;
  connection: Connection;
}

/** Applies what the alternatives did. Their tables become uncertain if more than `most` of them did anything. */
function merge(catalog: Catalog, all: readonly Patch[], most: number): void {
  const patches = all.filter((patch) => patch.size > 0);
  for (const patch of patches) catalog.apply(patch);
  if (patches.length > most) catalog.doubt(patches.flatMap((patch) => [...patch.keys()]));
}

/** Runs alternatives of which the server takes one. Each starts from the same state. */
export function runRivals(rivals: readonly (() => void)[], { catalog, temporaries, connection }: Server): void {
  const { settings, variables } = connection;
  const outcomes = rivals.map((rival) => {
    let tables: Patch = new NameMap();
    let temporary: Patch = new NameMap();
    connection.settings = settings;
    const values = variables.tryOut(() => {
      temporary = temporaries.tryOut(() => {
        tables = catalog.tryOut(rival);
      });
    });
    return { tables, temporary, values, settings: connection.settings };
  });
  variables.merge(outcomes.map(({ values }) => values));
  const tables = outcomes.map((outcome) => outcome.tables);
  const temporary = outcomes.map((outcome) => outcome.temporary);
  // One guarded change of a table is taken to have run. A temporary table stays certain only if nothing touched it.
  merge(catalog, tables, 1);
  merge(temporaries, temporary, 0);
  const changed = outcomes.findLast((outcome) => outcome.settings !== settings)?.settings;
  if (changed)
    connection.settings = {
      ...changed,
      logsToBinlog: outcomes.every((outcome) => outcome.settings.logsToBinlog),
      logsStatements: outcomes.some((outcome) => outcome.settings.logsStatements),
    };
}
