import { groupBy, wordSet } from "../base/collections.js";
import { Session } from "../replay/session.js";
import type { Step } from "../replay/step.js";
import type { Change } from "../schema/change.js";
import { tableKey } from "../schema/identity.js";
import type { Column } from "../schema/table.js";
import type { Clause } from "../sql/ast.js";
import { statementIdentity } from "../sql/identity.js";
import type { Plan, Run } from "./plan.js";

type Played = Omit<Step, "id">;

/** A merged run, and what the change makes of it. */
export interface EditedRun {
  before: Run;
  after: Run;
}

/** The members of a change that say where it is written, or what was known before it. */
const INCIDENTAL = wordSet(`span start end table tables before like existed duplicate guarded
  doubted doubtful complete guessed attributes actions writtenWidth`);

/** Equal for two changes that do the same, however they are written. Undefined for one that does nothing. */
function changeSignature(change: Change, { after }: Played): string | undefined {
  const print = (value: unknown): string =>
    JSON.stringify(value, (key, part) =>
      INCIDENTAL.has(key) ? undefined : typeof part === "string" ? part.replaceAll("\r\n", "\n") : part,
    );
  const definition = (column: Column | undefined): string => print({ ...column, name: "", key: "" });
  if (change.kind === "modify-column" && definition(change.before) === definition(change.after)) return undefined;
  const what = change.kind === "create-table" ? after : change.kind === "rename-table" ? change.to.name : change;
  return `${change.kind} ${change.table ? tableKey(change.table) : ""} ${print(what)}`;
}

/** What a step does, in parts that an edit may add or take away. Rows and the connection's settings are no part of the schema. */
function effects(step: Played): { signature: string; change?: Change; isSchema: boolean }[] {
  const { node } = step.statement;
  const logged = step.settings.logsToBinlog ? "" : "unlogged ";
  if (node.kind === "write")
    return [
      { signature: `${logged}${node.verb} ${node.tables.map(({ name }) => name)} ${node.empties}`, isSchema: false },
    ];
  if (step.unread) return [{ signature: step.trigger.identity(), isSchema: true }];
  if (step.changes.length === 0 && !step.after)
    return [{ signature: logged + statementIdentity(step.statement), isSchema: node.kind !== "administration" }];
  return step.changes.flatMap((change) => {
    const signature = changeSignature(change, step);
    return signature ? { signature: logged + signature, change, isSchema: true } : [];
  });
}

/** Keeps the clauses that make these changes. A column that was renamed before is only redefined now. */
function narrowed(step: Played, changes: readonly Change[]): Played {
  const { statement } = step;
  const { node } = statement;
  if (node.kind !== "alter-table") return step;
  const makes = (clause: Clause, kind?: Change["kind"]): boolean =>
    changes.some(
      ({ span, kind: own }) => clause.start <= span.start && span.start < clause.end && (kind ?? own) === own,
    );
  const clauses = node.clauses
    .filter((clause) => makes(clause))
    .map((clause) =>
      clause.kind === "change-column" && !makes(clause, "rename-column")
        ? { ...clause, name: clause.column.name }
        : clause,
    );
  if (clauses.length === 0) return step;
  const own = { ...statement, node: { ...node, clauses } };
  return { ...step, statement: own, place: step.place === statement ? own : step.place };
}

function compare(old: readonly Played[], now: readonly Played[]): { fresh: Played[]; differs: boolean } {
  const remaining = groupBy(old.flatMap(effects), ({ signature }) => signature);
  const fresh: Played[] = [];
  let differs = false;
  for (const step of now) {
    const added = effects(step).filter(({ signature }) => !remaining.get(signature)?.pop());
    const changes = added.flatMap(({ change }) => change ?? []);
    if (added.length > 0) fresh.push(narrowed(step, changes));
    differs ||= added.some(({ isSchema }) => isSchema);
  }
  return { fresh, differs: differs || [...remaining.values()].flat().some(({ isSchema }) => isSchema) };
}

/**
 * Runs the old and the new text of each edited migration at its place in the history, and compares what they do.
 * It gives a run for each edit that adds something, and the files whose effect on the schema differs.
 */
export function compareRevisions(
  { database, state: memory, runs }: Plan,
  revisions: readonly EditedRun[],
): { runs: Run[]; edited: string[] } {
  const result: ReturnType<typeof compareRevisions> = { runs: [], edited: [] };
  const waiting = new Map(revisions.map(({ before, after }) => [before, after]));
  let steps: Played[] = [];
  let current = "";
  const session = new Session(database, {
    step: (step) => void (step.deferred || steps.push(step)),
    isReviewed: ({ source }) => source.path === current,
  });
  const play = (run: Run, state: unknown): Played[] => {
    [steps, current] = [[], run.source.path];
    session.run({ ...run, state });
    return steps;
  };
  const state = memory?.start();
  for (const run of runs) {
    if (waiting.size === 0) break;
    const after = waiting.get(run);
    let now: Played[] = [];
    if (after)
      session.catalog.tryOut(() => {
        now = play(after, memory?.fork(state));
      });
    const old = play(run, state);
    if (!after) continue;
    waiting.delete(run);
    const { fresh, differs } = compare(old, now);
    if (fresh.length > 0) result.runs.push({ ...after, fresh });
    if (differs) result.edited.push(after.source.path);
  }
  return result;
}
