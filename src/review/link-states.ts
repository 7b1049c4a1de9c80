import { groupBy } from "../base/collections.js";
import { type Finding, isOpen, type LinkState, type ReviewedStatement, type TargetSummary } from "../report/report.js";
import type { Target, TargetOutcome } from "../targets/target.js";

function findState(findings: readonly Finding[], isUnchecked: boolean, retired: boolean): LinkState {
  const breaks = findings.filter((finding) => finding.class === "disrupted");
  if (breaks.some(isOpen)) return "broken";
  if (retired) return breaks.length > 0 ? "rebuilt" : "retired";
  if (isUnchecked || findings.some((finding) => finding.class === "unchecked" && !finding.accepted)) return "unchecked";
  if (breaks.some(({ mended }) => !mended)) return "accepted";
  return breaks.length > 0 ? "rebuilt" : "healthy";
}

export function summarise(
  { name, label, noun, verb, consoles, linkFiles }: Target,
  { links, declared }: TargetOutcome,
  statements: readonly ReviewedStatement[],
): TargetSummary {
  const grave = statements.filter((statement) => statement.class === "disrupted" || statement.class === "unchecked");
  const findings = grave.flatMap((statement) => statement.findings);
  const isUnchecked = findings.some((finding) => !finding.target && finding.class === "unchecked" && !finding.accepted);
  const byLink = groupBy(
    findings.filter(({ target }) => target === name),
    ({ link }) => link,
  );
  const assumed = declared ? [] : [{ name: null, retired: false }];
  return {
    name,
    label,
    noun,
    verb,
    consoles,
    declared,
    configKey: `${name}.${linkFiles.key}`,
    links: [...links, ...assumed].map((link) => ({
      ...link,
      state: findState(byLink.get(link.name) ?? [], isUnchecked, link.retired),
    })),
  };
}
