import { UsageError } from "../../base/errors.js";
import { suggestion } from "../../base/names.js";
import { capitalised, listed } from "../../base/text.js";
import type { NoticeRule, Rule } from "../../rules/rule.js";
import { loadRuleGroups, type RuleGroup } from "../../targets/index.js";
import { inline, table, tableRow } from "./markup.js";

const isRule = (rule: Rule | NoticeRule): rule is Rule => "class" in rule;

/** Shows a template's facts as placeholders. */
const generic = (template: string): string => capitalised(template.replace(/\{(\w+)\}/g, "‹$1›"));

const describeOutcome = (rule: Rule | NoticeRule): string =>
  isRule(rule) ? `${rule.class}${rule.warns ? " (warns)" : ""}` : rule.level;

const describeVersions = ({ versions = [] }: Rule): string[] =>
  versions.map(({ since, what }) => `From ${listed(since)}: ${what}.`);

const describeCases = (rule: Rule): { when: string; class: string; basis: string }[] =>
  Object.values(rule.cases ?? {}).map((special) => ({
    when: special.when,
    class: `${special.class ?? rule.class}${(special.warns ?? rule.warns) ? " (warns)" : ""}`,
    basis: special.basis ?? rule.basis,
  }));

async function selected(id: string | undefined): Promise<RuleGroup[]> {
  const all = await loadRuleGroups();
  if (id === undefined) return all;
  const found = all.map((group) => ({ ...group, rules: group.rules.filter((rule) => rule.id === id) }));
  if (found.some(({ rules }) => rules.length > 0)) return found.filter(({ rules }) => rules.length > 0);
  const ids = all.flatMap(({ rules }) => rules.map((rule) => rule.id));
  throw new UsageError(`There is no rule ${id}.${suggestion(id, ids)} \`syncguard rules\` lists the rules.`);
}

export function explainRule(rule: Rule | NoticeRule): string[] {
  const head = [`${rule.id}: ${rule.title}`, "", generic(rule.message)];
  if (!isRule(rule)) return [...head, "", `Level: ${rule.level}`];
  const cases = describeCases(rule).map((special) => `  ${special.class}, ${special.basis}: ${special.when}`);
  return [
    ...head,
    ...(rule.remedy ? [generic(rule.remedy)] : []),
    "",
    `Class: ${describeOutcome(rule)}, ${rule.basis}`,
    ...(cases.length > 0 ? ["Special cases:", ...cases] : []),
    ...describeVersions(rule),
    `Source: ${rule.source}`,
  ];
}

export async function rulesText(id?: string): Promise<string> {
  const rules = (await selected(id)).flatMap((group) => group.rules);
  const width = Math.max(...rules.map((rule) => rule.id.length));
  const findLine = (rule: Rule | NoticeRule): string =>
    `${rule.id.padEnd(width)}  ${describeOutcome(rule).padEnd(17)} ${rule.title}`;
  return `${(id === undefined ? rules.map(findLine) : rules.flatMap(explainRule)).join("\n")}\n`;
}

export async function rulesJson(id?: string): Promise<string> {
  const rules = (await selected(id)).flatMap(({ target, rules }) =>
    rules.map((rule) => ({
      id: rule.id,
      target: target?.name ?? null,
      title: rule.title,
      ...(isRule(rule) ? { class: rule.class, basis: rule.basis, source: rule.source } : { level: rule.level }),
    })),
  );
  return `${JSON.stringify(rules, null, 2)}\n`;
}

function ruleRow(rule: Rule | NoticeRule): string {
  if (!isRule(rule)) return tableRow([`\`${rule.id}\``, inline(rule.title), rule.level, "", ""]);
  const differing = describeCases(rule).filter(
    (special) => special.class !== describeOutcome(rule) || special.basis !== rule.basis,
  );
  const cases = differing.map((special) => `${inline(capitalised(special.when))}: ${special.class}, ${special.basis}.`);
  const basis = `[${rule.basis}](${rule.source.replace(/^docs\//, "")})`;
  return tableRow([
    `\`${rule.id}\``,
    inline(rule.title),
    describeOutcome(rule),
    basis,
    [...cases, ...describeVersions(rule).map(inline)].join("<br>"),
  ]);
}

export async function rulesMarkdown(id?: string): Promise<string> {
  const headings = ["Rule", "Applies to", "Class or level", "Basis", "Exceptions and versions"];
  return (await selected(id))
    .map(({ target, rules }) => `## ${target?.label ?? "Every target"}\n\n${table(headings, rules.map(ruleRow))}\n`)
    .join("\n");
}
