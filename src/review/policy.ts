import { CLASSES, type Class, type Level } from "../rules/classes.js";
import type { Ruling } from "../rules/rule.js";

const DEFAULT_LEVELS: Record<Class, Level> = {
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

export function decideLevel(verdict: Ruling, isAccepted: boolean, failOn: readonly Class[]): Level {
  if (isAccepted || verdict.mended) return "notice";
  if (blocks(verdict.class, failOn)) return "error";
  return verdict.warns ? "warning" : DEFAULT_LEVELS[verdict.class];
}
