/** What Ana and Bo do in each game's transcript. */
import { bot as daraBot } from "../../games/dara/bot.ts";
import type * as dara from "../../games/dara/schema.ts";
import { conclude } from "../../games/testing/playout.ts";
import { seededRandom } from "../../games/contract/random.ts";
import type * as treasure from "../../games/treasure/schema.ts";
import type { Recording } from "./recording.ts";

const SEED = 1;

/** The script of each game, by its id. */
export const SCRIPTS: Readonly<Record<string, (match: Recording) => Promise<void>>> = {
  async tictactoe(match: Recording): Promise<void> {
    const mark = (row: number, col: number): object => ({ type: "mark", row, col });
    await match.sitDown({ game: "tictactoe", wish: { symbol: "X" } });
    await match.act("Ana", mark(1, 1));
    match.note("The same n again, as after a lost connection: acknowledged, and not played.");
    await match.send("Ana", "act", { action: mark(1, 1), n: 1 });
    await match.act("Ana", mark(0, 0), "not_your_turn");
    await match.act("Bo", mark(0, 1));
    await match.act("Ana", mark(0, 0));
    await match.act("Bo", mark(0, 2));
    await match.send("Ana", "look", {});
    await match.act("Ana", mark(2, 2));
  },

  /** A whole match is long, so only each one's first action of a kind is shown, and the last. */
  async dara(match: Recording): Promise<void> {
    await match.sitDown({ game: "dara" });
    const random = seededRandom("transcript");
    const shown = new Set<string>();
    while (!match.over) {
      const view = match.view<dara.View>("Ana");
      const seat = view.turn!;
      const [person, level] = seat === 0 ? ["Ana", "normal"] as const : ["Bo", "easy"] as const;
      const options = { rules: view.rules };
      const action = conclude(daraBot.think(view, { seat, level, options, random }))!;
      await match.act(person, action);
      const kind = `${person} ${action.type} ${match.view<dara.View>("Ana").phase}`;
      if (shown.has(kind) && !match.over) match.leaveOut();
      shown.add(kind);
    }
  },

  async treasure(match: Recording): Promise<void> {
    const step = (dir: string): object => ({ type: "step", dir });
    const options = { size: 2, treasures: 3, rooms: 1, roomSize: 2, stepMs: 0, seed: SEED };
    await match.sitDown({ game: "treasure", options });
    await match.send("Ana", "start", {});
    await match.act("Bo", { type: "enter" });
    await match.act("Ana", { type: "enter" }, "occupied");
    await match.act("Ana", { type: "wait" });
    await match.act("Bo", step("right"));
    await match.act("Bo", { type: "exit" });
    await match.act("Ana", step("down"));
    await match.act("Ana", step("right"));
    const { row, col } = match.view<treasure.View>("Ana").players[0];
    const [across, back] = col === 0 ? ["right", "left"] : ["left", "right"];
    for (const dir of [across, row === 0 ? "down" : "up", back]) await match.act("Ana", step(dir));
  },

  async battleship(match: Recording): Promise<void> {
    const fire = (row: number, col: number): object => ({ type: "fire", row, col });
    const options = { size: 10, fleet: "small", shots: 2, sonar: true, seats: 2, seed: SEED };
    await match.sitDown({ game: "battleship", options });
    await match.act("Ana", fire(0, 0));
    await match.act("Bo", fire(9, 4));
    await match.act("Ana", fire(9, 4), "illegal_action");
    await match.act("Ana", fire(9, 5));
    await match.act("Ana", fire(9, 9), "no_shots_left");
    await match.act("Bo", fire(5, 5));
  },

  async bombman(match: Recording): Promise<void> {
    await match.sitDown({ game: "bombman", options: { timeLimitMs: 2000 } });
    await match.send("Ana", "ready", {});
    await match.send("Bo", "ready", {});
    await match.act("Ana", { type: "step", dir: "down" });
    match.note("This step is early, so it is kept until its moment.");
    await match.act("Ana", { type: "step", dir: "down" });
    await match.wait(100);
    await match.act("Ana", { type: "throw", dir: "down" });
    await match.act("Ana", { type: "throw", dir: "left" }, "too_fast");
    await match.act("Ana", { type: "step", dir: "down" });
    await match.wait(1500);
    await match.wait(400);
  },
};
