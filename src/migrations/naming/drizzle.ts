import { basename } from "../../repo/paths.js";
import type { Naming } from "../migration.js";
import { inListedOrder } from "./listed.js";
import { inNaturalOrder } from "./plain.js";

const JOURNAL = "meta/_journal.json";

export const drizzle: Naming = {
  formats: ["drizzle"],
  recognises: ({ names }) => names.includes(JOURNAL),

  async arrange({ candidates, read }) {
    const journal = (await read(JOURNAL)) ?? "";
    const positionOf = (path: string): number => journal.indexOf(JSON.stringify(basename(path, ".sql")));
    return { migrations: inListedOrder(inNaturalOrder(candidates), positionOf), ignored: new Map() };
  },
};
