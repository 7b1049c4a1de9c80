import type { Source } from "../base/source.js";
import type { Qualify } from "../schema/change.js";
import type { Assignment } from "../sql/ast.js";
import { defaultSqlMode } from "../sql/lexer.js";
import { hasPlaceholder } from "../sql/names.js";
import { quoteString } from "../sql/print.js";
import { type Token, tokenSpan } from "../sql/token.js";
import { evaluate, type Scope } from "./evaluate.js";
import type { ConnectionSettings } from "./step.js";
import { certainText, either, known, UNKNOWN, type Value } from "./values.js";

/** User variables as `@name`, prepared statements as `prepared name`, and a procedure's own by their bare names. */
export type Variables = Map<string, Value>;

const isOff = (text: string): boolean => /^(0|off|false)$/i.test(text);

/** A connection's variables and settings. */
export class Connection {
  mode = defaultSqlMode();
  variables: Variables = new Map();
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
    this.mode = defaultSqlMode();
    if (!sameDeployment) this.settings = this.initial;
    this.use(this.database);
  }

  use(database: string | undefined): void {
    const resolved = hasPlaceholder(database) ? this.database : database;
    if (resolved !== this.settings.database) this.settings = { ...this.settings, database: resolved };
    this.qualify = (name) => qualifyIn(resolved, name);
  }

  scopeFor(source: Source): Scope {
    return { source, database: this.settings.database, read: (variable) => this.read(variable) };
  }

  private read({ scope, name }: Pick<Assignment, "scope" | "name">): Value | undefined {
    if (scope === "user") return this.variables.get(`@${name}`);
    if (scope === "unqualified") return this.variables.get(name);
    const { settings, mode } = this;
    if (scope === "global") return undefined;
    if (name === "sql_log_bin") return known(settings.logsToBinlog ? "1" : "0");
    if (name === "binlog_format") return known(settings.logsStatements ? "STATEMENT" : "ROW");
    if (name !== "sql_mode") return undefined;
    return known(`${mode.ansiQuotes ? "ANSI_QUOTES" : ""},${mode.noBackslashEscapes ? "NO_BACKSLASH_ESCAPES" : ""}`);
  }

  assign({ scope, name, value: tokens, optional }: Assignment, source: Source): void {
    if (scope === "global") return;
    const value = tokens ? evaluate(tokens, this.scopeFor(source)) : UNKNOWN;
    if (scope === "user" || (scope === "unqualified" && this.variables.has(name))) {
      const key = scope === "user" ? `@${name}` : name;
      this.variables.set(key, optional ? either(value, this.variables.get(key) ?? []) : value);
    } else if (tokens) this.changeSetting(name, value, tokens, source);
  }

  private changeSetting(name: string, value: Value, tokens: Token[], source: Source): void {
    const bareWord =
      tokens.length === 1 && tokens[0]?.kind === "word" && value === UNKNOWN ? tokens[0].text : undefined;
    const texts = bareWord ? [bareWord] : value.map((variant) => variant.text ?? "");
    const may = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
    if (name === "sql_mode") {
      this.mode.ansiQuotes = may(/\bANSI(_QUOTES)?\b/i);
      this.mode.noBackslashEscapes = may(/\bNO_BACKSLASH_ESCAPES\b/i);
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
