import type { VNode } from "preact";
import { namesBySeat } from "../../../protocol/room_copy.ts";
import type { MatchListing } from "../../sdk/mod.ts";
import { Emblem } from "../../ui/board.tsx";
import { reasonText } from "../../ui/reason.ts";
import { Title } from "../../ui/title.tsx";
import { useFetched, useList, useVisit } from "../hooks.ts";
import { Listing } from "../parts.tsx";
import { Person } from "../people/person.tsx";
import { verdict } from "../room/result.tsx";
import { linkTo } from "../route.ts";
import { Refusals } from "./refusals.tsx";

/** Who won and why, then who played and when. */
export function MatchSummary({ game, players, result, endedAt, rated }: MatchListing): VNode {
  const { t, language, gameInfo } = useVisit();
  const reason = reasonText(gameInfo(game), result.reason, language);
  const names = namesBySeat(players);
  const ended = new Date(endedAt).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <>
      <p>
        <b>{verdict(result, names, null, t)}</b> · {reason}{" "}
        {rated && <span class="badge">{t("rated")}</span>}
      </p>
      <p class="muted small clipped">
        {ended} ·{" "}
        {players.map(({ seat, name, bot }) => (
          <span key={seat}>{seat > 0 && ", "}{bot ? name : <Person name={name} />}</span>
        ))}
      </p>
    </>
  );
}

export function History({ name }: { readonly name: string }): VNode {
  const { t, client, gameName } = useVisit();
  const matches = useList((cursor) => client.request("history", { name, cursor }));
  const profile = useFetched(() => client.request("profile", { name })).value;
  return (
    <div class="stack narrow">
      <Title>{t("matches_of", { name })}</Title>
      {!!profile?.ratings.length && (
        <div class="tabs">
          {profile.ratings.map(({ game, rating }) => (
            <a key={game} href={linkTo("top", game)}>
              <Emblem game={game} /> {gameName(game)} <b>{rating}</b>
            </a>
          ))}
        </div>
      )}
      {name === client.identity?.name && <Refusals />}
      <div class="card stack">
        <Listing list={matches} empty={t("no_matches")}>
          <ul class="entries">
            {matches.items?.map((item) => (
              <li key={item.match}>
                <Emblem game={item.game} />
                <div>
                  <h2>{gameName(item.game)}</h2>
                  <MatchSummary {...item} />
                </div>
                <a class="button small" href={linkTo("replay", item.match)}>{t("replay")}</a>
              </li>
            ))}
          </ul>
        </Listing>
      </div>
    </div>
  );
}
