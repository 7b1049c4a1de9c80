import { groupBy } from "../../collections.js";
import type { AcceptEntry } from "../../config/config.js";
import type { Notice } from "../../rules/rule.js";
import { code } from "../../text.js";
import { digestOf, identityOfText } from "../identity.js";
import { type Acceptance, defectOf, invalid, unused } from "./acceptance.js";

interface Entry extends Acceptance {
  migration: string;
  sql: string;
}

/** The entries of the accept file. Each is bound to a migration and to a statement's text. */
export class FileAcceptances {
  private readonly byMigration: Map<string, Entry[]>;

  constructor(path: string, entries: readonly AcceptEntry[]) {
    const all = entries.map((entry) => ({ ...entry, migration: entry.file, file: path }));
    this.byMigration = groupBy(all, ({ migration }) => migration);
  }

  find(migration: string, text: string, rule: string): Acceptance | undefined {
    const isOfText = ({ sql }: Entry): boolean =>
      sql.trim() === digestOf(text) || identityOfText(sql) === identityOfText(text);
    const matching = (this.byMigration.get(migration) ?? []).filter(
      (entry) => entry.rule === rule && !defectOf(entry) && isOfText(entry),
    );
    for (const entry of matching) entry.used = true;
    return matching[0];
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
