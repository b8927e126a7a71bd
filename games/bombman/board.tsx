import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { BoardProps, GameBoard } from "../contract/board.ts";
import { section } from "../contract/strings.ts";
import { Briefly, MatchClock, useCountdown } from "../kit/board/countdown.tsx";
import { ARROWS, useGameKeys, useHolding, WASD } from "../kit/board/keys.ts";
import { narrate } from "../kit/board/narrate.ts";
import { Pad } from "../kit/board/pad.tsx";
import { Plate } from "../kit/board/seats.tsx";
import { type Cell, sameCell } from "../kit/grid.ts";
import { FULL_HP, HEAL_ENERGY, openWays } from "./arena.ts";
import { Bomb, Burst, Fighter, middleOf, Terrain } from "./board_sprites.tsx";
import { prediction } from "./prediction.ts";
import type { Action, Event, View } from "./schema.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

type Props = BoardProps<View, Action, Event>;

const SOUNDS = { moved: undefined, thrown: "whoosh", blast: "blast", healed: "gain" } as const;
const BLAST_MS = 450;
const NUMBER_MS = 900;
/** A held key throws a little slower than allowed, so that network jitter gets no refusal. */
const THROW_MARGIN_MS = 60;

function Ticking(
  { bomb, view, seat, events, running }: Props & { readonly bomb: View["bombs"][number] },
): VNode {
  const foreseen = bomb.id < 0;
  // The reader's own bomb has flown by the time that the server tells of it.
  const flies = foreseen || bomb.seat !== seat;
  const share = useCountdown(bomb.msLeft, running && !foreseen) / view.fuseMs;
  const flight = useMemo(() => {
    const thrown = events.map(({ event }) => event).filter((event) => event.type === "thrown")
      .find(({ id }) => id === bomb.id);
    const { row, col } = foreseen ? view.players[bomb.seat] : thrown?.from ?? bomb;
    return `${(col - bomb.col) * 10}px ${(row - bomb.row) * 10}px`;
  }, []);
  return (
    <g style={{ transform: middleOf(bomb) }}>
      <rect
        class="danger"
        x="-15"
        y="-15"
        width="30"
        height="30"
        rx="2"
        fill-opacity={0.42 - 0.3 * share}
      />
      <g class={flies ? "flying" : undefined} style={{ "--from": flight }}>
        <circle class="fuse" r="4.3" pathLength={1} style={{ strokeDashoffset: 1 - share }} />
        <Bomb />
      </g>
    </g>
  );
}

/** What an event leaves in the arena for a moment: a blast, and the hp lost or gained. */
function Aftermath({ event, view }: { readonly event: Event; readonly view: View }): VNode | null {
  if (event.type !== "blast" && event.type !== "healed") return null;
  const changes = view.players.map(({ seat }) =>
    event.type === "blast" ? -event.damage[seat] : seat === event.seat ? event.gained : 0
  );
  return (
    <>
      {event.type === "blast" && (
        <Briefly ms={BLAST_MS}>
          <g style={{ transform: middleOf(event) }}>
            <Burst />
          </g>
        </Briefly>
      )}
      <Briefly ms={NUMBER_MS}>
        {changes.map((change, seat) =>
          change !== 0 && (
            <g key={seat} style={{ transform: middleOf(view.players[seat]) }}>
              <text class="hp-change" y={change > 0 ? 8 : -4}>
                {change > 0 ? `+${change}` : change}
              </text>
            </g>
          )
        )}
      </Briefly>
    </>
  );
}

/** Two who share a cell stand side by side. */
function aside({ seat, row, col }: View["players"][number]): Cell {
  return { row, col: col + (seat * 0.4 - 0.2) };
}

