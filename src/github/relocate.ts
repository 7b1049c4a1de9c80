import { groupBy, unique } from "../base/collections.js";
import { LINE_END } from "../base/source.js";
import type { Diff } from "../repo/diff.js";
import type { OverlayEntry } from "../repo/overlay.js";
import type { Report } from "../report/report.js";

const CONTEXT = [-3, -2, -1, 1, 2, 3];

/** Finds a line of one text in another: the equal line with the most equal neighbours, and of those the nearest. */
function lineMapper(from: string, to: string): (line: number) => number {
  const [source, target] = [from.split(LINE_END), to.split(LINE_END)];
  const places = groupBy(target.keys(), (index) => target[index]);
  return (line) => {
    const at = line - 1;
    const score = (index: number): number =>
      CONTEXT.filter((step) => source[at + step] === target[index + step]).length -
      Math.abs(index - at) / (source.length + target.length);
    const [first = Math.min(at, target.length - 1), ...others] = places.get(source[at]) ?? [];
    return others.reduce((best, index) => (score(index) > score(best) ? index : best), first) + 1;
  };
}

/** Moves a report's lines from the merged text, which was reviewed, to the pull request's head, which GitHub shows. */
export async function relocate(
  report: Report,
  diff: Diff,
  headEntry: (path: string) => NonNullable<OverlayEntry>,
): Promise<void> {
  const byFile = groupBy(report.statements, ({ file }) => file);
  for (const file of unique([...byFile.keys(), ...report.notices.map((notice) => notice.file)])) {
    if (diff.status(file) !== "modified") continue;
    const { text: merged } = await diff.head.read(file);
    // Lines that are a little off are no reason to lose the verdict.
    const head = (await headEntry(file)().catch(() => undefined))?.text;
    if (merged === undefined || head === undefined || merged === head) continue;
    const findLine = lineMapper(merged, head);
    const statements = byFile.get(file) ?? [];
    const findings = statements.flatMap((statement) => statement.findings);
    for (const range of [...statements, ...findings, ...findings.flatMap(({ fix }) => fix?.edits ?? [])]) {
      range.line = findLine(range.line);
      range.endLine = Math.max(range.line, findLine(range.endLine));
    }
    for (const notice of report.notices)
      if (notice.file === file && notice.line > 1) notice.line = findLine(notice.line);
  }
}
