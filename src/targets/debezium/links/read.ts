import { createHash } from "node:crypto";
import type { Source } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import { ASSUMED_CONNECTOR, type Connector, type Modes, type NameFilter } from "../../../envelope/connector.js";
import { TRANSFORMS } from "../../../envelope/transforms.js";
import { EXPRESSION, isDeployed, withLabels } from "../../../links/deployed.js";
import { type NameList, nameList } from "../../../links/name-list.js";
import type { LinkReading } from "../../../links/reading.js";
import { basename } from "../../../repo/paths.js";
import { LINK_NOTICES } from "../../../rules/links.js";
import { makeNotice } from "../../../rules/rule.js";
import type { Sink } from "../sink/sink.js";
import { readConverters, readWorkers, type Worker } from "./converters.js";
import { findConnectors, isMysql } from "./find.js";
import { ConnectorSettings, withoutSalt } from "./settings.js";
import { readSink } from "./sink.js";
import { aliasesIn, BOOLEAN_CONVERTER, readPreludes, readTransforms, shortName } from "./transforms.js";

const MASK = /^column\.(mask\.(with\.\d+\.chars|hash\..+)|truncate\.to\.\d+\.chars)$/;
const MODES: Record<keyof Modes, [key: string, allowed: string]> = {
  decimal: ["decimal.handling.mode", "precise double string"],
  time: ["time.precision.mode", "adaptive_time_microseconds connect isostring microseconds nanoseconds structured"],
  unsignedBigint: ["bigint.unsigned.handling.mode", "long precise"],
  binary: ["binary.handling.mode", "bytes base64 base64-url-safe hex"],
};
const SHAPING_KEYS = ["tombstones.on.delete", "key.converter.schemas.enable", "value.converter.schemas.enable"];
/** A connector that names one of these itself adjusts its fields' names unasked. It does not see the worker's. */
const AVRO_CONVERTER = /^io\.(confluent\.connect\.avro|apicurio\.registry\.utils\.converter)\.AvroConverter$/;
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
    const history = (key: string): string[] =>
      this.spellings(`schema.history.internal.${key}`, `database.history.${key}`);
    const isVersion1 = readsOldKeys && prefix !== undefined;
    const adjusts = (...keys: string[]): boolean => /avro|true/i.test(settings.get(keys, "") ?? String(isVersion1));
    const namesAvroConverter = ["key", "value"].some((side) =>
      AVRO_CONVERTER.test(settings.text(`${side}.converter`) ?? ""),
    );
    const storesOnly = (what: string): boolean => settings.isOn(history(`store.only.captured.${what}.ddl`), "true");
    return {
      kind: "source",
      name: written.name ?? prefix ?? basename(file),
      file,
      line: written.className.findLine(),
      style: written.style,
      versions: this.versions(isVersion1),
      release: ASSUMED_CONNECTOR.release,
      usesLegacyParser: settings.get("ddl.parser.type", "legacy") === "legacy",
      topicPrefix: withLabels(prefix ?? ASSUMED_CONNECTOR.topicPrefix),
      topicDelimiter: settings.get("topic.delimiter") ?? ASSUMED_CONNECTOR.topicDelimiter,
      transforms: [...readPreludes(settings), ...readTransforms(settings)],
      chain: settings.text("transforms"),
      databases: this.filter("database"),
      tables: this.filter("table"),
      columns: this.filter("column"),
      masks: settings.keys.filter((key) => MASK.test(key)).flatMap((key) => this.list([key], "column") ?? []),
      keys: this.keys(),
      propagated: {
        columns: this.list(["column.propagate.source.type"], "column"),
        types: this.list(["datatype.propagate.source.type"], "column"),
      },
      booleans: this.booleans(),
      skippedOperations: (settings.get("skipped.operations") ?? "t").split(",").map((letter) => letter.trim()),
      modes: {
        decimal: this.mode("decimal"),
        time: this.mode("time"),
        unsignedBigint: this.mode("unsignedBigint"),
        binary: this.mode("binary"),
      },
      converters: readConverters((key) => settings.text(key)),
      adjustsFieldNames: namesAvroConverter || adjusts("field.name.adjustment.mode", "sanitize.field.names"),
      adjustsSchemaNames: adjusts("schema.name.adjustment.mode"),
      skipsUnparseable: settings.isOn(history("skip.unparseable.ddl")),
      stores: storesOnly("tables") ? "tables" : storesOnly("databases") ? "databases" : "all",
      historyTopic: settings.get(history("kafka.topic")),
      signalTable: settings.text("signal.data.collection"),
      sendsQueries: settings.isOn("include.query"),
      traits: this.traits(),
      ignoredKeys: readsOldKeys ? [] : settings.keys.filter((key) => OLD_KEY.test(key)),
      deployedKeys: [...settings.deployed].map(withoutSalt),
      revised: (changes) => new ConnectorReader(settings.with(changes)).read(),
    };
  }

  private versions(isVersion1: boolean): Connector["versions"] {
    const { settings, readsOldKeys } = this;
    if (isVersion1) return { least: "1.9", isExact: true };
    if (settings.text("time.precision.mode") === "structured") return { least: "3.7", isExact: false };
    if (settings.text("ddl.parser.type")) return { least: "3.6", isExact: false };
    return readsOldKeys ? undefined : { least: "2.0", isExact: false };
  }

  private booleans(): Connector["booleans"] {
    const { settings } = this;
    const alias = aliasesIn(settings, "converters").find(
      (one) => shortName(settings.get(`${one}.type`)) === BOOLEAN_CONVERTER,
    );
    if (alias === undefined) return undefined;
    return {
      selector: this.list([`${alias}.selector`], "column"),
      needsWidthOne: settings.get(`${alias}.length.checker`) !== "false",
    };
  }

  /** A digest shows that a salt or an unknown transform's settings have changed, and keeps them secret. */
  private traits(): Connector["traits"] {
    const { settings } = this;
    const digestOf = (texts: readonly string[]): string =>
      texts.length > 0 ? code(createHash("sha256").update(texts.toSorted().join("\n")).digest("hex").slice(0, 4)) : "";
    const unknown = aliasesIn(settings, "transforms").filter(
      (alias) => !TRANSFORMS[shortName(settings.text(`transforms.${alias}.type`))],
    );
    const ofUnknown = settings.keys.filter((key) => unknown.some((alias) => key.startsWith(`transforms.${alias}.`)));
    return {
      ...Object.fromEntries(
        SHAPING_KEYS.map((key) => [`setting ${code(key)}`, settings.text(key) ? code(settings.text(key) ?? "") : ""]),
      ),
      "digest of the salts": digestOf(settings.keys.flatMap((key) => /\.with\.salt\.(.*)/.exec(key)?.[1] ?? [])),
      "digest of the transforms that are not followed": digestOf(
        ofUnknown.map((key) => `${key}=${settings.text(key)}`),
      ),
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

export type DebeziumLink = Connector | Sink | Worker;

/** The MySQL connectors, the sinks and the workers of a file. Any other source is no concern of MySQL's migrations. */
export function readConnectors(file: Source): LinkReading<DebeziumLink> {
  const { connectors, unread, namesOthers } = findConnectors(file);
  const all = connectors.map((one) => new ConnectorSettings(file.path, one));
  const sources = all.filter(({ written }) => isMysql(written)).map((settings) => new ConnectorReader(settings).read());
  const sinks = all.filter(({ written }) => !isMysql(written)).flatMap((settings) => readSink(settings) ?? []);
  const workers = readWorkers(file);
  return {
    links: [...sources, ...sinks, ...workers],
    unread,
    isForeign: connectors.length + unread.length + workers.length === 0 && !namesOthers,
    notices: [...sources, ...sinks].flatMap(({ line, deployedKeys }) =>
      deployedKeys.map((key) => makeNotice(LINK_NOTICES.deployed, file.path, line, { setting: code(key) })),
    ),
  };
}
