/** What a game hands over must come back from JSON as it went in. */
import { types } from "node:util";

export interface Measure {
  /** About its length as JSON. */
  readonly bytes: number;
  /** Equal for equal data, whatever the order of its keys. Journals hold it: it must never change. */
  readonly digest: number;
  /** It holds what JSON turns into null: `undefined` in a list, NaN or an infinity. */
  readonly lossy: boolean;
}

export class NotDataError extends Error {
  override readonly name = "NotDataError";
  /** The keys that lead to it. */
  readonly path: string[] = [];
}

/** `JSON.stringify` and `structuredClone` overflow the stack not far beyond. A circle ends here too. */
const MAX_DEPTH = 500;
const NULL: Measure = { bytes: 4, digest: 0, lossy: false };
const LOST: Measure = { ...NULL, lossy: true };

/** Measured objects are frozen, so their measures stay true and a move costs only what is new. */
const measured = new WeakMap<object, Measure>();

/** Freezes a value through and through, and measures it. Throws a {@link NotDataError}. */
export function measure(value: unknown, depth = 0): Measure {
  switch (typeof value) {
    case "undefined":
      return LOST;
    case "string":
      return { bytes: value.length + 2, digest: digestOfText(value, 1), lossy: false };
    case "number":
    case "boolean": {
      if (typeof value === "number" && !Number.isFinite(value)) return LOST;
      const text = String(value);
      return { bytes: text.length, digest: digestOfText(text, 2), lossy: false };
    }
    case "object":
      return value === null ? NULL : measured.get(value) ?? measureObject(value, depth);
    default:
      throw new NotDataError(`a ${Object(value).constructor.name}`);
  }
}

function measureObject(value: object, depth: number): Measure {
  if (depth > MAX_DEPTH) throw new NotDataError(`a circle, or over ${MAX_DEPTH} levels`);
  if (types.isProxy(value)) throw new NotDataError("a Proxy");
  const isList = Array.isArray(value);
  const kind = Object.getPrototypeOf(value);
  if (isList ? kind !== Array.prototype : kind !== Object.prototype && kind !== null) {
    throw new NotDataError(`a ${value.constructor?.name}`);
  }
  if (isList && Object.hasOwn(value, "toJSON")) throw new NotDataError("a list with a toJSON");
  const whole = { bytes: 2, digest: isList ? 3 : 4, lossy: false };
  for (const key of isList ? value.keys() : Object.getOwnPropertyNames(value)) {
    try {
      const field = Object.getOwnPropertyDescriptor(value, key);
      // It would run the game's code at each later read, outside the guard.
      if (field?.get) throw new NotDataError("a getter");
      if (field?.value === undefined && !isList) continue;
      const { bytes, digest, lossy } = measure(field?.value, depth + 1);
      if (field && !field.enumerable && !isList) continue;
      const named = typeof key === "string";
      whole.bytes += bytes + 1 + (named ? key.length + 3 : 0);
      whole.digest = whole.digest + mix(mix(named ? digestOfText(key, 5) : key + 1) ^ digest) | 0;
      whole.lossy ||= lossy;
    } catch (error) {
      if (error instanceof NotDataError) error.path.unshift(String(key));
      throw error;
    }
  }
  measured.set(Object.freeze(value), whole);
  return whole;
}

/** FNV-1a. */
function digestOfText(text: string, kind: number): number {
  let digest = 0x811c9dc5 ^ kind;
  for (let index = 0; index < text.length; index++) {
    digest = Math.imul(digest ^ text.charCodeAt(index), 0x01000193);
  }
  return digest;
}

/** MurmurHash3's finalizer. */
function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x85ebca6b);
  word = Math.imul(word ^ word >>> 13, 0xc2b2ae35);
  return word ^ word >>> 16;
}
