// Finds connectors in plain data. A connector is any mapping that names a connector's class, wherever it is nested.

import { unique, uniqueBy } from "../../../base/collections.js";
import type { Source } from "../../../base/source.js";
import type { FileStyle } from "../../../envelope/connector.js";
import { withComputed } from "../../../links/computed.js";
import { EXPRESSION, isDeployed } from "../../../links/deployed.js";
import { type DataDocument, isVariable, readDocuments, readEmbedded, type Setting } from "../../../links/documents.js";
import type { UnreadLink } from "../../../links/reading.js";
import { LINK_CLASS, MARK } from "./mark.js";
import { type Candidate, findDefect, findTrace } from "./unread.js";

/** One connector of any class, with its settings under Kafka Connect's names. */
export interface WrittenConnector {
  name: string | undefined;
  className: Setting;
  settings: Map<string, Setting>;
  style: FileStyle;
}

/** `parts` are the values of the file that its settings are made from. */
type Placed = WrittenConnector & Candidate & { parts: Setting[] };

interface Found {
  connectors: WrittenConnector[];
  unread: UnreadLink[];
}

const NAME_KEYS = ["name", "connectorName", "ConnectorName", "metadata.name"];
/** The ends of keys that have no keys below them. */
const LAST_PART = /\.(list|whitelist|blacklist|chars|key\.columns|topic\.prefix|mode)$/;
const TERRAFORM_RECORD = /^(prior_state|resource_changes|resource_drift|configuration\.root_module)\./;
const DEPLOYED_CLASS = new RegExp(`class["']?\\s*[:=]\\s*["']?(?:${EXPRESSION.source})`, "i");

export { isMysql } from "./unread.js";

/** Leaves out where Kubernetes, Connect and Terraform keep records of what was. A connector may be named `status` too. */
function withoutRecords(settings: readonly Setting[]): Setting[] {
  const statuses = settings.flatMap(({ key }) => {
    const owner = /^(|.*?\.)(?:spec|info)\./s.exec(key)?.[1];
    return owner === undefined ? [] : `${owner}status.`;
  });
  const prefixes = unique(statuses);
  const isRecord = (key: string): boolean =>
    TERRAFORM_RECORD.test(key) || key.includes("metadata.annotations.") || prefixes.some((one) => key.startsWith(one));
  return settings.filter(({ key }) => !isRecord(key));
}

/** Quarkus' profile for production goes before the plain key, and its other profiles do not count. */
function inProduction(settings: readonly Setting[]): Map<string, Setting> {
  const PROFILE = /(?<=^|\.)%([\w,-]+)\./;
  const plain = settings.filter(({ key }) => !PROFILE.test(key));
  const production = settings.filter(({ key }) => PROFILE.exec(key)?.[1]?.split(",").includes("prod"));
  return new Map(
    [...plain, ...production].map((one) => [one.key.replace(PROFILE, ""), { ...one, value: one.value.trim() }]),
  );
}

const below = (all: ReadonlyMap<string, Setting>, prefix: string): [string, Setting][] =>
  [...all].filter(([key]) => key.startsWith(prefix)).map(([key, setting]) => [key.slice(prefix.length), setting]);

/** Debezium Server and its operator keep formats and transforms beside `source`. The operator's transforms are a list. */
function besideSource(all: ReadonlyMap<string, Setting>, root: string): [string, Setting][] {
  const own = below(all, root).flatMap(([key, setting]): [string, Setting][] => {
    const format = /^format\.(key|value)(\.type)?$/.exec(key)?.[1];
    if (format) return [[`${format}.converter`, setting]];
    return /^(transforms|predicates)\b/.test(key) ? [[key.replace(/(?<=^\w+\.\w+\.)config\./, ""), setting]] : [];
  });
  const listed = own.filter(([key]) => /^transforms\.\d+\.type$/.test(key));
  const [first] = listed;
  const aliases = listed.map(([key]) => key.split(".")[1]).join();
  return first ? [["transforms", { ...first[1], value: aliases }], ...own] : own;
}

/** The name that stands nearest to a path, on the way up. */
function findName(all: ReadonlyMap<string, Setting>, prefix: string): string | undefined {
  const name = NAME_KEYS.map((key) => all.get(prefix + key)?.value).find(Boolean);
  return name ?? (prefix ? findName(all, prefix.replace(/[^.]*\.$/, "")) : undefined);
}

