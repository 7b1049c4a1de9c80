import { unique } from "../collections.js";
import type { Finding, Report } from "../review/report.js";
import { CLASSES, type Level } from "../rules/classes.js";
import { clip, unicodeRegExp } from "../text.js";
import { acceptanceFor } from "./accepting.js";
import { excerptOf } from "./clause.js";
import { coverageOf, headlineOf, linkStatesOf } from "./headline.js";
import { logLine } from "./log.js";
import { isQuiet, pointsOf, type Row, rowsOf } from "./rows.js";
import { runbookLines } from "./runbook.js";

type Style = Level | "bold";
type Line = string | [Style, string];

const STYLES: Record<Style, string> = { error: "1;31", warning: "1;33", notice: "36", none: "2", bold: "1" };

const widthOf = (text: string): number =>
  text.replace(
    unicodeRegExp`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]`,
    "  ",
  ).length;

function underlined(finding: Finding, level: Level): Line[] {
  const { line } = finding;
  const { text, start, end } = excerptOf(finding);
  if (!text) return [];
  const gutter = " ".repeat(String(line).length);
  const marks = " ".repeat(widthOf(text.slice(0, start))) + "^".repeat(Math.max(1, widthOf(text.slice(start, end))));
  return [`  ${line} | ${text}`, [level, `  ${gutter} | ${marks}`]];
}

function rowLines(row: Row, { targets, acceptFile }: Report, isFirstOfStatement: boolean): Line[] {
  const [worst] = row.findings;
  const lines: Line[] = [
    [row.level, `${row.statement.file}:${worst.line}: ${row.level}: ${row.class}: ${row.title}`],
    ...underlined(worst, row.level),
  ];
  for (const { finding, text } of pointsOf(row)) {
    const label = targets.find(({ name }) => name === finding.target)?.label;
    lines.push(`  ${label ? `${label}, ${finding.class}: ` : ""}${text} [${finding.rule}]`);
  }
  const sends = unique(row.notable.flatMap((finding) => (finding.class === "rewritten" ? (finding.sends ?? []) : [])));
  lines.push(...sends.map((sql): Line => ["none", `  DM sends: ${clip(sql, 300)}`]));
  const block = (heading: string, text: string): Line[] => [
    `  ${heading}`,
    ...text.split("\n").map((line) => `    ${line}`),
  ];
  for (const fix of unique(row.notable.flatMap(({ fix }) => fix ?? [])))
    lines.push(...block("Write it this way instead:", fix));
  if (row.level === "error" && isFirstOfStatement) {
    const where = acceptFile ? `to ${acceptFile}` : `above line ${row.statement.line}`;
    lines.push(...block(`If this is planned, add ${where}:`, acceptanceFor(row.statement, acceptFile)));
  }
  return lines;
}

/** The report for a terminal or a job's log. The verdict comes last, where the reader's eyes are. */
export function textOf(report: Report, subject: string, colour: boolean): string {
  const { audit, counts, notices, runbooks, statements } = report;
  const seen = new Set<Row["statement"]>();
  const quiet = audit ? [] : statements.filter(isQuiet);
  const tally = CLASSES.filter((name) => counts[name] > 0).map((name) => `${counts[name]} ${name}`);
  const paragraphs: Line[][] = [
    audit ? linkStatesOf(report).map(({ link, state }): Line => ["bold", `${link}: ${state}`]) : [],
    ...rowsOf(report).map((row) => rowLines(row, report, seen.size < seen.add(row.statement).size)),
    quiet.map(
      ({ file, line, sql }): Line => [
        "none",
        `${file}:${line}: normal: ${clip(sql.slice(0, 400).replace(/\s+/g, " "), 80)}`,
      ],
    ),
    notices.map(
      ({ file, line, level, message, rule }): Line => [level, `${file}:${line}: ${level}: ${message} [${rule}]`],
    ),
    ...runbooks.map(runbookLines),
    [
      [report.conclusion === "failure" ? "error" : "bold", `${headlineOf(report, subject).title}.`],
      `${tally.length > 0 ? `${tally.join(", ")}. ` : ""}${coverageOf(report)}`,
    ],
  ];
  const paint = (line: Line): string => {
    if (typeof line === "string") return logLine(line);
    return colour ? `\x1b[${STYLES[line[0]]}m${logLine(line[1])}\x1b[0m` : logLine(line[1]);
  };
  const filled = paragraphs.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.map(paint).join("\n")).join("\n\n")}\n`;
}
