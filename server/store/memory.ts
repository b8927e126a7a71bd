// deno-lint-ignore-file require-await -- `async` turns a throw into the rejection that callers expect.
/** A store that keeps everything in memory, for tests, the simulator and embedding. */
import { type Entry, matchInputs } from "../../actors/room/stored/entries.ts";
import type { RoomState } from "../../actors/room/stored/state.ts";
import type {
  AuditEntry,
  Batch,
  FinishedMatch,
  Holder,
  Identity,
  MatchQuery,
  PageQuery,
  Preferences,
  RecordedMatch,
  Sanction,
  Store,
  StoredRoom,
  Takeover,
} from "../../actors/store.ts";
import { nameKey } from "../../protocol/names.ts";
import type { Page, Rating } from "../../protocol/records.ts";
import { reflects, seqBefore } from "./batches.ts";
import { numberedBelow, pageOf, type Rank, rankCursor, rankedBelow } from "./paging.ts";
import { type Skill, skillsAfter, UNRATED } from "./ratings.ts";

interface Room {
  readonly id: string;
  readonly key: string;
  /** The `seq` before the first of `entries`. */
  readonly base: number;
  readonly entries: Entry[];
  snapshot: RoomState;
}

interface Person {
  identity: Identity;
  tokenHash: string | null;
  passwordHash: string | null;
  online: boolean;
  holder: Holder;
  /** By game. */
  readonly skills: Map<string, Skill>;
}

interface PastMatch {
  readonly number: number;
  readonly match: FinishedMatch;
  readonly entries: readonly Entry[];
  /** The ids of those in whose history it is. */
  readonly players: Set<string>;
}

export class MemoryStore implements Store {
  readonly #rooms = new Map<string, Room>();
  readonly #roomKeys = new Set<string>();
  /** By player id. */
  readonly #seats = new Map<string, Room>();
  readonly #people = new Map<string, Person>();
  readonly #byKey = new Map<string, Person>();
  readonly #byToken = new Map<string | null, Person>();
  readonly #matches = new Map<string, PastMatch>();
  readonly #sanctions = new Map<string, Sanction>();
  readonly #audit: { readonly number: number; readonly entry: AuditEntry }[] = [];
  #numbered = 0;

