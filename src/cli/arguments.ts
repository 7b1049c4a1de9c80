import { type ParseArgsConfig, parseArgs } from "node:util";
import { errorMessage, UsageError } from "../base/errors.js";

export type FlagShapes = NonNullable<ParseArgsConfig["options"]>;
export type Flags<Shapes extends FlagShapes> = ReturnType<typeof parseArgs<{ options: Shapes }>>["values"];

/** Every command takes these. */
export const SHARED_FLAGS = {
  migrations: { type: "string", multiple: true },
  links: { type: "string", multiple: true },
  database: { type: "string" },
  targets: { type: "string", multiple: true },
  "fail-on": { type: "string", multiple: true },
  config: { type: "string" },
  format: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

export const misuse = (problem: string): UsageError => new UsageError(`${problem}. See \`syncguard --help\`.`);

export function parseArguments(
  args: string[],
  own: FlagShapes,
): { flags: Flags<typeof SHARED_FLAGS>; positionals: string[] } {
  let parsed: ReturnType<typeof parseArgs>;
  try {
    parsed = parseArgs({ args, options: { ...own, ...SHARED_FLAGS }, allowPositionals: true });
  } catch (error) {
    // Node names the flag only in its message, whose first sentence is enough.
    throw misuse(errorMessage(error).replace(/\.\s.*|\.$/s, ""));
  }
  // An unset shell variable would otherwise widen or empty the review.
  const [empty] = Object.entries(parsed.values).find(([, value]) => [value].flat().includes("")) ?? [];
  if (empty) throw misuse(`--${empty} is empty`);
  return { flags: parsed.values, positionals: parsed.positionals };
}
