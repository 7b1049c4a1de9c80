import { append, unique } from "../../collections.js";
import { type Notice, noticeOf } from "../../rules/rule.js";
import type { Source } from "../../sql/source.js";
import { code } from "../../text.js";
import type { Target, TargetDefinition, TargetSetup } from "../target.js";
import { LinkJudge } from "./judge.js";
import { NOTICES, RULES } from "./rules/index.js";
import { type Incident, runbookFor } from "./runbook.js";
import { ASSUMED_LINK, nameOf, type TaskLink } from "./task/link.js";
import type { Task } from "./task/read.js";
import { overlooks } from "./task/scope.js";
import { DEFAULT_VERSION, releaseOf } from "./version.js";
import { DmWatcher } from "./watcher.js";

/** The YAML libraries are slow to load, and most runs have no task. */
const readTask = async (source: Source): Promise<Task> => (await import("./task/read.js")).readTask(source);

/** A misspelled database would be outside every task, and so pass for ever. */
function unlisted(databases: readonly (string | undefined)[], links: readonly TaskLink[], path: string): Notice[] {
  const uncopied = databases.filter(
    (database): database is string => database !== undefined && links.every((link) => overlooks(link, database)),
  );
  if (uncopied.length === 0 || uncopied.length < databases.length) return [];
  return [noticeOf(NOTICES.unlistedDatabase, path, 1, { databases: unique(uncopied).map(code).join(" or ") })];
}

async function create({ files, named, version }: TargetSetup): Promise<Target> {
  const tasks = await Promise.all(files.map(({ source }) => readTask(source)));
  const declared = files.some(({ added }) => !added);
  const known = tasks.flatMap((task) => task.links);
  // A task that the change adds says that DM runs, but does not narrow what is assumed to be copied.
  const links = declared ? known : [...known, ASSUMED_LINK];
  const confirmed = named || files.length > 0;
  const since = releaseOf(version ?? DEFAULT_VERSION);
  const incidents = new Map<TaskLink, Incident[]>();
  const databases: (string | undefined)[] = [];
  return {
    watch(database) {
      databases.push(database);
      const tracked = { unclustered: new Set<string>(), repartitioned: new Set<string>() };
      const judges = links.map((link) => new LinkJudge({ link, since, confirmed, ...tracked }));
      return new DmWatcher(judges, tracked, (link, incident) => append(incidents, link, incident));
    },
    conclude() {
      const runbooks = [...incidents].map(([link, found]) => runbookFor(link, found));
      const isCovered = runbooks.some((runbook) => runbook.link !== null);
      return {
        links: unique(known.flatMap((link) => nameOf(link) ?? [])).map((name) => ({ name, retired: false })),
        declared,
        runbooks: runbooks.filter(
          ({ link }, index) =>
            (link !== null || !isCovered) && runbooks.findIndex((other) => other.link === link) === index,
        ),
        notices: [...tasks.flatMap((task) => task.notices), ...unlisted(databases, links, files[0]?.source.path ?? "")],
      };
    },
  };
}

export const tidbDm: TargetDefinition = {
  name: "tidb-dm",
  label: "TiDB DM",
  noun: "DM source",
  stake: "DM copies this database to TiDB, and once it breaks, the copy is late or wrong until someone repairs it.",
  filesKey: "tasks",
  fileNames: /\.(ya?ml|json)$/i,
  givesWay: false,
  rules: Object.values(RULES),
  notices: Object.values(NOTICES),
  mayDeclareLinks: () => false,
  validate: async (source) => void (await readTask(source)),
  create,
};
