// What only may be so is not taken as certain. The expectations are model-labelled.
const init = {
  "db/V1__init.sql": `CREATE TABLE members (id BIGINT NOT NULL PRIMARY KEY, name VARCHAR(64) NOT NULL, score INT);
CREATE TABLE jobs (id INT PRIMARY KEY, body VARCHAR(200));
`,
};
const noDatabase = { ".github/syncguard.yml": "migrations: db\n" };
const view = {
  ".github/syncguard.yml": "migrations:\n  - path: db\n    database: shop\npolardb-search:\n  views: [views.sql]\n",
  "views.sql": "CREATE SEARCH VIEW members_v1 AS SELECT id, name, score FROM members;\n",
};
const OTHER_VIEW = "CREATE SEARCH VIEW jobs_v1 AS SELECT id FROM jobs;\n";
const MEMBERS_VIEW = view["views.sql"];
const after = (old, more = {}) => ({ ...init, "db/V2__old.sql": old, ...more });

const RENAME = "ALTER TABLE members RENAME COLUMN name TO handle";
const IF_DONE =
  "FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'members' AND column_name = 'handle'";
const RUN = "PREPARE s FROM @s; EXECUTE s;";
const WIPE = "CREATE PROCEDURE wipe() TRUNCATE members;\n";
const called = (body, parameters = "", values = "") =>
  `DELIMITER $$\nCREATE PROCEDURE p(${parameters}) BEGIN ${body} END$$\nDELIMITER ;\nCALL p(${values});\n`;
const onlyIfEmpty = (ddl) => `SET @s = IF((SELECT COUNT(*) FROM members) = 0, '${ddl}', 'DO 0'); ${RUN}`;
const guardedRename = `SET @s = IF((SELECT COUNT(*) ${IF_DONE}) = 0, '${RENAME}', 'DO 0'); ${RUN}`;
const changeset = (header, sql) => ({ "db/002.sql": `--liquibase formatted sql\n--changeset ann:${header}\n${sql}` });
const changelog = { "db/001.sql": `--liquibase formatted sql\n--changeset ann:1\n${init["db/V1__init.sql"]}` };

const BREAKS = { exit: 1, search: "disrupted" };
/** Rows are lost with no event, which no consumer of the binlog survives. */
const LOSES_ROWS = { ...BREAKS, debezium: "disrupted" };
const BLOCKS = { exit: 1 };

