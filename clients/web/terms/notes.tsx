import type { VNode } from "preact";
import { describeAbsence, describeTerms } from "../../../protocol/terms.ts";
import type { State } from "../../sdk/mod.ts";
import { useVisit } from "../hooks.ts";

interface Props {
  readonly state: State;
}

export function TermsBadges({ state }: Props): VNode {
  const terms = describeTerms(state, useVisit().t);
  return (
    <>
      {terms.map((words) => (
        <span key={words}>
          {" "}
          <span class="badge">{words}</span>
        </span>
      ))}
    </>
  );
}

export function Absence({ state }: Props): VNode | null {
  const words = describeAbsence(state, useVisit().t);
  return words ? <p role="status">{words}</p> : null;
}
