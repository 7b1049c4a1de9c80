import { alike, byName } from "../../../base/collections.js";
import type { Arguments } from "../../code/call.js";
import { Dict } from "../../code/values.js";
import { sized, withMembers } from "../../sending/specs.js";

const fraction =
  (type: string) =>
  (options: Arguments): string => {
    const size = options.get("size");
    if (size instanceof Dict) return sized(type, options.nested("size").number("precision"));
    return sized(type, typeof size === "number" ? options.number("size") : undefined);
  };
const withLength =
  (type: string, fallback?: number) =>
  (options: Arguments): string =>
    sized(type, options.number("size") ?? fallback);
const withScale =
  (type: string) =>
  (options: Arguments): string =>
    options.get("size") === null ? type : sized(type, options.number("size") ?? 8, options.number("scale") ?? 2);

/** Each method of the table builder that makes a column. Its arguments are the name, `size` and `scale`. */
export const KNEX_TYPES = byName<(options: Arguments) => string>({
  increments: () => "int unsigned",
  ...alike(["bigIncrements", "bigincrements"], () => "bigint unsigned"),
  integer: withLength("int"),
  tinyint: withLength("tinyint"),
  smallint: () => "smallint",
  mediumint: () => "mediumint",
  ...alike(["bigint", "bigInteger", "biginteger"], () => "bigint"),
  float: withScale("float"),
  decimal: withScale("decimal"),
  double: (options) => (options.number("size") ? withScale("double")(options) : "double"),
  ...alike(["boolean", "bool"], () => "boolean"),
  bit: withLength("bit"),
  ...alike(["string", "varchar"], (options) =>
    // Knex takes anything that is no number for the default.
    sized("varchar", (Array.isArray(options.get("size")) ? undefined : options.length("size")) ?? 255),
  ),
  text: (options) => `${/^(medium|long)(text)?$/.exec(options.maybeText("size") ?? "")?.[1] ?? ""}text`,
  mediumtext: () => "mediumtext",
  longtext: () => "longtext",
  binary: (options) => (options.number("size") ? withLength("varbinary")(options) : "blob"),
  date: () => "date",
  time: fraction("time"),
  ...alike(["datetime", "dateTime"], fraction("datetime")),
  timestamp: fraction("timestamp"),
  ...alike(["enum", "enu"], (options) => withMembers("enum", options.texts("size"))),
  ...alike(["json", "jsonb"], () => "json"),
  uuid: (options) => (options.nested("size").flag("useBinaryUuid") ? "binary(16)" : "char(36)"),
  geometry: () => "geometry",
  point: () => "point",
  specificType: (options) => options.text("size"),
});
