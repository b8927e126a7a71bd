/** The rows of the supervision tree. A branch is fetched only while it is open. */
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Actor, ActorKind } from "../../../protocol/admin.ts";
import type { Page } from "../../../protocol/records.ts";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { type Query, url } from "../api.ts";
import { count } from "../format.ts";
import { useResource } from "../hooks.ts";
import { NameLink } from "../parts.tsx";

const FIRST_ROWS = 15;
const MOST_ROWS = 1000;
const SHORTEST_RATE_MS = 700;
const ROOM_PREFIX = "room/";

type Counts = Pick<Actor, "mailbox" | "processed" | "restarts">;

/** The name of the room at an address, if it is a room's. */
export function roomOf(address: string): string | undefined {
  return address.startsWith(ROOM_PREFIX) ? address.slice(ROOM_PREFIX.length) : undefined;
}

/** Messages a second, between the last two readings. */
function useRate(counts: Counts): number | null {
  const at = performance.now();
  const last = useRef({ counts, at, rate: null as number | null });
  const elapsedMs = at - last.current.at;
  if (counts !== last.current.counts && elapsedMs > SHORTEST_RATE_MS) {
    // A group's total falls when one of its actors stops.
    const handled = Math.max(0, counts.processed - last.current.counts.processed);
    last.current = { counts, at, rate: Math.round(handled * 1000 / elapsedMs) };
  }
  return last.current.rate;
}

interface RowProps {
  readonly label: string;
  /** The room that its label leads to. */
  readonly room?: string;
  readonly kind: string;
  readonly counts: Counts;
  readonly depth: number;
  /** How many rows it opens to. */
  readonly size: number;
  readonly startsOpen?: boolean;
  readonly children: ComponentChildren;
}

function Row(
  { label, room, kind, counts, depth, size, startsOpen = false, children }: RowProps,
): VNode {
  const [open, setOpen] = useState(startsOpen);
  const rate = useRate(counts);
  return (
    <>
      <tr>
        <th scope="row">
          <div class="branch" style={{ "--depth": depth }}>
            {size === 0 ? <span class="leaf" /> : (
              <button
                type="button"
                aria-expanded={open}
                aria-label={`Under ${label}`}
                onClick={() => setOpen(!open)}
              >
                <Icon name="next" />
              </button>
            )}
            {room ? <NameLink to="rooms" name={room} label={label} /> : <bdi>{label}</bdi>}
            {size > 0 && <span class="badge">{count(size)}</span>}
          </div>
        </th>
        <td class="muted">{kind}</td>
        <td class="number">
          <Flagged figure={counts.mailbox} tone="warn" />
        </td>
        <td class={rate ? "number" : "number muted"}>{count(rate)}</td>
        <td class="number">{count(counts.processed)}</td>
        <td class="number">
          <Flagged figure={counts.restarts} tone="danger" />
        </td>
      </tr>
      {open && size > 0 && children}
    </>
  );
}

function Flagged({ figure, tone }: { readonly figure: number; readonly tone: string }): VNode {
  return <span class={figure > 0 ? `badge ${tone}` : "muted"}>{count(figure)}</span>;
}

export function ActorRows({ query, depth }: { query: Query; depth: number }): VNode {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const { value, problem } = useResource<Page<Actor>>(url(["actors"], { ...query, limit }));
  const showMore = (): void => setLimit(Math.min(MOST_ROWS, limit * 4));
  let note: ComponentChildren = null;
  if (!value) note = problem?.message ?? "Loading…";
  else if (value.items.length === 0) note = "No actor matches.";
  else if (value.next && limit === MOST_ROWS) note = "Search for the rest.";
  else if (value.next) {
    note = <Button look="small" onClick={showMore}>Show more</Button>;
  }
  return (
    <>
      {value?.items.map((actor) => (
        <Row
          key={actor.address}
          label={actor.address}
          kind={actor.kind}
          counts={actor}
          depth={depth}
          size={actor.children}
          room={roomOf(actor.address)}
          startsOpen={actor.parent === null}
        >
          <ActorRows query={{ parent: actor.address }} depth={depth + 1} />
        </Row>
      ))}
      {note && (
        <tr>
          <td colSpan={6}>
            <div class="branch muted" style={{ "--depth": depth + 1 }}>{note}</div>
          </td>
        </tr>
      )}
    </>
  );
}

/** A node and its parentless actors: in groups, but for each that is alone of its kind. */
export function NodeRows({ node, kinds }: { node: string; kinds: readonly ActorKind[] }): VNode {
  const total = (field: keyof Counts | "count"): number =>
    kinds.reduce((sum, kind) => sum + kind[field], 0);
  const counts = useMemo(
    () => ({
      mailbox: total("mailbox"),
      processed: total("processed"),
      restarts: total("restarts"),
    }),
    [kinds[0]],
  );
  const lone = kinds.filter(({ roots }) => roots === 1).map(({ kind }) => kind);
  return (
    <Row label={`node ${node}`} kind="" counts={counts} depth={0} size={total("count")} startsOpen>
      {kinds.filter(({ roots }) =>
        roots > 1
      ).map((group) => (
        <Row
          key={group.kind}
          label={`${group.kind}/*`}
          kind={group.kind}
          counts={group}
          depth={1}
          size={group.roots}
        >
          <ActorRows query={{ node, root: true, kind: group.kind }} depth={2} />
        </Row>
      ))}
      <ActorRows query={{ node, root: true, kind: lone.join() }} depth={1} />
    </Row>
  );
}
