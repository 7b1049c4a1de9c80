"use strict";
exports.id = 82;
exports.ids = [82,755];
exports.modules = {

/***/ 82:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  runAction: () => (/* binding */ runAction)
});

// EXTERNAL MODULE: ./node_modules/@actions/core/lib/core.js + 14 modules
var core = __webpack_require__(6421);
// EXTERNAL MODULE: ./.build/base/errors.js
var errors = __webpack_require__(3739);
// EXTERNAL MODULE: ./.build/report/formats/log.js
var log = __webpack_require__(9080);
// EXTERNAL MODULE: external "node:timers/promises"
var promises_ = __webpack_require__(8500);
// EXTERNAL MODULE: ./node_modules/@actions/github/lib/utils.js + 20 modules
var utils = __webpack_require__(5250);
// EXTERNAL MODULE: ./node_modules/@octokit/plugin-retry/dist-bundle/index.js
var dist_bundle = __webpack_require__(9735);
// EXTERNAL MODULE: ./node_modules/@octokit/plugin-throttling/dist-bundle/index.js
var plugin_throttling_dist_bundle = __webpack_require__(6856);
// EXTERNAL MODULE: ./node_modules/bottleneck/light.js
var light = __webpack_require__(3251);
// EXTERNAL MODULE: ./.build/base/text.js
var base_text = __webpack_require__(5807);
;// CONCATENATED MODULE: ./.build/github/client.js







const ATTEMPTS = 4;
const REQUEST_MILLISECONDS = 20_000;
/** For all rate limits of a run together. */
const WAIT_SECONDS = 90;
const DELAYS = { write: 340, retry: 250 };
/** For a write that must not be repeated blindly, since a server error does not say whether it was applied. */
const ONCE = { request: { retries: 0 } };
/** Octokit takes an answer that breaks off for an empty one, and a proxy's page for data. Here both are errors, and so are retried. */
async function fetchWhole(url, init) {
    const proxied = utils/* defaults */.NT.request?.fetch;
    const response = await proxied(url, { ...init, signal: AbortSignal.timeout(REQUEST_MILLISECONDS) });
    const body = await response.text();
    if (response.ok && body.trimStart().startsWith("<"))
        throw new Error("the API answered with a web page, so a proxy may be in the way");
    const whole = new Response(body || null, { status: response.status, headers: [...response.headers] });
    return Object.defineProperty(whole, "url", { value: response.url });
}
function connect({ apiUrl, owner, repo }, token, delays = DELAYS) {
    let waited = 0;
    // A limit whose reset is past asks for no wait, so the attempts are counted too.
    const mayWait = (seconds, _request, _client, retries) => {
        if (waited + seconds > WAIT_SECONDS || retries >= ATTEMPTS - 1)
            return false;
        waited += seconds;
        return true;
    };
    const silent = () => undefined;
    const octokit = new (utils/* GitHub */.gq.plugin(dist_bundle/* retry */.L, plugin_throttling_dist_bundle/* throttling */.A))({
        auth: token || undefined,
        baseUrl: apiUrl,
        log: { debug: silent, info: silent, warn: silent, error: silent },
        request: { fetch: fetchWhole },
        retry: { retryAfterBaseValue: delays.retry },
        throttle: {
            onRateLimit: mayWait,
            onSecondaryRateLimit: mayWait,
            write: new light.Group({ maxConcurrent: 1, minTime: delays.write }),
            notifications: new light.Group({ maxConcurrent: 1, minTime: delays.write }),
        },
    });
    return { octokit, repository: { owner, repo }, delays };
}
const httpStatus = (error) => Number(error?.status ?? 0);
/** Waits before a write that was sent `ONCE` is tried again, or throws if that is of no use. */
async function pauseAfter({ delays }, error, attempt) {
    const status = httpStatus(error);
    const asked = Number(error.response?.headers["retry-after"] ?? 0);
    if ((status < 500 && status !== 429) || attempt >= ATTEMPTS || asked > WAIT_SECONDS / ATTEMPTS)
        throw error;
    await (0,promises_.setTimeout)(Math.max(asked * 1000 || 0, attempt * 2 * delays.retry));
}
/** A 403 is also how GitHub reports a rate limit. */
const isRefusal = (error) => [401, 403, 404].includes(httpStatus(error)) && !/rate limit/i.test((0,errors/* errorMessage */.g)(error));
const describeFailure = (error) => `${httpStatus(error) || "error"}: ${(0,base_text/* clip */.$Q)((0,errors/* errorMessage */.g)(error).replace(/ - https?:\S+$/, ""), 200)}`;

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
;// CONCATENATED MODULE: ./.build/github/context.js


function readContext(env) {
    const [owner, repo] = (env.GITHUB_REPOSITORY ?? "").split("/");
    if (!owner || !repo || !env.GITHUB_EVENT_NAME)
        throw new errors/* UsageError */.e("This is syncguard's GitHub Action, and it is not running in a workflow. Use the command line.");
    const repositoryUrl = `${env.GITHUB_SERVER_URL || "https://github.com"}/${owner}/${repo}`;
    return {
        event: env.GITHUB_EVENT_NAME,
        payload: env.GITHUB_EVENT_PATH ? JSON.parse((0,external_node_fs_.readFileSync)(env.GITHUB_EVENT_PATH, "utf8")) : {},
        owner,
        repo,
        ref: env.GITHUB_REF ?? "",
        sha: env.GITHUB_SHA ?? "",
        workspace: env.GITHUB_WORKSPACE || process.cwd(),
        apiUrl: env.GITHUB_API_URL || "https://api.github.com",
        repositoryUrl,
        runUrl: `${repositoryUrl}/actions/runs/${env.GITHUB_RUN_ID}`,
        job: `${env.GITHUB_WORKFLOW}/${env.GITHUB_JOB}`,
    };
}

