import { errorMessage, UsageError } from "../../../base/errors.js";
import type { Source } from "../../../base/source.js";
import { ASSUMED_CONNECTOR, type Connector, type Modes, type NameFilter } from "../../../envelope/connector.js";
import { javaPattern } from "../../../links/java-pattern.js";
import { type NameList, nameList } from "../../../links/name-list.js";
import { basename } from "../../../repo/paths.js";
import { type ConnectorSettings, settingsIn } from "./documents.js";

const MASK = /^column\.(mask\.(with\.\d+\.chars|hash\..+)|truncate\.to\.\d+\.chars)$/;
/** Each router's keys for its pattern and its replacement. */
const ROUTERS: Record<string, [string, string]> = {
  ByLogicalTableRouter: ["topic.regex", "topic.replacement"],
  RegexRouter: ["regex", "replacement"],
};
const MODES: Record<keyof Modes, [key: string, allowed: string]> = {
  decimal: ["decimal.handling.mode", "precise double string"],
  time: ["time.precision.mode", "adaptive_time_microseconds connect isostring microseconds nanoseconds"],
  unsignedBigint: ["bigint.unsigned.handling.mode", "long precise"],
  binary: ["binary.handling.mode", "bytes base64 base64-url-safe hex"],
};

/** Reads one connector's settings. Its errors name the key, and never quote a value, which may be a password. */
class ConnectorReader {
  constructor(
    private readonly file: Source,
    private readonly written: ConnectorSettings,
  ) {}

  read(): Connector {
    const {
      file,
      written: { name, values },
    } = this;
    const prefix = this.get("topic.prefix", "database.server.name");
    const history = (key: string): string | undefined =>
      this.get(`schema.history.internal.${key}`, `database.history.${key}`);
    return {
      name: name ?? prefix ?? basename(file.path),
      file: file.path,
      keyPrefix: file.text.includes("debezium.source.connector.class") ? "debezium.source." : "",
      topicPrefix: prefix ?? ASSUMED_CONNECTOR.topicPrefix,
      routers: (this.get("transforms") ?? "").split(",").flatMap((alias) => this.router(alias.trim())),
      databases: this.scope("database"),
      tables: this.scope("table"),
      columns: this.scope("column"),
      masks: [...values.keys()].filter((key) => MASK.test(key)).flatMap((key) => this.list(key) ?? []),
      keys: (this.get("message.key.columns") ?? "")
        .split(";")
        .filter((entry) => entry.trim())
        .map((entry) => this.key(entry)),
      skipsTruncates: /(^|,)\s*t\s*(,|$)/.test(this.get("skipped.operations") ?? "t"),
      modes: {
        decimal: this.mode("decimal"),
        time: this.mode("time"),
        unsignedBigint: this.mode("unsignedBigint"),
        binary: this.mode("binary"),
      },
      usesAvro: /avro/i.test(this.get("value.converter") ?? ""),
      adjustsFieldNames: /avro|true/i.test(this.get("field.name.adjustment.mode", "sanitize.field.names") ?? ""),
      skipsUnparseable: /^true$/i.test(history("skip.unparseable.ddl") ?? ""),
      storesOnlyCaptured: /^true$/i.test(history("store.only.captured.tables.ddl") ?? ""),
      historyTopic: history("kafka.topic"),
      signalTable: this.get("signal.data.collection"),
    };
  }

  /** A value that is filled in at deployment is not known, so the default stands for it. */
  private get(...keys: string[]): string | undefined {
    return keys.map((key) => this.written.values.get(key)).find((value) => value && !/\$\{(?!\d)|\{\{/.test(value));
  }

  private placeOf(key: string): { file: string; line: number } {
    const { file } = this;
    return { file: file.path, line: file.lineAt(Math.max(0, file.text.indexOf(key))) };
  }

  private fail(key: string, problem: string): never {
    const { file, line } = this.placeOf(key);
    throw new UsageError(`${file}:${line}: ${withoutSalt(key)}: ${problem}.`);
  }

  private compile<T>(key: string, make: () => T): T {
    try {
      return make();
    } catch (error) {
      return this.fail(
        key,
        `this is not a valid regular expression (${errorMessage(error).replace(/.*: /s, "").toLowerCase()})`,
      );
    }
  }

  private list(...keys: string[]): NameList | undefined {
    const key = keys.find((one) => this.get(one));
    return key === undefined
      ? undefined
      : this.compile(key, () => nameList(withoutSalt(key), this.get(key) ?? "", this.placeOf(key)));
  }

  private scope(kind: string): NameFilter {
    const [include, exclude] = [
      this.list(`${kind}.include.list`, `${kind}.whitelist`),
      this.list(`${kind}.exclude.list`, `${kind}.blacklist`),
    ];
    if (include && exclude) this.fail(exclude.key, `Debezium does not take this together with ${include.key}`);
    return { include, exclude };
  }

  private key(entry: string): Connector["keys"][number] {
    const key = "message.key.columns";
    const [table = "", columns] = entry.split(/:(?=[^:]*$)/);
    if (!columns) this.fail(key, "expected TABLE:COLUMNS");
    const place = this.placeOf(key);
    return this.compile(key, () => ({ table: nameList(key, table, place), columns: nameList(key, columns, place) }));
  }

  private mode(name: keyof Modes): string {
    const [key, allowed] = MODES[name];
    const value = this.get(key)?.toLowerCase() ?? ASSUMED_CONNECTOR.modes[name];
    return allowed.split(" ").includes(value)
      ? value
      : this.fail(key, `the allowed values are ${allowed.replaceAll(" ", ", ")}`);
  }

  /** A router under a predicate may not apply, so it is not counted on. */
  private router(alias: string): Connector["routers"] {
    const keyOf = (name: string): string => `transforms.${alias}.${name}`;
    const type = this.get(keyOf("type"))?.split(".").at(-1);
    const [pattern, replacement] = Object.entries(ROUTERS).find(([name]) => name === type)?.[1] ?? [];
    const [from, to] = [pattern && this.get(keyOf(pattern)), replacement && this.get(keyOf(replacement))];
    if (!pattern || !from || !to || this.get(keyOf("predicate"))) return [];
    const origin = { ...this.placeOf(keyOf(pattern)), text: from };
    return [{ pattern: this.compile(keyOf(pattern), () => javaPattern(origin, from, false)), replacement: to }];
  }
}

const withoutSalt = (key: string): string => key.replace(/(?<=\.with\.salt\.).*/, "YOUR_SALT");

/** The MySQL connectors of a file. Any other is passed over. */
export const readConnectors = (file: Source): Connector[] =>
  settingsIn(file)
    .filter(({ values }) => /(^|\.)MySqlConnector$/.test(values.get("connector.class") ?? ""))
    .map((written) => new ConnectorReader(file, written).read());
