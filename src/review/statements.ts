import type { Step } from "../replay/step.js";
import { type Class, worstOf } from "../rules/classes.js";
import { GENERAL, NOTICES } from "../rules/general.js";
import { type Notice, noticeOf, type Verdict, verdictOf } from "../rules/rule.js";
import { clip, code } from "../text.js";
import type { Accepting } from "./accept/acceptance.js";
import type { CommentAcceptances } from "./accept/comments.js";
import type { FileAcceptances } from "./accept/file.js";
import type { Results } from "./audience.js";
import { Listing, LONGEST_QUOTED } from "./listing.js";
import type { Run } from "./plan.js";
import { levelOf } from "./policy.js";
import { classFor, type Finding, type ReviewedStatement } from "./report.js";

export interface Policy {
  failOn: readonly Class[];
  comments: CommentAcceptances;
  file: FileAcceptances | undefined;
}

/** What waits for the targets to conclude. */
type Pending =
  | { kind: "step"; listing: Listing; verdicts: Verdict[][]; commented: Accepting | undefined }
  | { kind: "deferred"; step: Step; verdicts: Verdict[][] }
  | { kind: "unread"; run: Run };

const unreadVerdictOf = ({ unread }: Listing): Verdict | undefined =>
  unread && verdictOf(GENERAL[unread.cause], null, unread.at, { detail: unread.detail });

const keyOf = ({ target, link, rule, line, message }: Finding): string =>
  [target, link, rule, line, message].join("\0");

/** Turns the targets' final verdicts into the statements of a report. */
export class StatementList implements Results {
  readonly statements: ReviewedStatement[] = [];
  readonly notices: Notice[] = [];
  private readonly pending: Pending[] = [];
  private readonly byPlace = new Map<string, ReviewedStatement>();
  private readonly harmfulDowns = new Set<string>();
  private targets: readonly (string | undefined)[] = [];

  constructor(private readonly policy: Policy) {}

  addStep(step: Step, verdicts: Verdict[][]): void {
    this.pending.push(
      step.deferred
        ? { kind: "deferred", step, verdicts }
        : { kind: "step", listing: new Listing(step), verdicts, commented: this.policy.comments.forStep(step) },
    );
  }

  addUnread(run: Run): void {
    this.pending.push({ kind: "unread", run });
  }

  /** `targets` names each list of verdicts, or is undefined for a target that turned out not to apply. */
  settle(targets: readonly (string | undefined)[]): void {
    this.targets = targets;
    for (const entry of this.pending) {
      if (entry.kind === "unread") this.settleUnread(entry.run);
      else if (entry.kind === "deferred") this.settleDeferred(entry.step, entry.verdicts);
      else this.settleStep(entry.listing, entry.commented, unreadVerdictOf(entry.listing), entry.verdicts);
    }
  }

  private findingOf(
    target: string | null,
    verdict: Verdict,
    listing: Listing | undefined,
    accepting: Accepting | undefined,
  ): Finding {
    const acceptance = accepting?.(verdict.rule);
    return {
      target,
      link: verdict.link,
      rule: verdict.rule,
      class: verdict.class,
      level: levelOf(verdict, acceptance !== undefined, this.policy.failOn),
      basis: verdict.basis,
      line: listing ? listing.lineOf(verdict.span) : 1,
      message: verdict.message,
      remedy: verdict.remedy,
      accepted: acceptance ? { reason: acceptance.reason, file: acceptance.file, line: acceptance.line } : null,
      mended: verdict.mended === true,
      sends: verdict.sends,
      fix: verdict.fix,
      listing,
      span: verdict.span,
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
      const targets = {};
      statement = { file, line, endLine, sql, class: "normal", targets, findings };
      this.byPlace.set(key, statement);
      this.statements.push(statement);
    }
    for (const name of this.targets) {
      if (name) statement.targets[name] = classFor(statement.findings, name);
    }
    statement.class = worstOf(statement.findings);
    return statement;
  }

  private settleUnread({ source, unread }: Run): void {
    if (!unread) return;
    const { comments, file } = this.policy;
    const verdict = verdictOf(unread.rule, null, { start: 0, end: 0 }, { detail: unread.detail });
    const accepting = file ? file.forStatement(source.path, source.text) : comments.forFile(source);
    const place = { file: source.path, line: 1, endLine: 1, sql: "" };
    const recorded = this.record(source.path, place, [this.findingOf(null, verdict, undefined, accepting)]);
    if (file) recorded.acceptText = file.digestOf(source.text);
  }

  /** `general` counts for every target. */
  private settleStep(
    listing: Listing,
    commented: Accepting | undefined,
    general: Verdict | undefined,
    verdicts: readonly Verdict[][],
  ): void {
    const { file } = this.policy;
    const { source, place, sql, text } = listing;
    const accepting = file ? file.forStatement(source.path, text) : commented;
    const findings = general ? [this.findingOf(null, general, listing, accepting)] : [];
    this.targets.forEach((target, index) => {
      for (const verdict of verdicts[index] ?? [])
        if (target && !verdict.withdrawn) findings.push(this.findingOf(target, verdict, listing, accepting));
    });
    if (findings.length === 0 && listing.isData) return;
    const key = `${source.path}\0${place.start}\0${listing.isInPlace ? "" : sql}`;
    const line = source.lineAt(place.start);
    const endLine = source.lineAt(Math.max(place.start, place.end - 1));
    const recorded = this.record(key, { file: source.path, line, endLine, sql }, findings);
    if (file && findings.some(({ level }) => level === "error"))
      recorded.acceptText = sql === text && sql.length <= LONGEST_QUOTED ? sql : file.digestOf(text);
  }

  /** What does not run with the migration is no statement of the report, and is mentioned only if it would do harm. */
  private settleDeferred(step: Step, verdicts: readonly Verdict[][]): void {
    const harm = verdicts
      .flatMap((own, index) => (this.targets[index] ? own : []))
      .find((verdict) => verdict.class === "disrupted" && !verdict.withdrawn);
    if (!harm) return;
    const facts = {
      sql: code(clip(new Listing(step).sql.replace(/\s+/g, " "), 100)),
      consequence: harm.message,
      remedy: harm.remedy,
    };
    const { trigger, place } = step;
    if (step.deferred === "event") {
      const span =
        place.source === trigger.source && place.start >= trigger.start && place.end <= trigger.end ? place : trigger;
      const event = { ...step, statement: trigger, place: trigger, changes: [], deferred: undefined };
      const verdict = verdictOf(GENERAL.event, null, span, facts);
      this.settleStep(new Listing(event), this.policy.comments.forStep(event), verdict, []);
    } else if (!this.harmfulDowns.has(place.source.path)) {
      this.harmfulDowns.add(place.source.path);
      this.notices.push(noticeOf(NOTICES.down, place.source.path, place.source.lineAt(place.start), facts));
    }
  }
}