// EXTERNAL MODULE: ./.build/base/collections.js
var collections = __webpack_require__(4427);
// EXTERNAL MODULE: ./.build/rules/classes.js
var classes = __webpack_require__(5330);
// EXTERNAL MODULE: ./.build/report/accepting.js
var accepting = __webpack_require__(8833);
// EXTERNAL MODULE: ./.build/report/rows.js
var rows = __webpack_require__(6036);
// EXTERNAL MODULE: ./.build/report/formats/budget.js
var budget = __webpack_require__(8913);
// EXTERNAL MODULE: ./.build/report/formats/runbook.js
var runbook = __webpack_require__(746);
;// CONCATENATED MODULE: ./.build/report/formats/annotations.js







const TITLE_LENGTH = 200;
const MESSAGE_BYTES = 4000;
/** One annotation for each clause and each notice, worst first. */
function toAnnotations(report) {
    const runbooks = (0,collections/* groupBy */.$z)(report.runbooks, ({ target, link }) => `${target} ${link}`);
    const ofRows = (0,rows/* toRows */.h_)(report).map((row) => {
        const [{ line }] = row.findings;
        const steps = row.notable.flatMap(({ target, link, class: name, mended }) => {
            const own = name === "disrupted" && !mended ? (runbooks.get(`${target} ${link}`) ?? []) : [];
            // With no link declared there is a runbook for each table, and the clause's title names its table.
            return own.length === 1 ? own : own.filter(({ table }) => table && row.statement.sql.includes(table));
        });
        const points = (0,rows/* toPoints */.XO)(row).map(({ finding, text }) => `${text} [${finding.rule}]`);
        const paragraphs = [...points.slice(0, 4), ...(0,collections/* unique */.Am)(steps).slice(0, 2).map(runbook/* runbookInShort */.su)].map(base_text/* oneLine */.TN);
        if (row.level === "error") {
            const where = report.acceptFile ? `to ${(0,base_text/* oneLine */.TN)(report.acceptFile)}` : "above the statement";
            paragraphs.push(`If this is planned, add ${where}:\n${(0,accepting/* acceptanceFor */.t)(row.statement, report.acceptFile)}`);
        }
        const heading = `${row.class}: ${row.title.replaceAll("`", "")}`;
        return { level: row.level, file: row.statement.file, line, title: heading, message: paragraphs.join("\n\n") };
    });
    const ofNotices = report.notices.map(({ level, file, line, rule, message }) => ({
        level,
        file,
        line,
        title: rule,
        message: (0,base_text/* oneLine */.TN)(message),
    }));
    return [...ofRows, ...ofNotices]
        .filter((annotation) => annotation.level !== "none")
        .sort((one, other) => classes/* LEVELS */.A_.indexOf(one.level) - classes/* LEVELS */.A_.indexOf(other.level))
        .map((one) => ({
        ...one,
        title: (0,budget/* clipBytes */.W)((0,base_text/* clip */.$Q)((0,base_text/* oneLine */.TN)(one.title), TITLE_LENGTH), 255),
        message: (0,budget/* clipBytes */.W)(one.message, MESSAGE_BYTES),
    }));
}

// EXTERNAL MODULE: ./.build/report/formats/markdown.js
var markdown = __webpack_require__(2129);
// EXTERNAL MODULE: ./.build/report/formats/text.js
var formats_text = __webpack_require__(4755);
// EXTERNAL MODULE: ./.build/report/headline.js
var headline = __webpack_require__(6705);
;// CONCATENATED MODULE: ./.build/github/check-run.js

const PER_REQUEST = 50;
async function postCheckRun(client, run) {
    const { octokit, repository } = client;
    const { name, commit, conclusion, title, summary } = run;
    const annotations = run.annotations.map(({ level, file, line, title, message }) => ({
        path: file,
        start_line: line,
        end_line: line,
        annotation_level: level === "error" ? "failure" : level,
        title,
        message,
    }));
    // Complete from the start, so that a failure further on leaves no check pending. A repeat replaces it by name.
    const { data } = await octokit.rest.checks.create({
        ...repository,
        name,
        head_sha: commit,
        status: "completed",
        conclusion,
        output: { title, summary },
    });
    const check = { ...repository, check_run_id: data.id };
    for (let sent = 0, failures = 0; sent < annotations.length;) {
        const batch = annotations.slice(sent, sent + PER_REQUEST);
        try {
            await octokit.rest.checks.update({ ...check, output: { title, summary, annotations: batch }, ...ONCE });
            sent += batch.length;
        }
        catch (error) {
            await pauseAfter(client, error, ++failures);
            // Each update appends, so the server says where to go on.
            sent = (await octokit.rest.checks.get(check)).data.output.annotations_count;
        }
    }
}

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
;// CONCATENATED MODULE: ./.build/github/comment.js


