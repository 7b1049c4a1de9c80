"use strict";
exports.id = 499;
exports.ids = [499];
exports.modules = {

/***/ 330:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   _: () => (/* binding */ YamlFile)
/* harmony export */ });
/* harmony import */ var yaml__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8815);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(3739);


/** A YAML file whose errors name the file and line, and never quote its text, which may hold a password. */
class YamlFile {
    source;
    document;
    constructor(source) {
        this.source = source;
        // A lone CR ends a line in YAML, but not in this parser, where one comment would swallow the whole file.
        const text = source.text.replace(/\r(?!\n)/g, "\n");
        this.document = (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .parseDocument */ .Tp)(text, { merge: true, prettyErrors: false });
        // Scalars mean what was typed: `7.10` is a version, and `2024_01` a name.
        (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .visit */ .YR)(this.document, {
            Scalar(_, scalar) {
                if (typeof scalar.value === "number" || typeof scalar.value === "boolean")
                    scalar.value = scalar.source;
            },
        });
        const [error] = this.document.errors;
        if (error) {
            const cause = error.code.toLowerCase().replaceAll("_", " ");
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_1__/* .UsageError */ .e(`${source.path}:${source.lineAt(error.pos[0])}: this is not valid YAML (${cause}).`);
        }
    }
    read(shape, whenEmpty = {}) {
        const result = shape.safeParse(this.value() ?? whenEmpty, { reportInput: true });
        if (result.success)
            return result.data;
        const issue = rootCause(result.error.issues);
        if (issue.code === "unrecognized_keys")
            this.fail([...issue.path, issue.keys[0] ?? ""], issue.message === PLAIN ? "this key is not known" : issue.message);
        if (issue.input === undefined)
            this.fail(issue.path, "this key is missing");
        const isPlain = issue.code === "invalid_type" && issue.message === PLAIN;
        return this.fail(issue.path, isPlain ? `expected ${KINDS[issue.expected] ?? issue.expected}` : issue.message);
    }
    value() {
        try {
            return this.document.toJS();
        }
        catch (error) {
            // An alias that is unresolved, or that expands without bound.
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_1__/* .UsageError */ .e(`${this.source.path}: ${(0,_errors_js__WEBPACK_IMPORTED_MODULE_1__/* .errorMessage */ .g)(error).replace(/:.*/s, "")}.`);
        }
    }
    /** The line of the deepest part of `path` that the file has. */
    findLine(path) {
        for (let depth = path.length; depth > 0; depth--) {
            const parent = this.document.getIn(path.slice(0, depth - 1), true);
            const node = (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isMap */ .jh)(parent)
                ? parent.items.find(({ key }) => (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isScalar */ .jn)(key) && String(key.value) === path[depth - 1])?.key
                : this.document.getIn(path.slice(0, depth), true);
            if ((0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isNode */ .Ll)(node) && node.range)
                return this.source.lineAt(node.range[0]);
        }
        return 1;
    }
    fail(path, problem) {
        const where = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
        const subject = where ? `${where.replace(/^\./, "")}: ` : "";
        throw new _errors_js__WEBPACK_IMPORTED_MODULE_1__/* .UsageError */ .e(`${this.source.path}:${this.findLine(path)}: ${subject}${problem}.`);
    }
}
const PLAIN = "Invalid input";
/** The issue to report. A misspelled key is also a missing one, and of a union the branch of the right type counts. */
function rootCause(issues) {
    const issue = (issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]);
    if (issue.code !== "invalid_union")
        return issue;
    const branch = issue.errors.find((found) => found.some(({ code, path }) => code !== "invalid_type" || path.length > 0));
    if (!branch)
        return issue;
    const cause = rootCause(branch);
    return { ...cause, path: [...issue.path, ...cause.path] };
}
const KINDS = {
    array: "a list",
    object: "a mapping of keys to values",
    record: "a mapping of keys to values",
    string: "a string",
};


/***/ }),

/***/ 499:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  readDeclared: () => (/* binding */ readDeclared)
});

// EXTERNAL MODULE: ./node_modules/zod/v4/mini/schemas.js + 2 modules
var schemas = __webpack_require__(5395);
// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/base/yaml-file.js
var yaml_file = __webpack_require__(330);
// EXTERNAL MODULE: ./.build/rules/rule.js
var rule = __webpack_require__(6046);
// EXTERNAL MODULE: ./.build/sql/lexer.js
var lexer = __webpack_require__(3515);
// EXTERNAL MODULE: ./.build/sql/token.js
var token = __webpack_require__(156);
// EXTERNAL MODULE: ./.build/targets/tidb-dm/rules/tasks.js
var tasks = __webpack_require__(9809);
// EXTERNAL MODULE: ./.build/sql/names.js
var names = __webpack_require__(1385);
// EXTERNAL MODULE: ./.build/targets/tidb-dm/links/event-names.js
var event_names = __webpack_require__(8428);
// EXTERNAL MODULE: ./node_modules/re2js/build/index.js
var build = __webpack_require__(2856);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/patterns.js


