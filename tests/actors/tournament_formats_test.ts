import assert from "node:assert/strict";
import * as fc from "fast-check";
import { advance, paired } from "../../actors/tournament/advance.ts";
import { entriesFor } from "../../actors/tournament/commands.ts";
import { nextDraws } from "../../actors/tournament/formats/mod.ts";
import { rank, TIE_BREAKS } from "../../actors/tournament/standings.ts";
import { applyAll, lastRound, tournamentOf } from "../../actors/tournament/state.ts";
import { seededRandom } from "../../games/contract/random.ts";

function started(format, count, settings = {}) {
  const named = Array.from(
    { length: count },
    (_, index) => ({ name: `p${index}`, id: `${index}` }),
  );
  const spec = {
    id: "x",
    format,
    named,
    options: {},
    seats: { min: 2, max: 2 },
    gamesPerPair: 1,
    rounds: null,
    noShowMs: 1,
    rules: 2026,
    ...settings,
  };
  return tournamentOf(spec, [{ type: "started" }]);
}

/** Plays it to its end. `winners` names the winning seats of a match, and `observe` may add entries. */
function playOut(tournament, winners, observe = () => [], away = []) {
  let rooms = 0;
  for (let step = 0; tournament.status !== "over"; step++) {
    assert.ok(step < 5000, "it never ends");
    const called = tournament.pairings.filter(({ room }) => room);
    const seated = called.flatMap(({ players }) => players);
    assert.equal(new Set(seated).size, seated.length, "someone is in two matches at once");
    const finished = new Map(called.map(({ room, players, missing }) => {
      const present = players.filter((player) => !missing.includes(player));
      const members = present.map((player) => tournament.entrants[player]);
      return [room, { id: room, members, result: { winners: winners(present), reason: "played" } }];
    }));
    const scene = {
      finished,
      awayMs: (id) => id === null || away.includes(Number(id)) ? 1 : null,
      seatedInOverdue: () => null,
      randomText: () => `${rooms++}`,
    };
    const { entries, toPair } = advance(tournament, scene);
    if (toPair) entries.push(paired(toPair, nextDraws(toPair), scene));
    const before = applyAll(tournament, entries.filter(({ type }) => type !== "paired"));
    const extra = observe(before, entries.find(({ type }) => type === "paired")?.draws);
    tournament = applyAll(tournament, [...entries, ...extra]);
  }
  return tournament;
}

const byChance = (random) => () => random.pick([[0], [1], []]);
const betterSeed = (players) => [players.indexOf(Math.min(...players))];
const keyOf = ({ players }) => players.toSorted().join();
const leadOf = ({ pairings }, player) =>
  pairings.filter(({ players }) => players.length === 2 && players.includes(player))
    .reduce((lead, { players }) => lead + (players[0] === player ? 1 : -1), 0);

function property(name, check) {
  Deno.test(name, () =>
    fc.assert(
      fc.property(
        fc.integer({ min: 2, max: 21 }),
        fc.integer({ min: 1, max: 3 }),
        fc.nat(),
        (count, few, seed) => check(count, few, seededRandom(`${seed}`)),
      ),
      { seed: 1, numRuns: 80 },
    ));
}

property(
  "in a round robin all meet equally often, and begin as often as not",
  (count, gamesPerPair, random) => {
    const over = playOut(started("round_robin", count, { gamesPerPair }), byChance(random));
    const pairs = [...Map.groupBy(over.pairings, keyOf).values()];
    assert.deepEqual(
      pairs.map(({ length }) => length),
      Array(count * (count - 1) / 2).fill(gamesPerPair),
    );
    for (const player of over.entrants.keys()) assert.ok(Math.abs(leadOf(over, player)) <= 1);
    assert.equal(rank(over).reduce((sum, { points }) => sum + points, 0), over.pairings.length);
  },
);

