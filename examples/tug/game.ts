// Hidden hands, simultaneous choices and teams.
import { clip, defineGame, type Effect, refuse, type Step, z } from "parlor";

const TEAMS = ["red", "blue"] as const;
const HAND = 5;
/** Two of each value from 1 to 10. */
const DECK = Array.from({ length: 20 }, (_, index) => (index >> 1) + 1);

const action = z.object({ type: z.literal("play"), card: z.int() });
const wish = z.object({ team: z.enum(TEAMS).optional() });
export type Action = z.infer<typeof action>;
export type Team = typeof TEAMS[number];

/** A round that is over. */
export interface Trick {
  /** By seat. */
  readonly cards: readonly number[];
  readonly prize: number;
  readonly winner: Team | null;
}

interface State {
  /** By seat, as are `hands` and `chosen`. */
  readonly teams: readonly Team[];
  readonly hands: readonly (readonly number[])[];
  readonly chosen: readonly (number | null)[];
  /** Those to come, this round's first. */
  readonly prizes: readonly number[];
  readonly tricks: readonly Trick[];
  readonly out: readonly number[];
  readonly roundMs: number;
}

export interface View {
  readonly teams: readonly Team[];
  /** The viewer's own cards and choice. */
  readonly hand: readonly number[];
  readonly card: number | null;
  /** By seat: who has chosen. */
  readonly ready: readonly boolean[];
  readonly prize: number | null;
  readonly last: Trick | null;
  readonly points: Readonly<Record<Team, number>>;
  /** Every hand, for an operator who asks. */
  readonly hands?: State["hands"];
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, one) => total + one, 0);
const play = (card: number): Action => ({ type: "play", card });
const roundTimer = (afterMs: number): Effect[] => [{ type: "setTimer", key: "round", afterMs }];

function pointsOf({ tricks }: State, team: Team): number {
  return sum(tricks.filter(({ winner }) => winner === team).map(({ prize }) => prize));
}

/** Wishes come first, and the others fill the teams up. */
function teamsFor(wishes: readonly (Team | undefined)[]): Team[] {
  let reds = wishes.filter((team) => team === "red").length;
  return wishes.map((team) => team ?? (reds++ < 2 ? "red" : "blue"));
}

/** Turns the cards over. Whoever has not chosen plays their lowest. */
function reveal(state: State): Step<State, Trick> {
  const cards = state.chosen.map((card, seat) => card ?? state.hands[seat]![0]!);
  const lead = sum(cards.map((card, seat) => state.teams[seat] === "red" ? card : -card));
  const [prize, prizes] = [state.prizes[0]!, state.prizes.slice(1)];
  const trick: Trick = { cards, prize, winner: lead === 0 ? null : lead > 0 ? "red" : "blue" };
  const hands = state.hands.map((hand, seat) => hand.toSpliced(hand.indexOf(cards[seat]!), 1));
  const tricks = [...state.tricks, trick];
  return {
    state: { ...state, hands, chosen: cards.map(() => null), prizes, tricks },
    events: [trick],
    effects: roundTimer(state.roundMs),
  };
}

function revealIfReady(state: State): Step<State, Trick> {
  const ready = state.chosen.every((card, seat) => card !== null || state.out.includes(seat));
  return ready ? reveal(state) : { state };
}

