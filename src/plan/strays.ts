import { groupBy, remembered } from "../base/collections.js";
import { Source } from "../base/source.js";
import { code } from "../base/text.js";
import { findDialectOfFile } from "../migrations/dialects.js";
import { findSampleFolder, isDependencyFolder, isNamedLikeCode, isSql, mayBeCode } from "../migrations/file-kinds.js";
import type { Scan } from "../migrations/find/index.js";
import { type DdlString, findDdlStrings } from "../migrations/history/ddl-strings.js";
import { type History, hasFiles } from "../migrations/history/history.js";
import { stringIdentity } from "../migrations/history/strings-reader.js";
import { readsLikeMigration } from "../migrations/history/traces.js";
import type { Omission } from "../migrations/reader.js";
import { READERS } from "../migrations/readers/index.js";
import { describesSchema, holdsDdl, tablesChangedIn, tablesCreatedIn } from "../migrations/text/glance.js";
import { readsAsDdl } from "../migrations/text/signs.js";
import { bareWordsIn } from "../replay/unread.js";
import type { Diff } from "../repo/diff.js";
import { folderNames } from "../repo/paths.js";
import { readText, type Tree } from "../repo/tree.js";
import { NOTICES } from "../rules/general.js";
import { makeNotice } from "../rules/rule.js";
import { NameSet } from "../sql/names.js";
import type { Agenda } from "./plan.js";
import { snapshotPaths } from "./snapshots.js";

export const EXCLUDED: Omission = { reason: "the config excludes it" };
const OUTSIDE: Omission = { reason: "it is outside the configured `migrations` and `schemas`", isOutside: true };
export const SNAPSHOT: Omission = { reason: "it shows the whole schema that the migrations build" };

export function leaveOut(
  { ignored, outside, notices }: Agenda,
  file: string,
  { reason, warns, isOutside }: Omission,
): void {
  ignored.push({ file, reason });
  if (isOutside) outside.push(file);
  if (warns) notices.push(makeNotice(NOTICES.ignored, file, 1, { reason }));
}

/**
 * What becomes of a changed file that is no migration. It is left out, or compared as a `schema`, or run as a script in
 * some format, or has the DDL in its `strings` reviewed. A deleted `dump` is compared only with a file that takes its place.
 */
type Fate = Omission | "schema" | "dump" | { format: string } | "strings";

async function findDdlIn(tree: Tree, path: string): Promise<DdlString[]> {
  const text = mayBeCode(path) && tree.kind(path) ? await readText(tree, path) : "";
  // A binary file, such as an embedded database, runs nothing.
  return text.includes("\0") ? [] : findDdlStrings(new Source(path, text));
}

/** The SQL by which to tell a file's database. A file that names MySQL may hold SQL for several. */
const tellingSql = (text: string, held: readonly DdlString[]): string =>
  /mysql|mariadb/i.test(text)
    ? ""
    : held
        .map(({ sql }) => sql)
        .filter(readsAsDdl)
        .join(";\n");

/** Decides about the changed files that hold DDL and belong to no history. */
export class Strays {
  private readonly tables = new Map<History, Promise<NameSet>>();
  /** The DDL of deleted files, which may only have moved. */
  private movable: DdlString[] | undefined;

  constructor(
    private readonly diff: Diff,
    private readonly scan: Scan,
    private readonly histories: readonly History[],
  ) {}

  async decide(path: string): Promise<Fate | undefined> {
    const { diff, scan, histories } = this;
    const status = diff.status(path);
    const tree = status === "deleted" ? diff.base : diff.head;
    const known = histories.map(({ ignored }) => ignored.get(path)).find(Boolean);
    if (known) return { ...known, warns: known.warns === true && status === "added" };
    if (!isSql(path)) return this.decideCode(tree, path);
    const { text = "", problem } = await tree.read(path);
    if (scan.isSchema(path) && !scan.isExcluded(path)) return "schema";
    const former = status === "modified" ? await readText(diff.base, path) : "";
    if (!holdsDdl(text) && !holdsDdl(former) && !problem) return undefined;
    const omission = this.findOmission(tree, path, text);
    if (omission) return omission;
    if (!describesSchema(text) && !describesSchema(former))
      return (await this.isInstallScript(path, text)) ? SNAPSHOT : { format: "plain" };
    if (await this.isSnapshot(path, text)) return SNAPSHOT;
    // Nothing says that a tool applies the file, and deleting a whole dump drops no table.
    return status === "deleted" && tablesCreatedIn(text).size > 1 ? "dump" : "schema";
  }

