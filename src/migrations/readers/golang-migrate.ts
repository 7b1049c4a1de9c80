import { basename } from "../../repo/paths.js";
import { isSql } from "../file-kinds.js";
import { leadingVersion, naturalKey, sortedBy } from "../order.js";
import type { Arrangement, Folder, Migration, MigrationReader, Omission } from "../reader.js";
import { wholeFile } from "../text/split.js";

export const isUpDownName = (path: string): boolean => /^v?\d.*\.(up|down)\.\w+$/i.test(basename(path));

/** One `.up.sql` and one `.down.sql` file for each version, in no order. */
export function upAndDownFiles({ candidates }: Folder): Pick<Required<Arrangement>, "migrations" | "ignored"> {
  const migrations: Migration[] = [];
  const ignored = new Map<string, Omission>();
  for (const { path, name } of candidates) {
    if (isSql(name) && !isUpDownName(name))
      ignored.set(path, { reason: "the tool runs only files named like `1_name.up.sql`", warns: true });
    else
      migrations.push({
        path,
        version: leadingVersion(basename(name)) ?? name,
        kind: /\.down\.\w+$/i.test(name) ? "down" : "up",
      });
  }
  return { migrations, ignored };
}

export const golangMigrate: MigrationReader = {
  format: "golang-migrate",
  needsOrder: true,
  readsOneLevel: true,
  recognises({ candidates }) {
    const named = candidates.filter(({ name }) => isUpDownName(name)).length;
    return named > 0 && named * 2 >= candidates.filter(({ name }) => /^\d[^/]*$/.test(name)).length;
  },
  arrange(folder) {
    const { migrations, ignored } = upAndDownFiles(folder);
    return { migrations: sortedBy(migrations, ({ path }) => naturalKey(basename(path))), ignored };
  },
  read: async (file) => wholeFile(file, "sent"),
};
