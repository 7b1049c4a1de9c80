import { alike, byName, wordSet } from "../../../base/collections.js";
import { code } from "../../../base/text.js";
import { Arguments, asTexts, type Call, emptyCall, notKnown, unknownOption } from "../../code/call.js";
import { literalDefault, literalSql } from "../../code/hosts/sql.js";
import { givenType } from "../../code/hosts/types.js";
import { findMember } from "../../code/members.js";
import {
  Closure,
  classesOf,
  Dict,
  isNothing,
  ObjectValue,
  setting,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../code/values.js";
import { sized } from "../../sending/specs.js";
import { HOLE, NotKnown } from "../../sending/unknown.js";
import { expressionSql } from "./expressions.js";

/** What a field means to the database. */
export interface ModelField {
  /** Undefined for a relation, which takes its target's. */
  type?: string | undefined;
  /** The call that declares it, if that is one of Django's own fields. */
  declaration?: string | undefined;
  /** Its class, where that is a package's and its type is not known. */
  foreignClass?: string | undefined;
  /** It is a `GeneratedField`. */
  generated?: { sql: string; stored: boolean };
  /** Where its type is not known: its class, with the arguments that may decide the type, if all are known. */
  signature?: string | undefined;
  /** The fields of a composite primary key, which has no column of its own. */
  keyParts?: string[];
  column?: string | undefined;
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
  relation?: {
    to: string;
    toField: string | undefined;
    hasConstraint: boolean;
    onDelete?: string | undefined;
    many?: { table: string | undefined; isAutomatic: boolean };
  };
}

const text =
  (length?: number, more: Partial<ModelField> = {}) =>
  (given: Arguments): Partial<ModelField> => ({
    type: sized("varchar", given.length("max_length") ?? length),
    ...more,
  });
const fixed =
  (type: string, more: Partial<ModelField> = {}) =>
  (): Partial<ModelField> => ({ type, ...more });

const INTEGERS = { Small: "smallint", "": "integer", Big: "bigint" };

const SHAPES = [
  ...wordSet("Geometry Point LineString Polygon MultiPoint MultiLineString MultiPolygon GeometryCollection"),
];

const FIELDS = byName<(given: Arguments) => Partial<ModelField>>({
  ...Object.fromEntries(
    Object.entries(INTEGERS).flatMap(([size, type]) => [
      [`${size}IntegerField`, fixed(type)],
      [`${size}AutoField`, fixed(type, { isSerial: true })],
      [`Positive${size}IntegerField`, fixed(`${type} UNSIGNED`, { isPositive: true })],
    ]),
  ),
  ...alike(["CharField", "CommaSeparatedIntegerField"], text()),
  EmailField: text(254),
  URLField: text(200),
  SlugField: text(50, { index: true }),
  ...alike(["FileField", "ImageField", "FilePathField"], text(100)),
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
  ...Object.fromEntries(SHAPES.map((shape) => [`${shape}Field`, fixed(shape.toLowerCase())])),
});

export const PLAIN_FIELD: ModelField = { nullable: false, primary: false, unique: false, index: false };

export const autoField = (name: string): ModelField => ({
  ...PLAIN_FIELD,
  primary: true,
  ...FIELDS[name]?.(new Arguments()),
});

/** `app.model`, in lower case. */
export const modelKey = (app: string, name: string): string =>
  (name.includes(".") ? name : `${app}.${name}`).toLowerCase();

/** A field of the project's own is the one that it extends, unless it states its column's type. */
function unwrap(value: Value, call: Call): { field: Value; type?: string } {
  if (!(value instanceof ObjectValue)) return { field: value };
  const own = findMember(value, "db_type");
  // Django's constructor keeps its arguments as attributes.
  for (const [name, given] of value.base?.call?.named ?? []) if (!value.fields.has(name)) value.fields.set(name, given);
  const type =
    own instanceof Closure
      ? call.evaluator.calls.apply(own, emptyCall(call.evaluator, setting("connection")), value)
      : undefined;
  const bases = classesOf(value).filter((base) => base instanceof Unknown);
  const base = bases.find(({ name }) => name.endsWith("Field") || name === "ForeignKey");
  return {
    field:
      own !== undefined && typeof type !== "string" ? UNKNOWN : new Unknown(base?.name, base?.of, value.base?.call),
    type: typeof type === "string" ? type : undefined,
  };
}

/** Arguments that are read here for any field, or that Django keeps from the database. */
const NOT_OF_TYPE =
  /^(null|unique|primary_key|db_(column|index|comment|default)|default|blank|editable|help_text|verbose_name|validators|error_messages|serialize|auto_created|upload_to|storage)$/;

/** Equal for two fields only if they are sure to have one type. */
function signatureOf(path: string, { args, named }: Call): string | undefined {
  const isOfType = (name: string): boolean => (name === "choices" ? /Enum|Set/.test(path) : !NOT_OF_TYPE.test(name));
  const print = (value: Value): string => {
    if (Array.isArray(value)) return `[${value.map(print).join()}]`;
    if (value instanceof Dict) return print([...value]);
    if (value instanceof Unknown && value.path)
      return value.path + (value.call ? (signatureOf("", value.call) ?? HOLE) : "");
    return typeof value === "object" && value !== null ? HOLE : JSON.stringify(value);
  };
  const text = path + print([args, ...[...named].filter(([name]) => isOfType(name))]);
  return text.includes(HOLE) || named.isPartial ? undefined : text;
}

/** MySQL takes a default for these only in brackets. */
export const isLarge = (type: string | undefined): boolean => /text|blob|json/.test(type ?? "");

function databaseDefault(value: Value, type: string | undefined): string | undefined {
  const made = value instanceof Unknown && value.call ? value.name : undefined;
  if (made === "Now") return "(CURRENT_TIMESTAMP(6))";
  const sql = literalDefault(value instanceof Unknown && made === "Value" ? value.call?.args[0] : value);
  return sql !== undefined && sql !== HOLE && isLarge(type) ? `(${sql})` : sql;
}

/** `types` has one line for a class, and each field may give its own size. */
function withOwnSize(type: string, given: Arguments): string {
  const [, name = "", rest = ""] = /^(\w+)\s*(?:\([^()]*\))?(.*)/s.exec(type) ?? [];
  if (/^(var)?(char|binary)$/i.test(name) && given.has("max_length"))
    return sized(name, given.length("max_length")) + rest;
  const hasDigits = /^(decimal|numeric)$/i.test(name) && given.has("max_digits");
  return hasDigits ? sized(name, given.number("max_digits"), given.number("decimal_places")) + rest : type;
}

/** Django does the others itself, row by row. */
const ACTIONS: Record<string, string> = {
  DB_CASCADE: "CASCADE",
  DB_SET_NULL: "SET NULL",
  DB_SET_DEFAULT: "SET DEFAULT",
};

export function readField(value: Value, app: string, userModel: string, call: Call): ModelField {
  const { field, type } = unwrap(value, call);
  const { name, path, call: made } = field instanceof Unknown ? field : UNKNOWN;
  // A package's field with a model between the two, as for tags, has no column.
  const isMany = name.endsWith("ManyToManyField") || made?.named.has("through") === true;
  const isRelation = isMany || /(ForeignKey|OneToOneField)$/.test(name);
  const given = made?.bind(isRelation ? "to on_delete" : "verbose_name") ?? new Arguments();
  const other = [...given.values.keys()].find((key) =>
    /^db_(?!(column|comment|collation|default|index|constraint|table|tablespace|persist)$)/.test(key),
  );
  if (other) throw unknownOption(other);
  const known = FIELDS[name]?.(given);
  const common = {
    type,
    declaration: made && field === value ? made.site.at.source.slice(made.site.at) : undefined,
    column: given.maybeText("db_column"),
    nullable: given.flag("null") ?? false,
    primary: given.flag("primary_key") ?? false,
    unique: given.flag("unique") ?? name === "OneToOneField",
    index: isRelation,
    comment: given.remark("db_comment"),
    collation: given.remark("db_collation"),
  };
  const stored = {
    default: databaseDefault(given.get("db_default"), type ?? known?.type),
    filler: literalSql(given.get("default")),
    index: given.has("db_index") ? given.flag("db_index") === true : (known?.index ?? isRelation),
  };
  if (isRelation) {
    const [to, onDelete] = [given.get("to"), given.get("on_delete")];
    const many = isMany
      ? { table: given.maybeText("db_table"), isAutomatic: isNothing(given.get("through")) }
      : undefined;
    const isUser = to instanceof Unknown && to.name === "AUTH_USER_MODEL";
    const target = isUser ? userModel : typeof to === "string" ? to : "unknown.model";
    return {
      ...common,
      ...stored,
      relation: {
        to: modelKey(app, target),
        toField: given.maybeText("to_field"),
        hasConstraint: given.flag("db_constraint") ?? true,
        onDelete: onDelete instanceof Unknown ? ACTIONS[onDelete.name] : undefined,
        many,
      },
    };
  }
  if (name === "CompositePrimaryKey") return { ...common, keyParts: asTexts(made?.args, "fields") };
  if (name === "GeneratedField") {
    const { type: output, foreignClass } = readField(given.get("output_field"), app, userModel, call);
    const generated = { sql: expressionSql(given.get("expression")), stored: given.flag("db_persist") ?? false };
    return { ...common, index: stored.index, nullable: true, type: output, foreignClass, generated };
  }
  const own = value instanceof ObjectValue ? value.type.name : path;
  const configured = givenType(own, call.evaluator) ?? givenType(path, call.evaluator);
  const stated = configured ? withOwnSize(configured, given) : type;
  if (known || stated) return { ...common, ...known, ...stored, type: stated ?? known?.type };
  if (!made && !(value instanceof ObjectValue)) throw notKnown("a field");
  if (given.has("to")) throw new NotKnown(`the field ${code(own)} refers to a model, and its columns are not known`);
  const written = value instanceof ObjectValue ? value.base?.call : made;
  return {
    ...common,
    ...stored,
    foreignClass: own,
    signature: written && signatureOf(own, written),
  };
}

export const columnName = (name: string, { column, relation }: ModelField): string =>
  column ?? (relation ? `${name}_id` : name);

/** A model as the migrations so far have left it. It is plain data, so that it can be copied. */
export interface Model {
  app: string;
  name: string;
  table: string | undefined;
  /** A proxy or unmanaged model has no table of its own. */
  isStored: boolean;
  fields: Map<string, ModelField>;
  together: Record<"unique" | "index", string[][]>;
}

/** By `app.model`, in lower case. */
export type Models = Map<string, Model>;