export default defineGame({
  id: "tug",
  version: 1,
  seats: { min: 4, max: 4 },
  options: z.object({ roundMs: z.int().min(1000).max(600_000).default(60_000) }),
  action,
  wish,
  openWishes: true,
  board: new URL("./board.tsx", import.meta.url),

  lineUp(wishes) {
    const full = TEAMS.find((team) => wishes.filter((wish) => wish?.team === team).length > 2);
    return full ? refuse("illegal_action", `crowded.${full}`) : null;
  },

  setup({ options: { roundMs }, wishes, random }): Step<State, Trick> {
    const deck = random.shuffle(DECK);
    const state = {
      teams: teamsFor(wishes.map((wish) => wish?.team)),
      hands: wishes.map((_, seat) =>
        deck.slice(seat * HAND, (seat + 1) * HAND).sort((a, b) => a - b)
      ),
      chosen: wishes.map(() => null),
      prizes: random.shuffle([1, 2, 3, 4, 5]),
      tricks: [],
      out: [],
      roundMs,
    };
    return { state, effects: roundTimer(roundMs) };
  },

  // With no `turn`, anyone may act at any time.
  legal: ({ chosen, hands }, seat) =>
    chosen[seat] === null ? [...new Set(hands[seat])].map(play) : [],

  apply(state, { card }, { seat }) {
    if (state.chosen[seat] !== null) return refuse("illegal_action", "chosen");
    if (!state.hands[seat]!.includes(card)) return refuse("illegal_action", "not_held", { card });
    return revealIfReady({ ...state, chosen: state.chosen.with(seat, card) });
  },

  on(state, happening) {
    if (happening.type === "timer") return reveal(state);
    if (happening.type !== "out") return;
    return revealIfReady({ ...state, out: [...state.out, happening.seat] });
  },

  // Built field by field, so that nothing hidden comes along by accident.
  view: (state, { seat, reveal }): View => ({
    teams: state.teams,
    hand: seat === null ? [] : state.hands[seat]!,
    card: seat === null ? null : state.chosen[seat] ?? null,
    ready: state.chosen.map((card) => card !== null),
    prize: state.prizes[0] ?? null,
    last: state.tricks.at(-1) ?? null,
    points: { red: pointsOf(state, "red"), blue: pointsOf(state, "blue") },
    ...reveal && { hands: state.hands },
  }),

  scores: (state) => state.teams.map((team) => pointsOf(state, team)),

  result(state) {
    if (state.prizes.length > 0) return null;
    const lead = pointsOf(state, "red") - pointsOf(state, "blue");
    if (lead === 0) return { winners: [], reason: "draw" };
    const team = lead > 0 ? "red" : "blue";
    return { winners: [0, 1, 2, 3].filter((seat) => state.teams[seat] === team), reason: "points" };
  },

  text: {
    draw: (view, { names, t, paint }) => [
      t("points", view.points),
      ...view.teams.map((team, seat) =>
        [
          paint(team, t(`wish.team.${team}`)),
          clip(names[seat]!, 30),
          view.ready[seat] ? t("ready") : "",
        ]
          .join(" ")
      ),
      view.prize === null ? "" : t("prize", { prize: view.prize }),
      view.hand.length > 0 ? t("hand", { cards: view.hand.join(" ") }) : "",
    ],
    parse: (line) => /^\d{1,2}$/.test(line) ? { actions: [play(Number(line))] } : null,
    format: ({ card }) => String(card),
    describe: ({ cards, prize, winner }, { t }) =>
      t(`trick.${winner ?? "tied"}`, { cards: cards.join(", "), prize }),
  },

  strings: {
    en: {
      name: "Tug",
      summary: "Two against two, with cards that nobody else can see.",
      rules: "In each of five rounds, everyone plays a card face down. The team whose cards add " +
        "up to more takes the round's prize.\nWhoever is too slow plays their lowest card.",
      moves: "Type the card to play, such as 7.",
      "option.roundMs": "Time for a round, in milliseconds",
      "wish.team": "Your team",
      "wish.team.red": "Red",
      "wish.team.blue": "Blue",
      "reason.points": "most points",
      "crowded.red": "Red has room for only two.",
      "crowded.blue": "Blue has room for only two.",
      "trick.red": "{cards}: Red takes {prize}.",
      "trick.blue": "{cards}: Blue takes {prize}.",
      "trick.tied": "{cards}: a tie, so nobody takes {prize}.",
      chosen: "You have chosen already.",
      not_held: "You hold no {card}.",
      points: "Red {red}, Blue {blue}",
      prize: "This round is worth {prize}.",
      hand: "Your cards: {cards}",
      play: "Play the {card}",
      ready: "has chosen",
    },
  },
});
