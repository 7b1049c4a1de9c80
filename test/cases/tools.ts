// Each tool as its own source does it. A comment names the source. The expectations are model-labelled.
const config = (more = "", format = "") => ({
  ".github/syncguard.yml": `migrations:\n  - path: db\n    database: shop\n${format && `    format: ${format}\n`}${more}\n`,
});
const DECLARED = "polardb-search:\n  views: []";
const tableNamed = (name) =>
  `CREATE TABLE ${name} (id BIGINT PRIMARY KEY, nick VARCHAR(40), tier INT, region INT, KEY by_tier (tier));\n`;
const TABLE = tableNamed("members");
const VIEW = "CREATE SEARCH VIEW members_v1 AS SELECT id, nick FROM members;\n";
const BREAK = "ALTER TABLE members RENAME COLUMN nick TO handle;\n";
const RETIRE = "DROP SEARCH VIEW members_v1;\n";
const OTHER = "CREATE TABLE notes (id INT PRIMARY KEY);\nCREATE SEARCH VIEW notes_v1 AS SELECT id FROM notes;\n";
const HELPER =
  "DELIMITER //\nCREATE PROCEDURE add_badge() BEGIN ALTER TABLE members ADD badge INT; END//\nDELIMITER ;\n";
const dropKey = (name) => `ALTER TABLE ${name} DROP PRIMARY KEY;`;

const task = (top, instance = "", { mode = "all", table = "members" } = {}) => ({
  ...config("targets: [tidb-dm]\ntidb-dm:\n  tasks: [dm/task.yaml]"),
  "db/V1__init.sql": tableNamed(table),
  "dm/task.yaml": `name: copy\ntask-mode: ${mode}\ntarget-database: { host: tidb.example, port: 4000, user: dm }\nmysql-instances:\n  - source-id: src-1\n    ${instance}\n${top}\n`,
});
const list = (body, options) => task(`block-allow-list:\n  l:\n    ${body}`, "block-allow-list: l", options);
const only = (name) => list(`do-tables:\n      - db-name: shop\n        tbl-name: ${name}`, { table: `\`${name}\`` });
const bySql = (pattern, action) =>
  task(
    `filters:\n  f:\n    schema-pattern: "*"\n    sql-pattern: ['${pattern}']\n    action: ${action}`,
    "filter-rules: [f]",
  );
const one = (files, change, want) => ({ files, cases: [[change, want]] });
const PAUSES = { dm: "disrupted", exit: 1 };
const BREAKS = { search: "disrupted", exit: 1 };
const PASSES = { search: "normal", exit: 0 };

const goose = (sql) => `-- +goose Up\n${sql}`;
const dbmate = (sql) => `-- migrate:up\n${sql}\n-- migrate:down\n`;
const sqlMigrate = (sql) => `-- +migrate Up\n${sql}`;
const HEADER = "--liquibase formatted sql\n";
const changelog = (text) => ({ "db/002_next.sql": HEADER + text });
const atlas = (text) => ({ "db/20250101000000_next.sql": text });

