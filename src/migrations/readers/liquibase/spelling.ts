import type { Spelling } from "../../../replay/spelling.js";
import { callEach, quoted } from "../common/spellings.js";

const xmlText = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const LIQUIBASE = {
  xml: callEach("xml", (sql) => `<sql>${xmlText(sql)}</sql>`),
  json: (statements: readonly string[]) => ({
    language: "json",
    code: statements.map((sql) => `{ "sql": { "sql": ${quoted(sql)} } }`).join(",\n"),
  }),
  yaml: callEach("yaml", (sql) => `- sql:\n    sql: ${quoted(sql)}`),
};

export const liquibaseSpelling = (changelog: string): Spelling => ({
  migration: LIQUIBASE[/\.xml$/i.test(changelog) ? "xml" : /\.json$/i.test(changelog) ? "json" : "yaml"],
});
