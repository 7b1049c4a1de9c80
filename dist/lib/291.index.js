"use strict";
exports.id = 291;
exports.ids = [291];
exports.modules = {

/***/ 4427:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $z: () => (/* binding */ groupBy),
/* harmony export */   Am: () => (/* binding */ unique),
/* harmony export */   BC: () => (/* binding */ append),
/* harmony export */   Hb: () => (/* binding */ sameItems),
/* harmony export */   dD: () => (/* binding */ wordSet),
/* harmony export */   pD: () => (/* binding */ uniqueBy)
/* harmony export */ });
function append(groups, key, item) {
    const group = groups.get(key);
    if (group)
        group.push(item);
    else
        groups.set(key, [item]);
}
function groupBy(items, toKey) {
    const groups = new Map();
    for (const item of items)
        append(groups, toKey(item), item);
    return groups;
}
const unique = (items) => [...new Set(items)];
/** The first item with each key. */
const uniqueBy = (items, toKey) => [...groupBy(items, toKey).values()].map(([first]) => first);
const sameItems = (a, b) => a.length === b.length && a.every((item, index) => item === b[index]);
/** The space-separated words of `text`. */
const wordSet = (text) => new Set(text.trim().split(/\s+/));


/***/ }),

/***/ 3739:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   e: () => (/* binding */ UsageError),
/* harmony export */   g: () => (/* binding */ errorMessage)
/* harmony export */ });
/** A mistake in the inputs, config or environment. Its message names the cause and the fix, and needs no stack. */
class UsageError extends Error {
}
const errorMessage = (error) => (error instanceof Error ? error.message : String(error));


/***/ }),

/***/ 88:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   D: () => (/* binding */ MIB),
/* harmony export */   b: () => (/* binding */ LIMITS)
/* harmony export */ });
const MIB = 1024 * 1024;
/** Past one of these the answer is `unchecked`. docs/performance.md lists them. */
const LIMITS = {
    fileBytes: 128 * MIB,
    statementTokens: 1_000_000,
    clauses: 1000,
    nesting: 200,
    unreadableStatements: 1000,
    callDepth: 32,
    statementsPerCall: 20_000,
    builtStringLength: MIB,
    builtStringVariants: 64,
    viewQueryMilliseconds: 2000,
};


/***/ }),

/***/ 8741:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $B: () => (/* binding */ bare),
/* harmony export */   G$: () => (/* binding */ indexAt),
/* harmony export */   J2: () => (/* binding */ LINE_END),
/* harmony export */   OB: () => (/* binding */ matchSpan),
/* harmony export */   Rj: () => (/* binding */ DerivedSource),
/* harmony export */   fm: () => (/* binding */ rewritten),
/* harmony export */   gR: () => (/* binding */ contains),
/* harmony export */   kL: () => (/* binding */ Source),
/* harmony export */   oh: () => (/* binding */ edited)
/* harmony export */ });
const LINE_END = /\r\n?|\n/;
/** Only the position, so that holding it does not keep a whole statement in memory. */
const bare = ({ start, end }) => ({ start, end });
/** The position of the first of the ordered `spans` that starts at or after `offset`. */
function indexAt(spans, offset) {
    let low = 0;
    let high = spans.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if ((spans[middle]?.start ?? 0) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
/** A file's text, or a string that was built at run time. */
class Source {
    path;
    text;
    marks;
    constructor(path, text) {
        this.path = path;
        this.text = text;
    }
    get whole() {
        return { source: this, start: 0, end: this.text.length };
    }
    slice(span) {
        return this.text.slice(span.start, span.end);
    }
    /** Where a span of this text stands in its file. */
    inFile({ start, end }) {
        return { source: this, start, end };
    }
    /** The one way from a span to what a report shows. */
    range(span) {
        const { source, start, end } = this.inFile(span);
        const first = source.position(start);
        const last = source.position(Math.max(start, end - 1));
        return { ...first, endLine: last.line, endColumn: last.column + Number(end > start) };
    }
    lineAt(offset) {
        return this.range({ start: offset, end: offset }).line;
    }
    position(offset) {
        this.marks ??= [{ line: 1, lineStart: 0 }];
        const { marks, text } = this;
        const wanted = Math.floor(offset / MARK_DISTANCE);
        for (let next = marks.length; next <= wanted; next++)
            marks.push(advance(marks[next - 1], text, (next - 1) * MARK_DISTANCE, next * MARK_DISTANCE));
        const { line, lineStart } = advance(marks[wanted], text, wanted * MARK_DISTANCE, offset);
        return { line, column: offset - lineStart + 1 };
    }
}
const MARK_DISTANCE = 128;
function advance({ line, lineStart }, text, from, to) {
    for (let at = from; at < to; at++) {
        if (text[at] !== "\n" && (text[at] !== "\r" || text[at + 1] === "\n"))
            continue;
        line++;
        lineStart = at + 1;
    }
    return { line, lineStart };
}
/** Text that a tool makes from a file. */
class DerivedSource extends Source {
    at;
    mapped;
    parts;
    /** `at` stands for whatever has no origin of its own. */
    constructor(at, mapped) {
        super(at.source.path, mapped.text);
        this.at = at;
        this.mapped = mapped;
        this.parts = mapped.origins.map(({ sql }) => sql);
    }
    inFile({ start, end }) {
        const [first, last] = [this.characterInFile(start), this.characterInFile(Math.max(start, end - 1))];
        return this.at.source.inFile({ start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) });
    }
    /** A part that is as long as its origin was copied, so its characters keep their places. */
    characterInFile(offset) {
        const origin = this.mapped.origins[indexAt(this.parts, offset + 1) - 1];
        if (!origin || offset >= origin.sql.end)
            return this.at;
        const { sql, file } = origin;
        if (sql.end - sql.start !== file.end - file.start)
            return file;
        const start = file.start + offset - sql.start;
        return { start, end: start + 1 };
    }
}
const contains = (outer, inner) => outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
/** The text of `span` with the edits that fall inside it. */
function edited(source, span, edits) {
    let text = "";
    let at = span.start;
    for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
        if (edit.start < at || edit.end > span.end)
            continue;
        text += source.text.slice(at, edit.start) + edit.text;
        at = edit.end;
    }
    return text + source.text.slice(at, span.end);
}
/** A text with some edits made, whose spans still lead back to the file. */
function rewritten(source, edits) {
    if (edits.length === 0)
        return source;
    const mapped = { text: "", origins: [] };
    const add = (text, file) => {
        const start = mapped.text.length;
        if (text)
            mapped.origins.push({ sql: { start, end: start + text.length }, file });
        mapped.text += text;
    };
    let at = 0;
    for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
        if (edit.start < at)
            continue;
        add(source.text.slice(at, edit.start), { start: at, end: edit.start });
        add(edit.text, bare(edit));
        at = edit.end;
    }
    add(source.text.slice(at), { start: at, end: source.text.length });
    return new DerivedSource(source.whole, mapped);
}
const matchSpan = ({ index, 0: text }) => ({ start: index, end: index + text.length });


/***/ }),

/***/ 5807:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $Q: () => (/* binding */ clip),
/* harmony export */   Iu: () => (/* binding */ capitalised),
/* harmony export */   KE: () => (/* binding */ listed),
/* harmony export */   Lt: () => (/* binding */ fenceFor),
/* harmony export */   Nt: () => (/* binding */ escapeRegExp),
/* harmony export */   TN: () => (/* binding */ oneLine),
/* harmony export */   U9: () => (/* binding */ count),
/* harmony export */   aY: () => (/* binding */ code),
/* harmony export */   zD: () => (/* binding */ grouped)
/* harmony export */ });
/** One line with no control or direction characters, so that a name cannot forge a line of output. */
const oneLine = (text) => text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, " ");
function clip(text, length) {
    return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
/** More backticks than any run in `text`. */
function fenceFor(text, least) {
    const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
    return "`".repeat(Math.max(least, longest + 1));
}
/** Marks users' text inside a message. Reports show what is marked as code and never interpret it. */
function code(text) {
    const line = oneLine(text) || " ";
    const fence = fenceFor(line, 1);
    return fence.length === 1 ? `\`${line}\`` : `${fence} ${line} ${fence}`;
}
const grouped = (amount) => amount.toLocaleString("en-US");
const count = (amount, noun) => `${grouped(amount)} ${noun}${amount === 1 ? "" : "s"}`;
function listed(items, most = 5) {
    const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
    return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const escapeRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");


/***/ }),

/***/ 5452:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   P: () => (/* binding */ DEFAULT_CONFIG),
/* harmony export */   W: () => (/* binding */ CONFIG_NAMES)
/* harmony export */ });
const DEFAULT_CONFIG = ".github/syncguard.yml";
const CONFIG_NAMES = [DEFAULT_CONFIG, ".github/syncguard.yaml"];


/***/ }),

/***/ 6015:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   HU: () => (/* binding */ parseChoice),
/* harmony export */   Sx: () => (/* binding */ parseTargets),
/* harmony export */   XV: () => (/* binding */ parseFailOn),
/* harmony export */   i: () => (/* binding */ targetNames)
/* harmony export */ });
/* unused harmony export parseWords */
/* harmony import */ var _base_errors_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(3739);
/* harmony import */ var _targets_index_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(234);
/* harmony import */ var _words_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2440);



const targetNames = () => _targets_index_js__WEBPACK_IMPORTED_MODULE_0__/* .TARGETS */ .d.map(({ name }) => name);
/** `name` is what the user calls the option. */
function parseWords(name, value, allowed) {
    const words = (0,_words_js__WEBPACK_IMPORTED_MODULE_1__/* .splitWords */ .yM)(value);
    const problem = (0,_words_js__WEBPACK_IMPORTED_MODULE_1__/* .problemWith */ .CO)(words, allowed);
    if (problem)
        throw new _base_errors_js__WEBPACK_IMPORTED_MODULE_2__/* .UsageError */ .e(`${name}: ${problem}.`);
    return words;
}
const parseTargets = (name, value) => value === undefined ? undefined : parseWords(name, value, targetNames());
const parseFailOn = (name, value) => value === undefined ? undefined : (0,_words_js__WEBPACK_IMPORTED_MODULE_1__/* .classesIn */ .q2)(parseWords(name, value, _words_js__WEBPACK_IMPORTED_MODULE_1__/* .FAIL_ON_VALUES */ .Qm));
function parseChoice(name, value, allowed) {
    const choice = allowed.find((word) => word === value.toLowerCase());
    if (choice)
        return choice;
    throw new _base_errors_js__WEBPACK_IMPORTED_MODULE_2__/* .UsageError */ .e(`${name}: ${(0,_words_js__WEBPACK_IMPORTED_MODULE_1__/* .problemWith */ .CO)([value], allowed)}.`);
}


/***/ }),

/***/ 7121:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  M: () => (/* binding */ loadSettings)
});

// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/repo/glob.js
var glob = __webpack_require__(3917);
// EXTERNAL MODULE: ./.build/repo/paths.js
var paths = __webpack_require__(779);
// EXTERNAL MODULE: ./.build/repo/tree.js
var repo_tree = __webpack_require__(887);
// EXTERNAL MODULE: ./.build/rules/general.js
var general = __webpack_require__(9594);
// EXTERNAL MODULE: ./.build/rules/rule.js
var rule = __webpack_require__(6046);
// EXTERNAL MODULE: ./.build/targets/index.js + 69 modules
var targets = __webpack_require__(234);
// EXTERNAL MODULE: ./.build/config/config.js
var config = __webpack_require__(5452);
// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
;// CONCATENATED MODULE: ./.build/config/links.js








const listedPaths = ({ name, linkFiles }, { sections }) => (sections[name]?.[linkFiles.key] ?? []).map(paths/* normalise */.j7);
async function pathsMatching(target, tree, pattern) {
    const paths = [...(await (0,glob/* filesMatching */.N)(tree, pattern)).files.keys()].sort();
    return paths.filter((path) => path === pattern || target.linkFiles.names.test(path));
}
const load = (target, tree, path) => (0,repo_tree/* requireSource */.nH)(tree, path, `file of ${target.name}.${target.linkFiles.key}`);
/** A file that is broken at the base declares nothing, or no pull request could mend it. */
async function isValid(target, source) {
    try {
        await target.readLinks(source);
        return true;
    }
    catch (error) {
        if (error instanceof errors/* UsageError */.e)
            return false;
        throw error;
    }
}
/** The link files of the base, and those that the change adds or edits. A change cannot take a link away. */
async function loadLinks(target, before, after, { tree, diff, notices }) {
    const [former, current] = [[], []];
    for (const pattern of listedPaths(target, before))
        former.push(...(await pathsMatching(target, diff?.base ?? tree, pattern)));
    for (const pattern of listedPaths(target, after)) {
        const paths = await pathsMatching(target, tree, pattern);
        const wasThere = diff && (await pathsMatching(target, diff.base, pattern)).length > 0;
        if (paths.length === 0 && !wasThere)
            throw new errors/* UsageError */.e(`${target.name}.${target.linkFiles.key}: ${pattern} matches no file. Correct it in the config.`);
        current.push(...paths);
    }
    const files = [];
    for (const path of (0,collections/* unique */.Am)([...former, ...current])) {
        const status = diff?.status(path);
        const isOld = former.includes(path);
        if (isOld) {
            const source = await load(target, diff?.base ?? tree, path);
            const stays = !status && current.includes(path);
            if (stays || (await isValid(target, source)))
                files.push({ source, added: false });
        }
        if (current.includes(path) && (status || !isOld))
            files.push({ source: await load(target, tree, path), added: true });
        if (!status)
            continue;
        const verb = { added: "adds", modified: "edits", deleted: "deletes" }[status];
        const what = `This change ${verb} the links in ${(0,base_text/* code */.aY)(path)}. It is judged against the base's links and any that it adds.`;
        notices.push((0,rule/* makeNotice */.rM)(general/* NOTICES */.k.configChanged, path, 1, { what }));
    }
    return { files, config: before.sections[target.name] };
}

;// CONCATENATED MODULE: ./.build/config/settings.js










const DEFAULT_FAIL_ON = ["disrupted", "unchecked"];
const NO_CONFIG = { sections: {} };
/** The YAML libraries are slow to load, and many runs have no config. */
const readers = () => Promise.all(/* import() */[__webpack_require__.e(553), __webpack_require__.e(351)]).then(__webpack_require__.bind(__webpack_require__, 7351));
async function loadConfig(tree, path) {
    const source = await (0,repo_tree/* requireSource */.nH)(tree, path, "config file");
    return (await readers()).readConfig(source);
}
/** A config that is broken at the base counts as none, or no pull request could mend it. */
async function loadBaseConfig(tree, path) {
    if (tree.kind(path) !== "file")
        return undefined;
    const source = await (0,repo_tree/* requireSource */.nH)(tree, path, "config file of the base");
    try {
        return (await readers()).readConfig(source);
    }
    catch (error) {
        if (error instanceof errors/* UsageError */.e)
            return undefined;
        throw error;
    }
}
async function loadAcceptFile(tree, path) {
    if (!tree.kind(path))
        return { path, entries: [] };
    return { path, entries: (await readers()).readAcceptFile(await (0,repo_tree/* requireSource */.nH)(tree, path, "accept file")) };
}
function changedKeys(base, head) {
    const flattened = ({ sections, ...keys }) => ({ ...keys, ...sections });
    const [before, after] = [flattened(base), flattened(head)];
    const differs = (key) => JSON.stringify(before[key] ?? {}) !== JSON.stringify(after[key] ?? {});
    return Object.keys({ ...after, ...before }).filter(differs);
}
function policyNotices(path, base, head) {
    const keys = changedKeys(base ?? NO_CONFIG, head);
    if (keys.length === 0)
        return [];
    const what = base
        ? `This change edits the policy: ${(0,base_text/* listed */.KE)(keys.map(base_text/* code */.aY), keys.length)} in ${(0,base_text/* code */.aY)(path)}. Until it is merged, the base's policy applies, with any histories and links that it adds.`
        : `This change adds the policy in ${(0,base_text/* code */.aY)(path)}. Its histories and links apply now, and the rest once it is merged.`;
    return [(0,rule/* makeNotice */.rM)(general/* NOTICES */.k.configChanged, path, 1, { what })];
}
/** A path that is given as an option keeps what the config says about it. */
function withSettings(given, configured) {
    const path = (0,paths/* normalise */.j7)(given);
    const same = configured.filter((entry) => entry.path === path);
    if (same.length > 0)
        return same;
    return [{ ...configured.find((entry) => (0,paths/* isBelow */.Yw)(path, entry.path) || (0,paths/* isBelow */.Yw)(entry.path, path)), path }];
}
/** A history that a change adds to the config cannot bring what would narrow its own review. */
const withoutPolicy = ({ path, database, baseline, format }) => ({
    path,
    database,
    baseline,
    format,
});
function mergeHistories(options, policy, head) {
    const [before, after] = [policy.migrations ?? [], head.migrations ?? []];
    const isIn = (list, { path }) => list.some((entry) => entry.path === path);
    const current = [
        ...before.filter((entry) => isIn(after, entry)),
        ...after.filter((entry) => !isIn(before, entry)).map(withoutPolicy),
    ];
    const former = before.filter((entry) => !isIn(after, entry));
    if (!options.migrations)
        return { migrations: current, formerMigrations: former, discovers: !policy.migrations };
    const migrations = options.migrations.flatMap((path) => withSettings(path, [...former, ...current]));
    return { migrations, formerMigrations: [], discovers: false };
}
/** Merges the options over the config. Given a change, the policy is that of its base, so it cannot silence itself. */
async function loadSettings(options, tree, diff) {
    const findName = (side) => options.config ? (0,paths/* normalise */.j7)(options.config) : config/* CONFIG_NAMES */.W.find((name) => side.kind(name));
    const basePath = findName(diff?.base ?? tree);
    const path = findName(tree) ?? basePath ?? config/* DEFAULT_CONFIG */.P;
    const isChanged = diff?.status(path) !== undefined;
    const exists = tree.kind(path) !== undefined;
    const head = exists || (options.config && !isChanged) ? await loadConfig(tree, path) : NO_CONFIG;
    const base = diff && isChanged ? await loadBaseConfig(diff.base, basePath ?? path) : head;
    const policy = base ?? {
        migrations: head.migrations?.map(withoutPolicy),
        sections: head.sections,
        "accept-file": head["accept-file"],
    };
    const notices = isChanged ? policyNotices(path, base, head) : [];
    const byTarget = new Map();
    for (const target of targets/* TARGETS */.d)
        byTarget.set(target.name, await loadLinks(target, policy, head, { tree, diff, notices }));
    const acceptFile = policy["accept-file"];
    return {
        ...mergeHistories(options, policy, head),
        isExcluded: await (0,glob/* pathMatcher */.k)(policy.exclude ?? []),
        isSchema: await (0,glob/* pathMatcher */.k)(policy.schemas ?? []),
        database: options.database,
        targets: options.targets ?? policy.targets,
        failOn: options.failOn ?? policy["fail-on"] ?? DEFAULT_FAIL_ON,
        acceptFile: acceptFile === undefined ? undefined : await loadAcceptFile(tree, acceptFile),
        byTarget,
        notices,
    };
}


/***/ }),

/***/ 2440:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   CO: () => (/* binding */ problemWith),
/* harmony export */   Qm: () => (/* binding */ FAIL_ON_VALUES),
/* harmony export */   q2: () => (/* binding */ classesIn),
/* harmony export */   yM: () => (/* binding */ splitWords)
/* harmony export */ });
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5807);
/* harmony import */ var _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5330);


const FAIL_ON_VALUES = [..._rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .CLASSES */ .Nv.filter((name) => name !== "normal"), "none"];
const splitWords = (value) => [value].flat().flatMap((text) => text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean));
/** Says what is wrong with a list of words, if anything is. */
function problemWith(words, allowed) {
    const wrong = words.find((word) => !allowed.includes(word));
    const choices = `the allowed values are ${allowed.join(", ")}`;
    if (wrong !== undefined)
        return `"${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_1__/* .clip */ .$Q)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_1__/* .oneLine */ .TN)(wrong), 60)}" is not known; ${choices}`;
    if (words.length === 0)
        return `it is empty; ${choices}`;
    return words.includes("none") && words.some((word) => word !== "none") ? '"none" cannot go with a class' : undefined;
}
const classesIn = (words) => _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .CLASSES */ .Nv.filter((name) => words.includes(name));


/***/ }),

/***/ 863:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   FG: () => (/* binding */ findDialectInSql),
/* harmony export */   Ly: () => (/* binding */ namesMysql),
/* harmony export */   _L: () => (/* binding */ isDialectName),
/* harmony export */   aw: () => (/* binding */ findDialectInPath)
/* harmony export */ });
/* harmony import */ var _base_limits_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(88);
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(779);


const MYSQL = /(^|[._-])(mysql\d*|polardb)([._-]|$)/i;
/** Names that mean a database and nothing else. */
const CERTAIN = /^(db[_-])?(sqlite3?|postgres(ql)?|pgsql|cockroach(db)?|mssql|sqlserver|hsqldb|clickhouse|cassandra|duckdb|redshift|bigquery|turso|libsql)$/i;
/** `db2` may be the second database and `H2` half a year, so these count only beside a folder for MySQL. */
const DOUBTFUL = /^(db[_-])?(pg|psql|oracle|h2|db2|derby|spanner|snowflake|mariadb|tidb|dm|dameng|kingbase|oceanbase|opengauss)$/i;
const isDialectName = (word) => CERTAIN.test(word) || DOUBTFUL.test(word);
const namesMysql = (path) => path.split("/").some((name) => MYSQL.test(name));
/** The other database that a file is for, going by the part of its path below `root`. The last such name counts. */
function findDialectInPath(tree, root, path) {
    const names = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_1__/* .below */ .Gz)(path, root).split("/");
    for (const [index, name] of [...names.entries()].reverse()) {
        if (MYSQL.test(name))
            return undefined;
        if (index < names.length - 1 && CERTAIN.test(name))
            return name;
        const word = name.split(/[._-]/).find(isDialectName);
        const hasSibling = (mysql) => tree.kind((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_1__/* .join */ .fj)(root, ...names.slice(0, index), name.replace(word ?? "", mysql))) !== undefined;
        if (word && ["mysql", "MySQL", "mysql8"].some(hasSibling))
            return word;
    }
    return undefined;
}
const MYSQL_SYNTAX = /\bAUTO_INCREMENT\b|\bENGINE\s*=\s*(InnoDB|MyISAM)|\butf8mb4|\b(TINY|MEDIUM|LONG)(TEXT|BLOB)\b|\bMODIFY\s+COLUMN\b|\bSEARCH\s+VIEW\b|\bINT\s+UNSIGNED\b/i;
/** What MySQL would refuse. */
const FOREIGN_SYNTAX = {
    PostgreSQL: /\w\s+(BIGSERIAL|JSONB|BYTEA|TIMESTAMPTZ)\b|\bWITH(OUT)?\s+TIME\s+ZONE\b|\bCREATE\s+(EXTENSION|TYPE|SEQUENCE|POLICY)\b|\bplpgsql\b|[\w')]::[a-z]|\bINDEX\s+CONCURRENTLY\b|\bCOMMENT\s+ON\s+(TABLE|COLUMN)\b|\bAS\s+IDENTITY\b|\bALTER\s+COLUMN\s+\S+\s+(TYPE|(SET|DROP)\s+NOT\s+NULL)\b/i,
    SQLite: /\bAUTOINCREMENT\b|^\s*PRAGMA\s|\bWITHOUT\s+ROWID\b/im,
    "SQL Server": /\bIDENTITY\s*\(\s*\d|\[dbo\]|\bN?VARCHAR\s*\(\s*MAX\s*\)/i,
    Oracle: /\bN?VARCHAR2\b/i,
    ClickHouse: /\bENGINE\s*=?\s*\w*MergeTree\b/i,
};
/** The other database whose syntax some SQL uses, if it uses none of MySQL's own. */
function findDialectInSql(texts) {
    const sql = texts.map((text) => text.slice(0, _base_limits_js__WEBPACK_IMPORTED_MODULE_0__/* .MIB */ .D).replace(/--.*|\/\*(?!!)[\s\S]*?\*\/|'[^'\n]*'/g, "''")).join("\n");
    return MYSQL_SYNTAX.test(sql)
        ? undefined
        : Object.entries(FOREIGN_SYNTAX).find(([, syntax]) => syntax.test(sql))?.[0];
}


/***/ }),

/***/ 4456:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Kk: () => (/* binding */ isDependencyFolder),
/* harmony export */   NZ: () => (/* binding */ isNamedLikeMigration),
/* harmony export */   R7: () => (/* binding */ readsLikeMigration),
/* harmony export */   VT: () => (/* binding */ isSql),
/* harmony export */   gj: () => (/* binding */ findSampleFolder),
/* harmony export */   iG: () => (/* binding */ findLanguage),
/* harmony export */   mu: () => (/* binding */ isNamedLikeCode),
/* harmony export */   nB: () => (/* binding */ isNamedLikeSnapshot)
/* harmony export */ });
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2390);


const EXTENSIONS = {
    "a batch file": "bat cmd",
    "C#": "cs",
    Clojure: "clj",
    Dart: "dart",
    Elixir: "ex exs",
    Fizz: "fizz",
    Go: "go",
    Groovy: "groovy",
    Java: "java",
    JavaScript: "cjs js mjs",
    JSON: "json",
    Kotlin: "kt kts",
    Perl: "pl",
    PHP: "php",
    PowerShell: "ps1",
    Python: "py",
    Ruby: "rb",
    Rust: "rs",
    Scala: "scala",
    "shell script": "bash sh",
    Swift: "swift",
    TypeScript: "cts mts ts",
    XML: "xml",
    YAML: "yaml yml",
};
const LANGUAGES = new Map(Object.entries(EXTENSIONS).flatMap(([language, list]) => list.split(" ").map((extension) => [`.${extension}`, language])));
const isSql = (path) => /\.(sql|ddl|mysql)$/i.test(path);
/** The language that a file would be a migration in, going by its extension. */
function findLanguage(path) {
    if (/\.sql\.(j2|jinja2?|tmpl|tpl|template|erb|ftl|mustache)$/i.test(path))
        return "a template language";
    if (/(_test\.go|\.(test|spec|d)\.[cm]?[jt]s|\.Designer\.cs)$/.test(path))
        return undefined;
    return LANGUAGES.get((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .extname */ .LC)(path).toLowerCase());
}
/** Numbered JSON files are snapshots that tools keep beside migrations. */
const isNamedLikeMigration = (path) => /^([VUmb]?\d|R__|Version\d)|\.sql\.\w+$/.test((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path)) && !/\.(json|conf|md|snap|sum|pyc|map)$/.test(path);
const isNamedLikeCode = (path) => isNamedLikeMigration(path) && findLanguage(path) !== undefined;
/** What Liquibase, Alembic, goose, Flyway, Doctrine, Laravel, TypeORM and Knex ask of a migration. */
const readsLikeMigration = (text) => /\bchangeSet\b|^down_revision\b|\bgoose\.Add\w*Migration|\b(Base)?JavaMigration\b|extends (Abstract)?Migration\b|\bMigrationInterface\b|\bexports\.up\b/m.test(text);
/** A tool writes these after each run, or a team keeps them by hand for new installations. */
const isNamedLikeSnapshot = (name) => /^(latest|schema|structure|dump|snapshot)([._-]+(schema|dump|mysql))?\.sql$/i.test((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name)) &&
    !(0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .folderNames */ .Hw)(name).some(_order_js__WEBPACK_IMPORTED_MODULE_1__/* .isVersioned */ .at);
const SAMPLE = /^_*(tests?|testing|testdata|e2e|fixtures?|stubs?|mocks?|examples?|samples?)_*$|[._-](tests?|fixtures?|examples?)$|^test[._-]/i;
/** The folder that shows a file to be for tests or examples. `com/example` is a Java package. */
const findSampleFolder = (path) => (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .folderNames */ .Hw)(path).find((name, index, names) => SAMPLE.test(name) && !/^(com|org|net|io)$/.test(names[index - 1] ?? ""));
const isDependencyFolder = (name) => /^(node_modules|vendor|third_party|\.?venv|site-packages)$/.test(name);


/***/ }),

/***/ 8517:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  o4: () => (/* binding */ findHistories),
  YQ: () => (/* binding */ hasFiles),
  Qb: () => (/* binding */ requireHistories),
  t4: () => (/* binding */ requireMatches)
});

// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/repo/paths.js
var repo_paths = __webpack_require__(779);
// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
// EXTERNAL MODULE: ./.build/repo/tree.js
var repo_tree = __webpack_require__(887);
// EXTERNAL MODULE: ./.build/migrations/dialects.js
var dialects = __webpack_require__(863);
// EXTERNAL MODULE: ./.build/migrations/file-kinds.js
var file_kinds = __webpack_require__(4456);
// EXTERNAL MODULE: ./.build/migrations/history.js
var migrations_history = __webpack_require__(6166);
// EXTERNAL MODULE: ./.build/migrations/order.js
var order = __webpack_require__(2390);
// EXTERNAL MODULE: ./.build/migrations/find/locate.js
var locate = __webpack_require__(6844);
// EXTERNAL MODULE: ./.build/migrations/find/roots.js
var roots = __webpack_require__(5765);
;// CONCATENATED MODULE: ./.build/migrations/find/discover.js









/** How many of a history's first files are looked at to tell its dialect. */
const SAMPLED_FILES = 25;
const isUnsearched = (name) => (0,file_kinds/* isDependencyFolder */.Kk)(name) || /^(\..*|build|target|dist|out)$/.test(name);
async function findDialect(tree, { folder, reader, migrations }, { mysqlFolders }) {
    const declared = await reader.findDialect?.(folder);
    if (declared)
        return /mysql|planetscale|singlestore/i.test(declared) ? undefined : declared;
    const [first] = migrations;
    if (!first)
        return undefined;
    const named = (0,dialects/* findDialectInPath */.aw)(tree, ".", first.path);
    if (named || (0,dialects/* namesMysql */.Ly)(first.path) || mysqlFolders.has(folder.path))
        return named;
    const sampled = migrations.filter(({ path }) => (0,file_kinds/* isSql */.VT)(path)).slice(0, SAMPLED_FILES);
    return (0,dialects/* findDialectInSql */.FG)(await Promise.all(sampled.map(({ path }) => (0,repo_tree/* readText */.yR)(tree, path))));
}
/** No setting says that the tool is pointed at the outer folder alone, so a subfolder that it passes over may be a history too. */
async function withSubfolders(tree, root, paths) {
    const histories = await (0,locate/* historiesIn */.w)(tree, { path: root }, root, paths);
    for (const { ignored } of histories) {
        const nested = [...ignored]
            .filter(([path, omission]) => omission === migrations_history/* IN_SUBFOLDER */.PW && (0,order/* isVersioned */.at)((0,repo_paths/* basename */.P8)(path)))
            .map(([path]) => path);
        for (const path of nested)
            ignored.delete(path);
        for (const [folder, own] of (0,collections/* groupBy */.$z)(nested, (path) => (0,repo_paths/* dirname */.pD)(path)))
            histories.push(await (0,migrations_history/* arrangeHistory */.zR)(tree, { path: folder }, folder, own));
    }
    return histories;
}
/** The histories of a repository. One for another database has no migrations, and all its files are ignored. */
async function discover(tree, discovery) {
    const groups = await (0,roots/* groupByRoot */.FU)(tree, tree.list(".", isUnsearched));
    const histories = [];
    for (const root of [...groups.keys()].sort()) {
        const resources = root.replace(/src\/main\/(java|kotlin)\//, "src/main/resources/");
        if (resources !== root && groups.has(resources))
            continue;
        const isWanted = (path) => !discovery.isExcluded(path) && (discovery.takesSamples || !(0,file_kinds/* findSampleFolder */.gj)(path));
        for (const history of await withSubfolders(tree, root, groups.get(root)?.filter(isWanted) ?? [])) {
            const dialect = await findDialect(tree, history, discovery);
            const ignored = new Map(history.folder.candidates.map(({ path }) => [path, { reason: `it is for ${dialect}` }]));
            histories.push(dialect ? { ...history, migrations: [], snapshots: [], ignored } : history);
        }
    }
    return histories;
}
/** Where a user who has no history might look first: the folders with the most SQL files. */
function likeliestFolders(tree) {
    const groups = (0,collections/* groupBy */.$z)(tree.list(".", file_kinds/* isDependencyFolder */.Kk).filter(file_kinds/* isSql */.VT), (path) => (0,repo_paths/* dirname */.pD)(path));
    return [...groups]
        .sort(([, one], [, other]) => other.length - one.length)
        .slice(0, 3)
        .map(([folder]) => folder);
}

;// CONCATENATED MODULE: ./.build/migrations/find/index.js





const hasFiles = ({ migrations, settings }) => migrations.length > 0 || settings.baseline !== undefined;
/** A folder that is kept by a `.gitkeep` waits for its first migration. */
function isWaiting(tree, path) {
    const files = tree.list(path);
    return files.length > 0 && files.every((file) => (0,repo_paths/* basename */.P8)(file).startsWith("."));
}
/** Throws for a setting that matches nothing in any of the trees. */
async function requireMatches(trees, { migrations }, found) {
    for (const { path } of migrations) {
        const own = found.filter(({ settings }) => settings.path === path);
        if (!own.some(hasFiles) && !trees.some((tree) => isWaiting(tree, path)))
            throw new errors/* UsageError */.e(`migrations: ${path} matches no migration. Give a folder or a glob, from the repository's root.`);
    }
}
/** Some of these have no migrations, and only say why their files are ignored. */
async function findHistories(tree, scan, more = {}) {
    const isExcluded = (path) => scan.isExcluded(path) || scan.isSchema(path);
    const histories = [];
    for (const settings of [...scan.formerMigrations, ...scan.migrations])
        histories.push(...(await (0,locate/* locate */.x)(tree, settings, isExcluded)));
    if (!scan.discovers)
        return histories;
    const claimed = new Set(histories.flatMap(({ migrations }) => migrations.map(({ path }) => path)));
    const found = await discover(tree, { isExcluded, takesSamples: false, mysqlFolders: new Set(), ...more });
    return [
        ...histories,
        ...found.filter(({ migrations }) => migrations.length === 0 || migrations.some(({ path }) => !claimed.has(path))),
    ];
}
/** For a command that is about whole histories. Those of tests and examples count only when there is no other. */
async function requireHistories(tree, scan) {
    for (const takesSamples of [false, true]) {
        const histories = await findHistories(tree, scan, { takesSamples });
        await requireMatches([tree], scan, histories);
        if (histories.some(hasFiles) || !scan.discovers)
            return histories.filter(hasFiles);
    }
    const folders = likeliestFolders(tree);
    const hint = folders.length > 0 ? ` The most SQL files are in ${(0,base_text/* listed */.KE)(folders)}.` : "";
    throw new errors/* UsageError */.e(`No migrations were found for MySQL.${hint} Name their folder with \`migrations\`.`);
}


/***/ }),

/***/ 6844:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   w: () => (/* binding */ historiesIn),
/* harmony export */   x: () => (/* binding */ locate)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(4427);
/* harmony import */ var _repo_glob_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3917);
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(779);
/* harmony import */ var _dialects_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(863);
/* harmony import */ var _file_kinds_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(4456);
/* harmony import */ var _history_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(6166);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(2390);
/* harmony import */ var _readers_flyway_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(1409);
/* harmony import */ var _readers_liquibase_includes_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(1482);
/* harmony import */ var _roots_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(5765);










/** Flyway's Java migrations share a classpath folder with its SQL files, from another source tree. */
function classpathSiblings(tree, folder) {
    if (!folder.includes("src/main/resources/"))
        return [];
    return ["java", "kotlin"]
        .flatMap((language) => tree.list(folder.replace("src/main/resources/", `src/main/${language}/`)))
        .filter((path) => (0,_readers_flyway_js__WEBPACK_IMPORTED_MODULE_5__/* .isFlywayName */ .u)(path) && (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isNamedLikeCode */ .mu)(path));
}
/** The subfolder of `root` that a file is in, unless that is part of its version. */
function findTopic(path, root) {
    const [first = "", ...rest] = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_1__/* .below */ .Gz)(path, root).split("/");
    return rest.length === 0 || (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)(first) ? root : (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_1__/* .join */ .fj)(root, first);
}
/** One tool cannot hold a version twice, so subfolders that repeat one are histories of their own. So are those with a tool's own files. */
function holdsSeveral({ migrations, folder }) {
    const ups = migrations.filter(({ kind, version }) => kind === "up" && (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)(version));
    if (ups.some(({ path }) => findTopic(path, folder.path) === folder.path))
        return false;
    if (folder.names.some((name) => ((0,_roots_js__WEBPACK_IMPORTED_MODULE_7__/* .findMetadataRoot */ .ph)(name) ?? ".") !== ".") && !folder.names.some(_readers_liquibase_includes_js__WEBPACK_IMPORTED_MODULE_6__/* .isRootChangelog */ .Lr))
        return true;
    const topics = (files) => (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .unique */ .Am)(files.map(({ path }) => findTopic(path, folder.path)));
    return [...(0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .groupBy */ .$z)(ups, ({ version }) => version).values()].some((files) => topics(files).length > 1);
}
async function split(tree, settings, groups) {
    const histories = [];
    for (const folder of [...groups.keys()].sort())
        histories.push(...(await historiesIn(tree, settings, folder, groups.get(folder) ?? [])));
    return histories;
}
async function historiesIn(tree, settings, folder, paths) {
    const history = await (0,_history_js__WEBPACK_IMPORTED_MODULE_4__/* .arrangeHistory */ .zR)(tree, settings, folder, [...paths, ...classpathSiblings(tree, folder)]);
    const groups = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .groupBy */ .$z)(paths.filter((path) => !(0,_dialects_js__WEBPACK_IMPORTED_MODULE_2__/* .findDialectInPath */ .aw)(tree, folder, path)), (path) => findTopic(path, folder));
    groups.delete(folder);
    if (groups.size === 0 || !holdsSeveral(history))
        return [history];
    const parts = await split(tree, settings, groups);
    const foreign = [...history.ignored].filter(([path]) => !groups.has(findTopic(path, folder)));
    return [...parts, { ...history, migrations: [], ignored: new Map(foreign) }];
}
/** The history that a path names. A glob that matches folders of one name, one for each service, names several. */
async function locate(tree, settings, isExcluded) {
    const { folder, files, isGlob } = await (0,_repo_glob_js__WEBPACK_IMPORTED_MODULE_0__/* .filesMatching */ .N)(tree, settings.path);
    const paths = [...files.keys()].filter((path) => !isExcluded(path));
    if (isGlob) {
        const groups = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .groupBy */ .$z)(paths, (path) => {
            const matched = files.get(path) ?? folder;
            return matched !== folder && (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_1__/* .basename */ .P8)(matched)) ? (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_1__/* .dirname */ .pD)(matched) : matched;
        });
        const sharesName = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .unique */ .Am)([...groups.keys()].map((root) => (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_1__/* .basename */ .P8)(root))).length < groups.size;
        if (sharesName || groups.size === 1)
            return split(tree, settings, groups);
    }
    return historiesIn(tree, settings, folder, paths);
}


/***/ }),

/***/ 5765:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   FU: () => (/* binding */ groupByRoot),
/* harmony export */   On: () => (/* binding */ findNumberedRoot),
/* harmony export */   iC: () => (/* binding */ findConventionalRoot),
/* harmony export */   ph: () => (/* binding */ findMetadataRoot)
/* harmony export */ });
/* unused harmony export isMigrationFile */
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(4427);
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _repo_tree_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(887);
/* harmony import */ var _dialects_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(863);
/* harmony import */ var _file_kinds_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(4456);
/* harmony import */ var _history_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(6166);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(2390);
/* harmony import */ var _readers_flyway_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(1409);
/* harmony import */ var _readers_liquibase_includes_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(1482);
/* harmony import */ var _readers_plain_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(8861);










/** Folders that hold migrations in any language. */
const CONVENTIONAL = /^((db|sql|mysql|schema)[_-]?)?(migrat(e|ions?)|change-?logs?|drizzle|flyway|liquibase)$/i;
/** Folders that do where their files are SQL. */
const CONVENTIONAL_FOR_SQL = /(^|[._-])(migrations?|upgrades?|updates|versioned|deltas?|patches|evolutions)([._-]|$)/i;
/** Scripts that set up a container's empty database are numbered too. */
const CONTAINER_SETUP = /(^|\/)[^/]*init[._-]?db[^/]*\//i;
/** A tool's config file, and where it names the folder of migrations. */
const CONFIGS = [
    [/^flyway\.(conf|toml)$/, /filesystem:([^\s,"'\]]+)/g],
    [/^drizzle\.config\.\w+$/, /\bout["']?\s*:\s*["']([^"']+)/g],
    [/^atlas\.hcl$/, /\bdir\s*=\s*"file:\/\/([^"?]+)/g],
    [/^dbconfig\.ya?ml$/, /^\s*dir:\s*["']?([^\s"']+)/gm],
    [/^liquibase\.properties$/, /^\s*(?:liquibase\.command\.)?changeLogFile\s*[=:]\s*(\S+)\/[^\s/]+/gim],
];
/** The folder that a tool's own file belongs to. */
function findMetadataRoot(path) {
    const match = /(?:^|\/)(?:atlas\.sum|migration_lock\.toml|meta\/_journal\.json)$/.exec(path);
    return match ? path.slice(0, match.index) || "." : undefined;
}
const isMigrationFile = (path) => (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isSql */ .VT)(path) || (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isNamedLikeCode */ .mu)(path) || (0,_history_js__WEBPACK_IMPORTED_MODULE_4__/* .isClaimed */ .gg)(path);
function findConventionalRoot(path) {
    const isNamed = (name) => CONVENTIONAL.test(name) || ((0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isSql */ .VT)(path) && !(0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)(name) && CONVENTIONAL_FOR_SQL.test(name));
    return (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .foldersAbove */ .Zv)(path).find((folder) => isNamed((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(folder)));
}
/** The folder that a numbered file's history starts at: above its version folders, and a dialect's folder in them. */
function findNumberedRoot(path) {
    const own = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(path);
    let root = (0,_dialects_js__WEBPACK_IMPORTED_MODULE_2__/* .namesMysql */ .Ly)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(own)) && (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(own))) ? (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(own) : own;
    const isNumbered = (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path)) || (0,_readers_flyway_js__WEBPACK_IMPORTED_MODULE_5__/* .isFlywayName */ .u)(path) || (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(root));
    while ((0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(root)))
        root = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(root);
    return isNumbered ? root : undefined;
}
async function configuredRoots(tree, paths) {
    const roots = [];
    for (const path of paths.filter((one) => /(flyway|drizzle|atlas|dbconfig|liquibase)[.\w]*$/.test(one))) {
        const pattern = CONFIGS.find(([name]) => name.test((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path)))?.[1];
        if (pattern)
            for (const [, folder = ""] of (await (0,_repo_tree_js__WEBPACK_IMPORTED_MODULE_1__/* .readText */ .yR)(tree, path)).matchAll(pattern))
                roots.push((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .normalise */ .j7)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .join */ .fj)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(path), folder)));
    }
    return roots;
}
/** Groups a repository's files by the history that they seem to belong to. */
async function groupByRoot(tree, paths) {
    const files = paths.filter(isMigrationFile);
    // These own all that is below them.
    const named = new Set([
        ...files.flatMap((path) => findConventionalRoot(path) ?? []),
        ...paths.flatMap((path) => findMetadataRoot(path) ?? ((0,_readers_liquibase_includes_js__WEBPACK_IMPORTED_MODULE_6__/* .isRootChangelog */ .Lr)(path) ? findConventionalRoot(path) : undefined) ?? []),
        ...(await configuredRoots(tree, paths)),
    ]);
    named.delete(".");
    const findNamed = (folder) => [folder, ...(0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .foldersAbove */ .Zv)(folder)].findLast((one) => named.has(one));
    const roots = new Map();
    for (const [folder, own] of (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .groupBy */ .$z)(files, (path) => (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(path))) {
        const sql = own.filter((path) => (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isSql */ .VT)(path) && !CONTAINER_SETUP.test(path));
        const root = findNamed(folder) ?? sql.map(findNumberedRoot).find(Boolean);
        if (root)
            roots.set(folder, root);
        else if (sql[0] && (0,_readers_plain_js__WEBPACK_IMPORTED_MODULE_7__/* .findMarkedReader */ .$R)(await (0,_repo_tree_js__WEBPACK_IMPORTED_MODULE_1__/* .readText */ .yR)(tree, sql[0])))
            roots.set(folder, folder);
    }
    const groups = new Map();
    for (const [folder, own] of (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .groupBy */ .$z)(paths, (path) => (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(path))) {
        const root = roots.get(folder) ?? findNamed(folder);
        // Beside numbered files in a folder of no telling name, there may be anything.
        const belongs = (path) => named.has(root ?? "") ||
            !(0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isSql */ .VT)(path) ||
            findNumberedRoot(path) !== undefined ||
            !own.some((other) => (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isSql */ .VT)(other) && findNumberedRoot(other));
        if (root)
            for (const path of own.filter(belongs))
                (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_9__/* .append */ .BC)(groups, root, path);
    }
    return groups;
}


/***/ }),

/***/ 6166:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   PW: () => (/* binding */ IN_SUBFOLDER),
/* harmony export */   gg: () => (/* binding */ isClaimed),
/* harmony export */   zR: () => (/* binding */ arrangeHistory)
/* harmony export */ });
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _repo_tree_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(887);
/* harmony import */ var _dialects_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(863);
/* harmony import */ var _file_kinds_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(4456);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(2390);
/* harmony import */ var _readers_index_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(7619);
/* harmony import */ var _readers_plain_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(8861);







const isClaimed = (path) => _readers_index_js__WEBPACK_IMPORTED_MODULE_4__/* .READERS */ .H.some((reader) => reader.claims?.(path));
async function isCandidate(tree, path) {
    if ((0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isSql */ .VT)(path) || isClaimed(path) || (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isNamedLikeCode */ .mu)(path))
        return true;
    return (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .findLanguage */ .iG)(path) !== undefined && (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .readsLikeMigration */ .R7)(await (0,_repo_tree_js__WEBPACK_IMPORTED_MODULE_1__/* .readText */ .yR)(tree, path));
}
async function findReader(folder, format) {
    for (const reader of _readers_index_js__WEBPACK_IMPORTED_MODULE_4__/* .READERS */ .H)
        if (format ? reader.format === format : await reader.recognises(folder))
            return reader;
    return _readers_plain_js__WEBPACK_IMPORTED_MODULE_5__/* .plain */ .pj;
}
/** Makes a history of some files below `root`. */
async function arrangeHistory(tree, settings, root, paths) {
    const ignored = new Map();
    const snapshots = [];
    const hasNumbered = paths.some((path) => (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .below */ .Gz)(path, root).split("/").some(_order_js__WEBPACK_IMPORTED_MODULE_6__/* .isVersioned */ .at));
    let candidates = [];
    for (const path of paths.toSorted()) {
        const name = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .below */ .Gz)(path, root);
        const dialect = (0,_dialects_js__WEBPACK_IMPORTED_MODULE_2__/* .findDialectInPath */ .aw)(tree, root, path);
        if (path === settings.baseline)
            continue;
        if (!(await isCandidate(tree, path))) {
            if ((0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isNamedLikeMigration */ .NZ)(path) && !dialect && !/\.(go|[cm]?[jt]s|cs)$/.test(path))
                ignored.set(path, {
                    reason: "it is named like a migration, but its extension is not that of one",
                    warns: true,
                });
        }
        else if (dialect)
            ignored.set(path, { reason: `it is for ${dialect}` });
        else if (hasNumbered && (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_3__/* .isNamedLikeSnapshot */ .nB)(name))
            snapshots.push(path);
        else
            candidates.push({ path, name });
    }
    const folder = {
        path: root,
        candidates,
        names: paths.map((path) => (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .below */ .Gz)(path, root)),
        read: (name) => (0,_repo_tree_js__WEBPACK_IMPORTED_MODULE_1__/* .readText */ .yR)(tree, (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .join */ .fj)(root, name)),
        placeholders: settings.placeholders ?? {},
    };
    const reader = await findReader(folder, settings.format);
    const isNested = ({ name }) => name.includes("/");
    if (reader.readsOneLevel && candidates.some((file) => !isNested(file) && (0,_order_js__WEBPACK_IMPORTED_MODULE_6__/* .isVersioned */ .at)(file.name))) {
        for (const { path } of candidates.filter(isNested))
            ignored.set(path, IN_SUBFOLDER);
        candidates = candidates.filter((file) => !isNested(file));
    }
    const arranged = await reader.arrange({ ...folder, candidates });
    return {
        settings,
        folder,
        reader,
        snapshots,
        migrations: arranged.migrations,
        ignored: new Map([...ignored, ...(arranged.ignored ?? [])]),
    };
}
const IN_SUBFOLDER = { reason: "the tool does not look into subfolders", warns: true };


/***/ }),

/***/ 5525:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  tF: () => (/* binding */ loadMigration),
  V7: () => (/* binding */ readMigration),
  _8: () => (/* binding */ unreadFile)
});

// EXTERNAL MODULE: ./.build/base/source.js
var base_source = __webpack_require__(8741);
// EXTERNAL MODULE: ./.build/migrations/file-kinds.js
var file_kinds = __webpack_require__(4456);
// EXTERNAL MODULE: ./.build/base/limits.js
var limits = __webpack_require__(88);
// EXTERNAL MODULE: ./.build/migrations/dialects.js
var dialects = __webpack_require__(863);
// EXTERNAL MODULE: ./.build/migrations/text/split.js
var split = __webpack_require__(9684);
;// CONCATENATED MODULE: ./.build/migrations/text/go-template.js




const ACTION = /\{\{-?\s*(\/\*[\s\S]*?\*\/|[\s\S]*?)\s*-?\}\}/g;
const go_template_all = (values) => values.includes(false) ? false : values.includes(undefined) ? undefined : true;
const not = (value) => (value === undefined ? undefined : !value);
/** A field or a string that names a database, such as `.mysql`, `.IsPostgres` or `"sqlite3"`. */
function meansMysql(word) {
    const name = word.replace(/^\$?\.(is_?)?|"/gi, "");
    return /^mysql$/i.test(name) ? true : (0,dialects/* isDialectName */._L)(name) ? false : undefined;
}
/** Takes one call, up to its closing parenthesis, off the front of `words`. */
function takeCondition(words, depth = 0) {
    const operator = /^(and|or|not|eq|ne)$/.test(words[0] ?? "") ? words.shift() : undefined;
    const values = [];
    for (let word = words.shift(); word !== undefined && word !== ")"; word = words.shift())
        values.push(word === "(" && depth < limits/* LIMITS */.b.nesting ? takeCondition(words, depth + 1) : meansMysql(word));
    if (operator === "and")
        return go_template_all(values);
    if (operator === "or")
        return not(go_template_all(values.map(not)));
    if (operator === "not")
        return not(values[0]);
    if (operator === undefined)
        return values.length === 1 ? values[0] : undefined;
    const named = values.filter((value) => value !== undefined);
    return named.length === 0 ? undefined : named.includes(true) === (operator === "eq");
}
const holds = (condition) => takeCondition(condition.match(/[()]|[^\s()]+/g) ?? []);
/**
 * Renders a Go template for MySQL. A field becomes a placeholder. Of a condition that is not about the database, both
 * branches stay. A function that stands for whole statements is kept, and is reported as unread.
 */
function renderGoTemplate(source) {
    const { text } = source;
    if (!text.includes("{{") || (0,split/* matchesInCode */.K_)(text, String.raw `\{\{`).length === 0)
        return source;
    const edits = [];
    const open = [];
    let at = 0;
    let startsStatement = true;
    for (const match of text.matchAll(ACTION)) {
        const span = (0,base_source/* matchSpan */.OB)(match);
        const [, keyword, rest = ""] = /^(else if|if|else|end|range|with|define|block)\b(.*)/s.exec(match[1] ?? "") ?? [];
        const isShown = open.every((branch) => branch.isShown);
        const before = text
            .slice(at, span.start)
            .replace(/^[ \t]*(--|#).*|\/\*[\s\S]*?\*\//gm, "")
            .trim();
        if (isShown && before)
            startsStatement = before.endsWith(";");
        const replacement = keyword || !isShown ? "" : substitute(match, startsStatement);
        edits.push({ start: isShown ? span.start : at, end: span.end, text: replacement });
        at = span.end;
        if (!keyword)
            continue;
        const wasSettled = /^e/.test(keyword) && (open.pop()?.isSettled ?? false);
        const truth = keyword === "else" ? true : keyword.endsWith("if") ? holds(rest) : undefined;
        if (keyword !== "end")
            open.push({ isShown: !wasSettled && truth !== false, isSettled: wasSettled || truth === true });
    }
    // A branch that is never closed hides nothing.
    return open.length > 0 ? source : (0,base_source/* rewritten */.fm)(source, edits);
}
function substitute([whole, action = ""], startsStatement) {
    if (/^\/\*|^\$\w+\s*:?=/.test(action))
        return "";
    return startsStatement ? `${whole};` : `\${${action.replace(/\W+/g, "_").replace(/^_|_$/g, "").slice(0, 100)}}`;
}

// EXTERNAL MODULE: ./.build/migrations/text/placeholders.js
var placeholders = __webpack_require__(4140);
;// CONCATENATED MODULE: ./.build/migrations/load.js




/** An `include` in a changelog, an acceptance or spacing changes nothing that a migration in code does itself. */
const essence = (text) => text.replace(/<include(All)?\b[^>]*>|^.*(\binclude(All)?"?:|\b(file|path|relativeToChangelogFile)"?:|syncguard-accept).*|\s+/gm, "");
const unreadFile = (source, unread) => ({
    source,
    sets: [
        {
            id: "",
            repeatable: false,
            up: [{ kind: "unread", at: source.whole, identity: essence(source.text), ...unread }],
            down: [],
        },
    ],
});
async function readMigration({ path, kind }, { text, problem }, { reader, folder }) {
    const source = new base_source/* Source */.kL(path, text ?? "");
    if (problem)
        return unreadFile(source, { cause: "file", detail: problem });
    const language = (0,file_kinds/* findLanguage */.iG)(path);
    if (language && !reader.claims?.(path))
        return unreadFile(source, { cause: "code", detail: language });
    const sets = await reader.read((0,file_kinds/* isSql */.VT)(path) ? (0,placeholders/* fillPlaceholders */.C)(renderGoTemplate(source), folder.placeholders) : source, folder);
    return { source, sets: kind === "down" ? sets.map((set) => ({ ...set, up: [], down: set.up })) : sets };
}
/** A merged file has run, whatever its encoding, so it is read as far as it can be decoded. */
async function loadMigration(tree, migration, history, isMerged) {
    const content = await tree.read(migration.path);
    return readMigration(migration, isMerged && content.text !== undefined ? { text: content.text } : content, history);
}


/***/ }),

/***/ 2390:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   VW: () => (/* binding */ sortedBy),
/* harmony export */   XX: () => (/* binding */ naturalKey),
/* harmony export */   at: () => (/* binding */ isVersioned),
/* harmony export */   fm: () => (/* binding */ inTextOrder),
/* harmony export */   tP: () => (/* binding */ leadingVersion)
/* harmony export */ });
/* unused harmony export compareText */
const compareText = (one, other) => (one < other ? -1 : one > other ? 1 : 0);
/** Versions can have 20 digits and more, so numbers are compared as padded text. */
const WIDTH = 32;
const padded = (digits) => digits.replace(/^0+(?=.)/, "").padStart(WIDTH, "0");
/** Sorts as text into natural order: `2` before `10`, and `1_x` before `1.1_x`. */
const naturalKey = (name) => name
    .toLowerCase()
    .replace(/(^|\/)v(?=\d)/g, "$1")
    .replace(/\d+/g, padded)
    .replace(/(?<=\d)\.(?=\d)/g, "~")
    .replaceAll("/", "\0");
function sortedBy(items, toKey) {
    return items
        .map((item) => ({ item, key: toKey(item) }))
        .sort((one, other) => compareText(one.key, other.key))
        .map(({ item }) => item);
}
const isVersioned = (name) => /^v?\d/i.test(name);
/** The number that a name starts with, without leading zeros. */
const leadingVersion = (name) => /^v?(\d+(?:[.-]\d+(?![a-z\d]))*)/i.exec(name)?.[1]?.replace(/(?<!\d)0+(?=\d)/g, "");
const inTextOrder = (migrations) => sortedBy(migrations, ({ path }) => path);


/***/ }),

/***/ 8978:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   E: () => (/* binding */ dbmate),
/* harmony export */   S: () => (/* binding */ DBMATE_UP)
/* harmony export */ });
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(2390);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(9684);
/* harmony import */ var _marked_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6841);



const DBMATE_UP = /^--[ \t]*migrate:up\b/m;
const dbmate = {
    format: "dbmate",
    readsOneLevel: true,
    recognises: (folder) => (0,_marked_js__WEBPACK_IMPORTED_MODULE_1__/* .isMarked */ .r)(folder, DBMATE_UP),
    arrange: (folder) => ({ migrations: (0,_order_js__WEBPACK_IMPORTED_MODULE_2__/* .inTextOrder */ .fm)((0,_marked_js__WEBPACK_IMPORTED_MODULE_1__/* .forwardSteps */ .X)(folder)) }),
    read: async (file) => (0,_text_split_js__WEBPACK_IMPORTED_MODULE_0__/* .cutAtDirectives */ .OW)(file, /^--[ \t]*migrate:(up|down)(?!\S).*/gm, "sent"),
};


/***/ }),

/***/ 2603:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   BI: () => (/* binding */ readDrizzle),
/* harmony export */   SL: () => (/* binding */ BREAKPOINT),
/* harmony export */   fd: () => (/* binding */ drizzle)
/* harmony export */ });
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9684);
/* harmony import */ var _marked_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(6841);



const JOURNAL = "meta/_journal.json";
/** Drizzle splits on this text wherever it stands. To MySQL it is no comment. */
const BREAKPOINT = "--> statement-breakpoint";
const readDrizzle = async (file) => (0,_text_split_js__WEBPACK_IMPORTED_MODULE_1__/* .cutAtDirectives */ .OW)(file, new RegExp(BREAKPOINT, "g"));
const drizzle = {
    format: "drizzle",
    recognises: ({ names }) => names.includes(JOURNAL),
    findDialect: async ({ read }) => /"dialect"\s*:\s*"(\w+)"/.exec(await read(JOURNAL))?.[1],
    async arrange(folder) {
        const tags = [...(await folder.read(JOURNAL)).matchAll(/"tag"\s*:\s*"([^"]*)"/g)];
        const positions = new Map(tags.map(([, tag], index) => [tag, index]));
        const position = ({ path }) => positions.get((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path, ".sql")) ?? tags.length;
        // A file that the journal lacks is still reviewed, since the journal may follow in a later commit.
        return { migrations: (0,_marked_js__WEBPACK_IMPORTED_MODULE_2__/* .forwardSteps */ .X)(folder).sort((one, other) => position(one) - position(other)) };
    },
    read: readDrizzle,
};


/***/ }),

/***/ 1409:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   T: () => (/* binding */ flyway),
/* harmony export */   u: () => (/* binding */ isFlywayName)
/* harmony export */ });
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _file_kinds_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4456);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2390);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9684);




const VERSIONED = /^([VUB])(\d+(?:[._]\d+)*)(?:__.*)?\.\w+$/;
/** The callbacks of `migrate`, which validates first. */
const BEFORE = /^(before(Connect|Validate|Migrate|EachMigrate(Statement)?)|after(Connect|Validate))(__.*)?\.\w+$/;
const AFTER = /^(beforeRepeatables|after(EachMigrate(Statement)?|Migrate(Applied)?|Versioned))(__.*)?\.\w+$/;
const ON_ERROR = /^after(Validate|Migrate|EachMigrate(Statement)?)Error(__.*)?\.\w+$/;
const OTHER_CALLBACK = /^(before|after)[A-Z]\w+(__.*)?\.\w+$/;
const isFlywayName = (path) => /^([VUB]\d+([._]\d+)*|R)__/.test((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path));
/** `1_2`, `1.2` and `01.2.0` are one version. */
const canonicalVersion = (text) => text
    .replaceAll("_", ".")
    .replace(/(?<!\d)0+(?=\d)/g, "")
    .replace(/(\.0)+$/, "");
/** A baseline migration stands for the versions up to its own, and runs only where none of them has. */
function usedBaseline(files) {
    const first = files.find(({ prefix }) => prefix === "V");
    const isEarlier = ({ version }) => !first || (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .naturalKey */ .XX)(version) < (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .naturalKey */ .XX)(first.version);
    return files.filter((file) => file.prefix === "B" && isEarlier(file)).at(-1);
}
async function findOmission({ names, read }, name) {
    const own = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name);
    if ((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .folderNames */ .Hw)(name).some((folder) => folder.startsWith(".")))
        return { reason: "Flyway passes over hidden folders" };
    if (names.includes(`${name}.conf`) && /^\s*shouldExecute\s*=\s*false\s*$/im.test(await read(`${name}.conf`)))
        return { reason: "its `.conf` file switches it off" };
    // A migration in code may be named freely, or belong to another tool.
    if (!(0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_1__/* .isSql */ .VT)(name) || [VERSIONED, /^R__/, BEFORE, AFTER, ON_ERROR].some((pattern) => pattern.test(own)))
        return undefined;
    if (OTHER_CALLBACK.test(own))
        return { reason: "it is a callback that `migrate` does not run" };
    const hint = (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .isVersioned */ .at)(own) ? ", with a capital V and two underscores" : "";
    return { reason: `Flyway runs only files named like \`V1__name.sql\`${hint}`, warns: true };
}
async function arrangeFlyway(folder) {
    const versioned = [];
    const others = [];
    const ignored = new Map();
    const settings = { ...folder, names: folder.names.filter((name) => name.endsWith(".conf")) };
    for (const { path, name } of folder.candidates) {
        const omission = await findOmission(settings, name);
        const [, prefix, version] = VERSIONED.exec((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name)) ?? [];
        if (omission)
            ignored.set(path, omission);
        else if (prefix && version)
            versioned.push({ path, prefix, version: canonicalVersion(version), kind: prefix === "U" ? "down" : "up" });
        else
            others.push({ path, version: (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name), kind: "repeatable" });
    }
    const files = (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .sortedBy */ .VW)(versioned, ({ version }) => (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .naturalKey */ .XX)(version));
    const baseline = usedBaseline(files);
    for (const file of files)
        if (file.prefix === "B" && file !== baseline)
            ignored.set(file.path, { reason: "Flyway runs a baseline only on an empty database", warns: true });
    // Repeatable files sort by their description, in which an underscore is a space.
    const rest = (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .sortedBy */ .VW)(others, ({ version }) => version.replace(/\.\w+$/, "").replaceAll("_", " "));
    const isFirst = ({ version }) => BEFORE.test(version);
    const migrations = [
        ...rest.filter(isFirst),
        ...files.filter(({ path }) => !ignored.has(path)),
        ...rest.filter((file) => !isFirst(file)),
    ];
    return { migrations, ignored };
}
const flyway = {
    format: "flyway",
    needsOrder: true,
    recognises({ candidates }) {
        const named = candidates.filter(({ name }) => isFlywayName(name)).length;
        return named > 0 && named >= candidates.filter(({ name }) => /^\d/.test((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name))).length;
    },
    arrange: arrangeFlyway,
    async read(file) {
        const name = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(file.path);
        const always = BEFORE.test(name) ? "before" : AFTER.test(name) ? "after" : undefined;
        return (0,_text_split_js__WEBPACK_IMPORTED_MODULE_2__/* .wholeFile */ .AA)(file).map((set) => ({ ...set, always }));
    },
};


/***/ }),

/***/ 4627:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   A9: () => (/* binding */ golangMigrate),
/* harmony export */   NT: () => (/* binding */ isUpDownName),
/* harmony export */   wX: () => (/* binding */ upAndDownFiles)
/* harmony export */ });
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _file_kinds_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4456);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2390);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9684);




const isUpDownName = (path) => /^v?\d.*\.(up|down)\.\w+$/i.test((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path));
/** One `.up.sql` and one `.down.sql` file for each version, in no order. */
function upAndDownFiles({ candidates }) {
    const migrations = [];
    const ignored = new Map();
    for (const { path, name } of candidates) {
        if ((0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_1__/* .isSql */ .VT)(name) && !isUpDownName(name))
            ignored.set(path, { reason: "the tool runs only files named like `1_name.up.sql`", warns: true });
        else
            migrations.push({
                path,
                version: (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .leadingVersion */ .tP)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name)) ?? name,
                kind: /\.down\.\w+$/i.test(name) ? "down" : "up",
            });
    }
    return { migrations, ignored };
}
const golangMigrate = {
    format: "golang-migrate",
    needsOrder: true,
    readsOneLevel: true,
    recognises({ candidates }) {
        const named = candidates.filter(({ name }) => isUpDownName(name)).length;
        return named > 0 && named * 2 >= candidates.filter(({ name }) => /^\d[^/]*$/.test(name)).length;
    },
    arrange(folder) {
        const { migrations, ignored } = upAndDownFiles(folder);
        return { migrations: (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .sortedBy */ .VW)(migrations, ({ path }) => (0,_order_js__WEBPACK_IMPORTED_MODULE_3__/* .naturalKey */ .XX)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path))), ignored };
    },
    read: async (file) => (0,_text_split_js__WEBPACK_IMPORTED_MODULE_2__/* .wholeFile */ .AA)(file, "sent"),
};


/***/ }),

/***/ 1946:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   _: () => (/* binding */ goose),
/* harmony export */   s: () => (/* binding */ GOOSE_UP)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _text_placeholders_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4140);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9684);
/* harmony import */ var _marked_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(6841);




const GOOSE_UP = /^[ \t]*--[ \t]*\+goose[ \t]+up\b/im;
const DIRECTIVE = /^[ \t]*--[ \t]*\+goose[ \t]+(up|down|StatementBegin|StatementEnd)[ \t]*$/gim;
const SWITCH_OR_VARIABLE = /^[ \t]*--[ \t]*\+goose[ \t]+envsub[ \t]+(on|off)\b|\$(?:([a-z_]\w*)|\{(\w+)[:?-][^}\n]*\})/gim;
/** Under ENVSUB, `$NAME` and `${NAME:-default}` are placeholders too. */
function withPlainPlaceholders(file) {
    const edits = [];
    let isOn = false;
    for (const match of file.text.matchAll(SWITCH_OR_VARIABLE)) {
        if (match[1])
            isOn = /on/i.test(match[1]);
        else if (isOn)
            edits.push({ ...(0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .matchSpan */ .OB)(match), text: `\${${match[2] ?? match[3]}}` });
    }
    return (0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .rewritten */ .fm)(file, edits);
}
const goose = {
    format: "goose",
    needsOrder: true,
    readsOneLevel: true,
    recognises: (folder) => (0,_marked_js__WEBPACK_IMPORTED_MODULE_3__/* .isMarked */ .r)(folder, GOOSE_UP),
    arrange: (folder) => ({ migrations: (0,_marked_js__WEBPACK_IMPORTED_MODULE_3__/* .forwardSteps */ .X)(folder) }),
    read: async (file, { placeholders }) => (0,_text_split_js__WEBPACK_IMPORTED_MODULE_2__/* .cutAtDirectives */ .OW)((0,_text_placeholders_js__WEBPACK_IMPORTED_MODULE_1__/* .fillPlaceholders */ .C)(withPlainPlaceholders(file), placeholders), DIRECTIVE, "lines stripped"),
};


/***/ }),

/***/ 7619:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  H: () => (/* binding */ READERS)
});

// EXTERNAL MODULE: ./.build/base/source.js
var source = __webpack_require__(8741);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/replay/operation.js
var operation = __webpack_require__(273);
// EXTERNAL MODULE: ./.build/repo/paths.js
var paths = __webpack_require__(779);
// EXTERNAL MODULE: ./.build/migrations/order.js
var order = __webpack_require__(2390);
// EXTERNAL MODULE: ./.build/migrations/text/split.js
var split = __webpack_require__(9684);
// EXTERNAL MODULE: ./.build/migrations/readers/marked.js
var marked = __webpack_require__(6841);
// EXTERNAL MODULE: ./.build/migrations/readers/plain.js
var plain = __webpack_require__(8861);
;// CONCATENATED MODULE: ./.build/migrations/readers/atlas.js








const directive = (text, name) => new RegExp(`^-- atlas:${name}\\b[ \\t]*(.*)`, "m").exec(/^(?:--.*\r?\n?)*/.exec(text)?.[0] ?? "")?.[1];
/** The parts of an archive, which start at lines such as `-- down.sql --`. Checks only read. */
function archived(file) {
    const heads = [...file.text.matchAll(/^-- (\S+) --[ \t]*$/gm)];
    const named = (name) => heads.flatMap((head, index) => head[1] === name ? { start: (0,source/* matchSpan */.OB)(head).end, end: heads[index + 1]?.index ?? file.text.length } : []);
    return { up: heads.length > 0 ? named("migration.sql") : [file.whole], down: named("down.sql") };
}
const atlas = {
    format: "atlas",
    needsOrder: true,
    readsOneLevel: true,
    recognises: ({ names }) => names.includes("atlas.sum"),
    async arrange(folder) {
        const migrations = [];
        const ignored = new Map();
        for (const step of (0,order/* inTextOrder */.fm)((0,marked/* forwardSteps */.X)(folder))) {
            const isPassedOver = migrations.length > 0 &&
                directive(await folder.read((0,paths/* below */.Gz)(step.path, folder.path)), "checkpoint") !== undefined;
            if (isPassedOver)
                ignored.set(step.path, { reason: "Atlas runs a checkpoint only on an empty database" });
            else
                migrations.push(step);
        }
        return { migrations, ignored };
    },
    async read(file, folder) {
        // Atlas also keeps folders in the layouts of other tools.
        const other = (0,plain/* findMarkedReader */.$R)(file.text);
        if (other)
            return other.read(file, folder);
        const delimiter = directive(file.text, "delimiter")?.trim();
        const terminator = delimiter && (0,base_text/* escapeRegExp */.Nt)(delimiter).replaceAll("\\\\n", "\\r?\\n");
        const toOperations = (spans) => spans
            .flatMap((span) => (terminator ? (0,split/* splitAt */.gI)(file, span, terminator) : span))
            .map((span) => (0,operation/* sqlOperation */.Su)(file, (0,source/* bare */.$B)(span)));
        const { up, down } = directive(file.text, "txtar") === undefined ? { up: [file.whole], down: [] } : archived(file);
        return [{ id: "", repeatable: false, up: toOperations(up), down: toOperations(down) }];
    },
};

// EXTERNAL MODULE: ./.build/migrations/readers/dbmate.js
var dbmate = __webpack_require__(8978);
// EXTERNAL MODULE: ./.build/migrations/readers/drizzle.js
var drizzle = __webpack_require__(2603);
// EXTERNAL MODULE: ./.build/migrations/readers/flyway.js
var flyway = __webpack_require__(1409);
// EXTERNAL MODULE: ./.build/migrations/readers/golang-migrate.js
var golang_migrate = __webpack_require__(4627);
// EXTERNAL MODULE: ./.build/migrations/readers/goose.js
var goose = __webpack_require__(1946);
// EXTERNAL MODULE: ./.build/migrations/readers/liquibase/index.js
var liquibase = __webpack_require__(3431);
;// CONCATENATED MODULE: ./.build/migrations/readers/pop.js




/** Pop puts a dialect and `autocommit` before the direction. */
const DIALECT = /\.(mysql|mariadb|postgres(?:ql)?|pgx?|cockroach(?:db)?|crdb|sqlite3?)(?:\.autocommit)?\.(?:up|down)\.\w+$/i;
const findSuffix = (path) => DIALECT.exec(path)?.[1]?.toLowerCase();
const toKey = ({ version, kind }) => `${version} ${kind}`;
const pop = {
    format: "pop",
    recognises: ({ candidates }) => candidates.some(({ name }) => (0,golang_migrate/* isUpDownName */.NT)(name) && (DIALECT.test(name) || /\.fizz$|\.autocommit\./.test(name))),
    arrange(folder) {
        const { migrations, ignored } = (0,golang_migrate/* upAndDownFiles */.wX)(folder);
        const forMysql = new Set(migrations.filter(({ path }) => findSuffix(path) === "mysql").map(toKey));
        for (const migration of migrations) {
            const dialect = findSuffix(migration.path);
            if (dialect ? dialect !== "mysql" : forMysql.has(toKey(migration)))
                ignored.set(migration.path, {
                    reason: dialect ? `it is for ${dialect}` : "its version has a file of its own for MySQL",
                });
        }
        // Versions are compared as text. Pop writes fourteen digits or more, so shorter ones are another tool's numbers.
        const toOrder = ({ path }) => (0,paths/* basename */.P8)(path).replace(/^v?(\d+)/i, (_, digits) => `${digits.padStart(14, "0")} `);
        return {
            migrations: (0,order/* sortedBy */.VW)(migrations.filter(({ path }) => !ignored.has(path)), toOrder),
            ignored,
        };
    },
    read: async (file) => (0,split/* wholeFile */.AA)(file, "sent"),
};

// EXTERNAL MODULE: ./.build/migrations/file-kinds.js
var file_kinds = __webpack_require__(4456);
;// CONCATENATED MODULE: ./.build/migrations/readers/prisma.js



const NAME = /^[^/]+\/(migration|down)\.sql$/;
/** One folder for each migration. Newer versions of Drizzle have this layout too. */
const prisma = {
    format: "prisma",
    recognises: ({ names }) => names.some((name) => /^[^/]+\/migration\.sql$/.test(name)),
    findDialect: async ({ read }) => /^provider\s*=\s*"(\w+)"/m.exec(await read("migration_lock.toml"))?.[1] ??
        /datasource\s+\w+\s*\{[^}]*?\bprovider\s*=\s*"(\w+)"/.exec(await read("../schema.prisma"))?.[1],
    arrange({ candidates }) {
        const migrations = [];
        const ignored = new Map();
        for (const { path, name } of candidates) {
            if (NAME.test(name) || !(0,file_kinds/* isSql */.VT)(name))
                migrations.push({ path, version: (0,paths/* dirname */.pD)(name), kind: name.endsWith("/down.sql") ? "down" : "up" });
            else
                ignored.set(path, { reason: "Prisma runs only the `migration.sql` of each folder", warns: true });
        }
        return { migrations: migrations.sort((one, other) => one.version.localeCompare(other.version, "en")), ignored };
    },
    read: drizzle/* readDrizzle */.BI,
};

// EXTERNAL MODULE: ./.build/migrations/readers/sql-migrate.js
var sql_migrate = __webpack_require__(489);
;// CONCATENATED MODULE: ./.build/migrations/readers/index.js











/** In the order in which they are asked whether a folder is theirs. */
const READERS = [
    drizzle/* drizzle */.fd,
    prisma,
    liquibase/* liquibase */._,
    pop,
    golang_migrate/* golangMigrate */.A9,
    flyway/* flyway */.T,
    atlas,
    goose/* goose */._,
    dbmate/* dbmate */.E,
    sql_migrate/* sqlMigrate */.O,
    plain/* plain */.pj,
];


/***/ }),

/***/ 1637:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  s: () => (/* binding */ LIQUIBASE_HEADER),
  N: () => (/* binding */ readFormattedSql)
});

// EXTERNAL MODULE: ./.build/base/source.js
var base_source = __webpack_require__(8741);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/replay/operation.js
var operation = __webpack_require__(273);
// EXTERNAL MODULE: ./.build/migrations/text/placeholders.js
var placeholders = __webpack_require__(4140);
// EXTERNAL MODULE: ./.build/migrations/text/split.js
var split = __webpack_require__(9684);
// EXTERNAL MODULE: ./.build/sql/names.js
var names = __webpack_require__(1385);
;// CONCATENATED MODULE: ./.build/migrations/readers/liquibase/dbms.js

/** Whether a `dbms` attribute lets something run on MySQL. A placeholder without a value may. */
function includesMysql(dbms) {
    const systems = dbms
        ?.toLowerCase()
        .split(/[,\s]+/)
        .filter(Boolean) ?? [];
    const named = systems.filter((system) => !system.startsWith("!"));
    return (!systems.includes("!mysql") &&
        (named.length === 0 || named.some((name) => name === "mysql" || name === "all" || (0,names/* hasPlaceholder */.Kc)(name))));
}
/** Liquibase goes by the driver, and MariaDB's is also used for MySQL. */
const omittedFor = (dbms, at) => /(?<!!)\bmariadb\b/i.test(dbms ?? "") && !includesMysql(dbms)
    ? [
        {
            kind: "omitted",
            at,
            identity: "",
            reason: "its `dbms` is MariaDB. Add `mysql` there if it runs on this database",
        },
    ]
    : [];

;// CONCATENATED MODULE: ./.build/migrations/readers/liquibase/formatted-sql.js






const LIQUIBASE_HEADER = /^[ \t]*--[ \t]*liquibase[ \t]*formatted\b/im;
/** A changeset's first line, a line of its rollback, or a `/* liquibase rollback` block. */
const DIRECTIVE = /^[ \t]*--[ \t]*(changeset|rollback)(?:[ \t]+(.*))?$|^[ \t]*\/\*[ \t]*liquibase[ \t]+rollback\b([\s\S]*?)(?:\*\/|(?![\s\S]))/gim;
const attribute = (header, name) => new RegExp(`\\s${name}:[ \\t]*("[^"]*"|[^\\s,]+(?:,[ \\t]*[^\\s,]+)*)`, "i").exec(header)?.[1]?.replaceAll('"', "");
const IGNORED_LINES = /^[ \t]*--[ \t]*ignoreLines:[ \t]*(?:(\d+)|start\b[\s\S]*?(?:--[ \t]*ignoreLines:[ \t]*end|(?![\s\S])))/gim;
/** Besides a semicolon, these end a statement. */
const DEFAULT_TERMINATOR = String.raw `^(?:/|GO)[ \t]*$`;
const runsOnMysql = (header) => includesMysql(attribute(header, "dbms"));
/** The first value of a property counts. */
function properties(text) {
    const lines = (text.match(/^[ \t]*--[ \t]*property[ \t].*/gim) ?? []).filter(runsOnMysql);
    return Object.fromEntries(lines.reverse().map((line) => [attribute(line, "name") ?? "", attribute(line, "value") ?? ""]));
}
function withoutIgnoredLines(source) {
    const edits = [...source.text.matchAll(IGNORED_LINES)].map((match) => {
        const { start, end } = (0,base_source/* matchSpan */.OB)(match);
        const lines = new RegExp(`.*(?:\\r?\\n.*){0,${match[1] ?? 0}}`, "y");
        lines.lastIndex = end;
        return { start, end: end + (lines.exec(source.text)?.[0].length ?? 0), text: "" };
    });
    return (0,base_source/* rewritten */.fm)(source, edits);
}
function findTerminator(header) {
    // The delimiter is a regular expression, in practice a literal with escapes and line anchors.
    const delimiter = attribute(header, "endDelimiter")?.replace(/\\[nrs]\*?|\\(?=\W)/g, "");
    if (!delimiter || delimiter === ";")
        return DEFAULT_TERMINATOR;
    const pattern = (0,base_text/* escapeRegExp */.Nt)(delimiter);
    if (/^\w/.test(delimiter))
        return String.raw `\b${pattern}[ \t]*$`;
    return delimiter.length > 1 ? pattern : String.raw `^${pattern}|${pattern}[ \t]*$`;
}
const isSet = (header, name) => attribute(header, name)?.toLowerCase() === "true";
/** Undefined for a changeset that does not run. */
function startChangeSet(header) {
    if (!runsOnMysql(header) || isSet(header, "ignore"))
        return undefined;
    const id = /^("[^"]*"|[^:]*):\s*("[^"]*"|\S*)/.exec(header)?.[0] ?? header;
    const always = isSet(header, "runAlways") ? "after" : undefined;
    return { id, repeatable: always !== undefined || isSet(header, "runOnChange"), always, up: [], down: [] };
}
function readFormattedSql(file) {
    const source = withoutIgnoredLines((0,placeholders/* fillPlaceholders */.C)(file, properties(file.text)));
    const { text } = source;
    // Rollbacks stand in comments, so they are read from a text whose comment marks are blanked.
    const marks = [...text.matchAll(/^[ \t]*--[ \t]*rollback\b/gim)];
    const uncommented = (0,base_source/* rewritten */.fm)(source, marks.map((mark) => ({ ...(0,base_source/* matchSpan */.OB)(mark), text: " ".repeat(mark[0].length) })));
    let set = { id: "", repeatable: false, up: [], down: [] };
    const sets = [set];
    let header = "";
    let start = 0;
    const close = (end) => {
        const comments = attribute(header, "stripComments")?.toLowerCase() === "false" ? "sent" : "stripped";
        for (const span of (0,split/* splitAt */.gI)(source, { start, end }, findTerminator(header)))
            set?.up.push((0,operation/* sqlOperation */.Su)(source, { ...span, comments }));
    };
    for (const match of text.matchAll(DIRECTIVE)) {
        const [whole, keyword, rest = "", block] = match;
        close(match.index);
        start = (0,base_source/* matchSpan */.OB)(match).end;
        if (keyword?.toLowerCase() === "changeset") {
            header = rest;
            set = startChangeSet(header);
            const at = { source, ...(0,base_source/* matchSpan */.OB)(match) };
            sets.push(set ?? { id: `${header} omitted`, repeatable: false, up: omittedFor(attribute(header, "dbms"), at), down: [] });
        }
        else if (set) {
            const end = start - (block !== undefined && whole.endsWith("*/") ? 2 : 0);
            const previous = set.down.at(-1)?.at;
            const continues = previous && text.slice(previous.end, match.index).trim() === "";
            if (continues)
                set.down.pop();
            set.down.push((0,operation/* sqlOperation */.Su)(uncommented, { start: continues ? previous.start : end - (block ?? rest).length, end }));
        }
    }
    close(text.length);
    return sets;
}


/***/ }),

/***/ 1482:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   DB: () => (/* binding */ findPosition),
/* harmony export */   Lr: () => (/* binding */ isRootChangelog),
/* harmony export */   Zd: () => (/* binding */ includedPositions)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4427);
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);


const isRootChangelog = (name) => /(change-?log|master)[^/]*\.(xml|ya?ml|json)$/i.test(name);
const INCLUDED = /\b(?:file|path)["']?\s*[=:]\s*["']?([^\s"'<>,]+)/g;
/** The files and folders that the changelogs include, in order, with nested changelogs in their place. */
async function includes({ names, read }) {
    const changelogs = names.filter((name) => /\.(xml|ya?ml|json)$/.test(name));
    const visited = new Set();
    const found = [];
    const visit = async (changelog) => {
        if (visited.has(changelog))
            return;
        visited.add(changelog);
        for (const [, target = ""] of (await read(changelog)).matchAll(INCLUDED)) {
            const path = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .join */ .fj)(target.replace(/^classpath\*?:/, "")).replace(/^(\.\.\/|\/)+|\/$/g, "");
            found.push(path);
            const nested = changelogs.find((name) => `/${name}`.endsWith(`/${path}`) || path.endsWith(`/${name}`));
            if (nested)
                await visit(nested);
        }
    };
    const rank = (name) => name.split("/").length * 2 - Number(/master|root/i.test((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name)));
    for (const root of names.filter(isRootChangelog).sort((one, other) => rank(one) - rank(other)))
        await visit(root);
    return found;
}
const includedPositions = async (folder) => new Map((0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .unique */ .Am)(await includes(folder)).map((path, index) => [path, index]));
/** An include may start at any folder above, and names the file or its folder. The longest match counts. */
function findPosition(positions, path) {
    const endings = (whole) => whole.split("/").map((_, index, parts) => parts.slice(index).join("/"));
    return positions.get([path, ...(0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .foldersAbove */ .Zv)(path)].flatMap(endings).find((ending) => positions.has(ending)) ?? "\0");
}


/***/ }),

/***/ 3431:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   _: () => (/* binding */ liquibase)
/* harmony export */ });
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(2390);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(9684);
/* harmony import */ var _marked_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6841);
/* harmony import */ var _formatted_sql_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(1637);
/* harmony import */ var _includes_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(1482);





const liquibase = {
    format: "liquibase",
    recognises: (folder) => folder.names.some(_includes_js__WEBPACK_IMPORTED_MODULE_3__/* .isRootChangelog */ .Lr) || (0,_marked_js__WEBPACK_IMPORTED_MODULE_1__/* .isMarked */ .r)(folder, _formatted_sql_js__WEBPACK_IMPORTED_MODULE_2__/* .LIQUIBASE_HEADER */ .s),
    async arrange(folder) {
        const positions = await (0,_includes_js__WEBPACK_IMPORTED_MODULE_3__/* .includedPositions */ .Zd)(folder);
        const position = ({ path }) => (0,_includes_js__WEBPACK_IMPORTED_MODULE_3__/* .findPosition */ .DB)(positions, path) ?? positions.size;
        const files = folder.candidates.map(({ path, name }) => ({
            path,
            version: name,
            kind: /(^|[/._-])rollbacks?[/._-]/i.test(name) && (0,_includes_js__WEBPACK_IMPORTED_MODULE_3__/* .findPosition */ .DB)(positions, path) === undefined ? "down" : "up",
        }));
        // `includeAll` sorts paths as text. A file that no changelog seems to include is still reviewed, after the others.
        const sorted = positions.size > 0 ? (0,_order_js__WEBPACK_IMPORTED_MODULE_4__/* .inTextOrder */ .fm)(files) : (0,_order_js__WEBPACK_IMPORTED_MODULE_4__/* .sortedBy */ .VW)(files, ({ version }) => (0,_order_js__WEBPACK_IMPORTED_MODULE_4__/* .naturalKey */ .XX)(version));
        return { migrations: sorted.sort((one, other) => position(one) - position(other)) };
    },
    read: async (file) => (_formatted_sql_js__WEBPACK_IMPORTED_MODULE_2__/* .LIQUIBASE_HEADER */ .s.test(file.text) ? (0,_formatted_sql_js__WEBPACK_IMPORTED_MODULE_2__/* .readFormattedSql */ .N)(file) : (0,_text_split_js__WEBPACK_IMPORTED_MODULE_0__/* .wholeFile */ .AA)(file, "stripped")),
    knowsByPath: (text) => !/logicalFilePath/i.test(text),
};


/***/ }),

/***/ 6841:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   X: () => (/* binding */ forwardSteps),
/* harmony export */   r: () => (/* binding */ isMarked)
/* harmony export */ });
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _file_kinds_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4456);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(2390);



/** Whether a folder's first or last SQL file bears a tool's marker. */
async function isMarked({ candidates, read }, marker) {
    const files = candidates.filter(({ name }) => (0,_file_kinds_js__WEBPACK_IMPORTED_MODULE_1__/* .isSql */ .VT)(name));
    for (const file of [files.at(-1), files[0]])
        if (file && marker.test(await read(file.name)))
            return true;
    return false;
}
/** For the tools that mark up and down inside a file: every file is a step forward, whatever its name. */
const forwardSteps = ({ candidates }) => (0,_order_js__WEBPACK_IMPORTED_MODULE_2__/* .sortedBy */ .VW)(candidates, ({ name }) => (0,_order_js__WEBPACK_IMPORTED_MODULE_2__/* .naturalKey */ .XX)(name)).map(({ path, name }) => ({
    path,
    version: (0,_order_js__WEBPACK_IMPORTED_MODULE_2__/* .leadingVersion */ .tP)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name)) ?? name,
    kind: "up",
}));


/***/ }),

/***/ 8861:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $R: () => (/* binding */ findMarkedReader),
/* harmony export */   pj: () => (/* binding */ plain)
/* harmony export */ });
/* unused harmony export inNaturalOrder */
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _order_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(2390);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9684);
/* harmony import */ var _dbmate_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8978);
/* harmony import */ var _drizzle_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2603);
/* harmony import */ var _goose_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(1946);
/* harmony import */ var _liquibase_formatted_sql_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(1637);
/* harmony import */ var _liquibase_index_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(3431);
/* harmony import */ var _sql_migrate_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(489);









const DOWN_FOLDER = /(^|\/)(down|rollbacks?|revert|undo)\//i;
const DOWN_WORD = /(^|[/._-])(down|rollback|revert|undo)(?=([._-][^/]*)?\.\w+$)/i;
const STARTING_POINT = /^(schema|structure|init|initial|baseline)\.sql$/i;
/** `4_shut_down.sql` is a migration. It is a way back only beside the file that it takes back. */
function isDown(name, names) {
    if (DOWN_FOLDER.test(name) || /\/(down|rollback)\.\w+$/i.test(name))
        return true;
    if (!DOWN_WORD.test(name))
        return false;
    // `5_revert_title.sql` beside `5_title.sql` is a later step forward.
    const isSuffix = /[._-](down|rollback|revert|undo)\.\w+$/i.test(name);
    return [...(isSuffix ? [""] : []), "$1up", "$1do"].some((word) => names.has(name.replace(DOWN_WORD, word)));
}
function numberedPath(name) {
    const folders = name.split("/").slice(0, -1).filter(_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at);
    return [...folders, (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .leadingVersion */ .tP)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name)) ?? (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(name)].join("/");
}
/** From its first numbered part on, so that folders by topic do not split the order. */
function orderKey(name) {
    if (STARTING_POINT.test(name))
        return "";
    const parts = name.split("/");
    return (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .naturalKey */ .XX)(parts.slice(Math.max(0, parts.findIndex(_order_js__WEBPACK_IMPORTED_MODULE_8__/* .isVersioned */ .at))).join("/"));
}
function inNaturalOrder(candidates) {
    const names = new Set(candidates.map(({ name }) => name));
    return (0,_order_js__WEBPACK_IMPORTED_MODULE_8__/* .sortedBy */ .VW)(candidates, ({ name }) => orderKey(name)).map(({ path, name }) => ({
        path,
        version: numberedPath(name),
        kind: isDown(name, names) ? "down" : "up",
    }));
}
const MARKED = [
    [_liquibase_formatted_sql_js__WEBPACK_IMPORTED_MODULE_5__/* .LIQUIBASE_HEADER */ .s, _liquibase_index_js__WEBPACK_IMPORTED_MODULE_6__/* .liquibase */ ._],
    [_goose_js__WEBPACK_IMPORTED_MODULE_4__/* .GOOSE_UP */ .s, _goose_js__WEBPACK_IMPORTED_MODULE_4__/* .goose */ ._],
    [_sql_migrate_js__WEBPACK_IMPORTED_MODULE_7__/* .SQL_MIGRATE_UP */ .l, _sql_migrate_js__WEBPACK_IMPORTED_MODULE_7__/* .sqlMigrate */ .O],
    [_dbmate_js__WEBPACK_IMPORTED_MODULE_2__/* .DBMATE_UP */ .S, _dbmate_js__WEBPACK_IMPORTED_MODULE_2__/* .dbmate */ .E],
    [new RegExp(_drizzle_js__WEBPACK_IMPORTED_MODULE_3__/* .BREAKPOINT */ .SL), _drizzle_js__WEBPACK_IMPORTED_MODULE_3__/* .drizzle */ .fd],
];
/** The tool whose markers a file bears. */
const findMarkedReader = (text) => MARKED.find(([marker]) => marker.test(text))?.[1];
/** Numbered files or folders, run by a tool that is not known. */
const plain = {
    format: "plain",
    recognises: () => true,
    arrange: ({ candidates }) => ({ migrations: inNaturalOrder(candidates) }),
    read: async (file, folder) => findMarkedReader(file.text)?.read(file, folder) ?? (0,_text_split_js__WEBPACK_IMPORTED_MODULE_1__/* .wholeFile */ .AA)(file),
};


/***/ }),

/***/ 489:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   O: () => (/* binding */ sqlMigrate),
/* harmony export */   l: () => (/* binding */ SQL_MIGRATE_UP)
/* harmony export */ });
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);
/* harmony import */ var _text_split_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9684);
/* harmony import */ var _marked_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(6841);



const SQL_MIGRATE_UP = /^-- \+migrate[ \t]+Up\b/m;
const sqlMigrate = {
    format: "sql-migrate",
    readsOneLevel: true,
    recognises: (folder) => (0,_marked_js__WEBPACK_IMPORTED_MODULE_2__/* .isMarked */ .r)(folder, SQL_MIGRATE_UP),
    // It records a file by its whole name.
    arrange: (folder) => ({
        migrations: (0,_marked_js__WEBPACK_IMPORTED_MODULE_2__/* .forwardSteps */ .X)(folder).map((step) => ({ ...step, version: (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(step.path) })),
    }),
    read: async (file) => (0,_text_split_js__WEBPACK_IMPORTED_MODULE_1__/* .cutAtDirectives */ .OW)(file, /^-- \+migrate[ \t]+(Up|Down|StatementBegin|StatementEnd)(?!\S).*/gm, "lines stripped"),
};


/***/ }),

/***/ 7094:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Lo: () => (/* binding */ tablesCreatedIn),
/* harmony export */   R$: () => (/* binding */ holdsDdl),
/* harmony export */   bc: () => (/* binding */ tablesChangedIn),
/* harmony export */   cE: () => (/* binding */ describesSchema)
/* harmony export */ });
/* harmony import */ var _sql_names_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1385);

// What a pattern can tell of SQL, where a file is too large, too foreign or too unrelated to be worth a replay.
const NAME = '(?:(?:`[^`\n]+`|[\\w${}]+)\\.)?(?:`([^`\n]+)`|"?([\\p{L}\\w${}]+))';
const GUARD = String.raw `(?:IF\s+(?:NOT\s+)?EXISTS\s+)?`;
const namesAfter = (start) => {
    const pattern = new RegExp(String.raw `\b(?:${start})\s+${GUARD}${NAME}`, "giu");
    return (text) => new _sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .NameSet */ .ap(Array.from(text.matchAll(pattern), ([, quoted, bare = ""]) => quoted ?? bare));
};
const tablesCreatedIn = namesAfter(String.raw `CREATE\s+TABLE`);
const tablesChangedIn = namesAfter(String.raw `(?:ALTER|DROP|RENAME)\s+TABLE|TRUNCATE(?:\s+TABLE)?`);
const holdsDdl = (text) => /\b(?:CREATE|ALTER|DROP|RENAME)\s+(?:\w+\s+){0,3}?(?:TABLES?|INDEX|DATABASE|SCHEMA|VIEW|TRIGGER|PROCEDURE|FUNCTION|EVENT|TYPE)\b|\bTRUNCATE\s+[^\s(]/i.test(text);
/** It creates tables, and changes no others, as a dump or an install script does. */
function describesSchema(text) {
    const sql = text.replace(/^[ \t]*(--|#).*/gm, "");
    const created = tablesCreatedIn(sql);
    return created.size > 0 && [...tablesChangedIn(sql)].every((name) => created.has(name));
}


/***/ }),

/***/ 4140:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   C: () => (/* binding */ fillPlaceholders)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);

/** Replaces each `${name}` that has a value. One that has none stays, and may match anything. */
function fillPlaceholders(source, values) {
    const known = [...source.text.matchAll(/\$\{([\w.:-]+)\}/g)].filter(([, name = ""]) => Object.hasOwn(values, name));
    return (0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .rewritten */ .fm)(source, known.map((match) => ({ ...(0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .matchSpan */ .OB)(match), text: values[match[1] ?? ""] ?? "" })));
}


/***/ }),

/***/ 9684:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   AA: () => (/* binding */ wholeFile),
/* harmony export */   K_: () => (/* binding */ matchesInCode),
/* harmony export */   OW: () => (/* binding */ cutAtDirectives),
/* harmony export */   gI: () => (/* binding */ splitAt)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _replay_operation_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(273);


const STRING_OR_COMMENT = String.raw `'[^'\\]*(?:\\[^][^'\\]*)*'|"[^"\\]*(?:\\[^][^"\\]*)*"|/\*[^]*?\*/|(?:--\s|#).*`;
/** The matches of a pattern that start outside strings and comments. It is matched by lines, in any letter case. */
const matchesInCode = (text, pattern) => [...text.matchAll(new RegExp(`(${pattern})|${STRING_OR_COMMENT}`, "gim"))].filter((match) => match[1] !== undefined);
/** Cuts a span at a tool's own terminator. */
function splitAt(source, span, terminator) {
    const text = source.slice(span);
    if (!new RegExp(terminator, "im").test(text))
        return [span];
    const cuts = matchesInCode(text, terminator).map(_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .matchSpan */ .OB);
    return [{ end: 0 }, ...cuts].map(({ end }, index) => ({
        start: span.start + end,
        end: span.start + (cuts[index]?.start ?? text.length),
    }));
}
const wholeFile = (source, comments) => [
    { id: "", repeatable: false, up: [(0,_replay_operation_js__WEBPACK_IMPORTED_MODULE_1__/* .sqlOperation */ .Su)(source, { ...(0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .bare */ .$B)(source.whole), comments })], down: [] },
];
/**
 * Cuts at each line that `marker` matches; its group 1 is the directive. `up` and `down` turn the direction, and
 * any other one only ends a statement. Text before the first marker counts as up, so that nothing escapes review.
 */
function cutAtDirectives(source, marker, comments) {
    const set = { id: "", repeatable: false, up: [], down: [] };
    let direction = "up";
    let start = 0;
    for (const match of source.text.matchAll(marker)) {
        const directive = match[1]?.toLowerCase();
        set[direction].push((0,_replay_operation_js__WEBPACK_IMPORTED_MODULE_1__/* .sqlOperation */ .Su)(source, { start, end: match.index, comments }));
        // A tool that sends comments sends its own marker too.
        start = comments === "sent" ? match.index : (0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .matchSpan */ .OB)(match).end;
        if (directive === "up" || directive === "down")
            direction = directive;
    }
    set[direction].push((0,_replay_operation_js__WEBPACK_IMPORTED_MODULE_1__/* .sqlOperation */ .Su)(source, { start, end: source.text.length, comments }));
    return [set];
}


/***/ }),

/***/ 7976:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   O: () => (/* binding */ runsInOrder)
/* harmony export */ });
/* harmony import */ var _migrations_load_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5525);
/* harmony import */ var _plan_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7477);


/**
 * A history as it stands, up to its last migration under review. With none under review, all of it. `together`: those
 * under review are deployed at once.
 */
async function runsInOrder(tree, history, isReviewed, together) {
    const result = { merged: await (0,_plan_js__WEBPACK_IMPORTED_MODULE_1__/* .baselineRuns */ .KQ)(tree, history), rest: [], reviewed: [] };
    const { merged, rest, reviewed } = result;
    const callbacks = [];
    const last = history.migrations.findLastIndex(isReviewed);
    for (const [index, migration] of history.migrations.slice(0, last < 0 ? undefined : last + 1).entries()) {
        const isNew = isReviewed(migration, index);
        if (migration.kind === "down" && !isNew)
            continue;
        const file = await (0,_migrations_load_js__WEBPACK_IMPORTED_MODULE_0__/* .loadMigration */ .tF)(tree, migration, history, !isNew);
        if (isNew)
            reviewed.push(file);
        if (migration.kind === "down")
            continue;
        if (!isNew)
            (rest.length > 0 ? rest : merged).push((0,_plan_js__WEBPACK_IMPORTED_MODULE_1__/* .forward */ .sY)(file, "history"));
        else if (together && rest.at(-1)?.origin === "new")
            rest.push({ ...(0,_plan_js__WEBPACK_IMPORTED_MODULE_1__/* .forward */ .sY)(file, "new"), continues: true });
        else
            rest.push(...(0,_plan_js__WEBPACK_IMPORTED_MODULE_1__/* .deployment */ .kG)([(0,_plan_js__WEBPACK_IMPORTED_MODULE_1__/* .forward */ .sY)(file, "new")], callbacks));
        if (file.sets.some(({ always }) => always === "before"))
            callbacks.push(file);
    }
    return result;
}


/***/ }),

/***/ 7477:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Cv: () => (/* binding */ emptyAgenda),
/* harmony export */   Ju: () => (/* binding */ isUnderReview),
/* harmony export */   KQ: () => (/* binding */ baselineRuns),
/* harmony export */   bJ: () => (/* binding */ planFor),
/* harmony export */   dU: () => (/* binding */ rollback),
/* harmony export */   ir: () => (/* binding */ runsAlways),
/* harmony export */   kG: () => (/* binding */ deployment),
/* harmony export */   sY: () => (/* binding */ forward)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(4427);
/* harmony import */ var _migrations_find_index_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8517);
/* harmony import */ var _replay_operation_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(273);
/* harmony import */ var _repo_tree_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(887);




const emptyAgenda = (histories) => ({
    plans: [],
    histories: (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_3__/* .unique */ .Am)(histories.filter(_migrations_find_index_js__WEBPACK_IMPORTED_MODULE_0__/* .hasFiles */ .YQ).map(({ folder }) => folder.path)),
    notices: [],
    ignored: [],
});
const planFor = ({ settings, reader }, runs) => ({
    database: settings.database,
    state: reader.state,
    runs,
});
const isUnderReview = ({ origin }) => origin !== "history";
const forward = ({ source, sets }, origin) => ({
    source,
    origin,
    operations: sets.flatMap(({ up }) => up),
});
/** The down steps of new migrations, in the order of a rollback. */
const rollback = (files) => files
    .map(({ source, sets }) => ({
    source,
    origin: "new",
    deferred: "down",
    operations: sets.toReversed().flatMap(({ down }) => down),
}))
    .filter(({ operations }) => operations.length > 0)
    .reverse();
const runsAlways = ({ sets }) => sets.some(({ always }) => always);
/** New migrations on one connection, between the merged ones that run in every deployment. */
function deployment(added, recurring) {
    if (added.length === 0)
        return [];
    const again = (when) => recurring
        .map(({ source, sets }) => ({
        ...forward({ source, sets: sets.filter(({ always }) => always === when) }, "history"),
        recurs: when === "after",
    }))
        .filter(({ operations }) => operations.length > 0);
    return [...again("before"), ...added, ...again("after")].map((run, index) => ({ ...run, continues: index > 0 }));
}
async function baselineRuns(tree, { settings: { baseline } }) {
    if (baseline === undefined)
        return [];
    const source = await (0,_repo_tree_js__WEBPACK_IMPORTED_MODULE_2__/* .requireSource */ .nH)(tree, baseline, "baseline");
    return [{ source, origin: "history", operations: [(0,_replay_operation_js__WEBPACK_IMPORTED_MODULE_1__/* .sqlOperation */ .Su)(source)] }];
}


/***/ }),

/***/ 3789:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   DA: () => (/* binding */ snapshotRuns),
/* harmony export */   N$: () => (/* binding */ tablesIn),
/* harmony export */   rw: () => (/* binding */ snapshotPaths)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _migrations_dialects_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(863);
/* harmony import */ var _migrations_file_kinds_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(4456);
/* harmony import */ var _migrations_find_roots_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5765);
/* harmony import */ var _migrations_readers_golang_migrate_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(4627);
/* harmony import */ var _migrations_text_glance_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(7094);
/* harmony import */ var _replay_operation_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(273);
/* harmony import */ var _replay_session_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(3112);
/* harmony import */ var _repo_paths_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(779);
/* harmony import */ var _repo_tree_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(887);
/* harmony import */ var _schema_table_js__WEBPACK_IMPORTED_MODULE_10__ = __webpack_require__(9204);











/** Replays a file by itself, and gives the tables that it leaves. */
function tablesIn(source, database, step = () => undefined) {
    const session = new _replay_session_js__WEBPACK_IMPORTED_MODULE_7__/* .Session */ .N(database, { step, isReviewed: () => true });
    session.run({ operations: [(0,_replay_operation_js__WEBPACK_IMPORTED_MODULE_6__/* .sqlOperation */ .Su)(source)], origin: "new" });
    return session.catalog.tables();
}
/** The files that may show a history's whole schema: its own snapshots, and the unnumbered SQL just above it. */
function snapshotPaths(tree, { folder, snapshots }) {
    const [parent, grandparent] = (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_8__/* .foldersAbove */ .Zv)(folder.path);
    const above = [parent, grandparent === "." ? undefined : grandparent].flatMap((path) => path && path !== folder.path ? (0,_repo_tree_js__WEBPACK_IMPORTED_MODULE_9__/* .filesIn */ .nG)(tree, path) : []);
    const isLikely = (path) => (0,_migrations_file_kinds_js__WEBPACK_IMPORTED_MODULE_2__/* .isSql */ .VT)(path) &&
        !(0,_migrations_find_roots_js__WEBPACK_IMPORTED_MODULE_3__/* .findNumberedRoot */ .On)((0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_8__/* .basename */ .P8)(path)) &&
        !(0,_migrations_readers_golang_migrate_js__WEBPACK_IMPORTED_MODULE_4__/* .isUpDownName */ .NT)(path) &&
        !(0,_migrations_dialects_js__WEBPACK_IMPORTED_MODULE_1__/* .findDialectInPath */ .aw)(tree, (0,_repo_paths_js__WEBPACK_IMPORTED_MODULE_8__/* .dirname */ .pD)(path), path);
    return [...snapshots, ...above.filter(isLikely)];
}
/**
 * Supplies the tables that a history does not create. `reviewed` are the runs that follow. `isCurrent`: the snapshot
 * shows the schema at this point. One that may already include the change says only what exists.
 */
async function snapshotRuns(tree, history, reviewed, isCurrent) {
    if (history.settings.baseline !== undefined)
        return [];
    const runs = [];
    for (const path of snapshotPaths(tree, history)) {
        const source = new _base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .Source */ .kL(path, await (0,_repo_tree_js__WEBPACK_IMPORTED_MODULE_9__/* .readText */ .yR)(tree, path));
        if (!(0,_migrations_text_glance_js__WEBPACK_IMPORTED_MODULE_5__/* .describesSchema */ .cE)(source.text) || (0,_migrations_dialects_js__WEBPACK_IMPORTED_MODULE_1__/* .findDialectInSql */ .FG)([source.text]))
            continue;
        const created = (0,_migrations_text_glance_js__WEBPACK_IMPORTED_MODULE_5__/* .tablesCreatedIn */ .Lo)(reviewed.map((run) => run.source.text).join("\n"));
        const { database } = history.settings;
        const tables = tablesIn(source, database)
            .filter(({ name }) => !created.has(name))
            .map((table) => ({ ...(isCurrent ? table : (0,_schema_table_js__WEBPACK_IMPORTED_MODULE_10__/* .doubted */ .Q3)(table)), database }));
        runs.push({ source, origin: "history", operations: [], tables });
    }
    return runs;
}


/***/ }),

/***/ 273:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   NO: () => (/* binding */ writtenStatement),
/* harmony export */   Su: () => (/* binding */ sqlOperation),
/* harmony export */   kA: () => (/* binding */ isWholeFile),
/* harmony export */   tT: () => (/* binding */ identities)
/* harmony export */ });
/* harmony import */ var _sql_identity_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3071);
/* harmony import */ var _sql_reader_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6466);


const sqlOperation = (source, section = source.whole) => ({
    kind: "sql",
    at: { source, start: section.start, end: section.end },
    section,
});
const isWholeFile = (unread) => unread?.cause === "code" || unread?.cause === "file";
const writtenStatement = (statement) => ({
    at: statement,
    statement,
    identity: () => (0,_sql_identity_js__WEBPACK_IMPORTED_MODULE_0__/* .statementIdentity */ ._)(statement),
});
/** The identities of all that is written in some operations, in order. */
const identities = (operations) => operations.flatMap((operation) => operation.kind === "sql"
    ? (0,_sql_reader_js__WEBPACK_IMPORTED_MODULE_1__/* .readStatements */ .b)(operation.at.source, operation.section).map(_sql_identity_js__WEBPACK_IMPORTED_MODULE_0__/* .statementIdentity */ ._)
    : operation.identity);


/***/ }),

/***/ 3112:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  N: () => (/* binding */ Session)
});

// EXTERNAL MODULE: ./.build/base/limits.js
var limits = __webpack_require__(88);
// EXTERNAL MODULE: ./.build/base/source.js
var base_source = __webpack_require__(8741);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/sql/names.js
var names = __webpack_require__(1385);
// EXTERNAL MODULE: ./.build/schema/alter.js + 1 modules
var alter = __webpack_require__(2280);
// EXTERNAL MODULE: ./.build/schema/change.js
var change = __webpack_require__(4958);
// EXTERNAL MODULE: ./.build/schema/charset.js
var charset = __webpack_require__(7984);
// EXTERNAL MODULE: ./.build/sql/parser/session.js
var session = __webpack_require__(9565);
// EXTERNAL MODULE: ./.build/sql/token.js
var sql_token = __webpack_require__(156);
// EXTERNAL MODULE: ./.build/schema/columns.js
var schema_columns = __webpack_require__(4971);
// EXTERNAL MODULE: ./.build/schema/keys.js + 1 modules
var keys = __webpack_require__(4020);
// EXTERNAL MODULE: ./.build/schema/table.js
var schema_table = __webpack_require__(9204);
;// CONCATENATED MODULE: ./.build/schema/create.js









function createTable(node, context, lookUp) {
    const name = context.qualify(node.table);
    if (node.like)
        return { table: { ...(0,alter/* renamed */.f)(lookUp(node.like), name), presence: "created", foreignKeys: [] }, changes: [] };
    const collated = (0,charset/* resolveCollated */.Fg)((0,charset/* collatedBy */.kW)(node.options), context.databaseDefaults);
    const recorder = new change/* Recorder */.v((0,schema_table/* emptyTable */._d)(name, "created"));
    const additions = [];
    let columns = [];
    for (const element of node.elements) {
        if (element.kind === "column")
            columns.push((0,schema_columns/* columnFrom */.rq)(element, collated));
        for (const constraint of element.kind === "column" ? element.constraints : [element])
            additions.push({ constraint, clause: undefined });
    }
    const selected = node.query && selectedColumns(node.query, lookUp);
    if (selected) {
        const declared = new Map(columns.map((column) => [column.key, column]));
        const selectedKeys = new Set(selected.map((column) => column.key));
        columns = [
            ...columns.filter((column) => !selectedKeys.has(column.key)),
            ...selected.map((column) => declared.get(column.key) ?? column),
        ];
    }
    const table = {
        ...recorder.before,
        ...collated,
        ...(0,keys/* resolveKeys */.L)(recorder, { columns, fates: new names/* NameMap */.Ks() }, [], additions),
        complete: !node.query || selected !== undefined,
        partitioning: node.partitioning,
    };
    return { table, changes: recorder.changes.map((change) => ({ ...change, table })) };
}
/** The columns of a query that only copies columns of one known table. Any other query leaves them unknown. */
function selectedColumns(query, lookUp) {
    const isTableStatement = query[0]?.key === "TABLE";
    const { items, end } = isTableStatement ? { items: [], end: 0 } : (0,session/* selectList */.fr)(query);
    if (!isTableStatement && (query[0]?.key !== "SELECT" || query[end]?.key !== "FROM"))
        return undefined;
    const rest = query.slice(end + 1);
    const from = rest.slice(0, (0,sql_token/* findOutermost */.UY)(rest, "WHERE", "ORDER", "LIMIT", "GROUP")[0]);
    const [first, dot, second] = from;
    if (!first || !(0,sql_token/* isName */.Eo)(first) || (0,sql_token/* findOutermost */.UY)(from, ",", "JOIN").length + (0,sql_token/* findOutermost */.UY)(rest, "UNION").length > 0)
        return undefined;
    const source = lookUp(dot?.key === "." && second
        ? { database: first.text, name: second.text }
        : { database: undefined, name: first.text });
    if (!source.complete)
        return undefined;
    const columns = isTableStatement ? [source.columns] : items.map((item) => copied(item, source));
    if (columns.includes(undefined))
        return undefined;
    return columns
        .flatMap((some) => some ?? [])
        .map((column) => ({ ...column, autoIncrement: false, generated: undefined }));
}
/** [qualifier .] { * | column [[AS] alias] } */
function copied(item, source) {
    const [first, ...rest] = item
        .slice(item.findLastIndex((token) => token.key === ".") + 1)
        .filter((token) => token.key !== "AS");
    if (first?.key === "*" && rest.length === 0)
        return source.columns;
    const isPlain = rest.length <= 1 && item.every((token) => (0,sql_token/* isName */.Eo)(token) || token.key === ".");
    const column = first && isPlain ? (0,schema_table/* findColumn */.kn)(source, first.text) : undefined;
    const name = (rest[0] ?? first)?.text ?? "";
    return column && [{ ...column, name, key: (0,names/* nameKey */.Rc)(name) }];
}

// EXTERNAL MODULE: ./.build/schema/guesses.js
var guesses = __webpack_require__(8373);
// EXTERNAL MODULE: ./.build/schema/identity.js
var identity = __webpack_require__(9440);
;// CONCATENATED MODULE: ./.build/schema/apply.js








const NOTHING = { changes: [] };
const alterContextFor = (table, catalog, qualify) => ({
    qualify,
    databaseDefaults: catalog.databases.get(table.database ?? "") ?? charset/* SERVER_DEFAULTS */.pc,
});
/** Applies a statement to the catalog and says what it changed. */
function applyStatement(node, span, context) {
    switch (node.kind) {
        case "create-table":
            return create(node, span, context);
        case "alter-table":
            return apply_alter(node, context);
        case "drop-table":
            return drop(node, context);
        case "rename-table":
            return rename(node, context);
        case "truncate": {
            if (isTemporary(node.table, context))
                return { changes: [], temporary: true };
            const table = touch(node.table, context);
            return {
                changes: [(0,change/* tableChange */.O)(table, span, { kind: "truncate" })],
                impossible: !(0,schema_table/* exists */.t2)(table),
                hinges: (0,guesses/* isGuess */.Wz)(table, guesses/* PRESENCE */.w5),
            };
        }
        case "write":
            if (node.tables.every((name) => isTemporary(name, context)))
                return { changes: [], temporary: true };
            for (const { name } of node.tables)
                context.catalog.mention(name);
            return NOTHING;
        case "administration":
            return {
                changes: node.tables.map((name) => (0,change/* tableChange */.O)(context.catalog.lookUp(context.qualify(name)), span, { kind: "other", label: node.label })),
            };
        case "database":
            return applyToDatabase(node, span, context);
        case "object":
            return applyToObject(node, span, context);
        default:
            return NOTHING;
    }
}
/** Leaves the catalog as it was if MySQL would refuse the statement. */
function applyIfPossible(node, span, context) {
    let effect = NOTHING;
    const patch = context.catalog.tryOut(() => {
        effect = applyStatement(node, span, context);
    });
    if (!effect.impossible)
        context.catalog.apply(patch);
    return effect;
}
/** A temporary table that may not have been made hides no real one. */
function isTemporary(written, { catalog, temporaries, qualify }) {
    const name = qualify(written);
    const table = temporaries.find(name);
    if (!table || !(0,schema_table/* exists */.t2)(table) || table.name !== name.name)
        return false;
    const real = catalog.find(name);
    return (table.complete && (0,identity/* isSameTable */.j9)(table, name)) || !((0,schema_table/* exists */.t2)(real) || (0,guesses/* isGuess */.Wz)(real, guesses/* PRESENCE */.w5));
}
/** Looks up a table that the statement needs, and notes when the history does not hold it. */
function touch(name, { catalog, qualify, conditional }) {
    const table = catalog.lookUp(qualify(name));
    if (table.presence === "assumed") {
        catalog.mention(name.name);
        if (!conditional)
            catalog.isPartial = true;
    }
    return table;
}
function create(node, span, context) {
    const { catalog, temporaries, qualify } = context;
    const name = qualify(node.table);
    const lookUp = (other) => (isTemporary(other, context) ? temporaries : catalog).lookUp(qualify(other));
    const { table, changes } = createTable(node, alterContextFor(name, catalog, qualify), lookUp);
    if (node.temporary) {
        temporaries.put({ ...table, complete: true });
        return { changes: [], after: table, temporary: true };
    }
    for (const key of table.foreignKeys)
        catalog.mention(key.parent.name);
    const like = node.like && lookUp(node.like);
    const found = catalog.find(name);
    // Without a guard the statement proves that its exact name was free.
    const isSame = node.ifNotExists || node.orReplace || context.conditional || (found !== undefined && (0,identity/* isSameTable */.j9)(found, name));
    const old = (0,schema_table/* exists */.t2)(found) && isSame ? found : undefined;
    if (node.orReplace) {
        catalog.put(table);
        const dropped = old ? [(0,change/* tableChange */.O)(old, span, { kind: "drop-table", doubted: false })] : [];
        return {
            changes: [...dropped, (0,change/* tableChange */.O)(table, span, { kind: "create-table", like, existed: false }), ...changes],
            after: table,
        };
    }
    if (node.ifNotExists && old?.presence === "created") {
        return { changes: [(0,change/* tableChange */.O)(old, span, { kind: "create-table", like, existed: true })], after: old };
    }
    const isUnheardOf = !catalog.wasNamed(name);
    const mayExist = found ? (0,guesses/* isGuess */.Wz)(found, guesses/* PRESENCE */.w5) : catalog.isPartial || !isUnheardOf;
    const existed = old !== undefined || (node.ifNotExists && mayExist);
    const after = node.ifNotExists && old ? (0,schema_table/* doubted */.Q3)({ ...table, database: old.database, name: old.name }) : table;
    catalog.put((0,guesses/* withPresence */.wt)(after, context.conditional));
    const created = (0,change/* tableChange */.O)(after, span, { kind: "create-table", like, existed, doubted: existed && isUnheardOf });
    return {
        changes: [created, ...changes],
        after,
        impossible: old?.presence === "created",
        hinges: (0,guesses/* isGuess */.Wz)(old, guesses/* PRESENCE */.w5),
    };
}
function apply_alter(node, context) {
    const { qualify } = context;
    const temporary = isTemporary(node.table, context);
    const catalog = temporary ? context.temporaries : context.catalog;
    const before = temporary ? catalog.lookUp(qualify(node.table)) : touch(node.table, context);
    if (node.ifExists && !(0,schema_table/* exists */.t2)(before) && !(0,guesses/* isGuess */.Wz)(before, guesses/* PRESENCE */.w5))
        return NOTHING;
    const alterContext = alterContextFor(before, context.catalog, qualify);
    const { table, changes, conflicts } = (0,alter/* alterTable */.D)(before, node.clauses, alterContext);
    const moves = changes.some((change) => change.kind === "rename-table");
    const impossible = !(0,schema_table/* exists */.t2)(before) || (before.complete && conflicts.length > 0) || (moves && isTaken(table, before, catalog));
    const hinges = (0,guesses/* isGuess */.Wz)(before, guesses/* PRESENCE */.w5) || moves || conflicts.every(({ name }) => (0,guesses/* isGuess */.Wz)(before, name));
    const isGuarded = context.conditional && !temporary;
    if (moves)
        catalog.drop(before, isGuarded);
    if ((0,schema_table/* exists */.t2)(before))
        catalog.put((0,guesses/* withPresence */.wt)((0,guesses/* withGuesses */.iJ)(table, changes, isGuarded), moves && isGuarded));
    if (temporary)
        return { changes: [], after: table, temporary };
    for (const clause of node.clauses) {
        if (clause.kind !== "partition" || !clause.partner)
            continue;
        changes.push((0,change/* tableChange */.O)(touch(clause.partner, context), clause, {
            kind: "partition",
            operation: "exchange",
            names: [],
            lostValues: [],
        }));
    }
    return {
        changes,
        after: table,
        databaseDefaults: alterContext.databaseDefaults,
        impossible,
        hinges: hinges && ((0,schema_table/* exists */.t2)(before) || (0,guesses/* isGuess */.Wz)(before, guesses/* PRESENCE */.w5)),
    };
}
function isTaken(name, by, catalog) {
    const holder = catalog.find(name);
    return holder?.presence === "created" && holder !== by && holder.name === name.name;
}
function drop(node, context) {
    const { catalog, temporaries, qualify } = context;
    const effect = { changes: [], temporary: true };
    for (const written of node.tables) {
        const name = qualify(written);
        if (node.temporary || isTemporary(written, context)) {
            temporaries.drop(temporaries.lookUp(name));
            continue;
        }
        effect.temporary = false;
        const table = catalog.lookUp(name);
        const mayExist = (0,schema_table/* exists */.t2)(table) || (0,guesses/* isGuess */.Wz)(table, guesses/* PRESENCE */.w5);
        if (!mayExist && node.ifExists)
            continue;
        effect.impossible ||= !mayExist;
        const guarded = node.ifExists || context.conditional;
        effect.changes.push((0,change/* tableChange */.O)(table, written, { kind: "drop-table", doubted: guarded && !catalog.wasNamed(name) }));
        // Under another spelling or database, the statement may have meant another table.
        catalog.drop(table, context.conditional || !(0,identity/* isSameTable */.j9)(table, name));
    }
    return effect;
}
function rename(node, context) {
    const { catalog, qualify } = context;
    const effect = { changes: [] };
    for (const pair of node.pairs) {
        const from = touch(pair.from, context);
        const to = (0,alter/* renamed */.f)(from, qualify(pair.to));
        effect.hinges ||= (0,guesses/* isGuess */.Wz)(from, guesses/* PRESENCE */.w5) || (0,guesses/* isGuess */.Wz)(catalog.find(to), guesses/* PRESENCE */.w5);
        effect.impossible ||= from.presence === "dropped" || isTaken(to, from, catalog);
        effect.changes.push((0,change/* tableChange */.O)(from, pair, from.presence === "view" ? { kind: "other", label: "RENAME VIEW" } : { kind: "rename-table", to }));
        if (from.presence === "dropped")
            continue;
        catalog.drop(from, context.conditional || !(0,identity/* isSameTable */.j9)(from, qualify(pair.from)));
        catalog.put((0,guesses/* withPresence */.wt)(to, context.conditional));
    }
    return effect;
}
function applyToDatabase(node, span, { catalog, qualify, conditional }) {
    const database = node.name ?? qualify({ database: undefined, name: "" }).database ?? "";
    const { guarded } = node;
    if (node.verb === "drop") {
        const tables = catalog.tables().filter((table) => (0,names/* sameName */.q)(table.database, database));
        for (const table of tables)
            catalog.drop(table, conditional);
        catalog.databases.delete(database);
        return { changes: [{ kind: "drop-database", database, guarded, tables, span }] };
    }
    const defaults = catalog.databases.get(database);
    if (node.verb === "alter" || !defaults)
        catalog.databases.set(database, (0,charset/* resolveCollated */.Fg)((0,charset/* collatedBy */.kW)(node.options), defaults ?? charset/* SERVER_DEFAULTS */.pc));
    return node.verb === "create" ? { changes: [{ kind: "create-database", database, guarded, span }] } : NOTHING;
}
function applyToObject(node, span, { catalog, qualify }) {
    if (node.object === "tablespace" && node.verb === "drop") {
        return { changes: [{ kind: "drop-tablespace", name: node.names[0]?.name ?? "", span }] };
    }
    for (const name of node.object === "view" ? node.names.map(qualify) : []) {
        // A view statement never removes a table, whatever it is named.
        if ((0,schema_table/* exists */.t2)(catalog.find(name)))
            continue;
        if (node.verb !== "drop")
            catalog.put((0,schema_table/* emptyTable */._d)(name, "view"));
        else if (catalog.find(name))
            catalog.drop((0,schema_table/* emptyTable */._d)(name, "view"));
    }
    return NOTHING;
}

// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
;// CONCATENATED MODULE: ./.build/schema/catalog.js





/** The schema as the migrations so far have left it. */
class Catalog {
    /** Databases' default character sets. The empty name is the connection's own. */
    databases = new names/* NameMap */.Ks();
    isPartial = false;
    byName = new names/* NameMap */.Ks();
    mentioned = new names/* NameSet */.ap();
    /** The names that may still have a table with something certain about it. */
    certain = new names/* NameSet */.ap();
    journal;
    /** A table that exists goes before a name that is known not to be one. */
    find(name) {
        const namesakes = this.named(name.name);
        return (0,identity/* resolveName */.qK)(name, namesakes.filter(schema_table/* exists */.t2)) ?? (0,identity/* resolveName */.qK)(name, namesakes);
    }
    lookUp(name) {
        return this.find(name) ?? (0,schema_table/* emptyTable */._d)(name, "assumed");
    }
    tables() {
        return [...this.byName.values()].flat().filter(schema_table/* exists */.t2);
    }
    put(table) {
        const others = this.named(table.name).filter((other) => !(0,names/* sameName */.q)(other.database, table.database) || (other.name !== table.name && (0,schema_table/* exists */.t2)(other)));
        this.set(table.name, [...others, table]);
    }
    /** Takes a table from a snapshot, unless a migration created it. What the migrations say of it goes first. */
    fillIn(table) {
        const known = this.find(table);
        if (known && known.presence !== "assumed")
            return;
        const columns = (0,collections/* uniqueBy */.pD)([...table.columns, ...(known?.columns ?? [])], ({ key }) => key);
        this.put({
            ...table,
            columns: columns.map((column) => (0,schema_table/* findColumn */.kn)(known, column.name) ?? column),
            indexes: (0,collections/* uniqueBy */.pD)([...(known?.indexes ?? []), ...table.indexes], ({ name }) => (0,names/* nameKey */.Rc)(name)),
        });
    }
    drop(table, isGuessed = false) {
        this.put((0,guesses/* withPresence */.wt)((0,schema_table/* emptyTable */._d)(table, "dropped"), isGuessed));
    }
    mention(name) {
        this.mentioned.add(name);
    }
    wasNamed(name) {
        return this.find(name) !== undefined || this.mentioned.has(name.name);
    }
    /** Something unread names these words. Returns whether any of them is a table. */
    doubt(words) {
        let found = false;
        for (const word of words) {
            const tables = this.named(word);
            this.mentioned.add(word);
            if (tables.length === 0)
                continue;
            found = true;
            // What was dropped may be back.
            this.set(word, tables.map((table) => (table.presence === "dropped" ? (0,schema_table/* emptyTable */._d)(table, "assumed") : (0,schema_table/* doubted */.Q3)(table))));
            this.certain.delete(word);
        }
        return found;
    }
    doubtAll() {
        this.isPartial = true;
        this.doubt([...this.certain]);
    }
    /** Runs `work`, undoes what it did to the tables, and returns what it had made of them. */
    tryOut(work) {
        const outer = this.journal;
        const journal = [];
        this.journal = journal;
        work();
        const patch = new names/* NameMap */.Ks(journal.map(([name]) => [name, this.named(name)]));
        this.journal = undefined;
        for (const [name, previous] of journal.reverse())
            this.set(name, previous);
        this.journal = outer;
        return patch;
    }
    apply(patch) {
        for (const [name, tables] of patch)
            this.set(name, tables);
    }
    named(name) {
        return this.byName.get(name) ?? [];
    }
    set(name, tables) {
        this.journal?.push([name, this.named(name)]);
        if (tables.length > 0)
            this.byName.set(name, tables);
        else
            this.byName.delete(name);
        this.certain.add(name);
    }
}

;// CONCATENATED MODULE: ./.build/sql/built-ins.js

/** The server's and the cloud vendors' own procedures that run no DDL of the caller's. */
function isBuiltIn({ database, name }) {
    return /^(?:dbms_etl\.|dbms_dlm\.|mysql\.(?:rds|az)_|sys\.(?!execute_prepared_stmt))/i.test(`${database}.${name}`);
}
const runsItsArgument = ({ database, name }) => (0,names/* sameName */.q)(database, "sys") && (0,names/* sameName */.q)(name, "execute_prepared_stmt");

// EXTERNAL MODULE: ./.build/sql/print.js
var print = __webpack_require__(4334);
// EXTERNAL MODULE: ./.build/sql/reader.js + 5 modules
var sql_reader = __webpack_require__(6466);
;// CONCATENATED MODULE: ./.build/replay/values.js

const UNKNOWN = [{ text: "", rest: "unknown", places: [] }];
const NULL = [{ text: null, rest: "none", places: [] }];
const TOO_LARGE = [{ text: "", rest: "too large", places: [] }];
const MOST_PLACES = 16;
const LONGEST_LATER = 10_000;
const known = (text, ...places) => text.length > limits/* LIMITS */.b.builtStringLength
    ? [{ text: text.slice(0, 100), rest: "too large", places }]
    : [{ text, rest: "none", places }];
const withLater = (variant, more) => !more || variant.later?.includes(more)
    ? variant
    : { ...variant, later: `${variant.later ?? ""} ${more}`.slice(0, LONGEST_LATER) };
/** The string, if it can be only one. */
const certainText = (value) => value.length === 1 && value[0]?.rest === "none" ? value[0].text : undefined;
function either(...values) {
    const variants = [];
    for (const variant of values.flat()) {
        const at = variants.findIndex((other) => other.text === variant.text && other.rest === variant.rest);
        if (at < 0)
            variants.push(variant);
        else
            variants[at] = withLater(variants[at], variant.later ?? "");
        if (variants.length > limits/* LIMITS */.b.builtStringVariants)
            return TOO_LARGE;
    }
    return variants;
}
function join(left, right) {
    if (left.text === null || right.text === null)
        return { text: null, rest: "none", places: [] };
    if (left.rest !== "none")
        return withLater(left, right.text + (right.later ?? ""));
    if (left.text.length + right.text.length > limits/* LIMITS */.b.builtStringLength)
        return { ...left, rest: "too large" };
    return {
        text: left.text + right.text,
        rest: right.rest,
        later: right.later,
        places: [...left.places, ...right.places].slice(0, MOST_PLACES),
    };
}
const concat = (values) => values.reduce((left, right) => either(left.flatMap((a) => right.map((b) => join(a, b)))), known(""));
function replace(value, from, to) {
    const pattern = certainText(from);
    if (!pattern)
        return UNKNOWN;
    return either(...value.map(({ text, rest, places }) => {
        if (text === null)
            return NULL;
        const pieces = text.split(pattern);
        if (pieces.length > limits/* LIMITS */.b.builtStringVariants * 16)
            return TOO_LARGE;
        const parts = pieces.flatMap((piece, index) => (index === 0 ? [known(piece, ...places)] : [to, known(piece)]));
        return concat([...parts, [{ text: "", rest, places: [] }]]);
    }));
}
/** The first of `values` that is not NULL. */
const coalesce = (values) => values.reduceRight((otherwise, value) => {
    const mayBeNull = value.some((variant) => variant.text === null || variant.rest !== "none");
    return either(value.filter((variant) => variant.text !== null), mayBeNull ? otherwise : []);
}, NULL);

;// CONCATENATED MODULE: ./.build/replay/evaluate.js






/** Every string that an expression may give. Conditions are not evaluated, so each branch is a variant. */
function evaluate(tokens, scope, depth = 0) {
    const [first, second] = tokens;
    if (!first || depth > limits/* LIMITS */.b.nesting)
        return UNKNOWN;
    const inner = (part) => evaluate(part, scope, depth + 1);
    const last = tokens.length - 1;
    const strings = /^(_\w+|N)$/.test(first.key) && second ? tokens.slice(1) : tokens;
    if (strings.every((token) => token.kind === "string")) {
        return known(strings.map((token) => token.text).join(""), { source: scope.source, ...(0,sql_token/* tokenSpan */.ou)(strings) });
    }
    if (!second)
        return single(first, scope);
    if (first.key === "SELECT") {
        const [item, ...others] = (0,session/* selectList */.fr)(tokens).items;
        if (!item || others.length > 0 || (0,sql_token/* findOutermost */.UY)(tokens, "UNION").length > 0)
            return UNKNOWN;
        return (0,session/* mayFindNoRow */.o)(tokens) ? either(inner(item), NULL) : inner(item);
    }
    if (first.key === "(" && (0,sql_token/* closingParenthesis */.UZ)(tokens, 0) === last)
        return inner(tokens.slice(1, -1));
    if (second.key === "(" && first.key !== "CASE" && (0,sql_token/* closingParenthesis */.UZ)(tokens, 1) === last) {
        return callFunction(first.key, (0,sql_token/* splitAtCommas */.EO)(tokens.slice(2, -1)), inner, scope);
    }
    if (tokens[last - 1]?.key === "AS" || tokens[last - 1]?.key === "COLLATE")
        return inner(tokens.slice(0, -2));
    if (first.key === "CASE" && tokens[last]?.key === "END")
        return caseResults(tokens.slice(1, -1), inner);
    return UNKNOWN;
}
function single(token, scope) {
    if (token.kind === "number")
        return known(token.text);
    if (token.key === "NULL")
        return NULL;
    if (token.key === "TRUE" || token.key === "FALSE")
        return known(token.key === "TRUE" ? "1" : "0");
    return ((token.kind === "variable" || (0,sql_token/* isName */.Eo)(token)) && scope.read((0,session/* parseVariable */.mO)(token))) || UNKNOWN;
}
function caseResults(body, inner) {
    const marks = (0,sql_token/* findOutermost */.UY)(body, "WHEN", "THEN", "ELSE");
    const results = marks.flatMap((at, index) => body[at]?.key === "WHEN" ? [] : [inner(body.slice(at + 1, marks[index + 1]))]);
    return either(...results, body[marks.at(-1) ?? 0]?.key === "ELSE" ? [] : NULL);
}
function callFunction(name, parts, inner, scope) {
    const argument = (index) => inner(parts[index] ?? []);
    switch (name) {
        case "IF":
            return either(argument(1), argument(2));
        case "CONCAT":
            return concat(parts.map(inner));
        case "CONCAT_WS": {
            const [separator = UNKNOWN, ...values] = parts.map(inner);
            const present = values
                .filter((value) => certainText(value) !== null)
                .map((value) => coalesce([value, known("")]));
            return concat(present.flatMap((value, index) => (index === 0 ? [value] : [separator, value])));
        }
        case "IFNULL":
        case "COALESCE":
            return coalesce(parts.map(inner));
        case "REPLACE":
            return replace(argument(0), argument(1), argument(2));
        case "QUOTE": {
            const text = certainText(argument(0));
            return typeof text === "string" ? known((0,print/* quoteString */.Ov)(text)) : UNKNOWN;
        }
        case "DATABASE":
        case "SCHEMA":
            return known(scope.database ?? "${database}");
        default:
            return UNKNOWN;
    }
}
/** Decides `parameter = literal`, `<>` and `IS [NOT] NULL` from a procedure's arguments. Anything else may go either way. */
function decide(condition, scope) {
    const [subject, operator, ...rest] = (0,sql_token/* unwrapped */.DE)(condition);
    const left = subject && (0,sql_token/* isName */.Eo)(subject) ? certainText(scope.read((0,session/* parseVariable */.mO)(subject)) ?? UNKNOWN) : undefined;
    if (left === undefined || rest.length > 2)
        return undefined;
    if (operator?.key === "IS" && rest.at(-1)?.key === "NULL")
        return (left === null) === (rest.length === 1);
    const right = rest.length === 1 ? certainText(evaluate(rest, scope)) : undefined;
    if (right === undefined || !["=", "<>", "!="].includes(operator?.key ?? ""))
        return undefined;
    if (left === null || right === null)
        return false;
    const isEqual = areEqual(left, right);
    return isEqual === undefined ? undefined : isEqual === (operator?.key === "=");
}
/** Undefined where that depends on a collation, or on how a type rounds or converts a value. */
function areEqual(left, right) {
    const both = (pattern) => pattern.test(left) && pattern.test(right);
    if (both(/^\d+$/))
        return left === right || (Number(left) === Number(right) ? undefined : false);
    if (!both(/^(?:[a-z_][ -~]*)?$/i))
        return undefined;
    return left === right || ((0,names/* sameName */.q)(left.trim(), right.trim()) ? undefined : false);
}

;// CONCATENATED MODULE: ./.build/replay/rivals.js

/** Where several alternatives changed the schema, no one knows which did, so their tables become uncertain. */
function mergeTables(catalog, all) {
    const patches = all.filter((patch) => patch.size > 0);
    for (const patch of patches)
        catalog.apply(patch);
    if (patches.length > 1)
        catalog.doubt(patches.flatMap((patch) => [...patch.keys()]));
}
/** A temporary table stays certain only if no alternative touched it. */
function mergeTemporaries(temporaries, patches) {
    for (const patch of patches)
        temporaries.apply(patch);
    temporaries.doubt(patches.flatMap((patch) => [...patch.keys()]));
}
/** Runs alternatives of which the server takes one. Each starts from the same state. */
function runRivals(rivals, { catalog, temporaries, connection }) {
    const { settings, variables } = connection;
    const outcomes = rivals.map((rival) => {
        let tables = new names/* NameMap */.Ks();
        let temporary = new names/* NameMap */.Ks();
        connection.settings = settings;
        const values = variables.tryOut(() => {
            temporary = temporaries.tryOut(() => {
                tables = catalog.tryOut(rival);
            });
        });
        return { tables, temporary, values, settings: connection.settings };
    });
    variables.merge(outcomes.map(({ values }) => values));
    mergeTables(catalog, outcomes.map(({ tables }) => tables));
    mergeTemporaries(temporaries, outcomes.map(({ temporary }) => temporary));
    const changed = outcomes.findLast((outcome) => outcome.settings !== settings)?.settings;
    if (changed)
        connection.settings = {
            ...changed,
            logsToBinlog: outcomes.every((outcome) => outcome.settings.logsToBinlog),
            logsStatements: outcomes.some((outcome) => outcome.settings.logsStatements),
        };
}

;// CONCATENATED MODULE: ./.build/replay/blocks.js




/** Runs the compound statements of stored programs. Each method says whether its block may have been left early. */
class BlockRunner {
    host;
    constructor(host) {
        this.host = host;
    }
    runProcedure({ parameters, body, database, mode }, values, written, outer) {
        const { connection } = this.host;
        const { locals, variables } = connection;
        const callersMode = { ...connection.mode };
        const context = { ...outer, nesting: outer.nesting + 1 };
        connection.locals = new Map();
        for (const [index, { name }] of parameters.entries())
            connection.declare(name, context.nesting, values[index] ?? UNKNOWN);
        Object.assign(connection.mode, mode);
        connection.inDatabase(database, () => this.run(body, context));
        Object.assign(connection.mode, callersMode);
        const results = parameters.map(({ name }) => variables.held(connection.locals.get(name) ?? ""));
        connection.locals = locals;
        for (const [index, { writes }] of parameters.entries()) {
            const target = writes ? written[index]?.[0] : undefined;
            const key = target && connection.findKey((0,session/* parseVariable */.mO)(target));
            if (key)
                variables.set(key, results[index]);
        }
    }
    run(block, outer) {
        const { host } = this;
        const { connection } = host;
        const context = { ...outer, nesting: outer.nesting + 1 };
        if (!host.admits(undefined, context))
            return true;
        const { locals, unstable } = connection;
        const exit = block.findIndex((item) => this.runItem(item, block, context));
        // All that follows a possible exit may not run.
        if (exit >= 0) {
            const rest = () => {
                for (const item of block.slice(exit + 1))
                    this.runItem(item, block, { ...context, conditional: true });
            };
            runRivals([() => connection.variables.runBreakable(rest)], host);
        }
        for (const key of connection.unstable)
            connection.variables.set(key, UNKNOWN);
        Object.assign(connection, { locals, unstable });
        return exit >= 0;
    }
    runItem(item, block, context) {
        const { host } = this;
        const { connection, routines } = host;
        switch (item.kind) {
            case "statement":
                if (host.admits(item.statement, context))
                    host.execute(item.statement, context);
                return false;
            case "declare":
                for (const name of item.names)
                    connection.declare(name, context.nesting, item.value ? evaluate(item.value, connection.scopeFor(item.source)) : NULL);
                return false;
            case "block":
                return this.run(item.body, context);
            case "branches":
                return this.runBranches(item, context);
            case "loop":
                // The body is run once, so what it sets may hold an earlier round's value.
                connection.forget(routines.variablesSetBy(item.body));
                return this.runEither([item.body, []], context);
            case "handler":
                this.runHandler(item.body, block, context);
                // With a handler, a statement that cannot apply is expected to fail.
                return true;
            case "leave":
                return true;
        }
    }
    /** A handler may run after any statement of its block. */
    runHandler(body, block, context) {
        const { connection, routines } = this.host;
        connection.variables.tryOut(() => {
            connection.forget(routines.variablesSetBy(block));
            this.runEither([body, []], context);
        });
        const keys = routines.variablesSetBy(body).map((name) => connection.locals.get(name) ?? name);
        connection.unstable = [...connection.unstable, ...keys];
    }
    runBranches({ branches, source }, context) {
        const possible = [];
        for (const { condition, body } of branches) {
            const holds = condition ? decide(condition, this.host.connection.scopeFor(source)) : true;
            if (holds !== false)
                possible.push(body);
            if (holds)
                break;
        }
        return possible.length === 1 ? this.run(possible[0] ?? [], context) : this.runEither(possible, context);
    }
    runEither(bodies, outer) {
        let mayHaveLeft = false;
        const rivals = bodies.map((body) => () => {
            if (this.run(body, { ...outer, conditional: true }))
                mayHaveLeft = true;
        });
        runRivals(rivals, this.host);
        return mayHaveLeft;
    }
}

// EXTERNAL MODULE: ./.build/sql/lexer.js
var lexer = __webpack_require__(3515);
;// CONCATENATED MODULE: ./.build/replay/variables.js



/** A connection's variables: `@name`, `prepared name`, and those of routines. */
class Variables {
    values = new Map();
    /** Those that this file has set. */
    recent = new Set();
    journal;
    /** What a variable holds that nothing is known to have set. */
    unset = NULL;
    get(name) {
        return this.values.get(name);
    }
    /** What it keeps when an assignment does not happen. */
    held(name) {
        return this.get(name) ?? this.unset;
    }
    set(name, value) {
        this.journal?.push([name, this.get(name)]);
        this.recent.add(name);
        if (value)
            this.values.set(name, value);
        else
            this.values.delete(name);
    }
    /** The next file may or may not run on the same connection. */
    startFile() {
        for (const name of this.recent)
            if (this.values.has(name))
                this.values.set(name, either(this.held(name), NULL));
        this.recent.clear();
        this.unset = NULL;
    }
    /** Something unread has run, and may have set any user variable. */
    forgetAll() {
        this.unset = UNKNOWN;
        for (const name of this.values.keys())
            if (name.startsWith("@"))
                this.set(name, undefined);
    }
    /** Runs `work`, and gives what each variable held before each time that it was set. */
    record(work) {
        const outer = this.journal;
        const journal = [];
        this.journal = journal;
        work();
        this.journal = outer;
        return journal;
    }
    /** Runs `work` and undoes it. */
    tryOut(work) {
        const journal = this.record(work);
        const settled = new Map(journal.map(([name]) => [name, this.get(name)]));
        this.record(() => {
            for (const [name, previous] of journal.reverse())
                this.set(name, previous);
        });
        return settled;
    }
    /** Takes the outcomes of alternatives, one of which came about. */
    merge(outcomes) {
        for (const name of (0,collections/* unique */.Am)(outcomes.flatMap((outcome) => [...outcome.keys()])))
            this.set(name, either(...outcomes.map((outcome) => (outcome.has(name) ? outcome.get(name) : this.get(name)) ?? this.unset)));
    }
    /** Runs `work`, which may stop anywhere. A variable then holds any value that it had on the way. */
    runBreakable(work) {
        const journal = this.record(work);
        for (const entry of journal)
            this.journal?.push(entry);
        for (const [name, previous] of journal)
            this.set(name, either(this.held(name), previous ?? this.unset));
    }
}
/** The user variables that a text of SQL may set, without a parse. */
const variablesSetIn = (sql) => sql.includes("@")
    ? (sql.match(/@[\w$.]+\s*:=|\b(?:INTO|SET)\s+@[\w$.]+(?:\s*,\s*@[\w$.]+)*/gi) ?? [])
        .flatMap((match) => match.match(/@[\w$.]+/g) ?? [])
        .map(names/* nameKey */.Rc)
    : [];

;// CONCATENATED MODULE: ./.build/replay/connection.js








const isOff = (text) => /^(0|off|false)$/i.test(text);
/** A connection's variables and settings. */
class Connection {
    database;
    /** The lexer holds it, so it is changed in place. */
    mode = (0,lexer/* defaultSqlMode */.v1)();
    variables = new Variables();
    /** The routine's own variables that are in scope, and the names under which `variables` holds them. */
    locals = new Map();
    /** Variables that a handler in force may set at any moment. */
    unstable = [];
    settings;
    initial;
    constructor(database) {
        this.database = database;
        this.initial = {
            database,
            logsToBinlog: true,
            logsStatements: false,
            generatesPrimaryKeys: false,
            others: new Map(),
        };
        this.settings = this.initial;
    }
    /** Bound to the database in use now. A placeholder for a database stands for that one too. */
    qualify = (name) => qualifyIn(this.database, name);
    /** Migrations of one deployment may share a connection, so switching the binlog off can outlast its file. */
    startFile(sameDeployment) {
        Object.assign(this.mode, (0,lexer/* defaultSqlMode */.v1)());
        this.variables.startFile();
        if (!sameDeployment)
            this.settings = this.initial;
        this.use(this.database);
    }
    use(database) {
        const resolved = (0,names/* hasPlaceholder */.Kc)(database) ? this.database : database;
        if (resolved !== this.settings.database)
            this.settings = { ...this.settings, database: resolved };
        this.qualify = (name) => qualifyIn(resolved, name);
    }
    /** Runs `work` in a routine's or a prepared statement's own database. */
    inDatabase(database, work) {
        const own = this.settings.database;
        this.use(database ?? own);
        work();
        this.use(own);
    }
    scopeFor(source) {
        return { source, database: this.settings.database, read: (variable) => this.read(variable) };
    }
    /** Undefined for a setting of the server. */
    findKey({ scope, name }) {
        return scope === "user" ? `@${name}` : scope === "unqualified" ? this.locals.get(name) : undefined;
    }
    /** `nesting` tells it from a namesake that it hides. */
    declare(name, nesting, value) {
        this.locals = new Map(this.locals).set(name, `${nesting} ${name}`);
        this.variables.set(`${nesting} ${name}`, value);
    }
    /** Takes names as they are written. */
    forget(names) {
        for (const name of names)
            this.variables.set(this.locals.get(name) ?? name, UNKNOWN);
    }
    read(variable) {
        const { scope, name } = variable;
        const key = this.findKey(variable);
        if (scope === "user" || scope === "unqualified")
            return key === undefined || this.unstable.includes(key) ? undefined : this.variables.get(key);
        const { settings, mode } = this;
        if (scope === "global")
            return undefined;
        if (name === "sql_log_bin")
            return known(settings.logsToBinlog ? "1" : "0");
        if (name === "binlog_format")
            return known(settings.logsStatements ? "STATEMENT" : "ROW");
        if (name !== "sql_mode" || mode.isUncertain)
            return undefined;
        return known(`${mode.ansiQuotes ? "ANSI_QUOTES" : ""},${mode.noBackslashEscapes ? "NO_BACKSLASH_ESCAPES" : ""}`);
    }
    /** `atOnce`: every value is worked out before any is assigned. */
    assign(assignments, source, atOnce) {
        const findValue = ({ value }) => (value ? evaluate(value, this.scopeFor(source)) : UNKNOWN);
        const values = atOnce ? assignments.map(findValue) : [];
        for (const [index, assignment] of assignments.entries()) {
            const { scope, name, value: tokens, optional } = assignment;
            const value = values[index] ?? findValue(assignment);
            const key = this.findKey(assignment);
            if (key)
                this.variables.set(key, optional ? either(value, this.variables.held(key)) : value);
            else if (tokens && scope !== "global")
                this.changeSetting(name, value, tokens, source);
        }
    }
    changeSetting(name, value, tokens, source) {
        const bareWord = tokens.length === 1 && tokens[0]?.kind === "word" && value === UNKNOWN ? tokens[0].text : undefined;
        const texts = bareWord ? [bareWord] : value.map((variant) => variant.text ?? "");
        const may = (pattern) => texts.some((text) => pattern.test(text));
        if (name === "sql_mode") {
            this.mode.ansiQuotes = may(/\bANSI(_QUOTES)?\b/i);
            const escapes = value
                .filter(({ text }) => text !== null)
                .map(({ text }) => /\bNO_BACKSLASH_ESCAPES\b/i.test(text ?? ""));
            this.mode.noBackslashEscapes = may(/\bNO_BACKSLASH_ESCAPES\b/i);
            this.mode.isUncertain = !bareWord && ((0,collections/* unique */.Am)(escapes).length > 1 || value.some(({ rest }) => rest !== "none"));
        }
        else if (name === "sql_log_bin")
            this.settings = { ...this.settings, logsToBinlog: !texts.some(isOff) };
        else if (name === "binlog_format")
            this.settings = { ...this.settings, logsStatements: may(/^(statement|mixed|0|1)$/i) };
        else if (name === "sql_generate_invisible_primary_key")
            this.settings = { ...this.settings, generatesPrimaryKeys: may(/^(1|on)$/i) };
        else {
            const text = tokens[0]?.kind === "variable" ? certainText(value) : undefined;
            const written = typeof text === "string" ? (0,print/* quoteString */.Ov)(text) : source.slice((0,sql_token/* tokenSpan */.ou)(tokens));
            const others = new Map(this.settings.others).set(name, written);
            if (may(/^default$/i) || certainText(value) === "")
                others.delete(name);
            this.settings = { ...this.settings, others };
        }
    }
}
function qualifyIn(current, { database, name }) {
    return { database: database === undefined || (0,names/* hasPlaceholder */.Kc)(database) ? current : database, name };
}

// EXTERNAL MODULE: ./.build/replay/operation.js
var replay_operation = __webpack_require__(273);
;// CONCATENATED MODULE: ./.build/replay/expand.js





/** Stands in for what was not read, so that it is reported like any statement. */
const unreadStatement = (at, { cause, detail }) => ({
    ...at,
    leadStart: at.start,
    tokens: [],
    node: { kind: "unreadable", cause, reason: detail, at, mayDoAnything: true },
});
/** One at a time, because each statement may change `mode` for the next. */
function* statementsIn(source, section, mode) {
    const reader = new sql_reader/* StatementReader */.f(source, section, mode);
    let unreadable = 0;
    for (let statement = reader.next(); statement; statement = reader.next()) {
        if (statement.node.kind === "unreadable" && ++unreadable > limits/* LIMITS */.b.unreadableStatements) {
            const detail = `more than ${(0,base_text/* count */.U9)(limits/* LIMITS */.b.unreadableStatements, "statement")} of this file are unreadable, so the rest was not read`;
            yield unreadStatement(statement, { cause: "limit", detail });
            return;
        }
        yield statement;
    }
}
function generatedStatements(at, sql, mode) {
    if ("cause" in sql)
        return [unreadStatement(at, sql)];
    const source = new base_source/* DerivedSource */.Rj(at, sql);
    return statementsIn(source, source.whole, mode);
}
/** Turns operations into statements. Each is read only once those before it have run. */
function* expand(operations, mode, schema, state) {
    for (const operation of operations) {
        const { at } = operation;
        if (operation.kind === "omitted")
            continue;
        if (operation.kind === "sql") {
            for (const statement of statementsIn(at.source, operation.section, mode))
                yield { written: (0,replay_operation/* writtenStatement */.NO)(statement), conditional: false, statements: () => [statement] };
            continue;
        }
        const isGenerated = operation.kind === "generated";
        yield {
            written: { at, statement: undefined, identity: () => operation.identity },
            conditional: isGenerated && operation.conditional,
            statements: () => generatedStatements(at, isGenerated ? operation.toSql(schema, state) : operation, mode),
        };
    }
}

;// CONCATENATED MODULE: ./.build/replay/routines.js



const toKey = ({ database, name }) => ({ database, name: (0,names/* nameKey */.Rc)(name) });
/** The stored programs that the migrations have defined. */
class Routines {
    procedures = new identity/* TableMap */.J3();
    functions = new names/* NameSet */.ap();
    /** The user variables that some function or trigger sets. */
    setAside = new Set();
    define({ object, verb, guarded, body, parameters, names }, { qualify, mode }) {
        if (body && (object === "function" || object === "trigger")) {
            for (const { name } of object === "function" ? names : [])
                this.functions.add(name);
            for (const name of this.variablesSetBy(body))
                if (name.startsWith("@"))
                    this.setAside.add(name);
        }
        for (const name of object === "procedure" ? names.map(qualify).map(toKey) : []) {
            if (verb === "drop")
                this.procedures.delete(name);
            else if (body && !(guarded && this.procedures.get(name)))
                this.procedures.set(name, { ...name, parameters, body, mode: { ...mode } });
        }
    }
    /** Where a database is not known, a name may mean several. */
    find(name) {
        return this.procedures.matching(name);
    }
    /** The user variables that a statement may set through the functions and triggers that it runs. */
    variablesSetUnder({ node, tokens }) {
        if (this.setAside.size === 0 || node.kind === "object")
            return [];
        return node.kind === "write" || tokens.some(({ text }) => this.functions.has(text)) ? this.setAside : [];
    }
    /** Every variable and prepared statement that a block may set, as it is written. */
    variablesSetBy(body, seen = new Set()) {
        if (seen.has(body))
            return [];
        seen.add(body);
        return body.flatMap((item) => {
            if (item.kind === "branches")
                return item.branches.flatMap((branch) => this.variablesSetBy(branch.body, seen));
            if ("body" in item)
                return this.variablesSetBy(item.body, seen);
            if (item.kind !== "statement")
                return [];
            const { statement } = item;
            return [
                ...this.variablesNamedBy(statement.node, seen),
                ...variablesSetIn(statement.source.slice(statement)),
                ...this.variablesSetUnder(statement),
            ];
        });
    }
    variablesNamedBy(node, seen) {
        if (node.kind === "assign")
            return node.assignments.map(({ scope, name }) => (scope === "user" ? `@${name}` : name));
        if (node.kind === "prepare")
            return [`prepared ${node.name}`];
        if (node.kind !== "call")
            return [];
        return this.find(node.procedure).flatMap(({ parameters, body }) => [
            ...parameters.flatMap(({ writes }, index) => (writes ? (0,names/* nameKey */.Rc)(node.arguments[index]?.[0]?.text ?? "") : [])),
            ...this.variablesSetBy(body, seen).filter((name) => /^(@|prepared )/.test(name)),
        ]);
    }
}

// EXTERNAL MODULE: ./.build/replay/unread.js
var unread = __webpack_require__(8274);
;// CONCATENATED MODULE: ./.build/replay/session.js


















const NO_EFFECT = { changes: [] };
const TOO_MANY = `one call runs more than ${(0,base_text/* count */.U9)(limits/* LIMITS */.b.statementsPerCall, "statement")}`;
/** Runs migrations one statement at a time, as a connection would, and reports each as a step. */
class Session {
    observer;
    catalog = new Catalog();
    temporaries = new Catalog();
    routines = new Routines();
    connection;
    blocks = new BlockRunner(this);
    budget = 0;
    constructor(database, observer) {
        this.observer = observer;
        this.connection = new Connection(database);
    }
    /** Runs one step of another replay on this schema, as part of an edit. */
    redo(step) {
        const { catalog, connection } = this;
        const { statement, trigger, place, conditional, deferred, unread } = step;
        const context = {
            trigger,
            outermost: place === statement ? statement : undefined,
            origin: "edited",
            conditional,
            deferred,
            depth: 0,
            nesting: 0,
            caller: place,
        };
        connection.settings = step.settings;
        connection.use(step.settings.database);
        const { node } = statement;
        // An old CREATE TABLE must not take back what later migrations did to its table.
        const leavesNoTrace = deferred || (node.kind === "create-table" && (0,schema_table/* exists */.t2)(catalog.find(connection.qualify(node.table))));
        if (unread)
            this.emit(statement, context, NO_EFFECT, unread);
        else if (leavesNoTrace)
            catalog.tryOut(() => this.execute(statement, context));
        else
            this.execute(statement, context);
    }
    run({ operations, origin, deferred, state }, sameDeployment = false) {
        const { catalog, connection } = this;
        connection.startFile(sameDeployment);
        this.temporaries = new Catalog();
        const schema = {
            isPartial: catalog.isPartial,
            lookUp: (name) => catalog.lookUp(connection.qualify(name)),
            tables: () => catalog.tables(),
        };
        for (const { written, conditional, statements } of expand(operations, connection.mode, schema, state)) {
            for (const statement of statements()) {
                const context = {
                    trigger: written,
                    outermost: statement,
                    origin,
                    conditional,
                    deferred,
                    depth: 0,
                    nesting: 0,
                    caller: statement,
                };
                this.budget = limits/* LIMITS */.b.statementsPerCall;
                if (conditional || statement.mayBeSkipped)
                    runRivals([() => this.execute(statement, { ...context, conditional: true }), () => undefined], this);
                else
                    this.execute(statement, context);
            }
        }
    }
    execute(statement, context) {
        const { connection, routines } = this;
        connection.forget(routines.variablesSetUnder(statement));
        this.perform(statement, context);
        connection.forget(routines.variablesSetUnder(statement));
    }
    perform(statement, context) {
        const { node, source } = statement;
        const { connection } = this;
        const { variables } = connection;
        switch (node.kind) {
            case "inert":
                break;
            case "use":
                connection.use(node.database);
                break;
            case "assign":
                connection.assign(node.assignments, source, node.isSet === true && context.nesting === 0);
                break;
            case "prepare":
                variables.set(`prepared ${node.name}`, this.evaluate(node.value, source));
                // MySQL binds its names now.
                variables.set(`database of ${node.name}`, known(connection.settings.database ?? ""));
                break;
            case "execute": {
                const key = `prepared ${node.name}`;
                const text = connection.unstable.includes(key) ? UNKNOWN : (variables.get(key) ?? UNKNOWN);
                const database = variables.held(`database of ${node.name}`).find((variant) => variant.text !== null)?.text;
                const own = connection.settings.database;
                if (typeof database === "string")
                    connection.use(database || undefined);
                this.executeText(text, statement, context);
                connection.use(own);
                break;
            }
            case "execute-immediate":
                this.executeText(this.evaluate(node.value, source), statement, context);
                break;
            case "call":
                this.call(node, statement, context);
                break;
            case "unreadable":
                this.emit(statement, context, NO_EFFECT, { cause: node.cause, detail: node.reason, at: node.at });
                if (node.mayDoAnything)
                    this.doubt(source.slice(statement));
                else
                    this.catalog.doubt((0,unread/* wordsIn */.Hn)(source.slice(statement)));
                variables.forgetAll();
                break;
            default:
                this.apply(statement, context);
                if (node.kind === "object")
                    this.define(node, context);
                else if (node.kind === "write" || node.kind === "create-table")
                    connection.forget(variablesSetIn(source.slice(statement)));
        }
    }
    evaluate(tokens, source) {
        return evaluate(tokens, this.connection.scopeFor(source));
    }
    apply(statement, context) {
        const { catalog, temporaries, connection } = this;
        const { conditional } = context;
        const apply = conditional ? applyIfPossible : applyStatement;
        const effect = apply(statement.node, statement, { catalog, temporaries, qualify: connection.qualify, conditional });
        const isPassedOver = conditional && effect.impossible && !(effect.hinges && this.isUnderReview(statement, context));
        if (!isPassedOver)
            this.emit(statement, context, effect);
    }
    isUnderReview(statement, { origin }) {
        return origin !== "history" || this.observer.isReviewed(statement);
    }
    emit(statement, context, effect, unread, texts) {
        const { trigger, outermost, conditional, deferred } = context;
        const showsOwnText = statement === outermost || this.observer.isReviewed(statement);
        this.observer.step({
            ...effect,
            statement,
            origin: context.origin === "history" && showsOwnText && statement !== outermost ? "edited" : context.origin,
            trigger,
            place: showsOwnText ? statement : context.caller,
            settings: this.connection.settings,
            qualify: this.connection.qualify,
            conditional,
            deferred,
            arguments: texts,
            unread,
        });
    }
    /** Something unread has run. The tables that its text names become uncertain, or all of them if it names none. */
    doubt(text) {
        if (!this.catalog.doubt((0,unread/* wordsIn */.Hn)(text)))
            this.catalog.doubtAll();
    }
    /** Reports a statement that could have done anything. */
    giveUp(statement, context, cause, detail, knownText = "") {
        this.emit(statement, context, NO_EFFECT, { cause, detail, at: statement });
        this.doubt(knownText);
        this.connection.variables.forgetAll();
    }
    define(node, context) {
        const { connection, temporaries } = this;
        const { body } = node;
        this.routines.define(node, connection);
        if (node.object !== "event" || !body || context.deferred)
            return;
        // An event runs on a connection of its own.
        const { settings, variables } = connection;
        this.temporaries = new Catalog();
        variables.tryOut(() => {
            variables.forgetAll();
            this.catalog.tryOut(() => this.blocks.run(body, { ...context, deferred: "event" }));
        });
        this.temporaries = temporaries;
        connection.settings = settings;
    }
    executeText(value, statement, outer) {
        // PREPARE refuses NULL, so the script stops there.
        const variants = value.filter(({ text }) => text !== null);
        const context = {
            ...outer,
            conditional: outer.conditional || value.length > 1,
            caller: this.shownAt(statement, outer),
        };
        const rivals = variants.map((variant) => () => this.executeVariant(variant, statement, context));
        if (rivals.length > 1)
            runRivals(rivals, this);
        else
            rivals[0]?.();
    }
    shownAt(statement, context) {
        return this.observer.isReviewed(statement) ? statement : context.caller;
    }
    executeVariant({ text, rest, later = "", places }, statement, outer) {
        if (text === null)
            return;
        const edited = outer.origin === "history" && places.some((place) => this.observer.isReviewed(place));
        const context = { ...outer, origin: edited ? "edited" : outer.origin, depth: outer.depth + 1 };
        if (rest === "too large") {
            const detail = `it builds a string of more than ${limits/* LIMITS */.b.builtStringLength / limits/* MIB */.D} MiB, or one of more than ${limits/* LIMITS */.b.builtStringVariants} possible strings`;
            this.giveUp(statement, context, "limit", detail, text);
        }
        else if (rest === "unknown") {
            const write = (0,unread/* findWrite */.H1)(text);
            if (!(0,unread/* harmlessWhateverFollows */.SV)(text))
                this.giveUp(statement, context, "dynamic", "", text);
            else if (write)
                this.apply({ ...statement, node: write }, context);
            this.connection.forget(variablesSetIn(`${text} ${later}`));
        }
        else if (this.admits(statement, context)) {
            const [literal] = places;
            if (literal && this.observer.isReviewed(literal))
                context.caller = literal;
            for (const built of (0,sql_reader/* readStatements */.b)(new base_source/* Source */.kL("", text), undefined, this.connection.mode))
                this.execute(built, context);
        }
    }
    admits(statement, context) {
        if (this.budget < 0)
            return false;
        if (statement)
            this.budget--;
        const problems = [
            [context.depth > limits/* LIMITS */.b.callDepth, `calls nest deeper than ${limits/* LIMITS */.b.callDepth} levels`],
            [context.nesting > limits/* LIMITS */.b.nesting, `calls and their blocks nest deeper than ${limits/* LIMITS */.b.nesting} levels`],
            [this.budget < 0, TOO_MANY],
        ];
        const detail = problems.find(([isPast]) => isPast)?.[1];
        const culprit = statement ?? context.outermost;
        if (!detail || !culprit)
            return true;
        this.budget = -1;
        this.giveUp(culprit, context, "limit", detail);
        return false;
    }
    call(node, statement, outer) {
        const name = this.connection.qualify(node.procedure);
        const values = node.arguments.map((argument) => this.evaluate(argument, statement.source));
        const procedures = this.routines.find(name);
        if (procedures.length > 0) {
            const conditional = outer.conditional || procedures.length > 1;
            const context = { ...outer, conditional, depth: outer.depth + 1, caller: this.shownAt(statement, outer) };
            const rivals = procedures.map((procedure) => () => this.blocks.runProcedure(procedure, values, node.arguments, context));
            if (!this.admits(statement, context))
                return;
            if (rivals.length > 1)
                runRivals(rivals, this);
            else
                rivals[0]?.();
        }
        else if (isBuiltIn(name)) {
            this.emit(statement, outer, NO_EFFECT, undefined, values.map((value) => certainText(value) ?? ""));
        }
        else if (runsItsArgument(name)) {
            this.executeText(values[0] ?? UNKNOWN, statement, outer);
        }
        else {
            const texts = values.flat().map((variant) => variant.text);
            this.giveUp(statement, outer, "procedure", (0,base_text/* code */.aY)((0,print/* printName */.To)(node.procedure, String)), texts.join(" "));
        }
    }
}


/***/ }),

/***/ 8274:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   H1: () => (/* binding */ findWrite),
/* harmony export */   Hn: () => (/* binding */ wordsIn),
/* harmony export */   SV: () => (/* binding */ harmlessWhateverFollows),
/* harmony export */   f7: () => (/* binding */ bareWordsIn)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _sql_reader_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6466);


/** A prepared string holds one statement, so its first word settles that it is no DDL. */
const harmlessWhateverFollows = (start) => /^[\s(]*(?:SELECT|INSERT|UPDATE|DELETE|REPLACE|DO|SHOW|GRANT|REVOKE|ANALYZE|OPTIMIZE|(?:CREATE|ALTER|DROP)\s+USER)\s/i.test(start);
/** The write that a string starts with. What is not known of it becomes a placeholder. */
function findWrite(start) {
    const verb = /^[\s(]*(INSERT|UPDATE|DELETE|REPLACE)\s/i.exec(start)?.[1]?.toUpperCase();
    if (!verb)
        return undefined;
    // Only its start is read, since the rest may stop in the middle of a string.
    const [statement] = (0,_sql_reader_js__WEBPACK_IMPORTED_MODULE_1__/* .readStatements */ .b)(new _base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .Source */ .kL("", `${start.replace(/[('"].*/s, " ")}\${unknown}`));
    const anyTable = { database: undefined, name: "${unknown}", start: 0, end: 0 };
    return {
        kind: "write",
        verb,
        tables: statement?.node.kind === "write" ? statement.node.tables : [anyTable],
        empties: undefined,
    };
}
/** The runs of characters that could be an unquoted name. */
const bareWordsIn = (text) => text.match(/[\p{L}\w$]+/gu) ?? [];
/** Every word of a text, and every quoted name. */
const wordsIn = (text) => new Set([...bareWordsIn(text), ...(text.match(/(?<=`)[^`\n]{1,64}(?=`)/g) ?? [])]);


/***/ }),

/***/ 8868:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   o: () => (/* binding */ Diff)
/* harmony export */ });
/* harmony import */ var _overlay_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5375);

/** What a pull request, a push or a branch changes. A rename is one deletion and one addition. */
class Diff {
    base;
    head;
    /** Submodules and links to folders that change. What changes inside them is unknown. */
    opaque = [];
    statuses = new Map();
    /** `tree` has the files that do not change. */
    constructor(tree, differences) {
        const [base, head] = [new Map(), new Map()];
        for (const { path, before, after, isOpaque } of differences) {
            if (after !== null && (isOpaque || tree.kind(path) === "folder")) {
                this.opaque.push(path);
                continue;
            }
            this.statuses.set(path, after === null ? "deleted" : before ? "modified" : "added");
            base.set(path, before);
            if (after !== undefined)
                head.set(path, after);
        }
        this.base = new _overlay_js__WEBPACK_IMPORTED_MODULE_0__/* .Overlay */ .h(tree, base);
        this.head = new _overlay_js__WEBPACK_IMPORTED_MODULE_0__/* .Overlay */ .h(tree, head);
    }
    /** A file that is reached through a symbolic link changes when its target does. */
    status(path) {
        return this.statuses.get(path) ?? this.statuses.get(this.head.realPath(path));
    }
}


/***/ }),

/***/ 5006:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   C: () => (/* binding */ DiskTree)
/* harmony export */ });
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3024);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6760);
/* harmony import */ var _base_limits_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(88);
/* harmony import */ var _paths_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(779);
/* harmony import */ var _tree_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(887);





/** The working folder. A symbolic link is followed only inside it, since a pull request chooses where one points. */
class DiskTree {
    confined;
    root;
    /** The base and the head are both laid over this tree, so each folder is asked for twice. */
    listings = new Map();
    /** `confined`: even a path that is spelled out must stay inside the root. */
    constructor(root, confined = false) {
        this.confined = confined;
        this.root = (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.realpathSync)(root);
    }
    realPath(path) {
        try {
            return (0,_paths_js__WEBPACK_IMPORTED_MODULE_3__/* .normalise */ .j7)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.relative)(this.root, node_fs__WEBPACK_IMPORTED_MODULE_0__.realpathSync.native((0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(this.root, path))));
        }
        catch {
            return path;
        }
    }
    isOutOfBounds(path) {
        return (this.confined || !(0,_paths_js__WEBPACK_IMPORTED_MODULE_3__/* .leavesRoot */ .hs)(path)) && /^\.git\/|^\.\.(\/|$)|^[a-z]:/i.test(this.realPath(path));
    }
    kind(path) {
        try {
            return (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.statSync)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(this.root, path)).isDirectory() ? "folder" : "file";
        }
        catch {
            return undefined;
        }
    }
    list(folder, skips = () => false) {
        const files = [];
        const visited = new Set();
        const links = [];
        const walk = (current, real) => {
            if (visited.has(real))
                return;
            visited.add(real);
            const prefix = current === "." ? "" : `${current}/`;
            for (const entry of this.entriesIn(current)) {
                const path = prefix + entry.name;
                const isLink = entry.isSymbolicLink();
                if (!(isLink ? this.kind(path) === "folder" : entry.isDirectory()))
                    files.push(path);
                else if (entry.name === ".git" || skips(entry.name))
                    continue;
                else if (isLink)
                    links.push(path);
                else
                    walk(path, real === "." ? entry.name : `${real}/${entry.name}`);
            }
        };
        if (this.kind(folder) === "folder")
            links.push(folder);
        // Links come last, so that a folder that is reached both ways keeps its own name.
        for (const link of links)
            if (!this.isOutOfBounds(link))
                walk(link, this.realPath(link));
        return files;
    }
    entriesIn(folder) {
        const entries = this.listings.get(folder) ?? (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.readdirSync)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(this.root, folder), { withFileTypes: true });
        this.listings.set(folder, entries);
        return entries;
    }
    async read(path) {
        if (this.isOutOfBounds(path))
            return { problem: "it leads out of the repository" };
        const absolute = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(this.root, path);
        try {
            return (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.statSync)(absolute).size > _base_limits_js__WEBPACK_IMPORTED_MODULE_2__/* .LIMITS */ .b.fileBytes ? _tree_js__WEBPACK_IMPORTED_MODULE_4__/* .TOO_LARGE */ .PH : (0,_tree_js__WEBPACK_IMPORTED_MODULE_4__/* .decode */ .D4)((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.readFileSync)(absolute));
        }
        catch (error) {
            return (0,_tree_js__WEBPACK_IMPORTED_MODULE_4__/* .failure */ .V2)(error);
        }
    }
}


/***/ }),

/***/ 4991:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   T: () => (/* binding */ Git)
/* harmony export */ });
/* harmony import */ var node_child_process__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1421);
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(4427);
/* harmony import */ var _base_errors_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(3739);
/* harmony import */ var _base_limits_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(88);
/* harmony import */ var _diff_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8868);
/* harmony import */ var _overlay_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5375);
/* harmony import */ var _paths_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(779);
/* harmony import */ var _tree_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(887);








const FETCH_MILLISECONDS = 120_000;
const [SUBMODULE, LINK] = ["160000", "120000"];
/** The git repository that holds the working folder. */
class Git {
    disk;
    elsewhere;
    whole;
    /** `elsewhere` gives a file of the checked-out commit that a partial clone lacks and cannot fetch. */
    constructor(disk, elsewhere) {
        this.disk = disk;
        this.elsewhere = elsewhere;
    }
    /** The working folder, with the files that a sparse checkout leaves out. */
    get tree() {
        this.whole ??= this.attempt("config", "--bool", "core.sparseCheckout") === "true" ? this.filledIn() : this.disk;
        return this.whole;
    }
    filledIn() {
        const paths = this.run("ls-files", "-t", "-z")
            .split("\0")
            .filter((line) => line.startsWith("S "))
            .map((line) => line.slice(2));
        const read = this.reader("HEAD", paths);
        const entry = (path) => async () => {
            const content = await read(path)();
            return content.text === undefined && this.elsewhere ? this.elsewhere(path) : content;
        };
        return new _overlay_js__WEBPACK_IMPORTED_MODULE_3__/* .Overlay */ .h(this.disk, new Map(paths.map((path) => [path, entry(path)])));
    }
    spawn(args, timeout, input = "") {
        return (0,node_child_process__WEBPACK_IMPORTED_MODULE_0__.spawnSync)("git", args, {
            cwd: this.disk.root,
            env: { ...process.env, GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0" },
            maxBuffer: _base_limits_js__WEBPACK_IMPORTED_MODULE_1__/* .LIMITS */ .b.fileBytes,
            input,
            timeout,
        });
    }
    attempt(...args) {
        const { status, stdout } = this.spawn(args);
        return status === 0 ? stdout.toString().trimEnd() : undefined;
    }
    run(...args) {
        const { status, stdout, stderr, error } = this.spawn(args);
        if (status === 0)
            return stdout.toString();
        throw new _base_errors_js__WEBPACK_IMPORTED_MODULE_6__/* .UsageError */ .e(`git ${args[0]} failed: ${error?.message ?? stderr.toString().trim().split("\n")[0]}`);
    }
    /** Throws git's own reason when this is no repository, or when there is no git. */
    requireRepository() {
        this.run("rev-parse", "--git-dir");
    }
    resolveCommit(revision) {
        return this.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
    }
    /** Read from the commit itself, since a shallow clone hides the parents from other commands. */
    parents(commit) {
        const [header = ""] = (this.attempt("cat-file", "commit", commit) ?? "").split("\n\n");
        return [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent]) => parent);
    }
    mergeBase(one, other) {
        return this.attempt("merge-base", one, other);
    }
    get isShallow() {
        return this.attempt("rev-parse", "--is-shallow-repository") === "true";
    }
    /** Fetches from `origin`, and gives the commit. A full clone stays full, as later steps may need it. */
    fetch(revision, depth = 1) {
        // A colon or a star would make it a refspec that writes to the clone.
        if (/[:*]/.test(revision))
            return undefined;
        const limit = this.isShallow ? [`--depth=${depth}`] : [];
        const args = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...limit, "--", "origin", revision];
        return this.spawn(args, FETCH_MILLISECONDS).status === 0 ? this.resolveCommit("FETCH_HEAD") : undefined;
    }
    /** A file's content at a commit. */
    entryAt(commit, path) {
        return async () => {
            const { status, stdout, error } = this.spawn(["cat-file", "blob", `${commit}:./${path}`]);
            if (status === 0)
                return (0,_tree_js__WEBPACK_IMPORTED_MODULE_5__/* .decode */ .D4)(stdout);
            return error?.code === "ENOBUFS"
                ? _tree_js__WEBPACK_IMPORTED_MODULE_5__/* .TOO_LARGE */ .PH
                : { problem: `git cannot show it at ${commit.slice(0, 7)}` };
        };
    }
    /** Reads these files of a commit. A history is read whole, so one process serves all alike files of a folder. */
    reader(commit, paths) {
        const toKind = (path) => `${(0,_paths_js__WEBPACK_IMPORTED_MODULE_4__/* .dirname */ .pD)(path)}/*${(0,_paths_js__WEBPACK_IMPORTED_MODULE_4__/* .extname */ .LC)(path)}`;
        const waiting = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_7__/* .groupBy */ .$z)(paths.filter((path) => !path.includes("\n")), toKind);
        const contents = new Map();
        return (path) => async () => {
            const batch = waiting.get(toKind(path)) ?? [];
            waiting.delete(toKind(path));
            if (batch.length > 1)
                this.readBatch(commit, batch, contents);
            return contents.get(path) ?? this.entryAt(commit, path)();
        };
    }
    readBatch(commit, paths, contents) {
        // A partial clone fetches what a diff needs at once, and anything else one file at a time.
        if (this.whole !== this.disk)
            this.attempt("--literal-pathspecs", "diff", "--shortstat", this.run("hash-object", "-t", "tree", "--stdin").trim(), commit, "--", ...paths);
        const { status, stdout } = this.spawn(["cat-file", "--batch"], undefined, paths.map((path) => `${commit}:./${path}\n`).join(""));
        if (status !== 0)
            return;
        const output = stdout;
        let at = 0;
        for (const path of paths) {
            const start = output.indexOf("\n", at) + 1;
            const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
            at = size ? start + Number(size) + 1 : start;
            if (type === "blob")
                contents.set(path, (0,_tree_js__WEBPACK_IMPORTED_MODULE_5__/* .decode */ .D4)(output.subarray(start, at - 1)));
        }
    }
    /** Git's letter and new mode for each file that differs between two commits, or between one and the working folder. */
    changes(...commits) {
        const listing = this.run("diff", "--raw", "-z", "--no-renames", "--relative", "--ignore-submodules=dirty", ...commits, "--");
        const lines = [...listing.matchAll(/:\d+ (\d+) \S+ \S+ (\w)\0([^\0]+)\0/g)];
        return new Map(lines.map(([, mode = "", letter = "", path = ""]) => [path, { letter, mode }]));
    }
    /** From a commit to the working folder, with its uncommitted and untracked files. */
    diffSince(base) {
        const changes = this.changes(base);
        for (const path of this.run("ls-files", "--others", "--exclude-standard", "-z").split("\0"))
            if (path && !path.endsWith("/"))
                changes.set(path, { letter: changes.has(path) ? "M" : "A", mode: "" });
        const read = this.reader(base, [...changes.keys()]);
        const differences = [...changes].map(([path, { letter, mode }]) => {
            const before = letter === "A" ? null : read(path);
            return letter === "D" ? { path, before, after: null } : { path, before, isOpaque: mode === SUBMODULE };
        });
        return new _diff_js__WEBPACK_IMPORTED_MODULE_2__/* .Diff */ .o(this.tree, differences);
    }
    /** A commit's files. Nothing is checked out. */
    treeAt(commit) {
        const changes = [...this.changes(commit)].filter(([path]) => this.disk.kind(path) !== "folder");
        const read = this.reader(commit, changes.map(([path]) => path));
        return new _overlay_js__WEBPACK_IMPORTED_MODULE_3__/* .Overlay */ .h(this.tree, new Map(changes.map(([path, { letter }]) => [path, letter === "A" ? null : read(path)])));
    }
    /** What `head` has changed since `fork`, laid over `base`. */
    diffBetween(base, fork, head) {
        const tree = this.treeAt(base);
        const changes = this.changes(fork, head);
        const read = this.reader(head, [...changes.keys()]);
        const leadsToFolder = (path) => tree.kind((0,_paths_js__WEBPACK_IMPORTED_MODULE_4__/* .join */ .fj)((0,_paths_js__WEBPACK_IMPORTED_MODULE_4__/* .dirname */ .pD)(path), this.attempt("cat-file", "blob", `${head}:./${path}`) ?? "")) !== "file";
        const differences = [...changes].map(([path, { letter, mode }]) => ({
            path,
            before: tree.kind(path) ? () => tree.read(path) : null,
            after: letter === "D" ? null : read(path),
            isOpaque: mode === SUBMODULE || (mode === LINK && leadsToFolder(path)),
        }));
        return new _diff_js__WEBPACK_IMPORTED_MODULE_2__/* .Diff */ .o(tree, differences.filter(({ before, after }) => before || after));
    }
}


/***/ }),

/***/ 3917:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   N: () => (/* binding */ filesMatching),
/* harmony export */   k: () => (/* binding */ pathMatcher)
/* harmony export */ });
/* harmony import */ var _paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);

const isInstalled = (name) => name === "node_modules";
/** The files that a path names: itself, those below it, or those in whatever a glob matches. */
async function filesMatching(tree, pattern) {
    const kind = tree.kind(pattern);
    if (kind === "file")
        return { folder: (0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(pattern), files: new Map([[pattern, (0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(pattern)]]), isGlob: false };
    if (kind === "folder") {
        const files = new Map(tree.list(pattern, isInstalled).map((path) => [path, pattern]));
        return { folder: pattern, files, isGlob: false };
    }
    const { default: picomatch } = await __webpack_require__.e(/* import() */ 6).then(__webpack_require__.t.bind(__webpack_require__, 4006, 19));
    const folder = picomatch.scan(pattern).base || ".";
    const matches = picomatch(pattern, { dot: true });
    const files = new Map();
    for (const path of tree.list(folder, isInstalled)) {
        if (matches(path))
            files.set(path, (0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(path));
        for (let parent = (0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(path); parent.length > folder.length || folder === "."; parent = (0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .dirname */ .pD)(parent)) {
            if (parent === ".")
                break;
            if (matches(parent))
                files.set(path, parent);
        }
    }
    return { folder, files, isGlob: true };
}
/** Whether a file is named by one of the patterns, or lies in a folder that is. */
async function pathMatcher(patterns) {
    if (patterns.length === 0)
        return () => false;
    const matches = (await __webpack_require__.e(/* import() */ 6).then(__webpack_require__.t.bind(__webpack_require__, 4006, 19))).default([...patterns], { dot: true });
    return (path) => [path, ...(0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .foldersAbove */ .Zv)(path)].some((part) => matches(part));
}


/***/ }),

/***/ 5375:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   h: () => (/* binding */ Overlay)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4427);
/* harmony import */ var _paths_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(779);


/** A tree that differs from another in a few files. */
class Overlay {
    tree;
    entries;
    added;
    addedFolders;
    removedNames;
    constructor(tree, entries) {
        this.tree = tree;
        this.entries = entries;
        const paths = [...entries.keys()];
        this.added = paths.filter((path) => entries.get(path));
        this.addedFolders = new Set(this.added.flatMap(_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .foldersAbove */ .Zv));
        this.removedNames = new Set(paths.filter((path) => !entries.get(path)).map((path) => (0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path)));
    }
    realPath(path) {
        return this.entries.has(path) ? path : this.tree.realPath(path);
    }
    findEntry(path) {
        return this.entries.size === 0 ? undefined : this.entries.get(this.realPath(path));
    }
    kind(path) {
        const entry = this.findEntry(path);
        if (entry !== undefined)
            return entry ? "file" : undefined;
        return this.tree.kind(path) ?? (this.addedFolders.has(path) ? "folder" : undefined);
    }
    list(folder, skips = () => false) {
        // Resolving links is slow, so only a file with the name of a removed one is looked up.
        const isRemoved = (path) => this.removedNames.has((0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .basename */ .P8)(path)) && this.findEntry(path) === null;
        const kept = this.tree.list(folder, skips).filter((path) => !isRemoved(path));
        if (!this.addedFolders.has(folder))
            return kept;
        return (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .unique */ .Am)([
            ...kept,
            ...this.added.filter((path) => (0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .isBelow */ .Yw)(path, folder) && !(0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .folderNames */ .Hw)((0,_paths_js__WEBPACK_IMPORTED_MODULE_0__/* .below */ .Gz)(path, folder)).some(skips)),
        ]);
    }
    async read(path) {
        const entry = this.findEntry(path);
        if (entry === undefined)
            return this.tree.read(path);
        return entry ? entry() : { problem: "it does not exist" };
    }
}


/***/ }),

/***/ 779:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Gz: () => (/* binding */ below),
/* harmony export */   Hw: () => (/* binding */ folderNames),
/* harmony export */   LC: () => (/* binding */ extname),
/* harmony export */   P8: () => (/* binding */ basename),
/* harmony export */   Yw: () => (/* binding */ isBelow),
/* harmony export */   Zv: () => (/* binding */ foldersAbove),
/* harmony export */   fj: () => (/* binding */ join),
/* harmony export */   hs: () => (/* binding */ leavesRoot),
/* harmony export */   j7: () => (/* binding */ normalise),
/* harmony export */   pD: () => (/* binding */ dirname)
/* harmony export */ });
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6760);

const basename = node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename;
const dirname = node_path__WEBPACK_IMPORTED_MODULE_0__.posix.dirname;
const extname = node_path__WEBPACK_IMPORTED_MODULE_0__.posix.extname;
const join = node_path__WEBPACK_IMPORTED_MODULE_0__.posix.join;
const normalise = (path) => node_path__WEBPACK_IMPORTED_MODULE_0__.posix.normalize(path.replaceAll("\\", "/")).replace(/(.)\/$/, "$1");
const leavesRoot = (path) => /^(\.\.(\/|$)|\/|[a-z]:\/)/i.test(path);
const isBelow = (path, folder) => folder === "." ? !leavesRoot(path) : path.startsWith(`${folder}/`);
/** The part of `path` after `folder`. */
const below = (path, folder) => folder !== "." && isBelow(path, folder) ? path.slice(folder.length + 1) : path;
const folderNames = (path) => path.split("/").slice(0, -1);
/** Nearest first, and the root last. */
function foldersAbove(path) {
    const folders = [];
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1))
        folders.push(path.slice(0, end));
    return [...folders, "."];
}


/***/ }),

/***/ 887:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   D4: () => (/* binding */ decode),
/* harmony export */   PH: () => (/* binding */ TOO_LARGE),
/* harmony export */   V2: () => (/* binding */ failure),
/* harmony export */   nG: () => (/* binding */ filesIn),
/* harmony export */   nH: () => (/* binding */ requireSource),
/* harmony export */   yR: () => (/* binding */ readText)
/* harmony export */ });
/* harmony import */ var node_buffer__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4573);
/* harmony import */ var _base_errors_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(3739);
/* harmony import */ var _base_limits_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(88);
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8741);




const TOO_LARGE = { problem: `it is larger than ${_base_limits_js__WEBPACK_IMPORTED_MODULE_1__/* .LIMITS */ .b.fileBytes / _base_limits_js__WEBPACK_IMPORTED_MODULE_1__/* .MIB */ .D} MiB` };
function decode(bytes) {
    if (bytes.length > _base_limits_js__WEBPACK_IMPORTED_MODULE_1__/* .LIMITS */ .b.fileBytes)
        return TOO_LARGE;
    const text = new TextDecoder().decode(bytes);
    if ((0,node_buffer__WEBPACK_IMPORTED_MODULE_0__.isUtf8)(bytes))
        return { text };
    const line = new _base_source_js__WEBPACK_IMPORTED_MODULE_2__/* .Source */ .kL("", text).lineAt(text.indexOf("\ufffd"));
    return { text, problem: `line ${line} is not valid UTF-8 (for binary values, give mysqldump \`--hex-blob\`)` };
}
const readText = async (tree, path) => (await tree.read(path)).text ?? "";
/** The files of a folder, without those of its subfolders. */
const filesIn = (tree, folder) => tree.list(folder, () => true);
/** Node's messages end in an absolute path, which says nothing to the reader of a comment. */
const failure = (error) => ({ problem: (0,_base_errors_js__WEBPACK_IMPORTED_MODULE_3__/* .errorMessage */ .g)(error).replace(/, \w+( '.*)?$/s, "") });
/** Reads a file that the review cannot do without. `role` says what it is to the user. */
async function requireSource(tree, path, role) {
    if (tree.kind(path) !== "file")
        throw new _base_errors_js__WEBPACK_IMPORTED_MODULE_3__/* .UsageError */ .e(`${path}: this ${role} does not exist.`);
    const { text, problem } = await tree.read(path);
    if (text === undefined || problem)
        throw new _base_errors_js__WEBPACK_IMPORTED_MODULE_3__/* .UsageError */ .e(`${path}: this ${role} cannot be read: ${problem}.`);
    return new _base_source_js__WEBPACK_IMPORTED_MODULE_2__/* .Source */ .kL(path, text);
}


/***/ }),

/***/ 8833:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   t: () => (/* binding */ acceptanceFor)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4427);

const REASON = "why this is safe, and who rebuilds the sync";
const blockingRules = ({ findings }) => (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_0__/* .unique */ .Am)(findings.filter(({ level }) => level === "error").map(({ rule }) => rule));
function commentIn(file, text) {
    if (/\.xml$/i.test(file))
        return `<!-- ${text} -->`;
    if (/\.(py|rb|ya?ml|sh|exs)$/i.test(file))
        return `# ${text}`;
    return /\.(java|kt|groovy|scala|go|[cm]?js|ts|php|cs|rs|fizz)$/i.test(file) ? `// ${text}` : `-- ${text}`;
}
/** The lines that accept what blocks a statement: comments, or entries of the accept file. */
function acceptanceFor(statement, acceptFile) {
    const { file, acceptText } = statement;
    const lineFor = (rule) => acceptFile
        ? `- file: ${JSON.stringify(file)}\n  rule: ${rule}\n  sql: ${JSON.stringify(acceptText)}\n  reason: ${REASON}`
        : commentIn(file, `syncguard-accept ${rule}: ${REASON}`);
    return blockingRules(statement).map(lineFor).join("\n");
}


/***/ }),

/***/ 8913:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   W: () => (/* binding */ clipBytes),
/* harmony export */   _: () => (/* binding */ Budget)
/* harmony export */ });
/** Spends a size limit on the parts of a document. It counts UTF-8 bytes, the strictest of GitHub's measures. */
class Budget {
    remaining;
    constructor(remaining) {
        this.remaining = remaining;
    }
    /** Renders items in order while they fit in a share of what is left. One that is too large alone is passed over. */
    take(items, share, render) {
        const allowance = this.remaining * share;
        const parts = [];
        let spent = 0;
        for (const item of items) {
            const part = render(item);
            const size = Buffer.byteLength(part) + 2;
            if (size > allowance)
                continue;
            if (spent + size > allowance)
                break;
            parts.push(part);
            spent += size;
        }
        this.remaining -= spent;
        return parts;
    }
}
function clipBytes(text, bytes) {
    if (Buffer.byteLength(text) <= bytes)
        return text;
    const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - 3));
    return `${text.slice(0, read)}…`;
}


/***/ }),

/***/ 5706:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   a: () => (/* binding */ toJson)
/* harmony export */ });
/** Every field here is a promise to users' programs, so each is named rather than spread. */
function toJson(report) {
    const document = {
        version: 1,
        conclusion: report.conclusion,
        counts: report.counts,
        histories: report.histories,
        ignored: report.ignored,
        links: report.targets.flatMap(({ name, links }) => links.map((link) => ({ target: name, link: link.name, state: link.state }))),
        statements: report.statements.map((statement) => ({
            file: statement.file,
            line: statement.line,
            column: statement.column,
            endLine: statement.endLine,
            endColumn: statement.endColumn,
            sql: statement.sql,
            class: statement.class,
            targets: statement.targets,
            findings: statement.findings.map((finding) => ({
                target: finding.target,
                link: finding.link,
                rule: finding.rule,
                case: finding.case,
                class: finding.class,
                level: finding.level,
                basis: finding.basis,
                line: finding.line,
                column: finding.column,
                endLine: finding.endLine,
                endColumn: finding.endColumn,
                message: finding.message,
                remedy: finding.remedy,
                accepted: finding.accepted,
                mended: finding.mended || undefined,
                sends: finding.sends,
                fix: finding.fix?.sql,
                edits: finding.fix?.edits,
            })),
        })),
        notices: report.notices.map(({ rule, level, file, line, message }) => ({ rule, level, file, line, message })),
        runbooks: report.runbooks.map(({ target, link, title, optional, steps }) => ({
            target,
            link,
            title,
            optional,
            steps: steps.map(({ title, where, code, note, undo }) => ({ title, where, code, note, undo })),
        })),
    };
    return `${JSON.stringify(document, null, 2)}\n`;
}


/***/ }),

/***/ 9080:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   B: () => (/* binding */ logLine)
/* harmony export */ });
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5807);

/** One line of output that cannot pass for a terminal's escape code or a runner's workflow command. */
const logLine = (text) => (0,_base_text_js__WEBPACK_IMPORTED_MODULE_0__/* .oneLine */ .TN)(text.replaceAll("\t", " "))
    .replace(/^(\s*):(?=:)/, "$1: ")
    .replaceAll("##[", "## [");


/***/ }),

/***/ 2129:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   l: () => (/* binding */ toMarkdown)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(4427);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5807);
/* harmony import */ var _rules_classes_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(5330);
/* harmony import */ var _accepting_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(8833);
/* harmony import */ var _headline_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6705);
/* harmony import */ var _report_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(255);
/* harmony import */ var _rows_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(6036);
/* harmony import */ var _budget_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(8913);
/* harmony import */ var _markup_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4080);
/* harmony import */ var _runbook_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(746);










const ICONS = {
    disrupted: "❌ ",
    unchecked: "❓ ",
    "type-dependent": "⚠️ ",
    skipped: "⏭️ ",
    rewritten: "✏️ ",
    normal: "",
};
const OPEN_ROWS = 12;
const POINTS_IN_ROW = 4;
const LONGEST_MESSAGE = 1500;
/** Kept free for headings, folds and the line about what is left out. */
const FRAME_BYTES = 3000;
/** `V212__rename_title.sql` is `V212`, and `01_init/migration.sql` is `01_init`. */
function shortName(file) {
    const [name = file, folder] = file.split("/").reverse();
    const own = folder && /^(migration|up|down)\.\w+$/.test(name) ? folder : name;
    return (0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .clip */ .$Q)(/^[VU]\d[\d._]*?(?=__)|^\d+(?=[_-])/.exec(own)?.[0] ?? own, 40);
}
class MarkdownReport {
    report;
    page;
    budget;
    leftOut = [];
    constructor(report, page) {
        this.report = report;
        this.page = page;
        this.budget = new _budget_js__WEBPACK_IMPORTED_MODULE_4__/* .Budget */ ._((page.limit?.bytes ?? Number.MAX_SAFE_INTEGER) - FRAME_BYTES);
    }
    render() {
        const { report, page } = this;
        const { icon, title, sentence } = (0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .makeHeadline */ .dd)(report, page.subject);
        const rows = (0,_rows_js__WEBPACK_IMPORTED_MODULE_5__/* .toRows */ .h_)(report);
        const [lead] = this.budget.take([sentence], 0.1, _markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG);
        const [footer = ""] = this.budget.take([(0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .describeCoverage */ .KZ)(report, page.commit)], 0.1, _markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG);
        const blocks = [
            `## ${icon} ${title}`,
            ...(report.audit ? [this.linkStates()] : [lead]),
            ...this.changes(rows),
            this.notices("error", "warning"),
        ];
        const accepting = this.accepting();
        blocks.push(...this.fixes(rows), ...this.runbooks(), accepting, this.asides(), ...this.rewrites(rows), this.quiet(), this.ignored());
        if (this.leftOut.length > 0)
            blocks.push(`**Left out for size:** ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .listed */ .KE)(this.leftOut, 10)}. ${page.limit?.elsewhere}`);
        return `${[...blocks.filter(Boolean), `<sub>${footer}</sub>`].join("\n\n")}\n`;
    }
    fit(items, noun, share, render) {
        const parts = this.budget.take(items, share, render);
        if (parts.length < items.length)
            this.leftOut.push((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .count */ .U9)(items.length - parts.length, noun));
        return parts;
    }
    place(file, line) {
        const label = `${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .escapeProse */ .fd)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .oneLine */ .TN)(shortName(file)))}:${line}`;
        const url = this.page.urlFor?.(file, line);
        return url ? `[${label}](${url})` : label;
    }
    linkStates() {
        const render = ({ link, icon, state }) => (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .tableRow */ .jD)([(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG)(link), `${icon} ${state}`]);
        const rows = this.fit((0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .describeLinkStates */ .oG)(this.report), "link", 0.2, render);
        return rows.length > 0 ? (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .table */ .tp)(["Link", "State"], rows) : "";
    }
    row(row) {
        const [{ line }] = row.findings;
        const classes = this.report.targets.map(({ name }) => {
            const found = (0,_report_js__WEBPACK_IMPORTED_MODULE_6__/* .classFor */ .I)(row.findings, name);
            const own = row.notable.filter((finding) => (finding.target ?? name) === name && finding.class === found);
            if (own.length > 0 && !own.some(_report_js__WEBPACK_IMPORTED_MODULE_6__/* .isOpen */ .n))
                return `${found} (${own.some(({ accepted }) => accepted) ? "accepted" : "rebuilt"})`;
            return `${ICONS[found] || (own.length > 0 ? "⚠️ " : "")}${found}`;
        });
        const points = (0,_rows_js__WEBPACK_IMPORTED_MODULE_5__/* .toPoints */ .XO)(row).map(({ text }) => (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .clip */ .$Q)(text, LONGEST_MESSAGE)));
        const more = points.length > POINTS_IN_ROW ? [`And ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .count */ .U9)(points.length - POINTS_IN_ROW, "more finding")}.`] : [];
        const what = [...points.slice(0, POINTS_IN_ROW), ...more].join("<br>");
        return (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .tableRow */ .jD)([`${this.place(row.statement.file, line)} ${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG)(row.title)}`, ...classes, what]);
    }
    changes(rows) {
        const headings = ["Change", ...this.report.targets.map(({ label }) => label), "What happens, and what to do"];
        const lines = this.fit(rows, "change", 0.55, (row) => this.row(row));
        const [open, rest] = [lines.slice(0, OPEN_ROWS), lines.slice(OPEN_ROWS)];
        return [
            open.length > 0 ? (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .table */ .tp)(headings, open) : "",
            rest.length > 0 ? (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .folded */ .TM)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .count */ .U9)(rest.length, "more change"), (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .table */ .tp)(headings, rest)) : "",
        ];
    }
    notices(...levels) {
        const notices = _rules_classes_js__WEBPACK_IMPORTED_MODULE_7__/* .LEVELS */ .A_.flatMap((level) => levels.includes(level) ? this.report.notices.filter((one) => one.level === level) : []);
        const render = ({ level, file, line, message }) => `- ${level === "notice" ? "" : "⚠️ "}${this.place(file, line)} ${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .clip */ .$Q)(message, LONGEST_MESSAGE))}`;
        return this.fit(notices, levels.includes("notice") ? "note" : "warning", 0.25, render).join("\n");
    }
    asides() {
        const notes = this.report.notices.filter(({ level }) => level === "notice");
        const isRollback = notes.every(({ rule }) => rule === "migration/down");
        const body = this.notices("notice");
        return body && (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .folded */ .TM)(isRollback ? "Rolling back would break a sync" : (0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .count */ .U9)(notes.length, "note"), body);
    }
    fixes(rows) {
        const fixes = rows.flatMap(({ statement, notable }) => (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_8__/* .unique */ .Am)(notable.flatMap(({ fix, accepted }) => (fix && !accepted ? fix.sql : []))).map((fix) => ({
            statement,
            fix,
        })));
        return this.fit(fixes, "safe rewrite", 0.25, ({ statement, fix }) => (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .folded */ .TM)(`Write ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .code */ .aY)(`${shortName(statement.file)}:${statement.line}`)} this way instead`, (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .codeBlock */ .DV)(fix, "sql")));
    }
    runbooks() {
        const runbooks = [...this.report.runbooks].sort((one, other) => Number(one.optional) - Number(other.optional));
        return this.fit(runbooks, "runbook", 0.85, (runbook) => (0,_runbook_js__WEBPACK_IMPORTED_MODULE_2__/* .runbookMarkdown */ .K7)(runbook, this.report));
    }
    accepting() {
        const { acceptFile, statements } = this.report;
        const blocked = statements.filter(({ findings }) => findings.some(({ level }) => level === "error"));
        const parts = this.fit(blocked, "acceptance line", 0.15, (statement) => {
            const text = (0,_accepting_js__WEBPACK_IMPORTED_MODULE_9__/* .acceptanceFor */ .t)(statement, acceptFile);
            return acceptFile ? text : `Above ${this.place(statement.file, statement.line)}:\n\n${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .codeBlock */ .DV)(text, "sql")}`;
        });
        if (parts.length === 0)
            return "";
        const body = acceptFile
            ? `Add this to ${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .code */ .aY)(acceptFile))}, with your reason:\n\n${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .codeBlock */ .DV)(parts.join("\n"), "yaml")}`
            : parts.join("\n\n");
        return (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .folded */ .TM)("Is this planned? Accept it, and the check passes", body);
    }
    rewrites(rows) {
        return this.report.targets.map(({ name, sends }) => {
            const lines = this.fit((0,_rows_js__WEBPACK_IMPORTED_MODULE_5__/* .sentBy */ .ml)(name, rows), "rewritten statement", 0.5, (sql) => `${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .clip */ .$Q)(sql, LONGEST_MESSAGE)};`);
            return sends && lines.length > 0 ? (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .folded */ .TM)(sends.heading, (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .codeBlock */ .DV)(lines.join("\n"), "sql")) : "";
        });
    }
    ignored() {
        const { ignored } = this.report;
        const lines = this.fit(ignored, "file that was not reviewed", 1, ({ file, reason }) => `- ${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG)(`${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .code */ .aY)(file)}: ${reason}`)}`);
        return lines.length > 0 ? (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .folded */ .TM)(`${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .count */ .U9)(ignored.length, "changed file")} not reviewed`, lines.join("\n")) : "";
    }
    quiet() {
        const quiet = this.report.statements.filter(_rows_js__WEBPACK_IMPORTED_MODULE_5__/* .isQuiet */ .rM);
        const render = ({ file, line, sql }) => `- ${this.place(file, line)} ${(0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .inline */ .mG)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .code */ .aY)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .clip */ .$Q)(sql.slice(0, 400).replace(/\s+/g, " "), 100)))}`;
        const lines = this.fit(quiet, "normal statement", 1, render);
        return lines.length > 0 ? (0,_markup_js__WEBPACK_IMPORTED_MODULE_1__/* .folded */ .TM)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .count */ .U9)(quiet.length, "normal statement"), lines.join("\n")) : "";
    }
}
const toMarkdown = (report, page) => new MarkdownReport(report, page).render();


/***/ }),

/***/ 4080:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   DV: () => (/* binding */ codeBlock),
/* harmony export */   TM: () => (/* binding */ folded),
/* harmony export */   fd: () => (/* binding */ escapeProse),
/* harmony export */   jD: () => (/* binding */ tableRow),
/* harmony export */   mG: () => (/* binding */ inline),
/* harmony export */   tp: () => (/* binding */ table)
/* harmony export */ });
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5807);

const CODE_SPAN = /(?<!`)(`+)(?!`)(.*?[^`])\1(?!`)/g;
/** Rebuilds a message from its prose and the parts that `code()` marked. */
function mapParts(message, prose, marked) {
    const line = (0,_base_text_js__WEBPACK_IMPORTED_MODULE_0__/* .oneLine */ .TN)(message);
    let result = "";
    let position = 0;
    for (const { 0: whole, 1: fence = "", 2: text = "", index } of line.matchAll(CODE_SPAN)) {
        result += prose(line.slice(position, index)) + marked(fence.length > 1 ? text.replace(/^ (.*) $/, "$1") : text);
        position = index + whole.length;
    }
    return result + prose(line.slice(position));
}
const NAMED = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
const withEntities = (text) => text.replace(/[\\`*[\]<>&|~$]|(?<![a-z\d])_|_(?![a-z\d])/gi, (mark) => NAMED[mark] ?? `&#${mark.charCodeAt(0)};`);
/** GitHub finds mentions, references, links and emoji after it has rendered, so only a zero-width space stops them. */
const escapeProse = (text) => withEntities(text.replace(/@|#(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)|\bGH(?=-\d)/gi, "$&\u200b"));
const htmlCode = (text) => `<code>${escapeProse(text)}</code>`;
/** A message as Markdown that is safe in a paragraph or a table cell. */
const inline = (message) => mapParts(message, escapeProse, (text) => (/[`|<>]|\]\(/.test(text) ? htmlCode(text) : `\`${text}\``));
/** A message as HTML, for a `<summary>`, where Markdown is not rendered. */
const html = (message) => mapParts(message, escapeProse, htmlCode);
function codeBlock(text, language) {
    const fence = (0,_base_text_js__WEBPACK_IMPORTED_MODULE_0__/* .fenceFor */ .Lt)(text, 3);
    return `${fence}${language}\n${text}\n${fence}`;
}
const folded = (summary, body) => `<details><summary>${html(summary)}</summary>\n\n${body}\n\n</details>`;
const tableRow = (cells) => `| ${cells.join(" | ")} |`;
const table = (headings, rows) => [tableRow(headings), `|${"---|".repeat(headings.length)}`, ...rows].join("\n");


/***/ }),

/***/ 746:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   K7: () => (/* binding */ runbookMarkdown),
/* harmony export */   MS: () => (/* binding */ runbookLines),
/* harmony export */   su: () => (/* binding */ runbookInShort)
/* harmony export */ });
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5807);
/* harmony import */ var _markup_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4080);


const findConsoles = ({ targets }, { target }) => targets.find(({ name }) => name === target)?.consoles ?? {};
const heading = ({ title, optional, steps }) => `${optional ? "Optional: " : ""}${title} (${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_1__/* .count */ .U9)(steps.length, "step")})`;
const whereToRun = ({ where }, consoles) => where ? ` (${consoles[where]?.label})` : "";
function runbookMarkdown(runbook, report) {
    const consoles = findConsoles(report, runbook);
    const blocks = runbook.steps.flatMap((step, index) => {
        const language = consoles[step.where ?? ""]?.language ?? "";
        return [
            `**${index + 1}. ${(0,_markup_js__WEBPACK_IMPORTED_MODULE_0__/* .inline */ .mG)(step.title)}**${whereToRun(step, consoles)}`,
            step.note && (0,_markup_js__WEBPACK_IMPORTED_MODULE_0__/* .inline */ .mG)(step.note),
            step.code && (0,_markup_js__WEBPACK_IMPORTED_MODULE_0__/* .codeBlock */ .DV)(step.code, language),
            step.undo && `To take it back:\n\n${(0,_markup_js__WEBPACK_IMPORTED_MODULE_0__/* .codeBlock */ .DV)(step.undo, language)}`,
        ];
    });
    return (0,_markup_js__WEBPACK_IMPORTED_MODULE_0__/* .folded */ .TM)(heading(runbook), blocks.filter(Boolean).join("\n\n"));
}
const indented = (text) => text.split("\n").map((line) => `       ${line}`);
const runbookLines = (runbook, report) => [
    heading(runbook),
    ...runbook.steps.flatMap((step, index) => [
        `  ${index + 1}. ${step.title}${whereToRun(step, findConsoles(report, runbook))}`,
        ...(step.note ? [`     ${step.note}`] : []),
        ...(step.code ? indented(step.code) : []),
        ...(step.undo ? ["     To take it back:", ...indented(step.undo)] : []),
    ]),
];
const runbookInShort = ({ title, steps }) => `${title}: ${steps.map((step, index) => `${index + 1}. ${step.title}.`).join(" ")}`;


/***/ }),

/***/ 6705:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   KZ: () => (/* binding */ describeCoverage),
/* harmony export */   dd: () => (/* binding */ makeHeadline),
/* harmony export */   oG: () => (/* binding */ describeLinkStates)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4427);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5807);
/* harmony import */ var _report_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(255);



const statementsWithOpen = ({ statements }, wanted) => statements.filter(({ findings }) => findings.some((finding) => finding.class === wanted && (0,_report_js__WEBPACK_IMPORTED_MODULE_0__/* .isOpen */ .n)(finding))).length;
/** "2 Search Views and 1 DM source", or "Search View sync" where no link is declared. */
function describeLinks(findings, targets) {
    const parts = targets.flatMap(({ name, noun, label }) => {
        const links = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .unique */ .Am)(findings.filter(({ target }) => target === name).map(({ link }) => link));
        const named = links.filter((link) => link !== null);
        return links.length === 0 ? [] : named.length > 0 ? (0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .count */ .U9)(named.length, noun) : `${label} sync`;
    });
    return (0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .listed */ .KE)(parts);
}
function wordsFor(report, subject, findings) {
    const { targets, notices } = report;
    const open = findings.filter(_report_js__WEBPACK_IMPORTED_MODULE_0__/* .isOpen */ .n);
    const breaks = open.filter((finding) => finding.class === "disrupted");
    const [first] = breaks;
    if (first) {
        const target = targets.find(({ name }) => name === first.target);
        const victim = first.link === null ? `any ${target?.noun} that reads it` : (0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY)(first.link);
        const others = statementsWithOpen(report, "disrupted") - 1;
        const more = others > 0 ? ` ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .count */ .U9)(others, "more statement")} below ${others === 1 ? "breaks" : "break"} a sync.` : "";
        const sentence = `${first.title}: this breaks ${victim}.${more} ${target?.stake}`;
        return [`${subject} breaks ${describeLinks(breaks, targets)}`, sentence];
    }
    const unchecked = statementsWithOpen(report, "unchecked");
    if (unchecked > 0)
        return [
            `${subject} has ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .count */ .U9)(unchecked, "statement")} that could not be checked`,
            "What cannot be read may break a sync, so it does not pass unseen.",
        ];
    const risks = open.filter((finding) => finding.class === "type-dependent");
    if (risks.length > 0)
        return [
            `${subject} may break ${describeLinks(risks, targets)}`,
            "Whether the sync keeps up depends on types or values that the migrations do not show.",
        ];
    if (report.conclusion === "failure")
        return [`${subject} is blocked by the team's policy`, "No sync breaks, but `fail-on` includes a class below."];
    const accepted = findings.filter((finding) => finding.accepted && finding.class === "disrupted" && !finding.mended);
    if (accepted.length > 0)
        return [
            `${subject} breaks ${describeLinks(accepted, targets)} on purpose`,
            "The break is accepted, so it does not block. The rebuild still has to be done.",
        ];
    const warnings = [...open, ...notices].filter(({ level }) => level === "warning");
    if (warnings[0])
        return [`${subject} passes, with ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .count */ .U9)((0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .unique */ .Am)(warnings.map(({ message }) => message)).length, "warning")}`];
    if (findings.some(({ accepted }) => accepted))
        return [`${subject} passes, with accepted findings`];
    if (report.audit)
        return [
            findings.some(({ mended }) => mended)
                ? "Every break in this history has been rebuilt"
                : `${subject} breaks no sync`,
        ];
    return [report.files === 0 ? `${subject} has no migration to review` : `${subject} breaks no sync`];
}
/** `subject` is what is under review, such as "This pull request". */
function makeHeadline(report, subject) {
    const findings = report.statements.flatMap((statement) => statement.findings);
    const [title, sentence = ""] = wordsFor(report, report.audit ? "This history" : subject, findings);
    const warns = [...findings, ...report.notices].some(({ level }) => level === "warning");
    return { icon: report.conclusion === "failure" ? "❌" : warns ? "⚠️" : "✅", title, sentence };
}
/** What was read, and against what, so that a pass can be told from a review of nothing. */
function describeCoverage({ statements, targets, histories }, commit) {
    const read = statements.filter(({ findings }) => !findings.some(({ target, class: name }) => !target && name === "unchecked"));
    const declared = targets.filter((target) => target.declared);
    const assumed = targets.filter((target) => !target.declared).map(({ noun }) => noun);
    const links = declared.map(({ noun, links }) => (0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .count */ .U9)(links.filter(({ retired }) => !retired).length, noun));
    const where = histories.length > 0 ? ` in ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .listed */ .KE)(histories.map(_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY), 3)}` : "";
    const what = `Read ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .grouped */ .zD)(read.length)} of ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .count */ .U9)(statements.length, "statement")}${where}${commit ? ` at ${commit.slice(0, 7)}` : ""}`;
    const against = links.length > 0 ? `, against ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .listed */ .KE)(links)}` : "";
    const assumption = assumed.length > 0 ? ` No ${assumed.join(" or ")} is declared, so every table is taken to be synced.` : "";
    return `${what}${against}.${assumption}`;
}
const STATES = {
    broken: ["❌", "broken, and not yet rebuilt"],
    unchecked: ["❓", "unchecked: a statement could not be read"],
    accepted: ["⚠️", "broken on purpose (accepted), and not yet rebuilt"],
    rebuilt: ["✅", "rebuilt or dropped since its last break"],
    healthy: ["✅", "healthy"],
    retired: ["➖", "dropped"],
};
/** Each link's state after an audit, worst first. */
function describeLinkStates({ targets }) {
    return Object.entries(STATES).flatMap(([name, [icon, state]]) => targets.flatMap(({ noun, links }) => links
        .filter((link) => link.state === name)
        .map((link) => ({ link: link.name === null ? `Any ${noun}` : `${noun} ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY)(link.name)}`, icon, state }))));
}


/***/ }),

/***/ 255:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   I: () => (/* binding */ classFor),
/* harmony export */   n: () => (/* binding */ isOpen)
/* harmony export */ });
/* harmony import */ var _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5330);

const isOpen = ({ accepted, mended }) => !accepted && !mended;
function classFor(findings, target) {
    let worst = "normal";
    for (const finding of findings)
        if ((finding.target ?? target) === target)
            worst = (0,_rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .worse */ .JJ)(worst, finding.class);
    return worst;
}


/***/ }),

/***/ 6036:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   XO: () => (/* binding */ toPoints),
/* harmony export */   h_: () => (/* binding */ toRows),
/* harmony export */   ml: () => (/* binding */ sentBy),
/* harmony export */   rM: () => (/* binding */ isQuiet)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4427);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5807);
/* harmony import */ var _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5330);



const bySeverity = (one, other) => _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .LEVELS */ .A_.indexOf(one.level) - _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .LEVELS */ .A_.indexOf(other.level) || _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .CLASSES */ .Nv.indexOf(one.class) - _rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .CLASSES */ .Nv.indexOf(other.class);
const isQuiet = ({ findings }) => findings.every(({ level }) => level === "none");
/** The clauses that have something to say, worst first. */
function toRows({ statements }) {
    const rows = [];
    for (const statement of statements) {
        if (isQuiet(statement))
            continue;
        for (const group of (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .groupBy */ .$z)(statement.findings, (finding) => `${finding.line} ${finding.title}`).values()) {
            const findings = group.sort(bySeverity);
            const notable = findings.filter(({ level }) => level !== "none");
            if (notable.length === 0)
                continue;
            const [{ title }] = findings;
            rows.push({ statement, title, findings, notable, class: (0,_rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .worstClass */ .Kq)(findings), level: (0,_rules_classes_js__WEBPACK_IMPORTED_MODULE_0__/* .highestLevel */ .HI)(findings) });
        }
    }
    return rows.sort(bySeverity);
}
function toPoints({ notable }) {
    const toKey = ({ rule, level, link, message, mended }) => [rule, level, mended, link === null ? message : message.replaceAll((0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY)(link), "")].join("\0");
    return [...(0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .groupBy */ .$z)(notable, toKey).values()].map((group) => {
        const finding = group[0];
        const { message, remedy, accepted, basis, level } = finding;
        const others = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .unique */ .Am)(group.filter((other) => other.message !== message).map(({ link }) => (0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY)(link ?? "")));
        const parts = [
            basis === "inferred" && level !== "notice" ? message.replace(/\.?$/, " (inferred).") : message,
            others.length > 0 ? `The same goes for ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .listed */ .KE)(others)}.` : "",
            accepted ? `Accepted: ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .clip */ .$Q)(accepted.reason, 300))}.` : remedy,
        ];
        return { finding, text: parts.filter(Boolean).join(" ") };
    });
}
/** What a target's sync runs in the place of rewritten statements. */
const sentBy = (target, rows) => (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .unique */ .Am)(rows.flatMap(({ notable }) => notable.flatMap((one) => (one.target === target && one.class === "rewritten" ? (one.sends ?? []) : []))));


/***/ }),

/***/ 4520:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   I: () => (/* binding */ masked)
/* harmony export */ });
/* harmony import */ var _sql_redact_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(2092);

/** The one place where passwords are hidden. Every output is made from what this gives. */
function masked(value) {
    if (typeof value === "string")
        return (0,_sql_redact_js__WEBPACK_IMPORTED_MODULE_0__/* .maskPasswords */ .j)(value);
    if (typeof value !== "object" || value === null)
        return value;
    if (Array.isArray(value))
        return value.map(masked);
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, masked(part)]));
}


/***/ }),

/***/ 9716:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   e: () => (/* binding */ replay)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(4427);
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _plan_plan_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7477);
/* harmony import */ var _replay_session_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(3112);




/** Runs one history past the targets, and gives the schema that it leaves. */
function replay({ database, state: memory, runs }, audience) {
    const reviewed = new Map();
    const session = new _replay_session_js__WEBPACK_IMPORTED_MODULE_2__/* .Session */ .N(database, {
        isReviewed: ({ source, start }) => reviewed.get(source)?.some((part) => part.start <= start && start < part.end) ?? false,
        step(played) {
            const step = { ...played, id: audience.nextId() };
            for (const watcher of watchers)
                watcher.visit(step);
            if (step.origin !== "history")
                audience.list(step);
        },
    });
    const { catalog } = session;
    const watchers = audience.targets.map((target) => target.watch(database, catalog));
    const state = memory?.start();
    for (const run of runs) {
        if (audience.audit)
            reviewed.clear();
        if ((0,_plan_plan_js__WEBPACK_IMPORTED_MODULE_1__/* .isUnderReview */ .Ju)(run)) {
            for (const at of run.fresh?.map(({ place }) => place) ?? run.operations.map(({ at }) => at))
                (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_3__/* .append */ .BC)(reviewed, at.source, (0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .bare */ .$B)(at));
            if (!run.deferred)
                audience.startRun?.(run);
        }
        for (const table of run.tables ?? [])
            catalog.fillIn(table);
        for (const watcher of watchers)
            watcher.startFile((0,_plan_plan_js__WEBPACK_IMPORTED_MODULE_1__/* .isUnderReview */ .Ju)(run));
        if (run.fresh)
            for (const step of run.fresh)
                session.redo(step);
        else if (run.deferred)
            catalog.tryOut(() => session.run({ ...run, state: memory?.fork(state) }));
        else
            session.run({ ...run, state }, run.continues);
    }
    return catalog;
}


/***/ }),

/***/ 9282:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  sb: () => (/* binding */ audit),
  aV: () => (/* binding */ reviewDiff),
  Kq: () => (/* binding */ reviewFiles)
});

// EXTERNAL MODULE: ./.build/config/settings.js + 1 modules
var config_settings = __webpack_require__(7121);
// EXTERNAL MODULE: ./.build/migrations/find/index.js + 1 modules
var find = __webpack_require__(8517);
// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
// EXTERNAL MODULE: ./.build/repo/paths.js
var repo_paths = __webpack_require__(779);
// EXTERNAL MODULE: ./.build/rules/general.js
var rules_general = __webpack_require__(9594);
// EXTERNAL MODULE: ./.build/rules/rule.js
var rules_rule = __webpack_require__(6046);
// EXTERNAL MODULE: ./.build/plan/in-order.js
var in_order = __webpack_require__(7976);
// EXTERNAL MODULE: ./.build/plan/plan.js
var plan_plan = __webpack_require__(7477);
// EXTERNAL MODULE: ./.build/plan/snapshots.js
var plan_snapshots = __webpack_require__(3789);
;// CONCATENATED MODULE: ./.build/plan/audit.js







/** The position of the migration that `since` names, by its path, its file name or its folder's name. */
function positionIn({ migrations, folder }, since) {
    const name = (0,repo_paths/* normalise */.j7)(since);
    return migrations.findLastIndex(({ path }) => `/${path}`.endsWith(`/${name}`) ||
        (0,repo_paths/* below */.Gz)(path, folder.path).startsWith(`${name}/`) ||
        `/${path}`.endsWith(`/${name}.sql`));
}
const namesMigration = (histories, since) => histories.some((history) => positionIn(history, since) >= 0);
/** Every migration is judged, or those after `since`. A history that does not hold `since` is judged whole. */
async function planAudit(tree, histories, since) {
    if (since !== undefined && !namesMigration(histories, since))
        throw new errors/* UsageError */.e(`since: ${since} is neither a migration's file name nor a git ref.`);
    const agenda = (0,plan_plan/* emptyAgenda */.Cv)(histories);
    for (const history of histories) {
        const start = since === undefined ? -1 : positionIn(history, since);
        const { merged, rest } = await (0,in_order/* runsInOrder */.O)(tree, history, ({ kind }, index) => kind !== "down" && index > start, false);
        agenda.plans.push((0,plan_plan/* planFor */.bJ)(history, [...merged, ...(await (0,plan_snapshots/* snapshotRuns */.DA)(tree, history, rest, false)), ...rest]));
        for (const [path, { reason, warns }] of history.ignored)
            if (warns)
                agenda.notices.push({ ...(0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.ignored, path, 1, { reason }), level: "notice" });
    }
    return agenda;
}

// EXTERNAL MODULE: ./.build/base/source.js
var base_source = __webpack_require__(8741);
// EXTERNAL MODULE: ./.build/migrations/find/roots.js
var roots = __webpack_require__(5765);
// EXTERNAL MODULE: ./.build/migrations/history.js
var migrations_history = __webpack_require__(6166);
// EXTERNAL MODULE: ./.build/migrations/load.js + 1 modules
var load = __webpack_require__(5525);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/replay/operation.js
var replay_operation = __webpack_require__(273);
// EXTERNAL MODULE: ./.build/repo/tree.js
var repo_tree = __webpack_require__(887);
// EXTERNAL MODULE: ./.build/schema/identity.js
var identity = __webpack_require__(9440);
// EXTERNAL MODULE: ./.build/sql/identity.js
var sql_identity = __webpack_require__(3071);
// EXTERNAL MODULE: ./.build/sql/names.js
var sql_names = __webpack_require__(1385);
// EXTERNAL MODULE: ./.build/sql/print.js
var print = __webpack_require__(4334);
// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
// EXTERNAL MODULE: ./.build/schema/print.js
var schema_print = __webpack_require__(1783);
// EXTERNAL MODULE: ./.build/schema/table.js
var schema_table = __webpack_require__(9204);
// EXTERNAL MODULE: ./.build/sql/token.js
var token = __webpack_require__(156);
;// CONCATENATED MODULE: ./.build/plan/table-diff.js





const table_diff_elements = ({ statement: { node } }) => node.kind === "create-table" ? node.elements : [];
const missingFrom = (others, items, print) => {
    const printed = new Set(others.map(print));
    return items.filter((item) => !printed.has(print(item)));
};
const columnsOnlyIn = (table, other) => missingFrom(other.columns, table.columns, ({ key }) => key);
function columnClauses(before, declared) {
    const { table, statement } = declared;
    const dropped = columnsOnlyIn(before, table).map(({ name }) => ({
        sql: `DROP COLUMN ${(0,print/* backquote */.Cf)(name)}`,
        at: statement,
    }));
    const others = table.columns.flatMap((column, index) => {
        const at = table_diff_elements(declared).find((element) => element.kind === "column" && element.name === column.name) ?? statement;
        const old = (0,schema_table/* findColumn */.kn)(before, column.name);
        const sql = (0,schema_print/* printColumn */.s)(column);
        if (old)
            return (0,schema_print/* printColumn */.s)({ ...old, name: column.name }) === sql ? [] : { sql: `MODIFY COLUMN ${sql}`, at };
        const previous = table.columns[index - 1];
        const isAtEnd = table.columns.slice(index).every(({ name }) => !(0,schema_table/* findColumn */.kn)(before, name));
        return { sql: `ADD COLUMN ${sql}${isAtEnd ? "" : previous ? ` AFTER ${(0,print/* backquote */.Cf)(previous.name)}` : " FIRST"}`, at };
    });
    return [...dropped, ...others];
}
function keyClauses(before, declared) {
    const { table, statement } = declared;
    const [old, now] = [before, table].map(({ indexes }) => indexes.filter(({ implicit }) => !implicit));
    const findPlace = (index) => table_diff_elements(declared).find((element) => element.kind === "index" && ((0,schema_table/* isPrimary */.Dn)(index) ? element.type === "primary" : element.name === index.name)) ?? statement;
    // Foreign keys that have no name are numbered by their place, which says nothing.
    const printKey = ({ columns, parent, cascade }) => JSON.stringify([columns, parent.name, cascade]);
    const added = missingFrom(before.foreignKeys, table.foreignKeys, printKey);
    const written = table_diff_elements(declared).filter((element) => element.kind === "foreign-key" && added.some(({ columns }) => (0,collections/* sameItems */.Hb)(columns, element.columns)));
    return [
        ...missingFrom(table.foreignKeys, before.foreignKeys, printKey).map(({ name }) => ({
            sql: `DROP FOREIGN KEY ${(0,print/* backquote */.Cf)(name)}`,
            at: statement,
        })),
        ...missingFrom(now, old, schema_print/* printIndex */.a).map((index) => ({
            sql: (0,schema_table/* isPrimary */.Dn)(index) ? "DROP PRIMARY KEY" : `DROP INDEX ${(0,print/* backquote */.Cf)(index.name)}`,
            at: findPlace(index),
        })),
        ...missingFrom(old, now, schema_print/* printIndex */.a).map((index) => ({ sql: `ADD ${(0,schema_print/* printIndex */.a)(index)}`, at: findPlace(index) })),
        ...written.map((at) => ({ sql: `ADD ${statement.source.slice(at)}`, at })),
    ];
}
/** The clauses that turn one table into another. */
const alterations = (before, after) => [
    ...columnClauses(before, after),
    ...keyClauses(before, after),
];
const partitionText = ({ statement }) => {
    const start = statement.tokens[(0,token/* findOutermost */.UY)(statement.tokens, "PARTITION")[0] ?? -1]?.start;
    return start === undefined ? undefined : { start, end: statement.tokens.at(-1)?.end ?? start };
};
/** MySQL takes a change of partitions only in a statement of its own. */
function repartitioning(before, after) {
    const [old, now] = [before.partitioning, after.table.partitioning];
    if (JSON.stringify(old) === JSON.stringify(now))
        return [];
    const at = partitionText(after);
    if (!now || !at)
        return [{ sql: "REMOVE PARTITIONING", at: after.statement }];
    const dropped = old?.method === now.method ? missingFrom(now.partitions, old.partitions, ({ name }) => name) : [];
    if (dropped.length > 0 && /range|list/i.test(now.method))
        return [{ sql: `DROP PARTITION ${dropped.map(({ name }) => (0,print/* backquote */.Cf)(name)).join(", ")}`, at }];
    return [{ sql: after.statement.source.slice(at), at }];
}

;// CONCATENATED MODULE: ./.build/plan/declarative.js












async function readSchemaFile(tree, path) {
    const source = new base_source/* Source */.kL(path, await (0,repo_tree/* readText */.yR)(tree, path));
    const creations = new sql_names/* NameMap */.Ks();
    const others = [];
    const tables = (0,plan_snapshots/* tablesIn */.N$)(source, undefined, ({ statement, after, unread }) => {
        const { kind } = statement.node;
        if (kind === "create-table" && after)
            creations.set(after.name, statement);
        else if (statement.source === source && (unread || /object|search-view/.test(kind)))
            others.push(statement);
    });
    return {
        source,
        others,
        tables: tables.flatMap((table) => {
            const statement = creations.get(table.name);
            return statement ? { table, statement } : [];
        }),
    };
}
function generated(at, head, clauses) {
    const sql = { text: head, origins: [] };
    for (const [index, clause] of clauses.entries()) {
        sql.text += index === 0 ? " " : ", ";
        sql.origins.push({
            sql: { start: sql.text.length, end: sql.text.length + clause.sql.length },
            file: (0,base_source/* bare */.$B)(clause.at),
        });
        sql.text += clause.sql;
    }
    return { kind: "generated", at, identity: sql.text, conditional: false, toSql: () => sql };
}
function noticeRename(before, { table, statement }) {
    const [dropped, added] = [columnsOnlyIn(before, table), columnsOnlyIn(table, before)];
    const names = (columns) => (0,base_text/* listed */.KE)(columns.map(({ name }) => (0,base_text/* code */.aY)(name)));
    if (dropped.length === 0 || added.length === 0)
        return [];
    const facts = { table: (0,base_text/* code */.aY)(table.name), dropped: names(dropped), added: names(added) };
    return [(0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.perhapsRenamed, statement.source.path, statement.source.lineAt(statement.start), facts)];
}
const findTable = (tables, { table }) => tables.find((other) => (0,identity/* isSameTable */.j9)(other.table, table));
/** Reviews the DDL that leads from the base's schema files to the head's. A table may move from one file to another. */
async function planSchemas(diff, paths, notices) {
    const files = [];
    for (const path of paths)
        files.push({ before: await readSchemaFile(diff.base, path), after: await readSchemaFile(diff.head, path) });
    const left = files.flatMap(({ before, after }) => before.tables.filter((table) => !findTable(after.tables, table)));
    const arrived = files.flatMap(({ before, after }) => after.tables.filter((table) => !findTable(before.tables, table)));
    const known = new Set(files.flatMap(({ before }) => before.others.map(sql_identity/* statementIdentity */._)));
    return files.map(({ before, after }) => {
        const { source } = after;
        const operations = [];
        const past = [(0,replay_operation/* sqlOperation */.Su)(before.source)];
        for (const declared of after.tables) {
            const { statement, table } = declared;
            const old = findTable(before.tables, declared) ?? findTable(left, declared);
            if (!old) {
                operations.push((0,replay_operation/* sqlOperation */.Su)(statement.source, { start: statement.leadStart, end: statement.end }));
                continue;
            }
            if (old.statement.source !== before.source)
                past.push((0,replay_operation/* sqlOperation */.Su)(old.statement.source, (0,base_source/* bare */.$B)(old.statement)));
            for (const clauses of [alterations(old.table, declared), repartitioning(old.table, declared)])
                if (clauses.length > 0)
                    operations.push(generated(statement, `ALTER TABLE ${(0,print/* printName */.To)(table)}`, clauses));
            notices.push(...noticeRename(old.table, declared));
        }
        for (const gone of before.tables.filter((table) => left.includes(table) && !findTable(arrived, table)))
            operations.push(generated(source.whole, `DROP TABLE ${(0,print/* printName */.To)(gone.table)}`, []));
        for (const statement of after.others.filter((one) => !known.has((0,sql_identity/* statementIdentity */._)(one))))
            operations.push((0,replay_operation/* sqlOperation */.Su)(source, { start: statement.leadStart, end: statement.end }));
        const runs = [{ source: before.source, origin: "history", operations: past }];
        return {
            database: undefined,
            runs: operations.length > 0 ? [...runs, { source, origin: "new", operations }] : runs,
        };
    });
}

// EXTERNAL MODULE: ./.build/replay/session.js + 12 modules
var replay_session = __webpack_require__(3112);
;// CONCATENATED MODULE: ./.build/plan/edits.js




/** Equal for two changes that do the same, however they are written. Undefined for one that does nothing. */
function changeSignature(change, { after }) {
    const skipped = new Set([
        "span",
        "start",
        "end",
        "table",
        "before",
        "existed",
        "duplicate",
        "doubted",
        "doubtful",
        "complete",
        "guarded",
        "guessed",
        "like",
        "tables",
    ]);
    const print = (value) => JSON.stringify(value, (key, part) => skipped.has(key) ? undefined : typeof part === "string" ? part.replaceAll("\r\n", "\n") : part);
    if (change.kind === "modify-column" &&
        print({ ...change.before, name: "", key: "" }) === print({ ...change.after, name: "", key: "" }))
        return undefined;
    const what = change.kind === "create-table" ? after : change.kind === "rename-table" ? change.to.name : change;
    return `${change.kind} ${change.table ? (0,identity/* tableKey */.ih)(change.table) : ""} ${print(what)}`;
}
/** What a step does, in parts that an edit may add or take away. Rows and the connection's settings are no part of the schema. */
function effects(step) {
    const { node } = step.statement;
    const logged = step.settings.logsToBinlog ? "" : "unlogged ";
    if (node.kind === "write")
        return [
            { signature: `${logged}${node.verb} ${node.tables.map(({ name }) => name)} ${node.empties}`, isSchema: false },
        ];
    if (step.unread)
        return [{ signature: step.trigger.identity(), isSchema: true }];
    if (step.changes.length === 0 && !step.after)
        return [{ signature: logged + (0,sql_identity/* statementIdentity */._)(step.statement), isSchema: node.kind !== "administration" }];
    return step.changes.flatMap((change) => {
        const signature = changeSignature(change, step);
        return signature ? { signature: logged + signature, change, isSchema: true } : [];
    });
}
/** Keeps the clauses that make these changes. A column that was renamed before is only redefined now. */
function narrowed(step, changes) {
    const { statement } = step;
    const { node } = statement;
    if (node.kind !== "alter-table")
        return step;
    const makes = (clause, kind) => changes.some(({ span, kind: own }) => clause.start <= span.start && span.start < clause.end && (kind ?? own) === own);
    const clauses = node.clauses
        .filter((clause) => makes(clause))
        .map((clause) => clause.kind === "change-column" && !makes(clause, "rename-column")
        ? { ...clause, name: clause.column.name }
        : clause);
    if (clauses.length === 0)
        return step;
    const own = { ...statement, node: { ...node, clauses } };
    return { ...step, statement: own, place: step.place === statement ? own : step.place };
}
function compare(old, now) {
    const remaining = (0,collections/* groupBy */.$z)(old.flatMap(effects), ({ signature }) => signature);
    const fresh = [];
    let differs = false;
    for (const step of now) {
        const added = effects(step).filter(({ signature }) => !remaining.get(signature)?.pop());
        if (added.length > 0)
            fresh.push(narrowed(step, added.flatMap(({ change }) => change ?? [])));
        differs ||= added.some(({ isSchema }) => isSchema);
    }
    return { fresh, differs: differs || [...remaining.values()].flat().some(({ isSchema }) => isSchema) };
}
/**
 * Runs the old and the new text of each edited migration at its place in the history, and compares what they do.
 * It gives a run for each edit that adds something, and the files whose effect on the schema differs.
 */
function compareRevisions({ database, state: memory, runs }, revisions) {
    const result = { runs: [], edited: [] };
    const waiting = new Map(revisions.map(({ before, after }) => [before, after]));
    let steps = [];
    let current = "";
    const session = new replay_session/* Session */.N(database, {
        step: (step) => void (step.deferred || steps.push(step)),
        isReviewed: ({ source }) => source.path === current,
    });
    const play = (run, state) => {
        [steps, current] = [[], run.source.path];
        session.run({ ...run, state });
        return steps;
    };
    const state = memory?.start();
    for (const run of runs) {
        if (waiting.size === 0)
            break;
        const after = waiting.get(run);
        let now = [];
        if (after)
            session.catalog.tryOut(() => {
                now = play(after, memory?.fork(state));
            });
        const old = play(run, state);
        if (!after)
            continue;
        waiting.delete(run);
        const { fresh, differs } = compare(old, now);
        if (fresh.length > 0)
            result.runs.push({ ...after, fresh });
        if (differs)
            result.edited.push(after.source.path);
    }
    return result;
}

;// CONCATENATED MODULE: ./.build/plan/history-diff.js











/** `V2__add_note.sql` is about `add_note`. A name of only a number or a fixed word is about nothing. */
const findSubject = (path) => /^v?\d[\d._-]*([a-z].*\..*)/i.exec((0,repo_paths/* basename */.P8)(path))?.[1];
/** Works out what production has run of one history, and what it will run once the change is merged. */
class HistoryPlanner {
    history;
    lineage;
    diff;
    notices;
    merged = [];
    recurring = [];
    revisions = [];
    /** What is new in each file of the head, by its path. */
    additions = new Map();
    constructor(history, lineage, diff, notices) {
        this.history = history;
        this.lineage = lineage;
        this.diff = diff;
        this.notices = notices;
    }
    async plan(isGone) {
        const { history, diff } = this;
        const { former = history, predecessors } = this.lineage;
        const kept = new Set(predecessors.values());
        await this.traceRenumbered(former, former.migrations.filter((old) => old.kind === "up" && isGone(old) && !kept.has(old)));
        const successors = new Map(history.migrations.map((migration) => [predecessors.get(migration.path), migration]));
        for (const old of (0,collections/* unique */.Am)([...(this.lineage.former?.migrations ?? []), ...predecessors.values()]))
            if (old.kind !== "down")
                await this.merge(await (0,load/* loadMigration */.tF)(diff.base, old, former, true), successors.get(old));
        const added = await this.newFiles();
        const runs = added.map((file) => (0,plan_plan/* forward */.sY)(file, "new")).filter(({ operations }) => operations.length > 0);
        const { baseline } = history.settings;
        const start = await (0,plan_plan/* baselineRuns */.KQ)(baseline !== undefined && diff.base.kind(baseline) ? diff.base : diff.head, history);
        const past = (0,plan_plan/* planFor */.bJ)(history, [...start, ...this.merged]);
        const edits = compareRevisions(past, this.revisions);
        for (const path of edits.edited)
            this.note(rules_general/* NOTICES */.k.edited, path);
        const reviewed = [...edits.runs, ...(0,plan_plan/* deployment */.kG)(runs, this.recurring), ...(0,plan_plan/* rollback */.dU)(added)];
        const snapshots = reviewed.length > 0 ? await (0,plan_snapshots/* snapshotRuns */.DA)(diff.base, former, runs, true) : [];
        return { ...past, runs: [...past.runs, ...snapshots, ...reviewed] };
    }
    note(rule, path, facts = {}) {
        this.notices.push((0,rules_rule/* makeNotice */.rM)(rule, path, 1, facts));
    }
    /** A deleted migration may be back under another number, with the same text or the same subject. */
    async traceRenumbered(former, deleted) {
        if (deleted.length === 0)
            return;
        const { diff, history, lineage } = this;
        const candidates = new Map();
        for (const migration of history.migrations.filter(({ path, kind }) => kind === "up" && !lineage.predecessors.has(path)))
            for (const key of [await (0,repo_tree/* readText */.yR)(diff.head, migration.path), findSubject(migration.path)])
                if (key)
                    (0,collections/* append */.BC)(candidates, key, migration);
        for (const old of deleted) {
            const text = await (0,repo_tree/* readText */.yR)(diff.base, old.path);
            const successor = [text, findSubject(old.path)]
                .flatMap((key) => candidates.get(key) ?? [])
                .find(({ path }) => !lineage.predecessors.has(path));
            if (!successor) {
                if (diff.status(old.path))
                    this.note(rules_general/* NOTICES */.k.deleted, old.path);
                continue;
            }
            this.note(rules_general/* NOTICES */.k.renumbered, successor.path, { previous: (0,base_text/* code */.aY)((0,repo_paths/* below */.Gz)(old.path, former.folder.path)) });
            if (!history.reader.knowsByPath?.(text))
                lineage.predecessors.set(successor.path, old);
        }
    }
    /** A changeset that is new, or that runs again on change, is a migration of its own. A change to any other is an edit. */
    async merge(before, successor) {
        const { diff, history } = this;
        const run = (0,plan_plan/* forward */.sY)(before, "history");
        this.merged.push(run);
        const after = successor && diff.status(successor.path) ? await (0,load/* loadMigration */.tF)(diff.head, successor, history, false) : before;
        if (after.source.text === before.source.text && (after === before || after.source.text !== "")) {
            if (successor && (0,plan_plan/* runsAlways */.ir)(before))
                this.recurring.push(before);
            return;
        }
        const old = new Map(before.sets.map((set) => [set.id, set]));
        const text = (set) => set.up.map(({ at }) => at.source.slice(at)).join("");
        const isNew = (set) => {
            const known = old.get(set.id);
            return !known || successor?.kind === "repeatable" || (set.repeatable && text(known) !== text(set));
        };
        const [fresh, kept] = [after.sets.filter(isNew), after.sets.filter((set) => !isNew(set))];
        this.additions.set(after.source.path, { ...after, sets: fresh });
        this.recurring.push({ ...after, sets: kept });
        const freshIds = new Set(fresh.map(({ id }) => id));
        const rerun = before.sets.filter(({ id }) => freshIds.has(id));
        // What runs again is left out of the comparison, and still belongs to the history.
        const compared = (0,plan_plan/* forward */.sY)({ ...before, sets: before.sets.filter(({ id }) => !freshIds.has(id)) }, "history");
        const edited = (0,plan_plan/* forward */.sY)({ ...after, sets: kept }, "edited");
        if ((0,collections/* sameItems */.Hb)((0,replay_operation/* identities */.tT)(compared.operations), (0,replay_operation/* identities */.tT)(edited.operations)))
            return;
        this.merged.splice(-1, 1, compared, (0,plan_plan/* forward */.sY)({ ...before, sets: rerun }, "history"));
        this.revisions.push({ before: compared, after: edited });
    }
    async newFiles() {
        const { history, diff } = this;
        const { predecessors } = this.lineage;
        const lastMerged = history.migrations.findLastIndex(({ kind, path }) => kind === "up" && predecessors.has(path));
        const latest = (0,base_text/* code */.aY)((0,repo_paths/* below */.Gz)(history.migrations[lastMerged]?.path ?? "", history.folder.path));
        const files = [];
        for (const [index, migration] of history.migrations.entries()) {
            const isNew = !predecessors.has(migration.path);
            const file = isNew
                ? await (0,load/* loadMigration */.tF)(diff.head, migration, history, false)
                : this.additions.get(migration.path);
            if (file)
                files.push(file);
            if (isNew && migration.kind === "up" && index < lastMerged && history.reader.needsOrder)
                this.note(rules_general/* NOTICES */.k.outOfOrder, migration.path, { latest });
        }
        return files;
    }
}

;// CONCATENATED MODULE: ./.build/plan/lineage.js


const toKey = ({ kind, version }) => `${kind} ${version}`;
const pathsIn = (histories) => new Set(histories.flatMap(({ migrations }) => migrations.map(({ path }) => path)));
/** Pairs the base's histories and migrations with the head's. */
class Lineages {
    diff;
    base;
    head;
    atHead;
    constructor(diff, base, head) {
        this.diff = diff;
        this.base = base;
        this.head = head;
        this.atHead = pathsIn(head);
    }
    /** It is in no history any more. */
    isGone = ({ path }) => !this.atHead.has(path);
    /** The history in the same folder, or else the one that most of its files have come from. */
    findFormer(history) {
        const { folder, settings, migrations } = history;
        const same = this.base.filter((other) => other.folder.path === folder.path && (0,find/* hasFiles */.YQ)(other));
        if (same.length > 0)
            return same.find((other) => other.settings === settings) ?? same[0];
        const [paths, keys] = [pathsIn([history]), new Set(migrations.map(toKey))];
        const hasMoved = (other) => !this.head.some((one) => (0,find/* hasFiles */.YQ)(one) && one.folder.path === other.folder.path);
        const shared = (other) => other.migrations.filter((old) => paths.has(old.path) || (this.isGone(old) && keys.has(toKey(old)))).length;
        return this.base
            .filter((other) => hasMoved(other) && shared(other) > 0)
            .sort((one, other) => shared(other) - shared(one))[0];
    }
    trace(history) {
        const former = this.findFormer(history);
        const old = former?.migrations ?? [];
        const byPath = new Map(old.map((migration) => [migration.path, migration]));
        const vacated = (0,collections/* groupBy */.$z)(old.filter(this.isGone), toKey);
        const predecessors = new Map();
        for (const migration of history.migrations) {
            const { path } = migration;
            const isAdded = this.diff.status(path) === "added";
            // A file that the tool passed over until now has not run.
            const isSwitchedOn = former?.reader === history.reader && former.ignored.has(path);
            const predecessor = isAdded
                ? vacated.get(toKey(migration))?.shift()
                : (byPath.get(path) ?? (isSwitchedOn ? undefined : migration));
            if (predecessor)
                predecessors.set(path, predecessor);
        }
        return { former, predecessors };
    }
}

// EXTERNAL MODULE: ./.build/migrations/dialects.js
var dialects = __webpack_require__(863);
// EXTERNAL MODULE: ./.build/migrations/file-kinds.js
var file_kinds = __webpack_require__(4456);
// EXTERNAL MODULE: ./.build/migrations/text/glance.js
var glance = __webpack_require__(7094);
// EXTERNAL MODULE: ./.build/replay/unread.js
var unread = __webpack_require__(8274);
;// CONCATENATED MODULE: ./.build/plan/strays.js












const EXCLUDED = { reason: "the config excludes it" };
const SNAPSHOT = { reason: "it shows the whole schema that the migrations build" };
function leaveOut({ ignored, notices }, file, { reason, warns }) {
    ignored.push({ file, reason });
    if (warns)
        notices.push((0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.ignored, file, 1, { reason }));
}
/** Decides about the changed files that hold DDL and belong to no history. */
class Strays {
    diff;
    scan;
    histories;
    tables = new Map();
    constructor(diff, scan, histories) {
        this.diff = diff;
        this.scan = scan;
        this.histories = histories;
    }
    async decide(path) {
        const { diff, scan, histories } = this;
        const status = diff.status(path);
        const tree = status === "deleted" ? diff.base : diff.head;
        const known = histories.map(({ ignored }) => ignored.get(path)).find(Boolean);
        if (known)
            return { ...known, warns: known.warns === true && status === "added" };
        if (!(0,file_kinds/* isSql */.VT)(path))
            return (0,file_kinds/* isNamedLikeCode */.mu)(path) && scan.isExcluded(path) ? EXCLUDED : undefined;
        const { text = "", problem } = await tree.read(path);
        if (scan.isSchema(path) && !scan.isExcluded(path))
            return "schema";
        const former = status === "modified" ? await (0,repo_tree/* readText */.yR)(diff.base, path) : "";
        if (!(0,glance/* holdsDdl */.R$)(text) && !(0,glance/* holdsDdl */.R$)(former) && !problem)
            return undefined;
        const omission = this.findOmission(tree, path, text);
        if (omission)
            return omission;
        if (!(0,glance/* describesSchema */.cE)(text) && !(0,glance/* describesSchema */.cE)(former))
            return (await this.isInstallScript(path, text)) ? SNAPSHOT : "script";
        if (await this.isSnapshot(path, text))
            return SNAPSHOT;
        // Nothing says that a tool applies the file, and deleting a whole dump drops no table.
        return status === "deleted" && (0,glance/* tablesCreatedIn */.Lo)(text).size > 1 ? undefined : "schema";
    }
    findOmission(tree, path, text) {
        const { scan, histories } = this;
        if (scan.isExcluded(path))
            return EXCLUDED;
        if (histories.some(({ settings, snapshots }) => settings.baseline === path || snapshots.includes(path)))
            return SNAPSHOT;
        const folder = (0,file_kinds/* findSampleFolder */.gj)(path) ?? (0,repo_paths/* folderNames */.Hw)(path).find(file_kinds/* isDependencyFolder */.Kk);
        if (folder)
            return { reason: `it is in ${(0,base_text/* code */.aY)(`${folder}/`)}` };
        const dialect = (0,dialects/* findDialectInPath */.aw)(tree, ".", path) ?? ((0,dialects/* namesMysql */.Ly)(path) ? undefined : (0,dialects/* findDialectInSql */.FG)([text]));
        if (dialect)
            return { reason: `it is for ${dialect}` };
        return scan.discovers ? undefined : { reason: "it is outside the configured `migrations` and `schemas`" };
    }
    /** A large snapshot may also drop tables that it no longer creates. */
    async isInstallScript(path, text) {
        return this.diff.status(path) === "modified" && (0,glance/* tablesCreatedIn */.Lo)(text).size > 1 && this.isSnapshot(path, text);
    }
    /** It stands just above a history, or most of its tables are a history's. */
    async isSnapshot(path, text) {
        const own = [...(0,glance/* tablesCreatedIn */.Lo)(text)];
        for (const history of this.histories.filter(find/* hasFiles */.YQ)) {
            if ((0,plan_snapshots/* snapshotPaths */.rw)(this.diff.head, history).includes(path))
                return true;
            const known = await this.tablesNamedIn(history);
            if (own.filter((name) => known.has(name)).length * 2 >= own.length)
                return true;
        }
        return false;
    }
    async tablesNamedIn(history) {
        let names = this.tables.get(history);
        if (!names) {
            const text = (await Promise.all(history.migrations.map(({ path }) => (0,repo_tree/* readText */.yR)(this.diff.head, path)))).join("\n");
            // Migrations in code name their tables in strings or symbols.
            const inCode = history.migrations.some(({ path }) => !(0,file_kinds/* isSql */.VT)(path)) ? (0,unread/* bareWordsIn */.f7)(text) : [];
            names = new sql_names/* NameSet */.ap([...(0,glance/* tablesCreatedIn */.Lo)(text), ...(0,glance/* tablesChangedIn */.bc)(text), ...inCode]);
            this.tables.set(history, names);
        }
        return names;
    }
}

;// CONCATENATED MODULE: ./.build/plan/diff.js











const OPAQUE = {
    cause: "file",
    detail: "it is a submodule or a link to a folder, and what changes in it is not known",
};
/** It overlaps a history, or is named like one. */
function mayHoldMigrations(path, scan, histories) {
    const overlaps = (folder) => path === folder || (0,repo_paths/* isBelow */.Yw)(path, folder) || (0,repo_paths/* isBelow */.Yw)(folder, path);
    const folders = [
        ...histories.filter(find/* hasFiles */.YQ).map(({ folder }) => folder.path),
        ...scan.migrations.map((entry) => entry.path),
    ];
    return (!scan.isExcluded(path) &&
        (folders.some(overlaps) || (scan.discovers && (0,roots/* findConventionalRoot */.iC)(`${path}/1.sql`) !== undefined)));
}
/** Reviews or lists each changed file that holds DDL and is in no history. It gives the scripts among them. */
async function planStrays(diff, scan, head, taken, agenda) {
    const strays = new Strays(diff, scan, head);
    const found = { schema: [], script: [] };
    for (const [path, status] of diff.statuses) {
        const fate = taken.has(path) ? undefined : await strays.decide(path);
        if (status === "deleted" && fate !== "schema")
            continue;
        if (typeof fate === "string")
            found[fate].push(path);
        else if (fate)
            leaveOut(agenda, path, fate);
    }
    agenda.plans.push(...(await planSchemas(diff, found.schema, agenda.notices)));
    return found.script;
}
/** Plans the review of a pull request, a push or a branch. `linkFiles` are reviewed as config. */
async function planDiff(diff, scan, linkFiles) {
    const base = await (0,find/* findHistories */.o4)(diff.base, scan);
    const mysqlFolders = new Set(base.filter(find/* hasFiles */.YQ).map(({ folder }) => folder.path));
    const head = await (0,find/* findHistories */.o4)(diff.head, scan, { mysqlFolders });
    const opaque = diff.opaque.filter((path) => mayHoldMigrations(path, scan, head));
    if (opaque.length === 0)
        await (0,find/* requireMatches */.t4)([diff.base, diff.head], scan, [...base, ...head]);
    const agenda = (0,plan_plan/* emptyAgenda */.Cv)(head);
    const paths = (histories) => histories.flatMap(({ migrations }) => migrations.map(({ path }) => path));
    const taken = [
        ...paths(head).map((path) => diff.head.realPath(path)),
        ...paths(head),
        ...paths(base).filter((path) => diff.status(path) === "deleted"),
        ...linkFiles,
    ];
    const scripts = await planStrays(diff, scan, head, new Set(taken), agenda);
    const histories = head.filter(find/* hasFiles */.YQ);
    const lineages = new Lineages(diff, base, head);
    const continued = new Set();
    for (const history of histories) {
        const lineage = lineages.trace(history);
        continued.add(lineage.former);
        agenda.plans.push(await new HistoryPlanner(history, lineage, diff, agenda.notices).plan(lineages.isGone));
    }
    // A history that is deleted whole has still run.
    for (const former of base.filter((history) => (0,find/* hasFiles */.YQ)(history) && !continued.has(history))) {
        const notices = [];
        agenda.plans.push(await new HistoryPlanner({ ...former, migrations: [] }, { former, predecessors: new Map() }, diff, notices).plan(lineages.isGone));
        agenda.notices.push(...notices.slice(0, 1));
    }
    for (const path of scripts) {
        const history = await (0,migrations_history/* arrangeHistory */.zR)(diff.head, { path, format: "plain" }, (0,repo_paths/* dirname */.pD)(path), [path]);
        const predecessors = new Map(diff.status(path) === "added" ? [] : history.migrations.map((migration) => [path, migration]));
        const plan = await new HistoryPlanner(history, { former: undefined, predecessors }, diff, []).plan(() => false);
        if (plan.runs.some(plan_plan/* isUnderReview */.Ju))
            agenda.plans.push(plan);
        else
            leaveOut(agenda, path, { reason: "its edit adds nothing to what it does" });
    }
    for (const path of opaque)
        agenda.plans.push({ database: undefined, runs: [(0,plan_plan/* forward */.sY)((0,load/* unreadFile */._8)(new base_source/* Source */.kL(path, ""), OPAQUE), "new")] });
    return agenda;
}

// EXTERNAL MODULE: ./.build/migrations/find/locate.js
var locate = __webpack_require__(6844);
;// CONCATENATED MODULE: ./.build/plan/files.js















const holds = ({ migrations }, path) => migrations.some((file) => file.path === path);
const knows = (history, path) => holds(history, path) || history.ignored.has(path) || history.snapshots.includes(path);
/** The whole repository is searched only when a file's own folder does not settle its history. */
async function historiesOfFiles(tree, scan, files) {
    const isPlain = ({ path, content }) => !content && (0,roots/* findNumberedRoot */.On)(path) !== undefined;
    const isDeep = ({ path }) => /(^|\/)(migrat|change)\w+\/.*\//.test(path) || (0,dialects/* findDialectInPath */.aw)(tree, ".", path) !== undefined;
    const histories = await (0,find/* findHistories */.o4)(tree, {
        ...scan,
        discovers: scan.discovers && (!files.every(isPlain) || files.some(isDeep)),
    });
    await (0,find/* requireMatches */.t4)([tree], scan, histories);
    for (const { path } of files.filter(({ content }) => !content)) {
        if (tree.kind(path) !== "file")
            throw new errors/* UsageError */.e(`${path}: ${tree.kind(path) ? "this is a folder. Name its files, or use `audit --migrations`" : "there is no such file"}.`);
        const folder = histories.some((history) => knows(history, path)) ? undefined : (0,roots/* findNumberedRoot */.On)(path);
        if (folder !== undefined)
            histories.push(...(await (0,locate/* locate */.x)(tree, { path: folder }, scan.isExcluded)));
    }
    return histories;
}
function findOmission(histories, scan, path) {
    if (scan.isExcluded(path))
        return EXCLUDED;
    if (histories.some(({ snapshots }) => snapshots.includes(path)))
        return SNAPSHOT;
    return histories.map(({ ignored }) => ignored.get(path)).find(Boolean);
}
/** Files of a history run in their place. Any other runs after the history that it is in, or after the only one. */
async function planFiles(tree, scan, files) {
    const found = await historiesOfFiles(tree, scan, files);
    const histories = found.filter(find/* hasFiles */.YQ);
    const agenda = (0,plan_plan/* emptyAgenda */.Cv)(histories);
    const nowhere = await (0,migrations_history/* arrangeHistory */.zR)(tree, { path: "." }, ".", []);
    const loose = new Map();
    for (const { path, content } of files) {
        if (histories.some((history) => holds(history, path)))
            continue;
        const omission = findOmission(found, scan, path);
        if (omission) {
            leaveOut(agenda, path, omission);
            continue;
        }
        const home = histories.length === 1 ? histories[0] : histories.find(({ folder }) => (0,repo_paths/* isBelow */.Yw)(path, folder.path));
        if (!home && histories.length > 1)
            agenda.notices.push((0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.loose, path, 1));
        (0,collections/* append */.BC)(loose, home ?? nowhere, await (0,load/* readMigration */.V7)({ path, version: path, kind: "up" }, content ?? (await tree.read(path)), nowhere));
    }
    const named = new Set(files.map(({ path }) => path));
    for (const history of [...histories, nowhere]) {
        const { merged, rest, reviewed } = await (0,in_order/* runsInOrder */.O)(tree, history, ({ path }) => named.has(path), true);
        const extra = loose.get(history) ?? [];
        const runs = [
            ...rest,
            ...extra.map((file, index) => ({ ...(0,plan_plan/* forward */.sY)(file, "new"), continues: rest.length + index > 0 })),
        ];
        if (history === nowhere && runs.length === 0)
            continue;
        const snapshots = runs.length > 0 && history !== nowhere ? await (0,plan_snapshots/* snapshotRuns */.DA)(tree, history, runs, false) : [];
        agenda.plans.push((0,plan_plan/* planFor */.bJ)(history, [...merged, ...snapshots, ...runs, ...(0,plan_plan/* rollback */.dU)([...reviewed, ...extra])]));
    }
    return agenda;
}

// EXTERNAL MODULE: ./.build/report/secrets.js
var secrets = __webpack_require__(4520);
// EXTERNAL MODULE: ./.build/rules/classes.js
var classes = __webpack_require__(5330);
// EXTERNAL MODULE: ./.build/targets/index.js + 69 modules
var _build_targets = __webpack_require__(234);
// EXTERNAL MODULE: ./.build/sql/reader.js + 5 modules
var reader = __webpack_require__(6466);
;// CONCATENATED MODULE: ./.build/review/accept/acceptance.js




const isRuleId = (id) => [...Object.values(rules_general/* GENERAL */.z), ..._build_targets/* TARGETS */.d.flatMap(({ rules }) => rules)].some((rule) => rule.id === id);
/** Why an acceptance cannot count, wherever it stands. */
function findDefect({ rule, reason }) {
    if (!rule)
        return "it names no rule. Write `syncguard-accept RULE: reason`";
    if (!isRuleId(rule))
        return `${(0,base_text/* code */.aY)((0,base_text/* clip */.$Q)(rule, 80))} is an unknown rule. \`syncguard rules\` lists the rules`;
    return reason ? undefined : `it gives no reason for ${(0,base_text/* code */.aY)(rule)}`;
}
const invalid = ({ file, line }, reason) => (0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.acceptance, file, line, { reason });
const unused = ({ file, line, rule }, detail = "") => (0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.unusedAcceptance, file, line, { rule: (0,base_text/* code */.aY)(rule), detail });

;// CONCATENATED MODULE: ./.build/review/accept/comments.js






const COMMENT = /(?:--|#|\/\*|\/\/)[ \t]*syncguard-accept\b(.*)/gi;
function commentsIn(source) {
    if (source.text.search(COMMENT) < 0)
        return [];
    return [...source.text.matchAll(COMMENT)].flatMap(({ index, 1: rest = "" }) => {
        const [rules = "", ...reason] = rest.replace(/(\*\/|-->).*/, "").split(":");
        const before = source.text.slice(index - source.range({ start: index, end: index }).column + 1, index);
        const where = { file: source.path, line: source.lineAt(index), offset: index };
        const common = { ...where, isAloneOnLine: /^\s*(<!)?$/.test(before), reason: reason.join(":").trim() };
        return rules.split(",").map((rule) => ({ ...common, rule: rule.trim().split(/\s/)[0] ?? "" }));
    });
}
function covers({ owner, offset }, { trigger, place, statement }) {
    if (!owner || !((0,base_source/* contains */.gR)(owner.at, trigger.at) || (0,base_source/* contains */.gR)(owner.at, place)))
        return false;
    const routine = owner.statement?.node.kind === "object" ? owner.statement : undefined;
    // In a routine's body, it speaks for the next statement alone.
    if (routine &&
        offset > routine.start &&
        place === statement &&
        statement.start > routine.start &&
        (0,base_source/* contains */.gR)(routine, statement))
        return offset < statement.end && !routine.tokens.some(({ start }) => offset < start && start < statement.start);
    return true;
}
/** What is written in one operation, and the stretch of text whose comments belong to it. */
function ownersIn(operation) {
    const { at } = operation;
    if (operation.kind !== "sql")
        return { span: { start: 0, end: at.end }, owners: [{ at, statement: undefined }] };
    return { span: at, owners: (0,reader/* readStatements */.b)(at.source, operation.section).map(replay_operation/* writtenStatement */.NO) };
}
/** The `-- syncguard-accept RULE: reason` comments of the files under review. */
class CommentAcceptances {
    acceptFile;
    bySource = new Map();
    claimed = new Map();
    /** With an accept file, comments count for nothing. */
    constructor(acceptFile) {
        this.acceptFile = acceptFile;
    }
    /** Finds the comments of a run that is under review, and what each speaks for. */
    scan({ operations, fresh }) {
        const isReviewed = (at) => fresh?.some(({ trigger }) => (0,base_source/* contains */.gR)(at, trigger.at)) ?? true;
        for (const operation of operations) {
            const { source } = operation.at;
            const all = this.bySource.get(source) ?? commentsIn(source);
            this.bySource.set(source, all);
            if (all.length === 0)
                continue;
            const { span, owners } = ownersIn(operation);
            for (const comment of all.filter(({ offset, owner }) => !owner && span.start <= offset && offset < span.end)) {
                const { offset } = comment;
                comment.owner = owners.find(({ at }) => offset < at.end);
                const statement = comment.owner?.statement;
                const isData = statement &&
                    offset > statement.start &&
                    (statement.node.kind === "write" ||
                        statement.tokens.some(({ start, end }) => start <= offset && offset < end));
                comment.isMoot = isData || (comment.owner ? !isReviewed(comment.owner.at) : fresh !== undefined);
                (0,collections/* append */.BC)(this.claimed, source, comment);
            }
        }
    }
    findDefect(comment) {
        if (this.acceptFile)
            return `only the entries of ${(0,base_text/* code */.aY)(this.acceptFile)} do, since \`accept-file\` is set`;
        return comment.isAloneOnLine ? findDefect(comment) : "it must stand on a line of its own, above the statement";
    }
    forStep(step) {
        const near = (0,collections/* unique */.Am)([step.place.source, step.trigger.at.source]).flatMap((source) => this.claimed.get(source) ?? []);
        const own = near.filter((comment) => !comment.isMoot && covers(comment, step) && !this.findDefect(comment));
        if (own.length === 0)
            return undefined;
        return (rule) => {
            const matching = own.filter((comment) => comment.rule === rule);
            for (const comment of matching)
                comment.used = true;
            return matching[0];
        };
    }
    notices() {
        return [...this.claimed.values()].flat().flatMap((comment) => {
            if (comment.isMoot || comment.used)
                return [];
            const defect = this.findDefect(comment);
            return defect ? invalid(comment, defect) : unused(comment, " of the statement below it");
        });
    }
}

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
;// CONCATENATED MODULE: ./.build/review/accept/file.js





const DIGEST_PREFIX = "sha256:";
const entryKey = ({ sql }) => (sql.trim().startsWith(DIGEST_PREFIX) ? sql.trim() : (0,sql_identity/* textIdentity */.Y)(sql));
/** The entries of the accept file. Each is bound to a migration and to a statement's text. */
class FileAcceptances {
    byMigration;
    /** For each migration that has been asked about: its entries, by their statement's digest or identity. */
    byStatement = new Map();
    constructor(path, entries) {
        const all = entries.map((entry) => ({ ...entry, migration: entry.file, file: path }));
        this.byMigration = (0,collections/* groupBy */.$z)(all, ({ migration }) => migration);
    }
    /** Stands for a text that is too long or too secret to be quoted. Line ends do not count, as git may change them. */
    digest(text) {
        return DIGEST_PREFIX + (0,external_node_crypto_.createHash)("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex");
    }
    forStatement(migration, text) {
        const entries = this.byMigration.get(migration);
        if (!entries)
            return undefined;
        const index = this.byStatement.get(migration) ?? (0,collections/* groupBy */.$z)(entries, entryKey);
        this.byStatement.set(migration, index);
        let own;
        return (rule) => {
            own ??= [this.digest(text), (0,sql_identity/* textIdentity */.Y)(text)].flatMap((key) => index.get(key) ?? []);
            const matching = own.filter((entry) => entry.rule === rule && !findDefect(entry));
            for (const entry of matching)
                entry.used = true;
            return matching[0];
        };
    }
    /** Entries for migrations that are not under review are records of earlier breaks, and are left alone. */
    notices(isWhollyReviewed) {
        return [...this.byMigration.values()].flat().flatMap((entry) => {
            if (entry.used || !isWhollyReviewed(entry.migration))
                return [];
            const defect = findDefect(entry);
            const detail = ` in ${(0,base_text/* code */.aY)(entry.migration)}: an entry lapses when its statement's text changes`;
            return defect ? invalid(entry, defect) : unused(entry, detail);
        });
    }
}

// EXTERNAL MODULE: ./.build/report/report.js
var report = __webpack_require__(255);
;// CONCATENATED MODULE: ./.build/review/link-states.js


function findState(findings, isUnchecked, retired) {
    const breaks = findings.filter((finding) => finding.class === "disrupted");
    if (breaks.some(report/* isOpen */.n))
        return "broken";
    if (retired)
        return breaks.length > 0 ? "rebuilt" : "retired";
    if (isUnchecked || findings.some((finding) => finding.class === "unchecked" && !finding.accepted))
        return "unchecked";
    if (breaks.some(({ mended }) => !mended))
        return "accepted";
    return breaks.length > 0 ? "rebuilt" : "healthy";
}
function summarise({ name, label, noun, stake, sends, isRebuilt, consoles }, { links, declared }, statements) {
    const grave = statements.filter((statement) => statement.class === "disrupted" || statement.class === "unchecked");
    const findings = grave.flatMap((statement) => statement.findings);
    const isUnchecked = findings.some((finding) => !finding.target && finding.class === "unchecked" && !finding.accepted);
    const byLink = (0,collections/* groupBy */.$z)(findings.filter(({ target }) => target === name), ({ link }) => link);
    const assumed = declared ? [] : [{ name: null, retired: false }];
    return {
        name,
        label,
        noun,
        stake,
        sends,
        isRebuilt,
        consoles,
        declared,
        links: [...links, ...assumed].map((link) => ({
            ...link,
            state: findState(byLink.get(link.name) ?? [], isUnchecked, link.retired),
        })),
    };
}

// EXTERNAL MODULE: ./.build/review/replay.js
var replay = __webpack_require__(9716);
// EXTERNAL MODULE: ./.build/schema/types.js
var types = __webpack_require__(2893);
// EXTERNAL MODULE: ./.build/sql/redact.js
var redact = __webpack_require__(2092);
;// CONCATENATED MODULE: ./.build/review/clause.js




const LONGEST_CLAUSE = 400;
const EXCERPT_MARGIN = 100;
function describe(change) {
    const table = (0,base_text/* code */.aY)(change.table.name);
    const column = (name) => (0,base_text/* code */.aY)(`${change.table.name}.${name}`);
    switch (change.kind) {
        case "create-table":
            return `Create table ${table}`;
        case "drop-table":
            return `Drop table ${table}`;
        case "rename-table":
            return change.to.name === change.table.name
                ? `Move table ${table} to another database`
                : `Rename table ${table} to ${(0,base_text/* code */.aY)(change.to.name)}`;
        case "truncate":
            return `Truncate ${table}`;
        case "add-column":
            return `Add ${column(change.after.name)}`;
        case "drop-column":
            return `Drop ${column(change.name)}`;
        case "rename-column":
            return `Rename ${column(change.name)} to ${(0,base_text/* code */.aY)(change.to)}`;
        case "modify-column":
            return change.before && (0,types/* sameType */.n6)(change.before.type, change.after.type)
                ? `Redefine ${column(change.name)}`
                : `Change ${column(change.name)} to ${(0,base_text/* code */.aY)((0,base_text/* clip */.$Q)((0,types/* printType */.OC)(change.after.type), 40))}`;
        case "primary-key":
            return `${!change.after ? "Drop the" : change.before ? "Change the" : "Add a"} primary key ${change.after && !change.before ? "to" : "of"} ${table}`;
        default:
            return undefined;
    }
}
function clauseText({ sql, start, unread }, span) {
    const from = Math.max(0, span.start - start);
    if (unread || from >= sql.length)
        return sql.slice(0, LONGEST_CLAUSE);
    return sql.slice(from, Math.min(span.end - start, from + LONGEST_CLAUSE));
}
/** Says in a few words what a finding's clause does. */
function clauseTitle(listing, span) {
    if ((0,replay_operation/* isWholeFile */.kA)(listing.unread))
        return "The whole file";
    const { changes, object, start, text } = listing;
    if (object && object.names.length > 0)
        return `${(0,base_text/* capitalised */.Iu)(`${object.verb} ${object.object}`.toLowerCase())} ${(0,base_text/* listed */.KE)(object.names.map(({ name }) => (0,base_text/* code */.aY)(name)), 2)}`;
    const own = listing.changesAt(span).filter((change) => change.table !== undefined);
    const whole = span.start === start && changes.length === 1 && changes[0]?.table ? changes[0] : undefined;
    const change = own.find(({ kind }) => kind === "rename-column") ?? own[0] ?? whole;
    const described = change && (span.end - span.start < text.length || changes.length === 1) && describe(change);
    if (described)
        return described;
    const clause = (0,base_text/* code */.aY)((0,base_text/* clip */.$Q)((0,redact/* maskPasswords */.j)(clauseText(listing, span)).replace(/\s+/g, " "), 70));
    return change && span.start !== start ? `${clause} on ${(0,base_text/* code */.aY)(change.table.name)}` : clause;
}
/** The first line of a finding's clause, and the clause's place in it. */
function clauseExcerpt({ sql, start }, span) {
    // A cut could fall inside a password, and leave a part that no longer looks like one.
    if ((0,redact/* maskPasswords */.j)(sql) !== sql)
        return { text: "", start: 0, end: 0 };
    const from = Math.min(Math.max(0, span.start - start), sql.length);
    const before = /.*$/.exec(sql.slice(Math.max(0, from - EXCERPT_MARGIN), from))?.[0] ?? "";
    const after = /^.*/.exec(sql.slice(from, from + 2 * EXCERPT_MARGIN))?.[0] ?? "";
    const length = Math.min(after.length, span.end - start - from);
    return { text: before + after, start: before.length, end: before.length + length };
}

;// CONCATENATED MODULE: ./.build/review/listing.js





const LONGEST_SQL = 100_000;
const LONGEST_QUOTED = 1000;
/** What a report may show of a step. It leaves out the tokens and the syntax tree, which would fill an audit's memory. */
class Listing {
    source;
    place;
    /** Whether the statement stands at that place, as opposed to being run from there. */
    isInPlace;
    /** Where the statement starts in its own text, which its clauses' spans count in. */
    start;
    text;
    /** The text, clipped and with credentials cut off. */
    sql;
    /** It is listed only when something is found in it. */
    isData;
    unread;
    object;
    changes;
    changesByStart;
    constructor({ statement, place, unread, changes }) {
        const { node } = statement;
        this.source = place.source;
        this.place = (0,base_source/* bare */.$B)(place);
        this.isInPlace = place === statement;
        this.start = statement.start;
        this.text = statement.source.slice(statement);
        this.sql = (0,replay_operation/* isWholeFile */.kA)(unread) ? "" : (0,redact/* redact */.E)((0,base_text/* clip */.$Q)(this.text, node.kind === "write" ? LONGEST_QUOTED : LONGEST_SQL));
        this.isData = node.kind === "write" || node.kind === "rollback";
        this.unread = unread;
        this.object = node.kind === "object" ? node : undefined;
        this.changes = changes;
    }
    /** Where a report shows a clause, or the statement. */
    range(clause = this.place) {
        return this.source.range((0,replay_operation/* isWholeFile */.kA)(this.unread) ? { start: 0, end: 0 } : this.isInPlace ? clause : this.place);
    }
    /** Whether the report shows its text whole. */
    get isShownWhole() {
        return this.sql === this.text && (0,redact/* maskPasswords */.j)(this.text) === this.text;
    }
    describeFix({ title, edits }) {
        const { source, place, text, start } = this;
        const own = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
        const statement = new base_source/* Source */.kL("", text);
        const written = source.inFile(place);
        const isEditable = this.isInPlace && this.isShownWhole && written.source.slice(written) === text;
        return {
            title,
            sql: (0,redact/* redact */.E)(`${(0,base_source/* edited */.oh)(statement, statement.whole, own)};`),
            edits: isEditable
                ? edits.map((edit) => ({ ...exactRange(written, edit.start - start, edit.end - start), text: edit.text }))
                : [],
        };
    }
    changesAt(clause) {
        this.changesByStart ??= (0,collections/* groupBy */.$z)(this.changes, ({ span }) => span.start);
        return this.changesByStart.get(clause.start) ?? [];
    }
}
const exactRange = ({ source, start }, from, to) => source.range({ start: start + from, end: start + to });

;// CONCATENATED MODULE: ./.build/review/policy.js

const DEFAULT_LEVELS = {
    disrupted: "warning",
    unchecked: "warning",
    "type-dependent": "warning",
    skipped: "notice",
    rewritten: "notice",
    normal: "none",
};
/** A class in `fail-on` blocks, and so does every worse one. */
const blocks = (name, failOn) => failOn.some((named) => classes/* CLASSES */.Nv.indexOf(name) <= classes/* CLASSES */.Nv.indexOf(named));
function decideLevel(verdict, isAccepted, failOn) {
    if (isAccepted || verdict.mended)
        return "notice";
    if (blocks(verdict.class, failOn))
        return "error";
    return verdict.warns ? "warning" : DEFAULT_LEVELS[verdict.class];
}

;// CONCATENATED MODULE: ./.build/review/statements.js









const findingKey = ({ target, link, rule, line, message }) => [target, link, rule, line, message].join("\0");
/** Turns the steps under review and their final verdicts into the statements of a report. */
class StatementList {
    policy;
    statements = [];
    notices = [];
    pending = new Map();
    byPlace = new Map();
    harmfulDowns = new Set();
    constructor(policy) {
        this.policy = policy;
    }
    add(step) {
        this.pending.set(step.id, step.deferred
            ? { deferred: step }
            : { listing: new Listing(step), commented: this.policy.comments.forStep(step) });
    }
    /** `verdicts` are by step. */
    settle(targets, verdicts) {
        for (const [id, entry] of this.pending) {
            const own = verdicts.get(id) ?? [];
            if ("deferred" in entry)
                this.settleDeferred(entry.deferred, own);
            else
                this.settleStep(entry.listing, entry.commented, own);
        }
        for (const statement of this.statements) {
            for (const name of targets)
                statement.targets[name] = (0,report/* classFor */.I)(statement.findings, name);
            statement.class = (0,classes/* worstClass */.Kq)(statement.findings);
        }
    }
    makeFinding({ target, ruling }, listing, accepting) {
        const acceptance = accepting?.(ruling.rule);
        const level = decideLevel(ruling, acceptance !== undefined, this.policy.failOn);
        return {
            target,
            link: ruling.link,
            rule: ruling.rule,
            case: ruling.case,
            class: ruling.class,
            level,
            basis: ruling.basis,
            ...listing.range(ruling.span),
            title: clauseTitle(listing, ruling.span),
            excerpt: clauseExcerpt(listing, ruling.span),
            message: ruling.message,
            remedy: ruling.remedy,
            accepted: acceptance ? { reason: acceptance.reason, file: acceptance.file, line: acceptance.line } : null,
            mended: ruling.mended === true,
            sends: ruling.sends,
            fix: ruling.fix && listing.describeFix(ruling.fix),
        };
    }
    /** One place can be reached twice: a procedure that is called again, or a folder that two databases run. */
    record(listing, findings) {
        const { source, sql } = listing;
        const range = listing.range();
        const key = [source.path, range.line, range.column, sql].join("\0");
        let statement = this.byPlace.get(key);
        if (statement) {
            const known = new Set(statement.findings.map(findingKey));
            statement.findings.push(...findings.filter((one) => !known.has(findingKey(one))));
        }
        else {
            statement = { file: source.path, ...range, sql, class: "normal", targets: {}, findings };
            this.byPlace.set(key, statement);
            this.statements.push(statement);
        }
        return statement;
    }
    settleStep(listing, commented, rulings) {
        const { file } = this.policy;
        const { source, sql, unread } = listing;
        // A file that cannot be read has no text to bind an acceptance to.
        const text = unread?.cause === "file" ? "" : listing.text;
        const general = unread
            ? [{ target: null, ruling: (0,rules_rule/* makeRuling */.yT)(rules_general/* GENERAL */.z[unread.cause], null, unread.at, { detail: unread.detail }) }]
            : [];
        const accepting = file ? file.forStatement(source.path, text) : commented;
        const findings = [...general, ...rulings].map((ruling) => this.makeFinding(ruling, listing, accepting));
        if (findings.length === 0 && listing.isData)
            return;
        const recorded = this.record(listing, findings);
        if (file && findings.some(({ level }) => level === "error"))
            recorded.acceptText = sql && listing.isShownWhole && sql.length <= LONGEST_QUOTED ? sql : file.digest(text);
    }
    /** What does not run with the migration is no statement of the report, and is mentioned only if it would do harm. */
    settleDeferred(step, rulings) {
        const harm = rulings.find(({ ruling }) => ruling.class === "disrupted")?.ruling;
        if (!harm && !(step.unread && step.deferred === "event"))
            return;
        const facts = {
            sql: (0,base_text/* code */.aY)((0,base_text/* clip */.$Q)(new Listing(step).sql.replace(/\s+/g, " "), 100)),
            consequence: harm?.message ?? "",
            remedy: harm?.remedy ?? "",
        };
        const { trigger, place } = step;
        if (step.deferred === "event") {
            const statement = trigger.statement ?? step.statement;
            const event = { ...step, statement, place: statement, changes: [], deferred: undefined, unread: undefined };
            const ruling = (0,rules_rule/* makeRuling */.yT)(rules_general/* GENERAL */.z.event, null, (0,base_source/* contains */.gR)(statement, place) ? place : statement, facts, harm ? undefined : "unread");
            this.settleStep(new Listing(event), this.policy.comments.forStep(event), [{ target: null, ruling }]);
        }
        else if (!this.harmfulDowns.has(place.source.path)) {
            this.harmfulDowns.add(place.source.path);
            this.notices.push((0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.down, place.source.path, place.source.lineAt(place.start), facts));
        }
    }
}

;// CONCATENATED MODULE: ./.build/review/judge.js












const isReviewed = ({ runs }) => runs.some(plan_plan/* isUnderReview */.Ju);
const declaresLinks = (target, { source }) => target.mayDeclareLinks?.(source.text) ?? false;
const isError = ({ level }) => level === "error";
/** A view in one history can read the tables of another, so the histories that declare links go first. */
function inReplayOrder(plans, declaring, settings) {
    const hasLinks = declaring.size > 0 || [...settings.byTarget.values()].some(({ files }) => files.length > 0);
    const rank = (plan) => Number(isReviewed(plan)) * 2 + Number(!declaring.has(plan));
    return plans.filter((plan) => hasLinks || isReviewed(plan)).sort((one, other) => rank(one) - rank(other));
}
/** What runs in every deployment is judged again when it meets a new link. */
function withRecurring({ runs }, targets) {
    const addsLinks = runs.some((run) => (0,plan_plan/* isUnderReview */.Ju)(run) && targets.some((target) => declaresLinks(target, run)));
    return runs.map((run) => (run.recurs && addsLinks ? { ...run, origin: "edited" } : run));
}
const isEnabled = ({ name, enabled }, { targets, byTarget }) => targets?.includes(name) ?? (enabled !== "opt-in" || Boolean(byTarget.get(name)?.files.length));
/** Unless the user names the targets, one that is only assumed may give way to one that is declared. */
function applies({ target, outcome }, all, settings) {
    const isOnlyAssumed = !outcome.declared && outcome.links.length === 0;
    const givesWay = target.enabled === "unless-another-is-declared" && isOnlyAssumed && all.some((other) => other.outcome.declared);
    return settings.targets !== undefined || !givesWay;
}
async function start(target, settings, audit, linksInMigrations) {
    const { config, files = [] } = settings.byTarget.get(target.name) ?? {};
    const read = await Promise.all(files.map(async ({ source, added }) => ({ ...(await target.readLinks(source)), added })));
    const links = read.flatMap(({ links, added }) => links.map((link) => ({ link, added })));
    const run = await target.start({ audit, named: settings.targets !== undefined, config, links, linksInMigrations });
    return { run, notices: read.flatMap(({ notices }) => notices) };
}
/** Replays the plans past the targets, and gives what each target that applies makes of them. */
async function hear(plans, settings, audience) {
    const targets = _build_targets/* TARGETS */.d.filter((target) => isEnabled(target, settings));
    const declaring = targets.map((target) => plans.filter(({ runs }) => runs.some((run) => declaresLinks(target, run))));
    const started = await Promise.all(targets.map(async (target, index) => ({
        target,
        ...(await start(target, settings, audience.audit, Boolean(declaring[index]?.length))),
    })));
    let id = 0;
    for (const plan of inReplayOrder(plans, new Set(declaring.flat()), settings))
        (0,replay/* replay */.e)({ ...plan, database: settings.database ?? plan.database, runs: withRecurring(plan, targets) }, { ...audience, targets: started.map(({ run }) => run), nextId: () => id++ });
    const all = started.map(({ target, run, notices }) => {
        const outcome = run.finish();
        return { target, outcome: { ...outcome, notices: [...notices, ...outcome.notices] } };
    });
    return all.filter((one) => applies(one, all, settings));
}
const noticeOmitted = ({ operations, origin }) => operations.flatMap(({ at: { source, start }, ...operation }) => operation.kind === "omitted" && origin === "new"
    ? (0,rules_rule/* makeNotice */.rM)(rules_general/* NOTICES */.k.omitted, source.path, source.lineAt(start), { reason: operation.reason })
    : []);
/** Carries out an agenda, and applies the policy to the verdicts. */
async function judge(agenda, settings, audit) {
    const { acceptFile, failOn } = settings;
    const comments = new CommentAcceptances(acceptFile?.path);
    const file = acceptFile && new FileAcceptances(acceptFile.path, acceptFile.entries);
    const list = new StatementList({ failOn, comments, file });
    const judged = await hear(agenda.plans, settings, {
        audit,
        startRun: (run) => comments.scan(run),
        list: (step) => list.add(step),
    });
    const verdicts = judged.flatMap(({ target, outcome }) => outcome.verdicts.map((ruling) => ({ target: target.name, ruling })));
    list.settle(judged.map(({ target }) => target.name), (0,collections/* groupBy */.$z)(verdicts, ({ ruling }) => ruling.step));
    const { statements } = list;
    const runs = agenda.plans.flatMap((plan) => plan.runs).filter(plan_plan/* isUnderReview */.Ju);
    const newFiles = new Set(runs.filter(({ origin }) => origin === "new").map(({ source }) => source.path));
    const notices = [
        ...settings.notices,
        ...agenda.notices,
        ...runs.flatMap(noticeOmitted),
        ...judged.flatMap(({ outcome }) => outcome.notices),
        ...comments.notices(),
        ...(file?.notices((path) => newFiles.has(path)) ?? []),
        ...list.notices,
    ];
    const counts = Object.fromEntries(classes/* CLASSES */.Nv.map((name) => [name, statements.filter((one) => one.class === name).length]));
    return (0,secrets/* masked */.I)({
        audit,
        conclusion: notices.some(isError) || statements.some(({ findings }) => findings.some(isError)) ? "failure" : "success",
        counts: counts,
        statements,
        notices: (0,collections/* uniqueBy */.pD)(notices, (notice) => JSON.stringify(notice)),
        runbooks: judged.flatMap(({ target, outcome }) => outcome.runbooks.map((runbook) => ({ ...runbook, target: target.name }))),
        targets: judged.map(({ target, outcome }) => summarise(target, outcome, statements)),
        histories: agenda.histories,
        ignored: agenda.ignored,
        files: new Set(runs.map(({ source }) => source.path)).size,
        acceptFile: acceptFile?.path,
    });
}

;// CONCATENATED MODULE: ./.build/review/review.js







const linkFiles = ({ byTarget }) => [...byTarget.values()].flatMap(({ files }) => files.map(({ source }) => source.path));
/** Reviews a pull request, a push or a branch. */
async function reviewDiff(diff, options) {
    const settings = await (0,config_settings/* loadSettings */.M)(options, diff.head, diff);
    const agenda = await planDiff(diff, settings, linkFiles(settings));
    const isTouched = settings.notices.length + agenda.notices.length > 0 || agenda.plans.some(({ runs }) => runs.some(plan_plan/* isUnderReview */.Ju));
    // What is wrong with a link file is no concern of a change that touches no migration.
    return isTouched
        ? judge(agenda, settings, false)
        : judge({ ...agenda, plans: [] }, { ...settings, byTarget: new Map() }, false);
}
/** Reviews files as new migrations, with those before them as their history. */
async function reviewFiles(tree, files, options) {
    const settings = await (0,config_settings/* loadSettings */.M)(options, tree);
    return judge(await planFiles(tree, settings, files), settings, false);
}
/** Judges a whole history, or what came after a point in it. */
async function audit(tree, options, since) {
    const settings = await (0,config_settings/* loadSettings */.M)(options, tree);
    const histories = await (0,find/* requireHistories */.Qb)(tree, settings);
    const diff = since && !namesMigration(histories, since.name) ? await since.diff() : undefined;
    if (!diff)
        return judge(await planAudit(tree, histories, since?.name), settings, true);
    const agenda = await planDiff(diff, settings, linkFiles(settings));
    const plans = agenda.plans.map((plan) => ({
        ...plan,
        runs: plan.runs.filter(({ deferred }) => !deferred).map((run) => ({ ...run, continues: false })),
    }));
    return judge({ ...agenda, plans }, settings, true);
}


/***/ }),

/***/ 5330:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   A_: () => (/* binding */ LEVELS),
/* harmony export */   HI: () => (/* binding */ highestLevel),
/* harmony export */   JJ: () => (/* binding */ worse),
/* harmony export */   Kq: () => (/* binding */ worstClass),
/* harmony export */   Nv: () => (/* binding */ CLASSES)
/* harmony export */ });
/** From worst to best. */
const CLASSES = ["disrupted", "unchecked", "type-dependent", "skipped", "rewritten", "normal"];
const LEVELS = ["error", "warning", "notice", "none"];
const worse = (a, b) => (a !== b && CLASSES.indexOf(b) < CLASSES.indexOf(a) ? b : a);
function worstClass(items) {
    let worst = "normal";
    for (const item of items)
        worst = worse(worst, item.class);
    return worst;
}
const highestLevel = (items) => LEVELS.find((level) => items.some((item) => item.level === level)) ?? "none";


/***/ }),

/***/ 9594:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   k: () => (/* binding */ NOTICES),
/* harmony export */   z: () => (/* binding */ GENERAL)
/* harmony export */ });
const MYSQL = "https://dev.mysql.com/doc/refman/8.0/en";
const unread = { class: "unchecked", basis: "documented" };
/** Rules that belong to no target, and count for all of them. */
const GENERAL = {
    syntax: {
        ...unread,
        id: "sql/syntax",
        title: "A statement that cannot be parsed",
        source: `${MYSQL}/sql-statements.html`,
        message: "This statement could not be read: {detail}.",
        remedy: "Correct it. If MySQL takes it as it is, check its effect yourself and accept it.",
    },
    dynamic: {
        ...unread,
        id: "sql/dynamic",
        title: "SQL that is built at run time",
        source: `${MYSQL}/sql-prepared-statements.html`,
        message: "The SQL that this runs is built from values that are known only at run time.",
        remedy: "Write the statement out, or check its effect yourself and accept it.",
    },
    procedure: {
        ...unread,
        id: "sql/call",
        title: "A call of a procedure that no migration defines",
        source: `${MYSQL}/call.html`,
        message: "No migration defines the procedure {detail}, so what it does is unknown.",
        remedy: "Add its definition to the history's `baseline`, or check its effect yourself and accept it.",
    },
    limit: {
        ...unread,
        id: "sql/limit",
        title: "A statement past one of syncguard's limits",
        source: "docs/performance.md",
        message: "This statement could not be read: {detail}.",
        remedy: "Split it up, or check its effect yourself and accept it.",
    },
    event: {
        id: "sql/event",
        title: "An event whose body runs disrupting DDL",
        class: "normal",
        basis: "inferred",
        warns: true,
        source: `${MYSQL}/create-event.html`,
        message: "Each time this event fires, it will run {sql}. {consequence}",
        remedy: "{remedy}",
        cases: {
            unread: {
                when: "What its body runs is not known",
                message: "Each time this event fires, it will run {sql}, and what that does is not known.",
                remedy: "Write the statement out, or check that it removes no rows with DDL and renames nothing.",
            },
        },
    },
    code: {
        ...unread,
        id: "migration/code",
        title: "A migration that is not SQL",
        source: "docs/migration-tools.md",
        message: "This migration is written in {detail}, and only SQL can be read.",
        remedy: "Print its SQL with your migration tool and review that with `syncguard check -`, then accept this file.",
    },
    file: {
        ...unread,
        id: "migration/file",
        title: "A file that cannot be read as text",
        source: "docs/migration-tools.md",
        message: "This file could not be read: {detail}.",
        remedy: "Commit it as a plain UTF-8 file within the size limit.",
    },
};
const warning = (id, title, message) => ({ id, title, level: "warning", message });
const NOTICES = {
    edited: warning("migration/edited", "A merged migration was edited", "This migration was already merged, so production has probably run its old text and will not run this edit. Only what the edit adds was judged. Put the change in a new migration."),
    deleted: warning("migration/deleted", "A merged migration was deleted", "This migration is deleted, but production has probably run it. Its effects are taken to remain."),
    renumbered: warning("migration/renumbered", "A merged migration was renumbered", "This migration was merged as {previous}. If production has run it, it will run again under its new name. Keep the old name, unless it was never deployed."),
    outOfOrder: warning("migration/out-of-order", "A new migration sorts before a merged one", "This migration sorts before {latest}, which is already merged. A migration tool may skip it or run it out of order. It was judged as if it runs last."),
    ignored: warning("migration/ignored", "A file that the migration tool will not run", "This file was not reviewed, because it will not run as a migration: {reason}."),
    omitted: {
        id: "migration/omitted",
        title: "A part of a migration that is for another database",
        level: "notice",
        message: "This part was not reviewed, because {reason}.",
    },
    down: {
        id: "migration/down",
        title: "A down or undo step that would do harm",
        level: "notice",
        message: "Rolling back would run {sql}. {consequence}",
    },
    loose: warning("migration/no-history", "A file that belongs to no history", "This file is in none of the migration folders, so it was judged with no schema. Name its history with `--migrations`."),
    perhapsRenamed: warning("migration/perhaps-renamed", "A schema file drops one column and adds another", "{table} loses {dropped} and gains {added}. If that is a rename, the schema tool will drop the column's data unless it is told so, and a real rename breaks more than this review shows."),
    configChanged: warning("config/changed", "The change edits the policy or the links", "{what}"),
    acceptance: warning("accept/invalid", "An acceptance that does not count", "This acceptance does not count: {reason}."),
    unusedAcceptance: warning("accept/unused", "An acceptance that matches nothing", "This acceptance of {rule} matches no finding{detail}. Remove or correct it."),
};


/***/ }),

/***/ 6046:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   rM: () => (/* binding */ makeNotice),
/* harmony export */   yT: () => (/* binding */ makeRuling)
/* harmony export */ });
/* unused harmony export fill */
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5807);


function fill(template, facts) {
    return template.replace(/\{(\w+)\}/g, (_, name) => {
        const fact = facts[name];
        if (fact === undefined)
            throw new Error(`the fact {${name}} is missing from "${template}"`);
        return fact;
    });
}
function makeRuling(rule, link, span, facts, circumstance) {
    const special = circumstance === undefined ? undefined : rule.cases?.[circumstance];
    return {
        rule: rule.id,
        case: circumstance,
        link,
        span: (0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .bare */ .$B)(span),
        class: special?.class ?? rule.class,
        basis: special?.basis ?? rule.basis,
        warns: special?.warns ?? rule.warns ?? false,
        message: (0,_base_text_js__WEBPACK_IMPORTED_MODULE_1__/* .capitalised */ .Iu)(fill(special?.message ?? rule.message, facts)),
        remedy: fill(special?.remedy ?? rule.remedy, facts),
    };
}
const makeNotice = (rule, file, line, facts = {}) => ({
    rule: rule.id,
    level: rule.level,
    file,
    line,
    message: fill(rule.message, facts),
});


/***/ }),

/***/ 2280:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  D: () => (/* binding */ alterTable),
  f: () => (/* binding */ renamed)
});

// EXTERNAL MODULE: ./.build/schema/change.js
var change = __webpack_require__(4958);
// EXTERNAL MODULE: ./.build/schema/charset.js
var charset = __webpack_require__(7984);
// EXTERNAL MODULE: ./.build/schema/columns.js
var columns = __webpack_require__(4971);
// EXTERNAL MODULE: ./.build/schema/constraints.js
var constraints = __webpack_require__(5896);
// EXTERNAL MODULE: ./.build/schema/keys.js + 1 modules
var schema_keys = __webpack_require__(4020);
// EXTERNAL MODULE: ./.build/sql/names.js
var sql_names = __webpack_require__(1385);
// EXTERNAL MODULE: ./.build/sql/parser/partition.js
var partition = __webpack_require__(9195);
;// CONCATENATED MODULE: ./.build/schema/partitions.js


function resolvePartitions(recorder, partitioning, clause) {
    const { operation, names, definitions } = clause;
    const old = partitioning?.partitions ?? [];
    const named = new Set(names.map(sql_names/* nameKey */.Rc));
    const isNamed = (partition) => named.has(partition.key);
    // Scheduled jobs add partitions, so one that the history lacks may well exist and is no conflict.
    for (const { name, key } of operation === "add" ? definitions : []) {
        if (old.some((partition) => partition.key === key))
            recorder.exists(clause, "partition", name);
    }
    const lostValues = operation === "reorganize" ? valuesLost(old.filter(isNamed), names.length, definitions) : [];
    recorder.record(clause, { kind: "partition", operation, names, lostValues });
    if (!partitioning)
        return undefined;
    let partitions = old;
    if (operation === "drop")
        partitions = old.filter((partition) => !isNamed(partition));
    else if (operation === "coalesce")
        partitions = old.slice(0, old.length - clause.amount);
    else if (operation === "reorganize") {
        const first = old.find(isNamed);
        partitions = old.flatMap((partition) => (partition === first ? definitions : isNamed(partition) ? [] : partition));
    }
    else if (operation === "add") {
        partitions = [...old, ...definitions, ...(0,partition/* numberedPartitions */.md)(old.length, clause.amount)];
    }
    return { ...partitioning, partitions };
}
/** MySQL deletes the rows of a LIST value that the new partitions leave out, and logs nothing for them. */
function valuesLost(old, named, definitions) {
    const kept = new Set(definitions.flatMap((partition) => partition.values ?? []));
    if (kept.size === 0 || kept.has("DEFAULT"))
        return [];
    if (old.length < named)
        return undefined;
    return old.flatMap((partition) => partition.values ?? []).filter((value) => !kept.has(value));
}

// EXTERNAL MODULE: ./.build/schema/types.js
var types = __webpack_require__(2893);
;// CONCATENATED MODULE: ./.build/schema/alter.js







/** Resolves the clauses together, as MySQL does. A clause that cannot apply is reported, and applied as far as it can be. */
function alterTable(before, clauses, context) {
    const recorder = new change/* Recorder */.v(before);
    const { convert, rename, options } = tableWide(clauses);
    const conversion = convert && (0,charset/* resolveCollated */.Fg)(convert, context.databaseDefaults);
    const collated = (0,charset/* resolveCollated */.Fg)((0,charset/* collatedBy */.kW)(options), conversion ?? before);
    const resolved = new columns/* ColumnResolver */.lW(recorder, conversion ?? collated).resolve(clauses);
    if (convert && conversion)
        convertColumns(recorder, resolved, convert, conversion);
    const keys = (0,schema_keys/* resolveKeys */.L)(recorder, resolved, clauses, additionsIn(clauses, resolved.skipped));
    let table = { ...before, ...collated, ...keys };
    for (const clause of clauses)
        table = applyToWholeTable(recorder, table, clause);
    const to = rename && context.qualify(rename.to);
    if (rename && to && (to.name !== before.name || to.database !== before.database)) {
        table = renamed(table, to);
        recorder.record(rename, { kind: "rename-table", to: table });
    }
    const { changes, conflicts } = recorder;
    changes.sort((a, b) => a.span.start - b.span.start);
    return { table, changes, conflicts };
}
/** Of several conversions or renames, the last one counts. */
function tableWide(clauses) {
    let convert;
    let rename;
    const options = [];
    for (const clause of clauses) {
        if (clause.kind === "convert")
            convert = clause;
        else if (clause.kind === "rename-table")
            rename = clause;
        else if (clause.kind === "options")
            for (const option of clause.options)
                options.push(option);
    }
    return { convert, rename, options };
}
function additionsIn(clauses, skipped) {
    const additions = [];
    for (const clause of clauses) {
        if (clause.kind === "add-constraint")
            additions.push({ constraint: clause.constraint, clause });
        else if ((clause.kind === "add-column" || clause.kind === "change-column") && !skipped.has(clause)) {
            for (const constraint of clause.column.constraints)
                additions.push({ constraint, clause });
        }
    }
    return additions;
}
function convertColumns(recorder, resolved, clause, to) {
    recorder.record(clause, { kind: "other", label: "CONVERT TO CHARACTER SET" });
    const redefined = new Set(recorder.changes.flatMap((change) => ("after" in change ? [change.after] : [])));
    resolved.columns = resolved.columns.map((before) => {
        const after = (0,columns/* converted */.H$)(before, to, !redefined.has(before));
        if (!(0,types/* sameType */.n6)(before.type, after.type))
            recorder.record(clause, { kind: "modify-column", name: before.name, before, after });
        return after;
    });
}
function applyToWholeTable(recorder, table, clause) {
    switch (clause.kind) {
        case "partition":
            return { ...table, partitioning: resolvePartitions(recorder, table.partitioning, clause) };
        case "partition-by":
            recorder.record(clause, {
                kind: "partition",
                operation: clause.partitioning ? "repartition" : "remove",
                names: [],
                lostValues: [],
            });
            return { ...table, partitioning: clause.partitioning };
        case "options":
            for (const option of clause.options)
                recorder.record(option, { kind: "table-option", option });
            break;
        case "tablespace":
            recorder.record(clause, { kind: "tablespace", operation: clause.operation });
            break;
        case "lifecycle-policy":
            recorder.record(clause, clause.enables ? { kind: "lifecycle-policy" } : { kind: "other", label: "DLM POLICY" });
            break;
        case "other":
            recorder.record(clause, { kind: "other", label: clause.label });
            break;
    }
    return table;
}
/** Generated constraint names follow the table's name. */
function renamed(table, { database, name }) {
    const follow = (constraint, infix) => constraint.startsWith(table.name + infix) ? name + constraint.slice(table.name.length) : constraint;
    return {
        ...table,
        database,
        name,
        foreignKeys: table.foreignKeys.map((key) => ({ ...key, name: follow(key.name, constraints/* INFIXES */.j.foreignKey) })),
        checks: table.checks.map((check) => follow(check, constraints/* INFIXES */.j.check)),
    };
}


/***/ }),

/***/ 4958:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   O: () => (/* binding */ tableChange),
/* harmony export */   v: () => (/* binding */ Recorder)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _guesses_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8373);


const tableChange = (table, span, effect) => ({
    ...effect,
    table,
    span: (0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .bare */ .$B)(span),
});
/** Collects what resolving one statement against one table finds. */
class Recorder {
    before;
    changes = [];
    conflicts = [];
    constructor(before) {
        this.before = before;
    }
    record(span, effect) {
        this.changes.push(tableChange(this.before, span, effect));
    }
    exists(clause, what, name) {
        this.conflicts.push({ clause, problem: "exists", what, name });
    }
    /** Returns whether the clause still counts: a guard turns it off only where the table is fully known. */
    missing(clause, what, name) {
        if (!this.before.complete)
            return true;
        if ("ifExists" in clause && clause.ifExists)
            return (0,_guesses_js__WEBPACK_IMPORTED_MODULE_1__/* .isGuess */ .Wz)(this.before, name);
        this.conflicts.push({ clause, problem: "missing", what, name });
        return true;
    }
}


/***/ }),

/***/ 7984:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Fg: () => (/* binding */ resolveCollated),
/* harmony export */   kW: () => (/* binding */ collatedBy),
/* harmony export */   pc: () => (/* binding */ SERVER_DEFAULTS)
/* harmony export */ });
const SERVER_DEFAULTS = { charset: undefined, collation: undefined };
const canonical = (name) => name === undefined || /^default$/i.test(name) ? undefined : name.toLowerCase().replace(/^utf8mb3/, "utf8");
/** A collation implies its character set, and a character set alone resets the collation. */
function resolveCollated(written, inherited) {
    const collation = canonical(written.collation);
    const charset = canonical(written.charset) ?? collation?.split("_")[0];
    return charset === undefined
        ? { charset: inherited.charset, collation: inherited.collation }
        : { charset, collation };
}
function collatedBy(options) {
    const collated = { charset: undefined, collation: undefined };
    for (const { name, value } of options) {
        if (name === "CHARSET")
            collated.charset = value;
        else if (name === "COLLATE")
            collated.collation = value;
    }
    return collated;
}


/***/ }),

/***/ 4971:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   H$: () => (/* binding */ converted),
/* harmony export */   lW: () => (/* binding */ ColumnResolver),
/* harmony export */   rq: () => (/* binding */ columnFrom)
/* harmony export */ });
/* harmony import */ var _sql_names_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(1385);
/* harmony import */ var _sql_token_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(156);
/* harmony import */ var _charset_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7984);
/* harmony import */ var _guesses_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8373);
/* harmony import */ var _table_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(9204);
/* harmony import */ var _types_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2893);






const NO_CHARSET = { charset: undefined, collation: undefined };
function defaultText(tokens) {
    // DEFAULT 0 and DEFAULT '0' are one default, and DEFAULT NULL is none.
    const only = tokens?.length === 1 ? tokens[0] : undefined;
    if (only?.kind === "string" || only?.kind === "number")
        return only.text;
    return tokens && only?.key !== "NULL" ? (0,_sql_token_js__WEBPACK_IMPORTED_MODULE_0__/* .fingerprint */ .Rj)(tokens) : undefined;
}
function columnFrom(definition, inherited) {
    const collated = (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .hasCharset */ .hg)(definition.type) ? (0,_charset_js__WEBPACK_IMPORTED_MODULE_1__/* .resolveCollated */ .Fg)(definition, inherited) : NO_CHARSET;
    const type = (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .resolveType */ .r)(definition.type, collated.charset);
    const { charset, collation } = (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .hasCharset */ .hg)(type) ? collated : NO_CHARSET;
    const { generated } = definition;
    return {
        name: definition.name,
        key: (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_4__/* .nameKey */ .Rc)(definition.name),
        type,
        doubtful: false,
        charset,
        collation: definition.binaryCollation && !definition.collation ? `${charset ?? "utf8mb4"}_bin` : collation,
        nullable: definition.nullable ?? true,
        default: defaultText(definition.default),
        autoIncrement: definition.autoIncrement,
        generated: generated && {
            expression: (0,_sql_token_js__WEBPACK_IMPORTED_MODULE_0__/* .fingerprint */ .Rj)((0,_sql_token_js__WEBPACK_IMPORTED_MODULE_0__/* .unwrapped */ .DE)(generated.expression)),
            stored: generated.stored,
            uses: (0,_sql_token_js__WEBPACK_IMPORTED_MODULE_0__/* .namesIn */ .wX)(generated.expression),
        },
    };
}
/**
 * As MySQL does it: DROP, CHANGE and RENAME all name the old table's columns. Then new and moved columns are placed in
 * written order, by their new names.
 */
class ColumnResolver {
    recorder;
    inherited;
    fates = new _sql_names_js__WEBPACK_IMPORTED_MODULE_4__/* .NameMap */ .Ks();
    skipped = new Set();
    /** What takes an old column's place. */
    replacements = new Map();
    /** The columns that clauses add or move. */
    arrivals = new Map();
    constructor(recorder, inherited) {
        this.recorder = recorder;
        this.inherited = inherited;
    }
    resolve(clauses) {
        const { recorder, replacements, fates, skipped } = this;
        for (const clause of clauses) {
            if (clause.kind === "column-default" || clause.kind === "column-visibility")
                this.setAttribute(clause);
            else if (clause.kind === "drop-column" || clause.kind === "change-column" || clause.kind === "rename-column")
                this.replace(clause);
        }
        for (const clause of clauses) {
            if (clause.kind === "add-column")
                this.add(clause);
            else if (clause.kind === "change-column")
                this.takeName(clause, clause.column.name);
            else if (clause.kind === "rename-column")
                this.takeName(clause, clause.to);
        }
        const columns = recorder.before.columns.flatMap((old) => replacements.has(old) ? (replacements.get(old) ?? []) : old);
        for (const clause of clauses) {
            if (clause.kind === "add-column" || clause.kind === "change-column")
                this.place(clause, columns);
        }
        return { columns, fates, skipped };
    }
    setAttribute(clause) {
        const { recorder, replacements } = this;
        const before = (0,_table_js__WEBPACK_IMPORTED_MODULE_5__/* .findColumn */ .kn)(recorder.before, clause.name);
        if (!before)
            recorder.missing(clause, "column", clause.name);
        else if (clause.kind === "column-default" && !replacements.has(before))
            replacements.set(before, { ...before, default: defaultText(clause.default) });
        recorder.record(clause, { kind: "column-attribute", name: clause.name });
    }
    replace(clause) {
        const { recorder } = this;
        const before = (0,_table_js__WEBPACK_IMPORTED_MODULE_5__/* .findColumn */ .kn)(recorder.before, clause.name);
        if (!before && !recorder.missing(clause, "column", clause.name)) {
            this.skipped.add(clause);
            return;
        }
        const after = rewrite(recorder, clause, before, this.inherited);
        if (before)
            this.replacements.set(before, after);
        if (after && clause.kind === "change-column" && (clause.position || !before))
            this.arrivals.set(clause, after);
        this.fates.set(clause.name, clause.kind === "rename-column" ? clause.to : after?.name);
    }
    /** The old column that keeps this name. */
    findHolder(name) {
        const keepsName = !this.fates.has(name) || (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_4__/* .sameName */ .q)(this.fates.get(name), name);
        return keepsName ? (0,_table_js__WEBPACK_IMPORTED_MODULE_5__/* .findColumn */ .kn)(this.recorder.before, name) : undefined;
    }
    add(clause) {
        const { recorder, replacements } = this;
        const holder = this.findHolder(clause.column.name);
        if (holder && clause.ifNotExists) {
            this.skipped.add(clause);
            return;
        }
        const after = columnFrom(clause.column, this.inherited);
        recorder.record(clause, { kind: "add-column", after, duplicate: holder !== undefined });
        if (!holder) {
            this.arrivals.set(clause, after);
            return;
        }
        recorder.exists(clause, "column", after.name);
        const old = replacements.has(holder) ? replacements.get(holder) : holder;
        if (old && !(0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .sameType */ .n6)(old.type, after.type))
            replacements.set(holder, { ...old, doubtful: true });
    }
    takeName(clause, name) {
        const holder = (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_4__/* .sameName */ .q)(name, clause.name) || this.skipped.has(clause) ? undefined : this.findHolder(name);
        if (!holder)
            return;
        this.recorder.exists(clause, "column", name);
        this.replacements.set(holder, undefined);
    }
    /** Without a position, a column goes last. */
    place(clause, columns) {
        const column = this.arrivals.get(clause);
        if (!column)
            return;
        if (columns.includes(column))
            columns.splice(columns.indexOf(column), 1);
        const { position } = clause;
        let at = position ? 0 : columns.length;
        if (position && "after" in position) {
            const anchor = (0,_table_js__WEBPACK_IMPORTED_MODULE_5__/* .findColumn */ .kn)({ columns }, position.after);
            if (!anchor)
                this.recorder.missing(clause, "column", position.after);
            at = anchor ? columns.indexOf(anchor) + 1 : columns.length;
        }
        columns.splice(at, 0, column);
    }
}
function rewrite(recorder, clause, before, inherited) {
    const name = before?.name ?? clause.name;
    if (clause.kind === "drop-column") {
        recorder.record(clause, { kind: "drop-column", name, before });
        return undefined;
    }
    const to = clause.kind === "rename-column" ? clause.to : clause.column.name;
    // MODIFY with another letter case respells the column in MySQL, but nobody means it as a rename.
    const renames = !(0,_sql_names_js__WEBPACK_IMPORTED_MODULE_4__/* .sameName */ .q)(to, name) || (to !== name && clause.name !== to);
    if (renames)
        recorder.record(clause, { kind: "rename-column", name, to, before });
    if (clause.kind === "rename-column")
        return before && { ...before, name: to, key: (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_4__/* .nameKey */ .Rc)(to) };
    const after = columnFrom(clause.column, inherited);
    // If the guarded change before it did not run, this one is no mere repetition.
    const isGuessed = before && (0,_guesses_js__WEBPACK_IMPORTED_MODULE_2__/* .isGuess */ .Wz)(recorder.before, (0,_guesses_js__WEBPACK_IMPORTED_MODULE_2__/* .typeGuess */ .Gv)(name)) && (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .sameType */ .n6)(before.type, after.type);
    recorder.record(clause, {
        kind: "modify-column",
        name,
        before: isGuessed ? { ...before, doubtful: true } : before,
        after,
    });
    return after;
}
/** `CONVERT TO CHARACTER SET` keeps each column's length in characters, which can take a larger TEXT type. */
function converted(column, to, resize) {
    if (!(0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .hasCharset */ .hg)(column.type))
        return column;
    const characters = Math.floor((0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .maxLength */ .Ru)(column.type) / (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .bytesPerCharacter */ .UG)(column.charset));
    const bytes = characters * (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .bytesPerCharacter */ .UG)(to.charset);
    const type = (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .resolveType */ .r)(resize && (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .isLob */ .cQ)(column.type) ? (0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .lobHolding */ .vh)(column.type, bytes) : column.type, to.charset);
    return { ...column, type, ...((0,_types_js__WEBPACK_IMPORTED_MODULE_3__/* .hasCharset */ .hg)(type) ? to : NO_CHARSET) };
}


/***/ }),

/***/ 5896:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   j: () => (/* binding */ INFIXES),
/* harmony export */   v: () => (/* binding */ Constraints)
/* harmony export */ });
/* harmony import */ var _sql_names_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1385);

/** What stands between the table's name and the number in a generated name. */
const INFIXES = { foreignKey: "_ibfk_", check: "_chk_" };
/** A table's foreign keys, or its checks, by name, while one statement changes them. */
class Constraints extends _sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .NameMap */ .Ks {
    /** A generated name follows the highest number in use, or among `retired`. */
    nextName(prefix, retired = []) {
        const start = (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .nameKey */ .Rc)(prefix);
        const generated = [...retired.map(_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .nameKey */ .Rc), ...this.keys()].filter((name) => name.startsWith(start));
        return prefix + (Math.max(0, ...generated.map((name) => Number(name.slice(start.length)) || 0)) + 1);
    }
}


/***/ }),

/***/ 8373:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Gv: () => (/* binding */ typeGuess),
/* harmony export */   Wz: () => (/* binding */ isGuess),
/* harmony export */   iJ: () => (/* binding */ withGuesses),
/* harmony export */   w5: () => (/* binding */ PRESENCE),
/* harmony export */   wt: () => (/* binding */ withPresence)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(4427);
/* harmony import */ var _sql_names_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(1385);
/* harmony import */ var _types_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(2893);



// Guarded DDL is replayed as if it ran, which is only a guess. What it touched is remembered, so that later DDL
// is not passed over as impossible.
/** The guess that a table exists, or does not. */
const PRESENCE = "";
const typeGuess = (column) => `type of ${(0,_sql_names_js__WEBPACK_IMPORTED_MODULE_1__/* .nameKey */ .Rc)(column)}`;
const isGuess = (table, name) => table?.guessed.includes((0,_sql_names_js__WEBPACK_IMPORTED_MODULE_1__/* .nameKey */ .Rc)(name)) ?? false;
function touchedBy(change) {
    switch (change.kind) {
        case "add-column":
        case "add-index":
        case "add-foreign-key":
            return [change.after.name];
        case "rename-column":
            return [change.name, change.to];
        case "modify-column": {
            const { before, after, name } = change;
            const isKept = before && !before.doubtful && (0,_types_js__WEBPACK_IMPORTED_MODULE_0__/* .sameType */ .n6)(before.type, after.type);
            return isKept ? [] : [typeGuess(name)];
        }
        case "primary-key":
            return ["PRIMARY"];
        default:
            return "name" in change ? [change.name] : [];
    }
}
/** The table after these changes. A change that is not guarded settles what it touches. */
function withGuesses(table, changes, isGuarded) {
    if (!isGuarded && table.guessed.length === 0)
        return table;
    const touched = changes.flatMap(touchedBy).map(_sql_names_js__WEBPACK_IMPORTED_MODULE_1__/* .nameKey */ .Rc);
    const guessed = isGuarded
        ? (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_2__/* .unique */ .Am)([...table.guessed, ...touched])
        : table.guessed.filter((name) => name !== PRESENCE && !touched.includes(name));
    return { ...table, guessed };
}
const withPresence = (table, isGuessed) => isGuessed ? { ...table, guessed: (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_2__/* .unique */ .Am)([...table.guessed, PRESENCE]) } : table;


/***/ }),

/***/ 9440:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   J3: () => (/* binding */ TableMap),
/* harmony export */   Ux: () => (/* binding */ mayBeSameDatabase),
/* harmony export */   ih: () => (/* binding */ tableKey),
/* harmony export */   j9: () => (/* binding */ isSameTable),
/* harmony export */   qK: () => (/* binding */ resolveName),
/* harmony export */   tx: () => (/* binding */ mayBeSameTable)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4427);
/* harmony import */ var _sql_names_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1385);


// A table is its database and its name. Whether letter case counts depends on the server, which no migration shows.
/** An unknown database stands for any. */
const mayBeSameDatabase = (a, b) => a === undefined || b === undefined || (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .sameName */ .q)(a, b);
const mayBeSameTable = (a, b) => (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .sameName */ .q)(a.name, b.name) && mayBeSameDatabase(a.database, b.database);
const isSameTable = (a, b) => a.name === b.name && (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .sameName */ .q)(a.database, b.database);
/** Equal for two names exactly when `isSameTable` holds. */
const tableKey = ({ database, name }) => `${(0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .nameKey */ .Rc)(database ?? "")}\0${name}`;
/** What a written name means: the exact spelling first, else the only match that ignores case. */
function resolveName(written, items) {
    const matches = items.filter((item) => mayBeSameTable(item, written));
    const spelledSo = matches.filter(({ name }) => name === written.name);
    if (spelledSo.length === 0)
        return matches.length === 1 ? matches[0] : undefined;
    return spelledSo.find((item) => isSameTable(item, written)) ?? spelledSo[0];
}
/** One value for each table. */
class TableMap {
    byName = new _sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .NameMap */ .Ks();
    withPlaceholders = new _sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .NameSet */ .ap();
    /** For a table that the catalog has resolved already. */
    get(table) {
        return this.byName.get(table.name)?.find((entry) => isSameTable(entry, table))?.value;
    }
    /** For a name as it is written. */
    resolve(written) {
        return resolveName(written, this.byName.get(written.name) ?? [])?.value;
    }
    /** The values of every table that a name may mean. */
    matching({ database, name }) {
        const keys = (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .hasPlaceholder */ .Kc)(name) ? this.byName.keys() : new _sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .NameSet */ .ap([name, ...this.withPlaceholders]);
        const entries = [...keys].filter((key) => (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .mayBeSameName */ .Wd)(key, name)).flatMap((key) => this.byName.get(key) ?? []);
        return entries.filter((entry) => mayBeSameDatabase(entry.database, database)).map(({ value }) => value);
    }
    set({ database, name }, value) {
        this.delete({ database, name });
        (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .append */ .BC)(this.byName, name, { database, name, value });
        if ((0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .hasPlaceholder */ .Kc)(name))
            this.withPlaceholders.add(name);
    }
    delete(table) {
        const others = this.byName.get(table.name)?.filter((entry) => !isSameTable(entry, table));
        if (others)
            this.byName.set(table.name, others);
    }
    clear() {
        this.byName.clear();
    }
}


/***/ }),

/***/ 4020:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  L: () => (/* binding */ resolveKeys)
});

// EXTERNAL MODULE: ./.build/sql/names.js
var names = __webpack_require__(1385);
// EXTERNAL MODULE: ./.build/sql/print.js
var print = __webpack_require__(4334);
// EXTERNAL MODULE: ./.build/sql/token.js
var token = __webpack_require__(156);
// EXTERNAL MODULE: ./.build/schema/constraints.js
var constraints = __webpack_require__(5896);
// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
// EXTERNAL MODULE: ./.build/schema/types.js
var types = __webpack_require__(2893);
;// CONCATENATED MODULE: ./.build/schema/indexes.js



/** What an unnamed index on an expression is named after. */
const EXPRESSION_STEM = "functional_index";
/** A prefix that is as long as the column, or on a column that is no string, is no prefix. */
function fitted(part, column) {
    if (part.prefix === undefined || !column || (0,types/* isLob */.cQ)(column.type))
        return part;
    const family = (0,types/* typeFamily */.jp)(column.type);
    const isPrefix = (family === "text" || family === "binary") && part.prefix < (column.type.length ?? 0);
    return isPrefix ? part : { ...part, prefix: undefined };
}
/** Drops each foreign key's own index that another can stand in for. A new index is compared as it is written. */
function withoutRedundant(indexes, writtenParts) {
    const serves = (index, needed) => needed.implicit &&
        index.type !== "fulltext" &&
        index.type !== "spatial" &&
        needed.parts.every(({ column }, at) => {
            const part = writtenParts(index)[at];
            return part && (0,names/* sameName */.q)(column, part.column) && part.prefix === undefined && !part.descending;
        });
    const keptByFirstColumn = new names/* NameMap */.Ks();
    const dropped = new Set();
    for (const index of indexes) {
        const column = index.parts[0]?.column ?? "";
        const kept = keptByFirstColumn.get(column);
        const rival = kept?.find((other) => serves(other, index) || serves(index, other));
        const loses = rival && (!rival.implicit || (index.implicit && index.parts.length < rival.parts.length));
        if (rival)
            dropped.add(loses ? index : rival);
        if (loses)
            continue;
        if (rival)
            kept?.splice(kept.indexOf(rival), 1);
        (0,collections/* append */.BC)(keptByFirstColumn, column, index);
    }
    return indexes.filter((index) => !dropped.has(index));
}
/** MySQL numbers no further. It gives every later index one name, so a table cannot fill with them. */
const LAST_NUMBER = 99;
/** An unnamed index takes its first column's name, with `_2`, `_3`… if an earlier index has it. */
function withNames(indexes, onClash) {
    const named = new names/* NameMap */.Ks();
    const isTaken = (name) => named.has(name) || (0,names/* sameName */.q)(name, "PRIMARY");
    for (const index of indexes) {
        if (index.name === "") {
            const stem = index.parts[0]?.column ?? EXPRESSION_STEM;
            let name = stem;
            for (let number = 2; number <= LAST_NUMBER && isTaken(name); number++)
                name = `${stem}_${number}`;
            index.name = isTaken(name) ? "not_specified" : name;
        }
        if (named.has(index.name))
            onClash(index);
        named.set(index.name, index);
    }
    return [...named.values()];
}

// EXTERNAL MODULE: ./.build/schema/table.js
var table = __webpack_require__(9204);
;// CONCATENATED MODULE: ./.build/schema/keys.js






const dropsKey = (clause) => clause.kind === "drop-index" || clause.kind === "drop-constraint";
const altersIndex = (clause) => clause.kind === "rename-index" || clause.kind === "index-visibility";
/** Resolves one statement's indexes and constraints: first every drop and rename, then the additions in written order. */
function resolveKeys(recorder, resolved, clauses, additions) {
    return new KeyResolver(recorder, resolved).resolve(clauses, additions);
}
class KeyResolver {
    recorder;
    resolved;
    indexes;
    foreignKeys;
    checks;
    drops = [];
    added = new Map();
    primarySpan;
    constructor(recorder, resolved) {
        this.recorder = recorder;
        this.resolved = resolved;
        const { indexes, foreignKeys, checks } = recorder.before;
        this.indexes = [...indexes];
        this.foreignKeys = new constraints/* Constraints */.v(foreignKeys.map((key) => [key.name, key]));
        this.checks = new constraints/* Constraints */.v(checks.map((name) => [name, name]));
    }
    resolve(clauses, additions) {
        this.drop(clauses.filter(dropsKey));
        this.renameIndexes(clauses.filter(altersIndex));
        this.followColumns(clauses);
        for (const addition of additions)
            this.add(addition);
        this.dropRedundant();
        this.nameAdded();
        this.recordDrops();
        this.recordAdded();
        if (this.primarySpan)
            this.recordPrimaryKey(this.primarySpan);
        return {
            columns: this.withKeyColumnsRequired(),
            indexes: this.indexes,
            foreignKeys: [...this.foreignKeys.values()],
            checks: [...this.checks.values()],
        };
    }
    drop(clauses) {
        for (const clause of clauses) {
            const { name } = clause;
            const before = this.findIndex(name);
            const isKey = (0,names/* sameName */.q)(name, "PRIMARY") || before?.type === "unique";
            if (clause.kind === "drop-constraint" && this.dropConstraint(clause, isKey))
                continue;
            if (!before && !this.recorder.missing(clause, "index", name))
                continue;
            this.indexes = this.indexes.filter((index) => index !== before);
            if ((0,names/* sameName */.q)(name, "PRIMARY"))
                this.primarySpan ??= clause;
            else
                this.drops.push({ span: clause, name, before });
        }
    }
    findIndex(name) {
        return this.indexes.find((index) => (0,names/* sameName */.q)(index.name, name));
    }
    /** Returns false where the clause means the primary or unique key of that name. */
    dropConstraint(clause, isKey) {
        const { name, of } = clause;
        const wasForeignKey = of !== "check" && this.foreignKeys.delete(name);
        const wasCheck = of !== "foreign-key" && this.checks.delete(name);
        const found = wasForeignKey || wasCheck;
        if (!found && of === "any" && isKey)
            return false;
        if (found || this.recorder.missing(clause, "constraint", name))
            this.recorder.record(clause, { kind: "other", label: "DROP CONSTRAINT" });
        return true;
    }
    renameIndexes(clauses) {
        const renamed = new Map();
        for (const clause of clauses) {
            const index = this.findIndex(clause.name);
            if (!index)
                this.recorder.missing(clause, "index", clause.name);
            else if (clause.kind === "rename-index")
                renamed.set(index, clause);
            this.recorder.record(clause, { kind: "alter-index", name: clause.name });
        }
        for (const clause of renamed.values()) {
            const holder = this.findIndex(clause.to);
            if (holder && !renamed.has(holder))
                this.recorder.exists(clause, "index", clause.to);
        }
        this.indexes = this.indexes.map((index) => {
            const name = renamed.get(index)?.to;
            return name === undefined ? index : { ...index, name, implicit: false };
        });
    }
    nameAfter(name) {
        const { fates } = this.resolved;
        return fates.has(name) ? fates.get(name) : name;
    }
    /** A renamed column keeps its keys. A dropped one leaves them, and an index with no column left goes too. */
    followColumns(clauses) {
        const { fates } = this.resolved;
        for (const key of this.foreignKeys.values())
            this.foreignKeys.set(key.name, { ...key, columns: key.columns.map((name) => this.nameAfter(name) ?? name) });
        const isAdded = (name) => clauses.some((clause) => clause.kind === "add-column" && (0,names/* sameName */.q)(clause.column.name, name));
        this.indexes = this.indexes.flatMap((index) => {
            if (!index.parts.some((part) => part.column !== undefined && fates.has(part.column)))
                return index;
            const lost = (0,table/* indexColumns */.cW)(index).find((name) => this.nameAfter(name) === undefined);
            const cause = clauses.find((clause) => clause.kind === "drop-column" && (0,names/* sameName */.q)(clause.name, lost));
            if (cause && index.type === "primary")
                this.primarySpan ??= cause;
            else if (cause && index.type === "unique")
                this.drops.push({ span: cause, name: index.name, before: index });
            const parts = index.parts.flatMap((part) => {
                if (part.column === undefined)
                    return part;
                const column = this.findHeir(part.column, isAdded(part.column));
                return column === undefined ? [] : fitted({ ...part, column }, (0,table/* findColumn */.kn)(this.resolved, column));
            });
            return parts.length > 0 ? { ...index, parts } : [];
        });
    }
    /** An index finds its column by name, so a new column takes the place of one that gave the name up. */
    findHeir(name, isAddedAgain) {
        const fate = this.nameAfter(name);
        if ((0,names/* sameName */.q)(name, fate))
            return fate;
        const { columns } = this.resolved;
        const renamed = (0,table/* findColumn */.kn)(this.resolved, fate);
        const added = isAddedAgain ? (0,table/* findColumn */.kn)(this.resolved, name) : undefined;
        const comesFirst = added && (!renamed || columns.indexOf(added) < columns.indexOf(renamed));
        return (comesFirst ? added : renamed)?.name ?? fate;
    }
    partFrom({ column, expression, prefix, descending }, clause) {
        const found = (0,table/* findColumn */.kn)(this.resolved, column);
        if (column !== undefined && !found && clause)
            this.recorder.missing(clause, "column", column);
        const read = expression && { sql: (0,print/* printTokens */.qn)(expression), uses: (0,token/* namesIn */.wX)(expression) };
        return fitted({ column: found?.name ?? column, expression: read, prefix, descending }, found);
    }
    add(addition) {
        const { constraint, clause } = addition;
        if (constraint.kind === "index")
            this.addIndex(constraint, addition);
        else if (constraint.kind === "foreign-key")
            this.addForeignKey(constraint, addition);
        else {
            const name = constraint.name ?? this.checks.nextName(this.recorder.before.name + constraints/* INFIXES */.j.check);
            if (this.checks.has(name))
                this.recorder.exists(clause, "constraint", name);
            else
                this.checks.set(name, name);
            if (clause)
                this.recorder.record(constraint, { kind: "other", label: "ADD CHECK" });
        }
    }
    addIndex(definition, addition) {
        const { type, nonclustered } = definition;
        const name = type === "primary" ? "PRIMARY" : (definition.name ?? "");
        if (definition.ifNotExists && this.findIndex(name))
            return;
        const parts = definition.parts.map((part) => this.partFrom(part, addition.clause));
        this.push({ name, type, parts, options: (0,print/* printTokens */.qn)(definition.options), implicit: false, nonclustered }, addition);
        if (type === "primary")
            this.primarySpan ??= addition.clause;
    }
    addForeignKey(definition, addition) {
        const { parent, parentColumns, cascade } = definition;
        const { before } = this.recorder;
        const oldNames = before.foreignKeys.map((key) => key.name);
        const name = definition.name ?? this.foreignKeys.nextName(before.name + constraints/* INFIXES */.j.foreignKey, oldNames);
        if (this.foreignKeys.has(name)) {
            if (!definition.ifNotExists)
                this.recorder.exists(addition.clause, "constraint", name);
            return;
        }
        const parts = definition.columns.map((column) => this.partFrom({ column, expression: undefined, prefix: undefined, descending: false }, addition.clause));
        const indexName = definition.name ?? definition.indexName ?? "";
        const index = { name: indexName, type: "index", parts, options: "", implicit: true, nonclustered: false };
        const after = {
            name,
            isNamed: definition.name !== undefined,
            columns: (0,table/* indexColumns */.cW)(index),
            parent,
            parentColumns,
            cascade,
        };
        this.push(index, addition);
        this.foreignKeys.set(name, after);
        this.recorder.record(addition.clause ?? definition, { kind: "add-foreign-key", after });
    }
    push(index, addition) {
        this.indexes.push(index);
        this.added.set(index, addition);
    }
    dropRedundant() {
        this.indexes = withoutRedundant(this.indexes, (index) => {
            const written = this.added.get(index)?.constraint;
            return written?.kind === "index" ? written.parts : index.parts;
        });
    }
    nameAdded() {
        this.indexes = withNames(this.indexes, (index) => this.recorder.exists(this.added.get(index)?.clause, "index", index.name));
    }
    /** Equal for an old index and one that carries it on. */
    outline(index, isOld) {
        const columns = (0,table/* indexColumns */.cW)(index).map((name) => (0,names/* nameKey */.Rc)((isOld ? this.nameAfter(name) : name) ?? ""));
        return JSON.stringify([index.type, columns]);
    }
    recordDrops() {
        for (const { span, name, before } of this.drops) {
            const after = before && this.indexes.find((index) => this.outline(index, false) === this.outline(before, true));
            this.recorder.record(span, { kind: "drop-index", name, before, after });
        }
    }
    recordAdded() {
        this.added.forEach(({ clause }, after) => {
            if (clause && !after.implicit && !(0,table/* isPrimary */.Dn)(after))
                this.recorder.record(clause, { kind: "add-index", after });
        });
    }
    recordPrimaryKey(span) {
        const before = (0,table/* findPrimaryKey */.R5)(this.recorder.before);
        const after = this.indexes.find(table/* isPrimary */.Dn);
        this.recorder.record(span, before && after && this.outline(before, true) === this.outline(after, false)
            ? { kind: "alter-index", name: "PRIMARY" }
            : { kind: "primary-key", before: before && (0,table/* indexColumns */.cW)(before), after: after && (0,table/* indexColumns */.cW)(after) });
    }
    withKeyColumnsRequired() {
        const primary = this.indexes.find(table/* isPrimary */.Dn);
        const required = new names/* NameSet */.ap(primary && (0,table/* indexColumns */.cW)(primary));
        return this.resolved.columns.map((column) => column.nullable && required.has(column.name) ? { ...column, nullable: false } : column);
    }
}


/***/ }),

/***/ 1783:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   a: () => (/* binding */ printIndex),
/* harmony export */   s: () => (/* binding */ printColumn)
/* harmony export */ });
/* harmony import */ var _sql_print_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4334);
/* harmony import */ var _types_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2893);


function printColumn({ name, type, charset, collation, generated, nullable, default: value, autoIncrement, }) {
    const parts = [
        (0,_sql_print_js__WEBPACK_IMPORTED_MODULE_0__/* .backquote */ .Cf)(name),
        (0,_types_js__WEBPACK_IMPORTED_MODULE_1__/* .printType */ .OC)(type),
        charset && `CHARACTER SET ${charset}`,
        collation && `COLLATE ${collation}`,
        generated && `AS (${generated.expression}) ${generated.stored ? "STORED" : "VIRTUAL"}`,
        !nullable && "NOT NULL",
        value !== undefined && `DEFAULT ${value}`,
        autoIncrement && "AUTO_INCREMENT",
    ];
    return parts.filter(Boolean).join(" ");
}
function printIndex({ type, name, parts }) {
    const printPart = ({ column, expression, prefix, descending }) => `${column === undefined ? `(${expression?.sql})` : (0,_sql_print_js__WEBPACK_IMPORTED_MODULE_0__/* .backquote */ .Cf)(column)}${prefix ? `(${prefix})` : ""}${descending ? " DESC" : ""}`;
    const head = type === "primary" ? "PRIMARY KEY" : `${type === "index" ? "" : `${type.toUpperCase()} `}KEY ${(0,_sql_print_js__WEBPACK_IMPORTED_MODULE_0__/* .backquote */ .Cf)(name)}`;
    return `${head} (${parts.map(printPart).join(", ")})`;
}


/***/ }),

/***/ 9204:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Dn: () => (/* binding */ isPrimary),
/* harmony export */   Q3: () => (/* binding */ doubted),
/* harmony export */   R5: () => (/* binding */ findPrimaryKey),
/* harmony export */   _d: () => (/* binding */ emptyTable),
/* harmony export */   a6: () => (/* binding */ knownType),
/* harmony export */   cW: () => (/* binding */ indexColumns),
/* harmony export */   d5: () => (/* binding */ rowKeys),
/* harmony export */   hU: () => (/* binding */ covers),
/* harmony export */   kn: () => (/* binding */ findColumn),
/* harmony export */   t2: () => (/* binding */ exists)
/* harmony export */ });
/* harmony import */ var _sql_names_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(1385);

const emptyTable = ({ database, name }, presence) => ({
    database,
    name,
    presence,
    complete: presence === "created",
    charset: undefined,
    collation: undefined,
    columns: [],
    indexes: [],
    foreignKeys: [],
    checks: [],
    partitioning: undefined,
    guessed: [],
});
const exists = (table) => table?.presence === "created" || table?.presence === "assumed";
function findColumn(table, name) {
    const key = name && (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .nameKey */ .Rc)(name);
    return table?.columns.find((column) => column.key === key);
}
const knownType = (column) => column && !column.doubtful ? column.type : undefined;
const indexColumns = (index) => index.parts.map((part) => part.column).filter((name) => name !== undefined);
const covers = (index, column) => index.parts.some((part) => (0,_sql_names_js__WEBPACK_IMPORTED_MODULE_0__/* .sameName */ .q)(part.column, column));
const isPrimary = (index) => index.type === "primary";
const findPrimaryKey = (table) => table?.indexes.find(isPrimary);
/** The keys that tell one row from another: the primary key, or else the unique keys. */
function rowKeys(table) {
    const primary = findPrimaryKey(table);
    return primary ? [primary] : (table?.indexes.filter((index) => index.type === "unique") ?? []);
}
function doubted(table) {
    if (!table.complete && table.columns.every((column) => column.doubtful))
        return table;
    return { ...table, complete: false, columns: table.columns.map((column) => ({ ...column, doubtful: true })) };
}


/***/ }),

/***/ 2893:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   As: () => (/* binding */ integerRange),
/* harmony export */   Kb: () => (/* binding */ catalogSpelling),
/* harmony export */   Lm: () => (/* binding */ isBoolean),
/* harmony export */   OC: () => (/* binding */ printType),
/* harmony export */   Rq: () => (/* binding */ integerBits),
/* harmony export */   Ru: () => (/* binding */ maxLength),
/* harmony export */   UG: () => (/* binding */ bytesPerCharacter),
/* harmony export */   cQ: () => (/* binding */ isLob),
/* harmony export */   hg: () => (/* binding */ hasCharset),
/* harmony export */   jp: () => (/* binding */ typeFamily),
/* harmony export */   n6: () => (/* binding */ sameType),
/* harmony export */   r: () => (/* binding */ resolveType),
/* harmony export */   vh: () => (/* binding */ lobHolding)
/* harmony export */ });
const INTEGER_BITS = { tinyint: 8, smallint: 16, mediumint: 24, int: 32, bigint: 64 };
const ZEROFILL_WIDTH = { tinyint: 3, smallint: 5, mediumint: 8, int: 10, bigint: 20 };
const LOB_BYTES = [
    ["tiny", 255],
    ["", 65_535],
    ["medium", 16_777_215],
    ["long", 4_294_967_295],
];
const FAMILIES = new Map(Object.entries({
    integer: "tinyint smallint mediumint int bigint",
    decimal: "decimal",
    float: "float double",
    bit: "bit",
    temporal: "date time datetime timestamp year",
    text: "char varchar tinytext text mediumtext longtext",
    binary: "binary varbinary tinyblob blob mediumblob longblob",
    enum: "enum",
    set: "set",
    json: "json",
    vector: "vector",
}).flatMap(([family, names]) => names.split(" ").map((name) => [name, family])));
const typeFamily = (type) => FAMILIES.get(type.name) ?? "spatial";
const isLob = (type) => type.name.endsWith("text") || type.name.endsWith("blob");
const isBoolean = (type) => type.name === "tinyint" && type.length === 1;
function hasCharset(type) {
    const family = typeFamily(type);
    return family === "text" || family === "enum" || family === "set";
}
const integerBits = (type) => INTEGER_BITS[type.name] ?? 0;
function integerRange(type) {
    const size = 1n << BigInt(integerBits(type));
    return type.unsigned ? { min: 0n, max: size - 1n } : { min: -size / 2n, max: size / 2n - 1n };
}
/** The most that a text or binary type holds: characters for CHAR and VARCHAR, otherwise bytes. */
const maxLength = (type) => isLob(type) ? (LOB_BYTES.find(([prefix]) => prefix === type.name.slice(0, -4))?.[1] ?? 0) : (type.length ?? 0);
function bytesPerCharacter(charset = "utf8mb4") {
    if (/^(utf8mb4|utf16|utf16le|utf32|gb18030)$/.test(charset))
        return 4;
    if (/^(utf8|ujis|eucjpms)$/.test(charset))
        return 3;
    return /^(ucs2|big5|gbk|gb2312|sjis|cp932|euckr)$/.test(charset) ? 2 : 1;
}
/** The smallest TEXT or BLOB that holds `bytes`. */
function lobHolding(type, bytes) {
    const prefix = LOB_BYTES.find(([, most]) => bytes <= most)?.[0] ?? "long";
    return { ...type, name: prefix + type.name.slice(-4), length: undefined };
}
function resolveType(written, charset) {
    const { name, length, scale } = written;
    switch (typeFamily(written)) {
        case "integer": {
            if (written.zerofill)
                return { ...written, length: length ?? ZEROFILL_WIDTH[name] };
            return length === undefined || (isBoolean(written) && !written.unsigned)
                ? written
                : { ...written, length: undefined };
        }
        case "decimal":
            return length && scale !== undefined ? written : { ...written, length: length || 10, scale: scale ?? 0 };
        case "float":
            if (length === undefined || scale !== undefined)
                return written;
            return { ...written, name: length > 24 ? "double" : name, length: undefined };
        case "temporal":
            return length === 0 || name === "year" ? { ...written, length: undefined, unsigned: false } : written;
        case "bit":
            return { ...written, length: length ?? 1 };
        case "text":
            if (charset !== "binary")
                return sized(written, bytesPerCharacter(charset));
            return sized({ ...written, name: name.replace("char", "binary").replace("text", "blob") }, 1);
        case "binary":
            return sized(written, 1);
        default:
            return written;
    }
}
function sized(type, bytesEach) {
    if (!isLob(type))
        return type.length === undefined ? { ...type, length: 1 } : type;
    if (type.length === undefined)
        return type;
    return type.length === 0 ? { ...type, length: undefined } : lobHolding(type, type.length * bytesEach);
}
function spell(type, keyword) {
    const members = type.members?.map((member) => `'${member.replaceAll("\\", "\\\\").replaceAll("'", "''")}'`).join(",");
    const size = members ?? (type.scale === undefined ? type.length : `${type.length},${type.scale}`);
    const flags = (type.unsigned ? " unsigned" : "") + (type.zerofill ? " zerofill" : "");
    return keyword(type.name) + (size === undefined ? "" : `(${size})`) + keyword(flags);
}
/** As `information_schema.COLUMNS.COLUMN_TYPE` has it. */
const catalogSpelling = (type) => spell(type, (word) => word);
const printType = (type) => spell(type, (word) => word.toUpperCase());
const sameType = (a, b) => a === b || catalogSpelling(a) === catalogSpelling(b);


/***/ }),

/***/ 3071:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Y: () => (/* binding */ textIdentity),
/* harmony export */   _: () => (/* binding */ statementIdentity)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _reader_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6466);
/* harmony import */ var _token_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(156);



/** The same for two statements that differ only in comments, spacing and the case of keywords. */
function statementIdentity(statement) {
    const { kind } = statement.node;
    // The reader keeps only the first tokens of these.
    if (kind !== "write" && kind !== "unreadable" && kind !== "inert")
        return (0,_token_js__WEBPACK_IMPORTED_MODULE_2__/* .fingerprint */ .Rj)(statement.tokens);
    return statement.source.slice(statement).replace(/^[ \t]*(--|#).*|\s+/gm, "");
}
/** The identity of a text that holds one statement, semicolons of a routine's body included. */
function textIdentity(text) {
    const sql = text.trim().replace(/;$/, "");
    const section = { start: 0, end: sql.length, delimiter: "\0" };
    return [...(0,_reader_js__WEBPACK_IMPORTED_MODULE_1__/* .readStatements */ .b)(new _base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .Source */ .kL("", sql), section)].map(statementIdentity).join("");
}


/***/ }),

/***/ 3515:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   JG: () => (/* binding */ Lexer),
/* harmony export */   qw: () => (/* binding */ tokenize),
/* harmony export */   v1: () => (/* binding */ defaultSqlMode)
/* harmony export */ });
/* harmony import */ var _base_limits_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(88);

const defaultSqlMode = () => ({ ansiQuotes: false, noBackslashEscapes: false, isUncertain: false });
const NOWHERE = Number.POSITIVE_INFINITY;
const SPACE = /[ \t-\r]*/y;
// A migration tool's ${placeholder} is part of the name around it.
const WORD = /(?:\$\{[\w.:-]{1,200}\}|[\w\u0080-\uffff]+|\$){1,200}/y;
const NUMBER = /0x[\da-f]+|0b[01]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const VARIABLE = /@@?(?:[\w$.\u0080-\uffff]+|`[^`]*`|'[^']*'|"[^"]*")?/y;
const OPERATOR = /<=>|->>|->|:=|<=|>=|<>|!=|<<|>>|\|\||&&/y;
const REST_OF_LINE = /[^\r\n]*/y;
const BLANK_TO_LINE_END = /[ \t]*(?:[\r\n]|$)/y;
// PolarDB's dumps carry a second number. 99999 is the idiom for "never run this".
const VERSION_COMMENT = /\/\*!(?!99999)(?:99990 \d{9}|\d{5,6})?/y;
/** A version comment for a server after 8.0. */
const LATER_VERSION = /^\/\*!(?:8[1-9]\d{3}|9\d{4}|\d{6})$/;
const AFTER_LONE_CR = /\r+[^\r\n]/y;
const UNCERTAIN_STRING = "where a string with `\\'` ends depends on `sql_mode`, which was set from a value that is not known. Write `''` for a quote, or set the mode to a literal";
const ESCAPES = {
    "0": "\0",
    b: "\b",
    n: "\n",
    r: "\r",
    t: "\t",
    Z: "\x1a",
    "%": "\\%",
    _: "\\_",
};
const isDigit = (char) => char >= "0" && char <= "9";
const startsWord = (char) => /[A-Za-z_$\u0080-\uffff]/.test(char);
class Lexer {
    text;
    offset;
    mode;
    /** Where the latest version comment opened, and where the latest one closed. */
    versionOpenedAt = -1;
    versionClosedAt = -1;
    /** Where the latest version comment for a later server opened. */
    laterVersionAt = -1;
    isInStatement = false;
    delimiter;
    delimiterEndsLine = false;
    delimiterAt = NOWHERE;
    nameEndedAt = -1;
    hasLineFeeds;
    constructor(text, offset, mode) {
        this.text = text;
        this.offset = offset;
        this.mode = mode;
    }
    get hasOwnDelimiter() {
        return this.delimiter !== undefined;
    }
    /** A semicolon still ends a statement outside a routine's body, because the server splits there too. */
    useDelimiter(delimiter, endsLine = false) {
        this.delimiter = delimiter === ";" ? undefined : delimiter;
        this.delimiterEndsLine = endsLine;
        this.findDelimiter();
    }
    restOfLine() {
        const start = this.offset;
        this.offset = this.matchEnd(REST_OF_LINE, start);
        return this.text.slice(start, this.offset);
    }
    next() {
        const { text } = this;
        for (;;) {
            const start = this.matchEnd(SPACE, this.offset);
            const char = text.charAt(start);
            this.offset = start;
            if (start >= text.length)
                return this.finish();
            if (start > this.delimiterAt)
                this.findDelimiter();
            if (start === this.delimiterAt)
                return this.emit("delimiter", start + (this.delimiter?.length ?? 0), "", "");
            if (startsWord(char))
                return this.word();
            const token = this.punctuated(char);
            if (token)
                return token;
        }
    }
    /** Everything that is not a plain word. A comment gives no token. */
    punctuated(char) {
        const { text, offset } = this;
        const pair = text.slice(offset, offset + 2);
        if (char === "`" || (char === '"' && this.mode.ansiQuotes))
            return this.quoted("quoted");
        if (char === "'" || char === '"')
            return this.quoted("string");
        if (isDigit(char) || (char === "." && isDigit(pair.charAt(1)) && offset !== this.nameEndedAt))
            return this.number();
        if (char === "#" || (pair === "--" && this.startsDashComment()))
            return this.lineComment();
        // The `mysql` client's other terminators.
        if (pair === "\\G" || pair === "\\g")
            return this.emit("delimiter", offset + 2, "", "");
        if (pair === "/*")
            return this.blockComment();
        if (pair === "*/" && this.versionOpenedAt > this.versionClosedAt) {
            this.offset += 2;
            this.versionClosedAt = this.offset;
            return undefined;
        }
        if (char === "@") {
            const end = Math.min(this.matchEnd(VARIABLE, offset), this.delimiterAt);
            return this.emit("variable", end, text.slice(offset, end).replace(/[`'"]/g, ""), "");
        }
        if (char === "\0")
            return this.emit("invalid", text.length, "it holds a NUL byte, so it is not UTF-8 text", "");
        const end = Math.max(this.matchEnd(OPERATOR, offset), offset + 1);
        const symbol = text.slice(offset, end);
        return this.emit("symbol", end, symbol, symbol);
    }
    /** MySQL wants a space after the dashes. At the start of a line, migration tools and the client do not. */
    startsDashComment() {
        const { text, offset } = this;
        if (!(text.charCodeAt(offset + 2) > 32) || text.startsWith("-->", offset))
            return true;
        // Within a statement it may be two minus signs, and then what follows the semicolon runs.
        if (this.isInStatement && /;\s*\w/.test(text.slice(offset, this.matchEnd(REST_OF_LINE, offset))))
            return false;
        let before = offset - 1;
        while (text[before] === " " || text[before] === "\t")
            before--;
        return before < 0 || text[before] === "\n" || text[before] === "\r" || text[before] === ";";
    }
    lineComment() {
        this.restOfLine();
        if (this.matchEnd(AFTER_LONE_CR, this.offset) === this.offset)
            return undefined;
        this.hasLineFeeds ??= this.text.includes("\n");
        const problem = "a comment holds a lone CR (U+000D), where MySQL reads on and some tools stop";
        return this.hasLineFeeds ? this.emit("invalid", this.offset + 1, problem, "") : undefined;
    }
    blockComment() {
        const { text, offset } = this;
        const codeStart = this.matchEnd(VERSION_COMMENT, offset);
        if (codeStart > offset) {
            this.versionOpenedAt = offset;
            if (LATER_VERSION.test(text.slice(offset, codeStart)))
                this.laterVersionAt = offset;
            // Adjacent comments share an offset, and "open" must stay the later of the two.
            this.versionClosedAt = Math.min(this.versionClosedAt, offset - 1);
            this.offset = codeStart;
            return undefined;
        }
        const close = text.indexOf("*/", offset + 2);
        if (close < 0)
            return this.emit("invalid", text.length, "a comment is never closed", "");
        this.offset = close + 2;
        return undefined;
    }
    word() {
        const end = Math.min(this.matchEnd(WORD, this.offset), this.delimiterAt);
        const word = this.text.slice(this.offset, end);
        this.nameEndedAt = end;
        return this.emit("word", end, word, word.toUpperCase());
    }
    number() {
        const { text, offset } = this;
        const end = this.matchEnd(NUMBER, offset);
        const digits = text.slice(offset, end);
        const continuesName = text[offset - 1] === "." && this.nameEndedAt === offset - 1;
        const runsOn = startsWord(text.charAt(end)) && end !== this.delimiterAt && !digits.includes(".");
        return continuesName || runsOn ? this.word() : this.emit("number", end, digits, "");
    }
    quoted(kind) {
        const { text, offset } = this;
        const quote = text.charAt(offset);
        const escapes = kind === "string" && !this.mode.noBackslashEscapes;
        let close = offset;
        for (;;) {
            close = text.indexOf(quote, close + 1);
            if (close < 0) {
                return this.emit("invalid", text.length, `a ${kind === "string" ? "string" : "quoted name"} is never closed`, "");
            }
            let backslashes = 0;
            while (escapes && text[close - 1 - backslashes] === "\\")
                backslashes++;
            if (backslashes % 2 === 1)
                continue;
            if (text[close + 1] !== quote)
                break;
            close++;
        }
        if (kind === "quoted")
            this.nameEndedAt = close + 1;
        if (this.mode.isUncertain && quote !== "`" && text.slice(offset, close + 1).includes(`\\${quote}`))
            return this.emit("invalid", close + 1, UNCERTAIN_STRING, "");
        const raw = text.slice(offset + 1, close);
        // Nothing reads a string that is past the limit, and decoding it would fill the memory.
        return this.emit(kind, close + 1, raw.length > _base_limits_js__WEBPACK_IMPORTED_MODULE_0__/* .LIMITS */ .b.builtStringLength ? raw : decode(raw, quote, escapes), "");
    }
    finish() {
        if (this.versionOpenedAt <= this.versionClosedAt)
            return this.emit("end", this.offset, "", "");
        this.versionClosedAt = this.offset;
        return this.emit("invalid", this.offset, "a version comment is never closed", "");
    }
    findDelimiter() {
        const { text, delimiter } = this;
        let at = delimiter === undefined ? -1 : text.indexOf(delimiter, this.offset);
        while (delimiter !== undefined && this.delimiterEndsLine && at >= 0) {
            BLANK_TO_LINE_END.lastIndex = at + delimiter.length;
            const insideWord = /^\w\w/.test(text.charAt(at - 1) + delimiter);
            if (BLANK_TO_LINE_END.test(text) && !insideWord)
                break;
            at = text.indexOf(delimiter, at + 1);
        }
        this.delimiterAt = at < 0 ? NOWHERE : at;
    }
    matchEnd(pattern, from) {
        pattern.lastIndex = from;
        return pattern.test(this.text) ? pattern.lastIndex : from;
    }
    emit(kind, end, text, key) {
        const token = { kind, start: this.offset, end, text, key, role: undefined };
        this.offset = end;
        this.isInStatement = key !== ";" && kind !== "delimiter";
        return token;
    }
}
function decode(raw, quote, escapes) {
    if (!escapes)
        return raw.replaceAll(quote + quote, quote);
    return raw.replace(/\\(.)|''|""/gs, (match, char) => {
        if (char !== undefined)
            return ESCAPES[char] ?? char;
        return match[0] === quote ? quote : match;
    });
}
function tokenize(text, mode = defaultSqlMode()) {
    const lexer = new Lexer(text, 0, mode);
    const tokens = [];
    for (let token = lexer.next(); token.kind !== "end"; token = lexer.next())
        tokens.push(token);
    return tokens;
}


/***/ }),

/***/ 1385:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Kc: () => (/* binding */ hasPlaceholder),
/* harmony export */   Ks: () => (/* binding */ NameMap),
/* harmony export */   Rc: () => (/* binding */ nameKey),
/* harmony export */   Wd: () => (/* binding */ mayBeSameName),
/* harmony export */   ap: () => (/* binding */ NameSet),
/* harmony export */   mV: () => (/* binding */ groupByName),
/* harmony export */   q: () => (/* binding */ sameName)
/* harmony export */ });
/* unused harmony export literalParts */
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4427);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5807);


/** MySQL ignores letter case in the names of columns, indexes, partitions, routines and variables. */
const nameKey = (name) => name.toLowerCase();
const sameName = (a, b) => a === undefined || b === undefined ? a === b : nameKey(a) === nameKey(b);
/** Whether a name holds a migration tool's `${placeholder}`, which may stand for any text. */
const hasPlaceholder = (name) => name?.includes("${") ?? false;
/** The text around a name's placeholders. */
const literalParts = (name) => name.split(/(?:\$\{[^}]*\})+/);
const mayStandFor = (written, name) => hasPlaceholder(written) && new RegExp(`^${literalParts(written).map(_base_text_js__WEBPACK_IMPORTED_MODULE_0__/* .escapeRegExp */ .Nt).join(".*")}$`, "is").test(name);
/** A placeholder may be any text, but has one value, so two names that both hold one are compared as written. */
const mayBeSameName = (a, b) => sameName(a, b) || (hasPlaceholder(a) !== hasPlaceholder(b) && (mayStandFor(a, b) || mayStandFor(b, a)));
/** A set of names that ignores their letter case. */
class NameSet extends Set {
    add(name) {
        return super.add(nameKey(name));
    }
    has(name) {
        return super.has(nameKey(name));
    }
    delete(name) {
        return super.delete(nameKey(name));
    }
}
/** A map from names that ignores their letter case. */
class NameMap extends Map {
    set(name, value) {
        return super.set(nameKey(name), value);
    }
    get(name) {
        return super.get(nameKey(name));
    }
    has(name) {
        return super.has(nameKey(name));
    }
    delete(name) {
        return super.delete(nameKey(name));
    }
}
function groupByName(items, toName) {
    const groups = new NameMap();
    for (const item of items) {
        const name = toName(item);
        if (name !== undefined)
            (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .append */ .BC)(groups, name, item);
    }
    return groups;
}


/***/ }),

/***/ 4875:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Lq: () => (/* binding */ acceptCharset),
/* harmony export */   s0: () => (/* binding */ parseColumn),
/* harmony export */   zp: () => (/* binding */ parseDefault)
/* harmony export */ });
/* harmony import */ var _constraint_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(2534);
/* harmony import */ var _data_type_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2754);


/** name type attribute... */
function parseColumn(cursor) {
    const { start } = cursor;
    const name = cursor.name("a column name");
    const written = cursor.key();
    const column = {
        kind: "column",
        start,
        end: start,
        name,
        type: (0,_data_type_js__WEBPACK_IMPORTED_MODULE_1__/* .parseDataType */ .y)(cursor),
        charset: written === "NATIONAL" || written === "NCHAR" || written === "NVARCHAR" ? "utf8" : undefined,
        collation: undefined,
        binaryCollation: false,
        nullable: undefined,
        default: undefined,
        autoIncrement: false,
        generated: undefined,
        constraints: [],
        references: false,
        visibility: undefined,
        srid: false,
    };
    if (written === "SERIAL")
        makeSerial(cursor, column);
    while (valueAttribute(cursor, column) || keyAttribute(cursor, column) || storageAttribute(cursor, column))
        ;
    column.end = cursor.end;
    return column;
}
/** A literal, `CURRENT_TIMESTAMP(6)` or `( expression )`. */
function parseDefault(cursor) {
    const from = cursor.index;
    if (cursor.key() !== "(") {
        cursor.acceptOneOf("-", "+");
        if (cursor.peek()?.kind === "symbol")
            cursor.fail("a default value");
        const first = cursor.take("a default value");
        // _utf8mb4'x', _binary 0x00, _latin1 b'01', DATE '2020-01-01' and 'a' 'b' are each one literal.
        if (first.key.startsWith("_")) {
            first.role = "verbatim";
            cursor.value("a literal");
        }
        else if (first.kind === "word" && cursor.peek()?.kind === "string")
            first.role = "verbatim";
        while (cursor.peek()?.kind === "string")
            cursor.index++;
    }
    if (cursor.key() === "(")
        cursor.parenthesised();
    return cursor.since(from);
}
function valueAttribute(cursor, column) {
    if (cursor.accept("NOT", "NULL"))
        column.nullable = false;
    else if (cursor.accept("DEFAULT"))
        column.default = parseDefault(cursor);
    else if (cursor.accept("NULL"))
        column.nullable = true;
    else if (cursor.accept("COMMENT"))
        cursor.value("a comment");
    else if (cursor.accept("AUTO_INCREMENT")) {
        column.autoIncrement = true;
        column.nullable = false;
    }
    else if (cursor.accept("ON", "UPDATE"))
        parseDefault(cursor);
    else if (cursor.accept("COLLATE"))
        column.collation = cursor.value("a collation");
    else if (acceptCharset(cursor))
        column.charset = cursor.value("a character set");
    else if (cursor.accept("GENERATED", "ALWAYS", "AS") || cursor.accept("AS")) {
        const expression = cursor.parenthesised();
        const storage = cursor.acceptOneOf("VIRTUAL", "STORED", "PERSISTENT") ?? "VIRTUAL";
        column.generated = { expression, stored: storage !== "VIRTUAL" };
    }
    else
        return false;
    return true;
}
const acceptCharset = (cursor) => cursor.accept("CHARACTER", "SET") || cursor.accept("CHARSET") || cursor.accept("CHAR", "SET");
function keyAttribute(cursor, column) {
    const { start } = cursor;
    if (cursor.accept("PRIMARY", "KEY") || cursor.accept("KEY"))
        addKey(cursor, column, "primary", start);
    else if (cursor.accept("UNIQUE", "KEY") || cursor.accept("UNIQUE"))
        addKey(cursor, column, "unique", start);
    else if (cursor.accept("SERIAL", "DEFAULT", "VALUE"))
        makeSerial(cursor, column);
    else if (cursor.key() === "REFERENCES") {
        (0,_constraint_js__WEBPACK_IMPORTED_MODULE_0__/* .parseReferences */ .IO)(cursor);
        column.references = true;
    }
    else if (cursor.key() === "CONSTRAINT" || cursor.key() === "CHECK") {
        column.constraints.push((0,_constraint_js__WEBPACK_IMPORTED_MODULE_0__/* .parseCheck */ .QB)(cursor, (0,_constraint_js__WEBPACK_IMPORTED_MODULE_0__/* .parseConstraintName */ .I9)(cursor), start));
    }
    else
        return false;
    return true;
}
function storageAttribute(cursor, column) {
    const { start } = cursor;
    if (cursor.accept("BINARY"))
        column.binaryCollation = true;
    else if (cursor.accept("ASCII"))
        column.charset = "latin1";
    else if (cursor.accept("UNICODE"))
        column.charset = "ucs2";
    else if (cursor.accept("BYTE"))
        column.charset = "binary";
    else if (cursor.acceptOneOf("VISIBLE", "INVISIBLE"))
        column.visibility = { start, end: cursor.end };
    else if (cursor.accept("SRID")) {
        cursor.number();
        column.srid = true;
    }
    else if (cursor.acceptOneOf("COLUMN_FORMAT", "STORAGE", "ENGINE_ATTRIBUTE", "SECONDARY_ENGINE_ATTRIBUTE")) {
        cursor.accept("=");
        cursor.value();
    }
    else
        return cursor.accept("NOT", "SECONDARY");
    return true;
}
function makeSerial(cursor, column) {
    column.autoIncrement = true;
    column.nullable = false;
    addKey(cursor, column, "unique", cursor.end);
}
function addKey(cursor, column, type, start) {
    if (column.constraints.some((other) => other.kind === "index" && other.type === type))
        return;
    column.constraints.push({
        kind: "index",
        start,
        end: cursor.end,
        type,
        name: undefined,
        parts: [{ column: column.name, expression: undefined, prefix: undefined, descending: false }],
        options: [],
        nonclustered: (0,_constraint_js__WEBPACK_IMPORTED_MODULE_0__/* .followedByNonclustered */ ._N)(cursor),
        ifNotExists: false,
    });
}


/***/ }),

/***/ 2534:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   FJ: () => (/* binding */ parseConstraint),
/* harmony export */   I9: () => (/* binding */ parseConstraintName),
/* harmony export */   IO: () => (/* binding */ parseReferences),
/* harmony export */   NZ: () => (/* binding */ skipIndexAlgorithm),
/* harmony export */   QB: () => (/* binding */ parseCheck),
/* harmony export */   Qz: () => (/* binding */ parseIndexType),
/* harmony export */   X0: () => (/* binding */ startsConstraint),
/* harmony export */   _N: () => (/* binding */ followedByNonclustered),
/* harmony export */   u0: () => (/* binding */ parseIndexBody)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4427);

const CONSTRAINT_STARTS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_0__/* .wordSet */ .dD)("CONSTRAINT PRIMARY UNIQUE FOREIGN CHECK INDEX KEY FULLTEXT SPATIAL");
const VALUED_OPTIONS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_0__/* .wordSet */ .dD)("KEY_BLOCK_SIZE COMMENT ENGINE_ATTRIBUTE SECONDARY_ENGINE_ATTRIBUTE");
const FLAG_OPTIONS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_0__/* .wordSet */ .dD)("VISIBLE INVISIBLE GLOBAL LOCAL");
/** PolarDB's words before `INDEX`. Anywhere else they are ordinary names. */
const INDEX_SCOPES = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_0__/* .wordSet */ .dD)("GLOBAL LOCAL COLUMNAR");
function startsConstraint(cursor) {
    const key = cursor.key();
    return CONSTRAINT_STARTS.has(key) || (INDEX_SCOPES.has(key) && CONSTRAINT_STARTS.has(cursor.key(1)));
}
function parseConstraintName(cursor) {
    if (!cursor.accept("CONSTRAINT"))
        return undefined;
    cursor.ifNotExists();
    return CONSTRAINT_STARTS.has(cursor.key()) ? undefined : cursor.name("a constraint name");
}
/** [CONSTRAINT [name]] { index | foreign key | check } */
function parseConstraint(cursor) {
    const { start } = cursor;
    const symbol = parseConstraintName(cursor);
    if (cursor.key() === "CHECK")
        return parseCheck(cursor, symbol, start);
    if (cursor.accept("FOREIGN", "KEY"))
        return parseForeignKey(cursor, symbol, start);
    const type = parseIndexType(cursor);
    if (!cursor.acceptOneOf("INDEX", "KEY") && (type === "index" || type === "primary"))
        cursor.fail("`KEY`");
    const ifNotExists = cursor.ifNotExists();
    const unnamed = cursor.key() === "(" || cursor.key() === "USING";
    const name = unnamed ? symbol : cursor.name("an index name");
    skipIndexAlgorithm(cursor);
    return parseIndexBody(cursor, { start, type, name, ifNotExists });
}
function parseIndexType(cursor) {
    if (INDEX_SCOPES.has(cursor.key()))
        cursor.index++;
    const type = cursor.acceptOneOf("PRIMARY", "UNIQUE", "FULLTEXT", "SPATIAL");
    if (INDEX_SCOPES.has(cursor.key()) && CONSTRAINT_STARTS.has(cursor.key(1)))
        cursor.index++;
    return (type?.toLowerCase() ?? "index");
}
function skipIndexAlgorithm(cursor) {
    if (!cursor.acceptOneOf("USING", "TYPE"))
        return false;
    cursor.expectOneOf("BTREE", "HASH", "RTREE");
    return true;
}
/** ( key_part, ... ) index_option... */
function parseIndexBody(cursor, { start, type, name, ifNotExists }) {
    const parts = cursor.parenthesisedList(parseKeyPart);
    const from = cursor.index;
    while (indexOption(cursor))
        ;
    const nonclustered = type === "primary" && followedByNonclustered(cursor);
    const options = cursor.since(from);
    return { kind: "index", start, end: cursor.end, type, name, parts, options, nonclustered, ifNotExists };
}
function parseKeyPart(cursor) {
    const expression = cursor.key() === "(" ? cursor.parenthesised() : undefined;
    const column = expression ? undefined : cursor.name("a column name");
    let prefix;
    if (!expression && cursor.accept("(")) {
        prefix = cursor.number();
        cursor.expect(")");
    }
    return { column, expression, prefix, descending: !cursor.accept("ASC") && cursor.accept("DESC") };
}
function indexOption(cursor) {
    const key = cursor.key();
    if (FLAG_OPTIONS.has(key))
        cursor.index++;
    else if (VALUED_OPTIONS.has(key)) {
        cursor.index++;
        cursor.accept("=");
        cursor.value();
    }
    else if (cursor.accept("WITH", "PARSER"))
        cursor.value("a parser name");
    else if (key === "(" && cursor.key(1) === "PARTITION")
        cursor.parenthesised();
    else
        return skipIndexAlgorithm(cursor);
    return true;
}
const followedByNonclustered = (cursor) => /\/\*T!\[clustered_index\]\s*NONCLUSTERED/i.test(cursor.source.text.slice(cursor.end, cursor.peek()?.start ?? cursor.end + 60));
function parseCheck(cursor, name, start) {
    cursor.expect("CHECK");
    cursor.parenthesised();
    if (!cursor.accept("NOT", "ENFORCED"))
        cursor.accept("ENFORCED");
    return { kind: "check", start, end: cursor.end, name };
}
function parseForeignKey(cursor, name, start) {
    const ifNotExists = cursor.ifNotExists();
    const indexName = cursor.key() === "(" ? undefined : cursor.name("an index name");
    const columns = cursor.names();
    const references = parseReferences(cursor);
    return { kind: "foreign-key", start, end: cursor.end, name, indexName, columns, ...references, ifNotExists };
}
/** REFERENCES table [( columns )] [MATCH kind] [ON {DELETE | UPDATE} action]... */
function parseReferences(cursor) {
    cursor.expect("REFERENCES");
    const parent = cursor.tableName();
    const parentColumns = cursor.key() === "(" ? cursor.names() : [];
    if (cursor.accept("MATCH"))
        cursor.expectOneOf("FULL", "PARTIAL", "SIMPLE");
    let cascade;
    while (cursor.accept("ON")) {
        const event = cursor.expectOneOf("DELETE", "UPDATE");
        if (cursor.accept("NO", "ACTION") || cursor.accept("RESTRICT"))
            continue;
        const action = cursor.expectOneOf("CASCADE", "SET") === "SET" ? `SET ${cursor.expectOneOf("NULL", "DEFAULT")}` : "CASCADE";
        if (event === "DELETE" || !cascade)
            cascade = `ON ${event} ${action}`;
    }
    return { parent, parentColumns, cascade };
}


/***/ }),

/***/ 6395:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   b: () => (/* binding */ Cursor),
/* harmony export */   m: () => (/* binding */ ParseError)
/* harmony export */ });
/* harmony import */ var _base_limits_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(88);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5807);
/* harmony import */ var _token_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(156);



class ParseError extends Error {
    problem;
    constructor(problem) {
        super(problem.reason);
        this.problem = problem;
    }
}
/** A position in one statement's tokens, with the small moves that every production is made of. */
class Cursor {
    source;
    tokens;
    extend;
    index = 0;
    constructor(source, tokens, 
    /** Appends a semicolon and the tokens up to the next one. Only a routine's body asks for it. */
    extend = () => false) {
        this.source = source;
        this.tokens = tokens;
        this.extend = extend;
    }
    get done() {
        return this.index >= this.tokens.length;
    }
    /** Where the next token starts. */
    get start() {
        return this.peek()?.start ?? this.end;
    }
    /** Where the last consumed token ends. */
    get end() {
        return this.tokens[this.index - 1]?.end ?? 0;
    }
    peek(ahead = 0) {
        return this.tokens[this.index + ahead];
    }
    key(ahead = 0) {
        return this.peek(ahead)?.key ?? "";
    }
    /** Consumes these keywords or symbols if all of them come next. */
    accept(...keys) {
        if (!keys.every((key, ahead) => this.key(ahead) === key))
            return false;
        this.index += keys.length;
        return true;
    }
    acceptOneOf(...keys) {
        const key = this.key();
        if (!keys.includes(key))
            return undefined;
        this.index++;
        return key;
    }
    expect(key) {
        if (!this.accept(key))
            this.fail((0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY)(key));
    }
    expectOneOf(...keys) {
        return this.acceptOneOf(...keys) ?? this.fail(keys.map(_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY).join(" or "));
    }
    expectEnd() {
        if (!this.done)
            this.fail("the end of the statement");
    }
    ifExists() {
        return this.accept("IF", "EXISTS");
    }
    ifNotExists() {
        return this.accept("IF", "NOT", "EXISTS");
    }
    take(expected) {
        const token = this.peek() ?? this.fail(expected);
        this.index++;
        return token;
    }
    name(expected = "a name") {
        const token = this.peek();
        // Double quotes can only mean a name here, so the connection must have ANSI_QUOTES.
        const doubleQuoted = token?.kind === "string" && this.source.text[token.start] === '"';
        if (!token || !((0,_token_js__WEBPACK_IMPORTED_MODULE_1__/* .isName */ .Eo)(token) || doubleQuoted))
            return this.fail(expected);
        token.role = "name";
        this.index++;
        return token.text;
    }
    tableName(expected = "a table name") {
        const { start } = this;
        const first = this.name(expected);
        if (!this.accept("."))
            return { database: undefined, name: first, start, end: this.end };
        return { database: first, name: this.name(expected), start, end: this.end };
    }
    /** A word, string or number that is neither keyword nor name, such as an engine or a collation. */
    value(expected = "a value") {
        const token = this.peek();
        if (!token || token.kind === "symbol")
            return this.fail(expected);
        token.role = "verbatim";
        this.index++;
        return token.text;
    }
    number() {
        if (this.peek()?.kind !== "number")
            this.fail("a number");
        return Number(this.take("a number").text);
    }
    list(item) {
        const items = [item(this)];
        while (this.accept(","))
            items.push(item(this));
        return items;
    }
    parenthesisedList(item) {
        this.expect("(");
        const items = this.list(item);
        if (!this.accept(")"))
            this.fail("`,` or `)`");
        return items;
    }
    names() {
        return this.parenthesisedList((cursor) => cursor.name());
    }
    /** Steps over `( … )` and returns what is inside. */
    parenthesised() {
        this.expect("(");
        const from = this.index;
        for (let depth = 1; depth > 0;) {
            const token = this.take("`)`");
            token.role = "verbatim";
            if (token.key === "(")
                this.checkDepth(++depth);
            else if (token.key === ")")
                depth--;
        }
        return this.tokens.slice(from, this.index - 1);
    }
    since(index) {
        return this.tokens.slice(index, this.index);
    }
    rest() {
        const from = this.index;
        this.index = this.tokens.length;
        return this.since(from);
    }
    checkDepth(depth) {
        if (depth > _base_limits_js__WEBPACK_IMPORTED_MODULE_0__/* .LIMITS */ .b.nesting)
            this.stop("limit", `it nests deeper than ${_base_limits_js__WEBPACK_IMPORTED_MODULE_0__/* .LIMITS */ .b.nesting} levels`);
    }
    fail(expected) {
        const token = this.peek();
        // A string may be a password.
        const shown = token?.kind === "string" ? "a string" : token && (0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .code */ .aY)((0,_base_text_js__WEBPACK_IMPORTED_MODULE_2__/* .clip */ .$Q)(token.text, 40));
        const words = this.tokens.filter(({ kind }) => kind === "word").map(({ text }) => text);
        const invisible = /[\p{Cf}\p{Z}]/u.exec(words.join(""))?.[0].codePointAt(0)?.toString(16).toUpperCase();
        const hint = invisible ? `. It holds the invisible character U+${invisible.padStart(4, "0")}` : "";
        return this.stop("syntax", `expected ${expected}, found ${shown ?? "the end of the statement"}${hint}`);
    }
    stop(cause, reason) {
        const { start, end } = this.peek() ?? this.tokens.at(-1) ?? { start: 0, end: 0 };
        throw new ParseError({ kind: "unreadable", cause, reason, at: { start, end } });
    }
}


/***/ }),

/***/ 2754:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   y: () => (/* binding */ parseDataType)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4427);

const TYPES = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_0__/* .wordSet */ .dD)(`
  TINYINT SMALLINT MEDIUMINT INT BIGINT DECIMAL FLOAT DOUBLE BIT DATE TIME DATETIME TIMESTAMP YEAR CHAR VARCHAR BINARY
  VARBINARY TINYTEXT TEXT MEDIUMTEXT LONGTEXT TINYBLOB BLOB MEDIUMBLOB LONGBLOB ENUM SET JSON VECTOR GEOMETRY POINT
  LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON GEOMCOLLECTION
`);
const SYNONYMS = new Map(Object.entries({
    INTEGER: "int",
    INT1: "tinyint",
    INT2: "smallint",
    INT3: "mediumint",
    INT4: "int",
    INT8: "bigint",
    MIDDLEINT: "mediumint",
    BOOL: "tinyint",
    BOOLEAN: "tinyint",
    SERIAL: "bigint",
    DEC: "decimal",
    NUMERIC: "decimal",
    FIXED: "decimal",
    REAL: "double",
    FLOAT4: "float",
    FLOAT8: "double",
    CHARACTER: "char",
    NCHAR: "char",
    NVARCHAR: "varchar",
    VARCHARACTER: "varchar",
    LONG: "mediumtext",
    GEOMETRYCOLLECTION: "geomcollection",
}));
function typeName(cursor) {
    cursor.accept("NATIONAL");
    const key = cursor.key();
    const name = TYPES.has(key) ? key.toLowerCase() : (SYNONYMS.get(key) ?? cursor.fail("a column type"));
    cursor.index++;
    if (name === "double")
        cursor.accept("PRECISION");
    if (name === "char" && cursor.acceptOneOf("VARYING", "VARCHAR"))
        return "varchar";
    if (key === "LONG") {
        if (cursor.accept("VARBINARY"))
            return "mediumblob";
        if (!cursor.accept("CHAR", "VARYING"))
            cursor.accept("VARCHAR");
    }
    return name;
}
function member(cursor) {
    if (cursor.key().startsWith("_"))
        cursor.value();
    if (cursor.peek()?.kind === "word" && cursor.peek(1)?.kind === "string")
        cursor.value();
    return cursor.value("a quoted member").replace(/ +$/, "");
}
/** type_name [( length [, scale] ) | ( members )] [UNSIGNED | SIGNED | ZEROFILL]... */
function parseDataType(cursor) {
    const written = cursor.key();
    const type = {
        name: typeName(cursor),
        length: written === "BOOL" || written === "BOOLEAN" ? 1 : undefined,
        scale: undefined,
        unsigned: written === "SERIAL",
        zerofill: false,
        members: undefined,
    };
    if (type.name === "enum" || type.name === "set")
        type.members = cursor.parenthesisedList(member);
    else if (cursor.accept("(")) {
        type.length = cursor.number();
        if (cursor.accept(","))
            type.scale = cursor.number();
        cursor.expect(")");
    }
    for (let key = cursor.key(); key === "UNSIGNED" || key === "ZEROFILL" || key === "SIGNED"; key = cursor.key()) {
        type.unsigned ||= key !== "SIGNED";
        type.zerofill ||= key === "ZEROFILL";
        cursor.index++;
    }
    return type;
}


/***/ }),

/***/ 4350:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Bl: () => (/* binding */ administration),
/* harmony export */   Jq: () => (/* binding */ parseDatabase),
/* harmony export */   lj: () => (/* binding */ parseObject)
/* harmony export */ });
/* harmony import */ var _token_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(156);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2575);
/* harmony import */ var _routine_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9);



const OBJECTS = [
    "view",
    "trigger",
    "procedure",
    "function",
    "event",
    "tablespace",
    "undo tablespace",
    "logfile group",
    "server",
    "resource group",
    "spatial reference system",
    "instance",
];
const administration = (topic, label) => ({
    kind: "administration",
    topic,
    label,
    tables: [],
    unlogged: false,
});
/** After `{CREATE | ALTER | DROP} DATABASE`. */
function parseDatabase(cursor, verb) {
    const guarded = cursor.ifExists() || cursor.ifNotExists();
    const leading = verb === "alter" ? (0,_options_js__WEBPACK_IMPORTED_MODULE_1__/* .parseOption */ .Z)(cursor) : undefined;
    const name = leading ? undefined : cursor.name("a database name");
    return { kind: "database", verb, name, guarded, options: [...(leading ? [leading] : []), ...(0,_options_js__WEBPACK_IMPORTED_MODULE_1__/* .parseOptions */ .A)(cursor)] };
}
const objectAt = (cursor) => OBJECTS.find((object) => object.split(" ").every((word, ahead) => cursor.key(ahead) === word.toUpperCase()));
/** [ALGORITHM = x] [DEFINER = user] [SQL SECURITY x] [AGGREGATE] */
function skipPrefixes(cursor) {
    for (;;) {
        if (cursor.accept("ALGORITHM", "=") || cursor.accept("SQL", "SECURITY"))
            cursor.value();
        else if (cursor.accept("DEFINER", "=")) {
            cursor.value("an account");
            if (cursor.peek()?.kind === "variable")
                cursor.index++;
            // An unquoted host such as 10.0.0.% or my-host is several tokens.
            while (cursor.start === cursor.end && !cursor.done && !objectAt(cursor))
                cursor.index++;
        }
        else if (!cursor.accept("AGGREGATE"))
            return;
    }
}
/** Views, stored programs, tablespaces and the server's own objects. */
function parseObject(cursor, verb, parseBody) {
    skipPrefixes(cursor);
    const object = objectAt(cursor) ?? cursor.fail(`something to ${verb}, such as \`TABLE\``);
    cursor.index += object.split(" ").length;
    const guarded = cursor.ifExists() || cursor.ifNotExists();
    const node = { kind: "object", verb, object, names: [], guarded, parameters: [], body: undefined };
    if (object === "server" && cursor.peek()?.kind === "string")
        cursor.value();
    else if (object !== "instance" && object !== "spatial reference system") {
        node.names = cursor.list(() => cursor.tableName(`the ${object}'s name`));
    }
    if (verb !== "drop" && reachBody(cursor, node))
        node.body = [parseBody()];
    else
        cursor.rest();
    return node;
}
function reachBody(cursor, node) {
    const skipPast = (key) => {
        const [at] = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(cursor.tokens.slice(cursor.index), key);
        if (at !== undefined)
            cursor.index += at + 1;
        return at !== undefined;
    };
    if (node.object === "event")
        return skipPast("DO");
    if (node.verb !== "create")
        return false;
    if (node.object === "trigger") {
        if (!skipPast("EACH"))
            cursor.fail("`FOR EACH ROW`");
        cursor.expect("ROW");
        if (cursor.acceptOneOf("FOLLOWS", "PRECEDES"))
            cursor.value("a trigger name");
        return true;
    }
    const isLoadable = node.object === "function" && cursor.key() === "RETURNS";
    if ((node.object !== "procedure" && node.object !== "function") || isLoadable)
        return false;
    node.parameters = (0,_routine_js__WEBPACK_IMPORTED_MODULE_2__/* .parseParameters */ ._A)(cursor);
    (0,_routine_js__WEBPACK_IMPORTED_MODULE_2__/* .skipRoutineHeader */ .db)(cursor);
    return true;
}


/***/ }),

/***/ 2575:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   A: () => (/* binding */ parseOptions),
/* harmony export */   Z: () => (/* binding */ parseOption)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4427);
/* harmony import */ var _column_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4875);


// MySQL's own, then PolarDB's, then those that MariaDB's dumps carry.
const OPTIONS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_1__/* .wordSet */ .dD)(`
  AUTOEXTEND_SIZE AUTO_INCREMENT AVG_ROW_LENGTH CHECKSUM COLLATE COMMENT COMPRESSION CONNECTION DELAY_KEY_WRITE
  ENCRYPTION ENGINE ENGINE_ATTRIBUTE INSERT_METHOD KEY_BLOCK_SIZE MAX_ROWS MIN_ROWS NODEGROUP PACK_KEYS PASSWORD
  ROW_FORMAT SECONDARY_ENGINE SECONDARY_ENGINE_ATTRIBUTE STATS_AUTO_RECALC STATS_PERSISTENT STATS_SAMPLE_PAGES STORAGE
  TABLESPACE TABLE_CHECKSUM UNION
  TTL
  PAGE_CHECKSUM PAGE_COMPRESSED PAGE_COMPRESSION_LEVEL TRANSACTIONAL
`);
function optionName(cursor) {
    if ((0,_column_js__WEBPACK_IMPORTED_MODULE_0__/* .acceptCharset */ .Lq)(cursor))
        return "CHARSET";
    if (cursor.accept("STORAGE", "ENGINE"))
        return "ENGINE";
    const key = cursor.key();
    if (cursor.accept("READ", "ONLY"))
        return "READ ONLY";
    if ((key === "DATA" || key === "INDEX") && cursor.accept(key, "DIRECTORY"))
        return `${key} DIRECTORY`;
    return OPTIONS.has(key) ? cursor.take("an option").key : undefined;
}
/** [DEFAULT] name [=] value, for a table, partition or database. */
function parseOption(cursor) {
    const { start, index } = cursor;
    if (cursor.accept("START", "TRANSACTION"))
        return { name: "START TRANSACTION", value: "", start, end: cursor.end };
    cursor.accept("DEFAULT");
    const name = optionName(cursor);
    if (name === undefined) {
        cursor.index = index;
        return undefined;
    }
    cursor.accept("=");
    const value = name === "UNION" ? String(cursor.parenthesised().length) : cursor.value(`a value for ${name}`);
    return { name, value, start, end: cursor.end };
}
function parseOptions(cursor, commasSeparate = false) {
    const options = [];
    for (let option = parseOption(cursor); option; option = parseOption(cursor)) {
        options.push(option);
        if (commasSeparate)
            cursor.accept(",");
    }
    return options;
}


/***/ }),

/***/ 9195:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   KL: () => (/* binding */ parsePartitioning),
/* harmony export */   md: () => (/* binding */ numberedPartitions),
/* harmony export */   uE: () => (/* binding */ parsePartitionAction)
/* harmony export */ });
/* harmony import */ var _names_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(1385);
/* harmony import */ var _token_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(156);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2575);



const MOST_PARTITIONS = 8192;
/** [LINEAR] {HASH | KEY | RANGE | LIST} [COLUMNS] ( expression ) [INTERVAL ( step )] */
function parseMethod(cursor) {
    const linear = cursor.accept("LINEAR");
    const method = cursor.expectOneOf("HASH", "KEY", "RANGE", "LIST");
    if (cursor.accept("ALGORITHM")) {
        cursor.accept("=");
        cursor.number();
    }
    cursor.acceptOneOf("COLUMNS", "FIELDS");
    const columns = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .namesIn */ .wX)(cursor.parenthesised());
    if (cursor.accept("INTERVAL"))
        cursor.parenthesised();
    return { method, linear, columns };
}
/** The partitions that MySQL names itself. */
const numberedPartitions = (first, amount) => Array.from({ length: amount }, (_, index) => `p${first + index}`).map((name) => ({
    name,
    key: name,
    values: undefined,
}));
function parsePartitioning(cursor) {
    if (!cursor.accept("PARTITION", "BY"))
        return undefined;
    const method = parseMethod(cursor);
    const amount = cursor.accept("PARTITIONS") ? Math.min(cursor.number(), MOST_PARTITIONS) : 1;
    const subpartitioned = cursor.accept("SUBPARTITION", "BY");
    if (subpartitioned)
        parseMethod(cursor);
    if (cursor.accept("SUBPARTITIONS"))
        cursor.number();
    const partitions = cursor.key() === "(" && cursor.key(1) === "PARTITION"
        ? cursor.parenthesisedList(parseDefinition)
        : numberedPartitions(0, amount);
    return { ...method, partitions, subpartitioned };
}
/** PARTITION name [VALUES {LESS THAN bound | IN ( values )} | DEFAULT] option... [( subpartitions )] */
function parseDefinition(cursor) {
    cursor.expect("PARTITION");
    const name = cursor.name("a partition name");
    let values;
    if (cursor.accept("VALUES", "IN"))
        values = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .splitAtCommas */ .EO)(cursor.parenthesised()).map(_token_js__WEBPACK_IMPORTED_MODULE_0__/* .fingerprint */ .Rj);
    else if (cursor.accept("VALUES", "LESS", "THAN")) {
        if (!cursor.accept("MAXVALUE"))
            cursor.parenthesised();
    }
    else if (cursor.accept("DEFAULT")) {
        values = ["DEFAULT"];
        if (cursor.accept("PARTITIONS"))
            cursor.number();
    }
    (0,_options_js__WEBPACK_IMPORTED_MODULE_1__/* .parseOptions */ .A)(cursor);
    if (cursor.key() === "(")
        cursor.parenthesised();
    return { name, key: (0,_names_js__WEBPACK_IMPORTED_MODULE_2__/* .nameKey */ .Rc)(name), values };
}
const OPERATIONS = "ADD DROP TRUNCATE EXCHANGE REORGANIZE COALESCE ANALYZE CHECK OPTIMIZE REBUILD REPAIR DISCARD IMPORT".split(" ");
const CHECK_OPTIONS = ["QUICK", "FAST", "MEDIUM", "EXTENDED", "CHANGED", "USE_FRM"];
/** The clauses of ALTER TABLE that act on partitions. */
function parsePartitionAction(cursor) {
    if (cursor.accept("REMOVE", "PARTITIONING"))
        return { kind: "partition-by", partitioning: undefined };
    const partitioning = parsePartitioning(cursor);
    if (partitioning)
        return { kind: "partition-by", partitioning };
    const subpartition = cursor.key(1) === "SUBPARTITION" && (cursor.key() === "TRUNCATE" || cursor.key() === "EXCHANGE");
    if ((cursor.key(1) !== "PARTITION" && !subpartition) || !OPERATIONS.includes(cursor.key()))
        return undefined;
    const operation = cursor.key().toLowerCase();
    cursor.index += 2;
    const action = {
        kind: "partition",
        operation,
        names: [],
        definitions: [],
        amount: 0,
        partner: undefined,
    };
    if (!cursor.ifExists())
        cursor.ifNotExists();
    cursor.acceptOneOf("NO_WRITE_TO_BINLOG", "LOCAL");
    parseOperands(cursor, action);
    cursor.accept("UPDATE", "GLOBAL", "INDEX");
    return action;
}
function parseOperands(cursor, action) {
    const { operation } = action;
    if (operation === "coalesce" || (operation === "add" && cursor.accept("PARTITIONS"))) {
        action.amount = Math.min(cursor.number(), MOST_PARTITIONS);
    }
    else if (operation === "add") {
        if (!cursor.done)
            action.definitions = cursor.parenthesisedList(parseDefinition);
    }
    else if (!cursor.accept("ALL") && !(operation === "reorganize" && cursor.done)) {
        action.names = cursor.list(() => cursor.name("a partition name"));
    }
    if (operation === "exchange") {
        cursor.expect("WITH");
        cursor.expect("TABLE");
        action.partner = cursor.tableName();
        if (cursor.acceptOneOf("WITH", "WITHOUT"))
            cursor.expect("VALIDATION");
    }
    else if (operation === "reorganize" && cursor.accept("INTO")) {
        action.definitions = cursor.parenthesisedList(parseDefinition);
    }
    else if (operation === "discard" || operation === "import")
        cursor.expect("TABLESPACE");
    else
        while (cursor.acceptOneOf(...CHECK_OPTIONS) || cursor.accept("FOR", "UPGRADE"))
            ;
}


/***/ }),

/***/ 9:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   KF: () => (/* binding */ BodyParser),
/* harmony export */   _A: () => (/* binding */ parseParameters),
/* harmony export */   db: () => (/* binding */ skipRoutineHeader),
/* harmony export */   z6: () => (/* binding */ opensStoredProgram)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(4427);
/* harmony import */ var _token_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(156);
/* harmony import */ var _column_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4875);
/* harmony import */ var _cursor_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(6395);
/* harmony import */ var _data_type_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2754);





const CHARACTERISTICS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_4__/* .wordSet */ .dD)("LANGUAGE SQL NOT DETERMINISTIC CONTAINS NO READS MODIFIES DATA SECURITY DEFINER INVOKER");
const BLOCK_ENDS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_4__/* .wordSet */ .dD)("END ELSE ELSEIF WHEN UNTIL");
const STORED_PROGRAMS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_4__/* .wordSet */ .dD)("PROCEDURE FUNCTION TRIGGER EVENT DEFINER");
function opensStoredProgram(tokens, at = 0) {
    const kind = tokens[at + (tokens[at + 1]?.key === "OR" ? 3 : 1)];
    return tokens[at]?.key === "CREATE" && STORED_PROGRAMS.has(kind?.key ?? "");
}
function parseParameters(cursor) {
    return (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .splitAtCommas */ .EO)(cursor.parenthesised()).map(([first, second]) => {
        const hasMode = first?.key === "IN" || first?.key === "OUT" || first?.key === "INOUT";
        return { name: (hasMode ? second : first)?.text.toLowerCase() ?? "", writes: hasMode && first?.key !== "IN" };
    });
}
/** [RETURNS type] characteristic... */
function skipRoutineHeader(cursor) {
    if (cursor.accept("RETURNS"))
        (0,_data_type_js__WEBPACK_IMPORTED_MODULE_3__/* .parseDataType */ .y)(cursor);
    for (;;) {
        if ((0,_column_js__WEBPACK_IMPORTED_MODULE_1__/* .acceptCharset */ .Lq)(cursor) || cursor.acceptOneOf("COLLATE", "COMMENT"))
            cursor.value();
        else if (CHARACTERISTICS.has(cursor.key()) && cursor.key(1) !== ":")
            cursor.index++;
        else if (!cursor.acceptOneOf("BINARY", "ASCII", "UNICODE"))
            return;
    }
}
/** The compound statements of stored programs. Parsing them is the only sure way to find where a body ends. */
class BodyParser {
    cursor;
    parseSimple;
    depth = 0;
    constructor(cursor, parseSimple) {
        this.cursor = cursor;
        this.parseSimple = parseSimple;
    }
    item() {
        const { cursor } = this;
        cursor.checkDepth(++this.depth);
        const labelled = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .isName */ .Eo)(cursor.peek()) && cursor.key(1) === ":";
        if (labelled)
            cursor.index += 2;
        const item = this.unlabelled();
        if (labelled && (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .isName */ .Eo)(cursor.peek()))
            cursor.index++;
        this.depth--;
        return item;
    }
    unlabelled() {
        const { cursor } = this;
        if (cursor.accept("BEGIN")) {
            cursor.accept("NOT", "ATOMIC");
            const body = this.block();
            cursor.expect("END");
            return { kind: "block", body };
        }
        if (cursor.accept("IF"))
            return this.ifBranches();
        if (cursor.accept("CASE"))
            return this.caseBranches();
        const loop = cursor.acceptOneOf("LOOP", "WHILE", "REPEAT");
        if (loop)
            return this.loop(loop);
        if (cursor.accept("DECLARE"))
            return this.declaration();
        if (cursor.acceptOneOf("LEAVE", "ITERATE", "RETURN", "SIGNAL", "RESIGNAL")) {
            cursor.rest();
            return { kind: "leave" };
        }
        return this.simple();
    }
    block() {
        const { cursor } = this;
        const body = [];
        while (!BLOCK_ENDS.has(cursor.key())) {
            body.push(this.item());
            cursor.expectEnd();
            if (!cursor.extend())
                cursor.fail("`;` and the rest of the body");
            cursor.expect(";");
        }
        return body;
    }
    until(keyword) {
        const { cursor } = this;
        const ahead = cursor.tokens.slice(cursor.index);
        const length = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(ahead, keyword)[0] ?? ahead.length;
        cursor.index += length;
        cursor.expect(keyword);
        return ahead.slice(0, length);
    }
    ifBranches() {
        const branches = [];
        do
            branches.push({ condition: this.until("THEN"), body: this.block() });
        while (this.cursor.accept("ELSEIF"));
        return this.closeBranches(branches, "IF");
    }
    caseBranches() {
        const branches = [];
        this.until("WHEN");
        do {
            this.until("THEN");
            branches.push({ condition: [], body: this.block() });
        } while (this.cursor.accept("WHEN"));
        return this.closeBranches(branches, "CASE");
    }
    closeBranches(branches, keyword) {
        const otherwise = { condition: undefined, body: this.cursor.accept("ELSE") ? this.block() : [] };
        this.cursor.expect("END");
        this.cursor.expect(keyword);
        return { kind: "branches", source: this.cursor.source, branches: [...branches, otherwise] };
    }
    loop(keyword) {
        if (keyword === "WHILE")
            this.until("DO");
        const body = this.block();
        if (keyword === "REPEAT")
            this.until("END");
        else
            this.cursor.expect("END");
        this.cursor.expect(keyword);
        return { kind: "loop", body };
    }
    declaration() {
        const { cursor } = this;
        if (cursor.key(1) === "HANDLER") {
            this.until("FOR");
            cursor.list(() => {
                if (cursor.accept("SQLSTATE"))
                    cursor.accept("VALUE");
                else
                    cursor.accept("NOT");
                cursor.take("a condition");
            });
            return { kind: "handler", body: [this.item()] };
        }
        const names = cursor.list(() => cursor.name().toLowerCase());
        const rest = cursor.rest();
        const [at] = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(rest, "DEFAULT");
        return { kind: "declare", source: cursor.source, names, value: at === undefined ? undefined : rest.slice(at + 1) };
    }
    simple() {
        const { cursor } = this;
        // Stored programs do not nest, so the body before this one lacks its END.
        if (cursor.done || opensStoredProgram(cursor.tokens, cursor.index))
            cursor.fail("a statement or `END`");
        const { source } = cursor;
        const tokens = cursor.rest();
        const { start, end } = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .tokenSpan */ .ou)(tokens);
        const node = this.parseSimple(new _cursor_js__WEBPACK_IMPORTED_MODULE_2__/* .Cursor */ .b(source, tokens));
        return { kind: "statement", statement: { source, leadStart: start, start, end, tokens, node } };
    }
}


/***/ }),

/***/ 9565:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   H_: () => (/* binding */ parsePrepare),
/* harmony export */   Mf: () => (/* binding */ parseCall),
/* harmony export */   Pu: () => (/* binding */ parseExecute),
/* harmony export */   eK: () => (/* binding */ parseSet),
/* harmony export */   fr: () => (/* binding */ selectList),
/* harmony export */   mA: () => (/* binding */ parseQuery),
/* harmony export */   mO: () => (/* binding */ parseVariable),
/* harmony export */   o: () => (/* binding */ mayFindNoRow),
/* harmony export */   yu: () => (/* binding */ parseDiagnostics)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(4427);
/* harmony import */ var _token_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(156);
/* harmony import */ var _object_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4350);



const SCOPES = new Map([
    ["SESSION", "session"],
    ["LOCAL", "session"],
    ["GLOBAL", "global"],
    ["PERSIST", "global"],
    ["PERSIST_ONLY", "global"],
]);
const QUERY_CLAUSES = ["INTO", "FROM", "WHERE", "UNION", "LIMIT", "ORDER", "GROUP", "HAVING"];
const SELECT_MODIFIERS = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_2__/* .wordSet */ .dD)("ALL DISTINCT DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_NO_CACHE SQL_CALC_FOUND_ROWS");
/** `@user`, `@@[scope.]name` or a bare name. */
function parseVariable(token) {
    const name = token.text.toLowerCase();
    if (token.kind !== "variable")
        return { scope: "unqualified", name };
    if (!name.startsWith("@@"))
        return { scope: "user", name: name.slice(1) };
    const [first = "", second] = name.slice(2).split(".");
    return { scope: SCOPES.get(first.toUpperCase()) ?? "session", name: second ?? first };
}
function parseSet(cursor) {
    if (cursor.key() === "PASSWORD" && (cursor.key(1) === "=" || cursor.key(1) === "FOR" || cursor.key(1) === "TO")) {
        cursor.rest();
        return (0,_object_js__WEBPACK_IMPORTED_MODULE_1__/* .administration */ .Bl)("account", "SET PASSWORD");
    }
    // MariaDB's SET STATEMENT … FOR hides a statement.
    if (cursor.key() === "STATEMENT" && cursor.key(1) !== "=")
        cursor.fail("a variable");
    const isRole = cursor.accept("DEFAULT", "ROLE");
    if (cursor.done)
        cursor.fail("a variable");
    const assignments = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .splitAtCommas */ .EO)(cursor.rest()).flatMap((tokens) => {
        const scope = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .isName */ .Eo)(tokens[1]) ? SCOPES.get(tokens[0]?.key ?? "") : undefined;
        const [target, operator, ...value] = scope ? tokens.slice(1) : tokens;
        if (!target || (operator?.key !== "=" && operator?.key !== ":="))
            return [];
        const variable = parseVariable(target);
        return [...embeddedAssignments(value), { ...variable, scope: scope ?? variable.scope, value, optional: false }];
    });
    return isRole ? (0,_object_js__WEBPACK_IMPORTED_MODULE_1__/* .administration */ .Bl)("role", "SET DEFAULT ROLE") : { kind: "assign", assignments, isSet: true };
}
/** The items of a query's outermost select list, and the position where they end. */
function selectList(query) {
    const [select] = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(query, "SELECT");
    if (select === undefined)
        return { items: [], end: 0 };
    let from = select + 1;
    while (SELECT_MODIFIERS.has(query[from]?.key ?? ""))
        from++;
    const end = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(query, ...QUERY_CLAUSES).find((at) => at >= from) ?? query.length;
    return { items: (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .splitAtCommas */ .EO)(query.slice(from, end)), end };
}
const mayFindNoRow = (query) => (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(query, "FROM", "WHERE", "HAVING", "LIMIT").length > 0;
const fromData = (target) => ({ ...parseVariable(target), value: undefined, optional: false });
const embeddedAssignments = (tokens) => tokens.filter((token, index) => token.kind === "variable" && tokens[index + 1]?.key === ":=").map(fromData);
/** SELECT, DO and FETCH matter only for the variables that they set. */
function parseQuery(cursor) {
    const tokens = cursor.rest();
    const { items } = selectList(tokens);
    const optional = mayFindNoRow(tokens);
    const isUnion = (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(tokens, "UNION").length > 0;
    const direct = items.filter(([target, operator]) => target?.kind === "variable" && operator?.key === ":=");
    const directTargets = new Set(direct.map(([target]) => target));
    const assignments = embeddedAssignments(tokens.filter((token) => !directTargets.has(token)));
    for (const [target, , ...value] of direct) {
        if (target)
            assignments.push({ ...parseVariable(target), value: isUnion ? undefined : value, optional });
    }
    const into = tokens.findIndex((token) => token.key === "INTO");
    for (let at = into + 1, item = 0; into >= 0 && (item === 0 || tokens[at - 1]?.key === ","); at += 2, item++) {
        const target = tokens[at];
        if (target)
            assignments.push({ ...parseVariable(target), value: isUnion ? undefined : items[item], optional });
    }
    return { kind: "assign", assignments };
}
/** `GET DIAGNOSTICS a = …` sets variables from the server's state. */
function parseDiagnostics(cursor) {
    const tokens = cursor.rest();
    return { kind: "assign", assignments: tokens.filter((_, index) => tokens[index + 1]?.key === "=").map(fromData) };
}
function parsePrepare(cursor) {
    const name = cursor.name().toLowerCase();
    cursor.expect("FROM");
    if (cursor.done)
        cursor.fail("a string or variable");
    return { kind: "prepare", name, value: cursor.rest() };
}
function parseExecute(cursor) {
    if (cursor.peek(1) && cursor.accept("IMMEDIATE")) {
        const rest = cursor.rest();
        return { kind: "execute-immediate", value: rest.slice(0, (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .findOutermost */ .UY)(rest, "USING")[0]) };
    }
    const name = cursor.name().toLowerCase();
    if (cursor.accept("USING"))
        cursor.rest();
    return { kind: "execute", name };
}
function parseCall(cursor) {
    const procedure = cursor.tableName("a procedure name");
    return { kind: "call", procedure, arguments: cursor.key() === "(" ? (0,_token_js__WEBPACK_IMPORTED_MODULE_0__/* .splitAtCommas */ .EO)(cursor.parenthesised()) : [] };
}


/***/ }),

/***/ 4334:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Cf: () => (/* binding */ backquote),
/* harmony export */   Ov: () => (/* binding */ quoteString),
/* harmony export */   To: () => (/* binding */ printName),
/* harmony export */   de: () => (/* binding */ quoteIfNeeded),
/* harmony export */   qn: () => (/* binding */ printTokens)
/* harmony export */ });
/* harmony import */ var _reserved_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8673);

const backquote = (name) => `\`${name.replaceAll("`", "``")}\``;
const quoteIfNeeded = (name) => /^[a-z_][\w$]*$/i.test(name) && !_reserved_js__WEBPACK_IMPORTED_MODULE_0__/* .RESERVED */ .x.has(name.toUpperCase()) ? name : backquote(name);
const quoteString = (text) => `'${text.replaceAll("\\", "\\\\").replaceAll("'", "''")}'`;
const printName = ({ database, name }, quote = backquote) => database === undefined ? quote(name) : `${quote(database)}.${quote(name)}`;
function printToken(token) {
    if (token.kind === "quoted" || token.role === "name")
        return backquote(token.text);
    if (token.kind === "string")
        return quoteString(token.text);
    return token.kind === "word" && token.role === undefined ? token.key : token.text;
}
/** One line with upper-case keywords, quoted names, single-quoted strings and no comments. */
function printTokens(tokens) {
    let text = "";
    let previousKey = "(";
    let previousEnd = 0;
    for (const token of tokens) {
        const { key } = token;
        const tight = previousKey === "(" || previousKey === "." || key === ")" || key === ",";
        if (!tight && (previousEnd < token.start || previousKey === ","))
            text += " ";
        text += printToken(token);
        previousKey = key;
        previousEnd = token.end;
    }
    return text;
}


/***/ }),

/***/ 6466:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  f: () => (/* binding */ StatementReader),
  b: () => (/* binding */ readStatements)
});

// EXTERNAL MODULE: ./.build/base/limits.js
var limits = __webpack_require__(88);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/sql/lexer.js
var lexer = __webpack_require__(3515);
// EXTERNAL MODULE: ./.build/sql/parser/cursor.js
var parser_cursor = __webpack_require__(6395);
// EXTERNAL MODULE: ./.build/sql/parser/routine.js
var routine = __webpack_require__(9);
// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
// EXTERNAL MODULE: ./.build/sql/token.js
var token = __webpack_require__(156);
// EXTERNAL MODULE: ./.build/sql/parser/column.js
var parser_column = __webpack_require__(4875);
// EXTERNAL MODULE: ./.build/sql/parser/constraint.js
var parser_constraint = __webpack_require__(2534);
// EXTERNAL MODULE: ./.build/sql/parser/options.js
var parser_options = __webpack_require__(2575);
// EXTERNAL MODULE: ./.build/sql/parser/partition.js
var partition = __webpack_require__(9195);
;// CONCATENATED MODULE: ./.build/sql/parser/alter-table.js






/** After `ALTER TABLE`: name [clause, ...] [partitioning] */
function parseAlterTable(cursor) {
    const ifExists = cursor.ifExists();
    const table = cursor.tableName();
    skipWait(cursor);
    const clauses = [];
    while (!cursor.done) {
        const needsNoComma = clauses.length === 0 || cursor.key() === "PARTITION" || cursor.key() === "REMOVE";
        if (!cursor.accept(",") && !needsNoComma)
            cursor.fail("`,` or the end of the statement");
        if (cursor.accept("ADD", "(") || cursor.accept("ADD", "COLUMN", "(")) {
            parseColumnList(cursor, clauses);
            continue;
        }
        const { start } = cursor;
        clauses.push({ ...parseAction(cursor), start, end: cursor.end });
    }
    if (clauses.length > limits/* LIMITS */.b.clauses)
        cursor.stop("limit", `it has more than ${(0,base_text/* count */.U9)(limits/* LIMITS */.b.clauses, "clause")}`);
    return { kind: "alter-table", form: "alter", table, ifExists, clauses };
}
/** MariaDB's `WAIT n` and `NOWAIT`. */
function skipWait(cursor) {
    if (cursor.accept("WAIT"))
        cursor.number();
    else
        cursor.accept("NOWAIT");
}
function parseLockOptions(cursor) {
    const from = cursor.index;
    while (cursor.acceptOneOf("ALGORITHM", "LOCK")) {
        cursor.accept("=");
        cursor.take("a value");
    }
    return cursor.index > from;
}
/** Each member of `ADD ( … )` becomes a clause of its own. */
function parseColumnList(cursor, clauses) {
    const members = cursor.list(() => ((0,parser_constraint/* startsConstraint */.X0)(cursor) ? (0,parser_constraint/* parseConstraint */.FJ)(cursor) : (0,parser_column/* parseColumn */.s0)(cursor)));
    cursor.expect(")");
    const inColumnList = members.filter((member) => member.kind === "column").length > 1;
    for (const member of members) {
        const action = member.kind === "column"
            ? { kind: "add-column", column: member, position: undefined, ifNotExists: false }
            : { kind: "add-constraint", constraint: member, inColumnList };
        clauses.push({ ...action, start: member.start, end: member.end });
    }
}
function parseAction(cursor) {
    const onPartitions = (0,partition/* parsePartitionAction */.uE)(cursor);
    if (onPartitions)
        return onPartitions;
    if (cursor.accept("ADD"))
        return parseAdd(cursor);
    if (cursor.accept("DROP"))
        return parseDrop(cursor);
    if (cursor.accept("MODIFY"))
        return parseChange(cursor, "MODIFY");
    if (cursor.accept("CHANGE"))
        return parseChange(cursor, "CHANGE");
    if (cursor.accept("ALTER"))
        return parseAlter(cursor);
    if (cursor.accept("RENAME"))
        return parseRename(cursor);
    if (cursor.accept("CONVERT", "TO"))
        return parseConvert(cursor);
    return parseTableAction(cursor);
}
function parsePosition(cursor) {
    if (cursor.accept("FIRST"))
        return { first: true };
    return cursor.accept("AFTER") ? { after: cursor.name("a column name") } : undefined;
}
function parseAdd(cursor) {
    if ((0,parser_constraint/* startsConstraint */.X0)(cursor))
        return { kind: "add-constraint", constraint: (0,parser_constraint/* parseConstraint */.FJ)(cursor), inColumnList: false };
    cursor.accept("COLUMN");
    const ifNotExists = cursor.ifNotExists();
    return { kind: "add-column", column: (0,parser_column/* parseColumn */.s0)(cursor), position: parsePosition(cursor), ifNotExists };
}
function parseChange(cursor, keyword) {
    cursor.accept("COLUMN");
    const ifExists = cursor.ifExists();
    const oldName = keyword === "CHANGE" ? cursor.name("a column name") : undefined;
    const column = (0,parser_column/* parseColumn */.s0)(cursor);
    return {
        kind: "change-column",
        name: oldName ?? column.name,
        column,
        position: parsePosition(cursor),
        keyword,
        ifExists,
    };
}
function parseDrop(cursor) {
    if (cursor.accept("PRIMARY", "KEY"))
        return { kind: "drop-index", name: "PRIMARY", ifExists: false };
    const keyword = cursor.accept("FOREIGN", "KEY")
        ? "FOREIGN"
        : cursor.acceptOneOf("INDEX", "KEY", "CHECK", "CONSTRAINT", "COLUMN");
    const ifExists = cursor.ifExists();
    const name = cursor.name();
    if (keyword === "INDEX" || keyword === "KEY")
        return { kind: "drop-index", name, ifExists };
    if (keyword === "FOREIGN")
        return { kind: "drop-constraint", of: "foreign-key", name, ifExists };
    if (keyword === "CHECK")
        return { kind: "drop-constraint", of: "check", name, ifExists };
    if (keyword === "CONSTRAINT")
        return { kind: "drop-constraint", of: "any", name, ifExists };
    cursor.acceptOneOf("RESTRICT", "CASCADE");
    return { kind: "drop-column", name, ifExists };
}
function parseAlter(cursor) {
    const keyword = cursor.acceptOneOf("INDEX", "CHECK", "CONSTRAINT", "COLUMN");
    cursor.ifExists();
    const name = cursor.name();
    if (keyword === "INDEX") {
        cursor.expectOneOf("VISIBLE", "INVISIBLE");
        return { kind: "index-visibility", name };
    }
    if (keyword === "CHECK" || keyword === "CONSTRAINT") {
        cursor.accept("NOT");
        cursor.expect("ENFORCED");
        return { kind: "other", label: "ALTER CHECK" };
    }
    if (cursor.accept("DROP", "DEFAULT"))
        return { kind: "column-default", name, default: undefined };
    cursor.expect("SET");
    return cursor.expectOneOf("DEFAULT", "VISIBLE", "INVISIBLE") === "DEFAULT"
        ? { kind: "column-default", name, default: (0,parser_column/* parseDefault */.zp)(cursor) }
        : { kind: "column-visibility", name };
}
function parseRename(cursor) {
    const keyword = cursor.acceptOneOf("COLUMN", "INDEX", "KEY");
    if (!keyword) {
        cursor.acceptOneOf("TO", "AS", "=");
        return { kind: "rename-table", to: cursor.tableName() };
    }
    const ifExists = cursor.ifExists();
    const name = cursor.name();
    cursor.expect("TO");
    const to = cursor.name();
    return keyword === "COLUMN" ? { kind: "rename-column", name, to, ifExists } : { kind: "rename-index", name, to };
}
function parseConvert(cursor) {
    if (!(0,parser_column/* acceptCharset */.Lq)(cursor))
        cursor.fail("`CHARACTER SET`");
    const charset = cursor.accept("DEFAULT") ? undefined : cursor.value("a character set");
    return { kind: "convert", charset, collation: cursor.accept("COLLATE") ? cursor.value("a collation") : undefined };
}
function parseTableAction(cursor) {
    const key = cursor.key();
    if (parseLockOptions(cursor) || cursor.accept("WITH", "VALIDATION") || cursor.accept("WITHOUT", "VALIDATION")) {
        return { kind: "modifier" };
    }
    if (cursor.acceptOneOf("DISCARD", "IMPORT")) {
        cursor.expect("TABLESPACE");
        return { kind: "tablespace", operation: key === "DISCARD" ? "discard" : "import" };
    }
    if (cursor.acceptOneOf("FORCE", "SECONDARY_LOAD", "SECONDARY_UNLOAD"))
        return { kind: "other", label: key };
    if (cursor.accept("DISABLE", "KEYS") || cursor.accept("ENABLE", "KEYS"))
        return { kind: "other", label: `${key} KEYS` };
    if (cursor.accept("UPGRADE", "PARTITIONING"))
        return { kind: "other", label: "UPGRADE PARTITIONING" };
    if (cursor.accept("ORDER", "BY")) {
        cursor.list(() => {
            cursor.tableName("a column name");
            cursor.acceptOneOf("ASC", "DESC");
        });
        return { kind: "other", label: "ORDER BY" };
    }
    if (cursor.accept("DLM"))
        return parseLifecyclePolicy(cursor);
    const options = (0,parser_options/* parseOptions */.A)(cursor);
    return options.length > 0 ? { kind: "options", options } : cursor.fail("an ALTER TABLE clause");
}
/** After PolarDB's `DLM`: {ADD | ENABLE | DISABLE | DROP} POLICY name ... */
function parseLifecyclePolicy(cursor) {
    const verb = cursor.expectOneOf("ADD", "ENABLE", "DISABLE", "DROP");
    cursor.expect("POLICY");
    cursor.name("a policy name");
    while (verb === "ADD" && !cursor.done && cursor.key() !== ",") {
        if (cursor.key() === "(")
            cursor.parenthesised();
        else
            cursor.index++;
    }
    return { kind: "lifecycle-policy", enables: verb === "ADD" || verb === "ENABLE" };
}

// EXTERNAL MODULE: ./.build/sql/parser/object.js
var object = __webpack_require__(4350);
;// CONCATENATED MODULE: ./.build/sql/parser/search-view.js


function skipOptions(cursor) {
    if (cursor.key(1) === "(" && cursor.accept("WITH"))
        cursor.parenthesised();
}
/** ( column, ..., PRIMARY KEY ( column, ... ) ) */
function parseColumns(cursor) {
    if (cursor.key() !== "(")
        return undefined;
    const { start } = cursor;
    const names = [];
    let key = [];
    cursor.parenthesisedList(() => {
        if (cursor.accept("PRIMARY", "KEY"))
            key = cursor.names();
        else
            names.push(cursor.name("a column name"));
    });
    return { names, key, start, end: cursor.end };
}
/** After `CREATE SEARCH VIEW`: name [columns] AS query. The vendor does not say where `WITH ( options )` stands. */
function parseCreateSearchView(cursor) {
    const ifNotExists = cursor.ifNotExists();
    const view = cursor.tableName("the view's name");
    skipOptions(cursor);
    const columns = parseColumns(cursor);
    skipOptions(cursor);
    cursor.expect("AS");
    if (!["SELECT", "WITH", "("].includes(cursor.key()))
        cursor.fail("a query");
    const rest = cursor.rest();
    const options = (0,token/* findOutermost */.UY)(rest, "WITH").find((at) => rest[at + 1]?.key === "(");
    return { kind: "create-search-view", view, ifNotExists, columns, query: rest.slice(0, options) };
}
/** With a query it replaces the view. Without one it can only change options. */
function parseAlterSearchView(cursor) {
    if ((0,token/* findOutermost */.UY)(cursor.tokens, "AS").length > 0)
        return parseCreateSearchView(cursor);
    cursor.rest();
    return (0,object/* administration */.Bl)("polardb", "ALTER SEARCH VIEW");
}
function parseDropSearchView(cursor) {
    const ifExists = cursor.ifExists();
    return { kind: "drop-search-view", views: cursor.list(() => cursor.tableName("the view's name")), ifExists };
}

// EXTERNAL MODULE: ./.build/sql/parser/session.js
var session = __webpack_require__(9565);
;// CONCATENATED MODULE: ./.build/sql/parser/table.js





const parseElement = (cursor) => (0,parser_constraint/* startsConstraint */.X0)(cursor) ? (0,parser_constraint/* parseConstraint */.FJ)(cursor) : (0,parser_column/* parseColumn */.s0)(cursor);
function startsQuery(cursor) {
    let ahead = 0;
    while (cursor.key(ahead) === "(")
        ahead++;
    return ["SELECT", "WITH", "TABLE", "VALUES"].includes(cursor.key(ahead));
}
/** After `CREATE [TEMPORARY] TABLE`: name {LIKE other | [( elements )] options [partitioning] [[AS] query]} */
function parseCreateTable(cursor, temporary, orReplace) {
    const ifNotExists = cursor.ifNotExists();
    const node = {
        kind: "create-table",
        table: cursor.tableName(),
        temporary,
        ifNotExists,
        orReplace,
        like: undefined,
        elements: [],
        options: [],
        partitioning: undefined,
        query: undefined,
    };
    const wrapped = cursor.accept("(", "LIKE");
    if (wrapped || cursor.accept("LIKE")) {
        node.like = cursor.tableName();
        if (wrapped)
            cursor.expect(")");
        return node;
    }
    if (cursor.key() === "(" && !startsQuery(cursor))
        node.elements = cursor.parenthesisedList(parseElement);
    node.options = (0,parser_options/* parseOptions */.A)(cursor, true);
    node.partitioning = (0,partition/* parsePartitioning */.KL)(cursor);
    if (cursor.key() === "DLM") {
        const { start } = cursor;
        cursor.rest();
        node.options.push({ name: "DLM", value: "", start, end: cursor.end });
    }
    node.options.push(...(0,parser_options/* parseOptions */.A)(cursor));
    cursor.acceptOneOf("IGNORE", "REPLACE");
    if (cursor.accept("AS") || startsQuery(cursor)) {
        if (!startsQuery(cursor))
            cursor.fail("a query");
        node.query = cursor.rest();
    }
    else if (node.elements.length === 0)
        cursor.fail("a list of columns");
    return node;
}
/** After `CREATE`: [kind] INDEX name [USING type] ON table ( key_part, ... ) options */
function parseCreateIndex(cursor, start) {
    const type = (0,parser_constraint/* parseIndexType */.Qz)(cursor);
    cursor.expect("INDEX");
    const ifNotExists = cursor.ifNotExists();
    const name = cursor.name("an index name");
    (0,parser_constraint/* skipIndexAlgorithm */.NZ)(cursor);
    cursor.expect("ON");
    const table = cursor.tableName();
    const constraint = (0,parser_constraint/* parseIndexBody */.u0)(cursor, { start, type, name, ifNotExists });
    parseLockOptions(cursor);
    const clause = { kind: "add-constraint", constraint, inColumnList: false, start, end: cursor.end };
    return { kind: "alter-table", form: "create-index", table, ifExists: false, clauses: [clause] };
}
/** After `DROP INDEX`: name ON table */
function parseDropIndex(cursor, start) {
    const ifExists = cursor.ifExists();
    const name = cursor.name("an index name");
    cursor.expect("ON");
    const table = cursor.tableName();
    parseLockOptions(cursor);
    const clause = { kind: "drop-index", name, ifExists, start, end: cursor.end };
    return { kind: "alter-table", form: "drop-index", table, ifExists: false, clauses: [clause] };
}
function parseDropTable(cursor, temporary) {
    const ifExists = cursor.ifExists();
    const tables = cursor.list(() => cursor.tableName());
    skipWait(cursor);
    cursor.acceptOneOf("RESTRICT", "CASCADE");
    cursor.accept("FORCE", "STORAGE", "OSS");
    return { kind: "drop-table", tables, temporary, ifExists };
}
function parseRenameTable(cursor) {
    cursor.ifExists();
    const pairs = cursor.list(() => {
        const from = cursor.tableName();
        skipWait(cursor);
        cursor.expect("TO");
        const to = cursor.tableName();
        return { from, to, start: from.start, end: to.end };
    });
    return { kind: "rename-table", pairs };
}

// EXTERNAL MODULE: ./.build/sql/names.js
var names = __webpack_require__(1385);
// EXTERNAL MODULE: ./.build/sql/reserved.js
var reserved = __webpack_require__(8673);
;// CONCATENATED MODULE: ./.build/sql/parser/write.js




const MODIFIERS = (0,collections/* wordSet */.dD)("LOW_PRIORITY HIGH_PRIORITY DELAYED QUICK IGNORE INTO");
const BEFORE_TABLE = (0,collections/* wordSet */.dD)(", ( JOIN STRAIGHT_JOIN");
/** After the verb of a data statement. Only its tables are read. */
function parseWrite(cursor, verb) {
    const node = { kind: "write", verb, tables: [], empties: undefined };
    while (MODIFIERS.has(cursor.key()))
        cursor.index++;
    if (verb === "LOAD")
        cursor.index = ((0,token/* findOutermost */.UY)(cursor.tokens, "TABLE")[0] ?? cursor.tokens.length) + 1;
    if (verb === "UPDATE")
        node.tables = updatedTables(cursor);
    else if (verb === "DELETE")
        parseDelete(cursor, node);
    else
        node.tables = [cursor.tableName()];
    cursor.index = cursor.tokens.length;
    return node;
}
/** The tables that are joined before one of the keywords `ends`, by what the statement calls them. */
function parseJoin(cursor, ...ends) {
    const end = (0,token/* findOutermost */.UY)(cursor.tokens, ...ends).find((at) => at >= cursor.index) ?? cursor.tokens.length;
    const tables = new names/* NameMap */.Ks();
    for (let expectsTable = true; cursor.index < end;) {
        const isNestedJoin = expectsTable && cursor.key(1) !== "SELECT" && cursor.key(1) !== "WITH";
        if (cursor.key() === "(" && !isNestedJoin) {
            cursor.parenthesised();
            expectsTable = false;
        }
        else if (expectsTable && (0,token/* isName */.Eo)(cursor.peek()) && cursor.key(1) !== "(") {
            const table = cursor.tableName();
            if (cursor.accept("PARTITION"))
                cursor.parenthesised();
            cursor.accept("AS");
            (0,collections/* append */.BC)(tables, (0,token/* isName */.Eo)(cursor.peek()) && !reserved/* RESERVED */.x.has(cursor.key()) ? cursor.name() : table.name, table);
            expectsTable = false;
        }
        else
            expectsTable = BEFORE_TABLE.has(cursor.take("a table").key);
    }
    return tables;
}
/** A column without its table may belong to any of them. */
function updatedTables(cursor) {
    const joined = parseJoin(cursor, "SET");
    const all = [...joined.values()].flat();
    if (all.length < 2 || !cursor.accept("SET"))
        return all;
    const owners = (0,token/* splitAtCommas */.EO)(cursor.rest()).flatMap((assignment) => {
        const [equals] = (0,token/* findOutermost */.UY)(assignment, "=", ":=");
        return equals === undefined ? [] : (joined.get(assignment[equals - 3]?.text ?? "") ?? all);
    });
    return (0,collections/* unique */.Am)(owners);
}
function parseDelete(cursor, node) {
    const startsWithFrom = cursor.accept("FROM");
    const named = cursor.list(() => {
        const table = cursor.key(2) === "*"
            ? { database: undefined, start: cursor.start, name: cursor.name(), end: cursor.end }
            : cursor.tableName();
        cursor.accept(".", "*");
        return table;
    });
    if (cursor.accept(startsWithFrom ? "USING" : "FROM")) {
        const joined = parseJoin(cursor, "WHERE");
        node.tables = named.flatMap((table) => (table.database === undefined && joined.get(table.name)) || table);
        return;
    }
    node.tables = named;
    cursor.accept("AS");
    if ((0,token/* isName */.Eo)(cursor.peek()) && !reserved/* RESERVED */.x.has(cursor.key()))
        cursor.index++;
    const partitions = cursor.accept("PARTITION") ? cursor.names() : [];
    if (cursor.done)
        node.empties = partitions;
}

;// CONCATENATED MODULE: ./.build/sql/parser/statement.js











const INERT = (0,collections/* wordSet */.dD)(`
  BEGIN BINLOG CACHE CHANGE CHECK CHECKSUM CLONE CLOSE COMMIT DEALLOCATE DESC DESCRIBE EXPLAIN HANDLER HELP INSTALL KILL
  LOCK OPEN PURGE RELEASE RESET RESTART SHOW SHUTDOWN START STOP UNINSTALL UNLOCK
`);
const QUERIES = (0,collections/* wordSet */.dD)("SELECT DO FETCH TABLE VALUES (");
const INDEX_KINDS = (0,collections/* wordSet */.dD)("INDEX UNIQUE FULLTEXT SPATIAL GLOBAL LOCAL");
const DDL_VERBS = (0,collections/* wordSet */.dD)("ALTER CREATE DROP RENAME TRUNCATE");
const SPACE_OR_COMMENT = String.raw `(?:\s|/\*[^*]{0,200}\*/)+`;
const STARTS_DDL = new RegExp(String.raw `(?:ALTER|CREATE|DROP|RENAME)${SPACE_OR_COMMENT}(?:TABLES?|DATABASE|SCHEMA|INDEX|UNIQUE|SEARCH)\b|TRUNCATE${SPACE_OR_COMMENT}(?:TABLE\b|(?!(?:FROM|AS|AND|OR|IS|IN|ON|ASC|DESC)\b)[\w\x60.$]+[ \t]*(?:[;；\\\r\n]|$))`, "iy");
/** Where text is only stepped over, a verb of DDL shows that a semicolon is missing and a statement would be lost. */
function runOnProblem(source, token, previous) {
    if (!DDL_VERBS.has(token.key) || previous?.key === ".")
        return undefined;
    STARTS_DDL.lastIndex = token.start;
    if (!STARTS_DDL.test(source.text))
        return undefined;
    return { kind: "unreadable", cause: "syntax", reason: `expected \`;\` before ${(0,base_text/* code */.aY)(token.text)}`, at: token };
}
function parseOrExplain(cursor) {
    try {
        const node = parseStatement(cursor);
        cursor.expectEnd();
        return findRunOn(cursor, node) ?? node;
    }
    catch (error) {
        if (error instanceof parser_cursor/* ParseError */.m)
            return error.problem;
        throw error;
    }
}
function findRunOn({ source, tokens }, node) {
    const fullyParsed = node.kind === "alter-table" || (node.kind === "create-table" && !node.query);
    if (fullyParsed || (node.kind === "object" && node.body))
        return undefined;
    for (let index = tokens[0]?.key === "SHOW" ? 2 : 1; index < tokens.length; index++) {
        const problem = runOnProblem(source, tokens[index], tokens[index - 1]);
        if (problem)
            return problem;
    }
    return undefined;
}
function parseStatement(cursor) {
    const verb = cursor.key();
    if (QUERIES.has(verb))
        return (0,session/* parseQuery */.mA)(cursor);
    const { start } = cursor;
    cursor.index++;
    switch (verb) {
        case "CREATE":
            return parseCreate(cursor, start);
        case "ALTER":
            return statement_parseAlter(cursor);
        case "DROP":
            return statement_parseDrop(cursor, start);
        case "INSERT":
        case "REPLACE":
        case "UPDATE":
        case "DELETE":
            return parseWrite(cursor, verb);
        case "RENAME":
            if (cursor.accept("USER"))
                return skipRest(cursor, (0,object/* administration */.Bl)("account", "RENAME USER"));
            cursor.expectOneOf("TABLE", "TABLES");
            return parseRenameTable(cursor);
        case "TRUNCATE": {
            cursor.accept("TABLE");
            const table = cursor.tableName();
            skipWait(cursor);
            return { kind: "truncate", table };
        }
        case "SET":
            return (0,session/* parseSet */.eK)(cursor);
        case "USE":
            return { kind: "use", database: cursor.name("a database name") };
        case "PREPARE":
            return (0,session/* parsePrepare */.H_)(cursor);
        case "EXECUTE":
            return (0,session/* parseExecute */.Pu)(cursor);
        case "CALL":
            return (0,session/* parseCall */.Mf)(cursor);
        case "GET":
            return (0,session/* parseDiagnostics */.yu)(cursor);
        default:
            return parseOther(cursor, verb);
    }
}
function parseOther(cursor, verb) {
    switch (verb) {
        case "WITH": {
            const [at] = (0,token/* findOutermost */.UY)(cursor.tokens, "UPDATE", "DELETE");
            if (at === undefined)
                return (0,session/* parseQuery */.mA)(cursor);
            cursor.index = at;
            return parseWrite(cursor, cursor.take("a verb").key);
        }
        case "LOAD":
            return cursor.key() === "INDEX" ? skipRest(cursor, { kind: "inert" }) : parseWrite(cursor, verb);
        case "OPTIMIZE":
        case "ANALYZE":
        case "REPAIR":
            return parseMaintenance(cursor, verb);
        case "GRANT":
        case "REVOKE":
            return skipRest(cursor, (0,object/* administration */.Bl)("account", verb));
        case "FLUSH":
            return skipRest(cursor, (0,object/* administration */.Bl)("flush", verb));
        case "SAVEPOINT":
            return skipRest(cursor, (0,object/* administration */.Bl)("savepoint", verb));
        case "XA":
            return skipRest(cursor, cursor.key() === "RECOVER" ? { kind: "inert" } : (0,object/* administration */.Bl)("xa", `XA ${cursor.key()}`));
        case "ROLLBACK":
            return skipRest(cursor, { kind: "rollback" });
        case "SIGNAL":
            return skipRest(cursor, { kind: "inert" });
    }
    const opensBlock = verb === "BEGIN" && !cursor.done && cursor.key() !== "WORK";
    if (INERT.has(verb) && !opensBlock)
        return skipRest(cursor, { kind: "inert" });
    cursor.index--;
    return cursor.fail("a MySQL statement");
}
function skipRest(cursor, node) {
    cursor.rest();
    return node;
}
function parseMaintenance(cursor, verb) {
    const unlogged = cursor.acceptOneOf("NO_WRITE_TO_BINLOG", "LOCAL") !== undefined;
    cursor.expectOneOf("TABLE", "TABLES");
    const tables = cursor.list(() => cursor.tableName());
    cursor.rest();
    return { ...(0,object/* administration */.Bl)("maintenance", `${verb} TABLE`), tables, unlogged };
}
function parseCreate(cursor, start) {
    const orReplace = cursor.accept("OR", "REPLACE");
    const temporary = cursor.accept("TEMPORARY");
    if (cursor.accept("TABLE"))
        return parseCreateTable(cursor, temporary, orReplace);
    if (INDEX_KINDS.has(cursor.key()) && cursor.key(1) !== "REFERENCE")
        return parseCreateIndex(cursor, start);
    if (cursor.accept("SEARCH", "VIEW"))
        return parseCreateSearchView(cursor);
    // MariaDB's CREATE OR REPLACE DATABASE drops one first, and has no reading here.
    if (orReplace && (cursor.key() === "DATABASE" || cursor.key() === "SCHEMA"))
        cursor.fail("`VIEW` or `TABLE`");
    return parseDefinition(cursor, "create");
}
function statement_parseAlter(cursor) {
    cursor.accept("ONLINE");
    cursor.accept("IGNORE");
    if (cursor.accept("TABLE"))
        return parseAlterTable(cursor);
    return cursor.accept("SEARCH", "VIEW") ? parseAlterSearchView(cursor) : parseDefinition(cursor, "alter");
}
function statement_parseDrop(cursor, start) {
    const temporary = cursor.accept("TEMPORARY");
    if (cursor.acceptOneOf("TABLE", "TABLES"))
        return parseDropTable(cursor, temporary);
    if (cursor.accept("INDEX"))
        return parseDropIndex(cursor, start);
    if (cursor.accept("SEARCH", "VIEW"))
        return parseDropSearchView(cursor);
    return cursor.accept("PREPARE") ? skipRest(cursor, { kind: "inert" }) : parseDefinition(cursor, "drop");
}
/** What CREATE, ALTER and DROP have in common. */
function parseDefinition(cursor, verb) {
    const label = `${verb.toUpperCase()} ${cursor.key()}`;
    if (cursor.acceptOneOf("DATABASE", "SCHEMA"))
        return (0,object/* parseDatabase */.Jq)(cursor, verb);
    if (cursor.accept("USER"))
        return skipRest(cursor, (0,object/* administration */.Bl)("account", label));
    if (cursor.accept("ROLE"))
        return skipRest(cursor, (0,object/* administration */.Bl)("role", label));
    if (cursor.accept("COLUMNAR", "INDEX"))
        return skipRest(cursor, (0,object/* administration */.Bl)("polardb", `${label} INDEX`));
    if (cursor.accept("ETL", "GRANT"))
        return skipRest(cursor, (0,object/* administration */.Bl)("polardb", `${label} GRANT`));
    return (0,object/* parseObject */.lj)(cursor, verb, () => new routine/* BodyParser */.KF(cursor, parseOrExplain).item());
}

;// CONCATENATED MODULE: ./.build/sql/reader.js






/** How many tokens of a data statement are kept: enough to name its tables, and a DELETE's partitions. */
const HEAD_TOKENS = new Map([
    ["INSERT", 8],
    ["REPLACE", 8],
    ["UPDATE", 20_000],
    ["DELETE", 20_000],
]);
// Rows are stepped over in runs. A run stops where the lexer must decide: a comment, an escape, a line that starts with
// DDL. The bound keeps the pattern's stack small.
const PLAIN_DATA = /(?:[^'"`;#/*\\\n\0-]+|'[^'\\]*'(?!\\)|`[^`]*`|-(?!-)|\n(?![ \t]*(?:alter|create|drop|rename|truncate)\s)){0,400}/iy;
const BLANK = /\s*/y;
const CHANGES_TABLES = /-table$|^(truncate|database)$/;
const LATER_PART = "a part of it is in a version comment for a server after MySQL 8.0, so it has two meanings";
const endsStatement = (token) => token.key === ";" || token.kind === "delimiter" || token.kind === "end";
/** Reads statements one at a time, because each may change the `sql_mode` for the next. */
class StatementReader {
    source;
    section;
    lexer;
    terminator;
    end = 0;
    problem;
    constructor(source, section, mode) {
        this.source = source;
        this.section = section;
        this.lexer = new lexer/* Lexer */.JG(source.text.slice(0, section.end), section.start, mode);
        if (section.delimiter)
            this.lexer.useDelimiter(section.delimiter, true);
    }
    next() {
        const { lexer } = this;
        for (;;) {
            const leadStart = lexer.offset;
            const first = lexer.next();
            if (first.kind === "end")
                return undefined;
            if (endsStatement(first) || (first.key === "DELIMITER" && this.changeDelimiter()))
                continue;
            const opensInComment = lexer.versionOpenedAt >= leadStart && lexer.versionOpenedAt > lexer.versionClosedAt;
            const start = opensInComment ? lexer.versionOpenedAt : first.start;
            const tokens = [];
            const node = this.read(first, tokens);
            const isPartlyForLater = lexer.laterVersionAt > first.start && CHANGES_TABLES.test(node.kind);
            return {
                source: this.source,
                leadStart,
                start,
                end: this.end,
                tokens,
                node: isPartlyForLater ? { kind: "unreadable", cause: "syntax", reason: LATER_PART, at: first } : node,
                comments: this.section.comments,
                mayBeSkipped: lexer.laterVersionAt >= leadStart,
            };
        }
    }
    changeDelimiter() {
        const { offset } = this.lexer;
        const delimiter = /^\s*(['"`]?)(\S+)\1/.exec(this.lexer.restOfLine().trim() || this.nextLine())?.[2];
        if (delimiter)
            this.lexer.useDelimiter(delimiter);
        else
            this.lexer.offset = offset;
        return delimiter !== undefined;
    }
    /** Flyway also takes the delimiter from the line after the word. */
    nextLine() {
        BLANK.lastIndex = this.lexer.offset;
        BLANK.test(this.lexer.text);
        this.lexer.offset = BLANK.lastIndex;
        return /^[^\w\s]+$/.exec(this.lexer.restOfLine().trim())?.[0] ?? "";
    }
    read(first, tokens) {
        this.problem = this.source.text.startsWith("{{", first.start)
            ? { kind: "unreadable", cause: "dynamic", reason: "", at: first }
            : undefined;
        const headTokens = HEAD_TOKENS.get(first.key);
        const stoppedAt = this.collect(first, tokens, headTokens ?? limits/* LIMITS */.b.statementTokens);
        if (stoppedAt) {
            if (headTokens === undefined)
                this.tooLong(first);
            this.skipRest(stoppedAt);
        }
        if (this.problem)
            return this.problem;
        const node = this.parse(tokens);
        if (node.kind === "write" && node.tables[0] && first.key === "INSERT")
            this.skipMoreInserts(first.start, node.tables[0].end);
        return this.problem ?? node;
    }
    parse(tokens) {
        const { lexer, end } = this;
        const { offset } = lexer;
        const { length } = tokens;
        const node = parseOrExplain(new parser_cursor/* Cursor */.b(this.source, tokens, () => this.continueBody(tokens)));
        if (node.kind !== "unreadable" || (tokens.length === length && !(0,routine/* opensStoredProgram */.z6)(tokens)))
            return node;
        if (lexer.hasOwnDelimiter) {
            const { problem } = this;
            while (this.terminator?.key === ";")
                this.skipRest(lexer.next());
            // The body's own DDL is no sign of a missing semicolon. An open quote is kept, since it hides the rest of the file.
            this.problem = problem ?? (this.terminator?.kind === "end" ? this.problem : undefined);
        }
        else {
            // Nothing says where a broken body ends, so what follows is read as statements rather than lost.
            lexer.offset = offset;
            tokens.length = length;
            this.end = end;
        }
        return node;
    }
    /** A routine's body goes on past a semicolon. */
    continueBody(tokens) {
        if (this.terminator?.key !== ";")
            return false;
        tokens.push(this.terminator);
        const stoppedAt = this.collect(this.lexer.next(), tokens, limits/* LIMITS */.b.statementTokens);
        if (stoppedAt) {
            this.tooLong(stoppedAt);
            this.skipRest(stoppedAt);
        }
        return this.problem === undefined;
    }
    /** Returns the first token that was not kept, if the statement has more than `most`. */
    collect(first, tokens, most) {
        let token = first;
        for (; !endsStatement(token); token = this.lexer.next()) {
            if (tokens.length >= most)
                return token;
            if (token.kind === "invalid")
                this.invalid(token);
            tokens.push(token);
            this.end = token.end;
        }
        this.close(token);
        return undefined;
    }
    skipRest(first) {
        const { lexer } = this;
        let token = first;
        for (let previous = first; !endsStatement(token); previous = token, token = lexer.next()) {
            if (token.kind === "invalid")
                this.invalid(token);
            this.problem ??= runOnProblem(this.source, token, previous);
            if (!lexer.hasOwnDelimiter) {
                PLAIN_DATA.lastIndex = lexer.offset;
                PLAIN_DATA.test(lexer.text);
                lexer.offset = PLAIN_DATA.lastIndex;
            }
            this.end = lexer.offset;
        }
        this.close(token);
    }
    /** A run of INSERTs into one table is one statement here, which keeps a dump of a million rows cheap. */
    skipMoreInserts(start, tableEnd) {
        const { lexer } = this;
        const head = lexer.text.slice(start, tableEnd + 1);
        if (!/[\s(]$/.test(head))
            return;
        while (!this.problem) {
            BLANK.lastIndex = lexer.offset;
            BLANK.test(lexer.text);
            if (!lexer.text.startsWith(head, BLANK.lastIndex))
                return;
            lexer.offset = BLANK.lastIndex + head.length - 1;
            this.skipRest(lexer.next());
        }
    }
    close(terminator) {
        this.terminator = terminator;
        this.end = Math.max(this.end, this.lexer.versionClosedAt);
    }
    invalid(token) {
        this.problem ??= { kind: "unreadable", cause: "syntax", reason: token.text, at: token };
    }
    tooLong(at) {
        const reason = `it has more than ${(0,base_text/* count */.U9)(limits/* LIMITS */.b.statementTokens, "token")}`;
        this.problem ??= { kind: "unreadable", cause: "limit", reason, at };
    }
}
function readStatements(source, section = { start: 0, end: source.text.length }, mode = (0,lexer/* defaultSqlMode */.v1)()) {
    const reader = new StatementReader(source, section, mode);
    const statements = [];
    for (let statement = reader.next(); statement; statement = reader.next())
        statements.push(statement);
    return statements;
}


/***/ }),

/***/ 2092:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   E: () => (/* binding */ redact),
/* harmony export */   j: () => (/* binding */ maskPasswords)
/* harmony export */ });
const GAP = String.raw `(?:\s|/\*[^;]{0,200}?\*/|(?:--|#).{0,200})`;
const ACCOUNT = new RegExp(String.raw `\b(?:(?:CREATE|ALTER|REPLACE)${GAP}{1,40}(?:USER|SERVER)\b|GRANT\s[^;]{1,2000}?\sTO\b|START\s+(?:SLAVE|REPLICA|GROUP_REPLICATION)\b)`, "i");
const CREDENTIALS_IN_ACCOUNT = /\b(?:IDENTIFIED|BY|PASSWORD)\b/i;
const CREDENTIALS_ANYWHERE = new RegExp(String.raw `\bIDENTIFIED(?=\s+(?:BY\s*(?:PASSWORD\s*)?\\?['"]|WITH\s+\S+\s+(?:BY|AS)\b))|PASSWORD(?=['"\\]{0,4}\s*(?:=|\(\s*\\?['"]))|\bSET${GAP}{1,40}PASSWORD\b`, "i");
/** The second ending is that of a text that was clipped in the middle of the password. */
const URL_PASSWORD = /(:\/\/[^\s:/@'"]{0,200}:)(?:[^\s'"]{1,200}(?=@)|[^\s'"@/]{1,200}(?=…))/g;
const QUOTED_PASSWORD = /((?:password['"\\]{0,4}\s*=|identified\s+by)\s*(?:''(?=\w)|\\?['"]))[^'"\\\n]{1,200}/gi;
/** Hides the passwords in any text, and leaves the rest. */
const maskPasswords = (text) => text.replace(URL_PASSWORD, "$1***").replace(QUOTED_PASSWORD, "$1***");
/**
 * Cuts a statement off where credentials begin. Cutting, unlike masking, also holds for text that does not parse and for
 * SQL nested in a string.
 */
function redact(sql) {
    if (!/identified|password|user|grant/i.test(sql))
        return sql;
    const endAfter = (pattern, from) => {
        const match = pattern.exec(sql.slice(from));
        return match ? from + match.index + match[0].length : sql.length;
    };
    const end = Math.min(endAfter(CREDENTIALS_IN_ACCOUNT, endAfter(ACCOUNT, 0)), endAfter(CREDENTIALS_ANYWHERE, 0));
    return end < sql.length ? `${sql.slice(0, end)} …` : sql;
}


/***/ }),

/***/ 8673:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   x: () => (/* binding */ RESERVED)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(4427);

/** The words that MySQL 8 accepts as a name only when quoted. */
const RESERVED = (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_0__/* .wordSet */ .dD)(`
  ACCESSIBLE ADD ALL ALTER ANALYZE AND AS ASC ASENSITIVE BEFORE BETWEEN BIGINT BINARY BLOB BOTH BY CALL CASCADE CASE
  CHANGE CHAR CHARACTER CHECK COLLATE COLUMN CONDITION CONSTRAINT CONTINUE CONVERT CREATE CROSS CUBE CUME_DIST
  CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURSOR DATABASE DATABASES DAY_HOUR DAY_MICROSECOND
  DAY_MINUTE DAY_SECOND DEC DECIMAL DECLARE DEFAULT DELAYED DELETE DENSE_RANK DESC DESCRIBE DETERMINISTIC DISTINCT
  DISTINCTROW DIV DOUBLE DROP DUAL EACH ELSE ELSEIF EMPTY ENCLOSED ESCAPED EXCEPT EXISTS EXIT EXPLAIN FALSE FETCH
  FIRST_VALUE FLOAT FLOAT4 FLOAT8 FOR FORCE FOREIGN FROM FULLTEXT FUNCTION GENERATED GET GRANT GROUP GROUPING GROUPS
  HAVING HIGH_PRIORITY HOUR_MICROSECOND HOUR_MINUTE HOUR_SECOND IF IGNORE IN INDEX INFILE INNER INOUT INSENSITIVE
  INSERT INT INT1 INT2 INT3 INT4 INT8 INTEGER INTERSECT INTERVAL INTO IO_AFTER_GTIDS IO_BEFORE_GTIDS IS ITERATE JOIN
  JSON_TABLE KEY KEYS KILL LAG LAST_VALUE LATERAL LEAD LEADING LEAVE LEFT LIKE LIMIT LINEAR LINES LOAD LOCALTIME
  LOCALTIMESTAMP LOCK LONG LONGBLOB LONGTEXT LOOP LOW_PRIORITY MASTER_BIND MASTER_SSL_VERIFY_SERVER_CERT MATCH
  MAXVALUE MEDIUMBLOB MEDIUMINT MEDIUMTEXT MIDDLEINT MINUTE_MICROSECOND MINUTE_SECOND MOD MODIFIES NATURAL NOT
  NO_WRITE_TO_BINLOG NTH_VALUE NTILE NULL NUMERIC OF ON OPTIMIZE OPTIMIZER_COSTS OPTION OPTIONALLY OR ORDER OUT OUTER
  OUTFILE OVER PARTITION PERCENT_RANK PRECISION PRIMARY PROCEDURE PURGE RANGE RANK READ READS READ_WRITE REAL
  RECURSIVE REFERENCES REGEXP RELEASE RENAME REPEAT REPLACE REQUIRE RESIGNAL RESTRICT RETURN REVOKE RIGHT RLIKE ROW
  ROWS ROW_NUMBER SCHEMA SCHEMAS SECOND_MICROSECOND SELECT SENSITIVE SEPARATOR SET SHOW SIGNAL SMALLINT SPATIAL
  SPECIFIC SQL SQLEXCEPTION SQLSTATE SQLWARNING SQL_BIG_RESULT SQL_CALC_FOUND_ROWS SQL_SMALL_RESULT SSL STARTING
  STORED STRAIGHT_JOIN SYSTEM TABLE TERMINATED THEN TINYBLOB TINYINT TINYTEXT TO TRAILING TRIGGER TRUE UNDO UNION
  UNIQUE UNLOCK UNSIGNED UPDATE USAGE USE USING UTC_DATE UTC_TIME UTC_TIMESTAMP VALUES VARBINARY VARCHAR VARCHARACTER
  VARYING VIRTUAL WHEN WHERE WHILE WINDOW WITH WRITE XOR YEAR_MONTH ZEROFILL
`);


/***/ }),

/***/ 156:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   DE: () => (/* binding */ unwrapped),
/* harmony export */   EO: () => (/* binding */ splitAtCommas),
/* harmony export */   Eo: () => (/* binding */ isName),
/* harmony export */   Rj: () => (/* binding */ fingerprint),
/* harmony export */   UY: () => (/* binding */ findOutermost),
/* harmony export */   UZ: () => (/* binding */ closingParenthesis),
/* harmony export */   gF: () => (/* binding */ tokensIn),
/* harmony export */   ou: () => (/* binding */ tokenSpan),
/* harmony export */   wX: () => (/* binding */ namesIn)
/* harmony export */ });
/* harmony import */ var _base_source_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8741);
/* harmony import */ var _names_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(1385);


const isName = (token) => token?.kind === "word" || token?.kind === "quoted";
/** How a token changes the depth of nesting. `END` counts only to close a `CASE`, since it can also be a name. */
function track(open, token, previous) {
    if (token.key === "(" || (token.key === "CASE" && previous?.key !== "."))
        open.push(token.key);
    else if (token.key === "END" && open.at(-1) === "CASE" && previous?.key !== ".")
        open.pop();
    else if (token.key === ")")
        open.length = Math.max(0, open.lastIndexOf("("));
}
/** The positions of the tokens that stand outside all parentheses and CASE expressions and have one of `keys`. */
function findOutermost(tokens, ...keys) {
    const found = [];
    const open = [];
    tokens.forEach((token, index) => {
        const previous = tokens[index - 1];
        if (open.length === 0 && keys.includes(token.key) && previous?.key !== ".")
            found.push(index);
        track(open, token, previous);
    });
    return found;
}
function splitAtCommas(tokens) {
    if (tokens.length === 0)
        return [];
    const commas = findOutermost(tokens, ",");
    return [-1, ...commas].map((after, index) => tokens.slice(after + 1, commas[index]));
}
/** The position of the `)` that closes the `(` at `open`, or -1. */
function closingParenthesis(tokens, open) {
    let depth = 0;
    for (let index = open; index < tokens.length; index++) {
        const key = tokens[index]?.key;
        if (key === "(")
            depth++;
        else if (key === ")" && --depth === 0)
            return index;
    }
    return -1;
}
const tokensIn = (tokens, span) => tokens.slice((0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .indexAt */ .G$)(tokens, span.start), (0,_base_source_js__WEBPACK_IMPORTED_MODULE_0__/* .indexAt */ .G$)(tokens, span.end));
const tokenSpan = (tokens) => ({
    start: tokens[0]?.start ?? 0,
    end: tokens.at(-1)?.end ?? 0,
});
/** Equal for token lists that differ only in comments, white space, quoting and the letter case of words. */
const fingerprint = (tokens) => tokens.map((token) => (token.kind === "string" ? JSON.stringify(token.text) : token.text.toUpperCase())).join(" ");
/** The lower-case names that an expression may read. */
const namesIn = (expression) => expression
    .filter((token, index) => isName(token) && expression[index + 1]?.key !== "(")
    .map((token) => (0,_names_js__WEBPACK_IMPORTED_MODULE_1__/* .nameKey */ .Rc)(token.text));
/** An expression without the parentheses around all of it. */
function unwrapped(tokens) {
    const isWrapped = tokens[0]?.key === "(" && closingParenthesis(tokens, 0) === tokens.length - 1;
    return isWrapped ? unwrapped(tokens.slice(1, -1)) : tokens;
}


/***/ }),

/***/ 234:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  d: () => (/* binding */ TARGETS)
});

// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/replay/operation.js
var operation = __webpack_require__(273);
// EXTERNAL MODULE: ./.build/replay/session.js + 12 modules
var session = __webpack_require__(3112);
// EXTERNAL MODULE: ./.build/replay/unread.js
var replay_unread = __webpack_require__(8274);
// EXTERNAL MODULE: ./.build/sql/names.js
var sql_names = __webpack_require__(1385);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/links/definition.js






/** One that JavaScript does not take may match anything. */
function toPattern(text = ".*") {
    try {
        return new RegExp(`^(?:${text.replaceAll("\\\\", "\\")})$`, "i");
    }
    catch {
        return /^/;
    }
}
/** A view that is taken to read every table that its text names. */
function lostView({ statement, place, settings }, problem) {
    const text = statement.source.slice(statement);
    const name = /\bVIEW\s+(?:IF\s+NOT\s+EXISTS\s+)?`?([\w$]+)/i.exec(text)?.[1] ?? `line_${place.source.lineAt(place.start)}`;
    const body = {
        kind: "script",
        tables: [],
        candidates: [...(0,replay_unread/* wordsIn */.Hn)(text)],
        patterns: [],
        problem,
        isLost: true,
    };
    return { name, place, database: settings.database, options: [], body };
}
function definitionIn(step) {
    const { statement, settings, place, arguments: texts, unread } = step;
    const { node } = statement;
    if (unread?.cause === "syntax" &&
        step.origin === "history" &&
        /CREATE\s+SEARCH\s+VIEW/i.test(statement.source.slice(statement)))
        return lostView(step, `the statement cannot be read (${unread.detail})`);
    if (node.kind !== "create-search-view" && node.kind !== "call")
        return undefined;
    const options = [...settings.others].flatMap(([name, value]) => name.startsWith("esl_") ? `SET ${name} = ${value};` : []);
    const common = { place, database: settings.database, options };
    if (node.kind === "create-search-view")
        return { ...common, name: node.view.name, body: { kind: "query", statement, node } };
    const { database, name } = node.procedure;
    if (!texts || !/^dbms_etl\.sync_by_/i.test(`${database}.${name}`))
        return undefined;
    const script = texts.slice(1).join("\n");
    const option = (key) => [...script.matchAll(new RegExp(`'${key}'\\s*=\\s*'([^']+)'`, "g"))].map((match) => match[1] ?? "");
    const byTable = /_table$/i.test(name);
    const [first = "", second] = (texts[1] ?? "").replaceAll("`", "").split(".");
    const databases = option("database-name");
    const sources = option("table-name").map((table, index) => ({ database: databases[index], name: table }));
    const isPlain = (text) => (0,replay_unread/* bareWordsIn */.f7)(text)[0] === text;
    const patterns = sources.map((one) => ({ database: toPattern(one.database), table: toPattern(one.name) }));
    const tables = byTable
        ? [second === undefined ? { database: undefined, name: first } : { database: first, name: second }]
        : sources.filter(({ name: table }) => isPlain(table));
    const index = (byTable ? texts[2] : option("index")[0]) || `${name}_line_${place.source.lineAt(place.start)}`;
    const candidates = byTable ? [] : (0,replay_unread/* bareWordsIn */.f7)(script);
    return {
        ...common,
        name: index,
        body: { kind: "script", tables, candidates, patterns, problem: "`dbms_etl` links are not parsed" },
    };
}
/** The views of a `polardb-search.views` file. */
function definitionsInFile(source) {
    const definitions = new sql_names/* NameMap */.Ks();
    const step = (one) => {
        if (one.unread) {
            const line = source.lineAt(one.place === one.statement ? one.unread.at.start : one.place.start);
            const cause = one.unread.cause === "syntax" ? one.unread.detail : "it is not a plain statement";
            throw new errors/* UsageError */.e(`${source.path}:${line}: this Search View file cannot be read: ${cause}. It may hold ${(0,base_text/* code */.aY)("CREATE SEARCH VIEW")}, ${(0,base_text/* code */.aY)("SET")} and ${(0,base_text/* code */.aY)("USE")} statements.`);
        }
        const { node } = one.statement;
        for (const view of node.kind === "drop-search-view" ? node.views : [])
            definitions.delete(view.name);
        const isExpected = node.kind === "drop-search-view" || node.kind === "call" || /SEARCH VIEW/.test("label" in node ? node.label : "");
        const definition = definitionIn(one) ?? (isExpected ? undefined : lostView(one, "the statement is no `CREATE SEARCH VIEW`"));
        if (definition)
            definitions.set(definition.name, definition);
    };
    new session/* Session */.N(undefined, { step, isReviewed: () => false }).run({
        operations: [(0,operation/* sqlOperation */.Su)(source)],
        origin: "history",
    });
    return [...definitions.values()];
}

// EXTERNAL MODULE: external "node:vm"
var external_node_vm_ = __webpack_require__(714);
// EXTERNAL MODULE: ./.build/base/limits.js
var limits = __webpack_require__(88);
// EXTERNAL MODULE: ./.build/sql/token.js
var sql_token = __webpack_require__(156);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/links/query/parse.js



const isSyntaxNode = (value) => typeof value === "object" && value !== null;
async function loadQueryParser() {
    const { default: library } = await __webpack_require__.e(/* import() */ 442).then(__webpack_require__.t.bind(__webpack_require__, 6442, 19));
    const parser = new library.Parser();
    const sandbox = (0,external_node_vm_.createContext)({});
    const options = { database: "MySQL", trimQuery: false, parseOptions: { includeLocations: true } };
    return (query) => {
        // The library would take NATURAL for an alias, and lose the join's columns.
        if (query.some((token) => token.key === "NATURAL"))
            return { problem: "it has a NATURAL JOIN" };
        sandbox.parse = () => parser.astify(simplified(query), options);
        try {
            // Some nestings take exponential time, and only the vm module can interrupt them.
            const tree = (0,external_node_vm_.runInContext)("parse()", sandbox, { timeout: limits/* LIMITS */.b.viewQueryMilliseconds });
            return isSyntaxNode(tree) && tree.type === "select" ? { tree } : { problem: "it is not one SELECT" };
        }
        catch (error) {
            const timedOut = isSyntaxNode(error) && error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
            return {
                problem: timedOut
                    ? `it took more than ${limits/* LIMITS */.b.viewQueryMilliseconds / 1000} s`
                    : "its syntax is beyond the SELECT parser",
            };
        }
    };
}
/** The query without comments and the forms that the library lacks. Every token keeps its offset from the first. */
function simplified(query) {
    const texts = query.map(plainText);
    query.forEach((token, index) => {
        const next = query[index + 1];
        if (token.key === "<=>")
            texts[index] = "=";
        else if (token.key === "STRAIGHT_JOIN")
            texts[index] = query[index - 1]?.key === "SELECT" ? "" : "JOIN";
        else if (token.key === "MEMBER" && next?.key === "OF")
            texts.splice(index, 2, "IN", "");
        else if (["USE", "FORCE", "IGNORE"].includes(token.key) && (next?.key === "INDEX" || next?.key === "KEY")) {
            const open = query.findIndex((other, at) => at > index && other.key === "(");
            texts.fill("", index, (0,sql_token/* closingParenthesis */.UZ)(query, open) + 1);
        }
        else if (/^(SUBSTRING|SUBSTR|MID)$/.test(token.key) && next?.key === "(") {
            const inside = query.slice(index + 2, (0,sql_token/* closingParenthesis */.UZ)(query, index + 1));
            for (const at of (0,sql_token/* findOutermost */.UY)(inside, "FROM", "FOR"))
                texts[index + 2 + at] = ",";
        }
    });
    const base = query[0]?.start ?? 0;
    return query.reduce((text, token, index) => text.padEnd(token.start - base) + texts[index], "");
}
function plainText(token) {
    if (token.kind === "quoted")
        return `\`${token.text.replaceAll("`", "_")}\``;
    return token.kind === "string"
        ? `'${token.text.replace(/['\\\r\n]/g, "_").slice(0, token.end - token.start - 2)}'`
        : token.text;
}

// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/state.js


const viewIdentity = ({ name, body }) => body.kind === "query" ? (0,sql_token/* fingerprint */.Rj)(body.statement.tokens) : JSON.stringify([name, body.tables]);
/** What all histories of one review share. */
class SearchState {
    audit;
    drafts = [];
    /** Views that no migration of the history at hand created. */
    outside;
    /** Whether a view is known that is older than the change. */
    declared;
    /** Drafts for the assumed view, which stand only if it turns out that nothing is declared. */
    assumed = [];
    /** Warnings about new views' unknown tables, which another history may yet hold. */
    unresolved = [];
    drops = [];
    /** Merged migrations that cannot be read, and may declare a view. */
    unreadFiles = [];
    clock = 0;
    constructor(audit, links) {
        this.audit = audit;
        this.outside = [...(0,collections/* groupBy */.$z)(links, ({ link }) => viewIdentity(link)).values()]
            .flatMap((alike) => alike.find(({ added }) => !added) ?? alike.slice(-1))
            .map(({ link, added }) => ({ definition: link, added }));
        this.declared = this.outside.some(({ added }) => !added);
    }
    /** A moment after all earlier ones. */
    tick() {
        return ++this.clock;
    }
}

// EXTERNAL MODULE: ./.build/rules/rule.js
var rules_rule = __webpack_require__(6046);
// EXTERNAL MODULE: ./.build/schema/table.js
var schema_table = __webpack_require__(9204);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/common.js



const GUIDE = "https://www.alibabacloud.com/help/en/polardb/polardb-for-mysql/user-guide";
const DDL_PAGE = `${GUIDE}/ddl-change-rules-and-practices`;
const VIEWS_PAGE = `${GUIDE}/automatically-synchronize-data-to-polarsearch-using-autoetl`;
const REBUILD = "Rebuild the view.";
const documented = { basis: "documented", source: DDL_PAGE };
const inferred = { basis: "inferred", source: DDL_PAGE };
const harmless = { ...documented, class: "normal", remedy: "" };
const caveat = { class: "normal", basis: "inferred", warns: true };
const viewLabel = (link) => (link === null ? "any Search View on it" : (0,base_text/* code */.aY)(link));
/** One change, as one view meets it. */
class Subject {
    change;
    reading;
    freed;
    wasEmptied;
    /** `freed`: the columns that the statement drops or renames. */
    constructor(change, reading, freed, 
    /** Whether a DELETE has just removed all rows of the table, or of these partitions. */
    wasEmptied) {
        this.change = change;
        this.reading = reading;
        this.freed = freed;
        this.wasEmptied = wasEmptied;
    }
    get table() {
        return this.change.table;
    }
    say(rule, facts = {}, circumstance) {
        const { link } = this.reading;
        const all = { ...facts, table: (0,base_text/* code */.aY)(this.table.name), view: viewLabel(link) };
        return (0,rules_rule/* makeRuling */.yT)(rule, link, this.change.span, all, circumstance);
    }
    column(name) {
        return { column: (0,base_text/* code */.aY)(`${this.table.name}.${name}`) };
    }
    isRowKey(name) {
        return (0,schema_table/* rowKeys */.d5)(this.table).some((index) => (0,schema_table/* covers */.hU)(index, name));
    }
    /** A view depends on its tables' keys, whether or not it selects them. */
    use(name, column) {
        const use = this.reading.use(name, column);
        return use && this.isRowKey(name) ? { ...use, role: "key" } : use;
    }
    takesReadName(name) {
        const use = this.reading.use(name, undefined);
        return use !== undefined && (use.vacated || this.freed.has(name));
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/columns.js



const unread = {
    when: "The view does not read the column",
    class: "normal",
    basis: "inferred",
    warns: false,
    message: "{view} does not read {column}.",
    remedy: "",
};
const COLUMN_RULES = {
    addColumn: {
        ...harmless,
        id: "search/add-column",
        title: "Add a column",
        message: "{view} keeps syncing, without the new column {column}.",
        remedy: "To search on it, rebuild the view.",
        cases: {
            replaces: {
                when: "It takes the name of a column that the view read",
                class: "disrupted",
                basis: "inferred",
                message: "{column} is a new column under an old name. Its values change with no row events, so {view} keeps the old ones.",
                remedy: "Give the new column another name, or rebuild the view.",
            },
        },
    },
    dropColumn: {
        ...harmless,
        id: "search/drop-column",
        title: "Drop a column",
        warns: true,
        message: "{view} keeps syncing, but old documents keep {column} and new ones get null.",
        remedy: "If the old values must not stay searchable, rebuild the view without it.",
        cases: {
            filter: {
                when: "The view joins, filters or groups by it",
                class: "disrupted",
                basis: "inferred",
                message: "{view} joins, filters or groups by {column}. Once that reads as null, the wrong rows match.",
                remedy: "Rebuild the view without the column first, and drop it afterwards.",
            },
            key: {
                when: "It is part of the view's key",
                class: "disrupted",
                basis: "inferred",
                message: "{view} identifies its documents by {column}, and cannot do without it.",
                remedy: "Rebuild the view on another key first, and drop the column afterwards.",
            },
            unread,
        },
    },
    renameColumn: {
        ...documented,
        id: "search/rename-column",
        title: "Rename a column",
        class: "disrupted",
        message: "Renaming {column} stops {view} from syncing, because a view finds its columns by name.",
        remedy: "Add {to} now and drop {from} later, or rebuild the view.",
        cases: {
            replaces: {
                when: "The new name is that of a column that the view read",
                basis: "inferred",
                message: "{column} takes the name {to}, which {view} reads. Its values change with no row events, so the index keeps the old ones.",
                remedy: REBUILD,
            },
            respelled: {
                ...caveat,
                when: "Only the letter case changes",
                message: "Only the letter case of {column} changes. MySQL ignores that, but {view} may not.",
                remedy: "Check afterwards that the field is still filled.",
            },
            unread,
        },
    },
};
function judgeAddColumn({ after: { name }, duplicate }, subject) {
    const replaces = !duplicate && subject.takesReadName(name);
    return subject.say(COLUMN_RULES.addColumn, subject.column(name), replaces ? "replaces" : undefined);
}
function judgeDropColumn({ name, before }, subject) {
    // The change to the table's own key is a finding already.
    if (subject.isRowKey(name))
        return undefined;
    const role = subject.use(name, before)?.role ?? "unread";
    return subject.say(COLUMN_RULES.dropColumn, subject.column(name), role === "selected" ? undefined : role);
}
function judgeRenameColumn({ name, to, before }, subject) {
    const facts = { ...subject.column(name), from: (0,base_text/* code */.aY)(name), to: (0,base_text/* code */.aY)(to) };
    if (subject.use(name, before))
        return subject.say(COLUMN_RULES.renameColumn, facts, (0,sql_names/* sameName */.q)(name, to) ? "respelled" : undefined);
    return subject.say(COLUMN_RULES.renameColumn, facts, subject.takesReadName(to) ? "replaces" : "unread");
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/databases.js



const DATABASE_RULES = {
    dropTablespace: {
        ...documented,
        id: "search/drop-tablespace",
        title: "DROP TABLESPACE",
        class: "disrupted",
        message: "A Search View cannot see the data of tablespace {tablespace} go, and the statement does not say which tables it held.",
        remedy: "Remove its rows with `DELETE FROM` first, or rebuild the views on its tables. If it is already empty, accept this.",
    },
    dropDatabase: {
        ...inferred,
        id: "search/drop-database",
        title: "Drop a database",
        class: "disrupted",
        message: "Dropping the database {database} stops {view} from syncing, and its rows stay searchable.",
        remedy: "Drop the view first.",
    },
};
function judgeDatabase(change, step, history) {
    if (change.kind === "drop-tablespace")
        history.give((0,rules_rule/* makeRuling */.yT)(DATABASE_RULES.dropTablespace, null, change.span, { tablespace: (0,base_text/* code */.aY)(change.name) }), step);
    else if (change.kind === "drop-database")
        judgeDropDatabase(change, step, history);
    else if (history.withdrawDoubtedDrop({ database: change.database, name: "" }) || !change.guarded)
        history.assumption.newDatabases.add(change.database);
}
function judgeDropDatabase({ database, guarded, tables, span }, step, history) {
    const { registry, assumption } = history;
    const say = (link) => (0,rules_rule/* makeRuling */.yT)(DATABASE_RULES.dropDatabase, link, span, { database: (0,base_text/* code */.aY)(database), view: viewLabel(link) });
    const known = registry.inDatabase(database);
    for (const view of known)
        history.give(say(view.name), step, view);
    if (assumption.newDatabases.has(database))
        return;
    const assumed = step.deferred ? [] : tables.flatMap((table) => assumption.viewOn(table) ?? []);
    for (const view of assumed)
        view.vacated = true;
    const draft = history.giveAssumed(say(null), step, known.length > 0, assumed);
    if (guarded && !history.hasHistory)
        history.doubtDrop({ database, name: "" }, [draft]);
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/keys.js



const KEY_RULES = {
    index: {
        ...harmless,
        id: "search/index",
        title: "Add, drop or change a secondary index",
        message: "{view} does not depend on this index.",
        cases: {
            rowKey: {
                when: "It is a unique key of a table with no primary key",
                class: "disrupted",
                basis: "inferred",
                message: "{table} has no primary key, so {view} tells its rows apart by the unique key {index}, which this removes.",
                remedy: "Keep the key, or rebuild the view on another.",
            },
            nullable: {
                ...caveat,
                when: "A column of such a key becomes nullable",
                message: "{table} has no primary key, so {view} tells its rows apart by {column}. Rows in which that is NULL will share one document.",
                remedy: "Keep the column `NOT NULL`.",
            },
        },
    },
    primaryKey: {
        ...documented,
        id: "search/primary-key",
        title: "Drop or change the primary key",
        class: "disrupted",
        message: "Changing the primary key of {table} stops {view} from syncing, because a view identifies rows by it.",
        remedy: "Add a unique index instead if that is enough, or rebuild the view.",
        cases: {
            added: {
                when: "The table gets its first primary key",
                basis: "inferred",
                message: "Giving {table} a primary key changes how {view} identifies its rows.",
            },
        },
    },
};
function judgeDropIndex({ name, before, after, table }, subject) {
    const losesRowKey = before && !after && (0,schema_table/* rowKeys */.d5)(table).includes(before) && table.presence === "created";
    return subject.say(KEY_RULES.index, { index: (0,base_text/* code */.aY)(name) }, losesRowKey ? "rowKey" : undefined);
}
const judgePrimaryKey = ({ before, after, table }, subject) => subject.say(KEY_RULES.primaryKey, {}, after && !before && table.complete ? "added" : undefined);

// EXTERNAL MODULE: ./.build/sql/print.js
var sql_print = __webpack_require__(4334);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/rows.js



const DELETE_CATCHES = "The DELETE must come first, since afterwards there is nothing left to log. It fires triggers and cascades, keeps AUTO_INCREMENT, and writes every row to the binlog.";
const emptied = {
    ...caveat,
    when: "An unconditional DELETE has just removed the same rows",
    message: "The DELETE before this reaches {view}, but rows written between the two statements would stay in its index.",
    remedy: "Stop writes to {table} while the migration runs.",
};
/** DDL that may remove or replace rows with no row events. */
const ROW_RULES = {
    truncate: {
        ...documented,
        id: "search/truncate",
        title: "TRUNCATE TABLE",
        class: "disrupted",
        message: "Truncating {table} leaves all its rows searchable in {view}, because a view cannot see TRUNCATE.",
        remedy: `Use {deletion} instead, or rebuild the view. ${DELETE_CATCHES}`,
        cases: { emptied },
    },
    dropPartition: {
        ...documented,
        id: "search/drop-partition",
        title: "DROP PARTITION",
        class: "disrupted",
        message: "Dropping a partition of {table} leaves its rows searchable in {view}, because a view cannot see them go.",
        remedy: `Run {deletion} before it, or rebuild the view. ${DELETE_CATCHES}`,
        cases: { emptied },
    },
    truncatePartition: {
        ...documented,
        id: "search/truncate-partition",
        title: "TRUNCATE PARTITION",
        class: "disrupted",
        message: "Truncating a partition of {table} leaves its rows searchable in {view}, because a view cannot see them go.",
        remedy: `Use {deletion} instead, or rebuild the view. ${DELETE_CATCHES}`,
        cases: { emptied },
    },
    exchangePartition: {
        ...documented,
        id: "search/exchange-partition",
        title: "EXCHANGE PARTITION",
        class: "disrupted",
        message: "Exchanging a partition swaps rows of {table} with no row events, so {view} keeps the old ones.",
        remedy: "Move the rows with INSERT and DELETE, or rebuild the view.",
    },
    repairPartition: {
        ...documented,
        id: "search/repair-partition",
        title: "REPAIR PARTITION",
        class: "disrupted",
        message: "Repairing a partition can change rows of {table} with no row events, which {view} cannot see.",
        remedy: REBUILD,
    },
    reorganizePartition: {
        ...harmless,
        id: "search/reorganize-partition",
        title: "REORGANIZE PARTITION",
        message: "{view} keeps syncing: the rows of {table} only move between partitions.",
        cases: {
            losesValues: {
                when: "The new LIST partitions hold fewer values",
                class: "disrupted",
                basis: "inferred",
                message: "No new partition takes {values}, so MySQL deletes those rows of {table} with no row events, and they stay searchable in {view}.",
                remedy: "Keep the values, or delete their rows with `DELETE FROM` first, or rebuild the view.",
            },
            unknownValues: {
                ...caveat,
                when: "The old LIST values are unknown",
                message: "The history does not show the old partitions of {table}. Rows of a value that is left out would stay searchable in {view}.",
                remedy: "Check that the new partitions list every old value.",
            },
        },
    },
    partitionLayout: {
        ...harmless,
        id: "search/partition-layout",
        title: "Partition, repartition, add, merge, analyze, check, optimize or rebuild partitions",
        message: "{view} keeps syncing: no row of {table} changes.",
    },
    importTablespace: {
        ...documented,
        id: "search/import-tablespace",
        title: "IMPORT TABLESPACE",
        class: "disrupted",
        message: "Importing a tablespace replaces rows of {table} with no row events, which {view} cannot see.",
        remedy: "Load the rows with INSERT, or rebuild the view.",
    },
    discardTablespace: {
        ...inferred,
        id: "search/discard-tablespace",
        title: "DISCARD TABLESPACE",
        class: "disrupted",
        message: "Discarding a tablespace removes rows of {table} with no row events, so they stay searchable in {view}.",
        remedy: REBUILD,
    },
};
function judgeRemoval(rule, partitions, subject) {
    const scope = partitions.length > 0 ? ` PARTITION (${partitions.map(sql_print/* quoteIfNeeded */.de).join(", ")})` : "";
    const deletion = (0,base_text/* code */.aY)(`DELETE FROM ${(0,sql_print/* quoteIfNeeded */.de)(subject.table.name)}${scope}`);
    return subject.say(rule, { deletion }, subject.wasEmptied(partitions) ? "emptied" : undefined);
}
const BY_OPERATION = {
    exchange: ROW_RULES.exchangePartition,
    repair: ROW_RULES.repairPartition,
    import: ROW_RULES.importTablespace,
    discard: ROW_RULES.discardTablespace,
};
function judgeStorage(change, subject) {
    if (change.operation === "drop")
        return judgeRemoval(ROW_RULES.dropPartition, change.names, subject);
    if (change.operation === "truncate")
        return judgeRemoval(ROW_RULES.truncatePartition, change.names, subject);
    if (change.operation !== "reorganize")
        return subject.say(BY_OPERATION[change.operation] ?? ROW_RULES.partitionLayout);
    const { lostValues } = change;
    if (!lostValues)
        return subject.say(ROW_RULES.reorganizePartition, {}, "unknownValues");
    const values = (0,base_text/* listed */.KE)(lostValues.map(base_text/* code */.aY));
    return subject.say(ROW_RULES.reorganizePartition, { values }, values ? "losesValues" : undefined);
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/tables.js





const TABLE_RULES = {
    renameTable: {
        ...inferred,
        id: "search/rename-table",
        title: "Rename a table",
        class: "disrupted",
        message: "Renaming {table} stops {view} from syncing, because a view finds its tables by name.",
        remedy: "Keep the name, or rebuild the view.",
        cases: {
            swappedIn: {
                when: "Another table takes the name of one that the view read",
                message: "Another table takes the name {table}. Its rows arrive with no row events, so {view} keeps the old table's.",
                remedy: REBUILD,
            },
            onlineSwap: {
                ...caveat,
                when: "It is the cut-over of gh-ost or pt-online-schema-change, whose inner ALTER is judged on its own",
                message: "This swaps a copy in for {table}, as online schema change tools do. The vendor does not say whether {view} follows such a swap.",
                remedy: "Afterwards, check the view's status and compare its values with the table.",
            },
        },
    },
    dropTable: {
        ...inferred,
        id: "search/drop-table",
        title: "Drop a table",
        class: "disrupted",
        message: "Dropping {table} stops {view} from syncing, and its rows stay searchable.",
        remedy: "Drop the view first, or rebuild it without the table.",
    },
    table: {
        ...harmless,
        id: "search/table-options",
        title: "OPTIMIZE or ANALYZE a table, or change its options, character set or constraints",
        message: "{view} keeps syncing: no column, key or row of {table} changes.",
        cases: {
            blackhole: {
                when: "The engine becomes BLACKHOLE",
                class: "disrupted",
                basis: "inferred",
                message: "The BLACKHOLE engine discards every row of {table} with no row events, so they stay searchable in {view}.",
                remedy: REBUILD,
            },
        },
    },
    expiry: {
        ...inferred,
        ...caveat,
        id: "search/row-expiry",
        title: "A TTL, a lifecycle policy or archiving to OSS",
        message: "Rows that PolarDB expires or archives from {table} are not logged, so they would stay searchable in {view}.",
        remedy: "Remove old rows with `DELETE FROM`, or expire them in the index too.",
    },
    cascade: {
        ...inferred,
        ...caveat,
        id: "search/foreign-key",
        title: "Add a cascading foreign key",
        message: "Rows of {table} that {action} changes are not logged, so {view} will not see it happen.",
        remedy: "Change the child rows in the application, before the parent.",
    },
};
const judgeSwappedIn = (subject) => subject.say(TABLE_RULES.renameTable, {}, "swappedIn");
const judgeOnlineSwap = (subject) => subject.say(TABLE_RULES.renameTable, {}, "onlineSwap");
const judgeForeignKey = ({ after: { cascade } }, subject) => cascade ? subject.say(TABLE_RULES.cascade, { action: (0,base_text/* code */.aY)(cascade) }) : subject.say(TABLE_RULES.table);
const EXPIRING_OPTIONS = { TTL: /./, STORAGE: /^oss$/i, ENGINE: /^(csv|orc)$/i };
function judgeOption({ option: { name, value } }, subject) {
    if (EXPIRING_OPTIONS[name]?.test(value))
        return subject.say(TABLE_RULES.expiry);
    return subject.say(TABLE_RULES.table, {}, name === "ENGINE" && (0,sql_names/* sameName */.q)(value, "BLACKHOLE") ? "blackhole" : undefined);
}
function judgeExpiryCall(step, history) {
    const { node } = step.statement;
    if (node.kind !== "call" || !/^dbms_dlm\.execute/i.test((0,sql_print/* printName */.To)(node.procedure, String)))
        return;
    const facts = { table: "a table with a policy", view: viewLabel(null) };
    history.give((0,rules_rule/* makeRuling */.yT)(TABLE_RULES.expiry, null, step.statement, facts), step);
}

// EXTERNAL MODULE: ./.build/schema/types.js
var types = __webpack_require__(2893);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/compatibility.js

const DOCUMENTED = { verdict: "documented", why: "" };
const compatible = (why = "") => ({ verdict: "compatible", why });
const undecided = (why) => ({ verdict: "undecided", why });
const incompatible = (why) => ({ verdict: "incompatible", why });
const KEEPS_OLD_VALUES = compatible("Existing documents keep any value that the change rounds or cuts.");
const HINGES_ON_MAPPING = undecided("Whether the new values fit depends on the index mapping.");
const isNumber = (family) => family === "integer" || family === "decimal" || family === "float";
const isShortString = (type) => type.name === "char" || type.name === "varchar";
const isUnsupported = (type) => (0,types/* typeFamily */.jp)(type) === "bit" || (0,types/* typeFamily */.jp)(type) === "spatial";
/** What a view that was built for `before` makes of `after`. Undefined when that depends on an unknown `before`. */
function compareTypes(before, after) {
    if (before && isUnsupported(before))
        return compatible("No view can read the old type.");
    if (isUnsupported(after))
        return incompatible("A Search View does not support the new type.");
    if (!before)
        return undefined;
    const from = (0,types/* typeFamily */.jp)(before);
    const to = (0,types/* typeFamily */.jp)(after);
    if (from === to)
        return withinFamily(from, before, after);
    if (from === "binary" || to === "binary")
        return incompatible("Binary and other values are encoded differently.");
    if (isNumber(from) && isNumber(to))
        return undecided("Values may be rounded, lost or refused on the way to the index.");
    if (isNumber(from) || from === "temporal" || to === "temporal") {
        return incompatible("The view goes on converting values as the old type, and fails or writes nonsense.");
    }
    const isLabel = (from === "enum" && isShortString(after)) || (to === "enum" && isShortString(before));
    return isLabel ? compatible() : HINGES_ON_MAPPING;
}
function withinFamily(family, before, after) {
    switch (family) {
        case "integer":
            return integers(before, after);
        case "decimal": {
            const wholeDigits = (type) => (type.length ?? 0) - (type.scale ?? 0);
            const fits = wholeDigits(after) <= wholeDigits(before) && (after.scale ?? 0) <= (before.scale ?? 0);
            return fits ? KEEPS_OLD_VALUES : undecided("Values with more digits may be rounded or arrive as null.");
        }
        case "float":
            return before.name === "float" && after.name === "double"
                ? undecided("The extra precision may be lost.")
                : KEEPS_OLD_VALUES;
        case "temporal":
            return temporals(before, after);
        case "text":
            if (isShortString(before) && isShortString(after)) {
                return before.name === "varchar" && after.name === "varchar" && (0,types/* maxLength */.Ru)(after) > (0,types/* maxLength */.Ru)(before)
                    ? DOCUMENTED
                    : compatible();
            }
            return (0,types/* isLob */.cQ)(before) && (0,types/* maxLength */.Ru)(after) <= (0,types/* maxLength */.Ru)(before)
                ? KEEPS_OLD_VALUES
                : undecided("Longer values may be refused by the index.");
        case "binary":
            return (0,types/* maxLength */.Ru)(after) <= (0,types/* maxLength */.Ru)(before) ? KEEPS_OLD_VALUES : HINGES_ON_MAPPING;
        case "enum": {
            const old = new Set(before.members);
            const kept = after.members?.filter((member) => old.has(member)) ?? [];
            const onlyAdds = kept.length === old.size && kept.every((member, index) => member === before.members?.[index]);
            return onlyAdds
                ? compatible()
                : undecided("Members are removed, renamed or reordered, so values in the index may be stale or misread.");
        }
        default:
            return HINGES_ON_MAPPING;
    }
}
function integers(before, after) {
    if ((0,types/* isBoolean */.Lm)(before) !== (0,types/* isBoolean */.Lm)(after))
        return undecided("TINYINT(1) may be synced as a boolean, where 2 reads as false.");
    const old = (0,types/* integerRange */.As)(before);
    const { min, max } = (0,types/* integerRange */.As)(after);
    if (max > old.max)
        return undecided(`Values above ${old.max.toLocaleString("en-US")} may not fit.`);
    if (min < old.min)
        return undecided(`Values below ${old.min.toLocaleString("en-US")} may not fit.`);
    return before.name === "int" && after.name === "tinyint" ? DOCUMENTED : compatible();
}
function temporals(before, after) {
    if (before.name === after.name) {
        return (after.length ?? 0) <= (before.length ?? 0)
            ? KEEPS_OLD_VALUES
            : undecided("The extra fractions of a second may be lost.");
    }
    return [before, after].every((type) => type.name === "datetime" || type.name === "timestamp")
        ? undecided("Values may shift by the server's time zone, or be refused.")
        : incompatible("The view goes on converting values as the old type, and fails or writes epoch numbers.");
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/types.js








const TYPE_RULES = {
    changeType: {
        ...documented,
        id: "search/change-type",
        title: "Change a column's type",
        class: "type-dependent",
        message: "{column} becomes {after}, and the history does not show its old type. An incompatible type stops {view}.",
        remedy: "Add a `baseline` to the config so that the old type is known, or compare the two yourself.",
        cases: {
            documented: {
                when: "INT to TINYINT, or a longer VARCHAR",
                class: "normal",
                message: "{view} keeps syncing: {column} goes from {before} to the compatible {after}.",
                remedy: "",
            },
            compatible: {
                when: "Every new value fits what held the old type",
                class: "normal",
                basis: "inferred",
                message: "{view} keeps syncing: {column} goes from {before} to the compatible {after}. {why}",
                remedy: "",
            },
            undecided: {
                when: "It depends on the values or the index mapping",
                basis: "inferred",
                message: "{view} was built for {column} as {before}, and it becomes {after}. {why}",
                remedy: "Rebuild the view before such values occur.",
            },
            incompatible: {
                when: "Ordinary values of the new type cannot be converted",
                class: "disrupted",
                basis: "inferred",
                message: "Changing {column} from {before} to {after} breaks {view}. {why}",
                remedy: "Add a column of the new type instead, or rebuild the view.",
            },
            key: {
                when: "A key column changes in a way that is not compatible",
                class: "disrupted",
                basis: "inferred",
                message: "Changing {column} from {before} to {after} changes the key by which {view} identifies its documents. {why}",
                remedy: REBUILD,
            },
            unread: unread,
        },
    },
    generatedColumn: {
        ...inferred,
        id: "search/generated-column",
        title: "Change a generated column's expression",
        class: "disrupted",
        message: "The new expression changes every value of {column} with no row events, so {view} keeps the old ones.",
        remedy: REBUILD,
    },
    columnAttributes: {
        ...harmless,
        id: "search/column-attributes",
        title: "Change a column's position, default, comment, character set, nullability or AUTO_INCREMENT",
        message: "{view} keeps syncing: {column} keeps its name and type.",
    },
};
const shown = (type) => (0,base_text/* code */.aY)((0,base_text/* clip */.$Q)((0,types/* printType */.OC)(type), 80));
function judgeModifyColumn({ name, before, after }, subject) {
    // The rename in the same clause decides.
    if (!(0,sql_names/* sameName */.q)(name, after.name))
        return undefined;
    const column = subject.column(name);
    const use = subject.use(name, before);
    const regenerated = after.generated && before && before.generated?.expression !== after.generated.expression;
    if (use && regenerated)
        return subject.say(TYPE_RULES.generatedColumn, column);
    const previous = (0,schema_table/* knownType */.a6)(before);
    if (previous && (0,types/* sameType */.n6)(previous, after.type)) {
        const loosensKey = before?.nullable === false && after.nullable && subject.isRowKey(name) && !(0,schema_table/* findPrimaryKey */.R5)(subject.table);
        return loosensKey
            ? subject.say(KEY_RULES.index, column, "nullable")
            : subject.say(TYPE_RULES.columnAttributes, column);
    }
    if (!use)
        return subject.say(TYPE_RULES.changeType, column, "unread");
    const facts = { ...column, before: use.type ? shown(use.type) : "its old type", after: shown(after.type) };
    if (use.type && (0,types/* sameType */.n6)(use.type, after.type))
        return subject.say(TYPE_RULES.changeType, { ...facts, why: "That is the type it was built for." }, "compatible");
    const { verdict, why = "" } = compareTypes(use.type, after.type) ?? {};
    return subject.say(TYPE_RULES.changeType, { ...facts, why }, use.role === "key" && verdict === "undecided" ? "key" : verdict);
}

// EXTERNAL MODULE: ./.build/schema/identity.js
var identity = __webpack_require__(9440);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/links/query/binding.js



class TableRead {
    name;
    table;
    columns = new sql_names/* NameMap */.Ks();
    /** It reads columns that the history does not list, in this role. */
    unlisted;
    current;
    vacated = false;
    constructor(name, 
    /** As it was when the view was bound. */
    table) {
        this.name = name;
        this.table = table;
        this.current = name;
        for (const key of (0,schema_table/* rowKeys */.d5)(table).flatMap(schema_table/* indexColumns */.cW))
            this.read(key, "key").implied = true;
    }
    get isKnown() {
        return this.table.presence === "created";
    }
    get mayHaveOtherColumns() {
        return !this.table.complete || !(0,schema_table/* exists */.t2)(this.table);
    }
    /** The column that a written name may mean. */
    find(name) {
        return this.columns.get(name) ?? [...this.columns.values()].find((read) => (0,sql_names/* mayBeSameName */.Wd)(read.name, name));
    }
    read(name, role, column = (0,schema_table/* findColumn */.kn)(this.table, name)) {
        const spelled = column?.name ?? name;
        const read = this.columns.get(name) ?? {
            table: this,
            name: spelled,
            type: (0,schema_table/* knownType */.a6)(column),
            role,
            implied: false,
            current: spelled,
            vacated: false,
        };
        read.implied = false;
        promote(read, role);
        this.columns.set(name, read);
        return read;
    }
}
function promote(read, role) {
    if (role === "key" || read.role === "selected")
        read.role = role;
}
/** What a view's query reads, and where its text says so. */
class Binding {
    lookUp;
    tables = [];
    outputs = [];
    /** The outermost select list, if the query is one plain SELECT. */
    items = [];
    /** Tables of the outermost FROM, with what the query calls them, if more of their columns can simply be selected. */
    extensible = [];
    references = [];
    stars = [];
    mentions = [];
    usings = [];
    unknownColumns = new Set();
    /** Why the query could not be read. */
    problem;
    constructor(lookUp) {
        this.lookUp = lookUp;
    }
    tableNamed(written) {
        const { name, table } = this.lookUp(written);
        let read = this.tables.find((other) => (0,identity/* isSameTable */.j9)(other.name, name));
        if (!read) {
            read = new TableRead(name, table);
            this.tables.push(read);
        }
        return read;
    }
    holdsTable(name) {
        return this.lookUp(name).table.presence === "created";
    }
}
const makeOutput = (name, column) => ({
    name,
    column,
    sources: column ? [column] : [],
    number: undefined,
    others: [],
});

// EXTERNAL MODULE: ./.build/sql/parser/session.js
var parser_session = __webpack_require__(9565);
// EXTERNAL MODULE: ./.build/sql/reserved.js
var reserved = __webpack_require__(8673);
// EXTERNAL MODULE: ./.build/base/source.js
var base_source = __webpack_require__(8741);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/links/query/items.js



/** The names of `a.b.c`, starting at `offset`. */
function dottedNameAt(query, offset) {
    let index = (0,base_source/* indexAt */.G$)(query, offset);
    while (query[index]?.key === "(")
        index++;
    const names = query.slice(index, index + 1);
    for (; query[index + 1]?.key === "."; index += 2)
        names.push(...query.slice(index + 2, index + 3));
    return names;
}
const isDottedName = (tokens) => tokens.length % 2 === 1 && tokens.every((token, index) => (index % 2 === 0 ? (0,sql_token/* isName */.Eo)(token) : token.key === "."));
/** The alias that ends a select item. */
function findAlias(item) {
    const last = item.at(-1);
    const previous = item.at(-2);
    if (!last || !previous)
        return undefined;
    if (previous.key === "AS")
        return last;
    const endsValue = previous.key === ")" || (previous.kind !== "symbol" && !reserved/* RESERVED */.x.has(previous.key));
    return endsValue && (0,sql_token/* isName */.Eo)(last) && !reserved/* RESERVED */.x.has(last.key) && last.key !== "END" ? last : undefined;
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/links/query/opaque.js







const isPlainName = (token) => (0,sql_token/* isName */.Eo)(token) && !reserved/* RESERVED */.x.has(token?.key ?? "");
function readEverything(read) {
    if (read.mayHaveOtherColumns)
        read.unlisted = "selected";
    return read.table.columns.map((column) => makeOutput(column.name, read.read(column.name, "selected", column)));
}
/** Binds a query that the parser could not read, from its tokens alone: every column of every table that it names. */
function bindByTokens(binding, source, query) {
    const qualifiers = findTables(binding, query);
    const everything = binding.tables.flatMap(readEverything);
    const { items, end } = (0,parser_session/* selectList */.fr)(query);
    const bareItems = new Set(items.filter(isDottedName).map((item) => item[0]));
    const listSpan = (0,sql_token/* tokenSpan */.ou)(items.flat());
    query.forEach((token, index) => {
        const isTable = binding.mentions.some((mention) => mention.start === token.start);
        if (!isPlainName(token) ||
            isTable ||
            [".", "AS"].includes(query[index - 1]?.key ?? "") ||
            query[index + 1]?.key === "(")
            return;
        const names = dottedNameAt(query, token.start);
        const column = names.at(-1);
        const owner = [...qualifiers].find(([qualifier, read]) => (0,schema_table/* findColumn */.kn)(read.table, column.text) && (names.length === 1 || (0,sql_names/* sameName */.q)(qualifier, names.at(-2)?.text)));
        if (!owner)
            return;
        const inList = token.start >= listSpan.start && token.end <= listSpan.end;
        const read = owner[1].read(column.text, inList ? "selected" : "filter");
        binding.references.push({
            ...(0,sql_token/* tokenSpan */.ou)(names),
            columnSpan: column,
            read,
            qualifier: owner[0],
            parts: names.length,
            crowded: false,
            bare: bareItems.has(token),
        });
    });
    if (query.some((token) => token.key === "NATURAL"))
        markSharedColumns(binding.tables);
    const outputs = items.map((item) => (item.at(-1)?.key === "*" ? everything : [outputFor(item, binding, source)]));
    binding.outputs = outputs.flat();
    if ((0,sql_token/* findOutermost */.UY)(query, "UNION").length > 0 || end === 0)
        return;
    binding.items = items.map((item, index) => ({
        ...(0,sql_token/* tokenSpan */.ou)(item),
        outputs: outputs[index] ?? [],
        aliased: findAlias(item) !== undefined,
    }));
}
function outputFor(item, binding, source) {
    const alias = findAlias(item);
    const value = alias ? item.slice(0, item.at(-2)?.key === "AS" ? -2 : -1) : item;
    const sources = binding.references
        .filter((reference) => (0,sql_token/* tokensIn */.gF)(value, reference).length > 0)
        .map((reference) => reference.read);
    const name = alias?.text ?? (isDottedName(value) ? (value.at(-1)?.text ?? "") : source.slice((0,sql_token/* tokenSpan */.ou)(value)));
    return { ...makeOutput(name, isDottedName(value) ? sources[0] : undefined), sources };
}
/** A NATURAL JOIN joins on every column name that its tables share. */
function markSharedColumns(tables) {
    for (const read of tables) {
        for (const { name } of read.table.columns) {
            if (tables.some((other) => other !== read && (0,schema_table/* findColumn */.kn)(other.table, name)))
                read.read(name, "filter");
        }
    }
}
/** Returns the tables by what the query calls them. */
function findTables(binding, query) {
    const qualifiers = new Map();
    const commonTables = query.filter((_, index) => query[index + 1]?.key === "AS" && query[index + 2]?.key === "(");
    // The clause that each open parenthesis is in. EXTRACT(x FROM y) has a FROM, but no SELECT before it.
    const clauses = [""];
    query.forEach((token, index) => {
        const previous = query[index - 1]?.key ?? "";
        const clause = clauses.at(-1);
        const expectsTable = clause === "FROM" && ["FROM", "JOIN", "STRAIGHT_JOIN", ",", "("].includes(previous);
        if (token.key === "(")
            clauses.push(expectsTable ? "FROM" : "");
        else if (token.key === ")")
            clauses.pop();
        else if (["SELECT", "WHERE", "GROUP", "HAVING", "ORDER", "WINDOW", "LIMIT"].includes(token.key) ||
            (token.key === "FROM" && clause === "SELECT")) {
            clauses[clauses.length - 1] = token.key;
        }
        else if (expectsTable && isPlainName(token) && query[index + 1]?.key !== "(") {
            const names = dottedNameAt(query, token.start);
            const name = { database: names.length > 1 ? token.text : undefined, name: names.at(-1)?.text ?? "" };
            if (!binding.holdsTable(name) && commonTables.some((common) => (0,sql_names/* sameName */.q)(common.text, name.name)))
                return;
            const after = index + names.length * 2 - 1;
            const alias = query[query[after]?.key === "AS" ? after + 1 : after];
            const read = binding.tableNamed(name);
            binding.mentions.push({ ...(0,sql_token/* tokenSpan */.ou)(names), read, aliased: isPlainName(alias) });
            qualifiers.set(alias && isPlainName(alias) ? alias.text : name.name, read);
        }
    });
    return qualifiers;
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/links/query/resolve.js









/** Keywords that the library reports as columns. */
const NOT_COLUMNS = (0,collections/* wordSet */.dD)("microsecond second minute hour day week month quarter year date time datetime current_date current_time current_timestamp current_user utc_date utc_time utc_timestamp localtime localtimestamp unknown");
const FILTERS = ["where", "groupby", "having", "window", "orderby", "_orderby"];
const syntaxNodes = (value) => Array.isArray(value) ? value.filter(isSyntaxNode) : isSyntaxNode(value) ? [value] : [];
function nodeText(value) {
    if (typeof value === "string")
        return value;
    return isSyntaxNode(value) ? nodeText(value.value ?? value.expr ?? value.column) : undefined;
}
/** Walks the library's tree, because its own lists of tables and columns lose scopes and aliases. */
class Resolver {
    binding;
    source;
    query;
    base;
    usingPlaces;
    constructor(binding, source, query) {
        this.binding = binding;
        this.source = source;
        this.query = query;
        this.base = query[0]?.start ?? 0;
        this.usingPlaces = query.flatMap((token, index) => token.key === "USING" && query[index + 1]?.key === "(" ? index : []);
    }
    resolve(tree) {
        this.binding.outputs = this.union(tree, undefined, "selected", true);
    }
    union(tree, parent, role, outermost = false) {
        const scope = { relations: [], commonTables: new sql_names/* NameMap */.Ks(), aliases: [], parent };
        for (const common of syntaxNodes(tree.with))
            this.commonTable(common, scope, role);
        const outputs = this.select(tree, scope, role, outermost);
        for (let next = tree._next; isSyntaxNode(next); next = next._next) {
            this.select(next, scope, role, false, outputs).forEach((output, index) => {
                outputs[index]?.others.push(output);
                outputs[index]?.sources.push(...output.sources);
            });
        }
        return outputs;
    }
    commonTable(common, scope, role) {
        const name = nodeText(common.name) ?? "";
        const names = syntaxNodes(common.columns).map((column) => nodeText(column) ?? "");
        const body = isSyntaxNode(common.stmt) && isSyntaxNode(common.stmt.ast) ? common.stmt.ast : common.stmt;
        if (common.recursive)
            scope.commonTables.set(name, []);
        const outputs = this.union(body, scope, role);
        scope.commonTables.set(name, outputs.map((output, index) => ({ ...output, name: names[index] ?? output.name })));
    }
    select(tree, parent, role, outermost, unionOutputs = []) {
        const scope = { relations: [], commonTables: new sql_names/* NameMap */.Ks(), aliases: [], parent };
        const conditions = [];
        this.from(tree.from, scope, conditions, role);
        this.walk(conditions, scope, "filter", []);
        const written = outermost ? (0,parser_session/* selectList */.fr)(this.query).items : [];
        const columns = syntaxNodes(tree.columns);
        const items = columns.map((column, index) => this.item(column, scope, role, written.length === columns.length ? written[index] : undefined));
        const outputs = items.flat();
        scope.aliases = [...outputs, ...unionOutputs];
        for (const clause of FILTERS)
            this.walk(tree[clause], scope, "filter", []);
        for (const key of syntaxNodes(isSyntaxNode(tree.groupby) ? tree.groupby.columns : tree.groupby)) {
            for (const read of key.type === "number" ? (outputs[Number(key.value) - 1]?.sources ?? []) : [])
                promote(read, "filter");
        }
        if (outermost && !tree._next && written.length === columns.length) {
            this.binding.items = written.map((tokens, index) => ({
                ...(0,sql_token/* tokenSpan */.ou)(tokens),
                outputs: items[index] ?? [],
                aliased: Boolean(columns[index]?.as),
            }));
            const aggregates = tree.groupby || tree.distinct || JSON.stringify(columns).includes('"aggr_func"');
            if (!aggregates)
                this.binding.extensible = scope.relations.flatMap(({ read, qualifier }) => (read ? { read, qualifier } : []));
        }
        return outputs;
    }
    from(value, scope, conditions, role) {
        for (const entry of syntaxNodes(value)) {
            const left = scope.relations.length;
            const alias = nodeText(entry.as);
            const table = nodeText(entry.table);
            if (table !== undefined)
                scope.relations.push(this.named(entry, table, alias, scope));
            else if (isSyntaxNode(entry.expr) && isSyntaxNode(entry.expr.ast)) {
                const outputs = this.union(entry.expr.ast, entry.prefix ? scope : scope.parent, role);
                scope.relations.push({ qualifier: alias ?? "", read: undefined, outputs, merged: new sql_names/* NameSet */.ap() });
            }
            else if (Array.isArray(entry.expr))
                this.from([...entry.expr, ...syntaxNodes(entry.joins)], scope, conditions, role);
            else if (entry.type !== "dual")
                throw new Error("its FROM clause has a form that is not understood");
            conditions.push(entry.on);
            if (Array.isArray(entry.using))
                this.using(entry.using.map((name) => nodeText(name) ?? ""), scope.relations, left);
        }
    }
    named(entry, table, alias, scope) {
        const database = nodeText(entry.db);
        for (let outer = scope; outer && database === undefined; outer = outer.parent) {
            const outputs = outer.commonTables.get(table);
            if (outputs)
                return { qualifier: alias ?? table, read: undefined, outputs, merged: new sql_names/* NameSet */.ap() };
        }
        const names = this.namesAt(entry);
        const name = names.at(-1)?.text ?? table;
        const read = this.binding.tableNamed({ database, name });
        if (names.length > 0)
            this.binding.mentions.push({ ...(0,sql_token/* tokenSpan */.ou)(names), read, aliased: alias !== undefined });
        return { qualifier: alias ?? name, read, outputs: [], merged: new sql_names/* NameSet */.ap() };
    }
    using(names, relations, left) {
        const pairs = names.map((name) => [relations.slice(0, left), relations.slice(left)].flatMap((side, index) => {
            const relation = side.find((candidate) => has(candidate, name)) ?? side[0];
            if (!relation)
                return [];
            if (index === 1)
                relation.merged.add(name);
            const { column } = this.take(relation, name, "filter");
            return column && relation.read ? { read: column, qualifier: relation.qualifier } : [];
        }));
        const at = this.usingPlaces.findIndex((index) => (0,sql_names/* sameName */.q)(this.query[index + 2]?.text, names[0]));
        const [index] = at < 0 ? [] : this.usingPlaces.splice(at, 1);
        if (index !== undefined)
            this.binding.usings.push({
                ...(0,sql_token/* tokenSpan */.ou)(this.query.slice(index, (0,sql_token/* closingParenthesis */.UZ)(this.query, index + 1) + 1)),
                pairs,
            });
    }
    item(column, scope, role, written) {
        const expression = isSyntaxNode(column.expr) ? column.expr : column;
        const alias = nodeText(column.as);
        if (expression.type === "column_ref" && expression.column === "*")
            return this.star(column, nodeText(expression.table), scope, role);
        if (expression.type === "column_ref") {
            const output = this.reference(expression, scope, role, alias === undefined && (!written || isDottedName(written)));
            return [{ ...output, sources: [...output.sources], others: [...output.others], name: alias ?? output.name }];
        }
        const sources = [];
        this.walk(expression, scope, role, sources);
        const name = alias ?? (written ? this.source.slice((0,sql_token/* tokenSpan */.ou)(written)) : "");
        return [{ name, sources, others: [], ...expressionResult(expression, sources) }];
    }
    star(column, qualifier, scope, role) {
        // EXISTS (SELECT * …) reads no column.
        if (role === "filter")
            return [];
        const relations = scope.relations.filter((relation) => qualifier === undefined || (0,sql_names/* sameName */.q)(relation.qualifier, qualifier));
        const outputs = relations.flatMap((relation) => {
            if (relation.read?.mayHaveOtherColumns)
                relation.read.unlisted ??= role;
            const all = relation.read?.table.columns.map((one) => makeOutput(one.name, relation.read?.read(one.name, role, one))) ??
                relation.outputs;
            return all
                .filter((output) => qualifier !== undefined || !relation.merged.has(output.name))
                .map((output) => ({ output, qualifier: relation.qualifier, direct: relation.read !== undefined }));
        });
        const names = this.namesAt(column);
        const tables = relations.flatMap((relation) => relation.read ?? []);
        if (names.at(-1)?.key === "*")
            this.binding.stars.push({ ...(0,sql_token/* tokenSpan */.ou)(names), outputs, tables, crowded: scope.relations.length > 1 });
        return outputs.map(({ output }) => output);
    }
    walk(value, scope, role, sources) {
        if (!isSyntaxNode(value))
            return;
        if (value.type === "column_ref") {
            if (value.column !== "*")
                sources.push(...this.reference(value, scope, role, false).sources);
        }
        else if (value.type === "select")
            sources.push(...this.union(value, scope, role).flatMap((output) => output.sources));
        else
            for (const [key, child] of Object.entries(value))
                if (key !== "loc")
                    this.walk(child, scope, role, sources);
    }
    reference(node, innermost, role, bare) {
        const names = this.namesAt(node);
        const name = names.at(-1)?.text ?? nodeText(node.column) ?? "";
        const qualifier = nodeText(node.table);
        const sources = [];
        const take = (relation, scope, only) => {
            const output = this.take(relation, name, role);
            const columnSpan = names.at(-1);
            if (only && relation.read && output.column && columnSpan) {
                const crowded = scope.relations.length > 1 || scope !== innermost;
                this.binding.references.push({
                    ...(0,sql_token/* tokenSpan */.ou)(names),
                    columnSpan,
                    read: output.column,
                    qualifier: relation.qualifier,
                    parts: names.length,
                    crowded,
                    bare,
                });
            }
            sources.push(...output.sources);
            return { ...output, name, sources };
        };
        let guess;
        for (let scope = innermost; scope; scope = scope.parent) {
            const candidates = scope.relations.filter((relation) => qualifier === undefined || (0,sql_names/* sameName */.q)(relation.qualifier, qualifier));
            const holder = candidates.find((relation) => has(relation, name));
            if (holder)
                return take(holder, scope, !guess);
            const aliased = qualifier === undefined ? scope.aliases.find((output) => (0,sql_names/* sameName */.q)(output.name, name)) : undefined;
            for (const read of aliased?.sources ?? [])
                promote(read, role);
            if (aliased)
                return aliased;
            const open = candidates.filter(mayHaveMore);
            for (const relation of open)
                guess = take(relation, scope, open.length === 1 && !guess);
        }
        if (guess || (qualifier === undefined && NOT_COLUMNS.has((0,sql_names/* nameKey */.Rc)(name))))
            return guess ?? makeOutput(name, undefined);
        this.binding.unknownColumns.add(qualifier === undefined ? name : `${qualifier}.${name}`);
        // If a column of this name ever appears, the view will read it.
        for (const relation of innermost.relations) {
            if (qualifier === undefined || (0,sql_names/* sameName */.q)(relation.qualifier, qualifier))
                guess = take(relation, innermost, false);
        }
        return guess ?? makeOutput(name, undefined);
    }
    take(relation, name, role) {
        if (relation.read)
            return makeOutput(name, relation.read.read(name, role));
        const output = relation.outputs.find((candidate) => (0,sql_names/* sameName */.q)(candidate.name, name)) ?? makeOutput(name, undefined);
        for (const read of output.sources)
            promote(read, role);
        return output;
    }
    namesAt(node) {
        const offset = isSyntaxNode(node.loc) && isSyntaxNode(node.loc.start) ? node.loc.start.offset : undefined;
        return typeof offset === "number" ? dottedNameAt(this.query, this.base + offset) : [];
    }
}
const has = (relation, name) => relation.read
    ? (0,schema_table/* findColumn */.kn)(relation.read.table, name) !== undefined
    : relation.outputs.some((output) => (0,sql_names/* sameName */.q)(output.name, name));
/** A subquery has no outputs while it recurses, or when it selects `*` of an unknown table. */
const mayHaveMore = (relation) => relation.read?.mayHaveOtherColumns ?? relation.outputs.length === 0;
function expressionResult(expression, sources) {
    const aggregate = expression.type === "aggr_func" ? String(expression.name).toUpperCase() : "";
    const argument = isSyntaxNode(expression.args) && isSyntaxNode(expression.args.expr) ? expression.args.expr : undefined;
    if ((aggregate === "MIN" || aggregate === "MAX") && argument?.type === "column_ref")
        return { column: sources[0], number: undefined };
    const allNumbers = sources.every(({ type }) => type && ["integer", "decimal", "float"].includes((0,types/* typeFamily */.jp)(type)));
    const isArithmetic = expression.type === "binary_expr" && ["+", "-", "*", "/"].includes(String(expression.operator)) && allNumbers;
    const number = aggregate === "COUNT" ? "long" : aggregate === "SUM" || aggregate === "AVG" || isArithmetic ? "double" : undefined;
    return { column: undefined, number };
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/links/bind.js











/** Resolves a view's names against the schema as it is now. */
function bind({ body, database: own }, { schema, database, parse }) {
    const start = () => new Binding((written) => {
        const named = (0,sql_names/* hasPlaceholder */.Kc)(written.database) ? undefined : written.database;
        const name = { database: named ?? own ?? database, name: written.name };
        return { name, table: schema.lookUp(name) };
    });
    let binding = start();
    if (body.kind === "script") {
        const matches = ({ database, name }) => body.patterns.some((pattern) => pattern.table.test(name) && (database === undefined || pattern.database.test(database)));
        const found = body.candidates
            .map((name) => ({ database: undefined, name }))
            .filter((name) => binding.holdsTable(name));
        binding.outputs = (0,collections/* unique */.Am)([...body.tables, ...found, ...(body.patterns.length > 0 ? schema.tables().filter(matches) : [])].map((name) => binding.tableNamed(name))).flatMap(readEverything);
        binding.problem = body.problem;
        return binding;
    }
    const { statement, node } = body;
    body.parsed ??= parse(node.query);
    let problem = "problem" in body.parsed ? body.parsed.problem : undefined;
    try {
        if ("tree" in body.parsed)
            new Resolver(binding, statement.source, node.query).resolve(body.parsed.tree);
    }
    catch (error) {
        problem = error instanceof RangeError ? "it nests too deeply" : (0,errors/* errorMessage */.g)(error);
    }
    if (problem !== undefined) {
        binding = start();
        binding.problem = problem;
        bindByTokens(binding, statement.source, node.query);
    }
    const fields = fieldNames(body, binding);
    binding.outputs.forEach((output, index) => {
        if (!node.columns?.key.some((name) => (0,sql_names/* sameName */.q)(name, fields[index])))
            return;
        for (const read of output.sources)
            promote(read, "key");
    });
    return binding;
}
/** A column list renames the query's outputs. */
const fieldNames = ({ node }, { outputs }) => outputs.map((output, index) => node.columns?.names[index] ?? output.name);
/** What the view names and the history does not hold. */
const unknownNames = (binding) => [
    ...binding.tables.filter((read) => !read.isKnown).map((read) => (0,sql_print/* printName */.To)(read.name, String)),
    ...binding.unknownColumns,
];
/** Why a new view cannot work. */
function findDefect({ body }, binding) {
    const [unknown] = binding.unknownColumns;
    if (unknown !== undefined)
        return `its tables have no column ${(0,base_text/* code */.aY)(unknown)}`;
    for (const { table, columns } of binding.tables) {
        if (table.presence === "dropped")
            return `${(0,base_text/* code */.aY)(table.name)} has been dropped or renamed`;
        if (table.complete && (0,schema_table/* rowKeys */.d5)(table).length === 0)
            return `${(0,base_text/* code */.aY)(table.name)} has no primary or unique key`;
        const reads = binding.problem
            ? binding.references.map(({ read }) => read).filter((read) => read.table.table === table)
            : columns.values();
        for (const { name, type } of reads) {
            if (type && isUnsupported(type))
                return `${(0,base_text/* code */.aY)(`${table.name}.${name}`)} is ${(0,base_text/* code */.aY)((0,types/* printType */.OC)(type))}, which a Search View does not support`;
        }
    }
    if (body.kind !== "query" || !body.node.columns || binding.problem || binding.tables.some((read) => read.unlisted))
        return undefined;
    const { names, key } = body.node.columns;
    if (names.length > 0 && names.length !== binding.outputs.length) {
        return `it lists ${(0,base_text/* count */.U9)(names.length, "column")}, and its query gives ${binding.outputs.length}`;
    }
    const missing = key.find((name) => !fieldNames(body, binding).some((field) => (0,sql_names/* sameName */.q)(field, name)));
    return missing && `its key ${(0,base_text/* code */.aY)(missing)} is not one of its columns`;
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/succession.js


/** `users` for `users_v1`, `users_2` and `users_new`. */
const nameStem = (name) => name.replace(/(?:_v?\d+|_new|_old)$/i, "") || name;
/** `users_v1` gives `users_v2`, or the next number that is free. */
function nextName(name, taken) {
    const [, prefix = `${name}_v`, digits = "1"] = /^(.*_v)(\d{1,9})$/i.exec(name) ?? [];
    for (let number = Number(digits) + 1;; number++) {
        const candidate = prefix + String(number).padStart(digits.length, "0");
        if (!taken.has(candidate))
            return candidate;
    }
}
function replaces(candidate, view) {
    const counterparts = view.binding.tables.map((read) => candidate.binding.tables.find((other) => (0,identity/* mayBeSameTable */.tx)(other.current, read.current)));
    if ((0,sql_names/* sameName */.q)(nameStem(candidate.name), nameStem(view.name)))
        return counterparts.some(Boolean);
    // Under an unrelated name, it must read the same tables and all that is left of the same columns.
    return (candidate.binding.tables.length === counterparts.length &&
        view.binding.tables.every((read, index) => {
            const theirs = [...(counterparts[index]?.columns.values() ?? [])];
            return (counterparts[index] &&
                [...read.columns.values()].every(({ current }) => !current || theirs.some((other) => (0,sql_names/* sameName */.q)(other.current, current))));
        }));
}
/** A later, working view that takes this one's place, and that did not suffer what happened at the moment `at`. */
function findSuccessor(view, at, views) {
    return views.findLast((candidate) => {
        if (candidate === view || candidate.defect || candidate.createdAt < view.createdAt)
            return false;
        const isLater = candidate.createdAt > at;
        const wasSpared = candidate.createdAt > view.createdAt &&
            (0,sql_names/* sameName */.q)(nameStem(candidate.name), nameStem(view.name)) &&
            (candidate.droppedAt ?? at) >= at &&
            !candidate.breaks.some((one) => one.at === at);
        return (isLater || wasSpared) && replaces(candidate, view);
    });
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/views.js








const VIEW_RULES = {
    createView: {
        id: "search/create-view",
        title: "CREATE SEARCH VIEW",
        class: "normal",
        basis: "documented",
        source: VIEWS_PAGE,
        message: "{view} will sync {tables}.",
        remedy: "",
        cases: {
            unworkable: {
                when: "It names an unknown column, a table with no primary or unique key, or a BIT or spatial column",
                class: "disrupted",
                message: "{view} cannot work: {problem}.",
                remedy: "Correct the view or its table.",
            },
            unknownTable: {
                ...caveat,
                when: "The history never created a table that it names",
                message: "{view} names {unknown}, which no migration creates.",
                remedy: "Check the spelling, or add a `baseline` to the config.",
            },
            opaque: {
                ...caveat,
                when: "Its query cannot be read",
                message: "The query of {view} could not be read ({problem}), so it is taken to read every column of {tables}.",
            },
        },
    },
    dropView: {
        ...documented,
        ...caveat,
        id: "search/drop-view",
        title: "DROP SEARCH VIEW",
        message: "Nothing replaces {view}, so searches on its index will go stale.",
        remedy: "Make sure that nothing queries the index any more.",
        cases: {
            succeeded: {
                when: "Another view has taken its place",
                basis: "documented",
                warns: false,
                message: "{successor} takes the place of {view}.",
                remedy: "Switch searches over before this runs.",
            },
        },
    },
};
const VIEW_NOTICES = {
    unknownName: {
        id: "search/unknown-name",
        title: "A view names a table or column that the history lacks",
        level: "warning",
        message: "The Search View {view} names {unknown}, which the migrations do not hold. Changes to what it really reads may go unnoticed: check the spelling, or add a `baseline`.",
    },
    lost: {
        id: "search/lost-view",
        title: "Text that may declare a Search View cannot be read as one",
        level: "warning",
        message: "A Search View may be declared here, but {problem}. {fallback} Correct it, or declare the view in a file of `polardb-search.views`.",
    },
    opaque: {
        id: "search/view-query",
        title: "A view's query cannot be read",
        level: "notice",
        message: "The query of the Search View {view} could not be read ({problem}), so it is taken to read every column of {tables}.",
    },
};
/** Follows the statements that create and drop views. */
function followViews(step, history) {
    const { node } = step.statement;
    for (const name of node.kind === "drop-search-view" ? node.views : [])
        dropView(name, step, history);
    const definition = definitionIn(step);
    if (!definition)
        return;
    const isGuarded = node.kind === "create-search-view" && node.ifNotExists;
    if (!isGuarded || history.registry.live(definition.name).length === 0)
        createView(definition, step, history);
}
/** An edit of a merged migration does not run, so it ends no view. */
const viewsEndedBy = (step, name, { registry }) => step.origin === "edited" ? [] : registry.live(name);
const tableList = ({ tables }) => (0,base_text/* listed */.KE)(tables.map((read) => (0,base_text/* code */.aY)(read.name.name)));
function createView(definition, step, history) {
    const { state, registry, now } = history;
    const isNew = step.origin !== "history";
    for (const old of viewsEndedBy(step, definition.name, history))
        old.droppedAt = now;
    const view = registry.add(definition, isNew ? "change" : "history", now);
    const { binding } = view;
    state.declared ||= !isNew;
    if (binding.tables.some((read) => !read.isKnown))
        state.outside.push({ definition, added: isNew && !state.audit });
    if (!isNew)
        return;
    view.defect = findDefect(definition, binding);
    const facts = {
        view: (0,base_text/* code */.aY)(view.name),
        tables: tableList(binding) || "no table that is known",
        problem: view.defect ?? binding.problem ?? "",
        unknown: (0,base_text/* listed */.KE)(unknownNames(binding).map(base_text/* code */.aY)),
    };
    const circumstance = view.defect
        ? "unworkable"
        : facts.unknown
            ? "unknownTable"
            : binding.problem
                ? "opaque"
                : undefined;
    const draft = history.give((0,rules_rule/* makeRuling */.yT)(VIEW_RULES.createView, view.name, step.statement, facts, circumstance), step, view);
    if (circumstance === "unknownTable")
        state.unresolved.push({ draft, definition });
}
function dropView({ name, start, end }, step, history) {
    const { state } = history;
    const draft = history.give((0,rules_rule/* makeRuling */.yT)(VIEW_RULES.dropView, name, { start, end }, { view: (0,base_text/* code */.aY)(name) }), step);
    for (const view of viewsEndedBy(step, name, history)) {
        if (view.origin !== "file")
            state.outside = state.outside.filter(({ definition }) => definition !== view.definition);
        if (view.origin === "added file")
            continue;
        view.droppedAt = history.now;
        state.drops.push({ draft, view });
    }
}
/** Dropping a view is no loss if another has taken its place. */
function settleDrops({ drops }, views) {
    for (const { draft, view } of drops) {
        const successor = findSuccessor(view, draft.at, views);
        const facts = successor && { view: (0,base_text/* code */.aY)(view.name), successor: (0,base_text/* code */.aY)(successor.name) };
        if (facts)
            Object.assign(draft, (0,rules_rule/* makeRuling */.yT)(VIEW_RULES.dropView, draft.link, draft.span, facts, "succeeded"));
    }
}
const knownTables = ({ binding }) => binding.tables.filter((read) => read.isKnown);
/** Each history binds a view, and a name is unknown only if none of them holds it. */
function settleUnknownNames({ unresolved }, views) {
    return [...(0,collections/* groupBy */.$z)(views, (view) => view.definition)].flatMap(([definition, bound]) => {
        const { binding } = bound.reduce((best, view) => knownTables(view).length > knownTables(best).length ? view : best);
        const holds = (view, name) => knownTables(view).some((read) => name.endsWith(read.name.name)) && !unknownNames(view.binding).includes(name);
        const unknown = unknownNames(binding).filter((name) => !bound.some((view) => holds(view, name)));
        for (const entry of unresolved)
            if (entry.definition === definition)
                entry.draft.withdrawn = unknown.length === 0;
        if (bound.some((view) => view.droppedAt !== undefined || view.origin === "change"))
            return [];
        const { source, start } = definition.place;
        const { problem = "" } = binding;
        if (definition.body.kind === "script" && definition.body.isLost) {
            const isDeclared = views.some((view) => view.definition !== definition && (0,sql_names/* sameName */.q)(view.name, definition.name));
            const fallback = `It is taken to read every column of ${tableList(binding) || "no table that is known"}.`;
            return isDeclared
                ? []
                : [(0,rules_rule/* makeNotice */.rM)(VIEW_NOTICES.lost, source.path, source.lineAt(start), { problem, fallback })];
        }
        const facts = {
            view: (0,base_text/* code */.aY)(definition.name),
            unknown: (0,base_text/* listed */.KE)(unknown.map(base_text/* code */.aY)),
            problem,
            tables: tableList(binding),
        };
        const rules = [
            ...(unknown.length > 0 ? [VIEW_NOTICES.unknownName] : []),
            ...(problem ? [VIEW_NOTICES.opaque] : []),
        ];
        return rules.map((rule) => (0,rules_rule/* makeNotice */.rM)(rule, source.path, source.lineAt(start), facts));
    });
}
const noticeUnreadFiles = ({ unreadFiles }) => unreadFiles.map(({ path, problem }) => (0,rules_rule/* makeNotice */.rM)(VIEW_NOTICES.lost, path, 1, { problem, fallback: "A break of any table gets a warning." }));

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/writes.js



const WRITE_RULES = {
    unlogged: {
        ...inferred,
        id: "search/unlogged-write",
        title: "Write rows with `sql_log_bin = 0`",
        class: "disrupted",
        message: "With `sql_log_bin = 0`, this write to {table} never reaches {view}.",
        remedy: "Leave the binlog on, or rebuild the view.",
        cases: { assumed: { ...caveat, when: "No view is known to read the table" } },
    },
};
function judgeUnloggedWrite(node, step, history) {
    if (step.settings.logsToBinlog || step.temporary)
        return;
    for (const name of node.tables)
        judgeWrittenTable(history.context.schema.lookUp(step.qualify(name)), step, history);
}
function judgeWrittenTable(table, step, history) {
    const say = (link) => {
        const facts = { table: (0,base_text/* code */.aY)(table.name), view: viewLabel(link) };
        return (0,rules_rule/* makeRuling */.yT)(WRITE_RULES.unlogged, link, step.statement, facts, link === null ? "assumed" : undefined);
    };
    const readings = history.registry.readings(table);
    for (const { view } of readings)
        history.give(say(view.name), step, view);
    if (history.assumption.viewOn(table))
        history.giveAssumed(say(null), step, readings.length > 0);
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/rules/index.js








const SEARCH_RULES = [
    COLUMN_RULES,
    TYPE_RULES,
    KEY_RULES,
    ROW_RULES,
    TABLE_RULES,
    DATABASE_RULES,
    WRITE_RULES,
    VIEW_RULES,
].flatMap((topic) => Object.values(topic));
/** What one change does to one view. */
function judgeChange(change, subject) {
    switch (change.kind) {
        case "create-table":
            return undefined;
        case "drop-table":
            return subject.say(TABLE_RULES.dropTable);
        case "rename-table":
            return subject.say(TABLE_RULES.renameTable);
        case "truncate":
            return judgeRemoval(ROW_RULES.truncate, [], subject);
        case "add-column":
            return judgeAddColumn(change, subject);
        case "drop-column":
            return judgeDropColumn(change, subject);
        case "rename-column":
            return judgeRenameColumn(change, subject);
        case "modify-column":
            return judgeModifyColumn(change, subject);
        case "column-attribute":
            return subject.say(TYPE_RULES.columnAttributes, subject.column(change.name));
        case "primary-key":
            return judgePrimaryKey(change, subject);
        case "drop-index":
            return judgeDropIndex(change, subject);
        case "add-index":
        case "alter-index":
            return subject.say(KEY_RULES.index);
        case "add-foreign-key":
            return judgeForeignKey(change, subject);
        case "table-option":
            return judgeOption(change, subject);
        case "lifecycle-policy":
            return subject.say(TABLE_RULES.expiry);
        case "tablespace":
        case "partition":
            return judgeStorage(change, subject);
        case "other":
            return subject.say(TABLE_RULES.table);
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/assumed.js



/** A view that may exist on a table that is older than the change, and would read all of it. */
class AssumedView {
    table;
    link = null;
    vacated = false;
    drafts = [];
    /** The table's name now. */
    current;
    /** The old name of each renamed column, by its new one. */
    oldNames = new sql_names/* NameMap */.Ks();
    newColumns = new sql_names/* NameSet */.ap();
    vacatedColumns = new sql_names/* NameSet */.ap();
    firstTypes = new sql_names/* NameMap */.Ks();
    constructor(table) {
        this.table = table;
        this.current = table;
    }
    use(name, column) {
        if (this.newColumns.has(name))
            return undefined;
        const type = this.firstTypes.has(name) ? this.firstTypes.get(name) : (0,schema_table/* knownType */.a6)(column);
        return { role: "selected", type, vacated: this.vacatedColumns.has(name) };
    }
    /** Names are freed before any is taken, since one statement may do both in either order. */
    advance(changes) {
        const renames = changes.filter((change) => change.kind === "rename-column");
        const moves = renames.filter(({ name, to }) => !(0,sql_names/* sameName */.q)(name, to));
        const oldNames = renames
            .filter(({ name }) => !this.newColumns.has(name))
            .map(({ name, to }) => ({ to, old: this.oldNames.get(name) ?? name }));
        for (const change of changes) {
            if (change.kind === "modify-column" && !this.firstTypes.has(change.name))
                this.firstTypes.set(change.name, (0,schema_table/* knownType */.a6)(change.before));
        }
        for (const { name } of [...moves, ...changes.filter((change) => change.kind === "drop-column")]) {
            if (!this.newColumns.delete(name))
                this.vacatedColumns.add(name);
            this.oldNames.delete(name);
        }
        for (const { to, old } of oldNames)
            this.oldNames.set(to, old);
        const added = changes.flatMap((change) => change.kind === "add-column" && !change.duplicate ? change.after.name : []);
        for (const name of [...added, ...moves.map(({ to }) => to)])
            if (!this.vacatedColumns.has(name))
                this.newColumns.add(name);
    }
}
/** With nothing declared, every table is taken to be synced, except what the change itself creates. */
class Assumption {
    /** Every assumed view that a verdict was given for. */
    judged = new Set();
    newDatabases = new sql_names/* NameSet */.ap();
    views = new identity/* TableMap */.J3();
    moved = new identity/* TableMap */.J3();
    startChange() {
        this.views.clear();
        this.moved.clear();
        this.newDatabases.clear();
    }
    viewOn(table) {
        const known = this.views.get(table);
        if (known)
            return known === "new" ? undefined : known;
        const view = new AssumedView({ database: table.database, name: table.name });
        this.views.set(table, view);
        return view;
    }
    /** The view on a table that has given up this name. */
    vacatedAt(name) {
        const view = this.views.resolve(name);
        return view !== "new" && view?.vacated ? view : undefined;
    }
    markNew(table) {
        this.views.set(table, "new");
    }
    /** Takes the changes that one statement makes to one table. */
    advance(changes) {
        const [first] = changes;
        if (!first)
            return;
        if (first.kind === "create-table") {
            if (!first.existed && !this.vacatedAt(first.table))
                this.markNew(first.table);
            return;
        }
        const own = this.viewOn(first.table);
        const view = own ?? this.moved.get(first.table);
        view?.advance(changes);
        for (const change of changes) {
            if (own && (change.kind === "drop-table" || change.kind === "rename-table"))
                own.vacated = true;
            if (change.kind !== "rename-table")
                continue;
            if (view) {
                view.current = change.to;
                this.moved.set(change.to, view);
            }
            if (!this.vacatedAt(change.to))
                this.markNew(change.to);
        }
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/deletions.js


const movesRows = (change) => change.kind === "rename-table" ||
    (change.kind === "partition" && change.operation !== "drop" && change.operation !== "truncate");
/** The tables and partitions that a logged DELETE has emptied, with no write since. */
class Deletions {
    /** For each DELETE, the partitions that it names. */
    emptied = new identity/* TableMap */.J3();
    forget() {
        this.emptied.clear();
    }
    observe({ statement: { node }, settings, qualify, conditional, changes, unread, temporary }) {
        if (node.kind === "write" && node.verb === "DELETE") {
            const isLogged = settings.logsToBinlog && !settings.logsStatements;
            if (!node.tables[0] || !node.empties || !isLogged || conditional || temporary)
                return;
            const table = qualify(node.tables[0]);
            this.emptied.set(table, [...(this.emptied.get(table) ?? []), node.empties]);
        }
        else if (["write", "rollback", "call"].includes(node.kind) || unread || changes.some(movesRows)) {
            // A trigger can carry any write to any table.
            this.forget();
        }
    }
    /** The DELETE must have named the table just as this step does, or it may have meant another. */
    covers({ statement: { node }, qualify }, table, partitions) {
        const deletions = ("table" in node && this.emptied.get(qualify(node.table))) || [];
        if (deletions.some((names) => names.length === 0))
            return true;
        const emptied = new sql_names/* NameSet */.ap(deletions.flat());
        const wanted = partitions.length > 0 ? partitions : (table.partitioning?.partitions.map(({ name }) => name) ?? []);
        return wanted.length > 0 && wanted.every((name) => emptied.has(name));
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/view.js



/** One Search View in one history: what it was bound to, and what has happened to that since. */
class SearchView {
    definition;
    binding;
    schema;
    origin;
    createdAt;
    /** On the statements under review. */
    drafts = [];
    /** Columns that the change adds to its tables. */
    newColumns = [];
    droppedAt;
    /** Why it could never work. */
    defect;
    later = new Map();
    constructor(definition, binding, schema, origin, createdAt) {
        this.definition = definition;
        this.binding = binding;
        this.schema = schema;
        this.origin = origin;
        this.createdAt = createdAt;
    }
    get name() {
        return this.definition.name;
    }
    /** The drafts that call for a rebuild, or may. */
    get harms() {
        return this.drafts.filter((draft) => !draft.withdrawn && ["disrupted", "type-dependent"].includes(draft.class));
    }
    get breaks() {
        return this.harms.filter((draft) => draft.class === "disrupted");
    }
    tableUse(read) {
        return {
            link: this.name,
            vacated: read.vacated,
            use: (name, column) => {
                const use = read.find(name);
                if (use || !read.unlisted || this.later.get(read)?.has(name))
                    return use;
                return { role: read.unlisted, type: (0,schema_table/* knownType */.a6)(column), vacated: false };
            },
        };
    }
    /** Takes the changes that one statement makes to one table, so that a rebuild knows where everything went. */
    advance(changes, reviewed) {
        const [first] = changes;
        for (const read of first ? this.binding.tables : []) {
            if (first && (0,identity/* mayBeSameTable */.tx)(read.current, first.table))
                this.follow(read, changes, reviewed);
            // The view reads whatever has the name.
            const takesName = changes.some((change) => change.kind === "create-table"
                ? (0,identity/* mayBeSameTable */.tx)(change.table, read.name)
                : change.kind === "rename-table" && (0,identity/* mayBeSameTable */.tx)(change.to, read.name));
            if (takesName)
                read.current = read.name;
        }
    }
    follow(read, changes, reviewed) {
        const later = this.later.get(read) ?? new sql_names/* NameSet */.ap();
        this.later.set(read, later);
        const byCurrentName = (0,sql_names/* groupByName */.mV)(read.columns.values(), ({ current }) => current);
        const arrivals = [];
        for (const change of changes) {
            if (change.kind === "drop-table" || change.kind === "rename-table")
                read.vacated = true;
            if (change.kind === "rename-table")
                read.current = { database: change.to.database, name: change.to.name };
            if (change.kind === "add-column" && !change.duplicate) {
                arrivals.push(change.after.name);
                if (reviewed && !read.columns.has(change.after.key))
                    this.newColumns.push({ read, name: change.after.name });
            }
            if (change.kind !== "drop-column" && change.kind !== "rename-column")
                continue;
            const column = byCurrentName.get(change.name)?.at(-1) ??
                (read.unlisted && !later.has(change.name) ? read.read(change.name, read.unlisted) : undefined);
            const to = change.kind === "rename-column" ? change.to : undefined;
            if (column) {
                column.vacated ||= !(0,sql_names/* sameName */.q)(to, change.name);
                column.current = to;
            }
            else if (to !== undefined)
                arrivals.push(to);
        }
        for (const name of arrivals) {
            const column = read.columns.get(name);
            if (column)
                column.current = name;
            else
                later.add(name);
        }
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/registry.js





/** The views of one history, found by the tables that they read. */
class Registry {
    context;
    state;
    views = [];
    byTable = new identity/* TableMap */.J3();
    constructor(context, state) {
        this.context = context;
        this.state = state;
    }
    add(definition, origin, at) {
        const view = new SearchView(definition, bind(definition, this.context), this.context.schema, origin, at);
        this.views.push(view);
        for (const read of view.binding.tables)
            this.file(read.name, view);
        return view;
    }
    file(table, view) {
        this.byTable.set(table, (this.byTable.get(table) ?? new Set()).add(view));
    }
    live(name) {
        return this.views.filter((view) => view.droppedAt === undefined && (0,sql_names/* sameName */.q)(view.name, name));
    }
    /** The live views that know a table by this name. */
    readings(table) {
        return this.near(table).flatMap((view) => {
            const read = view.binding.tables.find(({ name }) => (0,sql_names/* mayBeSameName */.Wd)(name.name, table.name) && (0,identity/* mayBeSameDatabase */.Ux)(name.database, table.database));
            return read ? { view, read } : [];
        });
    }
    inDatabase(database) {
        const reads = (view) => view.binding.tables.some((read) => (0,identity/* mayBeSameDatabase */.Ux)(read.name.database, database));
        return this.views.filter((view) => view.droppedAt === undefined && reads(view));
    }
    /** Takes the changes that one statement makes to one table. */
    advance(changes, reviewed) {
        const [first] = changes;
        if (!first)
            return;
        const to = changes.findLast((change) => change.kind === "rename-table")?.to;
        for (const view of (0,collections/* unique */.Am)([...this.near(first.table), ...(to ? this.near(to) : [])])) {
            view.advance(changes, reviewed);
            if (to)
                this.file(to, view);
            if (view.origin === "file" || view.origin === "added file")
                this.rebind(view, reviewed);
        }
    }
    near(table) {
        return (0,collections/* unique */.Am)(this.byTable.matching(table).flatMap((views) => [...views])).filter((view) => view.droppedAt === undefined);
    }
    /** A view from a file has no place in the history. It dates from the start of the review, or from when all that it reads exists. */
    rebind(view, reviewed) {
        const missing = unknownNames(view.binding).length;
        const followsHistory = !reviewed && view.breaks.length === 0;
        if (missing === 0 && !followsHistory)
            return;
        const binding = bind(view.definition, this.context);
        const known = (tables) => tables.filter((read) => read.isKnown).length;
        const stillMissing = unknownNames(binding).length;
        if (!followsHistory && stillMissing >= missing && known(binding.tables) <= known(view.binding.tables))
            return;
        view.binding = binding;
        view.newColumns.length = 0;
        if (stillMissing > 0 || !reviewed || !(this.state.audit || view.origin === "added file"))
            return;
        for (const draft of view.drafts)
            draft.withdrawn = true;
        view.createdAt = this.state.tick();
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/history.js




/** The views of one history, known and assumed, and the verdicts on them. */
class WatchedHistory {
    context;
    state;
    registry;
    assumption = new Assumption();
    deletions = new Deletions();
    /** Tables that this file is the first to name. A dump makes one for each view, and drops it again. */
    standIns = new identity/* TableMap */.J3();
    /** The moment of the step at hand. */
    now = 0;
    /** Whether any DDL came before the change. */
    hasHistory = false;
    sawDdl = false;
    /** Until they are bound. */
    outside;
    /** Drafts on a `DROP … IF EXISTS`, which fall if the same file goes on to create the table or database. */
    doubtedDrops = new identity/* TableMap */.J3();
    constructor(context, state) {
        this.context = context;
        this.state = state;
        this.registry = new Registry(context, state);
        this.outside = [...state.outside];
    }
    startFile(reviewed) {
        // In an audit, each file is a change of its own.
        if (this.state.audit)
            this.assumption.startChange();
        if (this.state.audit || this.outside)
            this.hasHistory = this.sawDdl;
        if (reviewed)
            this.bindOutsideViews();
        this.deletions.forget();
        this.doubtedDrops.clear();
        this.standIns.clear();
    }
    startStep({ changes }) {
        this.now = this.state.tick();
        this.sawDdl ||= changes.length > 0;
    }
    bindOutsideViews() {
        const { registry, outside = [] } = this;
        const [before, after] = [this.now, this.state.tick()];
        this.outside = undefined;
        for (const { definition, added } of outside) {
            if (added)
                registry.add(definition, "added file", after);
            // A migration's own CREATE SEARCH VIEW knows better when the view was made.
            else if (registry.live(definition.name).length === 0)
                registry.add(definition, "file", before);
        }
    }
    /** What has run already gets no verdict, and what is deferred leaves no mark on the view. */
    give(ruling, step, view) {
        const draft = { ...ruling, step: step.id, at: this.now };
        if (step.origin === "history")
            return draft;
        this.state.drafts.push(draft);
        if (!step.deferred)
            view?.drafts.push(draft);
        return draft;
    }
    giveAssumed(ruling, step, touchesKnownView, views = []) {
        const draft = this.give(ruling, step);
        this.state.assumed.push({ draft, touchesKnownView, declaredByThen: this.state.declared });
        for (const view of step.deferred || draft.class === "normal" ? [] : views) {
            view.drafts.push(draft);
            this.assumption.judged.add(view);
        }
        return draft;
    }
    doubtDrop(name, drafts) {
        if (drafts.length > 0)
            this.doubtedDrops.set(name, drafts);
    }
    withdrawDoubtedDrop(name) {
        const drafts = this.doubtedDrops.get(name);
        for (const draft of drafts ?? [])
            draft.withdrawn = true;
        this.doubtedDrops.delete(name);
        return drafts !== undefined;
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/runbook/mapping.js

// The default date format refuses MySQL's "2024-01-02 03:04:05".
const DATE_FORMAT = "yyyy-MM-dd HH:mm:ss[.SSSSSS][.SSSSS][.SSSS][.SSS][.SS][.S][X]||strict_date_optional_time||epoch_millis";
const KEYWORD = { type: "keyword" };
// A term of more than 32,766 bytes rejects the whole document, and the limit counts characters of up to four bytes.
const TEXT = { type: "text", fields: { keyword: { type: "keyword", ignore_above: 8191 } } };
/** A field that takes every value of the type, on OpenSearch 1 as well as later. */
function fieldFor(type) {
    if (!type)
        return TEXT;
    switch ((0,types/* typeFamily */.jp)(type)) {
        case "integer": {
            // TINYINT(1) may arrive as 1 or as true.
            const bits = (0,types/* integerBits */.Rq)(type) + (type.unsigned ? 1 : 0);
            return (0,types/* isBoolean */.Lm)(type) || bits > 64 ? KEYWORD : { type: bits > 32 ? "long" : "integer" };
        }
        case "decimal":
            return (type.length ?? 0) <= 15 ? { type: "double" } : KEYWORD;
        case "float":
            return { type: type.name };
        case "temporal":
            if (type.name === "time")
                return KEYWORD;
            return type.name === "year" ? { type: "integer" } : { type: "date", format: DATE_FORMAT };
        case "enum":
        case "set":
            return KEYWORD;
        case "json":
            return { type: "text" };
        case "binary":
            return { type: "binary" };
        default:
            return TEXT;
    }
}
/** An index name is lower case, at most 255 bytes, and free of some punctuation. */
function indexName(view) {
    const characters = [
        ...view
            .toLowerCase()
            .replace(/[\s\p{Cc}\\/*?"<>|,#:%]/gu, "_")
            .replace(/^[_+-]+/, ""),
    ];
    while (Buffer.byteLength(characters.join("")) > 255)
        characters.shift();
    return characters.join("") || "index";
}
/** One field a line. */
function createIndexRequest(index, fields) {
    const inline = (field) => JSON.stringify(field, null, 1).replace(/\n\s*/g, " ");
    const lines = [...new Map(fields)].map(([name, field]) => `      ${JSON.stringify(name)}: ${inline(field)}`);
    return `PUT ${index}\n{\n  "mappings": {\n    "properties": {\n${lines.join(",\n")}\n    }\n  }\n}`;
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/runbook/rewrite.js






const dotted = (qualifier, name) => (0,sql_print/* printName */.To)({ database: qualifier, name }, sql_print/* quoteIfNeeded */.de);
/** Edits a view's own query so that it runs on the schema as it is now, and keeps its field names. */
class QueryRewriter {
    view;
    source;
    /** What no edit can stand in for. The query has a placeholder for each. */
    gaps = new Set();
    /** Outputs that the new query no longer gives. */
    omitted = new Set();
    constructor(view, source) {
        this.view = view;
        this.source = source;
    }
    tableNow(read) {
        return this.view.schema.lookUp(read.current);
    }
    columnNow(read) {
        return read.current === undefined ? undefined : (0,schema_table/* findColumn */.kn)(this.tableNow(read.table), read.current);
    }
    /** `extras` are further select items. */
    edits(extras) {
        const { items, references, stars, mentions, usings } = this.view.binding;
        for (const output of items.flatMap((item) => item.outputs)) {
            const { column } = output;
            if (column && column.role === "selected" && this.isGone(column) && !this.comesFromSubquery(output))
                this.omitted.add(output);
        }
        const edits = [
            ...references.flatMap((reference) => this.reference(reference)),
            ...stars.flatMap((star) => this.star(star)),
            ...mentions.flatMap((mention) => this.mention(mention)),
            ...usings.flatMap((using) => this.using(using)),
        ];
        const [first] = items;
        const last = items.at(-1);
        if (!first || !last)
            return edits;
        let list = "";
        items.forEach((item, index) => {
            if (item.outputs.length > 0 && item.outputs.every((output) => this.omitted.has(output)))
                return;
            const text = (0,base_source/* edited */.oh)(this.source, item, edits);
            const isNamedByText = !item.aliased &&
                item.outputs.length === 1 &&
                item.outputs[0]?.name === this.source.slice(item) &&
                !references.some((one) => one.bare && one.start === item.start);
            const separator = list === "" ? "" : this.source.text.slice(items[index - 1]?.end, item.start);
            list +=
                separator +
                    text +
                    (isNamedByText && text !== this.source.slice(item) ? ` AS ${(0,sql_print/* quoteIfNeeded */.de)(this.source.slice(item))}` : "");
        });
        return [{ start: first.start, end: last.end, text: [list, ...extras].filter(Boolean).join(", ") }, ...edits];
    }
    comesFromSubquery(output) {
        return this.view.binding.stars.some((star) => star.outputs.some((one) => one.output === output && !one.direct) && !this.isStale(star));
    }
    isGone(read) {
        const column = this.columnNow(read);
        return read.current === undefined || (column !== undefined && isUnsupported(column.type));
    }
    gap(name) {
        this.gaps.add(name);
        return `<replacement for ${name}>`;
    }
    expressionFor(read, qualifier) {
        if (!this.isGone(read))
            return dotted(qualifier, read.current ?? read.name);
        return read.role === "selected" ? "NULL" : this.gap(read.name);
    }
    keepingName(read, value, name) {
        return read.current === read.name && !this.isGone(read) ? value : `${value} AS ${(0,sql_print/* quoteIfNeeded */.de)(name)}`;
    }
    reference(reference) {
        const { read, qualifier, parts, crowded, bare, start, end } = reference;
        const { tables, usings } = this.view.binding;
        const holders = tables.filter((table) => (0,schema_table/* findColumn */.kn)(this.tableNow(table), read.current ?? ""));
        const isMerged = usings.some(({ pairs }) => pairs.flat().some((side) => side.read === read));
        const isAmbiguous = parts === 1 && crowded && holders.length > 1 && !(isMerged && read.current === read.name);
        const tableMoved = parts === 3 && !(0,identity/* mayBeSameTable */.tx)(read.table.current, read.table.name);
        if (read.current === read.name && !this.isGone(read) && !isAmbiguous && !tableMoved)
            return [];
        const value = this.expressionFor(read, parts > 1 || isAmbiguous ? qualifier : undefined);
        return [{ start, end, text: bare ? this.keepingName(read, value, read.name) : value }];
    }
    isStale(star) {
        return star.tables.some((read) => {
            const now = this.tableNow(read).columns;
            const differs = (column, index) => column.name !== read.table.columns[index]?.name || isUnsupported(column.type);
            return (read.isKnown && (0,schema_table/* exists */.t2)(this.tableNow(read)) && (now.length !== read.table.columns.length || now.some(differs)));
        });
    }
    /** `*` would now mean other columns, so it is spelled out as it was. */
    star(star) {
        if (!this.isStale(star))
            return [];
        const items = star.outputs
            .filter(({ output }) => !this.omitted.has(output))
            .map(({ output, qualifier, direct }) => {
            const prefix = star.crowded ? qualifier : undefined;
            const read = direct ? output.column : undefined;
            return read
                ? this.keepingName(read, this.expressionFor(read, prefix), output.name)
                : dotted(prefix, output.name);
        });
        return [{ start: star.start, end: star.end, text: items.join(", ") }];
    }
    mention({ read, aliased, start, end }) {
        const { references, stars, tables } = this.view.binding;
        const isDropped = !(0,schema_table/* exists */.t2)(this.tableNow(read));
        if (!isDropped && (0,identity/* mayBeSameTable */.tx)(read.current, read.name))
            return [];
        const isQualifier = tables.length > 1 || references.some((one) => one.parts > 1) || stars.some((star) => star.end - star.start > 1);
        const staysUnqualified = read.current.database === read.name.database &&
            !this.view.definition.place.source.slice({ start, end }).includes(".");
        const database = staysUnqualified ? undefined : read.current.database;
        const name = isDropped ? this.gap(read.name.name) : dotted(database, read.current.name);
        return [{ start, end, text: aliased || !isQualifier ? name : `${name} AS ${(0,sql_print/* quoteIfNeeded */.de)(read.name.name)}` }];
    }
    using({ pairs, start, end }) {
        if (pairs.flat().every(({ read }) => (0,sql_names/* sameName */.q)(read.current, read.name)))
            return [];
        const conditions = pairs.map((pair) => pair.length === 2
            ? pair.map(({ read, qualifier }) => this.expressionFor(read, qualifier)).join(" = ")
            : this.gap("USING"));
        return [{ start, end, text: `ON ${conditions.join(" AND ")}` }];
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/runbook/replacement.js











const UNKNOWN_COLUMNS = "The history does not show every column: add the missing fields, and check those mapped as `text`.";
const keyColumns = (table) => (0,schema_table/* rowKeys */.d5)(table).slice(0, 1).flatMap(schema_table/* indexColumns */.cW);
function keyNotes(tables) {
    const keyless = tables.filter((table) => table.complete && (0,schema_table/* rowKeys */.d5)(table).length === 0);
    return keyless.map((table) => `${(0,base_text/* code */.aY)(table.name)} needs a primary or unique key first.`);
}
const leftOut = (names) => names.length > 0
    ? [`It leaves out ${(0,base_text/* listed */.KE)(names.map(base_text/* code */.aY))}: a view cannot read a dropped, BIT or spatial column.`]
    : [];
/** Undefined when none of the view's tables is left. */
function replacementFor(view, withNewColumns) {
    const { binding, definition } = view;
    const { body } = definition;
    const rewriter = new QueryRewriter(view, definition.place.source);
    const tables = binding.tables.map((read) => rewriter.tableNow(read));
    if (tables.length > 0 && !tables.some(schema_table/* exists */.t2))
        return undefined;
    const replacement = {
        preamble: definition.options,
        use: undefined,
        definition: undefined,
        query: undefined,
        fields: [],
        indexNotes: tables.every((table) => table.complete) ? [] : [UNKNOWN_COLUMNS],
        viewNotes: keyNotes(tables),
    };
    if (body.kind === "query")
        describeQuery(replacement, view, body, withNewColumns);
    else
        replacement.fields = tables.flatMap((table) => usable(table).map((column) => [column.name, fieldFor((0,schema_table/* knownType */.a6)(column))]));
    return replacement;
}
const usable = (table) => table.columns.filter((column) => !isUnsupported(column.type));
function describeQuery(replacement, view, body, withNewColumns) {
    const { binding, definition } = view;
    const { node, statement } = body;
    const { source } = statement;
    const rewriter = new QueryRewriter(view, source);
    const names = fieldNames(body, binding);
    const extras = extraColumns(view, rewriter, names, withNewColumns);
    const edits = rewriter.edits(extras.map((extra) => extra.item));
    const kept = binding.outputs.flatMap((output, index) => rewriter.omitted.has(output) ? [] : { output, name: names[index] ?? "" });
    const fields = [
        ...kept.map(({ output, name }) => ({
            name,
            column: output.column && rewriter.columnNow(output.column),
            field: outputField(output, rewriter),
        })),
        ...extras.map(({ name, column }) => ({ name, column, field: fieldFor((0,schema_table/* knownType */.a6)(column)) })),
    ];
    edits.push(...columnListEdit(view, body, rewriter, fields));
    // A flattened JSON field arrives as an object, which no mapping of ours would take.
    const options = [...definition.options, source.slice(statement)].join("\n");
    const flattened = /sink\.json-flatten\.fields\W+([^'"\\]+)/.exec(options)?.[1]?.split(/\s*[,;]\s*/) ?? [];
    const isFlattened = (name) => flattened.some((other) => (0,sql_names/* sameName */.q)(other, name));
    replacement.fields = fields
        .filter(({ name, column }) => !(isFlattened(name) && column?.type.name === "json"))
        .map(({ name, field }) => [name, field]);
    if (replacement.fields.length < fields.length)
        replacement.indexNotes.push(`Copy the mapping of the flattened ${(0,base_text/* listed */.KE)(flattened.map(base_text/* code */.aY))} from the old index.`);
    const guessed = kept.filter(({ output }) => !output.column && !output.number).map(({ name }) => (0,base_text/* code */.aY)(name));
    if (guessed.length > 0)
        replacement.indexNotes.push(`Check the mapping of ${(0,base_text/* listed */.KE)(guessed)}: an expression's type is not worked out.`);
    const unqualified = binding.mentions.find((mention) => !source.slice(mention).includes("."))?.read.name.database;
    replacement.use = unqualified && `USE ${(0,sql_print/* quoteIfNeeded */.de)(unqualified)};`;
    replacement.definition = (0,base_source/* edited */.oh)(source, { start: node.view.end, end: (0,sql_token/* tokenSpan */.ou)(statement.tokens).end }, edits);
    replacement.query = (0,base_source/* edited */.oh)(source, (0,sql_token/* tokenSpan */.ou)(node.query), edits);
    replacement.viewNotes.push(...leftOut([...rewriter.omitted].map((output) => output.name)));
    if (rewriter.gaps.size > 0)
        replacement.viewNotes.push(`Edit it first: the query needs ${(0,base_text/* listed */.KE)([...rewriter.gaps].map(base_text/* code */.aY))}, and no longer has it.`);
    if (binding.problem)
        replacement.viewNotes.push("The old query could not be parsed, so check these edits.");
}
function outputField(output, rewriter) {
    const own = output.number
        ? { type: output.number }
        : fieldFor((0,schema_table/* knownType */.a6)(output.column && rewriter.columnNow(output.column)));
    return output.others.every((other) => outputField(other, rewriter).type === own.type) ? own : TEXT;
}
/** Columns to select as well: those of a new key, and on request those that the change adds. */
function extraColumns(view, rewriter, names, withNewColumns) {
    const { extensible, outputs, tables } = view.binding;
    const taken = new sql_names/* NameSet */.ap(names);
    return extensible.flatMap(({ read, qualifier }) => {
        const table = rewriter.tableNow(read);
        const keyChanged = tables.length === 1 && !(0,collections/* sameItems */.Hb)(keyColumns(table), keyColumns(read.table));
        const added = withNewColumns ? view.newColumns.filter((one) => one.read === read).map((one) => one.name) : [];
        const selected = new sql_names/* NameSet */.ap(outputs.flatMap(({ column }) => (column?.table === read ? (column.current ?? []) : [])));
        return [...(keyChanged ? keyColumns(table) : []), ...added].flatMap((wanted) => {
            const column = (0,schema_table/* findColumn */.kn)(table, wanted);
            if (!column || selected.has(column.key) || isUnsupported(column.type) || (read.unlisted && !read.isKnown))
                return [];
            selected.add(column.key);
            const name = taken.has(column.key) ? `${qualifier}_${column.name}` : column.name;
            taken.add(name);
            const value = (0,sql_print/* printName */.To)({ database: extensible.length > 1 || tables.length > 1 ? qualifier : undefined, name: column.name }, sql_print/* quoteIfNeeded */.de);
            return { name, column, item: name === column.name ? value : `${value} AS ${(0,sql_print/* quoteIfNeeded */.de)(name)}` };
        });
    });
}
/** The view's own key stays, unless it mirrored a key of the table that has changed. */
function columnListEdit(view, body, rewriter, fields) {
    const { columns } = body.node;
    const [read, another] = view.binding.tables;
    if (!columns)
        return [];
    const oldNames = fieldNames(body, view.binding);
    const oldKey = columns.key.map((name) => view.binding.outputs[oldNames.findIndex((field) => (0,sql_names/* sameName */.q)(field, name))]?.column?.name ?? "");
    const mirrored = read && !another && (0,collections/* sameItems */.Hb)(oldKey, keyColumns(read.table));
    const newKey = mirrored
        ? keyColumns(rewriter.tableNow(read)).map((name) => fields.find(({ column }) => column?.name === name)?.name)
        : [];
    const key = newKey.length > 0 && !newKey.includes(undefined) ? newKey : columns.key;
    const names = columns.names.length > 0 ? fields.map((field) => field.name) : [];
    if ((0,collections/* sameItems */.Hb)(names, columns.names) && (0,collections/* sameItems */.Hb)(key, columns.key))
        return [];
    const parts = [
        ...names.map(sql_print/* quoteIfNeeded */.de),
        ...(key.length > 0 ? [`PRIMARY KEY (${key.map(sql_print/* quoteIfNeeded */.de).join(", ")})`] : []),
    ];
    return [{ start: columns.start, end: columns.end, text: `(${parts.join(", ")})` }];
}
/** With no view known, the replacement selects the whole table. */
function assumedReplacement(view, schema, keepsNames) {
    const table = schema.lookUp(view.current);
    if (!(0,schema_table/* exists */.t2)(table))
        return undefined;
    const columns = usable(table).map((column) => {
        const old = keepsNames ? view.oldNames.get(column.key) : undefined;
        return { column, field: old === undefined || (0,schema_table/* findColumn */.kn)(table, old) ? column.name : old };
    });
    const items = columns.map(({ column, field }) => (0,sql_print/* quoteIfNeeded */.de)(column.name) + (field === column.name ? "" : ` AS ${(0,sql_print/* quoteIfNeeded */.de)(field)}`));
    const query = `SELECT ${table.presence === "created" ? items.join(", ") : "*"} FROM ${(0,sql_print/* printName */.To)(table, sql_print/* quoteIfNeeded */.de)}`;
    return {
        preamble: [],
        use: undefined,
        definition: ` AS ${query}`,
        query,
        fields: columns.map(({ column, field }) => [field, fieldFor((0,schema_table/* knownType */.a6)(column))]),
        indexNotes: table.complete ? [] : [UNKNOWN_COLUMNS],
        viewNotes: [
            "No view is declared, so this one selects the whole table: use your view's own query, key and options.",
            ...keyNotes([table]),
            ...leftOut(table.columns.filter((column) => isUnsupported(column.type)).map((column) => column.name)),
        ],
    };
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/runbook/steps.js








const statements = (...parts) => parts.filter(Boolean).join("\n");
function rebuildSteps(rebuild) {
    const { oldName, newName, replacement, created, dropped } = rebuild;
    const [oldIndex, newIndex] = [indexName(oldName), indexName(newName)];
    if (oldIndex === newIndex)
        return verification(newName, replacement);
    return [
        ...(created ? [] : gentleRoute(rebuild.causes)),
        {
            title: created ? "Create the new index before the migration runs" : "Create the new index",
            where: "search",
            code: createIndexRequest(newIndex, replacement.fields),
            note: [
                `Carry over analyzers, settings and your own field types from ${(0,base_text/* code */.aY)(`GET ${oldIndex}`)}.`,
                ...replacement.indexNotes,
            ].join(" "),
        },
        ...(created ? [] : [creation(rebuild)]),
        ...verification(newName, replacement),
        switchOver(oldIndex, newIndex, rebuild.taken),
        ...cleanUp(oldName, dropped, replacement.definition === undefined),
    ];
}
/** A rebuild in place leaves search stale from the migration until the switch. */
function gentleRoute(causes) {
    const has = (rule) => causes.some((cause) => cause.rule === rule && cause.class === "disrupted");
    const changesKey = has(KEY_RULES.primaryKey.id) ||
        causes.some((cause) => cause.rule === TYPE_RULES.changeType.id && cause.class === "disrupted");
    const thing = has(TABLE_RULES.renameTable.id) || has(KEY_RULES.primaryKey.id) ? "table" : "column";
    if (!changesKey && !has(COLUMN_RULES.renameColumn.id) && !has(TABLE_RULES.renameTable.id))
        return [];
    return [
        {
            title: "Choose a route",
            where: null,
            code: "",
            note: `With no stale search: add the new ${thing} beside the old one, write to both, backfill it, rebuild the view on it with the steps below, and drop the old ${thing} in a later migration. Or rebuild in place: run the migration as it is and follow the steps below. Search is then stale until the switch.`,
        },
    ];
}
function creation({ newName, oldName, replacement }) {
    const title = "After the migration, create the new view";
    if (replacement.definition === undefined) {
        const note = `Repeat the statement that made ${(0,base_text/* code */.aY)(oldName)}, with the new columns and the index ${(0,base_text/* code */.aY)(indexName(newName))}.`;
        return { title, where: "mysql", code: statements(...replacement.preamble), note };
    }
    const sql = statements(replacement.use, ...replacement.preamble, `CREATE SEARCH VIEW ${(0,sql_print/* quoteIfNeeded */.de)(newName)}${replacement.definition};`);
    return {
        title,
        where: "mysql",
        code: sql,
        ...(replacement.viewNotes.length > 0 && { note: replacement.viewNotes.join(" ") }),
    };
}
function verification(view, { query, use, definition }) {
    const index = indexName(view);
    const status = {
        title: "Wait until it has caught up",
        where: "mysql",
        code: definition === undefined ? "CALL dbms_etl.show_sync_link();" : "SHOW SEARCH VIEW STATUS;",
        note: "`active` does not mean healthy. In `Message`, look for no `errors`, a `jobStatus` other than `recovering`, steady `restart_times`, and a `latency` of 0 to 1000 ms after a write (a quiet table shows -1). Errors can show up two minutes late.",
    };
    const source = {
        title: "Count and sample the source rows",
        where: "mysql",
        code: statements(use, `SELECT COUNT(*) FROM (${query}) AS source_rows;`, `SELECT * FROM (${query}) AS source_rows LIMIT 5;`),
    };
    const copy = {
        title: "Compare the count and the values",
        where: "search",
        code: `GET ${index}/_search\n{ "track_total_hits": true, "size": 5 }`,
        note: `Equal counts can hide null fields, so also fetch the sampled rows with ${(0,base_text/* code */.aY)(`GET ${index}/_doc/KEY`)} and compare each field.`,
    };
    return query === undefined ? [status, copy] : [status, source, copy];
}
function switchOver(oldIndex, newIndex, taken) {
    // An alias cannot share a name with an index.
    let alias = indexName(nameStem(oldIndex));
    while (alias === oldIndex || alias === newIndex || taken.has(alias))
        alias += "_live";
    const move = (from, to) => {
        const action = (verb, index) => `    { "${verb}": { "index": ${JSON.stringify(index)}, "alias": ${JSON.stringify(alias)} } }`;
        return `POST _aliases\n{\n  "actions": [\n${action("remove", from)},\n${action("add", to)}\n  ]\n}`;
    };
    return {
        title: "Switch searches to the new index",
        where: "search",
        code: move(oldIndex, newIndex),
        note: `The application must search the alias ${(0,base_text/* code */.aY)(alias)}. Until the clean-up, the switch can be undone.`,
        undo: move(newIndex, oldIndex),
    };
}
function cleanUp(view, dropped, isScript) {
    const title = "Once nothing searches the old index, drop the old view";
    const drop = isScript
        ? {
            title,
            where: "mysql",
            code: "CALL dbms_etl.show_sync_link();",
            note: `Remove the link that writes to ${(0,base_text/* code */.aY)(indexName(view))}.`,
        }
        : { title, where: "mysql", code: `DROP SEARCH VIEW ${(0,sql_print/* quoteIfNeeded */.de)(view)};` };
    const remove = {
        title: "Delete the old index",
        where: "search",
        code: `DELETE ${indexName(view)}`,
        note: "Do this last, or the view's next write recreates it. A 404 means that it went with the view.",
    };
    return dropped ? [remove] : [drop, remove];
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/runbook/index.js







const stands = ({ withdrawn, mended }) => !withdrawn && !mended;
/** One runbook for each view that needs one, known or assumed. */
function searchRunbooks(histories, views, audit) {
    const taken = new sql_names/* NameSet */.ap(views.map((view) => view.name));
    const known = views.flatMap((view) => knownRunbook(view, views, taken, audit) ?? []);
    const assumed = histories.flatMap(({ assumption, context }) => [...(0,collections/* groupBy */.$z)(assumption.judged, ({ table }) => (0,identity/* tableKey */.ih)(table)).values()].flatMap((onTable) => assumedRunbook(onTable, context.schema, taken, audit) ?? []));
    return [...known, ...assumed];
}
function knownRunbook(view, views, taken, audit) {
    const lastHarm = view.harms.at(-1);
    const successor = lastHarm && findSuccessor(view, lastHarm.at, views);
    const causes = view.harms.filter(stands);
    const optional = !causes.some((cause) => cause.class === "disrupted");
    const dropped = view.droppedAt !== undefined;
    const offersColumns = !audit &&
        view.newColumns.length > 0 &&
        view.binding.extensible.length > 0 &&
        !findSuccessor(view, view.createdAt, views);
    if (view.defect || (optional && (dropped || (causes.length === 0 && !offersColumns))))
        return undefined;
    const link = view.name;
    const replacement = replacementFor(successor ?? view, !successor && offersColumns);
    if (!replacement)
        return {
            link,
            title: `Retire ${(0,base_text/* code */.aY)(link)}`,
            optional,
            steps: cleanUp(link, dropped, view.definition.body.kind === "script"),
        };
    const newName = successor?.name ?? nextName(link, taken);
    taken.add(newName);
    const created = successor?.origin === "change";
    const steps = rebuildSteps({ oldName: link, newName, replacement, causes, created, dropped, taken });
    const title = successor
        ? `Finish the move from ${(0,base_text/* code */.aY)(link)} to ${(0,base_text/* code */.aY)(newName)}`
        : `Rebuild ${(0,base_text/* code */.aY)(link)} as ${(0,base_text/* code */.aY)(newName)}`;
    return { link, title, optional, steps };
}
function assumedRunbook(assumed, schema, taken, audit) {
    const causes = assumed.flatMap((view) => view.drafts).filter((draft) => stands(draft) && draft.class === "disrupted");
    const view = assumed.at(-1);
    if (!view || causes.length === 0)
        return undefined;
    const table = view.table.name;
    const oldName = taken.has(`${table}_v1`) ? `${table}_old` : `${table}_v1`;
    const find = {
        title: `Find the views on ${(0,base_text/* code */.aY)(table)}`,
        where: "mysql",
        code: "SHOW SEARCH VIEW STATUS;",
        note: `${(0,base_text/* code */.aY)("SHOW CREATE SEARCH VIEW name")} shows each one's query. The steps below call yours ${(0,base_text/* code */.aY)(oldName)}. If there is none, nothing is broken.`,
    };
    const common = { link: null, table, optional: false };
    const replacement = assumedReplacement(view, schema, !audit);
    if (!replacement)
        return {
            ...common,
            title: `Retire any Search View on ${(0,base_text/* code */.aY)(table)}`,
            steps: [find, ...cleanUp(oldName, false, false)],
        };
    const newName = nextName(`${table}_v1`, taken);
    const steps = rebuildSteps({ oldName, newName, replacement, causes, created: false, dropped: false, taken });
    steps.splice(steps[0]?.where === null ? 1 : 0, 0, find);
    return { ...common, title: `Rebuild any Search View on ${(0,base_text/* code */.aY)(table)}`, steps };
}

// EXTERNAL MODULE: ./.build/targets/online-ddl.js
var online_ddl = __webpack_require__(5561);
;// CONCATENATED MODULE: ./.build/targets/polardb-search/model/online-copies.js


/** The copies that gh-ost and pt-online-schema-change alter in a table's place. */
class OnlineCopies {
    altered = new identity/* TableMap */.J3();
    observe(change) {
        if (!online_ddl/* SHADOW_TABLE */.i.test(change.table.name))
            return;
        if (change.kind === "create-table") {
            if (change.like && online_ddl/* SHADOW_TABLE */.i.exec(change.table.name)?.[1] === change.like.name)
                this.altered.set(change.table, []);
        }
        else if (change.kind === "drop-table" || change.kind === "rename-table")
            this.altered.delete(change.table);
        else
            this.altered.get(change.table)?.push(change);
    }
    /** If the statement swaps a copy in for its table: the table, and the copy's changes as if they were made to it. */
    cutOver(step) {
        if (step.changes.length !== 2)
            return undefined;
        const [away, into] = step.changes;
        if (away?.kind !== "rename-table" || into?.kind !== "rename-table")
            return undefined;
        const { name, database } = away.table;
        const isSwap = online_ddl/* TRASH_TABLE */.Y.exec(away.to.name)?.[1] === name &&
            online_ddl/* SHADOW_TABLE */.i.exec(into.table.name)?.[1] === name &&
            into.to.name === name;
        const inner = isSwap ? this.altered.get(into.table) : undefined;
        return (inner && {
            away,
            inner: inner.map((change) => ({ ...change, span: into.span, table: { ...change.table, name, database } })),
        });
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/table-judge.js






/** Finds the views, known or assumed, that each change to a table concerns, and asks the rules about each. */
class TableJudge {
    history;
    copies = new OnlineCopies();
    constructor(history) {
        this.history = history;
    }
    visit(step) {
        const { assumption, registry } = this.history;
        const reviewed = step.origin !== "history";
        const own = step.changes.filter((change) => change.table !== undefined);
        const cutOver = this.copies.cutOver(step);
        const groups = cutOver ? (0,collections/* groupBy */.$z)(cutOver.inner, ({ table }) => table.columns) : (0,collections/* groupBy */.$z)(own, ({ table }) => table);
        if (cutOver && reviewed)
            this.judge(cutOver.away, step, judgeOnlineSwap);
        for (const changes of groups.values()) {
            if (reviewed)
                this.judgeAll(changes, step);
            if (step.deferred)
                continue;
            if (reviewed)
                assumption.advance(changes);
            registry.advance(changes, reviewed);
        }
        if (step.deferred)
            return;
        for (const change of own)
            this.copies.observe(change);
        if (cutOver?.away.kind === "rename-table" && reviewed)
            assumption.markNew(cutOver.away.to);
    }
    /** Takes the changes that one statement makes to one table. */
    judgeAll(changes, step) {
        const { assumption, registry } = this.history;
        const freed = new sql_names/* NameSet */.ap(changes.flatMap((change) => change.kind === "drop-column" || change.kind === "rename-column" ? change.name : []));
        for (const change of changes) {
            if (change.kind === "create-table") {
                if (this.history.withdrawDoubtedDrop(change.table))
                    assumption.markNew(change.table);
                if (change.doubted)
                    this.history.standIns.set(change.table, true);
                return;
            }
            if (change.kind === "drop-table" &&
                (change.doubted || this.history.standIns.get(change.table)) &&
                registry.readings(change.table).length === 0) {
                this.judgeDoubtedDrop(change, step);
                continue;
            }
            const drafts = this.judge(change, step, (subject) => judgeChange(change, subject), freed);
            if (change.kind !== "rename-table")
                continue;
            const isSwap = assumption.vacatedAt(change.to) || registry.readings(change.to).some(({ read }) => read.vacated);
            const arrival = { ...change, table: change.to };
            // One assumed break is enough for one rename.
            if (isSwap && drafts.length === 0)
                this.judge(arrival, step, judgeSwappedIn);
            else if (isSwap)
                this.judgeKnown(arrival, step, judgeSwappedIn);
        }
    }
    /** `DROP TABLE IF EXISTS` of a table that nothing has named, which often only clears the way for a CREATE. */
    judgeDoubtedDrop(change, step) {
        const { history } = this;
        if (history.hasHistory && !history.context.schema.isPartial)
            history.assumption.markNew(change.table);
        else
            history.doubtDrop(change.table, this.judge(change, step, (subject) => judgeChange(change, subject)));
    }
    subject(change, step, use, freed = new sql_names/* NameSet */.ap()) {
        return new Subject(change, use, freed, (partitions) => this.history.deletions.covers(step, change.table, partitions));
    }
    judgeKnown(change, step, ask, freed) {
        return this.history.registry.readings(change.table).map(({ view, read }) => {
            const ruling = ask(this.subject(change, step, view.tableUse(read), freed));
            return ruling && this.history.give(ruling, step, view);
        });
    }
    judge(change, step, ask, freed) {
        const { history } = this;
        const drafts = this.judgeKnown(change, step, ask, freed);
        const view = history.assumption.viewOn(change.table);
        const ruling = view && ask(this.subject(change, step, view, freed));
        const touchesKnownView = drafts.some((draft) => draft?.case !== "unread");
        if (view && ruling)
            drafts.push(history.giveAssumed(ruling, step, touchesKnownView, [view]));
        return drafts.filter((draft) => draft !== undefined);
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/watcher.js





/** Hands each step to the rules that are about it. */
class SearchWatcher {
    history;
    tables;
    constructor(history) {
        this.history = history;
        this.tables = new TableJudge(history);
    }
    startFile(reviewed) {
        this.history.startFile(reviewed);
    }
    visit(step) {
        const { history } = this;
        const { node } = step.statement;
        const reviewed = step.origin !== "history";
        history.startStep(step);
        if (step.changes.length > 0) {
            for (const change of step.changes)
                if (reviewed && !change.table)
                    judgeDatabase(change, step, history);
            this.tables.visit(step);
        }
        else if (node.kind === "write") {
            if (reviewed)
                judgeUnloggedWrite(node, step, history);
        }
        else if (!step.deferred) {
            if (node.kind === "object" && node.object === "view" && node.verb === "create")
                for (const name of node.names)
                    history.withdrawDoubtedDrop(step.qualify(name));
            if (!reviewed && step.unread?.cause === "file")
                history.state.unreadFiles.push({ path: step.place.source.path, problem: step.unread.detail });
            followViews(step, history);
            judgeExpiryCall(step, history);
        }
        if (reviewed && !step.deferred)
            history.deletions.observe(step);
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/run.js







/** Settles what can be known only after the last statement of every history. */
class SearchRun {
    state;
    parse;
    listsViews;
    histories = [];
    /** `listsViews`: the config says which views there are, even if that is none. */
    constructor(state, parse, listsViews) {
        this.state = state;
        this.parse = parse;
        this.listsViews = listsViews;
    }
    watch(database, schema) {
        const history = new WatchedHistory({ database, schema, parse: this.parse }, this.state);
        this.histories.push(history);
        return new SearchWatcher(history);
    }
    finish() {
        const { state, histories } = this;
        for (const history of histories)
            history.bindOutsideViews();
        const views = histories.flatMap((history) => history.registry.views);
        const declared = state.audit ? views.length > 0 : state.declared;
        this.settleAssumption(declared);
        settleDrops(state, views);
        for (const view of views)
            this.settleBreaks(view, views);
        const runbooks = searchRunbooks(histories, views, state.audit);
        const notices = [...settleUnknownNames(state, views), ...(declared ? noticeUnreadFiles(state) : [])];
        const links = [...(0,collections/* groupBy */.$z)(views, (view) => view.name)].map(([name, all]) => ({
            name,
            retired: all.every((view) => view.droppedAt !== undefined),
        }));
        return { verdicts: state.drafts.filter(({ withdrawn }) => !withdrawn), links, declared, runbooks, notices };
    }
    settleAssumption(declared) {
        for (const { draft, touchesKnownView, declaredByThen } of this.state.assumed) {
            // A history that is replayed before the one that declares the views cannot be judged against them.
            const ended = this.state.audit ? declared : declaredByThen;
            if (!ended)
                draft.withdrawn ||= touchesKnownView && draft.class === "normal";
            else if ((this.listsViews && this.state.unreadFiles.length === 0) ||
                touchesKnownView ||
                draft.class !== "disrupted")
                draft.withdrawn = true;
            else {
                draft.class = "normal";
                draft.warns = true;
                draft.message = `No known Search View reads this, but one made in the console might. ${draft.message}`;
                draft.remedy = "List the console's views in `polardb-search.views`, or set it to `[]` if there are none.";
            }
        }
    }
    /** A later view may have taken a broken one's place. */
    settleBreaks(view, views) {
        for (const draft of view.harms) {
            const successor = findSuccessor(view, draft.at, views);
            draft.mended = this.state.audit && (successor !== undefined || view.droppedAt !== undefined);
            if (draft.mended)
                draft.remedy = successor
                    ? `${(0,base_text/* code */.aY)(successor.name)} has since taken its place.`
                    : "The view has since been dropped.";
            else if (successor)
                draft.remedy = `${(0,base_text/* code */.aY)(successor.name)} takes its place, but ${(0,base_text/* code */.aY)(view.name)} is still broken until searches are switched over. Drop it before this statement, or accept the break.`;
        }
    }
}

;// CONCATENATED MODULE: ./.build/targets/polardb-search/index.js






const polardbSearch = {
    name: "polardb-search",
    label: "Search View",
    noun: "Search View",
    stake: "A Search View copies rows to a search index, and once it breaks, search is stale until it is rebuilt.",
    isRebuilt: true,
    enabled: "unless-another-is-declared",
    rules: SEARCH_RULES,
    notices: Object.values(VIEW_NOTICES),
    consoles: {
        mysql: { label: "in MySQL", language: "sql" },
        search: { label: "on the search node", language: "http" },
    },
    configShape: ({ mapping, paths }) => mapping({ views: paths("SQL files that declare Search Views.") }),
    linkFiles: { key: "views", names: /\.(sql|ddl|mysql)$/i },
    readLinks: async (file) => ({ links: definitionsInFile(file), notices: [] }),
    mayDeclareLinks: (text) => /search(?:\s+|\s*[/#-][^;]{0,400}?)view|dbms_etl/i.test(text),
    async start({ audit, config, links, linksInMigrations }) {
        const parse = linksInMigrations || links.length > 0 ? await loadQueryParser() : () => ({ problem: "it is built at run time" });
        return new SearchRun(new SearchState(audit, links), parse, config?.views !== undefined);
    },
};

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/version.js
const DEFAULT_VERSION = "8.5";
/** What changed between releases of TiDB and DM. `since` lists a release for each branch that got it. */
const FEATURES = {
    clusteredKeys: {
        since: ["6.4"],
        rule: "dm/drop-primary-key",
        what: "Every primary key is clustered, and not only one integer column",
    },
    exchangePartition: { since: ["6.5"], rule: "dm/partition", what: "`EXCHANGE PARTITION`" },
    dropListPartition: {
        since: ["6.5.11", "7.5.3", "8.1.1"],
        rule: "dm/partition",
        what: "DM can drop a LIST partition",
    },
    reorganizePartition: {
        since: ["7.1"],
        rule: "dm/partition",
        what: "`REORGANIZE` and `COALESCE PARTITION`, `ADD PARTITION` on HASH, and KEY partitions",
    },
    foreignKeys: { since: ["7.1"], rule: "dm/foreign-key", what: "Foreign keys bind DDL" },
    currentDateDefault: { since: ["7.1"], rule: "dm/default", what: "`CURRENT_DATE` as a default" },
    collations0900: { since: ["7.4"], rule: "dm/collation", what: "`utf8mb4_0900_ai_ci` and `utf8mb4_0900_bin`" },
    repartition: {
        since: ["7.5"],
        rule: "dm/partition",
        what: "`PARTITION BY` on an existing table, and `REMOVE PARTITIONING`",
    },
    clauseEvents: { since: ["7.5"], rule: "dm/event-filter", what: "Filters know the kinds of `ALTER TABLE`" },
    textDefaults: {
        since: ["8.1"],
        rule: "dm/default",
        what: "Some forms of `UUID_TO_BIN`, `STR_TO_DATE`, `REPLACE`, `UPPER` and `DATE_FORMAT` as a default",
    },
    jsonDefaults: {
        since: ["8.5"],
        rule: "dm/default",
        what: "`JSON_OBJECT`, `JSON_ARRAY` and `JSON_QUOTE` as a default",
    },
    schemaValidIndex: { since: ["8.5"], rule: "dm/expression-index", what: "`JSON_SCHEMA_VALID` in an index" },
    checkedForeignKeys: {
        since: ["8.5.6"],
        rule: "dm/foreign-key",
        what: "DM refuses a new foreign key under `foreign_key_checks`",
    },
    uniqueExpressionIndex: {
        since: ["8.5.7"],
        rule: "dm/expression-index",
        what: "A unique expression index does not crash DM's worker",
    },
    literalInParentheses: {
        since: ["9.0"],
        rule: "dm/default",
        what: "`DEFAULT (0)` parses. It does not up to 8.5.5, and later patches were not checked",
    },
    partitionedRewrite: {
        since: ["9.0"],
        rule: "dm/modify-column",
        what: "A column of a partitioned table can be rewritten",
    },
    gb18030: { since: ["9.0"], rule: "dm/syntax", what: "The character set `gb18030`" },
};
/** How far the evidence goes: the last parser that DM is known to use, the last release branch, and the main branch. */
const CHECKED = { parser: "8.5.5", release: "8.5", main: "9.0" };
/** A part that is left out stands for `missing`. */
function compare(one, other, missing) {
    const parts = (version) => version.replace(/^v/i, "").split(".").map(Number);
    const [have, wanted] = [parts(one), parts(other)];
    const differences = [0, 1, 2].map((index) => (have[index] ?? NEWEST) - (wanted[index] ?? missing));
    return differences.find((difference) => difference !== 0) ?? 0;
}
const NEWEST = Number.MAX_SAFE_INTEGER;
/** The user's release. "8.5" is its newest patch. */
class Release {
    version;
    constructor(version) {
        this.version = version;
    }
    has(feature) {
        const { since } = FEATURES[feature];
        const isOnBranch = (first) => !this.isPast(first.split(".", 2).join("."));
        return since.some((first) => compare(this.version, first, 0) >= 0 && (first === since.at(-1) || isOnBranch(first)));
    }
    isPast(version) {
        return compare(this.version, version, NEWEST) > 0;
    }
}
const firstRelease = (feature) => FEATURES[feature].since.join(", ");

// EXTERNAL MODULE: ./.build/targets/tidb-dm/links/scope.js
var scope = __webpack_require__(5701);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/types.js

const isString = (type) => (0,types/* typeFamily */.jp)(type) === "text" || (0,types/* typeFamily */.jp)(type) === "binary";
const isPadded = (type) => type.name === "char" || type.name === "binary";
const onlyAppends = (before, after) => (before.members ?? []).every((member, index) => after.members?.[index] === member);
/** Whether TiDB must rewrite the stored values, as opposed to only the definition. */
function rewritesData(before, after) {
    if ((0,types/* sameType */.n6)(before, after))
        return false;
    if (before.unsigned !== after.unsigned)
        return true;
    if (isString(before) && isString(after)) {
        if (isPadded(before) !== isPadded(after))
            return true;
        return before.name === "binary" ? (0,types/* maxLength */.Ru)(after) !== (0,types/* maxLength */.Ru)(before) : (0,types/* maxLength */.Ru)(after) < (0,types/* maxLength */.Ru)(before);
    }
    if ((0,types/* typeFamily */.jp)(before) === "integer" && (0,types/* typeFamily */.jp)(after) === "integer")
        return (0,types/* integerBits */.Rq)(after) < (0,types/* integerBits */.Rq)(before);
    if (before.name !== after.name)
        return true;
    if (before.members)
        return !onlyAppends(before, after);
    if (before.name === "decimal")
        return before.length !== after.length || before.scale !== after.scale;
    const shrinks = (from = 0, to = (0,types/* typeFamily */.jp)(after) === "float" ? from : 0) => to < from;
    return shrinks(before.length, after.length) || shrinks(before.scale, after.scale);
}
/** By the new type's name: the families that TiDB cannot convert to it. */
const NOT_FROM = {
    bit: ["temporal", "text", "binary", "json"],
    enum: ["temporal", "decimal", "float", "json", "bit"],
    set: ["temporal", "decimal", "float", "json", "bit"],
    date: ["enum", "set", "bit", "decimal", "float"],
    datetime: ["enum", "set", "bit", "decimal", "float"],
    timestamp: ["enum", "set", "bit", "decimal", "float"],
    time: ["enum", "set", "bit"],
};
const canConvert = (before, after) => !NOT_FROM[after.name]?.includes((0,types/* typeFamily */.jp)(before));
/** Whether a column that keeps the type `kept` can take every value of the type `written`. */
function holds(kept, written) {
    if ((0,types/* sameType */.n6)(kept, written))
        return true;
    if ((0,types/* typeFamily */.jp)(kept) === "integer" && (0,types/* typeFamily */.jp)(written) === "integer") {
        if (kept.unsigned === written.unsigned)
            return (0,types/* integerBits */.Rq)(kept) >= (0,types/* integerBits */.Rq)(written);
        return written.unsigned && (0,types/* integerBits */.Rq)(kept) > (0,types/* integerBits */.Rq)(written);
    }
    if ((0,types/* typeFamily */.jp)(kept) !== (0,types/* typeFamily */.jp)(written))
        return false;
    if (isString(kept))
        return (0,types/* maxLength */.Ru)(kept) >= (0,types/* maxLength */.Ru)(written);
    if (written.members)
        return written.members.every((member, index) => kept.members?.[index] === member);
    if (kept.name !== written.name)
        return kept.name === "double" || kept.name === "datetime";
    const whole = (type) => (type.length ?? 0) - (type.scale ?? 0);
    return (whole(kept) >= whole(written) && (kept.scale ?? 0) >= (written.scale ?? 0) && (written.unsigned || !kept.unsigned));
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/events.js




const OPTION_EVENTS = {
    CHARSET: "modify charset",
    COLLATE: "modify collation",
    ENGINE: "modify storage engine",
};
const CLAUSE_EVENTS = {
    "add-constraint": "modify constraint",
    "column-default": "modify default value",
    "drop-column": "drop column",
    "rename-column": "rename column",
    "rename-index": "rename index",
    "rename-table": "rename table",
    convert: "modify charset",
};
/** The one name by which event filters know a piece. */
function filterEvent(piece, release) {
    if (piece.kind === "database")
        return `${piece.node.verb} database`;
    if (piece.kind === "truncate")
        return "truncate table";
    if (piece.kind !== "clause")
        return piece.kind.replace("-", " ");
    if (piece.form !== "alter")
        return piece.form.replace("-", " ");
    return (release.has("clauseEvents") ? clauseEvent(piece) : undefined) ?? "alter table";
}
function clauseEvent(piece) {
    const { clause } = piece;
    switch (clause.kind) {
        case "drop-index":
            return (0,sql_names/* sameName */.q)(clause.name, "PRIMARY") ? "drop primary key" : "drop index";
        case "options":
            return clause.options.map((option) => OPTION_EVENTS[option.name]).find(Boolean);
        case "partition":
            return /^(drop|truncate|reorganize|rebuild|coalesce|exchange)$/.test(clause.operation)
                ? `${clause.operation} table partition`
                : undefined;
        case "change-column":
            return redefinitionEvent(clause, piece);
        default:
            return CLAUSE_EVENTS[clause.kind];
    }
}
function rewriteEvent(before, after) {
    const family = (0,types/* typeFamily */.jp)(before);
    if (before.name === after.name) {
        return family === "decimal" || family === "integer" || before.name === "binary"
            ? "precision decrease"
            : "value range decrease";
    }
    const swapsPadding = [before.name, after.name].some((name) => name === "char" || name === "binary");
    const narrows = family === (0,types/* typeFamily */.jp)(after) && /^(integer|text|binary)$/.test(family) && !swapsPadding;
    return narrows ? "value range decrease" : "modify column";
}
function redefinitionEvent(clause, piece) {
    const before = (0,schema_table/* findColumn */.kn)(piece.before, clause.name);
    const after = (0,schema_table/* findColumn */.kn)(piece.after, clause.column.name);
    if (!before || before.doubtful || !after)
        return "modify column";
    if (rewritesData(before.type, after.type))
        return rewriteEvent(before.type, after.type);
    const hasKey = (type) => piece.before.indexes.some((index) => index.type === type && (0,schema_table/* covers */.hU)(index, before.name) && (type === "primary" || index.parts.length === 1));
    const tests = [
        [before.autoIncrement && !after.autoIncrement, "remove auto increment"],
        [hasKey("primary"), "drop primary key"],
        [hasKey("unique"), "drop unique key"],
        [before.default !== after.default, "modify default value"],
        [before.charset !== after.charset, "modify charset"],
        [before.collation !== after.collation, "modify collation"],
        [clause.position !== undefined, "modify columns order"],
        [before.key !== after.key, "rename column"],
    ];
    return tests.find(([holds]) => holds)?.[1];
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/print.js



const NONCLUSTERED = "/*T![clustered_index] NONCLUSTERED */";
const INDEX_WORDS = {
    primary: "PRIMARY KEY",
    unique: "UNIQUE",
    index: "INDEX",
    fulltext: "FULLTEXT",
    spatial: "SPATIAL INDEX",
};
const verbatim = (text, { start, end }) => ({
    kind: "symbol",
    text,
    key: "",
    role: undefined,
    start,
    end,
});
function respelled(tokens, statement, elements) {
    const swaps = [];
    for (const element of elements) {
        for (const key of element.kind === "column" ? element.constraints : [element]) {
            const last = key.kind === "index" && key.nonclustered && (0,sql_token/* tokensIn */.gF)(statement.tokens, key).at(-1);
            if (last)
                swaps.push([last, [last, verbatim(NONCLUSTERED, { start: last.end + 1, end: last.end })]]);
        }
    }
    if (swaps.length === 0)
        return tokens;
    const byToken = new Map(swaps);
    return tokens.flatMap((token) => byToken.get(token) ?? token);
}
/** The tokens of a span as DM's printer leaves them. */
const asSent = (statement, span, elements) => (0,sql_print/* printTokens */.qn)(respelled((0,sql_token/* tokensIn */.gF)(statement.tokens, span), statement, elements));
function printConstraint(constraint, statement, print) {
    if (constraint.kind !== "index")
        return print(constraint, []);
    const parts = (0,sql_token/* tokensIn */.gF)(statement.tokens, constraint).find((token) => token.key === "(") ?? constraint;
    const name = constraint.name === undefined || constraint.type === "primary" ? "" : ` ${(0,sql_print/* backquote */.Cf)(constraint.name)}`;
    return INDEX_WORDS[constraint.type] + name + print({ start: parts.start, end: constraint.end }, [constraint]);
}
function printClauseWith(clause, statement, print) {
    const definition = (column) => print({ start: column.start, end: clause.end }, [column]);
    switch (clause.kind) {
        case "add-column":
            return `ADD COLUMN ${clause.ifNotExists ? "IF NOT EXISTS " : ""}${definition(clause.column)}`;
        case "change-column":
            return `${clause.keyword} COLUMN ${clause.keyword === "CHANGE" ? `${(0,sql_print/* backquote */.Cf)(clause.name)} ` : ""}${definition(clause.column)}`;
        case "drop-column":
            return `DROP COLUMN ${clause.ifExists ? "IF EXISTS " : ""}${(0,sql_print/* backquote */.Cf)(clause.name)}`;
        case "drop-index":
            return clause.name === "PRIMARY" ? "DROP PRIMARY KEY" : `DROP INDEX ${(0,sql_print/* backquote */.Cf)(clause.name)}`;
        case "add-constraint":
            return `ADD ${printConstraint(clause.constraint, statement, print)}`;
        default:
            return print(clause, []);
    }
}
/** A clause that stands on its own and means what it meant. */
const printClause = (clause, statement) => printClauseWith(clause, statement, (span) => (0,sql_print/* printTokens */.qn)((0,sql_token/* tokensIn */.gF)(statement.tokens, span)));
function printAlteration(piece, table, other, print) {
    const { clause, statement, form } = piece;
    if (form !== "alter" && statement.node.kind === "alter-table") {
        const { start, end } = statement.node.table;
        if (clause.kind === "drop-index")
            return `DROP INDEX /*T! IF EXISTS  */${(0,sql_print/* backquote */.Cf)(clause.name)} ON ${table}`;
        return `${print({ start: statement.start, end: start }, [])} ${table} ${print({ start: end, end: statement.end }, [])}`;
    }
    const head = `ALTER TABLE ${table}`;
    if (clause.kind === "rename-table")
        return `${head} RENAME AS ${other}`;
    if (clause.kind === "drop-constraint" && clause.of === "any")
        return `${head} DROP CHECK ${(0,sql_print/* backquote */.Cf)(clause.name)}`;
    if (clause.kind === "modifier")
        return `${head} ${print(clause, []).replace(/(ALGORITHM|LOCK) ?=? ?/g, "$1 = ")}`;
    if (clause.kind === "partition" && clause.partner) {
        const rest = print({ start: clause.partner.end, end: clause.end }, []);
        return `${head} ${print({ start: clause.start, end: clause.partner.start }, [])} ${other} ${rest}`;
    }
    return `${head} ${printClauseWith(clause, statement, print)}`;
}
function printBare(piece, naming) {
    const { statement } = piece;
    const name = naming(piece.table);
    const table = (0,sql_print/* printName */.To)(name);
    const other = piece.other ? (0,sql_print/* printName */.To)(naming(piece.other)) : "";
    const print = (span, elements) => asSent(statement, span, elements);
    const from = (start, elements = []) => start === undefined ? "" : print({ start, end: statement.end }, elements);
    switch (piece.kind) {
        case "database": {
            const { verb, options } = piece.node;
            const guard = { create: "IF NOT EXISTS ", drop: "IF EXISTS ", alter: "" }[verb];
            const settings = options.map((option) => `${option.name.replace("CHARSET", "CHARACTER SET")} = ${option.value}`);
            const database = name.database === undefined ? [] : [(0,sql_print/* backquote */.Cf)(name.database)];
            return `${verb.toUpperCase()} DATABASE ${guard}${[...database, ...settings].join(" ")}`;
        }
        case "create-table": {
            const body = statement.tokens[(0,base_source/* indexAt */.G$)(statement.tokens, piece.node.table.end)];
            return `CREATE TABLE IF NOT EXISTS ${table} ${other ? `LIKE ${other}` : from(body?.start, piece.node.elements)}`;
        }
        case "drop-table":
            return `DROP TABLE IF EXISTS ${table}`;
        case "truncate":
            return `TRUNCATE TABLE ${table}`;
        case "rename-table":
            return `RENAME TABLE ${table} TO ${other}`;
        case "clause":
            return printAlteration(piece, table, other, print);
    }
}
const printPiece = (piece, naming) => printBare(piece, naming).trimEnd();
/** The text that `sql-pattern` is tested on. MySQL logs most statements as typed, but prints DROP TABLE afresh. */
function loggedText(statement) {
    const { node } = statement;
    if (node.kind !== "drop-table")
        return statement.source.slice(statement);
    const names = node.tables.map((name) => (0,sql_print/* printName */.To)(name)).join(",");
    return `DROP TABLE ${node.ifExists ? "IF EXISTS " : ""}${names} /* generated by server */`;
}

// EXTERNAL MODULE: ./.build/targets/tidb-dm/links/link.js
var links_link = __webpack_require__(5233);
// EXTERNAL MODULE: ./.build/schema/alter.js + 1 modules
var alter = __webpack_require__(2280);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/pieces.js




/** Undefined for a statement that is not about a table or database. */
function splitIntoPieces(step, context) {
    const { statement, changes } = step;
    const { node } = statement;
    const { qualify } = context;
    const span = statement;
    switch (node.kind) {
        case "database": {
            const table = qualify({ database: node.name, name: "" });
            return [{ kind: "database", statement, span, table, other: undefined, changes, node }];
        }
        case "create-table": {
            const other = node.like && qualify(node.like);
            return [{ kind: "create-table", statement, span, table: qualify(node.table), other, changes, node }];
        }
        case "truncate":
            return [{ kind: "truncate", statement, span, table: qualify(node.table), other: undefined, changes }];
        case "drop-table": {
            const byStart = (0,collections/* groupBy */.$z)(changes, (change) => change.span.start);
            return node.tables.map((name) => ({
                kind: "drop-table",
                statement,
                span: name,
                table: qualify(name),
                other: undefined,
                changes: byStart.get(name.start) ?? [],
                guarded: node.ifExists,
            }));
        }
        case "rename-table": {
            const byStart = (0,collections/* groupBy */.$z)(changes, (change) => change.span.start);
            return node.pairs.map((pair) => ({
                kind: "rename-table",
                statement,
                span: pair,
                table: qualify(pair.from),
                other: qualify(pair.to),
                changes: byStart.get(pair.start) ?? [],
                isView: byStart.get(pair.start)?.[0]?.table?.presence === "view",
            }));
        }
        case "alter-table":
            return clausePieces(statement, node, tableBefore(step, node), context);
        default:
            return undefined;
    }
}
const tableBefore = (step, node) => step.changes[0]?.table ?? step.after ?? (0,schema_table/* emptyTable */._d)(step.qualify(node.table), "assumed");
const otherTableIn = (clause) => clause.kind === "rename-table" ? clause.to : clause.kind === "partition" ? clause.partner : undefined;
/** DM runs the clauses one at a time, so each meets the table as those before it left it. */
function clausePieces(statement, node, start, context) {
    const { form, clauses } = node;
    const isMended = mendedBy(clauses);
    let table = context.qualify(node.table);
    let before = clauses.length > 1 ? withImplied(start, clauses) : start;
    return clauses.map((clause) => {
        const { table: after, changes, conflicts } = (0,alter/* alterTable */.D)(before, [clause], context);
        const named = otherTableIn(clause);
        const other = named && context.qualify(named);
        const conflict = conflicts.find((found) => stopsDm(found) && isMended(found, clause));
        const span = form === "alter" ? clause : statement;
        const piece = {
            kind: "clause",
            statement,
            span,
            table,
            other,
            changes,
            form,
            clause,
            start,
            before,
            after,
            conflict,
        };
        if (other && clause.kind === "rename-table")
            table = other;
        before = after;
        return piece;
    });
}
/** DM forgives dropping what is not there. */
const stopsDm = ({ problem, clause }) => problem === "exists" || !clause?.kind.startsWith("drop-");
const isTaken = (clause) => /^(drop|rename|change)-/.test(clause.kind) && "name" in clause;
function nameGivenBy(clause) {
    if (clause.kind === "add-column" || clause.kind === "change-column")
        return clause.column.name;
    return clause.kind === "rename-column" || clause.kind === "rename-index" ? clause.to : undefined;
}
/** Whether another clause explains the conflict. Otherwise MySQL refuses the statement too, and DM never sees it. */
function mendedBy(clauses) {
    const freeing = (0,sql_names/* groupByName */.mV)(clauses.filter(isTaken), ({ name }) => name);
    const giving = (0,sql_names/* groupByName */.mV)(clauses, nameGivenBy);
    const drops = clauses.filter(({ kind }) => kind === "drop-column");
    return ({ problem, name, what }, clause) => {
        const hasOther = (some = []) => some.some((other) => other !== clause);
        return (hasOther(freeing.get(name)) ||
            (what === "index" && hasOther(drops)) ||
            (problem === "missing" && hasOther(giving.get(name))));
    };
}
const UNKNOWN_COLUMN = {
    type: { name: "int", length: undefined, scale: undefined, unsigned: false, zerofill: false, members: undefined },
    doubtful: true,
    charset: undefined,
    collation: undefined,
    nullable: true,
    default: undefined,
    autoIncrement: false,
    generated: undefined,
};
/** A statement that MySQL takes shows what an unknown table holds: all that it drops or changes, and nothing it adds. */
function withImplied(table, clauses) {
    if (table.complete)
        return table;
    const implied = { ...table, complete: true, columns: [...table.columns], indexes: [...table.indexes] };
    const columns = new Set(table.columns.map(({ key }) => key));
    const indexes = new Set(table.indexes.map(({ name }) => (0,sql_names/* nameKey */.Rc)(name)));
    for (const { kind, name } of clauses.filter(isTaken)) {
        const key = (0,sql_names/* nameKey */.Rc)(name);
        if (kind.endsWith("-column") && !columns.has(key)) {
            columns.add(key);
            implied.columns.push({ name, key, ...UNKNOWN_COLUMN });
        }
        else if (kind.endsWith("-index") && !indexes.has(key)) {
            indexes.add(key);
            const type = (0,sql_names/* sameName */.q)(name, "PRIMARY") ? "primary" : "index";
            implied.indexes.push({ name, type, parts: [], options: "", implicit: false, nonclustered: false });
        }
    }
    return implied;
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/foreign-keys.js




/** Follows the keys that MySQL drops and TiDB keeps: by `DROP CONSTRAINT`, or under a name that TiDB did not give. */
class TidbForeignKeys {
    left = new identity/* TableMap */.J3();
    /** The unnamed keys that the change adds, by MySQL's names for them. */
    unnamed = new identity/* TableMap */.J3();
    /** What a clause leaves in TiDB. */
    findLeft(clause, table, isNew = true) {
        if (clause.kind !== "drop-constraint" || clause.of === "check")
            return undefined;
        const key = table.foreignKeys.find(({ name }) => (0,sql_names/* sameName */.q)(name, clause.name));
        if (key && clause.of === "any")
            return { key, left: "constraint", isCertain: isNew };
        return key && !key.isNamed
            ? { key, left: "name", isCertain: this.unnamed.get(table)?.has(key.name) ?? false }
            : undefined;
    }
    /** The table's keys as a piece meets them. */
    heldAt({ before, start, clause, statement: { node } }) {
        const earlier = node.kind === "alter-table" ? node.clauses.filter((other) => other.start < clause.start) : [];
        return [
            ...before.foreignKeys.map((key) => ({ key, isCertain: true })),
            ...earlier.flatMap((other) => this.findLeft(other, start) ?? []),
            ...(this.left.get(start) ?? []),
        ];
    }
    track(step) {
        const { node } = step.statement;
        const isNew = step.origin !== "history";
        for (const change of step.changes) {
            if (change.kind === "drop-table")
                this.left.delete(change.table);
            if (change.kind === "add-foreign-key" && isNew && !change.after.isNamed)
                this.unnamed.set(change.table, (this.unnamed.get(change.table) ?? new sql_names/* NameSet */.ap()).add(change.after.name));
        }
        if (node.kind !== "alter-table")
            return;
        const table = tableBefore(step, node);
        const left = [
            ...(this.left.get(table) ?? []),
            ...node.clauses.flatMap((clause) => this.findLeft(clause, table, isNew) ?? []),
        ];
        // A column that is gone in MySQL was dealt with in TiDB too, or the task would not be running.
        if (left.length > 0)
            this.left.set(table, left.filter(({ key }) => key.columns.every((name) => (0,schema_table/* findColumn */.kn)(step.after, name))));
    }
}
/** Whether an index starts with these columns, whole. */
const serves = (index, columns) => columns.length > 0 &&
    columns.every((name, at) => (0,sql_names/* sameName */.q)(index.parts[at]?.column, name) && !index.parts[at]?.prefix);
/** The foreign keys that point at a table. */
const keysTo = (table, schema) => schema
    .tables()
    .flatMap((child) => child.foreignKeys
    .filter(({ parent }) => (0,identity/* mayBeSameTable */.tx)({ ...parent, database: parent.database ?? child.database }, table))
    .map((key) => ({ child, key })));
/** Whether a foreign key, of the table or to it, goes by this index. */
const servesKey = (index, table, schema) => table.foreignKeys.some(({ columns }) => serves(index, columns)) ||
    keysTo(table, schema).some(({ key }) => serves(index, key.parentColumns));

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/common.js









const common_DDL_PAGE = "https://docs.pingcap.com/tidb/stable/dm-ddl-compatible";
const DOCS = "https://docs.pingcap.com/tidb/stable";
const DM_SOURCE = "https://github.com/pingcap/tiflow/blob/c7b2588e/dm";
const TIDB_SOURCE = "https://github.com/pingcap/tidb/blob";
const EXECUTOR = `${TIDB_SOURCE}/ba606037/pkg/ddl/executor.go`;
const SPLITTER = `${DM_SOURCE}/pkg/parser/common.go`;
const MODIFY = `${TIDB_SOURCE}/f23ad9f7/pkg/ddl/modify_column.go`;
const pauses = { class: "disrupted", basis: "source", harm: "pause" };
const refused = { ...pauses, checkedUpTo: CHECKED.main };
const drifts = { class: "disrupted", basis: "source", harm: "drift" };
const common_caveat = { class: "normal", basis: "source", warns: true };
const common_documented = {
    class: "normal",
    basis: "documented",
    source: common_DDL_PAGE,
    message: "DM runs it on TiDB.",
    remedy: "",
};
const skipped = { class: "skipped", basis: "source", remedy: "" };
const leavesRows = {
    ...skipped,
    warns: true,
    remedy: "Delete the rows first, or remove them from TiDB yourself.",
};
const NEW_TABLE = "Create a new table with this definition, copy the rows, and swap the names.";
const NEW_COLUMN = "Add a new column, copy the values, and drop the old one after its indexes.";
/** The way to another definition of a column that TiDB takes. A column that something else needs cannot be dropped. */
function replacementRoute(table, name, schema) {
    const isBound = (index) => (0,schema_table/* covers */.hU)(index, name) && ((0,schema_table/* isPrimary */.Dn)(index) || servesKey(index, table, schema));
    const isNeeded = table.indexes.some(isBound) ||
        table.partitioning?.columns.includes((0,sql_names/* nameKey */.Rc)(name)) ||
        (0,schema_table/* findColumn */.kn)(table, name)?.autoIncrement;
    return isNeeded ? NEW_TABLE : NEW_COLUMN;
}
const disrupts = (ruling) => ruling.class === "disrupted";
const columnLabel = (table, name) => (0,base_text/* code */.aY)(`${table.name}.${name}`);
function sayAt({ link, confirmed, release }, span, subject) {
    const task = link.task ? `DM task ${(0,base_text/* code */.aY)(link.task.name)}` : confirmed ? "DM" : "if DM copies this database, it";
    const name = subject?.name || subject?.database;
    const table = name ? (0,base_text/* code */.aY)(name) : "the database";
    return (rule, facts, circumstance) => {
        const ruling = (0,rules_rule/* makeRuling */.yT)(rule, (0,links_link/* linkName */.K)(link), span, { task, table, ...facts }, circumstance);
        const { harm, checkedUpTo } = { ...rule, ...rule.cases?.[circumstance ?? ""] };
        if (!disrupts(ruling) || !checkedUpTo || !release.isPast(checkedUpTo))
            return { ...ruling, harm };
        const message = `${ruling.message} That is known up to TiDB ${checkedUpTo}, and was not checked for ${release.version}.`;
        return { ...ruling, class: "normal", warns: true, message };
    };
}
const sayAbout = (downstream, piece) => sayAt(downstream, piece.span, piece.table);
const sending = (ruling, piece, { link }) => ({
    ...ruling,
    sends: [printPiece(piece, (name) => (0,scope/* routed */.CT)(link, name))],
});

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/aftermath.js

const WORST_FIRST = ["misfit", "unknown", "rows"];
/** What it does to TiDB's copy to leave out a piece, while the table's rows keep coming. */
function findAftermath(piece) {
    const all = piece.changes.map(changeAftermath);
    return WORST_FIRST.find((aftermath) => all.includes(aftermath));
}
function changeAftermath(change) {
    switch (change.kind) {
        case "create-database":
        case "rename-table":
        case "rename-column":
            return "misfit";
        case "create-table":
            return change.existed ? undefined : "misfit";
        case "add-column":
            // DM leaves generated columns out of the rows that it writes.
            return change.after.generated ? undefined : "misfit";
        case "drop-column": {
            const { before } = change;
            if (!before || before.doubtful)
                return "unknown";
            return before.nullable || before.default !== undefined || before.autoIncrement || before.generated
                ? undefined
                : "misfit";
        }
        case "modify-column": {
            const { before, after } = change;
            if (!before || before.doubtful)
                return "unknown";
            return holds(before.type, after.type) && (before.nullable || !after.nullable) ? undefined : "misfit";
        }
        case "drop-index":
            return change.before?.type === "unique" ? "misfit" : undefined;
        case "primary-key":
            return change.after ? undefined : "misfit";
        case "partition":
            if (/^(drop|truncate|exchange|discard|import)$/.test(change.operation))
                return "rows";
            return /^(add|reorganize)$/.test(change.operation) && !/HASH|KEY/i.test(change.table.partitioning?.method ?? "")
                ? "misfit"
                : undefined;
        case "truncate":
        case "tablespace":
        case "drop-table":
        case "drop-database":
            return "rows";
        default:
            return undefined;
    }
}
const removesRows = ({ changes }) => changes.some((change) => /^(truncate|drop|exchange|drop-table|drop-database)$/.test(change.kind === "partition" ? change.operation : change.kind));

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/filters.js





/** What a task's lists and filters do. Both see the real table behind a working table's name. */
const FILTER_RULES = {
    list: {
        ...skipped,
        id: "dm/block-allow-list",
        title: "A table or database outside the task",
        source: `${TIDB_SOURCE}/dec3dec3/pkg/util/filter/filter.go`,
        message: "{task} does not copy {table}.",
        cases: {
            full: {
                when: "The task's `task-mode` reads no binlog",
                message: "{task} copies the data once, and reads no binlog.",
            },
            leaves: {
                ...drifts,
                when: "A rename takes a table out of the list",
                message: "{task} drifts: {other} is outside its list, so it skips the rename and TiDB's {table} goes stale.",
                remedy: "Add {other} to the task's block-allow list first.",
            },
            enters: {
                ...pauses,
                when: "A listed table is renamed from, or created `LIKE`, one outside the list",
                message: "{task} skips this because {other} is outside its list, and pauses at the first row that TiDB's {table} cannot take.",
                remedy: "Use a full `CREATE TABLE` and `INSERT … SELECT`, or add {other} to the task first.",
            },
            exchange: {
                ...drifts,
                when: "Only one side of an `EXCHANGE PARTITION` is listed",
                message: "{task} drifts: {other} is outside its list, so it skips the exchange and TiDB's {table} keeps its old rows.",
                remedy: "Move the rows with `DELETE` and `INSERT … SELECT`.",
            },
        },
    },
    filter: {
        ...skipped,
        id: "dm/event-filter",
        title: "An event that a filter stops",
        source: `${DM_SOURCE}/syncer/filter.go`,
        message: "{task} ignores this, by its filter {filter}.",
        cases: {
            rows: {
                ...leavesRows,
                when: "The ignored statement removes rows",
                message: "{task} ignores this, by its filter {filter}, so TiDB keeps the rows of {table}.",
            },
            misfit: {
                ...pauses,
                when: "Later rows need the ignored change",
                message: "{task} ignores this, by its filter {filter}, and pauses at the first row that TiDB's {table} cannot take.",
                remedy: "Make the same change on TiDB first, or take the event out of the filter.",
            },
            unknown: {
                when: "Whether later rows fit depends on an unknown definition",
                class: "type-dependent",
                message: "{task} ignores this, by its filter {filter}, and pauses if later rows do not fit the old {table}, which the history does not show.",
                remedy: "Give the history a `baseline`, or make the same change on TiDB first.",
            },
            error: {
                ...pauses,
                when: "The filter's action is `Error`",
                message: "{task} pauses, because its filter {filter} is set to stop at this statement ({event}).",
                remedy: "Agree the change with the task's owner, who can apply it on TiDB and skip the event.",
            },
        },
    },
};
function judgeWithoutBinlog({ statement }, downstream) {
    const ruling = sayAt(downstream, statement)(FILTER_RULES.list, {}, "full");
    return /write|rollback/.test(statement.node.kind)
        ? []
        : [{ piece: undefined, rulings: [ruling], page: () => ruling }];
}
function judgeList(piece, downstream) {
    const { link } = downstream;
    const isInside = (name) => (0,scope/* isListed */.yy)(link, (0,scope/* tableRole */.ju)(link, name).real);
    const { table, other = table } = piece;
    const hasTable = isInside(table);
    const say = sayAbout(downstream, piece);
    if (hasTable === isInside(other))
        return hasTable ? undefined : say(FILTER_RULES.list);
    const [inside, outside] = hasTable ? [table, other] : [other, table];
    const facts = { table: (0,base_text/* code */.aY)(inside.name), other: (0,base_text/* code */.aY)(outside.name) };
    const isRename = piece.kind === "clause" ? piece.clause.kind === "rename-table" : piece.kind === "rename-table" && !piece.isView;
    if (isRename)
        return say(FILTER_RULES.list, facts, hasTable ? "leaves" : "enters");
    if (piece.kind === "clause")
        return say(FILTER_RULES.list, facts, "exchange");
    return piece.kind === "create-table" && hasTable
        ? say(FILTER_RULES.list, facts, "enters")
        : say(FILTER_RULES.list, { table: facts.other });
}
function judgeFilters(piece, sql, downstream) {
    const { link, release } = downstream;
    const roles = [piece.table, ...(piece.other ? [piece.other] : [])].map((name) => (0,scope/* tableRole */.ju)(link, name));
    const isSwap = piece.kind === "rename-table" && roles.some(({ kind }) => kind !== "real");
    if (isSwap)
        return undefined;
    const event = filterEvent(piece, release);
    const filter = roles.map(({ real }) => (0,scope/* stoppingFilter */.$Q)(link, real, event, sql)).find(Boolean);
    if (filter?.action !== "Error")
        return filter && judgeIgnored(piece, filter, downstream);
    return sayAbout(downstream, piece)(FILTER_RULES.filter, { filter: (0,base_text/* code */.aY)(filter.name), event: (0,base_text/* code */.aY)(event) }, "error");
}
function judgeIgnored(piece, filter, downstream) {
    const { link } = downstream;
    const written = piece.kind === "rename-table" ? piece.other : piece.table;
    const isCopied = (0,scope/* tableRole */.ju)(link, written).kind === "real" && (0,scope/* takesRows */.E)(link, written);
    return sayAbout(downstream, piece)(FILTER_RULES.filter, { filter: (0,base_text/* code */.aY)(filter.name) }, isCopied ? findAftermath(piece) : undefined);
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/page.js

const guarded = { when: "It has the guard already", class: "normal", message: "DM runs it on TiDB." };
const rewritten = (guard) => ({ ...common_documented, class: "rewritten", message: `DM adds \`${guard}\`.`, cases: { guarded } });
/** What DM's DDL page says of the statements that it runs. */
const PAGE_RULES = {
    createDatabase: { ...rewritten("IF NOT EXISTS"), id: "dm/create-database", title: "Create a database" },
    dropDatabase: { ...rewritten("IF EXISTS"), id: "dm/drop-database", title: "Drop a database" },
    alterDatabase: { ...common_documented, id: "dm/alter-database", title: "Alter a database" },
    createTable: { ...rewritten("IF NOT EXISTS"), id: "dm/create-table", title: "Create a table" },
    dropTable: { ...rewritten("IF EXISTS"), id: "dm/drop-table", title: "Drop a table" },
    dropIndex: { ...rewritten("IF EXISTS"), id: "dm/drop-index", title: "`DROP INDEX … ON`" },
    truncate: { ...common_documented, id: "dm/truncate", title: "Truncate a table" },
    renameTable: { ...common_documented, id: "dm/rename-table", title: "Rename a table" },
    alterTable: { ...common_documented, id: "dm/alter-table", title: "Any other clause of `ALTER TABLE`" },
};
/** The ruling of DM's DDL page alone. */
function pageRuling(piece, say) {
    const guard = (guarded) => (guarded ? "guarded" : undefined);
    switch (piece.kind) {
        case "database":
            if (piece.node.verb === "alter")
                return say(PAGE_RULES.alterDatabase);
            return say(piece.node.verb === "create" ? PAGE_RULES.createDatabase : PAGE_RULES.dropDatabase, {}, guard(piece.node.guarded));
        case "create-table":
            return say(PAGE_RULES.createTable, {}, guard(piece.node.ifNotExists));
        case "drop-table":
            return say(PAGE_RULES.dropTable, {}, guard(piece.guarded));
        case "truncate":
            return say(PAGE_RULES.truncate);
        case "rename-table":
            return say(PAGE_RULES.renameTable);
        case "clause":
            if (piece.form !== "drop-index" || piece.clause.kind !== "drop-index")
                return say(PAGE_RULES.alterTable);
            return say(PAGE_RULES.dropIndex, {}, guard(piece.clause.ifExists));
    }
}
const judgedPiece = (piece, rulings, downstream) => ({
    piece,
    rulings,
    page: () => sending(pageRuling(piece, sayAbout(downstream, piece)), piece, downstream),
});

// EXTERNAL MODULE: ./.build/schema/charset.js
var charset = __webpack_require__(7984);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/parts.js

// The parts of a statement that the rules look into.
const clauseElements = (clause) => "column" in clause ? [clause.column] : "constraint" in clause ? [clause.constraint] : [];
const tableElements = (node) => node.kind === "create-table"
    ? node.elements
    : node.kind === "alter-table"
        ? node.clauses.flatMap(clauseElements)
        : [];
/** A character set and its collation are one choice. */
function ofOptions(options) {
    const [first, ...others] = options.filter(({ name }) => name === "CHARSET" || name === "COLLATE");
    return first ? [{ start: first.start, end: (others.at(-1) ?? first).end, ...(0,charset/* collatedBy */.kW)(options) }] : [];
}
const namesOne = (place) => place.kind === "column" && (place.charset !== undefined || place.collation !== undefined);
function collatedInClause(clause) {
    if (clause.kind === "options")
        return ofOptions(clause.options);
    return clause.kind === "convert" ? [clause] : "column" in clause && namesOne(clause.column) ? [clause.column] : [];
}
/** Every place where a statement may name a character set or collation. */
function collatedIn(node) {
    if (node.kind === "alter-table")
        return node.clauses.flatMap(collatedInClause);
    if (node.kind === "database")
        return ofOptions(node.options);
    if (node.kind !== "create-table")
        return [];
    return [...node.elements.filter(namesOne), ...ofOptions(node.options)];
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/defaults.js






const WITHOUT_DEFAULT = "Leave the default out, and have the application write the value.";
const DEFAULT_RULES = {
    default: {
        ...refused,
        id: "dm/default",
        title: "A default expression that TiDB lacks",
        source: `${TIDB_SOURCE}/00aaecbd/pkg/ddl/add_column.go`,
        message: "{task} pauses, because TiDB does not take {what} as the default of {column}.",
        remedy: WITHOUT_DEFAULT,
        cases: {
            version: {
                when: "A later TiDB takes it",
                message: "{task} pauses, because {what} as the default of {column} needs TiDB {version} or later.",
            },
            parentheses: {
                when: "A literal stands in parentheses",
                checkedUpTo: CHECKED.parser,
                message: "{task} pauses, because it cannot parse the literal in parentheses that is the default of {column}.",
                remedy: "Leave the parentheses out.",
            },
            lob: {
                when: "A TEXT, BLOB or JSON column has a literal as its default",
                message: "{task} pauses, because TiDB takes no literal as the default of {column}, which is {what}.",
            },
        },
    },
};
const NOW = String.raw `(?:NOW|CURRENT_TIMESTAMP|LOCALTIME|LOCALTIMESTAMP)(?: \( (?:\d )?\))?`;
const LITERAL = String.raw `(?:"(?:[^"\\]|\\.)*"|[\d.]+)`;
/** The calls that TiDB takes, as fingerprints. `fillsRows`: also for a new column, whose old rows it must fill. */
const FORMS = [
    { pattern: new RegExp(`^${NOW}$`), fillsRows: true },
    { pattern: /^(RAND|UUID) \(/ },
    { pattern: /^(CURRENT_DATE|CURDATE)( \( \))?$/, needs: "currentDateDefault", fillsRows: true },
    {
        pattern: new RegExp(String.raw `^DATE_FORMAT \( ${NOW} , "%Y-%m(-%d( %H\.%i\.%s| %H:%i:%s)?)?" \)$`),
        needs: "textDefaults",
        fillsRows: true,
    },
    {
        pattern: new RegExp(String.raw `^STR_TO_DATE \( ${LITERAL} , ${LITERAL} \)$`),
        needs: "textDefaults",
        fillsRows: true,
    },
    { pattern: /^UUID_TO_BIN \(|^REPLACE \( (CONVERT \( )?UPPER \( UUID \( \) \)/, needs: "textDefaults" },
    { pattern: /^UPPER \( SUBSTRING_INDEX \( USER \( \) , "@" ,/, needs: "textDefaults" },
    { pattern: /^JSON_(OBJECT|ARRAY|QUOTE) \(/, needs: "jsonDefaults" },
];
/** Without the character sets that a dump puts before each string. */
const printPlain = (tokens) => (0,sql_token/* fingerprint */.Rj)(tokens.filter((token, at) => !(token.key.startsWith("_") && tokens[at + 1]?.kind === "string")));
const isLiteralValue = (tokens) => /^(?:[-+] )?(?:_\w+ )?(?:(?:[BXN]|DATE|TIME|TIMESTAMP) )?(?:"(?:[^"\\]|\\.)*"|\.?\d[\w.+-]*|NULL|TRUE|FALSE)$/.test((0,sql_token/* fingerprint */.Rj)(tokens));
/** `DEFAULT (0)` in a column's definition. */
function judgeWrappedDefault(element, table, downstream) {
    if (element.kind !== "column" || element.default?.[0]?.key !== "(" || !table)
        return undefined;
    const value = (0,sql_token/* unwrapped */.DE)(element.default);
    if (!isLiteralValue(value))
        return undefined;
    const say = sayAt(downstream, element, table);
    const { type } = element;
    const facts = { column: columnLabel(table, element.name), what: (0,base_text/* code */.aY)(type.name.toUpperCase()) };
    const takesNoLiteral = (0,types/* isLob */.cQ)(type) || type.name === "json";
    if (takesNoLiteral && !/^(""|NULL)$/.test(printPlain(value)))
        return say(DEFAULT_RULES.default, facts, "lob");
    if (downstream.release.has("literalInParentheses"))
        return undefined;
    const ruling = say(DEFAULT_RULES.default, facts, "parentheses");
    // MySQL needs the parentheses for these types.
    if (takesNoLiteral)
        return { ...ruling, remedy: WITHOUT_DEFAULT };
    return {
        ...ruling,
        fix: { title: "Leave the parentheses out", edits: [{ ...(0,sql_token/* tokenSpan */.ou)(element.default), text: (0,sql_print/* printTokens */.qn)(value) }] },
    };
}
const findForm = (value) => FORMS.find(({ pattern }) => pattern.test(printPlain(value)));
/** A call or a name. TiDB works out any other expression when the default is set. */
function findCall(written) {
    const value = written?.[0]?.key === "(" ? (0,sql_token/* unwrapped */.DE)(written) : [];
    const isWhole = value.length === 1 || (value[1]?.key === "(" && (0,sql_token/* closingParenthesis */.UZ)(value, 1) === value.length - 1);
    return (0,sql_token/* isName */.Eo)(value[0]) && isWhole && !isLiteralValue(value) ? value : undefined;
}
const describeCall = (call) => (0,base_text/* code */.aY)((0,base_text/* clip */.$Q)((0,sql_print/* printTokens */.qn)(call), 60));
function judgeDefault({ name, default: written }, table, release, say) {
    const call = findCall(written);
    if (!call)
        return undefined;
    const facts = { column: columnLabel(table, name), what: describeCall(call) };
    const form = findForm(call);
    if (!form)
        return say(DEFAULT_RULES.default, facts);
    return form.needs && !release.has(form.needs)
        ? say(DEFAULT_RULES.default, { ...facts, version: firstRelease(form.needs) }, "version")
        : undefined;
}
/** A default that TiDB takes, but cannot fill the old rows of a new column with. */
function findUnfillable(written) {
    const call = findCall(written);
    const form = call && findForm(call);
    return call && form && !form.fillsRows ? describeCall(call) : undefined;
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/syntax.js














const SYNTAX_RULES = {
    syntax: {
        ...pauses,
        id: "dm/syntax",
        title: "MySQL syntax that TiDB's parser lacks",
        source: `${DM_SOURCE}/syncer/ddl.go`,
        message: "{task} pauses, because it cannot parse {what}. That happens even for a table that it does not copy.",
        remedy: "{instead}",
        cases: {
            storage: {
                when: "`AUTOEXTEND_SIZE`, `SECONDARY_ENGINE_ATTRIBUTE`, `NOT SECONDARY`, `UNICODE` or the option `START TRANSACTION`",
                checkedUpTo: CHECKED.release,
            },
        },
    },
    createTableSelect: {
        ...pauses,
        id: "dm/create-table-select",
        title: "`CREATE TABLE … SELECT`",
        source: "https://github.com/pingcap/tiflow/issues/12409",
        message: "{task} pauses, because it cannot parse the way that MySQL 8.0.21 and later log `CREATE TABLE … SELECT`.",
        remedy: "Use `CREATE TABLE`, then `INSERT … SELECT`.",
    },
};
/** Parsing comes before every list and filter, and fails for the whole statement. */
function judgeParsing(step, pieces, downstream) {
    const { statement } = step;
    const failures = [
        ...unparsableIn(step, downstream.release).map(({ span, circumstance, ...facts }) => sayAt(downstream, span)(SYNTAX_RULES.syntax, facts, circumstance)),
        ...tableElements(statement.node)
            .flatMap((element) => judgeWrappedDefault(element, pieces[0]?.table, downstream) ?? [])
            .filter(disrupts),
    ];
    if (isAtomicCopy(statement.node))
        failures.push(sayAt(downstream, statement)(SYNTAX_RULES.createTableSelect));
    if (failures.length === 0)
        return undefined;
    const rescue = (0,scope/* rescuingFilter */.hw)(downstream.link, loggedText(statement));
    if (rescue)
        return pieces.map((piece) => judgedPiece(piece, [judgeIgnored(piece, rescue, downstream)], downstream));
    const owned = (0,collections/* groupBy */.$z)(failures, ({ span }) => pieces.find((piece) => piece.span.start <= span.start && span.end <= piece.span.end) ?? pieces[0]);
    return pieces.map((piece) => judgedPiece(piece, owned.get(piece) ?? [], downstream));
}
const isAtomicCopy = (node) => node.kind === "create-table" &&
    node.query !== undefined &&
    node.options.every(({ name, value }) => name !== "ENGINE" || (0,sql_names/* sameName */.q)(value, "InnoDB"));
const RESERVED_BY_TIDB = (0,collections/* wordSet */.dD)("ARRAY ILIKE UNTIL CURRENT_ROLE TIDB_CURRENT_TSO");
const CHARSETS = /^(ascii|latin1|binary|utf8|utf8mb3|utf8mb4|gbk|default)$/i;
const PLAIN_COLUMN = "Store the value in an ordinary column, such as `JSON` or `BLOB`.";
const VISIBILITY = { what: "`VISIBLE` or `INVISIBLE` on a column", instead: "Leave the word out." };
/** TiDB takes a literal, a name or one call. */
function hasOperator(written) {
    if (written?.[0]?.key !== "(")
        return false;
    const tokens = (0,sql_token/* unwrapped */.DE)(written);
    if (isLiteralValue(tokens))
        return false;
    if (tokens[0]?.kind === "word" && tokens[1]?.key === "(")
        return (0,sql_token/* closingParenthesis */.UZ)(tokens, 1) < tokens.length - 1;
    return tokens.length > 1;
}
const operatorIn = (span) => ({
    span,
    what: "a default that is an expression with an operator",
    instead: "Use a literal or one function call, or have the application write the value.",
});
function inElement(element, found) {
    if (element.kind === "index" && element.type === "spatial") {
        found.push({ span: element, what: "a `SPATIAL` index", instead: "Leave the index out." });
    }
    if (element.kind !== "column")
        return;
    if ((0,types/* typeFamily */.jp)(element.type) === "spatial" || element.srid) {
        found.push({
            span: element,
            what: `the spatial type ${(0,base_text/* code */.aY)(element.type.name.toUpperCase())}`,
            instead: PLAIN_COLUMN,
        });
    }
    if (element.visibility)
        found.push({ span: element, ...VISIBILITY });
    if (hasOperator(element.default))
        found.push(operatorIn(element));
}
function inStatement({ statement, settings, after }, found) {
    const { node } = statement;
    if (node.kind === "create-table" && settings.generatesPrimaryKeys && !node.like && !(0,schema_table/* findPrimaryKey */.R5)(after)) {
        const what = "the invisible primary key that MySQL adds under `sql_generate_invisible_primary_key`";
        found.push({ span: statement, what, instead: "Give the table a primary key." });
    }
    if (node.kind === "database" && node.options.some((option) => option.name === "READ ONLY")) {
        found.push({
            span: statement,
            what: "`READ ONLY`",
            instead: "Run it after `SET sql_log_bin = 0`, on each MySQL server.",
        });
    }
    for (const clause of node.kind === "alter-table" ? node.clauses : []) {
        if (clause.kind === "column-visibility")
            found.push({ ...VISIBILITY, span: clause, instead: "Leave the clause out." });
    }
}
/** By their last word. */
const STORAGE_WORDS = {
    AUTOEXTEND_SIZE: "AUTOEXTEND_SIZE",
    SECONDARY_ENGINE_ATTRIBUTE: "SECONDARY_ENGINE_ATTRIBUTE",
    SECONDARY: "NOT SECONDARY",
    UNICODE: "UNICODE",
    TRANSACTION: "START TRANSACTION",
};
function inStorage({ node, tokens }, found) {
    for (const part of [...tableElements(node), ...(node.kind === "create-table" ? node.options : [])]) {
        const what = (0,sql_token/* tokensIn */.gF)(tokens, part)
            .map(({ key, role }) => (role ? undefined : STORAGE_WORDS[key]))
            .find(Boolean);
        if (what)
            found.push({
                span: part,
                what: (0,base_text/* code */.aY)(what),
                instead: what === "UNICODE" ? "Use `utf8mb4`." : "Leave it out.",
                circumstance: "storage",
            });
    }
}
function inNames(tokens, found) {
    tokens.forEach((token, index) => {
        if (token.role !== "name" || !RESERVED_BY_TIDB.has(token.key))
            return;
        // A word next to a dot is always a name.
        if (tokens[index - 1]?.key === "." || tokens[index + 1]?.key === ".")
            return;
        found.push({
            span: token,
            what: `the name ${(0,base_text/* code */.aY)(token.text)}, which TiDB reserves`,
            instead: "Put the name in backticks.",
        });
    });
}
function unparsableIn(step, release) {
    const { node, tokens } = step.statement;
    const found = [];
    inStatement(step, found);
    inStorage(step.statement, found);
    for (const element of tableElements(node))
        inElement(element, found);
    for (const place of collatedIn(node)) {
        const { charset } = place;
        if (charset === undefined || CHARSETS.test(charset) || (/^gb18030$/i.test(charset) && release.has("gb18030")))
            continue;
        found.push({ span: place, what: `the character set ${(0,base_text/* code */.aY)(charset)}`, instead: "Use `utf8mb4`." });
    }
    // MySQL logs DROP TABLE with its names quoted.
    if (node.kind !== "drop-table")
        inNames(tokens, found);
    return found;
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/skips.js






const onPage = { ...skipped, basis: "documented", source: common_DDL_PAGE };
/** Statements that are not about a table's definition. */
const SKIP_RULES = {
    trigger: {
        ...onPage,
        id: "dm/trigger",
        title: "Create or drop a trigger",
        message: "DM copies the rows that a trigger writes, not the trigger.",
    },
    procedure: {
        ...onPage,
        id: "dm/procedure",
        title: "Create, alter or drop a procedure",
        message: "DM copies the rows that a procedure writes, not the procedure.",
    },
    function: {
        ...onPage,
        id: "dm/function",
        title: "Create, alter or drop a function",
        message: "DM does not copy functions, so queries on TiDB cannot call it.",
    },
    event: {
        ...onPage,
        id: "dm/event",
        title: "Create, alter or drop an event",
        message: "DM copies the rows that an event writes, not the event.",
    },
    view: {
        ...onPage,
        id: "dm/view",
        title: "Create, alter, drop or rename a view",
        message: "DM does not copy views.",
        remedy: "Run the statement on TiDB too if the view is used there.",
        cases: {
            renamed: {
                ...pauses,
                when: "`RENAME TABLE` names a view",
                message: "{task} pauses, because it sends this as a table rename and TiDB has no view {table}.",
                remedy: "Drop the view and create it under its new name.",
            },
        },
    },
    tablespace: {
        ...onPage,
        id: "dm/tablespace",
        title: "Create, alter or drop a tablespace",
        message: "DM does not copy tablespaces, since TiDB has none.",
    },
    account: {
        ...onPage,
        id: "dm/account",
        title: "Manage users, roles or privileges",
        message: "DM does not copy accounts or privileges.",
        remedy: "Make the same change on TiDB if the account is used there.",
        cases: { role: { when: "It is about a role", basis: "source" } },
    },
    flush: { ...onPage, id: "dm/flush", title: "Flush", message: "DM skips `FLUSH`." },
    savepoint: { ...onPage, id: "dm/savepoint", title: "Set a savepoint", message: "DM skips savepoints." },
    maintenance: {
        ...onPage,
        id: "dm/maintenance",
        title: "Optimize, analyze or repair a table",
        message: "DM skips table maintenance.",
    },
    temporary: {
        ...onPage,
        id: "dm/temporary-table",
        title: "Create, alter or drop a temporary table",
        message: "Temporary tables never reach TiDB.",
    },
    server: {
        ...onPage,
        id: "dm/server",
        title: "Change the server's own objects",
        basis: "source",
        source: `${DM_SOURCE}/syncer/ddl.go`,
        message: "MySQL keeps this out of the binlog, so DM never sees it.",
        cases: {
            logged: {
                ...common_caveat,
                when: "`ALTER INSTANCE`, or a logfile group",
                basis: "inferred",
                message: "{task} may pause, because MySQL logs this and TiDB's parser is not known to read it.",
                remedy: "Run it after `SET sql_log_bin = 0`, on each MySQL server.",
            },
        },
    },
    polardb: {
        id: "dm/polardb",
        title: "A Search View or another PolarDB statement",
        class: "normal",
        basis: "inferred",
        source: common_DDL_PAGE,
        message: "This changes no table that DM copies.",
        remedy: "",
    },
    comment: {
        ...pauses,
        id: "dm/comment",
        title: "A comment in front of a statement that DM would skip",
        source: `${DM_SOURCE}/pkg/utils/util.go`,
        message: "{task} pauses, because the version comment hides {statement} from its skip list and it cannot run it.",
        remedy: "Write the statement without `/*! … */`.",
        cases: {
            sent: {
                when: "It is an ordinary comment, or the tool's own marker, and the migration tool sends it to the server",
                message: "{task} pauses, because your migration tool sends the comment or marker above {statement} with it, and DM skips only the bare statement.",
                remedy: "Remove the comment. After a marker, put another statement first, such as `DO 0;`.",
            },
            ordinary: {
                when: "It is an ordinary comment, and the migration tool is not known to send or strip it",
                class: "skipped",
                warns: true,
                message: "{task} pauses if your migration tool sends the comment with {statement}: DM skips only the bare statement.",
                remedy: "Remove the comment, or move it into the statement after its first two words.",
            },
        },
    },
};
function judgeSkipped(step, downstream) {
    const { statement, settings } = step;
    const skip = judgeSkip(step, sayAt(downstream, statement));
    if (!skip)
        return [];
    const fails = settings.logsToBinlog && !(0,scope/* rescuingFilter */.hw)(downstream.link, loggedText(statement));
    return [{ piece: undefined, rulings: [(fails && skip.actual) || skip.page], page: () => skip.page }];
}
const unparsable = (what, instead, say) => ({
    page: say(PAGE_RULES.alterTable),
    actual: say(SYNTAX_RULES.syntax, { what, instead }),
});
function judgeSkip(step, say) {
    const { node } = step.statement;
    if (step.temporary && node.kind !== "write")
        return { page: say(SKIP_RULES.temporary) };
    if (node.kind === "create-search-view" || node.kind === "drop-search-view")
        return { page: say(SKIP_RULES.polardb) };
    if (node.kind === "object")
        return judgeObject(node, step.statement, say);
    return node.kind === "administration" ? judgeAdministration(node, step.statement, say) : undefined;
}
function judgeObject({ object, verb }, statement, say) {
    switch (object) {
        case "view":
            return { page: say(SKIP_RULES.view) };
        case "trigger":
        case "procedure":
        case "function":
        case "event":
        case "tablespace": {
            // MySQL prints most CREATE statements afresh, without comments, and TiDB can parse DROP PROCEDURE.
            const isSafe = verb === "create" ? object !== "tablespace" : verb === "drop" && object === "procedure";
            return { page: say(SKIP_RULES[object]), actual: isSafe ? undefined : hiddenByComment(statement, say) };
        }
        case "spatial reference system":
            return unparsable("a spatial reference system", "Run it after `SET sql_log_bin = 0`, on each MySQL server.", say);
        case "instance":
        case "logfile group":
            return { page: say(SKIP_RULES.server), actual: say(SKIP_RULES.server, {}, "logged") };
        default:
            return { page: say(SKIP_RULES.server) };
    }
}
function judgeAdministration({ topic, label, unlogged }, statement, say) {
    if (topic === "xa")
        return unparsable("an XA transaction", "Use an ordinary transaction.", say);
    if (topic === "role")
        return { page: say(SKIP_RULES.account, {}, "role") };
    const isExposed = topic === "maintenance" && !unlogged && /^(OPTIMIZE|REPAIR)/.test(label);
    return { page: say(SKIP_RULES[topic]), actual: isExposed ? hiddenByComment(statement, say) : undefined };
}
/** DM's skip list matches the first two words from the very start of the logged text. */
function hiddenByComment({ source, leadStart, start, tokens, comments }, say) {
    const [first, second] = tokens;
    if (!first || !second)
        return undefined;
    const lead = source.text.slice(leadStart, start);
    const inside = source.text.slice(start, first.start) + source.text.slice(first.end, second.start);
    const facts = { statement: (0,base_text/* code */.aY)(`${first.key} ${second.key}`) };
    if (inside.includes("/*!"))
        return say(SKIP_RULES.comment, facts);
    const kept = { sent: lead + inside, stripped: "", "lines stripped": lead.replace(/^\s*--.*/gm, "") + inside };
    if (!/\/\*|--|#/.test(kept[comments ?? "sent"]))
        return undefined;
    return say(SKIP_RULES.comment, facts, comments ? "sent" : "ordinary");
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/binlog.js







/** Changes that never reach DM as row events or DDL. */
const BINLOG_RULES = {
    unlogged: {
        ...drifts,
        id: "dm/sql-log-bin",
        title: "A change made with `sql_log_bin` off",
        source: `${DM_SOURCE}/syncer/ddl.go`,
        message: "{task} drifts: with `sql_log_bin` off, this change to {table} never reaches TiDB.",
        remedy: "Leave `sql_log_bin` on, or make the same change on TiDB.",
    },
    statementFormat: {
        ...drifts,
        id: "dm/binlog-format",
        title: "Rows written with a `binlog_format` other than ROW",
        source: `${DM_SOURCE}/syncer/ddl.go`,
        message: "{task} drifts: it skips writes that are logged as statements, so these rows of {table} never reach TiDB.",
        remedy: "Leave `binlog_format` at `ROW`.",
    },
};
const WRITE_EVENTS = { UPDATE: "update", DELETE: "delete" };
function judgeWrite(node, step, downstream) {
    const { settings, statement, temporary } = step;
    if (temporary || (settings.logsToBinlog && !settings.logsStatements))
        return [];
    const { link } = downstream;
    return node.tables
        .map(downstream.alterContext(step).qualify)
        .filter((table) => (0,scope/* tableRole */.ju)(link, table).kind === "real" && (0,scope/* takesEvent */.vd)(link, table, WRITE_EVENTS[node.verb] ?? "insert"))
        .map((table) => {
        const say = sayAt(downstream, statement, table);
        const ruling = say(settings.logsToBinlog ? BINLOG_RULES.statementFormat : BINLOG_RULES.unlogged);
        return { piece: undefined, rulings: [ruling], page: () => say(PAGE_RULES.alterTable) };
    });
}
function judgeUnlogged(piece, downstream) {
    const { link, release } = downstream;
    const say = sayAbout(downstream, piece);
    const names = [piece.table, ...(piece.kind === "rename-table" ? [piece.other] : [])];
    if (!names.some((name) => (0,scope/* isListed */.yy)(link, (0,scope/* tableRole */.ju)(link, name).real)))
        return say(FILTER_RULES.list);
    const filter = (0,scope/* stoppingFilter */.$Q)(link, piece.table, filterEvent(piece, release), loggedText(piece.statement));
    if (filter && filter.action !== "Error")
        return judgeIgnored(piece, filter, downstream);
    return say(changesNothingInTidb(piece) ? SKIP_RULES.server : BINLOG_RULES.unlogged);
}
/** Storage options and maintenance, which it is wise to keep out of the binlog. */
function changesNothingInTidb(piece) {
    if (piece.kind === "database")
        return piece.node.verb === "alter" && piece.node.options.every(({ name }) => name === "READ ONLY");
    if (piece.kind !== "clause")
        return false;
    const { clause } = piece;
    if (clause.kind === "partition")
        return /^(analyze|check|optimize|rebuild|repair)$/.test(clause.operation);
    if (clause.kind === "options")
        return clause.options.every(({ name }) => !/^(CHARSET|COLLATE)$/.test(name));
    return clause.kind === "modifier" || clause.kind === "other";
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/online.js




const ONLINE_RULES = {
    online: {
        ...skipped,
        id: "dm/online-ddl",
        title: "A table named like a working table of gh-ost or pt-osc",
        warns: true,
        source: `${DOCS}/feature-online-ddl`,
        message: "{task} takes {table} for a working table of gh-ost or pt-osc, so neither it nor its rows reach TiDB.",
        remedy: "If it is an ordinary table, give it a name that does not look like `_name_new` or `_name_old`.",
        cases: {
            cleanUp: {
                when: "It is dropped, or is the old half of a swap",
                warns: false,
                message: "{task} ignores {table} as a working table of gh-ost or pt-osc.",
                remedy: "",
            },
            retired: {
                when: "A table is renamed to or from a trash name, with no swap",
                message: "{task} ignores a rename to or from a name like `_name_old`, so it drifts: TiDB keeps its tables as they are.",
            },
            stored: {
                when: "A shadow table is altered",
                warns: false,
                message: "{task} keeps this, and runs it on {real} when the tables are swapped.",
                remedy: "",
            },
            swap: {
                when: "A shadow table replaces the real one",
                class: "normal",
                warns: false,
                message: "{task} runs the shadow table's DDL on {real}. Rows written only to the shadow table do not reach TiDB.",
                remedy: "",
            },
            empty: {
                ...pauses,
                when: "The same, and the shadow table was never altered",
                message: "{task} pauses, because it takes {table} for a shadow table and has no DDL stored for it.",
                remedy: "Give the table a name without the leading underscore.",
            },
            toShadow: {
                ...pauses,
                when: "A table is renamed to a shadow name",
                message: "{task} pauses, because it refuses a rename to a shadow table's name, such as {other}.",
                remedy: "Choose a name without the leading underscore.",
            },
        },
    },
};
/** What `online-ddl` does with the working tables of gh-ost and pt-osc. Undefined for ordinary tables. */
function judgeWorkingTable(piece, siblings, downstream) {
    const { link, stored } = downstream;
    const { table } = piece;
    const { kind: from, real } = (0,scope/* tableRole */.ju)(link, table);
    const to = piece.kind === "rename-table" ? (0,scope/* tableRole */.ju)(link, piece.other).kind : "real";
    if (from === "real" && to === "real")
        return undefined;
    const facts = { real: (0,base_text/* code */.aY)(real.name), other: (0,base_text/* code */.aY)(piece.other?.name ?? "") };
    const outcome = (circumstance, released = []) => ({
        ruling: sayAbout(downstream, piece)(ONLINE_RULES.online, facts, circumstance),
        released,
    });
    const waiting = stored.get(table) ?? [];
    if (piece.kind === "rename-table") {
        if (to === "shadow")
            return outcome("toShadow");
        if (from === "shadow" && to === "real") {
            stored.delete(table);
            const released = waiting.map((earlier) => ({ ...earlier, table: piece.other, span: piece.span }));
            return outcome(released.length > 0 ? "swap" : "empty", released);
        }
        const isSwap = siblings.some((other) => other !== piece && (0,sql_names/* sameName */.q)(other.other?.name, table.name));
        return outcome(isSwap || (from !== "real" && to !== "real") ? "cleanUp" : "retired");
    }
    if (piece.kind === "create-table" || piece.kind === "drop-table")
        stored.delete(table);
    if (piece.kind === "drop-table")
        return outcome("cleanUp");
    if (piece.kind === "create-table" || from === "trash")
        return outcome();
    stored.set(table, [...waiting, piece]);
    return outcome("stored");
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/row-images.js






/** What a task does with each row by its columns' names or places. */
const ROW_IMAGE_RULES = {
    expressionFilter: {
        ...drifts,
        id: "dm/expression-filter",
        title: "Rename or drop a column that an expression filter reads",
        source: `${DM_SOURCE}/syncer/expr_filter_group.go`,
        message: "{task} drifts: without {column} its expression filter {filter} matches nothing, so the rows that it kept out reach TiDB.",
        remedy: "Have the task's owner take the column out of {filter} first.",
    },
    extracted: {
        ...common_caveat,
        id: "dm/extracted-column",
        title: "Add a last column to a table whose route extracts values",
        basis: "inferred",
        source: `${DM_SOURCE}/syncer/syncer.go`,
        message: "{task} may drift: its route {route} appends values to each row, and in TiDB {column} would stand after their columns.",
        remedy: "Give it a place with `AFTER`.",
    },
};
function judgeRowImage(piece, downstream) {
    if (piece.kind !== "clause")
        return [];
    const { link } = downstream;
    const { clause, table, before, changes } = piece;
    const say = sayAbout(downstream, piece);
    if (clause.kind === "add-column") {
        const route = (0,scope/* matchingRoutes */.UF)(link, table).find(({ extracts }) => extracts);
        if (!route || clause.position)
            return [];
        const last = before.complete ? before.columns.at(-1) : undefined;
        const ruling = say(ROW_IMAGE_RULES.extracted, {
            route: (0,base_text/* code */.aY)(route.name),
            column: columnLabel(table, clause.column.name),
        });
        const edits = last && clause.start < clause.column.start
            ? [{ start: clause.end, end: clause.end, text: ` AFTER ${(0,sql_print/* backquote */.Cf)(last.name)}` }]
            : undefined;
        return [{ ...ruling, fix: edits && { title: "Place the column after the last one of MySQL's", edits } }];
    }
    const lost = changes.flatMap((change) => change.kind === "drop-column" || (change.kind === "rename-column" && !(0,sql_names/* sameName */.q)(change.name, change.to))
        ? change.name
        : []);
    return lost.flatMap((name) => link.expressionFilters
        .filter((filter) => (0,identity/* mayBeSameTable */.tx)(filter, table) && filter.columns.includes((0,sql_names/* nameKey */.Rc)(name)))
        .map(({ id }) => say(ROW_IMAGE_RULES.expressionFilter, { filter: (0,base_text/* code */.aY)(id), column: columnLabel(table, name) })));
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/shards.js







/** Routes, and tables that are merged into one. */
const SHARD_RULES = {
    route: {
        ...pauses,
        id: "dm/route",
        title: "A table that two routes match",
        source: `${TIDB_SOURCE}/0854d246/pkg/util/regexpr-router/regexpr_router.go`,
        message: "{task} cannot route {table}, because {routes} both match it, and pauses.",
        remedy: "Choose a name that one route matches, or narrow the routes.",
        cases: {
            merged: {
                ...common_caveat,
                when: "Rows are removed from one of several tables that are routed into one",
                message: "{task} runs this on the merged table {target}, and drifts if that holds other tables' rows.",
                remedy: "Use `DELETE`, which removes only this table's rows.",
            },
        },
    },
    shard: {
        ...leavesRows,
        id: "dm/shard-merge",
        title: "A statement that shard merge ignores",
        source: `${DM_SOURCE}/syncer/ddl.go`,
        message: "{task} ignores this in {mode} shard mode, so it drifts: TiDB keeps the rows of {table}.",
        cases: {
            database: {
                when: "`ALTER DATABASE` in pessimistic mode",
                warns: false,
                message: "{task} ignores this in pessimistic shard mode.",
                remedy: "",
            },
            several: {
                ...pauses,
                when: "One statement renames several tables, or drops several in optimistic mode",
                message: "{task} pauses, because {mode} shard mode takes only one table in a statement.",
                remedy: "Write one statement for each table.",
            },
            rename: {
                ...pauses,
                when: "`RENAME TABLE` in optimistic mode",
                message: "{task} pauses, because optimistic shard mode cannot rename a table.",
                remedy: "Create the new table, and copy the rows with `INSERT … SELECT`.",
            },
            alterRename: {
                ...common_caveat,
                when: "`ALTER TABLE … RENAME TO` in optimistic mode",
                basis: "inferred",
                message: "{task} may pause: optimistic shard mode refuses `RENAME TABLE`, and this does the same.",
                remedy: "Create the new table, and copy the rows with `INSERT … SELECT`.",
            },
            strict: {
                ...pauses,
                when: "Strict optimistic mode meets a change that shards cannot make one at a time",
                message: "{task} pauses, because strict optimistic shard mode refuses to {what}.",
                remedy: "Add a new nullable column or index, move over to it, and drop the old one.",
            },
            ordered: {
                ...common_caveat,
                when: "Optimistic mode meets such a change, or pessimistic mode any change to a merged table",
                message: "{task} waits for every shard of {table} to run this, and pauses if they run their DDL in different orders.",
                remedy: "Run the migration on every shard before the next one.",
            },
            volatile: {
                ...common_caveat,
                when: "A new column's default is the time or a random value",
                basis: "documented",
                message: "{task} drifts: each shard and TiDB fill the new column's old rows with different values.",
                remedy: "Add the column with a constant default, and fill it with `UPDATE`.",
            },
        },
    },
};
const VOLATILE = (0,collections/* wordSet */.dD)("CURRENT_TIMESTAMP NOW LOCALTIME LOCALTIMESTAMP RAND UUID");
function judgeRoutes(piece, downstream) {
    const routes = (0,scope/* matchingRoutes */.UF)(downstream.link, piece.kind === "rename-table" ? piece.other : piece.table);
    if (routes.length < 2)
        return undefined;
    return sayAbout(downstream, piece)(SHARD_RULES.route, { routes: (0,base_text/* listed */.KE)(routes.map((route) => (0,base_text/* code */.aY)(route.name))) });
}
/** The ruling on a piece that shard merge keeps from TiDB. `tables` is how many the statement still names. */
function judgeShardMode(piece, tables, downstream) {
    const { link } = downstream;
    const mode = link.shardMode;
    if (!mode)
        return undefined;
    const say = sayAbout(downstream, piece);
    const optimistic = mode === "optimistic";
    switch (piece.kind) {
        case "truncate":
            return say(SHARD_RULES.shard, { mode });
        case "drop-table":
            return say(SHARD_RULES.shard, { mode }, optimistic && tables > 1 ? "several" : undefined);
        case "database":
            if (piece.node.verb === "drop")
                return say(SHARD_RULES.shard, { mode });
            return piece.node.verb === "alter" && !optimistic ? say(SHARD_RULES.shard, {}, "database") : undefined;
        case "rename-table":
            if (optimistic)
                return say(SHARD_RULES.shard, {}, "rename");
            return tables > 1 ? say(SHARD_RULES.shard, { mode }, "several") : undefined;
        case "clause": {
            const what = link.strict ? conflictIn(piece) : undefined;
            return what ? say(SHARD_RULES.shard, { what }, "strict") : undefined;
        }
        default:
            return undefined;
    }
}
function mergeCaveats(piece, downstream) {
    const caveat = mergeCaveat(piece, downstream.link, sayAbout(downstream, piece));
    return caveat ? [caveat] : [];
}
/** A catch in a piece that does reach a merged table. */
function mergeCaveat(piece, link, say) {
    const merged = (0,scope/* isMerged */.TL)(link, piece.table);
    if (removesRows(piece) && piece.kind !== "database" && (merged || link.shardMode)) {
        return say(SHARD_RULES.route, { target: (0,base_text/* code */.aY)((0,sql_print/* printName */.To)((0,scope/* routed */.CT)(link, piece.table), String)) }, "merged");
    }
    if (!link.shardMode || piece.kind !== "clause")
        return undefined;
    const { clause } = piece;
    if (clause.kind === "add-column" && clause.column.default?.some((token) => VOLATILE.has(token.key))) {
        return say(SHARD_RULES.shard, {}, "volatile");
    }
    if (link.shardMode === "pessimistic")
        return merged ? say(SHARD_RULES.shard, {}, "ordered") : undefined;
    if (clause.kind === "rename-table")
        return say(SHARD_RULES.shard, {}, "alterRename");
    return conflictIn(piece) ? say(SHARD_RULES.shard, {}, "ordered") : undefined;
}
/** What a piece does that leaves shards with no schema in common until all have run it. */
function conflictIn({ clause, changes }) {
    if (clause.kind === "rename-index")
        return "rename an index";
    if (clause.kind === "column-default")
        return "change a default";
    return changes.map(changeConflict).find(Boolean);
}
function changeConflict(change) {
    if (change.kind === "rename-column")
        return "rename a column";
    if (change.kind === "add-column") {
        return change.after.nullable || change.after.default !== undefined
            ? undefined
            : "add a `NOT NULL` column without a default";
    }
    if (change.kind !== "modify-column")
        return undefined;
    const { before, after } = change;
    if (!before || before.doubtful || !(0,types/* sameType */.n6)(before.type, after.type))
        return "change a column's type";
    return before.default === after.default ? undefined : "change a default";
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/charsets.js







const CHARSET_RULES = {
    collation: {
        ...pauses,
        id: "dm/collation",
        title: "A collation that TiDB lacks",
        basis: "documented",
        source: `${DOCS}/character-set-and-collation`,
        message: "{task} pauses, because TiDB has no collation {collation}.",
        remedy: "Use {instead}.",
        cases: {
            version: {
                when: "A later TiDB has it",
                message: "{task} pauses, because the collation {collation} needs TiDB {version} or later.",
            },
            strict: {
                ...refused,
                when: "The task has `collation_compatible: strict`, and a character set is named without a collation",
                message: "{task} pauses, because it adds MySQL's default collation {collation}, which this TiDB lacks.",
                remedy: "Name the collation {instead}.",
            },
        },
    },
    charset: {
        ...pauses,
        id: "dm/character-set",
        title: "Change a character set, other than from `utf8` or `latin1` to `utf8mb4`",
        source: MODIFY,
        message: "{task} pauses, because TiDB cannot change {subject} from {from} to {to}.",
        remedy: "Keep the character set. Or create a new table that has it, copy the rows, and swap the names.",
        cases: {
            binary: { ...refused, when: "Binary data becomes text, or text binary, with no rewrite", remedy: "{instead}" },
            member: {
                ...refused,
                when: "A member of a SET is not valid GBK, and the `?` that it becomes is a member too",
                message: "{task} pauses, because TiDB reads two members of {subject} as `?`.",
                remedy: "Use only members that are valid in the character set.",
            },
            unknown: {
                when: "The old character set is unknown",
                class: "type-dependent",
                message: "{task} pauses unless {subject} is {to} already, which the history does not show.",
            },
            indexed: {
                when: "The collation of an indexed column changes",
                message: "{task} pauses, because TiDB cannot change {subject} from {from} to {to} while it is in the index {index}.",
                remedy: "{instead}",
            },
        },
    },
};
/** No migration shows the server's default, so MySQL 8's own is assumed. */
const SERVER_CHARSET = "utf8mb4";
const ALWAYS = /^(default|binary|(ascii|latin1|gbk)_bin|gbk_chinese_ci|utf8(mb[34])?_(bin|general_ci|unicode_ci))$/;
const RECENT = /^utf8mb4_0900_(ai_ci|bin)$/;
/** `isStrict`: DM adds MySQL's default collation to a character set that has none. */
function unsupportedCollation({ charset: written, collation }, isStrict, release, say) {
    const isAdded = isStrict && collation === undefined && written !== undefined && !/^(binary|default)$/i.test(written);
    const name = (isAdded ? effectiveCollation({ charset: (0,sql_names/* nameKey */.Rc)(written), collation }) : collation)?.toLowerCase();
    if (name === undefined || ALWAYS.test(name) || (/^gb18030_(bin|chinese_ci)$/.test(name) && release.has("gb18030")))
        return undefined;
    const isRecent = RECENT.test(name);
    if (isRecent && release.has("collations0900"))
        return undefined;
    const charset = /^(ascii|latin1|gbk|utf8(mb3)?)_/.exec(name)?.[1] ?? "utf8mb4";
    const suffix = charset.startsWith("utf8") && name.endsWith("_ci") ? "unicode_ci" : "bin";
    const facts = {
        collation: (0,base_text/* code */.aY)(name),
        instead: (0,base_text/* code */.aY)(`${charset}_${suffix}`),
        version: firstRelease("collations0900"),
    };
    return say(CHARSET_RULES.collation, facts, isAdded ? "strict" : isRecent ? "version" : undefined);
}
function judgeMembers({ name }, table, say) {
    const { type, charset } = (0,schema_table/* findColumn */.kn)(table, name) ?? {};
    if (type?.name !== "set" || charset !== "gbk")
        return undefined;
    const decoded = (member) => /^0x[\da-f]+$/i.test(member)
        ? new TextDecoder("gbk").decode(Buffer.from(member.slice(2), "hex")).replaceAll("\ufffd", "?")
        : member;
    const members = type.members?.map(decoded) ?? [];
    return (0,collections/* unique */.Am)(members).length < members.length
        ? say(CHARSET_RULES.charset, { subject: columnLabel(table, name) }, "member")
        : undefined;
}
function charsetChange(before, after, subject, say) {
    const from = before.charset ?? SERVER_CHARSET;
    const to = after.charset ?? SERVER_CHARSET;
    if (from === to || (to === "utf8mb4" && (from === "utf8" || from === "latin1")))
        return undefined;
    return say(CHARSET_RULES.charset, { subject, from: (0,base_text/* code */.aY)(from), to: (0,base_text/* code */.aY)(to) });
}
function effectiveCollation({ charset = SERVER_CHARSET, collation }) {
    const defaults = { utf8mb4: "0900_ai_ci", latin1: "swedish_ci", gbk: "chinese_ci" };
    return collation ?? `${charset}_${defaults[charset] ?? "general_ci"}`;
}
/** Collations that differ only in these character sets sort alike, so an index survives the change. */
const ordering = (collation) => collation.replace(/^(utf8mb4|utf8|latin1)_/, "");
function collationChange(table, before, after, schema, say) {
    // Where neither side names a collation, TiDB uses its own binary default for both.
    if (before.collation === undefined && after.collation === undefined)
        return undefined;
    const from = effectiveCollation(before);
    const to = effectiveCollation(after);
    const index = table.indexes.find((candidate) => candidate.type !== "fulltext" && (0,schema_table/* covers */.hU)(candidate, before.name));
    if (!index || ordering(from) === ordering(to))
        return undefined;
    const isBound = replacementRoute(table, before.name, schema) === NEW_TABLE;
    const instead = isBound ? NEW_TABLE : "Drop the column's indexes first, and add them again afterwards.";
    const facts = {
        subject: columnLabel(table, before.name),
        from: (0,base_text/* code */.aY)(from),
        to: (0,base_text/* code */.aY)(to),
        index: (0,base_text/* code */.aY)(index.name),
        instead,
    };
    return say(CHARSET_RULES.charset, facts, "indexed");
}
function tableCharsetChange({ before, after, table }, say) {
    const subject = (0,base_text/* code */.aY)(table.name);
    if (before.presence === "created" || before.charset !== undefined)
        return charsetChange(before, after, subject, say);
    const to = after.charset ?? "utf8mb4";
    return to === "utf8mb4" ? undefined : say(CHARSET_RULES.charset, { subject, to: (0,base_text/* code */.aY)(to) }, "unknown");
}
function judgeConvert(piece, { schema }, say) {
    let ruling = tableCharsetChange(piece, say);
    for (const [index, before] of piece.before.columns.entries()) {
        const after = piece.after.columns[index];
        if (before.doubtful || !(0,types/* hasCharset */.hg)(before.type) || !after)
            continue;
        const subject = columnLabel(piece.table, before.name);
        ruling ??= charsetChange(before, after, subject, say) ?? collationChange(piece.before, before, after, schema, say);
    }
    return ruling;
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/expressions.js







const GENERATED = `${TIDB_SOURCE}/268e1df8/pkg/ddl/generated_column.go`;
const BY_COLUMN = "Add a `VIRTUAL` generated column with this expression, and index that.";
const EXPRESSION_RULES = {
    index: {
        ...refused,
        id: "dm/expression-index",
        title: "An index on an expression that TiDB does not allow",
        source: GENERATED,
        message: "{task} pauses, because TiDB does not allow {what} in an index.",
        remedy: BY_COLUMN,
        cases: {
            array: {
                when: "A multi-valued index is of a type that TiDB lacks, or of unquoted text",
                remedy: "Cast the JSON itself, with `->`, to an array of integers or strings.",
            },
            unique: {
                when: "It is unique, and DM is too old for that",
                message: "{task} crashes at the next row of {table}, because a unique index on an expression needs DM {version} or later.",
            },
        },
    },
    generated: {
        ...refused,
        id: "dm/generated-column",
        title: "A generated column that TiDB cannot compute or change",
        source: GENERATED,
        message: "{task} pauses, because TiDB has no {what} for {column}.",
        remedy: "Use other functions, such as `->>` for `JSON_VALUE`, or have the application write the value.",
        cases: {
            changed: {
                when: "The expression of a stored or indexed column changes",
                message: "{task} pauses, because TiDB cannot change the expression of {column} while it is stored or indexed.",
                remedy: "Add a new `VIRTUAL` column with this expression, index that, and drop the old column after its indexes.",
            },
        },
    },
};
/** Words that stand before a parenthesis and call nothing. */
const OPERATORS = (0,collections/* wordSet */.dD)("AND OR XOR NOT IN IS LIKE BETWEEN DIV MOD CASE WHEN THEN ELSE CAST BINARY OF");
const INDEXABLE = new RegExp("^(LOWER|UPPER|MD5|REVERSE|JSON_(TYPE|EXTRACT|UNQUOTE|ARRAY|OBJECT|SET|INSERT|REPLACE|REMOVE|CONTAINS|CONTAINS_PATH|VALID|" +
    "ARRAY_APPEND|ARRAY_INSERT|MERGE_PATCH|MERGE_PRESERVE|PRETTY|QUOTE|SEARCH|STORAGE_SIZE|DEPTH|KEYS|LENGTH))$");
const LACKING = /^(JSON_VALUE|SOUNDEX|EXTRACTVALUE|UPDATEXML|ST_\w+|MBR\w+|POINT|LINESTRING|POLYGON)$/;
/** The functions that an expression calls. A type after `AS` is none, and date arithmetic is one. */
const callsIn = (tokens) => tokens
    .filter(({ kind, key }, at) => kind === "word" &&
    (key === "INTERVAL" || tokens[at + 1]?.key === "(") &&
    !OPERATORS.has(key) &&
    tokens[at - 1]?.key !== "AS")
    .map(({ key }) => key);
function judgeExpressionIndex({ parts, type }, release, say) {
    const expressions = parts.flatMap(({ expression }) => (expression ? [expression] : []));
    const isAllowed = (name) => INDEXABLE.test(name) || (name === "JSON_SCHEMA_VALID" && release.has("schemaValidIndex"));
    const call = expressions.flatMap(callsIn).find((name) => !isAllowed(name));
    if (call)
        return say(EXPRESSION_RULES.index, { what: (0,base_text/* code */.aY)(call) });
    const array = expressions
        .map(sql_token/* fingerprint */.Rj)
        .find((text) => /(AS (DECIMAL|YEAR|FLOAT|JSON)\b[^A-Z]*|->> "[^"]*" AS [^"]*)ARRAY \)/.test(text));
    if (array)
        return say(EXPRESSION_RULES.index, { what: "an array of this kind" }, "array");
    const crashes = type === "unique" && expressions.length > 0 && !release.has("uniqueExpressionIndex");
    return crashes
        ? say(EXPRESSION_RULES.index, { version: firstRelease("uniqueExpressionIndex") }, "unique")
        : undefined;
}
/** MySQL finds out only at the first row that a JSON function was given a number or a time. */
function findMisreadColumn(expression, table) {
    const documents = expression.filter((_, at) => /^JSON_(EXTRACT|KEYS|LENGTH|TYPE|DEPTH)$/.test(expression[at - 2]?.key ?? "") ||
        /^->/.test(expression[at + 1]?.key ?? ""));
    return documents
        .map(({ text }) => (0,schema_table/* findColumn */.kn)(table, text))
        .find((column) => column && !column.doubtful && /integer|decimal|float|temporal/.test((0,types/* typeFamily */.jp)(column.type)));
}
function judgeGenerated({ name, generated }, table, say) {
    if (!generated)
        return undefined;
    const call = callsIn(generated.expression).find((one) => LACKING.test(one));
    const misread = findMisreadColumn(generated.expression, table);
    const what = call ? (0,base_text/* code */.aY)(call) : misread && `way to read ${(0,base_text/* code */.aY)(misread.name)} as JSON`;
    return what ? say(EXPRESSION_RULES.generated, { what, column: columnLabel(table, name) }) : undefined;
}
function judgeRegenerated(table, before, after, say) {
    if (!after.generated || before.generated?.expression === after.generated.expression)
        return undefined;
    const isFixed = after.generated.stored || table.indexes.some((index) => (0,schema_table/* covers */.hU)(index, before.name));
    return isFixed ? say(EXPRESSION_RULES.generated, { column: columnLabel(table, before.name) }, "changed") : undefined;
}

// EXTERNAL MODULE: ./.build/schema/print.js
var print = __webpack_require__(1783);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/foreign-keys.js











const FOREIGN_KEY_RULES = {
    foreignKey: {
        ...common_caveat,
        id: "dm/foreign-key",
        title: "A foreign key that cascades, or that stands in the way of DDL",
        source: `${TIDB_SOURCE}/268e1df8/pkg/ddl/foreign_key.go`,
        message: "{task} drifts whenever {action} fires: MySQL does not log what a cascade does to {table}.",
        remedy: "Have the application change the child rows itself.",
        cases: {
            checked: {
                ...pauses,
                when: "Any foreign key, when the task sets `foreign_key_checks`",
                message: "{task} pauses, because it takes no new foreign key while its session has `foreign_key_checks` on.",
                remedy: "Leave the key out, or have the task's owner apply it while the task is stopped.",
            },
            types: {
                ...refused,
                when: "Its two ends differ in type, or one of them is made shorter than it was or than the other",
                message: "{task} pauses, because TiDB does not let a foreign key join {column}, as {from}, to {partner}, which is {to}.",
                remedy: "Give both columns the same type and length. To change them, drop the key by `DROP FOREIGN KEY` first, and add it again afterwards.",
            },
            generated: {
                ...refused,
                when: "`SET DEFAULT` acts on a stored generated column, or on one that it reads",
                message: "{task} pauses, because TiDB takes no `SET DEFAULT` for {column}, which a stored generated column is or reads.",
                remedy: "Leave the action out. InnoDB does not carry it out either.",
            },
            needed: {
                ...refused,
                when: "A column, or the only index that serves it, is dropped before it",
                message: "{task} pauses, because it runs the clauses one at a time, and the foreign key {key} still needs {subject}.",
                remedy: "Drop the key, or add the new index, first.",
            },
            left: {
                ...refused,
                when: "The same, after MySQL has dropped the key and TiDB has kept it",
                message: "{task} pauses, because TiDB still has the foreign key {key}, which needs {subject}: {why}.",
                remedy: "{instead}",
            },
            perhapsLeft: {
                when: "The same, if an earlier statement reached TiDB by the binlog",
                message: "{task} pauses if TiDB still has the foreign key {key}, which needs {subject}: {why}.",
                remedy: "Have the task's owner look for the key with `SHOW CREATE TABLE` on TiDB, and drop it there first.",
            },
            unnamed: {
                when: "It has no name, so TiDB gives it another than MySQL does",
                warns: false,
                message: "DM runs it on TiDB, which will not know the key as {key}.",
                remedy: "Name the key, so that it can be dropped later.",
            },
        },
    },
};
const RULE = FOREIGN_KEY_RULES.foreignKey;
const LEFT = {
    constraint: { why: "`DROP CONSTRAINT` does not drop it there", instead: "Drop the key by `DROP FOREIGN KEY`." },
    name: {
        why: "it had no name, so TiDB gave it another, such as `fk_1`",
        instead: "Give the key a name with `CONSTRAINT` where it is added.",
    },
};
const describeEnds = (table, column, other, partner) => ({
    column: columnLabel(table, column.name),
    from: (0,base_text/* code */.aY)((0,types/* printType */.OC)(column.type)),
    partner: columnLabel(other, partner.name),
    to: (0,base_text/* code */.aY)((0,types/* printType */.OC)(partner.type)),
});
function findParent({ parent }, table, { schema }) {
    const name = { database: parent.database ?? table.database, name: parent.name };
    return (0,identity/* isSameTable */.j9)(name, table) ? table : schema.lookUp(name);
}
function judgeEnds(key, table, downstream, say) {
    const parent = findParent(key, table, downstream);
    for (const [at, name] of key.columns.entries()) {
        const [column, partner] = [(0,schema_table/* findColumn */.kn)(table, name), (0,schema_table/* findColumn */.kn)(parent, key.parentColumns[at])];
        if (column && partner && !column.doubtful && !partner.doubtful && column.type.name !== partner.type.name)
            return say(RULE, describeEnds(table, column, parent, partner), "types");
    }
    return undefined;
}
/** `table` is the table with the key. */
function judgeNewForeignKey(key, table, { statement }, downstream, say) {
    const { link, release, confirmed } = downstream;
    if (link.checksForeignKeys && release.has("checkedForeignKeys"))
        return say(RULE, {}, "checked");
    const isComputed = (name) => table.columns.some(({ key: own, generated }) => generated?.stored && [own, ...generated.uses].includes((0,sql_names/* nameKey */.Rc)(name)));
    const computed = /\bSET DEFAULT\b/.test((0,sql_token/* fingerprint */.Rj)((0,sql_token/* tokensIn */.gF)(statement.tokens, key)))
        ? key.columns.find(isComputed)
        : undefined;
    if (computed)
        return say(RULE, { column: columnLabel(table, computed) }, "generated");
    const mismatch = release.has("foreignKeys") ? judgeEnds(key, table, downstream, say) : undefined;
    if (mismatch || !confirmed)
        return mismatch;
    if (key.cascade && !link.checksForeignKeys)
        return say(RULE, { action: (0,base_text/* code */.aY)(key.cascade) });
    return key.name === undefined ? offerName(key, table, statement, say) : undefined;
}
/** With MySQL's own names for the key and its index, the schema stays as it would have been. */
function offerName(key, table, { tokens }, say) {
    const made = table.foreignKeys.findLast(({ isNamed, columns }) => !isNamed && (0,collections/* sameItems */.Hb)(columns.map(sql_names/* nameKey */.Rc), key.columns.map(sql_names/* nameKey */.Rc)));
    const start = (0,sql_token/* tokensIn */.gF)(tokens, key).find((token) => token.key === "FOREIGN")?.start;
    if (!made || start === undefined)
        return undefined;
    const index = table.indexes.find((one) => one.implicit && (0,collections/* sameItems */.Hb)((0,schema_table/* indexColumns */.cW)(one), made.columns));
    const isAlter = tokens[0]?.key === "ALTER";
    const indexText = index ? `${(0,print/* printIndex */.a)(index)}, ${isAlter ? "ADD " : ""}` : "";
    const edits = [{ start: key.start, end: start, text: `${indexText}CONSTRAINT ${(0,sql_print/* backquote */.Cf)(made.name)} ` }];
    return { ...say(RULE, { key: (0,base_text/* code */.aY)(made.name) }, "unnamed"), fix: { title: "Name the foreign key", edits } };
}
function judgeHeld(held, subject, say) {
    if (!held)
        return undefined;
    const facts = { key: (0,base_text/* code */.aY)(held.key.name), subject };
    return held.left
        ? say(RULE, { ...facts, ...LEFT[held.left] }, held.isCertain ? "left" : "perhapsLeft")
        : say(RULE, facts, "needed");
}
function heldKeys(piece, { release, foreignKeys, confirmed }) {
    return release.has("foreignKeys") ? foreignKeys.heldAt(piece).filter(({ isCertain }) => isCertain || confirmed) : [];
}
function judgeDropKeyColumn(name, piece, downstream, say) {
    const held = heldKeys(piece, downstream).find(({ key }) => key.columns.some((column) => (0,sql_names/* sameName */.q)(column, name)));
    return judgeHeld(held, columnLabel(piece.table, name), say);
}
function judgeDropKeyIndex(name, piece, downstream, say) {
    const { before, after, statement } = piece;
    const index = before.indexes.find((one) => (0,sql_names/* sameName */.q)(one.name, name));
    if (!index || !piece.start.complete || !downstream.release.has("foreignKeys"))
        return undefined;
    const isLost = (columns) => serves(index, columns) && !after.indexes.some((other) => serves(other, columns));
    // MySQL refuses to leave a key without an index, so only a statement of several clauses gets this far.
    const isSplit = statement.node.kind === "alter-table" && statement.node.clauses.length > 1;
    const own = heldKeys(piece, downstream).find(({ key, left }) => (left || isSplit) && isLost(key.columns));
    const child = isSplit && !own ? keysTo(before, downstream.schema).find(({ key }) => isLost(key.parentColumns)) : undefined;
    return judgeHeld(own ?? (child && { key: child.key, isCertain: true }), `the index ${(0,base_text/* code */.aY)(name)}`, say);
}
/** A column at either end of a key keeps its type, and may only grow, to the other end's length or more. */
function judgeResizedKeyColumn(before, after, piece, downstream, say) {
    const table = piece.before;
    const isIndexed = table.indexes.some((index) => (0,schema_table/* covers */.hU)(index, before.name));
    if (!isIndexed || (0,types/* sameType */.n6)(before.type, after.type) || !downstream.release.has("foreignKeys"))
        return undefined;
    const ends = [
        ...table.foreignKeys.map((key) => ({
            own: key.columns,
            other: findParent(key, table, downstream),
            theirs: key.parentColumns,
        })),
        ...keysTo(table, downstream.schema).map(({ child, key }) => ({
            own: key.parentColumns,
            other: child,
            theirs: key.columns,
        })),
    ];
    for (const { own, other, theirs } of ends) {
        const partner = (0,schema_table/* findColumn */.kn)(other, theirs[own.findIndex((name) => (0,sql_names/* sameName */.q)(name, before.name))]);
        if (!partner || partner.doubtful)
            continue;
        const isShorter = (0,types/* typeFamily */.jp)(after.type) !== "integer" &&
            (0,types/* maxLength */.Ru)(after.type) < Math.max((0,types/* maxLength */.Ru)(before.type), (0,types/* maxLength */.Ru)(partner.type));
        if (isShorter || after.type.name !== partner.type.name)
            return say(RULE, describeEnds(table, after, other, partner), "types");
    }
    return undefined;
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/columns.js











const runs = { ...common_documented, basis: "source", source: MODIFY };
const depended = {
    ...pauses,
    when: "A generated column or an expression index reads the column",
    message: "{task} pauses, because TiDB cannot change {column} while {dependent} is computed from it.",
    remedy: "Drop {dependent} first, and add it again afterwards. TiDB adds a generated column only as `VIRTUAL`.",
};
const columns_COLUMN_RULES = {
    addColumn: {
        ...runs,
        id: "dm/add-column",
        title: "Add a column",
        source: `${TIDB_SOURCE}/00aaecbd/pkg/ddl/add_column.go`,
        cases: {
            key: {
                ...pauses,
                when: "It has `UNIQUE` or `PRIMARY KEY` in its definition",
                message: "{task} pauses, because TiDB cannot add {column} together with its key.",
                remedy: "Add the key in a clause of its own.",
            },
            autoIncrement: {
                ...pauses,
                when: "It is `AUTO_INCREMENT` or `SERIAL`",
                message: "{task} pauses, because TiDB cannot add {column} as an `AUTO_INCREMENT` column.",
                remedy: NEW_TABLE,
            },
            stored: {
                ...pauses,
                when: "It is a `STORED` generated column",
                message: "{task} pauses, because TiDB cannot add {column} as a `STORED` generated column.",
                remedy: "Make it `VIRTUAL`, which can still be indexed.",
            },
            volatile: {
                ...pauses,
                when: "Its default is a call, other than of the time or of `STR_TO_DATE`",
                message: "{task} pauses, because TiDB cannot fill the old rows of {column} with {what}.",
                remedy: "Add the column without that default, and fill it with `UPDATE`.",
            },
        },
    },
    modifyColumn: {
        ...runs,
        id: "dm/modify-column",
        title: "Change a column's definition",
        cases: {
            unknown: {
                when: "The old type is unknown",
                class: "type-dependent",
                message: "{task} pauses if this rewrites a primary key or a partitioned table, or is a conversion that TiDB lacks. The history does not show the old type of {column}.",
                remedy: "Give the history a `baseline`, or check the old type yourself.",
            },
            rewrite: {
                ...pauses,
                when: "The data must be rewritten, and the column is generated or in the primary key, or the table is partitioned",
                message: "{task} pauses, because {from} to {to} rewrites {column}, which TiDB refuses for {obstacle}.",
                remedy: `Only widen the type. Or ${NEW_TABLE.toLowerCase()}`,
            },
            conversion: {
                ...pauses,
                when: "TiDB has no conversion between the two types",
                message: "{task} pauses, because TiDB cannot convert {column} from {from} to {to}.",
                remedy: "{instead}",
            },
            partitioning: {
                ...refused,
                checkedUpTo: CHECKED.release,
                when: "The table is partitioned by the column, and its nullability, sign or collation changes",
                message: "{task} pauses, because TiDB can only lengthen {column} while {table} is partitioned by it.",
                remedy: NEW_TABLE,
            },
            constraint: {
                ...pauses,
                when: "The definition has `PRIMARY KEY`, `UNIQUE`, `REFERENCES` or `CHECK`",
                message: "{task} pauses, because TiDB does not take {what} inside the new definition of {column}.",
                remedy: "Give the constraint a clause of its own.",
            },
            autoIncrement: {
                ...pauses,
                when: "It adds or removes `AUTO_INCREMENT`",
                message: "{task} pauses, because TiDB cannot {what} `AUTO_INCREMENT` on {column}.",
                remedy: "{instead}",
            },
            depended,
        },
    },
    renameColumn: { ...runs, id: "dm/rename-column", title: "Rename a column", cases: { depended } },
    dropColumn: {
        ...runs,
        id: "dm/drop-column",
        title: "Drop a column",
        source: `${DM_SOURCE}/syncer/error.go`,
        cases: {
            indexed: {
                ...pauses,
                when: "It is in an index of several columns",
                message: "{task} pauses, because TiDB cannot drop {column} while it is part of the index {index}.",
                remedy: "First replace {index} by an index without the column: add the new one, then drop the old one.",
            },
            autoIncrement: {
                ...refused,
                when: "It is `AUTO_INCREMENT`",
                message: "{task} pauses, because TiDB cannot drop {column}, which is `AUTO_INCREMENT`.",
                remedy: `Have the task's session set \`tidb_allow_remove_auto_inc\`. Or ${NEW_TABLE.toLowerCase()}`,
            },
            primary: {
                ...pauses,
                when: "It is in the primary key",
                message: "{task} pauses, because TiDB cannot drop {column} while it is part of the primary key.",
                remedy: NEW_TABLE,
            },
        },
    },
    reservedName: {
        ...refused,
        id: "dm/column-name",
        title: "A column named `_tidb_rowid`",
        source: EXECUTOR,
        message: "{task} pauses, because TiDB keeps the name `_tidb_rowid` for itself.",
        remedy: "Choose another name.",
    },
};
const judgeColumnName = (name, say) => (0,sql_names/* sameName */.q)(name, "_tidb_rowid") ? say(columns_COLUMN_RULES.reservedName) : undefined;
function columns_judgeAddColumn(column, { table }, say) {
    const facts = { column: columnLabel(table, column.name) };
    if (column.autoIncrement)
        return say(columns_COLUMN_RULES.addColumn, facts, "autoIncrement");
    if (column.generated?.stored)
        return say(columns_COLUMN_RULES.addColumn, facts, "stored");
    if (column.constraints.some((constraint) => constraint.kind === "index"))
        return say(columns_COLUMN_RULES.addColumn, facts, "key");
    const what = findUnfillable(column.default);
    return what ? say(columns_COLUMN_RULES.addColumn, { ...facts, what }, "volatile") : say(columns_COLUMN_RULES.addColumn);
}
function columns_judgeDropColumn(name, piece, downstream, say) {
    const { before, table } = piece;
    const holders = before.indexes.filter((index) => index.type !== "fulltext" && (0,schema_table/* covers */.hU)(index, name));
    const facts = { column: columnLabel(table, name) };
    if (holders.some((index) => index.type === "primary"))
        return say(columns_COLUMN_RULES.dropColumn, facts, "primary");
    if ((0,schema_table/* findColumn */.kn)(before, name)?.autoIncrement && !downstream.link.removesAutoIncrement)
        return say(columns_COLUMN_RULES.dropColumn, facts, "autoIncrement");
    const composite = holders.find((index) => index.parts.length > 1);
    if (composite)
        return say(columns_COLUMN_RULES.dropColumn, { ...facts, index: (0,base_text/* code */.aY)(composite.name) }, "indexed");
    return judgeDropKeyColumn(name, piece, downstream, say) ?? say(columns_COLUMN_RULES.dropColumn);
}
/** The generated column or expression index that reads a column. */
function findDependent(table, name) {
    const key = (0,sql_names/* nameKey */.Rc)(name);
    const dependent = table.columns.find((column) => column.generated?.uses.includes(key)) ??
        table.indexes.find((index) => index.parts.some((part) => part.expression?.uses.includes(key)));
    return dependent && (0,base_text/* code */.aY)(dependent.name);
}
function columns_judgeRenameColumn(name, { before, table }, say) {
    const dependent = findDependent(before, name);
    if (!dependent)
        return say(columns_COLUMN_RULES.renameColumn);
    return say(columns_COLUMN_RULES.renameColumn, { column: columnLabel(table, name), dependent }, "depended");
}
function inlineConstraint({ constraints: [first], references }) {
    if (!first)
        return references ? "REFERENCES" : undefined;
    return first.kind === "check" ? "CHECK" : first.type === "primary" ? "PRIMARY KEY" : "UNIQUE";
}
function columns_judgeModifyColumn(name, definition, piece, downstream, say) {
    const column = columnLabel(piece.table, name);
    const constraint = inlineConstraint(definition);
    if (constraint)
        return say(columns_COLUMN_RULES.modifyColumn, { column, what: (0,base_text/* code */.aY)(constraint) }, "constraint");
    const dependent = findDependent(piece.before, name);
    if (dependent)
        return say(columns_COLUMN_RULES.modifyColumn, { column, dependent }, "depended");
    const before = (0,schema_table/* findColumn */.kn)(piece.before, name);
    const after = (0,schema_table/* findColumn */.kn)(piece.after, definition.name);
    if (!before || before.doubtful || !after)
        return say(columns_COLUMN_RULES.modifyColumn, { column }, "unknown");
    if (before.autoIncrement !== after.autoIncrement) {
        const change = after.autoIncrement
            ? { what: "add", instead: "Create a new table with this definition, copy the rows, and swap the names." }
            : {
                what: "remove",
                instead: "Keep `AUTO_INCREMENT`, or have the task's session set `tidb_allow_remove_auto_inc`.",
            };
        if (after.autoIncrement || !downstream.link.removesAutoIncrement)
            return say(columns_COLUMN_RULES.modifyColumn, { column, ...change }, "autoIncrement");
    }
    return (judgeRegenerated(piece.before, before, after, say) ??
        typeChange(piece.before, before, after, downstream, say) ??
        textChange(piece.before, before, after, downstream, say) ??
        judgeResizedKeyColumn(before, after, piece, downstream, say) ??
        partitioningChange(piece.before, before, after, say) ??
        say((0,sql_names/* sameName */.q)(name, definition.name) ? columns_COLUMN_RULES.modifyColumn : columns_COLUMN_RULES.renameColumn));
}
function rewriteObstacle(table, column, release) {
    const primary = (0,schema_table/* findPrimaryKey */.R5)(table);
    if (primary && (0,schema_table/* covers */.hU)(primary, column.name))
        return "a column of the primary key";
    if (table.partitioning && !release.has("partitionedRewrite"))
        return "a partitioned table";
    return column.generated ? "a generated column" : undefined;
}
function typeChange(table, before, after, { release, schema }, say) {
    if ((0,types/* sameType */.n6)(before.type, after.type))
        return undefined;
    const facts = {
        column: columnLabel(table, before.name),
        from: (0,base_text/* code */.aY)((0,types/* printType */.OC)(before.type)),
        to: (0,base_text/* code */.aY)((0,types/* printType */.OC)(after.type)),
    };
    if (!canConvert(before.type, after.type))
        return say(columns_COLUMN_RULES.modifyColumn, { ...facts, instead: replacementRoute(table, before.name, schema) }, "conversion");
    const obstacle = rewritesData(before.type, after.type) ? rewriteObstacle(table, before, release) : undefined;
    return obstacle ? say(columns_COLUMN_RULES.modifyColumn, { ...facts, obstacle }, "rewrite") : undefined;
}
/** To TiDB, binary is a character set too. */
function textChange(table, before, after, { schema }, say) {
    const involvesGbk = before.charset === "gbk" || after.charset === "gbk";
    if (rewritesData(before.type, after.type) && !involvesGbk)
        return undefined;
    const subject = columnLabel(table, before.name);
    if ([before, after]
        .map(({ type }) => (0,types/* typeFamily */.jp)(type))
        .sort()
        .join() === "binary,text") {
        const facts = { subject, from: (0,base_text/* code */.aY)((0,types/* printType */.OC)(before.type)), to: (0,base_text/* code */.aY)((0,types/* printType */.OC)(after.type)) };
        return say(CHARSET_RULES.charset, { ...facts, instead: replacementRoute(table, before.name, schema) }, "binary");
    }
    if (!(0,types/* hasCharset */.hg)(before.type) || !(0,types/* hasCharset */.hg)(after.type))
        return undefined;
    return charsetChange(before, after, subject, say) ?? collationChange(table, before, after, schema, say);
}
function partitioningChange(table, before, after, say) {
    if (!table.partitioning?.columns.includes(before.key))
        return undefined;
    const isKept = before.nullable === after.nullable &&
        !rewritesData(before.type, after.type) &&
        effectiveCollation(before) === effectiveCollation(after);
    return isKept
        ? undefined
        : say(columns_COLUMN_RULES.modifyColumn, { column: columnLabel(table, before.name) }, "partitioning");
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/keys.js








const keys_KEY_RULES = {
    dropPrimaryKey: {
        ...pauses,
        id: "dm/drop-primary-key",
        title: "Drop a clustered primary key",
        source: EXECUTOR,
        message: "{task} pauses, because TiDB stores {table} by its primary key and cannot drop that key.",
        remedy: "Create a new table with the key that you want, copy the rows, and swap the names.",
        cases: {
            unknown: {
                when: "TiDB clusters only an integer key, and the key's columns are unknown",
                class: "type-dependent",
                message: "{task} pauses if the primary key of {table} is one integer column, which the history does not show.",
            },
        },
    },
    addIndex: {
        ...common_documented,
        id: "dm/add-index",
        title: "Add an index",
        cases: {
            lost: {
                ...common_caveat,
                when: "It stands in an `ADD ( … )` list with several columns",
                message: "{task} drifts: it drops this key when it splits the list, so TiDB never gets it.",
                remedy: "Give the key an `ADD` clause of its own.",
            },
            fulltext: {
                ...common_caveat,
                when: "It is a FULLTEXT index in `CREATE TABLE` or `ALTER TABLE`",
                message: "{task} carries on, but TiDB builds no FULLTEXT index.",
                remedy: "Do not rely on `MATCH … AGAINST` in TiDB.",
            },
            clustered: {
                ...refused,
                when: "It is a primary key with TiDB's `CLUSTERED` comment",
                message: "{task} pauses, because TiDB cannot cluster {table} by a key that is added later.",
                remedy: "Leave the comment out.",
            },
            long: {
                ...refused,
                when: "It is longer than 3,072 bytes as TiDB counts, with eight for a DATETIME",
                message: "{task} pauses, because TiDB counts {bytes} bytes for this index, and allows 3,072.",
                remedy: "Index a shorter prefix of its longest column.",
            },
            createFulltext: {
                ...pauses,
                when: "`CREATE FULLTEXT INDEX`",
                message: "{task} pauses, because TiDB rejects `CREATE FULLTEXT INDEX`.",
                remedy: "Use `ALTER TABLE … ADD FULLTEXT`, which TiDB accepts and ignores.",
            },
        },
    },
    dropConstraint: {
        ...common_caveat,
        id: "dm/drop-constraint",
        title: "`DROP CONSTRAINT` of a key",
        source: SPLITTER,
        message: "{task} drifts: it sends this as `DROP CHECK`, so a key named {name} stays in TiDB and goes on refusing rows.",
        remedy: "Write {instead}.",
    },
};
function judgeDropPrimaryKey({ before }, downstream, say) {
    const key = (0,schema_table/* findPrimaryKey */.R5)(before);
    if (key?.nonclustered || downstream.unclustered.get(before))
        return undefined;
    if (downstream.release.has("clusteredKeys"))
        return say(keys_KEY_RULES.dropPrimaryKey);
    if (key && key.parts.length > 1)
        return undefined;
    const type = (0,schema_table/* knownType */.a6)((0,schema_table/* findColumn */.kn)(before, key?.parts[0]?.column ?? ""));
    if (!type)
        return say(keys_KEY_RULES.dropPrimaryKey, {}, "unknown");
    return (0,types/* typeFamily */.jp)(type) === "integer" ? say(keys_KEY_RULES.dropPrimaryKey) : undefined;
}
const LONGEST_KEY = 3072;
const FIXED_BYTES = {
    date: 3,
    time: 3,
    datetime: 8,
    timestamp: 4,
    year: 1,
    float: 4,
    double: 8,
    enum: 2,
};
/** How many more bytes a DATETIME takes in TiDB's keys than in MySQL's. */
const DATETIME_EXCESS = 3;
function judgeLength({ parts }, table, say) {
    let [bytes, excess] = [0, 0];
    for (const { column: name, prefix } of parts) {
        const column = (0,schema_table/* findColumn */.kn)(table, name);
        if (!column)
            return undefined;
        const { type, charset } = column;
        const length = (prefix ?? type.length ?? 0) * ((0,types/* hasCharset */.hg)(type) ? (0,types/* bytesPerCharacter */.UG)(charset) : 1);
        bytes +=
            FIXED_BYTES[type.name] ??
                (type.name === "decimal" ? Math.ceil((length * 4) / 9) : (0,types/* integerBits */.Rq)(type) / 8 || length);
        if (type.name === "datetime")
            excess += DATETIME_EXCESS;
    }
    // MySQL took the key, so one that is longer still has a narrower character set than is assumed here.
    return bytes > LONGEST_KEY && bytes - excess <= LONGEST_KEY
        ? say(keys_KEY_RULES.addIndex, { bytes: (0,base_text/* grouped */.zD)(bytes) }, "long")
        : undefined;
}
/** What is wrong with a key, in CREATE TABLE or ALTER TABLE alike. `table` is the table with the key. */
function judgeConstraint(constraint, table, piece, downstream, say) {
    if (constraint.kind === "foreign-key")
        return judgeNewForeignKey(constraint, table, piece, downstream, say);
    if (constraint.kind === "check")
        return undefined;
    if (constraint.type === "fulltext")
        return say(keys_KEY_RULES.addIndex, {}, "fulltext");
    return judgeExpressionIndex(constraint, downstream.release, say) ?? judgeLength(constraint, table, say);
}
function judgeAddConstraint({ constraint, inColumnList }, piece, downstream, say) {
    if (inColumnList)
        return say(keys_KEY_RULES.addIndex, {}, "lost");
    const ruling = judgeConstraint(constraint, piece.after, piece, downstream, say);
    if (constraint.kind !== "index")
        return ruling;
    if (constraint.type === "fulltext" && piece.form === "create-index")
        return say(keys_KEY_RULES.addIndex, {}, "createFulltext");
    const isClustered = /^\s*\/\*T!\[clustered_index\]\s*CLUSTERED/i.test(piece.statement.source.text.slice(constraint.end, constraint.end + 60));
    return ruling ?? say(keys_KEY_RULES.addIndex, {}, isClustered ? "clustered" : undefined);
}
function judgeDropConstraint(name, { before }, say) {
    if (before.checks.some((check) => (0,sql_names/* sameName */.q)(check, name)))
        return undefined;
    const index = (0,base_text/* code */.aY)(`DROP INDEX ${(0,sql_print/* backquote */.Cf)(name)}`);
    const foreignKey = (0,base_text/* code */.aY)(`DROP FOREIGN KEY ${(0,sql_print/* backquote */.Cf)(name)}`);
    const isForeignKey = before.foreignKeys.some((key) => (0,sql_names/* sameName */.q)(key.name, name));
    const isIndex = before.indexes.some((key) => (0,sql_names/* sameName */.q)(key.name, name));
    const instead = isForeignKey
        ? foreignKey
        : isIndex
            ? index
            : `${index}, ${foreignKey} or \`DROP CHECK\`, whichever it is`;
    return say(keys_KEY_RULES.dropConstraint, { name: (0,base_text/* code */.aY)(name), instead });
}

// EXTERNAL MODULE: ./.build/sql/lexer.js
var lexer = __webpack_require__(3515);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/tables.js




const ELSEWHERE = "Or have the task's owner filter it out first.";
const tables_TABLE_RULES = {
    tableOption: {
        ...pauses,
        id: "dm/table-option",
        title: "A table option or rebuild that TiDB lacks",
        source: EXECUTOR,
        message: "{task} pauses, because it cannot apply {what} on TiDB.",
        remedy: `Leave it out. \`ENGINE = InnoDB\` rebuilds a table without the pause. ${ELSEWHERE}`,
    },
    transportTablespace: {
        ...pauses,
        id: "dm/transport-tablespace",
        title: "Discard or import a tablespace",
        source: EXECUTOR,
        message: "{task} pauses, because TiDB has no tablespaces. The rows that come or go are not in the binlog either.",
        remedy: "Move the rows with `DELETE` and `INSERT … SELECT`.",
    },
};
const ALTERABLE_OPTIONS = (0,collections/* wordSet */.dD)("ENGINE COMMENT AUTO_INCREMENT CHARSET COLLATE");
const REFUSED_CLAUSES = (0,collections/* wordSet */.dD)("FORCE SECONDARY_LOAD SECONDARY_UNLOAD");
function judgeOptions(options, piece, say) {
    const refused = options.find((option) => !ALTERABLE_OPTIONS.has(option.name));
    return refused ? say(tables_TABLE_RULES.tableOption, { what: (0,base_text/* code */.aY)(refused.name) }) : tableCharsetChange(piece, say);
}
const judgeOther = (label, say) => REFUSED_CLAUSES.has(label) ? say(tables_TABLE_RULES.tableOption, { what: (0,base_text/* code */.aY)(label) }) : undefined;
const judgeCreateOption = ({ name }, say) => name === "INSERT_METHOD" ? say(tables_TABLE_RULES.tableOption, { what: (0,base_text/* code */.aY)(name) }) : undefined;

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/partitions.js







const NEW_PARTITIONS = "Create a new table with these partitions, copy the rows, and swap the names.";
const MOVE_ROWS = "Move or remove the rows with `INSERT … SELECT` and `DELETE`.";
const PARTITION_RULES = {
    partition: {
        ...common_documented,
        id: "dm/partition",
        title: "Change partitions",
        source: EXECUTOR,
        basis: "source",
        cases: {
            analyze: { when: "`ANALYZE` or `CHECK PARTITION`", class: "skipped", message: "DM does not send this to TiDB." },
            maintenance: {
                ...pauses,
                when: "`OPTIMIZE`, `REPAIR` or `REBUILD PARTITION`",
                message: "{task} pauses, because TiDB rejects {what}.",
                remedy: "Add `NO_WRITE_TO_BINLOG` after `PARTITION`, or use `OPTIMIZE TABLE`, which DM skips.",
            },
            unlogged: {
                when: "The same with `NO_WRITE_TO_BINLOG`",
                class: "skipped",
                message: "MySQL keeps this out of the binlog, so DM never sees it.",
            },
            version: {
                ...pauses,
                when: "It needs a later TiDB",
                basis: "documented",
                message: "{task} pauses, because {what} needs TiDB {version} or later.",
                remedy: `${NEW_PARTITIONS} Or upgrade TiDB.`,
            },
            method: {
                ...refused,
                when: "`REORGANIZE` on HASH or KEY partitions, or `EXCHANGE` on KEY partitions",
                message: "{task} pauses, because TiDB has no {what} for a table that is partitioned by {method}.",
                remedy: "{instead}",
            },
            otherRows: {
                ...drifts,
                checkedUpTo: CHECKED.main,
                when: "A KEY or LINEAR partition is truncated or exchanged",
                message: "{task} drifts: TiDB spreads the rows of {table} over its partitions in another way, so {what} hits other rows there.",
                remedy: MOVE_ROWS,
            },
            definitions: {
                ...refused,
                when: "The two tables of an `EXCHANGE` differ in an expression or in clustering",
                message: "{task} pauses, because TiDB exchanges only with a table of the same {aspect}, and that of {other} differs.",
                remedy: `Create {other} with \`LIKE\`. Or ${MOVE_ROWS.replace("Move or remove", "move")}`,
            },
            stale: {
                ...common_caveat,
                when: "`ADD` or `DROP PARTITION` follows a `REORGANIZE` or `PARTITION BY`",
                message: "{task} may pause, because its own record of {table} misses the earlier repartitioning.",
                remedy: "Have the task's owner run `binlog-schema update` for the table first.",
            },
            subpartitions: {
                ...common_caveat,
                when: "It has subpartitions",
                basis: "documented",
                message: "{task} carries on, but TiDB does not support subpartitions, so {table} is laid out differently there.",
                remedy: "Use one level of partitions.",
            },
        },
    },
};
const partitions_RULE = PARTITION_RULES.partition;
function findNeeded(operation, method) {
    if (/^(reorganize|coalesce)$/.test(operation) || method === "KEY" || (method === "HASH" && operation === "add"))
        return "reorganizePartition";
    if (operation === "exchange")
        return "exchangePartition";
    return operation === "drop" && method === "LIST" ? "dropListPartition" : undefined;
}
/** TiDB has its own hash for KEY, and ignores LINEAR, which gives the same places only for a power of two. */
const isSpreadOtherwise = ({ method, linear, partitions: { length } }) => length > 1 && (method === "KEY" || (linear && !Number.isInteger(Math.log2(length))));
function findDifference(one, other, { unclustered }) {
    if (!one.complete || !other.complete)
        return undefined;
    const aspects = {
        "generated columns": ({ columns }) => columns.map(({ generated }) => generated?.expression),
        "index expressions": ({ indexes }) => indexes
            .flatMap(({ parts }) => parts.flatMap(({ expression }) => (expression ? (0,sql_token/* fingerprint */.Rj)((0,sql_token/* unwrapped */.DE)((0,lexer/* tokenize */.qw)(expression.sql))) : [])))
            .sort(),
        clustering: (table) => Boolean((0,schema_table/* findPrimaryKey */.R5)(table)?.nonclustered || unclustered.get(table)),
    };
    return Object.entries(aspects).find(([, read]) => JSON.stringify(read(one)) !== JSON.stringify(read(other)))?.[0];
}
function judgeByMethod({ operation, names }, words, piece, say) {
    const { partitioning } = piece.before;
    if (!partitioning)
        return undefined;
    const facts = { what: (0,base_text/* code */.aY)(`${operation.toUpperCase()} PARTITION`), method: partitioning.method };
    if (operation === "reorganize" && /HASH|KEY/.test(partitioning.method))
        return say(partitions_RULE, { ...facts, instead: NEW_PARTITIONS }, "method");
    if (operation === "exchange" && partitioning.method === "KEY" && !words.endsWith("WITHOUT VALIDATION"))
        return say(partitions_RULE, { ...facts, instead: MOVE_ROWS }, "method");
    const isSome = names.length > 0 && names.length < partitioning.partitions.length;
    return /truncate|exchange/.test(operation) && isSome && isSpreadOtherwise(partitioning)
        ? say(partitions_RULE, facts, "otherRows")
        : undefined;
}
function judgePartition(clause, piece, downstream, say) {
    const { operation } = clause;
    const { before, other } = piece;
    const what = (0,base_text/* code */.aY)(`${operation.toUpperCase()} PARTITION`);
    const words = (0,sql_token/* fingerprint */.Rj)((0,sql_token/* tokensIn */.gF)(piece.statement.tokens, clause));
    if (operation === "discard" || operation === "import")
        return say(tables_TABLE_RULES.transportTablespace);
    if (operation === "analyze" || operation === "check")
        return say(partitions_RULE, {}, "analyze");
    if (operation === "optimize" || operation === "repair" || operation === "rebuild")
        return say(partitions_RULE, { what }, /PARTITION (LOCAL|NO_WRITE_TO_BINLOG) /.test(words) ? "unlogged" : "maintenance");
    const needed = findNeeded(operation, before.partitioning?.method);
    if (needed && !downstream.release.has(needed))
        return say(partitions_RULE, { what, version: firstRelease(needed) }, "version");
    const ruling = judgeByMethod(clause, words, piece, say);
    if (ruling)
        return ruling;
    const aspect = other && findDifference(before, downstream.schema.lookUp(other), downstream);
    if (other && aspect)
        return say(partitions_RULE, { aspect, other: (0,base_text/* code */.aY)(other.name) }, "definitions");
    const isStale = (operation === "add" || operation === "drop") && downstream.repartitioned.get(before);
    return say(partitions_RULE, {}, isStale ? "stale" : undefined);
}
function judgePartitionBy({ partitioning }, { release }, say) {
    const what = partitioning ? "`PARTITION BY` on an existing table" : "`REMOVE PARTITIONING`";
    if (!release.has("repartition"))
        return say(partitions_RULE, { what, version: firstRelease("repartition") }, "version");
    return say(partitions_RULE, {}, partitioning?.subpartitioned ? "subpartitions" : undefined);
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/tidb/index.js















const CLAUSE_RULES = {
    clauseOrder: {
        ...pauses,
        id: "dm/clause-order",
        title: "Clauses that work only when MySQL resolves them together",
        source: SPLITTER,
        message: "{task} pauses, because it runs the clauses one at a time, and at this one the {what} {name} {problem}.",
        remedy: "Order the clauses so that each works on its own.",
    },
};
/** What TiDB makes of a piece that reaches it. The first ruling is about the piece itself, the rest about its parts. */
function judgeOnTidb(piece, downstream) {
    const say = sayAbout(downstream, piece);
    const conflict = piece.kind === "clause" ? piece.conflict : undefined;
    const own = conflict ? judgeConflict(conflict, say) : (judgeWhole(piece, downstream, say) ?? pageRuling(piece, say));
    const parts = conflict ? [] : judgeParts(piece, downstream, say);
    const isSent = own.class !== "skipped" && own.case !== "lost";
    return [isSent ? sending(own, piece, downstream) : own, ...parts];
}
const judgeConflict = ({ what, name, problem }, say) => say(CLAUSE_RULES.clauseOrder, {
    what,
    name: (0,base_text/* code */.aY)(name),
    problem: problem === "exists" ? "still exists" : "does not exist",
});
function judgeParts(piece, downstream, say) {
    const parts = [];
    // The parts of a shadow table's stored clause lie in another statement.
    const isInPlace = piece.kind !== "clause" || piece.span === piece.clause;
    const note = (span, ruling) => {
        if (ruling)
            parts.push(isInPlace ? { ...ruling, span: (0,base_source/* bare */.$B)(span) } : ruling);
    };
    const { release, link, schema } = downstream;
    const isStrict = link.addsCollations &&
        (piece.kind === "create-table" || (piece.kind === "database" && piece.node.verb === "create"));
    for (const place of piece.kind === "clause" ? collatedInClause(piece.clause) : collatedIn(piece.statement.node))
        note(place, unsupportedCollation(place, isStrict, release, say));
    const noteColumn = (span, column, table) => note(span, judgeColumnName(column.name, say) ??
        judgeWrappedDefault(column, piece.table, downstream) ??
        judgeDefault(column, piece.table, release, say) ??
        judgeGenerated(column, table, say) ??
        judgeMembers(column, table, say));
    if (piece.kind === "create-table") {
        const table = piece.changes.findLast(({ kind }) => kind === "create-table")?.table ?? schema.lookUp(piece.table);
        for (const element of piece.node.elements) {
            if (element.kind === "column")
                noteColumn(element, element, table);
            else
                note(element, judgeConstraint(element, table, piece, downstream, say));
        }
        for (const option of piece.node.options)
            note(option, judgeCreateOption(option, say));
        if (piece.node.partitioning?.subpartitioned)
            parts.push(say(PARTITION_RULES.partition, {}, "subpartitions"));
    }
    else if (piece.kind === "clause") {
        const { clause } = piece;
        if ("column" in clause)
            noteColumn(clause, clause.column, piece.after);
        else if (clause.kind === "column-default")
            note(clause, judgeDefault(clause, piece.table, release, say));
        else if (clause.kind === "rename-column")
            note(clause, judgeColumnName(clause.to, say));
    }
    return parts;
}
function judgeWhole(piece, downstream, say) {
    if (piece.kind === "rename-table" && piece.isView)
        return say(SKIP_RULES.view, {}, "renamed");
    if (piece.kind !== "clause")
        return undefined;
    const { clause } = piece;
    switch (clause.kind) {
        case "add-column":
            return columns_judgeAddColumn(clause.column, piece, say);
        case "change-column":
            return columns_judgeModifyColumn(clause.name, clause.column, piece, downstream, say);
        case "rename-column":
            return columns_judgeRenameColumn(clause.name, piece, say);
        case "drop-column":
            return columns_judgeDropColumn(clause.name, piece, downstream, say);
        case "drop-index":
            return (0,sql_names/* sameName */.q)(clause.name, "PRIMARY")
                ? judgeDropPrimaryKey(piece, downstream, say)
                : judgeDropKeyIndex(clause.name, piece, downstream, say);
        case "drop-constraint":
            return clause.of === "any" ? judgeDropConstraint(clause.name, piece, say) : undefined;
        case "add-constraint":
            return judgeAddConstraint(clause, piece, downstream, say);
        case "rename-table":
            return say(PAGE_RULES.renameTable);
        case "convert":
            return judgeConvert(piece, downstream, say);
        case "options":
            return judgeOptions(clause.options, piece, say);
        case "other":
            return judgeOther(clause.label, say);
        case "tablespace":
            return say(tables_TABLE_RULES.transportTablespace);
        case "partition":
            return judgePartition(clause, piece, downstream, say);
        case "partition-by":
            return judgePartitionBy(clause, downstream, say);
        default:
            return undefined;
    }
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/index.js

















const DM_RULES = [
    PAGE_RULES,
    SYNTAX_RULES,
    CLAUSE_RULES,
    keys_KEY_RULES,
    tables_TABLE_RULES,
    CHARSET_RULES,
    columns_COLUMN_RULES,
    DEFAULT_RULES,
    EXPRESSION_RULES,
    FOREIGN_KEY_RULES,
    PARTITION_RULES,
    ROW_IMAGE_RULES,
    SKIP_RULES,
    BINLOG_RULES,
    FILTER_RULES,
    SHARD_RULES,
    ONLINE_RULES,
].flatMap((topic) => Object.values(topic));

// EXTERNAL MODULE: ./.build/targets/tidb-dm/rules/tasks.js
var tasks = __webpack_require__(9809);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/model/downstream.js




/** What is known about one link, and about its tables in TiDB, along one history. */
class Downstream {
    link;
    release;
    confirmed;
    schema;
    /** The tables whose primary key came by ALTER TABLE, which TiDB does not cluster. */
    unclustered = new identity/* TableMap */.J3();
    /** The tables that were repartitioned, which DM's own record misses. */
    repartitioned = new identity/* TableMap */.J3();
    /** The DDL of each shadow table, which waits for the swap. */
    stored = new identity/* TableMap */.J3();
    foreignKeys = new TidbForeignKeys();
    /** `confirmed`: the user has said that DM runs. */
    constructor(link, release, confirmed, schema) {
        this.link = link;
        this.release = release;
        this.confirmed = confirmed;
        this.schema = schema;
    }
    /** In a task that copies one database, an unqualified name must mean that one. */
    alterContext({ qualify, databaseDefaults = charset/* SERVER_DEFAULTS */.pc }) {
        const only = (0,scope/* onlyDatabase */.Wj)(this.link);
        return { databaseDefaults, qualify: (name) => ({ database: qualify(name).database ?? only, name: name.name }) };
    }
    track(step) {
        const { changes, origin } = step;
        this.foreignKeys.track(step);
        for (const change of changes) {
            if (change.kind === "partition" && /^(reorganize|repartition)$/.test(change.operation)) {
                this.repartitioned.set(change.table, true);
            }
            else if (change.kind === "primary-key" && change.after && !change.before && origin === "new") {
                // An older key may have reached TiDB by the first full import instead, which clusters it.
                this.unclustered.set(change.table, true);
            }
            else if (change.kind === "drop-table") {
                this.unclustered.delete(change.table);
                this.repartitioned.delete(change.table);
            }
        }
    }
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/runbook/recovery.js









const UNKNOWN_DATABASE = "YOUR_DATABASE";
/** One word for a POSIX shell, whatever it holds. */
const shellWord = (text) => /^\w[\w./:@-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
const withDatabase = ({ database, name }) => ({
    database: database ?? UNKNOWN_DATABASE,
    name,
});
const findHarm = ({ rulings }) => rulings.find(disrupts);
/** Whether TiDB's table still fits later rows, and holds the right ones, if this piece never runs there. */
function isDispensable(piece) {
    if (!piece)
        return true;
    if (piece.kind === "database")
        return piece.node.verb === "alter";
    if (piece.kind === "rename-table")
        return piece.isView;
    if (piece.kind !== "clause")
        return false;
    const { clause } = piece;
    if (clause.kind === "partition")
        return /^(optimize|repair|rebuild|coalesce)$/.test(clause.operation);
    if (clause.kind === "add-constraint")
        return clause.constraint.kind === "index" && /^(fulltext|spatial)$/.test(clause.constraint.type);
    return /^(options|other|modifier|column-visibility)$/.test(clause.kind);
}
class Recovery {
    link;
    links;
    steps = [];
    stale = [];
    task;
    source;
    constructor(link, links) {
        this.link = link;
        this.links = links;
        this.task = link.task ? shellWord(link.task.name) : "YOUR_TASK";
        this.source = link.task ? ` -s ${shellWord(link.task.source)}` : "";
    }
    findStatus() {
        this.steps.push({
            title: "See where the task stands",
            where: "dmctl",
            code: `tiup dmctl query-status ${this.task}`,
            note: "dmctl needs `DM_MASTER_ADDR` or `--master-addr`. The deadline is the source's binlog retention: once MySQL purges the binlog at which the task paused, only a full re-import helps.",
        });
    }
    /** Whether a piece would remove more in TiDB than it did in MySQL, since TiDB's table may hold other rows too. */
    overreaches(piece) {
        const { link, links } = this;
        const { table } = piece;
        if (!removesRows(piece))
            return false;
        const isShared = link.routes.length > 0 || links.length > 1 || (link.task?.sources ?? 1) > 1 || link.shardMode !== undefined;
        const keepsDeleted = table.name === "" ? link.filters.length > 0 : !(0,scope/* takesEvent */.vd)(link, table, "delete");
        return isShared || keepsDeleted;
    }
    recover({ step, judged, rewrite }) {
        const { source, start } = step.place;
        const where = (0,base_text/* code */.aY)(`${source.path.split("/").at(-1)}:${source.lineAt(start)}`);
        const harmed = judged.filter(findHarm);
        const rulings = harmed.flatMap((entry) => findHarm(entry) ?? []);
        const copied = (entries) => entries.flatMap(({ piece }) => (piece && (0,scope/* isListed */.yy)(this.link, piece.table) ? [piece] : []));
        const stopsHere = rulings.every((ruling) => ruling.harm === "pause" && ruling.rule !== FILTER_RULES.list.id);
        const overreaching = copied(judged).filter((piece) => this.overreaches(piece));
        const safe = copied(judged).filter((piece) => !overreaching.includes(piece));
        if (stopsHere && overreaching.length > 0 && copied(harmed).every((piece) => overreaching.includes(piece)))
            this.leaveRows(where, overreaching, safe);
        else if (rulings.every((ruling) => ruling.rule === FILTER_RULES.filter.id))
            this.applyByHand(where, safe, overreaching);
        else if (stopsHere && rewrite)
            this.replace(where, rewrite.pieces);
        else if (stopsHere && copied(harmed).every(isDispensable)) {
            const rest = safe.filter((piece) => !isDispensable(piece));
            if (rest.length > 0)
                this.replace(where, rest);
            else
                this.skip(where, "It changes no column or key that TiDB holds.");
        }
        else {
            const { node } = step.statement;
            const written = node.kind === "write" ? node.tables.map(step.qualify) : [];
            const names = harmed.flatMap(({ piece }) => piece?.kind === "rename-table" ? [piece.other] : piece ? [piece.table] : written);
            this.stale.push(...(names.length > 0 ? names : [{ database: step.settings.database, name: "" }]));
        }
    }
    replace(where, pieces) {
        const sql = pieces.map((piece) => printPiece(piece, withDatabase)).join("; ");
        this.steps.push({
            title: `When it has paused at ${where}, give it DDL that TiDB takes`,
            where: "dmctl",
            code: `tiup dmctl binlog replace ${this.task}${this.source} ${shellWord(`${sql};`)}`,
            note: "Pieces that ran before the pause stay applied, so leave those out.",
        });
    }
    skip(where, note) {
        const command = `tiup dmctl binlog skip ${this.task}${this.source}`;
        this.steps.push({
            title: `When it has paused at ${where}, skip the statement`,
            where: "dmctl",
            code: command,
            note,
        });
    }
    rowsStay(pieces) {
        const names = (0,collections/* unique */.Am)(pieces.map(({ table }) => (0,base_text/* code */.aY)(table.name || (table.database ?? UNKNOWN_DATABASE))));
        return `The rows of ${(0,base_text/* listed */.KE)(names)} stay in TiDB. Its copy may hold other rows too, so do not repeat the removal there: delete those rows by their keys if they must go.`;
    }
    leaveRows(where, left, rest) {
        if (rest.length > 0)
            this.applyOnTidb(where, rest);
        this.skip(where, this.rowsStay(left));
    }
    applyOnTidb(where, pieces) {
        const sql = pieces.map((piece) => `${printPiece(piece, (name) => withDatabase((0,scope/* routed */.CT)(this.link, name)))};`);
        this.steps.push({ title: `Make the change of ${where} on TiDB`, where: "tidb", code: sql.join("\n") });
    }
    /** A filter keeps the statement from TiDB, so TiDB gets it directly. */
    applyByHand(where, pieces, left) {
        // Taking the event out of the filter would let the removal through.
        if (left.length > 0) {
            this.leaveRows(where, left, pieces);
            return;
        }
        this.applyOnTidb(where, pieces);
        this.steps.push({
            title: "Resume the task",
            where: "dmctl",
            code: `tiup dmctl resume-task ${this.task}${this.source}`,
            note: "If the filter's action is `Error`, first stop the task, take the event out of the filter, and start the task again.",
        });
    }
    reimport() {
        const names = this.stale.map((name) => withDatabase((0,scope/* routed */.CT)(this.link, name)));
        const labels = (0,collections/* unique */.Am)(names.map(({ database, name }) => (0,base_text/* code */.aY)(name ? (0,sql_print/* printName */.To)({ database, name }, String) : `${database}.*`)));
        const file = shellWord(this.link.task?.file ?? "task.yaml");
        this.steps.push({
            title: `Re-import ${(0,base_text/* listed */.KE)(labels)}`,
            where: "dmctl",
            code: `tiup dmctl stop-task ${this.task}\n# Rename the task's tables in TiDB out of the way, then:\ntiup dmctl start-task --remove-meta ${file}`,
            note: "No DDL brings TiDB's copy back in step, so only a re-import helps. It needs `task-mode: all`. Keep the old tables until you know that they hold no rows from elsewhere. Where TiDB cannot create a table as MySQL defines it, create it there by hand first.",
        });
    }
}
/** How to recover a link once the statements have run. */
function recoveryRunbook(link, incidents, links) {
    const recovery = new Recovery(link, links);
    recovery.findStatus();
    for (const incident of incidents)
        recovery.recover(incident);
    if (recovery.stale.length > 0)
        recovery.reimport();
    const name = (0,links_link/* linkName */.K)(link);
    const title = `Recover ${name ? (0,base_text/* code */.aY)(name) : "the DM task"}, if this has already run`;
    return { link: name, title, optional: false, steps: recovery.steps };
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/rules/order.js













// The order in which DM meets a statement. The first step that has something to say decides.
function judgeStatement(step, downstream) {
    const { node } = step.statement;
    if (!downstream.link.readsBinlog)
        return judgeWithoutBinlog(step, downstream);
    if (node.kind === "write")
        return judgeWrite(node, step, downstream);
    const pieces = step.temporary ? undefined : splitIntoPieces(step, downstream.alterContext(step));
    if (!pieces)
        return judgeSkipped(step, downstream);
    if (!step.settings.logsToBinlog)
        return pieces.map((piece) => judgedPiece(piece, [judgeUnlogged(piece, downstream)], downstream));
    return judgeParsing(step, pieces, downstream) ?? judgePieces(pieces, loggedText(step.statement), downstream);
}
function judgePieces(pieces, sql, downstream) {
    const outcomes = pieces.flatMap((piece) => {
        const stopped = judgeList(piece, downstream) ?? judgeFilters(piece, sql, downstream);
        const online = stopped ? undefined : judgeWorkingTable(piece, pieces, downstream);
        return [{ piece, stopped: stopped ?? online?.ruling }, ...(online?.released ?? []).map((piece) => ({ piece }))];
    });
    const tables = (0,collections/* unique */.Am)(outcomes.filter(({ stopped }) => !stopped).map(({ piece }) => (0,identity/* tableKey */.ih)(piece.table))).length;
    return outcomes.map(({ piece, stopped }) => {
        const ruling = stopped ?? judgeRoutes(piece, downstream) ?? judgeShardMode(piece, tables, downstream);
        const rulings = ruling
            ? [ruling]
            : [...judgeOnTidb(piece, downstream), ...judgeRowImage(piece, downstream), ...mergeCaveats(piece, downstream)];
        return judgedPiece(piece, rulings, downstream);
    });
}

// EXTERNAL MODULE: ./.build/sql/reader.js + 5 modules
var reader = __webpack_require__(6466);
;// CONCATENATED MODULE: ./.build/targets/tidb-dm/runbook/fix.js













/** Each kind of clause can stand on its own once the stages before it have run. */
const STAGES = [
    "drop-constraint",
    "drop-index",
    "drop-column",
    "redefine",
    "add-column",
    "options",
    "add-constraint",
    "drop-replaced-index",
    "drop-its-columns",
    "other",
];
const SHARED_STAGES = {
    "rename-column": "redefine",
    "change-column": "redefine",
    "rename-index": "redefine",
    convert: "options",
};
const findStage = ({ kind }) => SHARED_STAGES[kind] ?? STAGES.find((stage) => stage === kind) ?? "other";
/** The indexes that stand in TiDB's way: those that lose one of several columns, or hold a column that is recollated. */
function obstacles(before, after, clauses) {
    const droppedNames = (kind) => new sql_names/* NameSet */.ap(clauses.flatMap((clause) => (clause.kind === kind ? clause.name : [])));
    const droppedColumns = droppedNames("drop-column");
    const droppedIndexes = droppedNames("drop-index");
    const isAffected = (index) => (0,schema_table/* indexColumns */.cW)(index).some((name) => {
        if (index.parts.length > 1 && droppedColumns.has(name))
            return true;
        const column = (0,schema_table/* findColumn */.kn)(after, name);
        return column !== undefined && column.collation !== (0,schema_table/* findColumn */.kn)(before, name)?.collation;
    });
    return before.indexes.filter((index) => /^(index|unique)$/.test(index.type) && isAffected(index) && !droppedIndexes.has(index.name));
}
/** The columns whose name an earlier clause takes. They wait under a spare name. */
function inTheWay(clauses, table) {
    const waiting = new Map();
    const taken = new sql_names/* NameSet */.ap();
    for (const clause of clauses) {
        if (clause.kind !== "rename-column" && clause.kind !== "change-column")
            continue;
        let spare = `${clause.name}_moved`;
        while ((0,schema_table/* findColumn */.kn)(table, spare))
            spare += "_";
        if (taken.has(clause.name))
            waiting.set(clause, spare);
        taken.add(clause.kind === "rename-column" ? clause.to : clause.column.name);
    }
    return waiting;
}
function draftClauses(clause, statement, before, spare) {
    const stage = findStage(clause);
    if (clause.kind === "drop-constraint" && before.foreignKeys.some(({ name }) => (0,sql_names/* sameName */.q)(name, clause.name)))
        return [{ stage, sql: `DROP FOREIGN KEY ${(0,sql_print/* backquote */.Cf)(clause.name)}` }];
    if (clause.kind === "rename-column") {
        return [{ stage, sql: `RENAME COLUMN ${(0,sql_print/* backquote */.Cf)(spare ?? clause.name)} TO ${(0,sql_print/* backquote */.Cf)(clause.to)}` }];
    }
    if (clause.kind !== "add-column" && clause.kind !== "change-column")
        return [{ stage, sql: printClause(clause, statement) }];
    const { name, constraints } = clause.column;
    const tokens = (0,sql_token/* tokensIn */.gF)(statement.tokens, clause).filter((token) => !constraints.some(({ start, end }) => token.start >= start && token.end <= end));
    const renamed = spare && clause.kind === "change-column" ? { ...clause, name: spare, keyword: "CHANGE" } : clause;
    const keys = constraints.map((constraint) => {
        if (constraint.kind === "check")
            return (0,sql_print/* printTokens */.qn)((0,sql_token/* tokensIn */.gF)(statement.tokens, constraint));
        return `${constraint.type === "primary" ? "PRIMARY KEY" : "UNIQUE"} (${(0,sql_print/* backquote */.Cf)(name)})`;
    });
    return [
        { stage, sql: printClause(renamed, { ...statement, tokens }) },
        ...keys.map((key) => ({ stage: "add-constraint", sql: `ADD ${key}` })),
    ];
}
function rearranged(statement, node, before, after, schema) {
    const waiting = inTheWay(node.clauses, before);
    const first = [...waiting].map(([clause, spare]) => `RENAME COLUMN ${(0,sql_print/* backquote */.Cf)("name" in clause ? clause.name : "")} TO ${(0,sql_print/* backquote */.Cf)(spare)}`);
    const findLeft = (name) => after.indexes.find((index) => (0,sql_names/* sameName */.q)(index.name, name));
    const isNeeded = (name) => before.indexes.some((index) => (0,sql_names/* sameName */.q)(index.name, name) && servesKey(index, after, schema));
    /** A foreign key's index goes only once its successor is there, so it may have to give up its name first. */
    const dropIndex = (name) => {
        if (!isNeeded(name))
            return { stage: "drop-index", sql: `DROP INDEX ${(0,sql_print/* backquote */.Cf)(name)}` };
        const spare = findLeft(name) ? `${name}_moved` : name;
        if (spare !== name)
            first.push(`RENAME INDEX ${(0,sql_print/* backquote */.Cf)(name)} TO ${(0,sql_print/* backquote */.Cf)(spare)}`);
        return { stage: "drop-replaced-index", sql: `DROP INDEX ${(0,sql_print/* backquote */.Cf)(spare)}` };
    };
    const drafts = node.clauses.flatMap((clause) => clause.kind === "drop-index" && isNeeded(clause.name)
        ? dropIndex(clause.name)
        : draftClauses(clause, statement, before, waiting.get(clause)));
    for (const { name } of obstacles(before, after, node.clauses)) {
        const kept = findLeft(name);
        drafts.push(dropIndex(name));
        if (kept)
            drafts.push({ stage: "add-constraint", sql: `ADD ${(0,print/* printIndex */.a)(kept)} ${kept.options}`.trimEnd() });
    }
    if (drafts.some(({ stage }) => stage === "drop-replaced-index"))
        for (const draft of drafts)
            if (draft.stage === "drop-column")
                draft.stage = "drop-its-columns";
    const second = drafts.sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage)).map((draft) => draft.sql);
    const statements = [first, second].filter((clauses) => clauses.length > 0);
    return statements.map((clauses) => `ALTER TABLE ${(0,sql_print/* printName */.To)(node.table)}\n  ${clauses.join(",\n  ")};`).join("\n");
}
const comparableTable = (table) => JSON.stringify({
    ...table,
    guessed: [],
    indexes: table.indexes.map((index) => [index.name, index.type, index.parts, index.options]).sort(),
});
/** Gives the first pause of a statement a fix, if rearranging the statement avoids every pause. */
function offerRewrite(step, judged, downstream) {
    const { statement } = step;
    const first = judged.flatMap(({ rulings }) => rulings).find(disrupts);
    // Only the new clauses of an edited statement are judged, so a rewrite would lose the others.
    if (!first?.sends || statement.node.kind !== "alter-table" || step.origin === "edited")
        return undefined;
    const rewrite = findRewrite(step, statement.node, downstream);
    if (!rewrite || rewrite.pieces.some((piece) => judgeOnTidb(piece, downstream).some(disrupts)))
        return undefined;
    const edit = { ...(0,base_source/* bare */.$B)(statement), text: rewrite.sql.replace(/;$/, "") };
    first.fix = { title: "Rearrange the clauses so that DM can run each on its own", edits: [edit] };
    return rewrite;
}
/** Returns a rearrangement only if it leaves the same table. */
function findRewrite(step, node, downstream) {
    const [before, context] = [tableBefore(step, node), downstream.alterContext(step)];
    const after = (0,alter/* alterTable */.D)(before, node.clauses, context).table;
    const sql = rearranged(step.statement, node, before, after, downstream.schema);
    let pieces = [];
    let table = before;
    for (const part of (0,reader/* readStatements */.b)(new base_source/* Source */.kL("", sql))) {
        if (part.node.kind !== "alter-table")
            return undefined;
        pieces = pieces.concat(clausePieces(part, part.node, table, context));
        table = (0,alter/* alterTable */.D)(table, part.node.clauses, context).table;
    }
    return comparableTable(table) === comparableTable(after) ? { sql, pieces } : undefined;
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/watcher.js





const isPlain = (ruling) => !ruling.harm && !ruling.warns && (ruling.class === "normal" || ruling.class === "rewritten");
/** Until the user says that DM runs, a piece keeps the class of DM's DDL page, and what goes beyond it is a warning. */
function unconfirmed({ rulings, page }) {
    if (rulings.every(isPlain))
        return rulings.length > 0 ? rulings : [page()];
    const plain = page();
    return rulings.map((ruling, index) => ({
        ...ruling,
        class: index > 0 && ruling.class === "normal" ? "normal" : plain.class,
        warns: ruling.warns || ruling.class === "disrupted" || ruling.class === "type-dependent",
        sends: index === 0 ? plain.sends : undefined,
    }));
}
class DmWatcher {
    downstreams;
    results;
    constructor(downstreams, results) {
        this.downstreams = downstreams;
        this.results = results;
    }
    startFile() { }
    visit(step) {
        if (step.unread)
            return;
        for (const downstream of this.downstreams) {
            const isShadow = ({ table }) => table !== undefined && (0,scope/* tableRole */.ju)(downstream.link, table).kind === "shadow";
            if (step.origin !== "history")
                this.review(step, downstream);
            // DM stores a shadow table's old DDL for a later swap.
            else if (step.changes.some(isShadow))
                judgeStatement(step, downstream);
            if (!step.deferred)
                downstream.track(step);
        }
    }
    review(step, downstream) {
        const judged = judgeStatement(step, downstream);
        const rewrite = offerRewrite(step, judged, downstream);
        const rulings = judged.flatMap((entry) => (downstream.confirmed ? entry.rulings : unconfirmed(entry)));
        for (const ruling of rulings)
            this.results.verdicts.push({ ...ruling, step: step.id });
        if (!step.deferred && rulings.some(disrupts))
            (0,collections/* append */.BC)(this.results.incidents, downstream.link, { step, judged, rewrite });
    }
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/run.js







/** Collects the verdicts of every history, and writes a runbook for each link that they harm. */
class DmRun {
    known;
    links;
    declared;
    confirmed;
    release;
    databases = [];
    results = { verdicts: [], incidents: new Map() };
    constructor({ links: files, named }, version) {
        const links = files.flatMap(({ link, added }) => {
            if (link.kind === "source")
                return [];
            // A source file that the change adds cannot narrow a task that is already there.
            const sources = files.flatMap((file) => file.link.kind === "source" && file.link.id === link.id && (added || !file.added) ? file.link : []);
            return { link: link.withSource(added ? sources.at(-1) : sources[0]), added };
        });
        this.known = links.map(({ link }) => link);
        this.declared = links.some(({ added }) => !added);
        // A task that the change adds says that DM runs, but does not narrow what is assumed to be copied.
        this.links = this.declared ? this.known : [...this.known, links_link/* ASSUMED_LINK */.e];
        this.confirmed = named || links.length > 0;
        this.release = new Release(version);
    }
    watch(database, schema) {
        this.databases.push(database);
        return new DmWatcher(this.links.map((link) => new Downstream(link, this.release, this.confirmed, schema)), this.results);
    }
    finish() {
        const { verdicts, incidents } = this.results;
        const runbooks = [...incidents].map(([link, found]) => recoveryRunbook(link, found, this.known));
        const named = runbooks.filter(({ link }) => link !== null);
        return {
            verdicts,
            links: (0,collections/* unique */.Am)(this.known.flatMap((link) => (0,links_link/* linkName */.K)(link) ?? [])).map((name) => ({ name, retired: false })),
            declared: this.declared,
            runbooks: (0,collections/* uniqueBy */.pD)(named.length > 0 ? named : runbooks, ({ link }) => link),
            notices: (0,tasks/* noticeUncopied */.w)(this.databases, this.links),
        };
    }
}

;// CONCATENATED MODULE: ./.build/targets/tidb-dm/index.js




const tidbDm = {
    name: "tidb-dm",
    label: "TiDB DM",
    noun: "DM source",
    stake: "DM copies this database to TiDB, and once it breaks, the copy is late or wrong until someone repairs it.",
    sends: { label: "DM sends", heading: "What DM sends to TiDB in place of the rewritten SQL" },
    isRebuilt: false,
    enabled: "always",
    rules: DM_RULES,
    notices: Object.values(tasks/* TASK_NOTICES */.k),
    versions: Object.values(FEATURES),
    consoles: {
        tidb: { label: "in TiDB", language: "sql" },
        dmctl: { label: "with dmctl", language: "sh" },
    },
    configShape: ({ mapping, paths, version }) => mapping({
        tasks: paths("DM task files, and the source files that add filters to them."),
        version: version("The version of the downstream TiDB."),
    }),
    linkFiles: { key: "tasks", names: /\.(ya?ml|json)$/i },
    // The YAML libraries are slow to load, and most runs have no task.
    readLinks: async (file) => (await Promise.all(/* import() */[__webpack_require__.e(553), __webpack_require__.e(856), __webpack_require__.e(499)]).then(__webpack_require__.bind(__webpack_require__, 499))).readDeclared(file),
    start: async (setup) => new DmRun(setup, String(setup.config?.version ?? DEFAULT_VERSION)),
};

;// CONCATENATED MODULE: ./.build/targets/index.js


const TARGETS = [polardbSearch, tidbDm];


/***/ }),

/***/ 5561:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Y: () => (/* binding */ TRASH_TABLE),
/* harmony export */   i: () => (/* binding */ SHADOW_TABLE)
/* harmony export */ });
/** How gh-ost and pt-online-schema-change name their working tables. The group is the real table. */
const SHADOW_TABLE = /^_(.+)_(?:new|gho)$/;
const TRASH_TABLE = /^_(.+)_(?:ghc|del|old)$/;


/***/ }),

/***/ 8428:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Q$: () => (/* binding */ INCOMPATIBLE_EVENTS),
/* harmony export */   ew: () => (/* binding */ eventNamed),
/* harmony export */   jX: () => (/* binding */ ROW_EVENTS)
/* harmony export */ });
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5807);

const names = (text) => new Set(text.trim().split(/\s*,\s*/));
const ROW_EVENTS = names("insert, update, delete");
/** What the group `incompatible ddl changes` stands for. */
const INCOMPATIBLE_EVENTS = names(`
  drop database, drop table, truncate table, rename table, drop index, drop column, rename column, rename index,
  drop primary key, drop unique key, modify constraint, modify default value, modify charset, modify collation,
  modify storage engine, modify column, modify columns order, precision decrease, value range decrease,
  remove auto increment, drop table partition, truncate table partition, reorganize table partition,
  rebuild table partition, coalesce table partition, exchange table partition`);
/** Many of these are valid in a task and match no statement. */
const OTHER_NAMES = names(`
  all, all ddl, all dml, none, none ddl, none dml, incompatible ddl changes, create database, alter database,
  create table, create index, alter table, create view, drop view, add column, add table partition, add primary key,
  add foreign key, drop foreign key, split table partition, modify database charset and collate,
  modify table charset and collate, modify table comment, recover table, alter table partitioning,
  remove table partitioning, set default value, rebase auto id, alter index visibility, alter ttl info,
  alter ttl remove, multi database change`);
function eventNamed(written) {
    const name = written.toLowerCase().replace(/\bschema\b/, "database");
    if (ROW_EVENTS.has(name) || INCOMPATIBLE_EVENTS.has(name) || OTHER_NAMES.has(name))
        return name;
    throw new SyntaxError(`${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_0__/* .code */ .aY)(written)} is not an event`);
}


/***/ }),

/***/ 5233:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   K: () => (/* binding */ linkName),
/* harmony export */   e: () => (/* binding */ ASSUMED_LINK)
/* harmony export */ });
/* harmony import */ var _online_ddl_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5561);

const linkName = ({ task }) => (task ? `${task.name}/${task.source}` : null);
/** A task with DM's defaults, which replicates everything. */
const ASSUMED_LINK = {
    task: undefined,
    list: { doDatabases: [], ignoreDatabases: [], doTables: [], ignoreTables: [] },
    routes: [],
    filters: [],
    shardMode: undefined,
    strict: false,
    shadowTables: [_online_ddl_js__WEBPACK_IMPORTED_MODULE_0__/* .SHADOW_TABLE */ .i],
    trashTables: [_online_ddl_js__WEBPACK_IMPORTED_MODULE_0__/* .TRASH_TABLE */ .Y],
    expressionFilters: [],
    readsBinlog: true,
    addsCollations: false,
    checksForeignKeys: false,
    removesAutoIncrement: false,
};


/***/ }),

/***/ 5701:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $Q: () => (/* binding */ stoppingFilter),
/* harmony export */   CT: () => (/* binding */ routed),
/* harmony export */   E: () => (/* binding */ takesRows),
/* harmony export */   TL: () => (/* binding */ isMerged),
/* harmony export */   UF: () => (/* binding */ matchingRoutes),
/* harmony export */   Wj: () => (/* binding */ onlyDatabase),
/* harmony export */   hw: () => (/* binding */ rescuingFilter),
/* harmony export */   ju: () => (/* binding */ tableRole),
/* harmony export */   lw: () => (/* binding */ overlooks),
/* harmony export */   vd: () => (/* binding */ takesEvent),
/* harmony export */   yy: () => (/* binding */ isListed)
/* harmony export */ });
/* harmony import */ var _sql_names_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(1385);
/* harmony import */ var _event_names_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8428);


// What a task does with a name. An empty table name stands for the database itself.
const SYSTEM_SCHEMA = /^(mysql|sys|dm_heartbeat|(information|performance|metrics|inspection|workload)_schema)$/i;
const isKnown = (name) => name !== undefined && !(0,_sql_names_js__WEBPACK_IMPORTED_MODULE_1__/* .hasPlaceholder */ .Kc)(name);
const isLiteral = (pattern) => !/^~|[*?[]/.test(pattern.text);
/** An unknown name may be one that a rule lets in, and is only kept out by a rule for every name. */
const mayMatch = (pattern, name) => !isKnown(name) || pattern.matches(name);
const mustMatch = (pattern, name) => isKnown(name) ? pattern.matches(name) : pattern.text === "*";
function isListed({ list }, { database, name }) {
    if (database !== undefined && SYSTEM_SCHEMA.test(database))
        return false;
    const takesDatabase = list.doDatabases.length > 0
        ? list.doDatabases.some((pattern) => mayMatch(pattern, database))
        : !list.ignoreDatabases.some((pattern) => mustMatch(pattern, database));
    if (!takesDatabase || name === "")
        return takesDatabase;
    if (list.doTables.some((entry) => mayMatch(entry.database, database) && mayMatch(entry.table, name)))
        return true;
    if (list.ignoreTables.some((entry) => mustMatch(entry.database, database) && mustMatch(entry.table, name)))
        return false;
    return list.doTables.length === 0;
}
const allowedDatabases = ({ list }) => list.doDatabases.length > 0 ? list.doDatabases : list.doTables.map((entry) => entry.database);
/** Whether the task allows only other databases. One that it ignores by name is left out on purpose. */
function overlooks(link, database) {
    const patterns = allowedDatabases(link);
    return patterns.length > 0 && !patterns.some((pattern) => pattern.matches(database));
}
/** The one database that the task replicates, which is then what an unqualified name must mean. */
function onlyDatabase(link) {
    const patterns = allowedDatabases(link);
    const [first] = patterns;
    return first && isLiteral(first) && patterns.every(({ text }) => text === first.text) ? first.text : undefined;
}
const selects = (selector, { database, name }, matches = mustMatch) => mayMatch(selector.database, database) && (!selector.table || matches(selector.table, name));
/** The routes at the level that decides. More than one is a routing error. */
function matchingRoutes({ routes }, name) {
    if (routes.length === 0)
        return routes;
    const matching = routes.filter((route) => mustMatch(route.database, name.database) && selects(route, name));
    const byTable = name.name === "" ? [] : matching.filter((route) => route.table);
    return byTable.length > 0 ? byTable : matching.filter((route) => !route.table);
}
function routed(link, name) {
    const route = matchingRoutes(link, name)[0];
    if (!route)
        return name;
    return { database: route.toDatabase ?? name.database, name: (name.name && route.toTable) || name.name };
}
/** Whether other tables may share this one's table in TiDB. */
function isMerged(link, name) {
    if (link.shardMode && (link.task?.sources ?? 1) > 1)
        return true;
    const route = matchingRoutes(link, name)[0];
    if (!route)
        return false;
    const mergesTables = route.toTable !== undefined && route.table !== undefined && !isLiteral(route.table);
    return mergesTables || (route.toDatabase !== undefined && !isLiteral(route.database));
}
function listsEvent({ events }, event) {
    const group = _event_names_js__WEBPACK_IMPORTED_MODULE_0__/* .ROW_EVENTS */ .jX.has(event) ? "dml" : "ddl";
    for (const name of events) {
        if (name === "none" || name === `none ${group}`)
            return false;
        if (name === event || name === "all" || name === `all ${group}`)
            return true;
        if (name === "incompatible ddl changes" && _event_names_js__WEBPACK_IMPORTED_MODULE_0__/* .INCOMPATIBLE_EVENTS */ .Q$.has(event))
            return true;
    }
    return false;
}
/** The filter that stops an event: `Ignore` and `Error` when a test matches, `Do` when one fails. */
function stoppingFilter(link, name, event, sql) {
    return link.filters.find((filter) => {
        if (!selects(filter, name, filter.action === "Error" ? mayMatch : mustMatch))
            return false;
        const stopsOn = filter.action !== "Do";
        if (event !== undefined && listsEvent(filter, event) === stopsOn)
            return true;
        return sql !== undefined && filter.sql.length > 0 && filter.sql.some((pattern) => pattern.test(sql)) === stopsOn;
    });
}
/** The rule for every table that lets DM pass over a statement which it failed on. */
function rescuingFilter(link, sql) {
    const filter = stoppingFilter(link, { database: "", name: "" }, undefined, sql);
    return filter?.action === "Error" ? undefined : filter;
}
function takesEvent(link, name, event) {
    const action = stoppingFilter(link, name, event, undefined)?.action;
    return isListed(link, name) && (action === undefined || action === "Error");
}
const takesRows = (link, name) => takesEvent(link, name, "insert") || takesEvent(link, name, "update");
function roleBy(rules, kind, { database, name }) {
    for (const rule of rules) {
        const real = rule.exec(name)?.[1];
        if (real !== undefined)
            return { kind, real: { database, name: real } };
    }
    return undefined;
}
const tableRole = (link, name) => roleBy(link.shadowTables, "shadow", name) ?? roleBy(link.trashTables, "trash", name) ?? { kind: "real", real: name };


/***/ }),

/***/ 9809:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   k: () => (/* binding */ TASK_NOTICES),
/* harmony export */   w: () => (/* binding */ noticeUncopied)
/* harmony export */ });
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(4427);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5807);
/* harmony import */ var _rules_rule_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6046);
/* harmony import */ var _links_scope_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5701);




const TASK_NOTICES = {
    discardedFilter: {
        id: "dm/discarded-filter",
        title: "A filter that DM discards",
        level: "notice",
        message: "DM discards the filter {filter}, because {reason}. The verdicts leave it out too.",
    },
    unlistedDatabase: {
        id: "dm/unlisted-database",
        title: "No task copies the migrations' database",
        level: "warning",
        message: "No DM task copies {databases}, so nothing in it can block. If one should, correct `database` in the config, or the task's block-allow list.",
    },
};
/** A misspelled database would be outside every task, and so pass for ever. */
function noticeUncopied(databases, links) {
    const uncopied = databases.filter((database) => database !== undefined && links.every((link) => (0,_links_scope_js__WEBPACK_IMPORTED_MODULE_1__/* .overlooks */ .lw)(link, database)));
    const file = links[0]?.task?.file;
    if (!file || uncopied.length === 0 || uncopied.length < databases.length)
        return [];
    return [(0,_rules_rule_js__WEBPACK_IMPORTED_MODULE_0__/* .makeNotice */ .rM)(TASK_NOTICES.unlistedDatabase, file, 1, { databases: (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_2__/* .unique */ .Am)(uncopied).map(_base_text_js__WEBPACK_IMPORTED_MODULE_3__/* .code */ .aY).join(" or ") })];
}


/***/ })

};
;