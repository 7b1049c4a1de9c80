import type { Answer } from "../../../base/answer.js";
import { alike } from "../../../base/collections.js";
import { capitalised, code } from "../../../base/text.js";
import type { Call } from "../../code/call.js";
import type { Evaluator } from "../../code/evaluator.js";
import { codeReader, runStep } from "../../code/framework.js";
import { packageWith } from "../../code/hosts/builders.js";
import { php } from "../../code/languages/php.js";
import { findMember } from "../../code/members.js";
import { descendants } from "../../code/syntax.js";
import {
  builder,
  ClassValue,
  Closure,
  classesOf,
  type Host,
  isNothing,
  type ObjectValue,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { composer } from "../common/composer.js";
import { constructMigration, isOnlyBaseClass, sendsSql } from "../common/php-classes.js";
import { callEach, camelCase, modelLine, phpQuoted } from "../common/spellings.js";
import { isInstance, makeConnection, PLATFORM, schemaManager } from "./connection.js";
import { DraftSchema } from "./schema.js";
import { type DoctrineSettings, readSettings } from "./settings.js";
import { TYPE_CONSTANTS } from "./types.js";

const BASE_CLASS = /^Doctrine\\(DBAL\\)?Migrations\\AbstractMigration$/;
const TYPE_CLASS = /^Doctrine\\DBAL\\Types\\Types?$/;
const TYPES = packageWith("Types", { ...TYPE_CONSTANTS, getType: ({ args }: Call) => args[0] });

// Doctrine has no table prefix, so a project keeps its own in a property, a constant or a parameter.
const PREFIX_PROPERTY = /^((table|db)_?)?prefix$/i;
const PREFIX_SETTING = /(table|db)[._]?prefix$/i;

/** One run of one migration. */
class Run {
  private readonly queue: (() => unknown)[] = [];
  private isSkipped: Answer = false;
  private readonly connection: Host;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly settings: DoctrineSettings,
  ) {
    this.connection = makeConnection(evaluator, settings);
  }

  /** Nothing that is queued is sent. An abort that is not sure does not count, since nothing would follow from it. */
  private stopIf(call: Call): void {
    const { sender, flow, main } = this.evaluator;
    const holds = this.evaluator.isTrue(call.bind("condition message").get("condition"));
    const mayBeCaught = (): boolean => descendants(main.syntax).some(({ kind }) => kind === "try");
    if (holds && !flow.isConditional && !mayBeCaught()) {
      sender.run({ kind: "omitted", at: call.site.at, identity: "", reason: `its ${code(call.name)} holds` });
      sender.isSilent = true;
    } else if (holds !== false && call.name === "skipIf") this.isSkipped = undefined;
  }

  baseClass(): Host {
    const { evaluator, connection, queue } = this;
    return builder("Doctrine's migration", {
      connection,
      platform: PLATFORM,
      sm: schemaManager(evaluator, this.settings),
      ...alike(["addSql", "addSQL"], (call) => {
        call.bind("");
        queue.push(evaluator.sender.postpone(() => sendsSql(call)));
      }),
      ...alike(["skipIf", "abortIf"], (call) => this.stopIf(call)),
      ...alike(
        ["warnIf", "write", "getSql", "getDescription", "isTransactional", "throwIrreversibleMigrationException"],
        () => UNKNOWN,
      ),
      ...alike(["preUp", "postUp", "preDown", "postDown", "down"], () => undefined),
    });
  }

  /** What the project's factory does: it fills in an open prefix, calls the setters, and hands over the container. */
  private setUp(migration: ObjectValue): void {
    const keys = classesOf(migration).flatMap((type) => (type instanceof ClassValue ? [...type.members.keys()] : []));
    for (const name of keys.filter((key) => key.startsWith(".")).map((key) => key.slice(1))) {
      const value = findMember(migration, name);
      const hasSetter = findMember(migration, `set${capitalised(name)}`) !== undefined;
      if (PREFIX_PROPERTY.test(name) && (hasSetter || isNothing(value) || value instanceof Unknown))
        migration.fields.set(name, this.settings.prefix);
      else if (hasSetter && !(value instanceof Closure)) migration.fields.set(name, UNKNOWN);
    }
    if (findMember(migration, "setContainer"))
      runStep(this.evaluator, migration, "setContainer", new Unknown("container"));
  }

  /** `addSql` waits until the step has returned, and the changes to the schema come after it. */
  start(direction: "up" | "down"): void {
    const { evaluator, settings } = this;
    const { sender, flow } = evaluator;
    const migration = constructMigration(evaluator, this.connection, new Unknown("logger"));
    const schema = new DraftSchema(settings, evaluator);
    const step = (name: string, given: DraftSchema): void =>
      sender.unless(
        this.isSkipped,
        () => void flow.until("throw", () => void runStep(evaluator, migration, name, given.host())),
      );
    this.setUp(migration);
    // What the first step does to its schema is on both sides of the comparison.
    step(`pre${capitalised(direction)}`, new DraftSchema(settings, evaluator));
    step(direction, schema);
    sender.unless(this.isSkipped, () => {
      for (const send of this.queue) send();
      schema.send();
    });
    const { length } = this.queue;
    step(`post${capitalised(direction)}`, schema);
    if (this.queue.length > length)
      sender.unread({ cause: "call", detail: "Doctrine does not send what `addSql` is given after the step" });
  }
}

function prefixIn({ name, call }: Unknown, { prefix }: DoctrineSettings): Value {
  const key = call?.args[0];
  return /^(getParameter|getenv|env)$/.test(name) && typeof key === "string" && PREFIX_SETTING.test(key)
    ? prefix
    : undefined;
}

export const read = codeReader({
  language: php,
  spelling: {
    migration: callEach("php", (sql) => `$this->addSql(${phpQuoted(sql)});`),
    placement: "Doctrine sends it before any change to `$schema`.",
    keepColumn: modelLine(
      "php",
      (field, column) => `#[ORM\\Column(name: '${column}', …)]\nprivate … $${camelCase(field)};`,
    ),
  },
  autoloader: composer,
  async prepare(folder) {
    const settings = await readSettings(folder);
    return (evaluator, direction) => {
      const run = new Run(evaluator, settings);
      evaluator.bindings = {
        module: (specifier) =>
          BASE_CLASS.test(specifier) ? run.baseClass() : TYPE_CLASS.test(specifier) ? TYPES : undefined,
        global(name) {
          if (name === "#instanceof") return isInstance;
          return /^[A-Z_]+$/.test(name) && PREFIX_SETTING.test(name) ? settings.prefix : undefined;
        },
        unknown: (value) => prefixIn(value, settings),
      };
      if (!isOnlyBaseClass(evaluator)) run.start(direction);
    };
  },
});