/** Throws for what Go does not take. */
const goRegExp = (text, ignoresCase) => build/* RE2JS */.L3.compile(text, ignoresCase ? build/* RE2JS */.L3.CASE_INSENSITIVE : 0);
const makePattern = (text, expression) => ({
    text,
    matches: (name) => expression.test(name),
});
/** `*`, `?`, `[a-z]` and `[!a-z]`, against the whole name. */
function wildcard(text, ignoresCase) {
    if (text.slice(0, -1).includes("*"))
        throw new SyntaxError("`*` may only be the last character");
    const body = text.replace(/\[(!?)([^\]]+)\]|./gs, (part, negation, range) => {
        if (range !== undefined)
            return `[${negation ? "^" : ""}${range.replace(/[\\^]/g, "\\$&")}]`;
        return part === "*" ? ".*" : part === "?" ? "." : (0,base_text/* escapeRegExp */.Nt)(part);
    });
    return makePattern(text, new RegExp(`^${body}$`, ignoresCase ? "is" : "s"));
}
/** Lists and routes, but not filters, take a regular expression after `~`. DM lowers its text, so `\S` becomes `\s`. */
const wildcardOrRegExp = (text, ignoresCase) => text.startsWith("~")
    ? makePattern(text, goRegExp(ignoresCase ? text.slice(1).toLowerCase() : text.slice(1), ignoresCase))
    : wildcard(text, ignoresCase);

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/filters.js





function compileFilter(name, written, ignoresCase) {
    const { action, "schema-pattern": database, "table-pattern": table } = written;
    if (action !== "Do" && action !== "Ignore" && action !== "Error")
        throw new SyntaxError("its `action` is not exactly `Do`, `Ignore` or `Error`");
    if (!database)
        throw new SyntaxError("it has no `schema-pattern`");
    return {
        name,
        action,
        database: wildcard(database, ignoresCase),
        table: table ? wildcard(table, ignoresCase) : undefined,
        events: (written.events ?? []).map(event_names/* eventNamed */.ew),
        sql: (written["sql-pattern"] ?? []).map((text) => goRegExp(text, true)),
    };
}
/** DM logs and drops a filter that it cannot use, and runs the task without it. */
function compileFilters(written, ignoresCase, discard) {
    const filters = new Map();
    for (const [name, shape] of written) {
        try {
            const filter = compileFilter(name, shape, ignoresCase);
            const patterns = `${filter.database.text}\0${filter.table?.text ?? ""}`;
            const key = ignoresCase ? (0,names/* nameKey */.Rc)(patterns) : patterns;
            const rival = filters.get(key);
            if (rival && rival.name !== name)
                throw new SyntaxError(`${(0,base_text/* code */.aY)(rival.name)} has the same patterns`);
            filters.set(key, filter);
        }
        catch (error) {
            discard(name, (0,errors/* errorMessage */.g)(error));
        }
    }
    return [...filters.values()];
}
/** DM walks a name from its start, so it meets `*` before `a*`, and both before a whole name. */
const reach = (pattern) => pattern?.text.endsWith("*") ? pattern.text.length : Number.MAX_SAFE_INTEGER;
/** Every rule for a schema comes before any rule for a table. */
const inOrderTried = (filters) => filters.toSorted((a, b) => Number(Boolean(a.table)) - Number(Boolean(b.table)) ||
    reach(a.database) - reach(b.database) ||
    reach(a.table) - reach(b.table));

// EXTERNAL MODULE: ./.build/base/source.js
var source = __webpack_require__(8741);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/go-yaml.js

/** Comments, quoted strings, line ends and brackets. An opening bracket counts only where a value can start. */
const PARTS = /(?<=^|[\s\]}])#.*|(?<=^|[\s[{,:])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')|\n|(?<=(?:^|[:-]\s|[[{,])\s*)[[{]|[\]}]/gm;
/**
 * Go's parser takes a comment right after a bracket and any indentation inside brackets, and reads only the first
 * document. This gives the same text as standard YAML, on the same lines.
 */
