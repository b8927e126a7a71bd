/** The protocol's reference page. */
import type { Game } from "../../games/contract/game.ts";
import { PUSHES } from "../../protocol/messages.ts";
import { REQUESTS } from "../../protocol/requests.ts";
import { translatorFor } from "../../protocol/strings.ts";
import { type Definitions, RECORDS, type Schema } from "./json_schema.ts";
import { code, fieldTable, table, typeOf } from "./tables.ts";

const INTRODUCTION = `# Protocol reference

Every message of [the JSON protocol](protocol.md), field by field. \`deno task docs\` makes this
page from the server's schemas. [protocol.schema.json](protocol.schema.json) holds the same as JSON
Schema, under the \`$defs\` names \`request.<type>\`, \`ok.<type>\`, \`push.<type>\` and
\`<game>.options\`, \`.wish\`, \`.action\`, \`.view\` and \`.event\`.

A \`?\` marks a field that may be absent, and \`a[].b\` is the field \`b\` of each item of \`a\`.`;

const ENVELOPE = ["type", "id"];

export function referencePage(defined: Definitions, games: readonly Game[]): string {
  const sections = ["Requests", "Pushes", "Records", ...games.map(({ id }) => id)];
  return [
    INTRODUCTION,
    sections.map((title) => `[${title}](#${title.toLowerCase()})`).join(" · "),
    "## Requests",
    "Each has its `type`, and may have an `id`: a number, or a string of up to 128 characters. " +
    "An `ok` has its `type` and that `id`.",
    ...Object.entries(REQUESTS).flatMap(([type, { about, needs, repeatable }]) => [
      `### \`${type}\``,
      [about, needs !== "nothing" && `It needs a ${needs}.`, repeatable && "It is safe to repeat."]
        .filter(Boolean).join(" "),
      fieldTable(defined[`request.${type}`], "Field", ENVELOPE),
      fieldTable(defined[`ok.${type}`], "`ok` adds", ENVELOPE),
    ]),
    "## Pushes",
    ...Object.keys(PUSHES).flatMap((type) =>
      section(`### \`${type}\``, defined[`push.${type}`], ["type"])
    ),
    "## Records",
    ...Object.keys(RECORDS).flatMap((name) => section(`### ${name}`, defined[name])),
    ...games.flatMap((game) => gameSections(game, defined)),
  ].filter(Boolean).join("\n\n");
}

function section(heading: string, schema: Schema, omitted: string[] = []): string[] {
  return [heading, schema.description ?? "", fieldTable(schema, "Field", omitted)];
}

function gameSections(game: Game, defined: Definitions): string[] {
  const { id, seats: { min, max }, presets = {} } = game;
  const t = translatorFor("en", game);
  const [options, wish, action, view, event] = ["options", "wish", "action", "view", "event"]
    .map((part) => defined[`${id}.${part}`]);
  const optionRows = Object.entries(options.properties as Record<string, Schema>).map((
    [name, option],
  ) => [
    `\`${name}\``,
    typeOf(option),
    option.default === undefined ? "" : code(option.default),
    t(`option.${name}`),
  ]);
  const presetRows = Object.entries(presets).map(([name, set]) => [`\`${name}\``, code(set)]);
  const reasonRows = Object.entries(game.strings.en).filter(([key]) => key.startsWith("reason."))
    .map(([key, words]) => [`\`${key.slice("reason.".length)}\``, words]);
  return [
    `## ${id}`,
    `${t("name")}, for ${min === max ? min : `${min} to ${max}`} seats. Its updates carry ` +
    `${game.patch ? "`events` in place of the view" : "the `view`, and `events` that led to it"}.` +
    ` See its [transcript](transcripts/${id}.md) and its [rules](games.md).`,
    `### ${id}: options`,
    table(["Option", "Type", "Default", "Notes"], optionRows),
    presetRows.length > 0 ? table(["Preset", "Options"], presetRows) : "",
    `### ${id}: wishes`,
    wish
      ? `${fieldTable(wish, "Wish")}\n\nAnd \`seat\`, as in every game.`
      : "Only `seat`, as in every game.",
    `### ${id}: actions`,
    ...variants(action),
    ...section(`### ${id}: view`, view),
    `### ${id}: events`,
    ...variants(event),
    `### ${id}: results`,
    "Besides [the reasons of every game](protocol.md#results):",
    table(["`reason`", "Meaning"], reasonRows),
  ];
}

/** The objects of a union, each under its `type`. */
function variants(schema: Schema): string[] {
  return (schema.oneOf ?? [schema]).flatMap((variant) => [
    `#### \`${(variant.properties!.type as Schema).const}\``,
    variant.description ? `${variant.description}.` : "",
    fieldTable(variant, "Field", ["type"]) || "No other fields.",
  ]);
}
