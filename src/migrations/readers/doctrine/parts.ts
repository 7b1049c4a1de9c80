import type { Answer } from "../../../base/answer.js";
import { sameName } from "../../../sql/names.js";
import type { Site } from "../../sending/sender.js";

export interface Addition<Part> {
  part: Part;
  site: Site;
}

export interface Removal {
  name: string;
  site: Site;
}

/** The columns, indexes, keys or tables that a migration has added and removed, each perhaps under a condition. */
export class Parts<Part extends { name: string }> {
  readonly added: Addition<Part>[] = [];
  readonly removed: Removal[] = [];

  addition(name: string): Addition<Part> | undefined {
    return this.added.findLast(({ part }) => sameName(part.name, name));
  }

  removal(name: string): Removal | undefined {
    return this.removed.find((removal) => sameName(removal.name, name));
  }

  add(part: Part, site: Site): void {
    this.added.push({ part, site });
  }

  remove(name: string, site: Site): void {
    const [own, earlier] = [this.addition(name), this.removal(name)];
    const isOnlyOwn = own && !own.site.conditional;
    if (own && site.conditional) own.site = { ...own.site, conditional: true };
    else if (own) this.added.splice(this.added.indexOf(own), 1);
    if (earlier && !site.conditional) earlier.site = site;
    else if (!earlier && !isOnlyOwn) this.removed.push({ name, site });
  }

  /** `was` is whether the database has it. */
  has(name: string, was: Answer): Answer {
    const [own, removal] = [this.addition(name), this.removal(name)];
    if (own) return own.site.conditional ? undefined : true;
    if (removal) return removal.site.conditional && was !== false ? undefined : false;
    return was;
  }
}

/** Pairs each addition with the one removal that matches it, as DBAL does when it looks for renames. */
export function pairUp<Part>(
  added: readonly Addition<Part>[],
  removed: readonly Removal[],
  matches: (part: Part, removal: Removal) => boolean,
): [Addition<Part>, Removal][] {
  const pairs = new Map<Removal, Addition<Part>>();
  for (const addition of added) {
    const [only, another] = removed.filter((removal) => matches(addition.part, removal));
    if (only && !another && !pairs.has(only)) pairs.set(only, addition);
  }
  return [...pairs].map(([removal, addition]) => [addition, removal]);
}
