import type { Options } from "../../code/call.js";
import { aliased, Dict } from "../../code/values.js";
import { sized, withMembers } from "../../sending/specs.js";

const fraction =
  (type: string) =>
  (options: Options): string =>
    sized(
      type,
      options.get("size") instanceof Dict
        ? options.nested("size").number("precision")
        : typeof options.get("size") === "number"
          ? options.number("size")
          : undefined,
    );
const withLength =
  (type: string, fallback?: number) =>
  (options: Options): string =>
    sized(type, options.number("size") ?? fallback);
const withScale =
  (type: string) =>
  (options: Options): string =>
    options.get("size") === null ? type : sized(type, options.number("size") ?? 8, options.number("scale") ?? 2);

/** Each method of the table builder that makes a column. Its arguments are the name, `size` and `scale`. */
export const KNEX_TYPES = aliased<(options: Options) => string>({
  increments: () => "int unsigned",
  "bigIncrements bigincrements": () => "bigint unsigned",
  integer: withLength("int"),
  tinyint: withLength("tinyint"),
  smallint: () => "smallint",
  mediumint: () => "mediumint",
  "bigint bigInteger biginteger": () => "bigint",
  float: withScale("float"),
  decimal: withScale("decimal"),
  double: (options) => (options.number("size") ? withScale("double")(options) : "double"),
  "boolean bool": () => "boolean",
  bit: withLength("bit"),
  "string varchar": withLength("varchar", 255),
  text: (options) => `${/^(medium|long)(text)?$/.exec(options.maybeText("size") ?? "")?.[1] ?? ""}text`,
  mediumtext: () => "mediumtext",
  longtext: () => "longtext",
  binary: (options) => (options.number("size") ? withLength("varbinary")(options) : "blob"),
  date: () => "date",
  time: fraction("time"),
  "datetime dateTime": fraction("datetime"),
  timestamp: fraction("timestamp"),
  "enum enu": (options) => withMembers("enum", options.texts("size")),
  "json jsonb": () => "json",
  uuid: (options) => (options.nested("size").flag("useBinaryUuid") ? "binary(16)" : "char(36)"),
  geometry: () => "geometry",
  point: () => "point",
  specificType: (options) => options.text("size"),
});
