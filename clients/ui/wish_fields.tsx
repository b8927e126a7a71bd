import type { VNode } from "preact";
import type { GameInfo } from "../../protocol/records.ts";
import { type Choice, SelectField } from "./form.tsx";

interface Props {
  readonly wishes: GameInfo["wishes"];
  readonly wish?: Readonly<Record<string, unknown>>;
  /** What to call having no preference. */
  readonly any: string;
  readonly onWish: (wish?: Record<string, unknown>) => void;
}

/** A list to choose from for each thing that a player may ask for when sitting down. */
export function WishFields({ wishes = [], wish = {}, any, onWish }: Props): VNode {
  function choose(name: string, value: unknown): void {
    const fields = Object.entries({ ...wish, [name]: value })
      .filter(([, value]) => value !== undefined);
    onWish(fields.length > 0 ? Object.fromEntries(fields) : undefined);
  }
  return (
    <>
      {wishes.map(({ name, label, choices }) => (
        <SelectField
          key={name}
          label={label}
          value={String(wish[name] ?? "")}
          choices={[
            ["", any],
            ...choices.map(({ value, label }): Choice => [String(value), label]),
          ]}
          onChoose={(chosen) =>
            choose(name, choices.find(({ value }) => String(value) === chosen)?.value)}
        />
      ))}
    </>
  );
}
