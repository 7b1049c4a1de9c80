import { Source } from "../../../base/source.js";

/** Comments, quoted strings, line ends and brackets. An opening bracket counts only where a value can start. */
const PARTS =
  /(?<=^|[\s\]}])#.*|(?<=^|[\s[{,:])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')|\n|(?<=(?:^|[:-]\s|[[{,])\s*)[[{]|[\]}]/gm;

/**
 * Go's parser takes a comment right after a bracket and any indentation inside brackets, and reads only the first
 * document. This gives the same text as standard YAML, on the same lines.
 */
export function asStandardYaml({ path, text }: Source): Source {
  const start = /^(?:\s*(?:#.*|%.*)\n)*\s*---/.exec(text)?.[0].length ?? 0;
  const end = text.slice(start).search(/^---(?!\S)/m);
  let depth = 0;
  const mended = text.slice(0, end < 0 ? undefined : start + end).replace(PARTS, (part, at: number) => {
    if (part === "[" || part === "{") depth++;
    else if (part === "]" || part === "}") depth = Math.max(0, depth - 1);
    else if (part === "\n" && depth > 0) return `\n${" ".repeat(40)}`;
    return part.startsWith("#") && /[\]}]/.test(text.charAt(at - 1)) ? ` ${part}` : part;
  });
  return new Source(path, mended);
}
