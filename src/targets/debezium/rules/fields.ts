import { code } from "../../../base/text.js";
import type { BinlogEvent } from "../../../binlog/event.js";
import { type Certainty, maskedBy, omittedBy } from "../../../envelope/capture.js";
import type {} from "../../../envelope/connector.js";
import { describeField, fieldType, isCompatible } from "../../../envelope/fields.js";
import type { NameList } from "../../../links/name-list.js";
import type { CaseName, Facts } from "../../../rules/rule.js";
import type { TableChange } from "../../../schema/change.js";
import { type Column, findColumn } from "../../../schema/table.js";
import { typeFamily } from "../../../schema/types.js";
import { sameName } from "../../../sql/names.js";
import { tokensIn } from "../../../sql/token.js";
import {
  breaks,
  caveat,
  type DebeziumRule,
  type DebeziumRuling,
  type DebeziumSay,
  measured,
  quiet,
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

const added = {
  ...quiet,
  when: "The change itself has added the column",
  message: "No consumer of {topic} knows the field {name} yet.",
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
      added,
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
      added,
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
class ChangedField {
  private readonly speak: DebeziumSay;

  constructor(
    private readonly change: TableChange,
    private readonly name: string,
    readonly stream: Stream,
  ) {
    this.speak = sayAt(stream, change.span, change.table);
  }

  say: DebeziumSay = (rule, facts, circumstance) =>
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

export function judgeNewColumn({ change }: BinlogEvent<"add-column">, stream: Stream): DebeziumRuling {
  const { name } = change.after;
  const field = new ChangedField(change, name, stream);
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

export function judgeDroppedColumn({ change, life }: BinlogEvent<"drop-column">, stream: Stream): DebeziumRuling {
  const field = new ChangedField(change, change.name, stream);
  if (field.omittedBy()) return field.say(FIELD_RULES.dropColumn, {}, "unsent");
  if (field.isRefused(change.before, undefined)) return field.say(FIELD_RULES.dropColumn, {}, "refused");
  return field.say(FIELD_RULES.dropColumn, {}, life.ageOf(change.name) === "new" ? "added" : undefined);
}

export function judgeRenamedColumn(
  { change, life, step: { after } }: BinlogEvent<"rename-column">,
  stream: Stream,
): DebeziumRuling {
  const { name, to, before, table } = change;
  const field = new ChangedField(change, name, stream);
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
  if (isRefused) return field.say(FIELD_RULES.renameColumn, facts, "refused");
  if (is) return field.say(FIELD_RULES.renameColumn, facts, "leftOut");
  const isUnread = life.ageOf(name) === "new" && life.ageOf(to) !== "reused";
  return field.say(FIELD_RULES.renameColumn, facts, isUnread ? "added" : undefined);
}

export function judgeRedefinedColumn(
  { change, step: { statement } }: BinlogEvent<"modify-column">,
  stream: Stream,
): DebeziumRuling | undefined {
  const { name, before, after, table, span } = change;
  const { connector } = stream;
  const field = new ChangedField(change, name, stream);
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
