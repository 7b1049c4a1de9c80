import { count } from "../../base/text.js";
import type { Runbook, RunbookConsole, RunbookStep } from "../../targets/target.js";
import type { Report } from "../report.js";
import { codeBlock, folded, inline } from "./markup.js";

type Consoles = Record<string, RunbookConsole>;

const findConsoles = ({ targets }: Report, { target }: Report["runbooks"][number]): Consoles =>
  targets.find(({ name }) => name === target)?.consoles ?? {};

const heading = ({ title, optional, steps }: Runbook): string =>
  `${optional ? "Optional: " : ""}${title} (${count(steps.length, "step")})`;
const whereToRun = ({ where }: RunbookStep, consoles: Consoles): string =>
  where ? ` (${consoles[where]?.label})` : "";

export function runbookMarkdown(runbook: Report["runbooks"][number], report: Report): string {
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
  return folded(heading(runbook), blocks.filter(Boolean).join("\n\n"));
}

const indented = (text: string): string[] => text.split("\n").map((line) => `       ${line}`);

export const runbookLines = (runbook: Report["runbooks"][number], report: Report): string[] => [
  heading(runbook),
  ...runbook.steps.flatMap((step, index) => [
    `  ${index + 1}. ${step.title}${whereToRun(step, findConsoles(report, runbook))}`,
    ...(step.note ? [`     ${step.note}`] : []),
    ...(step.code ? indented(step.code) : []),
    ...(step.undo ? ["     To take it back:", ...indented(step.undo)] : []),
  ]),
];

export const runbookInShort = ({ title, steps }: Runbook): string =>
  `${title}: ${steps.map((step, index) => `${index + 1}. ${step.title}.`).join(" ")}`;
