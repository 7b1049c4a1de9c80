import type { Source } from "../base/source.js";
import type { Operation } from "../replay/operation.js";

/** What knows one migration tool: how to recognise it, its order, and the operations in a file. */
export interface MigrationReader<State = unknown> {
  format: string;
  /** The files besides SQL that it reads. */
  claims?(path: string): boolean;
  recognises(folder: Folder): boolean | Promise<boolean>;
  arrange(folder: Folder): Arrangement | Promise<Arrangement>;
  /** Needs no catalog, so the base's and the head's operations can be compared. */
  read(file: Source, folder: Folder): Promise<ChangeSet<State>[]>;
  /** What the tool itself remembers along a history. */
  state?: { start(): State; fork(state: State): State };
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
}

/** A file of a history's folder that is SQL, or a migration in another language. */
export interface Candidate {
  path: string;
  /** The path below the history's folder. */
  name: string;
}

export interface Folder {
  path: string;
  candidates: readonly Candidate[];
  /** Every file's path below the folder, metadata included. */
  names: readonly string[];
  /** Empty for a file that is missing. */
  read(name: string): Promise<string>;
  placeholders: Readonly<Record<string, string>>;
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
}
