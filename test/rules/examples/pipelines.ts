// What becomes of a column on its way to the topic: its values, the transforms, and Debezium's version.

import { AVRO, alter, connector, HISTORY, VERSION_1 } from "./debezium.js";

const withTables = (setting, tables) => ({ ...setting, history: `${HISTORY}\n${tables}` });

const LATIN = "CREATE TABLE people (id INT PRIMARY KEY, name VARCHAR(20)) CHARSET latin1;";
const LATIN_DATABASE = "ALTER DATABASE shop CHARACTER SET latin1;";
const COLLATED = "CREATE TABLE later (id INT PRIMARY KEY, name VARCHAR(20)) COLLATE utf8mb4_bin";
const CONVERT = "ALTER TABLE people CONVERT TO CHARACTER SET utf8mb4";

const VALUE_EXAMPLES = [
  [
    "values",
    connector(),
    {
      "debezium/column-values type-dependent": alter("ADD extra INT DEFAULT 7", "ALTER qty SET DEFAULT 7"),
      "debezium/charset:database normal!": [
        "ALTER DATABASE shop COLLATE latin1_bin",
        "ALTER DATABASE shop /*!40100 CHARACTER SET latin1 */ ENCRYPTION 'N'",
      ],
      "debezium/column-values:wraps type-dependent": alter("ADD extra integer UNSIGNED"),
      "debezium/column-values:rounds type-dependent": alter("ADD extra REAL"),
      "debezium/column-values:escapes type-dependent": alter("ADD extra ENUM('a,b')"),
      "debezium/column-values:lost disrupted": alter("ADD extra ENUM('a') BINARY", "ADD extra FLOAT4"),
      "debezium/add-column normal": alter("ADD extra INT UNSIGNED", "ADD extra DOUBLE", "ADD extra TIME DEFAULT 0"),
    },
  ],
  [
    "NULL is kept",
    connector({ "value.converter.replace.null.with.default": "false" }),
    { "debezium/add-column normal": alter("ADD extra INT DEFAULT 7") },
  ],
  [
    "a latin1 table",
    withTables(connector(), LATIN),
    {
      "debezium/charset disrupted": CONVERT,
      "debezium/charset disrupted, debezium/add-column normal": "ALTER TABLE people CHARSET utf8mb4, ADD city TEXT",
      "debezium/charset:later normal!": "ALTER TABLE people CHARSET utf8mb4",
      "debezium/change-type:same normal": "ALTER TABLE people MODIFY name VARCHAR(20) CHARACTER SET utf8mb4",
    },
  ],
  [
    "a table that was latin1",
    withTables(connector(), `${LATIN} ALTER TABLE people CHARSET utf8mb4;`),
    { "debezium/charset:perhaps type-dependent, debezium/add-column normal": "ALTER TABLE people ADD city TEXT" },
  ],
  [
    "a latin1 database",
    withTables(connector(), LATIN_DATABASE),
    {
      "debezium/create-table normal, debezium/charset disrupted": COLLATED,
      "debezium/create-table normal": `${COLLATED} CHARSET utf8mb4`,
    },
  ],
];

const KAFKA = "org.apache.kafka.connect.transforms";
const UNWRAP = { type: "io.debezium.transforms.ExtractNewRecordState" };

/** The settings of a chain. A transform can name the predicate `orders` or `outbox`, which takes that table's topic. */
export function chain(transforms) {
  const own = Object.entries(transforms).flatMap(([alias, settings]) =>
    Object.entries(settings).map(([key, value]) => [`transforms.${alias}.${key}`, value]),
  );
  const predicates = ["orders", "outbox"].flatMap((table) => [
    [`predicates.${table}.type`, `${KAFKA}.predicates.TopicNameMatches`],
    [`predicates.${table}.pattern`, `cdc\\.shop\\.${table}`],
  ]);
  return {
    transforms: Object.keys(transforms).join(),
    predicates: "orders,outbox",
    ...Object.fromEntries([...own, ...predicates]),
  };
}

const onOrders = (type, settings) =>
  connector(chain({ flat: UNWRAP, own: { type: `${KAFKA}.${type}`, predicate: "orders", ...settings } }));

