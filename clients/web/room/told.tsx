import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { allPages } from "../../pages.ts";
import { useFetched, useVisit } from "../hooks.ts";
import type { RoomProps } from "./standing.ts";

const LINES_SHOWN = 6;
/** How many inputs back a page that has just opened begins to read. */
const INPUTS_BACK = 200;

/** The latest events of a game that has no board to show them, as the server words them. */
export function Told({ state }: RoomProps): VNode {
  const { client, language, gameInfo } = useVisit();
  const told = useRef({ about: "", seq: 0, lines: [] as { id: string; text: string }[] });
  const about = `${state.match} ${state.seat} ${language}`;

  async function read(): Promise<typeof told.current.lines> {
    const start = { about, seq: Math.max(0, state.seq - INPUTS_BACK), lines: [] };
    const known = told.current.about === about ? told.current : start;
    const moves = await allPages((cursor) =>
      client.request("moves", { cursor: cursor ?? String(known.seq), text: true })
    );
    const fresh = moves.flatMap(({ seq, lines = [] }) =>
      lines.map((text, at) => ({ id: `${seq} ${at}`, text }))
    );
    const lines = [...known.lines, ...fresh].slice(-LINES_SHOWN);
    told.current = { about, seq: Math.max(state.seq, moves.at(-1)?.seq ?? 0), lines };
    return lines;
  }

  // The server plays a match again to word it, which is too much for every step of a real-time one.
  const moment = gameInfo(state.game)?.keys?.length
    ? Math.floor(performance.now() / 1000)
    : state.seq;
  const { value = [] } = useFetched(read, [about, moment, state.status]);
  return (
    <div class="told" role="log">
      {value.map(({ id, text }) => <p key={id}>{text}</p>)}
    </div>
  );
}
