import { code } from "../../../base/text.js";
import { type Call, emptyCall, Options } from "../../code/call.js";
import { findMember } from "../../code/members.js";
import { aliased, Closure, classesOf, Instance, isNothing, UNKNOWN, Unknown, type Value } from "../../code/values.js";
import { type ColumnSpec, literalDefault, literalSql, sized } from "../../sending/specs.js";

/** What a field means to the database. */
export interface Field {
  /** Undefined for a relation, which takes its target's. */
  type: string | undefined;
  /** The call that declares it, if that is one of Django's own fields. */
  declaration?: string | undefined;
  /** Why its type is not known. */
  problem?: string;
  column: string | undefined;
  nullable: boolean;
  primary: boolean;
  unique: boolean;
  index: boolean;
  isSerial?: boolean;
  /** It has a check that it is not negative. */
  isPositive?: boolean;
  default?: string | undefined;
  /** What fills the old rows of a new column. */
  filler?: string | undefined;
  comment?: string | undefined;
  collation?: string | undefined;
  generated?: ColumnSpec["generated"];
  relation?: {
    to: string;
    toField: string | undefined;
    hasConstraint: boolean;
    many?: { table: string | undefined; isAutomatic: boolean };
  };
}

const text =
  (length?: number, more: Partial<Field> = {}) =>
  (given: Options): Partial<Field> => ({ type: sized("varchar", given.number("max_length") ?? length), ...more });
const fixed =
  (type: string, more: Partial<Field> = {}) =>
  (): Partial<Field> => ({ type, ...more });

const INTEGERS = { Small: "smallint", "": "integer", Big: "bigint" };

const FIELDS = aliased<(given: Options) => Partial<Field>>({
  ...Object.fromEntries(
    Object.entries(INTEGERS).flatMap(([size, type]) => [
      [`${size}IntegerField`, fixed(type)],
      [`${size}AutoField`, fixed(type, { isSerial: true })],
      [`Positive${size}IntegerField`, fixed(`${type} UNSIGNED`, { isPositive: true })],
    ]),
  ),
  "CharField CommaSeparatedIntegerField": text(),
  EmailField: text(254),
  URLField: text(200),
  SlugField: text(50, { index: true }),
  "FileField ImageField FilePathField": text(100),
  TextField: fixed("longtext"),
  BinaryField: fixed("longblob"),
  BooleanField: fixed("bool"),
  NullBooleanField: fixed("bool", { nullable: true }),
  DateField: fixed("date"),
  DateTimeField: fixed("datetime(6)"),
  TimeField: fixed("time(6)"),
  DurationField: fixed("bigint"),
  FloatField: fixed("double precision"),
  DecimalField: (given) => ({ type: sized("numeric", given.number("max_digits"), given.number("decimal_places")) }),
  UUIDField: fixed("char(32)"),
  JSONField: fixed("json"),
  IPAddressField: fixed("char(15)"),
  GenericIPAddressField: fixed("char(39)"),
});

export const autoField = (name: string): Field => ({
  column: undefined,
  nullable: false,
  primary: true,
  unique: false,
  index: false,
  type: undefined,
  ...FIELDS[name]?.(new Options()),
});

/** `app.model`, in lower case. */
export const modelKey = (app: string, name: string): string =>
  (name.includes(".") ? name : `${app}.${name}`).toLowerCase();

/** A field of the project's own is the one that it extends, unless it states its column's type. */
function unwrap(value: Value, call: Call): { field: Value; type?: string } {
  if (!(value instanceof Instance)) return { field: value };
  const own = findMember(value, "db_type");
  const type =
    own instanceof Closure
      ? call.evaluator.calls.apply(own, emptyCall(call.evaluator).with([UNKNOWN]), value)
      : undefined;
  const bases = classesOf(value).filter((base) => base instanceof Unknown);
  const base = bases.find(({ name }) => name.endsWith("Field") || name === "ForeignKey");
  return {
    field:
      own !== undefined && typeof type !== "string" ? UNKNOWN : new Unknown(base?.name, base?.of, value.base?.call),
    type: typeof type === "string" ? type : undefined,
  };
}

export function readField(value: Value, app: string, userModel: string, call: Call): Field {
  const { field, type } = unwrap(value, call);
  const { name, path, call: made } = field instanceof Unknown ? field : UNKNOWN;
  const isRelation = /(ForeignKey|OneToOneField|ManyToManyField)$/.test(name);
  const given = made?.bind(isRelation ? "to on_delete" : "verbose_name") ?? new Options();
  const common = {
    type,
    declaration: made && field === value ? made.site.at.source.slice(made.site.at) : undefined,
    column: given.maybeText("db_column"),
    nullable: given.flag("null") ?? false,
    primary: given.flag("primary_key") ?? false,
    unique: given.flag("unique") ?? name === "OneToOneField",
    index: isRelation,
    comment: given.remark("db_comment"),
    collation: given.maybeText("db_collation"),
  };
  const defaults = { default: literalDefault(given.get("db_default")), filler: literalSql(given.get("default")) };
  const index = given.has("db_index") ? { index: given.flag("db_index") ?? false } : {};
  if (isRelation) {
    const to = given.get("to");
    const many = name.endsWith("ManyToManyField")
      ? { table: given.maybeText("db_table"), isAutomatic: isNothing(given.get("through")) }
      : undefined;
    const target =
      to instanceof Unknown && to.name === "AUTH_USER_MODEL"
        ? userModel
        : typeof to === "string"
          ? to
          : "unknown.model";
    return {
      ...common,
      ...defaults,
      ...index,
      relation: {
        to: modelKey(app, target),
        toField: given.maybeText("to_field"),
        hasConstraint: given.flag("db_constraint") ?? true,
        many,
      },
    };
  }
  const known = FIELDS[name]?.(given);
  if (known || type) return { ...common, ...known, ...defaults, ...index, type: type ?? known?.type };
  return { ...common, problem: `the field ${code(path || "here")} is defined in code that cannot be seen` };
}

export const columnName = (name: string, { column, relation }: Field): string =>
  column ?? (relation ? `${name}_id` : name);

/** A model as the migrations so far have left it. It is plain data, so that it can be copied. */
export interface Model {
  app: string;
  name: string;
  table: string | undefined;
  /** A proxy or unmanaged model has no table of its own. */
  isStored: boolean;
  fields: Map<string, Field>;
  together: Record<"unique" | "index", string[][]>;
}

/** By `app.model`, in lower case. */
export type Models = Map<string, Model>;
