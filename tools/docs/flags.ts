import { describeFlags } from "../../cli/flags.ts";
import { SERVE_FLAGS } from "../../cli/serve_flags.ts";
import { table } from "./tables.ts";

/** The manual's table of flags, from what `parlor serve --help` prints. */
export function flagsPage(): string {
  const rows = describeFlags(SERVE_FLAGS).map(({ flag, about, repeats, fallback }) => [
    `\`${flag}\``,
    fallback === undefined ? "" : `\`${fallback}\``,
    repeats ? `${about}; may repeat` : about,
  ]);
  return `# The flags of \`parlor serve\`

<!-- Written by "deno task docs" from cli/serve_flags.ts and server/node/config.ts. -->

${table(["Flag", "Default", "Meaning"], rows)}

- A port of \`0\` takes a free one, and \`off\` turns that listener off.
- Each flag is also read from the environment: \`--json-port\` from \`PARLOR_JSON_PORT\`. A flag wins
  over its variable. In a variable, a switch is \`true\` or \`false\`, and commas separate the values
  of a flag that may repeat.
- A path that you give starts from the folder that you are in. So does the default \`./data\`, except
  under \`deno task\`, where it is in the checkout.
`;
}
