import { groupBy } from "../../base/collections.js";
import { clip, code, count, listed } from "../../base/text.js";
import { acceptanceFor } from "../accepting.js";
import {
  blockedIn,
  describeAlike,
  describeProblem,
  fixesOf,
  isProblem,
  ownersOf,
  type Problem,
  safeRouteOf,
} from "../problems.js";
import type { Report, ReviewedStatement } from "../report.js";
import { type Row, toPoints } from "../rows.js";
import { codeBlock, folded, inline, mention } from "./markup.js";
import { LONGEST_MESSAGE, type Page, place } from "./page.js";

const MOST_POINTS = 4;
const MOST_PLACES = 30;
const LONGEST_CODE = 6000;

const iconFor = (row: Row): string =>
  row.level === "error" ? "❌" : row.notable.some(({ mended }) => mended) ? "✅" : "⚠️";
const sqlBlock = (sql: string): string => codeBlock(clip(sql, LONGEST_CODE), "sql");

/** What is seen without a click: what changes, where, what breaks, and what to do. */
export function problemSummary(problem: Problem, page: Page): string {
  const [row] = problem.rows;
  const {
    statement,
    findings: [{ line }],
  } = row;
  const points = toPoints({
    ...row,
    notable: row.notable.filter((finding) => isProblem({ ...row, level: finding.level, notable: [finding] })),
  });
  const owners = ownersOf(problem).map(mention);
  const lines = [
    `**${iconFor(row)} ${inline(describeProblem(problem))}** in ${place(page, statement.file, line)}`,
    inline(statement.note ?? ""),
    ...points.slice(0, MOST_POINTS).map(({ text }) => inline(clip(text, LONGEST_MESSAGE))),
    points.length > MOST_POINTS ? `And ${count(points.length - MOST_POINTS, "more finding")}.` : "",
    inline(describeAlike(problem)),
    owners.length > 0 ? `${owners.length > 1 ? "The owners are" : "The owner is"} ${listed(owners, 20)}.` : "",
  ];
  const sent = statement.note ? `<br>The code sends:\n\n${codeBlock(clip(statement.sql, 300), "sql")}` : "";
  return lines.filter(Boolean).join("<br>") + sent;
}

function acceptance(blocked: readonly ReviewedStatement[], { acceptFile }: Report, page: Page): string {
  const textFor = (statement: ReviewedStatement): string => acceptanceFor(statement, acceptFile);
  const shown = blocked.slice(0, MOST_PLACES);
  const rest =
    blocked.length > shown.length ? [`Do the same for ${count(blocked.length - shown.length, "more statement")}.`] : [];
  if (acceptFile)
    return [
      `Add this to ${inline(code(acceptFile))}, with your reason:`,
      codeBlock(shown.map(textFor).join("\n"), "yaml"),
      ...rest,
    ].join("\n\n");
  const parts = [...groupBy(shown, textFor)].map(([text, statements]) => {
    const places = [...groupBy(statements, ({ file }) => file)].map(([file, [first, ...others]]) =>
      [place(page, file, first?.line ?? 1), ...others.map(({ line }) => line)].join(", "),
    );
    return `Add this above ${places.join(" and ")}, with your reason:\n\n${codeBlock(text, "sql")}`;
  });
  return [...parts, ...rest].join("\n\n");
}

/** The ways out of a problem, each folded. `runbooks` are rendered already. */
export function problemFolds(problem: Problem, runbooks: readonly string[], report: Report, page: Page): string[] {
  const [fixes, route, blocked] = [fixesOf(problem), safeRouteOf(problem), blockedIn(problem)];
  const steps = route.map(
    ({ title, sql }, index) => `${route.length > 1 ? `**${index + 1}.** ` : ""}${inline(title)}\n\n${sqlBlock(sql)}`,
  );
  return [
    fixes.length > 0 ? folded("Write it this way instead", sqlBlock(fixes.join("\n"))) : "",
    steps.length > 0 ? folded("The safe migration", steps.join("\n\n")) : "",
    ...runbooks,
    blocked.length > 0 ? folded("Planned? Accept it", acceptance(blocked, report, page)) : "",
  ].filter(Boolean);
}
