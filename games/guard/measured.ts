export interface Measure {
  /** About its length as JSON. */
  readonly bytes: number;
  /** Equal for equal data. */
  readonly digest: number;
  /** It holds what JSON turns into null: `undefined` in a list, NaN or an infinity. */
  readonly lossy: boolean;
}

/** A base class whose constructor returns its argument lets a subclass add private fields to that. */
class Given {
  constructor(value: object) {
    return value;
  }
}

/** For what a game has frozen itself, which JavaScript need not let take a private field. */
const apart = new WeakMap<object, Measure>();

/**
 * A frozen object's measure stays true, so it is kept, and a move costs only what is new. It is kept
 * in a private field, which the game cannot see, since an entry in a `WeakMap` costs twenty times as much.
 */
export class Measured extends Given {
  readonly #measure: Measure;

  private constructor(value: object, measure: Measure) {
    super(value);
    this.#measure = measure;
  }

  static of(value: object): Measure | undefined {
    return #measure in value ? value.#measure : apart.get(value);
  }

  static freeze(value: object, measure: Measure): void {
    if (Object.isExtensible(value)) new Measured(value, measure);
    else apart.set(value, measure);
    Object.freeze(value);
  }
}
