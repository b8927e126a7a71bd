import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { type FetchPage, firstPages } from "../pages.ts";
import { useCounter, useInterval, useLatestTask } from "../ui/hooks.ts";
import type { Visit } from "./visit.ts";

export const VisitContext = createContext<Visit | null>(null);

/** The whole page is drawn again when the visit changes, so there is nothing to subscribe to. */
export function useVisit(): Visit {
  return useContext(VisitContext)!;
}

/** The least time between two requests of one kind, which keeps within the server's rate limit. */
const REQUEST_GAP_MS = 70;

export interface Fetched<Value> {
  /** The latest that came. It stays while a newer one is on its way. */
  readonly value?: Value;
  readonly problem?: string;
  readonly refresh: () => void;
}

/**
 * Asks the server again whenever `inputs` change, and every `refreshMs` while the tab is in sight:
 * one request at a time, for the latest inputs.
 */
export function useFetched<Value>(
  fetch: () => Promise<Value>,
  inputs: readonly unknown[] = [],
  refreshMs?: number,
): Fetched<Value> {
  const visit = useVisit();
  const [fetched, setFetched] = useState<Omit<Fetched<Value>, "refresh">>({});
  const [refreshes, refresh] = useCounter();
  useInterval(() => document.hidden || refresh(), refreshMs);
  const online = visit.client.status.type === "online";

  async function load(): Promise<void> {
    await fetch().then(
      (value) => setFetched({ value }),
      (error) => setFetched(({ value }) => ({ value, problem: visit.explain(error) })),
    );
    await new Promise((resolve) => setTimeout(resolve, REQUEST_GAP_MS));
  }

  useLatestTask(online ? load : null, [online, refreshes, ...inputs]);
  return { ...fetched, refresh };
}

export interface List<Item> {
  readonly items?: readonly Item[];
  readonly problem?: string;
  /** Present while there is another page. */
  readonly more?: () => void;
}

/** A paged list. With `refreshMs` it is read again that often, while the tab is in sight. */
export function useList<Item>(fetchPage: FetchPage<Item>, refreshMs?: number): List<Item> {
  const [pages, setPages] = useState(1);
  const { value, problem } = useFetched(() => firstPages(fetchPage, pages), [pages], refreshMs);
  return {
    items: value?.items,
    problem,
    more: value?.next ? () => setPages(pages + 1) : undefined,
  };
}
