import { basename, folderNames } from "../../repo/paths.js";
import { isSql } from "../file-kinds.js";
import { isVersioned, naturalKey, sortedBy } from "../order.js";
import type { Arrangement, Folder, Migration, MigrationReader, Omission } from "../reader.js";
import { wholeFile } from "../text/split.js";

const VERSIONED = /^([VUB])(\d+(?:[._]\d+)*)(?:__.*)?\.\w+$/;
/** The callbacks of `migrate`, which validates first. */
const BEFORE = /^(before(Connect|Validate|Migrate|EachMigrate(Statement)?)|after(Connect|Validate))(__.*)?\.\w+$/;
const AFTER = /^(beforeRepeatables|after(EachMigrate(Statement)?|Migrate(Applied)?|Versioned))(__.*)?\.\w+$/;
const ON_ERROR = /^after(Validate|Migrate|EachMigrate(Statement)?)Error(__.*)?\.\w+$/;
const OTHER_CALLBACK = /^(before|after)[A-Z]\w+(__.*)?\.\w+$/;

export const isFlywayName = (path: string): boolean => /^([VUB]\d+([._]\d+)*|R)__/.test(basename(path));

/** `1_2`, `1.2` and `01.2.0` are one version. */
const canonicalVersion = (text: string): string =>
  text
    .replaceAll("_", ".")
    .replace(/(?<!\d)0+(?=\d)/g, "")
    .replace(/(\.0)+$/, "");

type Versioned = Migration & { prefix: string };

/** A baseline migration stands for the versions up to its own, and runs only where none of them has. */
function usedBaseline(files: readonly Versioned[]): Versioned | undefined {
  const first = files.find(({ prefix }) => prefix === "V");
  const isEarlier = ({ version }: Versioned): boolean => !first || naturalKey(version) < naturalKey(first.version);
  return files.filter((file) => file.prefix === "B" && isEarlier(file)).at(-1);
}

async function findOmission({ names, read }: Folder, name: string): Promise<Omission | undefined> {
  const own = basename(name);
  if (folderNames(name).some((folder) => folder.startsWith(".")))
    return { reason: "Flyway passes over hidden folders" };
  if (names.includes(`${name}.conf`) && /^\s*shouldExecute\s*=\s*false\s*$/im.test(await read(`${name}.conf`)))
    return { reason: "its `.conf` file switches it off" };
  // A migration in code may be named freely, or belong to another tool.
  if (!isSql(name) || [VERSIONED, /^R__/, BEFORE, AFTER, ON_ERROR].some((pattern) => pattern.test(own)))
    return undefined;
  if (OTHER_CALLBACK.test(own)) return { reason: "it is a callback that `migrate` does not run" };
  const hint = isVersioned(own) ? ", with a capital V and two underscores" : "";
  return { reason: `Flyway runs only files named like \`V1__name.sql\`${hint}`, warns: true };
}

async function arrangeFlyway(folder: Folder): Promise<Arrangement> {
  const versioned: Versioned[] = [];
  const others: Migration[] = [];
  const ignored = new Map<string, Omission>();
  const settings = { ...folder, names: folder.names.filter((name) => name.endsWith(".conf")) };
  for (const { path, name } of folder.candidates) {
    const omission = await findOmission(settings, name);
    const [, prefix, version] = VERSIONED.exec(basename(name)) ?? [];
    if (omission) ignored.set(path, omission);
    else if (prefix && version)
      versioned.push({ path, prefix, version: canonicalVersion(version), kind: prefix === "U" ? "down" : "up" });
    else others.push({ path, version: basename(name), kind: "repeatable" });
  }
  const files = sortedBy(versioned, ({ version }) => naturalKey(version));
  const baseline = usedBaseline(files);
  for (const file of files)
    if (file.prefix === "B" && file !== baseline)
      ignored.set(file.path, { reason: "Flyway runs a baseline only on an empty database", warns: true });
  // Repeatable files sort by their description, in which an underscore is a space.
  const rest = sortedBy(others, ({ version }) => version.replace(/\.\w+$/, "").replaceAll("_", " "));
  const isFirst = ({ version }: Migration): boolean => BEFORE.test(version);
  const migrations = [
    ...rest.filter(isFirst),
    ...files.filter(({ path }) => !ignored.has(path)),
    ...rest.filter((file) => !isFirst(file)),
  ];
  return { migrations, ignored };
}

export const flyway: MigrationReader = {
  format: "flyway",
  needsOrder: true,
  recognises({ candidates }) {
    const named = candidates.filter(({ name }) => isFlywayName(name)).length;
    return named > 0 && named >= candidates.filter(({ name }) => /^\d/.test(basename(name))).length;
  },
  arrange: arrangeFlyway,
  async read(file) {
    const name = basename(file.path);
    const always = BEFORE.test(name) ? "before" : AFTER.test(name) ? "after" : undefined;
    return wholeFile(file).map((set) => ({ ...set, always }));
  },
};
