import { unique } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { takesDatabase } from "../../../envelope/capture.js";
import type { Connector } from "../../../envelope/connector.js";
import { makeNotice, type Notice, type NoticeRule } from "../../../rules/rule.js";

export const CONNECTOR_NOTICES = {
  uncaptured: {
    id: "debezium/uncaptured-database",
    title: "No connector captures a history's database",
    level: "warning",
    message:
      "No declared connector captures the database {database}, so nothing in it is judged for Debezium. Check the folder's `database` in the config, or give it `targets`.",
  },
} satisfies Record<string, NoticeRule>;

/** A misspelt database would otherwise pass everything. */
export const noticeUncaptured = (
  databases: readonly (string | undefined)[],
  connectors: readonly Connector[],
): Notice[] =>
  unique(databases).flatMap((database) =>
    database !== undefined &&
    connectors[0] &&
    connectors.every((one) => one.databases.include && !takesDatabase(one, database))
      ? makeNotice(CONNECTOR_NOTICES.uncaptured, connectors[0].file, 1, { database: code(database) })
      : [],
  );
