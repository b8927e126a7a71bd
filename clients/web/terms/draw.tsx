import type { VNode } from "preact";
import { describeOffer, mayDraw } from "../../../protocol/terms.ts";
import type { State } from "../../sdk/mod.ts";
import { Button } from "../../ui/button.tsx";
import { useVisit } from "../hooks.ts";

interface Props {
  readonly state: State;
}

function DrawButton({ label }: { readonly label: string }): VNode {
  const visit = useVisit();
  return <Button look="small" onClick={() => visit.send("draw")}>{visit.t(label)}</Button>;
}

export function OfferDraw({ state }: Props): VNode | null {
  const stands = state.players.some(({ draw }) => draw);
  return mayDraw(state) && !stands ? <DrawButton label="terms.offer_draw" /> : null;
}

/** The offer that stands, and for the other player the way to accept it. */
export function DrawOffer({ state }: Props): VNode | null {
  const offer = describeOffer(state, useVisit().t);
  if (!offer) return null;
  const theirs = state.players.some(({ draw, seat }) => draw && seat !== state.seat);
  return (
    <div class="banner row">
      <p role="status">{offer}</p>
      {theirs && mayDraw(state) && <DrawButton label="terms.accept_draw" />}
    </div>
  );
}
