import { uniqueBy } from "../../../base/collections.js";
import { code, listed } from "../../../base/text.js";
import type { LinkEdit, Move } from "../../target.js";
import type { DebeziumLink } from "../links/read.js";
import { copyAfter, madeType, restated } from "./copy.js";
import { SINK_RULES } from "./rules.js";
import { arrivingField, copyOf, type JdbcPipeline, type Pipeline, reads } from "./sink.js";
import { CopySql, isUnwritable } from "./sql.js";

/** What the copy needs for one column to give way to another. `isBack`: an earlier leg has freed the new one's name. */
function statementsFor(pipeline: JdbcPipeline, { table, from, to }: Move, isBack: boolean): string[] {
  const sql = new CopySql(pipeline, copyOf(pipeline, table));
  const [old, fresh] = [arrivingField(pipeline, table, from), arrivingField(pipeline, table, to)];
  const copy = copyAfter(pipeline, table, [from], "snapshot");
  const adds = !fresh.isOmitted && (isBack || !pipeline.jdbc.evolves);
  return [
    ...(adds && isBack ? [sql.setAside(fresh.name)] : []),
    ...(adds ? [sql.add(fresh.name, madeType(pipeline, table, fresh))] : []),
    ...(copy && !copy.isOptional ? [sql.allowNull(old.name, restated(pipeline, copy.type, from))] : []),
  ];
}

function prepare(pipeline: JdbcPipeline, legs: readonly (readonly Move[])[]): LinkEdit<DebeziumLink>[] {
  const { sink, jdbc } = pipeline;
  return legs.flatMap((all, leg): LinkEdit<DebeziumLink>[] => {
    const moves = all.filter(({ table, to }) => reads(pipeline, table) && !isUnwritable(jdbc, to.name, "column"));
    const isBack = (move: Move): boolean =>
      legs
        .slice(0, leg)
        .flat()
        .some(({ table, from }) => table.name === move.table.name && from.name === move.to.name);
    const statements = moves.flatMap((move) => statementsFor(pipeline, move, isBack(move)));
    if (statements.length === 0) return [];
    const prepared = moves.flatMap(({ table, from, to }) => [from, to].map(({ name }) => `${table.name}.${name}`));
    return [
      {
        leg,
        stage: "prepare",
        title: `The owners of ${code(sink.name)} prepare its copy for ${listed(moves.map(({ to }) => code(to.name)))}`,
        note: `Run this in the copy, and not in MySQL, once the sink has caught up. Where a later step is blocked by ${code(SINK_RULES.column.id)}, accept that, and say that this was done.`,
        snippet: { language: "sql", code: statements.map((sql) => `${sql};`).join("\n") },
        revise: (link) =>
          link.kind === "sink" && link.name === sink.name
            ? { ...link, prepared: [...link.prepared, ...prepared] }
            : link,
      },
    ];
  });
}

/** A copy in a database whose SQL is not known gets no step, so a route that needs one fails its review. */
export function moveSinks(
  pipelines: readonly Pipeline[],
  legs: readonly (readonly Move[])[],
): LinkEdit<DebeziumLink>[] {
  const edits = pipelines.flatMap((pipeline) => {
    const { jdbc } = pipeline.sink;
    return jdbc && jdbc.dialect !== "other" ? prepare({ ...pipeline, jdbc }, legs) : [];
  });
  return uniqueBy(edits, ({ leg, title }) => `${leg} ${title}`);
}
