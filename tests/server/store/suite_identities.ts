import assert from "node:assert/strict";
import { BadCursorError } from "../../../actors/store.ts";
import { accounts, claim, guest, HOLDER, moves, opening } from "./records.ts";
import type { Cases } from "./store_suite.ts";

const NEXT = { address: "player/2", date: 2000 };
const seat = (player: string, seated = true) => ({ seating: [{ player, seated }] });

export const identityCases: Cases = {
  async "a name is kept while its owner is online, seated or registered"(store, reopen) {
    const ann = await guest(store, "ann");
    assert.equal(await claim(store, "x", "ａｎｎ"), "online");
    await store.commit([{ ...opening("den"), ...seat("ann") }]);
    await store.release(ann, 5);
    assert.equal(await claim(store, "x", "Ann"), "seated");
    await accounts(store, "bob");
    await guest(store, "cy");
    store = await reopen();
    assert.equal(await claim(store, "x", "ann"), "seated");
    assert.equal(await claim(store, "x", "bob"), "registered");
    assert.deepEqual(await claim(store, "x", "Cy"), { ...ann, id: "x", name: "Cy" });
    assert.equal(await store.resume("t-cy", NEXT), null);
  },

  async "resume gives the next generation, the seat and the last holder"(store, reopen) {
    const ann = await guest(store, "ann");
    await store.setPreferences("ann", { lang: "zh", views: true });
    await store.commit([{ ...opening("r1", "den"), ...seat("ann") }]);
    store = await reopen();
    assert.deepEqual(await store.resume("t-ann", NEXT), {
      identity: { ...ann, lang: "zh", views: true, generation: 2 },
      room: "den",
      previous: HOLDER.address,
    });
    assert.equal((await store.resume("t-ann", HOLDER))?.previous, NEXT.address);
    assert.equal(await store.resume("wrong", NEXT), null);
  },

  async "an earlier generation can neither release nor sign out"(store) {
    const old = await guest(store, "ann");
    const { identity } = (await store.resume("t-ann", NEXT))!;
    await store.release(old, 5);
    await store.signOut(old);
    assert.equal(await claim(store, "x", "ann"), "online");
    await store.signOut(identity);
    assert.equal(await store.findIdentity("ann"), null);
  },

  async "a player has one seat, which only its room gives up"(store) {
    await guest(store, "ann");
    const room = async () => (await store.resume("t-ann", NEXT))?.room;
    await store.commit([{ ...opening("a"), ...seat("ann") }, opening("b")]);
    await store.commit([moves("b", 0, 1, seat("ann"))]);
    await store.commit([moves("a", 0, 1, seat("ann", false))]);
    assert.equal(await room(), "b");
    await store.commit([moves("b", 1, 2, seat("ann", false))]);
    assert.equal(await room(), null);
    await store.commit([moves("a", 1, 2, seat("ann"))]);
    await store.commit([moves("a", 2, 2, { closes: true })]);
    assert.equal(await room(), null);
  },

  async "logging in replaces the token, and signing out voids it"(store, reopen) {
    await accounts(store, "ann");
    await guest(store, "bob");
    store = await reopen();
    const account = { id: "ann", name: "ANN", passwordHash: "p-ann" };
    assert.deepEqual(await store.findIdentity("ann"), account);
    assert.equal(await store.logIn("bob", "other", NEXT), null);
    assert.equal((await store.logIn("ann", "new", NEXT))?.identity.registered, true);
    assert.equal(await store.resume("t-ann", NEXT), null);
    await store.signOut((await store.resume("new", NEXT))!.identity);
    assert.equal(await store.resume("new", NEXT), null);
    assert.deepEqual(await store.findIdentity("ann"), account);
  },

  async "pruning takes only guests who left long ago and have no seat"(store) {
    await guest(store, "online");
    await store.release(await guest(store, "recent"), 5000);
    for (const id of ["old", "seated", "account"]) {
      await store.release(await guest(store, id), 4999);
    }
    await store.setPassword("account", "p");
    await store.commit([{ ...opening("den"), ...seat("seated") }]);
    await store.prune({ matches: 0, guests: 5000 });
    assert.equal(await store.findIdentity("old"), null);
    for (const id of ["online", "recent", "seated", "account"]) {
      assert.equal((await store.findIdentity(id))?.id, id);
    }
  },

  async "sanctions and the audit log are kept in order"(store, reopen) {
    const sanctions = ["z", "a", "m"].map((id) => (
      {
        id,
        kind: "ban" as const,
        name: id,
        address: null,
        reason: "'; --",
        createdAt: 1,
        until: null,
      }
    ));
    const audit = [1, 2, 3].map((date) => (
      { date, action: "kick", target: null, details: { date }, from: "::1" }
    ));
    for (const sanction of sanctions) await store.addSanction(sanction);
    for (const entry of audit) await store.addAudit(entry);
    assert.equal(await store.removeSanction("m"), true);
    assert.equal(await store.removeSanction("m"), false);
    store = await reopen();
    assert.deepEqual(await store.sanctions(), sanctions.slice(0, 2));
    const { items, next } = await store.audit({ limit: 2 });
    assert.deepEqual(items, [audit[2], audit[1]]);
    assert.deepEqual(await store.audit({ limit: 2, cursor: next }), {
      items: [audit[0]],
      next: null,
    });
    await assert.rejects(store.audit({ limit: 2, cursor: "x" }), BadCursorError);
  },
};
