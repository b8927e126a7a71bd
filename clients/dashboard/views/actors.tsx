import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Actor, ActorKind } from "../../../protocol/admin.ts";
import type { Page } from "../../../protocol/records.ts";
import { Select } from "../../ui/form.tsx";
import { url } from "../api.ts";
import { useResource, useRoom } from "../hooks.ts";
import { Panel, Pending, Search, View } from "../parts.tsx";
import { Table } from "../table.tsx";
import { Timeline } from "../timeline.tsx";
import { ActorRows, NodeRows, roomOf } from "./actor_tree.tsx";

const COLUMNS = ["Actor", "Kind", "#Mailbox", "#Messages/s", "#Handled", "#Restarts"];
/** Rooms and bots aside, an actor that has a parent is one of a game's exclusive places. */
const OTHER_CHILDREN = ["room", "player"];

export function Actors(): VNode {
  const [search, setSearch] = useState("");
  const { value, problem } = useResource<Page<ActorKind>>(url(["actor-kinds"], { limit: 1000 }));
  const kinds = value?.items ?? [];
  return (
    <View title="Actors">
      <Exclusion kinds={kinds} />
      <Panel
        title="Supervision tree"
        about="A parent restarts a child that fails, and takes its children with it when it stops."
        tools={<Search label="Part of an address" value={search} onChange={setSearch} />}
      >
        {!value ? <Pending problem={problem} /> : (
          <Table label="Actors" columns={COLUMNS}>
            {search
              ? <ActorRows query={{ search }} depth={0} />
              : [...Map.groupBy(kinds, ({ node }) => node)].map(([node, kinds]) => (
                <NodeRows key={node} node={node} kinds={kinds} />
              ))}
          </Table>
        )}
      </Panel>
    </View>
  );
}

/** The timeline of one of the rooms that have exclusive places. */
function Exclusion({ kinds }: { readonly kinds: readonly ActorKind[] }): VNode | null {
  const kind = [...new Set(kinds.filter(({ roots }) => roots === 0).map(({ kind }) => kind))]
    .filter((kind) => !OTHER_CHILDREN.includes(kind)).join();
  const { value } = useResource<Page<Actor>>(kind ? url(["actors"], { kind, limit: 200 }) : null);
  const rooms = new Set(value?.items.flatMap(({ parent }) => roomOf(parent ?? "") ?? []));
  const [chosen, choose] = useState<string | null>(null);
  // Left to itself, it stays with one room for as long as that has places.
  const followed = useRef<string | undefined>(undefined);
  if (!rooms.has(followed.current!)) followed.current = [...rooms].at(0);
  const shown = chosen ?? followed.current;
  if (shown === undefined) return null;
  const choices = [...rooms.add(shown)].sort();
  const picker = <Select aria-label="Room" value={shown} onChoose={choose} choices={choices} />;
  return <RoomTimeline name={shown} picker={picker} />;
}

function RoomTimeline({ name, picker }: { name: string; picker: VNode }): VNode | null {
  const { room, running } = useRoom(name);
  if (!room) return null;
  return <Timeline room={room} running={running} tools={picker} />;
}
