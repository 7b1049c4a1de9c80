import { bare, type Span } from "../sql/source.js";
import { capitalised } from "../text.js";
import type { Class, Level } from "./classes.js";

export type Basis = "documented" | "source" | "inferred";

/** Messages and remedies are templates: `{table}` is filled in from the facts of the finding. */
export interface Outcome {
  class: Class;
  basis: Basis;
  /** Raises a mild class to a warning, because there is a catch. */
  warns?: boolean;
  message: string;
  remedy: string;
}

export interface Rule extends Outcome {
  /** Names the operation and never the verdict, so that a corrected verdict keeps it. */
  id: string;
  title: string;
  source: string;
  /** Circumstances that change the outcome. */
  cases?: Record<string, Partial<Outcome> & { when: string }>;
}

export type Facts = Record<string, string>;

/** What a rule says about one change, before policy gives it a level. */
export interface Verdict extends Outcome {
  rule: string;
  link: string | null;
  /** Within the step's statement. */
  span: Span;
  sends?: string[];
  /** SQL that does the same job without the harm. */
  fix?: string;
  /** Something later showed that it does not apply. */
  withdrawn?: boolean;
  /** In an audit: a later rebuild has repaired the link. */
  mended?: boolean;
}

/** Something worth saying that is about no single statement. */
export interface Notice {
  rule: string;
  level: Level;
  file: string;
  line: number;
  message: string;
}

export interface NoticeRule {
  id: string;
  title: string;
  level: Level;
  message: string;
}

const templates = new Map<string, string[]>();

export function fill(template: string, facts: Facts): string {
  let parts = templates.get(template);
  if (!parts) {
    parts = template.split(/\{(\w+)\}/);
    templates.set(template, parts);
  }
  let text = parts[0] ?? "";
  for (let index = 1; index < parts.length; index += 2) text += (facts[parts[index] ?? ""] ?? "") + parts[index + 1];
  return text;
}

export type CaseOf<R extends Rule> = keyof R["cases"] & string;

export function verdictOf<R extends Rule>(
  rule: R,
  link: string | null,
  span: Span,
  facts: Facts,
  circumstance?: CaseOf<R>,
): Verdict {
  const special = circumstance === undefined ? undefined : rule.cases?.[circumstance];
  return {
    rule: rule.id,
    link,
    span: bare(span),
    class: special?.class ?? rule.class,
    basis: special?.basis ?? rule.basis,
    warns: special?.warns ?? rule.warns ?? false,
    message: capitalised(fill(special?.message ?? rule.message, facts)),
    remedy: fill(special?.remedy ?? rule.remedy, facts),
  };
}

export const noticeOf = (rule: NoticeRule, file: string, line: number, facts: Facts = {}): Notice => ({
  rule: rule.id,
  level: rule.level,
  file,
  line,
  message: fill(rule.message, facts),
});
