import type { Migration } from "../migration.js";

/** Orders migrations by their position in a list. One that it lacks is still reviewed, after the others. */
export function inListedOrder(migrations: readonly Migration[], positionOf: (path: string) => number): Migration[] {
  const placed = migrations.map((migration) => ({ migration, position: positionOf(migration.path) }));
  const listed = placed.filter(({ position }) => position >= 0).sort((one, other) => one.position - other.position);
  return [...listed, ...placed.filter(({ position }) => position < 0)].map(({ migration }) => migration);
}
