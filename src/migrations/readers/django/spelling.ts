import type { Handover, Spelling } from "../../../replay/spelling.js";
import type { Column } from "../../../schema/table.js";
import { quoted } from "../common/spellings.js";
import type { Slot } from "./editor.js";

const listLines = (items: readonly string[]): string => `[\n${items.map((item) => `        ${item},\n`).join("")}    ]`;

/** An operation may also change Django's record of the models, and SQL in its place would leave that behind. */
export const DJANGO: Spelling = {
  migration(statements, state) {
    const parts = [
      listLines(statements.map(quoted)),
      ...(state.length > 0 ? [`state_operations=${listLines(state)}`] : []),
    ];
    return { language: "python", code: `migrations.RunSQL(\n${parts.map((part) => `    ${part},\n`).join("")}),` };
  },
  recordsModels: true,
};

export const WITHOUT_STATE: Spelling = { ...DJANGO, recordsModels: false };

const FIELD_CLASSES: Record<string, string> = {
  tinyint: "BooleanField",
  smallint: "SmallIntegerField",
  int: "IntegerField",
  bigint: "BigIntegerField",
  decimal: "DecimalField",
  double: "FloatField",
  char: "UUIDField",
  varchar: "CharField",
  longtext: "TextField",
  longblob: "BinaryField",
  json: "JSONField",
  date: "DateField",
  datetime: "DateTimeField",
  time: "TimeField",
};

/** A field that only holds the new column's values. The author's own may need imports that a new migration lacks. */
function spareField({ type }: Column, { field: { relation } }: Slot): string | undefined {
  if (relation) {
    const key = relation.toField ? `, to_field=${quoted(relation.toField)}` : "";
    return `models.ForeignKey(${quoted(relation.to)}, models.DO_NOTHING${key}, null=True, related_name="+")`;
  }
  const sizes: Record<string, string> = {
    varchar: `max_length=${type.length}, `,
    decimal: `max_digits=${type.length}, decimal_places=${type.scale}, `,
  };
  const name = FIELD_CLASSES[type.name];
  return name && `models.${name}(${sizes[type.name] ?? ""}null=True)`;
}

/** The old field is renamed in the end, so that the model's indexes and constraints go along with it. */
function record({ from, to }: Handover, old: Slot, slot: Slot): ReturnType<NonNullable<Spelling["record"]>> {
  const { field } = slot;
  const isRedefined = field !== old.field;
  const spare = spareField(to, slot);
  const canRestate = !field.relation && !old.field.relation && field.declaration;
  if (!spare || old.field.column || field.column || (isRedefined && !canRestate)) return undefined;
  const fieldName = ({ name }: Column): string => quoted(field.relation ? name.replace(/_id$/, "") : name);
  const operation = (name: string, ...given: string[]): string =>
    `migrations.${name}(${[quoted(slot.model.name.toLowerCase()), ...given].join(", ")})`;
  const redefinition = isRedefined && from.name === old.name ? field.declaration : undefined;
  return {
    add: [operation("AddField", fieldName(to), spare)],
    release: [
      operation("RemoveField", fieldName(to)),
      ...(redefinition ? [operation("AlterField", fieldName(from), redefinition)] : []),
      operation("RenameField", fieldName(from), fieldName(to)),
    ],
  };
}

/** A migration names by their full paths what a model imports, so only plain arguments are repeated. */
function withColumn(declaration = "models.Field(…)", column: string): string {
  const isPlain = /^[\w.]+\([^.\n#]{0,120}\)$/.test(declaration);
  const open = isPlain ? declaration.replace(/,?\s*\)$/, "") : declaration.replace(/\(.*/s, "(…");
  return `${open}${open.endsWith("(") ? "" : ", "}db_column=${quoted(column)})`;
}

/** For an operation that turns the field `old` into `slot`. */
export const fieldSpelling = (old: Slot, slot: Slot): Spelling => ({
  ...DJANGO,
  record: (handover) => record(handover, old, slot),
  keepColumn: ({ name }) =>
    old.name === slot.name
      ? undefined
      : { language: "python", code: `${slot.name} = ${withColumn(slot.field.declaration, name)}` },
});
