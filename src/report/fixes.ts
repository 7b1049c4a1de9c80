import { append } from "../base/collections.js";
import { edited, LINE_END, matchSpan, Source } from "../base/source.js";
import { type FileEdit, isOpen, type Report } from "./report.js";

export interface FileFix {
  edit: FileEdit;
  title: string;
  note: string | undefined;
}

/** The edits that mend a report's findings, by file and in order. Several links may ask for the same one. */
export function fixesByFile({ statements }: Report): Map<string, FileFix[]> {
  const byFile = new Map<string, FileFix[]>();
  for (const { file, findings } of statements) {
    const fix = findings.find(
      (finding) => finding.fix?.edits.length && isOpen(finding) && finding.level !== "none",
    )?.fix;
    if (fix) for (const edit of fix.edits) append(byFile, file, { edit, title: fix.title, note: fix.note });
  }
  return byFile;
}

const unixLines = (text: string): string => text.split(LINE_END).join("\n");

/** Makes the edits in a text that starts at `firstLine`, with the text's own line ends. Undefined if it no longer holds what they replace. */
export function applyEdits(text: string, edits: readonly FileEdit[], firstLine = 1): string | undefined {
  const ends = [...text.matchAll(new RegExp(LINE_END, "g"))];
  const starts = [0, ...ends.map((end) => matchSpan(end).end)];
  const offset = (line: number, column: number): number => (starts[line - firstLine] ?? text.length) + column - 1;
  const spans = edits.map((edit) => ({
    start: offset(edit.line, edit.column),
    end: offset(edit.endLine, edit.endColumn),
    replaces: edit.replaces,
    text: unixLines(edit.text).replaceAll("\n", ends[0]?.[0] ?? "\n"),
  }));
  const source = new Source("", text);
  return spans.every((span) => unixLines(source.slice(span)) === unixLines(span.replaces))
    ? edited(source, source.whole, spans)
    : undefined;
}
