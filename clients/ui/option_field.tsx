/** Form fields for a game's options, from their JSON Schemas. The server has the last word. */
import type { VNode } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import type { Translate } from "../../games/contract/strings.ts";
import type { GameInfo } from "../../protocol/records.ts";
import { type Fields, Select } from "./form.tsx";
import { LanguageContext, UI_STRINGS, useStrings } from "./language.ts";
import { durationText, isDuration, type Unit, unitFor, unitLabel } from "./units.ts";

type Option = GameInfo["options"][number];

interface Schema {
  readonly type?: string;
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly anyOf?: readonly Schema[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly default?: unknown;
  readonly unit?: unknown;
}

/** A length of time is typed in the unit that suits its default. */
function unitOf(schema: Schema): Unit | undefined {
  return isDuration(schema) ? unitFor(Number(schema.default ?? 0)) : undefined;
}

function accepts(schema: Schema, value: unknown): boolean {
  const { type, anyOf, minimum = -Infinity, maximum = Infinity } = schema;
  if (anyOf) return anyOf.some((each) => accepts(each, value));
  if (schema.const !== undefined) return value === schema.const;
  if (type !== "integer" && type !== "number") return true;
  return typeof value === "number" && value >= minimum && value <= maximum &&
    (type === "number" || Number.isInteger(value));
}

/** What a field takes, in words. Empty if there is no bound worth telling. */
function rangeText(schema: Schema, show: (value: unknown) => string, t: Translate): string {
  const { anyOf, minimum, maximum = Infinity } = schema;
  if (anyOf) return anyOf.map((each) => rangeText(each, show, t)).filter(Boolean).join(t("or"));
  if (schema.const !== undefined) return `“${show(schema.const)}”`;
  if (minimum === undefined || maximum >= Number.MAX_SAFE_INTEGER) return "";
  return t("range", { least: show(minimum), most: show(maximum) });
}

/** A value of an option in the reader's language, if its game has a word for it. */
function valueLabel({ labels = {} }: Option, value: unknown): string {
  return Object.hasOwn(labels, String(value)) ? labels[String(value)] : String(value);
}

const NUMERIC: object = { type: "number", step: "any" };

function TypedField({ option, initial }: Props): VNode {
  const t = useStrings(UI_STRINGS);
  const language = useContext(LanguageContext);
  const [wrong, setWrong] = useState(false);
  const noteId = useId();
  const schema: Schema = option.schema;
  const unit = unitOf(schema);
  const range = rangeText(
    schema,
    (value) => unit ? durationText(Number(value), language) : valueLabel(option, value),
    t,
  );
  const problem = range ? t("must_be", { range }) : t("must_be_number");
  const value = unit && typeof initial === "number" ? initial / unit.ms : initial;

  function check(input: HTMLInputElement): void {
    const value = optionValue(schema, input.value, option.labels);
    const fits = value === undefined || accepts(schema, value);
    input.setCustomValidity(fits ? "" : problem);
    if (input.validity.valid) setWrong(false);
  }

  return (
    <label>
      <span>
        {option.description}
        <small id={noteId} class={wrong ? "problem" : "muted"} aria-live="polite">
          {wrong ? problem : range}
        </small>
      </span>
      <span class="with-unit">
        <input
          {...schema.type === "integer" || schema.type === "number" ? NUMERIC : {}}
          name={`option.${option.name}`}
          autocomplete="off"
          aria-invalid={wrong}
          aria-describedby={noteId}
          data-unit-ms={unit?.ms}
          defaultValue={typeof value === "object"
            ? JSON.stringify(value)
            : valueLabel(option, value ?? "")}
          onInput={(event) => check(event.currentTarget)}
          onBlur={(event) => setWrong(!event.currentTarget.validity.valid)}
          onInvalid={(event) => {
            event.preventDefault();
            setWrong(true);
            event.currentTarget.form?.querySelector<HTMLElement>("input:invalid")?.focus();
          }}
        />
        {unit && <small>{unitLabel(unit, language)}</small>}
      </span>
    </label>
  );
}

interface Props {
  readonly option: Option;
  readonly initial: unknown;
}

interface FieldsProps {
  readonly options: readonly Option[];
  /** The values that the chosen preset starts with, in place of the defaults. */
  readonly preset?: Readonly<Record<string, unknown>>;
}

export function OptionFields({ options, preset }: FieldsProps): VNode {
  return (
    <div class="options">
      {options.map((option) => (
        <OptionField
          key={option.name}
          option={option}
          initial={preset?.[option.name] ?? option.default}
        />
      ))}
    </div>
  );
}

/** What a submitted form's {@link OptionFields} stand for, by the option's name. */
export function optionValues(options: readonly Option[], field: Fields): Record<string, unknown> {
  return Object.fromEntries(
    options.map((
      { name, schema, labels },
    ) => [name, optionValue(schema, field(`option.${name}`), labels)]),
  );
}

/** It starts afresh when `initial` changes, as with another preset, and otherwise keeps its text. */
function OptionField({ option, initial }: Props): VNode {
  const { type, enum: choices }: Schema = option.schema;
  const [name, key] = [`option.${option.name}`, JSON.stringify(initial)];
  if (type !== "boolean" && !choices) return <TypedField key={key} {...{ option, initial }} />;
  return (
    <label key={key}>
      <span>{option.description}</span>
      {choices
        ? (
          <Select
            name={name}
            choices={choices.map((value) => [String(value), valueLabel(option, value)])}
            defaultValue={String(initial)}
          />
        )
        : <input type="checkbox" name={name} defaultChecked={initial === true} />}
    </label>
  );
}

/** What a field's text stands for. An empty one leaves the option at its default. */
export function optionValue(schema: Schema, typed: string, labels: Option["labels"] = {}): unknown {
  if (schema.type === "boolean") return typed !== "";
  if (typed.trim() === "") return undefined;
  if (schema.enum) return schema.enum.find((choice) => String(choice) === typed);
  const named = Object.keys(labels).find((value) => labels[value] === typed.trim());
  if (named) return named;
  if (schema.type === "string") return typed;
  const unit = unitOf(schema);
  if (unit) return Math.round(Number(typed) * unit.ms);
  if (schema.type === "integer" || schema.type === "number") return Number(typed);
  try {
    return JSON.parse(typed);
  } catch {
    return typed.trim();
  }
}
