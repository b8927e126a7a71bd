import type { VNode } from "preact";
import type { Node } from "../../../protocol/admin.ts";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";
import { count, duration, megabytes, milliseconds } from "../format.ts";
import { useList } from "../hooks.ts";
import { ListingCard, View } from "../parts.tsx";

const COLUMNS = [
  "Node",
  "State",
  "#Up for",
  "#Connections",
  "#Rooms",
  "#Actors",
  "#Moves/s",
  "#Loop lag",
  "#Memory",
  "_Actions",
];

export function Nodes(): VNode {
  const list = useList<Node>(["nodes"]);
  const alone = list.value?.items.length === 1;
  return (
    <View title="Nodes" about="The processes that make up this server.">
      <ListingCard list={list} label="Nodes" columns={COLUMNS} empty="No node is listed.">
        {(node) => <NodeRow key={node.node} {...node} alone={alone} />}
      </ListingCard>
    </View>
  );
}

function NodeRow(
  { node, self, draining, startedAt, rooms, figures, alone }: Node & { alone: boolean },
): VNode {
  const [tone, state] = !figures
    ? ["danger", "No answer"]
    : draining
    ? ["warn", "Draining"]
    : ["good", "Running"];
  const cells = [
    duration(Date.now() - startedAt),
    ...[figures?.connections, rooms, figures?.actors, figures?.rates.moves].map(count),
    milliseconds(figures?.latency.loopLagMs ?? null),
    megabytes(figures?.memoryBytes ?? null),
  ];
  const drain = (): Promise<string> =>
    request("POST", url(["drain"]), { node }).then(() => `Node ${node} is draining.`);
  return (
    <tr>
      <th scope="row">
        <code>{node}</code> {self && !alone && <span class="badge">This one</span>}
      </th>
      <td>
        <span class={`badge ${tone}`}>{state}</span>
      </td>
      {cells.map((cell, i) => <td key={i} class="number">{cell}</td>)}
      <td class="actions">
        {!draining && (
          <Action label="Drain" title={`Drain node ${node}`} look="small danger" run={drain}>
            <p>
              No new match begins on it, and running ones{" "}
              {alone ? "play to their end" : "move to other nodes"}. Only a restart undoes this.
            </p>
          </Action>
        )}
      </td>
    </tr>
  );
}