export default [
  // A query that finds no row gives NULL.
  {
    files: init,
    cases: [
      [`SET @s = IFNULL((SELECT 'SELECT 1' ${IF_DONE}), '${RENAME}'); ${RUN}`, BREAKS],
      [`SET @s = COALESCE((SELECT 'SELECT 1' ${IF_DONE}), '${RENAME}'); ${RUN}`, BREAKS],
      [`SELECT 'SELECT 1' INTO @s ${IF_DONE}; SET @s = IFNULL(@s, '${RENAME}'); ${RUN}`, BREAKS],
      [called(`DECLARE seen INT; SET seen = (SELECT 1 ${IF_DONE}); IF seen IS NULL THEN ${RENAME}; END IF;`), BREAKS],
    ],
  },
  // With no `database`, a table in another database does not hide the live one.
  {
    files: { ...init, ...noDatabase },
    cases: [
      [
        "CREATE TABLE archive.members LIKE members;\nINSERT INTO archive.members SELECT * FROM members;\nTRUNCATE members;",
        LOSES_ROWS,
      ],
      ["CREATE TABLE archive.members LIKE shop.members;\nDROP TABLE shop.members;", LOSES_ROWS],
      ["USE archive; CREATE TABLE members (id INT PRIMARY KEY); USE shop; TRUNCATE members;", LOSES_ROWS],
    ],
  },
  // Nor does an older table or procedure there.
  {
    files: after(
      `CREATE TABLE archive.members (id INT PRIMARY KEY);\n${WIPE}CREATE PROCEDURE archive.wipe() DO 0;`,
      noDatabase,
    ),
    cases: [
      ["DELETE FROM archive.members; TRUNCATE members;", LOSES_ROWS],
      [`ALTER TABLE archive.members ADD name VARCHAR(64); ${RENAME};`, BREAKS],
    ],
  },
  // Nor does a table whose name differs only in case.
  {
    files: init,
    cases: [
      [
        "CREATE TABLE Members LIKE members;\nINSERT INTO Members SELECT * FROM members;\nDROP TABLE members;",
        LOSES_ROWS,
      ],
    ],
  },
  // An old DROP TABLE IF EXISTS of another spelling may have dropped nothing.
  {
    files: after("DROP TABLE IF EXISTS Members;"),
    cases: [
      ["DROP TABLE IF EXISTS members;", LOSES_ROWS],
      [guardedRename, BREAKS],
    ],
  },
  // An old guarded drop may not have run.
  {
    files: after(onlyIfEmpty("DROP TABLE members")),
    cases: [
      ["DROP TABLE IF EXISTS members;", LOSES_ROWS],
      [guardedRename, BREAKS],
    ],
  },
  // Nor may an old guarded rename.
  { files: after(onlyIfEmpty(RENAME), view), cases: [[guardedRename, BLOCKS]] },
  // Nor may an old guarded change of type.
  {
    files: after(onlyIfEmpty("ALTER TABLE members MODIFY score VARCHAR(20)")),
    cases: [["ALTER TABLE members MODIFY score VARCHAR(20);", { search: ["disrupted", "type-dependent"] }]],
  },
  // The client's \G ends a statement.
  {
    files: after(WIPE),
    cases: [
      ["SHOW CREATE TABLE members\\G\nCALL wipe();", BLOCKS],
      ["SET @s = 'TRUNCATE members'; PREPARE s FROM @s;\nSELECT @s\\G\nEXECUTE s;", BLOCKS],
      ["SELECT COUNT(*) FROM members\\G\nTRUNCATE members\\G\n", BLOCKS],
      ["SELECT 1\\G\nALTER /* key */ TABLE members DROP PRIMARY KEY;", BLOCKS],
      ["SELECT 1\\G\nsource more.sql;\n", BLOCKS],
    ],
  },
  // So do Liquibase's GO and slash. Data that seems to swallow DDL is unchecked.
  {
    files: changelog,
    cases: [
      [changeset("2", "UPDATE members SET score = 0\nGO\nTRUNCATE members\nGO\n"), BLOCKS],
      [changeset("2", "UPDATE members SET score = 0\n/\nTRUNCATE members\n/\n"), BLOCKS],
      [{ "db/002.sql": "SELECT * FROM members\n\nTRUNCATE members\n\nSELECT 1\n" }, BLOCKS],
    ],
  },
  // A `dbms` that is a property, or MariaDB.
  {
    files: changelog,
    cases: [
      [changeset("2 dbms:${engine}", "TRUNCATE members;\n"), BLOCKS],
      [changeset("2 dbms:mariadb", "TRUNCATE members;\n"), { level: ["error", "warning", "notice"], empty: true }],
    ],
  },
  // An old file that is not UTF-8 may declare a view.
  {
    files: after(Buffer.from(`-- r\u00e9index\n${MEMBERS_VIEW}`, "latin1"), { ...view, "views.sql": OTHER_VIEW }),
    cases: [["TRUNCATE members;", { level: ["error", "warning"] }]],
  },
  // So may an old statement that cannot be read.
  {
    files: after(`DO 0;\n\ufeff${MEMBERS_VIEW}`, { ...view, "views.sql": OTHER_VIEW }),
    cases: [["TRUNCATE members;", { level: ["error", "warning"] }]],
  },
  // A plain view in a file of Search Views.
  {
    files: { ...init, ...view, "views.sql": OTHER_VIEW + MEMBERS_VIEW.replace("SEARCH ", "") },
    cases: [["TRUNCATE members;", { level: ["error", "warning"] }]],
  },
  // A step forward that is named like a way back.
  {
    files: { "db/20260101_init.sql": init["db/V1__init.sql"], "db/20260105_handle.sql": `${RENAME};` },
    cases: [
      [
        { "db/20260105_revert_handle.sql": "ALTER TABLE members RENAME COLUMN handle TO name;" },
        { level: ["error", "warning"] },
      ],
    ],
  },
  // A placeholder may be any column's name.
  { files: { ...init, ...view }, cases: [["ALTER TABLE members RENAME COLUMN ${old} TO handle;", BLOCKS]] },
  // A temporary table that is made in a branch may not exist.
  {
    files: init,
    cases: [
      [
        called(
          `IF dry THEN CREATE TEMPORARY TABLE members (id INT, name TEXT); END IF; ${RENAME};`,
          "dry BOOL",
          "FALSE",
        ),
        BREAKS,
      ],
      [
        called("IF RAND() > 2 THEN CREATE TEMPORARY TABLE members (id INT); ELSE TRUNCATE members; END IF;"),
        LOSES_ROWS,
      ],
    ],
  },
  // A handler or an inner block may change what a condition reads.
  {
    files: init,
    cases: [
      [
        called(
          `DECLARE missing INT; DECLARE CONTINUE HANDLER FOR 1054 SET missing = 1; SET missing = 0; SELECT handle FROM members LIMIT 0; IF missing = 1 THEN ${RENAME}; END IF;`,
        ),
        BREAKS,
      ],
      [
        called(
          "DECLARE go INT DEFAULT 1; BEGIN DECLARE go INT DEFAULT 0; END; IF go = 1 THEN TRUNCATE members; END IF;",
        ),
        BREAKS,
      ],
    ],
  },
  // What EXECUTE runs may have been set elsewhere.
  {
    files: { ...init, ...view },
    cases: [
      [`SET @s = 'DO 0'; UPDATE jobs SET body = (@s := body) WHERE id = 1; ${RUN}`, BLOCKS],
      [
        `SET @s = 'DO 0'; SET @q = CONCAT('SELECT body INTO @s FROM jobs WHERE id = ', (SELECT MAX(id) FROM jobs)); PREPARE q FROM @q; EXECUTE q; ${RUN}`,
        BLOCKS,
      ],
      [
        `DELIMITER $$\nCREATE FUNCTION f() RETURNS INT DETERMINISTIC BEGIN SET @s = 'TRUNCATE members'; RETURN 1; END$$\nDELIMITER ;\nSET @s = 'DO 0'; DO f(); ${RUN}`,
        BLOCKS,
      ],
      ["SET @s = 'TRUNCATE members'; SET @s = 'DO 0', @t = @s; PREPARE s FROM @t; EXECUTE s;", BLOCKS],
      [
        called(
          "DECLARE i INT DEFAULT 0; PREPARE s FROM 'DO 0'; WHILE i < 2 DO EXECUTE s; PREPARE s FROM 'TRUNCATE members'; SET i = i + 1; END WHILE;",
        ),
        BLOCKS,
      ],
    ],
  },
  // A DELETE excuses a TRUNCATE only if the table is still empty.
  {
    files: init,
    cases: [
      [
        `DELETE FROM members; SET @s = CONCAT('INSERT INTO members (id, name) VALUES (', (SELECT MAX(id) FROM jobs), ', "x")'); ${RUN} TRUNCATE members;`,
        LOSES_ROWS,
      ],
      [
        "CREATE TEMPORARY TABLE members (id INT); DELETE FROM members; DROP TEMPORARY TABLE members; TRUNCATE members;",
        LOSES_ROWS,
      ],
    ],
  },
  // An unknown `sql_mode` may change where a string ends.
  {
    files: init,
    cases: [
      [
        "SET sql_mode = CONCAT(@@global.sql_mode, ',NO_BACKSLASH_ESCAPES');\nINSERT INTO jobs VALUES (2, 'C:\\');\nTRUNCATE members; -- it's rebuilt\n",
        BLOCKS,
      ],
      [
        "SET sql_mode = sys.list_add(@@sql_mode, 'NO_BACKSLASH_ESCAPES');\nINSERT INTO jobs VALUES (2, 'C:\\');\nTRUNCATE members; -- it's rebuilt\n",
        BLOCKS,
      ],
    ],
  },
  // Comments and quotes end where the server ends them.
  {
    files: init,
    cases: [
      ["DROP /*!90000 TEMPORARY */ TABLE members;", BLOCKS],
      ["UPDATE jobs SET id = id\n--1; TRUNCATE members;\n;", BLOCKS],
      ["DO 0 -- old\r it's\n; TRUNCATE members; -- it's\n", BLOCKS],
    ],
  },
  // The unique key that stands for a primary key must stay NOT NULL.
  {
    files: after("CREATE TABLE codes (code INT NOT NULL, label TEXT, UNIQUE KEY u (code));"),
    cases: [["ALTER TABLE codes MODIFY code INT NULL;", { level: ["error", "warning"] }]],
  },
  // An event whose body is not known.
  {
    files: init,
    cases: [
      ["CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO CALL rotate_elsewhere();", { level: ["error", "warning"] }],
      [
        `DELIMITER $$\nCREATE EVENT e ON SCHEDULE EVERY 1 DAY DO BEGIN SET @s = CONCAT('ALTER TABLE members DROP PARTITION p', YEAR(NOW()) - 2); ${RUN} END$$\n`,
        { level: ["error", "warning"] },
      ],
    ],
  },
  // A dump's stand-in table for a view.
  {
    files: after("ALTER TABLE legacy ADD a INT;"),
    cases: [
      [
        "CREATE TABLE IF NOT EXISTS roster (id INT);\nDROP TABLE IF EXISTS roster;\nCREATE OR REPLACE VIEW roster AS SELECT id FROM members;",
        { exit: 0 },
      ],
    ],
  },
  // An acceptance in a file with CR line ends.
  {
    files: init,
    cases: [
      ["DO 0;\r-- syncguard-accept search/truncate: rebuilt\rTRUNCATE members;\r", { exit: 0, search: "disrupted" }],
    ],
  },
  // An invisible character is named by its code point.
  {
    files: init,
    cases: [
      ["DO 0;\r\n\ufeffALTER TABLE members ADD a INT;", { says: "U+FEFF" }],
      ["ALTER\u00a0TABLE members ADD a INT;", { says: "U+00A0" }],
    ],
  },
  // Calls and blocks nest under one limit.
  {
    files: init,
    cases: [[called(`${"BEGIN IF @a THEN ".repeat(95)}CALL p(); ${"END IF; END; ".repeat(95)}`), BLOCKS]],
  },
];
