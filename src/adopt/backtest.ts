import { unique } from "../base/collections.js";
import { UsageError } from "../base/errors.js";
import { capitalised } from "../base/text.js";
import type { Options } from "../config/options.js";
import { loadSettings, type Settings } from "../config/settings.js";
import { requireHistories } from "../migrations/find/index.js";
import { foldersOf } from "../migrations/history/history.js";
import { isMigrationFile } from "../migrations/history/traces.js";
import type { Diff } from "../repo/diff.js";
import type { Git } from "../repo/git.js";
import { isBelow } from "../repo/paths.js";
import { makeHeadline } from "../report/headline.js";
import { findingsOf, isLoud, type Report } from "../report/report.js";
import { masked } from "../report/secrets.js";
import { reviewUnder } from "../review/review.js";
import { highestLevel } from "../rules/classes.js";

export interface PastReview {
  commit: string;
  date: string;
  subject: string;
  /** `error`: the review could not be done, for the reason in `summary`. */
  conclusion: Report["conclusion"] | "error";
  summary: string;
  counts: Report["counts"] | undefined;
  /** The rules that block or warn. */
  rules: string[];
  warns: boolean;
}

export interface Backtest {
  commits: PastReview[];
  /** A shallow clone ended before enough commits were found. */
  isCutShort: boolean;
}

type CommitVerdict = Omit<PastReview, "commit" | "date" | "subject">;

/** Undefined for a commit that changed no migration. */
async function reviewCommit(diff: Diff, settings: Settings): Promise<CommitVerdict | undefined> {
  try {
    const report = await reviewUnder(settings, diff, "verdicts");
    const isInHistory = (path: string): boolean =>
      isMigrationFile(path) && report.histories.some((folder) => isBelow(path, folder));
    if (report.files === 0 && ![...diff.statuses.keys()].some(isInHistory)) return undefined;
    const loud = [...findingsOf(report), ...report.notices].filter(isLoud);
    const highest = highestLevel(loud);
    const worst = loud.filter(({ level }) => level === highest);
    const summary = capitalised(makeHeadline(report, "").title.trim());
    return {
      conclusion: report.conclusion,
      summary,
      counts: report.counts,
      rules: unique(worst.map(({ rule }) => rule)),
      warns: loud.length > 0,
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { conclusion: "error", summary: error.message, counts: undefined, rules: [], warns: false };
  }
}

/** Reviews the last commits that changed migrations, each as a pull request, under today's config. */
export async function backtest(
  git: Git,
  options: Options,
  last: number,
  progress: (done: number) => void,
): Promise<Backtest> {
  git.requireRepository();
  const today = await loadSettings(options, git.tree);
  const histories = await requireHistories(git.tree, today);
  // Today's histories need not have existed then.
  const settings = { ...today, migrations: [], formerMigrations: today.migrations };
  const commits: PastReview[] = [];
  for (const { parent, ...entry } of git.resolveCommit("HEAD") ? git.log(histories.flatMap(foldersOf)) : []) {
    if (commits.length === last) break;
    progress(commits.length);
    const diff = git.diffOf(entry.commit, parent);
    const outcome = diff && (await reviewCommit(diff, settings));
    if (outcome) commits.push({ ...entry, ...outcome });
  }
  return masked({ commits, isCutShort: commits.length < last && git.isShallow });
}
