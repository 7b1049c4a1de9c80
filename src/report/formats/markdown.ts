import { unique } from "../../base/collections.js";
import { clip, code, count, listed, oneLine } from "../../base/text.js";
import { type Class, LEVELS } from "../../rules/classes.js";
import type { Notice } from "../../rules/rule.js";
import { acceptanceFor } from "../accepting.js";
import { describeCoverage, describeLinkStates, makeHeadline } from "../headline.js";
import { classFor, isOpen, type Report, type ReviewedStatement } from "../report.js";
import { isQuiet, type Row, sentBy, toPoints, toRows } from "../rows.js";
import { Budget } from "./budget.js";
import { codeBlock, escapeProse, folded, inline, table, tableRow } from "./markup.js";
import { runbookMarkdown } from "./runbook.js";

export interface Page {
  /** What is under review, such as "This pull request". */
  subject: string;
  commit?: string | undefined;
  urlFor?: ((file: string, line: number) => string) | undefined;
  /** The size limit, and a Markdown sentence that says where to find what does not fit. */
  limit?: { bytes: number; elsewhere: string };
}

const ICONS: Record<Class, string> = {
  disrupted: "❌ ",
  unchecked: "❓ ",
  "type-dependent": "⚠️ ",
  skipped: "⏭️ ",
  rewritten: "✏️ ",
  normal: "",
};

const OPEN_ROWS = 12;
const POINTS_IN_ROW = 4;
const LONGEST_MESSAGE = 1500;
/** Kept free for headings, folds and the line about what is left out. */
const FRAME_BYTES = 3000;

/** `V212__rename_title.sql` is `V212`, and `01_init/migration.sql` is `01_init`. */
function shortName(file: string): string {
  const [name = file, folder] = file.split("/").reverse();
  const own = folder && /^(migration|up|down)\.\w+$/.test(name) ? folder : name;
  return clip(/^[VU]\d[\d._]*?(?=__)|^\d+(?=[_-])/.exec(own)?.[0] ?? own, 40);
}

class MarkdownReport {
  private readonly budget: Budget;
  private readonly leftOut: string[] = [];

  constructor(
    private readonly report: Report,
    private readonly page: Page,
  ) {
    this.budget = new Budget((page.limit?.bytes ?? Number.MAX_SAFE_INTEGER) - FRAME_BYTES);
  }

  render(): string {
    const { report, page } = this;
    const { icon, title, sentence } = makeHeadline(report, page.subject);
    const rows = toRows(report);
    const [lead] = this.budget.take([sentence], 0.1, inline);
    const [footer = ""] = this.budget.take([describeCoverage(report, page.commit)], 0.1, inline);
    const blocks = [
      `## ${icon} ${title}`,
      ...(report.audit ? [this.linkStates()] : [lead]),
      ...this.changes(rows),
      this.notices("error", "warning"),
    ];
    const accepting = this.accepting();
    blocks.push(
      ...this.fixes(rows),
      ...this.runbooks(),
      accepting,
      this.asides(),
      ...this.rewrites(rows),
      this.quiet(),
      this.ignored(),
    );
    if (this.leftOut.length > 0)
      blocks.push(`**Left out for size:** ${listed(this.leftOut, 10)}. ${page.limit?.elsewhere}`);
    return `${[...blocks.filter(Boolean), `<sub>${footer}</sub>`].join("\n\n")}\n`;
  }

  private fit<T>(items: readonly T[], noun: string, share: number, render: (item: T) => string): string[] {
    const parts = this.budget.take(items, share, render);
    if (parts.length < items.length) this.leftOut.push(count(items.length - parts.length, noun));
    return parts;
  }

  private place(file: string, line: number): string {
    const label = `${escapeProse(oneLine(shortName(file)))}:${line}`;
    const url = this.page.urlFor?.(file, line);
    return url ? `[${label}](${url})` : label;
  }

  private linkStates(): string {
    const render = ({ link, icon, state }: ReturnType<typeof describeLinkStates>[number]): string =>
      tableRow([inline(link), `${icon} ${state}`]);
    const rows = this.fit(describeLinkStates(this.report), "link", 0.2, render);
    return rows.length > 0 ? table(["Link", "State"], rows) : "";
  }

  private row(row: Row): string {
    const [{ line }] = row.findings;
    const classes = this.report.targets.map(({ name }) => {
      const found = classFor(row.findings, name);
      const own = row.notable.filter((finding) => (finding.target ?? name) === name && finding.class === found);
      if (own.length > 0 && !own.some(isOpen))
        return `${found} (${own.some(({ accepted }) => accepted) ? "accepted" : "rebuilt"})`;
      return `${ICONS[found] || (own.length > 0 ? "⚠️ " : "")}${found}`;
    });
    const points = toPoints(row).map(({ text }) => inline(clip(text, LONGEST_MESSAGE)));
    const more = points.length > POINTS_IN_ROW ? [`And ${count(points.length - POINTS_IN_ROW, "more finding")}.`] : [];
    const what = [...points.slice(0, POINTS_IN_ROW), ...more].join("<br>");
    return tableRow([`${this.place(row.statement.file, line)} ${inline(row.title)}`, ...classes, what]);
  }

