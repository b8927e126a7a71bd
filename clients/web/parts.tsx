/** Small pieces that several screens use. */
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../protocol/limits.ts";
import { Button } from "../ui/button.tsx";
import { Field, type Fields, submitted } from "../ui/form.tsx";
import { type List, useVisit } from "./hooks.ts";

/** A screen's heading. It takes the focus, which the screen before took with it. */
export function Title({ children }: { readonly children: ComponentChildren }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current!.focus({ preventScroll: true });
  }, []);
  return <h1 ref={heading} tabIndex={-1}>{children}</h1>;
}

export function Panel({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const id = useId();
  return (
    <section class="card stack panel" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

interface ListingProps<Item> {
  readonly list: List<Item>;
  readonly empty: string;
  readonly children: (items: readonly Item[]) => ComponentChildren;
}

/** A list in each of its states: loading, failed, empty, and with more to come. */
export function Listing<Item>({ list, empty, children }: ListingProps<Item>): VNode {
  const { t } = useVisit();
  if (!list.items?.length) {
    return <p class="empty">{list.problem ?? (list.items ? empty : t("loading"))}</p>;
  }
  return (
    <>
      {children(list.items)}
      {list.more && <Button look="small" onClick={list.more}>{t("more")}</Button>}
    </>
  );
}

interface FormProps {
  /** The label of its button. */
  readonly action: string;
  readonly danger?: boolean;
  /** A refusal is shown, and what was typed stays. */
  readonly onSubmit: (field: Fields) => Promise<unknown>;
  readonly children: ComponentChildren;
}

export function Form({ action, danger, onSubmit, children }: FormProps): VNode {
  const visit = useVisit();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (problem) button.current!.scrollIntoView({ block: "nearest" });
  }, [problem]);

  async function submit(event: SubmitEvent): Promise<void> {
    const field = submitted(event);
    if (busy) return;
    setBusy(true);
    setProblem("");
    try {
      await onSubmit(field);
    } catch (error) {
      setProblem(visit.explain(error));
    } finally {
      setBusy(false);
    }
  }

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
