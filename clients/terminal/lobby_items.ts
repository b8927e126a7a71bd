/** The rows of the lobby's menu: what each says, and what its keys do. */
import { plainText } from "../../protocol/names.ts";
import { roomTitle, tournamentTranslator } from "../../protocol/tournament_wording.ts";
import { table, wrap } from "../../terminal/layout.ts";
import { describeStanding } from "../../terminal/news.ts";
import { describePace, withRating } from "../../terminal/terms.ts";
import { listingCells, overviewLines } from "../../terminal/tournaments.ts";
import { parseRoomOptions } from "../room_options.ts";
import type * as sdk from "../sdk/mod.ts";
import { offerSeat } from "./offer_seat.ts";
import { challenge } from "./people.ts";
import { bind, type Binding, type Shell } from "./screen.ts";

export interface Item {
  /** Tells it from the others of its section. */
  readonly key: string;
  /** The first is lined up in a column of its own. */
  readonly cells: readonly string[];
  readonly bindings: readonly Binding[];
}

export function seatItem({ client, games, t }: Shell, seat: sdk.SeatListing): Item {
  const { room, game, others } = seat;
  const { language } = client;
  const about = [describeStanding(seat, language), others.join(t("list.separator"))];
  return {
    key: room,
    cells: [roomTitle(seat, language), games.titleOf(game), ...about],
    bindings: [bind("enter", "open", () => client.request("join", { room }))],
  };
}

export function invitationItem({ client, games, t }: Shell, invitation: sdk.Invitation): Item {
  const { room, from: name, rating, game } = invitation;
  return {
    key: room,
    cells: [withRating({ name, rating }), games.titleOf(game), ...describePace(invitation, t)],
    bindings: [
      bind("enter", "accept", () => client.request("join", { room })),
      bind("d", "decline", () => client.request("decline", { room })),
    ],
  };
}

/** The game as it usually is, and then each of its presets. */
export function gameItems(shell: Shell, info: sdk.GameInfo): Item[] {
  const { game, name, summary, presets, presetLabels } = info;
  return [undefined, ...Object.keys(presets)].map((preset) => {
    const create = (rival?: string): void => askForOptions(shell, info, preset, rival);
    return {
      key: `${game} ${preset}`,
      cells: preset === undefined
        ? [name, summary]
        : [shell.spoken ? name : "", presetLabels?.[preset] || preset],
      bindings: [
        bind("enter", "play", () => shell.client.request("play", { game, preset })),
        bind("c", "create", () => create()),
        bind("v", "challenge", () => shell.ask({ label: "ui.whom", submit: create })),
        bind("?", "rules", () => shell.showRules(game)),
      ],
    };
  });
}

export function tournamentItem(
  shell: Shell,
  listing: sdk.TournamentListing,
  columns: number,
): Item {
  const { client } = shell;
  const tournament = listing.name;
  const game = shell.games.titleOf(listing.game);
  async function show(): Promise<void> {
    const overview = await client.request("standings", { tournament });
    shell.cover(overviewLines(overview, client.language, columns, game).join("\n"));
  }
  async function change(type: "enroll" | "withdraw", done: string): Promise<void> {
    await client.request(type, { tournament });
    shell.log([tournamentTranslator(client.language)(done, { tournament })]);
  }
  const changes = [
    bind("e", "enroll", () => change("enroll", "you_enrolled")),
    bind("w", "withdraw", () => change("withdraw", "you_withdrew")),
  ];
  return {
    key: tournament,
    cells: listingCells(listing, client.language, game),
    bindings: [bind("enter", "standings", show), ...listing.status === "over" ? [] : changes],
  };
}

export function roomItem(shell: Shell, listing: sdk.RoomListing): Item {
  const { client, games, t } = shell;
  const { room, game, status, players, seats, clock, open } = listing;
  const watch = (): Promise<unknown> => client.request("watch", { room });
  const terms = [games.titleOf(game), ...describePace({ options: clock }, t)];
  const seated = [`${players.length}/${seats}`, players.join(t("list.separator"))];
  return {
    key: room,
    cells: [roomTitle(listing, client.language), ...terms, t(`ui.${status}`), ...seated],
    bindings: open
      ? [bind("enter", "join", () => offerSeat(shell, room)), bind("w", "watch", watch)]
      : [bind(["enter", "w"], "watch", watch)],
  };
}

/** With a `name`, the room is a challenge to that player. */
function askForOptions(shell: Shell, info: sdk.GameInfo, preset?: string, name?: string): void {
  const { t, client } = shell;
  const { game, options } = info;
  const rows = [
    ["room", "", t("ui.option_room")],
    ["private", "", t("ui.option_private")],
    ...name === undefined ? [["screen", "", t("screen.note")]] : [],
    ["unrated", "", t("terms.unrated_note")],
    ...options.some(({ name }) => name === "turnMs")
      ? [["5+3", "", t("ui.option_clock")], ["3d", "", t("ui.option_slow")]]
      : [],
    ...options.map(({ name, range, description }) => [name, range, description].map(plainText)),
  ];
  shell.ask({
    label: "ui.options",
    help: (columns) => [...wrap(t("ui.options_help"), columns), ...table(rows, columns)],
    submit: (line) => {
      const terms = { game, preset, keep: true, ...parseRoomOptions(line.match(/\S+/g) ?? []) };
      return name === undefined
        ? client.request("create", terms)
        : challenge(shell, { name, ...terms });
    },
  });
}
