import { code } from "../../../base/text.js";
import { typeOfPackage } from "../../../sql/parser/open-facts.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";
import type { Evaluator } from "../evaluator.js";

/** TiDB has no such type, so even a new column may break a sync. */
const SPATIAL = /point|geo[mg]|polygon|line_?string|raster/i;

/** What `types` gives for a package's type, by its whole name or its last part. */
export const givenType = (name: string, { given: { types } }: Evaluator): string | undefined =>
  types.get(name) ?? types.get(name.split(".").at(-1) ?? "");

/** The SQL that stands for a package's type. */
export function openType(name: string): string {
  if (SPATIAL.test(name))
    throw new NotKnown(`${code(name)} may be a spatial type, and the config's \`types\` lacks it`);
  return /^[\w.]{1,100}$/.test(name) ? typeOfPackage(name) : HOLE;
}
