import type { VNode } from "preact";
import { useFetched, useVisit } from "../hooks.ts";

/** What a link leads to, for someone who has given no name yet. */
export function InvitedTo({ room }: { readonly room: string }): VNode {
  const visit = useVisit();
  const { t } = useVisit();
  const { value: listing } = useFetched(
    () =>
      visit.client.request("peek", { room }).catch(({ code }) =>
        code === "no_such_room" ? null : undefined
      ),
    [room],
  );
  if (listing === undefined) return <p>{visit.t("invited_to", { room })}</p>;
  if (listing === null) return <p role="status">{t("terms.gone", { room })}</p>;
  const { players, open } = listing;
  const values = {
    room,
    game: visit.gameName(listing.game),
    name: players[0],
    names: players.join(", "),
  };
  return (
    <p role="status">
      {t(open && players.length > 0 ? "terms.invites" : "terms.match_of", values)}
      {!open && (
        <>
          <br />
          {t("terms.no_seat")}
        </>
      )}
    </p>
  );
}
