import { unique } from "../collections.js";
import { dirname, isBelow } from "../repo/paths.js";
import type { Tree } from "../repo/tree.js";
import { isInOtherDialectFolder, isNamedLikeCode, isSql } from "./candidates.js";
import { isFlywayName } from "./naming/flyway.js";
import { isUpDownName } from "./naming/up-down.js";

const CONVENTIONAL = /^((db|sql|mysql|schema)[_-]?)?(migrat(e|ions?)|change-?logs?|drizzle|flyway|liquibase)$/i;
const GENERATED = /^(\..*|node_modules|vendor|third_party|build|target|dist|out|venv|site-packages)$/;
const SAMPLE = /(^|\/)(tests?|__tests__|testdata|fixtures?|examples?|samples?|docs?)(\/|$)/i;

function folderOf(path: string): string | undefined {
  if (!(isSql(path) || isNamedLikeCode(path)) || isInOtherDialectFolder(path)) return undefined;
  const folders = path.split("/").slice(0, -1);
  const depth = folders.findLastIndex((name) => CONVENTIONAL.test(name));
  if (depth >= 0) return folders.slice(0, depth + 1).join("/");
  return isSql(path) && (isFlywayName(path) || isUpDownName(path)) ? dirname(path) : undefined;
}

/** The folders that hold migrations by convention. Those of tests and examples count only when there is no other. */
export function discoverFolders(tree: Tree): string[] {
  const all = unique(tree.list(".", (name) => GENERATED.test(name)).flatMap((path) => folderOf(path) ?? [])).sort();
  const real = all.filter((folder) => !SAMPLE.test(folder));
  const folders = real.length > 0 ? real : all;
  const isCovered = (folder: string): boolean =>
    folders.some((other) => other !== folder && isBelow(folder, other)) ||
    folders.some(
      (other) => other !== folder && other === folder.replace(/src\/main\/(java|kotlin)\//, "src/main/resources/"),
    );
  return folders.filter((folder) => !isCovered(folder));
}
