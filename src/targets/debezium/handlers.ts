import { code } from "../../base/text.js";
import type { AtTable } from "../../binlog/event.js";
import { isWorkingTable } from "../../binlog/online.js";
import { isCaptured } from "../../envelope/capture.js";
import type { Handlers } from "../plain.js";
import { CAPTURE_RULES, judgeCreate, judgeRename, judgeShadow } from "./rules/capture.js";
import { type DebeziumRuling, type Stream, sayAt } from "./rules/common.js";
import { DELETION_RULES, judgeLoss, judgeUnknownDatabase } from "./rules/deletions.js";
import { judgeCopy, judgeHandOver } from "./rules/exposure.js";
import { judgeDroppedColumn, judgeNewColumn, judgeRedefinedColumn, judgeRenamedColumn } from "./rules/fields.js";
import { judgeKey, KEY_RULE } from "./rules/keys.js";
import { judgeSyntax, judgeUnlogged, judgeWrite, STOP_RULES } from "./rules/stops.js";

type Judge<Event> = (event: Event, stream: Stream) => DebeziumRuling | undefined;

const sayOf = ({ span, table }: AtTable, stream: Stream) => sayAt(stream, span, table);

const ifCaptured =
  <Event extends AtTable>(judge: Judge<Event>): Judge<Event> =>
  (event, stream) =>
    isCaptured(stream.connector, event.table) ? judge(event, stream) : sayOf(event, stream)(CAPTURE_RULES.uncaptured);

const tellOfNewTable = (event: AtTable, stream: Stream) => sayOf(event, stream)(CAPTURE_RULES.createTable);

/** A table that the change itself creates has no consumers yet. */
const ifConsumed = <Event extends AtTable>(judge: Judge<Event>): Judge<Event> =>
  ifCaptured((event, stream) => (event.age === "new" ? tellOfNewTable : judge)(event, stream));

const keepShape = ifConsumed<AtTable>((event, stream) => sayOf(event, stream)(CAPTURE_RULES.table));
const dropTable = ifConsumed<AtTable>((event, stream) => sayOf(event, stream)(DELETION_RULES.dropTable));

export const HANDLERS: Handlers<Stream, DebeziumRuling> = {
  statement: judgeSyntax,
  object: ({ span }, stream) => sayAt(stream, span)(STOP_RULES.other),
  "create-table": (event, stream) =>
    event.change.existed || isWorkingTable(event.table) ? keepShape(event, stream) : judgeCreate(event.change, stream),
  "drop-table": dropTable,
  "rename-table": (event, stream) =>
    event.age === "new" && event.taken.age !== "reused" && event.taken.age !== "moved"
      ? ifCaptured(tellOfNewTable)(event, stream)
      : judgeRename(event.change, stream),
  "add-column": ifConsumed(judgeNewColumn),
  "drop-column": ifConsumed(judgeDroppedColumn),
  "rename-column": ifConsumed(judgeRenamedColumn),
  "modify-column": ifConsumed(judgeRedefinedColumn),
  "lose-rows": ifConsumed(judgeLoss),
  "add-cascade": ifCaptured((event, stream) =>
    sayOf(event, stream)(DELETION_RULES.cascade, { action: code(event.action) }),
  ),
  "keep-shape": keepShape,
  "alter-table": ({ table, age, changes, after }, stream) =>
    age !== "new" && isCaptured(stream.connector, table) ? judgeKey(changes, after, stream) : undefined,
  "online-swap": ({ change, shadow }, stream) =>
    isCaptured(stream.connector, change.table) ? judgeShadow(change, shadow, stream) : undefined,
  "drop-database"(event, stream) {
    const known = event.drops.flatMap((drop) => dropTable(drop, stream) ?? []);
    const isSettled =
      known.length > 0 && (event.contents !== "unknown" || known.some((one) => one.class === "disrupted"));
    return isSettled ? known : [...known, ...[judgeUnknownDatabase(event, stream) ?? []].flat()];
  },
  unlogged: judgeUnlogged,
  write: judgeWrite,
  copy: judgeCopy,
  "hand-over": judgeHandOver,
};

const STOPS = new Set<string>([STOP_RULES.syntax.id, STOP_RULES.clauseOrder.id]);

/** Nothing keeps flowing past a stop. And a key's new name or type is one finding, unless it stops the connector too. */
export function prune(rulings: readonly DebeziumRuling[]): readonly DebeziumRuling[] {
  const isStopped = rulings.some(({ rule }) => STOPS.has(rule));
  const key = rulings.find(({ rule }) => rule === KEY_RULE.id);
  const isMoot = (ruling: DebeziumRuling): boolean =>
    (isStopped && (ruling.rule === STOP_RULES.other.id || (ruling.class === "normal" && !ruling.warns))) ||
    (ruling.span.start === key?.span.start && ruling.class !== "disrupted" && ruling.rule !== CAPTURE_RULES.online.id);
  return rulings.filter((ruling) => !isMoot(ruling));
}
