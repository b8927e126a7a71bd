/** A room on a television: the way in and who has come, and then the board as a spectator sees it. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { describeNext, openRequests, present } from "../../../protocol/terms.ts";
import { Emblem } from "../../ui/board.tsx";
import { Button } from "../../ui/button.tsx";
import { Confirm } from "../../ui/dialog.tsx";
import { useVisible } from "../../ui/hooks.ts";
import { Title } from "../../ui/title.tsx";
import { useVisit } from "../hooks.ts";
import { QrCode } from "../terms/qr_code.tsx";
import { useInvitationLink } from "./invitation_link.ts";
import { KickButton } from "./kick.tsx";
import { MuteButton } from "./sounds.tsx";
import type { RoomProps } from "./standing.ts";
import { Table } from "./table.tsx";

/** Nobody touches a television during a match. A browser lets go whenever the tab is hidden. */
function useWakeLock(): void {
  const visible = useVisible();
  useEffect(() => {
    const lock = visible ? navigator.wakeLock?.request().catch(() => null) : undefined;
    return () => void lock?.then((held) => held?.release());
  }, [visible]);
}

function Names({ state }: RoomProps): VNode {
  const { t } = useVisit();
  return (
    <ul aria-label={t("players")}>
      {present(state).map((player) => (
        <li key={player.name}>
          <bdi class="clipped">{player.name}</bdi>
          {!player.connected && <span class="badge warn">{t("tag.away")}</span>}
          <KickButton state={state} player={player} />
        </li>
      ))}
    </ul>
  );
}

function Guests({ state }: RoomProps): VNode {
  const { t, gameName, send } = useVisit();
  const { players, seats, game } = state;
  const missing = seats.min - players.length;
  return (
    <div class="board guests">
      <header class="row">
        <Emblem game={game} />
        <Title>{gameName(game)}</Title>
      </header>
      <p role="status">
        {t("seats_taken", { count: players.length, max: seats.max })}
        {missing > 0 && ` · ${t("waiting.more", { count: missing })}`}
      </p>
      <Names state={state} />
      <div class="row">
        <Button look="primary" aria-disabled={missing > 0} onClick={() => send("start")}>
          {t("start")}
        </Button>
        {players.length < seats.max && <Button onClick={() => send("bot")}>{t("add_bot")}</Button>}
      </div>
    </div>
  );
}

function EndButton(): VNode {
  const { t, send } = useVisit();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button look="small" onClick={() => setAsking(true)}>{t("screen.end")}</Button>
      {asking && (
        <Confirm
          title={t("screen.end_title")}
          action={t("screen.end")}
          onClose={() => setAsking(false)}
          onConfirm={() => send("abort")}
        >
          {t("screen.end_warning")}
        </Confirm>
      )}
    </>
  );
}

function Tools({ state }: RoomProps): VNode {
  const { t, send } = useVisit();
  const [leaving, setLeaving] = useState(false);
  const { status, seats } = state;
  const takesBot = status === "playing" && seats.dropIn && present(state).length < seats.max;
  const leave = (): unknown => send("leave");
  const fill = (): Promise<void> =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    <div class="row">
      {document.fullscreenEnabled && <Button look="small" onClick={fill}>{t("screen.full")}
      </Button>}
      {takesBot && <Button look="small" onClick={() => send("bot")}>{t("add_bot")}</Button>}
      {openRequests(state).includes("abort") && <EndButton key={state.match} />}
      <Button look="small" onClick={state.players.length > 0 ? () => setLeaving(true) : leave}>
        {t("leave")}
      </Button>
      <MuteButton />
      {leaving && (
        <Confirm
          title={t("screen.leave_title")}
          action={t("leave")}
          onClose={() => setLeaving(false)}
          onConfirm={leave}
        >
          {t("screen.leave_warning")}
        </Confirm>
      )}
    </div>
  );
}

/** During a match the code stays in a corner, for those who come late. */
export function SharedScreen({ state }: RoomProps): VNode {
  const { t, client } = useVisit();
  const { link, local } = useInvitationLink(state.room, client.status.type === "online");
  const waiting = state.status === "waiting";
  useWakeLock();
  return (
    <div class={waiting ? "shared-screen gathering" : "shared-screen"}>
      {waiting ? <Guests state={state} /> : <Table key={state.match} state={state} />}
      <aside>
        <h2>{t("screen.scan")}</h2>
        <QrCode link={link} />
        <p class="address">
          {link.replace(/^http:\/\//, "").split(/(?=\/#)/).map((part) => (
            <span key={part}>{part}</span>
          ))}
        </p>
        {local && waiting && <p class="banner warn small">{t("screen.unreachable")}</p>}
        <p class="next" role="status">{describeNext(state, t)}</p>
        {!waiting && state.seats.dropIn && <Names state={state} />}
        <Tools state={state} />
      </aside>
    </div>
  );
}
