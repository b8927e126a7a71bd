import { clockFace } from "../kit/clock_face.ts";
import { clipName, sideBySide } from "../kit/columns.ts";
import { type Cell, cellsWith, charAt, DIRECTIONS, sameCell } from "../kit/grid.ts";
import { stepsBetween, windowStart } from "../kit/grid.ts";
import { unhurriedMs } from "../kit/pacing.ts";
import type { GameText, Reader, Style } from "../contract/text.ts";
import { parseWalk, STEP_KEYS, STEP_LETTERS, wayTo } from "../kit/walking.ts";
import { roomAt } from "./patch.ts";
import type { Action, Event, Options, Player, TreasureRoom, View } from "./schema.ts";

/** The most rows and columns shown. A larger map scrolls. */
const WINDOW = 13;
const RANKED_LINES = 8;
const NAME_WIDTH = 24;
/** How many of the nearest things, and of the leaders, are spoken. */
const SPOKEN = 3;

const TILE_STYLES: Record<string, Style> = { T: "yellow", R: "magenta" };

const DOOR_KEYS = { enter: "e", wait: "f", exit: "x" } as const;

const WORDS = new Map<string, Action>([
  ...DIRECTIONS.map((dir): [string, Action] => [dir, { type: "step", dir }]),
  ...Object.entries({ enter: "e entrar 进入", wait: "f esperar 排队", exit: "x sair 退出" })
    .flatMap(([type, others]) =>
      [type, ...others.split(" ")].map((word): [string, Action] => [word, { type } as Action])
    ),
]);

function tile(char: string | undefined, { paint }: Reader): string {
  return paint(TILE_STYLES[char ?? ""] ?? "dim", char ?? " ");
}

/** Three columns: who stands here, and beside them the room that they would otherwise hide. */
function drawCell(view: View, cell: Cell, reader: Reader): string {
  const char = charAt(view.map, cell);
  const here = view.players.filter((player) => !player.out && sameCell(player, cell));
  if (here.length === 0) return ` ${tile(char, reader)} `;
  const ground = char === "." ? " " : tile(char, reader);
  const who = here.some((player) => player.seat === reader.seat)
    ? reader.paint("green", reader.paint("bold", "@"))
    : reader.paint("cyan", here.length > 1 ? "&" : markOf(here[0].seat));
  return `${here.some((player) => player.inside) ? reader.paint("red", "*") : " "}${who}${ground}`;
}

/** One character for each of 50 seats, none of them a tile's. */
function markOf(seat: number): string {
  return "123456789ABCDEFGHJKLMNPQSUVWXYZabcdefghijkmnpqsuvw"[seat];
}

/** Frames rows of cells. A side with more of the map beyond it is dotted. */
function framed(rows: readonly string[], cols: number, more: readonly boolean[] = []): string[] {
  const [top, bottom] = [more[0], more[1]].map((open) => (open ? " . " : "---").repeat(cols));
  const [left, right] = [more[2], more[3]].map((open) => open ? ":" : "|");
  return [`+${top}+`, ...rows.map((row) => left + row + right), `+${bottom}+`];
}

function drawMap(view: View, reader: Reader): string[] {
  const size = view.map.length;
  const span = Math.min(size, WINDOW);
  const centre = reader.cursor ?? view.players[reader.seat ?? ranked(view)[0].seat];
  const [top, left] = [centre.row, centre.col].map((middle) => windowStart(middle, span, size));
  const offsets = [...Array(span).keys()];
  const rows = offsets.map((row) =>
    offsets.map((col) => drawCell(view, { row: top + row, col: left + col }, reader)).join("")
  );
  return framed(rows, span, [top > 0, top + span < size, left > 0, left + span < size]);
}

function drawRoom(room: TreasureRoom, reader: Reader): string[] {
  const me = reader.paint("green", reader.paint("bold", "@"));
  const rows = room.map.map((line, row) =>
    [...line].map((char, col) => ` ${sameCell(room, { row, col }) ? me : tile(char, reader)} `)
      .join("")
  );
  return framed(rows, room.map.length);
}

function ranked(view: View): Player[] {
  return view.players.toSorted((a, b) => b.score - a.score);
}

