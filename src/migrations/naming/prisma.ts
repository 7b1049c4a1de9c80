import { dirname } from "../../repo/paths.js";
import type { Migration, Naming } from "../migration.js";
import { sortedBy } from "../order.js";

const NAME = /^[^/]+\/(migration|down)\.sql$/;

/** One folder for each migration, in the order of the folders' names as text. */
export const prisma: Naming = {
  formats: ["prisma"],
  recognises: ({ names }) => names.some((name) => /^[^/]+\/migration\.sql$/.test(name)),

  arrange({ candidates }) {
    const migrations: Migration[] = [];
    const ignored = new Map<string, string>();
    for (const { path, name, language } of candidates) {
      const kind = name.endsWith("/down.sql") ? "down" : "up";
      if (NAME.test(name) || language) migrations.push({ path, version: dirname(name), kind, language });
      else ignored.set(path, "Prisma runs only the `migration.sql` of each folder");
    }
    return { migrations: sortedBy(migrations, ({ version }) => version), ignored };
  },
};
