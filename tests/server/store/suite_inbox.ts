import assert from "node:assert/strict";
import { accounts, claim, finished, guest, moves, opening, play } from "./records.ts";
import type { Cases } from "./store_suite.ts";

const ann = { id: "ann", name: "ANN" };
const whisper = { type: "whisper", from: "ANN", text: "olá" } as const;

export const inboxCases: Cases = {
  async "a whisper is given once, and an invitation while its sender is seated"(store, reopen) {
    await accounts(store, "ann", "bob");
    await store.commit([opening("den")]);
    await store.commit([moves("den", 0, 1, { seating: [{ player: "ann", seated: true }] })]);
    const invitation = { type: "invitation", from: "ANN", room: "Den", game: "dara" } as const;
    for (const letter of [whisper, invitation]) await store.addLetter("bob", "ann", letter);
    store = await reopen();
    const taken = async () => (await store.takeLetters("bob")).map(({ letter }) => letter);
    assert.equal((await store.recipient("bob", ann))!.waitingFromSender, 2);
    assert.deepEqual([await taken(), await taken()], [[whisper, invitation], [invitation]]);
    assert.equal((await store.takeInvitation("bob", "den"))!.sender, "ann");
    await store.addLetter("bob", "ann", invitation);
    await store.commit([moves("den", 1, 2, { closes: true })]);
    assert.deepEqual(await taken(), []);
  },

  async "a block drops what waits, and a watched room is remembered"(store) {
    await accounts(store, "ann", "bob");
    await store.addLetter("bob", "ann", whisper);
    await store.setBlock("bob", "Ann", true);
    const { blocksSender, waiting } = (await store.recipient("bob", ann))!;
    assert.deepEqual([blocksSender, waiting, await store.blocks("bob")], [true, 0, ["Ann"]]);
    await store.setBlock("bob", "ANN", false);
    assert.deepEqual(await store.blocks("bob"), []);
    for (const room of ["a", "b", null]) {
      await store.setWatched("bob", room);
      assert.equal(await store.watched("bob"), room);
    }
  },

  async "a result is kept for those who were absent, and given once"(store) {
    await accounts(store, "ann", "bob");
    const match = finished("m", { absent: ["bob", "deleted"] });
    await play(store, match);
    assert.deepEqual(await store.takeResults("ann"), []);
    assert.deepEqual([await store.takeResults("bob"), await store.takeResults("bob")], [
      [match],
      [],
    ]);
  },

  async "a look-alike is refused, and a guest with a history gives way by a new name"(store) {
    await accounts(store, "ann");
    await guest(store, "bob");
    assert.deepEqual(await claim(store, "x", "\u0410NN"), { looksLike: "ANN" });
    await play(store, finished("m"));
    await store.release("bob", 2000);
    await claim(store, "newcomer", "Bob");
    assert.equal((await store.findIdentity("bob"))!.id, "newcomer");
    assert.match((await store.claim("bob"))!.identity.name, /^BOB-\d+$/);
    assert.equal((await store.tokensOf("bob")).length, 1);
  },
};
