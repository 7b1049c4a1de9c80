export const ORDERS = `
CREATE TABLE orders (id INT PRIMARY KEY, code VARCHAR(20) NOT NULL, note VARCHAR(20), total DECIMAL(8, 2), qty INT, views BIGINT,
  stock INT NOT NULL DEFAULT 5, paid TINYINT(1), state ENUM('new', 'sent'), placed DATETIME, due DATE, UNIQUE by_code (code));`;

const SOURCE = {
  "connector.class": "io.debezium.connector.mysql.MySqlConnector",
  "topic.prefix": "cdc",
  "database.include.list": "shop",
};
const JDBC = {
  "connector.class": "io.debezium.connector.jdbc.JdbcSinkConnector",
  "connection.url": "jdbc:postgresql://copy.example/reports",
  "topics.regex": "cdc\\.shop\\..*",
  "insert.mode": "upsert",
  "delete.enabled": "true",
  "primary.key.mode": "record_key",
  "schema.evolution": "basic",
  "collection.name.format": "${source.table}",
};
export const MYSQL = { "connection.url": "jdbc:mysql://copy.example/reports" };
export const NONE = { "schema.evolution": "none" };

/** The connector `feed` and the sink `reports`, which alone is judged. `later` has run since the table was made. */
export function pipeline(
  sinkSettings = {},
  { source: sourceSettings = {}, later = "", base = JDBC, compatibility = "none" } = {},
) {
  const [source, sink] = [
    { ...SOURCE, ...sourceSettings },
    { ...base, ...sinkSettings },
  ];
  const file = (name, config) => JSON.stringify({ name, config }, null, 2);
  return {
    history: ORDERS,
    config: `targets: [debezium]\ndebezium:\n  connectors: [connect]\n  compatibility: ${compatibility}\n`,
    files: {
      "connect/feed.json": file("feed", source),
      "connect/reports.json": file("reports", sink),
      "db/V1.1__later.sql": later,
    },
    link: "reports",
    source,
    sink,
    later,
  };
}

export const alter = (...clauses) => clauses.map((clause) => `ALTER TABLE orders ${clause}`);
/** What Django writes for a new field with a default. */
export const ADD_FIELD = alter("ADD extra INT DEFAULT 7 NOT NULL", "ALTER extra DROP DEFAULT").join("; ");
const NEW_TABLE = "CREATE TABLE refunds (id INT PRIMARY KEY, reason VARCHAR(20), amount DECIMAL(8, 2) NOT NULL)";
const KEEPS_NULLS = {
  "value.converter": "org.apache.kafka.connect.json.JsonConverter",
  "value.converter.replace.null.with.default": "false",
};

