"use strict";
exports.id = 491;
exports.ids = [491];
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
    /** `version`: DM reads YAML 1.1, where `yes` and `off` are booleans. */
    constructor(source, version = "1.2") {
        this.source = source;
        // A lone CR ends a line in YAML, but not in this parser, where one comment would swallow the whole file.
        const text = source.text.replace(/\r(?!\n)/g, "\n");
        this.document = (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .parseDocument */ .Tp)(text, { version, merge: true, prettyErrors: false });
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
    boolean: "true or false",
    object: "a mapping of keys to values",
    record: "a mapping of keys to values",
    string: "a string",
};


/***/ }),

/***/ 1491:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  readTask: () => (/* binding */ readTask)
});

// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/base/yaml-file.js
var yaml_file = __webpack_require__(330);
// EXTERNAL MODULE: ./.build/rules/rule.js
var rule = __webpack_require__(6046);
// EXTERNAL MODULE: ./.build/targets/tidb-dm/rules/tasks.js
var tasks = __webpack_require__(9809);
// EXTERNAL MODULE: ./.build/targets/tidb-dm/links/event-names.js
var event_names = __webpack_require__(8428);
// EXTERNAL MODULE: ./.build/targets/tidb-dm/links/link.js
var links_link = __webpack_require__(5233);
// EXTERNAL MODULE: ./.build/targets/tidb-dm/links/patterns.js
var patterns = __webpack_require__(302);
// EXTERNAL MODULE: ./node_modules/zod/v4/mini/schemas.js + 5 modules
var schemas = __webpack_require__(8395);
// EXTERNAL MODULE: ./node_modules/zod/v4/core/api.js + 2 modules
var api = __webpack_require__(2306);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/shape.js

/** YAML reads `2024` as a number where DM reads a name. */
const shape_text = schemas/* pipe */.FsL(schemas/* union */.KCZ([schemas/* string */.YjP(), schemas/* number */.aig()], "expected a string"), schemas/* transform */.pdi(String));
const maybeText = schemas/* nullish */.cl6(shape_text);
const texts = schemas/* nullish */.cl6(schemas/* array */.YOg(shape_text));
const flag = schemas/* nullish */.cl6(schemas/* boolean */.zMY());
const named = (rule) => schemas/* nullish */.cl6(schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* nullish */.cl6(rule)));
const tables = schemas/* nullish */.cl6(schemas/* array */.YOg(schemas/* object */.Ikc({ "db-name": shape_text, "tbl-name": shape_text })));
const list = schemas/* object */.Ikc({ "do-dbs": texts, "ignore-dbs": texts, "do-tables": tables, "ignore-tables": tables });
const selector = { "schema-pattern": maybeText, "table-pattern": maybeText };
const filter = schemas/* object */.Ikc({ ...selector, events: texts, "sql-pattern": texts, action: maybeText });
const route = schemas/* object */.Ikc({ ...selector, "target-schema": maybeText, "target-table": maybeText });
/** The keys of a task file that affect a verdict. The rest, passwords included, is dropped unread. */
const taskShape = schemas/* object */.Ikc({
    name: shape_text,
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
    }))
        .check(api/* _minLength */.m9(1, "expected at least one source")),
    "block-allow-list": named(list),
    "black-white-list": named(list),
    filters: named(filter),
    routes: named(route),
});

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/links/read.js









