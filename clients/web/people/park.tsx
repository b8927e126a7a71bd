import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/button.tsx";
import { Confirm } from "../../ui/dialog.tsx";
import { useVisit } from "../hooks.ts";
import { isPlaying } from "../room/standing.ts";

interface ParkingProps {
  readonly look: string;
  /** What to do from the lobby. */
  readonly next?: () => Promise<unknown>;
  readonly children: ComponentChildren;
}

/** Steps out of the room, keeping the seat. It asks first if that would begin a hold. */
export function ParkingButton({ look, next, children }: ParkingProps): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const [asking, setAsking] = useState(false);
  async function go(): Promise<void> {
    if (client.state) await client.request("park");
    await next?.();
  }
  const costly = isPlaying(client.state) && !client.state?.slow;
  return (
    <>
      <Button look={look} onClick={() => costly ? setAsking(true) : visit.attempt(go())}>
        {children}
      </Button>
      {asking && (
        <Confirm
          title={t("people.park_title")}
          action={t(next ? "people.step_away" : "people.park")}
          onClose={() => setAsking(false)}
          onConfirm={() => visit.attempt(go())}
        >
          {t("people.park_warning")}
        </Confirm>
      )}
    </>
  );
}

export function ParkButton(): VNode | null {
  const { t, client: { state, seats } } = useVisit();
  if (!state || state.seat === null || state.status === "over") return null;
  const due = seats.filter(({ yourTurn }) => yourTurn).length;
  return (
    <ParkingButton look="small">
      {t("people.park")} {due > 0 && <span class="badge good">{t("your_turn")}: {due}</span>}
    </ParkingButton>
  );
}
