import { unique } from "../../base/collections.js";
import { errorMessage } from "../../base/errors.js";
import type { Span } from "../../base/source.js";
import { code } from "../../base/text.js";
import type { Operation } from "../../replay/operation.js";
import type { Spelling } from "../../replay/spelling.js";
import { perFolder } from "../project.js";
import type { Folder, MigrationReader } from "../reader.js";
import { Sender } from "../sending/sender.js";
import { isSchemaVerb, isVagueVerb } from "../text/signs.js";
import { emptyCall, settle } from "./call.js";
import { handOver } from "./escape.js";
import { Evaluator } from "./evaluator.js";
import { Exit } from "./flow.js";
import type { Language } from "./languages/language.js";
import { findMember } from "./members.js";
import { type Autoloader, type Module, Modules, parseModule } from "./modules.js";
import { descendants, type Syntax, syntaxIdentity } from "./syntax.js";
import { perhapsInvoke } from "./unseen.js";
import {
  aliased,
  ClassValue,
  Closure,
  Host,
  type Native,
  NotKnown,
  PastLimit,
  UNKNOWN,
  Unknown,
  type Value,
} from "./values.js";

/** A tool whose migrations are code: a language, and what the tool's calls send. */
export interface Framework<State = unknown> {
  language: Language;
  spelling: Spelling;
  autoloader?(folder: Folder): Autoloader | Promise<Autoloader>;
  /** Called once for each history, and gives what runs one migration's step forward or back. */
  prepare(
    folder: Folder,
    modules: Modules,
  ): Promise<(evaluator: Evaluator, direction: "up" | "down", state: State) => void>;
}

function runProgram(evaluator: Evaluator, direction: "up" | "down", work: () => void): void {
  const { sender, flow, main } = evaluator;
  try {
    const isWhole = sender.during(main.source.whole, () => {
      flow.until("throw", () => void work());
      return true;
    });
    if (isWhole === true && direction === "up") evaluator.net.reportUnsent(main, evaluator.imported);
  } catch (error) {
    if (!(error instanceof PastLimit || error instanceof RangeError || error instanceof Exit)) throw error;
    sender.unread({ cause: "limit", detail: error instanceof PastLimit ? error.message : "it nests too deeply" });
  }
}

/** Each node that a comment can stand above. A call in a chain also starts at its own name. */
const commentables = (root: Syntax): Span[] =>
  descendants(root).flatMap((node) =>
    node.kind === "block"
      ? []
      : node.kind === "call" && node.callee.kind === "member"
        ? [node, { start: node.callee.key.start, end: node.end }]
        : node,
  );

/** Makes the function that reads a framework's files. */
export function codeReader<State>({
  language,
  spelling,
  autoloader,
  prepare,
}: Framework<State>): MigrationReader<State>["read"] {
  const start = perFolder(async (folder) => {
    const modules = new Modules(folder.tree, language, await autoloader?.(folder));
    return { modules, step: await prepare(folder, modules) };
  });
  return async (source, folder) => {
    const { modules, step } = await start(folder);
    const at = source.whole;
    let main: Module;
    try {
      main = parseModule(source, language);
    } catch (error) {
      return [
        {
          id: "",
          repeatable: false,
          up: [{ kind: "unread", at, identity: source.text, cause: "call", detail: errorMessage(error) }],
          down: [],
        },
      ];
    }
    await modules.link(main);
    const program = (direction: "up" | "down"): Operation<State> => ({
      kind: "program",
      at,
      spelling,
      get identity() {
        return syntaxIdentity(main.syntax);
      },
      parts: () => commentables(main.syntax),
      run(schema, state, perform) {
        const evaluator = new Evaluator(language, main, (flow) => new Sender(at, schema, perform, flow));
        runProgram(evaluator, direction, () => step(evaluator, direction, state));
      },
    });
    return [{ id: "", repeatable: false, up: [program("up")], down: [program("down")] }];
  };
}

/** Calls a migration's step with these arguments. Only a way back may be missing. */
export function runStep(evaluator: Evaluator, owner: Value, name: string, args: Value[], isOptional: boolean): void {
  const step = findMember(owner, name);
  if (step === undefined && isOptional) return;
  if (step === undefined || step instanceof Unknown) throw new NotKnown(`its ${code(name)} was not found`);
  settle(evaluator.calls.apply(step, emptyCall(evaluator).with(args, name), owner), evaluator);
}

/** The classes among some values that have a method of this name. */
export const classesWith = (values: Iterable<Value>, method: string): ClassValue[] =>
  unique(values)
    .filter((value) => value instanceof ClassValue)
    .filter((type) => findMember(type, method) instanceof Closure);

/** The members by which a query leads back to its connection. */
const DOORS =
  /^(schema|client|connection|manager|knex|queryRunner|(get|create)(Connection|Knex\w*|Kysely|Schema\w*|Driver|Pdo|QueryRunner|EntityManager))$/;

/** A query, which only reads or writes rows. A call gives it back, and callbacks may run. */
export function rowBuilder(label: string, methods: Record<string, Native> = {}): Host {
  const pass: Native = (call) => {
    // Its first argument is a function, which gets the others.
    if (call.name === "modify" && call.args[0] instanceof Unknown)
      handOver(call.args, code(call.args[0].path), call.evaluator);
    call.evaluator.sender.runDataCode();
    for (const value of [...call.args, call.block]) if (value instanceof Closure) perhapsInvoke(value, call);
    return host;
  };
  const other = (name: string): Value => {
    if (DOORS.test(name)) return Unknown.from({ kind: "live", label: "the connection" }, name);
    return /^(then|catch|finally)$/.test(name) || isSchemaVerb(name) || isVagueVerb(name) ? undefined : pass;
  };
  const host: Host = new Host(label, aliased(methods), { isOpaque: true, other, settle: () => UNKNOWN });
  return host;
}

/** For a connection: the members that start a query. */
export const startingQueries =
  (names: RegExp, query: () => Host) =>
  (name: string): Value =>
    names.test(name) ? query().find(name) : undefined;

/** A package of which syncguard supplies some members. */
export const packageWith = (name: string, members: Record<string, Value>): Host =>
  new Host(name, members, { other: (other) => new Unknown(other, new Unknown(name)) });
