import type { Client, SeatListing } from "../../sdk/mod.ts";

/** The server does not tell of moves in a room that the page is not looking at. */
const REFRESH_MS = 4000;

/** The player's seats, kept current also while the page is in the background. */
export class Seats {
  #all: readonly SeatListing[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly client: Client, private readonly changed: () => void) {
    let room: string | undefined;
    client.on("state", (state) => {
      if (state?.room !== room) this.#refreshIn(0);
      room = state?.room;
    });
    for (const event of ["identity", "status", "result", "notice"] as const) {
      client.on(event, () => this.#refreshIn(0));
    }
  }

  /** All but the one that the page is looking at, the most urgent first. */
  get elsewhere(): readonly SeatListing[] {
    return this.#all.filter(({ room }) => room !== this.client.state?.room);
  }

  #refreshIn(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), delayMs);
  }

  async #refresh(): Promise<void> {
    const { client } = this;
    if (!client.identity || client.status.type !== "online") return;
    // What failed is asked again next time, and the connection's state is shown elsewhere.
    const page = await client.request("seats").catch(() => null);
    if (page) this.#all = page.items;
    this.changed();
    if (!client.state || this.elsewhere.length > 0) this.#refreshIn(REFRESH_MS);
  }
}
