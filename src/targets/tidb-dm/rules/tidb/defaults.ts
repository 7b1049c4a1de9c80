import { clip, code } from "../../../../base/text.js";
import type { Column } from "../../../../schema/table.js";
import { type ColumnType, isLob } from "../../../../schema/types.js";
import type { ColumnDefinition, QualifiedName, TableElement } from "../../../../sql/ast.js";
import { printTokens } from "../../../../sql/print.js";
import { closingParenthesis, fingerprint, isName, type Token, tokenSpan, unwrapped } from "../../../../sql/token.js";
import type { Downstream } from "../../model/downstream.js";
import { CHECKED, type Feature, firstRelease, type TidbRelease } from "../../model/version.js";
import { columnLabel, type DmRule, type DmRuling, type DmSay, refused, sayAt, TIDB_SOURCE } from "../common.js";

const WITHOUT_DEFAULT = "Leave the default out, and have the application write the value.";

export const DEFAULT_RULES = {
  default: {
    ...refused,
    id: "dm/default",
    title: "A default expression that TiDB lacks",
    source: `${TIDB_SOURCE}/00aaecbd/pkg/ddl/add_column.go`,
    message: "{task} pauses, because TiDB does not take {what} as the default of {column}.",
    remedy: WITHOUT_DEFAULT,
    cases: {
      version: {
        when: "A later TiDB takes it",
        message: "{task} pauses, because {what} as the default of {column} needs TiDB {version} or later.",
      },
      parentheses: {
        when: "A literal stands in parentheses",
        checkedUpTo: CHECKED.parser,
        message: "{task} pauses, because it cannot parse the literal in parentheses that is the default of {column}.",
        remedy: "Leave the parentheses out.",
      },
      lob: {
        when: "A TEXT, BLOB or JSON column has a literal as its default",
        message: "{task} pauses, because TiDB takes no literal as the default of {column}, which is {what}.",
      },
    },
  },
} satisfies Record<string, DmRule>;

const NOW = String.raw`(?:NOW|CURRENT_TIMESTAMP|LOCALTIME|LOCALTIMESTAMP)(?: \( (?:\d )?\))?`;
const LITERAL = String.raw`(?:"(?:[^"\\]|\\.)*"|[\d.]+)`;

