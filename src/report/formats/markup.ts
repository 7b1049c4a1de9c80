import { fenceFor, oneLine } from "../../base/text.js";

const CODE_SPAN = /(?<!`)(`+)(?!`)(.*?[^`])\1(?!`)/g;

/** Rebuilds a message from its prose and the parts that `code()` marked. */
function mapParts(message: string, prose: (text: string) => string, marked: (text: string) => string): string {
  const line = oneLine(message);
  let result = "";
  let position = 0;
  for (const { 0: whole, 1: fence = "", 2: text = "", index } of line.matchAll(CODE_SPAN)) {
    result += prose(line.slice(position, index)) + marked(fence.length > 1 ? text.replace(/^ (.*) $/, "$1") : text);
    position = index + whole.length;
  }
  return result + prose(line.slice(position));
}

const NAMED: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };

const withEntities = (text: string): string =>
  text.replace(/[a-z\d]_+(?=[a-z\d])|([\\`*[\]<>&|~$_])/gi, (whole, mark?: string) =>
    mark ? (NAMED[mark] ?? `&#${mark.charCodeAt(0)};`) : whole,
  );

/** GitHub finds mentions, references, links and emoji after it has rendered, so only a zero-width space stops them. */
export const escapeProse = (text: string): string =>
  withEntities(text.replace(/@|#(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)|\bGH(?=-\d)/gi, "$&\u200b"));

const htmlCode = (text: string): string => `<code>${escapeProse(text)}</code>`;

/** A message as Markdown that is safe in a paragraph or a table cell. */
export const inline = (message: string): string =>
  mapParts(message, escapeProse, (text) => (/[`|<>]|\]\(/.test(text) ? htmlCode(text) : `\`${text}\``));

/** A message as HTML, for a `<summary>`, where Markdown is not rendered. */
const html = (message: string): string => mapParts(message, escapeProse, htmlCode);

export function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export const folded = (summary: string, body: string): string =>
  `<details><summary>${html(summary)}</summary>\n\n${body}\n\n</details>`;

/** A table's cell does not wrap inside a word, so a long name would push the table off a phone's screen. */
export const breakable = (message: string): string =>
  message.replace(/[^\s`]{17,}/gu, (word) => (word.match(/.{4,14}[_./,(]|.{1,15}/gu) ?? []).join("\u200b"));

/** Only what is a name on GitHub becomes a mention. */
export const mention = (owner: string): string => (/^@[\w-]+(\/[\w.-]+)?$/.test(owner) ? owner : inline(owner));

export const tableRow = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

export const table = (headings: readonly string[], rows: readonly string[]): string =>
  [tableRow(headings), `|${"---|".repeat(headings.length)}`, ...rows].join("\n");
