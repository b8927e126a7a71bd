import assert from "node:assert/strict";
import { fromOtherExports } from "../../../server/admin/accounts/other_exports.ts";
import { accounts, guest } from "./records.ts";
import type { Cases } from "./store_suite.ts";

export const classCases: Cases = {
  async "a tournament's entries are among their players' holdings, until they go"(store) {
    await accounts(store, "ann", "bob");
    const listing = { name: "cup" } as never;
    await store.addTournament({ id: "c", name: "cup", createdAt: 0 } as never, listing);
    const append = (date: number, changes: unknown) =>
      store.appendToTournament("c", date, [], { listing, sealed: null, changes, date } as never);
    const held = async (player: string) => (await store.holdings(player)).entries;
    await append(0, [["ann", { bye: 1 }], ["bob", { bye: 2 }]]);
    await append(1, [["ann", { bye: 3 }], ["bob", null]]);
    await append(2, []);
    assert.deepEqual([await held("ann"), await held("bob")], [
      [{ entry: { bye: 3 }, date: 1 }],
      [],
    ]);
    await store.removeTournament("c");
    assert.deepEqual(await held("ann"), []);
  },

  async "a student is found by number or full name, until the account is deleted"(store) {
    await accounts(store, "ann");
    const student = {
      fullName: "Ann Araújo",
      number: "007",
      nameColumns: { Nome: "Ann Araújo" },
      columns: { RA: "007", "E-mail": "a@x.br" },
    };
    await store.setStudent("ann", { ...student, number: null });
    await store.setStudent("ann", student);
    async function found(more: object) {
      const listed = { ...student, ...more };
      const { accountsLike } = await fromOtherExports(store, [listed]);
      const all = [...await store.studentsLike("nobody", listed), ...accountsLike(listed)];
      return [...new Set(all.map(({ id }) => id))];
    }
    assert.deepEqual(await found({ fullName: "Other", number: "7" }), ["ann"]);
    assert.deepEqual(await found({ number: null }), ["ann"]);
    assert.deepEqual(await found({ number: "8", columns: { RA: "8" } }), []);
    assert.deepEqual(await found({ number: "8", columns: { ID: "8" } }), ["ann"]);
    const byAddress = { fullName: "Other", number: "A@x.br", columns: { Email: "A@x.br" } };
    assert.deepEqual(await found(byAddress), ["ann"]);
    assert.partialDeepStrictEqual(await store.studentsLike("ann"), [student]);
    assert.partialDeepStrictEqual(await store.studentById("ann"), student);
    assert.equal(await store.studentById("nobody"), undefined);
    assert.equal((await store.accounts("araujo", { limit: 9 })).items[0].number, "007");
    assert.deepEqual([await store.isNameFree("Ann"), await store.isNameFree("Bo")], [false, true]);
    await store.setPassword("ann", null);
    await store.setPassword("ann", "again");
    assert.deepEqual((await store.studentsLike("ann"))[0].columns, {});
  },

  async "every student is gone through once, however many there are"(store) {
    const ids = Array.from({ length: 260 }, (_, at) => `s${1000 + at}`);
    await accounts(store, ...ids, "teacher");
    for (const id of ids) {
      await store.setStudent(id, { fullName: id, number: null, nameColumns: {}, columns: {} });
    }
    const odd = await store.students(({ id }) => /[13579r]$/.test(id));
    assert.deepEqual(odd.map(({ id }) => id), ids.filter((_, at) => at % 2));
  },

  async "guests become accounts together, which are listed by name"(store) {
    for (const name of ["b_b", "ann", "bob"]) await guest(store, name);
    await store.registerAll([{ id: "ann", hash: "1" }, { id: "b_b", hash: "2" }]);
    assert.equal((await store.findIdentity("b_b"))!.passwordHash, "2");
    assert.equal((await store.findIdentity("bob"))!.passwordHash, null);
    assert.equal(await store.playerOfToken("t-ann"), null);
    const first = await store.accounts("", { limit: 1 });
    assert.deepEqual(first, { items: [{ name: "ANN", seenAt: null }], next: "ann" });
    const rest = { items: [{ name: "B_B", seenAt: null }], next: null };
    assert.deepEqual(await store.accounts("", { limit: 1, cursor: first.next }), rest);
    assert.deepEqual(await store.accounts("_", { limit: 9 }), rest);
    assert.deepEqual(
      (await store.matches({ limit: 1, guest: "x", player: "ann", game: "g" })).items,
      [],
    );
  },

  async "the latest refusals are kept, and so is a session's end"(store, reopen) {
    await accounts(store, "ann");
    const batch = (from: number) =>
      Array.from({ length: 60 }, (_, i) => ({ time: from + i, code: "c", message: "m" }));
    for (const from of [0, 60, 120]) await store.addRefusals("ann", batch(from));
    await store.addRefusals("nobody", batch(0));
    await store.endSession("old", 5, 1);
    await store.endSession("new", 20, 10);
    store = await reopen();
    const times = (await store.refusalsOf("ann")).map(({ time }) => time);
    assert.deepEqual([times.length, times[0], times[99]], [100, 179, 80]);
    assert.deepEqual([await store.hasSessionEnded("old"), await store.hasSessionEnded("new")], [
      false,
      true,
    ]);
  },
};
