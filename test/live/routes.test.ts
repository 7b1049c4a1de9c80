import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COPIED_ALIKE } from "../../src/routes/obstacles.js";
import { review } from "../support/project.js";
import { connect, stateOf } from "./mysql.js";

const SEED = Number(process.env.SEED ?? 20261231);
const SEARCH = "targets: [polardb-search]\nfail-on: [type-dependent]";

const number = (n) => `${n}`;
const text = (n) => `'${n}'`;
const moment = (n) => `'2020-01-${String(n).padStart(2, "0")} 03:04:05'`;

/** A definition, its nth value, the kinds of key that it can have, and definitions that a view cannot follow it to. */
const COLUMNS = [
  ["INT", number, "plain unique foreign", ["VARCHAR(20)", "VARCHAR(20) NOT NULL DEFAULT '007' COMMENT 'new'"]],
  ["INT NOT NULL", number, "plain unique foreign", ["CHAR(9) NOT NULL"]],
  ["BIGINT UNSIGNED NOT NULL DEFAULT 7 INVISIBLE", number, "plain unique", ["VARCHAR(30) NOT NULL INVISIBLE"]],
  ["DECIMAL(8, 2) DEFAULT -1.50", number, "plain unique"],
  ["BOOLEAN NOT NULL DEFAULT TRUE", (n) => n % 2, "plain"],
  ["BIT(9) DEFAULT b'101'", number, "plain"],
  [
    "VARCHAR(20) NOT NULL DEFAULT '1.0.0' COMMENT 'it''s a \\\\ \"x\"'",
    text,
    "plain unique prefix fulltext",
    ["INT NOT NULL"],
  ],
  ["VARCHAR(20) CHARACTER SET latin1 NOT NULL", text, "plain unique prefix", ["BIGINT NOT NULL DEFAULT 0"]],
  ["VARCHAR(20) CHARACTER SET utf8mb4 DEFAULT 'TRUE'", text, "plain unique", ["SMALLINT"]],
  ["VARCHAR(20) BINARY DEFAULT _utf8mb4'x'", text, "plain unique"],
  ["CHAR(20) COLLATE utf8mb4_unicode_ci DEFAULT 'a\\nb'", moment, "plain unique", ["DATETIME"]],
  ["TEXT NOT NULL", text, "prefix fulltext", ["INT NOT NULL"]],
  ["BLOB", text, "prefix"],
  ["ENUM('0', '1') DEFAULT '1'", (n) => `'${n % 2}'`, "plain"],
  ["SET('NOW', 'b') NOT NULL DEFAULT 'NOW'", () => "'b'", "plain"],
  ["JSON DEFAULT (JSON_ARRAY())", (n) => `'[${n}]'`, ""],
  ["DATETIME NOT NULL", moment, "plain unique", ["VARCHAR(30) NOT NULL"]],
  ["TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3)", moment, "plain unique"],
  ["DATETIME ON UPDATE CURRENT_TIMESTAMP", moment, "plain", ["VARCHAR(30)"]],
  ["POINT NOT NULL SRID 4326", (n) => `ST_GeomFromText('POINT(${n} 1)', 4326)`, "spatial"],
];
const KEYS = {
  plain: [", KEY (a)", ", KEY two (brand, a DESC) COMMENT 'why' INVISIBLE"],
  unique: [", UNIQUE (brand, a)", ", UNIQUE one (a), KEY (a, brand)"],
  foreign: [
    ", FOREIGN KEY (a) REFERENCES parent (id)",
    ", CONSTRAINT up FOREIGN KEY (a) REFERENCES parent (id) ON DELETE RESTRICT",
  ],
  prefix: [", KEY (a(5))"],
  fulltext: [", FULLTEXT (a)"],
  spatial: [", SPATIAL KEY (a)"],
};
const OTHER_CLAUSES = [
  "",
  ", ADD extra INT DEFAULT 3",
  ", DROP spare",
  ", ADD CHECK (brand > 0)",
  ", ADD KEY other (brand), COMMENT 'x'",
];
const OPTIONS = ["", "COLLATE utf8mb4_bin", "; ALTER TABLE t DEFAULT CHARACTER SET latin1"];

