import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rating } from "../../../protocol/records.ts";
import { Button } from "../../ui/button.tsx";
import { count } from "../format.ts";
import { useList } from "../hooks.ts";
import { useLive } from "../live.ts";
import { GameLabel, Pending, View } from "../parts.tsx";
import { ListingCard } from "../table.tsx";

const PAGE_SIZE = 20;

export function Leaderboards(): VNode {
  const { games } = useLive();
  const [chosen, choose] = useState<string | null>(null);
  const shown = chosen ?? games.at(0)?.game;
  return (
    <View
      title="Leaderboards"
      about="A match is rated when two or more accounts play it, with no bot and no seed."
    >
      <div class="row" role="group" aria-label="Game">
        {games.map(({ game }) => (
          <Button
            key={game}
            look="tab"
            aria-pressed={game === shown}
            onClick={() => choose(game)}
          >
            <GameLabel game={game} />
          </Button>
        ))}
      </div>
      {shown ? <Leaderboard key={shown} game={shown} /> : <Pending />}
    </View>
  );
}

function Leaderboard({ game }: { readonly game: string }): VNode {
  const list = useList<Rating>(["leaderboards", game], { limit: PAGE_SIZE });
  return (
    <ListingCard
      list={list}
      label="Ratings"
      looks={{ Rank: "rank" }}
      empty="Nobody has a rating in this game yet."
    >
      {({ name, rating, matches, wins }, index) => ({
        Rank: (list.page - 1) * PAGE_SIZE + index + 1,
        "*Player": <bdi>{name}</bdi>,
        "#Rating": count(rating),
        "#Matches": count(matches),
        "#Wins": count(wins),
      })}
    </ListingCard>
  );
}
