import { code } from "../../../base/text.js";
import type { Step } from "../../../replay/step.js";
import type { CaseName, Facts } from "../../../rules/rule.js";
import type { TableChange } from "../../../schema/change.js";
import { type Column, findColumn } from "../../../schema/table.js";
import { typeFamily } from "../../../schema/types.js";
import { sameName } from "../../../sql/names.js";
import { tokensIn } from "../../../sql/token.js";
import type { NameList } from "../links/connector.js";
import { type Certainty, maskedBy, omittedBy } from "../model/capture.js";
import { describeField, fieldType, isCompatible } from "../model/fields.js";
import {
  breaks,
  type ChangeOfKind,
  caveat,
  type DebeziumRule,
  type DebeziumRuling,
  measured,
  quiet,
  type Say,
  type Stream,
  sayAt,
} from "./common.js";
import { EXPOSURE_RULE, shielding } from "./exposure.js";

const refused = (why: string, remedy: string) =>
  ({
    ...breaks("subject"),
    when: "The schema registry would refuse the new schema",
    message: `{connector} stops, because the schema registry refuses the change under {compatibility} compatibility: ${why}.`,
    remedy,
  }) as const;
const illegalName = {
  ...breaks("config"),
  when: "The name is not valid in Avro",
  message: "{connector} stops, because Avro does not take a field named {name}.",
  remedy: "Choose a name of letters, digits and `_`, or first set `field.name.adjustment.mode` to `avro`.",
} as const;
const unsent = {
  ...quiet,
  class: "skipped",
  when: "The connector does not send the column",
  message: "{connector} does not send {column}.",
} as const;

/** The fields of a table's events. */
export const FIELD_RULES = {
  addColumn: {
    ...measured,
    id: "debezium/add-column",
    title: "Add a column",
    message: "The events on {topic} gain the field {name}.",
    cases: {
      refused: refused("{column} is required and has no default", "Allow NULL, or give the column a literal default."),
      leftOut: {
        class: "skipped",
        warns: true,
        when: "An include list leaves it out",
        message: "{connector} does not send the new column {column}, because {list} leaves it out.",
        remedy: "If it is to be sent, add it to the list before it is written.",
      },
      illegalName,
      unsent,
    },
  },
  dropColumn: {
    ...measured,
    ...caveat,
    tellsOwners: true,
    id: "debezium/drop-column",
    title: "Drop a column",
    message: "The events on {topic} lose the field {name}, which consumers may read.",
    remedy: "Check that none does.",
    cases: {
      refused: refused(
        "{column} was required and had no default",
        "First allow NULL or give the column a default, and drop it later.",
      ),
      unsent,
    },
  },
  renameColumn: {
    ...measured,
    ...caveat,
    tellsOwners: true,
    id: "debezium/rename-column",
    title: "Rename a column",
    message: "The events on {topic} lose the field {name}, which consumers may read, and gain {to}.",
    remedy: "Keep the column's name, or check that no consumer reads it.",
    cases: {
      refused: refused("{column} is required and has no default, so it cannot be renamed", "Keep the column's name."),
      leftOut: {
        when: "The lists leave out the new name",
        message: "The events on {topic} lose the field {name}, and {list} leaves out {to}.",
        remedy: "Change the list first.",
      },
      illegalName,
      unsent,
    },
  },
  changeColumn: {
    ...measured,
    class: "type-dependent",
    id: "debezium/change-type",
    title: "Change a column's definition",
    message: "The field {name} on {topic} goes from {before} to {after}.",
    remedy: "Check that its consumers can read both.",
    cases: {
      same: {
        ...quiet,
        when: "The field keeps its type and unit",
        message: "The field {name} on {topic} keeps its type.",
      },
      refused: { ...refused("{column} goes from {before} to {after}", "Keep the column's type."), retiresName: true },
      unknown: {
        when: "The old type is not known",
        message: "The field {name} on {topic} becomes {after}, and the migrations do not show its old type.",
        remedy: "Add a `baseline` to the config, or compare the two yourself.",
      },
      staysRequired: {
        when: "`CHANGE` allows NULL without saying `NULL`",
        message: "{connector} keeps the field {name} required, so it sends a zero or an empty value for each NULL.",
        remedy: "Write `NULL` after the type, or use `MODIFY`.",
      },
      boolean: {
        when: "It is restated as BOOLEAN",
        message:
          "The field {name} on {topic} becomes a boolean. If {connector} learnt the column from a snapshot, it was an int16, and a registry refuses that change.",
        remedy: "Write `TINYINT(1)` if the field is an int16 today.",
      },
      unsent,
    },
  },
} satisfies Record<string, DebeziumRule>;

const isAvroName = (name: string): boolean => /^[\p{L}_][\p{L}\p{Nd}_]*$/u.test(name);

/** One change to one column, as one connector meets it. */
class Field {
  private readonly speak: Say;

  constructor(
    private readonly change: TableChange,
    private readonly name: string,
    readonly stream: Stream,
  ) {
    this.speak = sayAt(stream, change.span, change.table);
  }

  say: Say = (rule, facts, circumstance) =>
    this.speak(
      rule,
      {
        name: code(this.name),
        column: code(`${this.change.table.name}.${this.name}`),
        compatibility: this.stream.compatibility,
        ...facts,
      },
      circumstance,
    );

