import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Translate } from "../../../games/contract/strings.ts";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import type { MatchListing, State } from "../../sdk/mod.ts";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { reasonText } from "../../ui/reason.ts";
import { useVisit } from "../hooks.ts";
import { Person } from "../people/person.tsx";
import { linkTo } from "../route.ts";
import { EntryNote } from "../tournaments/entries.tsx";
import { ownSeat, type RoomProps } from "./standing.ts";

type Result = MatchListing["result"];

/** So many lines of a ranking are shown, and the reader's own. */
const PODIUM = 5;

/** Who won, as told to the reader in `seat`. */
export function verdict(
  { winners, reason }: Result,
  names: readonly string[],
  seat: number | null,
  t: Translate,
): string {
  if (winners.length === 0) {
    return t(names.length > 1 && reason !== "aborted" ? "draw" : "match_over");
  }
  if (winners.length === 1 && winners[0] === seat) return t("you_win");
  const who = winners.map((winner) => names[winner]).join(", ");
  return t(winners.length === 1 ? "wins" : "share_win", { who });
}

/** The headline for one who played, if it is not simply who won. */
function ownOutcome(
  { winners, ranking }: Result,
  seat: number | null,
  t: Translate,
): string | null {
  if (seat === null || winners.length === 0) return null;
  if (winners.includes(seat)) return winners.length > 1 ? t("you_share") : null;
  const own = ranking?.find((standing) => standing.seat === seat);
  return own ? t("you_placed", { place: own.place, count: ranking!.length }) : t("you_lose");
}

/** In a duel that one side gave up, which side and how. */
function forfeitText({ players, seat }: State, result: Result, t: Translate): string | null {
  const [loser, ...others] = players.filter((player) => !result.winners.includes(player.seat));
  const forfeited = ["resigned", "abandoned", "timeout"].includes(result.reason);
  if (!forfeited || !loser || others.length > 0 || result.ranking) return null;
  return t(`why.${result.reason}${loser.seat === seat ? ".you" : ""}`, { who: loser.name });
}

function Rematch({ state }: RoomProps): VNode | null {
  const { t, send } = useVisit();
  const own = ownSeat(state);
  if (state.tournament) {
    return (
      <a class="button primary" href={linkTo("tournaments", state.fixture?.tournament)}>
        {t("tournaments")}
      </a>
    );
  }
  if (state.role === "host") {
    return <Button look="primary" onClick={() => send("rematch")}>{t("screen.again")}</Button>;
  }
  if (state.role) return <p>{t("screen.you_are_next")}</p>;
  if (own && state.screen) return <p>{t("screen.again_by_host")}</p>;
  if (!own) return null;
  return (
    <Button
      look="primary"
      aria-disabled={own.rematch}
      onClick={() => own.rematch || send("rematch")}
    >
      {t(own.rematch ? "rematch_asked" : "rematch")}
    </Button>
  );
}

interface CardProps extends RoomProps {
  readonly result: Result;
  /** Someone has asked for a rematch, and the room has gone back to waiting. */
  readonly reopened?: boolean;
}

export function ResultCard({ state, result, reopened }: CardProps): VNode {
  const { t, gameInfo, language, client, send } = useVisit();
  const card = useRef<HTMLElement>(null);
  useEffect(() => card.current!.scrollIntoView({ block: "nearest" }), []);
  const names = namesBySeat(state.players);
  const reason = forfeitText(state, result, t) ??
    reasonText(gameInfo(state.game), result.reason, language);
  const who = verdict(result, names, state.seat, t);
  const own = ownOutcome(result, state.seat, t);
  const cheered = state.seat === null
    ? result.winners.length > 0
    : result.winners.includes(state.seat);
  const askers = state.players.filter(({ rematch, seat, bot }) =>
    rematch && !bot && seat !== state.seat
  );
  const entry = client.entries.find((one) => one.tournament === state.fixture?.tournament);
  const ranking = result.ranking?.filter(({ seat }, index) =>
    index < PODIUM || seat === state.seat
  );
  return (
    <section ref={card} class="card result" aria-label={t("result")}>
      <div class="verdict">
        {cheered && <Icon name="cup" />}
        <div role="alert">
          <h2>{own ?? who}</h2>
          <p class="reason">{own ? `${who} · ${reason}` : reason}</p>
          {reopened && (
            <p>
              <b>{t("rematch_open")}</b>
            </p>
          )}
          {askers.length > 0 && (
            <p>
              <b>{t("wants_rematch", { who: askers.map(({ name }) => name).join(", ") })}</b>
            </p>
          )}
        </div>
      </div>
      {entry && <EntryNote entry={entry} />}
      <div class="row">
        <Rematch state={state} />
        {state.role !== "host" && (
          <>
            <a class="button" href={linkTo("replay", state.match)}>{t("replay")}</a>
            <Button onClick={() => send("leave")}>{t("to_lobby")}</Button>
          </>
        )}
      </div>
      {ranking && (
        <ol class="podium" aria-label={t("ranking")}>
          {ranking.map(({ seat, place, score }) => (
            <li key={seat}>
              <span class="muted">{place}.</span> <Person name={names[seat]} /> <b>{score}</b>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
