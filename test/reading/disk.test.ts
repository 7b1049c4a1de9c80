import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DiskTree } from "../../src/repo/disk.js";
import { Project } from "../support/project.js";

test("a link to a folder is listed as that folder, unless it leads out of the repository", () => {
  const { root } = new Project({ "repo/db/1.sql": "", "repo/shared/2.sql": "", "elsewhere/3.sql": "" });
  symlinkSync("../shared", join(root, "repo/db/inside"));
  symlinkSync("../../elsewhere", join(root, "repo/db/outside"));
  expect(new DiskTree(join(root, "repo")).list("db")).toEqual(["db/1.sql", "db/inside/2.sql"]);
});
