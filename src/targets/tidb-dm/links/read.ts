import * as z from "zod/mini";
import { wordSet } from "../../../base/collections.js";
import { errorMessage } from "../../../base/errors.js";
import { linearPattern, type UserPattern, type WrittenPattern } from "../../../base/patterns.js";
import type { Source } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import type { KeyPath, YamlFile } from "../../../base/yaml-file.js";
import { findTemplate } from "../../../links/deployed.js";
import { embeddedIn, flatten, openYaml, splitDocuments } from "../../../links/documents.js";
import type { LinkReading } from "../../../links/reading.js";
import { makeNotice, type Notice } from "../../../rules/rule.js";
import { tokenize } from "../../../sql/lexer.js";
import { namesIn } from "../../../sql/token.js";
import { TASK_NOTICES } from "../rules/tasks.js";
import { compileFilters, inOrderTried } from "./filters.js";
import { asStandardYaml } from "./go-yaml.js";
import {
  ASSUMED_LINK,
  type Declared,
  type DeclaredSource,
  type ExpressionFilter,
  type Filter,
  type NamePattern,
  type TableList,
  type TaskLink,
  type TaskRoute,
} from "./link.js";
import { MARK } from "./mark.js";
import { fromApi } from "./openapi.js";
import { wildcardOrRegExp } from "./patterns.js";
import { apiTaskShape, type FilterShape, sourceShape, type TaskShape, taskShape } from "./shape.js";

type MysqlInstance = TaskShape["mysql-instances"][number];

const TOP_KEYS = wordSet("mysql-instances source-id task-mode block-allow-list source_config table_migrate_rule task");

const keysOf = (file: YamlFile): string[] => Object.keys(file.value() ?? {});

function open(source: Source): YamlFile {
  try {
    return openYaml(source);
  } catch {
    return openYaml(asStandardYaml(source));
  }
}

const isTaskKey = (key: unknown): boolean => key === "mysql-instances" || key === "table_migrate_rule";

/** Reads one YAML document: itself, or what is nested in it and what its strings hold, as a ConfigMap's do. */
function readNested(source: Source): LinkReading<Declared>[] {
  const template = findTemplate(source);
  if (template) return [{ links: [], unread: [template] }];
  const yaml = open(source);
  if (keysOf(yaml).some((key) => TOP_KEYS.has(key))) return [readDocument(yaml)];

  const strings = flatten(yaml).filter(({ key, value }) => key && !key.includes("annotations.") && MARK.test(value));
  // With no task beside it, a `source-id` may belong to one that a chart puts together.
  const holdsTask = strings.length > 0 || yaml.findBelow(isTaskKey).length > 0;
  if (!holdsTask) {
    const line = source.lineAt(source.text.search(MARK));
    return [{ links: [], unread: [{ line, reason: "it has a part of a DM task, in a form that is no task file" }] }];
  }
  return [
    ...yaml.findBelow((key) => isTaskKey(key) || key === "source-id").map(readDocument),
    ...strings.map((setting) => readDeclared(embeddedIn(source, setting))),
  ];
}

/** Reads the tasks and sources of a file. */
export function readDeclared(file: Source): LinkReading<Declared> {
  const readings = splitDocuments(file, MARK).flatMap(readNested);
  return {
    links: readings.flatMap(({ links }) => links),
    unread: readings.flatMap(({ unread = [] }) => unread),
    notices: readings.flatMap(({ notices = [] }) => notices),
    isForeign: readings.length === 0,
  };
}

/** Reads a task file, a task of the OpenAPI, or a source file. */
function readDocument(file: YamlFile): LinkReading<Declared> {
  const { source } = file;
  const keys = keysOf(file);
  const notices = new Map<string, Notice>();
  const discard = (name: string, reason: string): void =>
    void notices.set(
      name,
      makeNotice(TASK_NOTICES.discardedFilter, source.path, file.findLine(["filters", name]), {
        filter: code(name),
        reason,
      }),
    );
  const links =
    keys.includes("source-id") && !keys.includes("mysql-instances")
      ? [readSource(file, discard)]
      : readTask(file, keys, discard);
  return { links, notices: [...notices.values()] };
}

