import { execFileSync } from "node:child_process";
import { droppedBy, evaluate } from "../../support/evaluate.js";

import { writeProgram } from "./grammar.js";

/** For each program, the columns that it drops when its own interpreter runs it. */
function runReally({ command: [command, ...args] }, programs) {
  const input = JSON.stringify(programs.map(({ file }) => file));
  const env = { ...process.env, ON: "a", OFF: undefined };
  return JSON.parse(execFileSync(command, args, { input, env, encoding: "utf8", timeout: 60_000, maxBuffer: 2 ** 28 }));
}

/** An outcome is `exact`, `unchecked`, `cautious` where more is reported than was called, or `missed`. */
async function judge({ path }, file, called) {
  const { sent, unread } = await evaluate(path, file);
  if (unread.length > 0) return { outcome: "unchecked" };
  const reported = sent.flatMap(droppedBy);
  const missed = called.filter((call) => !reported.includes(call));
  if (missed.length > 0) return { outcome: "missed", missed, reported };
  return { outcome: reported.every((call) => called.includes(call)) ? "exact" : "cautious" };
}

/** Writes, runs and reviews the programs of these seeds. */
export async function compare(language, seeds) {
  const programs = seeds.map((seed) => ({ seed, ...writeProgram(language.grammar, seed) }));
  const calls = runReally(language, programs);
  const results = [];
  for (const [index, { seed, body, file }] of programs.entries())
    results.push({ seed, body, ...(await judge(language, file, calls[index])) });
  return results;
}
