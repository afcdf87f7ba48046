// Checks on arguments, for callers who have no compiler to make them.
import { Refusal } from "./refusal.js";

/** What a value must be, in words, and the test of that. */
export type Rule = readonly [words: string, holds: (value: unknown) => boolean];

const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isWhole = (value: unknown): value is number => Number.isInteger(value) && (value as number) < 2 ** 32;
const isText = (value: unknown) => typeof value === "string";
const isList = (value: unknown, of: (item: unknown) => boolean) => Array.isArray(value) && value.every(of);

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const rules = {
  anything: ["anything", () => true],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  number: ["a number", isNumber],
  positive: ["a number above 0", (value) => isNumber(value) && value > 0],
  share: ["above 0 and at most 1", (value) => isNumber(value) && value > 0 && value <= 1],
  whole: ["a whole number, 0 or more", (value) => isWhole(value) && value >= 0],
  count: ["a whole number, 1 or more", (value) => isWhole(value) && value >= 1],
  seed: ["a whole number", (value) => Number.isInteger(value) || typeof value === "bigint"],
  name: ["a name", isText],
  names: ["a list of names", (value) => isList(value, isText)],
  pairs: [
    "a list of pairs of names",
    (value) => isList(value, (pair) => isList(pair, isText) && (pair as string[]).length === 2),
  ],
  categories: ["a list of names, or of numbers", (value) => isList(value, isText) || isList(value, isNumber)],
  object: ["an object", isObject],
} as const satisfies Record<string, Rule>;

/** A value as a message shows it. */
export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value instanceof Promise) return "a promise; await it first";
  return isObject(value) ? "an object" : typeof value === "function" ? "a function" : String(value);
}

export function check(place: string, value: unknown, [words, holds]: Rule): void {
  if (!holds(value)) throw new Refusal("invalid", `${place} must be ${words}, not ${shown(value)}`);
}

/** Any key may be left out, but one that is not listed is refused. */
export function checkKeys(place: string, object: unknown, keys: Record<string, Rule>): void {
  check(place, object, rules.object);
  for (const [key, value] of Object.entries(object as object)) {
    if (!Object.hasOwn(keys, key))
      throw new Refusal("invalid", `${place} cannot have '${key}'; choose from ${Object.keys(keys).join(", ")}`);
    if (value !== undefined) check(`${place}: ${key}`, value, keys[key]);
  }
}

export function bytesOf(place: string, bytes: unknown): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  check(place, bytes, ["a Uint8Array or an ArrayBuffer", (value) => value instanceof ArrayBuffer]);
  return new Uint8Array(bytes as ArrayBuffer);
}
