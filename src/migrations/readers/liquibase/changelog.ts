import { errorMessage } from "../../../base/errors.js";
import { bare, Source } from "../../../base/source.js";
import { clip, code, oneLine } from "../../../base/text.js";
import { identities, type Operation, type Perform, sqlOperation } from "../../../replay/operation.js";
import { quoteIfNeeded } from "../../../sql/print.js";
import { ControlFlow } from "../../code/flow.js";
import { perFolder, ToolVersion } from "../../project.js";
import type { ChangeSet, Folder } from "../../reader.js";
import { Sender } from "../../sending/sender.js";
import { NotKnown } from "../../sending/unknown.js";
import { fillPlaceholders } from "../../text/placeholders.js";
import { splitAtTerminator, wholeUnread } from "../../text/split.js";
import { CHANGE_TYPES, ChangeElement } from "./changes.js";
import { findContexts, omittedByContext, runsIn, type StatedContexts } from "./contexts.js";
import { contextOf, dependsOnContext, includesMysql, isForMysql, omittedFor } from "./dbms.js";
import {
  childrenNamed,
  type Element,
  elementIdentity,
  elementsIn,
  isFalse,
  isTrue,
  readChangelog,
} from "./document.js";
import { findTerminator } from "./formatted-sql.js";
import { locateIncluded } from "./includes.js";
import { passes } from "./preconditions.js";
import { findValues, withProperties } from "./properties.js";
import { liquibaseSpelling } from "./spelling.js";

/** A project that names no version mostly has the one that Spring Boot brings. */
const ASSUMED = "4.28.0";

const findVersion = perFolder((folder) =>
  ToolVersion.find(folder, "Liquibase", ASSUMED, [
    ["pom.xml", /(?:liquibase-core<\/artifactId>\s*<version>|<liquibase\.version>)([\d.]+)/],
    ...["build.gradle", "build.gradle.kts"].map((file): [string, RegExp] => [file, /liquibase-core:([\d.]+)/]),
  ]),
);

const EDITS: Record<string, (sql: string, attributes: Record<string, string>) => string> = {
  prepend: (sql, { value = "" }) => value + sql,
  append: (sql, { value = "" }) => sql + value,
  replace: (sql, { replace = "", with: other = "" }) => (replace ? sql.replaceAll(replace, () => other) : sql),
};

/** Applies a changeset's `modifySql` to each statement that its changes make. */
function modifying(changeSet: Element, perform: Perform): Perform {
  const modifiers = childrenNamed(changeSet, "modifySql").filter(isForMysql);
  const edits = modifiers.flatMap(({ children }) => children);
  const problem = modifiers.some(dependsOnContext)
    ? "`modifySql` rewrites its SQL in some contexts only"
    : edits.some(({ name }) => !EDITS[name]) && "a regular expression rewrites its SQL";
  return (operation, circumstances) => {
    if (edits.length === 0 || operation.kind !== "generated") return perform(operation, circumstances);
    const { at, identity } = operation;
    if (problem) return perform({ kind: "unread", at, identity, cause: "call", detail: problem }, circumstances);
    // Liquibase quotes few names, so that is the text which an edit meets.
    const text = edits.reduce(
      (sql, { name, attributes }) => EDITS[name]?.(sql, attributes) ?? sql,
      identity.replace(/`(\w+)`/g, (_, name: string) => quoteIfNeeded(name)),
    );
    return perform(
      { ...operation, sql: { text, origins: [] } },
      { ...circumstances, note: "`modifySql` has rewritten this." },
    );
  };
}

/** The statements of a `sql`, `sqlFile` or `createProcedure` change. */
function sqlOperations(source: Source, { name, attributes: { endDelimiter, splitStatements } }: Element): Operation[] {
  if (isFalse(splitStatements) || name === "createProcedure")
    return [sqlOperation(source, { ...bare(source.whole), isOneQuery: true })];
  return splitAtTerminator(source, source.whole, findTerminator(endDelimiter)).map((span) =>
    sqlOperation(source, { ...span, comments: "stripped", isOneQuery: Boolean(endDelimiter) && endDelimiter !== ";" }),
  );
}

interface Changelog {
  source: Source;
  version: ToolVersion;
  contexts: StatedContexts;
  /** The files that its changes name, by their `path`. */
  files: ReadonlyMap<string, Source>;
}

function runChange(element: Element, sender: Sender, { version, files }: Changelog): void {
  const { name, attributes, text } = element;
  const file = files.get(attributes.path ?? "");
  if (!includesMysql(attributes.dbms)) return;
  if (name === "sqlFile" || (name === "createProcedure" && attributes.path)) {
    if (!file) throw new NotKnown(`${code(attributes.path ?? "")} is not in the repository, or cannot be read`);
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
    if (table) sender.about(table, () => send(new ChangeElement(element, sender, version)));
    else send(new ChangeElement(element, sender, version));
  }
}

