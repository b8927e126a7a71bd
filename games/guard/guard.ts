import { AsyncLocalStorage } from "node:async_hooks";
import type { z } from "zod";
import type { Game, Step } from "../contract/game.ts";
import { compiled } from "../kit/compiled.ts";
import { conclude } from "../kit/conclude.ts";
import { startCpuWatch } from "./cpu_time.ts";
import { GameFault, messageOf, type Problem } from "./fault.ts";
import { type Impurity, placeSpies, removeSpies } from "./impurity.ts";
import { INTERRUPTED, within } from "./interrupt.ts";
import { lineOf, sampleLines } from "./lines.ts";
import { detach, measure, NotDataError } from "./plain_data.ts";
import { SHAPES } from "./shapes.ts";

type AnyStep = Step<unknown, unknown>;

export interface GuardOptions {
  /** How long one call may take. */
  readonly maxCallMs: number;
  /** How long what it returns may be, as JSON. */
  readonly maxBytes: number;
  /** The URL of the game's file, if it has one of its own. */
  readonly source?: string;
  readonly witness?: Witness;
  onProblem(problem: Problem): void;
}

/** Outlasts the process, since nothing in it can catch a call that makes V8 abort. */
export interface Witness {
  /** The names of the rooms in whose call an earlier process ended. */
  readonly blamed: Set<string>;
  /** The room that a call is made for from now on, or null after it. */
  note(room: string | null): void;
}

/** Follows what a call of a game leaves behind, such as a promise. */
export const origin = new AsyncLocalStorage<{ guard: Guard; room: string | null } | null>();

/** All the slices of a bot's thought may take as long as so many calls. */
const CALLS_A_THOUGHT = 40;

/** Work that computes for so many time limits, and for this long, could not be interrupted. */
const STALL = { limits: 5, ms: 500 };

/** Pieces of work that share a time limit are begun for this long. The others get a later one. */
const TOGETHER_MS = 2;

/** A room's pure work, and who is told what came of it. */
export interface Job<Value> {
  readonly room: string;
  work(): Value;
  done(outcome: Outcome<Value>): void;
}

export type Outcome<Value> =
  & ({ readonly value: Value } | { readonly error: unknown })
  & {
    readonly tookMs: number;
    /** A call has used up its time, or even gone on far beyond it, as one that fills a huge array does. */
    readonly overran: boolean;
    readonly stalled: boolean;
  };

/** One piece of work with a game. */
interface Run {
  readonly room: string | null;
  /** `span`: all of it is under one time limit. `calls`: each call has its own. */
  readonly timing: "span" | "calls";
  /** Nothing that comes of it is kept, so it need not be pure. */
  readonly imagined?: boolean;
  /** The calls that have used up their time in it, which are not tried again. */
  readonly overran?: Map<string, GameFault>;
}

/** Calls the functions of one game, so that none can hold up the process or hand it what is not data. */
export class Guard {
  /** Steps that the same arguments might not give again. */
  readonly impureSteps = new WeakSet<object>();
  /** Makes one step of several calls of the game's own rules. Null if that has not worked. */
  asOneStep?: (
    state: unknown,
    play: (rules: Game, state: unknown) => AnyStep | null,
  ) => AnyStep | null;
  /** How many calls have used up their time, and how many of those went on far beyond it. */
  overruns = 0;
  #stalls = 0;
  /** The last interruption was such a one. */
  #stalled = false;
  /** The room that calls are made for, outside a `run`. */
  #room: string | null = null;
  #run: Run | null = null;
  readonly #impurities = new Set<string>();
  /** The call that was under way at the last interruption. Sampling is costly, so only it is. */
  #suspect = "";
  #latest = "";
  /** Where each call has been found to loop. */
  readonly #loops = new Map<string, Promise<string | null>>();

  constructor(readonly game: string, readonly options: GuardOptions) {}

  /** Whether a step that is made now may go into a journal. */
  get inPlay(): boolean {
    return !!this.#run?.room && !this.#run.imagined;
  }

  /** Whether a call that has used up its time is being looked for. */
  get timesEachCall(): boolean {
    return this.#run?.timing === "calls";
  }

