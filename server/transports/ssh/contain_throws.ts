import type { Protocol } from "./internals.ts";

type Methods = Record<string, (this: Protocol, ...args: unknown[]) => unknown>;

/** All connections share it. */
let careful: Methods | undefined;

/**
 * The library catches what it throws while it reads, but not while it writes from a timer or a
 * promise, as when it answers sign-ins that came out of turn. This ends only that connection.
 */
export function containThrows(protocol: Protocol): void {
  Object.setPrototypeOf(protocol, careful ??= catching(Object.getPrototypeOf(protocol)));
}

function catching(methods: Methods): Methods {
  const caught: Methods = Object.create(methods);
  for (const name of Object.getOwnPropertyNames(methods)) {
    if (name === "constructor") continue;
    caught[name] = function (...args) {
      try {
        return methods[name].apply(this, args);
      } catch (error) {
        this._onError(error);
      }
    };
  }
  return caught;
}
