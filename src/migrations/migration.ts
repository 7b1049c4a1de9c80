export const FORMATS = [
  "flyway",
  "golang-migrate",
  "pop",
  "goose",
  "dbmate",
  "sql-migrate",
  "liquibase",
  "prisma",
  "atlas",
  "drizzle",
  "plain",
] as const;
export type Format = (typeof FORMATS)[number];

export interface Migration {
  path: string;
  /** What the tool records it by. A file that is renamed but keeps this does not run again. */
  version: string;
  /** A repeatable one runs again whenever its text changes. */
  kind: "up" | "down" | "repeatable";
  /** Set when it is not SQL. */
  language?: string | undefined;
}

/** A file of a history's folder that is SQL, or a migration in another language. */
export interface Candidate {
  path: string;
  /** The path below the history's folder. */
  name: string;
  language: string | undefined;
}

export interface Folder {
  candidates: readonly Candidate[];
  /** Every file's path below the history's folder, metadata included. */
  names: readonly string[];
  read(name: string): Promise<string | undefined>;
}

export interface Arrangement {
  /** In the order in which they run. */
  migrations: Migration[];
  /** Files that look as if they were meant to run, with why they will not. */
  ignored: Map<string, string>;
}

/** How one family of tools names and orders its files. */
export interface Naming {
  formats: readonly [Format, ...Format[]];
  recognises(folder: Folder): boolean;
  arrange(folder: Folder): Arrangement | Promise<Arrangement>;
}
