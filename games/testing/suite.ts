import { type Game, isRefusal, type Player } from "../contract/game.ts";
import { resolveOptions } from "../engine/options.ts";
import { checkKeys, checkOptions, checkStrings } from "./suite_definition.ts";
import { record, type Recording, setupFor } from "./suite_recording.ts";
import * as roles from "./suite_roles.ts";
import * as rules from "./suite_rules.ts";
import * as text from "./suite_text.ts";

/** What {@link gameSuite} plays. */
export interface SuiteOptions {
  /** By seat, late joiners included. A seat beyond these has a name, and no `user` or `data`. */
  readonly players?: readonly Player[];
  /** One of the game's presets. */
  readonly preset?: string;
  /** Room options, laid over the preset. */
  readonly options?: Readonly<Record<string, unknown>>;
  /** How many random matches. 4 by default. */
  readonly matches?: number;
  /** Another seed gives other matches. */
  readonly seed?: string;
}

/** One check of a game, for any test runner. */
export interface GameCheck {
  /** The game, and what holds if the check passes. */
  readonly name: string;
  /** Throws an error that names the game, the match's seed and the fault. */
  readonly run: () => void;
}

const OF_THE_DEFINITION: Record<string, (game: Game) => void> = {
  "each language has every string": checkStrings,
  "fields go together, and options have defaults, ranges and names": checkOptions,
  "single keys are well formed": checkKeys,
};

const OF_EACH_MATCH: Record<string, (recording: Recording) => void> = {
  "matches end, and no argument is changed": rules.checkEnding,
  "the same inputs give the same match": rules.checkDeterminism,
  "state is plain JSON": rules.checkJson,
  "every legal action applies": rules.checkLegalActions,
  "a refusal changes nothing and has a message": rules.checkRefusals,
  "views are as declared": rules.checkViews,
  "events fit their schema": rules.checkEvents,
  "patches lead to the next view": rules.checkPatches,
  "bots' actions are accepted": rules.checkBots,
  "parse reads what format writes": text.checkTyping,
  "boards fit a terminal": text.checkBoards,
  "events and results have their words": text.checkSentences,
};

/** The checks of the fields that a simple game does without. */
function ofRoles({ seats, turn, offTurn, secretTurn, hears, forfeit }: Game): typeof OF_EACH_MATCH {
  return {
    ...turn && seats.max > 2 && { "a seat that is out loses the turn": roles.checkLeavers },
    ...offTurn && { "offTurn answers for every action": roles.checkOffTurn },
    ...secretTurn && { "a secret turn is in no view": roles.checkSecretTurn },
    ...hears && { "hears answers for everyone": roles.checkHearing },
    ...forfeit && { "forfeits name seats and a known reason": roles.checkForfeits },
  };
}

/**
 * The checks that every game must pass. They examine seeded random matches, in which timers fire,
 * places are granted, and players drop, return, give up and join late.
 *
 * @example
 * ```ts ignore
 * for (const { name, run } of gameSuite(game)) Deno.test(name, run);
 * ```
 */
export function gameSuite(game: Game, suiteOptions: SuiteOptions = {}): GameCheck[] {
  const { preset, options, matches = 4, seed = "suite" } = suiteOptions;
  const title = [game.id, preset, options && JSON.stringify(options)].filter(Boolean).join(" ");
  const recordings: Recording[] = [];

  function recording(index: number): Recording {
    const resolved = resolveOptions(game, preset, options);
    if (isRefusal(resolved)) throw new Error(`the options got ${JSON.stringify(resolved)}`);
    const setup = setupFor(game, resolved.options, `${seed}-${index}`, index, suiteOptions.players);
    return recordings[index] ??= record(game, setup, index % 2 === 1);
  }

  return [
    ...Object.entries(OF_THE_DEFINITION).map(([name, check]) => ({
      name: `${title}: ${name}`,
      run: () => blaming(title, () => check(game)),
    })),
    ...Object.entries({ ...ofRoles(game), ...OF_EACH_MATCH }).map(([name, check]) => ({
      name: `${title}: ${name}`,
      run() {
        for (let index = 0; index < matches; index++) {
          blaming(`${title}, seed "${seed}-${index}"`, () => check(recording(index)));
        }
      },
    })),
  ];
}

function blaming(culprit: string, check: () => void): void {
  try {
    check();
  } catch (cause) {
    const fault = cause instanceof Error ? cause.message : String(cause);
    const frozen = cause instanceof TypeError && /read.only|not extensible|delete/.test(fault);
    const hint = frozen ? "the game changes a value that it was given, not a copy: " : "";
    throw new Error(`${culprit}: ${hint}${fault}`, { cause });
  }
}