/** Jobs, and a matrix's jobs with their different inputs, keep a comment each. */
function commentMarker({ job }, { migrations, database, targets, config }) {
    const key = (0,external_node_crypto_.createHash)("sha256")
        .update(JSON.stringify([job, migrations, database, targets, config]))
        .digest("hex");
    return `<!-- syncguard:${key.slice(0, 16)} -->`;
}
const DEFAULT_LOGIN = "github-actions[bot]";
/** `GET /user` refuses app tokens. */
async function ownLogins({ octokit }) {
    const { viewer } = await octokit.graphql("query { viewer { login } }");
    return [viewer.login, `${viewer.login}[bot]`];
}
/** Anyone can paste the marker, so the author must be us too. Two runs at once may each have posted one. */
async function findOwn(client, number, marker) {
    const { octokit, repository } = client;
    const comments = await octokit.paginate(octokit.rest.issues.listComments, {
        ...repository,
        issue_number: number,
        per_page: 100,
    });
    const marked = comments.filter(({ body }) => body?.startsWith(marker));
    if (marked.length === 0)
        return [];
    const logins = await ownLogins(client).catch((error) => {
        // Without knowing who we are, a new comment could stand beside an old one of ours.
        if (httpStatus(error) >= 500 && marked.some(({ user }) => user?.login !== DEFAULT_LOGIN))
            throw error;
        return [DEFAULT_LOGIN];
    });
    return marked.filter(({ user }) => user && logins.includes(user.login));
}
function hasMovedOn({ octokit, repository }, { number, head }) {
    return octokit.rest.pulls.get({ ...repository, pull_number: number }).then(({ data }) => data.head.sha !== head.sha, () => false);
}
/** Creates or edits our comment. Says "stale" if a newer commit's run owns it now. */
async function postComment(client, pull, comment) {
    const { octokit, repository } = client;
    const body = `${comment.marker}\n${comment.body}`;
    for (let attempt = 1;; attempt++) {
        const existing = await findOwn(client, pull.number, comment.marker);
        const stale = existing.filter((one) => one.body !== body);
        if (existing.length > 0 ? stale.length === 0 : !comment.creates)
            return "done";
        if (await hasMovedOn(client, pull))
            return "stale";
        for (const { id } of stale)
            await octokit.rest.issues.updateComment({ ...repository, comment_id: id, body });
        if (stale.length > 0)
            return "done";
        try {
            await octokit.rest.issues.createComment({ ...repository, issue_number: pull.number, body, ...ONCE });
            return "done";
        }
        catch (error) {
            await pauseAfter(client, error, attempt);
        }
    }
}

// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./.build/report/formats/json.js
var json = __webpack_require__(5706);
;// CONCATENATED MODULE: ./.build/github/runner.js








/** The runner shows this many annotations of each level for a step. */
const PER_LEVEL = 10;
const COMMANDS = { error: core/* error */.z3, warning: core/* warning */.$e, notice: core/* notice */.lm };
function setOutputs({ conclusion, statements, counts, targets }) {
    const rebuilt = new Set(targets.filter(({ isRebuilt }) => isRebuilt).map(({ name }) => name));
    const needsRebuild = statements.some(({ findings }) => findings.some(({ target, class: name, mended }) => rebuilt.has(target) && name === "disrupted" && !mended));
    core/* setOutput */.uH("conclusion", conclusion);
    core/* setOutput */.uH("class", (0,classes/* worstClass */.Kq)(statements));
    for (const name of classes/* CLASSES */.Nv)
        core/* setOutput */.uH(name, counts[name]);
    core/* setOutput */.uH("rebuild-required", needsRebuild);
}
function writeReport(report) {
    const path = (0,external_node_path_.join)((0,external_node_fs_.mkdtempSync)((0,external_node_path_.join)(process.env.RUNNER_TEMP || (0,external_node_os_.tmpdir)(), "syncguard-")), "report.json");
    (0,external_node_fs_.writeFileSync)(path, (0,json/* toJson */.a)(report));
    core/* setOutput */.uH("report-path", path);
}
async function writeSummary(markdown) {
    await core/* summary */.z.addRaw(markdown).write();
}
const safeLines = (text) => text.split("\n").map(log/* logLine */.B).join("\n");
/** `warning` is about the run itself, and takes one of the places. */
function annotate(annotations, warning) {
    if (warning)
        core/* warning */.$e((0,log/* logLine */.B)(warning));
    for (const level of ["error", "warning", "notice"]) {
        const all = annotations.filter((annotation) => annotation.level === level);
        const places = PER_LEVEL - Number(level === "warning" && warning !== undefined);
        const shown = all.slice(0, places);
        for (const [index, { file, line, title, message }] of shown.entries()) {
            const leftOut = index === places - 1 ? all.length - places : 0;
            const rest = `GitHub shows ${PER_LEVEL} annotations of a level, so ${(0,base_text/* count */.U9)(leftOut, `more ${level}`)} are left out. The job summary and the log have them, and the \`check-run\` input annotates them all.`;
            COMMANDS[level](safeLines(leftOut > 0 ? `${rest}\n\n${message}` : message), {
                file,
                startLine: line,
                title: (0,log/* logLine */.B)(title),
            });
        }
    }
}

