import type { VNode } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { Recent } from "../../games/contract/board.ts";
import { BUILT_IN_BOARDS } from "../../games/built_in_boards.ts";
import { type Language, type Translate, translator } from "../../games/contract/strings.ts";
import { CORE_STRINGS } from "../../protocol/strings.ts";
import { LanguageContext, UI_STRINGS } from "./language.ts";

/** See `BoardProps` in games/board.ts. */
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
  /** The game's text view, shown when it has no board of its own. */
  readonly lines?: readonly string[];
}

const NO_EVENTS: readonly Recent[] = [];
const RECENT_EVENTS = 32;

/** Any game's board. Give it a new `key` for each match. */
export function Board(props: Props): VNode {
  const { game, view, names, seat = null, events = NO_EVENTS, options = {}, running = false } =
    props;
  const language = useContext(LanguageContext);
  const t = useMemo(() => gameTranslator(game, language), [game, language]);
  const own = BUILT_IN_BOARDS.get(game);
  return (
    <div class="board" data-game={game}>
      {own
        ? <own.Board {...{ view, names, seat, t, events, options, running }} act={props.act} />
        : (
          <pre class="board-lines" role="group" aria-label={t("board")} tabIndex={0}>
            {props.lines?.join("\n")}
          </pre>
        )}
    </div>
  );
}

/** A game without a board needs `lines`. */
export function hasBoard(game: string): boolean {
  return BUILT_IN_BOARDS.has(game);
}

/** The strings of a game that has a board, such as `name` and `reason.<code>`. */
export function gameTranslator(game: string, language: Language): Translate {
  const own = BUILT_IN_BOARDS.get(game)?.strings ?? [];
  return translator(language, ...own, UI_STRINGS, CORE_STRINGS);
}

/** Names a match's exclusive places as its board does, or else by their ids. */
export function placeNamer(
  game: string,
  view: unknown,
  language: Language,
): (place: string) => string {
  const own = view === null ? undefined : BUILT_IN_BOARDS.get(game);
  const t = gameTranslator(game, language);
  return (place) => own?.placeName?.(place, view, t) ?? place;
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

/** A game's picture, or a die for one that brings none. */
export function Emblem({ game }: { readonly game: string }): VNode {
  const own = BUILT_IN_BOARDS.get(game);
  return (
    <span class="emblem" aria-hidden="true">
      {own ? <own.Emblem /> : (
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
