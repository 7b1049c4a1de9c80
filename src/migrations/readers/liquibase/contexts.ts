// The contexts that a project says it runs with.

import type { Answer } from "../../../base/answer.js";
import type { Place } from "../../../base/source.js";
import { code } from "../../../base/text.js";
import type { Operation } from "../../../replay/operation.js";
import { basename, dirname, join } from "../../../repo/paths.js";
import { filesIn, readText } from "../../../repo/tree.js";
import { hasPlaceholder } from "../../../sql/names.js";
import { meansMysql } from "../../code/databases.js";
import { findAbove, perFolder } from "../../project.js";
import type { Folder } from "../../reader.js";

/** One list for each deployment. Empty where the project leaves them open. */
export type StatedContexts = readonly (readonly string[])[];

const SETTINGS_FILE = /^(liquibase|application)(?:[-.]([\w-]+))?\.(?:properties|ya?ml)$/;
const NOT_DEPLOYED = /^(dev(elopment)?|local|test(ing|s)?)$/i;
const PROFILE = /^\s*(?:[\w.]*on-profile|(?:spring\.)?profiles)[ \t]*[=:][ \t]*(\S.*)/m;
const OWN_KEY = /^(?:liquibase\.(?:command\.)?)?(?:contexts|context-?filter)[ \t]*[=:](.*)/im;
const SPRING_KEY = /^[ \t]*spring\.liquibase\.contexts[ \t]*[=:](.*)/m;
const SPRING_BLOCK = /^([ \t]*)(?:spring\.)?liquibase:.*\n(?:\1[ \t].*\n|\n)*?\1[ \t]+contexts:(.*)/m;

export function settingsFiles(folder: Folder): string[] {
  const own = findAbove(folder, "liquibase.properties");
  const resources = findAbove(folder, "src/main/resources");
  const folders = [...(own ? [dirname(own)] : []), ...(resources ? [resources, join(resources, "config")] : [])];
  return folders
    .filter((path) => folder.tree.kind(path))
    .flatMap((path) => filesIn(folder.tree, path))
    .filter((path) => SETTINGS_FILE.test(basename(path)));
}

/** A list that is filled in later, or that is for a developer's machine or another database, says nothing of production. */
const isTelling = (names: readonly string[]): boolean =>
  names.every((name) => /^[\w-]+$/.test(name) && meansMysql(name) !== false && !NOT_DEPLOYED.test(name));

export const findContexts = perFolder(async (folder): Promise<StatedContexts> => {
  const stated: { profile: string | undefined; names: string[] }[] = [];
  for (const path of settingsFiles(folder)) {
    const [, tool, ownProfile] = SETTINGS_FILE.exec(basename(path)) ?? [];
    for (const part of (await readText(folder.tree, path)).replaceAll("\r", "").split(/^#?---/m)) {
      const text = part.replace(/.+/g, (line) => line.replace(/(^|[ \t])#.*/, "").trimEnd());
      const profile = ownProfile ?? PROFILE.exec(text)?.[1]?.replace(/["'\s]/g, "");
      const written =
        tool === "liquibase" ? OWN_KEY.exec(text)?.[1] : (SPRING_KEY.exec(text)?.[1] ?? SPRING_BLOCK.exec(text)?.[2]);
      if (written === undefined || NOT_DEPLOYED.test(profile ?? "")) continue;
      const names = written.toLowerCase().replace(/["'[\]]/g, "");
      stated.push({ profile, names: names.split(",").map((name) => name.trim()) });
    }
  }
  const coversProduction = stated.some(({ profile }) => !profile || /^prod/i.test(profile));
  return coversProduction && stated.every(({ names }) => isTelling(names)) ? stated.map(({ names }) => names) : [];
});

const INNERMOST = /\(([^()]*)\)/;

/** A comma is `or`, which binds less than `and`. */
function matches(expression: string, names: readonly string[]): boolean {
  let flat = expression;
  while (INNERMOST.test(flat)) flat = flat.replace(INNERMOST, (_, inner: string) => ` :${matches(inner, names)} `);
  const holds = (term: string): boolean => {
    const name = term.replace(/^[@\s]*(!|not\s)?[@\s]*/, "").trim();
    return (name === ":true" || names.includes(name)) !== /^[@\s]*(!|not\s)/.test(term);
  };
  return flat.split(/,|\sor\s/).some((option) => option.split(/\sand\s/).every(holds));
}

const LONGEST_EXPRESSION = 1000;

/** Whether what has this `context` runs in every deployment, or in none. */
export function runsIn(stated: StatedContexts, expression: string | undefined): Answer {
  if (!expression?.trim() || hasPlaceholder(expression) || expression.length > LONGEST_EXPRESSION) return undefined;
  const [first, ...others] = stated.map((names) => matches(expression.toLowerCase(), names));
  return others.every((other) => other === first) ? first : undefined;
}

export const omittedByContext = (expression: string | undefined, at: Place): Operation[] => [
  {
    kind: "omitted",
    at,
    identity: "",
    reason: `the project's settings leave out its context ${code(expression ?? "")}`,
  },
];
