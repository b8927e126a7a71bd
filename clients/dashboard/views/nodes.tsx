import type { VNode } from "preact";
import type { Node } from "../../../protocol/admin.ts";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";
import { count, duration, megabytes, milliseconds } from "../format.ts";
import { useList } from "../hooks.ts";
import { View } from "../parts.tsx";
import { ListingCard } from "../table.tsx";

export function Nodes(): VNode {
  const list = useList<Node>(["nodes"]);
  const alone = list.value?.items.length === 1;
  const drain = (node: string): Promise<string> =>
    request("POST", url(["drain"]), { node }).then(() => `Node ${node} is draining.`);
  return (
    <View title="Nodes" about="The processes that make up this server.">
      <ListingCard list={list} label="Nodes" empty="No node is listed.">
        {({ node, self, draining, startedAt, rooms, figures }) => ({
          key: node,
          "*Node": (
            <>
              <code>{node}</code> {self && !alone && <span class="badge">This one</span>}
            </>
          ),
          State: <State figures={figures} draining={draining} />,
          "#Up for": duration(Date.now() - startedAt),
          "#Connections": count(figures?.connections),
          "#Rooms": count(rooms),
          "#Actors": count(figures?.actors),
          "#Moves/s": count(figures?.rates.moves),
          "#Loop lag": milliseconds(figures?.latency.loopLagMs ?? null),
          "#Memory": megabytes(figures?.memoryBytes ?? null),
          _Actions: !draining && (
            <Action
              label="Drain"
              title={`Drain node ${node}`}
              look="small danger"
              run={() => drain(node)}
            >
              <p>
                No new match begins on it, and running ones{" "}
                {alone ? "play to their end" : "move to other nodes"}. Only a restart undoes this.
              </p>
            </Action>
          ),
        })}
      </ListingCard>
    </View>
  );
}

function State({ figures, draining }: Pick<Node, "figures" | "draining">): VNode {
  if (!figures) return <span class="badge danger">No answer</span>;
  if (draining) return <span class="badge warn">Draining</span>;
  return <span class="badge good">Running</span>;
}
