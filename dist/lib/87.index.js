"use strict";
exports.id = 87;
exports.ids = [87];
exports.modules = {

/***/ 4087:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  run: () => (/* binding */ run),
  runCommandLine: () => (/* binding */ runCommandLine)
});

// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
;// CONCATENATED MODULE: ./.build/base/version.js
/** A test keeps this equal to the version in package.json. */
const VERSION = "1.0.0";

// EXTERNAL MODULE: ./.build/report/formats/log.js
var log = __webpack_require__(9080);
// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(7975);
;// CONCATENATED MODULE: ./.build/cli/arguments.js


/** Every command takes these. */
const SHARED_FLAGS = {
    migrations: { type: "string", multiple: true },
    database: { type: "string" },
    targets: { type: "string", multiple: true },
    "fail-on": { type: "string", multiple: true },
    config: { type: "string" },
    format: { type: "string" },
    help: { type: "boolean", short: "h" },
    version: { type: "boolean", short: "v" },
};
const misuse = (problem) => new errors/* UsageError */.e(`${problem}. See \`syncguard --help\`.`);
function parseArguments(args, own) {
    let parsed;
    try {
        parsed = (0,external_node_util_.parseArgs)({ args, options: { ...own, ...SHARED_FLAGS }, allowPositionals: true });
    }
    catch (error) {
        throw misuse((0,errors/* errorMessage */.g)(error).replace(/\.\s.*|\.$/s, ""));
    }
    // An unset shell variable would otherwise widen or empty the review.
    const [empty] = Object.entries(parsed.values).find(([, value]) => [value].flat().includes("")) ?? [];
    if (empty)
        throw misuse(`--${empty} is empty`);
    return { flags: parsed.values, positionals: parsed.positionals };
}

// EXTERNAL MODULE: ./.build/review/review.js + 18 modules
var review = __webpack_require__(9282);
// EXTERNAL MODULE: ./.build/config/options.js
var options = __webpack_require__(6015);
// EXTERNAL MODULE: ./.build/report/formats/json.js
var json = __webpack_require__(5706);
// EXTERNAL MODULE: ./.build/report/formats/markdown.js
var markdown = __webpack_require__(2129);
;// CONCATENATED MODULE: ./.build/cli/command.js



const chosenFormat = ({ flags: { format = "text" } }) => (0,options/* parseChoice */.HU)("--format", format, ["text", "markdown", "json"]);
function sharedOptions({ flags, workspace }) {
    return {
        migrations: flags.migrations?.map((path) => workspace.fromRoot(path)),
        database: flags.database,
        targets: (0,options/* parseTargets */.Sx)("--targets", flags.targets?.join()),
        failOn: (0,options/* parseFailOn */.XV)("--fail-on", flags["fail-on"]?.join()),
        config: flags.config && workspace.fromRoot(flags.config),
    };
}
const SUBJECT = "This change";
/** Runs a review, and prints its report in the chosen format. */
async function reported(invocation, review) {
    const format = chosenFormat(invocation);
    const report = await review(sharedOptions(invocation));
    const renderers = {
        // Measuring text needs Unicode tables, which are slow to load.
        text: async () => (await Promise.all(/* import() */[__webpack_require__.e(901), __webpack_require__.e(755)]).then(__webpack_require__.bind(__webpack_require__, 4755))).toText(report, SUBJECT, invocation.colour),
        markdown: () => (0,markdown/* toMarkdown */.l)(report, { subject: SUBJECT }),
        json: () => (0,json/* toJson */.a)(report),
    };
    return { status: report.conclusion === "failure" ? 1 : 0, output: await renderers[format]() };
}

;// CONCATENATED MODULE: ./.build/cli/commands/audit.js


const FLAGS = { since: { type: "string" } };
function resolveSince(workspace, since) {
    const { tree, git } = workspace;
    return {
        name: tree.kind(workspace.fromRoot(since)) ? workspace.fromRoot(since) : since,
        async diff() {
            const commit = git.resolveCommit(since);
            return commit ? git.diffSince(git.mergeBase(commit, "HEAD") ?? commit) : undefined;
        },
    };
}
const auditCommand = {
    name: "audit",
    usage: [
        ["audit", "Review a whole history."],
        ["audit --since FROM", "Review what came after a git ref or a migration."],
    ],
    flags: FLAGS,
    mostOperands: 0,
    run(invocation) {
        const { flags: { since }, workspace, } = invocation;
        return reported(invocation, (options) => (0,review/* audit */.sb)(workspace.tree, options, since === undefined ? undefined : resolveSince(workspace, since)));
    },
};

// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
// EXTERNAL MODULE: ./.build/base/limits.js
var limits = __webpack_require__(88);
// EXTERNAL MODULE: ./.build/repo/tree.js
var tree = __webpack_require__(887);
;// CONCATENATED MODULE: ./.build/cli/commands/check.js







const check_FLAGS = { base: { type: "string" } };
function diffSinceMergeBase(git, ref) {
    git.requireRepository();
    const commit = git.resolveCommit(ref);
    if (!commit)
        throw new errors/* UsageError */.e(`--base: git knows no commit ${ref}. Fetch it first.`);
    const base = git.mergeBase(commit, "HEAD");
    if (!base)
        throw new errors/* UsageError */.e(`--base: ${ref} and HEAD have no merge base. In a shallow clone, run \`git fetch --unshallow\`.`);
    return git.diffSince(base);
}
/** Stops at the size limit, so that an endless pipe cannot fill the memory. */
async function readInput(stream) {
    const chunks = [];
    let size = 0;
    for await (const chunk of stream) {
        size += chunk.length;
        if (size > limits/* LIMITS */.b.fileBytes)
            return tree/* TOO_LARGE */.PH;
        chunks.push(chunk);
    }
    return (0,tree/* decode */.D4)(Buffer.concat(chunks));
}
const checkCommand = {
    name: "check",
    usage: [
        ["check FILE...", 'Review these files, after the migrations before them. "-" is standard input.'],
        ["check --base REF", "Review what differs from the merge base with REF, uncommitted work included."],
    ],
    flags: check_FLAGS,
    mostOperands: Number.POSITIVE_INFINITY,
    async run(invocation) {
        const { flags: { base }, operands, workspace, stdin, } = invocation;
        if ((base === undefined) === (operands.length === 0))
            throw misuse("check takes either files or --base REF");
        return reported(invocation, async (options) => {
            if (base !== undefined)
                return (0,review/* reviewDiff */.aV)(diffSinceMergeBase(workspace.git, base), options);
            const paths = operands.filter((name) => name !== "-").map((name) => workspace.fromRoot(name));
            const files = (0,collections/* unique */.Am)(paths).map((path) => ({ path }));
            if (operands.includes("-"))
                files.push({ path: "-", content: await readInput(stdin()) });
            return (0,review/* reviewFiles */.Kq)(workspace.tree, files, options);
        });
    },
};

// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
// EXTERNAL MODULE: ./.build/rules/general.js
var general = __webpack_require__(9594);
// EXTERNAL MODULE: ./.build/targets/index.js + 69 modules
var targets = __webpack_require__(234);
// EXTERNAL MODULE: ./.build/report/formats/markup.js
var markup = __webpack_require__(4080);
;// CONCATENATED MODULE: ./.build/report/formats/rules.js





const GROUPS = [
    ...targets/* TARGETS */.d.map(({ label, name, rules, notices }) => ({
        heading: label,
        target: name,
        rules: [...rules, ...notices],
    })),
    { heading: "Every target", target: null, rules: [...Object.values(general/* GENERAL */.z), ...Object.values(general/* NOTICES */.k)] },
];
const isRule = (rule) => "class" in rule;
/** Shows a template's facts as placeholders. */
const generic = (template) => (0,base_text/* capitalised */.Iu)(template.replace(/\{(\w+)\}/g, "‹$1›"));
const describeOutcome = (rule) => isRule(rule) ? `${rule.class}${rule.warns ? " (warns)" : ""}` : rule.level;
const describeVersions = ({ id }) => targets/* TARGETS */.d.flatMap(({ versions = [] }) => versions)
    .filter(({ rule }) => rule === id)
    .map(({ since, what }) => `From ${(0,base_text/* listed */.KE)(since)}: ${what}.`);
