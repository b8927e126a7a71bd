import type { VNode } from "preact";
import { describeOffer, offersTo, openRequests } from "../../../protocol/terms.ts";
import { Button } from "../../ui/button.tsx";
import { useVisit } from "../hooks.ts";
import type { RoomProps } from "../room/standing.ts";

/** The ways to abort, take a move back or offer a draw, where no such offer stands. */
export function OfferButtons({ state }: RoomProps): VNode {
  const visit = useVisit();
  const types = openRequests(state)
    .filter((type) => type === "abort" || !state.players.some((player) => player[type]));
  return (
    <>
      {types.map((type) => (
        <Button key={type} look="small" onClick={() => visit.send(type)}>
          {visit.t(`terms.offer_${type}`)}
        </Button>
      ))}
    </>
  );
}

/** The offers that stand, and for the other player the ways to answer. */
export function Offers({ state }: RoomProps): VNode | null {
  const visit = useVisit();
  const words = describeOffer(state, visit.t);
  if (!words) return null;
  const theirs = offersTo(state);
  return (
    <div class="banner row">
      <p role="status">{words}</p>
      {theirs.map((type) => (
        <Button key={type} look="small" onClick={() => visit.send(type)}>
          {visit.t(`terms.accept_${type}`)}
        </Button>
      ))}
      {theirs.length > 0 && (
        <Button
          look="small"
          onClick={() => visit.send("decline", { room: state.room })}
        >
          {visit.t("people.decline")}
        </Button>
      )}
    </div>
  );
}
