import type { Spelling } from "../../../replay/spelling.js";
import { callEach, camelCase, modelLine, quoted } from "../common/spellings.js";

export const MIKRO_ORM: Spelling = {
  migration: callEach("ts", (sql) => `this.addSql(${quoted(sql)});`),
  keepColumn: modelLine("ts", (field, column) => `@Property({ fieldName: "${column}", … })\n${camelCase(field)}!: …;`),
};