const describeCases = (rule) => Object.values(rule.cases ?? {}).map((special) => ({
    when: special.when,
    class: `${special.class ?? rule.class}${(special.warns ?? rule.warns) ? " (warns)" : ""}`,
    basis: special.basis ?? rule.basis,
}));
function selected(id) {
    if (id === undefined)
        return GROUPS;
    const groups = GROUPS.map((group) => ({ ...group, rules: group.rules.filter((rule) => rule.id === id) }));
    const found = groups.filter(({ rules }) => rules.length > 0);
    if (found.length === 0)
        throw new errors/* UsageError */.e(`There is no rule ${id}. \`syncguard rules\` lists the rules.`);
    return found;
}
function explainRule(rule) {
    const head = [`${rule.id}: ${rule.title}`, "", generic(rule.message)];
    if (!isRule(rule))
        return [...head, "", `Level: ${rule.level}`];
    const cases = describeCases(rule).map((special) => `  ${special.class}, ${special.basis}: ${special.when}`);
    return [
        ...head,
        ...(rule.remedy ? [generic(rule.remedy)] : []),
        "",
        `Class: ${describeOutcome(rule)}, ${rule.basis}`,
        ...(cases.length > 0 ? ["Special cases:", ...cases] : []),
        ...describeVersions(rule),
        `Source: ${rule.source}`,
    ];
}
function rulesText(id) {
    const rules = selected(id).flatMap((group) => group.rules);
    const width = Math.max(...rules.map((rule) => rule.id.length));
    const findLine = (rule) => `${rule.id.padEnd(width)}  ${describeOutcome(rule).padEnd(17)} ${rule.title}`;
    return `${(id === undefined ? rules.map(findLine) : rules.flatMap(explainRule)).join("\n")}\n`;
}
function rulesJson(id) {
    const rules = selected(id).flatMap(({ target, rules }) => rules.map((rule) => ({
        id: rule.id,
        target,
        title: rule.title,
        ...(isRule(rule) ? { class: rule.class, basis: rule.basis, source: rule.source } : { level: rule.level }),
    })));
    return `${JSON.stringify(rules, null, 2)}\n`;
}
function ruleRow(rule) {
    if (!isRule(rule))
        return (0,markup/* tableRow */.jD)([`\`${rule.id}\``, (0,markup/* inline */.mG)(rule.title), rule.level, "", ""]);
    const differing = describeCases(rule).filter((special) => special.class !== describeOutcome(rule) || special.basis !== rule.basis);
    const cases = differing.map((special) => `${(0,markup/* inline */.mG)((0,base_text/* capitalised */.Iu)(special.when))}: ${special.class}, ${special.basis}.`);
    const basis = `[${rule.basis}](${rule.source.replace(/^docs\//, "")})`;
    return (0,markup/* tableRow */.jD)([
        `\`${rule.id}\``,
        (0,markup/* inline */.mG)(rule.title),
        describeOutcome(rule),
        basis,
        [...cases, ...describeVersions(rule).map(markup/* inline */.mG)].join("<br>"),
    ]);
}
function rulesMarkdown(id) {
    const headings = ["Rule", "Applies to", "Class or level", "Basis", "Exceptions and versions"];
    return selected(id)
        .map(({ heading, rules }) => `## ${heading}\n\n${(0,markup/* table */.tp)(headings, rules.map(ruleRow))}\n`)
        .join("\n");
}

;// CONCATENATED MODULE: ./.build/cli/commands/rules.js


const rulesCommand = {
    name: "rules",
    usage: [["rules [ID]", "List the rules, or explain one."]],
    flags: {},
    mostOperands: 1,
    async run(invocation) {
        const render = { text: rulesText, markdown: rulesMarkdown, json: rulesJson }[chosenFormat(invocation)];
        return { status: 0, output: render(invocation.operands[0]) };
    },
};

// EXTERNAL MODULE: ./.build/report/secrets.js
var secrets = __webpack_require__(4520);
// EXTERNAL MODULE: ./.build/config/settings.js + 1 modules
var config_settings = __webpack_require__(7121);
// EXTERNAL MODULE: ./.build/migrations/find/index.js + 1 modules
var find = __webpack_require__(8517);
// EXTERNAL MODULE: ./.build/plan/in-order.js
var in_order = __webpack_require__(7976);
// EXTERNAL MODULE: ./.build/plan/plan.js
var plan_plan = __webpack_require__(7477);
// EXTERNAL MODULE: ./.build/plan/snapshots.js
var snapshots = __webpack_require__(3789);
// EXTERNAL MODULE: ./.build/review/replay.js
var replay = __webpack_require__(9716);
;// CONCATENATED MODULE: ./.build/review/schema.js