function asStandardYaml({ path, text }) {
    const start = /^(?:\s*(?:#.*|%.*)\n)*\s*---/.exec(text)?.[0].length ?? 0;
    const end = text.slice(start).search(/^---(?!\S)/m);
    let depth = 0;
    const mended = text.slice(0, end < 0 ? undefined : start + end).replace(PARTS, (part, at) => {
        if (part === "[" || part === "{")
            depth++;
        else if (part === "]" || part === "}")
            depth = Math.max(0, depth - 1);
        else if (part === "\n" && depth > 0)
            return `\n${" ".repeat(40)}`;
        return part.startsWith("#") && /[\]}]/.test(text.charAt(at - 1)) ? ` ${part}` : part;
    });
    return new source/* Source */.kL(path, mended);
}

// EXTERNAL MODULE: ./.build/targets/tidb-dm/links/link.js
var links_link = __webpack_require__(5233);
// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/openapi.js

/** The task file that says the same as a task of the OpenAPI. */
function fromApi(task) {
    const lists = {};
    const routes = {};
    const filters = {};
    const instances = [...(0,collections/* groupBy */.$z)(task.table_migrate_rule, ({ source }) => source.source_name)].map(([id, rules]) => {
        const instance = {
            "source-id": id,
            "block-allow-list": id,
            "route-rules": [],
            "filter-rules": [],
        };
        lists[id] = {
            "do-tables": rules.map(({ source }) => ({ "db-name": source.schema, "tbl-name": source.table || "*" })),
        };
        for (const { source, target, binlog_filter_rule: names } of rules) {
            const selector = { "schema-pattern": source.schema, "table-pattern": source.table };
            const label = `${id}: ${source.schema}.${source.table || "*"}`;
            if (target?.schema)
                instance["route-rules"].push(label);
            routes[label] = { ...selector, "target-schema": target?.schema, "target-table": target?.table };
            for (const name of names ?? []) {
                const { ignore_event: events, ignore_sql: sql } = task.binlog_filter_rule?.[name] ?? {};
                instance["filter-rules"].push(`${name} on ${label}`);
                filters[`${name} on ${label}`] = { ...selector, events, "sql-pattern": sql, action: "Ignore" };
            }
        }
        return instance;
    });
    return {
        name: task.name,
        "task-mode": task.task_mode ?? undefined,
        "shard-mode": task.shard_mode,
        "strict-optimistic-shard-mode": task.strict_optimistic_shard_mode,
        "online-ddl": task.enhance_online_schema_change,
        "mysql-instances": instances,
        "block-allow-list": lists,
        routes,
        filters,
    };
}

// EXTERNAL MODULE: ./node_modules/zod/v4/core/api.js + 2 modules
var api = __webpack_require__(2306);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/shape.js

