import { groupBy, remembered, unique } from "../../base/collections.js";
import { TimedOut } from "../../base/deadline.js";
import { errorMessage } from "../../base/errors.js";
import { LIMITS, MIB } from "../../base/limits.js";
import { Source } from "../../base/source.js";
import { clip, oneLine } from "../../base/text.js";
import { basename, dirname, folderNames, leavesRoot } from "../../repo/paths.js";
import type { Tree } from "../../repo/tree.js";
import { isDependencyFolder, isSql } from "../file-kinds.js";
import type { Language } from "./languages/language.js";
import { descendants, type Syntax, textIn } from "./syntax.js";

/** A file of code, and the files of the repository that it imports. */
export interface Module {
  source: Source;
  syntax: Syntax;
  /** What its text imports, as it is written. */
  specifiers: readonly string[];
  sqlNames: readonly string[];
  /** By the name under which it imports them. */
  imports: Map<string, Module | UnreadFile>;
  /** The texts of the files of SQL whose names it holds, by their paths. */
  sqlFiles: Map<string, string>;
  /** The imports that it gets without asking. */
  preloaded: readonly string[];
}

/** How a project finds its code, beyond what its language does. */
export interface Autoloader {
  /** The files that a name in the file at `path` may mean. Undefined leaves it to the language. */
  locate(specifier: string, path: string): string[] | undefined;
  /** What every file imports whole. */
  preloaded?: readonly string[];
  /** Whether a file that an import leads to is worth following. By default, all are. */
  follows?(source: Source): boolean;
}

/** A file of the repository whose code is not known, so that a call of it may do anything. */
export interface UnreadFile {
  path: string;
  problem: string;
}

type Parsed = Pick<Module, "syntax" | "specifiers" | "sqlNames">;

function parse(text: string, language: Language): Parsed | Error {
  try {
    const syntax = language.parse(text);
    const nodes = descendants(syntax);
    const specifiers = nodes.flatMap((node) => (node.kind === "import" ? node.module : []));
    const paths = nodes.flatMap((node) => textIn(node) ?? []).filter((text) => text.endsWith(".sql"));
    return { syntax, specifiers: unique(specifiers), sqlNames: unique(paths.map((path) => basename(path))) };
  } catch (error) {
    if (error instanceof RangeError || error instanceof TimedOut) return new Error("it nests too deeply");
    return new Error(`it has a syntax error (${clip(oneLine(errorMessage(error)), 200)})`);
  }
}

/** A backtest meets the same files in commit after commit. What was used longest ago makes room. */
class ParsedTexts {
  private readonly byText = new Map<string, Parsed | Error>();
  private length = 0;

  constructor(private readonly language: Language) {}

  get(text: string): Parsed | Error {
    const parsed = this.byText.get(text) ?? parse(text, this.language);
    if (!this.byText.delete(text)) this.length += text.length;
    this.byText.set(text, parsed);
    for (const oldest of this.byText.keys()) {
      if (this.length <= LIMITS.parsedCodeBytes) break;
      this.byText.delete(oldest);
      this.length -= oldest.length;
    }
    return parsed;
  }
}

const PARSED = new Map<Language, ParsedTexts>();

/** Throws, with a message that names the cause. */
export function parseModule(source: Source, language: Language): Module {
  if (source.text.length > LIMITS.codeBytes) throw new Error(`it is larger than ${LIMITS.codeBytes / MIB} MiB`);
  const parsed = remembered(PARSED, language, () => new ParsedTexts(language)).get(source.text);
  if (parsed instanceof Error) throw parsed;
  return { source, ...parsed, imports: new Map(), sqlFiles: new Map(), preloaded: [] };
}

const TOO_FAR = "it is imported through more files than syncguard follows";

/** Loads the imports of one history's files. Only the repository's own are read, and each once. */
export class Modules {
  private readonly byPath = new Map<string, Module | UnreadFile | undefined>();
  private readonly linked = new Map<Module, number>();
  private readonly located = new Map<string, Promise<string | undefined>>();
  private sqlPaths: Map<string, string[]> | undefined;

  constructor(
    private readonly tree: Tree,
    private readonly language: Language,
    private readonly autoloader?: Autoloader,
  ) {}

  /** Undefined for a file that is not worth following. */
  async load(path: string): Promise<Module | UnreadFile | undefined> {
    if (!this.byPath.has(path)) this.byPath.set(path, await this.read(path));
    return this.byPath.get(path);
  }

  private async read(path: string): Promise<Module | UnreadFile | undefined> {
    const { text, problem = "" } = await this.tree.read(path);
    if (text === undefined) return { path, problem };
    const source = new Source(path, text);
    try {
      return this.autoloader?.follows?.(source) === false ? undefined : parseModule(source, this.language);
    } catch (error) {
      return { path, problem: errorMessage(error) };
    }
  }

  private locate(specifier: string, from: string): Promise<string | undefined> {
    return remembered(this.located, `${dirname(from)}\0${specifier}`, async () => {
      const paths =
        this.autoloader?.locate(specifier, from) ?? (await this.language.locate(specifier, from, this.tree));
      const isOwnFile = (path: string): boolean =>
        !leavesRoot(path) && this.tree.kind(path) === "file" && !folderNames(path).some(isDependencyFolder);
      return paths.find(isOwnFile);
    });
  }

  /** Code is followed without waiting, so what it may read is loaded first. */
  private async loadSql({ sqlNames, sqlFiles }: Module): Promise<void> {
    for (const name of sqlNames) {
      this.sqlPaths ??= groupBy(this.tree.list(".", isDependencyFolder).filter(isSql), (path) => basename(path));
      for (const path of this.sqlPaths.get(name)?.slice(0, LIMITS.importedFiles) ?? []) {
        const { text, problem } = await this.tree.read(path);
        if (text !== undefined && !problem) sqlFiles.set(path, text);
      }
    }
  }

  /** Follows imports, nearest first, within the limits. */
  async link(main: Module): Promise<void> {
    const depths = new Map([[main, LIMITS.importDepth as number]]);
    for (const [module, depth] of depths) {
      if (depth <= (this.linked.get(module) ?? -1)) continue;
      const isPastLimit = depth === 0 || depths.size > LIMITS.importedFiles;
      this.linked.set(module, isPastLimit ? 0 : depth);
      await this.loadSql(module);
      module.preloaded = this.autoloader?.preloaded ?? [];
      for (const specifier of [...module.preloaded, ...module.specifiers]) {
        const path = await this.locate(specifier, module.source.path);
        if (path === undefined || path === module.source.path) continue;
        const imported = isPastLimit && !this.byPath.has(path) ? { path, problem: TOO_FAR } : await this.load(path);
        if (imported) module.imports.set(specifier, imported);
        if (imported && "syntax" in imported && !depths.has(imported)) depths.set(imported, Math.max(0, depth - 1));
      }
    }
  }
}
