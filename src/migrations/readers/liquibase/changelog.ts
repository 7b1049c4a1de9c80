import { errorMessage } from "../../../base/errors.js";
import { bare, Source } from "../../../base/source.js";
import { clip, code, oneLine } from "../../../base/text.js";
import { identities, type Operation, type Perform, sqlOperation } from "../../../replay/operation.js";
import { readText } from "../../../repo/tree.js";
import { quoteIfNeeded } from "../../../sql/print.js";
import { meansMysql } from "../../code/databases.js";
import { Flow } from "../../code/flow.js";
import { NotKnown } from "../../code/values.js";
import { unreadFile } from "../../load.js";
import { perFolder, ToolVersion } from "../../project.js";
import type { ChangeSet, Folder } from "../../reader.js";
import { Sender } from "../../sending/sender.js";
import { fillPlaceholders } from "../../text/placeholders.js";
import { splitAt } from "../../text/split.js";
import { CHANGE_TYPES, Change } from "./changes.js";
import { includesMysql, omittedFor } from "./dbms.js";
import { childrenNamed, type Element, elementIdentity, elementsIn, readChangelog } from "./document.js";
import { findTerminator } from "./formatted-sql.js";
import { changelogsInOrder, locateIncluded } from "./includes.js";
import { passes } from "./preconditions.js";
import { liquibaseSpelling } from "./spelling.js";

const NEWEST = "4.28.0";

/** With no context given, Liquibase runs all. Some projects give the database's name as one. */
function isForMysql({ attributes: { dbms, context, contexts, contextFilter } }: Element): boolean {
  const named = (contextFilter ?? context ?? contexts ?? "").match(/!?\w+/g) ?? [];
  const verdicts = named.map((word) =>
    word.startsWith("!") ? (meansMysql(word.slice(1)) ? false : undefined) : meansMysql(word),
  );
  return includesMysql(dbms) && (verdicts.includes(true) || !verdicts.includes(false));
}

const propertiesIn = (root: Element | undefined): [string, string][] =>
  (root ? childrenNamed(root, "property") : [])
    .filter(isForMysql)
    .flatMap(({ attributes: { name, value } }) => (name && value !== undefined ? [[name, value]] : []));

/** The version, and the properties that a history's changelogs give each other. The first value of each counts. */
const readProject = perFolder(async (folder) => {
  const version = await ToolVersion.find(folder, "Liquibase", NEWEST, [
    ["pom.xml", /(?:liquibase-core<\/artifactId>\s*<version>|<liquibase\.version>)([\d.]+)/],
    ...["build.gradle", "build.gradle.kts"].map((file): [string, RegExp] => [file, /liquibase-core:([\d.]+)/]),
  ]);
  const properties: [string, string][] = [];
  for (const name of await changelogsInOrder(folder)) {
    const text = await readText(folder.tree, name);
    try {
      if (/property\b/.test(text))
        properties.push(
          ...propertiesIn(readChangelog(new Source(name, text))).filter(() => !/global\W+false/.test(text)),
        );
    } catch {
      // The file's own review reports it.
    }
  }
  return { version, properties };
});

function withProperties(element: Element, values: Readonly<Record<string, string>>): Element {
  const fill = (text: string, depth = 0): string =>
    text.replace(/\$\{([^}]+)\}/g, (whole, name: string) =>
      Object.hasOwn(values, name) && depth < 5 ? fill(values[name] ?? "", depth + 1) : whole,
    );
  const attributes = Object.fromEntries(Object.entries(element.attributes).map(([name, value]) => [name, fill(value)]));
  return {
    ...element,
    attributes,
    text: fill(element.text),
    children: element.children.map((child) => withProperties(child, values)),
  };
}

const EDITS: Record<string, (sql: string, attributes: Record<string, string>) => string> = {
  prepend: (sql, { value = "" }) => value + sql,
  append: (sql, { value = "" }) => sql + value,
  replace: (sql, { replace = "", with: other = "" }) => (replace ? sql.replaceAll(replace, () => other) : sql),
};

/** Applies a changeset's `modifySql` to each statement that its changes make. */
function modifying(changeSet: Element, perform: Perform): Perform {
  const edits = childrenNamed(changeSet, "modifySql")
    .filter(isForMysql)
    .flatMap(({ children }) => children);
  return (operation, circumstances) => {
    if (edits.length === 0 || operation.kind !== "generated") return perform(operation, circumstances);
    const { at, identity } = operation;
    if (edits.some(({ name }) => !EDITS[name]))
      return perform(
        { kind: "unread", at, identity, cause: "call", detail: "a regular expression rewrites its SQL" },
        circumstances,
      );
    // Liquibase quotes few names, so that is the text which an edit meets.
    const text = edits.reduce(
      (sql, { name, attributes }) => EDITS[name]?.(sql, attributes) ?? sql,
      identity.replace(/`(\w+)`/g, (_, name: string) => quoteIfNeeded(name)),
    );
    return perform(
      { ...operation, toSql: () => ({ text, origins: [] }) },
      { ...circumstances, note: "`modifySql` has rewritten this." },
    );
  };
}

