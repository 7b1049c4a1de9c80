import { UsageError } from "../errors.js";
import type { HistorySettings } from "../migrations/history.js";
import type { Change } from "../repo/change.js";
import { isBelow, normalise } from "../repo/paths.js";
import { requireSource, type Tree } from "../repo/tree.js";
import type { Class } from "../rules/classes.js";
import { NOTICES } from "../rules/general.js";
import { type Notice, noticeOf } from "../rules/rule.js";
import { TARGETS } from "../targets/index.js";
import { code, listed } from "../text.js";
import { type AcceptEntry, type Config, DEFAULT_CONFIG } from "./config.js";
import { type Links, loadLinks } from "./links.js";
import type { Options } from "./options.js";

const DEFAULT_FAIL_ON: Class[] = ["disrupted", "unchecked"];
const NO_CONFIG: Config = { links: {} };

export interface Settings {
  /** Each of these must match something. */
  migrations: HistorySettings[];
  /** Histories that the base's config names and the change's does not. */
  formerMigrations: HistorySettings[];
  /** Whether folders are also found by convention. */
  discovers: boolean;
  database: string | undefined;
  /** Undefined when the user names none. */
  targets: string[] | undefined;
  failOn: Class[];
  acceptFile: { path: string; entries: AcceptEntry[] } | undefined;
  /** By target. */
  links: Map<string, Links>;
  notices: Notice[];
}

/** The YAML libraries are slow to load, and many runs have no config. */
const readers = (): Promise<typeof import("./read.js")> => import("./read.js");

async function loadConfig(tree: Tree, path: string): Promise<Config> {
  const source = await requireSource(tree, path, "config file");
  return (await readers()).readConfig(source);
}

/** A config that is broken at the base counts as none, or no pull request could mend it. */
async function loadBaseConfig(tree: Tree, path: string): Promise<Config | undefined> {
  if (tree.kindOf(path) !== "file") return undefined;
  const source = await requireSource(tree, path, "config file of the base");
  try {
    return (await readers()).readConfig(source);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

async function loadAcceptFile(tree: Tree, path: string): Promise<Settings["acceptFile"]> {
  if (!tree.kindOf(path)) return { path, entries: [] };
  return { path, entries: (await readers()).readAcceptFile(await requireSource(tree, path, "accept file")) };
}

function changedKeys(base: Config, head: Config): string[] {
  const valuesOf = (config: Config): Record<string, unknown> => ({
    migrations: config.migrations,
    targets: config.targets,
    "fail-on": config.failOn,
    "accept-file": config.acceptFile,
    ...Object.fromEntries(TARGETS.map(({ name }) => [name, config.links[name] ?? {}])),
  });
  const [before, after] = [valuesOf(base), valuesOf(head)];
  return Object.keys(before).filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
}

function policyNotices(path: string, base: Config | undefined, head: Config): Notice[] {
  const keys = changedKeys(base ?? NO_CONFIG, head);
  if (keys.length === 0) return [];
  const what = base
    ? `This change edits the policy: ${listed(keys.map(code), keys.length)} in ${code(path)}. Until it is merged, the base's policy applies, with any histories and links that it adds.`
    : `This change adds the policy in ${code(path)}. Its \`fail-on\` and \`targets\` apply once it is merged; the rest applies now.`;
  return [noticeOf(NOTICES.configChanged, path, 1, { what })];
}

/** A path that is given as an option keeps what the config says about it. */
function withSettings(given: string, configured: readonly HistorySettings[]): HistorySettings[] {
  const path = normalise(given);
  const same = configured.filter((entry) => entry.path === path);
  if (same.length > 0) return same;
  return [{ ...configured.find((entry) => isBelow(path, entry.path) || isBelow(entry.path, path)), path }];
}

function historiesOf(
  options: Options,
  policy: Config,
  head: Config,
): Pick<Settings, "migrations" | "formerMigrations" | "discovers"> {
  const [before, after] = [policy.migrations ?? [], head.migrations ?? []];
  const isIn = (list: HistorySettings[], { path }: HistorySettings): boolean =>
    list.some((entry) => entry.path === path);
  const current = [...before.filter((entry) => isIn(after, entry)), ...after.filter((entry) => !isIn(before, entry))];
  const former = before.filter((entry) => !isIn(after, entry));
  if (!options.migrations) return { migrations: current, formerMigrations: former, discovers: !policy.migrations };
  const migrations = options.migrations.flatMap((path) => withSettings(path, [...former, ...current]));
  return { migrations, formerMigrations: [], discovers: false };
}

/** Merges the options over the config. Given a change, the policy is that of its base, so it cannot silence itself. */
export async function loadSettings(options: Options, tree: Tree, change?: Change): Promise<Settings> {
  const path = normalise(options.config ?? DEFAULT_CONFIG);
  const isChanged = change?.statusOf(path) !== undefined;
  const exists = tree.kindOf(path) !== undefined;
  const head = exists || (options.config && !isChanged) ? await loadConfig(tree, path) : NO_CONFIG;
  const base = change && isChanged ? await loadBaseConfig(change.base, path) : head;
  const policy = base ?? { ...head, failOn: undefined, targets: undefined };
  const notices = isChanged ? policyNotices(path, base, head) : [];
  const links = new Map<string, Links>();
  for (const target of TARGETS) {
    links.set(
      target.name,
      await loadLinks(target, policy.links[target.name], head.links[target.name], { tree, change, notices }),
    );
  }
  return {
    ...historiesOf(options, policy, head),
    database: options.database,
    targets: options.targets ?? policy.targets,
    failOn: options.failOn ?? policy.failOn ?? DEFAULT_FAIL_ON,
    acceptFile: policy.acceptFile === undefined ? undefined : await loadAcceptFile(tree, policy.acceptFile),
    links,
    notices,
  };
}
