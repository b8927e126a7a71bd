import { Buffer } from "node:buffer";
import { LOBBY } from "../../../../actors/lobby/messages.ts";
import { roomAddress } from "../../../../actors/room/messages.ts";
import { classicTransports } from "../../../../server/transports/classic/mod.ts";
import type { Chunk } from "../../../../actors/connection/codec.ts";
import type { FakeSocket } from "../../../support/fake_socket.ts";
import { type ParlorOptions, TestParlor } from "../../../support/parlor.ts";

/** A classic client's connection, which keeps each of the server's writes apart. */
export class Link {
  readonly writes: { at: number; bytes: Buffer }[] = [];

  constructor(readonly socket: FakeSocket, readonly parlor: TestParlor, readonly byByte: boolean) {
    socket.write = (chunks) => {
      const bytes = Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)));
      if (!socket.closed) this.writes.push({ at: parlor.clock.now(), bytes });
    };
  }

  get bytes() {
    return Buffer.concat(this.writes.map(({ bytes }) => bytes));
  }

  get closed() {
    return this.socket.closed;
  }

  /** Sends frames run together, or with a turn of the event loop after every byte. */
  async send(...frames: Chunk[]) {
    const bytes = Buffer.concat(frames.map((frame) => Buffer.from(frame)));
    for (const part of this.byByte ? [...bytes].map((byte) => Buffer.of(byte)) : [bytes]) {
      this.socket.send(part);
      if (this.byByte) await this.parlor.clock.turn();
    }
    await this.parlor.clock.settle();
  }
}

export async function classicParlor(options: ParlorOptions = {}, byByte = false) {
  const parlor = await TestParlor.start(options);
  const transports = await classicTransports(options.botAfterMs ?? 0);
  const players = (name?: string) =>
    parlor.run(parlor.system.ask(
      LOBBY,
      (replyTo) => ({ type: "players", query: { all: false, limit: 100, name }, replyTo }) as never,
      1000,
      // deno-lint-ignore no-explicit-any
    )).then((page: any) => page.items);
  return Object.assign(parlor, {
    /** As the dashboard lists them. */
    players,
    /** Connects, and lets the server go as far as it can. */
    async dial(game: string, remote?: string) {
      const link = new Link(parlor.open(transports.get(game)!, remote), parlor, byByte);
      await parlor.clock.settle();
      return link;
    },
    async kick(name: string, reason: string) {
      const [{ id: player }] = await players(name);
      parlor.system.send(parlor.core.services.players, { type: "kick", player, reason });
      await parlor.clock.settle();
    },
    closeRoom: (room: string) =>
      parlor.run(parlor.system.ask(
        roomAddress(room),
        (replyTo) => ({ type: "close", replyTo }) as never,
        1000,
      )),
    ban(target: { name?: string; address?: string }) {
      const ban = { id: "b", name: null, address: null, reason: "Spam", createdAt: 0, until: null };
      parlor.core.services.sanctions.replace([{ ...ban, kind: "ban", ...target }]);
    },
  });
}

export type ClassicParlor = Awaited<ReturnType<typeof classicParlor>>;

/** Runs a test twice: with frames whole or run together, and with them split at every byte. */
export function eitherWay(
  name: string,
  run: (parlor: ClassicParlor) => Promise<void>,
  options: ParlorOptions = {},
) {
  for (const byByte of [false, true]) {
    Deno.test(byByte ? `${name}, byte by byte` : name, async () => {
      await using parlor = await classicParlor(options, byByte);
      await run(parlor);
    });
  }
}

export function classicTest(
  name: string,
  run: (parlor: ClassicParlor) => Promise<void>,
  options: ParlorOptions = {},
) {
  Deno.test(name, async () => {
    await using parlor = await classicParlor(options);
    await run(parlor);
  });
}
