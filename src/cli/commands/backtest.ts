import { backtest } from "../../adopt/backtest.js";
import { BACKTEST_FORMATS } from "../../adopt/formats.js";
import { UsageError } from "../../base/errors.js";
import { misuse } from "../arguments.js";
import { type Command, chosenFormat, sharedOptions } from "../command.js";

const FLAGS = { last: { type: "string" } } as const;
const SHALLOW =
  "This clone is shallow, so older commits cannot be reviewed. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";

export const backtestCommand: Command<typeof FLAGS> = {
  name: "backtest",
  usage: [["backtest [--last N]", "Review the last N commits that changed migrations. Default: 50."]],
  flags: FLAGS,
  mostOperands: 0,
  async run(invocation) {
    const { flags, workspace, progress } = invocation;
    const { last = "50" } = flags;
    if (!/^[1-9]\d*$/.test(last)) throw misuse("--last takes a number above 0");
    const render = BACKTEST_FORMATS[chosenFormat(invocation)];
    const { commits, isCutShort } = await backtest(workspace.git, sharedOptions(invocation), Number(last), (done) =>
      progress(`Reviewing commit ${done + 1} of at most ${last}`),
    );
    progress("");
    if (isCutShort && commits.length === 0) throw new UsageError(SHALLOW);
    return { status: 0, output: render(commits), complaint: isCutShort ? SHALLOW : undefined };
  },
};
