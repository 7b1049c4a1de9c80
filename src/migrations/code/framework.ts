import { unique } from "../../base/collections.js";
import { errorMessage } from "../../base/errors.js";
import type { Span } from "../../base/source.js";
import { code } from "../../base/text.js";
import type { Operation } from "../../replay/operation.js";
import type { Spelling } from "../../replay/spelling.js";
import { perFolder } from "../project.js";
import { type Folder, type MigrationReader, oneSet } from "../reader.js";
import { Sender } from "../sending/sender.js";
import { NotKnown, PastLimit } from "../sending/unknown.js";
import { emptyCall, settle } from "./call.js";
import { Evaluator } from "./evaluator.js";
import { Exit } from "./flow.js";
import type { Language } from "./languages/language.js";
import { findMember } from "./members.js";
import { type Autoloader, type Module, Modules, parseModule } from "./modules.js";
import { descendants, type Syntax, syntaxIdentity } from "./syntax.js";
import { ClassValue, Closure, Unknown, type Value } from "./values.js";
import type { Words } from "./vocabulary.js";
import { Vocabulary } from "./vocabulary.js";

/** A tool whose migrations are code: a language, and what the tool's calls send. */
export interface Framework<State = unknown> {
  language: Language;
  spelling: Spelling;
  words?: Words;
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
function commentables(root: Syntax): Span[] {
  const nodes = descendants(root).filter(({ kind }) => kind !== "block");
  return nodes.flatMap((node) =>
    node.kind === "call" && node.callee.kind === "member"
      ? [node, { start: node.callee.key.start, end: node.end }]
      : node,
  );
}

/** Makes the function that reads a framework's files. */
export function codeReader<State>(framework: Framework<State>): MigrationReader<State>["read"] {
  const { language, spelling, words, autoloader, prepare } = framework;
  const vocabulary = new Vocabulary(words);
  const start = perFolder(async (folder) => {
    await language.load?.();
    const modules = new Modules(folder.tree, language, await autoloader?.(folder));
    const given = {
      placeholders: new Map(Object.entries(folder.placeholders)),
      types: new Map(Object.entries(folder.types ?? {})),
    };
    return { modules, given, step: await prepare(folder, modules) };
  });
  return async (source, folder) => {
    const { modules, given, step } = await start(folder);
    const at = source.whole;
    let main: Module;
    try {
      main = parseModule(source, language);
    } catch (error) {
      return oneSet([{ kind: "unread", at, identity: source.text, cause: "call", detail: errorMessage(error) }]);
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
        const evaluator = new Evaluator(
          language,
          vocabulary,
          main,
          given,
          (flow) => new Sender(at, schema, perform, flow),
        );
        runProgram(evaluator, direction, () => step(evaluator, direction, state));
      },
    });
    return [{ id: "", repeatable: false, up: [program("up")], down: [program("down")] }];
  };
}

/** Calls a migration's step with these arguments. Only a way back may be missing. */
export function runStep(evaluator: Evaluator, owner: Value, name: string, ...args: Value[]): void {
  const step = findMember(owner, name);
  if (step === undefined && evaluator.vocabulary.has("waysBack", name)) return;
  if (step === undefined || step instanceof Unknown) throw new NotKnown(`its ${code(name)} was not found`);
  settle(evaluator.calls.apply(step, emptyCall(evaluator).with(args, name), owner), evaluator);
}

/** The classes among some values that have a method of this name. */
export const classesWith = (values: Iterable<Value>, method: string): ClassValue[] =>
  unique(values)
    .filter((value) => value instanceof ClassValue)
    .filter((type) => findMember(type, method) instanceof Closure);
