import { unique } from "../base/collections.js";
import type { ReviewedStatement } from "./report.js";

const REASON = "why this is safe, and who rebuilds the sync";

const blockingRules = ({ findings }: ReviewedStatement): string[] =>
  unique(findings.filter(({ level }) => level === "error").map(({ rule }) => rule));

function commentIn(file: string, text: string): string {
  if (/\.xml$/i.test(file)) return `<!-- ${text} -->`;
  if (/\.(py|rb|ya?ml|sh|exs)$/i.test(file)) return `# ${text}`;
  return /\.(java|kt|groovy|scala|go|[cm]?[jt]s|php|cs|rs|fizz)$/i.test(file) ? `// ${text}` : `-- ${text}`;
}

/** The lines that accept what blocks a statement: comments, or entries of the accept file. */
export function acceptanceFor(statement: ReviewedStatement, acceptFile: string | undefined): string {
  const { file, acceptText } = statement;
  const lineFor = (rule: string): string =>
    acceptFile
      ? `- file: ${JSON.stringify(file)}\n  rule: ${rule}\n  sql: ${JSON.stringify(acceptText)}\n  reason: ${REASON}`
      : commentIn(file, `syncguard-accept ${rule}: ${REASON}`);
  return blockingRules(statement).map(lineFor).join("\n");
}