;// CONCATENATED MODULE: ./.build/github/deliver.js











/** A little under GitHub's limits: 65,535 for a comment or a check's summary, and 1 MiB for a job summary. */
const COMMENT_BYTES = 65_000;
const SUMMARY_BYTES = 1_000_000;
const IN_REPORT = "The job's log and the JSON file at the `report-path` output have everything.";
/** Collects failed writes into one warning. None of them changes the verdict. */
class Writes {
    refused = [];
    failed = [];
    async attempt(what, write, permission) {
        try {
            await write();
            return true;
        }
        catch (error) {
            if (permission && isRefusal(error))
                this.refused.push({ what, permission });
            else
                this.failed.push(`The ${what} could not be written (${describeFailure(error)}).`);
            return false;
        }
    }
    get warning() {
        const { refused } = this;
        const permissions = (0,base_text/* listed */.KE)((0,collections/* unique */.Am)(refused.map(({ permission }) => `\`${permission}: write\``)));
        const refusal = `The token may not write the ${refused.map(({ what }) => what).join(" or the ")}: that needs the permission ${permissions}, which pull requests from forks do not get.`;
        const parts = [...(refused.length > 0 ? [refusal] : []), ...this.failed];
        return parts.length > 0 ? `${parts.join(" ")} The verdict is the same.` : undefined;
    }
}
/** Puts a report everywhere that it belongs. */
async function deliver({ report, subject, commit, pull }, context, inputs, client) {
    const urlFor = (file, line) => {
        const path = file.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
        return `${context.repositoryUrl}/blob/${commit}/${path}#L${line}`;
    };
    const page = (bytes, elsewhere) => (0,markdown/* toMarkdown */.l)(report, { subject, commit, urlFor, limit: { bytes, elsewhere } });
    const brief = () => page(COMMENT_BYTES, `The [job summary](${context.runUrl}) has more. ${IN_REPORT}`);
    const { title } = (0,headline/* makeHeadline */.dd)(report, subject);
    const annotations = toAnnotations(report);
    const writes = new Writes();
    core/* info */.pq((0,formats_text.toText)(report, subject, false));
    setOutputs(report);
    await writes.attempt("JSON report", () => writeReport(report));
    await writes.attempt("job summary", () => writeSummary(page(SUMMARY_BYTES, IN_REPORT)));
    if (pull && inputs.comment !== "never") {
        const creates = inputs.comment === "always" || report.files > 0 || report.notices.length > 0;
        const post = async () => {
            const outcome = await postComment(client, pull, {
                marker: commentMarker(context, inputs.options),
                body: brief(),
                creates,
            });
            if (outcome === "stale")
                core/* info */.pq("The pull request has a newer commit, so the comment is left to that commit's run.");
        };
        await writes.attempt("comment", post, "pull-requests");
    }
    const { checkRun: name } = inputs;
    const { conclusion } = report;
    const isInCheckRun = name !== undefined &&
        (await writes.attempt("check run", () => postCheckRun(client, { name, commit, conclusion, title, summary: brief(), annotations }), "checks"));
    // With a check run, the job's own annotations would show each finding twice.
    annotate(isInCheckRun ? [] : annotations, writes.warning);
    if (isInCheckRun && conclusion === "failure")
        core/* error */.z3(`${title}. The check run has the annotations.`);
}

// EXTERNAL MODULE: ./.build/repo/diff.js
var diff = __webpack_require__(8868);
// EXTERNAL MODULE: ./.build/review/review.js + 18 modules
var review = __webpack_require__(9282);
// EXTERNAL MODULE: ./.build/repo/disk.js
var repo_disk = __webpack_require__(5006);
// EXTERNAL MODULE: ./.build/repo/git.js
var git = __webpack_require__(4991);
// EXTERNAL MODULE: ./.build/repo/tree.js
var tree = __webpack_require__(887);
;// CONCATENATED MODULE: ./.build/github/files.js




