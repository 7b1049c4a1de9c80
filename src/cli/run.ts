import { messageOf, UsageError } from "../errors.js";
import { logLine } from "../report/log.js";
import { VERSION } from "../version.js";
import { misuse, parseArguments } from "./arguments.js";
import { COMMANDS, type Invocation, type Result } from "./commands.js";
import { tuneEngine } from "./engine.js";
import { HELP } from "./help.js";
import { Workspace } from "./workspace.js";

export interface Terminal extends Pick<Invocation, "stdin" | "colour"> {
  cwd: string;
}

async function dispatch(args: string[], { cwd, stdin, colour }: Terminal): Promise<Result> {
  const { values: flags, positionals } = parseArguments(args);
  const [name, ...operands] = positionals;
  if (flags.help || name === "help") return { status: 0, output: HELP };
  if (flags.version) return { status: 0, output: `${VERSION}\n` };
  const command = COMMANDS.get(name ?? "");
  const choices = [...COMMANDS.keys()].join(", ");
  if (!command)
    throw misuse(
      name === undefined ? `Give a command: ${choices}` : `${name} is not a command; the commands are ${choices}`,
    );
  if (operands.length > command.mostOperands)
    throw misuse(`${name} does not take ${operands[command.mostOperands]}; a history is named with --migrations`);
  if (flags.base !== undefined && name !== "check") throw misuse("--base goes with check");
  if (flags.since !== undefined && name !== "audit") throw misuse("--since goes with audit");
  return command.run({ flags, operands, workspace: new Workspace(cwd), stdin, colour });
}

/** Runs one command line. A failure of any kind is status 2, so that it is taken for neither a pass nor a finding. */
export async function run(args: string[], terminal: Terminal): Promise<Result> {
  try {
    return await dispatch(args, terminal);
  } catch (error) {
    const complaint = error instanceof UsageError ? error.message : `the review could not finish: ${messageOf(error)}`;
    return { status: 2, output: "", complaint };
  }
}

export async function main(): Promise<void> {
  const { argv, env, stdout } = process;
  const colour = Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== "dumb";
  tuneEngine(argv[2]);
  const { status, output, complaint } = await run(argv.slice(2), {
    cwd: process.cwd(),
    stdin: () => process.stdin,
    colour,
  });
  process.exitCode = status;
  // A reader such as `head` may close the pipe early, which changes no verdict.
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.exitCode = 2;
    process.stderr.write(`syncguard: the report could not be written: ${error.message}\n`);
  });
  stdout.write(output);
  if (complaint) process.stderr.write(`syncguard: ${logLine(complaint)}\n`);
}
