export const DEFAULT_VERSION = "8.5";

/** Whether the configured release is `wanted` or later. */
export type Since = (wanted: string) => boolean;

const partsOf = (version: string): number[] => version.replace(/^v/i, "").split(".").map(Number);

/** A part that is left out stands for the latest: "8.5" is its newest patch. */
export function releaseOf(version: string): Since {
  const have = partsOf(version);
  return (wanted) => {
    for (const [index, part] of partsOf(wanted).entries()) {
      if (have[index] !== part) return (have[index] ?? Number.POSITIVE_INFINITY) > part;
    }
    return true;
  };
}
