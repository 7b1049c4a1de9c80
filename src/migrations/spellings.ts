import { type Spelling, terminated } from "../replay/spelling.js";

// How advice is written in each tool. `…` stands for what the author's line holds already.

/** JSON's strings are JavaScript's and Python's too. */
export const quoted = (text: string): string => JSON.stringify(text);

const rubyString = (text: string): string => quoted(text).replace(/#(?=[{$@])/g, "\\#");
const phpString = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
const camelCase = (name: string): string => name.replace(/(?<=[^_])_+(.)/g, (_, next: string) => next.toUpperCase());

const callEach =
  (language: string, call: (sql: string) => string): NonNullable<Spelling["migration"]> =>
  (statements) => ({ language, code: statements.map(call).join("\n") });

const modelLine =
  (language: string, line: (field: string, column: string) => string): NonNullable<Spelling["keepColumn"]> =>
  ({ name }, field) => ({ language, code: line(field, name) });

export const RAILS: Spelling = {
  migration: callEach("ruby", (sql) => `execute ${rubyString(sql)}`),
  keepColumn: modelLine("ruby", (field, column) => `alias_attribute :${field}, :${column}`),
  // A running application remembers the table's columns, and goes on naming them.
  ignore: (columns) => `self.ignored_columns += [${columns.map(rubyString).join(", ")}]`,
};

export const LARAVEL: Spelling = {
  // `DB::statement` would take a question mark in a comment for a parameter.
  migration: callEach("php", (sql) => `DB::unprepared(${phpString(sql)});`),
  keepColumn: modelLine("php", (field, column) =>
    [
      `protected function ${camelCase(field)}(): Attribute`,
      "{",
      "    return Attribute::make(",
      `        get: fn ($value, $attributes) => $attributes['${column}'],`,
      `        set: fn ($value) => ['${column}' => $value],`,
      "    );",
      "}",
    ].join("\n"),
  ),
};

export const KNEX: Spelling = {
  migration: callEach("js", (sql) => `await knex.raw(${quoted(sql)});`),
  placement: "It goes in an `async` function, and after a table's callback rather than inside it.",
};

export const SEQUELIZE: Spelling = {
  migration: callEach("js", (sql) => `await queryInterface.sequelize.query(${quoted(sql)});`),
  keepColumn: modelLine("js", (field, column) => `${field}: { field: "${column}", … },`),
};

export const TYPEORM: Spelling = {
  migration: callEach("ts", (sql) => `await queryRunner.query(${quoted(sql)});`),
  keepColumn: modelLine("ts", (field, column) => `@Column({ name: "${column}", … })\n${field}: …;`),
};

export const MIKRO_ORM: Spelling = {
  migration: callEach("ts", (sql) => `this.addSql(${quoted(sql)});`),
  keepColumn: modelLine("ts", (field, column) => `@Property({ fieldName: "${column}", … })\n${camelCase(field)}!: …;`),
};

export const ALEMBIC: Spelling = {
  // SQLAlchemy takes `:word` for a parameter.
  migration: callEach("python", (sql) => `op.execute(${quoted(sql.replace(/(?<![:\w]):(?=\w)/g, "\\:"))})`),
  keepColumn: modelLine("python", (field, column) => `${field} = Column("${column}", …)`),
};

export const PRISMA: Spelling = {
  keepColumn: modelLine("prisma", (field, column) => `${field} … @map("${column}")`),
};

/** Drizzle splits on this text wherever it stands. To MySQL it is no comment. */
export const BREAKPOINT = "--> statement-breakpoint";

export const DRIZZLE: Spelling = {
  migration: (statements) => ({ language: "sql", code: terminated(statements, `${BREAKPOINT}\n`) }),
  keepColumn: ({ name, type, attributes }, field) => ({
    language: "ts",
    code: `${field}: ${attributes.isBoolean ? "boolean" : type.name.replace("enum", "mysqlEnum")}("${name}", …),`,
  }),
};

const xmlText = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const LIQUIBASE = {
  xml: callEach("xml", (sql) => `<sql>${xmlText(sql)}</sql>`),
  json: (statements: readonly string[]) => ({
    language: "json",
    code: statements.map((sql) => `{ "sql": { "sql": ${quoted(sql)} } }`).join(",\n"),
  }),
  yaml: callEach("yaml", (sql) => `- sql:\n    sql: ${quoted(sql)}`),
};

export const liquibaseSpelling = (changelog: string): Spelling => ({
  migration: LIQUIBASE[/\.xml$/i.test(changelog) ? "xml" : /\.json$/i.test(changelog) ? "json" : "yaml"],
});
