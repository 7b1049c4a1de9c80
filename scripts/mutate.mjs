// Runs Stryker on a seeded sample of the lines of src/, or of those that differ from a base.
// Usage: npm run mutate -- [--base REF] [--seed TEXT] [--lines N] [--concurrency N]
import { execFileSync } from "node:child_process";
import { createHash, randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Stryker } from "@stryker-mutator/core";

/** These choose the API's address, so a mutant in them could send a test's requests to the real GitHub. */
const SPARED = new Set(["src/github/context.ts", "src/github/client.ts"]);

const { values: flags } = parseArgs({
  options: {
    base: { type: "string" },
    seed: { type: "string", default: String(randomInt(1e6)) },
    lines: { type: "string", default: "200" },
    concurrency: { type: "string", default: "2" },
  },
});

const git = (...args) => execFileSync("git", args, { encoding: "utf8", maxBuffer: 1e8 });
const range = (first, length) => Array.from({ length }, (_, index) => first + index);
const paths = (listing) => listing.split("\0").filter((path) => path.endsWith(".ts") && !SPARED.has(path));

function allLines() {
  return paths(git("ls-files", "-z", "src")).flatMap((path) =>
    range(1, readFileSync(path, "utf8").split("\n").length - 1).map((line) => ({ path, line })),
  );
}

function changedLines(base) {
  const diff = (...args) => git("diff", "--merge-base", "--diff-filter=d", base, ...args);
  const patches = diff("--unified=0", "--no-color", "--no-prefix", "--", "src").split(/^\+\+\+ /m);
  return patches.flatMap((patch) =>
    paths(patch.split("\n", 1)[0]).flatMap((path) =>
      [...patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)]
        .flatMap(([, first, length = 1]) => range(Number(first), Number(length)))
        .map((line) => ({ path, line })),
    ),
  );
}

/** Ranks by a hash, so that a seed gives the same lines on any machine. */
function sample(lines, size) {
  const rank = ({ path, line }) => createHash("sha256").update(`${flags.seed} ${path} ${line}`).digest().readUInt32BE();
  return lines
    .map((line) => ({ ...line, rank: rank(line) }))
    .sort((one, other) => one.rank - other.rank)
    .slice(0, size);
}

const candidates = flags.base ? changedLines(flags.base) : allLines();
const chosen = sample(candidates, Number(flags.lines));
console.log(`Mutating ${chosen.length} of ${candidates.length} lines, with --seed ${flags.seed}.`);

const mutate = chosen.map(({ path, line }) => `${path}:${line}-${line}`);
const options = { mutate, concurrency: Number(flags.concurrency), allowEmpty: true };
const mutants = chosen.length > 0 ? await new Stryker(options).runMutationTest() : [];

const [killed, hung, survived, unreached] = ["Killed", "Timeout", "Survived", "NoCoverage"].map(
  (status) => mutants.filter((mutant) => mutant.status === status).length,
);
const total = killed + hung + survived + unreached;
console.log(
  total === 0
    ? "These lines have no mutant."
    : `The tests caught ${Math.round((100 * (killed + hung)) / total)}% of ${total} mutants: ` +
        `${killed} failed a test, ${hung} hung, ${survived} survived, and no test reached ${unreached}.`,
);
