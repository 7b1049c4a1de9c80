import { unique } from "../collections.js";
import type { Options } from "../config/options.js";
import { loadSettings } from "../config/settings.js";
import { requireHistories } from "../migrations/find.js";
import type { History } from "../migrations/history.js";
import type { Change } from "../repo/change.js";
import type { Tree } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { type Notice, noticeOf } from "../rules/rule.js";
import { judge } from "./judge.js";
import type { Plan } from "./plan.js";
import { namesMigration, planAudit } from "./plan-audit.js";
import { planChange } from "./plan-change.js";
import { historiesOfFiles, type NamedFile, planFiles } from "./plan-files.js";
import type { Report } from "./report.js";

const foldersOf = (histories: readonly History[]): string[] => unique(histories.map(({ folder }) => folder));

/** Reviews a pull request, a push or a branch. */
export async function reviewChange(change: Change, options: Options): Promise<Report> {
  const settings = await loadSettings(options, change.head, change);
  const histories = await requireHistories(change.both, settings);
  const notices = [...settings.notices];
  const plans = await planChange(histories, change, notices);
  const isTouched = notices.length > 0 || plans.some(({ runs }) => runs.some(({ state }) => state !== "history"));
  const report = isTouched
    ? await judge(plans, settings, false, notices)
    : await judge([], { ...settings, links: new Map() }, false, []);
  return { ...report, histories: foldersOf(histories) };
}

/** Reviews files as new migrations, with those before them as their history. */
export async function reviewFiles(tree: Tree, files: readonly NamedFile[], options: Options): Promise<Report> {
  const settings = await loadSettings(options, tree);
  const histories = await historiesOfFiles(tree, settings, files);
  const notices: Notice[] = [];
  const plans = await planFiles(tree, histories, files, notices);
  return { ...(await judge(plans, settings, false, notices)), histories: foldersOf(histories) };
}

export interface Since {
  /** A migration's name, or a git ref. */
  name: string;
  /** What has changed since the ref. Undefined when there is no such ref. */
  change(): Promise<Change | undefined>;
}

/** Judges a whole history, or what came after a point in it. */
export async function audit(tree: Tree, options: Options, since?: Since): Promise<Report> {
  const settings = await loadSettings(options, tree);
  let histories = await requireHistories(tree, settings);
  const change = since && !namesMigration(histories, since.name) ? await since.change() : undefined;
  const notices: Notice[] = [];
  let plans: Plan[];
  if (change) {
    histories = await requireHistories(change.both, settings);
    const planned = await planChange(histories, change, notices);
    plans = planned.map((plan) => ({ ...plan, runs: plan.runs.filter(({ deferred }) => !deferred) }));
  } else {
    plans = await planAudit(tree, histories, since?.name);
    for (const [path, reason] of histories.flatMap(({ ignored }) => [...ignored]))
      notices.push({ ...noticeOf(NOTICES.ignored, path, 1, { reason }), level: "notice" });
  }
  return { ...(await judge(plans, settings, true, notices)), histories: foldersOf(histories) };
}
