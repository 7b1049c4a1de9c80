import type { Rule, VersionNote } from "../rules/rule.js";

const NEWEST = Number.MAX_SAFE_INTEGER;

/** A part that is left out stands for `missing`. */
function compare(one: string, other: string, missing: number): number {
  const parts = (version: string): number[] => version.replace(/^v/i, "").split(".").map(Number);
  const [have, wanted] = [parts(one), parts(other)];
  const differences = [0, 1, 2].map((index) => (have[index] ?? NEWEST) - (wanted[index] ?? missing));
  return differences.find((difference) => difference !== 0) ?? 0;
}

/** The user's release. "8.5" is its newest patch. */
export class Release<Feature extends string> {
  constructor(
    readonly version: string,
    private readonly features: Record<Feature, VersionNote>,
  ) {}

  has(feature: Feature): boolean {
    const { since } = this.features[feature];
    const isOnBranch = (first: string): boolean => !this.isPast(first.split(".", 2).join("."));
    return since.some((first) => compare(this.version, first, 0) >= 0 && (first === since.at(-1) || isOnBranch(first)));
  }

  isAtLeast(version: string): boolean {
    return compare(this.version, version, 0) >= 0;
  }

  isPast(version: string): boolean {
    return compare(this.version, version, NEWEST) > 0;
  }
}

/** Gives each rule the notes of a table of features that name it, by its id without the target's prefix. */
export const withVersions = (
  rules: readonly Rule[],
  features: Record<string, VersionNote & { rule: string }>,
): Rule[] =>
  rules.map((rule) => ({
    ...rule,
    versions: Object.values(features).filter((note) => rule.id.endsWith(`/${note.rule}`)),
  }));
