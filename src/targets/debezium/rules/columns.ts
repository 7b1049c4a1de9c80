// What a connector makes of a change to one column.

import { code, spaced } from "../../../base/text.js";
import type { AtChange, BinlogEvent } from "../../../binlog/event.js";
import type { Certainty } from "../../../envelope/capture.js";
import { type Connector, type Field, usesAvro } from "../../../envelope/connector.js";
import { describeField, type Learnt } from "../../../envelope/fields.js";
import { fieldNamed, fieldOf, shieldOf } from "../../../envelope/message.js";
import { isAvroName, isCompatible, isTransitive } from "../../../envelope/registry.js";
import type { CaseName, Facts } from "../../../rules/rule.js";
import type { ChangeOfKind } from "../../../schema/change.js";
import { type Column, findColumn, hasOpenType, unknownColumn } from "../../../schema/table.js";
import { sameName } from "../../../sql/names.js";
import { type DebeziumRuling, type DebeziumSay, type Stream, sayAt } from "./common.js";
import { EXPOSURE_RULE, isInClear, shielding } from "./exposure.js";
import { FIELD_RULES } from "./fields.js";

export const isIllegal = (connector: Connector, { name, isOmitted }: Field): boolean =>
  !isOmitted && usesAvro(connector) && !connector.adjustsFieldNames && !isAvroName(name);

export const ADJUSTED = { "field.name.adjustment.mode": "avro" };

const ifSent = (field: Field | undefined): Field | undefined => (field?.isOmitted ? undefined : field);

/** One name of a column at one statement, as one connector meets it. */
class ChangedField {
  constructor(
    private readonly event: AtChange,
    private readonly name: string,
    private readonly stream: Stream,
  ) {}

  say: DebeziumSay = (rule, facts, circumstance) => {
    const { event, stream, name } = this;
    const common = {
      name: code(name),
      column: code(`${event.table.name}.${name}`),
      compatibility: stream.compatibility,
    };
    return sayAt(stream, event.span, event.table)(rule, { ...common, ...facts }, circumstance);
  };

  of(column: Column | undefined, learnt: Learnt = "snapshot", certainty: Certainty = "surely"): Field {
    return fieldOf(this.stream.connector, this.event.table, column ?? unknownColumn(this.name), { learnt, certainty });
  }

  /** The field that a definition gives. The connector's idea of NULL is not MySQL's. */
  defined({ before, after, keyword }: Pick<ChangeOfKind<"modify-column">, "before" | "after" | "keyword">): Field {
    const { release } = this.stream.connector;
    const impliesNull = keyword && release.has(keyword === "CHANGE" ? "changeAllowsNull" : "modifyAllowsNull");
    const isOptional = after.attributes.wording?.allowsNull ?? (impliesNull || (before?.nullable ?? true));
    return { ...this.of(after, "stream"), isOptional };
  }

  /**
   * The earlier schema that the registry would refuse `next` against. It may hold any that the name has had since the
   * last write, and under a transitive mode any at all. What an earlier statement was refused for is not told again.
   */
  findConflict(next: Field | undefined, learnt: Learnt): { held: Field | undefined } | undefined {
    const { past, table } = this.event;
    const { compatibility } = this.stream;
    if (compatibility === "none") return undefined;
    const versions = [
      ...(isTransitive(compatibility) ? past.settled(table, this.name) : []),
      ...past.unsettled(table, this.name),
    ];
    const fields = versions.map((version) => version && ifSent(this.of(version, learnt)));
    const current = fields.at(-1);
    const index = fields.findLastIndex(
      (held) => !isCompatible(held, ifSent(next), compatibility) && isCompatible(held, current, compatibility),
    );
    return index < 0 ? undefined : { held: fields[index] };
  }

  /** Whether the registry refuses it however the connector has learnt the column. */
  isRefused(next: Field | undefined): boolean {
    return this.findConflict(next, "snapshot") !== undefined && this.findConflict(next, "stream") !== undefined;
  }
}

export function judgeNewColumn(event: BinlogEvent<"add-column">, stream: Stream): DebeziumRuling {
  const { after, duplicate, table } = event.change;
  const changed = new ChangedField(event, after.name, stream);
  const field = changed.of(findColumn(event.after, after.name) ?? after, "stream");
  if (field.isOmitted) {
    const isForgotten =
      field.shield?.does === "allow" && stream.successors.every((one) => fieldOf(one, table, after).isOmitted);
    return changed.say(
      FIELD_RULES.addColumn,
      { list: code(field.shield?.key ?? "") },
      isForgotten ? "leftOut" : "unsent",
    );
  }
  if (isIllegal(stream.connector, field))
    return { ...changed.say(FIELD_RULES.addColumn, {}, "illegalName"), settings: ADJUSTED };
  if (duplicate || event.age === "new" || !changed.isRefused(field)) return changed.say(FIELD_RULES.addColumn);
  const held = changed.findConflict(field, "snapshot")?.held;
  return held
    ? changed.say(FIELD_RULES.addColumn, describeBoth(held, field), "retyped")
    : changed.say(FIELD_RULES.addColumn, {}, "refused");
}

