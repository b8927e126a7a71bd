import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isOnTurn, seatsOnTurn } from "../../../games/contract/game.ts";
import { LagContext } from "../../../games/kit/board/countdown.tsx";
import { clockFace } from "../../../games/kit/clock_face.ts";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import { timeFace } from "../../../protocol/terms.ts";
import { Board, boardTranslator } from "../../ui/board.tsx";
import { useBoard } from "../../ui/board_loader.ts";
import { useTicks } from "../../ui/hooks.ts";
import { Icon } from "../../ui/icon.tsx";
import { useVisit } from "../hooks.ts";
import { Offers } from "../terms/offers.tsx";
import { CountIn } from "./count_in.tsx";
import { Past } from "./past.tsx";
import { ResultCard } from "./result.tsx";
import { useMatchSounds } from "./sounds.tsx";
import { isPlaying, ownSeat, type RoomProps } from "./standing.ts";
import { TextTable } from "./text_table.tsx";

const HURRY_MS = 30_000;

/** The clocks of a running match. Without a connection nobody knows what they show. */
function Clocks(): VNode | null {
  const { t, client } = useVisit();
  const { players = [], seats, turnMsLeft, banksMs, paused } = client.stateNow ?? {};
  const turn = client.state?.turns ?? client.state?.turn;
  const held = seats?.max === 2 ? players.find((player) => player.holdMsLeft) : undefined;
  useTicks(turnMsLeft !== undefined || !!held);
  if (client.status.type !== "online") return null;
  return (
    <>
      {held && (
        <span class="badge hold" role="timer" aria-label={t("hold_clock")}>
          <Icon name="person" />
          <span class="who clipped" aria-hidden>{held.name}: {t("tag.away")}</span>
          {clockFace(held.holdMsLeft!)}
        </span>
      )}
      {banksMs && (
        <div class="row banks">
          {players.map(({ seat, name }) => (
            <span
              key={seat}
              class={isOnTurn(turn, seat) && !paused ? "badge good" : "badge"}
              role="timer"
              aria-label={t("terms.bank", { name })}
            >
              <bdi class="clipped">{name}</bdi> {timeFace(banksMs[seat] ?? 0, t)}
            </span>
          ))}
        </div>
      )}
      {turnMsLeft !== undefined &&
        !seatsOnTurn(turn).some((seat) => banksMs?.[seat] === turnMsLeft) && (
        <span
          class={turnMsLeft < HURRY_MS ? "badge danger" : "badge"}
          role="timer"
          aria-label={t("turn_clock")}
        >
          <Icon name="clock" /> {timeFace(turnMsLeft, t)}
        </span>
      )}
    </>
  );
}

/** What is going on, in a line. */
function Situation({ state }: RoomProps): VNode {
  const { t } = useVisit();
  const turn = state.turns ?? state.turn;
  const names = namesBySeat(state.players);
  const away = state.players.filter(({ connected, out }) => !connected && !out).map(({ name }) =>
    name
  ).join(", ");
  const mine = isOnTurn(turn, state.seat);
  const movers = seatsOnTurn(turn).map((seat) => names[seat]);
  // With turns, a pause stops only the clocks.
  const words = state.paused && turn === undefined ? [t("paused", { who: away })] : [
    state.role === "next" && t("screen.you_are_next"),
    state.seat === null ? !state.role && t("watching") : ownSeat(state)?.out && t("you_are_out"),
    turn !== undefined
      ? mine ? t("your_turn") : movers.length > 0 &&
        t(movers.length > 1 ? "turns_of" : "turn_of", { name: movers.join(", ") })
      : isPlaying(state) && t(state.secretTurn ? "secret_turn" : "no_turns"),
    state.paused && t("clocks_stopped", { who: away }),
  ];
  const said = words.filter(Boolean).join(" · ");
  const awaited = away && !state.paused && state.seats.max === 2 && !state.slow;
  // A colour would tell a secret turn to everyone round the table.
  const look = state.paused ? "warn" : mine && !state.secretTurn ? "good" : "";
  return (
    <div class={`banner situation ${look}`}>
      <p role="status" class={away ? undefined : "clipped"}>
        {said}
        {awaited && <span class="away-note">{said && " · "}{t("away_note", { who: away })}</span>}
      </p>
      <Clocks />
    </div>
  );
}

/** A match that runs or has ended. */
export function Table({ state }: RoomProps): VNode {
  const visit = useVisit();
  const { client, feed, refusal } = visit;
  const element = useRef<HTMLDivElement>(null);
  const playing = isPlaying(state);
  const board = useBoard(state.game);
  const drawn = board !== undefined;
  const running = state.status === "playing" && !state.paused && client.status.type === "online";
  const countLeft = (client.stateNow?.startsInMs ?? 0) - client.lagMs;
  const counting = running && countLeft > 0;
  useTicks(counting);
  useMatchSounds(state, board);

  useEffect(() => {
    const typing = (document.activeElement as HTMLInputElement | null)?.matches(
      "input:not(:placeholder-shown)",
    );
    if (!playing || typing) return;
    // In a low window, the board and its controls need the room that the headings take.
    element.current!.scrollIntoView({ block: "nearest" });
    element.current!.querySelector<HTMLElement>("[data-board-focus]")
      ?.focus({ preventScroll: true });
  }, [playing, drawn, visit.pastSeq === null]);

  /** A board may have words for a refusal, where the game's own tell what to type. */
  function refusalText({ code, text }: { code?: string; text: string }): string {
    const words = boardTranslator(board, visit.language)(`error.${code}`);
    return words === `error.${code}` ? text : words;
  }

  return (
    <div ref={element} class="stack table">
      <div class="refusal" role="alert">
        {refusal && <p key={refusal.key}>{refusalText(refusal)}</p>}
      </div>
      {state.result
        ? <ResultCard state={state} result={state.result} />
        : <Situation state={state} />}
      <Offers state={state} />
      {visit.pastSeq !== null
        ? <Past state={state} seq={visit.pastSeq} />
        : (
          <LagContext.Provider value={client.lagMs}>
            <Board
              game={state.game}
              view={(client.shown ?? state).view}
              names={namesBySeat(state.players)}
              seat={state.seat}
              events={feed.events}
              options={state.options}
              running={running && !counting}
              act={playing ? (action) => counting || visit.act({ action }) : undefined}
              fallback={<TextTable state={state} />}
            />
          </LagContext.Provider>
        )}
      {counting && <CountIn msLeft={countLeft} />}
    </div>
  );
}
