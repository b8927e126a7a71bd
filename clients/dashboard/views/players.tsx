import type { VNode } from "preact";
import type { Player, Sanction } from "../../../protocol/admin.ts";
import { duration, moment } from "../format.ts";
import { useKept, useList } from "../hooks.ts";
import { Panel, RoomLink, Search, View, Who } from "../parts.tsx";
import { type Cells, Listing, ListingCard } from "../table.tsx";
import { linkTo } from "../route.ts";
import { Ban, Kick, LiftBan, Mute, NewBan, Unmute } from "./sanctions.tsx";
import { NewTrace } from "./trace.tsx";

export function Players(): VNode {
  const [search, setSearch] = useKept<string>("players search", "");
  const list = useList<Player>(["players"], { search });
  return (
    <View
      title="Players"
      tools={
        <>
          <NewTrace />
          <NewBan />
        </>
      }
    >
      <ListingCard
        filters={<Search label="Player's name" value={search} onChange={setSearch} />}
        list={list}
        label="Players"
        empty={search ? "Nobody matches." : "Nobody is here yet."}
      >
        {cellsOf}
      </ListingCard>
      <div class="columns halves">
        <Sanctions title="Bans" path="bans" empty="Nobody is banned." />
        <Sanctions title="Mutes" path="mutes" empty="Nobody is muted." />
      </div>
    </View>
  );
}

function cellsOf(player: Player): Cells {
  const { name, user, registered, connected, muted, room, transport, address, since } = player;
  return {
    key: `${name} ${player.actor}`,
    "*Name": (
      <>
        <Who name={name} user={user} />
        {!user && registered && <span class="badge good">Account</span>}{" "}
        {!connected && <span class="badge warn">Away</span>}{" "}
        {muted && <span class="badge danger">Muted</span>}
      </>
    ),
    Room: room === null ? <span class="muted">Lobby</span> : <RoomLink {...player} room={room} />,
    Connection: (
      <>
        {transport} <span class="muted">{address}</span>
      </>
    ),
    "#Here for": duration(Date.now() - since),
    _Actions: (
      <>
        <a class="button small" href={linkTo("players", name)} aria-label={`Trace ${name}`}>
          Trace
        </a>
        {muted ? <Unmute name={name} user={user} /> : <Mute name={name} user={user} />}
        <Kick name={name} user={user} />
        <Ban name={name} user={user} address={address} />
      </>
    ),
  };
}

function Sanctions({ title, path, empty }: Record<"title" | "path" | "empty", string>): VNode {
  const list = useList<Sanction>([path], { limit: 10 });
  return (
    <Panel title={title}>
      <Listing list={list} label={`${title} in force`} empty={empty}>
        {(sanction) => ({
          key: sanction.id,
          "*Who": <Who name={sanction.name ?? sanction.address} user={sanction.user} />,
          Reason: <bdi>{sanction.reason}</bdi>,
          Until: sanction.until === null ? "For ever" : moment(sanction.until),
          _Actions: sanction.kind === "ban"
            ? <LiftBan {...sanction} />
            : <Unmute name={sanction.name!} user={sanction.user} />,
        })}
      </Listing>
    </Panel>
  );
}
