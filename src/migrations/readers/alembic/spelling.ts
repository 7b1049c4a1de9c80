import type { Spelling } from "../../../replay/spelling.js";
import { callEach, modelLine, quoted } from "../common/spellings.js";

export const ALEMBIC: Spelling = {
  // SQLAlchemy takes `:word` for a parameter.
  migration: callEach("python", (sql) => `op.execute(${quoted(sql.replace(/(?<![:\w]):(?=\w)/g, "\\:"))})`),
  keepColumn: modelLine("python", (field, column) => `${field} = Column("${column}", …)`),
};
