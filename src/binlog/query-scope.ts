// Which columns' values an expression or a query carries. It reads tokens, so it takes any query that MySQL does.

import { wordSet } from "../base/collections.js";
import type { QualifiedName } from "../sql/ast.js";
import { NameMap, sameName } from "../sql/names.js";
import { selectList } from "../sql/parser/session.js";
import { RESERVED } from "../sql/reserved.js";
import {
  closingParenthesis,
  findOutermost,
  isName,
  splitAt,
  splitAtCommas,
  type Token,
  unwrapped,
} from "../sql/token.js";

export interface ColumnName {
  table: QualifiedName;
  column: string;
}

export interface Input extends ColumnName {
  /** The statement names this column, and takes its value as it is or only converts it. */
  isPlain: boolean;
}

/** One column of a query's result. */
export interface Output {
  name: string;
  inputs: Input[];
}

export interface TableShape {
  name: QualifiedName;
  columns: string[];
  isComplete: boolean;
}

/** A table or a subquery, under the name that a statement calls it. */
interface Relation {
  alias: string;
  outputs: Output[];
  table?: TableShape;
}

/** An expression with one of these gives only true or false. */
const TESTS = "= <> != < > <= >= <=> IS IN LIKE REGEXP RLIKE BETWEEN AND OR XOR NOT".split(" ");
/** What these give does not show their arguments. */
const OPAQUE_CALLS = wordSet(`LENGTH CHAR_LENGTH CHARACTER_LENGTH OCTET_LENGTH BIT_LENGTH COUNT ISNULL EXISTS OVER
  MD5 SHA SHA1 SHA2 CRC32 AES_ENCRYPT JSON_VALID JSON_LENGTH JSON_TYPE JSON_CONTAINS REGEXP_LIKE STRCMP`);
const CONVERSIONS = wordSet("CAST CONVERT COALESCE IFNULL NULLIF TRIM CHAR DECIMAL BINARY DATETIME");
/** In a CASE, what stands between these words only chooses a branch. */
const CONDITIONS: Record<string, string> = { CASE: "WHEN", WHEN: "THEN" };
const AFTER_FROM = "WHERE GROUP HAVING WINDOW ORDER LIMIT INTO".split(" ");

export const startsQuery = (tokens: readonly Token[]): boolean =>
  /^(SELECT|WITH|TABLE)$/.test(tokens.find(({ key }) => key !== "(")?.key ?? "");

const isIdentifier = (token: Token | undefined): token is Token => isName(token) && !RESERVED.has(token?.key ?? "");

/** The tokens before the first of `keys` that stands outside parentheses. */
export const upTo = (tokens: readonly Token[], ...keys: string[]): Token[] =>
  tokens.slice(0, findOutermost(tokens, ...keys)[0]);

/** Parts `( inside ) rest`. */
export function opened(tokens: readonly Token[]): { inside: Token[]; rest: Token[] } {
  const close = closingParenthesis(tokens, 0);
  return close < 0 ? { inside: [], rest: [] } : { inside: tokens.slice(1, close), rest: tokens.slice(close + 1) };
}

const onlyConverts = (tokens: readonly Token[]): boolean =>
  tokens.every(({ kind, key }, at) =>
    tokens[at + 1]?.key === "(" && kind === "word" ? CONVERSIONS.has(key) : kind !== "symbol" || "(),.".includes(key),
  );

const mixed = (inputs: readonly Input[]): Input[] => inputs.map((input) => ({ ...input, isPlain: false }));

function withoutAlias(item: readonly Token[]): readonly Token[] {
  const [before, last] = [item.at(-2), item.at(-1)];
  if (before?.key === "AS") return item.slice(0, -2);
  const endsValue = before && (before.kind === "number" || /^(\)|)$/.test(before.key) || isIdentifier(before));
  return endsValue && isIdentifier(last) && last.key !== "END" ? item.slice(0, -1) : item;
}

export const renamed = (outputs: readonly Output[], names: readonly Token[][]): Output[] =>
  outputs.map((output, at) => ({ ...output, name: names[at]?.[0]?.text ?? output.name }));

/** The tables that an expression can see, innermost first. */
export class QueryScope {
  constructor(
    private readonly describe: (written: QualifiedName) => TableShape,
    private readonly relations: readonly Relation[] = [],
    private readonly commonTables = new NameMap<Output[]>(),
  ) {}

  withTable(written: QualifiedName, alias = written.name): QueryScope {
    return this.with([this.tableRelation(written, alias)]);
  }

  /** Takes what follows FROM or UPDATE. */
  withJoin(tokens: readonly Token[]): QueryScope {
    return this.with(this.relationsIn(tokens));
  }

  /** Takes what follows WITH. */
  withCommonTables(tokens: readonly Token[]): QueryScope {
    const scope = new QueryScope(this.describe, this.relations, new NameMap(this.commonTables));
    for (const definition of splitAtCommas(tokens.filter(({ key }) => key !== "RECURSIVE"))) {
      const [name, ...columns] = upTo(definition, "AS");
      const outputs = scope.select(definition.slice(columns.length + 2));
      scope.commonTables.set(name?.text ?? "", renamed(outputs, splitAtCommas(columns.slice(1, -1))));
    }
    return scope;
  }

