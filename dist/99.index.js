export const id = 99;
export const ids = [99];
export const modules = {

/***/ 2099:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  readAcceptFile: () => (/* binding */ readAcceptFile),
  readConfig: () => (/* binding */ readConfig)
});

// EXTERNAL MODULE: ./.build/repo/paths.js
var paths = __webpack_require__(779);
// EXTERNAL MODULE: ./.build/yaml-file.js
var yaml_file = __webpack_require__(346);
// EXTERNAL MODULE: ./node_modules/zod/v4/mini/schemas.js + 5 modules
var schemas = __webpack_require__(8395);
// EXTERNAL MODULE: ./node_modules/zod/v4/core/api.js + 2 modules
var api = __webpack_require__(2306);
;// CONCATENATED MODULE: ./.build/migrations/migration.js
const FORMATS = [
    "flyway",
    "golang-migrate",
    "pop",
    "goose",
    "dbmate",
    "sql-migrate",
    "liquibase",
    "prisma",
    "atlas",
    "drizzle",
    "plain",
];

// EXTERNAL MODULE: ./.build/config/words.js
var words = __webpack_require__(2440);
;// CONCATENATED MODULE: ./.build/config/shape.js



const described = (shape, description, more = {}) => shape.check(schemas/* meta */.mIj({ description, ...more }));
function mapping(keys) {
    const unknown = `this key is not known; the allowed keys are ${Object.keys(keys).join(", ")}`;
    return schemas/* strictObject */.rej(keys, { error: ({ code }) => (code === "unrecognized_keys" ? unknown : undefined) });
}
const shape_text = () => schemas/* string */.YjP().check(api/* _regex */.Fk(/\S/, "it is empty"));
/** A list may be written as its one item. */
const listOf = (item, expected) => schemas/* union */.KCZ([schemas/* array */.YOg(item), shape_text()], `expected ${expected}`);
function shape_words(allowed, description) {
    const word = described(schemas/* string */.YjP(), `One of ${allowed.join(", ")}.`, { enum: allowed });
    const shape = listOf(word, `a list of ${allowed.join(", ")}`).check(schemas/* superRefine */.zni((value, context) => {
        const message = (0,words/* problemWith */.CO)((0,words/* wordsOf */.Z9)(value), allowed);
        if (message)
            context.addIssue({ code: "custom", message, input: value });
    }));
    return described(shape, description);
}
const shape_paths = (description) => described(listOf(shape_text(), "a list of paths"), description);
const HISTORY = mapping({
    path: described(shape_text(), "A folder, a file or a glob, from the repository's root."),
    database: schemas/* optional */.lqM(described(shape_text(), "The database that the migrations run in.")),
    baseline: schemas/* optional */.lqM(described(shape_text(), "A schema dump that stands before the first migration.")),
    format: schemas/* optional */.lqM(described(schemas/* enum */.k5n(FORMATS, `the allowed values are ${FORMATS.join(", ")}`), "The migration tool. Normally detected.")),
});
const VERSION = 'expected a version in quotes, such as "8.5"';
const TARGET_KEYS = {
    "polardb-search": schemas/* nullish */.cl6(mapping({ views: schemas/* optional */.lqM(shape_paths("SQL files that declare Search Views.")) })),
    "tidb-dm": schemas/* nullish */.cl6(mapping({
        tasks: schemas/* optional */.lqM(shape_paths("DM task files.")),
        version: schemas/* optional */.lqM(described(schemas/* union */.KCZ([schemas/* string */.YjP().check(api/* _regex */.Fk(/^v?\d+(\.\d+){0,2}$/, VERSION)), schemas/* number */.aig()], VERSION), "The version of the downstream TiDB.")),
    })),
};
const CONFIG = mapping({
    migrations: schemas/* optional */.lqM(described(listOf(schemas/* union */.KCZ([HISTORY, shape_text()], "expected a path, or a mapping with `path`"), "a list of histories"), "The migration histories, one for each database.")),
    targets: schemas/* optional */.lqM(shape_words(Object.keys(TARGET_KEYS), "The kinds of sync to review for.")),
    "fail-on": schemas/* optional */.lqM(shape_words(words/* FAIL_ON_VALUES */.Qm, "The classes that block. Each brings the worse ones with it.")),
    "accept-file": schemas/* optional */.lqM(described(shape_text(), "The file of acceptances. With it, comments accept nothing.")),
    ...TARGET_KEYS,
});
const ACCEPTANCES = schemas/* array */.YOg(mapping({ file: shape_text(), rule: shape_text(), sql: shape_text(), reason: schemas/* nullish */.cl6(schemas/* string */.YjP()) }));

