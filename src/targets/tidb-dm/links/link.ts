import { SHADOW_TABLE, TRASH_TABLE } from "../../online-ddl.js";

export interface Pattern {
  text: string;
  matches(name: string): boolean;
}

export interface TablePattern {
  database: Pattern;
  table: Pattern;
}

export interface TableList {
  doDatabases: Pattern[];
  ignoreDatabases: Pattern[];
  doTables: TablePattern[];
  ignoreTables: TablePattern[];
}

/** With no `table`, it is about the whole schema. */
export interface Selector {
  name: string;
  database: Pattern;
  table: Pattern | undefined;
}

export interface Route extends Selector {
  toDatabase: string | undefined;
  toTable: string | undefined;
}

export interface Filter extends Selector {
  events: string[];
  sql: RegExp[];
  action: "Do" | "Ignore" | "Error";
}

/** One source of one task, reduced to what decides a verdict. */
export interface TaskLink {
  /** Undefined for the link that stands in when no task is declared. */
  task: { name: string; source: string; file: string; sources: number } | undefined;
  list: TableList;
  routes: Route[];
  /** In the order in which DM tries them. */
  filters: Filter[];
  shardMode: "pessimistic" | "optimistic" | undefined;
  strict: boolean;
  /** Both are empty when `online-ddl` is off. */
  shadowTables: RegExp[];
  trashTables: RegExp[];
  checksForeignKeys: boolean;
  removesAutoIncrement: boolean;
}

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
  checksForeignKeys: false,
  removesAutoIncrement: false,
};
