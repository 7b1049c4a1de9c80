import type { Spelling } from "../../replay/spelling.js";
import { dirname } from "../../repo/paths.js";
import { isSql } from "../file-kinds.js";
import type { Migration, MigrationReader, Omission } from "../reader.js";
import { modelLine } from "./common/spellings.js";
import { DRIZZLE, readDrizzle } from "./drizzle.js";

const NAME = /^[^/]+\/(migration|down)\.sql$/;

const PRISMA: Spelling = {
  keepColumn: modelLine("prisma", (field, column) => `${field} … @map("${column}")`),
};

/** One folder for each migration. Newer versions of Drizzle have this layout too. */
export const prisma: MigrationReader = {
  format: "prisma",
  recognises: ({ names }) => names.some((name) => /^[^/]+\/migration\.sql$/.test(name)),
  findDialect: async ({ read }) =>
    /^provider\s*=\s*"(\w+)"/m.exec(await read("migration_lock.toml"))?.[1] ??
    /datasource\s+\w+\s*\{[^}]*?\bprovider\s*=\s*"(\w+)"/.exec(await read("../schema.prisma"))?.[1],
  arrange({ candidates }) {
    const migrations: Migration[] = [];
    const ignored = new Map<string, Omission>();
    for (const { path, name } of candidates) {
      if (NAME.test(name) || !isSql(name))
        migrations.push({ path, version: dirname(name), kind: name.endsWith("/down.sql") ? "down" : "up" });
      else ignored.set(path, { reason: "Prisma runs only the `migration.sql` of each folder", warns: true });
    }
    return { migrations: migrations.sort((one, other) => one.version.localeCompare(other.version, "en")), ignored };
  },
  read: readDrizzle,
  spelling: ({ names }) => (names.some((name) => name.endsWith("/snapshot.json")) ? DRIZZLE : PRISMA),
};
