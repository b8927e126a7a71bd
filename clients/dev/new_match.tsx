import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameInfo } from "../../protocol/records.ts";
import type { Plan } from "../../protocol/workbench.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, SelectField, useSubmission } from "../ui/form.tsx";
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
  const { problem, submit } = useSubmission((field) => {
    const options = { ...JSON.parse(field("options").trim() || "{}") };
    const data = [JSON.parse(field("data").trim() || "[]")].flat();
    onClose({ seed: field("seed"), preset: field("preset") || undefined, options, wishes, data });
  }, (error) => `The options or the data are not JSON: ${(error as Error).message}`);

  return (
    <Dialog title="New match" onClose={() => onClose()}>
      <form class="stack" onSubmit={submit}>
        <Field label="Seed" name="seed" defaultValue={plan.seed} autocomplete="off" />
        <SelectField
          label="Seats"
          value={wishes.length}
          onChoose={(count) => setWishes(withSeats(Number(count), wishes))}
          choices={Array.from({ length: max - min + 1 }, (_, more) => String(min + more))}
        />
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
          <SelectField
            label="Preset"
            name="preset"
            defaultValue={plan.preset}
            choices={[["", "none"], ...Object.keys(game.presets)]}
          />
        )}
        <Field
          label="Options, as JSON"
          name="options"
          defaultValue={JSON.stringify(plan.options)}
          autocomplete="off"
        />
        <p class="muted small">
          {game.options.filter(({ name }) => name !== "seed" && name !== "seats")
            .map(({ name, range }) => `${name}: ${range}`).join(", ")}
        </p>
        <Field
          label="An app's data for each seat, as a JSON list"
          name="data"
          defaultValue={JSON.stringify(plan.data ?? [])}
          autocomplete="off"
        />
        {problem && <p class="banner danger" role="alert">{problem}</p>}
        <Button type="submit" look="primary">Begin</Button>
      </form>
    </Dialog>
  );
}
