import type { VNode } from "preact";
import type { Match } from "../../../protocol/admin.ts";
import { reasonText } from "../../ui/reason.ts";
import { moment, playTime } from "../format.ts";
import { type List, useKept, useList } from "../hooks.ts";
import { useLive } from "../live.ts";
import { GameFilter, GameLabel, NameLink, Names, Search, View } from "../parts.tsx";
import { Listing } from "../table.tsx";
import { linkTo } from "../route.ts";

export function Matches(): VNode {
  const [game, setGame] = useKept<string>("matches game", "");
  const [player, setPlayer] = useKept<string>("matches player", "");
  const [room, setRoom] = useKept<string>("matches room", "");
  const list = useList<Match>(["matches"], { game, player, room });
  const empty = game || player || room ? "No finished match fits." : "No match has finished yet.";
  return (
    <View title="Matches">
      <div class="card stack">
        <div class="row">
          <Search label="A player's whole name" value={player} onChange={setPlayer} />
          <Search label="A room's whole name" value={room} onChange={setRoom} />
          <GameFilter value={game} onChange={setGame} />
        </div>
        <MatchTable list={list} empty={empty} />
      </div>
    </View>
  );
}

export function MatchTable(props: { readonly list: List<Match>; readonly empty: string }): VNode {
  return (
    <Listing {...props} label="Finished matches" looks={{ Ended: "tight" }}>
      {(match) => ({
        key: match.match,
        Ended: moment(match.endedAt),
        Game: <GameLabel game={match.game} />,
        Room: <NameLink to="rooms" name={match.room} />,
        Players: <Names names={match.standings.map(({ name }) => name)} />,
        Result: (
          <>
            <Outcome {...match} /> {match.rated && <span class="badge">Rated</span>}
          </>
        ),
        "#Length": playTime(match.endedAt - match.startedAt),
        _Replay: <a class="button small" href={linkTo("matches", match.match)}>Replay</a>,
      })}
    </Listing>
  );
}

export function Outcome(
  { game, players, result }: Pick<Match, "game" | "players" | "result">,
): VNode {
  const info = useLive().games.find((info) => info.game === game);
  const winners = players.filter(({ seat }) => result.winners.includes(seat));
  return (
    <span>
      <Names names={winners.map(({ name }) => name)} />
      {winners.length > 0 ? " won " : "No winner "}
      <span class="muted">({reasonText(info, result.reason, "en").replace(/\.$/, "")})</span>
    </span>
  );
}
