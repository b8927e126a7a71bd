/** Moves, offers, and looking at the board. */
import type { Game } from "../../../../games/contract/game.ts";
import { parseLine } from "../../../../games/contract/text.ts";
import type { Cell } from "../../../../games/kit/grid.ts";
import { describeOffer } from "../../../../protocol/terms.ts";
import { wrap } from "../../../../terminal/layout.ts";
import { describeMoves } from "../../../../terminal/news.ts";
import { describeTurn } from "../../../../terminal/wording.ts";
import { type Dialogue, pause, Refused, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { page } from "./pages.ts";

const MOST_HINTS = 120;

/** Asks for the room anew, since the countdowns of a view that is kept by events stand still. */
export function* showBoard(session: Session, cursor?: Cell): Dialogue {
  yield* request({ type: "look" });
  session.room.showAgain(cursor);
}

export function* hint(session: Session): Dialogue {
  const { state } = yield* request({ type: "look" });
  const { terminal, room } = session;
  if (!room.game || state.status !== "playing") throw session.mistake("not_playing");
  if (state.seat === null) throw session.mistake("not_seated");
  const reader = session.readerOf(state);
  const legal = (state.legal ?? []).map((action) => room.game!.text.format(action));
  if (legal.length > 0 && legal.length <= MOST_HINTS) {
    return session.tell("hint", { moves: legal.join(", ") });
  }
  if (state.turn !== undefined) terminal.print(describeTurn(state.turns ?? state.turn, reader));
  terminal.print(reader.t("moves"));
}

export function* moves(session: Session, _text: string, cursor?: string): Dialogue {
  let [told, next] = [[] as string[], cursor];
  // A page of ticks may have nothing to tell.
  do {
    // Only the server knows who had a seat that has changed hands since.
    const text = session.room.state?.seats.dropIn;
    const reply = yield* request({ type: "moves", cursor: next, text });
    const { state, game } = session.room;
    told = state ? describeMoves(reply.items, game, session.readerOf(state)) : [];
    next = reply.next ?? undefined;
  } while (told.length === 0 && next);
  if (told.length === 0) return session.tell(cursor ? "no_more" : "moves.none");
  const lines = told.flatMap((line) => wrap(line, session.terminal.columns, 2));
  page(session, lines, next ? () => moves(session, "", next) : undefined);
}

export function* offer(session: Session, type: "draw" | "takeback"): Dialogue {
  yield* request({ type });
  const { state } = session.room;
  const offer = state && describeOffer(state, (key, values) => session.t(key, values));
  if (offer) session.terminal.print(offer);
}

/** Plays the line if it is the game's. False if it is not. */
export function* move(session: Session, line: string): Dialogue<boolean> {
  const { state, game } = session.room;
  if (!game || !state || state.view === null) return false;
  const typed = parseLine(game.text, line, state.view, state.seat);
  if (!typed) return false;
  if ("show" in typed) yield* showBoard(session, typed.show ?? undefined);
  else yield* act(session, game, typed.actions);
  return true;
}

/** Sends the actions of one line, up to the first that is refused, and shows where they led. */
function* act(session: Session, game: Game, actions: readonly unknown[]): Dialogue {
  const { room, wire } = session;
  const { match, options } = room.state!;
  const running = (): boolean => room.state?.match === match && room.state?.status === "playing";
  let played = 0;
  let refusal: Refused | undefined;
  try {
    for (const action of actions) {
      yield* pause(room.nextActionAt - wire.now());
      if (played > 0 && !running()) return;
      yield* request({ type: "act", action });
      room.nextActionAt = wire.now() + (game.text.paceMs?.(options) ?? 0);
      played++;
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    refusal = error;
  }
  if (played > 0 && running() && !room.showsEveryMove) {
    yield* showBoard(session, cellOf(actions[played - 1]));
  }
  if (refusal) throw refusal;
}

/** Where an action aims, so that a large board shows that part. */
function cellOf(action: unknown): Cell | undefined {
  const { row, col } = Object(action) as Partial<Cell>;
  return typeof row === "number" && typeof col === "number" ? { row, col } : undefined;
}
