import assert from "node:assert/strict";
import { playerIdOf } from "../../../actors/embedding/ids.ts";
import { systemClock } from "../../../actors/runtime/mod.ts";
import { UnknownOutcomeError } from "../../../actors/store.ts";
import { Pool } from "../../../server/store/postgres/database.ts";
import { openPostgresStore, type PostgresStore } from "../../../server/store/postgres/mod.ts";
import { migrate, MIGRATIONS } from "../../../server/store/postgres/schema.ts";
import { eventually, testPostgres, withPostgres } from "../cluster/servers.ts";
import { accounts, claim, finished, guest, moves, opening, play } from "./records.ts";
import { storeSuite } from "./store_suite.ts";
import { assertRoomAt } from "./suite_journal.ts";

let db: Awaited<ReturnType<typeof testPostgres>>;
let serial = 0;

// One server outlives all these tests, and so does the read of its log.
Deno.test.sanitizer({ ops: false });

if (withPostgres.path) {
  Deno.test.beforeAll(async () => void (db = await testPostgres()));
  Deno.test.afterAll(() => db[Symbol.asyncDispose]());
  storeSuite("PostgreSQL", {
    open: () => open(),
    reopen: (store) => store.close().then(() => open()).then(inherit),
    clean: async () => void await db.empty(),
  });
}

function open(leaseMs = 600_000) {
  return openPostgresStore(db.url, { node: `node${++serial}`, leaseMs, clock: systemClock });
}

async function inherit(store: PostgresStore) {
  await store.ownership.claimRooms((await store.ownership.orphans()).map(({ id }) => id));
  return store;
}

function test(name: string, body: (a: PostgresStore, b: PostgresStore) => Promise<void>) {
  withPostgres.test(`PostgreSQL: ${name}`, async () => {
    const stores = await Promise.all([open(), open()]);
    try {
      await body(stores[0], stores[1]);
    } finally {
      await Promise.all(stores.map((store) => store.close()));
      await db.empty();
    }
  });
}

/** Moves one of a node's times an hour back, which is several leases. */
function age({ membership }: PostgresStore, column: "seen_at" | "steady_since") {
  const update = `UPDATE parlor.nodes SET ${column} = now() - interval '1 hour' WHERE id = $node`;
  return db.query(update, { node: membership.node });
}

const BLOCKED = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'";

test("only a room's owner reads or writes it", async (a, b) => {
  await a.commit([opening("den")]);
  assert.deepEqual(await b.commit([moves("den", 0, 1), opening("other", "den")]), ["den", "other"]);
  assert.equal(await (await inherit(b)).openRoom("den"), null);
  await a.ownership.releaseRooms(["den"]);
  assert.deepEqual(await a.commit([moves("den", 0, 1)]), ["den"]);
  assert.deepEqual(await (await inherit(b)).commit([moves("den", 0, 2)]), []);
  assert.equal(await a.hasCommitted(moves("den", 0, 1)), false);
  await assertRoomAt(b, "den", 2);
});

test("a node that was taken for dead writes nothing, and its players are offline", async (a, b) => {
  await a.commit([opening("den")]);
  await Promise.all([guest(a, "ann"), guest(a, "bob"), a.ownership.claimLobby()]);
  assert.equal(await claim(b, "x", "ann"), "online");
  assert.equal(await b.ownership.claimLobby(), false);
  await Promise.all([age(a, "seen_at"), age(b, "steady_since")]);
  assert.deepEqual((await b.ownership.survey()).map(({ id }) => id), [b.membership.node]);

  assert.deepEqual(await a.commit([moves("den", 0, 1), opening("new")]), ["den", "new"]);
  assert.equal(await b.ownership.claimLobby(), true);
  await assertRoomAt(await inherit(b), "den", 0);
  assert.equal(typeof await claim(b, "x", "ann"), "object");

  assert.equal(await a.membership.renew(), false);
  await a.membership.join();
  assert.deepEqual(await a.ownedPlayers(), ["bob"]);
  assert.match((await a.claim("ann"))!.identity.name, /^ANN-\d+$/);
  assert.equal(await claim(b, "y", "bob"), "online");
});