/** The calls that TiDB takes, as fingerprints. `fillsRows`: also for a new column, whose old rows it must fill. */
const FORMS: { pattern: RegExp; needs?: Feature; fillsRows?: boolean }[] = [
  { pattern: new RegExp(`^${NOW}$`), fillsRows: true },
  { pattern: /^(RAND|UUID) \(/ },
  { pattern: /^(CURRENT_DATE|CURDATE)( \( \))?$/, needs: "currentDateDefault", fillsRows: true },
  {
    pattern: new RegExp(String.raw`^DATE_FORMAT \( ${NOW} , "%Y-%m(-%d( %H\.%i\.%s| %H:%i:%s)?)?" \)$`),
    needs: "textDefaults",
    fillsRows: true,
  },
  {
    pattern: new RegExp(String.raw`^STR_TO_DATE \( ${LITERAL} , ${LITERAL} \)$`),
    needs: "textDefaults",
    fillsRows: true,
  },
  { pattern: /^UUID_TO_BIN \(|^REPLACE \( (CONVERT \( )?UPPER \( UUID \( \) \)/, needs: "textDefaults" },
  { pattern: /^UPPER \( SUBSTRING_INDEX \( USER \( \) , "@" ,/, needs: "textDefaults" },
  { pattern: /^JSON_(OBJECT|ARRAY|QUOTE) \(/, needs: "jsonDefaults" },
];

/** Without the character sets that a dump puts before each string. */
const printPlain = (tokens: readonly Token[]): string =>
  fingerprint(tokens.filter((token, at) => !(token.key.startsWith("_") && tokens[at + 1]?.kind === "string")));

export const isLiteralValue = (tokens: readonly Token[]): boolean =>
  /^(?:[-+] )?(?:_\w+ )?(?:(?:[BXN]|DATE|TIME|TIMESTAMP) )?(?:"(?:[^"\\]|\\.)*"|\.?\d[\w.+-]*|NULL|TRUE|FALSE)$/.test(
    fingerprint(tokens),
  );

const takesNoLiteral = (type: ColumnType): boolean => isLob(type) || type.name === "json";

/** DM's session is not strict, so TiDB lets an empty string pass. */
const isEmpty = (value: readonly Token[]): boolean => /^(""|NULL)$/.test(printPlain(value));

/** `ALTER COLUMN … SET DEFAULT ('a')`, which parses in every release. */
export function judgeSetLiteral(
  written: readonly Token[] | undefined,
  column: Column | undefined,
  table: QualifiedName,
  say: DmSay,
): DmRuling | undefined {
  const value = unwrapped(written ?? []);
  if (!column || !takesNoLiteral(column.type) || !isLiteralValue(value) || isEmpty(value)) return undefined;
  const facts = { column: columnLabel(table, column.name), what: code(column.type.name.toUpperCase()) };
  return say(DEFAULT_RULES.default, facts, "lob");
}

/** `DEFAULT (0)` in a column's definition. */
export function judgeWrappedDefault(
  element: TableElement,
  table: QualifiedName | undefined,
  downstream: Downstream,
): DmRuling | undefined {
  if (element.kind !== "column" || element.default?.[0]?.key !== "(" || !table) return undefined;
  const value = unwrapped(element.default);
  if (!isLiteralValue(value)) return undefined;
  const say = sayAt(downstream, element, table);
  const { type } = element;
  const facts = { column: columnLabel(table, element.name), what: code(type.name.toUpperCase()) };
  if (takesNoLiteral(type) && !isEmpty(value)) return say(DEFAULT_RULES.default, facts, "lob");
  if (downstream.release.has("literalInParentheses")) return undefined;
  const ruling = say(DEFAULT_RULES.default, facts, "parentheses");
  // MySQL needs the parentheses for these types.
  if (takesNoLiteral(type)) return { ...ruling, remedy: WITHOUT_DEFAULT };
  return {
    ...ruling,
    fix: { title: "Leave the parentheses out", edits: [{ ...tokenSpan(element.default), text: printTokens(value) }] },
  };
}

const findForm = (value: readonly Token[]): (typeof FORMS)[number] | undefined =>
  FORMS.find(({ pattern }) => pattern.test(printPlain(value)));

/** A call or a name. TiDB works out any other expression when the default is set. */
function findCall(written: readonly Token[] | undefined): readonly Token[] | undefined {
  const value = written?.[0]?.key === "(" ? unwrapped(written) : [];
  const isWhole = value.length === 1 || (value[1]?.key === "(" && closingParenthesis(value, 1) === value.length - 1);
  return isName(value[0]) && isWhole && !isLiteralValue(value) ? value : undefined;
}

const describeCall = (call: readonly Token[]): string => code(clip(printTokens(call), 60));

export function judgeDefault(
  { name, default: written }: Pick<ColumnDefinition, "name" | "default">,
  table: QualifiedName,
  release: TidbRelease,
  say: DmSay,
): DmRuling | undefined {
  const call = findCall(written);
  if (!call) return undefined;
  const facts = { column: columnLabel(table, name), what: describeCall(call) };
  const form = findForm(call);
  if (!form) return say(DEFAULT_RULES.default, facts);
  return form.needs && !release.has(form.needs)
    ? say(DEFAULT_RULES.default, { ...facts, version: firstRelease(form.needs) }, "version")
    : undefined;
}

/** A default that TiDB takes, but cannot fill the old rows of a new column with. */
export function findUnfillable(written: readonly Token[] | undefined): string | undefined {
  const call = findCall(written);
  const form = call && findForm(call);
  return call && form && !form.fillsRows ? describeCall(call) : undefined;
}
