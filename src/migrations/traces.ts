import type { Diff } from "../repo/diff.js";
import type { Tree } from "../repo/tree.js";

/** What a tool leaves in a repository. Histories are found by these, and by the names that all tools share. */
export interface Traces {
  /** The name of a folder that holds its migrations. */
  folder?: string;
  /** A file that it keeps with its migrations, by its path below their folder. */
  metadata?: string;
  /** The name of its config file, and a global pattern whose first group is a folder of migrations. */
  config?: { name: RegExp; folder: RegExp };
  /** The name of a file in which it is told the database. */
  connection?: RegExp;
  /** The names of its migrations, where they do not start with a number. */
  name?: RegExp;
  /** What marks a file of SQL as its own. */
  sql?: RegExp;
  /** What shows that a file of code is one of its migrations. */
  code?: RegExp;
  /** What shows that any code has its schema builder at hand. */
  builder?: RegExp;
  /** The history that a file belongs to, for a tool whose layout says so. */
  findRoot?(path: string, tree: Tree): string | undefined;
  documents?: Documents;
  models?: ModelSchema;
}

/** Migrations that are files of data, have any name, and include each other. All but `mark` match paths. */
export interface Documents {
  files: RegExp;
  /** One that includes the others. */
  index: RegExp;
  /** Its name alone shows that it is one. */
  certain: RegExp;
  /** Discovery opens one such file in each folder. */
  likely: RegExp;
  /** A review opens each such file that changes, and looks for `mark`. */
  possible: RegExp;
  mark: RegExp;
}

/** A schema of models that the tool can apply with no migration. */
export interface ModelSchema {
  files: RegExp;
  /** The nearest of these files marks its project. */
  projects: string[];
  /** Whether a changed file was a part of a schema for MySQL. */
  wasForMysql(diff: Diff, path: string, project: string): Promise<boolean>;
  /** How to get the SQL reviewed. */
  command(path: string): string;
}
