import type { Step } from "../replay/step.js";
import { type Class, worstOf } from "../rules/classes.js";
import { GENERAL, NOTICES } from "../rules/general.js";
import { type Notice, noticeOf, type Verdict, verdictOf } from "../rules/rule.js";
import { redact } from "../sql/redact.js";
import { clip, code } from "../text.js";
import type { Acceptance } from "./accept/acceptance.js";
import type { CommentAcceptances } from "./accept/comments.js";
import type { FileAcceptances } from "./accept/file.js";
import { digestOf } from "./identity.js";
import type { Run } from "./plan.js";
import { levelOf } from "./policy.js";
import type { Judged } from "./replay.js";
import type { Finding, ReviewedStatement } from "./report.js";
import { titleOf } from "./title.js";

const LONGEST_SQL = 100_000;
const LONGEST_QUOTED = 1000;
const EXCERPT_MARGIN = 100;

/** Statements that are listed only when something is found in them. */
const UNLISTED = new Set(["write", "rollback"]);

export interface Rules {
  /** By position among the verdicts. Undefined for a target that turned out not to apply. */
  targets: readonly (string | undefined)[];
  failOn: readonly Class[];
  comments: CommentAcceptances;
  file: FileAcceptances | undefined;
}

interface Targeted {
  target: string | null;
  verdict: Verdict;
}

const safeTextOf = ({ statement }: Step): string =>
  redact(clip(statement.source.slice(statement), statement.node.kind === "write" ? LONGEST_QUOTED : LONGEST_SQL));

function excerptOf(sql: string, start: number, end: number): ReturnType<Finding["excerpt"]> {
  const from = Math.max(0, start - EXCERPT_MARGIN);
  const before = /.*$/.exec(sql.slice(from, start))?.[0] ?? "";
  const after = /^.*/.exec(sql.slice(start, start + 2 * EXCERPT_MARGIN))?.[0] ?? "";
  return { text: before + after, start: before.length, end: before.length + Math.min(after.length, end - start) };
}

const keyOf = ({ target, link, rule, line, message }: Finding): string =>
  [target, link, rule, line, message].join("\0");

/** Turns the targets' final verdicts into the statements of a report. */
export class StatementList {
  readonly statements: ReviewedStatement[] = [];
  readonly notices: Notice[] = [];
  private readonly byPlace = new Map<string, ReviewedStatement>();
  private readonly harmfulDowns = new Set<string>();

  constructor(private readonly rules: Rules) {}

  add(result: Judged | Run): void {
    if (!("step" in result)) this.addFile(result);
    else if (result.step.deferred) this.addDeferred(result.step, this.verdictsOf(result));
    else this.addStep(result.step, this.verdictsOf(result));
  }

  private verdictsOf({ step, verdicts }: Judged): Targeted[] {
    const found: Targeted[] = [];
    const { unread } = step;
    if (unread)
      found.push({
        target: null,
        verdict: verdictOf(GENERAL[unread.cause], null, unread.at, { detail: unread.detail }),
      });
    this.rules.targets.forEach((target, index) => {
      if (target) for (const verdict of verdicts[index] ?? []) if (!verdict.withdrawn) found.push({ target, verdict });
    });
    return found;
  }

  private findingOf(
    { target, verdict }: Targeted,
    acceptance: Acceptance | undefined,
    where: Pick<Finding, "line" | "title" | "excerpt">,
  ): Finding {
    return {
      target,
      link: verdict.link,
      rule: verdict.rule,
      class: verdict.class,
      level: levelOf(verdict, acceptance !== undefined, this.rules.failOn),
      basis: verdict.basis,
      message: verdict.message,
      remedy: verdict.remedy,
      accepted: acceptance ? { reason: acceptance.reason, file: acceptance.file, line: acceptance.line } : null,
      mended: Boolean(verdict.mended),
      sends: verdict.sends,
      fix: verdict.fix,
      line: where.line,
      title: where.title,
      excerpt: where.excerpt,
    };
  }

