import { basename } from "../repo/paths.js";

const LANGUAGES: Record<string, string> = {
  cjs: "JavaScript",
  cs: "C#",
  exs: "Elixir",
  fizz: "Fizz",
  go: "Go",
  groovy: "Groovy",
  java: "Java",
  js: "JavaScript",
  json: "JSON",
  kt: "Kotlin",
  mjs: "JavaScript",
  php: "PHP",
  py: "Python",
  rb: "Ruby",
  rs: "Rust",
  scala: "Scala",
  sh: "shell script",
  ts: "TypeScript",
  xml: "XML",
  yaml: "YAML",
  yml: "YAML",
};

export const isSql = (path: string): boolean => /\.(sql|ddl|mysql)$/i.test(path);

/** The language that a file would be a migration in, going by its extension. */
export function languageOf(path: string): string | undefined {
  if (/\.sql\.(j2|jinja2?|tmpl|tpl|template|erb|ftl|mustache)$/i.test(path)) return "a template language";
  if (/(_test\.go|\.(test|spec|d)\.[jt]s|\.Designer\.cs)$/.test(path)) return undefined;
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return Object.hasOwn(LANGUAGES, extension) ? LANGUAGES[extension] : undefined;
}

/** Numbered JSON files are snapshots that tools keep beside migrations. */
export const isNamedLikeCode = (path: string): boolean =>
  languageOf(path) !== undefined &&
  /^([VUmb]?\d|R__|Version\d)|\.sql\.\w+$/.test(basename(path)) &&
  !path.endsWith(".json");

/** What Liquibase, Alembic, goose, Flyway, Doctrine, Laravel, TypeORM and Knex ask of a migration. */
export const readsLikeMigration = (text: string): boolean =>
  /\bchangeSet\b|^down_revision\b|\bgoose\.Add\w*Migration|\b(Base)?JavaMigration\b|extends (Abstract)?Migration\b|\bMigrationInterface\b|\bexports\.up\b/m.test(
    text,
  );

const OTHER_DIALECT =
  /^(db[_-])?(sqlite3?|postgres(ql)?|pgsql|pg|cockroach(db)?|mssql|sqlserver|oracle|h2|hsqldb|db2|clickhouse)$/i;

export const isOtherDialect = (word: string): boolean => OTHER_DIALECT.test(word);

export const isInOtherDialectFolder = (name: string): boolean =>
  name.includes("/") && name.split("/").slice(0, -1).some(isOtherDialect);
