/** What every terminal says about a room. Each function takes a reader from `readerFor`. */
import { present } from "../protocol/terms.ts";
import {
  isOnTurn,
  type OnTurn,
  type Result,
  seatsOnTurn,
  type Standing,
} from "../games/contract/game.ts";
import { type KeyBinding, paintPlain, type Reader } from "../games/contract/text.ts";
import { plainText } from "../protocol/names.ts";
import type { SeatedPlayer, State } from "../protocol/records.ts";
import { pad, widthOf } from "./layout.ts";
import { wordFor } from "./terms.ts";
import { describeAwaited } from "../protocol/tournament_wording.ts";

/** Who won and why, in one sentence. */
export function describeOutcome({ winners, reason }: Result, reader: Reader): string {
  const { seat, names, t, paint } = reader;
  const values = {
    names: winners.map((winner) => names[winner]).join(t("list.separator")),
    reason: t(`reason.${reason}`),
  };
  const won = seat !== null && winners.includes(seat);
  let key = won ? "result.you_win" : "result.wins";
  if (winners.length !== 1) key = winners.length === 0 ? "result.draw" : "result.shared";
  return paint("bold", paint(won ? "green" : "yellow", t(key, values)));
}

/** The outcome, then the first `places` lines of any ranking, and the reader's own wherever it is. */
export function describeResult(result: Result, reader: Reader, places = 10): string[] {
  const shown = (result.ranking ?? [])
    .filter(({ seat }, index) => index < places || seat === reader.seat);
  const nameWidth = Math.max(0, ...shown.map(({ seat }) => widthOf(reader.names[seat])));
  const row = ({ seat, place, score }: Standing): string => {
    const name = pad(reader.names[seat], nameWidth);
    const text = `${pad(`${place}.`, 3, "right")} ${name} ${pad(String(score), 5, "right")}`;
    return seat === reader.seat ? reader.paint("bold", `> ${text}`) : `  ${text}`;
  };
  return [describeOutcome(result, reader), ...shown.map(row)];
}

/** A player's name, with what there is to know about the seat. */
function describePlayer(player: SeatedPlayer, { screen }: State, { t }: Reader): string {
  const notes = [
    player.rating?.toString(),
    player.bot && t("player.bot"),
    describeWish(player, t),
    player.ready && !screen && t("player.ready"),
    !player.connected && !player.bot && t("player.away"),
  ].filter(Boolean);
  return notes.length === 0 ? player.name : `${player.name} (${notes.join(t("list.separator"))})`;
}

/** What a player has asked for, in the game's words where it has some. */
function describeWish({ wish = {} }: SeatedPlayer, t: Reader["t"]): string {
  return Object.entries(wish)
    .map(([name, value]) => wordFor(`wish.${name}.${value}`, plainText(`${name}=${value}`), t))
    .join(t("list.separator"));
}

/** Who sits in a waiting room, and what it waits for. */
export function describeWaiting(state: State, reader: Reader): string[] {
  const { t } = reader;
  const { players, seats } = state;
  const names = players.map((player) => describePlayer(player, state, reader)).join(
    t("list.separator"),
  );
  return [
    t("waiting.seated", { taken: players.length, seats: seats.max, names: names || "-" }),
    describeWait(state, reader),
  ];
}

/** What a waiting room waits for, in one sentence. */
export function describeWait(state: State, { t, names }: Reader): string {
  const { players, seats, seat, host } = state;
  const awaited = describeAwaited(state, t);
  if (awaited) return awaited;
  if (players.length < seats.min) return t("waiting.more", { count: seats.min - players.length });
  if (state.screen && state.role !== "host") return t("screen.waits");
  if (state.screen) return t(players.length < seats.max ? "waiting.your_start" : "waiting.full");
  if (seats.needsReady) {
    const unready = players.some((player) => player.seat === seat && !player.ready);
    return t(unready ? "waiting.your_ready" : "waiting.ready");
  }
  if (host === null) return t("waiting.soon");
  return host === seat ? t("waiting.your_start") : t("waiting.start", { name: names[host] });
}

