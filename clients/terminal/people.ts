/** The prompts by which a player reaches others, and ends their own other devices. */
import { lastWhisperer } from "../../protocol/known.ts";
import { nameKey, plainText } from "../../protocol/names.ts";
import { roomTitle } from "../../protocol/tournament_wording.ts";
import { table, wrap } from "../../terminal/layout.ts";
import { deviceCells, timeOf } from "../../terminal/news.ts";
import { describeRatings } from "../../terminal/terms.ts";
import { allPages } from "../pages.ts";
import type { Fields } from "../sdk/mod.ts";
import { bind, type Binding, type Prompt, type Shell } from "./screen.ts";

export function peopleBindings(shell: Shell): Binding[] {
  const last = lastWhisperer(shell.client);
  const whom: Prompt = { label: "ui.whom", submit: (name) => askToTell(shell, name) };
  return [
    bind("t", "tell", () => shell.ask(whom)),
    ...last ? [bind("a", "reply", () => askToTell(shell, last))] : [],
    bind("o", "who", () => askWhomToWatch(shell)),
    bind("n", "news", () => showNews(shell)),
    bind("b", "block", () => askToBlock(shell)),
    ...shell.client.identity?.registered
      ? [bind("s", "devices", () => askToEndDevices(shell))]
      : [],
  ];
}

export async function challenge(shell: Shell, fields: Fields<"challenge">): Promise<void> {
  const { name, away } = await shell.client.request("challenge", fields);
  if (away) shell.log([shell.t("ui.waits_for", { name: plainText(name) })]);
}

async function showNews(shell: Shell): Promise<void> {
  const { client, cover, t } = shell;
  const items = await allPages((cursor) => client.request("news", { cursor }));
  const lines = items.map((item) => `${timeOf(item)} ${shell.describe(item).join("\n")}`);
  cover([t(items.length > 0 ? "news.heading" : "news.none"), ...lines].join("\n"), "\n");
}

function askToTell({ ask, client, t, log }: Shell, to: string): void {
  async function tell(text: string): Promise<void> {
    const reached = await client.request("tell", { name: to, text });
    const values = { name: plainText(reached.name), text: plainText(text) };
    log([t("ui.told", values), ...reached.away ? [t("ui.waits_for", values)] : []]);
  }
  ask({ label: "ui.whisper", help: () => [`${t("ui.whom")}: ${plainText(to)}`], submit: tell });
}

async function askWhomToWatch({ ask, client, games }: Shell): Promise<void> {
  const { items } = await client.request("who");
  const rows = items.map(({ name, room, ratings, fixture }) => {
    const where = room ? roomTitle({ room, fixture }, client.language) : "-";
    return [name, where, describeRatings(ratings, games.titleOf)].map(plainText);
  });
  ask({
    label: "ui.watch_whom",
    help: (columns) => table(rows, columns),
    submit: (name) => client.request("watch", { name }),
  });
}

async function askToBlock({ ask, client, t, log }: Shell): Promise<void> {
  const { names } = await client.request("blocks");
  const listed = t("ui.blocks", { names: plainText(names.join(t("list.separator"))) || "-" });
  ask({
    label: "ui.block",
    help: (columns) => wrap(listed, columns),
    async submit(name) {
      const blocked = names.some((other) => nameKey(other) === nameKey(name));
      await client.request(blocked ? "unblock" : "block", { name });
      log([t(blocked ? "ui.unblocked" : "ui.blocked", { name: plainText(name) })]);
    },
  });
}

async function askToEndDevices({ ask, client, t, log }: Shell): Promise<void> {
  const { items } = await client.request("devices");
  const rows = items.map((device) => deviceCells(device, t("ui.this_device")).map(plainText));
  ask({
    label: "ui.end_device",
    help: (columns) => table(rows, columns),
    async submit(typed) {
      const device = typed.trim() || "-";
      await client.request("end_devices", device === "*" ? {} : { device });
      log([t("ui.signed_out")]);
    },
  });
}
