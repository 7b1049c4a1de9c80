import { Diff } from "../../src/repo/diff.js";
import { Overlay } from "../../src/repo/overlay.js";
import { decode } from "../../src/repo/tree.js";
import { toJson } from "../../src/report/formats/json.js";
import { audit, reviewDiff, reviewFiles } from "../../src/review/review.js";

const EMPTY = {
  kind: () => undefined,
  list: () => [],
  read: async () => ({ problem: "it does not exist" }),
  realPath: (path) => path,
};

const toEntry = (content) =>
  content === null || content === undefined ? null : async () => decode(Buffer.from(content));

export const memoryTree = (files) =>
  new Overlay(EMPTY, new Map(Object.entries(files).map(([path, content]) => [path, toEntry(content)])));

/** The JSON report, with the exit status and all findings in one list. */
function asJson(report) {
  const json = JSON.parse(toJson(report));
  const findings = json.statements.flatMap((statement) => statement.findings);
  return { ...json, status: json.conclusion === "failure" ? 1 : 0, findings };
}

export const checkFiles = async (files, ...paths) =>
  asJson(
    await reviewFiles(
      memoryTree(files),
      paths.map((path) => ({ path })),
      {},
    ),
  );

export const auditFiles = async (files) => asJson(await audit(memoryTree(files), {}));

/** Reviews a pull request. A file whose content is null is deleted. */
export async function checkChange(base, changes, options = {}) {
  const differences = Object.entries(changes).map(([path, content]) => ({
    path,
    before: toEntry(base[path]),
    after: toEntry(content),
  }));
  return asJson(await reviewDiff(new Diff(memoryTree(base), differences), options));
}
