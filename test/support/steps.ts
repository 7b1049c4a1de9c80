// Reviews one migration in code, after a baseline.

import { checkFiles } from "./memory.js";
import { CONFIG } from "./project.js";

const BOOKS = "CREATE TABLE books (id INT PRIMARY KEY, title VARCHAR(50) NOT NULL, pages INT)";

/** `sent` is the SQL that was judged, without backquotes, and `unread` the reason for each part that was not. */
export async function reviewStep(path, text, { history = BOOKS, files = {}, settings = "" } = {}) {
  const config = `targets: [polardb-search]\nmigrations: [{ path: db, baseline: base.sql, ${settings} }]`;
  const report = await checkFiles({ [CONFIG]: config, "base.sql": history, ...files, [path]: text }, path);
  const judged = report.statements.filter((statement) => statement.class !== "unchecked");
  return {
    status: report.status,
    sent: judged.map(({ sql }) => sql.replaceAll("`", "")),
    unread: report.findings.filter((finding) => finding.class === "unchecked").map(({ message }) => message),
  };
}
