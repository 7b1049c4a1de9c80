// Values that are filled in at deployment: by envsubst, a config provider, Helm, Jinja, ERB or Kubernetes.

import type { Source } from "../base/source.js";
import type { UnreadLink } from "./reading.js";

const FORMS = [
  /\$?\{\{.{0,500}?\}\}/,
  /\$?\$\{(?!\d)(?:[^{}\n]|\{[^{}\n]{0,200}\}){1,500}\}/,
  /\$\([A-Za-z_]\w*\)/,
  /<%=.{0,500}?%>/,
  // `$Key` and `$Value` end the names of Kafka's classes.
  /(?<!\\)\$(?!Key\b|Value\b)[A-Za-z_]\w*/,
];

export const EXPRESSION = new RegExp(FORMS.map(({ source }) => source).join("|"), "g");

export const isDeployed = (text: string): boolean => text.search(EXPRESSION) >= 0;

/** A name for an expression's value. It holds no dot, so it can stand for one part of a dotted name. */
export const labelOf = (expression: string): string => `\${${expression.match(/\w+/g)?.join("_") ?? ""}}`;

export const withLabels = (text: string): string => text.replace(EXPRESSION, labelOf);

/** What gives more than a value: a condition, a loop, a block of YAML, or an expression that is a whole line. */
const PROGRAM =
  /\{\{-?\s*(?:if|else|end|range|with|define|block|toYaml)\b|\|\s*n?indent\b|\{%|%\{\s*~?\s*(?:if|for)\b|<%[^=]|^[ \t]*\{\{.{0,500}\}\}[ \t]*$/m;

/** Where a file turns out to be a template. */
export function findTemplate(source: Source): UnreadLink | undefined {
  const offset = source.text.search(PROGRAM);
  return offset < 0 ? undefined : { line: source.lineAt(offset), reason: "it is a template, and syncguard runs none" };
}
