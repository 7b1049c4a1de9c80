import { foldersAbove, join } from "../../../../repo/paths.js";
import { PYTHON } from "../../library/python.js";
import { isEmptyOrFalse, type Language } from "../language.js";
import { lower } from "./lower.js";
import { loadParser, readTree } from "./tree.js";

export const python: Language = {
  load: loadParser,
  parse: (text) => lower(readTree(text)),
  library: PYTHON,
  textOf: (value) => (value === true ? "True" : value === false ? "False" : "None"),
  countsFromEnd: true,
  bindsMethods: true,
  isFalse: isEmptyOrFalse,
  hasPackages: true,
  seesOwnMethods: true,
  locate(specifier, path, tree) {
    const [dots = ""] = /^\.*/.exec(specifier) ?? [];
    const name = specifier.slice(dots.length).replaceAll(".", "/");
    // `from . import a` asks for `.` and `..a`, so a second dot may or may not go up.
    const roots = dots
      ? foldersAbove(path).slice(Math.max(0, dots.length - 2), dots.length)
      : foldersAbove(path)
          .filter((folder) => !tree.kind(join(folder, "__init__.py")))
          .flatMap((folder) => [folder, join(folder, "src")]);
    return roots.flatMap((root) => [`${join(root, name)}.py`, join(root, name, "__init__.py")]);
  },
  exported: (variables) => variables,
};