property(
  "in a Swiss nobody meets twice, and the lowest without a bye gets it",
  (count, few, random) => {
    const rounds = Math.max(1, Math.min(few + 2, Math.floor(count / 3)));
    const over = playOut(started("swiss", count, { rounds }), byChance(random), (before, draws) => {
      if (!draws) return [];
      const field = rank(before).map(({ entrant }) => entrant).filter((entrant) =>
        !before.entrants[entrant].withdrawn
      );
      assert.deepEqual(draws.flatMap(({ players }) => players).toSorted(), field.toSorted());
      const hadBye = (player) => before.pairings.some((pairing) => keyOf(pairing) === `${player}`);
      const byes = draws.filter(({ players }) => players.length === 1).map(({ players }) =>
        players[0]
      );
      assert.deepEqual(byes, field.length % 2 ? [field.findLast((player) => !hadBye(player))] : []);
      return count > 12 && random.next() < 0.3
        ? [{ type: "withdrew", entrant: random.int(count) }]
        : [];
    });
    assert.equal(lastRound(over), rounds);
    assert.equal(new Set(over.pairings.map(keyOf)).size, over.pairings.length);
    for (const { outcome } of over.pairings) {
      if (outcome.reason === "bye") {
        assert.deepEqual(outcome.points, [1]);
      }
    }
  },
);

function assertSidesFair({ entrants, pairings }) {
  for (const player of entrants.keys()) {
    const seats = pairings.filter(({ players, missing }) =>
      players.length === 2 && players.includes(player) && missing.length === 0
    ).map(({ players }) => players.indexOf(player));
    assert.doesNotMatch(seats.join(""), /000|111/);
    let lead = 0;
    for (const seat of seats) assert.ok(Math.abs(lead += seat ? -1 : 1) <= 2, seats.join(""));
  }
}

property(
  "a Swiss plays all its rounds, with no pair twice and fair sides",
  (count, gamesPerPair, random) => {
    const most = count % 2 === 0 ? count - 1 : count;
    const rounds = random.pick([100, 1 + random.int(most)]);
    const winners = random.pick([betterSeed, byChance(random)]);
    const over = playOut(started("swiss", count, { rounds, gamesPerPair }), winners);
    assert.equal(lastRound(over), Math.min(rounds, most));
    assert.equal(new Set(over.pairings.map(keyOf)).size * gamesPerPair, over.pairings.length);
    assertSidesFair(over);
  },
);

Deno.test("a Swiss of 6 plays all of 5 rounds, and the top seed of 16 begins half its games", () => {
  for (let seed = 0; seed < 200; seed++) {
    const over = playOut(started("swiss", 6, { rounds: 5 }), byChance(seededRandom(`${seed}`)));
    assert.equal(lastRound(over), 5);
    assertSidesFair(over);
  }
  assert.equal(leadOf(playOut(started("swiss", 16), betterSeed), 0), 0);
});

/** Some never connect, and the others may withdraw or go home at any round. */
function withAbsences(format, count, settings, random) {
  const never = [...Array(count).keys()].filter(() => random.next() < 0.3);
  const away = [...never];
  const over = playOut(started(format, count, settings), byChance(random), (before, draws) => {
    if (!draws || lastRound(before) === 0) return [];
    if (random.next() < 0.3) away.push(random.int(count));
    return random.next() < 0.3 ? [{ type: "withdrew", entrant: random.int(count) }] : [];
  }, away);
  return { over, never };
}

for (const format of ["round_robin", "swiss", "knockout", "heats"]) {
  property(`who never came earns nothing and ranks last: ${format}`, (count, few, random) => {
    const settings = format === "heats"
      ? { rounds: few, seats: { min: Math.min(few, count), max: 3 } }
      : { gamesPerPair: few };
    const { over, never } = withAbsences(format, count, settings, random);
    const table = rank(over);
    for (const row of table.filter(({ entrant }) => never.includes(entrant))) {
      for (const name of ["points", "wins", "byes", ...TIE_BREAKS[format]]) {
        assert.equal(row[name], 0, name);
      }
      assert.equal(row.place, count - never.length + 1);
    }
    if (format === "swiss") assertSidesFair(over);
  });
}

property("a Swiss counts unplayed games as FIDE's article 16 does", (count, few, random) => {
  const { over } = withAbsences("swiss", count, { rounds: few + 2 }, random);
  const rounds = lastRound(over);
  const cards = over.entrants.map((_, player) =>
    Array.from({ length: rounds }, (_, index) => {
      const game = over.pairings.find(({ round, players }) =>
        round === index + 1 && players.includes(player)
      );
      return {
        points: game?.outcome.points[game.players.indexOf(player)] ?? 0,
        opponent: game?.players.find((other) => other !== player),
        played: game?.outcome.reason === "played",
        stayedAway: !game || game.missing.includes(player),
      };
    })
  );
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const adjusted = cards.map((card) =>
    sum(
      card.map(({ points, opponent }, index) =>
        opponent === undefined && card.slice(index).every(({ stayedAway }) => stayedAway)
          ? 0.5
          : points
      ),
    )
  );
  for (const row of rank(over)) {
    const card = cards[row.entrant];
    const worths = card.map(({ played, opponent }) =>
      played ? adjusted[opponent] : Math.min(row.points, adjusted[opponent] ?? rounds / 2)
    );
    assert.equal(row.buchholz, sum(worths));
    assert.equal(row.sonneborn_berger, sum(worths.map((worth, at) => worth * card[at].points)));
  }
});

