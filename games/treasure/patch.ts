import { type Cell, sameCell, withChar } from "../kit/grid.ts";
import type { Event, Player, RoomOnMap, View } from "./schema.ts";

/** The view after an event. The rules keep their own public state with it, so the two agree. */
export function patch(view: View, event: Event): View {
  switch (event.type) {
    case "joined": {
      const { seat, row, col } = event;
      const player = { seat, row, col, score: 0, inside: false, out: false };
      return { ...view, players: [...view.players.slice(0, seat), player] };
    }
    case "moved":
      return withPlayer(view, event.seat, { row: event.row, col: event.col });
    case "took": {
      const scored = withPlayer({ ...view, left: view.left - 1 }, event.seat, {
        score: event.score,
      });
      if (!event.inside) return { ...scored, map: withChar(view.map, event, ".") };
      const taken = withRoom(scored, event, ({ left }) => ({ left: left - 1 }));
      return roomAt(taken, event)?.left ? taken : { ...taken, map: withChar(view.map, event, "r") };
    }
    case "queued":
      return withRoom(view, event, ({ line }) => ({ line: [...line, event.seat] }));
    case "unqueued":
      return withRoom(view, event, (room) => ({ line: lineWithout(room, event.seat) }));
    case "entered":
      return withRoom(withPlayer(view, event.seat, { inside: true }), event, (room) => ({
        visitor: event.seat,
        msLeft: event.msLeft,
        line: lineWithout(room, event.seat),
      }));
    case "exited": {
      const { treasureRoom, ...outside } = view;
      const seen = treasureRoom?.seat === event.seat ? outside : view;
      const back = withPlayer(seen, event.seat, { inside: false });
      return withRoom(back, event, () => ({ visitor: null, msLeft: 0 }));
    }
    case "out":
      return withPlayer(view, event.seat, { out: true });
    case "inside":
      return { ...view, treasureRoom: event.treasureRoom };
  }
}

export function roomAt(view: View, cell: Cell): RoomOnMap | undefined {
  return view.rooms.find((room) => sameCell(room, cell));
}

function withPlayer(view: View, seat: number, change: Partial<Player>): View {
  return { ...view, players: view.players.with(seat, { ...view.players[seat], ...change }) };
}

function withRoom(view: View, cell: Cell, change: (room: RoomOnMap) => Partial<RoomOnMap>): View {
  const rooms = view.rooms.map((room) =>
    sameCell(room, cell) ? { ...room, ...change(room) } : room
  );
  return { ...view, rooms };
}

function lineWithout({ line }: RoomOnMap, seat: number): number[] {
  return line.filter((other) => other !== seat);
}
