/** A seeded source of randomness. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 up to, but not including, `limit`. */
  int(limit: number): number;
  /** One of `items`, which must not be empty. */
  pick<T>(items: readonly T[]): T;
  /** A shuffled copy. */
  shuffle<T>(items: readonly T[]): T[];
}

/**
 * The generator for one `stream` of a seed. Each input of a match has its own stream, so no
 * generator state is stored. Recorded matches depend on these numbers: they must never change.
 */
export function seededRandom(seed: string, stream = 0): Random {
  return new Sfc32(seed, stream);
}

/** A generator that draws what this one would draw next, and leaves it as it is. */
export function forkRandom(random: Random): Random {
  return random instanceof Sfc32 ? random.fork() : random;
}

/** Has 128 bits of state, so that a hidden board cannot be found by trying every seed. */
class Sfc32 implements Random {
  readonly #seed: string;
  readonly #stream: number;
  /** Made on first use: most inputs draw nothing. */
  #words: Uint32Array | null = null;

  constructor(seed: string, stream: number) {
    this.#seed = seed;
    this.#stream = stream;
  }

  fork(): Sfc32 {
    const fork = new Sfc32(this.#seed, this.#stream);
    fork.#words = this.#words?.slice() ?? null;
    return fork;
  }

  next(): number {
    return turn(this.#words ??= absorb(`${this.#stream}:${this.#seed}`)) / 2 ** 32;
  }

  int(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError("Cannot pick from an empty list");
    return items[this.int(items.length)];
  }

  shuffle<T>(items: readonly T[]): T[] {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.int(last + 1);
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  }
}

const WARM_UP_TURNS = 15;

function absorb(text: string): Uint32Array {
  const words = Uint32Array.of(0x9e3779b9, 0x243f6a88, 0xb7e15162, 1);
  for (let index = 0; index < text.length; index++) {
    words[index % 3] ^= Math.imul(text.charCodeAt(index), 0x85ebca6b);
    turn(words);
  }
  for (let count = 0; count < WARM_UP_TURNS; count++) turn(words);
  return words;
}

function turn(words: Uint32Array): number {
  const output = (words[0] + words[1] + words[3]++) >>> 0;
  words[0] = words[1] ^ (words[1] >>> 9);
  words[1] = words[2] + (words[2] << 3);
  words[2] = ((words[2] << 21) | (words[2] >>> 11)) + output;
  return output;
}
