import type { Catalog, Patch } from "../schema/catalog.js";
import { NameMap } from "../sql/names.js";
import type { Connection } from "./connection.js";

/** All that a statement can change. */
export interface Server {
  catalog: Catalog;
  temporaries: Catalog;
  connection: Connection;
}

/** Where several alternatives changed the schema, no one knows which did, so their tables become uncertain. */
function mergeTables(catalog: Catalog, all: readonly Patch[]): void {
  const patches = all.filter((patch) => patch.size > 0);
  for (const patch of patches) catalog.apply(patch);
  if (patches.length > 1) catalog.doubt(patches.flatMap((patch) => [...patch.keys()]));
}

/** A temporary table stays certain only if no alternative touched it. */
function mergeTemporaries(temporaries: Catalog, patches: readonly Patch[]): void {
  for (const patch of patches) temporaries.apply(patch);
  temporaries.doubt(patches.flatMap((patch) => [...patch.keys()]));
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
  mergeTables(
    catalog,
    outcomes.map(({ tables }) => tables),
  );
  mergeTemporaries(
    temporaries,
    outcomes.map(({ temporary }) => temporary),
  );
  const changed = outcomes.findLast((outcome) => outcome.settings !== settings)?.settings;
  if (changed)
    connection.settings = {
      ...changed,
      logsToBinlog: outcomes.every((outcome) => outcome.settings.logsToBinlog),
      logsStatements: outcomes.some((outcome) => outcome.settings.logsStatements),
    };
}
