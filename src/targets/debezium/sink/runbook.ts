import { unique } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import type { Runbook, RunbookStep } from "../../target.js";
import { snapshot } from "../runbook.js";
import type { Cure, SinkRuling } from "./rules.js";
import type { Pipeline } from "./sink.js";

export const needsRunbook = ({ class: name, before, stopped, resends }: SinkRuling): boolean =>
  name === "disrupted" || Boolean(before?.length || stopped || resends);

const STAGES: [stage: keyof Omit<Cure, "resends">, title: string, note: string][] = [
  [
    "before",
    "Before the migration, prepare the copy",
    "If the migration has run and the sink has stopped, run this now and restart its task. Then accept the findings in the migration, and say that this was done.",
  ],
  [
    "stopped",
    "Once the sink has stopped at the first new event, alter the copy",
    "Any earlier, it would stop at the old events. Then restart its task.",
  ],
  [
    "after",
    "Once the sink has caught up with the migration, empty the copy",
    "Its readers see it empty until the next steps have filled it.",
  ],
];

/** The steps for all that breaks one sink, in the order in which they are needed. */
export function sinkRunbook({ source, sink }: Pipeline, rulings: readonly SinkRuling[]): Runbook {
  const onCopy = STAGES.flatMap(([stage, title, note]): RunbookStep[] => {
    const statements = unique(rulings.flatMap((ruling) => ruling[stage] ?? []));
    return statements.length > 0
      ? [{ title, where: "copy", code: statements.map((sql) => `${sql};`).join("\n"), note }]
      : [];
  });
  const resent = rulings.filter(({ resends }) => resends).map(({ table }) => table);
  const steps = [...onCopy, ...(resent.length > 0 ? snapshot(source, resent, "") : [])];
  const byHand = {
    title: "Change the sink's settings or its copy to match, before the migration",
    where: null,
    code: "",
    note: "If that cannot be done, start a second sink with a new copy, send the rows again, and move the readers to it.",
  };
  return {
    link: sink.name,
    title: `Repair sink ${code(sink.name)}`,
    optional: false,
    steps: steps.length > 0 ? steps : [byHand],
  };
}
