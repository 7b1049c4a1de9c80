import { errorMessage } from "../../../base/errors.js";
import type { Source } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import { type KeyPath, YamlFile } from "../../../base/yaml-file.js";
import { makeNotice, type Notice } from "../../../rules/rule.js";
import { TASK_NOTICES } from "../rules/tasks.js";
import { eventNamed } from "./event-names.js";
import { ASSUMED_LINK, type Filter, type Pattern, type Route, type TableList, type TaskLink } from "./link.js";
import { goRegExp, wildcard, wildcardOrRegExp } from "./patterns.js";
import { type FilterShape, type TaskShape, taskShape } from "./shape.js";

export interface Task {
  links: TaskLink[];
  notices: Notice[];
}

type Instance = TaskShape["mysql-instances"][number];

export const readTask = (source: Source): Task => new TaskReader(new YamlFile(source, "1.1")).read();

class TaskReader {
  private readonly task: TaskShape;
  private readonly ignoresCase: boolean;
  private readonly discarded = new Map<string, Notice>();

  constructor(private readonly file: YamlFile) {
    this.task = file.read(taskShape);
    this.ignoresCase = !this.task["case-sensitive"];
  }

  read(): Task {
    const { task } = this;
    const shardMode = task["shard-mode"] || (task["is-sharding"] ? "pessimistic" : undefined);
    const strict = task["strict-optimistic-shard-mode"] ?? false;
    if (strict && shardMode !== "optimistic") {
      this.file.fail(["strict-optimistic-shard-mode"], "DM takes this only with `shard-mode: optimistic`");
    }
    const online = Boolean(task["online-ddl-scheme"]) || (task["online-ddl"] ?? true);
    const session = Object.entries(task["target-database"]?.session ?? {});
    const isOn = (name: string): boolean =>
      session.some(([key, value]) => key.toLowerCase() === name && /^(1|on|true)$/i.test(String(value)));
    const shared = {
      shardMode,
      strict,
      shadowTables: online ? this.workingTables("shadow-table-rules", ASSUMED_LINK.shadowTables) : [],
      trashTables: online ? this.workingTables("trash-table-rules", ASSUMED_LINK.trashTables) : [],
      checksForeignKeys: isOn("foreign_key_checks"),
      removesAutoIncrement: isOn("tidb_allow_remove_auto_inc"),
    };
    const instances = task["mysql-instances"];
    const links = instances.map((instance, index) => {
      const at = ["mysql-instances", index];
      return {
        ...shared,
        task: {
          name: task.name,
          source: instance["source-id"],
          file: this.file.source.path,
          sources: instances.length,
        },
        list: this.list(instance, at),
        routes: (instance["route-rules"] ?? []).map((name, place) => this.route(name, [...at, "route-rules", place])),
        filters: this.filters(instance["filter-rules"] ?? [], [...at, "filter-rules"]),
      };
    });
    return { links, notices: [...this.discarded.values()] };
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

  private pattern(text: string, at: KeyPath): Pattern {
    return this.compiled(at, () => wildcardOrRegExp(text, this.ignoresCase));
  }

  private workingTables(key: "shadow-table-rules" | "trash-table-rules", defaults: RegExp[]): RegExp[] {
    const rules = (this.task[key] ?? []).map((text, index) => {
      const rule = this.compiled([key, index], () => goRegExp(text, false, true));
      const groups = (new RegExp(`${rule.source}|`).exec("")?.length ?? 0) - 1;
      return groups === 1 ? rule : this.file.fail([key, index], "the pattern needs exactly one capture group");
    });
    return rules.length > 0 ? rules : defaults;
  }

  private list(instance: Instance, from: KeyPath): TableList {
    const key = instance["block-allow-list"] ? "block-allow-list" : "black-white-list";
    const name = instance[key];
    if (!name) return ASSUMED_LINK.list;
    const section =
      this.task["block-allow-list"] || !this.task["black-white-list"] ? "block-allow-list" : "black-white-list";
    const list = this.lookUp(this.task[section], section, name, [...from, key]);
    const databases = (part: "do-dbs" | "ignore-dbs") =>
      (list?.[part] ?? []).map((text, index) => this.pattern(text, [section, name, part, index]));
    const tables = (part: "do-tables" | "ignore-tables") =>
      (list?.[part] ?? []).map((entry, index) => ({
        database: this.pattern(entry["db-name"], [section, name, part, index]),
        table: this.pattern(entry["tbl-name"], [section, name, part, index]),
      }));
    return {
      doDatabases: databases("do-dbs"),
      ignoreDatabases: databases("ignore-dbs"),
      doTables: tables("do-tables"),
      ignoreTables: tables("ignore-tables"),
    };
  }

  private route(name: string, from: KeyPath): Route {
    const route = this.lookUp(this.task.routes, "routes", name, from);
    const at = ["routes", name];
    const table = route?.["table-pattern"];
    return {
      name,
      database: this.pattern(route?.["schema-pattern"] || this.file.fail(at, "`schema-pattern` is missing"), at),
      table: table ? this.pattern(table, at) : undefined,
      toDatabase: route?.["target-schema"] || undefined,
      toTable: route?.["target-table"] || undefined,
    };
  }

  /** DM logs and drops a filter that it cannot use, and runs the task without it. */
  private filters(names: readonly string[], from: KeyPath): Filter[] {
    const filters = new Map<string, Filter>();
    for (const [index, name] of names.entries()) {
      const written = this.lookUp(this.task.filters, "filters", name, [...from, index]);
      try {
        const filter = this.filter(name, written ?? {});
        const patterns = `${filter.database.text}\0${filter.table?.text ?? ""}`;
        const key = this.ignoresCase ? patterns.toLowerCase() : patterns;
        const rival = filters.get(key);
        if (rival && rival.name !== name) throw new SyntaxError(`${code(rival.name)} has the same patterns`);
        filters.set(key, filter);
      } catch (error) {
        const line = this.file.findLine(["filters", name]);
        const facts = { filter: code(name), reason: errorMessage(error) };
        this.discarded.set(name, makeNotice(TASK_NOTICES.discardedFilter, this.file.source.path, line, facts));
      }
    }
    return [...filters.values()].sort(
      (a, b) => reach(a.database) - reach(b.database) || reach(a.table) - reach(b.table),
    );
  }

  private filter(name: string, written: FilterShape): Filter {
    const { action, "schema-pattern": database, "table-pattern": table } = written;
    if (action !== "Do" && action !== "Ignore" && action !== "Error") {
      throw new SyntaxError("its `action` is not exactly `Do`, `Ignore` or `Error`");
    }
    if (!database) throw new SyntaxError("it has no `schema-pattern`");
    return {
      name,
      action,
      database: wildcard(database, this.ignoresCase),
      table: table ? wildcard(table, this.ignoresCase) : undefined,
      events: (written.events ?? []).map(eventNamed),
      sql: (written["sql-pattern"] ?? []).map((text) => goRegExp(text, true)),
    };
  }
}

/** DM walks a name from its start, so it meets `*` before `a*`, and both before a whole name. */
function reach(pattern: Pattern | undefined): number {
  if (!pattern) return 0;
  return pattern.text.endsWith("*") ? pattern.text.length : Number.MAX_SAFE_INTEGER;
}
