import { caveat, DDL_PAGE, DM_SOURCE, type DmRule, drifts, pauses } from "./common.js";

const skipped = { class: "skipped", basis: "documented", source: DDL_PAGE, remedy: "" } as const;
const parser = `${DM_SOURCE}/syncer/ddl.go`;

/** Statements that are not about a table's definition. */
export const SKIPS = {
  trigger: {
    ...skipped,
    id: "dm/trigger",
    title: "Create or drop a trigger",
    message: "DM copies the rows that a trigger writes, not the trigger.",
  },
  procedure: {
    ...skipped,
    id: "dm/procedure",
    title: "Create, alter or drop a procedure",
    message: "DM copies the rows that a procedure writes, not the procedure.",
  },
  function: {
    ...skipped,
    id: "dm/function",
    title: "Create, alter or drop a function",
    message: "DM does not copy functions, so queries on TiDB cannot call it.",
  },
  event: {
    ...skipped,
    id: "dm/event",
    title: "Create, alter or drop an event",
    message: "DM copies the rows that an event writes, not the event.",
  },
  view: {
    ...skipped,
    id: "dm/view",
    title: "Create, alter, drop or rename a view",
    message: "DM does not copy views.",
    remedy: "Run the statement on TiDB too if the view is used there.",
    cases: {
      renamed: {
        ...pauses,
        when: "`RENAME TABLE` names a view",
        message: "{task} pauses, because it sends this as a table rename and TiDB has no view {table}.",
        remedy: "Drop the view and create it under its new name.",
      },
    },
  },
  tablespace: {
    ...skipped,
    id: "dm/tablespace",
    title: "Create, alter or drop a tablespace",
    message: "DM does not copy tablespaces, since TiDB has none.",
  },
  account: {
    ...skipped,
    id: "dm/account",
    title: "Manage users, roles or privileges",
    message: "DM does not copy accounts or privileges.",
    remedy: "Make the same change on TiDB if the account is used there.",
    cases: { role: { when: "It is about a role", basis: "source" } },
  },
  flush: { ...skipped, id: "dm/flush", title: "Flush", message: "DM skips `FLUSH`." },
  savepoint: { ...skipped, id: "dm/savepoint", title: "Set a savepoint", message: "DM skips savepoints." },
  maintenance: {
    ...skipped,
    id: "dm/maintenance",
    title: "Optimize, analyze or repair a table",
    message: "DM skips table maintenance.",
  },
  temporary: {
    ...skipped,
    id: "dm/temporary-table",
    title: "Create, alter or drop a temporary table",
    message: "Temporary tables never reach TiDB.",
  },
  server: {
    ...skipped,
    id: "dm/server",
    title: "Change the server's own objects",
    basis: "source",
    source: parser,
    message: "MySQL keeps this out of the binlog, so DM never sees it.",
    cases: {
      logged: {
        ...caveat,
        when: "`ALTER INSTANCE`, or a logfile group",
        basis: "inferred",
        message: "{task} may pause, because MySQL logs this and TiDB's parser is not known to read it.",
        remedy: "Run it after `SET sql_log_bin = 0`, on each MySQL server.",
      },
    },
  },
  polardb: {
    id: "dm/polardb",
    title: "A Search View or another PolarDB statement",
    class: "normal",
    basis: "inferred",
    source: DDL_PAGE,
    message: "This changes no table that DM copies.",
    remedy: "",
  },
  comment: {
    ...pauses,
    id: "dm/comment",
    title: "A comment in front of a statement that DM would skip",
    source: `${DM_SOURCE}/pkg/utils/util.go`,
    message: "{task} pauses, because the version comment hides {statement} from its skip list and it cannot run it.",
    remedy: "Write the statement without `/*! … */`.",
    cases: {
      ordinary: {
        when: "It is an ordinary comment, which only some migration tools send to the server",
        class: "skipped",
        warns: true,
        message:
          "{task} pauses if your migration tool sends the comment with {statement}: DM skips only the bare statement.",
        remedy: "Remove the comment, or move it into the statement after its first two words.",
      },
    },
  },
  unlogged: {
    ...drifts,
    id: "dm/sql-log-bin",
    title: "A change made with `sql_log_bin` off",
    source: parser,
    message: "{task} drifts: with `sql_log_bin` off, this change to {table} never reaches TiDB.",
    remedy: "Leave `sql_log_bin` on, or make the same change on TiDB.",
  },
  statementFormat: {
    ...drifts,
    id: "dm/binlog-format",
    title: "Rows written with a `binlog_format` other than ROW",
    source: parser,
    message: "{task} drifts: it skips writes that are logged as statements, so these rows of {table} never reach TiDB.",
    remedy: "Leave `binlog_format` at `ROW`.",
  },
} satisfies Record<string, DmRule>;
