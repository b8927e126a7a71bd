/** The game suite's checks of who may act, hear and win. Each throws what it finds. */
import assert from "node:assert/strict";
import { isOnTurn, isRefusal, seatsOnTurn } from "../contract/game.ts";
import { advance, viewOf } from "../engine/match.ts";
import type { Recording } from "./suite_recording.ts";
import { seatsOf, viewersOf } from "./suite_rules.ts";
import { assertWorded } from "./suite_text.ts";

const json = JSON.stringify;

export function checkOffTurn({ game, moments }: Recording): void {
  for (const match of moments.filter(({ result }) => !result)) {
    const legal = seatsOf(match).flatMap((seat) => game.legal(match.state, seat, match.now));
    for (const action of legal) assertVerdict(game.offTurn!(action), `offTurn(${json(action)})`);
  }
}

/** It finds the usual slip, a view that passes the state's `turn` on. */
export function checkSecretTurn({ game, moments }: Recording): void {
  for (const match of moments.filter(({ turn }) => seatsOnTurn(turn).length > 0)) {
    for (const seat of viewersOf(match).filter((seat) => !isOnTurn(match.turn, seat))) {
      const { turn } = Object(viewOf(game, match, seat));
      assert(
        json(turn) !== json(match.turn),
        `secretTurn is set, but the view of seat ${seat} has the turn`,
      );
    }
  }
}

export function checkHearing({ game, moments }: Recording): void {
  for (const match of moments.filter(({ result }) => !result)) {
    for (const speaker of viewersOf(match)) {
      for (const listener of viewersOf(match)) {
        const verdict = game.hears!(match.state, speaker, listener);
        assertVerdict(verdict, `hears(state, ${speaker}, ${listener})`);
      }
    }
  }
}

export function checkForfeits({ game, moments }: Recording): void {
  for (const match of moments.filter(({ result }) => !result)) {
    for (const seat of seatsOf(match)) {
      for (const reason of ["resigned", "abandoned", "timeout"] as const) {
        const result = game.forfeit?.(match.state, seat, reason);
        if (!result) continue;
        const seated = result.winners.every((winner) => seatsOf(match).includes(winner));
        assert(seated, `the winners of the forfeit ${json(result)} are not all seats`);
        assertWorded(game, result);
      }
    }
  }
}

/** The others would wait for ever. With only one of them left, a room may end the match itself. */
export function checkLeavers({ game, moments }: Recording): void {
  for (
    const match of moments.filter(({ result, seats, out }) => !result && seats - out.length > 2)
  ) {
    for (const seat of seatsOnTurn(match.turn)) {
      const next = advance(game, match, { type: "out", seat, reason: "resigned", at: match.now });
      assert(
        isRefusal(next) || next.match.result || !isOnTurn(next.match.turn, seat),
        `seat ${seat} is still on turn after it is out: pass the turn when \`on\` gets "out"`,
      );
    }
  }
}

function assertVerdict(verdict: unknown, call: string): void {
  assert(typeof verdict === "boolean", `${call} gives ${json(verdict)}, and not true or false`);
}
