import type { Client } from "../../sdk/mod.ts";
import { type Checks, expectEqual, expectRefusal, resultOf } from "../expect.ts";
import { type Robot, startMatch } from "../robot.ts";

/** A match of whichever game for two the server lists first. */
async function anyDuel(robot: Robot): Promise<Client[]> {
  const players = await robot.players(2);
  const { items } = await players[0].request("games");
  const duel = items.find(({ seats }) => seats.min === 2 && seats.max === 2);
  if (!duel) throw new Error("the server lists no game for two");
  await startMatch(players, { game: duel.game });
  return players;
}

export const protocol: Checks = {
  "a name is unique, whatever its case": async (robot) => {
    const name = (await robot.player()).identity!.name.toUpperCase();
    await expectRefusal(
      "the same name",
      robot.connect().request("hello", { name }),
      "name_taken",
    );
  },

  "a third player finds a room for two full, and may watch": async (robot) => {
    const { room } = (await anyDuel(robot))[0].state!;
    const third = await robot.player();
    await expectRefusal("a third join", third.request("join", { room }), "room_full");
    await third.request("watch", { room });
    expectEqual("a spectator's seat", third.state?.seat, null);
  },

  "chat reaches the room": async (robot) => {
    const [speaker, listener] = await anyDuel(robot);
    const heard: string[][] = [];
    listener.on("chat", ({ from, text, room }) => room && heard.push([from, text]));
    await speaker.request("say", { text: "olá 你好" });
    await listener.request("look");
    expectEqual("what was heard", heard, [[speaker.identity!.name, "olá 你好"]]);
  },

  "a token returns to its seat": async (robot) => {
    const [, dropped] = await anyDuel(robot);
    const { room } = dropped.state!;
    dropped.close();
    const back = await robot.connect().request("resume", { token: dropped.identity!.token });
    expectEqual("the room and seat", [back.room, back.seat], [room, 1]);
  },

  "resigning loses, and a rematch starts when both ask": async (robot) => {
    const [first, second] = await anyDuel(robot);
    await first.request("resign");
    const { winners, reason } = await resultOf(second);
    expectEqual("the result", { winners, reason }, { winners: [1], reason: "resigned" });
    await first.request("rematch");
    expectEqual("after one has asked", (await first.request("look")).state.status, "over");
    await second.request("rematch");
    await first.until(({ status }) => status !== "over");
  },
};
