/** The part of an upgrade that SQL cannot do alone. It follows the steps, in their transaction. */
import { isAppUser } from "../../actors/embedding/ids.ts";
import type { Named } from "../../actors/player/store.ts";
import type { Sanction } from "../../actors/store.ts";
import { nameKey } from "../../protocol/names.ts";
import { SET_SKELETONS, skeletons, WITHOUT_SKELETON } from "./look_alikes.ts";
import type { SqlValues } from "./sql.ts";

/** It yields statements and is given their rows, since only one of the databases is asynchronous. */
type Work<Value = void> = Generator<[statement: string, values?: SqlValues], Value, unknown[]>;

export function* upgradeRecords(fromFormat: number): Work {
  for (let players; (players = yield* rows<Named>(WITHOUT_SKELETON)).length > 0;) {
    yield [SET_SKELETONS, skeletons(players)];
  }
  if (fromFormat !== 2) return;
  yield* bindSanctions();
  yield* titleFixtures();
}

function* rows<Row>(statement: string, values?: SqlValues): Work<Row[]> {
  return (yield [statement, values]) as Row[];
}

/**
 * Ties a ban or mute by name to the app's user who has the name, unless they may have taken it from
 * its target. Format 2 gave a name to whoever came last, even to one whom it then refused, and
 * left its holder with `#` and their id.
 */
function* bindSanctions(): Work {
  const displaced = yield* rows("SELECT 1 FROM parlor.identities WHERE key = '#' || id LIMIT 1");
  for (const { record } of yield* rows<{ record: string }>("SELECT record FROM parlor.sanctions")) {
    const sanction: Sanction = JSON.parse(record);
    if (sanction.name === null) continue;
    const [holder] = yield* rows<{ id: string; latest: number | null }>(
      `SELECT id, (SELECT max(created_at) FROM parlor.tokens WHERE player = id) AS latest
       FROM parlor.identities WHERE key = $key AND generation > 0`,
      { key: nameKey(sanction.name) },
    );
    if (!holder || !isAppUser(holder.id)) continue;
    if (displaced.length > 0 && (holder.latest ?? 0) > sanction.createdAt) continue;
    yield ["UPDATE parlor.sanctions SET record = $bound WHERE id = $id", {
      id: sanction.id,
      bound: JSON.stringify({ ...sanction, player: holder.id }),
    }];
  }
}

/** Gives each open room of a tournament its title. The room's name has the tournament and the round. */
function* titleFixtures(): Work {
  const open = yield* rows<{ key: string; id: string; spec: string }>(
    `SELECT rooms.key, tournaments.id, spec FROM parlor.rooms
     JOIN parlor.tournaments ON tournaments.id = substr(rooms.key, 3, 8) WHERE rooms.key LIKE 't-%'`,
  );
  for (const { key, id, spec } of open) {
    const title = { tournament: JSON.parse(spec).name, round: Number(key.split("-")[2]) };
    const bare = `"fixture":{"tournament":"${id}",`;
    // As text, since a snapshot that cannot be read must not stop the upgrade.
    yield [
      "UPDATE parlor.rooms SET snapshot = replace(snapshot, $bare, $titled) WHERE key = $key",
      { key, bare, titled: `${bare}"title":${JSON.stringify(title)},` },
    ];
  }
}