const readTask = (source) => new TaskReader(new yaml_file/* YamlFile */._(source, "1.1")).read();
class TaskReader {
    file;
    task;
    ignoresCase;
    discarded = new Map();
    constructor(file) {
        this.file = file;
        this.task = file.read(taskShape);
        this.ignoresCase = !this.task["case-sensitive"];
    }
    read() {
        const { task } = this;
        const shardMode = task["shard-mode"] || (task["is-sharding"] ? "pessimistic" : undefined);
        const strict = task["strict-optimistic-shard-mode"] ?? false;
        if (strict && shardMode !== "optimistic") {
            this.file.fail(["strict-optimistic-shard-mode"], "DM takes this only with `shard-mode: optimistic`");
        }
        const online = Boolean(task["online-ddl-scheme"]) || (task["online-ddl"] ?? true);
        const session = Object.entries(task["target-database"]?.session ?? {});
        const isOn = (name) => session.some(([key, value]) => key.toLowerCase() === name && /^(1|on|true)$/i.test(String(value)));
        const shared = {
            shardMode,
            strict,
            shadowTables: online ? this.workingTables("shadow-table-rules", links_link/* ASSUMED_LINK */.e.shadowTables) : [],
            trashTables: online ? this.workingTables("trash-table-rules", links_link/* ASSUMED_LINK */.e.trashTables) : [],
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
        return this.compiled(at, () => (0,patterns/* wildcardOrRegExp */.rS)(text, this.ignoresCase));
    }
    workingTables(key, defaults) {
        const rules = (this.task[key] ?? []).map((text, index) => {
            const rule = this.compiled([key, index], () => (0,patterns/* goRegExp */.mT)(text, false, true));
            const groups = (new RegExp(`${rule.source}|`).exec("")?.length ?? 0) - 1;
            return groups === 1 ? rule : this.file.fail([key, index], "the pattern needs exactly one capture group");
        });
        return rules.length > 0 ? rules : defaults;
    }
    list(instance, from) {
        const key = instance["block-allow-list"] ? "block-allow-list" : "black-white-list";
        const name = instance[key];
        if (!name)
            return links_link/* ASSUMED_LINK */.e.list;
        const section = this.task["block-allow-list"] || !this.task["black-white-list"] ? "block-allow-list" : "black-white-list";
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
            toDatabase: route?.["target-schema"] || undefined,
            toTable: route?.["target-table"] || undefined,
        };
    }
    /** DM logs and drops a filter that it cannot use, and runs the task without it. */
    filters(names, from) {
        const filters = new Map();
        for (const [index, name] of names.entries()) {
            const written = this.lookUp(this.task.filters, "filters", name, [...from, index]);
            try {
                const filter = this.filter(name, written ?? {});
                const patterns = `${filter.database.text}\0${filter.table?.text ?? ""}`;
                const key = this.ignoresCase ? patterns.toLowerCase() : patterns;
                const rival = filters.get(key);
                if (rival && rival.name !== name)
                    throw new SyntaxError(`${(0,base_text/* code */.aY)(rival.name)} has the same patterns`);
                filters.set(key, filter);
            }
            catch (error) {
                const line = this.file.findLine(["filters", name]);
                const facts = { filter: (0,base_text/* code */.aY)(name), reason: (0,errors/* errorMessage */.g)(error) };
                this.discarded.set(name, (0,rule/* makeNotice */.rM)(tasks/* TASK_NOTICES */.k.discardedFilter, this.file.source.path, line, facts));
            }
        }
        return [...filters.values()].sort((a, b) => reach(a.database) - reach(b.database) || reach(a.table) - reach(b.table));
    }
    filter(name, written) {
        const { action, "schema-pattern": database, "table-pattern": table } = written;
        if (action !== "Do" && action !== "Ignore" && action !== "Error") {
            throw new SyntaxError("its `action` is not exactly `Do`, `Ignore` or `Error`");
        }
        if (!database)
            throw new SyntaxError("it has no `schema-pattern`");
        return {
            name,
            action,
            database: (0,patterns/* wildcard */.XQ)(database, this.ignoresCase),
            table: table ? (0,patterns/* wildcard */.XQ)(table, this.ignoresCase) : undefined,
            events: (written.events ?? []).map(event_names/* eventNamed */.ew),
            sql: (written["sql-pattern"] ?? []).map((text) => (0,patterns/* goRegExp */.mT)(text, true)),
        };
    }
}
/** DM walks a name from its start, so it meets `*` before `a*`, and both before a whole name. */
function reach(pattern) {
    if (!pattern)
        return 0;
    return pattern.text.endsWith("*") ? pattern.text.length : Number.MAX_SAFE_INTEGER;
}


/***/ })

};
;