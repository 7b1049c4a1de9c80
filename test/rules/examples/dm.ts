import { TABLES, task, withTask } from "../../support/store.js";

export const HISTORY = `${TABLES}
CREATE TABLE makers (id INT NOT NULL PRIMARY KEY, code VARCHAR(20) NOT NULL, UNIQUE KEY by_code (code));
CREATE TABLE kites (
  id INT NOT NULL PRIMARY KEY, maker_id INT, maker_code VARCHAR(20), label VARCHAR(40), span INT DEFAULT 1, made DATETIME, stamp VARBINARY(10), old VARCHAR(9) CHARACTER SET latin1,
  KEY by_maker (maker_id), KEY by_label (label), CONSTRAINT wide CHECK (span > 0),
  CONSTRAINT of_maker FOREIGN KEY (maker_id) REFERENCES makers (id), FOREIGN KEY (maker_code) REFERENCES makers (code)
);
CREATE TABLE sails (id INT NOT NULL PRIMARY KEY, width INT, half INT AS (width DIV 2) STORED, twice INT AS (width * 2), thrice INT AS (width * 3), KEY (twice));
CREATE TABLE tickets (id INT NOT NULL PRIMARY KEY, no INT NOT NULL AUTO_INCREMENT, KEY (no));
CREATE TABLE flights (day INT, fee DECIMAL(6, 2)) PARTITION BY RANGE (day) (PARTITION p0 VALUES LESS THAN (100), PARTITION p1 VALUES LESS THAN (200));
CREATE TABLE gusts (id INT NOT NULL PRIMARY KEY) PARTITION BY KEY (id) PARTITIONS 2;
CREATE TABLE calms (id INT NOT NULL PRIMARY KEY) PARTITION BY HASH (id) PARTITIONS 2;
CREATE TABLE lulls (id INT NOT NULL PRIMARY KEY) PARTITION BY LINEAR HASH (id) PARTITIONS 3;
CREATE TABLE spare (id INT NOT NULL PRIMARY KEY);
CREATE TABLE loose (id INT NOT NULL, PRIMARY KEY (id) /*T![clustered_index] NONCLUSTERED */);
CREATE TABLE words (word VARCHAR(9) PRIMARY KEY);
CREATE TABLE keyed (a TINYINT, b INT, c DECIMAL(6,2), d CHAR(4), e VARCHAR(4), f ENUM('a','b'), g DATETIME(3), h BINARY(4), i FLOAT, PRIMARY KEY (a, b, c, d, e, f, g, h, i));
CREATE TABLE heap (a INT NOT NULL);
CREATE VIEW seen AS SELECT 1;`;

const WIDTHS = `CREATE TABLE parent (a INT PRIMARY KEY, b INT(15) UNIQUE, c INT UNSIGNED UNIQUE);
CREATE TABLE child (
  id INT PRIMARY KEY, a INT, b INT(12), c INT UNSIGNED, d INT, KEY (d),
  FOREIGN KEY (a) REFERENCES parent (a), FOREIGN KEY (b) REFERENCES parent (b), FOREIGN KEY (c) REFERENCES parent (c)
);`;

export const dm = (keys = "", sourceKeys = "", config = "") => ({
  ...withTask(task(keys, sourceKeys), config),
  history: HISTORY,
});
const on = (version, keys = "") => dm(keys, "", `  version: "${version}"\n`);
const session = (name) => ({
  ...dm(),
  files: { "task.yaml": task().replace("port:", `session: { ${name}: "ON" }, port:`) },
});
export const listed = (list) => dm(`block-allow-list:\n  some: { ${list} }`, "block-allow-list: some");
export const filtered = (rule, action = "Ignore", more = "") =>
  dm(`filters:\n  f: { schema-pattern: shop, ${rule}, action: ${action} }\n${more}`, "filter-rules: [f]");
export const ROUTE =
  "routes:\n  r: { schema-pattern: shop, table-pattern: 'lo*', target-schema: dw, target-table: merged }";
export const routed = (more = "", rules = "r") => dm(`${ROUTE}\n${more}`, `route-rules: [${rules}]`);
const alter = (table, ...clauses) => clauses.map((clause) => `ALTER TABLE ${table} ${clause}`);
const create = (...elements) =>
  elements.map((element) => `CREATE TABLE IF NOT EXISTS t (id INT PRIMARY KEY, ${element})`);
const CREATED = "dm/create-table:guarded normal";
const stopping = (event, stopped, passed = {}) => [
  `an Error filter for ${event}`,
  filtered(`events: [${event}]`, "Error"),
  { "dm/event-filter:error disrupted": stopped, ...passed },
];
const MODIFIED = "dm/modify-column normal";

const online = (setting) => ({ ...setting, config: `    run-with: pt-online-schema-change\n${setting.config}` });
const ONLY_BOOKS = "online-ddl: false\nblock-allow-list:\n  some: { do-tables: [{ db-name: shop, tbl-name: books }] }";

