import type { VNode } from "preact";
import type { Translate } from "../../../games/contract/strings.ts";
import { describeOptions, describeStakes, isAccount } from "../../../terminal/terms.ts";
import type { GameInfo } from "../../sdk/mod.ts";
import { useVisit } from "../hooks.ts";

type Stakes = Parameters<typeof describeStakes>;

interface Props {
  readonly info?: GameInfo;
  readonly terms: Stakes[0];
  readonly players: Stakes[1];
  /** The players are listed nearby, with their ratings, and the reader may only be watching. */
  readonly listed?: boolean;
}

/** What someone agrees to by sitting down. Options that are as usual are left out. */
export function TermsList({ info, terms, players, listed }: Props): VNode | null {
  const { t, client: { identity } } = useVisit();
  const known = info?.options ?? [];
  const words = new Map<string, string>(known.flatMap(({ name, description, labels = {} }) => [
    [`option.${name}`, description || name] as const,
    ...Object.entries(labels).map(([value, label]) => [`option.${name}.${value}`, label] as const),
  ]));
  const options = Object.fromEntries(
    Object.entries(terms.options ?? {}).filter(([name, value]) => {
      const usual = known.find((option) => option.name === name)?.default;
      const changed = name !== "countInMs" && JSON.stringify(value) !== JSON.stringify(usual);
      return changed || name === "seats";
    }),
  );
  const ranked = players.filter(({ rating }) => rating !== undefined);
  // Whether a match with accounts is rated depends on the name that a newcomer is yet to give.
  const rivals = !identity && players.every(isAccount) ? [] : players;
  const wording: Translate = (key, values) => words.get(key) ?? t(key, values);
  const registered = listed || identity?.registered !== false;
  const [pace] = describeStakes(terms, rivals, registered, wording);
  if (!pace) return null;
  return (
    <ul class="changed-options small">
      <li>
        <b>{pace}</b>
      </li>
      {describeOptions({ options }, wording).map((line) => <li key={line}>{line}</li>)}
      {!listed && ranked.map(({ name, rating }) => (
        <li key={name}>
          {t("rating_of", { name })}: <b>{rating}</b>
        </li>
      ))}
    </ul>
  );
}