const shape_text = schemas/* string */.YjP();
const maybeText = schemas/* nullish */.cl6(shape_text);
const texts = schemas/* nullish */.cl6(schemas/* array */.YOg(shape_text));
/** DM reads YAML 1.1, where `yes` and `off` are booleans. */
const flag = schemas/* nullish */.cl6(schemas/* stringbool */.uEf({
    truthy: ["true", "yes", "y", "on"],
    falsy: ["false", "no", "n", "off"],
    error: "expected true or false",
}));
const named = (rule) => schemas/* nullish */.cl6(schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* nullish */.cl6(rule)));
const tables = schemas/* nullish */.cl6(schemas/* array */.YOg(schemas/* object */.Ikc({ "db-name": shape_text, "tbl-name": shape_text })));
const list = schemas/* object */.Ikc({ "do-dbs": texts, "ignore-dbs": texts, "do-tables": tables, "ignore-tables": tables });
const selector = { "schema-pattern": maybeText, "table-pattern": maybeText };
const filter = schemas/* object */.Ikc({ ...selector, events: texts, "sql-pattern": texts, action: maybeText });
const route = schemas/* object */.Ikc({
    ...selector,
    "target-schema": maybeText,
    "target-table": maybeText,
    "extract-table": schemas/* optional */.lqM(schemas/* unknown */.L5J()),
    "extract-schema": schemas/* optional */.lqM(schemas/* unknown */.L5J()),
    "extract-source": schemas/* optional */.lqM(schemas/* unknown */.L5J()),
});
/** Its other keys hold expressions. */
const expressionFilter = schemas/* catchall */.rUs(schemas/* object */.Ikc({ schema: maybeText, table: maybeText }), schemas/* unknown */.L5J());
/** A wrong value in one of these keys counts as none. */
const lenient = (shape) => schemas/* catch */.MfU(schemas/* optional */.lqM(shape), undefined);
/** The keys of a task file that affect a verdict. The rest, passwords included, is dropped unread. */
const taskShape = schemas/* object */.Ikc({
    name: shape_text,
    "task-mode": lenient(shape_text),
    collation_compatible: lenient(shape_text),
    "expression-filter": lenient(named(expressionFilter)),
    "case-sensitive": flag,
    "shard-mode": schemas/* nullish */.cl6(schemas/* enum */.k5n(["", "pessimistic", "optimistic"], "expected pessimistic or optimistic")),
    "is-sharding": flag,
    "strict-optimistic-shard-mode": flag,
    "online-ddl": flag,
    "online-ddl-scheme": maybeText,
    "shadow-table-rules": texts,
    "trash-table-rules": texts,
    "target-database": schemas/* nullish */.cl6(schemas/* object */.Ikc({ session: schemas/* nullish */.cl6(schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* unknown */.L5J())) })),
    "mysql-instances": schemas/* array */.YOg(schemas/* object */.Ikc({
        "source-id": shape_text,
        "block-allow-list": maybeText,
        "black-white-list": maybeText,
        "filter-rules": texts,
        "route-rules": texts,
        "expression-filters": lenient(texts),
    }))
        .check(api/* _minLength */.m9(1, "expected at least one source")),
    "block-allow-list": named(list),
    "black-white-list": named(list),
    filters: named(filter),
    routes: named(route),
});
const sourceShape = schemas/* object */.Ikc({ "source-id": shape_text, "case-sensitive": flag, filters: schemas/* nullish */.cl6(schemas/* array */.YOg(filter)) });
/** A task as DM's OpenAPI has it. */
const apiTaskShape = schemas/* object */.Ikc({
    name: shape_text,
    task_mode: maybeText,
    shard_mode: taskShape.shape["shard-mode"],
    strict_optimistic_shard_mode: flag,
    enhance_online_schema_change: flag,
    binlog_filter_rule: named(schemas/* object */.Ikc({ ignore_event: texts, ignore_sql: texts })),
    table_migrate_rule: schemas/* array */.YOg(schemas/* object */.Ikc({
        source: schemas/* object */.Ikc({ source_name: shape_text, schema: shape_text, table: maybeText }),
        target: schemas/* nullish */.cl6(schemas/* object */.Ikc({ schema: maybeText, table: maybeText })),
        binlog_filter_rule: texts,
    })),
});

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/read.js














