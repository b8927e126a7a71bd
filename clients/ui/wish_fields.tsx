import type { VNode } from "preact";
import type { GameInfo } from "../../protocol/records.ts";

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
        <label key={name} class="field">
          {label}
          <select
            value={String(wish[name] ?? "")}
            onChange={({ currentTarget }) =>
              choose(name, choices[currentTarget.selectedIndex - 1]?.value)}
          >
            <option value="">{any}</option>
            {choices.map(({ value, label }) => (
              <option key={label} value={String(value)}>{label}</option>
            ))}
          </select>
        </label>
      ))}
    </>
  );
}
