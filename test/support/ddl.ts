import fc from "fast-check";

/** Joins one choice from each part. */
const sql = (strings, ...parts) =>
  fc.tuple(...parts).map((values) =>
    String.raw({ raw: strings }, ...values)
      .replace(/ +/g, " ")
      .trim(),
  );
const any = (...choices) =>
  fc.oneof(...choices.map((choice) => (typeof choice === "string" ? fc.constant(choice) : choice)));
const rarely = (...choices) => fc.oneof({ weight: 5, arbitrary: fc.constant("") }, any(...choices));
const some = (item, maxLength) => fc.uniqueArray(item, { minLength: 1, maxLength }).map((items) => items.join(", "));

const table = any("t", "t", "t", "t", "u", "w");
const column = any("a", "b", "c", "d", "e", "B", "名");
const index = any("a", "b", "c", "a_2", "i", "k", "t_ibfk_1");
const type = any(
  ...[
    "INT",
    "INT",
    "INT",
    "INT",
    "INTEGER(5)",
    "BIGINT UNSIGNED",
    "BOOL",
    "SMALLINT(4) ZEROFILL",
    "SERIAL",
    "NUMERIC",
    "DEC(8,2)",
  ],
  ...[
    "FLOAT(30)",
    "REAL",
    "BIT",
    "CHAR",
    "VARCHAR(20)",
    "VARCHAR(4)",
    "NATIONAL VARCHAR(9)",
    "CHAR(3) CHARACTER SET binary",
  ],
  ...["TEXT", "TEXT(100)", "TINYTEXT CHARACTER SET latin1", "LONG VARCHAR", "BLOB(300)", "VARBINARY(8)", "JSON"],
  ...["DATE", "DATETIME(3)", "TIMESTAMP", "TIME(0)", "YEAR", "ENUM('x','y''s ')", "SET('p','q')"],
);
const definition = sql`${column} ${type} ${rarely("NOT NULL", "NOT NULL", "NULL")} ${rarely("UNIQUE", "PRIMARY KEY", "COMMENT 'x'")}`;
const parts = some(sql`${column}${rarely("(4)", " DESC")}`, 2);
const key = any(
  sql`PRIMARY KEY (${parts})`,
  sql`${any("KEY", "INDEX", "UNIQUE")} ${rarely(index)} (${parts})`,
  sql`${any("KEY", "UNIQUE KEY")} ${index} (${parts})`,
  sql`CONSTRAINT ${index} UNIQUE (${parts})`,
  sql`${rarely(sql`CONSTRAINT ${index}`)} FOREIGN KEY ${rarely(index)} (${column}) REFERENCES parent (id)`,
);
const position = rarely("FIRST", sql`AFTER ${column}`);
const clause = any(
  sql`ADD ${definition} ${position}`,
  sql`MODIFY ${definition} ${position}`,
  sql`CHANGE ${column} ${definition} ${position}`,
  sql`RENAME COLUMN ${column} TO ${column}`,
  sql`DROP ${column}`,
  sql`ADD ${key}`,
  sql`ADD ${key}`,
  any(sql`DROP INDEX ${index}`, sql`DROP FOREIGN KEY ${index}`, sql`DROP CONSTRAINT ${index}`, "DROP PRIMARY KEY"),
  any(
    sql`RENAME INDEX ${index} TO ${index}`,

    sql`RENAME TO ${table}`,
  ),
);
const partitioning = any(
  sql`PARTITION BY HASH (${column}) PARTITIONS 3`,
  sql`PARTITION BY RANGE (${column}) (PARTITION p0 VALUES LESS THAN (5), PARTITION p1 VALUES LESS THAN (9))`,
  any("ADD PARTITION PARTITIONS 2", "COALESCE PARTITION 1", "DROP PARTITION p0", "REMOVE PARTITIONING"),
  "REORGANIZE PARTITION p1 INTO (PARTITION q VALUES LESS THAN (7), PARTITION r VALUES LESS THAN MAXVALUE)",
);
const statement = fc.oneof(
  { weight: 12, arbitrary: sql`ALTER TABLE ${table} ${some(clause, 3)}` },
  sql`CREATE TABLE ${rarely("IF NOT EXISTS")} ${table} (${some(definition, 4)} ${rarely(sql`, ${some(key, 2)}`)})`,
  any(sql`CREATE ${rarely("UNIQUE")} INDEX ${index} ON ${table} (${parts})`, sql`DROP INDEX ${index} ON ${table}`),
  any(sql`CREATE TABLE ${table} LIKE ${table}`, sql`RENAME TABLE ${table} TO ${table}`, "DROP TABLE IF EXISTS u"),
  // CONVERT stands alone: beside it, MySQL 8.0 turns a number that is changed to any TEXT type into a TINYTEXT.
  sql`ALTER TABLE ${table} ${any(partitioning, sql`CONVERT TO CHARACTER SET ${any("latin1", "utf8mb4")}`)}`,
);

export const START = "CREATE TABLE parent (id INT PRIMARY KEY); CREATE TABLE t (a INT, b INT, c VARCHAR(20));";

/** Sequences of DDL. MySQL refuses many of the statements, and those are left out of the history. */
export const sequences = (seed, numRuns) =>
  fc.sample(fc.array(statement, { minLength: 50, maxLength: 50 }), { seed, numRuns });

/** Clauses for one ALTER TABLE. */
export const clauses = (seed, numRuns) => fc.sample(clause, { seed, numRuns });
