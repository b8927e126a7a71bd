import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { describeTerms, present } from "../../../protocol/terms.ts";
import type { SeatedPlayer } from "../../sdk/mod.ts";
import { Emblem } from "../../ui/board.tsx";
import { useBoard } from "../../ui/board_loader.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Confirm, Dialog } from "../../ui/dialog.tsx";
import { Title } from "../../ui/title.tsx";
import { ChatPanel } from "../chat.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { Panel } from "../parts.tsx";
import { News } from "../people/news.tsx";
import { ParkButton } from "../people/park.tsx";
import { Person } from "../people/person.tsx";
import { RulesButton } from "../rules.tsx";
import { TermsList } from "../terms/list.tsx";
import { OfferButtons } from "../terms/offers.tsx";
import { Invitation } from "./invitation.tsx";
import { KickButton } from "./kick.tsx";
import { Moves } from "./moves.tsx";
import { ResultCard } from "./result.tsx";
import { SharedScreen } from "./screen.tsx";
import { MuteButton } from "./sounds.tsx";
import { isPlaying, type RoomProps } from "./standing.ts";
import { Table } from "./table.tsx";
import { Waiting } from "./waiting.tsx";

const PLAYERS_SHOWN = 6;

function PlayerLine({ state, player }: RoomProps & { readonly player: SeatedPlayer }): VNode {
  const { t } = useVisit();
  const waiting = state.status === "waiting";
  const tags = [
    [player.seat === state.seat, t("tag.you"), ""],
    [player.bot, t("tag.bot", { level: t(`level.${player.bot}`) }), ""],
    [waiting && player.seat === state.host, t("tag.host"), ""],
    [waiting && !state.screen && player.ready, t("tag.ready"), "good"],
    [state.status === "over" && player.rematch, t("tag.rematch"), "good"],
    [player.out && !player.left, t("tag.out"), ""],
    [player.left, t("tag.left"), ""],
    [!player.connected && !player.left, t("tag.away"), "warn"],
  ] as const;
  return (
    <li>
      {player.bot ? <bdi class="person">{player.name}</bdi> : <Person name={player.name} />}
      {player.rating !== undefined && (
        <span class="muted small" title={t("rating")}>{player.rating}</span>
      )}
      {tags.map(([applies, label, tone]) =>
        applies && <span key={label} class={`badge ${tone}`}>{label}</span>
      )}
      <KickButton state={state} player={player} />
    </li>
  );
}

interface BarProps extends RoomProps {
  readonly menuOpen: boolean;
  readonly onMenu: () => void;
}

function RoomBar({ state, menuOpen, onMenu }: BarProps): VNode {
  const { t, gameName, cards, send } = useVisit();
  const [dialog, setDialog] = useState<"invite" | "resign" | "leave" | null>(null);
  const close = (): void => setDialog(null);
  const atStake = isPlaying(state) && !state.seats.dropIn;
  const mayDropIn = state.seats.dropIn && state.status === "playing" && state.seat === null &&
    !state.role && !state.for && present(state).length < state.seats.max;
  const badges = [
    state.private && t("private"),
    state.seeded && t("seeded"),
    ...describeTerms(state, t),
  ];
  return (
    <div class="title-bar">
      <Emblem game={state.game} />
      <div>
        <Title>{gameName(state.game)}</Title>
        <p class="muted small">
          {!state.fixture && <bdi>{state.room}</bdi>}
          {badges.map((words) =>
            words && (
              <span key={words}>
                {" "}
                <span class="badge">{words}</span>
              </span>
            )
          )}
        </p>
      </div>
      <div class="room-tools">
        <MuteButton />
        <IconButton
          icon={menuOpen ? "close" : "menu"}
          look={`quiet small room-menu ${cards.length > 0 ? "has-news" : ""}`}
          label={t("menu")}
          aria-expanded={menuOpen}
          onClick={onMenu}
        />
      </div>
      <div class="row">
        {mayDropIn && (
          <Button
            look="primary small"
            onClick={() => send("join", { room: state.room })}
          >
            {t("take_seat")}
          </Button>
        )}
        <ParkButton />
        <RulesButton game={state.game} />
        <Button look="quiet small" onClick={() => setDialog("invite")}>{t("invite")}</Button>
        <OfferButtons state={state} />
        {atStake && <Button look="small" onClick={() => setDialog("resign")}>{t("resign")}</Button>}
        <Button look="small" onClick={() => atStake ? setDialog("leave") : send("leave")}>
          {t("leave")}
        </Button>
      </div>
      {dialog === "invite" && (
        <Dialog title={t("invite_friend")} onClose={close}>
          <Invitation room={state.room} />
        </Dialog>
      )}
      {(dialog === "resign" || dialog === "leave") && (
        <Confirm
          title={t(`${dialog}_title`)}
          action={t(dialog)}
          onClose={close}
          onConfirm={() => send(dialog)}
        >
          {t(`${dialog}_warning`)}
        </Confirm>
      )}
    </div>
  );
}

export function Room({ state }: RoomProps): VNode {
  const { t, client, gameInfo, pastSeq, feed: { finished } } = useVisit();
  // Fetched while the room waits, so that it is there when the match begins.
  const board = useBoard(state.game);
  useEffect(() => void (board && client.learn(state.game, board)), [client, board]);
  // A board's own countdowns ran on while another screen was shown.
  useFetched(() => client.request("look"));
  const [menuOpen, setMenuOpen] = useState(false);
  useEffect(() => setMenuOpen(false), [state.status, pastSeq]);
  const waiting = state.status === "waiting";
  if (state.role === "host") return <SharedScreen state={state} />;
  return (
    <div class={waiting || menuOpen ? "stack room" : "stack room snug"}>
      <RoomBar state={state} menuOpen={menuOpen} onMenu={() => setMenuOpen(!menuOpen)} />
      <div class="with-aside">
        {waiting
          ? (
            <div class="stack">
              {finished?.result && state.seat === null && (
                <ResultCard state={finished} result={finished.result} reopened />
              )}
              <Waiting state={state} />
            </div>
          )
          : <Table key={state.match} state={state} />}
        <div class="stack aside">
          <News />
          <Panel title={t("players")}>
            <ul class="people" tabIndex={state.players.length > PLAYERS_SHOWN ? 0 : undefined}>
              {present(state).map((player) => (
                <PlayerLine key={player.seat} state={state} player={player} />
              ))}
            </ul>
          </Panel>
          <Panel title={t("options")}>
            <TermsList
              info={gameInfo(state.game)}
              terms={state}
              players={state.players}
              listed
            />
          </Panel>
          {!waiting && <Moves state={state} />}
          <ChatPanel room={state.room} />
        </div>
      </div>
    </div>
  );
}
