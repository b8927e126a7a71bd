import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { BUILT_IN_BOARDS } from "../../../games/built_in_boards.ts";
import type { GameInfo } from "../../sdk/mod.ts";
import { Emblem, gameTranslator } from "../../ui/board.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { useVisit } from "../hooks.ts";
import { type BotLevel, BotLevels } from "../room/bot_levels.tsx";
import { RulesButton } from "../rules.tsx";
import { NewRoom, PresetField } from "./new_room.tsx";

/** One game, with every way to begin it. */
export function GameCard({ info }: { readonly info: GameInfo }): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const { game, name, summary, seats } = info;
  const [dialog, setDialog] = useState<"bot" | "room" | null>(null);
  const [preset, setPreset] = useState<string>();
  const [wished, setWished] = useState("");
  const titleId = useId();
  const choice = BUILT_IN_BOARDS.get(game)?.wish;
  const wish = choice && wished ? { [choice.name]: wished } : undefined;

  async function playBot(level: BotLevel): Promise<void> {
    await client.request("create", { game, preset, wish, private: true });
    await client.request("bot", { level });
    const { state } = client;
    // A room with seats to spare does not start by itself.
    if (
      state?.status === "waiting" && !state.seats.needsReady && state.players.length >= seats.min
    ) {
      await client.request("start");
    }
  }

  return (
    <article class="card game-card" aria-labelledby={titleId}>
      <header>
        <Emblem game={game} />
        <div>
          <h2 id={titleId}>{name}</h2>
          <p class="small">{t(seats.min === seats.max ? "seats_fixed" : "seats_range", seats)}</p>
        </div>
        <RulesButton game={game} />
      </header>
      <p class="muted small summary">{summary}</p>
      <div class="choices">
        <PresetField info={info} preset={preset} onPreset={setPreset} />
        {choice && (
          <label class="field">
            {gameTranslator(game, visit.language)(`wish.${choice.name}`)}
            <select value={wished} onChange={(event) => setWished(event.currentTarget.value)}>
              <option value="">{t("any")}</option>
              {choice.values.map((value) => <option key={value}>{value}</option>)}
            </select>
          </label>
        )}
      </div>
      <div class="starts">
        <button
          type="button"
          class="button primary"
          onClick={() => visit.attempt(client.request("play", { game, preset, wish }))}
        >
          {t("play_now")}
        </button>
        <button type="button" class="button small" onClick={() => setDialog("bot")}>
          {t("play_bot")}
        </button>
        <button type="button" class="button small" onClick={() => setDialog("room")}>
          {t("new_room")}
        </button>
      </div>
      {dialog === "bot" && (
        <Dialog
          title={`${name}: ${t("play_bot")}`}
          onClose={() => setDialog(null)}
        >
          <p class="muted">{t("bot_note")}</p>
          <BotLevels
            onPick={(level) => {
              setDialog(null);
              visit.attempt(playBot(level));
            }}
          />
        </Dialog>
      )}
      {dialog === "room" && (
        <NewRoom
          info={info}
          wish={wish}
          preset={preset}
          onPreset={setPreset}
          onClose={() => setDialog(null)}
        />
      )}
    </article>
  );
}