function Arena(props: Props): VNode {
  const { view, seat, names, t, events } = props;
  const terrain = useMemo(() => <Terrain map={view.map} />, [view.map.join()]);
  const whereabouts = view.players
    .map(({ seat, row, col }) =>
      t("whereabouts", { name: names[seat], row: row + 1, col: col + 1 })
    );
  const shared = sameCell(view.players[0], view.players[1]);
  // The rim shows bombs that land just off the map, from where they still reach it.
  return (
    <svg viewBox="-6 -6 112 112" role="img" aria-label={[t("arena"), ...whereabouts].join(" ")}>
      <rect x="-6" y="-6" width="112" height="112" fill="#0c241c" />
      {terrain}
      {view.bombs.map((bomb) => <Ticking key={bomb.id} bomb={bomb} {...props} />)}
      {view.players.map((player) => (
        <g
          key={player.seat}
          class="fighter"
          data-seat={player.seat}
          opacity={player.hp === 0 ? 0.45 : 1}
          style={{ transform: middleOf(shared ? aside(player) : player) }}
        >
          <Fighter seat={player.seat} />
          {player.seat === seat && <path class="own" d="M-2-7.5h4l-2 2.8z" />}
        </g>
      ))}
      {events.map(({ id, event }) => <Aftermath key={id} event={event} view={view} />)}
    </svg>
  );
}

function Bar(
  { kind, label, value, full }: { kind: string; label: string; value: number; full: number },
): VNode {
  return (
    <p class="bar">
      <span>{label}</span>
      <span class={`gauge ${kind}`}>
        <span style={{ width: `${Math.min(100, 100 * value / full)}%` }} />
      </span>
      <b>{value}</b>
    </p>
  );
}

function Portrait({ seat }: { readonly seat: number }): VNode {
  return (
    <svg viewBox="-5 -5 10 10" aria-hidden="true">
      <Fighter seat={seat} />
    </svg>
  );
}

function Controls({ view, seat, t, act }: Required<Props> & { readonly seat: number }): VNode {
  const player = view.players[seat];
  const walking = useHolding(
    view.stepMs,
    (dir) => openWays(player).includes(dir) && act({ type: "step", dir }),
  );
  const reloadMs = view.throwMs && view.throwMs + THROW_MARGIN_MS;
  const throwing = useHolding(reloadMs, (dir) => act({ type: "throw", dir }));
  useGameKeys({ held: [{ keys: WASD, holding: walking }, { keys: ARROWS, holding: throwing }] });
  const reloading = useCountdown(player.reloadMs, true) > 0;
  return (
    <div class="pads">
      <Pad label={t("kit.move")} keys="WASD" holding={walking} t={t}>
        <Portrait seat={seat} />
      </Pad>
      <Pad label={t("throw")} keys="←↑↓→" holding={throwing} t={t}>
        <svg viewBox="-5 -5 10 10" aria-hidden="true" opacity={reloading ? 0.25 : 1}>
          <Bomb />
        </svg>
      </Pad>
    </div>
  );
}

function Board(props: Props): VNode {
  const { view, seat, t, act, running } = props;
  return (
    <div class="board-split">
      <div class="plates">
        {view.players.map(({ seat, hp, energy }) => (
          <Plate key={seat} reader={props} seat={seat} piece={<Portrait seat={seat} />}>
            <Bar kind="hp" label={t("hp")} value={hp} full={FULL_HP} />
            <Bar kind="energy" label={t("energy")} value={energy} full={HEAL_ENERGY} />
          </Plate>
        ))}
      </div>
      <div class="board-field" tabIndex={-1} data-board-focus>
        <Arena {...props} />
      </div>
      <div class="board-panel">
        {act && seat !== null && <Controls {...props} act={act} seat={seat} />}
        <MatchClock msLeft={view.msLeft} running={running} t={t} />
        <p class="board-note" role="status">{narrate(text, props)}</p>
      </div>
    </div>
  );
}

export const board: GameBoard<View, Action, Event> = {
  Board,
  strings: [section(strings, "board.")],
  prediction,
  sound: ({ type }) => SOUNDS[type],
};
