import assert from "node:assert/strict";
import type { Store } from "../../../actors/store.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { accounts, claim, finished, guest, moves, opening, play } from "./records.ts";
import type { Cases } from "./store_suite.ts";

const whisper = { type: "whisper", from: "ANN", text: "olá" } as const;
const toBob = { player: "bob", sender: "ann", time: 7 };

async function unread(store: Store, player: string) {
  return (await store.holdings(player)).unread;
}

export const inboxCases: Cases = {
  async "a whisper is kept until it is read, and an invitation until it lapses"(store, reopen) {
    await accounts(store, "ann", "bob");
    const invitation = { type: "invitation", from: "ANN", room: "Den", game: "dara" } as const;
    await store.post({ ...toBob, letter: whisper });
    await store.commit([opening("den")]);
    await store.commit([moves("den", 0, 1, { news: [{ ...toBob, letter: invitation }] })]);
    store = await reopen();
    const [first, second] = await unread(store, "bob");
    assert.deepEqual(first, { ...whisper, item: first.item, time: 7, read: false });
    assert.deepEqual(second, { ...invitation, item: second.item, time: 7, read: false });
    assert.equal((await store.recipient("bob", "ann"))!.waitingFromSender, 2);
    assert.equal(await store.markRead("ann", [first.item]), 0);
    assert.equal(await store.markRead("bob", [first.item]), 1);
    assert.deepEqual(await unread(store, "bob"), [second]);
    await store.commit([moves("den", 1, 2, { lapses: "den" })]);
    assert.deepEqual(await unread(store, "bob"), []);
    const page = await store.news("bob", { limit: 1 });
    assert.deepEqual(page.items, [{ ...second, read: true }]);
    assert.deepEqual(await store.news("bob", { limit: 1, cursor: page.next }), {
      items: [{ ...first, read: true }],
      next: null,
    });
  },

  async "old news makes way for new, but never an unread whisper"(store) {
    await accounts(store, "ann", "bob");
    for (const text of ["unread", "read"]) {
      await store.post({ ...toBob, letter: { ...whisper, text } });
    }
    await store.markRead("bob", [(await unread(store, "bob"))[1].item]);
    for (let count = 0; count < LIMITS.letters; count++) {
      await store.post({ ...toBob, letter: whisper });
    }
    const { items } = await store.news("bob", { limit: 1000 });
    assert.equal(items.length, LIMITS.letters + 1);
    assert.partialDeepStrictEqual(items.at(-1), { text: "unread" });
  },

  async "an unread result makes way only for as many unread results as the bound"(store) {
    await accounts(store, "ann", "bob");
    for (const id of ["first", "later"]) await play(store, finished(id));
    const result = (match: string) => ({ player: "bob", match, time: 7 });
    await store.post(result("first"));
    await store.post({ ...toBob, letter: whisper });
    await store.commit([opening("den")]);
    const news = Array(LIMITS.unreadResults - 1).fill(result("later"));
    await store.commit([moves("den", 0, 1, { news })]);
    assert.partialDeepStrictEqual((await unread(store, "bob"))[0], { match: "first" });
    await store.post(result("later"));
    const left = await unread(store, "bob");
    assert.deepEqual([left[0].type, left.length], ["whisper", LIMITS.unreadResults + 1]);
  },

  async "a block drops what waits, and a watched room is remembered"(store) {
    await accounts(store, "ann", "bob");
    const ann = { id: "ann", name: "ANN" };
    await store.post({ ...toBob, letter: whisper });
    await store.setBlock("bob", ann, true);
    const { blocksSender, waiting } = (await store.recipient("bob", "ann"))!;
    assert.deepEqual([blocksSender, waiting, (await store.holdings("bob")).blocks], [true, 0, [
      ann,
    ]]);
    await store.setBlock("bob", ann, false);
    assert.deepEqual((await store.holdings("bob")).blocks, []);
    for (const room of ["a", "b", null]) {
      await store.setWatched("bob", room);
      assert.equal((await store.holdings("bob")).watched, room);
    }
  },

  async "blocks of players who are gone are marked, and do not pile up"(store) {
    await accounts(store, "ann", "bob");
    await store.setBlock("bob", { id: "ann", name: "ANN" }, true);
    for (let at = 0; at < LIMITS.blocks; at++) {
      await store.setBlock("bob", { id: `gone${at}`, name: "Pest" }, true);
    }
    assert.deepEqual((await store.holdings("bob")).blocks.map(({ gone }) => gone), [
      undefined,
      true,
    ]);
  },

  async "an account's news, blocks and refusals go with it, and nobody else's"(store) {
    await accounts(store, "ann", "bob");
    const held = async (player: string) => [
      (await store.news(player, { limit: 9 })).items.length,
      (await store.holdings(player)).blocks.length,
      (await store.refusalsOf(player)).length,
    ];
    for (const player of ["ann", "bob"]) {
      await store.post({ ...toBob, player, letter: whisper });
      await store.setBlock(player, { id: "cy", name: "CY" }, true);
      await store.addRefusals(player, [{ code: "busy" } as never]);
    }
    await store.setPassword("bob", null);
    assert.deepEqual([await held("ann"), await held("bob")], [[1, 1, 1], [0, 0, 0]]);
  },

  async "a result is news in the commit of its match, beside the room's chat"(store) {
    await accounts(store, "ann", "bob");
    const news = ["bob", "deleted"].map((player) => ({ player, match: "m", time: 20 }));
    const chat = [{ from: "ANN", text: "gg", line: 1, date: 19 }];
    await store.commit([opening("den")]);
    await store.commit([moves("den", 0, 3, { finished: [finished("m")], news })]);
    await store.commit([moves("den", 3, 3, { chat })]);
    assert.deepEqual(await unread(store, "ann"), []);
    assert.partialDeepStrictEqual(await unread(store, "bob"), [
      { type: "result", match: "m", seat: 1, names: ["ANN", "BOB"], time: 20, read: false },
    ]);
    assert.deepEqual((await store.openRoom("den"))!.chat, chat);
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