/** The tables that each history leaves. */
async function buildSchema(tree, options) {
    const settings = await (0,config_settings/* loadSettings */.M)(options, tree);
    const schema = { histories: [], unread: [] };
    const list = ({ place, unread }) => {
        if (unread)
            schema.unread.push(`${place.source.path}:${place.source.lineAt(place.start)}`);
    };
    for (const history of await (0,find/* requireHistories */.Qb)(tree, settings)) {
        const { merged, rest } = await (0,in_order/* runsInOrder */.O)(tree, history, ({ kind }) => kind !== "down", false);
        const plan = (0,plan_plan/* planFor */.bJ)(history, [...merged, ...rest, ...(await (0,snapshots/* snapshotRuns */.DA)(tree, history, [], true))]);
        const catalog = (0,replay/* replay */.e)({ ...plan, database: settings.database ?? plan.database }, { audit: true, targets: [], nextId: () => 0, list });
        schema.histories.push({ path: history.folder.path, tables: catalog.tables() });
    }
    return schema;
}

// EXTERNAL MODULE: ./.build/sql/print.js
var print = __webpack_require__(4334);
// EXTERNAL MODULE: ./.build/schema/table.js
var schema_table = __webpack_require__(9204);
// EXTERNAL MODULE: ./.build/schema/types.js
var types = __webpack_require__(2893);
;// CONCATENATED MODULE: ./.build/schema/export.js




function describeTable(table) {
    const primary = (0,schema_table/* findPrimaryKey */.R5)(table);
    return {
        columns: table.columns.map(({ name, type, nullable }) => ({ name, type: (0,types/* catalogSpelling */.Kb)(type), nullable })),
        primaryKey: primary ? (0,schema_table/* indexColumns */.cW)(primary) : [],
        indexes: table.indexes.map(({ name, type, parts }) => ({
            name,
            type,
            columns: parts.map(({ column, expression, prefix }) => prefix ? `${column}(${prefix})` : (column ?? `(${expression?.sql})`)),
        })),
        foreignKeys: table.foreignKeys.map(({ name, columns }) => ({ name, columns })),
        partitions: table.partitioning?.partitions.map((partition) => partition.name) ?? [],
        uncertain: !table.complete,
    };
}
/** The tables that migrations created. A name that several share gets its database, or else its history, in front. */
function exportSchema(histories) {
    const created = histories.flatMap(({ path, tables }) => tables.filter((table) => table.presence === "created").map((table) => ({ path, table })));
    const entries = [...(0,collections/* groupBy */.$z)(created, ({ table }) => table.name)].flatMap(([name, namesakes]) => namesakes.map(({ path, table }) => {
        const sharesDatabase = namesakes.some((other) => other.table !== table && other.table.database === table.database);
        const key = namesakes.length === 1 ? name : `${sharesDatabase ? `${path}:` : ""}${(0,print/* printName */.To)(table, String)}`;
        return [key, describeTable(table)];
    }));
    return { tables: Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) };
}

;// CONCATENATED MODULE: ./.build/cli/commands/schema.js





const schemaCommand = {
    name: "schema",
    usage: [["schema", "Print the schema that the migrations build, as JSON."]],
    flags: {},
    mostOperands: 0,
    async run(invocation) {
        chosenFormat(invocation);
        const { histories, unread } = await buildSchema(invocation.workspace.tree, sharedOptions(invocation));
        const complaint = `The schema lacks the effects of ${(0,base_text/* count */.U9)(unread.length, "unread statement")}: ${(0,base_text/* listed */.KE)(unread)}.`;
        return {
            status: 0,
            output: `${JSON.stringify((0,secrets/* masked */.I)(exportSchema(histories)), null, 2)}\n`,
            complaint: unread.length > 0 ? complaint : undefined,
        };
    },
};

;// CONCATENATED MODULE: ./.build/cli/commands/index.js




const COMMANDS = [checkCommand, auditCommand, schemaCommand, rulesCommand];

// EXTERNAL MODULE: ./.build/config/config.js
var config = __webpack_require__(5452);
// EXTERNAL MODULE: ./.build/config/words.js
var words = __webpack_require__(2440);
;// CONCATENATED MODULE: ./.build/cli/help.js





