import assert from "node:assert/strict";
import * as fc from "fast-check";
import { optionValue } from "../../../clients/ui/option_field.tsx";
import { reasonText } from "../../../clients/ui/reason.ts";
import { RoomFeed } from "../../../clients/web/room_feed.ts";
import { linkTo, parseRoute } from "../../../clients/web/route.ts";
import { STRINGS } from "../../../clients/web/strings.ts";
import {
  cellAt,
  dragged,
  showing,
  spotOf,
  wholeSea,
  zoomed,
} from "../../../games/battleship/board_camera.ts";
import { BUILT_IN_GAMES } from "../../../games/built_in.ts";
import type { GameInfo, State } from "../../../protocol/records.ts";

Deno.test("any room's name survives its invitation link", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme", minLength: 1 }), (room) => {
      const { hash } = new URL(linkTo("room", room), "http://localhost/");
      assert.deepEqual(parseRoute(hash), { page: "room", subject: room });
      assert.match(hash, /[\w-]$/);
    }),
    { seed: 1 },
  );
  assert.deepEqual(parseRoute("#/room/100%"), { page: "room", subject: "100%" });
  assert.equal(parseRoute("#nonsense").page, "lobby");
});

const BOARDS = await Promise.all(
  BUILT_IN_GAMES.map(async ({ board }) => (await import(board!.href)).board),
);

Deno.test("every built-in game has a board", () => {
  assert.deepEqual(BOARDS.map(({ Board }) => typeof Board), BUILT_IN_GAMES.map(() => "function"));
});

Deno.test("each translation has the placeholders of its English", () => {
  const placeholders = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();
  for (
    const table of [
      STRINGS,
      ...BOARDS.map(({ strings }) => strings[0]),
    ]
  ) {
    for (const [key, english] of Object.entries(table.en)) {
      assert.deepEqual(placeholders(table.pt![key]), placeholders(english), `pt ${key}`);
      assert.deepEqual(placeholders(table.zh![key]), placeholders(english), `zh ${key}`);
    }
  }
});

Deno.test("a form's text becomes the value that its option's schema asks for", () => {
  assert.equal(optionValue({ type: "boolean" }, ""), false);
  assert.equal(optionValue({ type: "boolean" }, "on"), true);
  assert.equal(optionValue({ type: "integer" }, "007"), 7);
  assert.equal(optionValue({ type: "integer" }, ""), undefined);
  assert.equal(optionValue({ type: "string" }, "7"), "7");
  assert.equal(optionValue({ enum: [3, "full"] }, "3"), 3);
  assert.equal(optionValue({}, "3"), 3);
  assert.equal(optionValue({}, " all "), "all");
});

Deno.test("the camera stays over the sea, and finds any cell that it is sent to", async () => {
  const spot = fc.record({ x: fc.double({ min: 0, max: 1, noNaN: true }), y: fc.constant(0.3) });
  const gesture = fc.tuple(fc.constantFrom(0, 0.5, 1.6, 9), spot, spot);
  await fc.assert(
    fc.property(
      fc.integer({ min: 5, max: 100 }),
      fc.array(gesture),
      fc.nat(),
      (size, moves, at) => {
        let camera = wholeSea(size);
        for (const [factor, from, to] of moves) {
          camera = dragged(zoomed(camera, factor, from), from, to);
          assert.ok(Math.min(camera.left, camera.top) >= 0);
          assert.ok(Math.max(camera.left, camera.top) + camera.span <= size + 1e-9);
        }
        const cell = { row: at % size, col: Math.floor(at / size) % size };
        camera = showing(camera, cell);
        assert.deepEqual(cellAt(camera, spotOf(camera, cell)), cell);
      },
    ),
    { seed: 1 },
  );
});

Deno.test("a match's events stay up when it is over, and a rematch drops them", () => {
  const feed = new RoomFeed();
  const base = { room: "r", status: "playing", options: { turnMs: 9000 }, players: [] };
  const whole = (fields: object) => feed.changed({ ...base, ...fields } as unknown as State);
  function update(fields: object, ...events: string[]) {
    whole(fields);
    feed.updated({ state: { ...base, ...fields } as unknown as State, events });
  }

  whole({ view: { turn: 0 }, turn: 0 });
  update({ view: { turn: 1 } }, "first");
  update({ view: { turn: null } }, "last");
  whole({ status: "over" });
  assert.deepEqual(feed.events.map(({ event }) => event), ["first", "last"]);
  update({ status: "over", view: { turn: 0 } }, "anew");
  whole({ view: { turn: 0 }, turn: 0 });
  assert.deepEqual(feed.events.map(({ event }) => event), ["anew"]);
});

Deno.test("a result's reason is in its game's words, or else the core's, or else its code", () => {
  const nim = { reasons: { last_stone: "pegou a última pedra" } } as unknown as GameInfo;
  assert.equal(reasonText(nim, "last_stone", "pt"), "pegou a última pedra");
  assert.equal(reasonText(nim, "resigned", "en"), "resignation");
  assert.equal(reasonText(undefined, "last_stone", "en"), "last stone");
});