Deno.test("a bye counts for Buchholz, but not in a tournament that a release stored", () => {
  const table = (rules) =>
    rank(playOut(started("swiss", 3, { rounds: 3, rules }), betterSeed))
      .map(({ points, byes, buchholz }) => [points, byes, buchholz]);
  assert.deepEqual(table(2026), [[3, 1, 3 + 1.5], [2, 1, 4 + 1.5], [1, 1, 5 + 1]]);
  assert.deepEqual(table(undefined), [[3, 1, 3], [2, 1, 4], [1, 1, 5]]);
});

Deno.test("one who has played gets a bye although away", () => {
  const away = [];
  const over = playOut(started("swiss", 3, { rounds: 3 }), betterSeed, (before) => {
    if (before.pairings[0]?.outcome) away.push(0, 1, 2);
    return [];
  }, away);
  assert.deepEqual(rank(over).map(({ byes }) => byes), [1, 1, 1]);
});

Deno.test("a Swiss pairs the top half with the bottom, and then winners with winners", () => {
  assert.deepEqual(nextDraws(started("swiss", 8)).map(keyOf), ["0,4", "1,5", "2,6", "3,7"]);
  const over = playOut(started("swiss", 8), betterSeed);
  assert.deepEqual(over.pairings.slice(4, 8).map(keyOf), ["0,3", "1,2", "4,7", "5,6"]);
});

property(
  "a knockout has one winner, whatever is drawn and whoever withdraws",
  (count, gamesPerPair, random) => {
    const withdraw = () =>
      random.next() < 0.1 ? [{ type: "withdrew", entrant: random.int(count) }] : [];
    const over = playOut(started("knockout", count, { gamesPerPair }), byChance(random), withdraw);
    const ties = Map.groupBy(over.pairings.filter(({ players }) => players.length === 2), keyOf);
    assert.equal(ties.size, count - 1);
    for (const { length } of ties.values()) {
      assert.ok(
        length >= gamesPerPair && length <= gamesPerPair + 2,
      );
    }
    assert.deepEqual(rank(over).slice(0, 2).map(({ place }) => place), [1, 2]);
  },
);

property("in a knockout the best seeds get the byes, and meet last", (count) => {
  const over = playOut(started("knockout", count), betterSeed);
  const byes = over.pairings.filter(({ players }) => players.length === 1).map(({ players }) =>
    players[0]
  );
  assert.deepEqual(byes.toSorted((a, b) => a - b), [...Array(2 ** lastRound(over) - count).keys()]);
  assert.equal(keyOf(over.pairings.at(-1)), "0,1");
});

Deno.test("a level tie gets two more games, and then goes to the better seed", () => {
  const over = playOut(started("knockout", 2), () => []);
  assert.deepEqual(over.pairings.map(({ players }) => players), [[0, 1], [1, 0], [0, 1]]);
  assert.equal(rank(over)[0].entrant, 0);
});

Deno.test("a correction may change a final, but not who went through to it", () => {
  const over = playOut(started("knockout", 4), betterSeed);
  const reverse = (number) =>
    entriesFor(over, {
      type: "correct",
      number,
      points: over.pairings[number - 1].outcome.points.toReversed(),
    });
  assert.equal(reverse(1).why, "bracket_moved_on");
  assert.equal(rank(applyAll(over, reverse(3)))[0].entrant, 1);
});

property(
  "heats seat everyone once a round, in sizes that differ by one at most",
  (count, rounds) => {
    const over = playOut(
      started("heats", count, { rounds, seats: { min: 2, max: 4 } }),
      betterSeed,
    );
    assert.equal(lastRound(over), rounds);
    for (const heats of Map.groupBy(over.pairings, ({ round }) => round).values()) {
      const sizes = heats.map(({ players }) => players.length);
      assert.ok(Math.max(...sizes) <= Math.min(4, Math.min(...sizes) + 1));
      assert.deepEqual(heats.flatMap(({ players }) => players).toSorted((a, b) => a - b), [
        ...over.entrants.keys(),
      ]);
    }
  },
);