  select(query: readonly Token[]): Output[] {
    const tokens = unwrapped(query);
    const [select = 0] = findOutermost(tokens, "SELECT");
    if (tokens[0]?.key === "WITH" && select > 0)
      return this.withCommonTables(tokens.slice(1, select)).select(tokens.slice(select));
    const [first = [], ...others] = splitAt(tokens, "UNION").map((branch) => this.selectBranch(branch));
    return first.map(({ name, inputs }, at) => ({
      name,
      inputs: [...inputs, ...others.flatMap((branch) => branch[at]?.inputs ?? [])],
    }));
  }

  inputsOf(expression: readonly Token[]): Input[] {
    const tokens = unwrapped(expression);
    if (tokens[0]?.key !== "(" && startsQuery(tokens)) return this.select(tokens).flatMap(({ inputs }) => inputs);
    if (findOutermost(tokens, ...TESTS).length > 0) return [];
    const inputs: Input[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      const conditionEnd = CONDITIONS[token.key];
      if (conditionEnd) at += upTo(tokens.slice(at + 1), conditionEnd).length;
      else if (token.key === "(") {
        const { inside } = opened(tokens.slice(at));
        inputs.push(...this.inputsOfCall(tokens[at - 1]?.key ?? "", inside));
        at += inside.length + 1;
      } else if (isName(token) && !/^[(.]$/.test(tokens[at + 1]?.key ?? ""))
        inputs.push(...this.resolve(tokens.slice(Math.max(0, at - 2), at + 1)));
    }
    return onlyConverts(tokens) ? inputs : mixed(inputs);
  }

  /** The columns behind the name that ends these tokens. A name that no table is known to have may be an unknown one's. */
  resolve(tokens: readonly Token[]): Input[] {
    const name = tokens.at(-1);
    const qualifier = tokens.at(-2)?.key === "." ? tokens.at(-3)?.text : undefined;
    if (!name || (qualifier === undefined && RESERVED.has(name.key))) return [];
    const candidates = this.relations.filter(({ alias }) => qualifier === undefined || sameName(alias, qualifier));
    const known = candidates.flatMap(({ outputs }) => outputs).find((output) => sameName(output.name, name.text));
    return (
      known?.inputs ??
      candidates.flatMap(({ table }) =>
        table?.isComplete === false ? { table: table.name, column: name.text, isPlain: true } : [],
      )
    );
  }

  private with(relations: readonly Relation[]): QueryScope {
    return new QueryScope(this.describe, [...relations, ...this.relations], this.commonTables);
  }

  private inputsOfCall(name: string, inside: readonly Token[]): Input[] {
    if (OPAQUE_CALLS.has(name)) return [];
    const values = inside[0]?.key !== "(" && startsQuery(inside) ? [inside] : splitAtCommas(inside);
    return values.slice(name === "IF" ? 1 : 0).flatMap((value) => this.inputsOf(value));
  }

  private selectBranch(branch: readonly Token[]): Output[] {
    const tokens = /^(ALL|DISTINCT)$/.test(branch[0]?.key ?? "") ? branch.slice(1) : branch;
    if (tokens[0]?.key === "(") return this.select(opened(tokens).inside);
    const { items, end } = selectList(tokens);
    const hasTables = /^(FROM|TABLE)$/.test(tokens[end]?.key ?? "");
    const own = hasTables ? this.relationsIn(upTo(tokens.slice(end + 1), ...AFTER_FROM)) : [];
    const everything = (qualifier: string | undefined): Output[] =>
      own
        .filter(({ alias }) => qualifier === undefined || sameName(alias, qualifier))
        .flatMap(({ outputs }) => outputs.map(({ name, inputs }) => ({ name, inputs: mixed(inputs) })));
    if (tokens[0]?.key === "TABLE") return everything(undefined);
    const scope = this.with(own);
    return items.flatMap((item) =>
      item.at(-1)?.key === "*"
        ? everything(item.at(-3)?.text)
        : { name: item.at(-1)?.text ?? "", inputs: scope.inputsOf(withoutAlias(item)) },
    );
  }

  private relationsIn(join: readonly Token[]): Relation[] {
    return splitAt(join, ",", "JOIN", "STRAIGHT_JOIN").flatMap((member): Relation[] => {
      const tokens = member.filter(({ key }, at) => at > 0 || key !== "LATERAL");
      const [first, dot, second] = tokens;
      if (first?.key === "(") {
        const { inside, rest } = opened(tokens);
        const [alias, ...columns] = rest.filter(({ key }) => key !== "AS");
        const names = columns[0]?.key === "(" ? splitAtCommas(opened(columns).inside) : [];
        if (!startsQuery(inside)) return this.relationsIn(inside);
        return [{ alias: alias?.text ?? "", outputs: renamed(this.select(inside), names) }];
      }
      if (!first || !isName(first)) return [];
      const isQualified = dot?.key === "." && second !== undefined;
      const written = isQualified
        ? { database: first.text, name: second.text }
        : { database: undefined, name: first.text };
      const rest = tokens.slice(isQualified ? 3 : 1);
      const alias = (rest[0]?.key === "PARTITION" ? opened(rest.slice(1)).rest : rest).find(({ key }) => key !== "AS");
      return [this.tableRelation(written, isIdentifier(alias) ? alias.text : written.name)];
    });
  }

  private tableRelation(written: QualifiedName, alias: string): Relation {
    const common = written.database === undefined && this.commonTables.get(written.name);
    if (common) return { alias, outputs: common };
    const table = this.describe(written);
    const outputs = table.columns.map((name) => ({
      name,
      inputs: [{ table: table.name, column: name, isPlain: true }],
    }));
    return { alias, outputs, table };
  }
}
