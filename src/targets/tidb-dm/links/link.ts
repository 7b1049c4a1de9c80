import type { Answer } from "../../../base/answer.js";
import type { UserPattern } from "../../../base/patterns.js";
import { SHADOW_TABLE, TRASH_TABLE } from "../../../binlog/online.js";
import type { QualifiedName } from "../../../sql/ast.js";

export interface NamePattern {
  text: string;
  matches(name: string): Answer;
}

/** What is needed of a regular expression. */
export interface ExpressionFilter extends QualifiedName {
  id: string;
  /** Its expressions, each after its key. */
  text: string;
  /** In lower case. */
  columns: string[];
}

export interface TablePattern {
  database: NamePattern;
  table: NamePattern;
  line: number;
}

export interface TableList {
  doDatabases: NamePattern[];
  ignoreDatabases: NamePattern[];
  doTables: TablePattern[];
  ignoreTables: TablePattern[];
}

/** With no `table`, it is about the whole schema. */
export interface Selector {
  name: string;
  database: NamePattern;
  table: NamePattern | undefined;
}

export interface TaskRoute extends Selector {
  /** It appends a part of the source's, schema's or table's name to each row. */
  extracts: boolean;
  toDatabase: string | undefined;
  toTable: string | undefined;
}

export interface Filter extends Selector {
  events: string[];
  sql: UserPattern[];
  action: "Do" | "Ignore" | "Error";
}

/** One source of one task, reduced to what decides a verdict. */
export interface TaskLink {
  /** Undefined for the link that stands in when no task is declared. */
  task: { name: string; source: string; file: string; line: number; sources: number } | undefined;
  /** TiDB's host and port, if the task gives them. */
  server?: string | undefined;
  list: TableList;
  routes: TaskRoute[];
  /** In the order in which DM tries them. */
  filters: Filter[];
  shardMode: "pessimistic" | "optimistic" | undefined;
  strict: boolean;
  /** Both are empty when `online-ddl` is off. */
  shadowTables: UserPattern[];
  trashTables: UserPattern[];
  expressionFilters: ExpressionFilter[];
  readsBinlog: boolean;
  /** `collation_compatible: strict`. */
  addsCollations: boolean;
  checksForeignKeys: boolean;
  removesAutoIncrement: boolean;
}

/** What a source file adds to the tasks that name it. */
export interface DeclaredSource {
  kind: "source";
  id: string;
  isCaseSensitive: boolean;
  filters(ignoresCase: boolean): Filter[];
}

/** A source file, or one source of a task file. */
export type Declared =
  DeclaredSource | { kind: "task"; id: string; withSource(source: DeclaredSource | undefined): TaskLink };

export const linkName = ({ task }: TaskLink): string | null => (task ? `${task.name}/${task.source}` : null);

/** A task with DM's defaults, which replicates everything. */
export const ASSUMED_LINK: TaskLink = {
  task: undefined,
  list: { doDatabases: [], ignoreDatabases: [], doTables: [], ignoreTables: [] },
  routes: [],
  filters: [],
  shardMode: undefined,
  strict: false,
  shadowTables: [SHADOW_TABLE],
  trashTables: [TRASH_TABLE],
  expressionFilters: [],
  readsBinlog: true,
  addsCollations: false,
  checksForeignKeys: false,
  removesAutoIncrement: false,
};