property("a bye in heats goes round, from the lowest up", (count, few) => {
  const odd = 2 * count + 1;
  const over = playOut(started("heats", odd, { rounds: few + 2 }), betterSeed);
  const byes = over.pairings.filter(({ players }) => players.length === 1).map(keyOf);
  assert.deepEqual([byes[0], new Set(byes).size], [`${odd - 1}`, few + 2]);
});

property("heats grow so that all who are there can play a game of five or more", (count, few) => {
  const [present, absent] = [count + 3, few - 1];
  const named = Array.from(
    { length: present + absent },
    (_, at) => ({ name: `p${at}`, id: at < absent ? null : `${at}` }),
  );
  const seats = { min: 5, max: 4 + few, most: 12 };
  const over = playOut(started("heats", 0, { named, seats, rounds: 2 }), betterSeed);
  for (const { outcome, players, missing } of over.pairings) {
    if (missing.length === players.length) continue;
    assert.deepEqual([outcome.reason, players.length <= 12], ["played", true]);
  }
});

property("those who drop before the start leave no heat too small", (count, few, random) => {
  const size = count + 3 + few;
  const away = random.shuffle([...Array(size).keys()]).slice(0, few);
  const seats = { min: 5, max: 5 + random.int(3), most: 12 };
  const over = playOut(started("heats", size, { seats }), betterSeed, undefined, away);
  assert.deepEqual(
    new Set(over.pairings.map(({ outcome }) => outcome.reason)),
    new Set(["played"]),
  );
  // Had they come back in time, they would have played.
  assert.equal(over.pairings.flatMap(({ missing }) => missing).length, few);
});

property("absentees give nobody a heat to themselves, or a tie-break", (count, few, random) => {
  const named = random.shuffle(Array.from(
    { length: count + 2 * few },
    (_, at) => ({ name: `p${at}`, id: at < count ? `${at}` : null }),
  ));
  const seats = { min: 1 + random.int(2), max: 1 + few, most: 50 };
  const over = playOut(started("heats", 0, { named, seats, rounds: 3 }), () => [0]);
  const played = over.pairings.map(({ players, missing }) => players.length - missing.length);
  assert.ok(!played.includes(1));
  assert.equal(
    rank(over).reduce((sum, { outplaced }) => sum + outplaced, 0),
    played.reduce((sum, size) => sum + Math.max(0, size - 1), 0),
  );
});

Deno.test("a game for exactly four seats as many as it can", () => {
  const draws = nextDraws(started("heats", 7, { seats: { min: 4, max: 4, most: 4 } }));
  assert.deepEqual(draws.map(keyOf), ["0,1,2,3", "6", "5", "4"]);
});

Deno.test("one who has gone for good wins nothing by forfeit", () => {
  const tournament = applyAll(started("round_robin", 3), [
    { type: "paired", draws: [{ round: 1, players: [0, 1] }, { round: 2, players: [0, 2] }] },
    { type: "settled", pairing: 0, outcome: { points: [0, 1], reason: "timeout" } },
    { type: "missed", pairing: 1, players: [2] },
  ]);
  const scene = (awayMs) => ({ finished: new Map(), awayMs: () => awayMs });
  assert.deepEqual(advance(tournament, scene(0)).entries, []);
  assert.deepEqual(advance(tournament, scene(1)).entries, [
    { type: "missed", pairing: 1, players: [0] },
  ]);
  assert.deepEqual(advance(tournament, scene(null)).entries[0].outcome.points, [1, 0]);
});

Deno.test("Sonneborn-Berger parts equal points", () => {
  // 0 beats 1 and 2 and loses to 3; 1 beats 2 and 3; 2 beats 3.
  const winners = (players) =>
    players.toSorted().join() === "0,3" ? [players.indexOf(3)] : betterSeed(players);
  const table = rank(playOut(started("round_robin", 4), winners));
  assert.deepEqual(
    table.map(({ entrant, points, sonneborn_berger }) => [entrant, points, sonneborn_berger]),
    [[0, 2, 3], [1, 2, 2], [3, 1, 2], [2, 1, 1]],
  );
});
