import { unique, uniqueBy } from "../../base/collections.js";
import type { Setup, TargetOutcome, TargetRun, Watcher } from "../target.js";
import { ASSUMED_LINK, linkName, type TaskLink } from "./links/link.js";
import { Downstream } from "./model/downstream.js";
import { type VersionTest, versionTest } from "./model/version.js";
import { noticeUncopied } from "./rules/tasks.js";
import { recoveryRunbook } from "./runbook/recovery.js";
import { type DmResults, DmWatcher } from "./watcher.js";

/** Collects the verdicts of every history, and writes a runbook for each link that they harm. */
export class DmRun implements TargetRun {
  private readonly known: TaskLink[];
  private readonly links: TaskLink[];
  private readonly declared: boolean;
  private readonly confirmed: boolean;
  private readonly since: VersionTest;
  private readonly databases: (string | undefined)[] = [];
  private readonly results: DmResults = { verdicts: [], incidents: new Map() };

  constructor({ links, named }: Setup<unknown, TaskLink>, version: string) {
    this.known = links.map(({ link }) => link);
    this.declared = links.some(({ added }) => !added);
    // A task that the change adds says that DM runs, but does not narrow what is assumed to be copied.
    this.links = this.declared ? this.known : [...this.known, ASSUMED_LINK];
    this.confirmed = named || links.length > 0;
    this.since = versionTest(version);
  }

  watch(database: string | undefined): Watcher {
    this.databases.push(database);
    return new DmWatcher(
      this.links.map((link) => new Downstream(link, this.since, this.confirmed)),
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
      runbooks: uniqueBy(named.length > 0 ? named : runbooks, ({ link }) => link),
      notices: noticeUncopied(this.databases, this.links),
    };
  }
}
