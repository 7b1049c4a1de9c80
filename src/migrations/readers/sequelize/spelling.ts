import type { Spelling } from "../../../replay/spelling.js";
import { callEach, modelLine, quoted } from "../common/spellings.js";

export const SEQUELIZE: Spelling = {
  migration: callEach("js", (sql) => `await queryInterface.sequelize.query(${quoted(sql)});`),
  keepColumn: modelLine("js", (field, column) => `${field}: { field: "${column}", … },`),
};
