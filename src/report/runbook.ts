import type { Runbook, RunbookStep } from "../targets/target.js";
import { count } from "../text.js";
import { codeBlock, folded, inline } from "./markup.js";

const PLACES: Record<NonNullable<RunbookStep["where"]>, [name: string, language: string]> = {
  mysql: ["in MySQL", "sql"],
  search: ["on the search node", "http"],
  tidb: ["in TiDB", "sql"],
  dmctl: ["with dmctl", "sh"],
};

const titleOf = ({ title, optional, steps }: Runbook): string =>
  `${optional ? "Optional: " : ""}${title} (${count(steps.length, "step")})`;
const placeOf = ({ where }: RunbookStep): string => (where ? ` (${PLACES[where][0]})` : "");

export function runbookMarkdown(runbook: Runbook): string {
  const blocks = runbook.steps.flatMap((step, index) => {
    const language = step.where ? PLACES[step.where][1] : "";
    return [
      `**${index + 1}. ${inline(step.title)}**${placeOf(step)}`,
      step.note && inline(step.note),
      step.code && codeBlock(step.code, language),
      step.undo && `To take it back:\n\n${codeBlock(step.undo, language)}`,
    ];
  });
  return folded(titleOf(runbook), blocks.filter(Boolean).join("\n\n"));
}

const indented = (text: string): string[] => text.split("\n").map((line) => `       ${line}`);

export const runbookLines = (runbook: Runbook): string[] => [
  titleOf(runbook),
  ...runbook.steps.flatMap((step, index) => [
    `  ${index + 1}. ${step.title}${placeOf(step)}`,
    ...(step.note ? [`     ${step.note}`] : []),
    ...(step.code ? indented(step.code) : []),
    ...(step.undo ? ["     To take it back:", ...indented(step.undo)] : []),
  ]),
];

export const runbookInShort = ({ title, steps }: Runbook): string =>
  `${title}: ${steps.map((step, index) => `${index + 1}. ${step.title}.`).join(" ")}`;
