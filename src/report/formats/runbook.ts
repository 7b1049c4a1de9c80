import { unique } from "../../base/collections.js";
import { code, count, grouped, listed } from "../../base/text.js";
import type { Runbook, RunbookConsole, RunbookStep } from "../../targets/target.js";
import type { ReportRunbook, RunbookGroup } from "../problems.js";
import type { Report } from "../report.js";
import { codeBlock, inline } from "./markup.js";

type Consoles = Record<string, RunbookConsole>;

const findConsoles = ({ targets }: Report, { target }: ReportRunbook): Consoles =>
  targets.find(({ name }) => name === target)?.consoles ?? {};

const heading = ({ runbook: { title, optional, steps }, alike }: RunbookGroup): string =>
  `${optional ? "Optional: " : ""}${title}${alike.length > 0 ? `, and ${grouped(alike.length)} more alike` : ""} (${count(steps.length, "step")})`;
const repetition = ({ alike }: RunbookGroup): string[] =>
  alike.length > 0
    ? [`Take the same steps for ${listed(alike.map(code), 100)}. The JSON report has each one's own code.`]
    : [];
const whereToRun = ({ where }: RunbookStep, consoles: Consoles): string =>
  where ? ` (${consoles[where]?.label})` : "";

export function runbookMarkdown(group: RunbookGroup, report: Report): string {
  const { runbook } = group;
  const consoles = findConsoles(report, runbook);
  const blocks = runbook.steps.flatMap((step, index) => {
    const language = consoles[step.where ?? ""]?.language ?? "";
    return [
      `**${index + 1}. ${inline(step.title)}**${whereToRun(step, consoles)}`,
      step.note && inline(step.note),
      step.code && codeBlock(step.code, language),
      step.undo && `To take it back:\n\n${codeBlock(step.undo, language)}`,
    ];
  });
  return [`#### ${inline(heading(group))}`, ...repetition(group).map(inline), ...blocks].filter(Boolean).join("\n\n");
}

/** The title of a fold that holds runbooks, which are all optional or all needed. */
export function ownersHeading(groups: readonly RunbookGroup[], { targets }: Report): string {
  const targetOf = ({ runbook }: RunbookGroup): Report["targets"][number] | undefined =>
    targets.find(({ name }) => name === runbook.target);
  const names = groups.flatMap((group) =>
    group.runbook.link === null ? `any ${targetOf(group)?.noun}` : [group.runbook.link, ...group.alike].map(code),
  );
  const syncs = listed(unique(names), 3);
  if (groups.every(({ runbook }) => runbook.optional))
    return `Optional, for the owners: how to bring ${syncs} up to date`;
  return `For the owners: how to ${groups.some((group) => targetOf(group)?.verb === "rebuild") ? "rebuild" : "repair"} ${syncs}`;
}

const indented = (text: string): string[] => text.split("\n").map((line) => `       ${line}`);

export const runbookLines = (group: RunbookGroup, report: Report): string[] => [
  heading(group),
  ...repetition(group).map((line) => `  ${line}`),
  ...group.runbook.steps.flatMap((step, index) => [
    `  ${index + 1}. ${step.title}${whereToRun(step, findConsoles(report, group.runbook))}`,
    ...(step.note ? [`     ${step.note}`] : []),
    ...(step.code ? indented(step.code) : []),
    ...(step.undo ? ["     To take it back:", ...indented(step.undo)] : []),
  ]),
];

export const runbookInShort = ({ title, steps }: Runbook): string =>
  `${title}: ${steps.map((step, index) => `${index + 1}. ${step.title}.`).join(" ")}`;
