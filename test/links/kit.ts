import { checkChange } from "../support/memory.js";
import { CONFIG } from "../support/project.js";

export const MYSQL = "io.debezium.connector.mysql.MySqlConnector";
export const NEXT = "db/V2__next.sql";
export const HISTORY = {
  "db/V1__init.sql": `CREATE TABLE people (id INT PRIMARY KEY, name VARCHAR(40), email VARCHAR(80), ssn VARCHAR(20), fee DECIMAL(8, 2));
CREATE TABLE parcels (id INT PRIMARY KEY, code VARCHAR(9) NOT NULL);
CREATE TABLE drafts (id INT PRIMARY KEY);`,
};
export const LEAK = { [NEXT]: "ALTER TABLE people RENAME COLUMN ssn TO tax_id" };

export const SETTINGS = {
  "topic.prefix": "p",
  "table.include.list": "crm.people,crm.parcels",
  "column.exclude.list": "crm.people.ssn",
};
export const connectorJson = (more = {}, name = "feed") =>
  JSON.stringify({ name, config: { "connector.class": MYSQL, ...SETTINGS, ...more } }, null, 2);

export const task = (tables = ["people", "parcels"], more = "", rules = "") => `name: copy
mysql-instances:
  - source-id: main
    block-allow-list: own
    ${rules}
block-allow-list:
  own:
    do-tables:
${tables.map((table) => `      - { db-name: crm, tbl-name: ${table} }`).join("\n")}
${more}`;

export const configured = (text, files = {}) => ({
  ...HISTORY,
  [CONFIG]: `migrations:\n  - { path: db, database: crm }\n${text}\n`,
  ...files,
});
export const withConnectors = (files) => configured("debezium: { connectors: [cdc] }", files);

/** The rules of all that blocks or warns, with `!` after a warning. */
export const loud = ({ findings, notices }) =>
  [...findings, ...notices].flatMap(({ rule, level }) => ({ error: rule, warning: `${rule}!` })[level] ?? []);

export const loudIn = async (base, changes, options?) => loud(await checkChange(base, changes, options));
