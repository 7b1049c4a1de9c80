import { unique, uniqueBy } from "../../base/collections.js";
import { code } from "../../base/text.js";
import type { SchemaView } from "../../schema/table.js";
import { printName } from "../../sql/print.js";
import type { Setup, TargetOutcome, TargetRun, Watcher } from "../target.js";
import { ASSUMED_LINK, type Declared, linkName, type TaskLink } from "./links/link.js";
import { isListed, routed } from "./links/scope.js";
import { Downstream } from "./model/downstream.js";
import { Release } from "./model/version.js";
import { noticeUncopied } from "./rules/tasks.js";
import { recoveryRunbook } from "./runbook/recovery.js";
import { type DmResults, DmWatcher } from "./watcher.js";

/** Collects the verdicts of every history, and writes a runbook for each link that they harm. */
export class DmRun implements TargetRun {
  private readonly known: TaskLink[];
  private readonly links: TaskLink[];
  private readonly declared: boolean;
  private readonly confirmed: boolean;
  private readonly release: Release;
  private readonly databases: (string | undefined)[] = [];
  private readonly results: DmResults = { verdicts: [], incidents: new Map() };

  constructor({ links: files, named }: Setup<unknown, Declared>, version: string) {
    const links = files.flatMap(({ link, added }) => {
      if (link.kind === "source") return [];
      // A source file that the change adds cannot narrow a task that is already there.
      const sources = files.flatMap((file) =>
        file.link.kind === "source" && file.link.id === link.id && (added || !file.added) ? file.link : [],
      );
      return { link: link.withSource(added ? sources.at(-1) : sources[0]), added };
    });
    this.known = links.map(({ link }) => link);
    this.declared = links.some(({ added }) => !added);
    // A task that the change adds says that DM runs, but does not narrow what is assumed to be copied.
    this.links = this.declared ? this.known : [...this.known, ASSUMED_LINK];
    this.confirmed = named || links.length > 0;
    this.release = new Release(version);
  }

  watch(database: string | undefined, schema: SchemaView): Watcher {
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
      readersOf: (table) =>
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
