/** What a link leads to, before anyone sits. */
import type { VNode } from "preact";
import { whyNoSeat } from "../../../terminal/terms.ts";
import { ignoreRefusal } from "../../refusal.ts";
import type { GameInfo, Reply } from "../../sdk/mod.ts";
import { Title } from "../../ui/title.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { ParkingButton } from "../people/park.tsx";
import { linkTo } from "../route.ts";
import { TermsList } from "./list.tsx";

interface Props {
  readonly room: Reply<"peek">;
  readonly games: readonly GameInfo[];
}

/** Null if there is no such room. Undefined until that is known, or after any other refusal. */
export function usePreview(room: string | null): Props | null | undefined {
  const { client, language: lang } = useVisit();
  async function peek(room: string): Promise<Props> {
    await client.request("lang", { lang });
    const { items: games } = await client.request("games");
    return { games, room: await client.request("peek", { room }) };
  }
  return useFetched(async () =>
    room === null ? undefined : await peek(room).catch((error) => {
      ignoreRefusal(error);
      return error.code === "no_such_room" ? null : undefined;
    }), [room, lang]).value;
}

/** With `own`, the reader sits there already. */
export function InvitedTo({ room, games, own }: Props & { readonly own?: boolean }): VNode {
  const { t } = useVisit();
  const { seated: players, open } = room;
  const info = games.find(({ game }) => game === room.game);
  const names = players.map(({ name }) => name);
  const values = {
    room: room.room,
    game: info?.name ?? room.game,
    name: names[0],
    names: names.join(", "),
  };
  return (
    <div class="stack" role="status">
      <p>
        {room.screen
          ? values.game
          : t(open && !own && players.length > 0 ? "terms.invites" : "terms.match_of", values)}
      </p>
      <TermsList info={info} terms={room} players={players} />
      {!open && !own && <p>{whyNoSeat(room, t)}</p>}
    </div>
  );
}

/** For someone who has a name already. They keep any seat that they hold. */
export function Offer({ room }: Pick<Props, "room">): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const seated = client.seats.some((seat) => seat.room === room.room);
  const invited = !seated && (room.open || room.screen);
  const enter = (how: "join" | "watch") => () => visit.navigation.enter(how, room.room);
  return (
    <div class="card stack notice-screen">
      <Title>{invited ? t("invited") : room.room}</Title>
      <InvitedTo room={room} games={visit.games} own={seated} />
      <div class="row">
        {(invited || seated) && (
          <ParkingButton look="primary" next={enter("join")}>
            {t(seated ? "people.open" : room.open ? "take_seat" : "screen.line_up")}
          </ParkingButton>
        )}
        {!seated && <ParkingButton look="" next={enter("watch")}>{t("watch")}</ParkingButton>}
        <a class="button quiet" href={linkTo("lobby")}>{t("not_now")}</a>
      </div>
    </div>
  );
}
