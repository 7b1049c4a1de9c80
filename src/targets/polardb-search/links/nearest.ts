import { suggestion } from "../../../base/names.js";
import type { SearchView } from "../model/view.js";

export const lastPart = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** The nearest table or column to the first of a view's unknown names. */
export function suggestFor({ binding, schema }: SearchView, [name]: readonly string[]): string {
  if (name === undefined) return "";
  const candidates = binding.unknownColumns.has(name)
    ? binding.tables.flatMap(({ table }) => table.columns)
    : schema.tables();
  return suggestion(
    lastPart(name),
    candidates.map((one) => one.name),
  );
}
