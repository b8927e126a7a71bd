import type { VNode } from "preact";
import { Emblem } from "../../ui/board.tsx";
import { Title } from "../../ui/title.tsx";
import { useList, useVisit } from "../hooks.ts";
import { Listing } from "../parts.tsx";
import { Person } from "../people/person.tsx";
import { linkTo } from "../route.ts";

/** Matches end while it is open, the reader's own among them. */
const REFRESH_MS = 3000;

function Leaderboard({ game }: { readonly game: string }): VNode {
  const { t, client } = useVisit();
  const ratings = useList((cursor) => client.request("top", { game, cursor }), REFRESH_MS);
  return (
    <Listing list={ratings} empty={t("no_ratings")}>
      <table>
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col">{t("player")}</th>
            {["rating", "matches", "won"].map((key) => (
              <th key={key} scope="col" class="number">{t(key)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ratings.items?.map(({ name, rating, matches, wins }, index) => (
            <tr key={name} class={name === client.identity?.name ? "own" : undefined}>
              <td>{index + 1}</td>
              <td>
                <Person name={name} />
              </td>
              <td class="number">
                <b>{rating}</b>
              </td>
              <td class="number">{matches}</td>
              <td class="number">{wins}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Listing>
  );
}

export function Leaderboards({ game }: { readonly game: string }): VNode {
  const { t, games } = useVisit();
  return (
    <div class="stack narrow">
      <Title>{t("leaderboards")}</Title>
      <nav class="tabs" aria-label={t("games")}>
        {games.map((info) => (
          <a
            key={info.game}
            href={linkTo("top", info.game)}
            aria-current={info.game === game ? "page" : undefined}
          >
            <Emblem game={info.game} /> {info.name}
          </a>
        ))}
      </nav>
      <div class="card stack">
        <Leaderboard key={game} game={game} />
      </div>
      <p class="muted small">{t("rating_note")}</p>
    </div>
  );
}
