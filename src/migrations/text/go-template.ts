import { type Answer, all, not } from "../../base/answer.js";
import { LIMITS } from "../../base/limits.js";
import { type Edit, matchSpan, rewritten, type Source } from "../../base/source.js";
import { isDialectName } from "../dialects.js";
import { matchesInCode } from "./split.js";

const ACTION = /\{\{-?\s*(\/\*[\s\S]*?\*\/|[\s\S]*?)\s*-?\}\}/g;

/** A field or a string that names a database, such as `.mysql`, `.IsPostgres` or `"sqlite3"`. */
function fieldMeansMysql(word: string): Answer {
  const name = word.replace(/^\$?\.(is_?)?|"/gi, "");
  return /^mysql$/i.test(name) ? true : isDialectName(name) ? false : undefined;
}

/** Takes one call, up to its closing parenthesis, off the front of `words`. */
function takeCondition(words: string[], depth = 0): Answer {
  const operator = /^(and|or|not|eq|ne)$/.test(words[0] ?? "") ? words.shift() : undefined;
  const values: Answer[] = [];
  for (let word = words.shift(); word !== undefined && word !== ")"; word = words.shift())
    values.push(word === "(" && depth < LIMITS.nesting ? takeCondition(words, depth + 1) : fieldMeansMysql(word));
  if (operator === "and") return all(values);
  if (operator === "or") return not(all(values.map(not)));
  if (operator === "not") return not(values[0]);
  if (operator === undefined) return values.length === 1 ? values[0] : undefined;
  const named = values.filter((value) => value !== undefined);
  return named.length === 0 ? undefined : named.includes(true) === (operator === "eq");
}

const holds = (condition: string): Answer => takeCondition(condition.match(/[()]|[^\s()]+/g) ?? []);

/**
 * Renders a Go template for MySQL. A field becomes a placeholder. Of a condition that is not about the database, both
 * branches stay. A function that stands for whole statements is kept, and is reported as unread.
 */
export function renderGoTemplate(source: Source): Source {
  const { text } = source;
  if (!text.includes("{{") || matchesInCode(text, String.raw`\{\{`).length === 0) return source;
  const edits: Edit[] = [];
  const open: { isShown: boolean; isSettled: boolean }[] = [];
  let at = 0;
  let startsStatement = true;
  for (const match of text.matchAll(ACTION)) {
    const span = matchSpan(match);
    const [, keyword, rest = ""] = /^(else if|if|else|end|range|with|define|block)\b(.*)/s.exec(match[1] ?? "") ?? [];
    const isShown = open.every((branch) => branch.isShown);
    const before = text
      .slice(at, span.start)
      .replace(/^[ \t]*(--|#).*|\/\*[\s\S]*?\*\//gm, "")
      .trim();
    if (isShown && before) startsStatement = before.endsWith(";");
    const replacement = keyword || !isShown ? "" : substitute(match, startsStatement);
    edits.push({ start: isShown ? span.start : at, end: span.end, text: replacement });
    at = span.end;
    if (!keyword) continue;
    const wasSettled = /^e/.test(keyword) && (open.pop()?.isSettled ?? false);
    const truth = keyword === "else" ? true : keyword.endsWith("if") ? holds(rest) : undefined;
    if (keyword !== "end")
      open.push({ isShown: !wasSettled && truth !== false, isSettled: wasSettled || truth === true });
  }
  // A branch that is never closed hides nothing.
  return open.length > 0 ? source : rewritten(source, edits);
}

function substitute([whole, action = ""]: RegExpExecArray, startsStatement: boolean): string {
  if (/^\/\*|^\$\w+\s*:?=/.test(action)) return "";
  return startsStatement ? `${whole};` : `\${${action.replace(/\W+/g, "_").replace(/^_|_$/g, "").slice(0, 100)}}`;
}
