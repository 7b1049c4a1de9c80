import { unique } from "../../collections.js";
import type { Step } from "../../replay/step.js";
import type { QualifiedName } from "../../sql/ast.js";
import { printName } from "../../sql/print.js";
import { code, listed } from "../../text.js";
import type { Runbook, RunbookStep } from "../target.js";
import type { Judged, Judgement } from "./judge.js";
import type { Piece } from "./pieces.js";
import { printPiece } from "./print.js";
import { RULES } from "./rules/index.js";
import { nameOf, type TaskLink } from "./task/link.js";
import { isListed, routed } from "./task/scope.js";

/** A statement that pauses a link or makes it drift. */
export interface Incident extends Judgement {
  step: Step;
}

const UNKNOWN_DATABASE = "YOUR_DATABASE";

/** One word for a POSIX shell, whatever it holds. */
export const shellWord = (text: string): string =>
  /^\w[\w./:@-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const withDatabase = ({ database, name }: QualifiedName): QualifiedName => ({
  database: database ?? UNKNOWN_DATABASE,
  name,
});
const harmOf = ({ verdicts }: Judged) => verdicts.find((verdict) => verdict.class === "disrupted");

/** Whether TiDB's table still fits later rows, and holds the right ones, if this piece never runs there. */
function isDispensable(piece: Piece | undefined): boolean {
  if (!piece) return true;
  if (piece.kind === "database") return piece.node.verb === "alter";
  if (piece.kind === "rename-table") return piece.isView;
  if (piece.kind !== "clause") return false;
  const { clause } = piece;
  if (clause.kind === "partition") return /^(optimize|repair|rebuild|coalesce)$/.test(clause.operation);
  if (clause.kind === "add-constraint")
    return clause.constraint.kind === "index" && /^(fulltext|spatial)$/.test(clause.constraint.type);
  return /^(options|other|modifier|column-visibility)$/.test(clause.kind);
}

class Recovery {
  readonly steps: RunbookStep[] = [];
  readonly stale: QualifiedName[] = [];
  private readonly task: string;
  private readonly source: string;

  constructor(private readonly link: TaskLink) {
    this.task = link.task ? shellWord(link.task.name) : "YOUR_TASK";
    this.source = link.task ? ` -s ${shellWord(link.task.source)}` : "";
  }

  findStatus(): void {
    this.steps.push({
      title: "See where the task stands",
      where: "dmctl",
      code: `tiup dmctl query-status ${this.task}`,
      note: "dmctl needs `DM_MASTER_ADDR` or `--master-addr`. The deadline is the source's binlog retention: once MySQL purges the binlog at which the task paused, only a full re-import helps.",
    });
  }

  recover({ step, judged, fix }: Incident): void {
    const { source, start } = step.place;
    const where = code(`${source.path.split("/").at(-1)}:${source.lineAt(start)}`);
    const harmed = judged.filter(harmOf);
    const verdicts = harmed.flatMap((entry) => harmOf(entry) ?? []);
    const copied = (entries: readonly Judged[]): Piece[] =>
      entries.flatMap(({ piece }) => (piece && isListed(this.link, piece.table) ? [piece] : []));
    const stopsHere = verdicts.every((verdict) => verdict.harm === "pause" && verdict.rule !== RULES.list.id);
    if (verdicts.every((verdict) => verdict.rule === RULES.filter.id)) this.applyByHand(where, copied(judged));
    else if (stopsHere && fix) this.replace(where, fix.pieces);
    else if (stopsHere && copied(harmed).every(isDispensable)) {
      const rest = copied(judged).filter((piece) => !isDispensable(piece));
      if (rest.length > 0) this.replace(where, rest);
      else this.skip(where, "It changes no column or key that TiDB holds.");
    } else {
      const { node } = step.statement;
      const written = node.kind === "write" && node.table ? [step.qualify(node.table)] : [];
      const names = harmed.flatMap(({ piece }) =>
        piece?.kind === "rename-table" ? [piece.other] : piece ? [piece.table] : written,
      );
      this.stale.push(...(names.length > 0 ? names : [{ database: step.settings.database, name: "" }]));
    }
  }

  private replace(where: string, pieces: readonly Piece[]): void {
    const sql = pieces.map((piece) => printPiece(piece, withDatabase)).join("; ");
    this.steps.push({
      title: `When it has paused at ${where}, give it DDL that TiDB takes`,
      where: "dmctl",
      code: `tiup dmctl binlog replace ${this.task}${this.source} ${shellWord(`${sql};`)}`,
      note: "Pieces that ran before the pause stay applied, so leave those out.",
    });
  }

  private skip(where: string, note: string): void {
    const command = `tiup dmctl binlog skip ${this.task}${this.source}`;
    this.steps.push({
      title: `When it has paused at ${where}, skip the statement`,
      where: "dmctl",
      code: command,
      note,
    });
  }

  /** A filter keeps the statement from TiDB, so TiDB gets it directly. */
  private applyByHand(where: string, pieces: readonly Piece[]): void {
    const sql = pieces.map((piece) => `${printPiece(piece, (name) => withDatabase(routed(this.link, name)))};`);
    this.steps.push(
      { title: `Make the change of ${where} on TiDB`, where: "tidb", code: sql.join("\n") },
      {
        title: "Resume the task",
        where: "dmctl",
        code: `tiup dmctl resume-task ${this.task}${this.source}`,
        note: "If the filter's action is `Error`, first stop the task, take the event out of the filter, and start the task again.",
      },
    );
  }

  reimport(): void {
    const names = this.stale.map((name) => withDatabase(routed(this.link, name)));
    const labels = unique(
      names.map(({ database, name }) => code(name ? printName({ database, name }, String) : `${database}.*`)),
    );
    const file = shellWord(this.link.task?.file ?? "task.yaml");
    this.steps.push({
      title: `Re-import ${listed(labels)}`,
      where: "dmctl",
      code: `tiup dmctl stop-task ${this.task}\n# Drop the task's tables in TiDB, then:\ntiup dmctl start-task --remove-meta ${file}`,
      note: "No DDL brings TiDB's copy back in step, so only a re-import helps. It needs `task-mode: all`. Where TiDB cannot create a table as MySQL defines it, create it there by hand first.",
    });
  }
}

/** How to recover a link once the statements have run. */
export function runbookFor(link: TaskLink, incidents: readonly Incident[]): Runbook {
  const recovery = new Recovery(link);
  recovery.findStatus();
  for (const incident of incidents) recovery.recover(incident);
  if (recovery.stale.length > 0) recovery.reimport();
  const name = nameOf(link);
  const title = `Recover ${name ? code(name) : "the DM task"}, if this has already run`;
  return { link: name, title, optional: false, steps: recovery.steps };
}
