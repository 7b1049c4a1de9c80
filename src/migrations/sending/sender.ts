import type { Answer } from "../../base/answer.js";
import { not } from "../../base/answer.js";
import { unique } from "../../base/collections.js";
import { LIMITS } from "../../base/limits.js";
import { type MappedSql, matchSpan, type Place, Source } from "../../base/source.js";
import { code, count, spaced } from "../../base/text.js";
import type { Circumstances, Operation, Perform, Unread } from "../../replay/operation.js";
import type { Spelling } from "../../replay/spelling.js";
import { findWrite, harmlessWhateverFollows } from "../../replay/unread.js";
import type { SchemaView } from "../../schema/table.js";
import { backquote } from "../../sql/print.js";
import { readStatements } from "../../sql/reader.js";
import type { Conditions } from "./guarded.js";
import { GuardedTables } from "./guarded.js";
import { Inspector } from "./inspector.js";
import { OPEN_PREFIX, OPEN_PREFIX_NOTE } from "./prefix.js";
import { CLAUSE, type ColumnSpec, createIndexSql, type KeySpec, listSql, restated, tableSql } from "./specs.js";
import { HOLE, NotKnown, PastLimit } from "./unknown.js";

/** Where in a migration something was asked for, and whether only perhaps. */
export interface Site extends Circumstances {
  at: Place;
}

/** A clause of ALTER TABLE, or an element of CREATE TABLE. */
export interface SqlPiece {
  sql: string;
  site: Site;
}

/** Finds each line of some SQL in the call that sends it, so that a finding in a long text stands on its own line. */
function findLines(sql: string, { source, start, end }: Place): MappedSql["origins"] {
  const written = source.text.slice(start, end);
  let from = 0;
  return [...sql.matchAll(/\S.*/g)].flatMap((line) => {
    const found = written.indexOf(line[0], from);
    if (found < 0) return [];
    from = found + line[0].length;
    return { sql: matchSpan(line), file: { start: start + found, end: start + from } };
  });
}

/** Whether a text, with its unknown parts, still reads as one UPDATE or INSERT. Then the values that it copies can be followed. */
function isOneWrite(text: string): boolean {
  const [statement, another] = readStatements(new Source("", text));
  return !another && statement?.node.kind === "write" && statement.node.verb !== "DELETE";
}

const COMMENTS_AND_STRINGS = /'(?:[^'\\]|\\.)*'|(?:--\s|#).*|\/\*(?!!)[\s\S]*?\*\//g;

/** InnoDB's limit for one table. */
const MOST_COLUMNS = 1017;

const DATA = { insert: "INSERT INTO # VALUES (…)", update: "UPDATE # SET …", delete: "DELETE FROM # WHERE …" };

/** Sends what a framework would send, from the place in the migration that asks for it. */
export class Sender {
  readonly schema: Inspector;
  isSilent = false;
  /** How many operations have been run, other than data code. */
  sent = 0;
  /** All the SQL that has been sent or reported. */
  readonly texts: string[] = [];
  /** Where builders were made that have yet to send their statements. */
  readonly unkept = new Set<Site>();
  private readonly guarded: GuardedTables;
  /** The calls under way that stand in the migration's own file. */
  private callers: readonly Place[] = [];
  private spelling: Spelling | undefined;
  private held: [Site, Unread][] | undefined;

  constructor(
    private readonly file: Place,
    schema: SchemaView,
    private readonly perform: Perform,
    private readonly flow: Conditions,
  ) {
    this.schema = new Inspector(schema);
    this.guarded = new GuardedTables(this.schema, flow);
  }

  get site(): Site {
    const { callers, spelling } = this;
    return { at: callers.at(-1) ?? this.file, callers, spelling, conditional: this.flow.isConditional };
  }

  /** Advice on what `work` sends is written this way. */
  spelled(spelling: Spelling, work: () => void): void {
    const outer = this.spelling;
    this.spelling = spelling;
    try {
      work();
    } finally {
      this.spelling = outer;
    }
  }

  /** Runs a call. If it needs a value that is not known, it is reported, and the rest of the file goes on. */
  during<Given>(at: Place, work: (site: Site) => Given): Given | undefined {
    return this.attempt(at.source === this.file.source ? [...this.callers, at] : this.callers, work);
  }

  /** A builder is made here that sends nothing until it is awaited. Gives what to call when it is, or surely never will be. */
  promise(): () => void {
    const { site } = this;
    if (!this.isSilent) this.unkept.add(site);
    return () => this.unkept.delete(site);
  }

  /** Runs what an earlier call put off. */
  resume<Given>({ callers, conditional }: Site, work: () => Given): Given | undefined {
    if (!conditional) return this.attempt(callers, work);
    this.flow.perhaps(() => void this.attempt(callers, work));
    return undefined;
  }

