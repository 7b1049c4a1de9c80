import { append } from "../../collections.js";
import type { Place, Step } from "../../replay/step.js";
import type { Notice } from "../../rules/rule.js";
import type { Statement } from "../../sql/ast.js";
import type { Source } from "../../sql/source.js";
import { code } from "../../text.js";
import type { Run } from "../plan.js";
import { type Acceptance, type Accepting, defectOf, invalid, unused } from "./acceptance.js";

const COMMENT = /(?:--|#|\/\*|\/\/)[ \t]*syncguard-accept\b(.*)/gi;

interface Comment extends Acceptance {
  offset: number;
  isAloneOnLine: boolean;
  /** The statement that it stands above or in. */
  owner?: Statement;
  /** It belongs to a statement that is not under review, or is text in a string. */
  isMoot?: boolean;
}

function commentsIn(source: Source): Comment[] {
  if (source.text.search(COMMENT) < 0) return [];
  return [...source.text.matchAll(COMMENT)].flatMap(({ index, 1: rest = "" }) => {
    const [rules = "", ...reason] = rest.replace(/(\*\/|-->).*/, "").split(":");
    const before = source.text.slice(source.text.lastIndexOf("\n", index) + 1, index);
    const where = { file: source.path, line: source.lineAt(index), offset: index };
    const common = { ...where, isAloneOnLine: /^\s*(<!)?$/.test(before), reason: reason.join(":").trim() };
    return rules.split(",").map((rule) => ({ ...common, rule: rule.trim().split(/\s/)[0] ?? "" }));
  });
}

const contains = (outer: Place, inner: Place): boolean =>
  outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;

function covers({ owner, offset }: Comment, { trigger, place, statement }: Step): boolean {
  if (!owner || !(owner === trigger || contains(owner, place))) return false;
  // In a routine's body, it speaks for the next statement alone.
  if (offset > owner.start && owner.node.kind === "object" && place === statement && statement !== owner)
    return offset < statement.end && !owner.tokens.some(({ start }) => offset < start && start < statement.start);
  return true;
}

/** The `-- syncguard-accept RULE: reason` comments of the files under review. */
export class CommentAcceptances {
  private readonly bySource = new Map<Source, Comment[]>();
  private readonly byOwner = new Map<Statement, Comment[]>();

  /** With an accept file, comments count for nothing. */
  constructor(private readonly acceptFile: string | undefined) {}

  /** Finds the comments of a run. The function that it gives must be called with each statement, in order. */
  scan({ source, sections, unread }: Run): ((statement: Statement, reviewed: boolean) => void) | undefined {
    const comments = commentsIn(source).filter(
      ({ offset }) => unread || sections.some(({ start, end }) => start <= offset && offset < end),
    );
    if (comments.length === 0) return undefined;
    for (const comment of comments) append(this.bySource, source, comment);
    let next = 0;
    return (statement, reviewed) => {
      for (let comment = comments[next]; comment && comment.offset < statement.end; comment = comments[++next]) {
        const { offset } = comment;
        const isData = offset > statement.start && statement.node.kind === "write";
        comment.owner = statement;
        append(this.byOwner, statement, comment);
        comment.isMoot =
          !reviewed || isData || statement.tokens.some(({ start, end }) => start <= offset && offset < end);
      }
    };
  }

  private defectOf(comment: Comment): string | undefined {
    if (this.acceptFile) return `only the entries of ${code(this.acceptFile)} do, since \`accept-file\` is set`;
    return comment.isAloneOnLine ? defectOf(comment) : "it must stand on a line of its own, above the statement";
  }

  private take(
    comments: Comment[] | undefined,
    rule: string,
    test: (comment: Comment) => boolean,
  ): Acceptance | undefined {
    const matching = (comments ?? []).filter(
      (comment) => comment.rule === rule && !comment.isMoot && test(comment) && !this.defectOf(comment),
    );
    for (const comment of matching) comment.used = true;
    return matching[0];
  }

  /** Undefined where no comment is near, so that the step need not be kept until its verdicts are final. */
  forStep(step: Step): Accepting | undefined {
    const { place, trigger } = step;
    const atPlace = place === trigger ? undefined : this.bySource.get(place.source);
    const atTrigger = this.byOwner.get(trigger);
    if (!atPlace && !atTrigger) return undefined;
    const test = (comment: Comment): boolean => covers(comment, step);
    return (rule) => this.take(atPlace, rule, test) ?? this.take(atTrigger, rule, test);
  }

  forFile(source: Source): Accepting {
    return (rule) => this.take(this.bySource.get(source), rule, () => true);
  }

  notices(): Notice[] {
    return [...this.bySource.values()].flat().flatMap((comment) => {
      if (comment.isMoot || comment.used) return [];
      const defect = this.defectOf(comment);
      return defect ? invalid(comment, defect) : unused(comment, " of the statement below it");
    });
  }
}
