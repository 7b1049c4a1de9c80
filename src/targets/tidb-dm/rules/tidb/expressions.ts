import { wordSet } from "../../../../base/collections.js";
import { code } from "../../../../base/text.js";
import { type Column, covers, findColumn, type Table } from "../../../../schema/table.js";
import { type Family, typeFamily } from "../../../../schema/types.js";
import type { ColumnDefinition, IndexDefinition } from "../../../../sql/ast.js";
import { fingerprint, type Token } from "../../../../sql/token.js";
import { firstRelease, type TidbRelease } from "../../model/version.js";
import {
  columnLabel,
  type DmRule,
  type DmRuling,
  type DmSay,
  type Redefinition,
  refused,
  TIDB_SOURCE,
} from "../common.js";

const GENERATED = `${TIDB_SOURCE}/268e1df8/pkg/ddl/generated_column.go`;
const BY_COLUMN = "Add a `VIRTUAL` generated column with this expression, and index that.";

export const EXPRESSION_RULES = {
  index: {
    ...refused,
    id: "dm/expression-index",
    title: "An index on an expression that TiDB does not allow",
    source: GENERATED,
    message: "{task} pauses, because TiDB does not allow {what} in an index.",
    remedy: BY_COLUMN,
    cases: {
      array: {
        when: "A multi-valued index is of a type that TiDB lacks, or of unquoted text",
        remedy: "Cast the JSON itself, with `->`, to an array of integers or strings.",
      },
      unique: {
        when: "It is unique, and DM is too old for that",
        message:
          "{task} crashes at the next row of {table}, because a unique index on an expression needs DM {version} or later.",
      },
    },
  },
  generated: {
    ...refused,
    id: "dm/generated-column",
    title: "A generated column that TiDB cannot compute or change",
    source: GENERATED,
    message: "{task} pauses, because TiDB has no {what} for {column}.",
    remedy: "Use other functions, such as `->>` for `JSON_VALUE`, or have the application write the value.",
    cases: {
      changed: {
        when: "The expression of a stored or indexed column changes",
        message: "{task} pauses, because TiDB cannot change the expression of {column} while it is stored or indexed.",
        remedy:
          "Add a new `VIRTUAL` column with this expression, index that, and drop the old column after its indexes.",
      },
    },
  },
} satisfies Record<string, DmRule>;

/** Words that stand before a parenthesis and call nothing. */
const OPERATORS = wordSet("AND OR XOR NOT IN IS LIKE BETWEEN DIV MOD CASE WHEN THEN ELSE CAST BINARY OF");

const INDEXABLE = new RegExp(
  "^(LOWER|UPPER|MD5|REVERSE|JSON_(TYPE|EXTRACT|UNQUOTE|ARRAY|OBJECT|SET|INSERT|REPLACE|REMOVE|CONTAINS|CONTAINS_PATH|VALID|" +
    "ARRAY_APPEND|ARRAY_INSERT|MERGE_PATCH|MERGE_PRESERVE|PRETTY|QUOTE|SEARCH|STORAGE_SIZE|DEPTH|KEYS|LENGTH))$",
);
const LACKING = /^(JSON_VALUE|SOUNDEX|EXTRACTVALUE|UPDATEXML|ST_\w+|MBR\w+|POINT|LINESTRING|POLYGON)$/;

/** The functions that an expression calls. A type after `AS` is none, and date arithmetic is one. */
const callsIn = (tokens: readonly Token[]): string[] =>
  tokens
    .filter(
      ({ kind, key }, at) =>
        kind === "word" &&
        (key === "INTERVAL" || tokens[at + 1]?.key === "(") &&
        !OPERATORS.has(key) &&
        tokens[at - 1]?.key !== "AS",
    )
    .map(({ key }) => key);

export function judgeExpressionIndex(
  { parts, type }: IndexDefinition,
  release: TidbRelease,
  say: DmSay,
): DmRuling | undefined {
  const expressions = parts.flatMap(({ expression }) => (expression ? [expression] : []));
  const isAllowed = (name: string): boolean =>
    INDEXABLE.test(name) || (name === "JSON_SCHEMA_VALID" && release.has("schemaValidIndex"));
  const call = expressions.flatMap(callsIn).find((name) => !isAllowed(name));
  if (call) return say(EXPRESSION_RULES.index, { what: code(call) });
  const array = expressions
    .map(fingerprint)
    .find((text) => /(AS (DECIMAL|YEAR|FLOAT|JSON)\b[^A-Z]*|->> "[^"]*" AS [^"]*)ARRAY \)/.test(text));
  if (array) return say(EXPRESSION_RULES.index, { what: "an array of this kind" }, "array");
  const crashes = type === "unique" && expressions.length > 0 && !release.has("uniqueExpressionIndex");
  return crashes
    ? say(EXPRESSION_RULES.index, { version: firstRelease("uniqueExpressionIndex") }, "unique")
    : undefined;
}

const NO_DOCUMENT: Family[] = ["integer", "decimal", "float", "temporal"];

/** MySQL finds out only at the first row that a JSON function was given a number or a time. */
function findMisreadColumn(expression: readonly Token[], table: Table): Column | undefined {
  const documents = expression.filter(
    (_, at) =>
      /^JSON_(EXTRACT|KEYS|LENGTH|TYPE|DEPTH)$/.test(expression[at - 2]?.key ?? "") ||
      /^->/.test(expression[at + 1]?.key ?? ""),
  );
  return documents
    .map(({ text }) => findColumn(table, text))
    .find((column) => column && !column.doubtful && NO_DOCUMENT.includes(typeFamily(column.type)));
}

export function judgeGenerated({ name, generated }: ColumnDefinition, table: Table, say: DmSay): DmRuling | undefined {
  if (!generated) return undefined;
  const call = callsIn(generated.expression).find((one) => LACKING.test(one));
  const misread = findMisreadColumn(generated.expression, table);
  const what = call ? code(call) : misread && `way to read ${code(misread.name)} as JSON`;
  return what ? say(EXPRESSION_RULES.generated, { what, column: columnLabel(table, name) }) : undefined;
}

export function judgeRegenerated({ table, before, after, say }: Redefinition): DmRuling | undefined {
  if (!after.generated || before.generated?.expression === after.generated.expression) return undefined;
  const isFixed = after.generated.stored || table.indexes.some((index) => covers(index, before.name));
  return isFixed ? say(EXPRESSION_RULES.generated, { column: columnLabel(table, before.name) }, "changed") : undefined;
}
