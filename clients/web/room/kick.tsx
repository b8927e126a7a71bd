import type { VNode } from "preact";
import { mayKick } from "../../../protocol/terms.ts";
import type { SeatedPlayer, State } from "../../sdk/mod.ts";
import { Button } from "../../ui/button.tsx";
import { useVisit } from "../hooks.ts";

interface Props {
  readonly state: State;
  readonly player: SeatedPlayer;
}

export function KickButton({ state, player: { seat, name, left } }: Props): VNode | null {
  const visit = useVisit();
  if (!mayKick(state) || left || seat === state.seat) return null;
  return (
    <Button
      look="quiet small"
      aria-label={visit.t("kick_name", { name })}
      // The second click of two would land on the next guest, who has moved up.
      onClick={(click) => click.detail > 1 || visit.send("kick", { seat })}
    >
      {visit.t("kick")}
    </Button>
  );
}
