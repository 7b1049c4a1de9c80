import { wordSet } from "../base/collections.js";
import type { Finding } from "./report.js";

// Findings are alike when their rule says the same of them, but for some names. Any fact that is not listed tells them apart.

const OF_LINK = wordSet("view task connector sync sink");
const OF_PLACE =
  wordSet(`table tables column name to other old real partner database tablespace topic index key foreignKey
  dependent list filter route copy twin successor subject deletion sql before after from type value values collation charset
  first held transform`);

function keyWithout(
  { rule, case: circumstance, class: name, level, mended, link, facts }: Finding,
  isName: (fact: string) => boolean,
): string {
  const others = Object.entries(facts).filter(([fact]) => !isName(fact));
  return JSON.stringify([rule, circumstance, name, level, mended, link === null, others]);
}

/** Equal for findings that differ only in their link. */
export const keyAcrossLinks = (finding: Finding): string => keyWithout(finding, (fact) => OF_LINK.has(fact));

/** Equal for findings that differ only in their link, and in what they are about. */
export const keyAcrossPlaces = (finding: Finding): string =>
  keyWithout(finding, (fact) => OF_LINK.has(fact) || OF_PLACE.has(fact));