function read_open(source) {
    try {
        return new yaml_file/* YamlFile */._(source);
    }
    catch {
        return new yaml_file/* YamlFile */._(asStandardYaml(source));
    }
}
/** Reads a task file, a task of the OpenAPI, or a source file. */
function readDeclared(source) {
    const file = read_open(source);
    const keys = Object.keys(file.value() ?? {});
    const notices = new Map();
    const discard = (name, reason) => void notices.set(name, (0,rule/* makeNotice */.rM)(tasks/* TASK_NOTICES */.k.discardedFilter, source.path, file.findLine(["filters", name]), {
        filter: (0,base_text/* code */.aY)(name),
        reason,
    }));
    const links = keys.includes("source-id") && !keys.includes("mysql-instances")
        ? [readSource(file, discard)]
        : readTask(file, keys, discard);
    return { links, notices: [...notices.values()] };
}
function readSource(file, discard) {
    const { "source-id": id, "case-sensitive": isCaseSensitive, filters: written } = file.read(sourceShape);
    const named = (written ?? []).map((filter, index) => [`${id}[${index}]`, filter]);
    const filters = (ignoresCase) => compileFilters(named, ignoresCase, discard);
    filters(!isCaseSensitive);
    return { kind: "source", id, isCaseSensitive: isCaseSensitive ?? false, filters };
}
function readTaskShape(file, keys) {
    if (keys.includes("table_migrate_rule"))
        return fromApi(file.read(apiTaskShape));
    return keys.includes("task") && !keys.includes("name")
        ? fromApi(file.read(schemas/* object */.Ikc({ task: apiTaskShape })).task)
        : file.read(taskShape);
}
function readTask(file, keys, discard) {
    const task = readTaskShape(file, keys);
    return task["mysql-instances"].map((instance, index) => {
        const withSource = (source) => new LinkReader(file, task, source, discard).read(instance, ["mysql-instances", index]);
        const plain = withSource(undefined);
        return { kind: "task", id: instance["source-id"], withSource: (source) => (source ? withSource(source) : plain) };
    });
}
/** Makes a link of one source of a task. */
class LinkReader {
    file;
    task;
    source;
    discard;
    ignoresCase;
    constructor(file, task, source, discard) {
        this.file = file;
        this.task = task;
        this.source = source;
        this.discard = discard;
        this.ignoresCase = !task["case-sensitive"] && !source?.isCaseSensitive;
    }
    read(instance, at) {
        const { task, ignoresCase } = this;
        const shardMode = task["shard-mode"] || (task["is-sharding"] ? "pessimistic" : undefined);
        const strict = task["strict-optimistic-shard-mode"] ?? false;
        if (strict && shardMode !== "optimistic") {
            this.file.fail(["strict-optimistic-shard-mode"], "DM takes this only with `shard-mode: optimistic`");
        }
        const online = Boolean(task["online-ddl-scheme"]) || (task["online-ddl"] ?? true);
        const session = Object.entries(task["target-database"]?.session ?? {});
        const isOn = (name) => session.some(([key, value]) => key.toLowerCase() === name && /^(1|on|true)$/i.test(String(value)));
        const filters = (instance["filter-rules"] ?? []).map((name, place) => [
            name,
            this.lookUp(task.filters, "filters", name, [...at, "filter-rules", place]) ?? {},
        ]);
        return {
            task: {
                name: task.name,
                source: instance["source-id"],
                file: this.file.source.path,
                sources: task["mysql-instances"].length,
            },
            list: this.list(instance, at),
            routes: (instance["route-rules"] ?? []).map((name, place) => this.route(name, [...at, "route-rules", place])),
            filters: inOrderTried([
                ...compileFilters(filters, ignoresCase, this.discard),
                ...(this.source?.filters(ignoresCase) ?? []),
            ]),
            expressionFilters: (instance["expression-filters"] ?? []).map((name) => this.expressionFilter(name)),
            shardMode,
            strict,
            shadowTables: online ? this.workingTables("shadow-table-rules", links_link/* ASSUMED_LINK */.e.shadowTables) : [],
            trashTables: online ? this.workingTables("trash-table-rules", links_link/* ASSUMED_LINK */.e.trashTables) : [],
            readsBinlog: !/^(full|dump|load)$/.test(task["task-mode"] ?? ""),
            addsCollations: task.collation_compatible === "strict",
            checksForeignKeys: isOn("foreign_key_checks"),
            removesAutoIncrement: isOn("tidb_allow_remove_auto_inc"),
        };
    }
    expressionFilter(id) {
        const { schema, table, ...expressions } = this.task["expression-filter"]?.[id] ?? {};
        return {
            id,
            database: schema ?? undefined,
            name: table ?? "",
            columns: (0,token/* namesIn */.wX)((0,lexer/* tokenize */.qw)(Object.values(expressions).join(" , "))),
        };
    }
    lookUp(rules, section, name, at) {
        if (!rules || !Object.hasOwn(rules, name)) {
            this.file.fail(at, `the rule ${(0,base_text/* code */.aY)(name)} is missing from \`${section}\`. Define it, or remove the reference`);
        }
        return rules[name];
    }
    compiled(at, compile) {
        try {
            return compile();
        }
        catch (error) {
            return this.file.fail(at, `the pattern is not valid: ${(0,errors/* errorMessage */.g)(error)}`);
        }
    }
    pattern(text, at) {
        return this.compiled(at, () => wildcardOrRegExp(text, this.ignoresCase));
    }
    workingTables(key, defaults) {
        const rules = (this.task[key] ?? []).map((text, index) => {
            const rule = this.compiled([key, index], () => goRegExp(`^(?:${text})$`, false));
            return rule.groupCount() === 1
                ? rule
                : this.file.fail([key, index], "the pattern needs exactly one capture group");
        });
        return rules.length > 0 ? rules : defaults;
    }
    list(instance, from) {
        const key = instance["block-allow-list"] ? "block-allow-list" : "black-white-list";
        const name = instance[key];
        if (!name)
            return links_link/* ASSUMED_LINK */.e.list;
        const section = Object.keys(this.task["block-allow-list"] ?? {}).length > 0 || !this.task["black-white-list"]
            ? "block-allow-list"
            : "black-white-list";
        const list = this.lookUp(this.task[section], section, name, [...from, key]);
        const databases = (part) => (list?.[part] ?? []).map((text, index) => this.pattern(text, [section, name, part, index]));
        const tables = (part) => (list?.[part] ?? []).map((entry, index) => ({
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
    route(name, from) {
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


/***/ })

};
;