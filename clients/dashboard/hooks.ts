import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PlaceEvent, RoomDetail, RoomPlaces } from "../../protocol/admin.ts";
import type { Page } from "../../protocol/records.ts";
import { useCounter, useLatestTask, useVisible } from "../ui/hooks.ts";
import { type Query, request, type RequestError, subscribe, url } from "./api.ts";
import { useLive } from "./live.ts";

const PAGE_SIZE = 25;

export interface Fetched<Value> {
  /** The latest that came. It stays while a newer one is on its way. */
  readonly value?: Value;
  readonly problem?: RequestError;
}

/** Fetches `url`, and unless it is `fixed` again at each beat: one at a time, the latest only. */
export function useResource<Value>(url: string | null, { fixed = false } = {}): Fetched<Value> {
  const { beat, connection } = useLive();
  const [fetched, setFetched] = useState<Fetched<Value>>({});
  const load = (url: string): Promise<void> =>
    request<Value>("GET", url).then(
      // A dialog belongs to a row, and would go with it, along with what was typed.
      (value) => setFetched((old) => old.value && isDialogOpen() ? old : { value }),
      (problem) => setFetched(({ value }) => ({ value, problem })),
    );
  useLatestTask(url ? () => load(url) : null, [url, fixed ? connection : beat]);
  return url === null ? {} : fetched;
}

function isDialogOpen(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

const kept = new Map<string, unknown>();

/** State that is still there when its view comes back, such as what was typed in a search. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useCounter();
  return [kept.get(key) as Value ?? initial, (value) => {
    kept.set(key, value);
    redraw();
  }];
}

export interface List<Item> extends Fetched<Page<Item>> {
  readonly page: number;
  /** Each is there if there is such a page. */
  readonly previous?: () => void;
  readonly next?: () => void;
}

/** One page at a time of a list, so that a long list costs the server no more than a short one. */
export function useList<Item>(path: readonly string[], query: Query = {}): List<Item> {
  const first = url(path, query);
  const [trail, setTrail] = useKept(`pages of ${path}`, { first, cursors: [] as string[] });
  const cursors = trail.first === first ? trail.cursors : [];
  const cursor = cursors.at(-1);
  const fetched = useResource<Page<Item>>(url(path, { limit: PAGE_SIZE, ...query, cursor }));
  const next = fetched.value?.next;
  const turnTo = (cursors: string[]) => (): void => setTrail({ first, cursors });
  return {
    ...fetched,
    page: cursors.length + 1,
    previous: cursor ? turnTo(cursors.slice(0, -1)) : undefined,
    next: next ? turnTo(next === cursor ? cursors : [...cursors, next]) : undefined,
  };
}

export interface WatchedRoom {
  readonly room?: RoomDetail;
  readonly closed: boolean;
  /** Match time is passing, as far as this page can know. */
  readonly running: boolean;
}

/** A room, live. A tab out of sight lets its stream go: a browser has only six to a server. */
export function useRoom(name: string, reveal = false): WatchedRoom {
  const [watched, setWatched] = useState<Omit<WatchedRoom, "running">>({ closed: false });
  const { connection } = useLive();
  const visible = useVisible();
  useEffect(() => {
    if (!visible) return;
    function closed(): void {
      stop();
      setWatched(({ room }) => ({ room, closed: true }));
    }
    const stop = subscribe(
      url(["rooms", name, "events"], { reveal }),
      { room: (room: RoomDetail) => setWatched({ room, closed: false }), closed },
      () =>
        request("GET", url(["rooms", name]))
          .catch(({ code }: RequestError) => code === "no_such_room" && closed()),
    );
    return stop;
  }, [name, reveal, visible]);
  const { closed } = watched;
  const room = useWholeTimeline(watched.room);
  const running = room?.status === "playing" && !room.paused && !closed && connection === "live";
  return { room, closed, running };
}

/** A sample has only the latest events at the places. Those before are kept, or else fetched. */
function useWholeTimeline(room?: RoomDetail): RoomDetail | undefined {
  const known = useMemo((): PlaceEvent[] => [], [room?.match]);
  const [, redraw] = useCounter();
  function add(from: number, events: readonly PlaceEvent[]): void {
    if (from <= known.length) known.push(...events.slice(known.length - from));
  }
  if (room) add(room.placesBefore, room.places);
  const from = known.length;
  const lacking = room && from < room.placesBefore
    ? url(["rooms", room.room, "places"], { from })
    : null;
  const { value: page } = useResource<RoomPlaces>(lacking);
  useEffect(() => {
    if (!page || page.match !== room?.match) return;
    add(page.from, page.items);
    redraw();
  }, [page]);
  return useMemo(() => room && { ...room, places: [...known] }, [room, from]);
}

/** Keeps a log scrolled to its end, unless its reader has scrolled up. */
export function useTail<Box extends HTMLElement>(): { current: Box | null } {
  const ref = useRef<Box>(null);
  const box = ref.current;
  const atEnd = !box || box.scrollHeight - box.scrollTop - box.clientHeight < 8;
  useLayoutEffect(() => {
    if (atEnd) ref.current?.scrollTo(0, ref.current.scrollHeight);
  });
  return ref;
}
