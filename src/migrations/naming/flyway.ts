import { basename } from "../../repo/paths.js";
import type { Candidate, Migration, Naming } from "../migration.js";
import { isVersioned, naturalKey, sortedBy } from "../order.js";

const VERSIONED = /^([VUB])(\d+(?:[._]\d+)*)(?:__.*)?\.\w+$/;
const REPEATABLE = /^R__/;
const MIGRATE_CALLBACK =
  /^(before|after)(EachMigrate(Statement)?|Migrate(Applied)?|Repeatables|Versioned|Connect)(__.*)?\.\w+$/;
const OTHER_CALLBACK = /^(before|after)[A-Z]\w+(__.*)?\.\w+$/;

export const isFlywayName = (path: string): boolean => /^([VUB]\d+([._]\d+)*|R)__/.test(basename(path));

/** `1_2`, `1.2` and `01.2.0` are one version. */
const versionOf = (text: string): string =>
  text
    .replaceAll("_", ".")
    .replace(/(?<!\d)0+(?=\d)/g, "")
    .replace(/(\.0)+$/, "");

interface Versioned extends Omit<Candidate, "name"> {
  prefix: string;
  version: string;
}

/** A baseline migration stands for the versions up to its own, and runs only where none of them has. */
function usedBaseline(files: readonly Versioned[]): Versioned | undefined {
  const first = files.find(({ prefix }) => prefix === "V");
  const isEarlier = ({ version }: Versioned): boolean => !first || naturalKey(version) < naturalKey(first.version);
  return files.filter((file) => file.prefix === "B" && isEarlier(file)).at(-1);
}

export const flyway: Naming = {
  formats: ["flyway"],

  recognises({ candidates }) {
    const named = candidates.filter(({ name }) => isFlywayName(name)).length;
    return named > 0 && named >= candidates.filter(({ name }) => /^\d/.test(basename(name))).length;
  },

  arrange({ candidates }) {
    const versioned: Versioned[] = [];
    const repeatable: Migration[] = [];
    const ignored = new Map<string, string>();
    for (const candidate of candidates) {
      const { path, language } = candidate;
      const name = basename(path);
      const [, prefix, version] = VERSIONED.exec(name) ?? [];
      if (prefix && version) versioned.push({ path, language, prefix, version: versionOf(version) });
      // A migration in code may be named freely, or belong to another tool.
      else if (REPEATABLE.test(name) || MIGRATE_CALLBACK.test(name) || language) {
        repeatable.push({ path, version: name, kind: "repeatable", language });
      } else if (!OTHER_CALLBACK.test(name)) {
        const hint = isVersioned(name) ? ", with a capital V and two underscores" : "";
        ignored.set(path, `Flyway runs only files named like \`V1__name.sql\`${hint}`);
      }
    }
    const files = sortedBy(versioned, ({ version }) => naturalKey(version));
    const baseline = usedBaseline(files);
    const migrations: Migration[] = [];
    for (const file of files) {
      const { path, version, language, prefix } = file;
      if (prefix === "B" && file !== baseline) ignored.set(path, "Flyway runs a baseline only on an empty database");
      else migrations.push({ path, version, kind: prefix === "U" ? "down" : "up", language });
    }
    return { migrations: [...migrations, ...sortedBy(repeatable, ({ version }) => version)], ignored };
  },
};
