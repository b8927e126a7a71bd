/** Guests and accounts. Who is online is kept in memory, since it ends with the process. */
import type { Holder, Identity, Preferences, Takeover } from "../../../actors/store.ts";
import type { Language } from "../../../games/contract/strings.ts";
import { nameKey } from "../../../protocol/names.ts";
import type { Database } from "./database.ts";

export interface IdentityRow {
  readonly id: string;
  readonly name: string;
  readonly lang: Language;
  readonly views: number;
  readonly token_hash: string | null;
  readonly password_hash: string | null;
  readonly generation: number;
  readonly holder: string;
  readonly seen_at: number;
}

export function identityOf(row: IdentityRow): Identity {
  const { id, name, lang, views, generation } = row;
  return { id, name, lang, views: views === 1, registered: row.password_hash !== null, generation };
}

export class Identities {
  readonly #db: Database;
  /** The generation of each who is online, by id. */
  readonly #online = new Map<string, number>();

  constructor(db: Database) {
    this.#db = db;
  }

  claimName(
    guest: Preferences & { readonly id: string; readonly name: string; readonly tokenHash: string },
    { address, date }: Holder,
  ): Identity | "online" | "seated" | "registered" {
    const { id, name, lang, views, tokenHash } = guest;
    const key = nameKey(name);
    const owner = this.find(key);
    if (owner?.passwordHash) return "registered";
    if (owner && this.#online.has(owner.id)) return "online";
    if (owner && this.#roomOf(owner.id) !== null) return "seated";
    this.#db.run(
      "REPLACE INTO identities VALUES (?, ?, ?, ?, ?, ?, NULL, 1, ?, ?)",
      ...[id, key, name, lang, Number(views), tokenHash, address, date],
    );
    this.#online.set(id, 1);
    return { id, name, lang, views, registered: false, generation: 1 };
  }

  resume(tokenHash: string, holder: Holder): Takeover | null {
    const row = this.#db.row<IdentityRow>(
      "SELECT * FROM identities WHERE token_hash = ?",
      tokenHash,
    );
    return row && this.#takeOver(row, tokenHash, holder);
  }

  logIn(id: string, tokenHash: string, holder: Holder): Takeover | null {
    const row = this.#db.row<IdentityRow>("SELECT * FROM identities WHERE id = ?", id);
    return row?.password_hash ? this.#takeOver(row, tokenHash, holder) : null;
  }

  find(key: string): { id: string; name: string; passwordHash: string | null } | null {
    const row = this.#db.row<IdentityRow>("SELECT * FROM identities WHERE key = ?", key);
    return row && { id: row.id, name: row.name, passwordHash: row.password_hash };
  }

  setPassword(id: string, passwordHash: string | null): void {
    this.#db.transaction(() => {
      this.#db.run("UPDATE identities SET password_hash = ? WHERE id = ?", passwordHash, id);
      if (passwordHash !== null) return;
      this.#db.run("DELETE FROM ratings WHERE player = ?", id);
      this.#db.run("DELETE FROM histories WHERE player = ?", id);
    });
  }

  setPreferences(id: string, { lang, views }: Preferences): void {
    this.#db.run("UPDATE identities SET lang = ?, views = ? WHERE id = ?", lang, Number(views), id);
  }

  release({ id, generation }: Identity, date: number): void {
    if (this.#online.get(id) !== generation) return;
    // Before the write, so that a full disk does not keep the name taken.
    this.#online.delete(id);
    this.#db.run("UPDATE identities SET seen_at = ? WHERE id = ?", date, id);
  }

  signOut({ id, generation }: Identity): void {
    if (this.#online.get(id) === generation) this.#online.delete(id);
    const current = "WHERE id = ? AND generation = ?";
    this.#db.run(`DELETE FROM identities ${current} AND password_hash IS NULL`, id, generation);
    this.#db.run(`UPDATE identities SET token_hash = NULL ${current}`, id, generation);
  }

  /** Deletes the idle guests among a hundred identities in each step, which needs no index. */
  *pruneGuests(before: number): Generator<void> {
    let after = 0;
    while (true) {
      const rows = this.#db.rows<{ rowid: number; id: string; idle: number }>(
        `SELECT rowid, id, password_hash IS NULL AND seen_at < ? AS idle FROM identities
         WHERE rowid > ? ORDER BY rowid LIMIT 100`,
        before,
        after,
      );
      if (rows.length === 0) return;
      this.#db.transaction(() => {
        for (const { id, idle } of rows) {
          const kept = !idle || this.#online.has(id) || this.#roomOf(id) !== null;
          if (!kept) this.#db.run("DELETE FROM identities WHERE id = ?", id);
        }
      });
      after = rows[rows.length - 1].rowid;
      yield;
    }
  }

  #takeOver(row: IdentityRow, tokenHash: string, { address, date }: Holder): Takeover {
    const { id, holder: previous } = row;
    const generation = row.generation + 1;
    this.#db.run(
      "UPDATE identities SET token_hash = ?, generation = ?, holder = ?, seen_at = ? WHERE id = ?",
      ...[tokenHash, generation, address, date, id],
    );
    this.#online.set(id, generation);
    return { identity: identityOf({ ...row, generation }), room: this.#roomOf(id), previous };
  }

  #roomOf(id: string): string | null {
    return this.#db.value("SELECT key FROM seats JOIN rooms ON number = room WHERE player = ?", id);
  }
}
