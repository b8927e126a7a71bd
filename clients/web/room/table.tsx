import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useCountdown } from "../../../games/kit/board/countdown.tsx";
import { clockFace } from "../../../games/kit/clock_face.ts";
import { namesBySeat } from "../../../protocol/follow.ts";
import { timeFace } from "../../../protocol/terms.ts";
import type { State } from "../../sdk/mod.ts";
import { Board, boardTranslator } from "../../ui/board.tsx";
import { useBoard } from "../../ui/board_loader.ts";
import { Icon } from "../../ui/icon.tsx";
import { useVisit } from "../hooks.ts";
import { CountIn } from "./count_in.tsx";
import { ResultCard } from "./result.tsx";
import { useMatchSounds } from "./sounds.tsx";
import { isPlaying, ownSeat } from "./standing.ts";
import { TextTable } from "./text_table.tsx";
import { Banks } from "../terms/clocks.tsx";
import { DrawOffer } from "../terms/draw.tsx";
import { useTermsWords } from "../terms/words.ts";

interface Props {
  readonly state: State;
}

const HURRY_MS = 30_000;

function TurnClock(
  { msLeft, running }: { readonly msLeft: number; readonly running: boolean },
): VNode {
  const { t } = useVisit();
  const left = useCountdown(msLeft, running);
  return (
    <span
      class={left < HURRY_MS ? "badge danger" : "badge"}
      role="timer"
      aria-label={t("turn_clock")}
    >
      <Icon name="clock" /> {timeFace(left, useTermsWords())}
    </span>
  );
}

/** How long the match still waits for an opponent who dropped. */
function Hold({ msLeft }: { readonly msLeft: number }): VNode {
  const { t } = useVisit();
  return (
    <span class="badge" role="timer" aria-label={t("hold_clock")}>
      <Icon name="person" /> {clockFace(useCountdown(msLeft, true))}
    </span>
  );
}

/** What is going on, in a line. */
function Situation({ state, running }: Props & { readonly running: boolean }): VNode {
  const { t, feed: { turn } } = useVisit();
  const names = namesBySeat(state.players);
  const away = state.players.filter(({ connected, out }) => !connected && !out).map(({ name }) =>
    name
  ).join(", ");
  const holdMsLeft = state.players.find((player) => player.holdMsLeft)?.holdMsLeft;
  const mine = turn?.seat === state.seat;
  // With turns, a pause stops only the clocks.
  const words = state.paused && !turn ? [t("paused", { who: away })] : [
    state.seat === null ? t("watching") : ownSeat(state)?.out && t("you_are_out"),
    turn
      ? mine ? t("your_turn") : t("turn_of", { name: names[turn.seat] })
      : isPlaying(state) && t("no_turns"),
    state.paused
      ? t("clocks_stopped", { who: away })
      : away && state.seats.max === 2 && !state.slow && t("away_note", { who: away }),
  ];
  return (
    <div class={`banner situation ${state.paused ? "warn" : mine ? "good" : ""}`}>
      <p role="status" class={away ? undefined : "clipped"}>{words.filter(Boolean).join(" · ")}</p>
      {holdMsLeft !== undefined && state.seats.max === 2 && <Hold msLeft={holdMsLeft} />}
      <Banks state={state} running={running} />
      {turn?.msLeft !== undefined && turn.msLeft !== state.banksMs?.[turn.seat] && (
        <TurnClock key={turn.stamp} msLeft={turn.msLeft} running={running} />
      )}
    </div>
  );
}

/** A match that runs or has ended. */
export function Table({ state }: Props): VNode {
  const visit = useVisit();
  const { client, feed, refusal } = visit;
  const element = useRef<HTMLDivElement>(null);
  const playing = isPlaying(state);
  const board = useBoard(state.game);
  const drawn = board !== undefined;
  const running = state.status === "playing" && !state.paused && client.status.type === "online";
  const countInMs = useMemo(() => Math.max(0, feed.startsAt - performance.now()), [feed.startsAt]);
  const countLeft = useCountdown(countInMs, running);
  const counting = running && countLeft > 0;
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
  }, [playing, drawn]);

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
        : <Situation state={state} running={running} />}
      <DrawOffer state={state} />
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
      {counting && <CountIn msLeft={countLeft} />}
    </div>
  );
}
