import { errorMessage, UsageError } from "../base/errors.js";
import { VERSION } from "../base/version.js";
import { logLine } from "../report/formats/log.js";
import { misuse, parseArguments, SHARED_FLAGS } from "./arguments.js";
import type { CommandResult, Invocation } from "./command.js";
import { COMMANDS } from "./commands/index.js";
import { HELP } from "./help.js";
import { Workspace } from "./workspace.js";

export interface Terminal extends Pick<Invocation, "stdin" | "colour" | "progress"> {
  cwd: string;
}

async function dispatch(args: string[], { cwd, ...terminal }: Terminal): Promise<CommandResult> {
  // A flag may stand before the command's name, so all commands' flags are known at first.
  const { flags, positionals } = parseArguments(args, Object.assign({}, ...COMMANDS.map((one) => one.flags)));
  const [name, ...operands] = positionals;
  if (flags.help || name === "help") return { status: 0, output: HELP };
  if (flags.version) return { status: 0, output: `${VERSION}\n` };
  const command = COMMANDS.find((one) => one.name === name);
  const choices = COMMANDS.map((one) => one.name).join(", ");
  if (!command)
    throw misuse(
      name === undefined ? `Give a command: ${choices}` : `${name} is not a command; the commands are ${choices}`,
    );
  if (operands.length > command.mostOperands)
    throw misuse(`${name} does not take ${operands[command.mostOperands]}; a history is named with --migrations`);
  const foreign = Object.keys(flags).find((flag) => !(flag in SHARED_FLAGS || flag in command.flags));
  if (foreign) throw misuse(`--${foreign} goes with ${COMMANDS.find((one) => foreign in one.flags)?.name}`);
  return command.run({ flags, operands, workspace: new Workspace(cwd), ...terminal });
}

/** Runs one command line. A failure of any kind is status 2, so that it is taken for neither a pass nor a finding. */
export async function run(args: string[], terminal: Terminal): Promise<CommandResult> {
  try {
    return await dispatch(args, terminal);
  } catch (error) {
    const complaint =
      error instanceof UsageError ? error.message : `the review could not finish: ${errorMessage(error)}`;
    return { status: 2, output: "", complaint };
  }
}

export async function runCommandLine(): Promise<void> {
  const { argv, env, stdout } = process;
  const colour = Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== "dumb";

  const { status, output, complaint } = await run(argv.slice(2), {
    cwd: process.cwd(),
    stdin: () => process.stdin,
    progress: (line) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`),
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