type Discard = (filter: string, reason: string) => void;

function readSource(file: YamlFile, discard: Discard): DeclaredSource {
  const { "source-id": id, "case-sensitive": isCaseSensitive, filters: written } = file.read(sourceShape);
  const named = (written ?? []).map((filter, index): [string, FilterShape] => [`${id}[${index}]`, filter]);
  const filters = (ignoresCase: boolean): Filter[] => compileFilters(named, file.source.path, ignoresCase, discard);
  filters(!isCaseSensitive);
  return { kind: "source", id, isCaseSensitive: isCaseSensitive ?? false, filters };
}

function readTaskShape(file: YamlFile, keys: readonly string[]): TaskShape {
  if (keys.includes("table_migrate_rule")) return fromApi(file.read(apiTaskShape));
  return keys.includes("task") && !keys.includes("name")
    ? fromApi(file.read(z.object({ task: apiTaskShape })).task)
    : file.read(taskShape);
}

function readTask(file: YamlFile, keys: readonly string[], discard: Discard): Declared[] {
  const task = readTaskShape(file, keys);
  return task["mysql-instances"].map((instance, index) => {
    const withSource = (source: DeclaredSource | undefined): TaskLink =>
      new LinkReader(file, task, source, discard).read(instance, ["mysql-instances", index]);
    const plain = withSource(undefined);
    return { kind: "task", id: instance["source-id"], withSource: (source) => (source ? withSource(source) : plain) };
  });
}

/** Makes a link of one source of a task. */
class LinkReader {
  private readonly ignoresCase: boolean;

  constructor(
    private readonly file: YamlFile,
    private readonly task: TaskShape,
    private readonly source: DeclaredSource | undefined,
    private readonly discard: Discard,
  ) {
    this.ignoresCase = !task["case-sensitive"] && !source?.isCaseSensitive;
  }

  read(instance: MysqlInstance, at: KeyPath): TaskLink {
    const { task, ignoresCase } = this;
    const shardMode = task["shard-mode"] || (task["is-sharding"] ? "pessimistic" : undefined);
    const strict = task["strict-optimistic-shard-mode"] ?? false;
    if (strict && shardMode !== "optimistic") {
      this.file.fail(["strict-optimistic-shard-mode"], "DM takes this only with `shard-mode: optimistic`");
    }
    const online = Boolean(task["online-ddl-scheme"]) || (task["online-ddl"] ?? true);
    const { host, port = "4000" } = task["target-database"] ?? {};
    const session = Object.entries(task["target-database"]?.session ?? {});
    const isOn = (name: string): boolean =>
      session.some(([key, value]) => key.toLowerCase() === name && /^(1|on|true)$/i.test(String(value)));
    const filters = (instance["filter-rules"] ?? []).map((name, place): [string, FilterShape] => [
      name,
      this.lookUp(task.filters, "filters", name, [...at, "filter-rules", place]) ?? {},
    ]);
    return {
      task: {
        name: task.name,
        source: instance["source-id"],
        file: this.file.source.path,
        line: this.file.findLine(["name"]),
        sources: task["mysql-instances"].length,
      },
      server: host && `${host.toLowerCase()}:${port}`,
      list: this.list(instance, at),
      routes: (instance["route-rules"] ?? []).map((name, place) => this.route(name, [...at, "route-rules", place])),
      filters: inOrderTried([
        ...compileFilters(filters, this.file.source.path, ignoresCase, this.discard),
        ...(this.source?.filters(ignoresCase) ?? []),
      ]),
      expressionFilters: (instance["expression-filters"] ?? []).map((name) => this.expressionFilter(name)),
      shardMode,
      strict,
      shadowTables: online ? this.workingTables("shadow-table-rules", ASSUMED_LINK.shadowTables) : [],
      trashTables: online ? this.workingTables("trash-table-rules", ASSUMED_LINK.trashTables) : [],
      readsBinlog: !/^(full|dump|load)$/.test(task["task-mode"] ?? ""),
      addsCollations: task.collation_compatible === "strict",
      checksForeignKeys: isOn("foreign_key_checks"),
      removesAutoIncrement: isOn("tidb_allow_remove_auto_inc"),
    };
  }