  /** One place can be reached twice: a procedure that is called again, or a folder that two databases run. */
  private record(
    key: string,
    { file, line, endLine, sql }: Pick<ReviewedStatement, "file" | "line" | "endLine" | "sql">,
    findings: Finding[],
  ): ReviewedStatement {
    let statement = this.byPlace.get(key);
    if (statement) {
      const known = new Set(statement.findings.map(keyOf));
      statement.findings = statement.findings.concat(findings.filter((one) => !known.has(keyOf(one))));
    } else {
      statement = { file, line, endLine, sql, class: "normal", targets: {}, findings };
      this.byPlace.set(key, statement);
      this.statements.push(statement);
    }
    statement.class = worstOf(statement.findings);
    for (const name of this.rules.targets) {
      if (name) statement.targets[name] = worstOf(statement.findings.filter(({ target }) => (target ?? name) === name));
    }
    return statement;
  }

  private addFile({ source, unread }: Run): void {
    if (!unread) return;
    const { comments, file } = this.rules;
    const { rule, detail } = unread;
    const verdict = verdictOf(rule, null, { start: 0, end: 0 }, { detail });
    const acceptance = file ? file.find(source.path, source.text, rule.id) : comments.forFile(source, rule.id);
    const where = { line: 1, title: () => "The whole file", excerpt: () => excerptOf("", 0, 0) };
    const place = { file: source.path, line: 1, endLine: 1, sql: "" };
    this.record(source.path, place, [this.findingOf({ target: null, verdict }, acceptance, where)]).acceptText =
      digestOf(source.text);
  }

  private addStep(step: Step, verdicts: Targeted[]): void {
    const { statement, place } = step;
    if (verdicts.length === 0 && UNLISTED.has(statement.node.kind)) return;
    const { comments, file } = this.rules;
    const { source } = place;
    const sql = safeTextOf(step);
    const line = source.lineAt(place.start);
    const text = statement.source.slice(statement);
    const acceptances = new Map<string, Acceptance | undefined>();
    const findings = verdicts.map((targeted) => {
      const { span, rule } = targeted.verdict;
      if (!acceptances.has(rule))
        acceptances.set(rule, file ? file.find(source.path, text, rule) : comments.forStep(step, rule));
      const start = Math.max(0, span.start - statement.start);
      const end = span.end - statement.start;
      const clause = (): string =>
        step.unread || start >= sql.length ? sql.slice(0, 400) : sql.slice(start, Math.min(end, start + 400));
      return this.findingOf(targeted, acceptances.get(rule), {
        line: place === statement ? source.lineAt(span.start) : line,
        title: () => titleOf(step, span, clause().replace(/\s+/g, " ")),
        excerpt: () => excerptOf(sql, Math.min(start, sql.length), end),
      });
    });
    const key = `${source.path}\0${place.start}\0${place === statement ? "" : sql}`;
    const endLine = source.lineAt(Math.max(place.start, place.end - 1));
    const recorded = this.record(key, { file: source.path, line, endLine, sql }, findings);
    if (file && findings.some(({ level }) => level === "error"))
      recorded.acceptText = sql === text && sql.length <= LONGEST_QUOTED ? sql : digestOf(text);
  }

  /** What does not run with the migration is no statement of the report, and is mentioned only if it would do harm. */
  private addDeferred(step: Step, verdicts: Targeted[]): void {
    const harm = verdicts.find(({ verdict }) => verdict.class === "disrupted")?.verdict;
    if (!harm) return;
    const facts = {
      sql: code(clip(safeTextOf(step).replace(/\s+/g, " "), 100)),
      consequence: harm.message,
      remedy: harm.remedy,
    };
    const { trigger, place } = step;
    if (step.deferred === "event") {
      const span =
        place.source === trigger.source && place.start >= trigger.start && place.end <= trigger.end ? place : trigger;
      const event = { ...step, statement: trigger, place: trigger, changes: [], deferred: undefined };
      this.addStep(event, [{ target: null, verdict: verdictOf(GENERAL.event, null, span, facts) }]);
    } else if (!this.harmfulDowns.has(place.source.path)) {
      this.harmfulDowns.add(place.source.path);
      this.notices.push(noticeOf(NOTICES.down, place.source.path, place.source.lineAt(place.start), facts));
    }
  }
}
