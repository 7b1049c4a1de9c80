import { type Options, parseChoice, parseFailOn, parseTargets } from "../config/options.js";
import { toJson } from "../report/formats/json.js";
import { toMarkdown } from "../report/formats/markdown.js";
import { toSarif } from "../report/formats/sarif.js";
import type { Report } from "../report/report.js";
import type { FlagShapes, Flags, SHARED_FLAGS } from "./arguments.js";
import type { Workspace } from "./workspace.js";

export interface Invocation<Own extends FlagShapes = Record<never, never>> {
  flags: Flags<Own & typeof SHARED_FLAGS>;
  operands: string[];
  workspace: Workspace;
  stdin: () => NodeJS.ReadableStream;
  colour: boolean;
  /** Shows a line on a terminal, in the place of the last one. */
  progress(line: string): void;
}

export interface CommandResult {
  status: 0 | 1 | 2;
  output: string;
  /** For standard error. */
  complaint?: string | undefined;
}

export interface Command<Own extends FlagShapes = Record<never, never>> {
  name: string;
  /** Its lines in the help. */
  usage: [call: string, meaning: string][];
  flags: Own;
  mostOperands: number;
  run(invocation: Invocation<Own>): Promise<CommandResult>;
}

export const chosenFormat = ({ flags: { format = "text" } }: Invocation): "text" | "markdown" | "json" =>
  parseChoice("--format", format, ["text", "markdown", "json"]);

export function sharedOptions({ flags, workspace }: Invocation): Options {
  return {
    migrations: flags.migrations?.map((path) => workspace.fromRoot(path)),
    links: flags.links?.map((path) => workspace.fromRoot(path)),
    database: flags.database,
    targets: parseTargets("--targets", flags.targets?.join()),
    failOn: parseFailOn("--fail-on", flags["fail-on"]?.join()),
    config: flags.config && workspace.fromRoot(flags.config),
  };
}

const SUBJECT = "This change";

/** Runs a review, and prints its report in the chosen format. */
export async function reported(
  invocation: Invocation,
  review: (options: Options) => Promise<Report>,
): Promise<CommandResult> {
  const format = parseChoice("--format", invocation.flags.format ?? "text", ["text", "markdown", "json", "sarif"]);
  const report = await review(sharedOptions(invocation));
  const renderers = {
    // Measuring text needs Unicode tables, which are slow to load.
    text: async () => (await import("../report/formats/text.js")).toText(report, SUBJECT, invocation.colour),
    markdown: () => toMarkdown(report, { subject: SUBJECT }),
    json: () => toJson(report),
    sarif: () => toSarif(report),
  };
  return { status: report.conclusion === "failure" ? 1 : 0, output: await renderers[format]() };
}