  private expressionFilter(id: string): ExpressionFilter {
    const { schema, table, ...expressions } = this.task["expression-filter"]?.[id] ?? {};
    return {
      id,
      database: schema ?? undefined,
      name: table ?? "",
      text: Object.entries(expressions)
        .map(([key, expression]) => `${key}: ${expression}`)
        .sort()
        .join(", "),
      columns: namesIn(tokenize(Object.values(expressions).join(" , "))),
    };
  }

  private lookUp<T>(rules: Record<string, T> | null | undefined, section: string, name: string, at: KeyPath): T {
    if (!rules || !Object.hasOwn(rules, name)) {
      this.file.fail(at, `the rule ${code(name)} is missing from \`${section}\`. Define it, or remove the reference`);
    }
    return rules[name] as T;
  }

  private compiled<T>(at: KeyPath, compile: () => T): T {
    try {
      return compile();
    } catch (error) {
      return this.file.fail(at, `the pattern is not valid: ${errorMessage(error)}`);
    }
  }

  private origin(text: string, at: KeyPath): WrittenPattern {
    return { text, file: this.file.source.path, line: this.file.findLine(at) };
  }

  private pattern(text: string, at: KeyPath): NamePattern {
    return this.compiled(at, () => wildcardOrRegExp(this.origin(text, at), this.ignoresCase));
  }

  private workingTables(key: "shadow-table-rules" | "trash-table-rules", defaults: UserPattern[]): UserPattern[] {
    const rules = (this.task[key] ?? []).map((text, index) => {
      const rule = this.compiled([key, index], () =>
        linearPattern(this.origin(text, [key, index]), `^(?:${text})$`, false),
      );
      return (rule.groups ?? 1) === 1
        ? rule
        : this.file.fail([key, index], "the pattern needs exactly one capture group");
    });
    return rules.length > 0 ? rules : defaults;
  }

  private list(instance: MysqlInstance, from: KeyPath): TableList {
    const key = instance["block-allow-list"] ? "block-allow-list" : "black-white-list";
    const name = instance[key];
    if (!name) return ASSUMED_LINK.list;
    const section =
      Object.keys(this.task["block-allow-list"] ?? {}).length > 0 || !this.task["black-white-list"]
        ? "block-allow-list"
        : "black-white-list";
    const list = this.lookUp(this.task[section], section, name, [...from, key]);
    const databases = (part: "do-dbs" | "ignore-dbs") =>
      (list?.[part] ?? []).map((text, index) => this.pattern(text, [section, name, part, index]));
    const tables = (part: "do-tables" | "ignore-tables") =>
      (list?.[part] ?? []).map((entry, index) => ({
        database: this.pattern(entry["db-name"], [section, name, part, index]),
        table: this.pattern(entry["tbl-name"], [section, name, part, index]),
        line: this.file.findLine([section, name, part, index]),
      }));
    return {
      doDatabases: databases("do-dbs"),
      ignoreDatabases: databases("ignore-dbs"),
      doTables: tables("do-tables"),
      ignoreTables: tables("ignore-tables"),
    };
  }

  private route(name: string, from: KeyPath): TaskRoute {
    const route = this.lookUp(this.task.routes, "routes", name, from);
    const at = ["routes", name];
    const table = route?.["table-pattern"];
    return {
      name,
      database: this.pattern(route?.["schema-pattern"] || this.file.fail(at, "`schema-pattern` is missing"), at),
      table: table ? this.pattern(table, at) : undefined,
      extracts: Boolean(route?.["extract-table"] ?? route?.["extract-schema"] ?? route?.["extract-source"]),
      toDatabase: route?.["target-schema"] || undefined,
      toTable: route?.["target-table"] || undefined,
    };
  }
}
