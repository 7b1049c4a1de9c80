import type { Naming } from "../migration.js";
import { sortedBy } from "../order.js";
import { inNaturalOrder } from "./plain.js";

/** Files in the order of their names as text. */
export const atlas: Naming = {
  formats: ["atlas"],
  recognises: ({ names }) => names.includes("atlas.sum"),
  arrange: ({ candidates }) => ({
    migrations: sortedBy(inNaturalOrder(candidates), ({ path }) => path),
    ignored: new Map(),
  }),
};
