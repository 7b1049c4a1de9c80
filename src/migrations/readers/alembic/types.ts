import { alike, byName, wordSet } from "../../../base/collections.js";
import { Arguments, asText, type Call, emptyCall, notKnown } from "../../code/call.js";
import { partialMap } from "../../code/hosts/questions.js";
import { givenType, openType } from "../../code/hosts/types.js";
import { findMember } from "../../code/members.js";
import { ClassValue, Closure, ObjectValue, Unknown, type Value } from "../../code/values.js";
import { type ColumnSpec, sized, withMembers } from "../../sending/specs.js";

type TypeEntry = [parameters: string, make: (given: Arguments, name: string, args: Value[]) => string];

const named = (type?: string): TypeEntry => ["", (_, name) => type ?? name];
const withLength = (type?: string, fallback?: number): TypeEntry => [
  "length collation",
  (given, name) =>
    sized(
      type ?? name,
      (/CHAR|BINARY/.test(type ?? name) ? given.length("length") : given.number("length")) ?? fallback,
    ),
];
const scaled = (type?: string): TypeEntry => [
  "precision scale",
  (given, name) => sized(type ?? name, given.number("precision"), given.number("scale")),
];
const TIMED: TypeEntry = ["timezone fsp", (given, name) => sized(name, given.number("fsp"))];

function enumeration(given: Arguments, name: string, args: Value[]): string {
  // A Python enum is stored by its members' names.
  const members = args.flatMap((value) =>
    value instanceof ClassValue
      ? [...value.members].filter(([key, member]) => /^[a-z]\w*$/i.test(key) && member !== value).map(([key]) => key)
      : asText(value, "members"),
  );
  return given.flag("native_enum") === false
    ? sized("VARCHAR", given.number("length") ?? Math.max(...members.map(({ length }) => length)))
    : withMembers(name.toUpperCase(), members);
}

/** SQLAlchemy's generic types, and those of its MySQL dialect. */
const TYPES = byName<TypeEntry>({
  Integer: named("INTEGER"),
  SmallInteger: named("SMALLINT"),
  BigInteger: named("BIGINT"),
  ...alike(
    ["INT", "INTEGER", "TINYINT", "SMALLINT", "MEDIUMINT", "BIGINT"],
    ["display_width", (given, name) => sized(name, given.number("display_width"))],
  ),
  ...alike(["Boolean", "BOOLEAN"], named("BOOL")),
  ...alike(["String", "Unicode"], withLength("VARCHAR")),
  ...alike(["Text", "UnicodeText"], withLength("TEXT")),
  LargeBinary: withLength("BLOB"),
  ...alike(["VARCHAR", "CHAR", "NVARCHAR", "NCHAR", "TEXT", "BLOB", "BINARY", "VARBINARY", "BIT"], withLength()),
  ...alike(wordSet(`TINYTEXT MEDIUMTEXT LONGTEXT TINYBLOB MEDIUMBLOB LONGBLOB JSON DATE Date YEAR`), named()),
  PickleType: named("BLOB"),
  ...alike(["Uuid", "UUID"], named("CHAR(32)")),
  Interval: named("DATETIME"),
  Numeric: scaled("NUMERIC"),
  ...alike(["NUMERIC", "DECIMAL", "FLOAT", "DOUBLE", "REAL"], scaled()),
  Float: ["precision", (given) => sized("FLOAT", given.number("precision"))],
  ...alike(["Double", "DOUBLE_PRECISION"], named("DOUBLE")),
  ...alike(["DateTime", "DATETIME", "Time", "TIME", "TIMESTAMP"], TIMED),
  ...alike(["Enum", "ENUM", "SET"], ["", enumeration]),
  // SQLModel's string.
  AutoString: withLength("VARCHAR", 255),
});

export type StoredType = Pick<ColumnSpec, "type" | "unsigned" | "charset" | "collation">;

/** A `TypeDecorator` stores what its `impl` does, or what it picks for the dialect. */
function decorated(value: ObjectValue | ClassValue, call: Call): StoredType {
  const instance = value instanceof ObjectValue ? value : call.evaluator.calls.construct(value);
  const choose = findMember(instance, "load_dialect_impl");
  const dialect = partialMap({ name: "mysql", type_descriptor: ({ args }) => args[0] });
  const chosen =
    choose instanceof Closure
      ? call.evaluator.calls.apply(choose, emptyCall(call.evaluator, dialect), instance)
      : undefined;
  const impl =
    (chosen instanceof Unknown && !TYPES[chosen.name] ? undefined : chosen) ??
    findMember(instance, "impl") ??
    instance.base;
  return readType(
    impl instanceof Unknown && !impl.call ? new Unknown(impl.name, impl.of, instance.base?.call) : impl,
    call,
  );
}

export function readType(value: Value, call: Call): StoredType {
  if (value instanceof ObjectValue || value instanceof ClassValue) return decorated(value, call);
  if (!(value instanceof Unknown)) throw notKnown("a column's type");
  const { name, of } = value;
  const args = value.call?.args ?? [];
  if (name === "with_variant") return readType(args.slice(1).includes("mysql") ? args[0] : of, call);
  if (name === "as_mutable") return readType(args[0], call);
  const [parameters, make] = TYPES[name] ?? [];
  const stated = givenType(value.path, call.evaluator);
  if (stated || !make) return { type: stated ?? openType(value.path) };
  const given = value.call?.bind(parameters ?? "") ?? new Arguments();
  return {
    type: make(given, name, args),
    unsigned: given.flag("unsigned"),
    charset: given.remark("charset"),
    collation: given.remark("collation"),
  };
}