  /**
   * Does pure work that makes several calls, for the price of one time limit. If that runs out, the
   * work is done again with a limit on each call: the one at fault then throws like any other, and
   * a pause of the process is not taken for a loop.
   */
  run<Value>(room: string | null, work: () => Value): Value {
    if (this.#run) return work();
    const value = this.#as({ room, timing: "span" }, () => this.#timed(work));
    if (value !== INTERRUPTED) return value;
    return this.#as({ room, timing: "calls", overran: this.#notToRepeat(room) }, work);
  }

  /**
   * Does the first of `jobs`, and as many more as it has time for, under one limit: setting one costs
   * as much as a small game's move. Each is otherwise a `run`. Returns how many were done.
   */
  runTogether<Value>(jobs: readonly Job<Value>[]): number {
    const outcomes: Outcome<Value>[] = [];
    let spentMs = 0;
    const all = (): void => {
      do {
        const { room, work } = jobs[outcomes.length];
        this.#run = { room, timing: "span" };
        const outcome = this.#outcomeOf(() => this.#watched(work));
        outcomes.push(outcome);
        spentMs += outcome.tookMs;
      } while (outcomes.length < jobs.length && spentMs < TOGETHER_MS);
    };
    const ended = this.#as({ room: null, timing: "span" }, () => this.#limited(all));
    const last = jobs[outcomes.length];
    if (ended === INTERRUPTED && last) {
      const { room, work } = last;
      const again = (): Value =>
        this.#as({ room, timing: "calls", overran: this.#notToRepeat(room) }, work);
      outcomes.push(this.#outcomeOf(again));
    }
    outcomes.forEach((outcome, index) => jobs[index].done(outcome));
    return outcomes.length;
  }

  #outcomeOf<Value>(work: () => Value): Outcome<Value> {
    const [overruns, stalls, startedAt] = [this.overruns, this.#stalls, performance.now()];
    try {
      const value = work();
      const [overran, stalled] = [this.overruns > overruns, this.#stalls > stalls];
      return { value, tookMs: performance.now() - startedAt, overran, stalled };
    } catch (error) {
      return { error, tookMs: performance.now() - startedAt, overran: false, stalled: false };
    }
  }

  /** Names the room in the reports of work that is not pure, and so cannot be a `run`. */
  drawing<Value>(room: string | null, work: () => Value): Value {
    this.#room = room;
    try {
      return work();
    } finally {
      this.#room = null;
    }
  }

  /** Calls one of the game's functions. Whatever goes wrong is reported, and thrown as a `GameFault`. */
  call<Value>(name: string, shape: z.ZodType, work: () => Value): Value {
    const run = this.#run;
    if (!run) return this.run(this.#room, () => this.call(name, shape, work));
    if (run.timing === "span") return this.#checked(name, shape, work);
    const earlier = run.overran!.get(name);
    if (earlier) throw earlier;
    const stopSampling = name !== this.#suspect || this.#loops.has(name) ? null : sampleLines();
    let value: Value | typeof INTERRUPTED | undefined;
    try {
      const checked = (): Value => this.#checked(name, shape, work);
      value = this.#as({ ...run, timing: "span" }, () => this.#timed(checked));
    } finally {
      const line = stopSampling?.();
      if (line && value === INTERRUPTED) this.#loops.set(name, line);
    }
    if (value !== INTERRUPTED) return value;
    const fault = this.#overran(name, run.room);
    run.overran!.set(name, fault);
    throw fault;
  }

  /** Runs, once, what a call has left to a timer. False after a fault, which is reported. */
  callback(room: string | null, work: () => void): boolean {
    const name = "a callback that it left";
    const checked = (): void => this.#checked(name, SHAPES.any, () => void work());
    try {
      const run: Run = { room, timing: "span", imagined: true };
      if (this.#as(run, () => this.#timed(checked)) !== INTERRUPTED) return true;
      this.#overran(name, room);
    } catch { /* Nobody waits for its outcome. */ }
    return false;
  }

  parse<Data>(
    schema: Pick<z.ZodType<Data>, "safeParse">,
    given: unknown,
  ): z.ZodSafeParseResult<Data> {
    let parsed!: z.ZodSafeParseResult<Data>;
    this.call("a schema", SHAPES.any, () => {
      parsed = schema.safeParse(given);
      // The rules will be given it.
      measure(parsed.data);
      return parsed.data;
    });
    return parsed;
  }

  /** A bot's thought, each slice of it under the limit. One that was interrupted is begun anew. */
  *think<Value>(room: string, begin: () => Generator<void, Value>): Generator<void, Value> {
    const { any } = SHAPES;
    let thought: Generator<void, Value> | undefined;
    const next = (): IteratorResult<void, Value> =>
      this.#checked("bot.think", any, () => (thought ??= begin()).next());
    const limitMs = this.options.maxCallMs * CALLS_A_THOUGHT;
    for (let spentMs = 0;;) {
      const startedAt = performance.now();
      const slice = this.#as({ room, timing: "span", imagined: true }, () => this.#timed(next));
      if (slice === INTERRUPTED) break;
      if (slice.done) return slice.value;
      spentMs += performance.now() - startedAt;
      if (spentMs > limitMs) {
        const what = `thought for over ${limitMs} ms`;
        throw this.#as({ room, timing: "span" }, () => this.fault("bot.think", what));
      }
      yield;
    }
    this.#suspect = "bot.think";
    const run: Run = { room, timing: "calls", imagined: true, overran: this.#notToRepeat(room) };
    return this.#as(run, () => this.call("bot.think", any, () => conclude(begin())));
  }

  noteImpurity(name: string, { what, line }: Impurity): void {
    const message = `${name} ${what}`;
    if (this.#impurities.has(message)) return;
    this.#impurities.add(message);
    this.report("impurity", message, line);
  }

  /** Reports a fault, and returns it to be thrown. */
  fault(name: string, what: string, line: string | null = null): GameFault {
    const fault = new GameFault(name, what);
    this.report("fault", fault.message, line);
    return fault;
  }

  report(
    kind: Problem["kind"],
    message: string,
    line: string | null,
    room: string | null = this.#run?.room ?? this.#room,
  ): void {
    const { source = null, onProblem } = this.options;
    const problem = { game: this.game, room, kind, message, line: line ?? source };
    // Later, since what the listener does must not be interrupted half way.
    origin.run(null, () => queueMicrotask(() => onProblem(problem)));
  }

  #overran(name: string, room: string | null): GameFault {
    const fault = new GameFault(
      name,
      `ran for over ${this.options.maxCallMs} ms`,
      true,
      this.#stalled,
    );
    this.overruns++;
    if (this.#stalled) this.#stalls++;
    Promise.resolve(this.#loops.get(name) ?? null)
      .then((line) => this.report("fault", fault.message, line, room));
    return fault;
  }

  /** A call that stalled is surely at fault, and would hold the server as long again. */
  #notToRepeat(room: string | null): Map<string, GameFault> {
    return new Map(this.#stalled ? [[this.#suspect, this.#overran(this.#suspect, room)]] : []);
  }

  #checked<Value>(name: string, shape: z.ZodType, work: () => Value): Value {
    let value: Value, bytes: number;
    this.#latest = name;
    try {
      ({ value, bytes } = detach(work()));
    } catch (error) {
      if (error instanceof GameFault) throw error;
      if (!(error instanceof NotDataError)) {
        throw this.fault(name, `threw: ${messageOf(error)}`, lineOf(error));
      }
      const where = error.path.slice(0, 8).join(".") || "it";
      throw this.fault(name, `must deal in plain JSON data, but ${where} is ${error.message}`);
    }
    const { maxBytes } = this.options;
    if (bytes > maxBytes) {
      throw this.fault(name, `returned ${bytes} bytes, over the ${maxBytes} of --max-state-bytes`);
    }
    if (!compiled(shape).safeParse(value).success) {
      throw this.fault(name, `must return ${shape.description}`);
    }
    return value;
  }

  #as<Value>(run: Run, work: () => Value): Value {
    const outer = this.#run;
    this.#run = run;
    try {
      return work();
    } finally {
      this.#run = outer;
    }
  }

  #timed<Value>(work: () => Value): Value | typeof INTERRUPTED {
    return this.#limited(() => this.#watched(work));
  }

  /** Whatever the work leaves behind, or if it ends the process, its room is known. */
  #watched<Value>(work: () => Value): Value {
    const { room } = this.#run!;
    this.options.witness?.note(room);
    return origin.run({ guard: this, room }, work);
  }

  /** An interruption skips what would have put the origin and the spies back, so that is done here. */
  #limited<Value>(work: () => Value): Value | typeof INTERRUPTED {
    const { maxCallMs, witness } = this.options;
    const computedMs = startCpuWatch();
    placeSpies();
    try {
      const value = origin.run(null, () => within(maxCallMs, work));
      if (value !== INTERRUPTED) return value;
      this.#stalled = computedMs() > Math.max(STALL.limits * maxCallMs, STALL.ms);
      this.#suspect = this.#latest;
      return value;
    } finally {
      witness?.note(null);
      removeSpies();
    }
  }
}
