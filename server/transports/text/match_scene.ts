import type { KeyBinding } from "../../../games/contract/text.ts";
import type { Command } from "../../../protocol/requests.ts";
import type { Key } from "../../../terminal/keys.ts";
import { fill } from "../../../terminal/layout.ts";
import { keyLegend } from "../../../terminal/wording.ts";
import type { Scene } from "./device/key_screen.ts";
import { type Dialogue, request } from "./dialogue.ts";
import type { Session } from "./session.ts";

const LEGEND_GAP = 3;

/** A real-time match, as the key screen shows and plays it. */
export class MatchScene implements Scene {
  readonly #keys: readonly KeyBinding<unknown>[];

  constructor(private readonly session: Session) {
    this.#keys = session.room.game?.text.keys ?? [];
  }

  picture(): ReturnType<Scene["picture"]> {
    const { session } = this;
    const { state, game } = session.room;
    if (!state || !game || state.view === null) return { board: [], legend: [] };
    const reader = { ...session.readerOf(state), singleKeys: true };
    const entries = [
      ...keyLegend(state.seat === null ? [] : game.text.keys ?? [], reader),
      `${session.paint("bold", "/")}: ${session.t("keys.command")}`,
      `${session.paint("bold", "q")}: ${session.t("keys.leave")}`,
    ];
    return {
      board: [session.room.title(state, reader), ...game.text.draw(state.view, reader)],
      legend: fill(entries, session.terminal.columns, LEGEND_GAP),
    };
  }

  takes(key: Key): boolean {
    return this.#keys.some((binding) => binding.key === key);
  }

  /** A held key repeats faster than a slow room answers, so only the newest of a kind waits. */
  press(key: Key): void {
    const binding = this.#keys.find((binding) => binding.key === key);
    if (!binding) return;
    const { label, action } = binding;
    this.session.runner.offer(`key ${label}`, this.#whileShown({ type: "act", action }));
  }

  refresh(): void {
    this.session.runner.offer("refresh", this.#whileShown({ type: "look" }));
  }

  /** By the time that a command has its turn, the match may have left the screen. */
  *#whileShown(command: Command): Dialogue {
    if (this.session.terminal.screen) yield* request(command);
  }
}