const MOST_LISTED = 3000;
const MOST_COMPARED = 300;
const REMEDY = "Let git reach the base: check out with `fetch-depth: 0`, or keep `persist-credentials` on.";
async function required(what, request) {
    try {
        return await request;
    }
    catch (error) {
        throw new errors/* UsageError */.e(`GitHub did not give ${what} (${describeFailure(error)}), so nothing was reviewed. Run the job again, and check that its token can read \`contents\` and \`pull-requests\`.`);
    }
}
async function getPullRequest({ octokit, repository }, number) {
    return (await required(`pull request ${number}`, octokit.rest.pulls.get({ ...repository, pull_number: number })))
        .data;
}
async function filesOfPullRequest(client, pull) {
    const { octokit, repository } = client;
    const listing = octokit.paginate(octokit.rest.pulls.listFiles, {
        ...repository,
        pull_number: pull.number,
        per_page: 100,
    });
    const files = await required("the pull request's files", listing);
    // The list takes no commit, so it is only ours while the head has not moved.
    const now = await getPullRequest(client, pull.number);
    if (now.head.sha !== pull.head.sha)
        throw new errors/* UsageError */.e("The pull request has a newer commit, and GitHub lists only its files. See that commit's run.");
    const expected = Math.max(now.changed_files ?? 0, pull.changed_files ?? 0);
    if (files.length < expected || (expected === 0 && files.length >= MOST_LISTED))
        throw new errors/* UsageError */.e(`GitHub's list of changed files is incomplete: it has ${files.length} of ${(0,base_text/* count */.U9)(expected, "file")}. ${REMEDY}`);
    return files;
}
async function filesOfRange({ octokit, repository }, base, head) {
    const comparison = octokit.rest.repos.compareCommitsWithBasehead({ ...repository, basehead: `${base}...${head}` });
    const { files } = (await required("the changed files", comparison)).data;
    if (!files || files.length >= MOST_COMPARED)
        throw new errors/* UsageError */.e(`GitHub's list of changed files is incomplete: it stops at ${MOST_COMPARED} files. ${REMEDY}`);
    return files;
}
async function contentAt({ octokit, repository }, ref, path) {
    const { data } = await required(path, octokit.rest.repos.getContent({ ...repository, path, ref }));
    if (Array.isArray(data) || data.type !== "file")
        return { problem: "it is not a plain file" };
    if (data.encoding === "base64")
        return (0,tree/* decode */.D4)(Buffer.from(data.content, "base64"));
    // Files over 1 MB come without their content.
    const blob = await required(path, octokit.rest.git.getBlob({ ...repository, file_sha: data.sha }));
    return (0,tree/* decode */.D4)(Buffer.from(blob.data.content, "base64"));
}
/** A file at a commit. It is requested once, and only if the review reads it. */
function entryAt(client, ref, path) {
    let content;
    return () => (content ??= contentAt(client, ref, path));
}
const toDifferences = (files, { before, after }) => [
    ...files.flatMap(({ status, previous_filename: path }) => status === "renamed" && path ? { path, before: before(path, false), after: null } : []),
    ...files.map(({ filename: path, status }) => ({
        path,
        before: before(path, ["added", "renamed", "copied"].includes(status)),
        after: status === "removed" ? null : after(path),
    })),
];

;// CONCATENATED MODULE: ./.build/github/checkout.js







