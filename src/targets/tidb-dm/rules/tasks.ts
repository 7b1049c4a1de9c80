import { caveat, DM_SOURCE, type DmRule, DOCS, drifts, pauses, TIDB_SOURCE } from "./common.js";

const skipped = { class: "skipped", basis: "source", remedy: "" } as const;
const leavesRows = {
  ...skipped,
  warns: true,
  remedy: "Delete the rows first, or remove them from TiDB yourself.",
} as const;

/** What a task's own settings do. */
export const TASKS = {
  list: {
    ...skipped,
    id: "dm/block-allow-list",
    title: "A table or database outside the task",
    source: `${TIDB_SOURCE}/dec3dec3/pkg/util/filter/filter.go`,
    message: "{task} does not copy {table}.",
    cases: {
      leaves: {
        ...drifts,
        when: "A rename takes a table out of the list",
        message: "{task} drifts: {other} is outside its list, so it skips the rename and TiDB's {table} goes stale.",
        remedy: "Add {other} to the task's block-allow list first.",
      },
      enters: {
        ...pauses,
        when: "A listed table is renamed from, or created `LIKE`, one outside the list",
        message:
          "{task} skips this because {other} is outside its list, and pauses at the first row that TiDB's {table} cannot take.",
        remedy: "Use a full `CREATE TABLE` and `INSERT … SELECT`, or add {other} to the task first.",
      },
      exchange: {
        ...drifts,
        when: "Only one side of an `EXCHANGE PARTITION` is listed",
        message:
          "{task} drifts: {other} is outside its list, so it skips the exchange and TiDB's {table} keeps its old rows.",
        remedy: "Move the rows with `DELETE` and `INSERT … SELECT`.",
      },
    },
  },
  filter: {
    ...skipped,
    id: "dm/event-filter",
    title: "An event that a filter stops",
    source: `${DM_SOURCE}/syncer/filter.go`,
    message: "{task} ignores this, by its filter {filter}.",
    cases: {
      rows: {
        ...leavesRows,
        when: "The ignored statement removes rows",
        message: "{task} ignores this, by its filter {filter}, so TiDB keeps the rows of {table}.",
      },
      misfit: {
        ...pauses,
        when: "Later rows need the ignored change",
        message:
          "{task} ignores this, by its filter {filter}, and pauses at the first row that TiDB's {table} cannot take.",
        remedy: "Make the same change on TiDB first, or take the event out of the filter.",
      },
      unknown: {
        when: "Whether later rows fit depends on an unknown definition",
        class: "type-dependent",
        message:
          "{task} ignores this, by its filter {filter}, and pauses if later rows do not fit the old {table}, which the history does not show.",
        remedy: "Give the history a `baseline`, or make the same change on TiDB first.",
      },
      error: {
        ...pauses,
        when: "The filter's action is `Error`",
        message: "{task} pauses, because its filter {filter} is set to stop at this statement ({event}).",
        remedy: "Agree the change with the task's owner, who can apply it on TiDB and skip the event.",
      },
    },
  },
  route: {
    ...pauses,
    id: "dm/route",
    title: "A table that two routes match",
    source: `${TIDB_SOURCE}/0854d246/pkg/util/regexpr-router/regexpr_router.go`,
    message: "{task} cannot route {table}, because {routes} both match it, and pauses.",
    remedy: "Choose a name that one route matches, or narrow the routes.",
    cases: {
      merged: {
        ...caveat,
        when: "Rows are removed from one of several tables that are routed into one",
        message: "{task} runs this on the merged table {target}, and drifts if that holds other tables' rows.",
        remedy: "Use `DELETE`, which removes only this table's rows.",
      },
    },
  },
  shard: {
    ...leavesRows,
    id: "dm/shard-merge",
    title: "A statement that shard merge ignores",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "{task} ignores this in {mode} shard mode, so it drifts: TiDB keeps the rows of {table}.",
    cases: {
      database: {
        when: "`ALTER DATABASE` in pessimistic mode",
        warns: false,
        message: "{task} ignores this in pessimistic shard mode.",
        remedy: "",
      },
      several: {
        ...pauses,
        when: "One statement renames several tables, or drops several in optimistic mode",
        message: "{task} pauses, because {mode} shard mode takes only one table in a statement.",
        remedy: "Write one statement for each table.",
      },
      rename: {
        ...pauses,
        when: "`RENAME TABLE` in optimistic mode",
        message: "{task} pauses, because optimistic shard mode cannot rename a table.",
        remedy: "Create the new table, and copy the rows with `INSERT … SELECT`.",
      },
      alterRename: {
        ...caveat,
        when: "`ALTER TABLE … RENAME TO` in optimistic mode",
        basis: "inferred",
        message: "{task} may pause: optimistic shard mode refuses `RENAME TABLE`, and this does the same.",
        remedy: "Create the new table, and copy the rows with `INSERT … SELECT`.",
      },
      strict: {
        ...pauses,
        when: "Strict optimistic mode meets a change that shards cannot make one at a time",
        message: "{task} pauses, because strict optimistic shard mode refuses to {what}.",
        remedy: "Add a new nullable column or index, move over to it, and drop the old one.",
      },
      ordered: {
        ...caveat,
        when: "Optimistic mode meets such a change, or pessimistic mode any change to a merged table",
        message:
          "{task} waits for every shard of {table} to run this, and pauses if they run their DDL in different orders.",
        remedy: "Run the migration on every shard before the next one.",
      },
      volatile: {
        ...caveat,
        when: "A new column's default is the time or a random value",
        basis: "documented",
        message: "{task} drifts: each shard and TiDB fill the new column's old rows with different values.",
        remedy: "Add the column with a constant default, and fill it with `UPDATE`.",
      },
    },
  },
  online: {
    ...skipped,
    id: "dm/online-ddl",
    title: "A table named like a working table of gh-ost or pt-osc",
    warns: true,
    source: `${DOCS}/feature-online-ddl`,
    message: "{task} takes {table} for a working table of gh-ost or pt-osc, so neither it nor its rows reach TiDB.",
    remedy: "If it is an ordinary table, give it a name that does not look like `_name_new` or `_name_old`.",
    cases: {
      cleanUp: {
        when: "It is dropped, or is the old half of a swap",
        warns: false,
        message: "{task} ignores {table} as a working table of gh-ost or pt-osc.",
        remedy: "",
      },
      retired: {
        when: "A table is renamed to or from a trash name, with no swap",
        message:
          "{task} ignores a rename to or from a name like `_name_old`, so it drifts: TiDB keeps its tables as they are.",
      },
      stored: {
        when: "A shadow table is altered",
        warns: false,
        message: "{task} keeps this, and runs it on {real} when the tables are swapped.",
        remedy: "",
      },
      swap: {
        when: "A shadow table replaces the real one",
        class: "normal",
        warns: false,
        message:
          "{task} runs the shadow table's DDL on {real}. Rows written only to the shadow table do not reach TiDB.",
        remedy: "",
      },
      empty: {
        ...pauses,
        when: "The same, and the shadow table was never altered",
        message: "{task} pauses, because it takes {table} for a shadow table and has no DDL stored for it.",
        remedy: "Give the table a name without the leading underscore.",
      },
      toShadow: {
        ...pauses,
        when: "A table is renamed to a shadow name",
        message: "{task} pauses, because it refuses a rename to a shadow table's name, such as {other}.",
        remedy: "Choose a name without the leading underscore.",
      },
    },
  },
} satisfies Record<string, DmRule>;