test("when all leases have run out together, nobody is taken for dead", async (a, b) => {
  for (const store of [a, b]) {
    await Promise.all([age(store, "seen_at"), age(store, "steady_since")]);
  }
  assert.equal((await a.ownership.survey()).length, 2);
  assert.equal(await a.membership.renew(), true);
  assert.equal((await a.ownership.survey()).length, 2);
  await age(a, "steady_since");
  assert.equal((await a.ownership.survey()).length, 1);
});

test("a commit that was given up on cannot land after it was called lost", async (a) => {
  await a.commit([opening("den")]);
  const { node, epoch } = a.membership;
  await db.pool.transaction(async (query) => {
    await query("SELECT FROM parlor.rooms FOR UPDATE");
    const refused = assert.rejects(a.commit([moves("den", 0, 1)]), UnknownOutcomeError);
    const { pid } = await eventually(async () => (await db.query(BLOCKED))[0]);
    await db.query("SELECT pg_terminate_backend($pid)", { pid });
    await refused;
  });
  assert.equal(await a.hasCommitted(moves("den", 0, 1)), false);

  const late = JSON.stringify([{ room: "den", after_seq: 0, seq: 1, entries: "[{}]" }]);
  const commit = "SELECT parlor.commit_batches($node, $epoch, $late::text::jsonb) AS room";
  assert.deepEqual(await db.query(commit, { node, epoch, late }), [{ room: "den" }]);
  assert.deepEqual(await a.commit([moves("den", 0, 1)]), []);
});

test("a new epoch waits for the commit that is under way", async (a) => {
  const { node, epoch } = a.membership;
  const { next } = await db.pool.transaction(async (query) => {
    await query("SELECT parlor.commit_batches($node, $epoch, '[]')", { node, epoch });
    assert.equal(await a.membership.renew(), true);
    const next = a.membership.nextEpoch();
    await eventually(async () => (await db.query(BLOCKED))[0]);
    return { next };
  });
  await next;
});

test("matches of one player that end on two nodes at once are each rated", async (a, b) => {
  await accounts(a, "ann", "bob");
  for (let round = 0; round < 10; round++) {
    await Promise.all(
      [a, b].map((store, index) =>
        play(store, finished(`${round}/${index}`, { room: `r${index}` }))
      ),
    );
  }
  const [{ matches, wins }] = await b.ratings("ann");
  assert.deepEqual([matches, wins], [20, 20]);
});

test("of two nodes that claim a name at once, one gets it", async (a, b) => {
  for (let round = 0; round < 20; round++) {
    const name = `name${round}`;
    const claims = await Promise.all([claim(a, `a${round}`, name), claim(b, `b${round}`, name)]);
    assert.equal(claims.filter((outcome) => outcome === "online").length, 1);
  }
});

test("a sign-in takes a player from its node, and a claim or a release does not", async (a, b) => {
  await Promise.all([guest(a, "ann"), guest(a, "bob")]);
  assert.equal((await b.claim("ann"))?.owner, a.membership.node);
  const taken = await b.takeOver("ann", "t-ann", { replaces: true }, 0);
  assert.equal(taken?.previousNode, a.membership.node);
  await Promise.all([a.release("ann", 0), a.release("bob", 0)]);
  assert.equal(await claim(b, "x", "ann"), "online");
  assert.equal(typeof await claim(b, "x", "bob"), "object");
});

test("text that PostgreSQL cannot hold breaks nothing", async (a) => {
  const entries = [{ type: "action" as const, at: 0, seat: 0, action: "\0 \ud800 \\u0000 '" }];
  await a.commit([opening("den")]);
  assert.deepEqual(await a.commit([{ room: "den", seq: 1, entries }]), []);
  assert.deepEqual((await a.openRoom("den"))?.entries, entries);
  assert.equal(await a.findIdentity("a\0\ud800"), null);
  assert.equal(await a.match("\0"), null);
  assert.equal((await a.ownership.owners(["\0", 'a","b\\'])).size, 1);
});