  private async decideCode(tree: Tree, path: string): Promise<Fate | undefined> {
    if (this.histories.some(({ snapshots }) => snapshots.includes(path))) return SNAPSHOT;
    // Such a document may have any name, and holds its own history.
    for (const { format, traces } of READERS)
      if (traces.documents?.possible.test(path) && traces.documents.mark.test(await readText(tree, path)))
        return this.findOmission(tree, path, "") ?? { format };
    const held = this.scan.discovers ? await findDdlIn(this.diff.head, path) : [];
    if (await this.gainsDdl(path, held))
      return this.findOmission(tree, path, tellingSql(await readText(tree, path), held)) ?? "strings";
    if (!isNamedLikeCode(path)) return undefined;
    if (this.scan.isExcluded(path)) return EXCLUDED;
    return readsLikeMigration(await readText(tree, path))
      ? (this.findOmission(tree, path, "") ?? { reason: "it is in no migration folder" })
      : undefined;
  }

  /** Whether a file holds DDL that neither it nor a deleted file held before. */
  private async gainsDdl(path: string, held: readonly DdlString[]): Promise<boolean> {
    if (held.length === 0) return false;
    const { base, statuses } = this.diff;
    const deleted = [...statuses].filter(([, status]) => status === "deleted").map(([file]) => file);
    this.movable ??= (await Promise.all(deleted.map((file) => findDdlIn(base, file)))).flat();
    const former = groupBy([...(await findDdlIn(base, path)), ...this.movable], stringIdentity);
    return held.some((found) => former.get(stringIdentity(found))?.pop() === undefined);
  }

  findOmission(tree: Tree, path: string, text: string): Omission | undefined {
    const { scan, histories } = this;
    if (scan.isExcluded(path)) return EXCLUDED;
    if (histories.some(({ settings, snapshots }) => settings.baseline === path || snapshots.includes(path)))
      return SNAPSHOT;
    const folder = findSampleFolder(path) ?? folderNames(path).find(isDependencyFolder);
    if (folder) return { reason: `it is in ${code(`${folder}/`)}` };
    const dialect = findDialectOfFile(tree, path, text);
    if (dialect) return { reason: `it is for ${dialect}` };
    return scan.discovers ? undefined : OUTSIDE;
  }

  /** A large snapshot may also drop tables that it no longer creates. */
  private async isInstallScript(path: string, text: string): Promise<boolean> {
    return this.diff.status(path) === "modified" && tablesCreatedIn(text).size > 1 && this.isSnapshot(path, text);
  }

  /** It stands just above a history, or most of its tables are a history's. */
  private async isSnapshot(path: string, text: string): Promise<boolean> {
    const own = [...tablesCreatedIn(text)];
    for (const history of this.histories.filter(hasFiles)) {
      if (snapshotPaths(this.diff.head, history).includes(path)) return true;
      const known = await remembered(this.tables, history, () => this.tablesNamedIn(history));
      if (own.filter((name) => known.has(name)).length * 2 >= own.length) return true;
    }
    return false;
  }

  private async tablesNamedIn({ migrations }: History): Promise<NameSet> {
    const text = (await Promise.all(migrations.map(({ path }) => readText(this.diff.head, path)))).join("\n");
    // Migrations in code name their tables in strings or symbols.
    const inCode = migrations.some(({ path }) => !isSql(path)) ? bareWordsIn(text) : [];
    return new NameSet([...tablesCreatedIn(text), ...tablesChangedIn(text), ...inCode]);
  }
}