  /** Puts `work` off. It will run as if from here. */
  postpone<Given>(work: () => Given, site = this.site): () => Given | undefined {
    return () => this.resume(site, work);
  }

  private attempt<Given>(callers: readonly Place[], work: (site: Site) => Given): Given | undefined {
    const outer = this.callers;
    this.callers = callers;
    try {
      return this.tolerate(() => work(this.site));
    } finally {
      this.callers = outer;
    }
  }

  /** Gives undefined, and reports it, if `work` needs a value that is not known. */
  tolerate<Given>(work: () => Given): Given | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotKnown)) throw error;
      this.unread({ cause: "call", detail: error.message, onlyTable: error.onlyTable });
      return undefined;
    }
  }

  /** Runs the description of one table. What cannot be read in it casts doubt on that table alone, once it exists. */
  about(table: string, work: () => void): void {
    const outer = this.held;
    const held: typeof outer = [];
    this.held = held;
    try {
      this.tolerate(work);
    } finally {
      this.held = outer;
      for (const [site, unread] of held)
        this.unread({ ...unread, mentions: `${table} ${unread.mentions ?? ""}` }, site);
    }
  }

  /** Runs an imported file's top level, which is no part of the migration. */
  silently(work: () => void): void {
    const { isSilent } = this;
    this.isSilent = true;
    try {
      work();
    } finally {
      this.isSilent = isSilent;
    }
  }

  run(operation: Operation, site = this.site): void {
    if (this.isSilent) return;
    if (operation.kind !== "data" && ++this.sent === LIMITS.codeStatements)
      throw new PastLimit(`it sends more than ${count(LIMITS.codeStatements, "statement")}`);
    this.perform(operation, site);
  }

  unread(given: Unread, site = this.site): void {
    const { at } = site;
    const unread = { ...given, mentions: given.onlyTable ?? given.mentions };
    if (this.held) this.held.push([site, unread]);
    else this.run({ kind: "unread", at, identity: at.source.slice(at).replace(/[\s'";,]/g, ""), ...unread }, site);
  }

  private emit(sql: MappedSql, asked: Site): void {
    const site = sql.text.includes(OPEN_PREFIX) ? { ...asked, note: spaced(asked.note, OPEN_PREFIX_NOTE) } : asked;
    this.texts.push(sql.text);
    const standing = site.conditional ? this.guarded.judge(sql.text) : "as it is";
    if (standing === "rival")
      this.unread(
        { cause: "call", detail: "it is for a table that no migration made, and another branch creates that table" },
        site,
      );
    else if (standing !== "void")
      this.run(
        { kind: "generated", at: site.at, identity: sql.text, sql },
        standing === "sure" ? { ...site, conditional: false } : site,
      );
    this.limitWidth(sql.text);
  }

  /** Each statement costs by its table's width, so a loop that keeps adding columns is stopped where MySQL stops it. */
  private limitWidth(sql: string): void {
    const table = /^\s*ALTER\s+TABLE\s+(\S+)/i.exec(sql)?.[1]?.replaceAll("`", "");
    if (table && this.schema.table(table).columns.length > MOST_COLUMNS)
      throw new PastLimit(`it gives ${code(table)} more than ${count(MOST_COLUMNS, "column")}`);
  }

  send(text: string, note?: string): void {
    const { site } = this;
    this.emit({ text, origins: findLines(text, site.at) }, { ...site, note });
  }

  /** Sends SQL that the author wrote. One with unknown parts passes if its start makes it a read or write of rows. */
  raw(text: string): void {
    if (text.includes(HOLE)) this.sendPartlyKnown(text);
    else this.send(text);
  }

  private sendPartlyKnown(text: string): void {
    const [start = "", ...later] = text
      .replace(COMMENTS_AND_STRINGS, (found) => (found.startsWith("'") ? "''" : " "))
      .split(";");
    const known = text.replace(/^(\s|--.*|\/\*[^!].*?\*\/)*/, "").split(HOLE)[0] ?? "";
    const write = findWrite(known);
    const isData = (part: string): boolean =>
      !part.trim() || harmlessWhateverFollows(part) || /^\s*(WITH|SET\s+(@|FOREIGN_KEY))/i.test(part);
    this.texts.push(text);
    if (!start.trim() || ![start, ...later].every(isData))
      this.unread({ cause: "dynamic", detail: "", mentions: text });
    else if (isOneWrite(text)) this.send(text);
    else if (write?.tables[0])
      this.write(
        write.verb === "UPDATE" ? "update" : write.verb === "DELETE" ? "delete" : "insert",
        write.tables[0].name,
      );
  }

  /** Rows matter only where the binlog is off, so which ones is left open. A table that is no text is not known. */
  write(verb: keyof typeof DATA, table: unknown): void {
    this.send(DATA[verb].replace("#", () => tableSql(typeof table === "string" ? table : HOLE)));
  }

  /** An UPDATE. The columns that are set to SQL are spelled out, so that what they copy can be followed. */
  update(table: unknown, computed: ReadonlyMap<string, string>): void {
    const assignments = [...computed].map(([column, sql]) => `${tableSql(column)} = ${sql}`);
    const sql = typeof table === "string" && `UPDATE ${tableSql(table)} SET ${assignments.join(", ")}`;
    if (sql && assignments.length > 0 && isOneWrite(sql)) this.send(sql);
    else this.write("update", table);
  }

  /** Code that is not followed may read and write rows from here. */
  runDataCode(): void {
    this.run({ kind: "data", at: this.file, identity: "" });
  }

  private list(head: string, pieces: readonly SqlPiece[], tail: string, site: Site): void {
    const parts = pieces.map(({ sql, site: { at } }) => ({ sql, at }));
    this.emit(listSql(head, parts, tail), site);
  }

  piece(sql: string, note?: string): SqlPiece {
    return { sql, site: { ...this.site, note } };
  }

  createTable(table: string, elements: readonly (SqlPiece | string)[], options = "", isGuarded = false): void {
    const pieces = elements.map((element) => (typeof element === "string" ? this.piece(element) : element));
    const head = `CREATE TABLE ${isGuarded ? "IF NOT EXISTS " : ""}${tableSql(table)} (`;
    if (pieces.length > 0) this.list(head, pieces, `) ${options}`.trimEnd(), this.site);
  }

  /** One ALTER TABLE. A clause that only may be asked for gets one of its own, so that it hides no other. */
  alter(table: string, clauses: string | readonly (SqlPiece | string)[], note?: string): void {
    const pieces = [clauses].flat().map((clause) => (typeof clause === "string" ? this.piece(clause) : clause));
    const isApart = ({ site }: SqlPiece): boolean => site.conditional && !this.flow.isConditional;
    const together = pieces.filter((piece) => !isApart(piece));
    for (const group of [together, ...pieces.filter(isApart).map((piece) => [piece])]) {
      const [first] = group;
      if (!first) continue;
      const places = group.map(({ site }) => site.at);
      const at = {
        source: this.file.source,
        start: Math.min(...places.map(({ start }) => start)),
        end: Math.max(...places.map(({ end }) => end)),
      };
      const notes = unique([note, ...group.map(({ site }) => site.note)]).filter(Boolean);
      this.list(`ALTER TABLE ${tableSql(table)} `, group, "", {
        ...first.site,
        at,
        conditional: first.site.conditional || this.flow.isConditional,
        note: notes.join(" ") || undefined,
      });
    }
  }

  /** MySQL drops no column that has a foreign key, so some tools drop that first. */
  dropForeignKeysOn(table: string, column: string): void {
    for (const { name } of this.schema.foreignKeysOn(table, column)) this.alter(table, CLAUSE.dropForeignKey(name));
  }

  dropTable(table: string, isGuarded = false, note?: string): void {
    this.send(`DROP TABLE ${isGuarded ? "IF EXISTS " : ""}${tableSql(table)}`, note);
  }

  renameTable(from: string, to: string, note?: string): void {
    this.send(`RENAME TABLE ${tableSql(from)} TO ${tableSql(to)}`, note);
  }

  createIndex(table: string, key: KeySpec): void {
    this.send(createIndexSql(table, key));
  }

  dropIndex(table: string, name: string): void {
    this.send(`DROP INDEX ${backquote(name)} ON ${tableSql(table)}`);
  }

  truncate(table: string): void {
    this.send(`TRUNCATE TABLE ${tableSql(table)}`);
  }

  /** Runs `work` if a question's answer is yes, and perhaps if it is not known. */
  when(truth: Answer, work: () => void): void {
    if (truth) work();
    else if (truth === undefined) this.flow.perhaps(() => void work());
  }

  unless(truth: Answer, work: () => void): void {
    this.when(not(truth), work);
  }

  /** A rename by a tool that restates the column. Where its definition is not known, the effect is that of a plain rename. */
  renameColumn(table: string, from: string, to: string, keep = (column: ColumnSpec) => column): void {
    const column = this.schema.column(table, from);
    this.alter(
      table,
      column && !column.doubtful
        ? CLAUSE.change(from, { ...keep(restated(column)), name: to })
        : CLAUSE.rename(from, to),
    );
  }
}