/** The live tests run these on the real sink. */
export const JDBC_EXAMPLES = [
  [
    "a sink into PostgreSQL",
    pipeline(),
    {
      "debezium/sink-column normal": alter(
        "ADD extra INT",
        "ADD extra VARCHAR(9) NOT NULL DEFAULT 'it is'",
        "DROP note",
        "DROP stock",
        "MODIFY note VARCHAR(200)",
        "MODIFY state ENUM('new', 'sent', 'lost')",
      ),
      "debezium/sink-column:required disrupted": alter(
        "ADD extra INT NOT NULL",
        "ADD extra DATE NOT NULL DEFAULT (CURDATE())",
      ),
      "debezium/sink-column normal, debezium/sink-column:required disrupted": ADD_FIELD,
      "debezium/sink-column:unfilled disrupted": alter(
        "ADD extra INT AS (id + 1)",
        "ADD extra DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP",
      ),
      "debezium/sink-column normal, debezium/sink-column:returns disrupted": alter(
        "DROP note",
        "ADD note VARCHAR(20)",
      ).join("; "),
      "debezium/sink-column normal, debezium/sink-column:mismatch disrupted": alter(
        "DROP qty",
        "ADD qty VARCHAR(20)",
      ).join("; "),
      "debezium/sink-column:unwritable disrupted": alter("ADD `order` INT"),
      "debezium/sink-column:renamed disrupted": alter("RENAME COLUMN note TO remark"),
      "debezium/sink-column:renameStops disrupted": alter("RENAME COLUMN code TO sku"),
      "debezium/sink-column:notNull disrupted": alter("DROP code", "MODIFY code VARCHAR(20) NULL"),
      "debezium/sink-column:mismatch disrupted": alter("MODIFY qty VARCHAR(20)", "MODIFY paid BOOLEAN"),
      "debezium/sink-column:narrow type-dependent": alter(
        "MODIFY qty BIGINT",
        "MODIFY total DECIMAL(12, 3)",
        "MODIFY due DATETIME",
      ),
      "debezium/sink-column:wraps type-dependent": alter("MODIFY views BIGINT UNSIGNED"),
      "debezium/sink-column:rounded type-dependent": alter("MODIFY total DECIMAL(7, 1)"),
      "debezium/sink-table normal": [NEW_TABLE, "DELETE FROM orders; TRUNCATE orders"],
      "debezium/sink-table:unwritable disrupted": "CREATE TABLE `user` (id INT PRIMARY KEY)",
      "debezium/sink-table:keyless disrupted": "CREATE TABLE refunds (id INT)",
      "debezium/sink-table:rekeyed disrupted": alter("DROP PRIMARY KEY, ADD PRIMARY KEY (id, code)"),
      "debezium/sink-table:renamed disrupted": "RENAME TABLE orders TO purchases",
      "debezium/sink-table:stale disrupted": "TRUNCATE orders",
    },
  ],
  [
    "a sink into PostgreSQL that adds nothing",
    pipeline(NONE),
    {
      "debezium/sink-column normal": alter("DROP note"),
      "debezium/sink-column:missing disrupted": alter(
        "ADD extra INT",
        "ADD extra BOOLEAN NOT NULL DEFAULT TRUE",
        "ADD extra INT AS (id + 1)",
      ),
      "debezium/sink-column:renameStops disrupted": alter("RENAME COLUMN note TO remark"),
      "debezium/sink-table:missing disrupted": NEW_TABLE,
      "debezium/sink-table:renameStops disrupted": "RENAME TABLE orders TO purchases",
    },
  ],
  [
    "a sink into MySQL",
    pipeline(MYSQL),
    {
      "debezium/sink-column normal": alter("ADD extra INT NOT NULL DEFAULT 1", "MODIFY paid BOOLEAN"),
      "debezium/sink-column:unfilled disrupted": alter("ADD extra VARCHAR(9) NOT NULL DEFAULT 'it is'"),
      "debezium/sink-column:unwritable disrupted": alter("ADD paidAt INT"),
      "debezium/sink-column:notNull disrupted": alter("DROP code"),
      "debezium/sink-column:mismatch disrupted": alter(
        "MODIFY state ENUM('new', 'sent', 'lost')",
        "MODIFY qty VARCHAR(20)",
      ),
      "debezium/sink-column:narrow type-dependent": alter("MODIFY qty BIGINT"),
    },
  ],
  [
    "a sink into MySQL that adds nothing",
    pipeline({ ...MYSQL, ...NONE }),
    {
      "debezium/sink-column:missing disrupted": alter("ADD extra VARCHAR(9) NOT NULL DEFAULT 'it is'"),
      "debezium/sink-column:notNull disrupted": alter("MODIFY code VARCHAR(20) NULL", "DROP code"),
      "debezium/sink-column:perhaps type-dependent": alter(
        "MODIFY note VARCHAR(200)",
        "MODIFY code VARCHAR(40) NOT NULL",
        "MODIFY placed DATETIME(6)",
      ),
      "debezium/sink-table:missing disrupted": NEW_TABLE,
      "debezium/sink-table:duplicates type-dependent": alter("DROP INDEX by_code"),
    },
  ],
  [
    "a sink that quotes names and truncates",
    pipeline({ "quote.identifiers": "true", "truncate.enabled": "true" }, { source: { "skipped.operations": "none" } }),
    {
      "debezium/sink-column normal": alter("ADD `order` INT"),
      "debezium/sink-column:required disrupted": alter("ADD paidAt INT NOT NULL"),
      "debezium/sink-table normal": "TRUNCATE orders",
    },
  ],
  [
    "a copy that is older than the table",
    pipeline({}, { later: alter("DROP note", "MODIFY views INT").join("; ") }),
    {
      "debezium/sink-column:returns disrupted": alter("ADD note VARCHAR(20)"),
      "debezium/sink-column:perhaps type-dependent": alter("MODIFY views BIGINT"),
    },
  ],
  [
    "a sink behind a connector that keeps NULL",
    pipeline({}, { source: KEEPS_NULLS }),
    { "debezium/sink-column:nullDefault type-dependent": alter("ADD extra INT DEFAULT 3") },
  ],
  [
    "a sink that keeps NULL too",
    pipeline(KEEPS_NULLS, { source: KEEPS_NULLS }),
    { "debezium/sink-column normal": alter("ADD extra INT DEFAULT 3") },
  ],
];

const SEARCH = {
  "connector.class": "io.aiven.kafka.connect.opensearch.OpensearchSinkConnector",
  topics: "cdc.shop.orders",
  "data.stream.timestamp.field": "placed",
};

const UNWRAPS = { transforms: "row", "transforms.row.type": "io.debezium.transforms.ExtractNewRecordState" };
const MASKS = {
  transforms: "hide",
  "transforms.hide.type": "org.apache.kafka.connect.transforms.MaskField$Value",
  "transforms.hide.fields": "note",
};