export const DM_EXAMPLES = [
  ["run with a tool that the task knows", online(dm()), { "dm/add-column normal": "ALTER TABLE books ADD isbn INT" }],
  [
    "run with a tool, and online-ddl off",
    online(dm("online-ddl: false")),
    { "dm/add-column normal, dm/online-ddl:copied normal!": "ALTER TABLE books ADD isbn INT" },
  ],
  [
    "the same, with the shadow table unlisted",
    online(dm(ONLY_BOOKS, "block-allow-list: some")),
    {
      "dm/online-ddl:missed disrupted": "ALTER TABLE books ADD isbn INT",
      "dm/online-ddl:behind normal!": "ALTER TABLE books ADD INDEX (pages)",
    },
  ],
  [
    "a task that copies everything",
    dm(),
    {
      "dm/create-database rewritten": "CREATE DATABASE archive CHARACTER SET utf8mb4",
      "dm/create-database:guarded normal": "CREATE DATABASE IF NOT EXISTS archive",
      "dm/drop-database rewritten": "DROP DATABASE archive",
      "dm/drop-database:guarded normal": "DROP DATABASE IF EXISTS archive",
      "dm/alter-database normal": "ALTER DATABASE COLLATE utf8mb4_bin",
      "dm/create-table rewritten": [
        "CREATE TABLE t (id INT, PRIMARY KEY (id) /*T![clustered_index] NONCLUSTERED */)",
        "CREATE TABLE t LIKE books",
        "CREATE TABLE t ENGINE = MyISAM SELECT 1 a",
        "CREATE TABLE shop.until (`array` INT)",
      ],
      [CREATED]: create(
        "a DATETIME(3) DEFAULT (NOW(3))",
        "a DATE DEFAULT (CURRENT_DATE)",
        "a CHAR(36) DEFAULT (UUID())",
        "a BINARY(16) DEFAULT (UUID_TO_BIN(UUID()))",
        "a JSON DEFAULT (JSON_ARRAY())",
        "a CHAR(9) DEFAULT (DATE_FORMAT(NOW(), _utf8mb4'%Y-%m'))",
        "a DATE DEFAULT (STR_TO_DATE('1', '%d'))",
        "a TEXT DEFAULT (REPLACE(UPPER(UUID()), '-', ''))",
        "a TEXT DEFAULT (UPPER(SUBSTRING_INDEX(USER(), '@', 1)))",
        "a CHAR(3) CHARACTER SET gbk",
        "a CHAR(3) COLLATE utf8mb4_0900_ai_ci",
        "a CHAR(3) COLLATE utf8_general_ci",
        "a JSON, b INT AS (a->>'$.b')",
        "a JSON, KEY ((CAST(a->'$' AS UNSIGNED ARRAY)))",
        "a CHAR(9), KEY ((LOWER(a)))",
        "a JSON, KEY ((JSON_SCHEMA_VALID('{}', a)))",
        "a DATETIME, b VARCHAR(766), KEY (a, b)",
      ),
      "dm/drop-table rewritten": "DROP TABLE notes, until",
      "dm/drop-table:guarded normal": "DROP TABLE IF EXISTS notes",
      "dm/drop-index rewritten": "DROP INDEX place ON books",
      "dm/drop-index:guarded normal": "DROP INDEX IF EXISTS place ON books",
      "dm/truncate normal": "TRUNCATE books",
      "dm/rename-table normal": ["RENAME TABLE books TO tomes, notes TO jots", "ALTER TABLE books RENAME tomes"],
      "dm/alter-table normal": [
        ...alter(
          "kites",
          "ALTER span SET DEFAULT (60 * 60)",
          "DROP CONSTRAINT wide",
          "DROP FOREIGN KEY of_maker",
          "ENGINE = InnoDB COMMENT 'a', ALGORITHM=COPY",
          "DROP INDEX by_label",
          "ADD CHECK (id > 0)",
          "CHARACTER SET utf8mb4",
          "ADD CONSTRAINT k FOREIGN KEY (span) REFERENCES makers (id)",
        ),
        "ALTER TABLE loose DROP PRIMARY KEY",
        "ALTER TABLE legacy CHARACTER SET utf8mb4",
        "ALTER TABLE notes CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin",
      ],
      "dm/add-index normal, dm/alter-table normal": [
        "ALTER TABLE heap ADD PRIMARY KEY (a); ALTER TABLE heap DROP PRIMARY KEY",
        "ALTER TABLE kites ADD KEY two (maker_id, label), DROP INDEX by_maker",
      ],
      "dm/trigger skipped": "-- why\nCREATE TRIGGER t BEFORE INSERT ON books FOR EACH ROW SET NEW.pages = 1",
      "dm/procedure skipped": ["CREATE DEFINER = app@localhost PROCEDURE p() SELECT 1", "/* why */ DROP PROCEDURE p"],
      "dm/function skipped": "DROP FUNCTION f",
      "dm/event skipped": "DROP EVENT e",
      "dm/view skipped": "CREATE OR REPLACE VIEW v AS SELECT 1",
      "dm/view:renamed disrupted": "RENAME TABLE seen TO shown",
      "dm/tablespace skipped": "CREATE TABLESPACE cold",
      "dm/account skipped": "GRANT SELECT ON shop.* TO app",
      "dm/account:role skipped": "CREATE ROLE reader",
      "dm/flush skipped": "FLUSH PRIVILEGES",
      "dm/savepoint skipped": "SAVEPOINT a",
      "dm/maintenance skipped": [
        "/* why */ ANALYZE TABLE books",
        "/* why */ OPTIMIZE LOCAL TABLE books",
        "SET sql_log_bin = 0; /* why */ OPTIMIZE TABLE books",
      ],
      "dm/temporary-table skipped": "CREATE TEMPORARY TABLE t (id INT); ALTER TABLE t ADD a POINT",
      "dm/server skipped": [
        "DROP SERVER s",
        ...alter("loans", "REBUILD PARTITION p2024", "FORCE", "ROW_FORMAT = COMPACT").map(
          (sql) => `SET sql_log_bin = 0; ${sql}`,
        ),
        "SET sql_log_bin = 0; ALTER DATABASE READ ONLY = 1",
      ],
      "dm/server:logged normal!": "ALTER INSTANCE ROTATE INNODB MASTER KEY",
      "dm/polardb normal": "DROP SEARCH VIEW v",
      "dm/comment disrupted": "/*!50003 DROP TRIGGER t */",
      "dm/comment:ordinary skipped!": [
        "/* why */ DROP TRIGGER t",
        "OPTIMIZE -- why\n TABLE books",
        "# why\nCREATE TABLESPACE cold",
      ],
      "dm/syntax disrupted": [
        ...create(
          "a POINT",
          "a INT INVISIBLE",
          "a INT DEFAULT (1 + 1)",
          "a INT DEFAULT (RAND() * 2)",
          "a CHAR(1) CHARACTER SET big5",
          "a CHAR(1) CHARACTER SET gb18030",
          "Until DATE",
        ),
        ...alter("books", "ADD SPATIAL INDEX (bin)", "ALTER bin SET INVISIBLE", "CONVERT TO CHARACTER SET ucs2"),
        "ALTER DATABASE READ ONLY = 1",
        "CREATE DATABASE d CHARSET big5",
        "XA START 'a'",
        "DROP SPATIAL REFERENCE SYSTEM 4000",
        "SET sql_generate_invisible_primary_key = ON; CREATE TABLE t (a INT)",
      ],
      "dm/syntax:storage disrupted": [
        "CREATE TABLE t (a INT) AUTOEXTEND_SIZE = 4M",
        "CREATE TABLE t (a INT) START TRANSACTION",
        ...create("a INT NOT SECONDARY"),
      ],
      "dm/syntax:storage disrupted, dm/syntax disrupted": create("a CHAR(1) UNICODE"),
      "dm/create-table-select disrupted": "CREATE TABLE t ENGINE = InnoDB SELECT * FROM books",
      "dm/clause-order disrupted, dm/drop-column normal": "ALTER TABLE books ADD pages TEXT, DROP pages",
      "dm/clause-order disrupted, dm/add-column normal": ["ALTER TABLE books ADD INDEX (isbn), ADD isbn CHAR(13)"],
      "dm/clause-order disrupted, dm/alter-table normal": [
        "ALTER TABLE books ADD INDEX place (title), DROP INDEX place",
        "ALTER TABLE legacy ADD INDEX i (a), DROP INDEX i",
      ],
      "dm/clause-order disrupted, dm/rename-column normal":
        "ALTER TABLE books RENAME COLUMN pages TO price, RENAME COLUMN price TO cost",
      "dm/drop-primary-key disrupted": ["ALTER TABLE books DROP PRIMARY KEY", "DROP INDEX `PRIMARY` ON words"],
      "dm/add-index normal": [
        "CREATE UNIQUE INDEX i ON books (title(9))",
        "ALTER TABLE books ADD UNIQUE i ((LOWER(title)))",
      ],
      "dm/add-column normal, dm/add-index:lost normal!": "ALTER TABLE books ADD (a INT, b INT, KEY (a))",
      "dm/add-index:fulltext normal!": "ALTER TABLE notes ADD FULLTEXT (body)",
      "dm/add-index:createFulltext disrupted": "CREATE FULLTEXT INDEX i ON notes (body)",
      "dm/add-index:clustered disrupted": "ALTER TABLE heap ADD PRIMARY KEY (a) /*T![clustered_index] CLUSTERED */",
      [`${CREATED}, dm/add-index:long disrupted`]: create("a DATETIME, b VARCHAR(766), c TINYINT, KEY (a, b, c)"),
      "dm/drop-constraint normal!": [
        "ALTER TABLE makers DROP CONSTRAINT by_code",
        "ALTER TABLE kites DROP CONSTRAINT of_maker",
        "ALTER TABLE legacy DROP CONSTRAINT c",
      ],
      "dm/table-option disrupted": alter("books", "ROW_FORMAT = COMPACT", "FORCE"),
      [`${CREATED}, dm/table-option disrupted`]: "CREATE TABLE IF NOT EXISTS t (a INT) INSERT_METHOD = LAST",
      "dm/transport-tablespace disrupted": [
        "ALTER TABLE books DISCARD TABLESPACE",
        "ALTER TABLE loans IMPORT PARTITION p2024 TABLESPACE",
      ],
      [`${CREATED}, dm/collation disrupted`]: create(
        "a CHAR(1) COLLATE utf8mb4_czech_ci",
        "a CHAR(1) COLLATE latin1_swedish_ci",
        "a CHAR(1) COLLATE utf8mb4_0900_as_cs",
      ),
      "dm/character-set disrupted": alter(
        "kites",
        "MODIFY label VARCHAR(40) CHARACTER SET latin1",
        "CHARACTER SET ascii",
        "CONVERT TO CHARACTER SET utf8",
        "MODIFY label VARCHAR(4) CHARACTER SET gbk",
      ),
      "dm/character-set:binary disrupted": alter("kites", "MODIFY stamp VARCHAR(10)", "MODIFY label VARBINARY(160)"),
      [`${CREATED}, dm/character-set:member disrupted`]: create("a SET(0x91, '?') CHARACTER SET gbk"),
      "dm/character-set:unknown type-dependent": "ALTER TABLE legacy CHARACTER SET latin1",
      "dm/character-set:indexed disrupted": [
        "ALTER TABLE kites MODIFY label VARCHAR(40) COLLATE utf8mb4_bin",
        "ALTER TABLE words MODIFY word VARCHAR(9) COLLATE utf8mb4_bin",
        "ALTER TABLE books CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin",
      ],
      "dm/add-column normal": alter(
        "books",
        "ADD a INT AS (pages * 2) FIRST",
        "ADD a DATETIME DEFAULT (NOW())",
        "ADD a INT CHECK (a > 0)",
      ),
      "dm/add-column:key disrupted": "ALTER TABLE books ADD isbn CHAR(13) UNIQUE AFTER title",
      "dm/add-column:autoIncrement disrupted": "ALTER TABLE heap ADD id SERIAL",
      "dm/add-column:stored disrupted": "ALTER TABLE books ADD a INT AS (pages * 2) STORED",
      "dm/add-column:volatile disrupted": alter(
        "books",
        "ADD a JSON DEFAULT (JSON_OBJECT())",
        "ADD a CHAR(36) DEFAULT (UUID())",
      ),
      [MODIFIED]: [
        ...alter(
          "keyed",
          "MODIFY a INT",
          "MODIFY d CHAR(5)",
          "MODIFY e VARCHAR(5)",
          "MODIFY e TEXT",
          "MODIFY f ENUM('a','b','c')",
          "MODIFY g DATETIME(6)",
        ),
        ...alter(
          "kites",
          "MODIFY old VARCHAR(9) CHARACTER SET utf8mb4",
          "MODIFY stamp VARCHAR(4)",
          "MODIFY span TINYINT UNSIGNED",
          "MODIFY maker_code VARCHAR(30)",
        ),
        "ALTER TABLE flights MODIFY day BIGINT",
        "ALTER TABLE sails MODIFY thrice INT AS (width * 4)",
      ],
      "dm/modify-column:unknown type-dependent": "ALTER TABLE legacy MODIFY total BIGINT",
      "dm/modify-column:rewrite disrupted": [
        ...alter(
          "keyed",
          "MODIFY b INT UNSIGNED",
          "MODIFY b SMALLINT",
          "MODIFY b CHAR(9)",
          "MODIFY c DECIMAL(7,2)",
          "MODIFY c DECIMAL(6,3)",
          "MODIFY d VARCHAR(4)",
          "MODIFY e VARCHAR(3)",
          "MODIFY f ENUM('b','a')",
          "MODIFY g DATETIME",
          "MODIFY h BINARY(5)",
          "MODIFY i DOUBLE",
        ),
        "ALTER TABLE flights MODIFY fee DECIMAL(9, 2)",
        "ALTER TABLE sails MODIFY thrice TINYINT AS (width * 3)",
      ],
      "dm/modify-column:conversion disrupted": [
        ...alter(
          "books",
          "MODIFY title BIT",
          "MODIFY price ENUM('a')",
          "MODIFY price SET('a')",
          "MODIFY format DATE",
          "MODIFY price DATETIME",
          "MODIFY format TIMESTAMP",
          "MODIFY format TIME",
        ),
        "ALTER TABLE keyed MODIFY g BIT",
      ],
      "dm/modify-column:partitioning disrupted": "ALTER TABLE flights MODIFY day INT NOT NULL",
      "dm/modify-column:constraint disrupted": [
        ...alter(
          "books",
          "MODIFY bin INT UNIQUE",
          "MODIFY bin INT CHECK (bin > 0)",
          "MODIFY bin INT REFERENCES notes (id)",
        ),
        "ALTER TABLE heap MODIFY a INT NOT NULL PRIMARY KEY",
      ],
      "dm/modify-column:autoIncrement disrupted": [
        "ALTER TABLE books MODIFY id INT NOT NULL AUTO_INCREMENT",
        "ALTER TABLE tickets MODIFY no INT NOT NULL",
      ],
      "dm/modify-column:depended disrupted": "ALTER TABLE notes MODIFY size BIGINT",
      "dm/rename-column normal": alter("books", "RENAME COLUMN title TO heading", "CHANGE pages leaves INT"),
      "dm/rename-column:depended disrupted": "ALTER TABLE notes RENAME COLUMN size TO bytes",
      "dm/drop-column normal": "ALTER TABLE kites DROP label",
      "dm/drop-column:indexed disrupted": "ALTER TABLE books DROP bin",
      "dm/drop-column:autoIncrement disrupted": "ALTER TABLE tickets DROP no",
      "dm/drop-column:primary disrupted": "ALTER TABLE books DROP id",
      "dm/rename-column normal, dm/column-name disrupted": "ALTER TABLE books RENAME COLUMN pages TO _tidb_rowid",
      [`${CREATED}, dm/default disrupted`]: create(
        "a BIGINT DEFAULT (UNIX_TIMESTAMP())",
        "a CHAR(4) DEFAULT (DATE_FORMAT(NOW(), '%Y'))",
        "a INT DEFAULT (id)",
      ),
      "dm/alter-table normal, dm/default disrupted": "ALTER TABLE kites ALTER span SET DEFAULT (PI())",
      "dm/default:lob disrupted": [
        ...create("a JSON DEFAULT ('[]')", "a TEXT DEFAULT (_utf8mb4'a')"),
        ...alter(
          "notes",
          "MODIFY body TEXT DEFAULT ('a')",
          "CHANGE body body LONGTEXT NOT NULL DEFAULT (('a'))",
          "MODIFY body TEXT CHARACTER SET utf8mb4 DEFAULT (N'a') COMMENT 'b'",
        ),
      ],
      "dm/alter-table normal, dm/default:lob disrupted": "ALTER TABLE notes ALTER body SET DEFAULT ('a')",
      [`${CREATED}, dm/default:parentheses normal!`]: create("a INT DEFAULT (0)"),
      "dm/expression-index disrupted": [
        "CREATE INDEX i ON kites ((DATE(made)))",
        "ALTER TABLE kites ADD KEY (label, (made + INTERVAL 1 DAY))",
      ],
      [`${CREATED}, dm/expression-index:array disrupted`]: create(
        "a JSON, KEY ((CAST(a->'$' AS DECIMAL(4, 2) ARRAY)))",
        "a JSON, KEY ((CAST(a->>'$' AS CHAR(4) ARRAY)))",
      ),
      [`${CREATED}, dm/generated-column disrupted`]: create(
        "a JSON, b INT AS (JSON_VALUE(a, '$.b'))",
        "b INT AS (JSON_EXTRACT(id, '$'))",
        "b INT AS (id->'$')",
      ),
      "dm/generated-column:changed disrupted": alter(
        "sails",
        "MODIFY half INT AS (width DIV 4) STORED",
        "MODIFY twice INT AS (width * 5)",
      ),
      "dm/foreign-key normal!":
        "ALTER TABLE books ADD FOREIGN KEY (author_id) REFERENCES authors (id) ON DELETE CASCADE",
      "dm/foreign-key:unnamed normal": [
        "ALTER TABLE books ADD FOREIGN KEY (author_id) REFERENCES authors (id)",
        "ALTER TABLE books ADD FOREIGN KEY (id) REFERENCES authors (id)",
      ],
      [`${CREATED}, dm/foreign-key:types disrupted`]: create(
        "code CHAR(20), FOREIGN KEY (code) REFERENCES makers (code)",
      ),
      "dm/foreign-key:types disrupted": [
        "ALTER TABLE kites MODIFY maker_code VARCHAR(19)",
        "ALTER TABLE makers MODIFY code CHAR(20) NOT NULL",
      ],
      "dm/foreign-key:generated disrupted":
        "ALTER TABLE sails ADD FOREIGN KEY (width) REFERENCES makers (id) ON DELETE SET DEFAULT",
      "dm/foreign-key:needed disrupted, dm/add-index normal": [
        "ALTER TABLE kites DROP INDEX by_maker, ADD INDEX two (maker_id, label)",
        "ALTER TABLE kites DROP INDEX by_maker, ADD INDEX by_maker (maker_id, label)",
        "ALTER TABLE makers DROP INDEX by_code, ADD UNIQUE two (code)",
      ],
      "dm/foreign-key:needed disrupted, dm/alter-table normal":
        "ALTER TABLE kites DROP maker_id, DROP FOREIGN KEY of_maker",
      "dm/drop-constraint normal!, dm/foreign-key:left disrupted": [
        "ALTER TABLE kites DROP CONSTRAINT of_maker;\nALTER TABLE kites DROP maker_id",
        "ALTER TABLE kites DROP CONSTRAINT of_maker, DROP INDEX by_maker",
      ],
      "dm/foreign-key:unnamed normal, dm/alter-table normal, dm/foreign-key:left disrupted": alter(
        "books",
        "ADD FOREIGN KEY (pages) REFERENCES authors (id)",
        "DROP FOREIGN KEY books_ibfk_1",
        "DROP pages",
      ).join(";\n"),
      "dm/alter-table normal, dm/foreign-key:perhapsLeft normal!":
        "ALTER TABLE kites DROP FOREIGN KEY kites_ibfk_1, DROP maker_code",
      "dm/partition normal": [
        ...alter(
          "calms",
          "ADD PARTITION PARTITIONS 2",
          "TRUNCATE PARTITION p0",
          "EXCHANGE PARTITION p0 WITH TABLE spare",
          "REMOVE PARTITIONING",
          "COALESCE PARTITION 1",
        ),
        "ALTER TABLE gusts TRUNCATE PARTITION ALL",
        "ALTER TABLE stock DROP PARTITION south",
      ],
      "dm/partition:analyze skipped": alter("loans", "ANALYZE PARTITION p2024", "CHECK PARTITION p2024"),
      "dm/partition:maintenance disrupted": alter(
        "loans",
        "REBUILD PARTITION p2024",
        "OPTIMIZE PARTITION p2024",
        "REPAIR PARTITION p2024",
      ),
      "dm/partition:unlogged skipped": "ALTER TABLE loans REBUILD PARTITION NO_WRITE_TO_BINLOG p2024",
      "dm/partition:method disrupted": alter(
        "gusts",
        "EXCHANGE PARTITION p0 WITH TABLE spare",
        "REORGANIZE PARTITION p0 INTO (PARTITION a)",
      ),
      "dm/partition:otherRows disrupted": [
        "ALTER TABLE gusts TRUNCATE PARTITION p0",
        "ALTER TABLE lulls TRUNCATE PARTITION p0",
        "ALTER TABLE gusts EXCHANGE PARTITION p0 WITH TABLE spare WITHOUT VALIDATION",
      ],
      "dm/partition:definitions disrupted": alter(
        "calms",
        "EXCHANGE PARTITION p0 WITH TABLE loose",
        "EXCHANGE PARTITION p0 WITH TABLE sails",
      ),
      "dm/partition normal, dm/partition:stale normal!":
        "ALTER TABLE flights REORGANIZE PARTITION p1 INTO (PARTITION p2 VALUES LESS THAN (300)); ALTER TABLE flights DROP PARTITION p0",
      "dm/partition:subpartitions normal!":
        "ALTER TABLE heap PARTITION BY RANGE (a) SUBPARTITION BY HASH (a) (PARTITION p VALUES LESS THAN (1))",
      "dm/sql-log-bin disrupted": [
        "ALTER TABLE books ADD a INT",
        "DELETE FROM books",
        "ALTER TABLE books CHARSET utf8mb4",
        "ALTER DATABASE CHARSET utf8mb4",
        "ALTER TABLE loans DROP PARTITION p2024",
      ].map((sql) => `SET sql_log_bin = 0; ${sql}`),
      "dm/binlog-format:image disrupted": "SET binlog_row_image = MINIMAL; UPDATE books SET pages = 0",
      "dm/alter-table normal, dm/lost-rows disrupted": "ALTER TABLE books ENGINE = BLACKHOLE",
      "dm/partition normal, dm/lost-rows:values normal!":
        "ALTER TABLE legacy REORGANIZE PARTITION p INTO (PARTITION q VALUES IN (1))",
      "dm/binlog-format disrupted": "SET binlog_format = 'STATEMENT'; UPDATE books SET pages = 0",
      "dm/block-allow-list skipped": "TRUNCATE mysql.slow_log",
      "dm/online-ddl skipped!": "CREATE TABLE _books_gho LIKE books",
      "dm/online-ddl:cleanUp skipped": "DROP TABLE IF EXISTS _books_del",
      "dm/online-ddl:retired skipped!": "RENAME TABLE books TO _books_old",
      "dm/online-ddl:toShadow disrupted": "RENAME TABLE books TO _books_new",
      "dm/online-ddl:empty disrupted": "RENAME TABLE _tomes_new TO tomes",
      "dm/online-ddl skipped!, dm/online-ddl:stored skipped, dm/online-ddl:cleanUp skipped, dm/online-ddl:swap normal, dm/add-column:key disrupted":
        "CREATE TABLE _books_gho LIKE books; ALTER TABLE _books_gho ADD a INT UNIQUE; RENAME TABLE books TO _books_del, _books_gho TO books",
      "": ["UPDATE books SET pages = 0", "SET sql_log_bin = 0; DELETE FROM _books_gho"],
    },
  ],
  [
    "no declared task",
    { history: HISTORY },
    {
      "dm/add-column:key normal!": "ALTER TABLE books ADD a INT UNIQUE",
      "dm/syntax rewritten!": "CREATE TABLE t (a POINT)",
      "dm/alter-table normal":
        "ALTER TABLE books ADD FOREIGN KEY (author_id) REFERENCES authors (id) ON DELETE CASCADE",
      "dm/modify-column:unknown normal!": "ALTER TABLE legacy MODIFY a INT",
    },
  ],
  [
    "a tool that sends comments",
    { ...dm(), config: "    format: dbmate\ntargets: [tidb-dm]" },
    { "dm/comment:sent disrupted": "-- migrate:up\nDROP TRIGGER t" },
  ],
  [
    "a tool that strips comments",
    { ...dm(), config: "    format: goose\ntargets: [tidb-dm]" },
    { "dm/trigger skipped": "-- +goose Up\n-- why\nDROP TRIGGER t" },
  ],
  [
    "TiDB 6.1",
    on("6.1"),
    {
      "dm/drop-primary-key disrupted": "ALTER TABLE books DROP PRIMARY KEY",
      "dm/drop-primary-key:unknown type-dependent": "ALTER TABLE legacy DROP PRIMARY KEY",
      "dm/alter-table normal": ["ALTER TABLE words DROP PRIMARY KEY", "ALTER TABLE stock DROP PRIMARY KEY"],
      "dm/partition:version disrupted": [
        ...alter(
          "calms",
          "ADD PARTITION PARTITIONS 2",
          "EXCHANGE PARTITION p0 WITH TABLE spare",
          "REMOVE PARTITIONING",
          "PARTITION BY HASH (id)",
          "COALESCE PARTITION 1",
        ),
        "ALTER TABLE stock DROP PARTITION south",
        "ALTER TABLE gusts TRUNCATE PARTITION ALL",
      ],
      "dm/partition normal": "ALTER TABLE loans DROP PARTITION p2024",
      [`${CREATED}, dm/collation:version disrupted`]: create("a CHAR(1) COLLATE utf8mb4_0900_ai_ci"),
      [`${CREATED}, dm/default:version disrupted`]: create(
        "a DATE DEFAULT (CURDATE())",
        "a JSON DEFAULT (JSON_ARRAY())",
        "a BINARY(16) DEFAULT (UUID_TO_BIN(UUID()))",
      ),
      "dm/drop-column normal, dm/alter-table normal": "ALTER TABLE kites DROP maker_id, DROP FOREIGN KEY of_maker",
      [MODIFIED]: "ALTER TABLE kites MODIFY maker_code VARCHAR(19)",
    },
  ],
  ...[
    ["6.5.11", "dm/partition normal"],
    ["7.1", "dm/partition:version disrupted"],
    ["7.5.2", "dm/partition:version disrupted"],
    ["v8.2.0", "dm/partition normal"],
  ].map(([version, labels]) => [
    `TiDB ${version}`,
    on(version),
    { [labels]: "ALTER TABLE stock DROP PARTITION south" },
  ]),
  ...[
    ["7.5", "dm/foreign-key:width disrupted"],
    ["7.6", MODIFIED],
  ].map(([version, labels]) => [
    `display widths on TiDB ${version}`,
    { ...on(version), history: WIDTHS },
    {
      [MODIFIED]: alter(
        "child",
        "MODIFY a INT(11)",
        "MODIFY b INT(16)",
        "MODIFY c INT(10) UNSIGNED",
        "MODIFY d INT(2)",
      ),
      [labels]: [
        ...alter("child", "MODIFY a INT(10)", "MODIFY b INT", "CHANGE b b INT(13)"),
        "ALTER TABLE parent MODIFY a INT(5) NOT NULL",
      ],
    },
  ]),
  [
    "TiDB 8.5.3",
    on("8.5.3"),
    {
      "dm/default:parentheses disrupted": create("a INT DEFAULT ((-1))", "a TEXT DEFAULT ('')"),
      "dm/expression-index:unique disrupted": "CREATE UNIQUE INDEX i ON books ((LOWER(title)))",
    },
  ],
  [
    "TiDB 9.0",
    on("9.0"),
    {
      [MODIFIED]: "ALTER TABLE flights MODIFY fee DECIMAL(9, 2)",
      [CREATED]: create("a INT DEFAULT (0)", "a CHAR(1) CHARACTER SET gb18030 COLLATE gb18030_bin"),
    },
  ],
  ["a TiDB past the evidence", on("10"), { "dm/expression-index normal!": "CREATE INDEX i ON kites ((DATE(made)))" }],
  [
    "strict collations",
    on("7.1", "collation_compatible: strict"),
    {
      [`${CREATED}, dm/collation:strict disrupted`]: create(
        "a CHAR(1) CHARACTER SET utf8mb4",
        "a CHAR(1) CHARACTER SET latin1",
      ),
      [CREATED]: create(
        "a CHAR(1) CHARACTER SET utf8",
        "a CHAR(1) CHARACTER SET binary",
        "a CHAR(1) CHARACTER SET latin1 COLLATE latin1_bin",
      ),
      "dm/create-database rewritten, dm/collation:strict disrupted": "CREATE DATABASE d CHARACTER SET ascii",
      "dm/add-column normal": "ALTER TABLE books ADD a CHAR(1) CHARACTER SET latin1",
    },
  ],
  [
    "checked foreign keys",
    session("FOREIGN_KEY_CHECKS"),
    { "dm/foreign-key:checked disrupted": "ALTER TABLE books ADD FOREIGN KEY (author_id) REFERENCES authors (id)" },
  ],
  [
    "removable AUTO_INCREMENT",
    session("tidb_allow_remove_auto_inc"),
    {
      [MODIFIED]: "ALTER TABLE tickets MODIFY no INT NOT NULL",
      "dm/drop-column normal": "ALTER TABLE tickets DROP no",
      "dm/modify-column:autoIncrement disrupted": "ALTER TABLE books MODIFY id INT NOT NULL AUTO_INCREMENT",
    },
  ],
  ["no online DDL", dm("online-ddl: off"), { "dm/rename-table normal": "RENAME TABLE books TO _books_new" }],
  [
    "shadow tables of its own",
    dm("shadow-table-rules: ['tmp_(.+)']\ntrash-table-rules: ['(.+)_bak']"),
    {
      "dm/online-ddl skipped!": ["CREATE TABLE tmp_books LIKE books", "ALTER TABLE books_bak ADD a INT"],
      "dm/create-table rewritten": "CREATE TABLE _books_gho LIKE books",
    },
  ],
  [
    "a full task",
    { ...dm(), files: { "task.yaml": task().replace("all", "full") } },
    { "dm/block-allow-list:full skipped": "ALTER TABLE books DROP PRIMARY KEY", "": "DELETE FROM books" },
  ],
  [
    "ignored tables",
    listed(
      "do-dbs: [shop], ignore-tables: [{ db-name: shop, tbl-name: 'note*' }, { db-name: shop, tbl-name: 'sp[a-c]r?' }, { db-name: shop, tbl-name: '~^tmp_\\S+$' }, { db-name: shop, tbl-name: '[!a-v]ords' }]",
    ),
    {
      "dm/block-allow-list skipped": [
        "ALTER TABLE NOTES ADD a INT UNIQUE",
        "TRUNCATE spare",
        "TRUNCATE words",
        "TRUNCATE archive.books",
        "CREATE DATABASE archive",
        "CREATE TABLE notes2 LIKE books",
        "SET sql_log_bin = 0; TRUNCATE notes",
        "ALTER TABLE _notes_gho ADD a INT",
      ],
      "dm/syntax disrupted": "ALTER TABLE notes ADD place POINT",
      "dm/truncate normal": ["TRUNCATE tmp_books", "TRUNCATE ${prefix}notes", "TRUNCATE spares"],
      "dm/block-allow-list:leaves disrupted": [
        "RENAME TABLE books TO notes_books",
        "ALTER TABLE books RENAME notes_books",
      ],
      "dm/block-allow-list:enters disrupted": ["RENAME TABLE notes TO jots", "CREATE TABLE jots LIKE notes"],
      "dm/block-allow-list:exchange disrupted": "ALTER TABLE calms EXCHANGE PARTITION p0 WITH TABLE spare",
      "": "SET sql_log_bin = 0; DELETE FROM notes",
    },
  ],
  [
    "allowed tables",
    listed("do-tables: [{ db-name: '~^(?i)shop$', tbl-name: 2024_01 }, { db-name: shop, tbl-name: no }]"),
    { "dm/truncate normal": ["TRUNCATE `2024_01`", "TRUNCATE no"], "dm/block-allow-list skipped": "TRUNCATE books" },
  ],
  [
    "an ignored database",
    listed("ignore-dbs: [shop]"),
    { "dm/block-allow-list skipped": "TRUNCATE books", "dm/truncate normal": "TRUNCATE archive.books" },
  ],
  [
    "a misspelled database",
    listed("do-dbs: [shops]"),
    { "dm/block-allow-list skipped, dm/unlisted-database": "TRUNCATE books" },
  ],
  [
    "a task that minds case",
    dm(
      "case-sensitive: true\nblack-white-list:\n  some: { do-tables: [{ db-name: shop, tbl-name: Books }] }",
      "black-white-list: some",
    ),
    { "dm/block-allow-list skipped": "TRUNCATE books" },
  ],
  [
    "all DDL ignored",
    filtered("events: [all ddl]"),
    {
      "dm/event-filter skipped": [
        ...alter(
          "books",
          "ADD INDEX (title)",
          "DROP INDEX place",
          "DROP pages",
          "ADD a INT AS (1)",
          "MODIFY pages SMALLINT",
          "MODIFY pages SMALLINT UNSIGNED NOT NULL",
          "MODIFY title CHAR(9) NOT NULL",
          "MODIFY price DECIMAL(7,1)",
          "MODIFY format ENUM('paper') NOT NULL",
        ),
        "ALTER TABLE calms ADD PARTITION PARTITIONS 1",
        "ALTER TABLE heap ADD PRIMARY KEY (a)",
        "CREATE TABLE IF NOT EXISTS books (a INT)",
        "ALTER TABLE kites MODIFY made DATE",
        "SET sql_log_bin = 0; ALTER TABLE books DROP pages",
      ],
      "dm/event-filter:misfit disrupted": [
        ...alter(
          "books",
          "ADD a INT",
          "DROP title",
          "RENAME COLUMN title TO b",
          "MODIFY pages BIGINT",
          "MODIFY pages INT UNSIGNED",
          "MODIFY pages TEXT",
          "MODIFY title VARCHAR(100)",
          "MODIFY title TEXT NOT NULL",
          "MODIFY price DECIMAL(8,3)",
          "MODIFY price DECIMAL(9,2)",
          "MODIFY format ENUM('audio') NOT NULL",
          "DROP PRIMARY KEY",
        ),
        "ALTER TABLE makers DROP INDEX by_code",
        "CREATE TABLE t (a INT)",
        "RENAME TABLE books TO tomes",
        "ALTER TABLE loans ADD PARTITION (PARTITION p VALUES LESS THAN (2030))",
        "CREATE DATABASE shop",
      ],
      "dm/event-filter:unknown type-dependent": alter("legacy", "DROP a", "MODIFY a INT"),
      "dm/event-filter:rows skipped!": [
        "TRUNCATE books",
        "DROP TABLE books",
        "ALTER TABLE loans DROP PARTITION p2024",
        "DROP DATABASE shop",
      ],
      "dm/add-column normal": "ALTER TABLE archive.books ADD a INT",
    },
  ],
  [
    "everything of one table ignored",
    filtered("table-pattern: books, events: [all]"),
    {
      "dm/event-filter skipped": "ALTER TABLE books ADD a INT",
      "dm/add-column normal": "ALTER TABLE notes ADD a INT",
      "": "SET sql_log_bin = 0; UPDATE books SET pages = 1",
    },
  ],
  [
    "deletes ignored",
    filtered("events: [delete]"),
    {
      "": "SET sql_log_bin = 0; DELETE FROM books",
      "dm/sql-log-bin disrupted": "SET sql_log_bin = 0; UPDATE books SET pages = 1",
    },
  ],
  ["no event ignored", filtered("events: [none ddl, all]"), { "dm/truncate normal": "TRUNCATE books" }],
  [
    "a Do filter",
    filtered("events: [create table, all dml]", "Do"),
    {
      "dm/create-table rewritten": "CREATE TABLE t (a INT)",
      "dm/event-filter:misfit disrupted": "ALTER TABLE books ADD a INT",
    },
  ],
  [
    "a filter by SQL",
    filtered("sql-pattern: ['^(?i)ALTER\\s+TABLE\\s+\\S+\\s+FORCE', '`notes` /\\* generated']"),
    {
      "dm/event-filter skipped": "alter table books force",
      "dm/event-filter:rows skipped!": "DROP TABLE notes",
      "dm/truncate normal": "TRUNCATE books",
    },
  ],
  [
    "a filter for what DM cannot parse",
    dm("filters:\n  f: { schema-pattern: '*', sql-pattern: [SPATIAL, TRIGGER], action: Ignore }", "filter-rules: [f]"),
    {
      "dm/event-filter skipped": "ALTER TABLE books ADD SPATIAL INDEX (bin)",
      "dm/trigger skipped": "/*!50003 DROP TRIGGER t */",
    },
  ],
  ...[
    ["sql-pattern: ['(?!a)']"],
    ["events: [frob]"],
    ["events: [all]", "ignore"],
    ["table-pattern: '*s', events: [all]"],
  ].map(([rule, action]) => [
    `a filter that DM discards: ${rule}`,
    filtered(rule, action),
    { "dm/truncate normal, dm/discarded-filter": "TRUNCATE books" },
  ]),
  [
    "filters in DM's order",
    dm(
      "filters:\n  a: { schema-pattern: '*', table-pattern: '*', events: [drop index], action: Ignore }\n  b: { schema-pattern: shop, events: [incompatible ddl changes], action: Error }\n  c: { schema-pattern: 's*', events: [truncate table], action: Ignore }\n  d: { schema-pattern: shop, events: [all], action: Ignore }",
      "filter-rules: [a, b, c, d]",
    ),
    {
      "dm/event-filter:error disrupted, dm/discarded-filter": "ALTER TABLE books DROP INDEX place",
      "dm/event-filter:rows skipped!, dm/discarded-filter": "TRUNCATE books",
    },
  ],
  stopping(
    "incompatible ddl changes",
    [
      ...alter(
        "books",
        "DROP pages",
        "DROP PRIMARY KEY",
        "RENAME tomes",
        "RENAME INDEX place TO p",
        "RENAME COLUMN title TO b",
        "CHANGE pages leaves INT",
        "ADD KEY (title)",
        "ALTER pages SET DEFAULT 1",
        "ENGINE = InnoDB",
        "CHARSET utf8mb4",
        "COLLATE utf8mb4_bin",
        "CONVERT TO CHARACTER SET utf8mb4",
        "MODIFY pages SMALLINT",
        "MODIFY pages INT UNSIGNED",
        "MODIFY pages TEXT",
        "MODIFY price DECIMAL(7,2)",
        "MODIFY title VARCHAR(9) NOT NULL",
        "MODIFY title CHAR(100) NOT NULL",
        "MODIFY pages INT FIRST",
        "MODIFY pages INT DEFAULT 1",
        "MODIFY id INT NOT NULL",
        "MODIFY shelf VARCHAR(10) CHARSET latin1",
        "MODIFY shelf VARCHAR(10) COLLATE utf8mb4_bin",
      ),
      "ALTER TABLE tickets MODIFY no INT NOT NULL",
      "ALTER TABLE makers MODIFY code VARCHAR(21) NOT NULL",
      "ALTER TABLE legacy MODIFY a INT",
      "ALTER TABLE loans DROP PARTITION p2024",
      "DROP INDEX place ON books",
      "DROP DATABASE shop",
      "TRUNCATE books",
    ],
    {
      [MODIFIED]: "ALTER TABLE books MODIFY pages BIGINT",
      "dm/add-index normal": "CREATE INDEX i ON books (title)",
      "dm/partition normal": "ALTER TABLE calms ADD PARTITION PARTITIONS 1",
    },
  ),
  stopping("drop schema", "DROP DATABASE shop"),
  [
    "a route",
    routed(),
    {
      "dm/add-column normal": ["ALTER TABLE loans ADD due DATE", "ALTER TABLE books ADD due DATE"],
      "dm/truncate normal, dm/route:merged normal!": "TRUNCATE loans",
      "dm/partition normal, dm/route:merged normal!": "ALTER TABLE loans DROP PARTITION p2024",
    },
  ],
  [
    "two routes",
    routed(
      "  s: { schema-pattern: 'sh*', table-pattern: loans, target-schema: dw }\n  t: { schema-pattern: shop, target-schema: copy }",
      "r, s, t",
    ),
    {
      "dm/route disrupted": ["ALTER TABLE loans ADD due DATE", "RENAME TABLE books TO loans"],
      "dm/truncate normal": "TRUNCATE books",
      "dm/alter-database normal": "ALTER DATABASE CHARSET utf8mb4",
    },
  ],
  [
    "pessimistic shards",
    routed("is-sharding: true"),
    {
      "dm/shard-merge skipped!": ["TRUNCATE loans", "DROP TABLE loans, books", "DROP DATABASE shop"],
      "dm/shard-merge:database skipped": "ALTER DATABASE CHARSET utf8mb4",
      "dm/shard-merge:several disrupted": "RENAME TABLE books TO a, notes TO b",
      "dm/rename-table normal": "RENAME TABLE books TO a",
      "dm/add-column normal, dm/shard-merge:ordered normal!": "ALTER TABLE loans ADD a INT",
      "dm/add-column normal, dm/shard-merge:volatile normal!":
        "ALTER TABLE books ADD a DATETIME DEFAULT CURRENT_TIMESTAMP",
      "dm/add-column normal": "ALTER TABLE books ADD a INT",
    },
  ],
  [
    "optimistic shards",
    routed("shard-mode: optimistic"),
    {
      "dm/shard-merge:several disrupted": "DROP TABLE loans, books",
      "dm/shard-merge skipped!": "DROP TABLE loans",
      "dm/shard-merge:rename disrupted": "RENAME TABLE loans TO loans_2",
      "dm/rename-table normal, dm/shard-merge:alterRename normal!": "ALTER TABLE loans RENAME loans_2",
      "dm/rename-column normal, dm/shard-merge:ordered normal!": "ALTER TABLE loans RENAME COLUMN book_id TO b",
      "dm/alter-database normal": "ALTER DATABASE CHARSET utf8mb4",
    },
  ],
  [
    "strict optimistic shards",
    routed("shard-mode: optimistic\nstrict-optimistic-shard-mode: true"),
    {
      "dm/shard-merge:strict disrupted": alter(
        "books",
        "RENAME COLUMN title TO b",
        "RENAME INDEX place TO p",
        "ALTER pages SET DEFAULT 1",
        "MODIFY pages INT DEFAULT 1",
        "MODIFY pages BIGINT",
        "ADD a INT NOT NULL",
      ),
      "dm/add-column normal": alter("books", "ADD a INT", "ADD a INT NOT NULL DEFAULT 0"),
      [MODIFIED]: "ALTER TABLE books MODIFY pages INT COMMENT 'a'",
    },
  ],
  [
    "an expression filter",
    dm(
      "expression-filter:\n  e: { schema: shop, table: books, insert-value-expr: 'Pages > 7' }",
      "expression-filters: [e]",
    ),
    {
      "dm/rename-column normal, dm/expression-filter disrupted": "ALTER TABLE books RENAME COLUMN pages TO leaves",
      "dm/drop-column normal, dm/expression-filter disrupted": "ALTER TABLE books DROP pages",
      "dm/rename-column normal": [
        "ALTER TABLE books RENAME COLUMN pages TO PAGES",
        "ALTER TABLE books RENAME COLUMN title TO b",
        "ALTER TABLE legacy RENAME COLUMN pages TO b",
      ],
    },
  ],
  [
    "a route that extracts",
    dm(ROUTE.replace(" }", ", extract-source: { target-column: origin } }"), "route-rules: [r]"),
    {
      "dm/add-column normal, dm/extracted-column normal!": [
        "ALTER TABLE loans ADD a INT",
        "ALTER TABLE lost ADD a INT",
      ],
      "dm/add-column normal": ["ALTER TABLE loans ADD a INT FIRST", "ALTER TABLE books ADD a INT"],
    },
  ],
  [
    "a source file",
    {
      history: HISTORY,
      config: "tidb-dm:\n  tasks: [dm]",
      files: {
        "dm/task.yaml": task(),
        "dm/source.yaml":
          "source-id: primary\nfilters:\n  - { schema-pattern: shop, events: [truncate table], action: Error }",
        "dm/other.yaml": "source-id: other\nfilters:\n  - { schema-pattern: shop, events: [all], action: Error }",
      },
    },
    { "dm/event-filter:error disrupted": "TRUNCATE books", "dm/add-column normal": "ALTER TABLE books ADD a INT" },
  ],
  [
    "a task of the OpenAPI",
    {
      ...dm(),
      files: {
        "task.yaml": JSON.stringify({
          task: {
            name: "api",
            binlog_filter_rule: { f: { ignore_event: ["truncate table"] } },
            table_migrate_rule: [
              {
                source: { source_name: "one", schema: "shop", table: "books" },
                target: { schema: "dw", table: "tomes" },
                binlog_filter_rule: ["f"],
              },
              { source: { source_name: "one", schema: "archive" } },
            ],
          },
        }),
      },
    },
    {
      "dm/event-filter:rows skipped!": "TRUNCATE books",
      "dm/add-column normal": ["ALTER TABLE books ADD a INT", "ALTER TABLE archive.t ADD a INT"],
      "dm/block-allow-list skipped": "TRUNCATE notes",
    },
  ],
  [
    "YAML that only Go takes",
    dm(
      'block-allow-list:\n  some:\n    ignore-dbs: [\n"archive", "a]#b"\n]# the only one\n---\n: [',
      "block-allow-list: some",
    ),
    { "dm/block-allow-list skipped": "TRUNCATE archive.books" },
  ],
];

