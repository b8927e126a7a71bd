/** The parts that every page's forms are made of. Other props go to the input or select itself. */
import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { useState } from "preact/hooks";

/** Gives what was typed in the field of this name, or "" if there is no such field. */
export type Fields = (name: string) => string;

/** Takes a form's submission over from the browser, and reads its fields as they are now. */
export function submitted(event: SubmitEvent): Fields {
  event.preventDefault();
  const data = new FormData(event.currentTarget as HTMLFormElement);
  return (name) => String(data.get(name) ?? "");
}

/** Runs a form's submissions one at a time, and keeps the words for why the last one failed. */
export function useSubmission(
  run: (field: Fields) => unknown,
  explain = (error: unknown): string => (error as Error).message,
): { busy: boolean; problem: string; submit: (event: SubmitEvent) => void } {
  const [{ busy, problem }, setProgress] = useState({ busy: false, problem: "" });
  async function submit(event: SubmitEvent): Promise<void> {
    const field = submitted(event);
    if (busy) return;
    setProgress({ busy: true, problem: "" });
    let problem = "";
    try {
      await run(field);
    } catch (error) {
      problem = explain(error);
    } finally {
      setProgress({ busy: false, problem });
    }
  }
  return { busy, problem, submit };
}

type InputProps<Label> = ComponentProps<"input"> & { readonly label: Label };

/** An input under its label. */
export function Field({ label, ...input }: InputProps<ComponentChildren>): VNode {
  return (
    <label class="field">
      {label}
      <input {...input} />
    </label>
  );
}

/** A checkbox or a radio button, followed by its label. */
export function InlineField({ label, ...input }: InputProps<string>): VNode {
  return (
    <label class="field inline">
      <input {...input} />
      {label}
    </label>
  );
}

/** An input for a form of one line, which shows its label only as a placeholder. */
export function LineInput({ label, ...input }: InputProps<string>): VNode {
  return <input aria-label={label} placeholder={label} autocomplete="off" {...input} />;
}

export type Choice = readonly [value: string | number, label: string];

type SelectProps = ComponentProps<"select"> & {
  /** A plain string is both a value and its label. */
  readonly choices: readonly (Choice | string)[];
  readonly onChoose?: (value: string) => void;
};

export function Select({ choices, onChoose, defaultValue, ...select }: SelectProps): VNode {
  return (
    <select {...select} onChange={(event) => onChoose?.(event.currentTarget.value)}>
      {choices.map((choice) => {
        const [value, label] = typeof choice === "string" ? [choice, choice] : choice;
        // A select has no `defaultValue` of its own.
        const usual = value === defaultValue ? { defaultSelected: true } : {};
        return <option key={value} value={value} {...usual}>{label}</option>;
      })}
    </select>
  );
}

/** A select under its label. */
export function SelectField({ label, ...select }: SelectProps & { readonly label: string }): VNode {
  return (
    <label class="field">
      {label}
      <Select {...select} />
    </label>
  );
}
