import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rating } from "../../../protocol/records.ts";
import { Button } from "../../ui/button.tsx";
import { count } from "../format.ts";
import { useList } from "../hooks.ts";
import { useLive } from "../live.ts";
import { GameLabel, ListingCard, Pending, View } from "../parts.tsx";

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
      columns={["Rank", "Player", "#Rating", "#Matches", "#Wins"]}
      empty="Nobody has a rating in this game yet."
    >
      {({ name, rating, matches, wins }, index) => (
        <tr key={name}>
          <td class="rank">{(list.page - 1) * PAGE_SIZE + index + 1}</td>
          <th scope="row">
            <bdi>{name}</bdi>
          </th>
          {[rating, matches, wins].map((figure, i) => (
            <td key={i} class="number">{count(figure)}</td>
          ))}
        </tr>
      )}
    </ListingCard>
  );
}
