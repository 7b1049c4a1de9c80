import type { Source } from "../../base/source.js";
import { type Spelling, terminated } from "../../replay/spelling.js";
import { basename } from "../../repo/paths.js";
import type { ChangeSet, Migration, MigrationReader } from "../reader.js";
import { cutAtDirectives } from "../text/split.js";
import { forwardSteps } from "./common/in-sql.js";

const JOURNAL = "meta/_journal.json";

/** Drizzle splits on this text wherever it stands. To MySQL it is no comment. */
export const BREAKPOINT = "--> statement-breakpoint";

export const DRIZZLE: Spelling = {
  migration: (statements) => ({ language: "sql", code: terminated(statements, `${BREAKPOINT}\n`) }),
  keepColumn: ({ name, type, attributes }, field) => ({
    language: "ts",
    code: `${field}: ${attributes.isBoolean ? "boolean" : type.name.replace("enum", "mysqlEnum")}("${name}", …),`,
  }),
};

export const readDrizzle = async (file: Source): Promise<ChangeSet[]> =>
  cutAtDirectives(file, new RegExp(BREAKPOINT, "g"), { isOneQuery: true });

export const drizzle: MigrationReader = {
  format: "drizzle",
  recognises: ({ names }) => names.includes(JOURNAL),
  findDialect: async ({ read }) => /"dialect"\s*:\s*"(\w+)"/.exec(await read(JOURNAL))?.[1],
  async arrange(folder) {
    const tags = [...(await folder.read(JOURNAL)).matchAll(/"tag"\s*:\s*"([^"]*)"/g)];
    const positions = new Map(tags.map(([, tag], index) => [tag, index]));
    const position = ({ path }: Migration): number => positions.get(basename(path, ".sql")) ?? tags.length;
    // A file that the journal lacks is still reviewed, since the journal may follow in a later commit.
    return { migrations: forwardSteps(folder).sort((one, other) => position(one) - position(other)) };
  },
  read: readDrizzle,
  spelling: () => DRIZZLE,
};
