/** The choice to stay signed in after the tab is closed. */
import type { VNode } from "preact";
import type { Identity } from "../../sdk/mod.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { InlineField } from "../../ui/form.tsx";
import { useCounter } from "../../ui/hooks.ts";
import { slot } from "../../ui/storage.ts";
import { useVisit } from "../hooks.ts";
import { isStaying, setStaying } from "../memory.ts";

/** The guest whom this tab has asked. */
const asked = slot("sessionStorage", "asked");

type Props = { readonly identity: Identity };

export function StaySwitch({ identity }: Props): VNode {
  const visit = useVisit();
  return (
    <InlineField
      type="checkbox"
      label={visit.t("stay")}
      defaultChecked={isStaying(identity)}
      onChange={(event) => {
        setStaying(identity, event.currentTarget.checked);
        visit.tellStaying();
      }}
    />
  );
}

/** Asks a guest whose seat may outlast the tab, since a guest has no other way back to it. */
export function StayQuestion({ identity }: Props): VNode | null {
  const visit = useVisit();
  const { t, client: { state, seats } } = visit;
  const [answers, answered] = useCounter();
  const lasts = !!state && state.seat !== null &&
    (state.slow ? state.status !== "over" : state.keep && state.status === "waiting");
  if (!lasts && seats.length === 0 || identity.registered || isStaying(identity)) return null;
  if (answers > 0 || visit.navigation.arriving || asked.get() === identity.name) return null;

  function answer(stays: boolean): void {
    asked.set(identity.name);
    setStaying(identity, stays);
    visit.tellStaying();
    answered();
  }
  return (
    <Dialog title={t("stay_title")} onClose={() => answer(false)}>
      <p>{t("stay_question")}</p>
      <Button look="primary" onClick={() => answer(true)}>{t("stay")}</Button>
      <Button onClick={() => answer(false)}>{t("stay_not")}</Button>
    </Dialog>
  );
}
