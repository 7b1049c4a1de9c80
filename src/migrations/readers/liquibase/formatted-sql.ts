import { matchSpan, rewritten, type Source } from "../../../base/source.js";
import { escapeRegExp } from "../../../base/text.js";
import { sqlOperation } from "../../../replay/operation.js";
import type { ChangeSet } from "../../reader.js";
import { fillPlaceholders } from "../../text/placeholders.js";
import { splitAtTerminator } from "../../text/split.js";
import { omittedByContext, runsIn, type StatedContexts } from "./contexts.js";
import { includesMysql, omittedFor } from "./dbms.js";

export const LIQUIBASE_HEADER = /^[ \t]*--[ \t]*liquibase[ \t]*formatted\b/im;

/** A changeset's first line, a line of its rollback, or a `/* liquibase rollback` block. */
const DIRECTIVE =
  /^[ \t]*--[ \t]*(changeset|rollback)(?:[ \t]+(.*))?$|^[ \t]*\/\*[ \t]*liquibase[ \t]+rollback\b([\s\S]*?)(?:\*\/|(?![\s\S]))/gim;

const attribute = (header: string, name: string): string | undefined =>
  new RegExp(`\\s${name}:[ \\t]*("[^"]*"|[^\\s,]+(?:,[ \\t]*[^\\s,]+)*)`, "i").exec(header)?.[1]?.replaceAll('"', "");

/** An expression with spaces and no quotes is not matched, so its changeset is reviewed. */
const CONTEXT = /\scontext(?:Filter)?:("[^"]*"|[^\s"]+)(?=\s+\w+:|\s*$)/i;

const IGNORED_LINES =
  /^[ \t]*--[ \t]*ignoreLines:[ \t]*(?:(\d+)|start\b[\s\S]*?(?:--[ \t]*ignoreLines:[ \t]*end|(?![\s\S])))/gim;
/** Besides a semicolon, these end a statement. */
const DEFAULT_TERMINATOR = String.raw`^(?:/|GO)[ \t]*$`;

const runsOnMysql = (header: string): boolean => includesMysql(attribute(header, "dbms"));

/** The first value of a property counts. */
function properties(text: string): Record<string, string> {
  const lines = (text.match(/^[ \t]*--[ \t]*property[ \t].*/gim) ?? []).filter(runsOnMysql);
  return Object.fromEntries(
    lines.reverse().map((line) => [attribute(line, "name") ?? "", attribute(line, "value") ?? ""]),
  );
}

function withoutIgnoredLines(source: Source): Source {
  const edits = [...source.text.matchAll(IGNORED_LINES)].map((match) => {
    const { start, end } = matchSpan(match);
    const lines = new RegExp(`.*(?:\\r?\\n.*){0,${match[1] ?? 0}}`, "y");
    lines.lastIndex = end;
    return { start, end: end + (lines.exec(source.text)?.[0].length ?? 0), text: "" };
  });
  return rewritten(source, edits);
}

export function findTerminator(endDelimiter: string | undefined): string {
  // The delimiter is a regular expression, in practice a literal with escapes and line anchors.
  const delimiter = endDelimiter?.replace(/\\[nrs]\*?|\\(?=\W)/g, "");
  if (!delimiter || delimiter === ";") return DEFAULT_TERMINATOR;
  const pattern = escapeRegExp(delimiter);
  if (/^\w/.test(delimiter)) return String.raw`\b${pattern}[ \t]*$`;
  return delimiter.length > 1 ? pattern : String.raw`^${pattern}|${pattern}[ \t]*$`;
}

const isSet = (header: string, name: string): boolean => attribute(header, name)?.toLowerCase() === "true";

/** Undefined for a changeset that does not run. */
function startChangeSet(header: string): ChangeSet | undefined {
  if (!runsOnMysql(header) || isSet(header, "ignore")) return undefined;
  const id = /^("[^"]*"|[^:]*):\s*("[^"]*"|\S*)/.exec(header)?.[0] ?? header;
  const always = isSet(header, "runAlways") ? "after" : undefined;
  return { id, repeatable: always !== undefined || isSet(header, "runOnChange"), always, up: [], down: [] };
}

export function readFormattedSql(file: Source, contexts: StatedContexts): ChangeSet[] {
  const source = withoutIgnoredLines(fillPlaceholders(file, properties(file.text)));
  const { text } = source;
  // Rollbacks stand in comments, so they are read from a text whose comment marks are blanked.
  const marks = [...text.matchAll(/^[ \t]*--[ \t]*rollback\b/gim)];
  const uncommented = rewritten(
    source,
    marks.map((mark) => ({ ...matchSpan(mark), text: " ".repeat(mark[0].length) })),
  );
  let set: ChangeSet | undefined = { id: "", repeatable: false, up: [], down: [] };
  const sets = [set];
  let header = "";
  let start = 0;
  const close = (end: number): void => {
    const comments = attribute(header, "stripComments")?.toLowerCase() === "false" ? "sent" : "stripped";
    const terminator = findTerminator(attribute(header, "endDelimiter"));
    const isOneQuery =
      terminator !== DEFAULT_TERMINATOR || attribute(header, "splitStatements")?.toLowerCase() === "false";
    for (const span of splitAtTerminator(source, { start, end }, terminator))
      set?.up.push(sqlOperation(source, { ...span, comments, isOneQuery }));
  };
  for (const match of text.matchAll(DIRECTIVE)) {
    const [whole, keyword, rest = "", block] = match;
    close(match.index);
    start = matchSpan(match).end;
    if (keyword?.toLowerCase() === "changeset") {
      header = rest;
      const context = CONTEXT.exec(header)?.[1]?.replaceAll('"', "");
      const isLeftOut = runsIn(contexts, context) === false;
      set = isLeftOut ? undefined : startChangeSet(header);
      const at = { source, ...matchSpan(match) };
      const up = isLeftOut ? omittedByContext(context, at) : omittedFor(attribute(header, "dbms"), at);
      sets.push(set ?? { id: `${header} omitted`, repeatable: false, up, down: [] });
    } else if (set) {
      const end = start - (block !== undefined && whole.endsWith("*/") ? 2 : 0);
      const previous = set.down.at(-1)?.at;
      const continues = previous && text.slice(previous.end, match.index).trim() === "";
      if (continues) set.down.pop();
      set.down.push(
        sqlOperation(uncommented, { start: continues ? previous.start : end - (block ?? rest).length, end }),
      );
    }
  }
  close(text.length);
  return sets;
}
