import type { Settings } from "../config/settings.js";
import { CLASSES, type Class, type Level } from "../rules/classes.js";
import type { Notice, Ruling } from "../rules/rule.js";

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

export type Levels = Pick<Settings, "failOn" | "rules">;

function configuredLevel(rule: string, { failOn, rules }: Levels): Level | undefined {
  const level = rules.get(rule);
  if (level === "off") return "none";
  return level === "error" && failOn.length === 0 ? "warning" : level;
}

export function decideLevel(verdict: Ruling, isAccepted: boolean, levels: Levels): Level {
  const configured = verdict.clears ? undefined : configuredLevel(verdict.rule, levels);
  if (configured !== "none" && (isAccepted || verdict.mended)) return "notice";
  if (configured) return configured;
  if (blocks(verdict.class, levels.failOn)) return "error";
  return verdict.warns ? "warning" : DEFAULT_LEVELS[verdict.class];
}

export const levelNotices = (notices: readonly Notice[], levels: Levels): Notice[] =>
  notices
    .map((notice) => ({ ...notice, level: configuredLevel(notice.rule, levels) ?? notice.level }))
    .filter(({ level }) => level !== "none");
