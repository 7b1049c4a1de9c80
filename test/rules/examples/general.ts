import { TABLES } from "../../support/store.js";

const event = (body) => `CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO ${body}`;

export const GENERAL_EXAMPLES = [
  [
    "statements",
    { history: TABLES },
    {
      "sql/syntax unchecked": [
        "ALTER TABLE books SHUFFLE",
        "ALTER\u00a0TABLE books ADD a INT",
        "DROP /*!90000 TEMPORARY */ TABLE books",
      ],
      "sql/dynamic unchecked": "SELECT body INTO @s FROM notes; PREPARE s FROM @s; EXECUTE s",
      "sql/call unchecked": "CALL tidy()",
      "sql/limit unchecked": "CREATE PROCEDURE p() CALL p(); CALL p()",
      "sql/event normal!": event("TRUNCATE books"),
      "sql/event:unread normal!": event("CALL tidy()"),
    },
  ],
  [
    "a file that is not text",
    { files: { "db/V2__change.sql": Buffer.from([0x44, 0x4f, 0xff]) } },
    { "migration/file unchecked": "" },
  ],
];