export default [
  // ---- TiDB DM
  {
    files: task(
      'expression-filter:\n  e:\n    schema: shop\n    table: members\n    insert-value-expr: "region = 7"',
      "expression-filters: [e]",
    ),
    cases: [
      // pingcap/tiflow dm/syncer/expr_filter_group.go: an expression with an unknown column filters nothing.
      ["ALTER TABLE members RENAME COLUMN region TO zone;", PAUSES],
    ],
  },
  // pingcap/tiflow dm/syncer/syncer.go (generateExtendColumn): extracted values go last in the row, so a new last column swaps with them (inferred).
  one(
    task(
      'routes:\n  r:\n    schema-pattern: shop\n    table-pattern: members\n    target-schema: shop\n    target-table: members\n    extract-source:\n      source-regexp: "src-(.*)"\n      target-column: origin',
      "route-rules: [r]",
    ),
    "ALTER TABLE members ADD badge INT;",
    { level: ["error", "warning"] },
  ),
  // go-yaml/yaml decode.go (v2.4.0): a string field gets the scalar as written, so this is not 202401.
  one(only("2024_01"), dropKey("`2024_01`"), PAUSES),
  // go-yaml/yaml decode.go: nor this a boolean.
  one(only("no"), dropKey("`no`"), PAUSES),
  // go-yaml/yaml decode.go: a rule's key is read as written too.
  one(task("block-allow-list:\n  01:\n    do-dbs: [shop]", 'block-allow-list: "01"'), dropKey("members"), PAUSES),
  // pingcap/tiflow pkg/binlog-filter/filter.go (Valid): Go has no look-ahead, so DM discards the filter.
  one(bySql("ALTER\\s+TABLE\\s+(?!orders)\\S+\\s+FORCE", "Ignore"), "ALTER TABLE members FORCE;", PAUSES),
  // pingcap/tiflow pkg/binlog-filter/filter.go: Go takes a flag anywhere, so DM keeps the filter.
  one(bySql("^(?i)ALTER\\s+TABLE\\s+\\S+\\s+FORCE", "Ignore"), "ALTER TABLE members FORCE;", {
    dm: "skipped",
    exit: 0,
  }),
  // pingcap/tiflow pkg/binlog-filter/filter.go: Go knows every POSIX class.
  one(bySql("TRUNCATE[[:blank:]]+members", "Error"), "TRUNCATE members;", PAUSES),
  // pingcap/tidb pkg/util/filter/filter.go (initOneRegex): a flag after the anchor is valid.
  one(list("do-dbs: ['~^(?i)shop$']"), dropKey("members"), PAUSES),
  // pingcap/tidb pkg/util/table-filter/compat.go (ToLower): the pattern's text is lower-cased, so \S is \s and the table is copied.
  one(
    list("ignore-tables: [{ db-name: shop, tbl-name: '~^tmp_\\S+$' }]", { table: "tmp_members" }),
    dropKey("tmp_members"),
    PAUSES,
  ),
  // pingcap/tidb pkg/util/table-rule-selector/trie_selector.go (Match): every schema rule comes before any table rule.
  one(
    task(
      'filters:\n  quiet: { schema-pattern: "*", table-pattern: "*", events: [drop index], action: Ignore }\n  guard: { schema-pattern: shop, events: [incompatible ddl changes], action: Error }',
      "filter-rules: [quiet, guard]",
    ),
    "ALTER TABLE members DROP INDEX by_tier;",
    PAUSES,
  ),
  // flyway/flyway flyway-core/.../parser/PlaceholderReplacingReader.java: DM sees the replaced name, which the list may hold.
  one(
    list('do-tables: [{ db-name: shop, tbl-name: "app_*" }]', { table: "${prefix}members" }),
    dropKey("${prefix}members"),
    { dm: ["disrupted", "unchecked"], exit: 1 },
  ),
  // pingcap/tiflow dm/syncer/ddl.go (routes name the merged table): the recovery must not empty every shard's rows.
  one(
    task(
      'routes:\n  r: { schema-pattern: shop, table-pattern: "members_*", target-schema: copy, target-table: members }\nfilters:\n  f: { schema-pattern: shop, table-pattern: "members_*", events: [truncate table], action: Error }',
      "route-rules: [r]\n    filter-rules: [f]",
      { table: "members_01" },
    ),
    "TRUNCATE members_01;",
    { notInRunbook: "TRUNCATE TABLE copy.members;" },
  ),
  // pingcap/tiflow dm/config/helper.go (HasSync): a full task reads no binlog.
  one(task("", "", { mode: "full" }), dropKey("members"), { exit: 0 }),
  // go-yaml/yaml scannerc.go: a comment needs no space before it after a bracket.
  one(list('do-dbs: ["shop"]# the only one'), dropKey("members"), PAUSES),
  // go-yaml/yaml scannerc.go: indentation does not count inside brackets.
  one(list('do-dbs: [\n    "shop"\n    ]'), dropKey("members"), PAUSES),
  // go-yaml/yaml yaml.go (unmarshal): only the first document is read.
  one(task("---"), dropKey("members"), PAUSES),
  // pingcap/tiflow dm/config/task.go (adjust): an empty block-allow-list gives way to black-white-list.
  one(
    task("block-allow-list: {}\nblack-white-list:\n  l:\n    do-dbs: [shop]", "block-allow-list: l"),
    dropKey("members"),
    PAUSES,
  ),
  // pingcap/tiflow dm/tests/*/conf: source files stand beside task files.
  one(
    {
      ...task(""),
      ...config("targets: [tidb-dm]\ntidb-dm:\n  tasks: [dm]"),
      "dm/source.yaml": "source-id: src-1\nfrom:\n  host: mysql.example\n",
    },
    dropKey("members"),
    PAUSES,
  ),

  // ---- dbmate, golang-migrate, goose, sql-migrate, Pop, Prisma
  // amacneil/dbmate pkg/dbmate/migration.go: the marker is sent with the first statement, which DM then does not skip.
  one(
    { ...config("targets: [tidb-dm]"), "db/1_init.sql": dbmate(TABLE) },
    { "db/2_next.sql": dbmate("DROP TRIGGER IF EXISTS members_audit;") },
    PAUSES,
  ),
  // golang-migrate/migrate database/mysql/mysql.go (Run): the file is sent as it is, comments included.
  one(
    { ...config("targets: [tidb-dm]"), "db/1_init.up.sql": TABLE },
    { "db/2_next.up.sql": "-- no longer needed\nDROP TRIGGER IF EXISTS members_audit;" },
    PAUSES,
  ),
  // pressly/goose internal/sqlparser/parser.go: comment lines before a statement are dropped, so there is nothing to warn of.
  one(
    { ...config("targets: [tidb-dm]"), "db/1_init.sql": goose(TABLE) },
    { "db/2_next.sql": goose("-- no longer needed\nDROP TRIGGER IF EXISTS members_audit;") },
    { dm: "skipped", level: ["notice", "none"] },
  ),
  // pressly/goose internal/sqlparser/parser.go: ENVSUB also replaces a variable without braces.
  one(
    { ...config(DECLARED), "db/1_init.sql": goose(TABLE + VIEW) },
    { "db/2_next.sql": goose("-- +goose ENVSUB ON\nTRUNCATE $APP_DB.members;\n") },
    BREAKS,
  ),
  // pressly/goose migrate.go (collectMigrationsFS): a subfolder is not read, so the view was never dropped.
  one(
    { ...config(DECLARED, "goose"), "db/1_init.sql": goose(TABLE + VIEW), "db/drafts/2_retire.sql": goose(RETIRE) },
    { "db/3_next.sql": goose(BREAK) },
    BREAKS,
  ),
  // flyway/flyway flyway-core/.../scanner/filesystem/FileSystemScanner.java: Flyway passes over hidden folders.
  one({ ...config(DECLARED), "db/V1__init.sql": TABLE + VIEW, "db/.drafts/V5__retire.sql": RETIRE }, BREAK, BREAKS),
  {
    files: {
      "db/1_init.sql": sqlMigrate(TABLE + VIEW),
      "db/2_badge.sql": sqlMigrate("ALTER TABLE members ADD badge INT;"),
    },
    cases: [
      // rubenv/sql-migrate migrate.go (findMigrations): every .sql file is a forward step, whatever its name.
      [{ "db/2_badge_revert.sql": sqlMigrate(BREAK) }, BREAKS],
      // rubenv/sql-migrate sqlparse/sqlparse.go (parseCommand): "Down;" is no command, so what follows runs on the way up.
      [{ "db/3_next.sql": sqlMigrate(`ALTER TABLE members ADD rank_no INT;\n-- +migrate Down;\n${BREAK}`) }, BREAKS],
    ],
  },
  // gobuffalo/pop file_migrator.go: Pop walks subfolders, so this view exists.
  one(
    {
      ...config(DECLARED, "pop"),
      "db/20240101000000_init.up.sql": TABLE + OTHER,
      "db/search/20240102000000_view.up.sql": VIEW,
    },
    { "db/20250101000000_next.up.sql": BREAK },
    BREAKS,
  ),
  // gobuffalo/pop migration_info.go (Less): versions are compared as text, so the long one runs first.
  one(
    {
      ...config(DECLARED, "pop"),
      "db/20180101000000_init.up.sql": TABLE + OTHER,
      "db/20190101000000000001_view.up.sql": VIEW,
    },
    { "db/20250101000000_next.up.sql": BREAK },
    BREAKS,
  ),
  // amacneil/dbmate pkg/dbmate/db.go (FindMigrations): file names are compared as text, so 10 runs before 9.
  one(
    { ...config(DECLARED), "db/0_init.sql": dbmate(TABLE + OTHER), "db/10_view.sql": dbmate(VIEW) },
    { "db/9_next.sql": dbmate(BREAK) },
    BREAKS,
  ),

  // ---- Flyway
  // flyway/flyway flyway-core/.../command/DbMigrate.java: beforeMigrate runs before the versioned files.
  one({ "db/V1__init.sql": TABLE + VIEW, "db/beforeMigrate.sql": HELPER }, "CALL add_badge();", PASSES),
  // flyway/flyway flyway-core/.../command/DbMigrate.java: beforeEachMigrate runs on the migration's own connection.
  one(
    { ...task(""), "db/beforeEachMigrate.sql": "SET sql_log_bin = 0;" },
    "ALTER TABLE members ADD badge INT;",
    PAUSES,
  ),
  // flyway/flyway flyway-core/.../resolver/ResolvedMigrationComparator.java: repeatables sort by description, where _ is a space.
  one(
    { "db/V1__init.sql": TABLE + VIEW, "db/R__helpers_base.sql": HELPER },
    { "db/R__helpers2.sql": "CALL add_badge();" },
    PASSES,
  ),
  // flyway/flyway flyway-database/flyway-mysql/.../MySQLParser.java (handleKeyword): the delimiter may stand on the next line.
  one({ "db/V1__init.sql": TABLE + VIEW }, "DELIMITER\n//\nALTER TABLE members ADD badge INT//\n", PASSES),

  // ---- Atlas
  {
    files: { "db/atlas.sum": "h1:x\n", "db/20240101000000_init.sql": TABLE + VIEW },
    cases: [
      // ariga/atlas sql/migrate/lex.go (init): the first line may set the delimiter.
      [
        atlas("-- atlas:delimiter //\n\nALTER TABLE members ADD badge INT//\nALTER TABLE members ADD medal INT//\n"),
        PASSES,
      ],
      // ariga/atlas sql/migrate/lex.go (setDelim): it may be an empty line.
      [
        atlas(
          "-- atlas:delimiter \\n\\n\n\nCREATE PROCEDURE ping()\nBEGIN\n  SELECT 1;\nEND\n\nALTER TABLE members ADD badge INT\n",
        ),
        PASSES,
      ],
      // atlasgo.io/versioned/checks (named in ariga/atlas sql/migrate/migrate.go): the down.sql part of an archive is the way back.
      [
        atlas(
          "-- atlas:txtar\n\n-- migration.sql --\nALTER TABLE members ADD badge INT;\n\n-- down.sql --\nTRUNCATE members;\n",
        ),
        PASSES,
      ],
    ],
  },
  // ariga/atlas sql/migrate/migrate.go (Pending): a database that has run earlier files passes over a checkpoint.
  one(
    {
      ...config("targets: [tidb-dm]"),
      "db/atlas.sum": "h1:x\n",
      "db/20240101000000_init.sql": "CREATE TABLE spots (id INT PRIMARY KEY, place POINT);",
    },
    {
      "db/20250101000000_checkpoint.sql":
        "-- atlas:checkpoint\n\nCREATE TABLE spots (id INT PRIMARY KEY, place POINT);\n",
    },
    { exit: 0, empty: true },
  ),

  // ---- Liquibase (paths are below liquibase-standard/src/main/java/liquibase)
  {
    files: { ...config(DECLARED), "db/001_init.sql": `${HEADER}--changeset a:1\n${TABLE}${VIEW}` },
    cases: [
      // liquibase/liquibase parser/AbstractFormattedChangeLogParser.java (handleDbms): properties are replaced in dbms.
      [changelog(`--property name:engine value:mysql\n--changeset a:2 dbms:\${engine}\n${BREAK}`), BREAKS],
      // liquibase/liquibase util/StringUtil.java (isDelimiter): a slash that starts a line ends a statement by default.
      [changelog("--changeset a:2\nCREATE PROCEDURE ping() BEGIN SELECT 1; END\n/\n"), PASSES],
      // liquibase/liquibase util/StringUtil.java: so does GO.
      [
        changelog("--changeset a:2\nALTER TABLE members ADD badge INT\nGO\nALTER TABLE members ADD medal INT\nGO\n"),
        PASSES,
      ],
      // liquibase/liquibase util/StringUtil.java: endDelimiter ignores case.
      [changelog("--changeset a:2 endDelimiter:GO\nALTER TABLE members ADD badge INT\ngo\n"), PASSES],
      // liquibase/liquibase parser/AbstractFormattedChangeLogParser.java (IGNORE_REGEX): the changeset does not run.
      [changelog(`--changeset a:2 ignore:true\n${BREAK}`), { exit: 0, empty: true }],
      // liquibase/liquibase parser/AbstractFormattedChangeLogParser.java (IGNORE_LINES_REGEX): these lines do not run.
      [
        changelog(
          `--changeset a:2\nALTER TABLE members ADD badge INT;\n--ignoreLines:start\n${BREAK}--ignoreLines:end\n`,
        ),
        PASSES,
      ],
      // liquibase/liquibase parser/AbstractFormattedChangeLogParser.java (FIRST_LINE_REGEX): the header takes any spacing.
      [
        { "db/002_next.sql": `-- liquibase  formatted sql\n--changeset a:2 dbms:postgresql\n${BREAK}` },
        { exit: 0, empty: true },
      ],
    ],
  },
  // liquibase/liquibase changelog/DatabaseChangeLog.java (getStandardChangeLogComparator): includeAll sorts paths as text.
  one(
    {
      ...config(DECLARED),
      "db/changelog-master.xml":
        '<databaseChangeLog><includeAll path="sql" relativeToChangelogFile="true"/></databaseChangeLog>',
      "db/sql/0_init.sql": `${HEADER}--changeset a:1\n${TABLE}${OTHER}`,
      "db/sql/10_view.sql": `${HEADER}--changeset a:2\n${VIEW}`,
    },
    { "db/sql/9_next.sql": `${HEADER}--changeset a:3\n${BREAK}` },
    BREAKS,
  ),

  // ---- PolarDB
  // apache/flink-cdc docs/content/docs/connectors/flink-sources/mysql-cdc.md: table-name is a regular expression (inferred for PolarDB).
  one(
    {
      ...config(DECLARED),
      "db/V1__init.sql": `${tableNamed("members_01")}CALL dbms_etl.sync_by_sql("search", "CREATE TEMPORARY TABLE src (id BIGINT, nick STRING) WITH ('connector'='mysql','database-name'='shop','table-name'='members_[0-9]+'); CREATE TEMPORARY TABLE dst (id BIGINT, nick STRING) WITH ('connector'='opensearch','index'='people'); INSERT INTO dst SELECT * FROM src;");`,
    },
    "TRUNCATE members_01;",
    BREAKS,
  ),
];
