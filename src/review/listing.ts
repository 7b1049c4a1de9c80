import { groupBy } from "../base/collections.js";
import { bare, edited, type FileRange, type Place, Source, type Span } from "../base/source.js";
import { clip, spaced } from "../base/text.js";
import { isSql } from "../migrations/file-kinds.js";
import { isWholeFile, type Written } from "../replay/operation.js";
import { fits, type StatementSlot, slotOf } from "../replay/slot.js";
import type { Step } from "../replay/step.js";
import type { Finding } from "../report/report.js";
import type { Fix } from "../rules/rule.js";
import type { ObjectStatement } from "../sql/ast.js";
import { readStatements } from "../sql/reader.js";
import { holdsSecret, maskPasswords, redact } from "../sql/redact.js";
import { type ChangeSummary, summariseChange } from "./describe-change.js";
import { findOpenColumns, type OpenColumn } from "./doubts.js";

const LONGEST_SQL = 100_000;
export const LONGEST_QUOTED = 1000;

/** A call that was not understood may hold any secret in its strings, so it is cut off at the first. */
function quoteCode({ source, start, end }: Place): string {
  if (end - start === source.text.length) return "";
  return clip(source.slice({ start, end }), LONGEST_QUOTED).replace(/\s*(["'`\r\n]|<<|%[qQ]?[({[]).*/s, " …");
}

function quoteStep({ statement, unread, trigger }: Step): string {
  if (isWholeFile(unread)) return "";
  if (unread?.cause === "call" || (unread?.cause === "limit" && trigger.program && !trigger.statement))
    return redact(quoteCode(statement));
  return redact(
    clip(statement.source.slice(statement), statement.node.kind === "write" ? LONGEST_QUOTED : LONGEST_SQL),
  );
}

/** What a report may show of a step. It leaves out the tokens and the syntax tree, which would fill an audit's memory. */
export class Listing {
  readonly source: Source;
  readonly place: Span;
  /** Whether the statement stands at that place, as opposed to being run from there. */
  readonly isInPlace: boolean;

  /** Where the statement starts in its own text, which its clauses' spans count in. */
  readonly start: number;
  readonly text: string;
  /** The text, clipped and with credentials cut off. */
  readonly sql: string;
  /** It is listed only when something is found in it. */
  readonly isData: boolean;
  readonly unread: Step["unread"];
  readonly openColumns: readonly OpenColumn[];
  readonly object: ObjectStatement | undefined;
  readonly changes: readonly ChangeSummary[];
  private changesByStart: Map<number, ChangeSummary[]> | undefined;

  readonly program: Written["program"];
  /** What was written, where that is a call and not SQL. */
  private readonly call: Place | undefined;

  private readonly slot: StatementSlot;
  private readonly afterEdit: string | undefined;

  constructor(step: Step) {
    const { statement, place, unread, changes, trigger } = step;
    this.slot = slotOf(step);
    this.afterEdit = step.spelling?.afterEdit;
    this.program = trigger.program;
    this.call = trigger.program && !trigger.statement ? trigger.at : undefined;
    const { node } = statement;
    this.source = place.source;
    this.place = bare(place);
    this.isInPlace = place === statement;
    this.start = statement.start;
    this.text = statement.source.slice(statement);
    this.sql = quoteStep(step);
    this.isData = node.kind === "write" || node.kind === "rollback";
    this.unread = unread;
    this.openColumns = changes.flatMap(findOpenColumns);
    this.object = node.kind === "object" ? node : undefined;
    this.changes = changes.map(summariseChange);
  }

  /** The file that it stands in. */
  get file(): Source {
    return this.source.inFile(this.place).source;
  }

  /** Where a report shows a clause, or the statement. */
  range(clause: Span = this.place): FileRange {
    if (this.call && clause === this.place) return this.call.source.range(this.call);
    return this.source.range(isWholeFile(this.unread) ? { start: 0, end: 0 } : this.isInPlace ? clause : this.place);
  }

  /** It stands for a file, of which nothing is quoted. */
  get isWholeFile(): boolean {
    return this.sql === "";
  }

  /** Whether the report shows its text whole. */
  get isShownWhole(): boolean {
    return this.sql === this.text && maskPasswords(this.text) === this.text;
  }

  /** Undefined where the fix could not be pasted as it is shown. */
  describeFix({ title, edits, note }: Fix): Finding["fix"] {
    const { source, place, text, start } = this;
    const own = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    const statement = new Source("", text);
    const sql = `${edited(statement, statement.whole, own)};`;
    const printed = edits.map((edit) => edit.text).join();
    if (!fits(this.slot, readStatements(new Source("", sql)).length, printed) || !this.isShownWhole || holdsSecret(sql))
      return undefined;

    const written = source.inFile(place);
    // SQL in a string of code would need that language's escapes.
    const isEditable = isSql(source.path) && this.isInPlace && written.source.slice(written) === text;
    return {
      title,
      sql,
      note: spaced(note, this.afterEdit),
      edits: isEditable
        ? edits.map((edit) => ({
            ...exactRange(written, edit.start - start, edit.end - start),
            text: edit.text,
            replaces: text.slice(edit.start - start, edit.end - start),
          }))
        : [],
    };
  }

  /** The change that a finding on this clause is about. */
  mainChangeAt(clause: Span): ChangeSummary | undefined {
    const own = this.changesAt(clause).filter((change) => change.table !== undefined);
    const [only] = this.changes;
    const whole = clause.start === this.start && this.changes.length === 1 && only?.table ? only : undefined;
    return own.find(({ kind }) => kind === "rename-column") ?? own[0] ?? whole;
  }

  private changesAt(clause: Span): readonly ChangeSummary[] {
    this.changesByStart ??= groupBy(this.changes, ({ span }) => span.start);
    return this.changesByStart.get(clause.start) ?? [];
  }
}

const exactRange = ({ source, start }: Place, from: number, to: number): FileRange =>
  source.range({ start: start + from, end: start + to });
