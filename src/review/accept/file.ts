import { groupBy } from "../../collections.js";
import type { AcceptEntry } from "../../config/config.js";
import type { Notice } from "../../rules/rule.js";
import { code } from "../../text.js";
import { identityOfText } from "../identity.js";
import { type Acceptance, type Accepting, defectOf, invalid, unused } from "./acceptance.js";

interface Entry extends Acceptance {
  migration: string;
  sql: string;
}

const DIGEST_PREFIX = "sha256:";

const keyOf = ({ sql }: Entry): string => (sql.trim().startsWith(DIGEST_PREFIX) ? sql.trim() : identityOfText(sql));

/** The entries of the accept file. Each is bound to a migration and to a statement's text. */
export class FileAcceptances {
  private readonly byMigration: Map<string, Entry[]>;
  /** For each migration that has been asked about: its entries, by their statement's digest or identity. */
  private readonly byStatement = new Map<string, Map<string, Entry[]>>();

  /** Loads Node's hashing code, which only a review with an accept file needs. */
  static async of(path: string, entries: readonly AcceptEntry[]): Promise<FileAcceptances> {
    return new FileAcceptances(path, entries, (await import("./digest.js")).sha256);
  }

  private constructor(
    path: string,
    entries: readonly AcceptEntry[],
    private readonly sha256: (text: string) => string,
  ) {
    const all = entries.map((entry) => ({ ...entry, migration: entry.file, file: path }));
    this.byMigration = groupBy(all, ({ migration }) => migration);
  }

  /** Stands for a text that is too long or too secret to be quoted. Line ends do not count, as git may change them. */
  digestOf(text: string): string {
    return DIGEST_PREFIX + this.sha256(text.replaceAll("\r\n", "\n"));
  }

  forStatement(migration: string, text: string): Accepting | undefined {
    const entries = this.byMigration.get(migration);
    if (!entries) return undefined;
    const index = this.byStatement.get(migration) ?? groupBy(entries, keyOf);
    this.byStatement.set(migration, index);
    let own: Entry[] | undefined;
    return (rule) => {
      own ??= [this.digestOf(text), identityOfText(text)].flatMap((key) => index.get(key) ?? []);
      const matching = own.filter((entry) => entry.rule === rule && !defectOf(entry));
      for (const entry of matching) entry.used = true;
      return matching[0];
    };
  }

  /** Entries for migrations that are not under review are records of earlier breaks, and are left alone. */
  notices(isWhollyReviewed: (migration: string) => boolean): Notice[] {
    return [...this.byMigration.values()].flat().flatMap((entry) => {
      if (entry.used || !isWhollyReviewed(entry.migration)) return [];
      const defect = defectOf(entry);
      const detail = ` in ${code(entry.migration)}: an entry lapses when its statement's text changes`;
      return defect ? invalid(entry, defect) : unused(entry, detail);
    });
  }
}