/** The leaders, and always the reader. */
function drawScores(view: View, { seat, names, t, paint }: Reader): string[] {
  const all = ranked(view);
  const shown = all.slice(0, RANKED_LINES);
  const me = all.find((player) => player.seat === seat);
  if (me && !shown.includes(me)) shown[RANKED_LINES - 1] = me;
  const lines = shown.map((player) => {
    const mark = `${player.inside ? "*" : " "}${player === me ? "@" : markOf(player.seat)}`;
    const out = player.out ? ` (${t("tag.out")})` : "";
    const name = clipName(names[player.seat] ?? "", NAME_WIDTH - (out ? 4 : 0));
    const line = `${mark} ${String(player.score).padStart(3)} ${name}${out}`;
    return player === me ? paint("bold", line) : player.out ? paint("dim", line) : line;
  });
  const hidden = all.length - shown.length;
  return hidden > 0 ? [...lines, paint("dim", `   ${t("more", { count: hidden })}`)] : lines;
}

/** What the reader can do about the room that they are at. */
function doorLine(view: View, { seat, names, t, singleKeys, over }: Reader): string {
  const room = seat === null ? undefined : roomAt(view, view.players[seat]);
  if (over || seat === null || !room || view.players[seat].out) return "";
  const { left, line, visitor } = room;
  const how = (type: keyof typeof DOOR_KEYS): string =>
    singleKeys ? t("press", { key: DOOR_KEYS[type] }) : t(`type.${type}`);
  if (view.treasureRoom) {
    return t("door.inside", { left, time: clockFace(view.treasureRoom.msLeft), how: how("exit") });
  }
  if (left === 0) return t("door.emptied");
  if (line.includes(seat)) return t("door.waiting", { place: line.indexOf(seat) + 1 });
  if (visitor === null) return t("door.free", { left, how: how("enter") });
  return t("door.taken", {
    name: clipName(names[visitor], NAME_WIDTH),
    line: line.length,
    how: how("wait"),
  });
}

function draw(view: View, reader: Reader): string[] {
  const { t, paint } = reader;
  const board = view.treasureRoom ? drawRoom(view.treasureRoom, reader) : drawMap(view, reader);
  const status = t("status", { left: view.left, total: view.total, time: clockFace(view.msLeft) });
  return [
    paint("bold", status),
    ...sideBySide(board, ["", ...drawScores(view, reader)]),
    paint("dim", t("legend")),
    doorLine(view, reader),
  ];
}

function speak(view: View, reader: Reader): string[] {
  const { t, names, seat, over } = reader;
  const me = seat === null ? undefined : view.players[seat];
  const nearest = (char: string): string => {
    if (!me || me.out || over) return "";
    const from = view.treasureRoom ?? me;
    const ways = cellsWith((view.treasureRoom ?? view).map, char)
      .sort((a, b) => stepsBetween(from, a) - stepsBetween(from, b))
      .slice(0, SPOKEN).map((cell) => wayTo(from, cell, t)).join(t("way.next"));
    return ways && t(char === "T" ? "say.treasure" : "say.rooms", { ways });
  };
  const scores = [...new Set([...ranked(view).slice(0, SPOKEN), ...me ? [me] : []])]
    .map(({ seat, score }) => `${names[seat]} ${score}`).join(", ");
  const door = doorLine(view, reader);
  return [
    ...view.treasureRoom ? [nearest("T"), door] : [door, nearest("T"), nearest("R")],
    t("say.scores", { scores }),
    t("status", { left: view.left, total: view.total, time: clockFace(view.msLeft) }),
  ];
}

function describe(event: Event, { t, names, seat }: Reader): string | null {
  if (event.type === "inside" || event.type === "moved") return null;
  if (event.seat !== seat) {
    const name = names[event.seat];
    if (event.type === "entered") return t("other.entered", { name });
    return event.type === "exited" && event.why === "emptied" ? t("other.emptied", { name }) : null;
  }
  switch (event.type) {
    case "took":
      return t("took", { score: event.score });
    case "queued":
      return t("queued");
    case "unqueued":
      return t(event.why === "emptied" ? "unqueued.emptied" : "unqueued");
    case "entered":
      return t("entered", { seconds: event.msLeft / 1000 });
    case "exited":
      return t(
        event.why === "emptied" || event.why === "lapsed" ? `exited.${event.why}` : "exited",
      );
    default:
      return null;
  }
}

export const text: GameText<View, Action, Options, Event> = {
  draw,
  speak,
  describe,
  parse: (line) => parseWalk(line, WORDS),
  format: (action) => action.type === "step" ? STEP_LETTERS[action.dir] : action.type,
  keys: [
    ...STEP_KEYS,
    ...STEP_KEYS.map((binding) => ({ ...binding, key: binding.action.dir })),
    ...(["enter", "wait", "exit"] as const)
      .map((type) => ({ key: DOOR_KEYS[type], action: { type }, label: `key.${type}` })),
  ],
  paceMs: unhurriedMs,
};
