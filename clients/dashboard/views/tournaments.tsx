import type { VNode } from "preact";
import { describeProgress, tournamentTranslator } from "../../../protocol/tournament_wording.ts";
import type { TournamentListing } from "../../../protocol/tournaments.ts";
import { useList } from "../hooks.ts";
import { GameLabel, NameLink, Status, View } from "../parts.tsx";
import { ListingCard } from "../table.tsx";
import { NewTournament } from "./new_tournament.tsx";

export function Tournaments(): VNode {
  const list = useList<TournamentListing>(["tournaments"]);
  return (
    <View
      title="Tournaments"
      about="The server pairs and seats those who enrol, and keeps the score."
      tools={<NewTournament />}
    >
      <ListingCard list={list} label="Tournaments" empty="There is no tournament yet.">
        {(listing) => ({
          key: listing.name,
          "*Name": <NameLink to="tournaments" name={listing.name} />,
          Game: <GameLabel game={listing.game} />,
          Status: <Status status={listing.status} />,
          Progress: describeProgress(listing, tournamentTranslator("en")),
        })}
      </ListingCard>
    </View>
  );
}
