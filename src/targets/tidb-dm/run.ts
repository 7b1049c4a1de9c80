import { unique, uniqueBy } from "../../base/collections.js";
import { loadPatternEngine } from "../../base/patterns.js";
import type { Source } from "../../base/source.js";
import { code } from "../../base/text.js";
import type { Binlog } from "../../binlog/binlog.js";
import { Release, withVersions } from "../../links/release.js";
import { isAnyDeclared, linksInForce } from "../../links/standing.js";
import type { Notice } from "../../rules/rule.js";
import { printName } from "../../sql/print.js";
import type { Setup, TargetOutcome, TargetRun, Watcher } from "../target.js";
import type { DmConfig } from "./index.js";
import { ASSUMED_LINK, type Declared, linkName, type TaskLink } from "./links/link.js";
import { isListed, routed } from "./links/scope.js";
import { Downstream } from "./model/downstream.js";
import { DEFAULT_VERSION, FEATURES, type TidbRelease } from "./model/version.js";
import { DM_RULES } from "./rules/index.js";
import { noticeUncopied, TASK_NOTICES } from "./rules/tasks.js";
import { recoveryRunbook } from "./runbook/recovery.js";
import { type DmResults, DmWatcher } from "./watcher.js";

export const rules = withVersions(DM_RULES, FEATURES);

export const notices = Object.values(TASK_NOTICES);

export async function readLinks(file: Source): Promise<{ links: Declared[]; notices: Notice[] }> {
  await loadPatternEngine();
  // The YAML libraries are slow to load, and most runs have no task.
  return (await import("./links/read.js")).readDeclared(file);
}

export const start = async (setup: Setup<DmConfig, Declared>): Promise<TargetRun> => new DmRun(setup);

/** Collects the verdicts of every history, and writes a runbook for each link that they harm. */
class DmRun implements TargetRun {
  private readonly known: TaskLink[];
  private readonly links: TaskLink[];
  private readonly declared: boolean;
  private readonly confirmed: boolean;
  private readonly release: TidbRelease;
  private readonly databases: (string | undefined)[] = [];
  private readonly results: DmResults = { verdicts: [], incidents: new Map() };

  constructor({ links: files, named, config }: Setup<DmConfig, Declared>) {
    const links = files.flatMap(({ link, added }) => {
      if (link.kind === "source") return [];
      // A source file that the change adds cannot narrow a task that is already there.
      const sources = files.flatMap((file) =>
        file.link.kind === "source" && file.link.id === link.id && (added || !file.added) ? file.link : [],
      );
      return { link: link.withSource(added ? sources.at(-1) : sources[0]), added };
    });
    this.known = links.map(({ link }) => link);
    this.declared = isAnyDeclared(links);
    this.links = linksInForce(links, ASSUMED_LINK, true);
    this.confirmed = named || links.length > 0;
    this.release = new Release(String(config?.version ?? DEFAULT_VERSION), FEATURES);
  }

  watch(database: string | undefined, { schema }: Binlog): Watcher {
    this.databases.push(database);
    return new DmWatcher(
      this.links.map((link) => new Downstream(link, this.release, this.confirmed, schema)),
      this.results,
    );
  }

  finish(): TargetOutcome {
    const { verdicts, incidents } = this.results;
    const runbooks = [...incidents].map(([link, found]) => recoveryRunbook(link, found, this.known));
    const named = runbooks.filter(({ link }) => link !== null);
    return {
      verdicts,
      links: unique(this.known.flatMap((link) => linkName(link) ?? [])).map((name) => ({ name, retired: false })),
      declared: this.declared,
      reach: (table) =>
        this.links
          .filter((link) => link.readsBinlog && isListed(link, table))
          .map((link) => ({
            link: linkName(link),
            how: `${link.task ? "copies" : "is taken to copy"} the whole table to ${code(printName(routed(link, table), String))} in TiDB`,
          })),
      runbooks: uniqueBy(named.length > 0 ? named : runbooks, ({ link }) => link),
      notices: noticeUncopied(this.databases, this.links),
    };
  }
}
