"use strict";
exports.id = 653;
exports.ids = [653];
exports.modules = {

/***/ 9653:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  Git: () => (/* binding */ Git)
});

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: ./.build/errors.js
var errors = __webpack_require__(9243);
// EXTERNAL MODULE: ./.build/limits.js
var limits = __webpack_require__(56);
// EXTERNAL MODULE: ./.build/repo/paths.js
var paths = __webpack_require__(779);
;// CONCATENATED MODULE: ./.build/repo/overlay.js

/** A tree that differs from another in a few files. */
class Overlay {
    /** `keyOf` gives the name under which `entries` knows a path. */
    constructor(tree, entries, keyOf = (path) => path) {
        this.tree = tree;
        this.entries = entries;
        this.keyOf = keyOf;
        this.added = [...entries].filter(([, entry]) => entry).map(([path]) => path);
    }
    entryOf(path) {
        return this.entries.get(this.keyOf(path));
    }
    kindOf(path) {
        const entry = this.entryOf(path);
        if (entry !== undefined)
            return entry ? "file" : undefined;
        return this.tree.kindOf(path) ?? (this.added.some((file) => (0,paths/* isBelow */.Yw)(file, path)) ? "folder" : undefined);
    }
    list(folder, skips = () => false) {
        const kept = this.tree.list(folder, skips).filter((path) => this.entryOf(path) !== null);
        const added = this.added.filter((path) => (0,paths/* isBelow */.Yw)(path, folder) && !(0,paths/* below */.Gz)(path, folder).split("/").slice(0, -1).some(skips));
        return [...new Set([...kept, ...added])];
    }
    async read(path) {
        const entry = this.entryOf(path);
        if (entry === undefined)
            return this.tree.read(path);
        return entry ? entry() : { problem: "it does not exist" };
    }
}

;// CONCATENATED MODULE: ./.build/repo/change.js

/** What a pull request, a push or a branch changes. A rename is one deletion and one addition. */
class Change {
    /** `beneath` corrects the working folder where it holds neither side of the change. */
    constructor(disk, differences, beneath) {
        this.disk = disk;
        /** Submodules and links to folders that change. What changes inside them is unknown. */
        this.opaque = [];
        this.statuses = new Map();
        const tree = beneath ? new Overlay(disk, beneath) : disk;
        const [base, head, deleted] = [new Map(), new Map(), new Map()];
        for (let items_1 = differences, at_1 = 0; at_1 < items_1.length; at_1++) {
            const { path, before, after } = items_1[at_1];
            {
                if (after !== null && disk.kindOf(path) === "folder") {
                    this.opaque.push(path);
                    continue;
                }
                this.statuses.set(path, after === null ? "deleted" : before ? "modified" : "added");
                base.set(path, before);
                if (after !== undefined)
                    head.set(path, after);
                if (after === null)
                    deleted.set(path, before);
            }
        }
        this.deleted = [...deleted.keys()];
        this.base = new Overlay(tree, base, (path) => this.keyOf(path));
        this.head = new Overlay(tree, head, (path) => this.keyOf(path));
        this.both = new Overlay(this.head, deleted);
    }
    keyOf(path) {
        return this.statuses.has(path) ? path : this.disk.realPathOf(path);
    }
    /** A file that is reached through a symbolic link changes when its target does. */
    statusOf(path) {
        return this.statuses.get(this.keyOf(path));
    }
}

// EXTERNAL MODULE: ./.build/repo/tree.js
var tree = __webpack_require__(887);
;// CONCATENATED MODULE: ./.build/repo/git.js






const FETCH_MILLISECONDS = 120_000;
/** The git repository that holds the working folder. */
class Git {
    constructor(disk) {
        this.disk = disk;
    }
    spawn(args, timeout) {
        return (0,external_node_child_process_.spawnSync)("git", args, {
            cwd: this.disk.root,
            env: { ...process.env, GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0" },
            maxBuffer: limits/* LIMITS */.b.fileBytes,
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
        throw new errors/* UsageError */.e(`git ${args[0]} failed: ${error?.message ?? stderr.toString().trim().split("\n")[0]}`);
    }
    /** Throws git's own reason when this is no repository, or when there is no git. */
    requireRepository() {
        this.run("rev-parse", "--git-dir");
    }
    commitOf(revision) {
        return this.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
    }
    /** Read from the commit itself, since a shallow clone hides the parents from other commands. */
    parentsOf(commit) {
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
        return this.spawn(args, FETCH_MILLISECONDS).status === 0 ? this.commitOf("FETCH_HEAD") : undefined;
    }
    /** A file's content at a commit. */
    entryAt(commit, path) {
        return async () => {
            const { status, stdout, error } = this.spawn(["cat-file", "blob", `${commit}:./${path}`]);
            if (status === 0)
                return (0,tree/* decode */.D4)(stdout);
            return error?.code === "ENOBUFS"
                ? tree/* TOO_LARGE */.PH
                : { problem: `git cannot show it at ${commit.slice(0, 7)}` };
        };
    }
    /** Git's letter for each file that differs between two commits, or between one and the working folder. */
    statuses(...commits) {
        const options = ["--name-status", "-z", "--no-renames", "--relative", "--ignore-submodules=dirty"];
        const listing = this.run("diff", ...options, ...commits, "--");
        return new Map([...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, path]) => [path, status]));
    }
    /** From a commit to the working folder, with its uncommitted and untracked files. */
    changeSince(base) {
        const statuses = this.statuses(base);
        for (let items_1 = this.run("ls-files", "--others", "--exclude-standard", "-z").split("\0"), at_1 = 0; at_1 < items_1.length; at_1++) {
            const path = items_1[at_1];
            {
                if (path && !path.endsWith("/"))
                    statuses.set(path, statuses.has(path) ? "M" : "A");
            }
        }
        const differences = [...statuses].map(([path, status]) => {
            const before = status === "A" ? null : this.entryAt(base, path);
            if (status === "D")
                return { path, before, after: null };
            // A sparse checkout leaves changed files out of the working folder.
            return this.disk.kindOf(path) ? { path, before } : { path, before, after: this.entryAt("HEAD", path) };
        });
        return new Change(this.disk, differences);
    }
    /** What turns the working folder into a commit's tree. */
    entriesOf(commit) {
        const entries = [...this.statuses(commit)].filter(([path]) => this.disk.kindOf(path) !== "folder");
        return new Map(entries.map(([path, status]) => [path, status === "A" ? null : this.entryAt(commit, path)]));
    }
    /** What `head` has changed since `fork`, laid over `base`. Nothing is checked out. */
    changeBetween(base, fork, head) {
        const entries = this.entriesOf(base);
        const tree = new Overlay(this.disk, entries);
        const differences = [...this.statuses(fork, head)].map(([path, status]) => ({
            path,
            before: tree.kindOf(path) ? this.entryAt(base, path) : null,
            after: status === "D" ? null : this.entryAt(head, path),
        }));
        return new Change(this.disk, differences.filter(({ before, after }) => before || after), entries);
    }
}


/***/ })

};
;