  omittedBy(name = this.name, certainty?: Certainty): NameList | undefined {
    return omittedBy(this.stream.connector, this.change.table, name, certainty);
  }

  maskedBy(name = this.name, certainty?: Certainty): NameList | undefined {
    return maskedBy(this.stream.connector, this.change.table, name, certainty);
  }

  isRefused(before: Column | undefined, after: Column | undefined): boolean {
    return !isCompatible(before, after, this.stream.connector.modes, this.stream.compatibility);
  }

  isIllegal(name: string): boolean {
    const { usesAvro, adjustsFieldNames } = this.stream.connector;
    return usesAvro && !adjustsFieldNames && !isAvroName(name);
  }
}

const ADJUSTED = { "field.name.adjustment.mode": "avro" };

export function judgeNewColumn(change: ChangeOfKind<"add-column">, stream: Stream): DebeziumRuling {
  const { name } = change.after;
  const field = new Field(change, name, stream);
  const list = field.omittedBy();
  if (list) {
    const isForgotten =
      list === stream.connector.columns.include && stream.successors.every((one) => omittedBy(one, change.table, name));
    return field.say(FIELD_RULES.addColumn, { list: code(list.key) }, isForgotten ? "leftOut" : "unsent");
  }
  if (field.isIllegal(name)) return { ...field.say(FIELD_RULES.addColumn, {}, "illegalName"), settings: ADJUSTED };
  return field.say(
    FIELD_RULES.addColumn,
    {},
    !change.duplicate && field.isRefused(undefined, change.after) ? "refused" : undefined,
  );
}

export function judgeDroppedColumn(change: ChangeOfKind<"drop-column">, stream: Stream): DebeziumRuling {
  const field = new Field(change, change.name, stream);
  return field.say(
    FIELD_RULES.dropColumn,
    {},
    field.omittedBy() ? "unsent" : field.isRefused(change.before, undefined) ? "refused" : undefined,
  );
}

export function judgeRenamedColumn(
  change: ChangeOfKind<"rename-column">,
  { after }: Step,
  stream: Stream,
): DebeziumRuling {
  const { name, to, before, table } = change;
  const field = new Field(change, name, stream);
  const [was, is] = [field.omittedBy(), field.omittedBy(to)];
  const mask = field.maskedBy(to) ? undefined : field.maskedBy(name, "perhaps");
  const shield = is ? undefined : (field.omittedBy(name, "perhaps") ?? mask);
  if (shield) {
    const settings = shielding(stream.connector, shield, after ?? table, to);
    return { ...field.say(EXPOSURE_RULE, { list: code(shield.key) }), settings };
  }
  const facts = { to: code(to), list: code(is?.key ?? "") };
  if (was) return field.say(FIELD_RULES.renameColumn, facts, "unsent");
  if (!is && field.isIllegal(to))
    return { ...field.say(FIELD_RULES.renameColumn, { name: code(to) }, "illegalName"), settings: ADJUSTED };
  const isRefused =
    field.isRefused(before, undefined) ||
    (!is && [before, findColumn(after, to)].some((column) => field.isRefused(undefined, column)));
  return field.say(FIELD_RULES.renameColumn, facts, isRefused ? "refused" : is ? "leftOut" : undefined);
}

export function judgeRedefinedColumn(
  change: ChangeOfKind<"modify-column">,
  { statement }: Step,
  stream: Stream,
): DebeziumRuling | undefined {
  const { name, before, after, table, span } = change;
  const { connector } = stream;
  const field = new Field(change, name, stream);
  const say = (facts: Facts, circumstance?: CaseName<typeof FIELD_RULES.changeColumn>): DebeziumRuling =>
    field.say(FIELD_RULES.changeColumn, facts, circumstance);
  const mask = field.omittedBy(after.name) ? undefined : field.maskedBy(after.name, "perhaps");
  if (mask && typeFamily(after.type) !== "text" && (!before || typeFamily(before.type) === "text")) {
    const settings = shielding(connector, mask, { ...table, columns: [after] }, after.name);
    return { ...field.say(EXPOSURE_RULE, { list: code(mask.key) }, "retyped"), settings };
  }
  // The rename in the same clause decides.
  if (name !== after.name && !sameName(name, after.name)) return undefined;
  if (field.omittedBy()) return say({}, "unsent");
  const describe = ({ type }: Column): string => describeField(fieldType(type, connector.modes));
  if (!before || before.doubtful) return say({ after: describe(after) }, "unknown");
  const withNulls = (column: Column): string =>
    `${before.nullable === after.nullable ? "" : column.nullable ? "optional " : "required "}${describe(column)}`;
  const facts = { before: withNulls(before), after: withNulls(after) };
  const words = tokensIn(statement.tokens, span)
    .flatMap(({ key, role }) => (role ? [] : key))
    .join(" ");
  const staysRequired =
    !before.nullable && after.nullable && words.startsWith("CHANGE") && !/(?<!DEFAULT) NULL\b/.test(words);
  if (field.isRefused(before, staysRequired ? { ...after, nullable: false } : after)) return say(facts, "refused");
  if (staysRequired) return say(facts, "staysRequired");
  if (/\bBOOL(EAN)?\b/.test(words)) return say(facts, "boolean");
  return say(facts, describe(before) === describe(after) ? "same" : undefined);
}
