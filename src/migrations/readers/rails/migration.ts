import { tableize, underscore } from "inflection";
import { code } from "../../../base/text.js";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader, runStep } from "../../code/framework.js";
import { packageWith } from "../../code/hosts/builders.js";
import { sendRaw } from "../../code/hosts/sql.js";
import { ruby } from "../../code/languages/ruby.js";
import { formatText } from "../../code/library/texts.js";
import { findMember } from "../../code/members.js";
import {
  ClassValue,
  Closure,
  Dict,
  Host,
  type Native,
  setting,
  UNKNOWN,
  type Unknown,
  type Value,
} from "../../code/values.js";
import { readAbove, readFolderAbove } from "../../project.js";
import type { Folder } from "../../reader.js";
import { settlePrefix } from "../../sending/prefix.js";
import { tableSql } from "../../sending/specs.js";
import { NotKnown } from "../../sending/unknown.js";
import { withBindings } from "../common/bindings.js";
import { AUTOLOADER } from "./autoload.js";
import { type Defaults, properName } from "./columns.js";
import { RailsConnection } from "./connection.js";
import { RAILS } from "./spelling.js";

/** The bracket of a migration that has none. */
const OLDEST = 4.2;

const modelTable = ({ chain }: Unknown): string | undefined => {
  const name = chain.findLast((link) => /^[A-Z]/.test(link.name))?.name;
  return name && tableize(name);
};

/** A list is SQL and the values for its `?`, `%s` or `:name`. */
function sanitised(given: Value): Value {
  if (!Array.isArray(given)) return given;
  const [sql, ...values] = given;
  if (typeof sql === "string" && !/\?|:\w/.test(sql)) return formatText(sql, values);
  return withBindings(sql, values[0] instanceof Dict ? values[0] : values);
}

/** Every class in a file, those in modules included. */
function classesIn(variables: Dict): ClassValue[] {
  const found = new Set(variables.values());
  for (const value of found)
    if (value instanceof ClassValue) for (const inner of value.members.values()) found.add(inner);
  return [...found].filter((value) => value instanceof ClassValue);
}

/** What the project's configuration says. */
type Project = Omit<Defaults, "version"> & { hasTrilogy: boolean };

/** Rails runs `change` if there is one. A migration that overrides how it is run is not followed. */
function findStep(type: ClassValue, direction: "up" | "down", { net }: Evaluator): string {
  const has = (name: string): boolean => findMember(type, name) instanceof Closure;
  const override = ["migrate", "exec_migration"].find(has);
  if (override) throw new NotKnown(`it has a ${code(override)} of its own`);
  const passedOver = findMember(type, "up");
  if (has("change") && passedOver instanceof Closure) net.close(passedOver.syntax);
  return direction === "up" && has("change") ? "change" : direction;
}

