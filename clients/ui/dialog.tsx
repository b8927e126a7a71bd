import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "./button.tsx";
import { UI_STRINGS, useStrings } from "./language.ts";

interface DialogProps {
  readonly title: string;
  /** The reader wants it gone. It is open for as long as it is rendered. */
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** A modal dialog. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const t = useStrings(UI_STRINGS);
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    return () => dialog.close();
  }, []);
  return (
    <dialog ref={element} class="dialog" aria-labelledby={titleId} onCancel={onClose}>
      <div class="stack">
        <header>
          <h2 id={titleId}>{title}</h2>
          <IconButton icon="close" look="quiet small" label={t("close")} onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The label of the button that does it. */
  readonly action: string;
  /** Called just before `onClose`. */
  readonly onConfirm: () => void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ action, onConfirm, children, ...dialog }: ConfirmProps): VNode {
  const t = useStrings(UI_STRINGS);
  function confirm(): void {
    onConfirm();
    dialog.onClose();
  }
  return (
    <Dialog {...dialog}>
      <div>{children}</div>
      <div class="row end">
        <Button autofocus onClick={dialog.onClose}>{t("cancel")}</Button>
        <Button look="danger" onClick={confirm}>{action}</Button>
      </div>
    </Dialog>
  );
}
