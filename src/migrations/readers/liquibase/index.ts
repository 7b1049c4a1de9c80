import { inTextOrder, naturalKey, sortedBy } from "../../order.js";
import type { Migration, MigrationReader } from "../../reader.js";
import { wholeFile } from "../../text/split.js";
import { isMarked } from "../marked.js";
import { LIQUIBASE_HEADER, readFormattedSql } from "./formatted-sql.js";
import { findPosition, includedPositions, isRootChangelog } from "./includes.js";

export const liquibase: MigrationReader = {
  format: "liquibase",
  recognises: (folder) => folder.names.some(isRootChangelog) || isMarked(folder, LIQUIBASE_HEADER),
  async arrange(folder) {
    const positions = await includedPositions(folder);
    const position = ({ path }: Migration): number => findPosition(positions, path) ?? positions.size;
    const files = folder.candidates.map(
      ({ path, name }): Migration => ({
        path,
        version: name,
        kind: /(^|[/._-])rollbacks?[/._-]/i.test(name) && findPosition(positions, path) === undefined ? "down" : "up",
      }),
    );
    // `includeAll` sorts paths as text. A file that no changelog seems to include is still reviewed, after the others.
    const sorted = positions.size > 0 ? inTextOrder(files) : sortedBy(files, ({ version }) => naturalKey(version));
    return { migrations: sorted.sort((one, other) => position(one) - position(other)) };
  },
  read: async (file) => (LIQUIBASE_HEADER.test(file.text) ? readFormattedSql(file) : wholeFile(file, "stripped")),
  knowsByPath: (text) => !/logicalFilePath/i.test(text),
};
