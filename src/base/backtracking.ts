/** An escape, a class, the opening of a group, a repetition, or one character. */
const PART = /\\.|\[(?:\\.|[^\]\\])*\]?|\(\??|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;

/** An upper bound on the steps that a backtracking engine takes for an anchored expression, by the text's length. */
export function worstSteps(source: string): (length: number) => number {
  /** For each open group, its alternatives so far. */
  const outer: number[] = [];
  let alternatives = 1;
  let choices = 1;
  let loops = 0;
  let previous = "";
  for (const part of source.match(PART) ?? []) {
    if (part.startsWith("(")) {
      outer.push(alternatives);
      alternatives = 1;
    } else if (part === ")") {
      choices *= alternatives;
      alternatives = outer.pop() ?? 1;
    } else if (part === "|") alternatives++;
    else if (part.startsWith("?")) choices *= 2;
    else if (/^(?:[*+]|\{\d)/.test(part)) {
      // A group that repeats may split the text in exponentially many ways.
      if (previous === ")") return () => Number.POSITIVE_INFINITY;
      loops++;
    } else if (/^\\[1-9k]/.test(part)) loops++;
    previous = part;
  }
  return (length) => source.length * choices * alternatives * (length + 1) ** loops;
}
