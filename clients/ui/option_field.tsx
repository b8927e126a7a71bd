/** A form field for one option, from its JSON Schema. The server has the last word on a value. */
import type { VNode } from "preact";
import type { GameInfo } from "../../protocol/records.ts";

type Option = GameInfo["options"][number];

interface Schema {
  readonly type?: string;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
}

function Control({ option, initial }: { option: Option; initial: unknown }): VNode {
  const name = `option.${option.name}`;
  const { type, enum: choices, minimum, maximum }: Schema = option.schema;
  const shown = typeof initial === "object" ? JSON.stringify(initial) : String(initial ?? "");
  if (type === "boolean") {
    return <input type="checkbox" name={name} defaultChecked={initial === true} />;
  }
  if (choices) {
    return (
      <select name={name} defaultValue={shown}>
        {choices.map(String).map((choice) => <option key={choice}>{choice}</option>)}
      </select>
    );
  }
  if (type === "integer" || type === "number") {
    const step = type === "integer" ? 1 : "any";
    return (
      <input
        type="number"
        name={name}
        min={minimum}
        max={maximum}
        step={step}
        defaultValue={shown}
      />
    );
  }
  return <input name={name} autocomplete="off" defaultValue={shown} />;
}

export function OptionField(props: { option: Option; initial: unknown }): VNode {
  const { name, description, schema: { minimum, maximum } } = props.option;
  return (
    <label>
      <span>
        {description}
        <small class="muted">
          {name}
          {minimum !== undefined && maximum !== undefined && `: ${minimum}–${maximum}`}
        </small>
      </span>
      <Control {...props} />
    </label>
  );
}

/** What a field's text stands for. An empty one leaves the option at its default. */
export function optionValue(schema: Schema, typed: string): unknown {
  if (schema.type === "boolean") return typed !== "";
  if (typed.trim() === "") return undefined;
  if (schema.enum) return schema.enum.find((choice) => String(choice) === typed);
  if (schema.type === "string") return typed;
  if (schema.type === "integer" || schema.type === "number") return Number(typed);
  try {
    return JSON.parse(typed);
  } catch {
    return typed.trim();
  }
}