/** The statements of a `sql`, `sqlFile` or `createProcedure` change. */
function sqlOperations(source: Source, { name, attributes: { endDelimiter, splitStatements } }: Element): Operation[] {
  if (splitStatements === "false" || name === "createProcedure")
    return [sqlOperation(source, { ...bare(source.whole), isOneQuery: true })];
  return splitAt(source, source.whole, findTerminator(endDelimiter)).map((span) =>
    sqlOperation(source, { ...span, comments: "stripped", isOneQuery: Boolean(endDelimiter) && endDelimiter !== ";" }),
  );
}

interface Reading {
  source: Source;
  version: ToolVersion;
  /** The files that its changes name, by their `path`. */
  files: ReadonlyMap<string, Source>;
}

function runChange(element: Element, sender: Sender, { version, files }: Reading): void {
  const { name, attributes, text } = element;
  const file = files.get(attributes.path ?? "");
  if (!includesMysql(attributes.dbms)) return;
  if (name === "sqlFile" || (name === "createProcedure" && attributes.path)) {
    if (!file) throw new NotKnown(`${code(attributes.path ?? "")} is not in the repository`);
    for (const operation of sqlOperations(file, element)) sender.run(operation);
  } else if (name === "sql" || name === "createProcedure") {
    const sql = new Source("", attributes.sql ?? attributes.procedureText ?? attributes.procedureBody ?? text);
    for (const { at } of sqlOperations(sql, element)) sender.send(sql.slice(at));
  } else {
    const send = CHANGE_TYPES[name];
    if (!send)
      throw new NotKnown(
        /^(customChange|executeCommand)$/.test(name)
          ? "it runs code that cannot be seen"
          : `${code(name)} is not a change that syncguard knows`,
      );
    const table = attributes.tableName ?? attributes.baseTableName;
    if (table) sender.about(table, () => send(new Change(element, sender, version)));
    else send(new Change(element, sender, version));
  }
}

/** In YAML, `sql` and `rollback` may be plain texts. */
const changesIn = (element: Element, sql: string | undefined): Element[] => [
  ...element.children,
  ...(sql?.trim() ? [{ ...element, name: "sql", attributes: { sql }, children: [] }] : []),
];

function program(changeSet: Element, changes: readonly Element[], reading: Reading): Operation {
  const { source, files } = reading;
  const at = { source, ...bare(changeSet) };
  const included = changes.flatMap((change) =>
    files.has(change.attributes.path ?? "")
      ? sqlOperations(files.get(change.attributes.path ?? "") as Source, change)
      : [],
  );
  return {
    kind: "program",
    at,
    spelling: liquibaseSpelling(source.path),
    includes: included,
    identity: changes.map(elementIdentity).join("") + identities(included).join(""),
    parts: () => elementsIn(changeSet),
    run(schema, _state, perform) {
      const sender = new Sender(at, schema, modifying(changeSet, perform), new Flow());
      sender.when(passes(changeSet, sender.schema), () => {
        for (const change of changes)
          sender.during({ source, ...bare(change) }, () => runChange(change, sender, reading));
      });
    },
  };
}

function toChangeSet(element: Element, reading: Reading): ChangeSet {
  const { id, author, ignore, dbms, runAlways, runOnChange, sql, rollback } = element.attributes;
  const name = `${author}:${id}`;
  if (!isForMysql(element) || ignore === "true")
    return {
      id: `${name} omitted`,
      repeatable: false,
      up: omittedFor(dbms, { source: reading.source, ...bare(element) }),
      down: [],
    };
  const back = [
    ...childrenNamed(element, "rollback").flatMap((one) => changesIn(one, one.attributes.sql ?? one.text)),
    ...changesIn({ ...element, children: [] }, rollback),
  ];
  return {
    id: name,
    repeatable: runAlways === "true" || runOnChange === "true",
    always: runAlways === "true" ? "after" : undefined,
    up: [
      program(
        element,
        changesIn(element, sql).filter((change) => change.name !== "rollback"),
        reading,
      ),
    ],
    down: back.length > 0 ? [program({ ...element, children: [] }, back, reading)] : [],
  };
}

/** Reads a changelog in XML, YAML or JSON. */
export async function readStructured(source: Source, folder: Folder): Promise<ChangeSet[]> {
  let written: Element | undefined;
  try {
    written = readChangelog(source);
  } catch (error) {
    return unreadFile(source, {
      cause: "call",
      detail: `it is not well formed (${clip(oneLine(errorMessage(error)), 200)})`,
    }).sets;
  }
  if (!written) return [];
  const { version, properties } = await readProject(folder);
  const values = { ...Object.fromEntries([...properties, ...propertiesIn(written)].reverse()), ...folder.placeholders };
  const root = withProperties(written, values);
  const files = new Map<string, Source>();
  for (const {
    name,
    attributes: { path = "" },
  } of elementsIn(root)) {
    const found = /^(sqlFile|createProcedure)$/.test(name) ? locateIncluded(folder, source.path, path) : undefined;
    if (found) files.set(path, fillPlaceholders(new Source(found, await readText(folder.tree, found)), values));
  }
  return childrenNamed(root, "changeSet").map((changeSet) => toChangeSet(changeSet, { source, version, files }));
}