/** How far a shallow clone is deepened in search of a merge base, before the API is asked. */
const SEARCH_DEPTH = 100;
function requireCheckout(workspace) {
    const names = (0,external_node_fs_.existsSync)(workspace) ? (0,external_node_fs_.readdirSync)(workspace) : [];
    const isBelow = names.some((name) => (0,external_node_fs_.existsSync)((0,external_node_path_.join)(workspace, name, ".git")));
    if (names.length === 0 || (isBelow && !names.includes(".git")))
        throw new errors/* UsageError */.e("The repository is not checked out in the workspace. Add `actions/checkout` before this step, without `path`.");
}
/** Finds what an event changes: with git where it can reach the commits, and else with the API. */
class Checkout {
    context;
    client;
    /** The workspace, with the files that a sparse checkout leaves out. */
    tree;
    git;
    /** Undefined when the files were downloaded without git. */
    commit;
    constructor(context, client) {
        this.context = context;
        this.client = client;
        requireCheckout(context.workspace);
        const disk = new repo_disk/* DiskTree */.C(context.workspace, true);
        this.git = new git/* Git */.T(disk, (path) => entryAt(client, this.commit ?? context.sha, path)());
        this.commit = disk.kind(".git") && this.git.resolveCommit("HEAD");
        this.tree = this.commit ? this.git.tree : disk;
    }
    obtain(revision) {
        return this.commit && (this.git.resolveCommit(revision) ?? this.git.fetch(revision));
    }
    mergeBase(base, head) {
        const { git } = this;
        const known = git.mergeBase(base, head);
        if (known || !git.isShallow)
            return known;
        for (const commit of [base, head])
            git.fetch(commit, SEARCH_DEPTH);
        return git.mergeBase(base, head);
    }
    /** The base of the checked-out commit, if that is GitHub's test merge of the pull request. */
    mergedOnto({ head, number }) {
        const { commit, context } = this;
        const [base, merged] = commit && commit !== head.sha ? this.git.parents(commit) : [];
        const isOfEvent = commit === context.sha && context.ref === `refs/pull/${number}/merge` && context.event === "pull_request";
        return merged && (merged === head.sha || isOfEvent) ? base : undefined;
    }
    async ofPullRequest(pull) {
        const onto = this.mergedOnto(pull);
        if (!onto)
            return { diff: await this.ofPullRequestElsewhere(pull) };
        const { client, git } = this;
        const head = pull.head.sha;
        // `base.sha` can be older than the merge's parent, and would blame the pull request for others' files.
        if (this.obtain(onto)) {
            const headEntry = (path) => this.obtain(head) ? git.entryAt(head, path) : entryAt(client, head, path);
            return { diff: git.diffSince(onto), headEntry };
        }
        const differences = toDifferences(await filesOfPullRequest(client, pull), {
            before: (path, isAdded) => (isAdded ? null : entryAt(client, onto, path)),
            after: (path) => (this.tree.kind(path) ? undefined : entryAt(client, head, path)),
        });
        return { diff: new diff/* Diff */.o(this.tree, differences), headEntry: (path) => entryAt(client, head, path) };
    }
    /** The workspace holds something else, such as the default branch. The pull request's files are read as data. */
    async ofPullRequestElsewhere(pull) {
        const { client, commit, context, tree, git } = this;
        const head = pull.head.sha;
        const holdsBase = pull.state !== "closed" && commit === context.sha && context.ref === `refs/heads/${pull.base.ref}`;
        const base = this.obtain(holdsBase ? context.sha : pull.base.sha);
        if (base && !this.obtain(head))
            git.fetch(`refs/pull/${pull.number}/head`);
        const fork = base && git.resolveCommit(head) && this.mergeBase(base, head);
        if (base && fork && fork !== head)
            return git.diffBetween(base, fork, head);
        const holdsHead = commit === head || (!commit && context.event === "pull_request");
        if (!base && !holdsHead && context.ref !== `refs/heads/${pull.base.ref}`)
            throw new errors/* UsageError */.e(`Git cannot reach ${pull.base.ref}, the pull request's base. Check it out, or keep \`persist-credentials\` on.`);
        const differences = toDifferences(await filesOfPullRequest(client, pull), {
            before: (path, isAdded) => {
                if (holdsBase && tree.kind(path))
                    return () => tree.read(path);
                return isAdded ? null : entryAt(client, pull.base.sha, path);
            },
            after: (path) => entryAt(client, head, path),
        });
        return new diff/* Diff */.o(base ? git.treeAt(base) : tree, differences);
    }
    async ofRange(base, head) {
        const { git } = this;
        const from = this.obtain(base);
        if (from && this.obtain(head))
            return this.commit === head ? git.diffSince(from) : git.diffBetween(from, from, head);
        return this.compared(base, head);
    }
    async compared(base, head) {
        const { client } = this;
        const differences = toDifferences(await filesOfRange(client, base, head), {
            before: (path, isAdded) => (isAdded ? null : entryAt(client, base, path)),
            after: (path) => (this.commit === head && this.tree.kind(path) ? undefined : entryAt(client, head, path)),
        });
        return new diff/* Diff */.o(this.tree, differences);
    }
    /** A new branch, from where it leaves another. */
    async ofBranch(parent, head) {
        const tip = this.obtain(`refs/remotes/origin/${parent}`) ?? this.obtain(`refs/heads/${parent}`);
        const fork = tip && this.obtain(head) && this.mergeBase(tip, head);
        // The API compares from the merge base, however far back that is.
        return fork ? this.ofRange(fork, head) : this.compared(tip ?? parent, head);
    }
    /** From a tag, branch or commit to the workspace. Undefined when there is no such ref. */
    async since(ref) {
        const { commit, git } = this;
        const base = commit && (git.resolveCommit(`refs/remotes/origin/${ref}`) ?? this.obtain(ref) ?? this.abbreviated(ref));
        if (commit && base)
            return git.diffSince(git.mergeBase(base, commit) ?? base);
        const found = await this.resolve(ref);
        return found ? this.ofRange(found, commit ?? this.context.sha) : undefined;
    }
    /** Git fetches no commit by a short id, so it is looked for in the recent history. */
    abbreviated(ref) {
        if (!this.commit || !/^[\da-f]{4,39}$/i.test(ref))
            return undefined;
        this.git.fetch(this.commit, SEARCH_DEPTH);
        return this.git.resolveCommit(ref);
    }
    resolve(ref) {
        const { octokit, repository } = this.client;
        return octokit.rest.repos.getCommit({ ...repository, ref }).then(({ data }) => data.sha, () => undefined);
    }
}

// EXTERNAL MODULE: ./.build/base/source.js
var base_source = __webpack_require__(8741);
;// CONCATENATED MODULE: ./.build/github/relocate.js


const CONTEXT = [-3, -2, -1, 1, 2, 3];
/** Finds a line of one text in another: the equal line with the most equal neighbours, and of those the nearest. */
function lineMapper(from, to) {
    const [source, target] = [from.split(base_source/* LINE_END */.J2), to.split(base_source/* LINE_END */.J2)];
    const places = (0,collections/* groupBy */.$z)(target.keys(), (index) => target[index]);
    return (line) => {
        const at = line - 1;
        const score = (index) => CONTEXT.filter((step) => source[at + step] === target[index + step]).length -
            Math.abs(index - at) / (source.length + target.length);
        const [first = Math.min(at, target.length - 1), ...others] = places.get(source[at]) ?? [];
        return others.reduce((best, index) => (score(index) > score(best) ? index : best), first) + 1;
    };
}
/** Moves a report's lines from the merged text, which was reviewed, to the pull request's head, which GitHub shows. */
async function relocate(report, diff, headEntry) {
    const byFile = (0,collections/* groupBy */.$z)(report.statements, ({ file }) => file);
    for (const file of (0,collections/* unique */.Am)([...byFile.keys(), ...report.notices.map((notice) => notice.file)])) {
        if (diff.status(file) !== "modified")
            continue;
        const { text: merged } = await diff.head.read(file);
        // Lines that are a little off are no reason to lose the verdict.
        const head = (await headEntry(file)().catch(() => undefined))?.text;
        if (merged === undefined || head === undefined || merged === head)
            continue;
        const findLine = lineMapper(merged, head);
        const statements = byFile.get(file) ?? [];
        const findings = statements.flatMap((statement) => statement.findings);
        for (const range of [...statements, ...findings, ...findings.flatMap(({ fix }) => fix?.edits ?? [])]) {
            range.line = findLine(range.line);
            range.endLine = Math.max(range.line, findLine(range.endLine));
        }
        for (const notice of report.notices)
            if (notice.file === file && notice.line > 1)
                notice.line = findLine(notice.line);
    }
}