;// CONCATENATED MODULE: ./.build/config/read.js




const pathsOf = (value) => value === undefined ? undefined : [value].flat().map(paths/* normalise */.j7);
const historyOf = (entry) => typeof entry === "string"
    ? { path: (0,paths/* normalise */.j7)(entry) }
    : { ...entry, path: (0,paths/* normalise */.j7)(entry.path), baseline: entry.baseline && (0,paths/* normalise */.j7)(entry.baseline) };
function readConfig(source) {
    const file = new yaml_file/* YamlFile */._(source);
    const keys = file.read(CONFIG);
    const migrations = keys.migrations === undefined ? undefined : [keys.migrations].flat().map(historyOf);
    if (migrations?.length === 0)
        file.fail(["migrations"], "it is empty; list a folder, or leave the key out");
    return {
        migrations,
        targets: keys.targets === undefined ? undefined : (0,words/* wordsOf */.Z9)(keys.targets),
        failOn: keys["fail-on"] === undefined ? undefined : (0,words/* classesIn */.q2)((0,words/* wordsOf */.Z9)(keys["fail-on"])),
        acceptFile: keys["accept-file"] && (0,paths/* normalise */.j7)(keys["accept-file"]),
        links: {
            "polardb-search": { files: pathsOf(keys["polardb-search"]?.views) },
            "tidb-dm": { files: pathsOf(keys["tidb-dm"]?.tasks), version: keys["tidb-dm"]?.version?.toString() },
        },
    };
}
function readAcceptFile(source) {
    const file = new yaml_file/* YamlFile */._(source);
    return file.read(ACCEPTANCES, []).map((entry, index) => ({
        ...entry,
        file: (0,paths/* normalise */.j7)(entry.file),
        reason: entry.reason?.trim() ?? "",
        line: file.lineOf([index]),
    }));
}


/***/ }),

/***/ 346:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   _: () => (/* binding */ YamlFile)
/* harmony export */ });
/* harmony import */ var yaml__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8815);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9243);


/** A YAML file whose errors name the file and line, and never quote its text, which may hold a password. */
class YamlFile {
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
        const issue = causeOf(result.error.issues);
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
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_1__/* .UsageError */ .e(`${this.source.path}: ${(0,_errors_js__WEBPACK_IMPORTED_MODULE_1__/* .messageOf */ .b)(error).replace(/:.*/s, "")}.`);
        }
    }
    /** The line of the deepest part of `path` that the file has. */
    lineOf(path) {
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
        throw new _errors_js__WEBPACK_IMPORTED_MODULE_1__/* .UsageError */ .e(`${this.source.path}:${this.lineOf(path)}: ${subject}${problem}.`);
    }
}
const PLAIN = "Invalid input";
/** The issue to report. A misspelled key is also a missing one, and of a union the branch of the right type counts. */
function causeOf(issues) {
    const issue = (issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]);
    if (issue.code !== "invalid_union")
        return issue;
    const branch = issue.errors.find((found) => found.some(({ code, path }) => code !== "invalid_type" || path.length > 0));
    if (!branch)
        return issue;
    const cause = causeOf(branch);
    return { ...cause, path: [...issue.path, ...cause.path] };
}
const KINDS = {
    array: "a list",
    boolean: "true or false",
    object: "a mapping of keys to values",
    record: "a mapping of keys to values",
    string: "a string",
};


/***/ })

};
