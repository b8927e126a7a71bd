import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { type Fields, useSubmission } from "../ui/form.tsx";
import { useLive } from "./live.ts";

interface ActionProps {
  readonly label: string;
  /** The dialog's heading, and what the button is called to a screen reader. */
  readonly title: string;
  /** The button's classes. With `danger`, the dialog opens on its Cancel button. */
  readonly look?: string;
  /** The label of the button that does it; `label` by default. */
  readonly confirm?: string;
  /** Does it, and gives the words that say so. The fields that it gets are trimmed. */
  readonly run: (field: Fields) => string | Promise<string>;
  readonly children: ComponentChildren;
}

/** A button that asks first. If the server refuses, the dialog stays with the reason. */
export function Action(props: ActionProps): VNode {
  const { label, title, look = "" } = props;
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        look={look}
        aria-label={title.startsWith(label) ? title : undefined}
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      {open && <ActionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function ActionDialog(props: ActionProps & { readonly onClose: () => void }): VNode {
  const { label, title, look = "", confirm = label, run, onClose, children } = props;
  const { done } = useLive();
  const danger = look.includes("danger");
  const { busy, problem, submit } = useSubmission(async (field) => {
    done(await run((name) => field(name).trim()));
    onClose();
  });
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        {problem && <p class="banner danger" role="alert">{problem}</p>}
        <div class="row end">
          <Button autofocus={danger} onClick={onClose}>Cancel</Button>
          <Button type="submit" look={danger ? "danger" : "primary"} aria-disabled={busy}>
            {confirm}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