;// CONCATENATED MODULE: ./.build/github/events.js






function pushedDiff({ payload, ref, sha }, checkout) {
    if (payload.deleted)
        return Promise.resolve(new diff/* Diff */.o(checkout.tree, []));
    // For an annotated tag, `after` is the tag and not its commit.
    const head = sha || (payload.after ?? "");
    const parent = payload.repository?.default_branch ?? "";
    const isBranch = parent !== "" && ref !== `refs/heads/${parent}`;
    if (payload.before && !/^0+$/.test(payload.before)) {
        const pushed = checkout.ofRange(payload.before, head);
        // After a forced push, the commit before it may be gone.
        return payload.forced && isBranch ? pushed.catch(() => checkout.ofBranch(parent, head)) : pushed;
    }
    return isBranch ? checkout.ofBranch(parent, head) : undefined;
}
/** Reviews what the event is about. An event with no change of its own, or a first push, gets an audit. */
async function reviewEvent(context, inputs, client) {
    const { event, payload } = context;
    const { options, since } = inputs;
    const checkout = new Checkout(context, client);
    const isOwn = inputs.pullRequest === undefined || inputs.pullRequest === payload.pull_request?.number;
    const pull = isOwn ? payload.pull_request : await getPullRequest(client, inputs.pullRequest);
    if (pull) {
        const { diff, headEntry } = await checkout.ofPullRequest(pull);
        const report = await (0,review/* reviewDiff */.aV)(diff, options);
        if (headEntry)
            await relocate(report, diff, headEntry);
        return { report, subject: "This pull request", commit: pull.head.sha, pull };
    }
    if (payload.merge_group) {
        const { base_sha: base, head_sha: head } = payload.merge_group;
        return {
            report: await (0,review/* reviewDiff */.aV)(await checkout.ofRange(base, head), options),
            subject: "This merge group",
            commit: head,
        };
    }
    if (/^(pull_request|merge_group)/.test(event))
        throw new errors/* UsageError */.e(`The ${event} event came without its payload. Run the job again.`);
    const commit = checkout.commit ?? context.sha;
    const pushed = event === "push" ? await pushedDiff(context, checkout) : undefined;
    if (pushed)
        return { report: await (0,review/* reviewDiff */.aV)(pushed, options), subject: "This push", commit: context.sha || commit };
    const report = await (0,review/* audit */.sb)(checkout.tree, options, since ? { name: since, diff: () => checkout.since(since) } : undefined);
    return { report, subject: "This history", commit };
}

// EXTERNAL MODULE: ./.build/config/options.js
var options = __webpack_require__(6015);
;// CONCATENATED MODULE: ./.build/github/inputs.js



const optional = (name) => (0,core/* getInput */.V4)(name) || undefined;
function pullRequestNumber() {
    const text = optional("pull-request");
    if (text === undefined)
        return undefined;
    if (!/^#?[1-9]\d{0,9}$/.test(text))
        throw new errors/* UsageError */.e(`pull-request: "${text}" is not a pull request's number.`);
    return Number(text.replace("#", ""));
}
function readInputs() {
    const migrations = (0,core/* getMultilineInput */.q3)("migrations").filter(Boolean);
    return {
        options: {
            migrations: migrations.length > 0 ? migrations : undefined,
            database: optional("database"),
            targets: (0,options/* parseTargets */.Sx)("targets", optional("targets")),
            failOn: (0,options/* parseFailOn */.XV)("fail-on", optional("fail-on")),
            config: optional("config"),
        },
        comment: (0,options/* parseChoice */.HU)("comment", optional("comment") ?? "auto", ["auto", "always", "never"]),
        checkRun: optional("check-run"),
        since: optional("since"),
        pullRequest: pullRequestNumber(),
        token: (0,core/* getInput */.V4)("github-token"),
    };
}

;// CONCATENATED MODULE: ./.build/github/main.js








async function runAction(delays) {
    // The job fails unless the review runs to its end and passes. `setFailed` would take an annotation's place.
    process.exitCode = 1;
    try {
        const inputs = readInputs();
        const context = readContext(process.env);
        const client = connect(context, inputs.token, delays);
        const reviewed = await reviewEvent(context, inputs, client);
        await deliver(reviewed, context, inputs, client);
        if (reviewed.report.conclusion === "success")
            process.exitCode = 0;
    }
    catch (error) {
        core/* error */.z3((0,log/* logLine */.B)(error instanceof errors/* UsageError */.e ? error.message : `The review could not finish: ${(0,errors/* errorMessage */.g)(error)}`));
        core/* setOutput */.uH("conclusion", "failure");
    }
}


/***/ }),

/***/ 4755:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   toText: () => (/* binding */ toText)
/* harmony export */ });
/* harmony import */ var picocolors__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7336);
/* harmony import */ var string_width__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(4668);
/* harmony import */ var _base_collections_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(4427);
/* harmony import */ var _base_text_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(5807);
/* harmony import */ var _rules_classes_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(5330);
/* harmony import */ var _accepting_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(8833);
/* harmony import */ var _headline_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6705);
/* harmony import */ var _rows_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(6036);
/* harmony import */ var _log_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(9080);
/* harmony import */ var _runbook_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(746);










