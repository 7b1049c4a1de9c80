// Writes small programs from a language's grammar.
//
// A grammar maps each symbol to its forms, and `<symbol>` in a form stands for one of them:
//   <S> a text, <N> a number, <B> a condition, <L> a list of texts, <M> a map of texts, <A> any value;
//   <s>, <n>, <b>, <l> and <m> the same with nothing nested, and <list> and <map> a variable that holds one;
//   <do> some statements, <loop> the same in a loop, and <fn> the same in a function of their own;
//   <id> a number that is the same throughout one form, and new for each.
// `hit(name)` drops the column `c_name` of `books`. The variable ON of the environment is "a", and OFF is not set.

/** Mulberry32. Each program has its own seed, so that it can be written again alone. */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The forms in a text, one to a line. A line that starts with a space, or with `|`, goes on with the form above. */
export const forms = (text) =>
  text
    .trim()
    .split(/\n(?![ |])/)
    .map((form) => form.replaceAll("\n|", "\n"));

/** Short forms, with two spaces between them. */
export const inline = (text) => text.trim().split(/\s{2,}|\n/);

const MOST_NESTING = 2;

/** Gives the whole `file`, and the `body` in which it differs from others. */
export function writeProgram(grammar, seed) {
  const random = randomFrom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const some = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make).join("\n");
  let lastId = 0;

  function statement(place) {
    const exits = place.isInLoop ? grammar.loopExit : grammar.exit;
    const nested = place.blocks < MOST_NESTING ? [grammar.compound, grammar.compound] : [];
    const kinds = [grammar.change, grammar.change, grammar.change, ...nested];
    return fill(pick(pick(place.blocks > 0 ? [...kinds, exits, grammar.probe] : kinds)), place);
  }

  function expand(symbol, place) {
    if (/^(do|loop|fn)$/.test(symbol)) {
      const isInLoop = symbol === "do" ? place.isInLoop : symbol === "loop";
      return some(2, () => statement({ blocks: place.blocks + 1, values: 0, isInLoop }));
    }
    const isPlain = place.values >= MOST_NESTING || random() < 0.3 + 0.4 * place.values;
    const choices = (isPlain && grammar[symbol.toLowerCase()]) || grammar[symbol];
    return fill(pick(choices), { ...place, values: place.values + (symbol === "A" ? 0 : 1) });
  }

  function fill(form, place) {
    const lines = form.replaceAll("<id>", ++lastId).split("\n");
    return lines.map((line) => substitute(line, /<(\w+)>/g, (symbol) => expand(symbol, place))).join("\n");
  }

  const top = { blocks: 0, values: 0, isInLoop: false };
  const body = `${some(3, () => statement(top))}\n${some(2, () => fill(pick(grammar.probe), top))}`;
  const lines = pick(grammar.file).split("\n");
  return { body, file: lines.map((line) => substitute(line, /<(body)>/g, () => body)).join("\n") };
}

/** What takes a symbol's place is indented like its line, since Python needs that. */
function substitute(line, symbols, expand) {
  const [indent] = /^ */.exec(line);
  return line.replace(symbols, (_, symbol) => expand(symbol).replaceAll("\n", `\n${indent}`));
}
