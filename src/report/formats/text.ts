import picocolors from "picocolors";
import stringWidth from "string-width";
import { unique } from "../../base/collections.js";
import { clip } from "../../base/text.js";
import { CLASSES, type Level } from "../../rules/classes.js";
import { acceptanceFor } from "../accepting.js";
import { describeCoverage, describeLinkStates, makeHeadline } from "../headline.js";
import type { Finding, Report } from "../report.js";
import { isQuiet, type Row, sentBy, toPoints, toRows } from "../rows.js";
import { logLine } from "./log.js";
import { runbookLines } from "./runbook.js";

type Style = Level | "bold";
type Line = string | [Style, string];

const { bold, red, yellow, cyan, dim } = picocolors.createColors(true);
const STYLES: Record<Style, (text: string) => string> = {
  error: (text) => bold(red(text)),
  warning: (text) => bold(yellow(text)),
  notice: cyan,
  none: dim,
  bold,
};

function underlined(finding: Finding, level: Level): Line[] {
  const { line } = finding;
  const { text, start, end } = finding.excerpt;
  if (!text) return [];
  const gutter = " ".repeat(String(line).length);
  const marks =
    " ".repeat(stringWidth(text.slice(0, start))) + "^".repeat(Math.max(1, stringWidth(text.slice(start, end))));
  return [`  ${line} | ${text}`, [level, `  ${gutter} | ${marks}`]];
}

function rowLines(row: Row, { targets, acceptFile }: Report, isFirstOfStatement: boolean): Line[] {
  const [worst] = row.findings;
  const lines: Line[] = [
    [row.level, `${row.statement.file}:${worst.line}: ${row.level}: ${row.class}: ${row.title}`],
    ...underlined(worst, row.level),
  ];
  for (const { finding, text } of toPoints(row)) {
    const label = targets.find(({ name }) => name === finding.target)?.label;
    lines.push(`  ${label ? `${label}, ${finding.class}: ` : ""}${text} [${finding.rule}]`);
  }
  for (const { name, sends } of targets)
    lines.push(...sentBy(name, [row]).map((sql): Line => ["none", `  ${sends?.label}: ${clip(sql, 300)}`]));
  const block = (heading: string, text: string): Line[] => [
    `  ${heading}`,
    ...text.split("\n").map((line) => `    ${line}`),
  ];
  for (const fix of unique(row.notable.flatMap(({ fix }) => fix?.sql ?? [])))
    lines.push(...block("Write it this way instead:", fix));
  if (row.level === "error" && isFirstOfStatement) {
    const where = acceptFile ? `to ${acceptFile}` : `above line ${row.statement.line}`;
    lines.push(...block(`If this is planned, add ${where}:`, acceptanceFor(row.statement, acceptFile)));
  }
  return lines;
}

/** The report for a terminal or a job's log. The verdict comes last, where the reader's eyes are. */
export function toText(report: Report, subject: string, colour: boolean): string {
  const { audit, counts, notices, runbooks, statements } = report;
  const seen = new Set<Row["statement"]>();
  const quiet = audit ? [] : statements.filter(isQuiet);
  const tally = CLASSES.filter((name) => counts[name] > 0).map((name) => `${counts[name]} ${name}`);
  const paragraphs: Line[][] = [
    audit ? describeLinkStates(report).map(({ link, state }): Line => ["bold", `${link}: ${state}`]) : [],
    ...toRows(report).map((row) => rowLines(row, report, seen.size < seen.add(row.statement).size)),
    quiet.map(
      ({ file, line, sql }): Line => [
        "none",
        `${file}:${line}: normal: ${clip(sql.slice(0, 400).replace(/\s+/g, " "), 80)}`,
      ],
    ),
    notices.map(
      ({ file, line, level, message, rule }): Line => [level, `${file}:${line}: ${level}: ${message} [${rule}]`],
    ),
    report.ignored.map(({ file, reason }): Line => ["none", `${file}: not reviewed: ${reason}`]),
    ...runbooks.map((runbook) => runbookLines(runbook, report)),
    [
      [report.conclusion === "failure" ? "error" : "bold", `${makeHeadline(report, subject).title}.`],
      `${tally.length > 0 ? `${tally.join(", ")}. ` : ""}${describeCoverage(report)}`,
    ],
  ];
  const paint = (line: Line): string => {
    if (typeof line === "string") return logLine(line);
    return colour ? STYLES[line[0]](logLine(line[1])) : logLine(line[1]);
  };
  const filled = paragraphs.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.map(paint).join("\n")).join("\n\n")}\n`;
}
