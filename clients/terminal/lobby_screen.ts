import { invitationsOf } from "../../protocol/known.ts";
import { plainText } from "../../protocol/names.ts";
import { clip, pad, widthOf } from "../../terminal/layout.ts";
import { allPages } from "../pages.ts";
import type { RoomListing, TournamentListing } from "../sdk/mod.ts";
import * as menu from "./lobby_items.ts";
import { offerSeat } from "./offer_seat.ts";
import { peopleBindings } from "./people.ts";
import { askToRegister } from "./register.ts";
import { bind, type Binding, poll, type Screen, type Shell, type Size } from "./screen.ts";

const REFRESH_MS = 2000;
/** The newest. */
const MAX_TOURNAMENTS = 10;
const STEPS: Record<string, number> = { up: -1, down: 1, pageup: -10, pagedown: 10 };

/** The menu of games and rooms. */
export class LobbyScreen implements Screen {
  #rooms: RoomListing[] = [];
  #tournaments: TournamentListing[] = [];
  #columns = 80;
  /** By key and not by index, so that the choice stays put while rooms come and go. */
  #chosenKey = "";
  readonly close: () => void;

  constructor(private readonly shell: Shell) {
    this.close = poll(shell.clock, REFRESH_MS, () => this.#refresh());
    shell.attempt(this.#refresh());
  }

  draw({ columns, rows }: Size): string[] {
    this.#columns = columns;
    const { t, paint, spoken } = this.shell;
    const { items, chosen } = this.#menu();
    const cells = items.map(({ cells: [first, ...rest] }) =>
      [first, rest.join("  ")].map(plainText)
    );
    if (spoken) {
      const said = cells[chosen]?.filter(Boolean).join(t("list.separator"));
      return said ? [t(items[chosen].heading), said] : [];
    }
    const width = Math.max(0, ...cells.map(([first]) => widthOf(first)));
    const lines = cells.map(([first, second], index) => {
      const text = clip(`${pad(first, width)}  ${second}`, columns - 3, "...");
      return index === chosen ? paint("inverse", `> ${text} `) : `  ${text}`;
    });
    const sections = Map.groupBy(lines, (_, index) => items[index].heading);
    if (this.#rooms.length === 0) sections.set("ui.rooms", [`  ${paint("dim", t("ui.no_rooms"))}`]);
    const all = [...sections].flatMap(([heading, own]) => ["", paint("bold", t(heading)), ...own])
      .slice(1);
    const top = Math.max(0, Math.min(all.indexOf(lines[chosen]) - (rows >> 1), all.length - rows));
    const shown = all.slice(top, top + Math.max(1, rows));
    if (top + rows >= all.length || rows < 3) return shown;
    return shown.with(-1, `  ${paint("dim", t("ui.more_below"))}`);
  }

  bindings(): Binding[] {
    const { shell } = this;
    const { items, chosen } = this.#menu();
    const select = (key: string): void => {
      this.#chosenKey = items[Math.max(0, Math.min(items.length - 1, chosen + STEPS[key]))]?.key;
    };
    const join = (room: string): Promise<void> => offerSeat(shell, room);
    const register = bind("r", "register", () => askToRegister(shell));
    return [
      { keys: Object.keys(STEPS), legend: [shell.t("keyboard.arrows"), "key:select"], run: select },
      ...items[chosen]?.bindings ?? [],
      bind("j", "by_name", () => shell.ask({ label: "ui.room", submit: join })),
      ...shell.client.identity?.registered ? [] : [register],
      ...peopleBindings(shell),
      bind("q", "quit", () => shell.quit()),
    ];
  }

  async #refresh(): Promise<void> {
    const { client, games, redraw } = this.shell;
    const rooms = allPages((cursor) => client.request("rooms", { cursor }));
    [this.#rooms] = await Promise.all([rooms, games.refresh()]);
    const { items } = await client.request("tournaments");
    this.#tournaments = items.slice(0, MAX_TOURNAMENTS);
    redraw();
  }

  #menu(): { items: (menu.Item & { heading: string })[]; chosen: number } {
    const { shell, shell: { client, games } } = this;
    const items = Object.entries({
      "ui.your_games": client.seats.map((seat) => menu.seatItem(shell, seat)),
      "ui.invitations": invitationsOf(client).map((one) => menu.invitationItem(shell, one)),
      "ui.games": games.listed.flatMap((game) => menu.gameItems(shell, game)),
      "ui.tournaments": this.#tournaments.map((one) =>
        menu.tournamentItem(shell, one, this.#columns)
      ),
      "ui.rooms": this.#rooms.map((room) => menu.roomItem(shell, room)),
    }).flatMap(([heading, own]) =>
      own.map((item) => ({ ...item, heading, key: `${heading} ${item.key}` }))
    );
    return { items, chosen: Math.max(0, items.findIndex(({ key }) => key === this.#chosenKey)) };
  }
}
