import { basename } from "../../repo/paths.js";
import type { MigrationReader } from "../reader.js";
import { cutAtDirectives } from "../text/split.js";
import { forwardSteps, isMarked } from "./common/in-sql.js";

export const SQL_MIGRATE_UP = /^-- \+migrate[ \t]+Up\b/m;

export const sqlMigrate: MigrationReader = {
  format: "sql-migrate",
  readsOneLevel: true,
  recognises: (folder) => isMarked(folder, SQL_MIGRATE_UP),
  // It records a file by its whole name.
  spelling: () => ({ heading: "-- +migrate Up" }),
  arrange: (folder) => ({
    migrations: forwardSteps(folder).map((step) => ({ ...step, version: basename(step.path) })),
  }),
  read: async (file) =>
    cutAtDirectives(file, /^-- \+migrate[ \t]+(Up|Down|StatementBegin|StatementEnd)(?!\S).*/gm, {
      comments: "lines stripped",
    }),
};
