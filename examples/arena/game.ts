// An arena that never ends. People drop in and out, it moves in ticks, and each sees only what is near.
import {
  type Cell,
  clip,
  defineGame,
  type Direction,
  DIRECTIONS,
  type Random,
  type Refusal,
  refuse,
  sameCell,
  type Step,
  toward,
  z,
} from "parlor";
import {
  type Action,
  type Event,
  type Figure,
  isInside,
  prediction,
  SIGHT,
  SIZE,
  STEP_MS,
  stepped,
  type View,
} from "./world.ts";

const PACE_MS = { step: STEP_MS, throw: 600 };
/** A network bunches actions up, so a player may be this far ahead of the pace. */
const SLACK_MS = 400;
const MIDDLE: Figure = { seat: -1, row: SIZE / 2, col: SIZE / 2, facing: "down" };
const ARROWS = { up: "^", down: "v", left: "<", right: ">" };

interface Ball extends Cell {
  readonly to: Direction;
  readonly by: number;
  readonly cellsLeft: number;
}

/**
 * The lists are by seat, with null for one that is free. Views are made of these very objects, so
 * whatever a tick leaves alone costs nothing to check or to compare.
 */
export interface State {
  readonly figures: readonly (Figure | null)[];
  readonly scores: readonly (number | null)[];
  /** When each seat may next step, and throw. */
  readonly readyAt: readonly Readonly<Record<Action["type"], number>>[];
  readonly balls: readonly Ball[];
}

const action: z.ZodType<Action> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step"), to: z.enum(DIRECTIONS) }),
  z.object({ type: z.literal("throw") }),
]);

const THROW: Action = { type: "throw" };
const step = (to: Direction): Action => ({ type: "step", to });
const ACTIONS = [...DIRECTIONS.map(step), THROW];

/** People appear within sight of someone, so that two are enough for a fight. */
function somewhere(figures: State["figures"], random: Random): Cell {
  const others = figures.filter((figure) => figure !== null);
  const { row, col } = others.length > 0 ? random.pick(others) : MIDDLE;
  const reach = others.length < 4 ? SIGHT : SIZE;
  const around = (at: number): number => {
    const first = Math.max(0, at - reach);
    return first + random.int(Math.min(SIZE - 1, at + reach) - first + 1);
  };
  return { row: around(row), col: around(col) };
}

function withNewcomer(state: State, seat: number, random: Random): State {
  const figure: Figure = { seat, ...somewhere(state.figures, random), facing: "down" };
  return {
    ...state,
    figures: state.figures.toSpliced(seat, 1, figure),
    scores: state.scores.toSpliced(seat, 1, 0),
    readyAt: state.readyAt.toSpliced(seat, 1, { step: 0, throw: 0 }),
  };
}

function mayDo({ readyAt }: State, seat: number, { type }: Action, now: number): boolean {
  return readyAt[seat]![type] <= now + SLACK_MS;
}

