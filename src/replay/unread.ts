import { Source } from "../base/source.js";
import type { Write } from "../sql/ast.js";
import { readStatements } from "../sql/reader.js";

/** A prepared string holds one statement, so its first word settles that it is no DDL. */
export const harmlessWhateverFollows = (start: string): boolean =>
  /^[\s(]*(?:SELECT|INSERT|UPDATE|DELETE|REPLACE|DO|SHOW|GRANT|REVOKE|ANALYZE|OPTIMIZE|(?:CREATE|ALTER|DROP)\s+USER)\s/i.test(
    start,
  );

/** The write that a string starts with. What is not known of it becomes a placeholder. */
export function findWrite(start: string): Write | undefined {
  const verb = /^[\s(]*(INSERT|UPDATE|DELETE|REPLACE)\s/i.exec(start)?.[1]?.toUpperCase();
  if (!verb) return undefined;
  // Only its start is read, since the rest may stop in the middle of a string.
  const [statement] = readStatements(new Source("", `${start.replace(/[('"].*/s, " ")}\${unknown}`));
  const anyTable = { database: undefined, name: "${unknown}", start: 0, end: 0 };
  return {
    kind: "write",
    verb,
    tables: statement?.node.kind === "write" ? statement.node.tables : [anyTable],
    empties: undefined,
  };
}

/** The runs of characters that could be an unquoted name. */
export const bareWordsIn = (text: string): string[] => text.match(/[\p{L}\w$]+/gu) ?? [];

/** Every word of a text, and every quoted name. */
export const wordsIn = (text: string): Set<string> =>
  new Set([...bareWordsIn(text), ...(text.match(/(?<=`)[^`\n]{1,64}(?=`)/g) ?? [])]);
