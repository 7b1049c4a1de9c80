import { unique } from "../base/collections.js";
import type { Source } from "../base/source.js";
import type { Qualify } from "../schema/change.js";
import type { Assignment } from "../sql/ast.js";
import { defaultSqlMode } from "../sql/lexer.js";
import { hasPlaceholder } from "../sql/names.js";
import { quoteString } from "../sql/print.js";
import { type Token, tokenSpan } from "../sql/token.js";
import { type ExpressionScope, evaluate } from "./evaluate.js";
import type { ConnectionSettings } from "./step.js";
import { certainText, either, known, type TextValue, UNKNOWN_TEXT } from "./values.js";
import { ConnectionVariables } from "./variables.js";

type Variable = Pick<Assignment, "scope" | "name">;

const isOff = (text: string): boolean => /^(0|off|false)$/i.test(text);

/** A connection's variables and settings. */
export class Connection {
  /** The lexer holds it, so it is changed in place. */
  readonly mode = defaultSqlMode();
  readonly variables = new ConnectionVariables();
  /** The routine's own variables that are in scope, and the names under which `variables` holds them. */
  locals: ReadonlyMap<string, string> = new Map();
  /** Variables that a handler in force may set at any moment. */
  unstable: readonly string[] = [];
  settings: ConnectionSettings;
  private readonly initial: ConnectionSettings;

  constructor(private readonly database: string | undefined) {
    this.initial = {
      database,
      logsToBinlog: true,
      logsStatements: false,
      generatesPrimaryKeys: false,
      others: new Map(),
    };
    this.settings = this.initial;
  }

  /** Bound to the database in use now. A placeholder for a database stands for that one too. */
  qualify: Qualify = (name) => qualifyIn(this.database, name);

  /** Migrations of one deployment may share a connection, so switching the binlog off can outlast its file. */
  startFile(sameDeployment: boolean): void {
    Object.assign(this.mode, defaultSqlMode());
    this.variables.startFile();
    if (!sameDeployment) this.settings = this.initial;
    this.use(this.database);
  }

  use(database: string | undefined): void {
    const resolved = hasPlaceholder(database) ? this.database : database;
    if (resolved !== this.settings.database) this.settings = { ...this.settings, database: resolved };
    this.qualify = (name) => qualifyIn(resolved, name);
  }

  /** Runs `work` in a routine's or a prepared statement's own database. */
  inDatabase(database: string | undefined, work: () => void): void {
    const own = this.settings.database;
    this.use(database ?? own);
    work();
    this.use(own);
  }

  scopeFor(source: Source): ExpressionScope {
    return { source, database: this.settings.database, read: (variable) => this.read(variable) };
  }

  /** Undefined for a setting of the server. */
  findKey({ scope, name }: Variable): string | undefined {
    return scope === "user" ? `@${name}` : scope === "unqualified" ? this.locals.get(name) : undefined;
  }

  /** `nesting` tells it from a namesake that it hides. */
  declare(name: string, nesting: number, value: TextValue): void {
    this.locals = new Map(this.locals).set(name, `${nesting} ${name}`);
    this.variables.set(`${nesting} ${name}`, value);
  }

  /** Takes names as they are written. */
  forget(names: Iterable<string>): void {
    for (const name of names) this.variables.set(this.locals.get(name) ?? name, UNKNOWN_TEXT);
  }

  private read(variable: Variable): TextValue | undefined {
    const { scope, name } = variable;
    const key = this.findKey(variable);
    if (scope === "user" || scope === "unqualified")
      return key === undefined || this.unstable.includes(key) ? undefined : this.variables.get(key);
    const { settings, mode } = this;
    if (scope === "global") return undefined;
    if (name === "sql_log_bin") return known(settings.logsToBinlog ? "1" : "0");
    if (name === "binlog_format") return known(settings.logsStatements ? "STATEMENT" : "ROW");
    if (name !== "sql_mode" || mode.isUncertain) return undefined;
    return known(`${mode.ansiQuotes ? "ANSI_QUOTES" : ""},${mode.noBackslashEscapes ? "NO_BACKSLASH_ESCAPES" : ""}`);
  }

  /** `atOnce`: every value is worked out before any is assigned. */
  assign(assignments: readonly Assignment[], source: Source, atOnce: boolean): void {
    const findValue = ({ value }: Assignment): TextValue =>
      value ? evaluate(value, this.scopeFor(source)) : UNKNOWN_TEXT;
    const values = atOnce ? assignments.map(findValue) : [];
    for (const [index, assignment] of assignments.entries()) {
      const { scope, name, value: tokens, optional } = assignment;
      const value = values[index] ?? findValue(assignment);
      const key = this.findKey(assignment);
      if (key) this.variables.set(key, optional ? either(value, this.variables.held(key)) : value);
      else if (tokens && scope !== "global") this.changeSetting(name, value, tokens, source);
    }
  }

  private changeSetting(name: string, value: TextValue, tokens: Token[], source: Source): void {
    const bareWord =
      tokens.length === 1 && tokens[0]?.kind === "word" && value === UNKNOWN_TEXT ? tokens[0].text : undefined;
    const texts = bareWord ? [bareWord] : value.map((variant) => variant.text ?? "");
    const may = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
    if (name === "sql_mode") {
      this.mode.ansiQuotes = may(/\bANSI(_QUOTES)?\b/i);
      const escapes = value
        .filter(({ text }) => text !== null)
        .map(({ text }) => /\bNO_BACKSLASH_ESCAPES\b/i.test(text ?? ""));
      this.mode.noBackslashEscapes = may(/\bNO_BACKSLASH_ESCAPES\b/i);
      this.mode.isUncertain = !bareWord && (unique(escapes).length > 1 || value.some(({ rest }) => rest !== "none"));
    } else if (name === "sql_log_bin") this.settings = { ...this.settings, logsToBinlog: !texts.some(isOff) };
    else if (name === "binlog_format")
      this.settings = { ...this.settings, logsStatements: may(/^(statement|mixed|0|1)$/i) };
    else if (name === "sql_generate_invisible_primary_key")
      this.settings = { ...this.settings, generatesPrimaryKeys: may(/^(1|on)$/i) };
    else {
      const text = tokens[0]?.kind === "variable" ? certainText(value) : undefined;
      const written = typeof text === "string" ? quoteString(text) : source.slice(tokenSpan(tokens));
      const others = new Map(this.settings.others).set(name, written);
      if (may(/^default$/i) || certainText(value) === "") others.delete(name);
      this.settings = { ...this.settings, others };
    }
  }
}

function qualifyIn(current: string | undefined, { database, name }: Parameters<Qualify>[0]): ReturnType<Qualify> {
  return { database: database === undefined || hasPlaceholder(database) ? current : database, name };
}
