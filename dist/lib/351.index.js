"use strict";
exports.id = 351;
exports.ids = [351];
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

/***/ 7351:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  readAcceptFile: () => (/* binding */ readAcceptFile),
  readConfig: () => (/* binding */ readConfig)
});

// NAMESPACE OBJECT: ./node_modules/zod/mini/index.js
var mini_namespaceObject = {};
__webpack_require__.r(mini_namespaceObject);
__webpack_require__.d(mini_namespaceObject, {
  lqM: () => (schemas/* optional */.lqM)
});

// NAMESPACE OBJECT: ./.build/base/shapes.js
var shapes_namespaceObject = {};
__webpack_require__.r(shapes_namespaceObject);
__webpack_require__.d(shapes_namespaceObject, {
  choice: () => (choice),
  described: () => (described),
  list: () => (list),
  mapping: () => (mapping),
  optional: () => (optional),
  paths: () => (shapes_paths),
  text: () => (shapes_text),
  version: () => (version)
});

// EXTERNAL MODULE: ./.build/base/yaml-file.js
var yaml_file = __webpack_require__(330);
// EXTERNAL MODULE: ./.build/repo/paths.js
var paths = __webpack_require__(779);
// EXTERNAL MODULE: ./.build/targets/index.js + 69 modules
var targets = __webpack_require__(234);
// EXTERNAL MODULE: ./node_modules/zod/v4/mini/schemas.js + 2 modules
var schemas = __webpack_require__(5395);
;// CONCATENATED MODULE: ./node_modules/zod/v4/mini/external.js









/** A special constant with type `never` */
// export const NEVER = {} as never;
// iso


// coerce


;// CONCATENATED MODULE: ./node_modules/zod/mini/index.js




// EXTERNAL MODULE: ./node_modules/zod/v4/core/api.js + 2 modules
var api = __webpack_require__(2306);
;// CONCATENATED MODULE: ./.build/base/shapes.js

// What config keys are made of. zod is slow to load, so a target is handed this module and never imports it.
const { /* optional */ "lqM": optional } = mini_namespaceObject;
const described = (shape, description, more = {}) => shape.check(schemas/* meta */.mIj({ description, ...more }));
function mapping(keys) {
    const unknown = `this key is not known; the allowed keys are ${Object.keys(keys).join(", ")}`;
    return schemas/* strictObject */.rej(keys, { error: ({ code }) => (code === "unrecognized_keys" ? unknown : undefined) });
}
const shapes_text = () => schemas/* string */.YjP().check(api/* _regex */.Fk(/\S/, "it is empty"));
/** A list may be written as its one item. */
const list = (item, expected) => schemas/* pipe */.FsL(schemas/* union */.KCZ([schemas/* array */.YOg(item), shapes_text()], `expected ${expected}`), schemas/* transform */.pdi((value) => (typeof value === "string" ? [value] : value)));
const shapes_paths = (description) => schemas/* optional */.lqM(described(list(shapes_text(), "a list of paths"), description));
const VERSION_EXPECTED = "expected a version, such as 8.5";
const version = (description) => schemas/* optional */.lqM(described(schemas/* union */.KCZ([schemas/* string */.YjP().check(api/* _regex */.Fk(/^v?\d+(\.\d+){0,2}$/, VERSION_EXPECTED)), schemas/* number */.aig()], VERSION_EXPECTED), description));
const choice = (allowed, description) => schemas/* optional */.lqM(described(schemas/* enum */.k5n(allowed, `the allowed values are ${allowed.join(", ")}`), description));

// EXTERNAL MODULE: ./.build/migrations/readers/index.js + 3 modules
var readers = __webpack_require__(7619);
// EXTERNAL MODULE: ./.build/config/options.js
var options = __webpack_require__(6015);
// EXTERNAL MODULE: ./.build/config/words.js
var words = __webpack_require__(2440);
;// CONCATENATED MODULE: ./.build/config/shape.js







