import { alike, byName } from "../../../base/collections.js";
import { capitalised, code } from "../../../base/text.js";
import { isGuess, typeGuess } from "../../../schema/guesses.js";
import { findColumn, type Table } from "../../../schema/table.js";
import { Arguments, asText } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { chained } from "../../code/hosts/builders.js";
import { Dict, type Host, UNKNOWN, type Value } from "../../code/values.js";
import type { Site } from "../../sending/sender.js";
import { NotKnown } from "../../sending/unknown.js";
import type { DoctrineSettings } from "./settings.js";
import { COLUMN_OPTIONS, readColumn } from "./types.js";

/** PHP ignores the case of a method's name, and DBAL makes one of each option. */
const OPTION_NAMES = byName(Object.fromEntries([...COLUMN_OPTIONS].map((name) => [name.toLowerCase(), name])));
const NESTED = /^(platform|customSchema)Options$/i;

/** Undefined if `work` needs what is not known. Nothing is reported. */
export function unlessNotKnown<Given>(work: () => Given): Given | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof NotKnown) return undefined;
    throw error;
  }
}

/** A column of the `Schema` object, with what the migration has set on it. */
export class DraftColumn {
  private readonly edits = new Dict();
  private isInDoubt = false;
  /** Where it was added, or last changed. */
  site: Site;
  /** The column that `renameColumn` made it from. */
  formerName: string | undefined;

  /** `table` is undefined for a column that is new. */
  constructor(
    public name: string,
    private readonly table: Table | undefined,
    private readonly settings: DoctrineSettings,
    private readonly evaluator: Evaluator,
  ) {
    this.site = evaluator.sender.site;
  }

  get isEdited(): boolean {
    return this.edits.size > 0;
  }

  hasSet(...options: string[]): boolean {
    return !this.table || options.some((option) => this.edits.has(option));
  }

  /** As DBAL read it from the database. */
  before(): Arguments {
    const { table, formerName = this.name } = this;
    if (!table) return new Arguments();
    const column = findColumn(table, formerName);
    if (!column || column.doubtful || isGuess(table, typeGuess(formerName)))
      throw new NotKnown(`DBAL goes by the definition of ${code(formerName)}, which the history does not show`);
    return readColumn(column, table, this.settings);
  }

  after(): Arguments {
    return this.before().with(new Arguments(this.edits));
  }

  set(option: string, value: Value): void {
    if (NESTED.test(option)) {
      this.setAll(value);
      return;
    }
    const { site } = this.evaluator.sender;
    const name = OPTION_NAMES[option.toLowerCase()] ?? option;
    // Two branches may each set it.
    const isContested = site.conditional && this.edits.has(name) && this.edits.get(name) !== value;
    if (this.table) this.site = { ...site, conditional: site.conditional || this.isInDoubt };
    this.isInDoubt ||= site.conditional;
    this.edits.set(name, isContested ? UNKNOWN : value);
  }

  setAll(options: Value): void {
    for (const [name, value] of Arguments.of(options).values) this.set(name, value);
  }

  private answer(option: string): Value {
    const { net } = this.evaluator;
    if (this.isInDoubt || !/^(length|notnull|unsigned|fixed|autoincrement)$/.test(option)) return UNKNOWN;
    const value = unlessNotKnown(() => this.after().get(option));
    if (value === undefined) return UNKNOWN;
    net.answers.note(true);
    return value;
  }

  host(): Host {
    const setters = chained("Doctrine's column", {
      ...alike(
        [...COLUMN_OPTIONS, "platformOptions", "customSchemaOptions"].map((name) => `set${capitalised(name)}`),
        ({ name, args }) => this.set(name.slice(3), args[0]),
      ),
      ...alike(["setNotNull", "setAutoIncrement"], ({ name, args }) => this.set(name.slice(3), args[0])),
      ...alike(["setPlatformOption", "setCustomSchemaOption"], ({ args }) =>
        this.set(asText(args[0], "option"), args[1]),
      ),
      setOptions: ({ args }) => this.setAll(args[0]),
    });
    setters.members.getName = () => this.name;
    setters.traits.other = (name) =>
      /^(get|has|toArray$)/.test(name) ? () => this.answer(name.slice(3).toLowerCase()) : undefined;
    return setters;
  }
}