const USAGE = COMMANDS.flatMap(({ usage }) => usage).map(([call, meaning]) => `  syncguard ${call.padEnd(22)} ${meaning}`);
const HELP = `syncguard tells what MySQL migrations do to the syncs that copy the database: ${targets/* TARGETS */.d.map(({ label }) => label).join(", ")}.

Usage:
${USAGE.join("\n")}

Options:
  --migrations PATH  A folder or glob that holds one history. Repeatable. Default: those that are found.
  --database NAME    The database that unqualified names mean.
  --targets LIST     Any of ${(0,options/* targetNames */.i)().join(", ")}.
  --fail-on LIST     Any of ${words/* FAIL_ON_VALUES */.Qm.join(", ")}.
                     Default: disrupted,unchecked.
  --config FILE      Default: ${config/* DEFAULT_CONFIG */.P}, if it exists.
  --format FORMAT    text, markdown or json. Default: text. NO_COLOR turns colour off.
  -h, --help         Print this help.
  -v, --version      Print the version.

Exit status: 0 passed, 1 blocked, 2 wrong usage or config.

Examples:
  syncguard check db/migrations/V42__drop_legacy_columns.sql
  syncguard check --base origin/main --format markdown
  python manage.py sqlmigrate shop 0042 | syncguard check -
  syncguard audit --migrations db/migrations --since v2.3.0
  syncguard rules sql/dynamic
`;

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./.build/repo/disk.js
var disk = __webpack_require__(5006);
// EXTERNAL MODULE: ./.build/repo/git.js
var git = __webpack_require__(4991);
// EXTERNAL MODULE: ./.build/repo/paths.js
var paths = __webpack_require__(779);
;// CONCATENATED MODULE: ./.build/cli/workspace.js






/** Paths in the config start at the nearest folder that has the config or is a repository's root. */
function rootAbove(folder) {
    if ([...config/* CONFIG_NAMES */.W, ".git"].some((name) => (0,external_node_fs_.existsSync)((0,external_node_path_.join)(folder, name))))
        return folder;
    return (0,external_node_path_.dirname)(folder) === folder ? undefined : rootAbove((0,external_node_path_.dirname)(folder));
}
class Workspace {
    cwd;
    disk;
    git;
    constructor(cwd) {
        this.cwd = cwd;
        this.disk = new disk/* DiskTree */.C(rootAbove(cwd) ?? cwd);
        this.git = new git/* Git */.T(this.disk);
    }
    /** Most runs need no git. */
    get tree() {
        return this.disk.kind(".git/info/sparse-checkout") ? this.git.tree : this.disk;
    }
    /** Paths on the command line start at the current folder. */
    fromRoot(argument) {
        return (0,paths/* normalise */.j7)((0,external_node_path_.relative)(this.disk.root, (0,external_node_path_.resolve)(this.cwd, argument)));
    }
}

;// CONCATENATED MODULE: ./.build/cli/run.js







async function dispatch(args, { cwd, stdin, colour }) {
    // A flag may stand before the command's name, so all commands' flags are known at first.
    const { flags, positionals } = parseArguments(args, Object.assign({}, ...COMMANDS.map((one) => one.flags)));
    const [name, ...operands] = positionals;
    if (flags.help || name === "help")
        return { status: 0, output: HELP };
    if (flags.version)
        return { status: 0, output: `${VERSION}\n` };
    const command = COMMANDS.find((one) => one.name === name);
    const choices = COMMANDS.map((one) => one.name).join(", ");
    if (!command)
        throw misuse(name === undefined ? `Give a command: ${choices}` : `${name} is not a command; the commands are ${choices}`);
    if (operands.length > command.mostOperands)
        throw misuse(`${name} does not take ${operands[command.mostOperands]}; a history is named with --migrations`);
    for (const flag of Object.keys(flags).filter((one) => !(one in SHARED_FLAGS || one in command.flags)))
        throw misuse(`--${flag} goes with ${COMMANDS.find((one) => flag in one.flags)?.name}`);
    return command.run({ flags, operands, workspace: new Workspace(cwd), stdin, colour });
}
/** Runs one command line. A failure of any kind is status 2, so that it is taken for neither a pass nor a finding. */
async function run(args, terminal) {
    try {
        return await dispatch(args, terminal);
    }
    catch (error) {
        const complaint = error instanceof errors/* UsageError */.e ? error.message : `the review could not finish: ${(0,errors/* errorMessage */.g)(error)}`;
        return { status: 2, output: "", complaint };
    }
}
async function runCommandLine() {
    const { argv, env, stdout } = process;
    const colour = Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== "dumb";
    const { status, output, complaint } = await run(argv.slice(2), {
        cwd: process.cwd(),
        stdin: () => process.stdin,
        colour,
    });
    process.exitCode = status;
    // A reader such as `head` may close the pipe early, which changes no verdict.
    stdout.on("error", (error) => {
        if (error.code === "EPIPE")
            return;
        process.exitCode = 2;
        process.stderr.write(`syncguard: the report could not be written: ${error.message}\n`);
    });
    stdout.write(output);
    if (complaint)
        process.stderr.write(`syncguard: ${(0,log/* logLine */.B)(complaint)}\n`);
}


/***/ })

};
;