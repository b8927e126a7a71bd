import type { VNode } from "preact";
import type { SeatedPlayer } from "../../sdk/mod.ts";
import { WishFields } from "../../ui/wish_fields.tsx";
import { useVisit } from "../hooks.ts";
import { ownSeat, type RoomProps } from "./standing.ts";

/** Who has asked for what, in a game that shows it, and the way to ask for something else. */
export function Wishes({ state }: RoomProps): VNode | null {
  const visit = useVisit();
  const { wishes = [], openWishes } = visit.gameInfo(state.game) ?? {};
  if (!openWishes) return null;
  const own = ownSeat(state);
  const wording = ({ wish = {} }: SeatedPlayer): string =>
    wishes.flatMap(({ name, choices }) => choices.filter(({ value }) => value === wish[name]))
      .map(({ label }) => label).join(", ") || visit.t("any");
  return (
    <section class="stack">
      <ul class="changed-options">
        {state.players.map((player) => (
          <li key={player.seat}>
            <bdi>{player.name}</bdi>: <b>{wording(player)}</b>
          </li>
        ))}
      </ul>
      {own && (
        <WishFields
          wishes={wishes}
          wish={own.wish}
          any={visit.t("any")}
          onWish={(wish) => visit.send("wish", { wish })}
        />
      )}
    </section>
  );
}
