import { Release } from "../links/release.js";
import type { VersionNote } from "../rules/rule.js";

export const DEFAULT_VERSION = "3.2";

/** What changed between releases of Debezium. What each one's parser refuses is in `refusals.ts`. */
export const FEATURES = {
  modifyAllowsNull: { since: ["2.5"], rule: "change-type", what: "`MODIFY` allows NULL without saying so" },
  narrowFloats: { since: ["2.0"], rule: "change-type", what: "A FLOAT is a float32, and not a float64" },
  dropsOddDefaults: {
    since: ["2.6"],
    rule: "column-values",
    what: "A default that cannot be converted is dropped, and does not stop the connector",
  },
  requiredKeys: { since: ["2.0"], rule: "key", what: "A unique column that allows NULL is no key" },
  truncateEvents: { since: ["2.1"], rule: "truncate", what: "A TRUNCATE can give an event" },
  followsCharsets: { since: ["3.5"], rule: "charset", what: "A table's new character set is followed" },
  changeAllowsNull: { since: ["3.5"], rule: "change-type", what: "`CHANGE` allows NULL without saying so" },
  newGrammar: {
    since: ["3.6"],
    rule: "syntax",
    what: "A new parser takes nearly all of MySQL and reads versioned comments, unless `ddl.parser.type` is `legacy`",
  },
  unsignedIntegers: { since: ["3.7"], rule: "column-values", what: "`INTEGER UNSIGNED` is an int64" },
  requiredColumnKeys: {
    since: ["3.7"],
    rule: "key",
    what: "A column that allows NULL is no key, even with `UNIQUE` in its own definition",
  },
  hexDefaults: { since: ["3.7"], rule: "add-column", what: "`0x…` is a default, except for a fraction" },
  enumCommas: { since: ["3.7"], rule: "column-values", what: "A comma in an ENUM's label is not escaped" },
  narrowTinyints: {
    since: ["3.7"],
    rule: "change-type",
    what: "A signed TINYINT is an int8, and not an int16",
  },
} satisfies Record<string, VersionNote & { rule: string }>;

export type DebeziumRelease = Release<keyof typeof FEATURES>;

export const releaseOf = (version: string): DebeziumRelease => new Release(version, FEATURES);