export const SINK_EXAMPLES = [
  ...JDBC_EXAMPLES,
  [
    "a sink with a list of fields",
    pipeline({ "field.exclude.list": "note" }),
    {
      "debezium/exposed-column disrupted": alter("RENAME COLUMN note TO remark"),
      "debezium/exposed-column:copied disrupted": "UPDATE orders SET code = note",
      "": alter("MODIFY note INT"),
    },
  ],
  [
    "a sink with a list of one topic's fields",
    pipeline({ "field.exclude.list": "cdc.shop.orders:note", "collection.name.format": "all_orders" }),
    { "debezium/exposed-column disrupted, debezium/sink-table normal": "RENAME TABLE orders TO sales" },
  ],
  [
    "a sink that truncates a copy of several databases",
    pipeline(
      { "truncate.enabled": "true" },
      { source: { "skipped.operations": "none", "database.include.list": "shop,shop_eu" } },
    ),
    { "debezium/sink-table:wiped disrupted": "TRUNCATE orders" },
  ],
  [
    "a sink that truncates, behind a connector that unwraps",
    pipeline({ "truncate.enabled": "true" }, { source: { "skipped.operations": "none", ...UNWRAPS } }),
    { "debezium/sink-table:stale disrupted": "TRUNCATE orders" },
  ],
  [
    "a sink that truncates the copy of one topic",
    pipeline(
      { "truncate.enabled": "true", topics: "cdc.shop.orders", "collection.name.format": "sales" },
      { source: { "skipped.operations": "none" } },
    ),
    { "debezium/sink-table normal": "TRUNCATE orders" },
  ],
  [
    "a sink that names its key",
    pipeline({ "primary.key.fields": "id" }),
    { "debezium/transform:lacking disrupted": "CREATE TABLE refunds (number INT PRIMARY KEY)" },
  ],
  [
    "another sink with a mask",
    pipeline(MASKS, { base: SEARCH, source: UNWRAPS }),
    { "debezium/exposed-column disrupted": alter("RENAME COLUMN note TO remark") },
  ],
  [
    "another sink into a database",
    pipeline({ "connector.class": "io.confluent.connect.jdbc.JdbcSinkConnector" }),
    {
      "debezium/sink-field:added normal!": alter("ADD extra INT"),
      "debezium/sink-field:changed normal!": alter("MODIFY code VARCHAR(20) NULL"),
    },
  ],
  [
    "a sink that truncates, and takes no deletes",
    pipeline({ "truncate.enabled": "true", "delete.enabled": "false" }),
    { "debezium/sink-table:stale disrupted": "TRUNCATE orders" },
  ],
  [
    "a sink and a field that is too small",
    pipeline(),
    {
      "debezium/sink-column:wraps type-dependent": alter("MODIFY qty INTEGER UNSIGNED"),
      "debezium/sink-column:narrow type-dependent": alter("MODIFY qty BIGINT UNSIGNED"),
    },
  ],
  [
    "a sink into another database",
    pipeline({ ...NONE, "connection.url": "jdbc:sqlserver://copy.example" }),
    { "debezium/sink-column:missing disrupted": alter("ADD extra INT") },
  ],
  [
    "a sink whose rules are not known",
    pipeline({}, { base: SEARCH }),
    {
      "debezium/sink-field normal": alter("ADD extra INT", "MODIFY note TEXT"),
      "debezium/sink-field:changed normal!": alter("DROP note", "MODIFY qty BIGINT"),
      "debezium/sink-field:named disrupted": alter("DROP placed", "RENAME COLUMN placed TO made"),
    },
  ],
];

export const SINK_RUNBOOKS = [
  [
    "a sink into PostgreSQL",
    pipeline(),
    {
      "debezium/sink-column normal, debezium/sink-column:required disrupted": ADD_FIELD,
      "debezium/sink-column:renameStops disrupted": alter("RENAME COLUMN code TO sku"),
      "debezium/sink-column:mismatch disrupted": alter("MODIFY qty VARCHAR(20)", "MODIFY paid BOOLEAN"),
      "debezium/sink-column:unwritable disrupted": alter("ADD `order` INT"),
      "debezium/sink-table:rekeyed disrupted": alter("DROP PRIMARY KEY, ADD PRIMARY KEY (id, code)"),
      "debezium/sink-table:stale disrupted": "TRUNCATE orders",
    },
  ],
  [
    "a sink into MySQL that adds nothing",
    pipeline({ ...MYSQL, ...NONE }),
    {
      "debezium/sink-column:missing disrupted": alter("ADD extra INT AS (id + 1)"),
      "debezium/sink-column:notNull disrupted": alter("DROP code"),
      "debezium/sink-table:missing disrupted": NEW_TABLE,
    },
  ],
  [
    "a sink that only inserts",
    pipeline({ "insert.mode": "insert" }),
    {
      "debezium/sink-column:renamed disrupted": alter("RENAME COLUMN note TO remark"),
      "debezium/sink-table:stale disrupted": "TRUNCATE orders",
    },
  ],
  [
    "a sink with one table for all topics",
    pipeline({ "collection.name.format": "everything" }),
    { "debezium/sink-column:renamed disrupted": alter("RENAME COLUMN note TO remark") },
  ],
  [
    "a sink whose rules are not known",
    pipeline({}, { base: SEARCH }),
    { "debezium/sink-field:named disrupted": alter("DROP placed") },
  ],
];
