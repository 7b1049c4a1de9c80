import { mayBeSameTable } from "../../../schema/identity.js";
import { type NameSet, sameName } from "../../../sql/names.js";
import type { SearchView } from "./view.js";

/** `users` for `users_v1`, `users_2` and `users_new`. */
export const nameStem = (name: string): string => name.replace(/(?:_v?\d+|_new|_old)$/i, "") || name;

/** `users_v1` gives `users_v2`, or the next number that is free. */
export function nextName(name: string, taken: NameSet): string {
  const [, prefix = `${name}_v`, digits = "1"] = /^(.*_v)(\d{1,9})$/i.exec(name) ?? [];
  for (let number = Number(digits) + 1; ; number++) {
    const candidate = prefix + String(number).padStart(digits.length, "0");
    if (!taken.has(candidate)) return candidate;
  }
}

function replaces(candidate: SearchView, view: SearchView): boolean {
  const counterparts = view.binding.tables.map((read) =>
    candidate.binding.tables.find((other) => mayBeSameTable(other.current, read.current)),
  );
  if (sameName(nameStem(candidate.name), nameStem(view.name))) return counterparts.some(Boolean);
  // Under an unrelated name, it must read the same tables and all that is left of the same columns.
  return (
    candidate.binding.tables.length === counterparts.length &&
    view.binding.tables.every((read, index) => {
      const theirs = [...(counterparts[index]?.columns.values() ?? [])];
      return (
        counterparts[index] &&
        [...read.columns.values()].every(
          ({ current }) => !current || theirs.some((other) => sameName(other.current, current)),
        )
      );
    })
  );
}

/** A later, working view that takes this one's place, and that did not suffer what happened at the moment `at`. */
export function findSuccessor(view: SearchView, at: number, views: readonly SearchView[]): SearchView | undefined {
  return views.findLast((candidate) => {
    if (candidate === view || candidate.defect || candidate.createdAt < view.createdAt) return false;
    const isLater = candidate.createdAt > at;
    const wasSpared =
      candidate.createdAt > view.createdAt &&
      sameName(nameStem(candidate.name), nameStem(view.name)) &&
      (candidate.droppedAt ?? at) >= at &&
      !candidate.breaks.some((one) => one.at === at);
    return (isLater || wasSpared) && replaces(candidate, view);
  });
}
