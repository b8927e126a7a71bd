import type { VNode } from "preact";
import type { BoardProps, GameBoard, Sound } from "../contract/board.ts";
import { section, type Translate } from "../contract/strings.ts";
import { MatchClock, useCountdown } from "../kit/board/countdown.tsx";
import { ARROWS, useGameKeys, useHolding, WASD } from "../kit/board/keys.ts";
import { narrate } from "../kit/board/narrate.ts";
import { Pad } from "../kit/board/pad.tsx";
import { SeatToken, Standings } from "../kit/board/seats.tsx";
import { charAt, toward } from "../kit/grid.ts";
import { MainMap, RoomMap } from "./board_maps.tsx";
import { roomAt } from "./patch.ts";
import { prediction } from "./prediction.ts";
import type { Action, Event, RoomOnMap, View } from "./schema.ts";
import { placeOf } from "./state.ts";
import { strings } from "./strings.ts";
import { text } from "./text.ts";

type Props = BoardProps<View, Action, Event>;

/** With more rooms than this, only those in use are listed. */
const ROOMS_LISTED = 4;
const DOOR_KEYS = { enter: "E", wait: "F", exit: "X" } as const;

function Visit({ msLeft, view, running, t }: Props & { readonly msLeft: number }): VNode {
  const left = useCountdown(msLeft, running);
  return (
    <span class="visit" role="timer">
      <span class="gauge">
        <span style={{ width: `${100 * left / view.visitMs}%` }} />
      </span>
      {t("seconds", { seconds: Math.ceil(left / 1000) })}
    </span>
  );
}

function roomName(room: RoomOnMap, view: View, t: Translate): string {
  return t("room_name", { number: view.rooms.indexOf(room) + 1 });
}

function placeName(place: string, view: View, t: Translate): string | undefined {
  const room = view.rooms.find((room) => placeOf(room) === place);
  return room && roomName(room, view, t);
}

function RoomLine({ room, ...props }: Props & { readonly room: RoomOnMap }): VNode {
  const { view, names, t } = props;
  const name = roomName(room, view, t);
  const { visitor, left, line } = room;
  return (
    <li>
      <p>
        <b>{name}</b>
        <span>
          {left === 0 ? t("room_empty") : t("room_gems", { count: left })}
          {left > 0 && visitor === null && `, ${t("room_free")}`}
        </span>
      </p>
      {visitor !== null && (
        <p>
          <SeatToken seat={visitor} />
          <bdi>{names[visitor]}</bdi>
          <Visit key={visitor} {...props} msLeft={room.msLeft} />
        </p>
      )}
      {line.length > 0 && (
        <p class="line">{t("in_line")} {line.map((seat) => names[seat]).join(", ")}</p>
      )}
      {room.map && <RoomMap map={room.map} label={name} />}
    </li>
  );
}

function Controls({ view, seat, t, act }: Required<Props> & { readonly seat: number }): VNode {
  const inside = view.treasureRoom;
  const player = view.players[seat];
  const holding = useHolding(view.stepMs, (dir) => {
    const blocked = !charAt((inside ?? view).map, toward(inside ?? player, dir));
    return !blocked && act({ type: "step", dir });
  });
  const doors = Object.keys(DOOR_KEYS) as (keyof typeof DOOR_KEYS)[];
  useGameKeys({
    held: [{ keys: { ...WASD, ...ARROWS }, holding }],
    tapped: Object.fromEntries(doors.map((type) => [`Key${DOOR_KEYS[type]}`, () => use(type)])),
  });
  const room = roomAt(view, player);
  const atDoor = !player.inside && room !== undefined && room.left > 0;
  const possible = {
    enter: atDoor,
    wait: atDoor && !room.line.includes(seat),
    exit: player.inside,
  };
  const use = (type: keyof typeof possible): unknown => possible[type] && act({ type });
  const atRoom = room?.visitor === null ? "enter" : "wait";
  const fitting = player.inside ? "exit" : atRoom;
  return (
    <div class="pads">
      <Pad label={t("kit.move")} keys="WASD" holding={holding} t={t} />
      <div class="door-actions">
        {doors.map((type) => (
          <button
            key={type}
            type="button"
            class={type === fitting && possible[type] ? "button small primary" : "button small"}
            aria-disabled={!possible[type]}
            onClick={() => use(type)}
          >
            {t(type)} <kbd aria-hidden="true">{DOOR_KEYS[type]}</kbd>
          </button>
        ))}
      </div>
    </div>
  );
}

function Board(props: Props): VNode {
  const { view, seat, t, act, running } = props;
  const own = seat === null ? undefined : view.players[seat];
  const inside = view.treasureRoom;
  const insideLabel = own && inside &&
    t("inside", { number: view.rooms.indexOf(roomAt(view, own)!) + 1 });
  const where = own ? t("whereabouts", { row: own.row + 1, col: own.col + 1 }) : "";
  const mapLabel = `${t("map", { size: view.map.length })} ${where}`;
  const listed = view.rooms.filter((room) =>
    view.rooms.length <= ROOMS_LISTED || room.visitor !== null || room.line.length > 0
  );
  return (
    <div class="board-split">
      <div class="board-field" tabIndex={-1} data-board-focus>
        <MainMap view={view} seat={seat} label={mapLabel} />
        {insideLabel && (
          <div class="vault">
            <p>
              <b>{insideLabel}</b>
              <Visit {...props} msLeft={inside.msLeft} />
            </p>
            <RoomMap map={inside.map} visitor={inside} label={insideLabel} />
          </div>
        )}
        <p class="board-note" role="status">{narrate(text, props)}</p>
      </div>
      <div class="board-panel">
        {act && own && <Controls {...props} act={act} seat={own.seat} />}
        <div class="tallies">
          <MatchClock msLeft={view.msLeft} running={running} t={t} />
          <p class="match-clock">
            <span>{t("gems_left")}</span> <b>{view.left} / {view.total}</b>
          </p>
        </div>
        <Standings reader={props} players={view.players} />
        {listed.length > 0 && (
          <ul class="rooms" aria-label={t("rooms")}>
            {listed.map((room) => (
              <RoomLine key={`${room.row} ${room.col}`} room={room} {...props} />
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}

function sound(event: Event, seat: number | null): Sound | undefined {
  if (event.type === "inside" || event.seat !== seat) return undefined;
  if (event.type === "took") return "gain";
  return event.type === "entered" || event.type === "exited" ? "door" : undefined;
}

export const board: GameBoard<View, Action, Event> = {
  Board,
  strings: [section(strings, "board.")],
  placeName,
  prediction,
  sound,
};
