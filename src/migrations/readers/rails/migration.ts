import { tableize } from "inflection";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader, runStep } from "../../code/framework.js";
import { ruby } from "../../code/languages/ruby.js";
import { findMember } from "../../code/members.js";
import {
  ClassValue,
  Closure,
  type Dict,
  Host,
  Instance,
  type Native,
  NotKnown,
  UNKNOWN,
  type Unknown,
} from "../../code/values.js";
import { readFolderAbove } from "../../project.js";
import { described } from "../../sending/inspector.js";
import { tableSql } from "../../sending/specs.js";
import { RailsConnection } from "./connection.js";
import { RAILS } from "./spelling.js";

/** The bracket of a migration that has none. */
const OLDEST = 4.2;

const modelTable = ({ chain }: Unknown): string | undefined => {
  const name = chain.findLast((link) => /^[A-Z]/.test(link.name))?.name;
  return name && tableize(name);
};

/** Every class in a file, those in modules included. */
function classesIn(variables: Dict): ClassValue[] {
  const found = new Set(variables.values());
  for (const value of found)
    if (value instanceof ClassValue) for (const inner of value.members.values()) found.add(inner);
  return [...found].filter((value) => value instanceof ClassValue);
}

function runMigration(evaluator: Evaluator, direction: "up" | "down", stringLimit: number): void {
  const { sender, main } = evaluator;
  const version = Number(/(?:Migration|Schema)\[([\d.]+)\]/.exec(main.source.text)?.[1] ?? OLDEST);
  const { host } = new RailsConnection(sender, { version, stringLimit });
  // `db/schema.rb` runs its block as a migration.
  const define: Native = (call) => {
    if (call.block instanceof Closure) call.block.scope.variables.set("this", host);
    return call.yield();
  };
  const anyVersion = (meaning: Host): Host =>
    Object.assign(meaning, {
      members: { ...meaning.members, "[]": new Host("versions", {}, { other: () => meaning }) },
    });
  const activeRecord = described({
    Migration: anyVersion(host),
    Schema: anyVersion(new Host("the schema", { define })),
  });
  evaluator.bindings = {
    global: (name) => (name === "ActiveRecord" ? activeRecord : undefined),
    tableOfModel: modelTable,
    unknown(value) {
      if (/^(lease_|retrieve_)?connection$/.test(value.name)) return host;
      if (value.name === "with_connection") return value.call?.yield(host);
      if (value.name === "transaction" && value.call?.block) return value.call.yield() ?? UNKNOWN;
      const [assignments] = value.name === "update_all" ? (value.call?.args ?? []) : [];
      const table = modelTable(value);
      if (typeof assignments === "string" && table) return sender.raw(`UPDATE ${tableSql(table)} SET ${assignments}`);
      if (/^table_name_(prefix|suffix)$/.test(value.name)) return "";
      return /^(quoted_)?table_name$/.test(value.name) && value.of ? modelTable(value.of) : undefined;
    },
  };
  const classes = classesIn(evaluator.load(main).variables).filter((type) => type.lineage().includes(host));
  const type = classes.find((one) => !classes.some((other) => other.parents.includes(one)));
  if (!type && !/ActiveRecord::Schema\b/.test(main.source.text))
    throw new NotKnown("it defines no subclass of `ActiveRecord::Migration`");
  const step = [direction, ...(direction === "up" ? ["change"] : [])].find(
    (name) => findMember(type, name) instanceof Closure,
  );
  if (type && step) runStep(evaluator, new Instance(type), step, [], false);
}

export const read = codeReader({
  language: ruby,
  spelling: RAILS,
  async prepare(folder) {
    const limit = /NATIVE_DATABASE_TYPES\[:string\]\D*(\d+)/.exec(
      await readFolderAbove(folder, "config/initializers"),
    )?.[1];
    return (evaluator, direction) => runMigration(evaluator, direction, Number(limit ?? 255));
  },
});
