import { caveat, DDL_PAGE, DM_SOURCE, type DmRule, DOCS, pauses, TIDB_SOURCE } from "./common.js";

const EXECUTOR = `${TIDB_SOURCE}/ba606037/pkg/ddl/executor.go`;
const SPLITTER = `${DM_SOURCE}/pkg/parser/common.go`;
const ELSEWHERE = "Or have the task's owner filter it out first.";

const plain = {
  class: "normal",
  basis: "documented",
  source: DDL_PAGE,
  message: "DM runs it on TiDB.",
  remedy: "",
} as const;
const guarded = { when: "It has the guard already", class: "normal", message: "DM runs it on TiDB." } as const;
const rewritten = (guard: string) =>
  ({ ...plain, class: "rewritten", message: `DM adds \`${guard}\`.`, cases: { guarded } }) as const;

/** Databases, tables, keys and partitions. */
export const TABLES = {
  createDatabase: { ...rewritten("IF NOT EXISTS"), id: "dm/create-database", title: "Create a database" },
  dropDatabase: { ...rewritten("IF EXISTS"), id: "dm/drop-database", title: "Drop a database" },
  alterDatabase: { ...plain, id: "dm/alter-database", title: "Alter a database" },
  createTable: { ...rewritten("IF NOT EXISTS"), id: "dm/create-table", title: "Create a table" },
  dropTable: { ...rewritten("IF EXISTS"), id: "dm/drop-table", title: "Drop a table" },
  dropIndex: { ...rewritten("IF EXISTS"), id: "dm/drop-index", title: "`DROP INDEX … ON`" },
  truncate: { ...plain, id: "dm/truncate", title: "Truncate a table" },
  renameTable: { ...plain, id: "dm/rename-table", title: "Rename a table" },
  alterTable: { ...plain, id: "dm/alter-table", title: "Any other clause of `ALTER TABLE`" },
  syntax: {
    ...pauses,
    id: "dm/syntax",
    title: "MySQL syntax that TiDB's parser lacks",
    source: `${DM_SOURCE}/syncer/ddl.go`,
    message: "{task} pauses, because it cannot parse {what}. That happens even for a table that it does not copy.",
    remedy: "{instead}",
  },
  createTableSelect: {
    ...pauses,
    id: "dm/create-table-select",
    title: "`CREATE TABLE … SELECT`",
    source: "https://github.com/pingcap/tiflow/issues/12409",
    message: "{task} pauses, because it cannot parse the way that MySQL 8.0.21 and later log `CREATE TABLE … SELECT`.",
    remedy: "Use `CREATE TABLE`, then `INSERT … SELECT`.",
  },
  clauseOrder: {
    ...pauses,
    id: "dm/clause-order",
    title: "Clauses that work only when MySQL resolves them together",
    source: SPLITTER,
    message: "{task} pauses, because it runs the clauses one at a time, and at this one the {what} {name} {problem}.",
    remedy: "Order the clauses so that each works on its own.",
  },
  dropPrimaryKey: {
    ...pauses,
    id: "dm/drop-primary-key",
    title: "Drop a clustered primary key",
    source: EXECUTOR,
    message: "{task} pauses, because TiDB stores {table} by its primary key and cannot drop that key.",
    remedy: "Create a new table with the key that you want, copy the rows, and swap the names.",
    cases: {
      unknown: {
        when: "Before TiDB 6.4, the key's columns are unknown",
        class: "type-dependent",
        message: "{task} pauses if the primary key of {table} is one integer column, which the history does not show.",
      },
    },
  },
  addIndex: {
    ...plain,
    id: "dm/add-index",
    title: "Add an index",
    cases: {
      lost: {
        ...caveat,
        when: "It stands in an `ADD ( … )` list with several columns",
        message: "{task} drifts: it drops this key when it splits the list, so TiDB never gets it.",
        remedy: "Give the key an `ADD` clause of its own.",
      },
      fulltext: {
        ...caveat,
        when: "It is a FULLTEXT index in `CREATE TABLE` or `ALTER TABLE`",
        message: "{task} carries on, but TiDB builds no FULLTEXT index.",
        remedy: "Do not rely on `MATCH … AGAINST` in TiDB.",
      },
      createFulltext: {
        ...pauses,
        when: "`CREATE FULLTEXT INDEX`",
        message: "{task} pauses, because TiDB rejects `CREATE FULLTEXT INDEX`.",
        remedy: "Use `ALTER TABLE … ADD FULLTEXT`, which TiDB accepts and ignores.",
      },
    },
  },
  dropConstraint: {
    ...caveat,
    id: "dm/drop-constraint",
    title: "`DROP CONSTRAINT` of a key",
    source: SPLITTER,
    message:
      "{task} drifts: it sends this as `DROP CHECK`, so a key named {name} stays in TiDB and goes on refusing rows.",
    remedy: "Write {instead}.",
  },
  foreignKey: {
    ...caveat,
    id: "dm/foreign-key",
    title: "A foreign key that cascades",
    source: `${DM_SOURCE}/pkg/conn/basedb.go`,
    message: "{task} drifts whenever {action} fires: MySQL does not log what a cascade does to {table}.",
    remedy: "Have the application change the child rows itself.",
    cases: {
      checked: {
        ...pauses,
        when: "Any foreign key, from 8.5.6, when the task sets `foreign_key_checks`",
        message: "{task} pauses, because it takes no new foreign key while its session has `foreign_key_checks` on.",
        remedy: "Leave the key out, or have the task's owner apply it while the task is stopped.",
      },
    },
  },
  tableOption: {
    ...pauses,
    id: "dm/table-option",
    title: "A table option or rebuild that TiDB lacks",
    source: EXECUTOR,
    message: "{task} pauses, because it cannot apply {what} on TiDB.",
    remedy: `Leave it out. \`ENGINE = InnoDB\` rebuilds a table without the pause. ${ELSEWHERE}`,
  },
  transportTablespace: {
    ...pauses,
    id: "dm/transport-tablespace",
    title: "Discard or import a tablespace",
    source: EXECUTOR,
    message: "{task} pauses, because TiDB has no tablespaces. The rows that come or go are not in the binlog either.",
    remedy: "Move the rows with `DELETE` and `INSERT … SELECT`.",
  },
  partition: {
    ...plain,
    id: "dm/partition",
    title: "Change partitions",
    source: EXECUTOR,
    basis: "source",
    cases: {
      analyze: { when: "`ANALYZE` or `CHECK PARTITION`", class: "skipped", message: "DM does not send this to TiDB." },
      maintenance: {
        ...pauses,
        when: "`OPTIMIZE`, `REPAIR` or `REBUILD PARTITION`",
        message: "{task} pauses, because TiDB rejects {what}.",
        remedy: "Add `NO_WRITE_TO_BINLOG` after `PARTITION`, or use `OPTIMIZE TABLE`, which DM skips.",
      },
      unlogged: {
        when: "The same with `NO_WRITE_TO_BINLOG`",
        class: "skipped",
        message: "MySQL keeps this out of the binlog, so DM never sees it.",
      },
      version: {
        ...pauses,
        when: "TiDB is older than 6.5 (`EXCHANGE`), 7.1 (`REORGANIZE`, `COALESCE`) or 7.5 (`PARTITION BY`, `REMOVE`)",
        basis: "documented",
        message: "{task} pauses, because {what} needs TiDB {version} or later.",
        remedy: "Create a new table with these partitions, copy the rows, and swap the names. Or upgrade TiDB.",
      },
      stale: {
        ...caveat,
        when: "`ADD` or `DROP PARTITION` follows a `REORGANIZE` or `PARTITION BY`",
        message: "{task} may pause, because its own record of {table} misses the earlier repartitioning.",
        remedy: "Have the task's owner run `binlog-schema update` for the table first.",
      },
      subpartitions: {
        ...caveat,
        when: "It has subpartitions",
        basis: "documented",
        message:
          "{task} carries on, but TiDB does not support subpartitions, so {table} is laid out differently there.",
        remedy: "Use one level of partitions.",
      },
    },
  },
  collation: {
    ...pauses,
    id: "dm/collation",
    title: "A collation that TiDB lacks",
    basis: "documented",
    source: `${DOCS}/character-set-and-collation`,
    message: "{task} pauses, because TiDB has no collation {collation}.",
    remedy: "Use {instead}.",
    cases: {
      version: {
        when: "`utf8mb4_0900_ai_ci` or `utf8mb4_0900_bin` before TiDB 7.4",
        message: "{task} pauses, because the collation {collation} needs TiDB 7.4 or later.",
      },
    },
  },
} satisfies Record<string, DmRule>;
