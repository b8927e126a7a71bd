import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useCountdown } from "../../../games/kit/board/countdown.tsx";
import { TextBoard } from "../../ui/board.tsx";
import { Button } from "../../ui/button.tsx";
import { LineInput } from "../../ui/form.tsx";
import { KeyButtons } from "../../ui/key_buttons.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { isPlaying, type RoomProps } from "./standing.ts";
import { Told } from "./told.tsx";

/** A game with no board of its own: the server draws it as text, and reads typed moves. */
export function TextTable({ state }: RoomProps): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const [draft, setDraft] = useState("");
  // A countdown in the text is drawn again each second.
  const msLeft = Number((state.view as { msLeft?: unknown } | null)?.msLeft) || 0;
  const left = useCountdown(msLeft, state.status === "playing" && !state.paused);
  const { value } = useFetched(() => client.request("look", { text: true }), [
    state.seq,
    state.status,
    Math.ceil(left / 1000),
    visit.language,
  ]);
  const { keys = [], moves } = visit.gameInfo(state.game) ?? {};

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await visit.act({ text: draft })) setDraft("");
  }

  return (
    <>
      <TextBoard lines={value?.lines} />
      <Told state={state} />
      {isPlaying(state) && (
        <div class="card stack">
          <KeyButtons keys={keys} act={(action) => visit.act({ action })} />
          <form class="one-line" onSubmit={submit}>
            <LineInput
              label={t("your_move")}
              required
              // Keys that act at once must not land in a field.
              data-board-focus={keys.length === 0 || undefined}
              autocapitalize="off"
              value={draft}
              onInput={(event) => setDraft(event.currentTarget.value)}
            />
            <Button type="submit" look="primary">{t("play_move")}</Button>
          </form>
          <p class="muted small">{moves}</p>
          <div class="row legal" role="group" aria-label={t("legal_moves")}>
            {value?.moves?.map((text) => (
              <Button
                key={text}
                look="small"
                onClick={(click) => click.detail > 1 || visit.act({ text })}
              >
                {text}
              </Button>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
