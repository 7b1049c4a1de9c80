import fc from "fast-check";
import { expect, test } from "vitest";
import { toJson } from "../../src/report/formats/json.js";
import { toMarkdown } from "../../src/report/formats/markdown.js";
import { toText } from "../../src/report/formats/text.js";
import { reviewFiles } from "../../src/review/review.js";
import { memoryTree } from "../support/memory.js";
import { shopFiles } from "../support/project.js";
import { TABLES, task, VIEWS } from "../support/store.js";

/** A space is any white space. `~name~` is an identifier, which may be quoted. */
const STATEMENTS = [
  "ALTER TABLE ~books~ ADD COLUMN ~isbn~ CHAR ( 13 ) NOT NULL DEFAULT 'a;b' AFTER ~title~",
  "ALTER TABLE ~books~ CHANGE ~title~ ~heading~ VARCHAR ( 200 ) , MODIFY ~pages~ BIGINT UNSIGNED",
  "ALTER TABLE ~books~ DROP COLUMN ~bin~ , ADD UNIQUE KEY ~one~ ( ~title~ ( 10 ) DESC )",
  "ALTER TABLE ~loans~ REORGANIZE PARTITION ~p2025~ INTO ( PARTITION ~rest~ VALUES LESS THAN MAXVALUE )",
  "CREATE TABLE ~tags~ ( ~id~ INT PRIMARY KEY , ~kind~ ENUM ( 'a' , 'b''c' ) , CHECK ( ~id~ > 0 ) ) ENGINE = InnoDB",
  "CREATE INDEX ~by_name~ ON ~authors~ ( ~name~ )",
  "CREATE TRIGGER ~t~ BEFORE INSERT ON ~books~ FOR EACH ROW BEGIN IF 1 THEN SET @x = 1 ; END IF ; END",
  "CREATE PROCEDURE ~p~ ( ) BEGIN TRUNCATE ~stock~ ; END ; CALL ~p~ ( )",
  "CREATE SEARCH VIEW ~notes_v1~ AS SELECT ~id~ , ~body~ FROM ~notes~ WHERE ~size~ > 0",
  "SET @s = CONCAT ( 'TRUNCATE' , '\tloans' ) ; PREPARE ~s~ FROM @s ; EXECUTE ~s~",
  "INSERT INTO ~notes~ ( ~id~ , ~body~ ) VALUES ( 1 , '--\\';' ) , ( 2 , '/*' )",
  "RENAME TABLE ~stock~ TO ~stock_old~",
  "DROP TABLE IF EXISTS ~notes~",
  "/*!40101 SET NAMES utf8mb4 */",
];

const file = fc
  .array(fc.constantFrom(...STATEMENTS), { minLength: 1, maxLength: 6 })
  .map((list) => `${list.join(" ; ")} ;`);
const plain = (text) => text.replaceAll("~", "");
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 20261225, numRuns: 150 });

const SETTING = {
  history: TABLES + VIEWS,
  config: "polardb-search: { views: [] }\ntidb-dm: { tasks: [task.yaml] }",
  files: { "task.yaml": task() },
};
const review = (sql) => reviewFiles(memoryTree(shopFiles(sql, SETTING)), [{ path: "db/V2__change.sql" }], {});
const classesIn = (report) => JSON.parse(toJson(report)).statements.map(({ targets }) => targets);

test("any bytes end in a report", async () => {
  const words = [
    ...new Set(plain(STATEMENTS.join(" ")).split(" ")),
    "'",
    "`",
    "/*",
    "*/",
    "--",
    "\n",
    "DELIMITER",
    "\\",
    "\0",
  ];
  const soup = fc.array(fc.constantFrom(...words), { maxLength: 40 }).map((list) => list.join(" "));
  await holds(fc.oneof(fc.uint8Array(), fc.string({ unit: "binary" }), soup), async (bytes) => {
    expect(toMarkdown(await review(bytes), { subject: "This change" })).toMatch(/^## /);
  });
});

test("any piece cut from a valid file leaves a report", async () => {
  await holds(file.map(plain), fc.nat(), fc.option(fc.nat(30)), async (text, at, length) => {
    const cut = at % text.length;
    const report = await review(text.slice(0, cut) + (length === null ? "" : text.slice(cut + length)));
    expect(toText(report, "This change", false)).toMatch(/Read \d+ of \d+|statement/);
  });
});

test("letter case, white space, line ends and quoting change no class", async () => {
  await holds(
    file,
    fc.constantFrom(" ", "\n", "\r\n", "\t  "),
    fc.constantFrom("", "`"),
    fc.boolean(),
    async (text, space, quote, lower) => {
      const cased = lower ? text.replace(/\b[A-Z]{2,}\b/g, (word) => word.toLowerCase()) : text;
      const restyled = cased.replaceAll(" ", space).replaceAll("~", quote);
      expect(classesIn(await review(restyled))).toEqual(classesIn(await review(plain(text))));
    },
  );
});

test("a disrupting statement after any valid file is found", async () => {
  await holds(file.map(plain), async (text) => {
    const { statements } = JSON.parse(toJson(await review(`${text}\nTRUNCATE authors`)));
    expect(statements.at(-1)).toMatchObject({ sql: "TRUNCATE authors", class: "disrupted" });
  });
});