function connectorAt(
  all: ReadonlyMap<string, Setting>,
  key: string,
  className: Setting,
  { language }: DataDocument,
): Placed | undefined {
  if (!/(^|\.)class$/.test(key)) return undefined;
  // A resource or a chart has the class beside the settings. Connect has it among them.
  const parent = key.slice(0, -"class".length);
  const prefix = ["config.", "configs."].map((name) => parent + name).find((one) => below(all, one).length > 0);
  const holder = prefix ? parent : parent.replace(/(?<=^|\.)connector\.$/, "");
  const namesConnector = /Connector$|CdcSource/.test(className.value) || (prefix && isDeployed(className.value));
  if (holder === parent && !namesConnector) return undefined;

  const root = /^(|.*\.)source\.$/s.exec(holder)?.[1];
  // Connect's settings are flat. Only Debezium Server's may be nested at any dot.
  const takesValue = (own: string, name: string): boolean =>
    root === undefined ? name.includes(".") : LAST_PART.test(own);
  const parts = below(all, prefix ?? holder);
  const own = withComputed(parts, prefix ?? holder, takesValue);
  const settings = new Map([...(root === undefined ? [] : besideSource(all, root)), ...own]);
  const service = /^(|.*\.)environment\./s.exec(key)?.[1];
  const hasEnvFile = service !== undefined && below(all, `${service}env_file`).length > 0;
  const { written } = className;
  const style = {
    language,
    prefix: written.replace(/(connector[._])?class$/i, ""),
    isEnvironment: isVariable(written),
  };
  return {
    name: findName(all, prefix ?? holder),
    className,
    settings,
    style,
    neighbours: below(all, holder),
    hasEnvFile,
    parts: parts.map(([, one]) => one),
  };
}

/** The settings that say which server a connector reads, and what of it. */
const SCOPE_KEY = /^(database|table|column|message)\./;

/** Whether `whole` has all the settings of `part`, and reads the same. */
function isPartOf(part: WrittenConnector, whole: WrittenConnector): boolean {
  if (part.settings.size >= whole.settings.size || (part.name !== undefined && part.name !== whole.name)) return false;
  return [...part.settings].every(([key, { value }]) =>
    SCOPE_KEY.test(key) ? whole.settings.get(key)?.value === value : whole.settings.has(key),
  );
}

/** What others are merged from: it cannot run as it is, and it is a part of another connector. */
const isFragment = (one: WrittenConnector, all: readonly WrittenConnector[]): boolean =>
  !one.settings.has("topic.prefix") &&
  !one.settings.has("database.server.name") &&
  all.some((other) => isPartOf(one, other));

function findIn(document: DataDocument): Found {
  const all = inProduction(withoutRecords(document.settings));
  const candidates = [...all].flatMap(([key, setting]) => connectorAt(all, key, setting, document) ?? []);
  const found: Found = { connectors: [], unread: [] };
  for (const connector of candidates.filter((one) => !isFragment(one, candidates))) {
    const reason = findDefect(connector);
    if (reason) found.unread.push({ line: connector.className.findLine(), reason });
    else found.connectors.push(connector);
  }

  const taken = new Set(
    candidates.flatMap(({ className, settings, parts }) => [className, ...settings.values(), ...parts]),
  );
  for (const [key, setting] of [...all].filter(([, one]) => !taken.has(one))) {
    const mayEmbed = MARK.test(setting.value) && /[:=]/.test(setting.value);
    const embedded = mayEmbed ? readEmbedded(document.source, setting) : undefined;
    // Text that reads as one string is no data.
    if (embedded?.settings.some((one) => one.key)) {
      const inner = findIn(embedded);
      found.connectors.push(...inner.connectors);
      found.unread.push(...inner.unread);
      continue;
    }
    const reason = findTrace(key, setting, candidates);
    if (reason) found.unread.push({ line: setting.findLine(), reason });
  }
  return found;
}

/** A template that spells out only other classes holds no link. */
const namesOnlyOthers = ({ text }: Source): boolean =>
  !LINK_CLASS.test(text) && !DEPLOYED_CLASS.test(text) && /\bio\.\w+\.[\w.]+Connector\b/.test(text);

const identityOf = ({ name, settings }: WrittenConnector): string =>
  JSON.stringify([name, [...settings].map(([key, { value }]) => [key, value]).sort()]);

export function findConnectors(file: Source): Found & { namesOthers: boolean } {
  const namesOthers = namesOnlyOthers(file);
  const { documents, unread } = readDocuments(file, MARK);
  const found = documents.map(findIn);
  return {
    connectors: uniqueBy(
      found.flatMap(({ connectors }) => connectors),
      identityOf,
    ),
    unread: [...(namesOthers ? [] : unread), ...found.flatMap((one) => one.unread)],
    namesOthers,
  };
}