test("logical replication can name the rows of every table", async () => {
  const unnamed = await db.query(
    `SELECT relname FROM pg_class WHERE relnamespace = 'parlor'::regnamespace AND relkind = 'r'
     AND relreplident <> 'f' AND oid NOT IN (SELECT indrelid FROM pg_index WHERE indisprimary)`,
  );
  assert.deepEqual(unnamed, []);
});

test("a node of format 1 that wakes after the upgrade cannot join", async () => {
  const join = `INSERT INTO parlor.nodes (id, epoch, started_at, lease)
    VALUES ('old', 1, now(), '5 s') ON CONFLICT (id) DO UPDATE SET seen_at = now()`;
  await assert.rejects(db.query(join), /"format".*not-null/);
});

withPostgres.test("PostgreSQL: owning the schema is enough, with no right to make one", async () => {
  await db.query(
    `CREATE ROLE tenant LOGIN PASSWORD 'tenant'; CREATE SCHEMA parlor AUTHORIZATION tenant`,
  );
  const url = Object.assign(new URL(db.url), { username: "tenant", password: "tenant" }).href;
  const store = await openPostgresStore(url, { node: "one", leaseMs: 600_000, clock: systemClock });
  assert.deepEqual(await store.commit([opening("den")]), []);
  await store.close();
  await db.empty();
});

Deno.test("a certificate file that is missing is named", () => {
  const url = "postgres://parlor@127.0.0.1/parlor?sslrootcert=no/such.pem";
  assert.throws(() => new Pool(url, { connections: 1, timeoutMs: 0 }), /Cannot read.*no\/such.pem/);
});

test("each step of a migration runs once, and a newer format is refused", async (a, b) => {
  const steps = [...MIGRATIONS, "CREATE TABLE parlor.added AS SELECT pg_sleep(0.1)::text"];
  await assert.rejects(migrate(db.pool, steps), /An older Parlor is still using/);
  await Promise.all([a.close(), b.close()]);
  await Promise.all([1, 2, 3].map(async () => {
    await using pool = new Pool(db.url, { connections: 1, timeoutMs: 0 });
    await migrate(pool, steps);
  }));
  assert.deepEqual(await db.query("TABLE parlor.format"), [{ version: steps.length }]);
  await assert.rejects(open(), /written by a newer Parlor/);
});

withPostgres.test("PostgreSQL: an upgrade makes the older names known to look-alikes", async () => {
  await db.query(`CREATE SCHEMA parlor; CREATE TABLE parlor.format AS SELECT 1 version;
    ${MIGRATIONS[0]};
    INSERT INTO parlor.identities (id, key, name, lang, views, password_hash, generation, seen_at)
    VALUES ('ann', 'ann', 'ANN', 'en', false, 'p-ann', 1, 0)`);
  const store = await open();
  try {
    assert.deepEqual(await claim(store, "x", "\u0410NN"), { looksLike: "ANN" });
  } finally {
    await store.close();
    await db.empty();
  }
});

withPostgres.test("PostgreSQL: an upgrade ties a ban by name to the app's user", async () => {
  const player = playerIdOf("3");
  await db.query(`CREATE SCHEMA parlor; CREATE TABLE parlor.format AS SELECT 2 version;
    ${MIGRATIONS[0]}; ${MIGRATIONS[1]};
    INSERT INTO parlor.identities (id, key, name, lang, views, password_hash, generation, seen_at)
    VALUES ('${player}', 'ann', 'Ann', 'en', false, '!', 1, 0);
    INSERT INTO parlor.sanctions (id, record) VALUES ('b', '{"id":"b","name":"ANN"}')`);
  const store = await open();
  try {
    assert.deepEqual(await store.sanctions(), [{ id: "b", name: "ANN", player }]);
  } finally {
    await store.close();
    await db.empty();
  }
});
