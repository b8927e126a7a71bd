import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { roomTitle } from "../../../protocol/tournament_wording.ts";
import { describePace } from "../../../terminal/terms.ts";
import type { RoomListing } from "../../sdk/mod.ts";
import { Emblem } from "../../ui/board.tsx";
import { Button } from "../../ui/button.tsx";
import { LineInput, submitted } from "../../ui/form.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Title } from "../../ui/title.tsx";
import { ChatPanel } from "../chat.tsx";
import { type List, useList, useVisit } from "../hooks.ts";
import { Listing, Panel } from "../parts.tsx";
import { FindPlayer } from "../people/contact.tsx";
import { Person } from "../people/person.tsx";
import { YourGames } from "../people/your_games.tsx";
import { linkTo } from "../route.ts";
import { Rules } from "../rules.tsx";
import { GameCard } from "./game_card.tsx";

/** The server does not announce changes to its lists. */
const REFRESH_MS = 3000;
const STATUS_TONES = { waiting: "good", playing: "warn", over: "" };

function RoomLine(listing: RoomListing): VNode {
  const { room, game, status, players, seats, open, seeded, clock } = listing;
  const { t, language, gameName } = useVisit();
  return (
    <li>
      <Emblem game={game} />
      <div>
        <p>
          <b>
            <bdi>{roomTitle(listing, language)}</bdi>
          </b>{" "}
          <span class={`badge ${STATUS_TONES[status]}`}>{t(`status.${status}`)}</span>{" "}
          {seeded && <span class="badge">{t("seeded")}</span>}
        </p>
        {clock && (
          <p class="small">{describePace({ options: clock }, t).join(t("list.separator"))}</p>
        )}
        <p class="muted small clipped">
          {gameName(game)} · {players.length}/{seats}
          {players.length > 0 && ` · ${players.join(", ")}`}
        </p>
      </div>
      <div class="row end">
        {open && <a class="button small primary" href={linkTo("room", room)}>{t("join")}</a>}
        <a class="button small" href={linkTo("watch", room)}>{t("watch")}</a>
      </div>
    </li>
  );
}

function Rooms({ rooms }: { readonly rooms: List<RoomListing> }): VNode {
  const { t } = useVisit();
  function joinByName(event: SubmitEvent): void {
    const field = submitted(event);
    location.hash = linkTo("room", field("room").trim());
  }
  return (
    <Panel title={t("rooms")}>
      <Listing list={rooms} empty={t("no_rooms")}>
        <ul class="entries">
          {rooms.items?.map((item) => <RoomLine key={item.room} {...item} />)}
        </ul>
      </Listing>
      <form class="one-line" onSubmit={joinByName}>
        <LineInput name="room" required label={t("by_name")} />
        <Button type="submit">{t("join")}</Button>
      </form>
    </Panel>
  );
}

function People(): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const people = useList((cursor) => client.request("who", { cursor }), REFRESH_MS);
  return (
    <Panel title={t("who")}>
      <Listing list={people} empty={t("nobody")}>
        <ul class="people">
          {people.items?.map(({ name, room, ratings, fixture }) => (
            <li key={name}>
              <Person name={name} />
              {Object.entries(ratings).map(([game, rating]) => (
                <span key={game} class="badge">{visit.gameName(game)} {rating}</span>
              ))}
              {room !== null && (
                <span class="muted small clipped">
                  {t("in_room", { room: roomTitle({ room, fixture }, visit.language) })}
                </span>
              )}
              {name !== client.identity?.name && (
                <Button
                  look="small contact"
                  aria-label={t("people.contact_name", { name })}
                  onClick={() => visit.showContact(name)}
                >
                  {t("people.challenge")}
                </Button>
              )}
            </li>
          ))}
        </ul>
      </Listing>
      <FindPlayer />
    </Panel>
  );
}

export function Lobby(): VNode {
  const { t, games, client } = useVisit();
  const rooms = useList((cursor) => client.request("rooms", { cursor }), REFRESH_MS);
  const only = games.length === 1 ? games[0] : undefined;
  const roomsPanel = useRef<HTMLDivElement>(null);
  return (
    <div class="stack">
      <YourGames />
      <div class="row spread heading">
        <Title>{only?.name ?? t("pick_game")}</Title>
        <Button look="small" onClick={() => roomsPanel.current!.focus()}>
          {t("rooms")} <span class="badge good">{rooms.items?.length ?? 0}{rooms.more && "+"}</span>
          {" "}
          <Icon name="down" />
        </Button>
      </div>
      <div class="with-aside">
        <div class="stack">
          <div class={only ? "front-page" : "game-cards"}>
            {games.map((info) => <GameCard key={info.game} info={info} alone={!!only} />)}
            {only && (
              <Panel title={t("rules")}>
                <Rules game={only.game} />
              </Panel>
            )}
          </div>
          <div ref={roomsPanel} tabIndex={-1}>
            <Rooms rooms={rooms} />
          </div>
        </div>
        <div class="stack">
          <People />
          <ChatPanel />
        </div>
      </div>
    </div>
  );
}