export const DM_RUNBOOKS = [
  [
    "a task that copies everything",
    dm(),
    {
      "dm/drop-column:indexed disrupted": "ALTER TABLE books DROP bin",
      "dm/drop-primary-key disrupted": "ALTER TABLE books DROP PRIMARY KEY",
      "dm/partition:maintenance disrupted": "ALTER TABLE loans REBUILD PARTITION p2024",
      "dm/add-column normal, dm/table-option disrupted": "ALTER TABLE books ADD a INT, FORCE",
      "dm/add-index:createFulltext disrupted": "CREATE FULLTEXT INDEX i ON notes (body)",
      "dm/view:renamed disrupted": "RENAME TABLE seen TO shown",
      "dm/syntax disrupted": ["ALTER DATABASE READ ONLY = 1", "XA START 'a'", "CREATE TABLE t (a POINT)"],
      "dm/sql-log-bin disrupted": [
        "SET sql_log_bin = 0; DELETE FROM books",
        "SET sql_log_bin = 0; RENAME TABLE books TO tomes",
      ],
      "dm/truncate normal": "TRUNCATE books",
    },
  ],
  [
    "a stopped truncation",
    filtered("events: [truncate table]", "Error"),
    { "dm/event-filter:error disrupted": "TRUNCATE books" },
  ],
  [
    "a stopped truncation where deletes are ignored",
    filtered("events: [truncate table]", "Error", "  g: { schema-pattern: 's*', events: [delete], action: Ignore }"),
    { "dm/event-filter:error disrupted": "TRUNCATE books" },
  ],
  [
    "a stopped truncation of a shard",
    dm(
      `${ROUTE}\nfilters:\n  f: { schema-pattern: shop, events: [truncate table], action: Error }`,
      "route-rules: [r]\nfilter-rules: [f]",
    ),
    { "dm/event-filter:error disrupted": "TRUNCATE loans" },
  ],
  [
    "an ignored column",
    filtered("events: [all ddl]"),
    { "dm/event-filter:misfit disrupted": "ALTER TABLE books ADD a INT" },
  ],
  [
    "only the target named",
    { history: HISTORY, config: "targets: [tidb-dm]" },
    { "dm/add-column:key disrupted": "ALTER TABLE books ADD a INT UNIQUE" },
  ],
];