export default defineGame({
  id: "arena",
  version: 1,
  seats: { min: 1, max: 30, lateJoin: true, dropIn: true },
  tickMs: 50,
  action,
  prediction,
  board: new URL("./board.tsx", import.meta.url),

  setup({ players, random }): Step<State, Event> {
    const empty: State = { figures: [], scores: [], readyAt: [], balls: [] };
    return { state: players.reduce((state, _, seat) => withNewcomer(state, seat, random), empty) };
  },

  apply(state, action, { seat, now }): Step<State, Event> | Refusal {
    if (!mayDo(state, seat, action, now)) return refuse("too_fast");
    const [figure, ready, { type }] = [state.figures[seat]!, state.readyAt[seat]!, action];
    const next = { ...ready, [type]: Math.max(now, ready[type]) + PACE_MS[type] };
    const readyAt = state.readyAt.with(seat, next);
    if (action.type === "step") {
      const figures = state.figures.with(seat, stepped(figure, action.to));
      return {
        state: { ...state, readyAt, figures },
        secrets: [{ seat, event: { type: "stepped" } }],
      };
    }
    const ball = {
      row: figure.row,
      col: figure.col,
      to: figure.facing,
      by: seat,
      cellsLeft: SIGHT,
    };
    return { state: { ...state, readyAt, balls: [...state.balls, ball] } };
  },

  // Each ball flies a cell. Whoever it meets starts again elsewhere, and its thrower scores.
  tick(state, { random }) {
    let { figures, scores } = state;
    const events: Event[] = [];
    const balls = state.balls.flatMap((ball) => {
      const next = { ...ball, ...toward(ball, ball.to), cellsLeft: ball.cellsLeft - 1 };
      const hit = figures.find((one) => one && one.seat !== ball.by && sameCell(one, next));
      if (!hit) return isInside(next) && next.cellsLeft > 0 ? [next] : [];
      figures = figures.with(hit.seat, { ...hit, ...somewhere(figures, random) });
      scores = scores.with(ball.by, scores[ball.by]! + 1);
      events.push({ type: "hit", by: ball.by, seat: hit.seat });
      return [];
    });
    return { state: { ...state, figures, scores, balls }, events };
  },

  // A seat that was given up may be taken again, by anyone.
  on(state, happening, { random }) {
    if (happening.type === "joined") return { state: withNewcomer(state, happening.seat, random) };
    if (happening.type !== "out") return;
    const { seat } = happening;
    const [figures, scores] = [state.figures.with(seat, null), state.scores.with(seat, null)];
    return {
      state: { ...state, figures, scores, balls: state.balls.filter(({ by }) => by !== seat) },
    };
  },

  view({ figures, scores, balls }, { seat }): View {
    const leader = (): number => scores.indexOf(Math.max(...scores.map(Number)));
    const me = seat !== null && figures[seat] || figures[leader()] || MIDDLE;
    const isNear = ({ row, col }: Cell): boolean =>
      Math.abs(row - me.row) <= SIGHT && Math.abs(col - me.col) <= SIGHT;
    const near = figures.filter((one): one is Figure => !!one && one !== me && isNear(one));
    return { me, near, balls: balls.filter(isNear), scores };
  },

  legal: (state, seat, now) => ACTIONS.filter((action) => mayDo(state, seat, action, now)),
  scores: ({ scores }) => scores.map(Number),
  result: () => null,

  // It lines up with whoever is near, and throws.
  bot: {
    paceMs: ({ level }) => ({ easy: 600, normal: 300, hard: 150 })[level],
    // deno-lint-ignore require-yield
    *think({ me, near: [other] }, { random }) {
      if (!other) return step(random.pick(DIRECTIONS));
      const [down, right] = [other.row - me.row, other.col - me.col];
      const vertical = right === 0 || down !== 0 && Math.abs(down) < Math.abs(right);
      const to = vertical ? down < 0 ? "up" : "down" : right < 0 ? "left" : "right";
      return to === me.facing && down * right === 0 ? THROW : step(to);
    },
  },

  text: {
    draw({ me, near, balls, scores }, { names, paint }) {
      const span = Array.from({ length: 2 * SIGHT + 1 }, (_, at) => at - SIGHT);
      const sign = (cell: Cell): string => {
        const other = near.find((figure) => sameCell(figure, cell));
        if (me.seat >= 0 && sameCell(me, cell)) return paint("green", ARROWS[me.facing]);
        if (other) return paint("red", "@");
        if (balls.some((ball) => sameCell(ball, cell))) return "o";
        return isInside(cell) ? paint("dim", (cell.row + cell.col) % 4 ? "." : "+") : "#";
      };
      const ranking = scores.flatMap((score, seat) => score === null ? [] : { score, seat })
        .sort((a, b) => b.score - a.score)
        .map(({ score, seat }) => `${String(score).padStart(4)} ${clip(names[seat] ?? "", 24)}`);
      return span.map((down, line) => {
        const cells = span.map((right) => sign({ row: me.row + down, col: me.col + right }));
        return `${cells.join(" ")}  ${ranking[line] ?? ""}`;
      });
    },
    parse(line) {
      const to = DIRECTIONS.find((direction) => direction === line);
      return to || line === "throw" ? { actions: [to ? step(to) : THROW] } : null;
    },
    format: (action) => action.type === "step" ? action.to : "throw",
    describe: (event, { seat, names, t }) =>
      event.type === "hit" && (seat === event.by || seat === event.seat)
        ? t("hit", { by: names[event.by]!, name: names[event.seat]! })
        : null,
    keys: [
      ...DIRECTIONS.map((to) => ({ key: to, action: step(to), label: "walk" })),
      { key: "f", action: THROW, label: "throw" },
    ],
  },

  strings: {
    en: {
      name: "Arena",
      summary: "A snowball fight to drop into.",
      rules: "Walk about, and throw snowballs the way that you face. Each hit is a point.\n" +
        "You see only what is near. The fight never ends, so come and go as you like.",
      moves: "Walk with the arrow keys and throw with F, or type up, down, left, right or throw.",
      walk: "Walk",
      throw: "Throw",
      hit: "{by} hits {name}.",
    },
    pt: {
      name: "Arena",
      summary: "Uma guerra de bolas de neve em que se entra a qualquer hora.",
      rules: "Ande e atire bolas de neve para onde está virado. Cada acerto vale um ponto.\n" +
        "Você só vê o que está perto. A guerra nunca acaba: entre e saia quando quiser.",
      moves: "Ande com as setas e atire com F, ou digite up, down, left, right ou throw.",
      walk: "Andar",
      throw: "Atirar",
      hit: "{by} acerta {name}.",
    },
    zh: {
      name: "竞技场",
      summary: "随时可以加入的雪仗。",
      rules: "四处走动，朝面对的方向扔雪球。每打中一次得一分。\n" +
        "你只能看到附近。雪仗不会结束，随时可以来去。",
      moves: "用方向键走动，按 F 扔雪球，或输入 up、down、left、right、throw。",
      walk: "走动",
      throw: "扔",
      hit: "{by} 打中了 {name}。",
    },
  },
});
