import type { VNode } from "preact";
import type { ListedRoom } from "../../../protocol/admin.ts";
import { Select } from "../../ui/form.tsx";
import { duration } from "../format.ts";
import { useKept, useList } from "../hooks.ts";
import { GameFilter, GameLabel, Names, RoomLink, Search, Status, View } from "../parts.tsx";
import { ListingCard } from "../table.tsx";
import { NewRoom } from "./new_room.tsx";

const STATUSES = [["", "Any status"], ["waiting", "Waiting"], ["playing", "Playing"], [
  "over",
  "Over",
]] as const;

export function Rooms(): VNode {
  const [search, setSearch] = useKept<string>("rooms search", "");
  const [game, setGame] = useKept<string>("rooms game", "");
  const [status, setStatus] = useKept<string>("rooms status", "");
  const list = useList<ListedRoom>(["rooms"], { search, game, status });
  return (
    <View title="Rooms" tools={<NewRoom />}>
      <ListingCard
        filters={
          <>
            <Search label="Room or player" value={search} onChange={setSearch} />
            <GameFilter value={game} onChange={setGame} />
            <Select aria-label="Status" value={status} onChoose={setStatus} choices={STATUSES} />
          </>
        }
        list={list}
        label="Rooms"
        empty={search || game || status
          ? "No room matches."
          : "No room is open. Players open their own, or you can open one for them."}
      >
        {(room) => ({
          key: room.room,
          "*Room": (
            <>
              <RoomLink {...room} /> {room.private && <span class="badge">Private</span>}
            </>
          ),
          Game: <GameLabel game={room.game} />,
          Status: (
            <>
              {room.suspended
                ? <Trouble name="Suspended" why={room.suspended} />
                : <Status status={room.status} />} {room.slowed && <Slowed />}
            </>
          ),
          Players: <Names names={room.players} />,
          "#Seats": `${room.players.length} / ${room.seats}`,
          "#Open for": duration(Date.now() - room.openedAt),
        })}
      </ListingCard>
    </View>
  );
}

export function Slowed(): VNode {
  return <Trouble name="Slowed" why="It needs more than its share of the server." />;
}

function Trouble({ name, why }: { readonly name: string; readonly why: string }): VNode {
  return (
    <>
      <span class="badge warn">{name}</span> <small>{why}</small>
    </>
  );
}
