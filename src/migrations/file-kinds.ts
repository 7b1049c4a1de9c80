import { basename, extname, folderNames } from "../repo/paths.js";
import { isVersioned } from "./order.js";

const EXTENSIONS = {
  "a batch file": "bat cmd",
  "C#": "cs",
  Clojure: "clj",
  Dart: "dart",
  Elixir: "ex exs",
  Fizz: "fizz",
  Go: "go",
  Groovy: "groovy",
  Java: "java",
  JavaScript: "cjs js mjs",
  JSON: "json",
  Kotlin: "kt kts",
  Perl: "pl",
  PHP: "php",
  PowerShell: "ps1",
  Python: "py",
  Ruby: "rb",
  Rust: "rs",
  Scala: "scala",
  "shell script": "bash sh",
  Swift: "swift",
  TypeScript: "cts mts ts",
  XML: "xml",
  YAML: "yaml yml",
};
const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) =>
    list.split(" ").map((extension) => [`.${extension}`, language]),
  ),
);

export const isSql = (path: string): boolean => /\.(sql|ddl|mysql)$/i.test(path);

/** The language that a file would be a migration in, going by its extension. */
export function findLanguage(path: string): string | undefined {
  if (/\.sql\.(j2|jinja2?|tmpl|tpl|template|erb|ftl|mustache)$/i.test(path)) return "a template language";
  if (/(_test\.go|\.(test|spec|d)\.[cm]?[jt]s|\.Designer\.cs)$/.test(path)) return undefined;
  return LANGUAGES.get(extname(path).toLowerCase());
}

const NO_CODE =
  /\.(md|mdx|markdown|rst|adoc|txt|html?|css|scss|svg|png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|zip|gz|jar|po|lock|sum|map|snap|csv|tsv|log|diff|patch|min\.js)$|(^|\/)(docs?\/|(README|CHANGELOG|NEWS)$)/i;
const TEST = /([._-](test|spec)s?|[a-z](Tests?|Spec|IT))\.\w+$|(^|\/)(test_[^/]*|conftest\.py)$|(^|\/)spec\//;

/** Anything but prose, assets and tests may run DDL, whatever its language. */
export const mayBeCode = (path: string): boolean => !isSql(path) && !NO_CODE.test(path) && !TEST.test(path);

/** Numbered JSON files are snapshots that tools keep beside migrations. */
export const isNamedLikeMigration = (path: string): boolean =>
  /^([VUmbv]?\d|R__|(Version|Migration)\d)|\.sql\.\w+$/.test(basename(path)) &&
  !/\.(json|conf|md|snap|sum|pyc|map)$/.test(path);

export const isNamedLikeCode = (path: string): boolean =>
  isNamedLikeMigration(path) && findLanguage(path) !== undefined;

/** A tool writes these after each run, or a team keeps them by hand for new installations. */
export const isNamedLikeSnapshot = (name: string): boolean =>
  /^(latest|schema|structure|dump|snapshot)([._-]+(schema|dump|mysql))?\.sql$/i.test(basename(name)) &&
  !folderNames(name).some(isVersioned);

const SAMPLE =
  /^_*(tests?|spec|testing|testdata|testfixtures|e2e|fixtures?|stubs?|mocks?|examples?|samples?)_*$|[._-](tests?|fixtures?|examples?)$|^test[._-]/i;

/** The folder that shows a file to be for tests or examples. `com/example` is a Java package. */
export const findSampleFolder = (path: string): string | undefined =>
  folderNames(path).find(
    (name, index, names) => SAMPLE.test(name) && !/^(com|org|net|io)$/.test(names[index - 1] ?? ""),
  );

export const isDependencyFolder = (name: string): boolean =>
  /^(node_modules|vendor|third_party|\.?venv|site-packages)$/.test(name);