/** A sentence for each thing that happened to the players between two states of a room. */
export function describeRoomChanges(before: State, after: State, reader: Reader): string[] {
  if (before.players === after.players) return [];
  // A room that waits again seats its players anew, which is no news of any one of them.
  const reopened = after.status !== "over" || after.players.length < before.players.length;
  if (before.status !== "over" || !reopened) {
    return describePlayerChanges(present(before), present(after), reader, after.slow);
  }
  const own = before.players.find(({ seat }) => seat === before.seat);
  const asker = after.players.find(({ bot }) => !bot);
  return own && asker && !after.players.some(({ name }) => name === own.name)
    ? [reader.t("change.reopened", { name: asker.name })]
    : invitedBack(before, after).map(({ name }) => reader.t("change.invited", { name }));
}

/** A rematch of a duel invites the other player, if they had gone before it was asked for. */
function invitedBack({ players }: State, after: State): SeatedPlayer[] {
  const isDuel = after.seats.max === 2 && after.options.seats === undefined;
  if (!isDuel || after.screen || after.players.length !== 1) {
    return [];
  }
  return players.filter(({ name, connected, bot }) =>
    !connected && !bot && name !== after.players[0].name
  );
}

export function describePlayerChanges(
  before: readonly SeatedPlayer[],
  after: readonly SeatedPlayer[],
  { t }: Reader,
  slow = false,
): string[] {
  const earlier = new Map(before.map((player) => [player.name, player]));
  const stayed = new Set(after.map(({ name }) => name));
  const gone = before.filter(({ name, left }) => !left && !stayed.has(name));
  return [
    ...gone.map(({ name }) => t("change.left", { name })),
    ...after.flatMap((player) => {
      const change = changeOf(earlier.get(player.name), player);
      const wish = describeWish(player, t);
      const wishesAnew = wish !== "" &&
        wish !== describeWish(earlier.get(player.name) ?? { ...player, wish: {} }, t);
      return [
        ...change ? [t(`change.${change}`, { name: player.name })] : [],
        ...change === "away" && !slow && player.holdMsLeft
          ? [t("held_for", { seconds: Math.round(player.holdMsLeft / 1000) })]
          : [],
        ...wishesAnew ? [`${player.name} (${wish})`] : [],
      ];
    }),
  ];
}

function changeOf(before: SeatedPlayer | undefined, after: SeatedPlayer): string | undefined {
  if (!before || (before.left && !after.left)) return "joined";
  const flag = (["left", "out", "rematch", "ready"] as const)
    .find((flag) => after[flag] && !before[flag]);
  if (flag || after.left || before.connected === after.connected) return flag;
  // A room cannot tell a lost connection from a player who has stepped out.
  return after.connected ? "returned" : "away";
}

export function describeTurn(turn: OnTurn, { seat, names, t, paint }: Reader): string {
  if (isOnTurn(turn, seat)) return paint("bold", t("turn.yours"));
  const movers = seatsOnTurn(turn).map((mover) => names[mover]);
  if (movers.length === 1) return t("turn.other", { name: movers[0] });
  return t(movers.length > 0 ? "turn.several" : "turn.nobody", {
    names: movers.join(t("list.separator")),
  });
}

const ARROWS = ["up", "down", "left", "right"];

/** How to play where single keys act: by those, if the game has any. */
export function describeControls(
  keys: readonly KeyBinding<unknown>[] = [],
  reader: Reader,
): string {
  return keyLegend(keys, { ...reader, paint: paintPlain }).join("   ") || reader.t("moves");
}

/** What the keys do, one entry for each label, such as `w a s d: move`. */
export function keyLegend(keys: readonly KeyBinding<unknown>[], { t, paint }: Reader): string[] {
  return [...Map.groupBy(keys, ({ label }) => label)].map(([label, bindings]) => {
    let names = bindings.map(({ key }) => key);
    if (ARROWS.every((arrow) => names.includes(arrow))) {
      names = [...names.filter((name) => !ARROWS.includes(name)), t("keyboard.arrows")];
    }
    const shown = names.map((name) => name === " " ? t("keyboard.space") : name);
    return `${paint("bold", shown.join(" "))}: ${t(label)}`;
  });
}
