import type { ComponentChildren, VNode } from "preact";
import { useContext, useErrorBoundary, useMemo, useRef } from "preact/hooks";
import type { AnyBoard, Recent } from "../../games/contract/board.ts";
import { type Language, type Translate, translator } from "../../games/contract/strings.ts";
import { SHARED_STRINGS } from "../../protocol/strings.ts";
import { gameFiles, useBoard } from "./board_loader.ts";
import { LanguageContext, UI_STRINGS } from "./language.ts";

/** See `BoardProps` in games/contract/board.ts. */
interface Props {
  /** The game's id. */
  readonly game: string;
  readonly view: unknown;
  readonly names: readonly string[];
  readonly seat?: number | null;
  /** Kept with {@link remember}. */
  readonly events?: readonly Recent[];
  readonly options?: Readonly<Record<string, unknown>>;
  readonly running?: boolean;
  readonly act?: (action: unknown) => void;
  /** The game's text view, shown when it has no board or its board fails. */
  readonly lines?: readonly string[];
  /** What to show then, in place of `lines`. */
  readonly fallback?: ComponentChildren;
  /** Told what the board threw. The browser's console by default. */
  readonly onError?: (error: unknown) => void;
}

const NO_EVENTS: readonly Recent[] = [];
const RECENT_EVENTS = 32;

/** Any game's board. Give it a new `key` for each match. */
export function Board(props: Props): ComponentChildren {
  const { game, view, names, seat = null, events = NO_EVENTS, options = {}, running = false } =
    props;
  const language = useContext(LanguageContext);
  const own = useBoard(game);
  const t = useMemo(() => boardTranslator(own, language), [own, language]);
  const [failure] = useErrorBoundary(props.onError ?? console.error);
  if (own === null || failure) return props.fallback ?? <TextBoard lines={props.lines} />;
  return (
    <div class="board" data-game={game} aria-busy={!own}>
      {own && <own.Board {...{ view, names, seat, t, events, options, running }} act={props.act} />}
    </div>
  );
}

/** A match as a terminal shows it. */
export function TextBoard({ lines }: Pick<Props, "lines">): VNode {
  const t = boardTranslator(null, useContext(LanguageContext));
  return (
    <div class="board">
      <pre class="board-lines" role="group" aria-label={t("board")} tabIndex={0}>
        {lines?.join("\n")}
      </pre>
    </div>
  );
}

/** The strings of a board and its game, over those that all share. */
export function boardTranslator(board: AnyBoard | null | undefined, language: Language): Translate {
  return translator(language, ...board?.strings ?? [], UI_STRINGS, SHARED_STRINGS);
}

/** Names a match's exclusive places as its board does, or else by their ids. */
export function placeNamer(
  board: AnyBoard | null | undefined,
  view: unknown,
  language: Language,
): (place: string) => string {
  const t = boardTranslator(board, language);
  return (place) => (view === null ? undefined : board?.placeName?.(place, view, t)) ?? place;
}

/** Adds an update's events to those that a board is shown. */
export function remember(
  recent: readonly Recent[],
  events: readonly unknown[] = [],
): readonly Recent[] {
  if (events.length === 0) return recent;
  const first = (recent.at(-1)?.id ?? 0) + 1;
  const added = events.map((event, index) => ({ id: first + index, event }));
  return [...recent, ...added].slice(-RECENT_EVENTS);
}

/** The events of a replay's step. A board animates each id once, so they always get new ones. */
export function useStepEvents(step?: { readonly events: readonly unknown[] }): Props["events"] {
  const lastId = useRef(0);
  return useMemo(() => step?.events.map((event) => ({ id: ++lastId.current, event })), [step]);
}

/** A game's picture, or a die for one that brings none. */
export function Emblem({ game }: { readonly game: string }): VNode {
  const picture = gameFiles().get(game)?.emblem;
  return (
    <span class="emblem" aria-hidden="true">
      {picture ? <img src={picture} alt="" /> : (
        <svg viewBox="0 0 48 48">
          <g transform="rotate(-10 24 24)">
            <rect x="8" y="8" width="32" height="32" rx="7" fill="#fbf3e2" />
            {[16, 24, 32].map((at) => <circle key={at} cx={at} cy={at} r="3" fill="#a8401f" />)}
          </g>
        </svg>
      )}
    </span>
  );
}
