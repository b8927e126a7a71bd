/** The arena in words, as it lies from the listener. */
import type { Reader } from "../contract/text.ts";
import { clockFace } from "../kit/clock_face.ts";
import { type Cell, DIRECTIONS, toward } from "../kit/grid.ts";
import { STEP_LETTERS, wayTo } from "../kit/walking.ts";
import { distancesFrom, GROUND, hitOn, indexOf, openWays, threat } from "./arena.ts";
import type { View } from "./schema.ts";

const STEPS_TOLD = 5;

/** The first keys of a shortest walk to a cell that will do, round the rocks and the water. */
function walk(from: Cell, willDo: (cell: Cell) => boolean): string {
  const distances = distancesFrom(GROUND.filter(willDo));
  const away = (cell: Cell): number => distances.get(indexOf(cell)) ?? 0;
  const keys: string[] = [];
  while (away(from) > 0 && keys.length < STEPS_TOLD) {
    const dir = openWays(from).find((dir) => away(toward(from, dir)) < away(from))!;
    keys.push(STEP_LETTERS[dir]);
    from = toward(from, dir);
  }
  return keys.join(" ");
}

function surroundings({ players, bombs }: View, seat: number, { t, names }: Reader): string[] {
  const [me, enemy] = [players[seat], players[1 - seat]];
  const isSafe = (cell: Cell): boolean => bombs.every((bomb) => !hitOn("enemy", cell, bomb).damage);
  const throwsFrom = (cell: Cell): string[] =>
    DIRECTIONS.filter((dir) => threat(cell, dir, enemy) > 0);
  const throws = throwsFrom(me).join(", ");
  const approach = walk(me, (cell) => throwsFrom(cell).length > 0);
  return [
    isSafe(me) ? "" : t("say.danger", { keys: walk(me, isSafe) || t("say.nowhere") }),
    t("say.enemy", { name: names[enemy.seat], way: wayTo(me, enemy, t) }),
    throws ? t("say.throw", { throws }) : approach && t("say.approach", { keys: approach }),
    bombs.length > 0
      ? t("say.bombs", { ways: bombs.map((bomb) => wayTo(me, bomb, t)).join(t("way.next")) })
      : "",
    t("say.open", { keys: openWays(me).map((dir) => STEP_LETTERS[dir]).join(", ") }),
  ];
}

export function speak(view: View, reader: Reader): string[] {
  const { t, names, seat, over } = reader;
  const places = view.players.map(({ seat, row, col }) =>
    t("board.whereabouts", { name: names[seat], row: row + 1, col: col + 1 })
  );
  return [
    ...over ? [] : seat === null ? places : surroundings(view, seat, reader),
    ...view.players.map(({ seat, hp, energy }) =>
      t("say.player", { name: names[seat], hp, energy })
    ),
    over ? "" : t("time", { time: clockFace(view.msLeft) }),
  ];
}