function shape_words(allowed, description) {
    const word = described(schemas/* string */.YjP(), `One of ${allowed.join(", ")}.`, { enum: allowed });
    const shape = schemas/* union */.KCZ([schemas/* array */.YOg(word), shapes_text()], `expected a list of ${allowed.join(", ")}`).check(schemas/* superRefine */.zni((value, context) => {
        const message = (0,words/* problemWith */.CO)((0,words/* splitWords */.yM)(value), allowed);
        if (message)
            context.addIssue({ code: "custom", message, input: value });
    }));
    return schemas/* optional */.lqM(described(shape, description));
}
/** Built when it is asked for, from the lists of readers and targets. */
function configShape() {
    const history = mapping({
        path: described(shapes_text(), "A folder, a file or a glob, from the repository's root."),
        database: schemas/* optional */.lqM(described(shapes_text(), "The database that the migrations run in.")),
        baseline: schemas/* optional */.lqM(described(shapes_text(), "A schema dump that stands before the first migration.")),
        format: choice(readers/* READERS */.H.map(({ format }) => format), "The migration tool. Normally detected."),
        placeholders: schemas/* optional */.lqM(described(schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* string */.YjP()), "Values for ${name} and {{.name}}.")),
    });
    return mapping({
        migrations: schemas/* optional */.lqM(described(list(schemas/* union */.KCZ([history, shapes_text()], "expected a path, or a mapping with `path`"), "a list of histories"), "The migration histories, one for each database.")),
        schemas: shapes_paths("Declarative schema files. The base's are compared with the head's."),
        exclude: shapes_paths("Files that are never migrations."),
        targets: shape_words((0,options/* targetNames */.i)(), "The kinds of sync to review for."),
        "fail-on": shape_words(words/* FAIL_ON_VALUES */.Qm, "The classes that block. Each brings the worse ones with it."),
        "accept-file": schemas/* optional */.lqM(described(shapes_text(), "The file of acceptances. With it, comments accept nothing.")),
        ...Object.fromEntries(targets/* TARGETS */.d.map((target) => [target.name, schemas/* nullish */.cl6(target.configShape(shapes_namespaceObject))])),
    });
}
const ACCEPTANCES = schemas/* array */.YOg(mapping({ file: shapes_text(), rule: shapes_text(), sql: shapes_text(), reason: schemas/* nullish */.cl6(schemas/* string */.YjP()) }));

;// CONCATENATED MODULE: ./.build/config/read.js





const toHistory = (entry) => typeof entry === "string"
    ? { path: (0,paths/* normalise */.j7)(entry) }
    : { ...entry, path: (0,paths/* normalise */.j7)(entry.path), baseline: entry.baseline && (0,paths/* normalise */.j7)(entry.baseline) };
function readConfig(source) {
    const file = new yaml_file/* YamlFile */._(source);
    const keys = file.read(configShape());
    if (keys.migrations?.length === 0)
        file.fail(["migrations"], "it is empty; list a folder, or leave the key out");
    const sections = keys;
    return {
        migrations: keys.migrations?.map(toHistory),
        schemas: keys.schemas?.map(paths/* normalise */.j7),
        exclude: keys.exclude?.map(paths/* normalise */.j7),
        targets: keys.targets === undefined ? undefined : (0,words/* splitWords */.yM)(keys.targets),
        "fail-on": keys["fail-on"] === undefined ? undefined : (0,words/* classesIn */.q2)((0,words/* splitWords */.yM)(keys["fail-on"])),
        "accept-file": keys["accept-file"] && (0,paths/* normalise */.j7)(keys["accept-file"]),
        sections: Object.fromEntries(targets/* TARGETS */.d.map(({ name }) => [name, sections[name] ?? undefined])),
    };
}
function readAcceptFile(source) {
    const file = new yaml_file/* YamlFile */._(source);
    return file.read(ACCEPTANCES, []).map((entry, index) => ({
        ...entry,
        file: (0,paths/* normalise */.j7)(entry.file),
        reason: entry.reason?.trim() ?? "",
        line: file.findLine([index]),
    }));
}


/***/ })

};
;