  private changes(rows: readonly Row[]): string[] {
    const headings = ["Change", ...this.report.targets.map(({ label }) => label), "What happens, and what to do"];
    const lines = this.fit(rows, "change", 0.55, (row) => this.row(row));
    const [open, rest] = [lines.slice(0, OPEN_ROWS), lines.slice(OPEN_ROWS)];
    return [
      open.length > 0 ? table(headings, open) : "",
      rest.length > 0 ? folded(count(rest.length, "more change"), table(headings, rest)) : "",
    ];
  }

  private notices(...levels: Notice["level"][]): string {
    const notices = LEVELS.flatMap((level) =>
      levels.includes(level) ? this.report.notices.filter((one) => one.level === level) : [],
    );
    const render = ({ level, file, line, message }: Notice): string =>
      `- ${level === "notice" ? "" : "⚠️ "}${this.place(file, line)} ${inline(clip(message, LONGEST_MESSAGE))}`;
    return this.fit(notices, levels.includes("notice") ? "note" : "warning", 0.25, render).join("\n");
  }

  private asides(): string {
    const notes = this.report.notices.filter(({ level }) => level === "notice");
    const isRollback = notes.every(({ rule }) => rule === "migration/down");
    const body = this.notices("notice");
    return body && folded(isRollback ? "Rolling back would break a sync" : count(notes.length, "note"), body);
  }

  private fixes(rows: readonly Row[]): string[] {
    const fixes = rows.flatMap(({ statement, notable }) =>
      unique(notable.flatMap(({ fix, accepted }) => (fix && !accepted ? fix.sql : []))).map((fix) => ({
        statement,
        fix,
      })),
    );
    return this.fit(fixes, "safe rewrite", 0.25, ({ statement, fix }) =>
      folded(`Write ${code(`${shortName(statement.file)}:${statement.line}`)} this way instead`, codeBlock(fix, "sql")),
    );
  }

  private runbooks(): string[] {
    const runbooks = [...this.report.runbooks].sort((one, other) => Number(one.optional) - Number(other.optional));
    return this.fit(runbooks, "runbook", 0.85, (runbook) => runbookMarkdown(runbook, this.report));
  }

  private accepting(): string {
    const { acceptFile, statements } = this.report;
    const blocked = statements.filter(({ findings }) => findings.some(({ level }) => level === "error"));
    const parts = this.fit(blocked, "acceptance line", 0.15, (statement) => {
      const text = acceptanceFor(statement, acceptFile);
      return acceptFile ? text : `Above ${this.place(statement.file, statement.line)}:\n\n${codeBlock(text, "sql")}`;
    });
    if (parts.length === 0) return "";
    const body = acceptFile
      ? `Add this to ${inline(code(acceptFile))}, with your reason:\n\n${codeBlock(parts.join("\n"), "yaml")}`
      : parts.join("\n\n");
    return folded("Is this planned? Accept it, and the check passes", body);
  }

  private rewrites(rows: readonly Row[]): string[] {
    return this.report.targets.map(({ name, sends }) => {
      const lines = this.fit(sentBy(name, rows), "rewritten statement", 0.5, (sql) => `${clip(sql, LONGEST_MESSAGE)};`);
      return sends && lines.length > 0 ? folded(sends.heading, codeBlock(lines.join("\n"), "sql")) : "";
    });
  }

  private ignored(): string {
    const { ignored } = this.report;
    const lines = this.fit(
      ignored,
      "file that was not reviewed",
      1,
      ({ file, reason }) => `- ${inline(`${code(file)}: ${reason}`)}`,
    );
    return lines.length > 0 ? folded(`${count(ignored.length, "changed file")} not reviewed`, lines.join("\n")) : "";
  }

  private quiet(): string {
    const quiet = this.report.statements.filter(isQuiet);
    const render = ({ file, line, sql }: ReviewedStatement): string =>
      `- ${this.place(file, line)} ${inline(code(clip(sql.slice(0, 400).replace(/\s+/g, " "), 100)))}`;
    const lines = this.fit(quiet, "normal statement", 1, render);
    return lines.length > 0 ? folded(count(quiet.length, "normal statement"), lines.join("\n")) : "";
  }
}

export const toMarkdown = (report: Report, page: Page): string => new MarkdownReport(report, page).render();
