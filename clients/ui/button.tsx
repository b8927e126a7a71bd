import type { ComponentProps, VNode } from "preact";
import { Icon, type IconName } from "./icon.tsx";

type ButtonProps = ComponentProps<"button"> & {
  /** Its classes besides `button`, such as `small primary`. */
  readonly look?: string;
};

/** A button in the common style. It submits no form unless it is given that `type`. */
export function Button({ look = "", ...button }: ButtonProps): VNode {
  return <button type="button" class={`button ${look}`} {...button} />;
}

/** A button that shows only a picture. Its `label` names it to a screen reader. */
export function IconButton(
  { icon, label, ...button }: ButtonProps & { readonly icon: IconName; readonly label: string },
): VNode {
  return (
    <Button aria-label={label} {...button}>
      <Icon name={icon} />
    </Button>
  );
}
