import { errorMessage } from "../../base/errors.js";
import { LIMITS, MIB } from "../../base/limits.js";
import { Source } from "../../base/source.js";
import { clip, oneLine } from "../../base/text.js";
import { dirname, folderNames, leavesRoot } from "../../repo/paths.js";
import type { Tree } from "../../repo/tree.js";
import { isDependencyFolder } from "../file-kinds.js";
import type { Language } from "./languages/language.js";
import { descendants, type Syntax } from "./syntax.js";

/** A file of code, and the files of the repository that it imports. */
export interface Module {
  source: Source;
  syntax: Syntax;
  /** By the name under which it imports them. */
  imports: Map<string, Module>;
}

/** A backtest meets the same files in commit after commit, and an edit reads a file's two versions. */
const parsed = new Map<Language, Map<string, Syntax>>();

function parse(text: string, language: Language): Syntax {
  const known = parsed.get(language) ?? new Map<string, Syntax>();
  const syntax = known.get(text) ?? language.parse(text);
  parsed.set(language, known.set(text, syntax));
  return syntax;
}

/** Throws, with a message that names the cause. */
export function parseModule(source: Source, language: Language): Module {
  if (source.text.length > LIMITS.codeBytes) throw new Error(`it is larger than ${LIMITS.codeBytes / MIB} MiB`);
  try {
    return { source, syntax: parse(source.text, language), imports: new Map() };
  } catch (error) {
    throw new Error(
      error instanceof RangeError
        ? "it nests too deeply"
        : `it has a syntax error (${clip(oneLine(errorMessage(error)), 200)})`,
    );
  }
}

/** Loads the imports of one history's files. Only the repository's own are read, and each once. */
export class Modules {
  private readonly byPath = new Map<string, Module | undefined>();
  private readonly linked = new Map<Module, number>();
  private readonly located = new Map<string, string | undefined>();

  constructor(
    private readonly tree: Tree,
    private readonly language: Language,
  ) {}

  /** Undefined for a file that is missing or cannot be parsed, which is then code that cannot be seen. */
  async load(path: string): Promise<Module | undefined> {
    if (!this.byPath.has(path)) {
      const { text } = await this.tree.read(path);
      try {
        this.byPath.set(path, text === undefined ? undefined : parseModule(new Source(path, text), this.language));
      } catch {
        this.byPath.set(path, undefined);
      }
    }
    return this.byPath.get(path);
  }

  private locate(specifier: string, from: string): string | undefined {
    const key = `${dirname(from)}\0${specifier}`;
    if (!this.located.has(key))
      this.located.set(
        key,
        this.language
          .locate(specifier, from, this.tree)
          .find(
            (path) =>
              !leavesRoot(path) && !folderNames(path).some(isDependencyFolder) && this.tree.kind(path) === "file",
          ),
      );
    return this.located.get(key);
  }

  /** Follows imports, nearest first, within the limits. */
  async link(main: Module): Promise<Module> {
    const depths = new Map([[main, LIMITS.importDepth as number]]);
    for (const [module, depth] of depths) {
      if (depth <= (this.linked.get(module) ?? 0) || depths.size > LIMITS.importedFiles) continue;
      this.linked.set(module, depth);
      for (const node of descendants(module.syntax)) {
        const path = node.kind === "import" ? this.locate(node.module, module.source.path) : undefined;
        const imported = path === undefined ? undefined : await this.load(path);
        if (!imported || node.kind !== "import") continue;
        module.imports.set(node.module, imported);
        if (!depths.has(imported)) depths.set(imported, depth - 1);
      }
    }
    return main;
  }
}
