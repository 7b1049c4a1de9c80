import { code } from "../../../base/text.js";
import type { NameSet } from "../../../sql/names.js";
import { quoteIfNeeded } from "../../../sql/print.js";
import type { RunbookStep } from "../../target.js";
import { nameStem } from "../model/succession.js";
import { createIndexRequest, indexName } from "./mapping.js";
import type { NewView } from "./replacement.js";

export interface Rebuild {
  oldName: string;
  newName: string;
  replacement: NewView;
  /** The migration itself creates the new view. */
  created: boolean;
  /** The migration itself drops the old view. */
  dropped: boolean;
  /** The names of all views. */
  taken: NameSet;
}

const statements = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("\n");

export function rebuildSteps(rebuild: Rebuild): RunbookStep[] {
  const { oldName, newName, replacement, created, dropped } = rebuild;
  const [oldIndex, newIndex] = [indexName(oldName), indexName(newName)];
  if (oldIndex === newIndex) return verification(newName, replacement);
  return [
    {
      title: created ? "Create the new index before the migration runs" : "Create the new index",
      where: "search",
      code: createIndexRequest(newIndex, replacement.fields),
      note: [
        `Carry over analyzers, settings and your own field types from ${code(`GET ${oldIndex}`)}.`,
        ...replacement.indexNotes,
      ].join(" "),
    },
    ...(created ? [] : [creation(rebuild)]),
    ...verification(newName, replacement),
    switchOver(oldIndex, newIndex, rebuild.taken),
    ...cleanUp(oldName, dropped, replacement.definition === undefined),
  ];
}

function creation({ newName, oldName, replacement }: Rebuild): RunbookStep {
  const title = "After the migration, create the new view";
  if (replacement.definition === undefined) {
    const note = `Repeat the statement that made ${code(oldName)}, with the new columns and the index ${code(indexName(newName))}.`;
    return { title, where: "mysql", code: statements(...replacement.preamble), note };
  }
  const sql = statements(
    replacement.use,
    ...replacement.preamble,
    `CREATE SEARCH VIEW ${quoteIfNeeded(newName)}${replacement.definition};`,
  );
  return {
    title,
    where: "mysql",
    code: sql,
    ...(replacement.viewNotes.length > 0 && { note: replacement.viewNotes.join(" ") }),
  };
}

function verification(view: string, { query, use, definition }: NewView): RunbookStep[] {
  const index = indexName(view);
  const status: RunbookStep = {
    title: "Wait until it has caught up",
    where: "mysql",
    code: definition === undefined ? "CALL dbms_etl.show_sync_link();" : "SHOW SEARCH VIEW STATUS;",
    note: "`active` does not mean healthy. In `Message`, look for no `errors`, a `jobStatus` other than `recovering`, steady `restart_times`, and a `latency` of 0 to 1000 ms after a write (a quiet table shows -1). Errors can show up two minutes late.",
  };
  const source: RunbookStep = {
    title: "Count and sample the source rows",
    where: "mysql",
    code: statements(
      use,
      `SELECT COUNT(*) FROM (${query}) AS source_rows;`,
      `SELECT * FROM (${query}) AS source_rows LIMIT 5;`,
    ),
  };
  const copy: RunbookStep = {
    title: "Compare the count and the values",
    where: "search",
    code: `GET ${index}/_search\n{ "track_total_hits": true, "size": 5 }`,
    note: `Equal counts can hide null fields, so also fetch the sampled rows with ${code(`GET ${index}/_doc/KEY`)} and compare each field.`,
  };
  return query === undefined ? [status, copy] : [status, source, copy];
}

function switchOver(oldIndex: string, newIndex: string, taken: ReadonlySet<string>): RunbookStep {
  // An alias cannot share a name with an index.
  let alias = indexName(nameStem(oldIndex));
  while (alias === oldIndex || alias === newIndex || taken.has(alias)) alias += "_live";
  const move = (from: string, to: string): string => {
    const action = (verb: string, index: string): string =>
      `    { "${verb}": { "index": ${JSON.stringify(index)}, "alias": ${JSON.stringify(alias)} } }`;
    return `POST _aliases\n{\n  "actions": [\n${action("remove", from)},\n${action("add", to)}\n  ]\n}`;
  };
  return {
    title: "Switch searches to the new index",
    where: "search",
    code: move(oldIndex, newIndex),
    note: `The application must search the alias ${code(alias)}. Until the clean-up, the switch can be undone.`,
    undo: move(newIndex, oldIndex),
  };
}

export function cleanUp(view: string, dropped: boolean, isScript: boolean): RunbookStep[] {
  const title = "Once nothing searches the old index, drop the old view";
  const drop: RunbookStep = isScript
    ? {
        title,
        where: "mysql",
        code: "CALL dbms_etl.show_sync_link();",
        note: `Remove the link that writes to ${code(indexName(view))}.`,
      }
    : { title, where: "mysql", code: `DROP SEARCH VIEW ${quoteIfNeeded(view)};` };
  const remove: RunbookStep = {
    title: "Delete the old index",
    where: "search",
    code: `DELETE ${indexName(view)}`,
    note: "Do this last, or the view's next write recreates it. A 404 means that it went with the view.",
  };
  return dropped ? [remove] : [drop, remove];
}
