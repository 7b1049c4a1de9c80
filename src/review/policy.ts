import { CLASSES, type Class, type Level } from "../rules/classes.js";
import type { Verdict } from "../rules/rule.js";

const LEVEL_OF: Record<Class, Level> = {
  disrupted: "warning",
  unchecked: "warning",
  "type-dependent": "warning",
  skipped: "notice",
  rewritten: "notice",
  normal: "none",
};

/** A class in `fail-on` blocks, and so does every worse one. */
export const blocks = (name: Class, failOn: readonly Class[]): boolean =>
  failOn.some((named) => CLASSES.indexOf(name) <= CLASSES.indexOf(named));

export function levelOf(verdict: Verdict, isAccepted: boolean, failOn: readonly Class[]): Level {
  if (isAccepted || verdict.mended) return "notice";
  if (blocks(verdict.class, failOn)) return "error";
  return verdict.warns ? "warning" : LEVEL_OF[verdict.class];
}
