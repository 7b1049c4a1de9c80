import type { Source } from "../base/source.js";
import type { Operation } from "../replay/operation.js";
import type { Spelling } from "../replay/spelling.js";
import type { Tree } from "../repo/tree.js";

/** What knows one migration tool: how to recognise it, its order, and the operations in a file. */
export interface MigrationReader<State = unknown> {
  format: string;
  /** Files that are its migrations wherever they stand, going by their names. */
  claims?(path: string): boolean;
  /** The files in code that it reads, once it has recognised their folder. */
  reads?: RegExp;
  /** The history that a file belongs to, for a tool whose layout says so. */
  findRoot?(path: string, tree: Tree): string | undefined;
  /** One history holds the folders of a whole project. */
  spansFolders?: boolean;
  /** Files in its own language that show the whole schema. */
  snapshots?(folder: Folder): string[];
  recognises(folder: Folder): boolean | Promise<boolean>;
  arrange(folder: Folder): Arrangement | Promise<Arrangement>;
  /** Needs no catalog, so the base's and the head's operations can be compared. */
  read(file: Source, folder: Folder): Promise<ChangeSet<State>[]>;
  /** What the tool itself remembers along a history. */
  state?: { start(): State; fork(state: State): State };
  /** For a tool whose migrations are files of SQL. One in code names its own with each program. */
  spelling?(folder: Folder): Spelling;
  /** The tool skips or refuses a new file that sorts before one that has run. */
  needsOrder?: boolean;
  /** The tool does not look into subfolders. */
  readsOneLevel?: boolean;
  /** The tool knows this file by its path, so it runs again when it is moved. */
  knowsByPath?(text: string): boolean;
  /** The database that the tool's own files name. */
  findDialect?(folder: Folder): Promise<string | undefined>;
}

/** What a tool records as one unit. Most files are one. */
export interface ChangeSet<State = unknown> {
  id: string;
  /** It runs again whenever it changes. */
  repeatable: boolean;
  /** It runs in every deployment, before or after the new migrations. */
  always?: "before" | "after" | undefined;
  up: Operation<State>[];
  down: Operation<State>[];
}

export interface Migration {
  path: string;
  /** What the tool records it by. A file that is renamed but keeps this does not run again. */
  version: string;
  /** A repeatable one runs again whenever its text changes. */
  kind: "up" | "down" | "repeatable";
  /** The versions that it squashes. It does not run where they have. */
  standsFor?: string[];
  /** The other files that it runs. */
  includes?: string[];
}

/** A file of a history's folder that is SQL, or a migration in another language. */
export interface Candidate {
  path: string;
  /** The path below the history's folder. */
  name: string;
}

export interface Folder {
  tree: Tree;
  path: string;
  candidates: readonly Candidate[];
  /** Every file's path below the folder, metadata included. */
  names: readonly string[];
  /** Empty for a file that is missing. */
  read(name: string): Promise<string>;
  placeholders: Readonly<Record<string, string>>;
  tablePrefix?: string | undefined;
}

/** Why a file is not reviewed. */
export interface Omission {
  reason: string;
  /** Its author probably means it to run. */
  warns?: boolean;
}

export interface Arrangement {
  /** In the order in which they run. */
  migrations: Migration[];
  ignored?: Map<string, Omission>;
  /** A dump that the tool loads before its first migration. */
  baseline?: string | undefined;
}