const TRANSFORM_EXAMPLES = [
  [
    "ValueToKey",
    onOrders("ValueToKey", { fields: "code" }),
    {
      "debezium/key disrupted, debezium/transform disrupted": alter("DROP code", "RENAME COLUMN code TO sku"),
      "debezium/table-options normal": alter("DROP PRIMARY KEY"),
      "debezium/create-table normal": "CREATE TABLE later (no INT PRIMARY KEY)",
    },
  ],
  [
    "ValueToKey on every table",
    connector({
      ...chain({ flat: UNWRAP, own: { type: `${KAFKA}.ValueToKey`, fields: "id" } }),
      "include.schema.changes": "false",
    }),
    { "debezium/transform:lacking disrupted": "CREATE TABLE later (no INT PRIMARY KEY)" },
  ],
  [
    "MaskField",
    onOrders("MaskField$Value", { fields: "card" }),
    {
      "debezium/exposed-column disrupted": alter("RENAME COLUMN card TO pan"),
      "debezium/transform:refused disrupted": alter("MODIFY card BLOB"),
    },
  ],
  [
    "MaskField on every other table",
    onOrders("MaskField$Value", { fields: "card", negate: "true" }),
    { "debezium/rename-column normal!": alter("RENAME COLUMN card TO pan") },
  ],
  [
    "ReplaceField",
    onOrders("ReplaceField$Value", { exclude: "card" }),
    { "debezium/drop-column:unsent skipped": alter("DROP card") },
  ],
  [
    "ReplaceField that gives the old name back",
    onOrders("ReplaceField$Value", { renames: "remark:note" }),
    { "debezium/rename-column:kept normal!": alter("RENAME COLUMN note TO remark") },
  ],
  [
    "Cast",
    onOrders("Cast$Value", { spec: "qty:int64" }),
    { "debezium/change-type:same normal": alter("MODIFY qty BIGINT") },
  ],
  [
    "TimestampConverter",
    onOrders("TimestampConverter$Value", { field: "placed", "target.type": "Timestamp" }),
    { "debezium/transform:refused disrupted": alter("MODIFY placed TIMESTAMP NULL") },
  ],
  [
    "an outbox",
    withTables(
      connector(chain({ own: { type: "io.debezium.transforms.outbox.EventRouter", predicate: "outbox" } })),
      "CREATE TABLE outbox (id INT PRIMARY KEY, aggregatetype VARCHAR(9), aggregateid VARCHAR(9), payload TEXT, note TEXT);",
    ),
    {
      "debezium/transform disrupted": "ALTER TABLE outbox RENAME COLUMN payload TO body",
      "debezium/drop-column:unsent skipped": "ALTER TABLE outbox DROP note",
      "debezium/truncate:outbox normal": "TRUNCATE outbox",
    },
  ],
  [
    "an unknown transform",
    connector(chain({ own: { type: "com.example.Encrypt", columns: "card" } })),
    { "debezium/transform:unknown unchecked": alter("RENAME COLUMN card TO pan") },
  ],
];

const VERSION_EXAMPLES = [
  [
    "version 1.9",
    connector({ ...VERSION_1, "skipped.operations": "none" }, { version: "1.9" }),
    {
      "debezium/column-values:oddDefault disrupted": alter("ADD extra TIME DEFAULT 0"),
      "debezium/change-type:staysRequired type-dependent": alter("MODIFY code VARCHAR(20)"),
      "debezium/truncate:never disrupted": "TRUNCATE orders",
      "debezium/syntax disrupted": alter("ADD array INT"),
      "debezium/add-column normal": alter("ADD cycle INT"),
    },
  ],
  [
    "version 3.7",
    withTables(connector({}, { version: "3.7" }), `${LATIN} ${LATIN_DATABASE}`),
    {
      "debezium/add-column normal": alter(
        "ADD cycle INT",
        "/*!80000 ADD extra INT */",
        "ADD extra integer UNSIGNED",
        "ADD extra ENUM('a,b')",
      ),
      "debezium/table-options normal": [CONVERT, ...alter("ORDER BY id DESC")],
      "debezium/create-table normal": COLLATED,
      "debezium/charset disrupted, debezium/add-column normal": alter("ADD extra CHAR(2) UNICODE"),
      "debezium/create-table normal, debezium/charset disrupted":
        "CREATE TABLE later (id INT, a TEXT ASCII) CHARSET utf8mb4",
      "debezium/change-type:same normal": alter("CHANGE code code VARCHAR(20)"),
      "debezium/change-type type-dependent": alter("MODIFY paid SMALLINT"),
      "debezium/syntax disrupted": [
        ...alter("ADD engine_attribute INT"),
        `SET sql_mode = 'ANSI_QUOTES'; ALTER TABLE orders ADD "extra" INT`,
      ],
    },
  ],
  [
    "version 3.7 with the old parser",
    connector({ "ddl.parser.type": "legacy" }, { version: "3.7" }),
    { "debezium/syntax disrupted": alter("ADD skip INT") },
  ],
  [
    "no version is stated",
    connector({}, { version: "" }),
    {
      "debezium/add-column normal, debezium/assumed-version": alter("ADD engine_attribute INT"),
      "debezium/syntax disrupted": alter("ADD cycle INT"),
    },
  ],
  [
    "no converter is stated",
    connector({ "value.converter": undefined }),
    { "debezium/add-column normal, debezium/assumed-registry": alter("ADD extra INT NOT NULL") },
  ],
  [
    "Avro, and a write between two statements",
    connector(AVRO),
    {
      "debezium/add-column normal, debezium/column-default normal": [
        ...alter("ADD extra INT NOT NULL DEFAULT 1"),
        "UPDATE orders SET extra = 2",
        ...alter("ALTER extra DROP DEFAULT"),
      ].join("; "),
    },
  ],
];

/** The live tests run these too, where they have the version and the transform. */
export const PIPELINE_EXAMPLES = [...VALUE_EXAMPLES, ...TRANSFORM_EXAMPLES, ...VERSION_EXAMPLES];
