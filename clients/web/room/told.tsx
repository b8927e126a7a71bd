import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { PastMove } from "../../../protocol/records.ts";
import { standingMoves } from "../../../protocol/room_copy.ts";
import { allPages } from "../../pages.ts";
import { useFetched, useVisit } from "../hooks.ts";
import type { RoomProps } from "./standing.ts";

const LINES_SHOWN = 6;
/** How many inputs back a page that has just opened begins to read. */
const INPUTS_BACK = 200;

/** The latest events of a game that has no board to show them, as the server words them. */
export function Told({ state }: RoomProps): VNode {
  const { client, language, gameInfo } = useVisit();
  const told = useRef({ about: "", seq: 0, moves: [] as readonly PastMove[] });
  const about = `${state.match} ${state.seat} ${language}`;

  async function read(): Promise<readonly PastMove[]> {
    const start = { about, seq: Math.max(0, state.seq - INPUTS_BACK), moves: [] };
    const known = told.current.about === about ? told.current : start;
    const fresh = await allPages((cursor) =>
      client.request("moves", { cursor: cursor ?? String(known.seq), text: true })
    );
    const moves = standingMoves([...known.moves, ...fresh])
      .filter(({ lines }) => lines?.length).slice(-INPUTS_BACK);
    told.current = { about, seq: Math.max(state.seq, fresh.at(-1)?.seq ?? 0), moves };
    return moves;
  }

  // The server plays a match again to word it, which is too much for every step of a real-time one.
  const moment = gameInfo(state.game)?.keys?.length
    ? Math.floor(performance.now() / 1000)
    : state.seq;
  const { value = [] } = useFetched(read, [about, moment, state.status]);
  return (
    <div class="told" role="log">
      {value.flatMap(({ seq, lines = [] }) =>
        lines.map((text, at) => <p key={`${seq} ${at}`}>{text}</p>)
      ).slice(-LINES_SHOWN)}
    </div>
  );
}
