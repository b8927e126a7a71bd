// Hidden roles. Nights and days end by timers, and only `view`, events and secrets show anything.
import { type Moment, type Random, refuse, type Step, type Viewer } from "parlor";

export type Role = "wolf" | "seer" | "villager";
export type Phase = "night" | "day";

/** Whom to eat, to look at or to vote out. */
export interface Action {
  readonly target: number;
}

export type Event =
  | { readonly type: Phase; readonly round: number }
  | {
    readonly type: "eaten" | "hanged" | "left" | "seen";
    readonly seat: number;
    readonly role: Role;
  }
  | { readonly type: "voted" | "stalks"; readonly seat: number; readonly target: number }
  | { readonly type: "spared" };

export interface State {
  /** By seat, as are `alive` and `picks`. */
  readonly roles: readonly Role[];
  readonly alive: readonly boolean[];
  readonly picks: readonly (number | null)[];
  /** The seats whose roles the seer knows. */
  readonly seen: readonly number[];
  readonly phase: Phase;
  readonly round: number;
  readonly endsAt: number;
  /** How the last phase ended, or who has left since. */
  readonly news: Event | null;
  readonly lengths: Readonly<Record<Phase, number>>;
}

export interface View extends Pick<State, "phase" | "round" | "news"> {
  /** By seat. A role or a pick that the viewer may not know is null. */
  readonly players: readonly { alive: boolean; role: Role | null; pick: number | null }[];
  /** Whom the viewer may pick now. */
  readonly targets: readonly number[];
  readonly msLeft: number;
  readonly over: boolean;
}

type Next = Step<State, Event>;

export function deal(seats: number, lengths: State["lengths"], random: Random): Next {
  const wolves = Math.floor((seats + 1) / 4);
  const roles = random.shuffle(
    Array.from(
      { length: seats },
      (_, at): Role => at < wolves ? "wolf" : at === wolves ? "seer" : "villager",
    ),
  );
  const alive = roles.map(() => true);
  return begin({ roles, alive, seen: [], round: 0, news: null, lengths }, "night", 0);
}

function begin(state: Omit<State, "picks" | "phase" | "endsAt">, phase: Phase, now: number): Next {
  const [round, afterMs] = [state.round + Number(phase === "night"), state.lengths[phase]];
  return {
    state: { ...state, phase, round, picks: state.roles.map(() => null), endsAt: now + afterMs },
    events: [...state.news ? [state.news] : [], { type: phase, round }],
    effects: [{ type: "setTimer", key: "phase", afterMs }],
  };
}

function living({ alive }: State): number[] {
  return [...alive.keys()].filter((seat) => alive[seat]);
}

function pack(state: State): number[] {
  return living(state).filter((seat) => state.roles[seat] === "wolf");
}

/** All who have yet to pick. At night that would give roles away, so the game has `secretTurn`. */
export function turn(state: State): number[] {
  const { picks, roles, phase } = state;
  return living(state)
    .filter((seat) => picks[seat] === null && (phase === "day" || roles[seat] !== "villager"));
}

export function targets(state: State, seat: number): number[] {
  if (!turn(state).includes(seat)) return [];
  const hunts = state.phase === "night" && state.roles[seat] === "wolf";
  return living(state).filter((other) => hunts ? state.roles[other] !== "wolf" : other !== seat);
}

export function pick(before: State, seat: number, target: number, moment: Moment) {
  if (!targets(before, seat).includes(target)) return refuse("illegal_action", "no_target");
  const state = { ...before, picks: before.picks.with(seat, target) };
  if (state.phase === "day") return afterVote(state, { type: "voted", seat, target }, moment);
  // A night always runs its full time. If it ended with the last pick, that would tell on the picker.
  if (state.roles[seat] === "wolf") {
    const event = { type: "stalks", seat, target } as const;
    return { state, secrets: pack(state).map((seat) => ({ seat, event })) };
  }
  const event = { type: "seen", seat: target, role: state.roles[target]! } as const;
  return { state: { ...state, seen: [...state.seen, target] }, secrets: [{ seat, event }] };
}

export function leave(before: State, seat: number, moment: Moment): Next | undefined {
  if (!before.alive[seat]) return;
  const news = { type: "left", seat, role: before.roles[seat]! } as const;
  return afterVote({ ...before, alive: before.alive.with(seat, false), news }, news, moment);
}

/** A day is over once nobody is left to vote. */
function afterVote(state: State, event: Event, moment: Moment): Next {
  const ends = state.phase === "day" && turn(state).length === 0 && !result(state);
  const next = ends ? endPhase(state, moment) : { state };
  return { ...next, events: [event, ...next.events ?? []] };
}

/** Whoever has the most picks dies. Chance settles a tie among wolves, and a tied vote spares all. */
export function endPhase(state: State, { now, random }: Moment): Next {
  const night = state.phase === "night";
  const picks = (night ? pack(state) : living(state)).map((seat) => state.picks[seat]);
  const count = (seat: number) => picks.filter((pick) => pick === seat).length;
  const most = Math.max(1, ...living(state).map(count));
  const leading = living(state).filter((seat) => count(seat) === most);
  const seat = leading.length === 1 || night && leading.length > 1 ? random.pick(leading) : null;
  const alive = state.alive.map((lives, other) => lives && other !== seat);
  const news: Event = seat === null
    ? { type: "spared" }
    : { type: night ? "eaten" : "hanged", seat, role: state.roles[seat]! };
  const after = { ...state, alive, news };
  return result(after)
    ? { state: after, events: [news] }
    : begin(after, night ? "day" : "night", now);
}

/** A whole side wins, with its dead and those who have left. */
export function result(state: State) {
  const wolves = pack(state).length;
  if (wolves > 0 && 2 * wolves < living(state).length) return null;
  const winners = [...state.roles.keys()].filter((seat) =>
    (state.roles[seat] === "wolf") === wolves > 0
  );
  return { winners, reason: wolves > 0 ? "wolves" : "village" };
}

/** The dead talk among themselves, as do spectators, and at night the wolves. */
export function hears(state: State, speaker: number | null, listener: number | null): boolean {
  const { alive, roles, phase } = state;
  if (speaker === null) return listener === null;
  if (listener === null) return alive[speaker]! && phase === "day";
  if (!alive[speaker] || !alive[listener]) return alive[speaker] === alive[listener];
  return phase === "day" || roles[speaker] === "wolf" && roles[listener] === "wolf";
}

/** Built field by field, so that nothing hidden comes along by accident. */
export function view(state: State, { seat, now, over, reveal, replay }: Viewer): View {
  const { roles, alive, picks, phase, round, news } = state;
  const own = seat === null ? null : roles[seat];
  const players = roles.map((role, other) => {
    const trusted = reveal || replay || other === seat ||
      own === "wolf" && role === "wolf" && alive[seat!];
    const known = trusted || over || !alive[other] || own === "wolf" && role === "wolf" ||
      own === "seer" && state.seen.includes(other);
    const pick = alive[other] && (trusted || phase === "day") ? picks[other] ?? null : null;
    return { alive: alive[other]!, role: known ? role : null, pick };
  });
  const open = seat === null || over ? [] : targets(state, seat);
  return {
    phase,
    round,
    news,
    players,
    targets: open,
    msLeft: Math.max(0, state.endsAt - now),
    over,
  };
}
