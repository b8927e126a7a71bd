import type { VNode } from "preact";
import { describeProgress, tournamentTranslator } from "../../../protocol/tournament_wording.ts";
import type { TournamentListing } from "../../../protocol/tournaments.ts";
import { useList } from "../hooks.ts";
import { GameLabel, ListingCard, NameLink, Status, View } from "../parts.tsx";
import { NewTournament } from "./new_tournament.tsx";

export function Tournaments(): VNode {
  const list = useList<TournamentListing>(["tournaments"]);
  return (
    <View
      title="Tournaments"
      about="The server pairs and seats those who enrol, and keeps the score."
      tools={<NewTournament />}
    >
      <ListingCard
        list={list}
        label="Tournaments"
        columns={["Name", "Game", "Status", "Progress"]}
        empty="There is no tournament yet."
      >
        {(listing) => (
          <tr key={listing.name}>
            <th scope="row">
              <NameLink to="tournaments" name={listing.name} />
            </th>
            <td>
              <GameLabel game={listing.game} />
            </td>
            <td>
              <Status status={listing.status} />
            </td>
            <td>{describeProgress(listing, tournamentTranslator("en"))}</td>
          </tr>
        )}
      </ListingCard>
    </View>
  );
}
