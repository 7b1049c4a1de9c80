export const DEFAULT_VERSION = "8.5";

/** Whether the configured release is `wanted` or later. */
export type VersionTest = (wanted: string) => boolean;

const versionParts = (version: string): number[] => version.replace(/^v/i, "").split(".").map(Number);

/** A part that is left out stands for the latest: "8.5" is its newest patch. */
export function versionTest(version: string): VersionTest {
  const have = versionParts(version);
  return (wanted) => {
    for (const [index, part] of versionParts(wanted).entries()) {
      if (have[index] !== part) return (have[index] ?? Number.POSITIVE_INFINITY) > part;
    }
    return true;
  };
}
