// Phinx's constants, and the objects that describe a column, an index or a foreign key.

import { alike, wordSet } from "../../../base/collections.js";
import { capitalised } from "../../../base/text.js";
import { Arguments, type Call } from "../../code/call.js";
import { chained, packageWith } from "../../code/hosts/builders.js";
import { sqlValue } from "../../code/hosts/sql.js";
import { Dict, Host, type Native, type Value } from "../../code/values.js";
import { COLUMN_OPTIONS, LIMIT, TYPE_NAMES } from "./columns.js";

export const INDEX_OPTIONS = wordSet("columns type unique name limit order");
export const KEY_OPTIONS = wordSet(
  "columns referencedTable referencedColumns delete update onDelete onUpdate constraint name",
);

const OPTIONS = new WeakMap<Host, Dict>();

/** The options that such an object has been given. Undefined for any other value. */
export function optionsIn(value: Value): Arguments | undefined {
  const options = value instanceof Host ? OPTIONS.get(value) : undefined;
  return options && Arguments.of(options.copy());
}

/** Makes an object that has a setter for each option. `first` is the option that the call itself gives. */
export const describing =
  (label: string, names: ReadonlySet<string>, first?: string): Native =>
  ({ args, evaluator: { flow } }) => {
    const options = Dict.of(first ? { [first]: args[0] } : {});
    const setters = [...names].map((name) => [
      `set${capitalised(name)}`,
      (call: Call) => flow.set(options, name, call.args[0]),
    ]);
    const host = chained(label, {
      ...Object.fromEntries(setters),
      setOptions(call) {
        for (const [name, value] of Arguments.of(call.args[0]).values) flow.set(options, name, value);
      },
    });
    OPTIONS.set(host, options);
    return host;
  };

const typeConstants = (spell: (name: string) => string): Record<string, string> =>
  Object.fromEntries(TYPE_NAMES.map((name) => [spell(name).toUpperCase(), name]));

const lobConstants = (kind: string): Record<string, number> => ({
  ...alike([`${kind}_TINY`, `${kind}_SMALL`], LIMIT.TINY),
  [`${kind}_REGULAR`]: LIMIT.SMALL,
  [`${kind}_MEDIUM`]: LIMIT.MEDIUM,
  [`${kind}_LONG`]: LIMIT.LONG,
});

const adapterType = (name: string): string => name.replace(/(?<=.)integer/, "_integer");

const ADAPTER = packageWith("MysqlAdapter", {
  ...typeConstants((name) => `PHINX_TYPE_${adapterType(name)}`),
  ...typeConstants((name) => `TYPE_${adapterType(name)}`),
  ...lobConstants("TEXT"),
  ...lobConstants("BLOB"),
  INT_TINY: LIMIT.TINY,
  INT_SMALL: LIMIT.SMALL,
  INT_MEDIUM: LIMIT.MEDIUM,
  INT_REGULAR: LIMIT.REGULAR,
  INT_BIG: LIMIT.LONG,
  FIRST: "FIRST",
});

const literal: Native = ({ args }) => sqlValue(args[0]);

/** By their short names, which CakePHP's fork keeps. */
export const CLASSES = new Map<string, Host>([
  ["MysqlAdapter", ADAPTER],
  ["AdapterInterface", ADAPTER],
  ["Literal", packageWith("Literal", { from: literal }, literal)],
  [
    "Column",
    packageWith(
      "Column",
      typeConstants((name) => name),
      describing("a column", COLUMN_OPTIONS),
    ),
  ],
  [
    "Index",
    packageWith(
      "Index",
      { UNIQUE: "unique", INDEX: "index", FULLTEXT: "fulltext" },
      describing("an index", INDEX_OPTIONS),
    ),
  ],
  [
    "ForeignKey",
    packageWith(
      "ForeignKey",
      { CASCADE: "CASCADE", RESTRICT: "RESTRICT", SET_NULL: "SET NULL", NO_ACTION: "NO ACTION" },
      describing("a foreign key", KEY_OPTIONS),
    ),
  ],
]);
