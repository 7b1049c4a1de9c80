import type { Spelling } from "../../../replay/spelling.js";
import { callEach, modelLine, quoted } from "../common/spellings.js";

export const TYPEORM: Spelling = {
  migration: callEach("ts", (sql) => `await queryRunner.query(${quoted(sql)});`),
  keepColumn: modelLine("ts", (field, column) => `@Column({ name: "${column}", … })\n${field}: …;`),
};
