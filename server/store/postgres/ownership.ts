/** Which nodes there are, and which of them owns each room and the lobby. */
import type { Query } from "./database.ts";
import type { Member } from "./membership.ts";

export interface RoomRow {
  readonly id: string;
  readonly key: string;
  readonly game: string;
  readonly version: number;
}

const ORPHANED = "node IS NULL AND key IS NOT NULL AND wake_ms IS NULL";

export class Ownership {
  constructor(private readonly query: Query, private readonly node: string) {}

  /**
   * Removes the nodes whose lease has run out, and returns the rest, oldest first. Only a node that
   * has itself been in touch for a whole lease removes any: after an outage every lease has run
   * out, and the others are given the time to renew theirs.
   */
  survey(): Promise<(Member & { readonly lobby: boolean })[]> {
    return this.query(
      `WITH dead AS (
         DELETE FROM parlor.nodes other WHERE seen_at + lease < now() AND EXISTS (
           SELECT FROM parlor.nodes me WHERE me.id = $node AND me.seen_at + me.lease / 2 > now()
             AND me.steady_since + other.lease < now()
         ) RETURNING id
       )
       SELECT ${MEMBER_COLUMNS}, id IN (SELECT lobby_node FROM parlor.cluster) IS TRUE AS lobby
       FROM parlor.nodes WHERE id NOT IN (SELECT id FROM dead) ORDER BY started_at, id`,
      { node: this.node },
    );
  }

  /** Every node, with how many rooms it owns. */
  census(): Promise<(Member & { readonly rooms: number })[]> {
    return this.query(
      `SELECT ${MEMBER_COLUMNS}, (SELECT count(*) FROM parlor.rooms WHERE node = nodes.id) AS rooms
       FROM parlor.nodes ORDER BY started_at, id`,
    );
  }

  /** The owners of those of the rooms that are open and awake, by key. The lobby's is under null. */
  async owners(keys: readonly string[]): Promise<Map<string | null, string | null>> {
    const rows = await this.query<{ key: string | null; node: string | null }>(
      `SELECT key, node FROM parlor.rooms WHERE key = ANY ($keys::text[]) AND wake_ms IS NULL
       UNION ALL SELECT NULL, lobby_node FROM parlor.cluster`,
      { keys },
    );
    return new Map(rows.map(({ key, node }) => [key, node]));
  }

  /** The rooms that are awake and have no owner. */
  orphans(): Promise<RoomRow[]> {
    return this.query(`SELECT id, key, game, version FROM parlor.rooms WHERE ${ORPHANED}`);
  }

  /** Takes those of the rooms that still have no owner. */
  async claimRooms(ids: readonly string[]): Promise<void> {
    await this.query(
      `UPDATE parlor.rooms SET node = $node WHERE id IN (
         SELECT id FROM parlor.rooms WHERE id = ANY ($ids::text[]) AND ${ORPHANED}
         FOR UPDATE SKIP LOCKED
       )`,
      { node: this.node, ids },
    );
  }

  async releaseRooms(keys: readonly string[]): Promise<void> {
    await this.query(
      "UPDATE parlor.rooms SET node = NULL WHERE node = $node AND key = ANY ($keys::text[])",
      { node: this.node, keys },
    );
  }

  /** Takes the lobby if it has no owner. Returns whether it is this node's. */
  async claimLobby(): Promise<boolean> {
    const claimed = await this.query(
      "UPDATE parlor.cluster SET lobby_node = $node WHERE coalesce(lobby_node, $node) = $node RETURNING 1",
      { node: this.node },
    );
    return claimed.length > 0;
  }

  async releaseLobby(): Promise<void> {
    await this.query(
      "UPDATE parlor.cluster SET lobby_node = NULL WHERE lobby_node = $node",
      { node: this.node },
    );
  }
}

const MEMBER_COLUMNS = `id, draining, linked,
  (extract(epoch FROM started_at) * 1000)::bigint AS "startedAt",
  (extract(epoch FROM seen_at) * 1000)::bigint AS "lastSeenAt"`;
