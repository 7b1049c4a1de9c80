import { groupBy } from "../collections.js";
import type { Step, Unread } from "../replay/step.js";
import type { Change } from "../schema/change.js";
import type { ObjectStatement } from "../sql/ast.js";
import { redact } from "../sql/redact.js";
import { bare, type Source, type Span } from "../sql/source.js";
import { clip } from "../text.js";

const LONGEST_SQL = 100_000;
export const LONGEST_QUOTED = 1000;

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
  readonly unread: Unread | undefined;
  readonly object: ObjectStatement | undefined;
  readonly changes: readonly Change[];
  private changesByStart: Map<number, Change[]> | undefined;

  constructor({ statement, place, unread, changes }: Step) {
    const { node } = statement;
    this.source = place.source;
    this.place = bare(place);
    this.isInPlace = place === statement;
    this.start = statement.start;
    this.text = statement.source.slice(statement);
    this.sql = redact(clip(this.text, node.kind === "write" ? LONGEST_QUOTED : LONGEST_SQL));
    this.isData = node.kind === "write" || node.kind === "rollback";
    this.unread = unread;
    this.object = node.kind === "object" ? node : undefined;
    this.changes = changes;
  }

  lineOf(clause: Span): number {
    return this.source.lineAt(this.isInPlace ? clause.start : this.place.start);
  }

  changesAt(clause: Span): readonly Change[] {
    this.changesByStart ??= groupBy(this.changes, ({ span }) => span.start);
    return this.changesByStart.get(clause.start) ?? [];
  }
}
