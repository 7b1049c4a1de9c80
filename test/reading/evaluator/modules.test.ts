import { expect, test, vi } from "vitest";
import { LIMITS } from "../../../src/base/limits.js";
import { Source } from "../../../src/base/source.js";
import { parseModule } from "../../../src/migrations/code/modules.js";

const makeLanguage = (parse = () => ({ kind: "value" })) => ({ parse: vi.fn(parse) });

test("each version of a file is parsed once, wherever it stands", () => {
  const language = makeLanguage();
  for (const [index, text] of ["a", "b", "a", "b"].entries()) parseModule(new Source(`${index}.js`, text), language);
  expect(language.parse.mock.calls).toEqual([["a"], ["b"]]);
});

test("so is one with a syntax error", () => {
  const language = makeLanguage(() => JSON.parse("{"));
  for (const path of ["1.js", "2.js"])
    expect(() => parseModule(new Source(path, "{"), language)).toThrow("syntax error");
  expect(language.parse).toHaveBeenCalledTimes(1);
});

test("the text that was used longest ago makes room", () => {
  const language = makeLanguage();
  const read = (text) => parseModule(new Source("1.js", text), language);
  read("old");
  for (let index = 0; index < LIMITS.parsedCodeBytes / LIMITS.codeBytes; index++) {
    read("used");
    read(String(index).padEnd(LIMITS.codeBytes));
  }
  language.parse.mockClear();
  read("used");
  read("old");
  expect(language.parse.mock.calls).toEqual([["old"]]);
});
