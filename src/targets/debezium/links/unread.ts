// Why a connector, or what may be a part of one, cannot be read. Each reason follows "because".

import { code } from "../../../base/text.js";
import { isDeployed } from "../../../links/deployed.js";
import type { Setting } from "../../../links/documents.js";
import { LINK_CLASS, LIST_KEY, PATCH_PATH, PLUGIN } from "./mark.js";

/** What may be a connector, and the settings that stand around it. */
export interface Candidate {
  className: Setting;
  settings: ReadonlyMap<string, Setting>;
  /** All that is in the mapping which holds the class, by its key there. */
  neighbours: readonly [string, Setting][];
  /** A file of variables adds to its environment. */
  hasEnvFile: boolean;
}

const MYSQL_CLASS = /(^|\.)(MySql|MariaDb)(Connector|CdcSource(V\d+)?)?$/i;
/** A class that may be a fork of MySQL's connector. */
const MYSQL_LIKE = /(MySql|MariaDb)(?!\w*Sink)\w*Connector\w*$/i;
/** These have the same keys, and read no binlog. */
const OTHER_CLASS =
  /^io\.debezium\.|sink|jdbc|postgres|oracle|sqlserver|mongo|db2|cassandra|scylla|spanner|informix|yugabyte/i;
/** A key that only a chart knows, and that seems to say what is captured or hidden. */
const CHART_KEY = /^(?!(table|column)$)((.*[_-])?(table|column|mask)|.*[a-z](Table|Column|Mask))/;
/** A list's key in a value: the path of a JSON patch, or an assignment in a text that is no data. */
const LIST_IN_TEXT = new RegExp(`(?:${LIST_KEY.source})(?=[\\w.-]{0,200}(?:$|["']?\\s*[:=]))`, "i");
const DEPLOYED_CLASS = "a connector's class is filled in at deployment";

export const isMysql = ({ className }: Pick<Candidate, "className">): boolean => MYSQL_CLASS.test(className.value);

function mayReadBinlog({ className, settings }: Candidate): boolean {
  // Only what reads a binlog needs a server id, and only what polls has a `connection`.
  if (MYSQL_LIKE.test(className.value) || settings.has("database.server.id")) return true;
  const keys = [...settings.keys()];
  if (OTHER_CLASS.test(className.value) || keys.some((key) => key.startsWith("connection."))) return false;
  return keys.some((key) => LIST_KEY.test(key) || key === "database.hostname");
}

function findChartKey({ neighbours, settings }: Candidate): string | undefined {
  // An alias may bring its value into a real setting.
  const isUsed = (own: Setting): boolean =>
    [...settings].some(([key, { value }]) => LIST_KEY.test(key) && value === own.value);
  return neighbours
    .filter(([, setting]) => setting.value && !isUsed(setting))
    .map(([key]) => key.replace(/\..*/s, ""))
    .find((name) => CHART_KEY.test(name));
}

export function findDefect(connector: Candidate): string | undefined {
  const { className, settings, hasEnvFile } = connector;
  const keys = [...settings.keys()];
  if (isDeployed(className.value)) return DEPLOYED_CLASS;
  if (/^["']/.test(className.value) && LINK_CLASS.test(className.value))
    return "the class stands in quotation marks, which count as a part of the value there";
  if (!isMysql(connector))
    return mayReadBinlog(connector) ? "a connector of an unknown class seems to read MySQL's binlog" : undefined;
  if (keys.some((key) => /["“”]/.test(key))) return "a key holds a quotation mark, as after a comment in JSON";
  if (hasEnvFile) return "`env_file` may give the connector more settings, such as masks";
  const chartKey = findChartKey(connector);
  if (chartKey) return `${code(chartKey)} is no key of Debezium's, and only a template knows what it sets`;
  return keys.some((key) => /^(topic|database|table|column)\./.test(key))
    ? undefined
    : "it names a connector's class, and has none of its settings";
}

const setsForAnother = (key: string): string => `it sets ${code(key)}, and names no connector's class beside it`;

/** Why a value that is in no connector shows that there is one. */
export function findTrace(key: string, { value }: Setting, connectors: readonly Candidate[]): string | undefined {
  if (LINK_CLASS.test(`${key} ${value}`))
    return "it names a connector in a form that is no plain JSON, YAML or properties";
  if (PLUGIN.test(value)) return "it runs Debezium inside another program, which has keys of its own";
  if (/(^|\.)connector\.class\./.test(key)) return DEPLOYED_CLASS;
  const [inText] = LIST_IN_TEXT.exec(value) ?? PATCH_PATH.exec(value) ?? [];
  if (inText) return setsForAnother(inText);
  const list = LIST_KEY.exec(key);
  if (!list) return undefined;
  const isMerged = connectors.some(({ settings }) => settings.get(key.slice(list.index))?.value === value);
  return isMerged ? undefined : setsForAnother(list[0]);
}
