import type { Store } from "../../actors/store.ts";
import { nameKey } from "../../protocol/names.ts";
import type { Core } from "../node/core.ts";
import { stored } from "./errors.ts";
import type { Reach } from "./reach.ts";

const RANDOM_LENGTH = 26;

type Known = NonNullable<Awaited<ReturnType<Store["findIdentity"]>>>;

/** Returns the name as its owner writes it, or null if it has neither a connection nor a seat. */
export async function kick(
  core: Core,
  reach: Reach,
  name: string,
  reason: string,
): Promise<string | null> {
  async function tellActor(): Promise<string | null> {
    const player = await reach.player(name);
    if (player) core.system.send(player.address, { type: "kick", reason });
    return player?.name ?? null;
  }

  const told = await tellActor();
  if (told !== null) return told;

  // A seat that came back with its room has no player actor until its owner returns.
  const known = await stored(core.services.store.findIdentity(nameKey(name)));
  if (!known) return null;
  const [summary] = (await reach.rooms({ player: known.id, limit: 1 })).items;
  if (!summary) return null;
  await reach.operate(summary.room, { type: "unseat", player: known.id });
  // The owner may have returned meanwhile, and then its actor signs it out.
  if (await tellActor() === null) await stored(voidToken(core, known));
  return known.name;
}

/** Only a name's holder can sign it out, so this takes the name first, with a token nobody has. */
async function voidToken({ system, services }: Core, known: Known): Promise<void> {
  const { store, randomText } = services;
  const holder = { address: system.freshAddress("player"), date: system.clock.date() };
  const tokenHash = randomText(RANDOM_LENGTH);
  const guest = { id: randomText(RANDOM_LENGTH), name: known.name, tokenHash };
  const taken = known.passwordHash === null
    ? await store.claimName({ ...guest, lang: "en", views: false }, holder)
    : (await store.logIn(known.id, tokenHash, holder))?.identity;
  if (typeof taken === "object") await store.signOut(taken);
}
