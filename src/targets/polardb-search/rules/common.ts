import { code } from "../../../base/text.js";
import type { Binlog } from "../../../binlog/binlog.js";
import type { ColumnName } from "../../../binlog/query-scope.js";
import { type Logging, loggingOf } from "../../../binlog/rows.js";
import type { Step } from "../../../replay/step.js";
import { type CaseName, type Facts, makeRuling, type Rule, type Ruling } from "../../../rules/rule.js";
import type { TableChange } from "../../../schema/change.js";
import { type Column, covers, rowKeys, type Table } from "../../../schema/table.js";
import { sameName } from "../../../sql/names.js";
import type { ColumnUse, TableUse } from "../model/use.js";

const GUIDE = "https://www.alibabacloud.com/help/en/polardb/polardb-for-mysql/user-guide";

export const DDL_PAGE = `${GUIDE}/ddl-change-rules-and-practices`;

export const VIEWS_PAGE = `${GUIDE}/automatically-synchronize-data-to-polarsearch-using-autoetl`;

export const REBUILD = "Rebuild the view.";

export const documented = { basis: "documented", source: DDL_PAGE } as const;

export const inferred = { basis: "inferred", source: DDL_PAGE } as const;

export const harmless = { ...documented, class: "normal", remedy: "" } as const;

export const caveat = { class: "normal", basis: "inferred", warns: true } as const;

export const viewLabel = (link: string | null): string =>
  link === null ? "any Search View on the table" : `Search View ${code(link)}`;

/** What a connection must set again before a view sees the rows that it writes. */
const FOR_WHOLE_ROWS: Record<Logging, string | undefined> = {
  rows: undefined,
  "partial rows": "SET binlog_row_image = 'FULL'",
  statements: "SET binlog_format = 'ROW'",
  nothing: "SET sql_log_bin = 1",
};

/** For a remedy that writes rows, which is of no use unless they are logged. */
export function withLogging(ruling: Ruling, { settings }: Step): Ruling {
  const setting = FOR_WHOLE_ROWS[loggingOf(settings)];
  if (!setting || !ruling.remedy) return ruling;
  return {
    ...ruling,
    remedy: `Run ${code(setting)} first, or the view sees no row that is written here. ${ruling.remedy}`,
  };
}

/** Where a change stands. `siblings` are all that its statement does to the table. */
interface Surroundings {
  step: Step;
  siblings: readonly TableChange[];
  binlog: Binlog;
}

/** One change, as one view meets it. */
export class ViewChange {
  constructor(
    private readonly change: TableChange,
    private readonly reading: TableUse,
    private readonly around: Surroundings,
  ) {}

  /** Whether a DELETE has just removed the rows that the change does. */
  get wasEmptied(): boolean {
    return this.around.binlog.deletions.covers(this.around.step, this.change);
  }

  /** The column that a column's values were copied to. */
  twinOf(column: string): ColumnName | undefined {
    return this.around.binlog.copies.twinOf({ table: this.table, column });
  }

  get isDeclared(): boolean {
    return this.reading.link !== null;
  }

  get table(): Table {
    return this.change.table;
  }

  say<R extends Rule>(rule: R, facts: Facts = {}, circumstance?: CaseName<R>): Ruling {
    const { link } = this.reading;
    const all = { ...facts, table: code(this.table.name), view: viewLabel(link) };
    return makeRuling(rule, link, this.change.span, all, circumstance);
  }

  /** The same, for a rule whose remedy is to write rows. */
  sayToWrite<R extends Rule>(rule: R, facts: Facts = {}, circumstance?: CaseName<R>): Ruling {
    return withLogging(this.say(rule, facts, circumstance), this.around.step);
  }

  column(name: string): Facts {
    return { column: code(`${this.table.name}.${name}`) };
  }

  isRowKey(name: string): boolean {
    return rowKeys(this.table).some((index) => covers(index, name));
  }

  /** A view depends on its tables' keys, whether or not it selects them. */
  use(name: string, column: Column | undefined): ColumnUse | undefined {
    const use = this.reading.use(name, column);
    return use && this.isRowKey(name) ? { ...use, role: "key" } : use;
  }

  takesReadName(name: string): boolean {
    const use = this.reading.use(name, undefined);
    const frees = (change: TableChange): boolean =>
      (change.kind === "drop-column" || change.kind === "rename-column") && sameName(change.name, name);
    return use !== undefined && (use.vacated || this.around.siblings.some(frees));
  }
}
