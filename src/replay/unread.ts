/** A prepared string holds one statement, so its first word settles that it is no DDL. */
export const harmlessWhateverFollows = (start: string): boolean =>
  /^[\s(]*(?:SELECT|INSERT|UPDATE|DELETE|REPLACE|DO|SHOW|GRANT|REVOKE|ANALYZE|OPTIMIZE|(?:CREATE|ALTER|DROP)\s+USER)\s/i.test(
    start,
  );

/** The runs of characters that could be an unquoted name. */
export const bareWordsIn = (text: string): string[] => text.match(/[\p{L}\w$]+/gu) ?? [];

/** Every word of a text, and every quoted name. */
export const wordsIn = (text: string): Set<string> =>
  new Set([...bareWordsIn(text), ...(text.match(/(?<=`)[^`\n]{1,64}(?=`)/g) ?? [])]);
