import type { Source } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import { ASSUMED_CONNECTOR, type Connector, type Modes, type NameFilter } from "../../../envelope/connector.js";
import { EXPRESSION, isDeployed, withLabels } from "../../../links/deployed.js";
import { type NameList, nameList } from "../../../links/name-list.js";
import type { LinkReading } from "../../../links/reading.js";
import { basename } from "../../../repo/paths.js";
import { LINK_NOTICES } from "../../../rules/links.js";
import { makeNotice } from "../../../rules/rule.js";
import { findConnectors, isMysql } from "./find.js";
import { readRouters } from "./routers.js";
import { ConnectorSettings, withoutSalt } from "./settings.js";

const MASK = /^column\.(mask\.(with\.\d+\.chars|hash\..+)|truncate\.to\.\d+\.chars)$/;
const MODES: Record<keyof Modes, [key: string, allowed: string]> = {
  decimal: ["decimal.handling.mode", "precise double string"],
  time: ["time.precision.mode", "adaptive_time_microseconds connect isostring microseconds nanoseconds"],
  unsignedBigint: ["bigint.unsigned.handling.mode", "long precise"],
  binary: ["binary.handling.mode", "bytes base64 base64-url-safe hex"],
};
const DEPTHS = { database: 1, table: 2, column: 3 };
const OLD_KEY = /\.(whitelist|blacklist)$|^database\.history\./;

class ConnectorReader {
  /** Version 2 brought `topic.prefix`, and stopped reading the old keys. */
  private readonly readsOldKeys: boolean;

  constructor(private readonly settings: ConnectorSettings) {
    this.readsOldKeys = !settings.text("topic.prefix");
  }

  read(): Connector {
    const { settings, readsOldKeys } = this;
    const { file, written } = settings;
    const prefix = settings.text("topic.prefix") ?? settings.text("database.server.name");
    const history = (key: string, worse?: string): string | undefined =>
      settings.get(this.spellings(`schema.history.internal.${key}`, `database.history.${key}`), worse);
    const formats = {
      key: settings.get(["key.converter", "output.key.format"], "Avro"),
      value: settings.get(["value.converter", "output.data.format"], "Avro"),
    };
    const usesAvro = /avro/i.test(formats.value ?? "");
    const isVersion1 = readsOldKeys && prefix !== undefined;
    return {
      name: written.name ?? prefix ?? basename(file),
      file,
      line: written.className.findLine(),
      style: written.style,
      isVersion1,
      topicPrefix: withLabels(prefix ?? ASSUMED_CONNECTOR.topicPrefix),
      topicDelimiter: settings.get("topic.delimiter") ?? ASSUMED_CONNECTOR.topicDelimiter,
      routers: readRouters(settings),
      databases: this.filter("database"),
      tables: this.filter("table"),
      columns: this.filter("column"),
      masks: settings.keys.filter((key) => MASK.test(key)).flatMap((key) => this.list([key], "column") ?? []),
      keys: this.keys(),
      skippedOperations: (settings.get("skipped.operations") ?? "t").split(",").map((letter) => letter.trim()),
      modes: {
        decimal: this.mode("decimal"),
        time: this.mode("time"),
        unsignedBigint: this.mode("unsignedBigint"),
        binary: this.mode("binary"),
      },
      formats,
      usesAvro,
      adjustsFieldNames: /avro|true/i.test(
        settings.get(["field.name.adjustment.mode", "sanitize.field.names"], "") ?? String(isVersion1),
      ),
      skipsUnparseable: /^true$/i.test(history("skip.unparseable.ddl") ?? ""),
      storesOnlyCaptured: /^true$/i.test(history("store.only.captured.tables.ddl", "true") ?? ""),
      historyTopic: history("kafka.topic"),
      signalTable: settings.text("signal.data.collection"),
      ignoredKeys: readsOldKeys ? [] : settings.keys.filter((key) => OLD_KEY.test(key)),
      deployedKeys: [...settings.deployed].map(withoutSalt),
    };
  }

  private spellings(key: string, old: string): string[] {
    return this.readsOldKeys ? [key, old] : [key];
  }

  private compile(key: string, text: string, depth: number, trustsDatabase: boolean): NameList {
    const { settings } = this;
    const setting = { key: withoutSalt(key), place: settings.placeOf(key), depth, trustsDatabase };
    const list = settings.compile(key, () => nameList(setting, text));
    if (list.entries.some(({ isDoubtful }) => isDoubtful)) settings.deployed.add(key);
    return list;
  }

  private list(keys: readonly string[], of: keyof typeof DEPTHS, trustsDatabase = true): NameList | undefined {
    const key = keys.find((one) => this.settings.text(one));
    return key === undefined ? undefined : this.compile(key, this.settings.text(key) ?? "", DEPTHS[of], trustsDatabase);
  }

  private filter(of: keyof typeof DEPTHS): NameFilter {
    const include = this.list(this.spellings(`${of}.include.list`, `${of}.whitelist`), of);
    // To leave a table out is no harm, so an unknown database is not trusted to.
    const exclude = this.list(this.spellings(`${of}.exclude.list`, `${of}.blacklist`), of, of === "column");
    if (!include || !exclude) return { include, exclude };
    // A template may have both, and leave one of them empty.
    const mayBeEmpty = ({ text }: NameList): boolean => text.replace(EXPRESSION, "") === "";
    if (mayBeEmpty(exclude)) return { include };
    if (mayBeEmpty(include)) return { exclude };
    return this.settings.fail(exclude.key, `Debezium does not take this together with ${include.key}`);
  }

  private keys(): Connector["keys"] {
    const key = "message.key.columns";
    // An expression may hold a colon.
    const entries = withLabels(this.settings.text(key) ?? "").split(";");
    return entries
      .filter((entry) => entry.trim())
      .map((entry) => {
        const [table = "", columns = isDeployed(table) ? table : ""] = entry.split(/:(?=[^:]*$)/);
        if (!columns) this.settings.fail(key, "expected TABLE:COLUMNS");
        return { table: this.compile(key, table, DEPTHS.table, true), columns: this.compile(key, columns, 1, false) };
      });
  }

  private mode(name: keyof Modes): string {
    const [key, allowed] = MODES[name];
    const value = this.settings.get(key)?.toLowerCase() ?? ASSUMED_CONNECTOR.modes[name];
    return allowed.split(" ").includes(value)
      ? value
      : this.settings.fail(key, `the allowed values are ${allowed.replaceAll(" ", ", ")}`);
  }
}

/** The MySQL connectors of a file. One of another class is no concern of MySQL's migrations. */
export function readConnectors(file: Source): LinkReading<Connector> {
  const { connectors, unread, namesOthers } = findConnectors(file);
  const links = connectors
    .filter(isMysql)
    .map((one) => new ConnectorReader(new ConnectorSettings(file.path, one)).read());
  return {
    links,
    unread,
    isForeign: connectors.length + unread.length === 0 && !namesOthers,
    notices: links.flatMap(({ line, deployedKeys }) =>
      deployedKeys.map((key) => makeNotice(LINK_NOTICES.deployed, file.path, line, { setting: code(key) })),
    ),
  };
}
