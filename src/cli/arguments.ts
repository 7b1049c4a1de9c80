import { parseArgs } from "node:util";
import { messageOf, UsageError } from "../errors.js";

const FLAGS = {
  base: { type: "string" },
  since: { type: "string" },
  migrations: { type: "string", multiple: true },
  database: { type: "string" },
  targets: { type: "string", multiple: true },
  "fail-on": { type: "string", multiple: true },
  config: { type: "string" },
  format: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

type Parsed = ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>>;
export type Flags = Parsed["values"];

export const misuse = (problem: string): UsageError => new UsageError(`${problem}. See \`syncguard --help\`.`);

export function parseArguments(args: string[]): Parsed {
  let parsed: Parsed;
  try {
    parsed = parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw misuse(messageOf(error).replace(/\.\s.*|\.$/s, ""));
  }
  // An unset shell variable would otherwise widen or empty the review.
  const [empty] = Object.entries(parsed.values).find(([, value]) => [value].flat().includes("")) ?? [];
  if (empty) throw misuse(`--${empty} is empty`);
  return parsed;
}
