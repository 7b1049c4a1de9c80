import { basename } from "../../repo/paths.js";
import { isOtherDialect } from "../candidates.js";
import type { Migration, Naming } from "../migration.js";
import { leadingVersion, naturalKey, sortedBy } from "../order.js";

/** Pop puts a dialect and `autocommit` before the direction. */
const NAME = /^v?\d.*?(?:\.([a-z]\w*?))??(?:\.autocommit)?\.(up|down)\.\w+$/i;

export const isUpDownName = (path: string): boolean => /^v?\d.*\.(up|down)\.\w+$/i.test(basename(path));

/** golang-migrate and Pop: one `.up.sql` and one `.down.sql` file for each version. */
export const upDown: Naming = {
  formats: ["golang-migrate", "pop"],

  recognises({ candidates }) {
    const named = candidates.filter(({ name }) => isUpDownName(name)).length;
    return named > 0 && named * 2 >= candidates.filter(({ name }) => /^\d[^/]*$/.test(name)).length;
  },

  arrange({ candidates }) {
    const isFlat = candidates.some(({ name }) => !name.includes("/") && isUpDownName(name));
    const ignored = new Map<string, string>();
    const found: (Migration & { isForMysql: boolean })[] = [];
    for (const { path, name, language } of candidates) {
      const [, dialect = "", direction] = NAME.exec(basename(name)) ?? [];
      if (isFlat && name.includes("/")) ignored.set(path, "the tool does not look into subfolders");
      else if (!direction && !language) ignored.set(path, "the tool runs only files named like `1_name.up.sql`");
      else if (!isOtherDialect(dialect)) {
        const kind = direction?.toLowerCase() === "down" ? "down" : "up";
        found.push({
          path,
          version: leadingVersion(basename(name)) ?? name,
          kind,
          language,
          isForMysql: dialect === "mysql",
        });
      }
    }
    const keyOf = ({ version, kind }: Migration): string => `${version} ${kind}`;
    const forMysql = new Set(found.filter(({ isForMysql }) => isForMysql).map(keyOf));
    const chosen = found.filter((file) => file.isForMysql || !forMysql.has(keyOf(file)));
    return { migrations: sortedBy(chosen, ({ path }) => naturalKey(basename(path))), ignored };
  },
};
