import type { NoticeRule, Rule } from "../../rules/rule.js";

const GUIDE = "https://www.alibabacloud.com/help/en/polardb/polardb-for-mysql/user-guide";
const DDL_PAGE = `${GUIDE}/ddl-change-rules-and-practices`;
const VIEWS_PAGE = `${GUIDE}/automatically-synchronize-data-to-polarsearch-using-autoetl`;

const REBUILD = "Rebuild the view.";
const DELETE_CATCHES =
  "The DELETE must come first, since afterwards there is nothing left to log. It fires triggers and cascades, keeps AUTO_INCREMENT, and writes every row to the binlog.";

const documented = { basis: "documented", source: DDL_PAGE } as const;
const inferred = { basis: "inferred", source: DDL_PAGE } as const;
const harmless = { ...documented, class: "normal", remedy: "" } as const;
const caveat = { class: "normal", basis: "inferred", warns: true } as const;
const unread = {
  when: "The view does not read the column",
  class: "normal",
  basis: "inferred",
  warns: false,
  message: "{view} does not read {column}.",
  remedy: "",
} as const;
const emptied = {
  ...caveat,
  when: "An unconditional DELETE has just removed the same rows",
  message:
    "The DELETE before this reaches {view}, but rows written between the two statements would stay in its index.",
  remedy: "Stop writes to {table} while the migration runs.",
} as const;