const { bold, red, yellow, cyan, dim } = picocolors__WEBPACK_IMPORTED_MODULE_2__.createColors(true);
const STYLES = {
    error: (text) => bold(red(text)),
    warning: (text) => bold(yellow(text)),
    notice: cyan,
    none: dim,
    bold,
};
function underlined(finding, level) {
    const { line } = finding;
    const { text, start, end } = finding.excerpt;
    if (!text)
        return [];
    const gutter = " ".repeat(String(line).length);
    const marks = " ".repeat((0,string_width__WEBPACK_IMPORTED_MODULE_3__/* ["default"] */ .A)(text.slice(0, start))) + "^".repeat(Math.max(1, (0,string_width__WEBPACK_IMPORTED_MODULE_3__/* ["default"] */ .A)(text.slice(start, end))));
    return [`  ${line} | ${text}`, [level, `  ${gutter} | ${marks}`]];
}
function rowLines(row, { targets, acceptFile }, isFirstOfStatement) {
    const [worst] = row.findings;
    const lines = [
        [row.level, `${row.statement.file}:${worst.line}: ${row.level}: ${row.class}: ${row.title}`],
        ...underlined(worst, row.level),
    ];
    for (const { finding, text } of (0,_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .toPoints */ .XO)(row)) {
        const label = targets.find(({ name }) => name === finding.target)?.label;
        lines.push(`  ${label ? `${label}, ${finding.class}: ` : ""}${text} [${finding.rule}]`);
    }
    for (const { name, sends } of targets)
        lines.push(...(0,_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .sentBy */ .ml)(name, [row]).map((sql) => ["none", `  ${sends?.label}: ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_5__/* .clip */ .$Q)(sql, 300)}`]));
    const block = (heading, text) => [
        `  ${heading}`,
        ...text.split("\n").map((line) => `    ${line}`),
    ];
    for (const fix of (0,_base_collections_js__WEBPACK_IMPORTED_MODULE_6__/* .unique */ .Am)(row.notable.flatMap(({ fix }) => fix?.sql ?? [])))
        lines.push(...block("Write it this way instead:", fix));
    if (row.level === "error" && isFirstOfStatement) {
        const where = acceptFile ? `to ${acceptFile}` : `above line ${row.statement.line}`;
        lines.push(...block(`If this is planned, add ${where}:`, (0,_accepting_js__WEBPACK_IMPORTED_MODULE_7__/* .acceptanceFor */ .t)(row.statement, acceptFile)));
    }
    return lines;
}
/** The report for a terminal or a job's log. The verdict comes last, where the reader's eyes are. */
function toText(report, subject, colour) {
    const { audit, counts, notices, runbooks, statements } = report;
    const seen = new Set();
    const quiet = audit ? [] : statements.filter(_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .isQuiet */ .rM);
    const tally = _rules_classes_js__WEBPACK_IMPORTED_MODULE_8__/* .CLASSES */ .Nv.filter((name) => counts[name] > 0).map((name) => `${counts[name]} ${name}`);
    const paragraphs = [
        audit ? (0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .describeLinkStates */ .oG)(report).map(({ link, state }) => ["bold", `${link}: ${state}`]) : [],
        ...(0,_rows_js__WEBPACK_IMPORTED_MODULE_4__/* .toRows */ .h_)(report).map((row) => rowLines(row, report, seen.size < seen.add(row.statement).size)),
        quiet.map(({ file, line, sql }) => [
            "none",
            `${file}:${line}: normal: ${(0,_base_text_js__WEBPACK_IMPORTED_MODULE_5__/* .clip */ .$Q)(sql.slice(0, 400).replace(/\s+/g, " "), 80)}`,
        ]),
        notices.map(({ file, line, level, message, rule }) => [level, `${file}:${line}: ${level}: ${message} [${rule}]`]),
        report.ignored.map(({ file, reason }) => ["none", `${file}: not reviewed: ${reason}`]),
        ...runbooks.map((runbook) => (0,_runbook_js__WEBPACK_IMPORTED_MODULE_1__/* .runbookLines */ .MS)(runbook, report)),
        [
            [report.conclusion === "failure" ? "error" : "bold", `${(0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .makeHeadline */ .dd)(report, subject).title}.`],
            `${tally.length > 0 ? `${tally.join(", ")}. ` : ""}${(0,_headline_js__WEBPACK_IMPORTED_MODULE_0__/* .describeCoverage */ .KZ)(report)}`,
        ],
    ];
    const paint = (line) => {
        if (typeof line === "string")
            return (0,_log_js__WEBPACK_IMPORTED_MODULE_9__/* .logLine */ .B)(line);
        return colour ? STYLES[line[0]]((0,_log_js__WEBPACK_IMPORTED_MODULE_9__/* .logLine */ .B)(line[1])) : (0,_log_js__WEBPACK_IMPORTED_MODULE_9__/* .logLine */ .B)(line[1]);
    };
    const filled = paragraphs.filter((lines) => lines.length > 0);
    return `${filled.map((lines) => lines.map(paint).join("\n")).join("\n\n")}\n`;
}


/***/ })

};
;