export function judgeAttribute(event: BinlogEvent<"set-attribute">, stream: Stream): DebeziumRuling {
  const { name } = event.change;
  const changed = new ChangedField(event, name, stream);
  const column = findColumn(event.after, name);
  if (changed.of(column).isOmitted) return changed.say(FIELD_RULES.setDefault, {}, "unsent");
  const isRefused =
    column &&
    (["snapshot", "stream"] as const).every((learnt) => changed.findConflict(changed.of(column, learnt), learnt));
  return changed.say(FIELD_RULES.setDefault, {}, isRefused ? "refused" : undefined);
}

export function judgeDroppedColumn(event: BinlogEvent<"drop-column">, stream: Stream): DebeziumRuling {
  const { name, before } = event.change;
  const changed = new ChangedField(event, name, stream);
  if (changed.of(before).isOmitted) return changed.say(FIELD_RULES.dropColumn, {}, "unsent");
  if (changed.isRefused(undefined)) return changed.say(FIELD_RULES.dropColumn, {}, "refused");
  return changed.say(FIELD_RULES.dropColumn, {}, event.life.ageOf(name) === "new" ? "added" : undefined);
}

export function judgeRenamedColumn(event: BinlogEvent<"rename-column">, stream: Stream): DebeziumRuling {
  const { change, life, table, after = table, siblings } = event;
  const { name, to, before } = change;
  const { connector } = stream;
  const [old, fresh] = [new ChangedField(event, name, stream), new ChangedField(event, to, stream)];
  const shield = shieldOf(connector, table, name, "perhaps");
  if (shield && isInClear(fieldNamed(connector, after, to))) {
    const settings = shielding(connector, shield, { table, column: name }, after, to);
    return { ...old.say(EXPOSURE_RULE, { list: code(shield.key) }), settings };
  }
  const redefinition = siblings.find((one) => one.kind === "modify-column" && one.name === name);
  const was = old.of(before);
  const is = redefinition?.kind === "modify-column" ? fresh.defined(redefinition) : fieldNamed(connector, after, to);
  const facts = { to: code(to), list: code(is.shield?.key ?? "") };
  const say = (circumstance?: CaseName<typeof FIELD_RULES.renameColumn>): DebeziumRuling =>
    old.say(FIELD_RULES.renameColumn, facts, circumstance);
  if (was.isOmitted) return say("unsent");
  if (isIllegal(connector, is))
    return { ...old.say(FIELD_RULES.renameColumn, { name: code(to) }, "illegalName"), settings: ADJUSTED };
  if (!is.isOmitted && is.name === was.name) return say(old.isRefused(is) ? "refused" : "kept");
  if (old.isRefused(undefined) || fresh.isRefused(is)) return say("refused");
  if (is.isOmitted) return say("leftOut");
  return say(life.ageOf(name) === "new" && life.ageOf(to) !== "reused" ? "added" : undefined);
}

function describeBoth(before: Field, after: Field): Facts {
  const differs = before.isOptional !== after.isOptional;
  const describe = ({ type, isOptional }: Field): string =>
    spaced(differs && (isOptional ? "optional" : "required"), describeField(type));
  return { before: describe(before), after: describe(after) };
}

export function judgeRedefinedColumn(event: BinlogEvent<"modify-column">, stream: Stream): DebeziumRuling | undefined {
  const { change, table } = event;
  const { name, before, after } = change;
  const { connector } = stream;
  const changed = new ChangedField(event, name, stream);
  const say = (facts: Facts, circumstance?: CaseName<typeof FIELD_RULES.changeColumn>): DebeziumRuling =>
    changed.say(FIELD_RULES.changeColumn, facts, circumstance);
  // A mask takes only text, and it is the new name that counts here.
  const shield = changed.of({ ...(before ?? unknownColumn(name)), name: after.name }, "snapshot", "perhaps").shield;
  if (shield?.does === "mask" && isInClear(changed.of(after, "snapshot", "perhaps"))) {
    const settings = shielding(
      connector,
      shield,
      { table, column: after.name },
      { ...table, columns: [after] },
      after.name,
    );
    return { ...changed.say(EXPOSURE_RULE, { list: code(shield.key) }, "retyped"), settings };
  }
  const is = changed.defined(change);
  const isNullable = (findColumn(event.after, after.name) ?? after).nullable;
  const staysRequired = isNullable && !is.isOptional && !is.isOmitted;
  // The rename in the same clause decides the rest.
  if (!sameName(name, after.name)) return staysRequired ? say({}, "staysRequired") : undefined;
  if (is.isOmitted) return say({}, "unsent");
  if (after.attributes.open?.fact === "type") return undefined;
  if (hasOpenType(after) && before?.nullable === after.nullable) return say({}, "same");
  if (!before || before.doubtful)
    return say({ after: hasOpenType(after) ? "what its package makes it" : describeField(is.type) }, "unknown");

  const [snapshot, streamed] = [changed.of(before), changed.of(before, "stream")];
  if (changed.isRefused(is)) {
    const { held } = changed.findConflict(is, "snapshot") ?? {};
    return held ? say(describeBoth(held, is), "refused") : changed.say(FIELD_RULES.setDefault, {}, "refused");
  }
  if (staysRequired) return say({}, "staysRequired");
  if (is.isOptional && !isNullable) return say({}, "optionalKey");
  const differing = [snapshot, streamed].filter(({ type }) => describeField(type) !== describeField(is.type));
  const [was] = differing;
  if (!was) return say({}, "same");
  const source = was === snapshot ? "a snapshot" : "the binlog";
  return say({ ...describeBoth(was, is), source }, differing.length === 1 ? "boolean" : undefined);
}
