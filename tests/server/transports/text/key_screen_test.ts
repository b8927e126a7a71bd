import assert from "node:assert/strict";
import { z } from "zod";
import { Catalog } from "../../../../games/engine/catalog.ts";
import type { Game } from "../../../../games/contract/game.ts";
import { tictactoe } from "../../../../games/tictactoe/game.ts";
import type { Emulator } from "./emulator.ts";
import { FakeWire, hex } from "./fake_wire.ts";

/** Only its text matters: the test stands in for its room. */
const race: Game = {
  ...tictactoe as Game,
  id: "race",
  action: z.string(),
  strings: {
    en: { name: "Race", summary: "", rules: "", moves: "Type w.", go: "run", jump: "jump" },
  },
  text: {
    draw: (view) => ["Track", `At ${view}`],
    parse: (line) => /^([ws]+|start|quit)$/.test(line) ? { actions: [...line] } : null,
    format: String,
    paceMs: () => 100,
    keys: [
      { key: "w", action: "w", label: "go" },
      { key: "s", action: "s", label: "go" },
      { key: "up", action: "up", label: "jump" },
    ],
  },
};

const playing = {
  room: "den",
  game: "race",
  match: "m1",
  status: "playing",
  seat: 0,
  players: [{ seat: 0, name: "Ana", connected: true }],
  seats: { min: 1, max: 2 },
  seq: 0,
  view: 0,
};
const over = { ...playing, status: "over", result: { winners: [0], reason: "resigned" } };

function inMatch(kind: Emulator["kind"]) {
  const wire = FakeWire.named(kind, new Catalog([race]));
  wire.state = playing;
  wire.push({ type: "state", state: playing });
  wire.wait(50);
  return wire;
}

const actions = (wire: FakeWire) => wire.commands.flatMap(({ action }) => action ?? []);

Deno.test("a terminal that agrees gets a screen, and its keys act at once", () => {
  const wire = inMatch("telnet");
  const { screen } = wire.terminal;
  assert.deepEqual(screen.slice(0, 3), ["Race, room den", "Track", "At 0"]);
  assert.equal(screen[23], "w s: run   up: jump   /: command   q: leave");
  for (const packet of ["W", "\x1b", "[", "A", "\x1bOA", "z"]) wire.send(packet);
  assert.deepEqual(actions(wire), ["w", "up", "up"]);
});

Deno.test("many updates make one frame, of the lines that changed", () => {
  const wire = inMatch("telnet");
  for (let view = 1; view <= 30; view++) {
    wire.push({ type: "update", room: "den", seq: view, view });
  }
  wire.wait(50);
  assert.equal(wire.terminal.take(), "\x1b[?25l\x1b[3;1H\x1b[2KAt 30");
});

Deno.test("held keys do not pile up: the newest of each kind waits", () => {
  const wire = inMatch("telnet");
  wire.holding = true;
  for (const key of ["w", "\x1b[A", ..."w".repeat(100), "s"]) wire.send(key);
  wire.holding = false;
  wire.settle();
  assert.deepEqual(actions(wire), ["w", "up", "s"]);
});

Deno.test("the slash opens a command line with echo and editing, and chat shows", () => {
  const wire = inMatch("telnet");
  wire.send("/say wé中\x7fs");
  wire.push({ type: "chat", from: "Bo", text: "hi" });
  wire.wait(50);
  assert.equal(wire.terminal.screen[23], "/say wés");
  assert.ok(wire.terminal.screen.includes("<Bo> hi"));
  wire.send("\r\0/say never\x1b");
  wire.wait(100);
  wire.send("/register\r\0secret-w");
  wire.wait(50);
  assert.doesNotMatch(wire.terminal.transcript + wire.frames.join(), /secret/);
  assert.deepEqual(wire.commands, [{ type: "say", text: "wés" }]);
});

Deno.test("a refusal shows under the board until the next key", () => {
  const wire = inMatch("telnet");
  wire.holding = true;
  wire.send("w");
  wire.answer({ type: "error", code: "illegal_action", message: "A wall." });
  wire.wait(50);
  assert.equal(wire.terminal.screen[3], "A wall.");
  wire.send("s");
  wire.wait(50);
  assert.equal(wire.terminal.screen[3], "");
});

Deno.test("countdowns are refreshed only while the screen is up", () => {
  const wire = inMatch("telnet");
  wire.state = { ...playing, view: 7 };
  wire.wait(600);
  assert.equal(wire.terminal.screen[2], "At 7");
  wire.push({ type: "state", state: over });
  assert.equal(wire.clock.timers, 0);
  assert.equal(inMatch("raw").clock.timers, 0);
});

Deno.test("the terminal is put back on every way out of a match", () => {
  const ways: ((wire: FakeWire) => unknown)[] = [
    (wire) => wire.push({ type: "state", state: over }),
    (wire) => wire.push({ type: "notice", code: "room_closed", message: "Closed." }),
    (wire) => wire.send("q\r\0"),
    (wire) => wire.send("/keys off\r\0"),
    (wire) => wire.send("\x04"),
    (wire) => wire.send("\x03\x03"),
    (wire) => wire.send(hex("FF FE 03")),
    (wire) => wire.codec.ended!(),
    (wire) => wire.codec.farewell({ type: "notice", code: "kicked", message: "Out." }),
  ];
  for (const leave of ways) {
    const wire = inMatch("telnet");
    assert.ok(!wire.terminal.hasItsScreen);
    leave(wire);
    wire.wait(1000);
    assert.ok(wire.terminal.hasItsScreen, String(leave));
    wire.codec.farewell(null);
    assert.ok(wire.terminal.asItWas, String(leave));
  }
});

Deno.test("the terminal is put back when the connection ends before it has agreed", () => {
  const wire = FakeWire.named("telnet", new Catalog([race]));
  wire.codec.show({ type: "state", state: playing } as never);
  wire.codec.farewell(null);
  wire.settle();
  assert.ok(wire.terminal.asItWas);
});

Deno.test("keys pressed as the match ends do not spoil the next line", () => {
  const wire = inMatch("telnet");
  wire.codec.show({ type: "state", state: over } as never);
  wire.send("www");
  wire.send("rematch\r\n");
  assert.deepEqual(wire.commands, [{ type: "rematch" }]);
});

Deno.test("any other client plays by lines, paced, up to the first refusal", () => {
  for (const kind of ["raw", "mud"] as const) {
    const wire = inMatch(kind);
    assert.ok(wire.terminal.asItWas && !wire.terminal.transcript.includes("\x1b[?"));
    wire.send("wws\nswww\n");
    const counts = [0, 90, 10, 100].map((ms) => (wire.wait(ms), actions(wire).length));
    assert.deepEqual(counts, [1, 1, 2, 3]);
    assert.match(wire.terminal.take(), /At 0/);
    wire.holding = true;
    wire.wait(100);
    wire.answer({ type: "error", code: "illegal_action", message: "A wall." });
    wire.wait(1000);
    assert.deepEqual(actions(wire), [..."wwss"]);
  }
});

Deno.test("a game's move hides a command of the same name, but never a way out", () => {
  const wire = inMatch("raw");
  wire.send("start\n");
  wire.wait(500);
  assert.equal(actions(wire).join(""), "start");
  wire.send("quit\nyes\n");
  assert.deepEqual(wire.commands.at(-1), { type: "quit" });
});