const scenarios = fc.constantFrom(...COLUMNS).chain(([definition, value, kinds, retypes = []]) => {
  const keys = ["", ...kinds.split(" ").flatMap((kind) => KEYS[kind] ?? [])];
  return fc.constantFrom(...keys).chain((key) => {
    const clauses = [
      "RENAME COLUMN a TO b",
      `CHANGE a b ${definition} FIRST`,
      ...(/FOREIGN|FULLTEXT|a\(5/.test(key) ? [] : retypes).flatMap((to) => [`MODIFY a ${to}`, `CHANGE a b ${to}`]),
    ];
    // MySQL does not rename a foreign key's column while it copies the table for a check.
    const others = OTHER_CLAUSES.filter((clause) => !(key.includes("FOREIGN") && clause.includes("CHECK")));
    return fc
      .tuple(fc.constantFrom(...clauses), fc.constantFrom(...others), fc.constantFrom(...OPTIONS))
      .map(([clause, rest, options]) => ({
        value,
        names: clause.startsWith("MODIFY") ? ["a", "a_new", "a"] : ["a", "b"],
        history: `CREATE TABLE parent (id INT PRIMARY KEY);
          CREATE TABLE t (id INT PRIMARY KEY, brand INT NOT NULL DEFAULT 1, a ${definition}, spare INT,
            updated_at TIMESTAMP NOT NULL DEFAULT '2001-02-03' ON UPDATE CURRENT_TIMESTAMP${key}) ${options}`,
        sql: `ALTER TABLE t ${clause}${rest}`,
      }));
  });
});

/** After each kind of step, the columns that the outgoing and the incoming release of the application write. */
const WRITERS = [
  [/add `/, (old, added) => [[old], [old, added]]],
  [/fill `/, (old, added) => [[old, added]]],
  [/let go of|no longer uses/, (old, added) => [[old, added], [added]]],
  [/, drop `/, (_, added) => [[added]]],
];

test("a route ends where the migration would, while both releases write", async () => {
  const { query, reset } = await connect();
  const unrouted = [];
  const samples = fc.sample(scenarios, { seed: SEED, numRuns: 150 });
  for (const { value, names, history, sql } of samples) {
    const { findings } = await review(sql, {
      history: `ALTER DATABASE shop CHARACTER SET utf8mb4; ${history}`,
      config: SEARCH,
    });
    const route = findings.find(({ safeMigration }) => safeMigration)?.safeMigration;
    if (!route) {
      unrouted.push(`${history}; ${sql}`);
      continue;
    }
    let rows = 0;
    const write = (columns) =>
      query(`INSERT INTO t SET id = ${++rows}, ${columns.map((name) => `${name} = ${value(rows)}`)}`);
    const start = async (count) => {
      await reset();
      await query(`${history}; INSERT INTO parent VALUES ${Array.from({ length: 20 }, (_, n) => `(${n})`)}`);
      for (rows = 0; rows < count; ) await write(["a"]);
    };

    await start(3);
    let leg = -1;
    for (const step of route) {
      if (/add `/.test(step.title)) leg++;
      if (step.sql) await query(step.sql).catch((error) => expect.fail(`${error.message}\n${history}\n${step.sql}`));
      const [, writers] = WRITERS.find(([title]) => title.test(step.title)) ?? [];
      for (const columns of writers?.(names[leg], names[leg + 1]) ?? []) await write(columns);
    }
    const routed = await stateOf(query, "t", names.at(-1));

    await start(rows);
    await query(sql);
    expect.soft(routed, `${history}; ${sql}`).toEqual(await stateOf(query, "t", names.at(-1)));
  }
  expect(unrouted).toEqual([]);
}, 900_000);

describe("a backfill converts as an ALTER does", () => {
  const TYPES = {
    integer: { TINYINT: ["-5", "1"], "BIGINT UNSIGNED": ["18446744073709551615", "20200102"] },
    decimal: { "DECIMAL(8, 2)": ["2.50", "-0.49", "3"], "DECIMAL(30, 0)": ["7"] },
    float: { FLOAT: [], DOUBLE: [] },
    text: {
      "VARCHAR(30)": ["'007'", "'1.5'", "'a '", "'1'", "'2020-01-02 03:04:05.6'", "'é'", "'[1, 2]'", "''"],
      "CHAR(30) CHARACTER SET latin1": ["'é'", "'12'", "'a'"],
      TEXT: ["'a '", "' 3'", "'2020-01-02'", `'{"b":1,"a":2}'`],
    },
    binary: { "BINARY(30)": ["'a'"], "VARBINARY(30)": ["'é'", "x'ff'"], BLOB: ["'a '"] },
    date: {
      DATE: ["'2020-01-02'"],
      "DATETIME(3)": ["'2020-01-02 23:59:59.678'", "'1960-01-01'"],
      "TIMESTAMP NULL": ["'2020-01-02 03:04:05'"],
    },
    enum: { "ENUM('0', '1', 'a')": ["'0'", "'1'", "'a'"], "ENUM('a', '1', 'b', '0')": ["'1'", "'a'"] },
    json: { JSON: [`'{"b": 1, "a": "é"}'`, `'"x"'`] },
  };

  test.each(Object.entries(COPIED_ALIKE).flatMap(([from, kinds]) => kinds.map((to) => [from, to])))(
    "%s to %s",
    async (from, to) => {
      const { query } = await connect();
      const outcome = (sql) =>
        query(`${sql}; SELECT HEX(CAST(b AS BINARY)) b FROM t`).then(
          (results) => results.at(-1)[0].b,
          () => "refused",
        );
      let converted = 0;
      for (const [old, values] of Object.entries(TYPES[from]))
        for (const fresh of Object.keys(TYPES[to]))
          for (const value of values) {
            const start = `DROP TABLE IF EXISTS t; CREATE TABLE t (a ${old}, b ${fresh}); INSERT INTO t (a) VALUES (${value})`;
            const copied = await outcome(`${start}; UPDATE t SET b = a`);
            const altered = await outcome(`${start}; ALTER TABLE t DROP b, CHANGE a b ${fresh}`);
            if (altered === "refused") continue;
            converted++;
            expect.soft(copied, `${value} from ${old} to ${fresh}`).toBe(altered);
          }
      expect(converted).toBeGreaterThan(0);
    },
  );
});

test.each(["TRUNCATE t", "ALTER TABLE t DROP PARTITION low", "ALTER TABLE t TRUNCATE PARTITION low"])(
  "the DELETE for %s leaves the same table",
  async (sql) => {
    const { query, reset } = await connect();
    const history = `CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY)
      PARTITION BY RANGE (id) (PARTITION low VALUES LESS THAN (3), PARTITION high VALUES LESS THAN MAXVALUE)`;
    const after = async (migration) => {
      await reset();
      await query(`${history}; INSERT INTO t VALUES (), (), (), (); ${migration}; INSERT INTO t VALUES ()`);
      return stateOf(query, "t", "id");
    };
    const { findings } = await review(sql, { history, config: SEARCH });
    expect(await after(findings[0].safeMigration[0].sql.replace(/;$/, ""))).toEqual(await after(sql));
  },
);
