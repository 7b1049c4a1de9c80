import { unique } from "../collections.js";
import { type Options, parseChoice, parseFailOn, parseTargets } from "../config/options.js";
import { UsageError } from "../errors.js";
import type { Change } from "../repo/change.js";
import type { Git } from "../repo/git.js";
import { decode } from "../repo/tree.js";
import { jsonOf } from "../report/json.js";
import { markdownOf } from "../report/markdown.js";
import { rulesJson, rulesMarkdown, rulesText } from "../report/rules.js";
import { textOf } from "../report/text.js";
import type { NamedFile } from "../review/plan-files.js";
import type { Report } from "../review/report.js";
import { audit, reviewChange, reviewFiles } from "../review/review.js";
import { schemaOf } from "../review/schema.js";
import { exportSchema } from "../schema/export.js";
import { count, listed } from "../text.js";
import { type Flags, misuse } from "./arguments.js";
import type { Workspace } from "./workspace.js";

export interface Invocation {
  flags: Flags;
  operands: string[];
  workspace: Workspace;
  stdin: () => NodeJS.ReadableStream;
  colour: boolean;
}

export interface Result {
  status: 0 | 1 | 2;
  output: string;
  /** For standard error. */
  complaint?: string | undefined;
}

const SUBJECT = "This change";

const formatOf = ({ format = "text" }: Flags): "text" | "markdown" | "json" =>
  parseChoice("--format", format, ["text", "markdown", "json"]);

function optionsOf({ flags, workspace }: Invocation): Options {
  return {
    migrations: flags.migrations?.map((path) => workspace.pathOf(path)),
    database: flags.database,
    targets: parseTargets("--targets", flags.targets?.join()),
    failOn: parseFailOn("--fail-on", flags["fail-on"]?.join()),
    config: flags.config && workspace.pathOf(flags.config),
  };
}

async function reported(invocation: Invocation, review: (options: Options) => Promise<Report>): Promise<Result> {
  const format = formatOf(invocation.flags);
  const report = await review(optionsOf(invocation));
  const renderers = {
    text: () => textOf(report, SUBJECT, invocation.colour),
    markdown: () => markdownOf(report, { subject: SUBJECT }),
    json: () => jsonOf(report),
  };
  return { status: report.conclusion === "failure" ? 1 : 0, output: renderers[format]() };
}

/** Most runs need no git, and so none of Node's code for child processes. */
const gitOf = async ({ tree }: Workspace): Promise<Git> => new (await import("../repo/git.js")).Git(tree);

function changeSinceMergeBase(git: Git, ref: string): Change {
  git.requireRepository();
  const commit = git.commitOf(ref);
  if (!commit) throw new UsageError(`--base: git knows no commit ${ref}. Fetch it first.`);
  const base = git.mergeBase(commit, "HEAD");
  if (!base)
    throw new UsageError(
      `--base: ${ref} and HEAD have no merge base. In a shallow clone, run \`git fetch --unshallow\`.`,
    );
  return git.changeSince(base);
}

async function check(invocation: Invocation): Promise<Result> {
  const { flags, operands, workspace, stdin } = invocation;
  const { base } = flags;
  if ((base === undefined) === (operands.length === 0)) throw misuse("check takes either files or --base REF");
  return reported(invocation, async (options) => {
    if (base !== undefined) return reviewChange(changeSinceMergeBase(await gitOf(workspace), base), options);
    const files: NamedFile[] = unique(
      operands.filter((name) => name !== "-").map((name) => workspace.pathOf(name)),
    ).map((path) => ({ path }));
    if (operands.includes("-")) {
      const { buffer } = await import("node:stream/consumers");
      files.push({ path: "-", content: decode(await buffer(stdin())) });
    }
    return reviewFiles(workspace.tree, files, options);
  });
}

function auditHistory(invocation: Invocation): Promise<Result> {
  const { flags, workspace } = invocation;
  const { tree } = workspace;
  const { since } = flags;
  if (since === undefined) return reported(invocation, (options) => audit(tree, options));
  const name = tree.kindOf(workspace.pathOf(since)) ? workspace.pathOf(since) : since;
  const change = async (): Promise<Change | undefined> => {
    const git = await gitOf(workspace);
    const commit = git.commitOf(since);
    return commit ? git.changeSince(git.mergeBase(commit, "HEAD") ?? commit) : undefined;
  };
  return reported(invocation, (options) => audit(tree, options, { name, change }));
}

async function schema(invocation: Invocation): Promise<Result> {
  formatOf(invocation.flags);
  const { histories, unread } = await schemaOf(invocation.workspace.tree, optionsOf(invocation));
  const complaint = `The schema lacks the effects of ${count(unread.length, "unread statement")}: ${listed(unread)}.`;
  return {
    status: 0,
    output: `${JSON.stringify(exportSchema(histories), null, 2)}\n`,
    complaint: unread.length > 0 ? complaint : undefined,
  };
}

async function rules({ flags, operands }: Invocation): Promise<Result> {
  const render = { text: rulesText, markdown: rulesMarkdown, json: rulesJson }[formatOf(flags)];
  return { status: 0, output: render(operands[0]) };
}

interface Command {
  run(invocation: Invocation): Promise<Result>;
  mostOperands: number;
}

export const COMMANDS = new Map<string, Command>([
  ["check", { run: check, mostOperands: Number.POSITIVE_INFINITY }],
  ["audit", { run: auditHistory, mostOperands: 0 }],
  ["schema", { run: schema, mostOperands: 0 }],
  ["rules", { run: rules, mostOperands: 1 }],
]);
