/** Guests and accounts. All of it goes over one connection, and so takes effect in order. */
import type { Holder, Identity, IdentityStore, Takeover } from "../../../actors/store.ts";
import { nameKey } from "../../../protocol/names.ts";
import { changedNothing, type Parameter, type Query } from "./database.ts";

/** For writes that come in floods. The next commit's sync covers them, as there is one log. */
const UNSYNCED = "set_config('synchronous_commit', 'off', true)";

type Generation = Pick<Identity, "id" | "generation">;

/** What a node does when it may have missed something of who is online. */
export interface RollCall {
  /** Whether a write has failed in such a way that one is called for. */
  readonly due: boolean;
  /** Frees the names that nobody here holds. Returns the holders here who have been replaced. */
  take(date: number): Promise<(Generation & { readonly address: string })[]>;
}

export function identityStore(run: Query, node: string): IdentityStore & { rollCall: RollCall } {
  /** Who is online on this node, as far as it knows, by id. */
  const online = new Map<string, Generation & { readonly address: string }>();
  let due = false;

  async function query<Row>(text: string, ...parameters: Parameter[]): Promise<Row[]> {
    try {
      return await run<Row>(text, ...parameters);
    } catch (error) {
      due ||= !changedNothing(error);
      throw error;
    }
  }

  async function takeOver(
    condition: string,
    tokenHash: string,
    { address, date }: Holder,
    ...more: Parameter[]
  ): Promise<Takeover | null> {
    const [row] = await query<Identity & Omit<Takeover, "identity">>(
      `WITH found AS (SELECT id, holder FROM parlor.identities WHERE ${condition} FOR UPDATE)
       UPDATE parlor.identities i
       SET token_hash = $1, generation = generation + 1, holder = $2, node = $3, seen_at = $4
       FROM found WHERE i.id = found.id
       RETURNING i.id, name, lang, views, password_hash IS NOT NULL AS registered, generation,
         found.holder AS previous,
         (SELECT r.key FROM parlor.seats JOIN parlor.rooms r ON r.id = room WHERE player = i.id) room`,
      ...[tokenHash, address, node, date, ...more],
    );
    if (!row) return null;
    const { room, previous, ...identity } = row;
    online.set(identity.id, { id: identity.id, generation: identity.generation, address });
    return { identity, room, previous };
  }

  function forget({ id, generation }: Generation): void {
    if (online.get(id)?.generation === generation) online.delete(id);
  }

  async function release({ id, generation }: Generation, date: number): Promise<void> {
    forget({ id, generation });
    await query(
      `UPDATE parlor.identities SET node = NULL, seen_at = $3 WHERE id = $1 AND generation = $2
       RETURNING ${UNSYNCED}`,
      ...[id, generation, date],
    );
  }

  return {
    async claimName({ id, name, lang, views, tokenHash }, { address, date }) {
      const [{ hold }] = await query<{ hold: "online" | "seated" | "registered" | null }>(
        `SELECT ${UNSYNCED}, parlor.claim_name(ROW(
           $1, $2, $3, $4, $5::boolean, $6, NULL, 1, $7, $8, $9::float8
         )::parlor.identities) AS hold`,
        ...[id, nameKey(name), name, lang, views, tokenHash, address, node, date],
      );
      if (hold) return hold;
      online.set(id, { id, generation: 1, address });
      return { id, name, lang, views, registered: false, generation: 1 };
    },

    resume: (tokenHash, holder) =>
      takeOver(`token_hash = $1 AND ${UNSYNCED} IS NOT NULL`, tokenHash, holder),

    logIn: (id, tokenHash, holder) =>
      takeOver("id = $5 AND password_hash IS NOT NULL", tokenHash, holder, id),

    async findIdentity(key) {
      const [found] = await query<{ id: string; name: string; passwordHash: string | null }>(
        `SELECT id, name, password_hash AS "passwordHash" FROM parlor.identities WHERE key = $1`,
        key,
      );
      return found ?? null;
    },

    async setPassword(id, passwordHash) {
      await query(
        `WITH unrated AS (DELETE FROM parlor.ratings WHERE player = $1 AND $2::text IS NULL),
           forgotten AS (DELETE FROM parlor.histories WHERE player = $1 AND $2::text IS NULL)
         UPDATE parlor.identities SET password_hash = $2 WHERE id = $1`,
        ...[id, passwordHash],
      );
    },

    async setPreferences(id, { lang, views }) {
      await query(
        "UPDATE parlor.identities SET lang = $2, views = $3 WHERE id = $1",
        id,
        lang,
        views,
      );
    },

    release,

    async signOut({ id, generation }) {
      forget({ id, generation });
      await query(
        `WITH guest AS (
           DELETE FROM parlor.identities WHERE id = $1 AND generation = $2 AND password_hash IS NULL
         )
         UPDATE parlor.identities SET token_hash = NULL, node = NULL
         WHERE id = $1 AND generation = $2 AND password_hash IS NOT NULL`,
        ...[id, generation],
      );
    },

    rollCall: {
      get due(): boolean {
        return due;
      },
      async take(date) {
        due = false;
        const believed = [...online.values()];
        const rows = await query<Generation>(
          "SELECT id, generation FROM parlor.identities WHERE node = $1",
          node,
        );
        const stored = new Map(rows.map(({ id, generation }) => [id, generation]));
        const strays = rows.filter(({ id, generation }) =>
          online.get(id)?.generation !== generation
        );
        const replaced = believed.filter(({ id, generation }) => stored.get(id) !== generation);
        await Promise.all(strays.map((stray) => release(stray, date)));
        replaced.forEach(forget);
        return replaced;
      },
    },
  };
}
