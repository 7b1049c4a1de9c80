import { type Class, type Level, worse } from "../rules/classes.js";
import type { Basis, Notice } from "../rules/rule.js";
import type { Span } from "../sql/source.js";
import type { Runbook } from "../targets/target.js";
import type { Listing } from "./listing.js";

export interface Finding {
  /** Null for a finding that counts for every target. */
  target: string | null;
  /** Null when no link is declared, and everything is assumed to be synced. */
  link: string | null;
  rule: string;
  class: Class;
  level: Level;
  basis: Basis;
  line: number;
  message: string;
  remedy: string;
  accepted: { reason: string; file: string; line: number } | null;
  /** A later migration has rebuilt the link. */
  mended: boolean;
  sends: string[] | undefined;
  /** SQL that has the statement's effect without the harm. */
  fix: string | undefined;
  /** The statement, unless the finding is about a whole file, and the clause in it. */
  listing: Listing | undefined;
  span: Span;
}

export const isOpen = ({ accepted, mended }: Finding): boolean => !accepted && !mended;

export function classFor(findings: readonly Finding[], target: string): Class {
  let worst: Class = "normal";
  for (const finding of findings) if ((finding.target ?? target) === target) worst = worse(worst, finding.class);
  return worst;
}

export interface ReviewedStatement {
  file: string;
  line: number;
  endLine: number;
  /** With credentials cut off. */
  sql: string;
  class: Class;
  targets: Record<string, Class>;
  findings: Finding[];
  /** What an entry of the accept file gives as `sql`. Set where a finding blocks. */
  acceptText?: string;
}

export type LinkState = "broken" | "unchecked" | "accepted" | "rebuilt" | "retired" | "healthy";

export interface TargetSummary {
  name: string;
  label: string;
  noun: string;
  stake: string;
  /** Whether the review knows the links, or assumes that everything is synced. */
  declared: boolean;
  links: { name: string | null; retired: boolean; state: LinkState }[];
}

export interface Report {
  audit: boolean;
  conclusion: "success" | "failure";
  counts: Record<Class, number>;
  statements: ReviewedStatement[];
  notices: Notice[];
  runbooks: (Runbook & { target: string })[];
  targets: TargetSummary[];
  /** The folders that were read. */
  histories: string[];
  /** How many migrations are under review. */
  files: number;
  acceptFile: string | undefined;
}
