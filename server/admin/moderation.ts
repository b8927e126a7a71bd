/** Bans and mutes. A change is stored first, and then every node reads the list anew. */
import { getLogger } from "@logtape/logtape";
import { LOBBY } from "../../actors/lobby/messages.ts";
import { isInForce } from "../../actors/player/sanctions.ts";
import type { Sanction } from "../../actors/store.ts";
import type { Core } from "../node/core.ts";
import type { Reach } from "./reach.ts";
import type { RouteContext } from "./routes/context.ts";

const log = getLogger(["parlor", "admin"]);

const ID_LENGTH = 10;

export interface Sentence extends Omit<Sanction, "id" | "createdAt" | "until"> {
  /** Without it, for ever. */
  readonly seconds?: number;
}

export async function inForce(core: Core, kind: Sanction["kind"]): Promise<Sanction[]> {
  const all = await core.services.store.sanctions();
  return all.filter((one) => one.kind === kind && isInForce(one, core.system.clock.date()));
}

export async function impose(
  { core, reach }: RouteContext,
  { seconds, ...sentence }: Sentence,
): Promise<Sanction> {
  const { system, services: { store, randomText } } = core;
  const createdAt = system.clock.date();
  const until = seconds === undefined ? null : createdAt + seconds * 1000;
  const sanction = { id: randomText(ID_LENGTH), ...sentence, createdAt, until };
  for (const old of await store.sanctions()) {
    if (!isInForce(old, createdAt)) await store.removeSanction(old.id);
  }
  await store.addSanction(sanction);
  await spread(reach);
  if (sanction.kind === "ban") system.send(LOBBY, { type: "enforceBans" });
  return sanction;
}

export async function lift({ core, reach }: RouteContext, all: readonly Sanction[]): Promise<void> {
  for (const { id } of all) await core.services.store.removeSanction(id);
  await spread(reach);
}

async function spread(reach: Reach): Promise<void> {
  for (const { node: { id }, answer } of await reach.askNodes({ type: "reloadSanctions" })) {
    if (!answer) log.warn("Node {id} did not confirm the new bans and mutes", { id });
  }
}
