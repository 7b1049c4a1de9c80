import type { Origin } from "../replay/step.js";
import type { Statement } from "../sql/ast.js";
import { readStatements, type Section } from "../sql/reader.js";
import type { Source } from "../sql/source.js";
import { identityOf } from "./identity.js";

export const identitiesIn = (source: Source, sections: readonly Section[]): string[] =>
  sections.flatMap((section) => Array.from(readStatements(source, section), identityOf));

const SETS_CONTEXT = new Set(["use", "assign", "prepare"]);
const RUNS_OTHERS = new Set(["execute", "execute-immediate", "call"]);

/**
 * Tells the changed statements of an edited migration from those that were there before. With `onlyChanges`, the old
 * text has been replayed already, so an old statement is left out unless later ones depend on it.
 */
export function originsAfterEdit(
  before: readonly string[],
  onlyChanges: boolean,
): (statement: Statement) => Origin | undefined {
  const remaining = new Map<string, number>();
  for (const identity of before) remaining.set(identity, (remaining.get(identity) ?? 0) + 1);
  let isElsewhere = false;
  let hasNewInput = false;
  return (statement) => {
    const { kind } = statement.node;
    const identity = identityOf(statement);
    const copies = remaining.get(identity) ?? 0;
    remaining.set(identity, Math.max(0, copies - 1));
    const runsNewInput = hasNewInput && RUNS_OTHERS.has(kind);
    if (copies === 0 && kind === "use") isElsewhere = true;
    if (copies === 0 && (SETS_CONTEXT.has(kind) || kind === "object")) hasNewInput = true;
    if (runsNewInput && kind !== "call") hasNewInput = false;
    if (copies === 0 || runsNewInput || isElsewhere) return "edited";
    return !onlyChanges || SETS_CONTEXT.has(kind) ? "history" : undefined;
  };
}
