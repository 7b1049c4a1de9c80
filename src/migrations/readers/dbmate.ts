import { inTextOrder } from "../order.js";
import type { MigrationReader } from "../reader.js";
import { cutAtDirectives } from "../text/split.js";
import { forwardSteps, isMarked } from "./common/in-sql.js";

export const DBMATE_UP = /^--[ \t]*migrate:up\b/m;

export const dbmate: MigrationReader = {
  format: "dbmate",
  readsOneLevel: true,
  recognises: (folder) => isMarked(folder, DBMATE_UP),
  spelling: () => ({ heading: "-- migrate:up" }),
  arrange: (folder) => ({ migrations: inTextOrder(forwardSteps(folder)) }),
  read: async (file) => cutAtDirectives(file, /^--[ \t]*migrate:(up|down)(?!\S).*/gm, { comments: "sent" }),
};
