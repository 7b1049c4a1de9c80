import { code } from "../../../base/text.js";
import { asText, type Call, emptyCall, notKnown, Options } from "../../code/call.js";
import { findMember } from "../../code/members.js";
import { aliased, ClassValue, Closure, Instance, NotKnown, Unknown, type Value } from "../../code/values.js";
import { described } from "../../sending/inspector.js";
import { type ColumnSpec, sized, withMembers } from "../../sending/specs.js";

type TypeEntry = [parameters: string, make: (given: Options, name: string, args: Value[]) => string];

const named = (type?: string): TypeEntry => ["", (_, name) => type ?? name];
const withLength = (type?: string, fallback?: number): TypeEntry => [
  "length collation",
  (given, name) => sized(type ?? name, given.number("length") ?? fallback),
];
const scaled = (type?: string): TypeEntry => [
  "precision scale",
  (given, name) => sized(type ?? name, given.number("precision"), given.number("scale")),
];
const timed = (type?: string): TypeEntry => ["timezone fsp", (given, name) => sized(type ?? name, given.number("fsp"))];

function enumeration(given: Options, name: string, args: Value[]): string {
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
const TYPES = aliased<TypeEntry>({
  Integer: named("INTEGER"),
  SmallInteger: named("SMALLINT"),
  BigInteger: named("BIGINT"),
  "INT INTEGER TINYINT SMALLINT MEDIUMINT BIGINT": [
    "display_width",
    (given, name) => sized(name, given.number("display_width")),
  ],
  "Boolean BOOLEAN": named("BOOL"),
  "String Unicode": withLength("VARCHAR"),
  "Text UnicodeText": withLength("TEXT"),
  LargeBinary: withLength("BLOB"),
  "VARCHAR CHAR NVARCHAR NCHAR TEXT BLOB BINARY VARBINARY BIT": withLength(),
  "TINYTEXT MEDIUMTEXT LONGTEXT TINYBLOB MEDIUMBLOB LONGBLOB JSON DATE Date YEAR": named(),
  PickleType: named("BLOB"),
  "Uuid UUID": named("CHAR(32)"),
  Interval: named("DATETIME"),
  Numeric: scaled("NUMERIC"),
  "NUMERIC DECIMAL FLOAT DOUBLE REAL": scaled(),
  Float: ["precision", (given) => sized("FLOAT", given.number("precision"))],
  "Double DOUBLE_PRECISION": named("DOUBLE"),
  "DateTime DATETIME Time TIME TIMESTAMP": timed(),
  "Enum ENUM SET": ["", enumeration],
  // SQLModel's string.
  AutoString: withLength("VARCHAR", 255),
});

export type ColumnType = Pick<ColumnSpec, "type" | "unsigned" | "charset" | "collation">;

/** A `TypeDecorator` stores what its `impl` does, or what it picks for the dialect. */
function decorated(value: Instance | ClassValue, call: Call): ColumnType {
  const instance = value instanceof Instance ? value : call.evaluator.calls.construct(value, emptyCall(call.evaluator));
  const choose = findMember(instance, "load_dialect_impl");
  const dialect = described({ name: "mysql", type_descriptor: ({ args }) => args[0] });
  const chosen =
    choose instanceof Closure
      ? call.evaluator.calls.apply(choose, emptyCall(call.evaluator).with([dialect]), instance)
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

export function readType(value: Value, call: Call): ColumnType {
  if (value instanceof Instance || value instanceof ClassValue) return decorated(value, call);
  if (!(value instanceof Unknown)) throw notKnown("a column's type");
  const { name, of } = value;
  const args = value.call?.args ?? [];
  if (name === "with_variant") return readType(args.slice(1).includes("mysql") ? args[0] : of, call);
  if (name === "as_mutable") return readType(args[0], call);
  const [parameters, make] = TYPES[name] ?? [];
  if (!make) throw new NotKnown(`the type ${code(value.path)} is defined in code that cannot be seen`);
  const given = value.call?.bind(parameters ?? "") ?? new Options();
  return {
    type: make(given, name, args),
    unsigned: given.flag("unsigned"),
    charset: given.maybeText("charset"),
    collation: given.maybeText("collation"),
  };
}
