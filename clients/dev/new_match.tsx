import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameInfo } from "../../protocol/records.ts";
import type { Plan } from "../../protocol/workbench.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { WishFields } from "../ui/wish_fields.tsx";

interface Props {
  readonly game: GameInfo;
  readonly plan: Plan;
  /** With the new plan, unless the author thought better of it. */
  readonly onClose: (plan?: Plan) => void;
}

/** Every seat has a pane, so a game of hundreds is tried with fewer. */
const MOST_SEATS = 16;

export function NewMatch({ game, plan, onClose }: Props): VNode {
  const { min } = game.seats;
  const max = Math.max(min, Math.min(game.seats.max, MOST_SEATS));
  const withSeats = (count: number, known: Plan["wishes"]): Plan["wishes"] =>
    Array.from({ length: Math.min(max, Math.max(min, count)) }, (_, seat) => known[seat] ?? null);
  const [wishes, setWishes] = useState(withSeats(plan.wishes.length, plan.wishes));
  const [problem, setProblem] = useState("");

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const { seed, preset, options: typed } = Object.fromEntries(
      new FormData(event.currentTarget as HTMLFormElement),
    ) as Record<string, string>;
    try {
      const options = { ...JSON.parse(typed.trim() || "{}") };
      onClose({ seed, preset: preset || undefined, options, wishes });
    } catch (error) {
      setProblem(`The options are not JSON: ${(error as Error).message}`);
    }
  }

  return (
    <Dialog title="New match" onClose={() => onClose()}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          Seed
          <input name="seed" defaultValue={plan.seed} autocomplete="off" />
        </label>
        <label class="field">
          Seats
          <select
            value={wishes.length}
            onChange={({ currentTarget }) =>
              setWishes(withSeats(Number(currentTarget.value), wishes))}
          >
            {Array.from(
              { length: max - min + 1 },
              (_, more) => <option key={more}>{min + more}</option>,
            )}
          </select>
        </label>
        {!!game.wishes?.length &&
          wishes.map((wish, seat) => (
            <div key={seat} class="row" role="group" aria-label={`Seat ${seat}`}>
              Seat {seat}
              <WishFields
                wishes={game.wishes}
                wish={wish ?? undefined}
                any="any"
                onWish={(wish) =>
                  setWishes(wishes.with(seat, wish ?? null))}
              />
            </div>
          ))}
        {Object.keys(game.presets).length > 0 && (
          <label class="field">
            Preset
            <select name="preset" defaultValue={plan.preset}>
              <option value="">none</option>
              {Object.keys(game.presets).map((name) => <option key={name}>{name}</option>)}
            </select>
          </label>
        )}
        <label class="field">
          Options, as JSON
          <input name="options" defaultValue={JSON.stringify(plan.options)} autocomplete="off" />
        </label>
        <p class="muted small">
          {game.options.filter(({ name }) => name !== "seed" && name !== "seats")
            .map(({ name, range }) => `${name}: ${range}`).join(", ")}
        </p>
        {problem && <p class="banner danger" role="alert">{problem}</p>}
        <Button type="submit" look="primary">Begin</Button>
      </form>
    </Dialog>
  );
}
