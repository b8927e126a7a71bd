import type { Translate } from "../../games/contract/strings.ts";
import { whyNoSeat } from "../../terminal/terms.ts";
import type { ParlorError, Reply, State } from "../sdk/mod.ts";
import type { PageClient } from "./page_client.ts";
import { isPlaying } from "./room/standing.ts";
import { isHome, linkTo, namesRoom, parseRoute, type Route } from "./route.ts";

/** What navigation needs of the visit that it is part of. */
interface Tab {
  readonly client: PageClient;
  readonly t: Translate;
  attempt(request: Promise<unknown>): Promise<boolean>;
  toast(text: string): void;
  showContact(name: null): void;
  changed(): void;
}

/** Keeps the address and the room in step: a link leads into a room, and a room sets the address. */
export class Navigation {
  route: Route = parseRoute(location.hash);
  /** A token or an invitation is being tried, so it is not yet known what to show. */
  arriving = false;
  /** The room whose link was followed, while its terms are shown. */
  offer: Reply<"peek"> | null = null;
  #followedHash = location.hash;

  constructor(private readonly tab: Tab) {
    // The Back button leaves the page, and a quick match then lapses.
    addEventListener("beforeunload", (event) => {
      const held = tab.client.seats.some(({ holdMsLeft }) => holdMsLeft !== undefined);
      if (held || this.#hasMatchToLose) event.preventDefault();
    });
  }

  get #hasMatchToLose(): boolean {
    const { state } = this.tab.client;
    return isPlaying(state) && !state?.slow;
  }

  /** Goes where the address says. Who has `agreed` to a link's terms sits. */
  async follow(agreed = false): Promise<void> {
    const { tab } = this;
    const route = this.route = parseRoute(this.#followedHash = location.hash);
    this.offer = null;
    tab.showContact(null);
    if (!tab.client.identity) return;
    if (namesRoom(route) && route.subject !== tab.client.state?.room) {
      this.arriving = true;
      await tab.attempt(this.#enter(route, agreed));
    }
    this.arriving = false;
    if (isHome(this.route) && !this.offer) this.#showHome();
    tab.changed();
  }

  async enter(how: "join" | "watch", room: string): Promise<void> {
    await this.tab.client.request(how, { room, ...how === "join" && { wait: true } });
    this.#showHome();
    this.tab.changed();
  }

  roomChanged(before: State | null, state: State | null): void {
    // An address changes before its event comes, and must not be written over meanwhile.
    const followed = location.hash === this.#followedHash;
    const settled = this.tab.client.identity && !this.arriving && followed;
    // A player on another screen is taken to their match when it begins, and when it ends.
    const summoned = state && state.seat !== null &&
      (state.status === "playing") !== (before?.status === "playing" && before.room === state.room);
    if (settled && (isHome(this.route) && !this.offer || summoned)) this.#showHome();
  }

  setAddress(hash: string): void {
    if (location.hash !== hash || !history.state) {
      history.replaceState({ followed: true }, "", hash);
    }
    this.route = parseRoute(this.#followedHash = location.hash);
  }

  async #enter({ page, subject: room }: Route, agreed: boolean): Promise<void> {
    const { client } = this.tab;
    const found = await client.request("peek", { room });
    const own = client.seats.some((seat) => seat.room === found.room);
    // Coming back to an invitation through the history only looks in.
    const invited = page === "room" && !history.state?.followed;
    const seated = client.state !== null && client.state.seat !== null;
    // Stepping away from a quick match starts a hold, so the offer asks first.
    if (this.#hasMatchToLose || invited && !own && !agreed) return void (this.offer = found);
    if (seated && client.state?.status !== "over") await client.request("park");
    try {
      await client.request(invited ? "join" : "watch", { room, ...invited && { wait: true } });
    } catch (error) {
      if (!["room_full", "not_waiting"].includes((error as ParlorError).code)) throw error;
      await client.request("watch", { room });
      this.tab.toast(whyNoSeat(found, this.tab.t, "no_seat"));
    }
  }

  /** In a room, the address is its invitation. */
  #showHome(): void {
    const { state } = this.tab.client;
    this.offer = null;
    this.setAddress(
      state ? linkTo(state.seat === null ? "watch" : "room", state.room) : linkTo("lobby"),
    );
  }
}
