/** An escape, a class, the opening of a group, a repetition, or one character. */
const PART = /\\.|\[(?:\\.|[^\]\\])*\]?|\((?:\?<?[=!]|\?)?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;

interface PatternGroup {
  alternatives: number;
  /** It can match in more than one way. */
  branches: boolean;
  /** A look-ahead or a look-behind, which is never entered again for another way to match. */
  looks: boolean;
}

const open = (part: string): PatternGroup => ({ alternatives: 1, branches: false, looks: /[=!]$/.test(part) });

/** An upper bound on the steps that a backtracking engine takes for an anchored expression, by the text's length. */
export function worstSteps(source: string): (length: number) => number {
  const outer: PatternGroup[] = [];
  let group = open("");
  let justClosed: PatternGroup | undefined;
  let choices = 1;
  let loops = 0;
  for (const part of source.match(PART) ?? []) {
    const repeated = justClosed;
    justClosed = undefined;
    if (part.startsWith("(")) {
      outer.push(group);
      group = open(part);
    } else if (part === ")") {
      justClosed = group;
      choices *= group.alternatives;
      group = outer.pop() ?? open("");
      group.branches ||= justClosed.branches && !justClosed.looks;
    } else if (/^(?:[|*+?]|\{\d|\\[1-9k])/.test(part)) {
      group.branches = true;
      if (part === "|") group.alternatives++;
      else if (part.startsWith("?")) choices *= 2;
      // A group that branches and repeats can split the text in exponentially many ways. A counted one may be empty.
      else if (repeated?.branches || (repeated && part.startsWith("{"))) return () => Number.POSITIVE_INFINITY;
      else loops++;
    }
  }
  return (length) => source.length * choices * group.alternatives * (length + 1) ** loops;
}
