/** Small pieces that several screens use. */
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { LIMITS } from "../../protocol/limits.ts";
import { Button } from "../ui/button.tsx";
import { Field, type Fields, useSubmission } from "../ui/form.tsx";
import { type List, useVisit } from "./hooks.ts";

export function Panel({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const id = useId();
  return (
    <section class="card stack panel" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

interface ListingProps {
  readonly list: List<unknown>;
  readonly empty: string;
  /** Shown once the list has items. */
  readonly children: ComponentChildren;
}

/** A list in each of its states: loading, failed, empty, and with more to come. */
export function Listing({ list, empty, children }: ListingProps): VNode {
  const { t } = useVisit();
  if (!list.items?.length) {
    return <p class="empty">{list.problem ?? (list.items ? empty : t("loading"))}</p>;
  }
  return (
    <>
      {children}
      {list.more && <Button look="small" onClick={list.more}>{t("more")}</Button>}
    </>
  );
}

interface FormProps {
  /** The label of its button. */
  readonly action: string;
  readonly danger?: boolean;
  /** A refusal is shown, and what was typed stays. */
  readonly onSubmit: (field: Fields) => unknown;
  readonly children: ComponentChildren;
}

export function Form({ action, danger, onSubmit, children }: FormProps): VNode {
  const visit = useVisit();
  const { busy, problem, submit } = useSubmission(onSubmit, (error) => visit.explain(error));
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (problem) button.current!.scrollIntoView({ block: "nearest" });
  }, [problem]);
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {problem && <p class="banner danger" role="alert">{problem}</p>}
      <Button ref={button} type="submit" look={danger ? "danger" : "primary"} aria-disabled={busy}>
        {action}
      </Button>
    </form>
  );
}

export function PasswordField(
  { name = "password", label, fresh }: { name?: string; label: string; fresh?: boolean },
): VNode {
  return (
    <Field
      label={label}
      type="password"
      name={name}
      required
      minLength={fresh ? LIMITS.passwordMinLength : undefined}
      autocomplete={fresh ? "new-password" : "current-password"}
    />
  );
}
