/**
 * What a game hands over must come back from JSON as it went in, and must not change afterwards.
 * What the game will be given again, such as its state, is frozen. Anything else is copied, which
 * costs less.
 */
import { types } from "node:util";
import { digestOfLeaf, LIST, OBJECT, withPart } from "./digest.ts";
import { type Measure, Measured } from "./measured.ts";

export class NotDataError extends Error {
  override readonly name = "NotDataError";
  /** The keys that lead to it. */
  readonly path: string[] = [];
}

type Parts = Record<string | number, unknown>;

/** `JSON.stringify` and `structuredClone` overflow the stack not far beyond. A circle ends here too. */
const MAX_DEPTH = 500;
/** One frozen list makes `JSON.stringify` three times as slow, so short ones are copied too. */
const COPIED_LIST_BYTES = 256;
const NULL: Measure = { bytes: 4, digest: 0, lossy: false };
const getterOf: (key: PropertyKey) => unknown = Reflect.get(Object.prototype, "__lookupGetter__");

/** What a walk has found so far. Walks do not nest, so one set of these serves them all. */
let bytes = 0;
let lossy = false;

/** Freezes a value through and through, and measures it. Throws a {@link NotDataError}. */
export function measure(value: unknown): Measure {
  const known = typeof value === "object" && value !== null && Measured.of(value);
  if (known) return known;
  bytes = 0;
  lossy = false;
  const digest = freeze(value, 0);
  return { bytes, digest, lossy };
}

/** The digest of a list of these values. */
export function digestOfAll(values: readonly unknown[]): number {
  return values.reduce((sum: number, value, at) => withPart(sum, at, freeze(value, 1)), LIST);
}

/**
 * A copy that the game cannot reach, and about its length as JSON. It shares the parts that are
 * frozen, as a step's `state` is from now on. Throws a {@link NotDataError}.
 */
export function detach<Value>(value: Value): { value: Value; bytes: number } {
  bytes = 0;
  return { value: copy(value, 0) as Value, bytes };
}

function copy(value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null || isShared(value)) {
    if (typeof value === "string") bytes += value.length + 2;
    else if (typeof value === "number") bytes += String(value).length;
    else freeze(value, depth);
    return value;
  }
  const parts = (isList(value, depth) ? [...value] : { ...value }) as Parts;
  let key: string | number = 0;
  bytes += 2;
  try {
    if (Array.isArray(parts)) {
      for (bytes += parts.length; key < parts.length; key++) {
        parts[key] = copy(parts[key], depth + 1);
      }
    } else {
      for (key in parts) {
        bytes += key.length + 4;
        if (depth === 0 && key === "state") freeze(parts[key], 1);
        else parts[key] = copy(parts[key], depth + 1);
      }
    }
  } catch (error) {
    throw under(key, error);
  }
  return parts;
}

function isShared(value: object): boolean {
  const known = Measured.of(value);
  return !!known && (known.bytes > COPIED_LIST_BYTES || !Array.isArray(value));
}

/** Returns the digest. */
function freeze(value: unknown, depth: number): number {
  switch (typeof value) {
    case "string":
      bytes += value.length + 2;
      return digestOfLeaf(value);
    case "number":
    case "boolean":
      if (typeof value === "number" && !Number.isFinite(value)) return freeze(undefined, depth);
      bytes += String(value).length;
      return digestOfLeaf(value);
    case "undefined":
      lossy = true;
      return freeze(null, depth);
    case "object": {
      const known = value === null ? NULL : Measured.of(value);
      if (!known) return freezeObject(value!, depth);
      bytes += known.bytes;
      lossy ||= known.lossy;
      return known.digest;
    }
    default:
      throw new NotDataError(`a ${Object(value).constructor.name}`);
  }
}

function freezeObject(value: object, depth: number): number {
  if (types.isProxy(value)) throw new NotDataError("a Proxy");
  const names = isList(value, depth) ? null : Object.keys(value);
  // JSON calls it even if it is hidden.
  if (names && "toJSON" in value && !names.includes("toJSON")) names.push("toJSON");
  const length = names?.length ?? (value as unknown[]).length;
  const [bytesBefore, wasLossy] = [bytes, lossy];
  let digest = names ? OBJECT : LIST;
  bytes += 2;
  lossy = false;
  for (let index = 0; index < length; index++) {
    const key = names ? names[index] : index;
    try {
      // It would run the game's code at each later read, outside the guard.
      if (getterOf.call(value, key)) throw new NotDataError("a getter");
      const part = (value as Parts)[key];
      if (part === undefined && names) continue;
      bytes += names ? names[index].length + 4 : 1;
      digest = withPart(digest, key, freeze(part, depth + 1));
    } catch (error) {
      throw under(key, error);
    }
  }
  Measured.freeze(value, { bytes: bytes - bytesBefore, digest, lossy });
  lossy ||= wasLossy;
  return digest;
}

/** Throws unless it is a plain list or a plain object. */
function isList(value: object, depth: number): value is unknown[] {
  if (depth > MAX_DEPTH) throw new NotDataError(`a circle, or over ${MAX_DEPTH} levels`);
  const list = Array.isArray(value);
  const kind = Object.getPrototypeOf(value);
  if (list ? kind !== Array.prototype : kind !== Object.prototype && kind !== null) {
    throw new NotDataError(`a ${value.constructor?.name}`);
  }
  if (list && "toJSON" in value) throw new NotDataError("a list with a toJSON");
  return list;
}

function under(key: string | number, error: unknown): unknown {
  if (error instanceof NotDataError) error.path.unshift(String(key));
  return error;
}