  /** Acts as a store that was opened again after its server stopped: nobody is online. */
  reopen(): this {
    for (const person of this.#people.values()) person.online = false;
    return this;
  }

  async close(): Promise<void> {
    this.reopen();
  }

  async commit(batches: readonly Batch[]): Promise<readonly string[]> {
    return batches.filter((batch) => !this.#apply(batch)).map((batch) => batch.room);
  }

  #apply(batch: Batch): boolean {
    const room = batch.opens === undefined ? this.#rooms.get(batch.room) : this.#open(batch);
    if (!room || seqOf(room) !== seqBefore(batch)) return false;
    for (const entry of batch.entries) room.entries.push(entry);
    room.snapshot = batch.snapshot ?? room.snapshot;
    for (const { player, seated } of batch.seating ?? []) {
      if (seated) this.#seats.set(player, room);
      else if (this.#seats.get(player) === room) this.#seats.delete(player);
    }
    for (const match of batch.finished ?? []) this.#finish(room, match);
    if (batch.closes) {
      this.#rooms.delete(room.id);
      this.#roomKeys.delete(room.key);
      for (const [player, seat] of this.#seats) if (seat === room) this.#seats.delete(player);
    }
    return true;
  }

  #open(batch: Batch): Room | null {
    const { room: id, opens: key, snapshot } = batch;
    if (!key || !snapshot || this.#roomKeys.has(key) || this.#rooms.has(id)) return null;
    const room = { id, key, base: seqBefore(batch), entries: [], snapshot };
    this.#rooms.set(id, room);
    this.#roomKeys.add(key);
    return room;
  }

  #finish(room: Room, match: FinishedMatch): void {
    if (this.#matches.has(match.id)) return;
    this.#matches.set(match.id, {
      number: ++this.#numbered,
      match,
      entries: room.entries.slice(match.beganSeq - room.base, match.endedSeq - room.base),
      players: new Set(match.members.filter(({ bot }) => !bot).map(({ id }) => id)),
    });
    const skills = skillsAfter(match, (id) => {
      const person = this.#people.get(id);
      return person?.passwordHash ? person.skills.get(match.game) ?? UNRATED : null;
    });
    for (const [id, skill] of skills) this.#people.get(id)?.skills.set(match.game, skill);
  }

  async hasCommitted(batch: Batch): Promise<boolean> {
    const room = this.#rooms.get(batch.room);
    return reflects(room ? seqOf(room) : null, batch);
  }

  async probe(): Promise<void> {}

  async openRooms(): Promise<StoredRoom[]> {
    return [...this.#rooms.values()].map(storedRoom);
  }

  async openRoom(id: string): Promise<StoredRoom | null> {
    const room = this.#rooms.get(id);
    return room ? storedRoom(room) : null;
  }

  async claimName(
    { id, name, lang, views, tokenHash }: Parameters<Store["claimName"]>[0],
    holder: Holder,
  ): Promise<Identity | "online" | "seated" | "registered"> {
    const owner = this.#byKey.get(nameKey(name));
    if (owner?.passwordHash) return "registered";
    if (owner?.online) return "online";
    if (owner && this.#seats.has(owner.identity.id)) return "seated";
    if (owner) this.#forget(owner);
    const identity = { id, name, lang, views, registered: false, generation: 1 };
    const skills = new Map<string, Skill>();
    const person = { identity, tokenHash, passwordHash: null, online: true, holder, skills };
    this.#people.set(id, person);
    this.#byKey.set(nameKey(name), person);
    this.#byToken.set(tokenHash, person);
    return identity;
  }

  async resume(tokenHash: string, holder: Holder): Promise<Takeover | null> {
    const person = this.#byToken.get(tokenHash);
    return person ? this.#takeOver(person, holder) : null;
  }

  async logIn(id: string, tokenHash: string, holder: Holder): Promise<Takeover | null> {
    const person = this.#people.get(id);
    if (!person?.passwordHash) return null;
    this.#byToken.delete(person.tokenHash);
    this.#byToken.set(person.tokenHash = tokenHash, person);
    return this.#takeOver(person, holder);
  }

  #takeOver(person: Person, holder: Holder): Takeover {
    const previous = person.holder.address;
    const identity = { ...person.identity, generation: person.identity.generation + 1 };
    Object.assign(person, { identity, holder, online: true });
    return { identity, previous, room: this.#seats.get(identity.id)?.key ?? null };
  }

  async findIdentity(key: string): ReturnType<Store["findIdentity"]> {
    const person = this.#byKey.get(key);
    if (!person) return null;
    const { identity: { id, name }, passwordHash } = person;
    return { id, name, passwordHash };
  }

  async setPassword(id: string, passwordHash: string | null): Promise<void> {
    const person = this.#people.get(id);
    if (!person) return;
    person.passwordHash = passwordHash;
    person.identity = { ...person.identity, registered: passwordHash !== null };
    if (passwordHash !== null) return;
    person.skills.clear();
    for (const { players } of this.#matches.values()) players.delete(id);
  }

  async setPreferences(id: string, { lang, views }: Preferences): Promise<void> {
    const person = this.#people.get(id);
    if (person) person.identity = { ...person.identity, lang, views };
  }

  async release({ id, generation }: Identity, date: number): Promise<void> {
    const person = this.#people.get(id);
    if (person?.identity.generation !== generation) return;
    Object.assign(person, { online: false, holder: { ...person.holder, date } });
  }

  async signOut({ id, generation }: Identity): Promise<void> {
    const person = this.#people.get(id);
    if (person?.identity.generation !== generation) return;
    if (!person.passwordHash) return this.#forget(person);
    this.#byToken.delete(person.tokenHash);
    Object.assign(person, { online: false, tokenHash: null });
  }

  #forget({ identity, tokenHash }: Person): void {
    this.#people.delete(identity.id);
    this.#byKey.delete(nameKey(identity.name));
    this.#byToken.delete(tokenHash);
  }

  async match(id: string): Promise<RecordedMatch | null> {
    const past = this.#matches.get(id);
    return past ? { ...past.match, inputs: matchInputs(past.entries) } : null;
  }

  async matches(query: MatchQuery): Promise<Page<FinishedMatch>> {
    const { game, player, room } = query;
    const below = numberedBelow(query);
    const rows = [...this.#matches.values()].reverse().filter(({ number, match, players }) =>
      number < below &&
      (game === undefined || match.game === game) &&
      (player === undefined || players.has(player)) &&
      (room === undefined || nameKey(match.room) === room)
    );
    return pageOf(rows, query, (row) => row.number, (row) => row.match);
  }

  async leaderboard(game: string, query: PageQuery): Promise<Page<Rating>> {
    const below = rankedBelow(query);
    const rows = [...this.#people.values()].flatMap(({ identity: { id, name }, skills }) => {
      const skill = skills.get(game);
      return skill ? [{ ...skill, name, game, player: id }] : [];
    }).filter((row) => byRank(row, below) > 0).sort(byRank);
    return pageOf(rows, query, rankCursor, ({ player: _, ...rating }) => rating);
  }

  async ratings(player: string): Promise<Rating[]> {
    const person = this.#people.get(player);
    if (!person) return [];
    return [...person.skills].sort(([a], [b]) => a < b ? -1 : 1)
      .map(([game, skill]) => ({ ...skill, name: person.identity.name, game }));
  }

  async prune(before: { readonly matches: number; readonly guests: number }): Promise<void> {
    for (const [id, { match }] of this.#matches) {
      if (match.endedAt < before.matches) this.#matches.delete(id);
    }
    for (const [id, person] of this.#people) {
      const kept = person.passwordHash || person.online || this.#seats.has(id);
      if (!kept && person.holder.date < before.guests) this.#forget(person);
    }
  }

  async sanctions(): Promise<Sanction[]> {
    return [...this.#sanctions.values()];
  }

  async addSanction(sanction: Sanction): Promise<void> {
    this.#sanctions.set(sanction.id, sanction);
  }

  async removeSanction(id: string): Promise<boolean> {
    return this.#sanctions.delete(id);
  }

  async addAudit(entry: AuditEntry): Promise<void> {
    this.#audit.push({ number: ++this.#numbered, entry });
  }

  async audit(query: PageQuery): Promise<Page<AuditEntry>> {
    const below = numberedBelow(query);
    const rows = this.#audit.filter(({ number }) => number < below).reverse();
    return pageOf(rows, query, (row) => row.number, (row) => row.entry);
  }
}

function seqOf({ base, entries }: Room): number {
  return base + entries.length;
}

function storedRoom({ snapshot, base, entries }: Room): StoredRoom {
  return { snapshot, entries: entries.slice(snapshot.seq - base) };
}

function byRank(a: Rank, b: Rank): number {
  return b.rating - a.rating || Number(a.player < b.player) - Number(a.player > b.player);
}
