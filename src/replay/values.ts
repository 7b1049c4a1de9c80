import { LIMITS } from "../base/limits.js";
import type { Place } from "../base/source.js";

/** One string that a variable may hold. */
export interface Variant {
  /** All of it, or only how it starts. Null is SQL's NULL. */
  text: string | null;
  rest: "none" | "unknown" | "too large";
  /** What is known of the text after the unknown part. */
  later?: string;
  /** The literals that it was made from, in order. */
  places: readonly Place[];
}

export type TextValue = readonly Variant[];

export const UNKNOWN_TEXT: TextValue = [{ text: "", rest: "unknown", places: [] }];
export const NULL: TextValue = [{ text: null, rest: "none", places: [] }];
const TOO_LARGE: TextValue = [{ text: "", rest: "too large", places: [] }];
const MOST_PLACES = 16;
const LONGEST_LATER = 10_000;

export const known = (text: string, ...places: Place[]): TextValue =>
  text.length > LIMITS.builtStringLength
    ? [{ text: text.slice(0, 100), rest: "too large", places }]
    : [{ text, rest: "none", places }];

const withLater = (variant: Variant, more: string): Variant =>
  !more || variant.later?.includes(more)
    ? variant
    : { ...variant, later: `${variant.later ?? ""} ${more}`.slice(0, LONGEST_LATER) };

/** The string, if it can be only one. */
export const certainText = (value: TextValue): string | null | undefined =>
  value.length === 1 && value[0]?.rest === "none" ? value[0].text : undefined;

export function either(...values: TextValue[]): TextValue {
  const variants: Variant[] = [];
  for (const variant of values.flat()) {
    const at = variants.findIndex((other) => other.text === variant.text && other.rest === variant.rest);
    if (at < 0) variants.push(variant);
    else variants[at] = withLater(variants[at] as Variant, variant.later ?? "");
    if (variants.length > LIMITS.builtStringVariants) return TOO_LARGE;
  }
  return variants;
}

function join(left: Variant, right: Variant): Variant {
  if (left.text === null || right.text === null) return { text: null, rest: "none", places: [] };
  if (left.rest !== "none") return withLater(left, right.text + (right.later ?? ""));
  if (left.text.length + right.text.length > LIMITS.builtStringLength) return { ...left, rest: "too large" };
  return {
    text: left.text + right.text,
    rest: right.rest,
    later: right.later,
    places: [...left.places, ...right.places].slice(0, MOST_PLACES),
  };
}

export const concat = (values: readonly TextValue[]): TextValue =>
  values.reduce((left, right) => either(left.flatMap((a) => right.map((b) => join(a, b)))), known(""));

export function replace(value: TextValue, from: TextValue, to: TextValue): TextValue {
  const pattern = certainText(from);
  if (!pattern) return UNKNOWN_TEXT;
  return either(
    ...value.map(({ text, rest, places }) => {
      if (text === null) return NULL;
      const pieces = text.split(pattern);
      if (pieces.length > LIMITS.builtStringVariants * 16) return TOO_LARGE;
      const parts = pieces.flatMap((piece, index) => (index === 0 ? [known(piece, ...places)] : [to, known(piece)]));
      return concat([...parts, [{ text: "", rest, places: [] }]]);
    }),
  );
}

/** The first of `values` that is not NULL. */
export const coalesce = (values: readonly TextValue[]): TextValue =>
  values.reduceRight((otherwise, value) => {
    const mayBeNull = value.some((variant) => variant.text === null || variant.rest !== "none");
    return either(
      value.filter((variant) => variant.text !== null),
      mayBeNull ? otherwise : [],
    );
  }, NULL);
