/** Whether a replay file holds a match that the rules allow, and that ends as the file says. */
import { isDeepStrictEqual } from "node:util";
import type { Catalog } from "../../games/engine/catalog.ts";
import { type Game, isOnTurn, isRefusal, type Refusal } from "../../games/contract/game.ts";
import { advance, type Match, type MatchInput, startMatch } from "../../games/engine/match.ts";
import { deadlineOf } from "../../games/engine/turns.ts";
import { resolveOptions } from "../../games/engine/options.ts";
import { checkSeal } from "../../games/engine/seal.ts";
import { fitsTakebacks } from "../../games/engine/takeback.ts";
import { plainText } from "../../protocol/names.ts";
import { errorMessage, translatorFor } from "../../protocol/strings.ts";
import { UserError } from "../node/user_error.ts";
import { firstIssue, type ReplayFile } from "./file.ts";

/** Plays the whole file, and returns its rules and its end. Throws if it is false, or they have changed. */
export function verifyReplay(catalog: Catalog, file: ReplayFile): { game: Game; match: Match } {
  const game = rulesOf(catalog, file);
  const fail = (why: string): UserError =>
    new UserError(plainText(`Match ${file.match} does not verify: ${why}`));

  const wrong = file.setup.from && !game.seats.dropIn
    ? `a record of ${game.id} must begin at its opening`
    : faultInSetup(game, file);
  if (wrong) throw fail(wrong);
  // An impure game's digests fit only the steps that were stored with them.
  const pure = ![file.setup, ...file.inputs].some(({ seal }) => seal?.step);
  let { match } = startMatch(game, file.setup);
  if (pure && !file.setup.from) checkSeal(game, file.setup.seal, match);
  for (const [index, input] of file.inputs.entries()) {
    const next = faultInInput(game, match, input) ?? advance(game, match, input);
    if (typeof next === "string") throw fail(`input ${index + 1} ${next}`);
    if (isRefusal(next)) throw fail(`the rules refuse input ${index + 1}: ${worded(game, next)}`);
    const refused = next.refusals?.find((refusal) => refusal);
    if (refused) {
      throw fail(`the rules refuse a move of input ${index + 1}: ${worded(game, refused)}`);
    }
    match = next.match;
    if (pure) checkSeal(game, input.seal, match);
  }

  if (!match.result) throw fail(`it has not ended after its ${file.inputs.length} inputs`);
  const [played, claimed] = [match.result, file.result].map((result) => JSON.stringify(result));
  if (!isDeepStrictEqual(JSON.parse(played), JSON.parse(claimed))) {
    throw fail(`its inputs lead to ${played}, but it claims ${claimed}`);
  }
  if (file.players.length !== match.seats || file.players.some(({ seat }, at) => seat !== at)) {
    throw fail(`its players are not its ${match.seats} seats in order`);
  }
  return { game, match };
}

function rulesOf(catalog: Catalog, { game: id, rulesVersion }: ReplayFile): Game {
  const game = catalog.version(id, rulesVersion);
  if (game) return game;
  const known = catalog.games.find((game) => game.id === id);
  throw new UserError(plainText(
    known
      ? `The match was played by version ${rulesVersion} of the rules of ${id}, which this ` +
        `Parlor does not have (its own is ${known.version}).`
      : `The match is of the game "${id}", which this Parlor does not have. Give its file with --game.`,
  ));
}

function faultInSetup(game: Game, { setup, rated }: ReplayFile): string | null {
  if (setup.takebacks && (rated || !fitsTakebacks(game))) return "it cannot have takebacks";
  const { options, wishes, arrivals } = setup;
  // A file does not say whether its room was slow, whose limits are the wider ones.
  const resolved = resolveOptions(game, undefined, options, "slow");
  if (isRefusal(resolved)) return worded(game, resolved);
  const missing = Object.keys(resolved.options).find((name) => !Object.hasOwn(options, name));
  if (missing) return `its setup lacks the option ${missing}`;
  if (wishes.length < game.seats.min || wishes.length > game.seats.max) {
    return `${game.id} cannot start with ${wishes.length} seats`;
  }
  if (!isDeepStrictEqual(arrivals.toSorted((a, b) => a - b), [...wishes.keys()])) {
    return "its arrivals do not name each seat once";
  }
  if (setup.players && setup.players.length !== wishes.length) {
    return "its setup does not have a player for each seat";
  }
  const seat = wishes.findIndex((wish) => wish !== null && game.wish?.safeParse(wish).error);
  return seat === -1 ? null : `the wish of seat ${seat} is not one that ${game.id} knows`;
}

/** What a room makes sure of before the rules see an input. */
function faultInInput(game: Game, match: Match, input: MatchInput): string | null {
  if (match.result) return "comes after the end";
  if (input.at < match.now) return "is earlier than the one before it";
  if (input.type === "joined") {
    const free = input.seat === match.seats || game.seats.dropIn && match.out.includes(input.seat);
    const fits = game.seats.lateJoin && free && input.seat < game.seats.max;
    return fits ? null : `adds seat ${input.seat}, which cannot be joined`;
  }
  if ("seat" in input && input.seat >= match.seats) {
    return `is by seat ${input.seat}, which is empty`;
  }
  switch (input.type) {
    case "action": {
      const { error } = game.action.safeParse(input.action);
      return error ? `is not an action of ${game.id} (${firstIssue(error)})` : null;
    }
    case "timer": {
      const due = match.timers.some(({ key, dueAt }) => key === input.key && dueAt <= input.at);
      return due ? null : "is a timer that was not due";
    }
    case "tick": {
      if (input.at < (match.tickAt ?? Infinity)) return "is a tick that was not due";
      const { at, moves } = input;
      return moves.map((move) => faultInInput(game, match, { type: "action", at, ...move }))
        .find((fault) => fault) ?? null;
    }
    case "turnTimeout": {
      const due = isOnTurn(match.turn, input.seat) && deadlineOf(match, input.seat) <= input.at;
      return due ? null : "ends a turn that had time left";
    }
    default:
      return null;
  }
}

function worded(game: Game, refusal: Refusal): string {
  return errorMessage(refusal, translatorFor("en", game)).message;
}
