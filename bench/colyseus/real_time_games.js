/**
 * The steps of Treasure Race, and BombMan's steps, throws and blasts, written for speed. They check
 * each action and change their state in place, be it plain objects or a schema. What the load never
 * does is left out: treasure rooms, pacing, healing and the end of a match.
 */
import { hitOn, landing, MAP, STARTS } from "../../games/bombman/arena.ts";
import { DIRECTIONS, toward } from "../../games/kit/grid.ts";

/** A game is given the `state`, a way to `make` a part of it, and whom to `tell` its events. */
export function treasure({ state, make }, { size, treasures, seats }) {
  const cells = Array(size * size).fill(".");
  for (let at = 1; at <= treasures; at++) cells[at * 389 % cells.length] = "T";
  for (let row = 0; row < size; row++) {
    state.map.push(cells.slice(row * size, (row + 1) * size).join(""));
  }
  for (let seat = 0; seat < seats; seat++) {
    const row = seat === 0 ? 0 : 1 + seat * 7 % (size - 1);
    state.players.push(make.racer({ row, col: seat * 13 % size, score: 0 }));
  }
  return (seat, { type, dir }) => {
    if (type !== "step" || !DIRECTIONS.includes(dir)) return null;
    const player = state.players[seat];
    const { row, col } = toward(player, dir);
    const line = state.map[row];
    if (!line?.[col]) return null;
    player.row = row;
    player.col = col;
    const events = [{ type: "moved", seat, row, col }];
    if (line[col] === "T") {
      state.map[row] = `${line.slice(0, col)}.${line.slice(col + 1)}`;
      events.push({ type: "took", seat, row, col, inside: false, score: ++player.score });
    }
    return events;
  };
}

export function bombman({ state, make, tell }, { fuseMs }) {
  state.map.push(...MAP);
  for (const cell of STARTS) state.players.push(make.bomber({ ...cell, hp: 100, energy: 0 }));
  let thrown = 0;

  function explode(id) {
    const bomb = state.bombs.get(String(id));
    const { seat, row, col } = bomb;
    state.bombs.delete(String(id));
    let energy = 0;
    const damage = state.players.map((player, at) => {
      const hit = hitOn(at === seat ? "thrower" : "enemy", player, bomb);
      player.hp = Math.max(0, player.hp - hit.damage);
      energy += hit.energy;
      return hit.damage;
    });
    state.players[seat].energy += energy;
    tell([{ type: "blast", seat, id, row, col, damage, energy }]);
  }

  return (seat, { type, dir }) => {
    if (!DIRECTIONS.includes(dir)) return null;
    const player = state.players[seat];
    if (type === "throw") {
      const id = ++thrown;
      const { row, col } = landing(player, dir);
      state.bombs.set(String(id), make.bomb({ seat, row, col }));
      setTimeout(explode, fuseMs, id);
      return [{ type: "thrown", seat, id, row, col, from: { row: player.row, col: player.col } }];
    }
    const { row, col } = toward(player, dir);
    if (type !== "step" || MAP[row]?.[col] !== ".") return null;
    player.row = row;
    player.col = col;
    return [{ type: "moved", seat, row, col }];
  };
}