/** A `rollback` may be a plain text. */
const changesIn = (element: Element, sql: string | undefined): Element[] => [
  ...element.children,
  ...(sql?.trim() ? [{ ...element, name: "sql", attributes: { sql }, children: [] }] : []),
];

function program(changeSet: Element, changes: readonly Element[], changelog: Changelog): Operation {
  const { source, files } = changelog;
  const at = { source, ...bare(changeSet) };
  const included = changes.flatMap((change) => {
    const file = files.get(change.attributes.path ?? "");
    return file ? sqlOperations(file, change) : [];
  });
  return {
    kind: "program",
    at,
    spelling: liquibaseSpelling(source.path),
    includes: included,
    identity: changes.map(elementIdentity).join("") + identities(included).join(""),
    parts: () => elementsIn(changeSet),
    run(schema, _state, perform) {
      const sender = new Sender(at, schema, modifying(changeSet, perform), new ControlFlow());
      sender.when(passes(changeSet, sender.schema), () => {
        for (const change of changes)
          sender.during({ source, ...bare(change) }, () => runChange(change, sender, changelog));
      });
    },
  };
}

function toChangeSet(element: Element, changelog: Changelog): ChangeSet {
  const { id, author, ignore, dbms, runAlways, runOnChange, rollback } = element.attributes;
  const name = `${author}:${id}`;
  const at = { source: changelog.source, ...bare(element) };
  const omitted = (up: Operation[]): ChangeSet => ({ id: `${name} omitted`, repeatable: false, up, down: [] });
  if (!isForMysql(element) || isTrue(ignore)) return omitted(omittedFor(dbms, at));
  if (runsIn(changelog.contexts, contextOf(element)) === false)
    return omitted(omittedByContext(contextOf(element), at));
  const forward = element.children.filter((change) => change.name !== "rollback");
  const back = [
    ...childrenNamed(element, "rollback").flatMap((one) => changesIn(one, one.text)),
    ...changesIn({ ...element, children: [] }, rollback),
  ];
  return {
    id: name,
    repeatable: isTrue(runAlways) || isTrue(runOnChange),
    always: isTrue(runAlways) ? "after" : undefined,
    up: [program(element, forward, changelog)],
    down: back.length > 0 ? [program({ ...element, children: [] }, back, changelog)] : [],
  };
}

/** An include of what the repository lacks, such as a changelog in a package. */
function missingInclude(element: Element, source: Source, folder: Folder): ChangeSet[] {
  const { file, path = file ?? "", ignore, errorIfMissingOrEmpty } = element.attributes;
  const mayLack = isTrue(ignore) || isFalse(errorIfMissingOrEmpty) || !isForMysql(element);
  if (mayLack || locateIncluded(folder, source.path, path)) return [];
  const [at, detail] = [{ source, ...bare(element) }, `it includes ${code(path)}, which is not in the repository`];
  const unread: Operation = { kind: "unread", at, identity: path, cause: "call", detail };
  return [{ id: `include ${path}`, repeatable: false, up: [unread], down: [] }];
}

/** The files of SQL that a changelog's changes name, as far as they can be read. */
async function readNamedFiles(
  root: Element,
  from: string,
  folder: Folder,
  values: Record<string, string>,
): Promise<Map<string, Source>> {
  const files = new Map<string, Source>();
  for (const { attributes } of elementsIn(root).filter(({ name }) => /^(sqlFile|createProcedure)$/.test(name))) {
    const found = locateIncluded(folder, from, attributes.path ?? "");
    if (!found) continue;
    const { text } = await folder.tree.read(found);
    if (text !== undefined) files.set(attributes.path ?? "", fillPlaceholders(new Source(found, text), values));
  }
  return files;
}

/** Reads a changelog in XML, YAML or JSON. */
export async function readStructured(source: Source, folder: Folder): Promise<ChangeSet[]> {
  let root: Element;
  let values: Record<string, string>;
  try {
    const written = readChangelog(source);
    if (!written) return [];
    values = await findValues(written, folder);
    root = withProperties(written, values);
  } catch (error) {
    const detail = `it is not well formed (${clip(oneLine(errorMessage(error)), 200)})`;
    return wholeUnread(source, { cause: "call", detail });
  }
  const files = await readNamedFiles(root, source.path, folder, values);
  const changelog = { source, version: await findVersion(folder), contexts: await findContexts(folder), files };
  return root.children.flatMap((child) => {
    if (/^include(All)?$/.test(child.name)) return missingInclude(child, source, folder);
    return child.name === "changeSet" ? toChangeSet(child, changelog) : [];
  });
}