export const RULES = {
  addColumn: {
    ...harmless,
    id: "search/add-column",
    title: "Add a column",
    message: "{view} keeps syncing, without the new column {column}.",
    remedy: "To search on it, rebuild the view.",
    cases: {
      replaces: {
        when: "It takes the name of a column that the view read",
        class: "disrupted",
        basis: "inferred",
        message:
          "{column} is a new column under an old name. Its values change with no row events, so {view} keeps the old ones.",
        remedy: "Give the new column another name, or rebuild the view.",
      },
    },
  },
  dropColumn: {
    ...harmless,
    id: "search/drop-column",
    title: "Drop a column",
    warns: true,
    message: "{view} keeps syncing, but old documents keep {column} and new ones get null.",
    remedy: "If the old values must not stay searchable, rebuild the view without it.",
    cases: {
      filter: {
        when: "The view joins, filters or groups by it",
        class: "disrupted",
        basis: "inferred",
        message: "{view} joins, filters or groups by {column}. Once that reads as null, the wrong rows match.",
        remedy: "Rebuild the view without the column first, and drop it afterwards.",
      },
      key: {
        when: "It is part of the view's key",
        class: "disrupted",
        basis: "inferred",
        message: "{view} identifies its documents by {column}, and cannot do without it.",
        remedy: "Rebuild the view on another key first, and drop the column afterwards.",
      },
      unread,
    },
  },
  renameColumn: {
    ...documented,
    id: "search/rename-column",
    title: "Rename a column",
    class: "disrupted",
    message: "Renaming {column} stops {view} from syncing, because a view finds its columns by name.",
    remedy: "Add {to} now and drop {from} later, or rebuild the view.",
    cases: {
      replaces: {
        when: "The new name is that of a column that the view read",
        basis: "inferred",
        message:
          "{column} takes the name {to}, which {view} reads. Its values change with no row events, so the index keeps the old ones.",
        remedy: REBUILD,
      },
      respelled: {
        ...caveat,
        when: "Only the letter case changes",
        message: "Only the letter case of {column} changes. MySQL ignores that, but {view} may not.",
        remedy: "Check afterwards that the field is still filled.",
      },
      unread,
    },
  },
  changeType: {
    ...documented,
    id: "search/change-type",
    title: "Change a column's type",
    class: "type-dependent",
    message: "{column} becomes {after}, and the history does not show its old type. An incompatible type stops {view}.",
    remedy: "Add a `baseline` to the config so that the old type is known, or compare the two yourself.",
    cases: {
      documented: {
        when: "INT to TINYINT, or a longer VARCHAR",
        class: "normal",
        message: "{view} keeps syncing: {column} goes from {before} to the compatible {after}.",
        remedy: "",
      },
      compatible: {
        when: "Every new value fits what held the old type",
        class: "normal",
        basis: "inferred",
        message: "{view} keeps syncing: {column} goes from {before} to the compatible {after}. {why}",
        remedy: "",
      },
      undecided: {
        when: "It depends on the values or the index mapping",
        basis: "inferred",
        message: "{view} was built for {column} as {before}, and it becomes {after}. {why}",
        remedy: "Rebuild the view before such values occur.",
      },
      incompatible: {
        when: "Ordinary values of the new type cannot be converted",
        class: "disrupted",
        basis: "inferred",
        message: "Changing {column} from {before} to {after} breaks {view}. {why}",
        remedy: "Add a column of the new type instead, or rebuild the view.",
      },
      key: {
        when: "A key column changes in a way that is not compatible",
        class: "disrupted",
        basis: "inferred",
        message:
          "Changing {column} from {before} to {after} changes the key by which {view} identifies its documents. {why}",
        remedy: REBUILD,
      },
      unread,
    },
  },
  generatedColumn: {
    ...inferred,
    id: "search/generated-column",
    title: "Change a generated column's expression",
    class: "disrupted",
    message: "The new expression changes every value of {column} with no row events, so {view} keeps the old ones.",
    remedy: REBUILD,
  },
  columnAttributes: {
    ...harmless,
    id: "search/column-attributes",
    title: "Change a column's position, default, comment, character set, nullability or AUTO_INCREMENT",
    message: "{view} keeps syncing: {column} keeps its name and type.",
  },
  index: {
    ...harmless,
    id: "search/index",
    title: "Add, drop or change a secondary index",
    message: "{view} does not depend on this index.",
    cases: {
      rowKey: {
        when: "It is a unique key of a table with no primary key",
        class: "disrupted",
        basis: "inferred",
        message:
          "{table} has no primary key, so {view} tells its rows apart by the unique key {index}, which this removes.",
        remedy: "Keep the key, or rebuild the view on another.",
      },
    },
  },
  primaryKey: {
    ...documented,
    id: "search/primary-key",
    title: "Drop or change the primary key",
    class: "disrupted",
    message: "Changing the primary key of {table} stops {view} from syncing, because a view identifies rows by it.",
    remedy: "Add a unique index instead if that is enough, or rebuild the view.",
    cases: {
      added: {
        when: "The table gets its first primary key",
        basis: "inferred",
        message: "Giving {table} a primary key changes how {view} identifies its rows.",
      },
    },
  },
  truncate: {
    ...documented,
    id: "search/truncate",
    title: "TRUNCATE TABLE",
    class: "disrupted",
    message: "Truncating {table} leaves all its rows searchable in {view}, because a view cannot see TRUNCATE.",
    remedy: `Use {deletion} instead, or rebuild the view. ${DELETE_CATCHES}`,
    cases: { emptied },
  },
  dropPartition: {
    ...documented,
    id: "search/drop-partition",
    title: "DROP PARTITION",
    class: "disrupted",
    message: "Dropping a partition of {table} leaves its rows searchable in {view}, because a view cannot see them go.",
    remedy: `Run {deletion} before it, or rebuild the view. ${DELETE_CATCHES}`,
    cases: { emptied },
  },
  truncatePartition: {
    ...documented,
    id: "search/truncate-partition",
    title: "TRUNCATE PARTITION",
    class: "disrupted",
    message:
      "Truncating a partition of {table} leaves its rows searchable in {view}, because a view cannot see them go.",
    remedy: `Use {deletion} instead, or rebuild the view. ${DELETE_CATCHES}`,
    cases: { emptied },
  },
  exchangePartition: {
    ...documented,
    id: "search/exchange-partition",
    title: "EXCHANGE PARTITION",
    class: "disrupted",
    message: "Exchanging a partition swaps rows of {table} with no row events, so {view} keeps the old ones.",
    remedy: "Move the rows with INSERT and DELETE, or rebuild the view.",
  },
  repairPartition: {
    ...documented,
    id: "search/repair-partition",
    title: "REPAIR PARTITION",
    class: "disrupted",
    message: "Repairing a partition can change rows of {table} with no row events, which {view} cannot see.",
    remedy: REBUILD,
  },
  reorganizePartition: {
    ...harmless,
    id: "search/reorganize-partition",
    title: "REORGANIZE PARTITION",
    message: "{view} keeps syncing: the rows of {table} only move between partitions.",
    cases: {
      losesValues: {
        when: "The new LIST partitions hold fewer values",
        class: "disrupted",
        basis: "inferred",
        message:
          "No new partition takes {values}, so MySQL deletes those rows of {table} with no row events, and they stay searchable in {view}.",
        remedy: "Keep the values, or delete their rows with `DELETE FROM` first, or rebuild the view.",
      },
      unknownValues: {
        ...caveat,
        when: "The old LIST values are unknown",
        message:
          "The history does not show the old partitions of {table}. Rows of a value that is left out would stay searchable in {view}.",
        remedy: "Check that the new partitions list every old value.",
      },
    },
  },
  partitionLayout: {
    ...harmless,
    id: "search/partition-layout",
    title: "Partition, repartition, add, merge, analyze, check, optimize or rebuild partitions",
    message: "{view} keeps syncing: no row of {table} changes.",
  },
  importTablespace: {
    ...documented,
    id: "search/import-tablespace",
    title: "IMPORT TABLESPACE",
    class: "disrupted",
    message: "Importing a tablespace replaces rows of {table} with no row events, which {view} cannot see.",
    remedy: "Load the rows with INSERT, or rebuild the view.",
  },
  discardTablespace: {
    ...inferred,
    id: "search/discard-tablespace",
    title: "DISCARD TABLESPACE",
    class: "disrupted",
    message: "Discarding a tablespace removes rows of {table} with no row events, so they stay searchable in {view}.",
    remedy: REBUILD,
  },
  dropTablespace: {
    ...documented,
    id: "search/drop-tablespace",
    title: "DROP TABLESPACE",
    class: "disrupted",
    message:
      "A Search View cannot see the data of tablespace {tablespace} go, and the statement does not say which tables it held.",
    remedy:
      "Remove its rows with `DELETE FROM` first, or rebuild the views on its tables. If it is already empty, accept this.",
  },
  renameTable: {
    ...inferred,
    id: "search/rename-table",
    title: "Rename a table",
    class: "disrupted",
    message: "Renaming {table} stops {view} from syncing, because a view finds its tables by name.",
    remedy: "Keep the name, or rebuild the view.",
    cases: {
      swappedIn: {
        when: "Another table takes the name of one that the view read",
        message:
          "Another table takes the name {table}. Its rows arrive with no row events, so {view} keeps the old table's.",
        remedy: REBUILD,
      },
      onlineSwap: {
        ...caveat,
        when: "It is the cut-over of gh-ost or pt-online-schema-change, whose inner ALTER is judged on its own",
        message:
          "This swaps a copy in for {table}, as online schema change tools do. The vendor does not say whether {view} follows such a swap.",
        remedy: "Afterwards, check the view's status and compare its values with the table.",
      },
    },
  },
  dropTable: {
    ...inferred,
    id: "search/drop-table",
    title: "Drop a table",
    class: "disrupted",
    message: "Dropping {table} stops {view} from syncing, and its rows stay searchable.",
    remedy: "Drop the view first, or rebuild it without the table.",
  },
  dropDatabase: {
    ...inferred,
    id: "search/drop-database",
    title: "Drop a database",
    class: "disrupted",
    message: "Dropping the database {database} stops {view} from syncing, and its rows stay searchable.",
    remedy: "Drop the view first.",
  },
  table: {
    ...harmless,
    id: "search/table-options",
    title: "OPTIMIZE or ANALYZE a table, or change its options, character set or constraints",
    message: "{view} keeps syncing: no column, key or row of {table} changes.",
    cases: {
      blackhole: {
        when: "The engine becomes BLACKHOLE",
        class: "disrupted",
        basis: "inferred",
        message:
          "The BLACKHOLE engine discards every row of {table} with no row events, so they stay searchable in {view}.",
        remedy: REBUILD,
      },
    },
  },
  expiry: {
    ...inferred,
    ...caveat,
    id: "search/row-expiry",
    title: "A TTL, a lifecycle policy or archiving to OSS",
    message:
      "Rows that PolarDB expires or archives from {table} are not logged, so they would stay searchable in {view}.",
    remedy: "Remove old rows with `DELETE FROM`, or expire them in the index too.",
  },
  cascade: {
    ...inferred,
    ...caveat,
    id: "search/foreign-key",
    title: "Add a cascading foreign key",
    message: "Rows of {table} that {action} changes are not logged, so {view} will not see it happen.",
    remedy: "Change the child rows in the application, before the parent.",
  },
  unlogged: {
    ...inferred,
    id: "search/unlogged-write",
    title: "Write rows with `sql_log_bin = 0`",
    class: "disrupted",
    message: "With `sql_log_bin = 0`, this write to {table} never reaches {view}.",
    remedy: "Leave the binlog on, or rebuild the view.",
    cases: { assumed: { ...caveat, when: "No view is known to read the table" } },
  },
  createView: {
    id: "search/create-view",
    title: "CREATE SEARCH VIEW",
    class: "normal",
    basis: "documented",
    source: VIEWS_PAGE,
    message: "{view} will sync {tables}.",
    remedy: "",
    cases: {
      unworkable: {
        when: "It names an unknown column, a table with no primary or unique key, or a BIT or spatial column",
        class: "disrupted",
        message: "{view} cannot work: {problem}.",
        remedy: "Correct the view or its table.",
      },
      unknownTable: {
        ...caveat,
        when: "The history never created a table that it names",
        message: "{view} names {unknown}, which no migration creates.",
        remedy: "Check the spelling, or add a `baseline` to the config.",
      },
      opaque: {
        ...caveat,
        when: "Its query cannot be read",
        message: "The query of {view} could not be read ({problem}), so it is taken to read every column of {tables}.",
      },
    },
  },
  dropView: {
    ...documented,
    ...caveat,
    id: "search/drop-view",
    title: "DROP SEARCH VIEW",
    message: "Nothing replaces {view}, so searches on its index will go stale.",
    remedy: "Make sure that nothing queries the index any more.",
    cases: {
      succeeded: {
        when: "Another view has taken its place",
        basis: "documented",
        warns: false,
        message: "{successor} takes the place of {view}.",
        remedy: "Switch searches over before this runs.",
      },
    },
  },
} satisfies Record<string, Rule>;

export const NOTICES = {
  unknownName: {
    id: "search/unknown-name",
    title: "A view names a table or column that the history lacks",
    level: "warning",
    message:
      "The Search View {view} names {unknown}, which the migrations do not hold. Changes to what it really reads may go unnoticed: check the spelling, or add a `baseline`.",
  },
  opaque: {
    id: "search/view-query",
    title: "A view's query cannot be read",
    level: "notice",
    message:
      "The query of the Search View {view} could not be read ({problem}), so it is taken to read every column of {tables}.",
  },
} satisfies Record<string, NoticeRule>;
