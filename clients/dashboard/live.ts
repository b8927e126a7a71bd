/** What the whole page knows of the server, kept current by its event stream. */
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Stats } from "../../protocol/admin.ts";
import type { GameInfo, Page } from "../../protocol/records.ts";
import { useCounter } from "../ui/hooks.ts";
import { request, type RequestError, subscribe, url } from "./api.ts";

const POLL_MS = 2000;
const HISTORY_SAMPLES = 300;
/** Figures come once a second. After this long without any, the connection counts as lost. */
const SILENCE_MS = 8000;

export interface Live {
  readonly connection: "opening" | "live" | "lost";
  /** What the server gives as the reason that no figures come, if it can still be asked. */
  readonly cause: string | null;
  /** Oldest first. */
  readonly history: readonly Stats[];
  readonly games: readonly GameInfo[];
  /** Rises whenever what was fetched may be out of date. */
  readonly beat: number;
  /** Says that an action worked, and has everything fetched anew. */
  done(message: string): void;
}

export const LiveContext = createContext<Live | null>(null);

export function useLive(): Live {
  return useContext(LiveContext)!;
}

/** A browser has only six connections to a server, so a tab that needs one for a trace `polls`. */
export function useServer(onDone: (message: string) => void, polls: boolean): Live {
  const [connection, setConnection] = useState<Live["connection"]>("opening");
  const [cause, setCause] = useState<string | null>(null);
  const [history, setHistory] = useState<readonly Stats[]>([]);
  const [games, setGames] = useState<readonly GameInfo[]>([]);
  const [beat, raiseBeat] = useCounter();
  const [attempt, tryAgain] = useCounter();

  // A stream's error has no status, so this request is also what notices a session's end.
  function loadGames(): void {
    request<Page<GameInfo>>("GET", url(["games"], { limit: 1000 }))
      .then(({ items }) => setGames(items), () => {});
  }

  function take(stats: Stats): void {
    setHistory((earlier) => [...earlier.slice(1 - HISTORY_SAMPLES), stats]);
    setConnection("live");
    if (!document.hidden) raiseBeat();
  }

  function lose(): void {
    setConnection("lost");
    loadGames();
    request("GET", "readyz").then(
      () => setCause(null),
      ({ code, message }: RequestError) => setCause(code.endsWith("_unavailable") ? message : null),
    );
  }

  useEffect(() => {
    if (polls) {
      const poll = (): Promise<void> => request<Stats>("GET", url(["stats"])).then(take, lose);
      const timer = setInterval(poll, POLL_MS);
      poll();
      return () => clearInterval(timer);
    }
    return subscribe(url(["events"], { history: true }), {
      history(samples: Stats[]): void {
        setHistory((own) => own.length > samples.length ? own : samples);
        loadGames();
      },
      stats: take,
    }, lose);
  }, [attempt, polls]);

  useEffect(() => {
    const timer = setTimeout(() => {
      lose();
      tryAgain();
    }, SILENCE_MS);
    return () => clearTimeout(timer);
  }, [history, attempt]);

  function done(message: string): void {
    raiseBeat();
    onDone(message);
  }
  return { connection, cause, history, games, beat, done };
}