function runMigration(evaluator: Evaluator, direction: "up" | "down", project: Project): void {
  const { sender, main } = evaluator;
  const version = Number(/(?:Migration|Schema)\[([\d.]+)\]/.exec(main.source.text)?.[1] ?? OLDEST);
  const { prefix, suffix } = project;
  // Only the migration's own calls add the prefix and the suffix.
  const connection = new RailsConnection(sender, { ...project, version, prefix: "", suffix: "" }).host;
  const host = prefix + suffix ? new RailsConnection(sender, { ...project, version }, connection).host : connection;
  const tableOf = (model: Unknown): string | undefined =>
    modelTable(model)?.replace(/.+/, (name) => properName(name, project));
  // `db/schema.rb` runs its block as a migration.
  const define: Native = (call) => {
    if (call.block instanceof Closure) call.block.scope.variables.set("this", host);
    return call.yield();
  };
  const anyVersion = (meaning: Host): Host => {
    meaning.members["[]"] = new Host("versions", {}, { other: () => meaning });
    return meaning;
  };
  const activeRecord = packageWith("ActiveRecord", {
    Migration: anyVersion(host),
    Schema: anyVersion(new Host("the schema", { define })),
  });
  evaluator.bindings = {
    global: (name) => (name === "ActiveRecord" ? activeRecord : undefined),
    tableOfModel: tableOf,
    hasOtherDriver: project.hasTrilogy,
    unknown(value) {
      if (/^(lease_|retrieve_)?connection$/.test(value.name)) return connection;
      if (/^(connection_(db_)?config|configurations|database_configuration)$/.test(value.name))
        return setting(value.name);
      if (value.name === "with_connection") return value.call?.yield(connection) ?? UNKNOWN;
      if (value.name === "transaction" && value.call?.block) return value.call.yield() ?? UNKNOWN;
      if (value.call && /^sanitize_sql(_array|_for_conditions)?$/.test(value.name))
        return sanitised(value.call.args[0]);
      const [assignments] = value.name === "update_all" ? (value.call?.args ?? []) : [];
      const table = tableOf(value);
      if (typeof assignments === "string" && table)
        return sendRaw(sender, `UPDATE ${tableSql(table)} SET ${assignments}`);
      if (/^table_name_(prefix|suffix)$/.test(value.name)) return value.name.endsWith("prefix") ? prefix : suffix;
      return /^(quoted_)?table_name$/.test(value.name) && value.of ? tableOf(value.of) : undefined;
    },
  };
  const isOwn = ({ name }: ClassValue): boolean =>
    new RegExp(`\\bclass\\s+[\\w:]*\\b${name}\\b`).test(main.source.text);
  const classes = classesIn(evaluator.load(main).variables).filter(
    (type) => type.lineage().includes(host) && isOwn(type),
  );
  const leaves = classes.filter((one) => !classes.some((other) => other.parents.includes(one)));
  const type = leaves.find(({ name }) => main.source.path.endsWith(`_${underscore(name)}.rb`)) ?? leaves.at(-1);
  if (!type && /ActiveRecord::Schema\b/.test(main.source.text)) return;
  if (!type) throw new NotKnown("it defines no subclass of `ActiveRecord::Migration`");
  const migration = evaluator.calls.construct(type);
  runStep(evaluator, migration, findStep(type, direction, evaluator));
}

const DRIVER_FILES = ["Gemfile", "Gemfile.lock", "config/database.yml", "config/database.yml.example"];

const withoutComments = (texts: readonly string[]): string => texts.join("\n").replace(/^\s*#.*/gm, "");

/** What the configuration puts before or after each table's name. Undefined where only running it would tell. */
function findAffix(config: string, which: "prefix" | "suffix"): string | undefined {
  const assignment = new RegExp(`(?:active_record|ActiveRecord::Base)\\.table_name_${which}\\s*=(?!=)\\s*(.*)`);
  const literal = /^(?:["'](\w*)["']|:(\w+)|nil)(?:\.freeze)?\s*(?:#|$)/.exec(assignment.exec(config)?.[1] ?? "nil");
  return literal ? (literal[1] ?? literal[2] ?? "") : undefined;
}

async function findPrefix({ candidates, read }: Folder): Promise<string> {
  const migrations = await Promise.all(candidates.map(({ name }) => read(name)));
  return settlePrefix("", migrations, /\bcreate_table[\s(]+[:"'](\w+)/g);
}

export const read = codeReader({
  language: ruby,
  spelling: RAILS,
  words: { logging: /^(say|say_with_time|announce)$/, programs: /DatabaseTasks\./ },
  autoloader: () => AUTOLOADER,
  async prepare(folder) {
    const texts = await Promise.all([
      readFolderAbove(folder, "config/initializers"),
      readAbove(folder, "config/application.rb"),
      readAbove(folder, "config/environments/production.rb"),
    ]);
    const config = withoutComments(texts);
    const drivers = withoutComments(await Promise.all(DRIVER_FILES.map((name) => readAbove(folder, name))));
    const project = {
      stringLimit: Number(/NATIVE_DATABASE_TYPES\[:string\]\D*(\d+)/.exec(config)?.[1] ?? 255),
      prefix: folder.tablePrefix ?? findAffix(config, "prefix") ?? (await findPrefix(folder)),
      suffix: findAffix(config, "suffix") ?? "${table_suffix}",
      hasTrilogy: /trilogy/i.test(drivers),
    };
    return (evaluator, direction) => runMigration(evaluator, direction, project);
  },
});
