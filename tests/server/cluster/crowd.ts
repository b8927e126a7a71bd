// deno-lint-ignore-file no-explicit-any
/** Players who hunt treasure across nodes without a break, and the check of all they were told. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { applyEntry } from "../../../actors/room/stored/apply_entry.ts";
import { openedRoom } from "../../../actors/room/stored/state.ts";
import { BUILT_IN_GAMES } from "../../../games/built_in.ts";
import { isRefusal } from "../../../games/contract/game.ts";
import { eventsFor, viewOf } from "../../../games/engine/match.ts";
import type { JsonClient } from "../../support/json_client.ts";
import { eventually } from "./servers.ts";
import type { TestCluster, TestNode } from "./test_cluster.ts";

const GAME = BUILT_IN_GAMES.find(({ id }) => id === "treasure")!;
const SEATS = 4;
/** Four doors for four players, and more treasure than short visits can take. */
const OPTIONS = {
  seats: SEATS,
  size: 2,
  treasures: 0,
  rooms: "all",
  roomSize: 8,
  visitMs: 150,
  stepMs: 0,
  timeLimitMs: 3_600_000,
};
const STEPS = ["up", "down", "left", "right"].map((dir) => ({ type: "step", dir }));
const ACTIONS = [...STEPS, ...["enter", "enter", "wait", "exit"].map((type) => ({ type }))];
/** These say that the action was not played. */
const UNPLAYED = ["unavailable", "storage_unavailable", "paused", "busy"];
const GAP_MS = 20;

class Hunter {
  /** Each of its connections, the present one last. */
  readonly clients: JsonClient[];
  readonly acknowledged = new Map<number, unknown>();
  /** The code of each action that was refused at its first try. */
  readonly refused = new Map<number, string>();
  playing = true;
  #abandoned: JsonClient | null = null;
  #interrupt = () => {};

  constructor(
    readonly cluster: TestCluster,
    readonly room: string,
    readonly seat: number,
    public node: TestNode,
    client: JsonClient,
  ) {
    this.clients = [client];
  }

  get client() {
    return this.clients.at(-1)!;
  }

  /** Resumes elsewhere, and leaves the old connection open. */
  giveUp() {
    this.#abandoned = this.client;
    this.#interrupt();
  }

  async play() {
    for (let n = 1; this.playing; n++) {
      const action = ACTIONS[Math.floor(Math.random() * ACTIONS.length)];
      for (let tries = 1; this.playing; tries++) {
        const answer = await this.#ask({ type: "act", action, n });
        await sleep(GAP_MS);
        if (!answer) await this.#resume();
        if (!answer || answer.code === "timeout") continue;
        if (answer.type === "ok") this.acknowledged.set(n, action);
        else if (tries === 1) this.refused.set(n, answer.code);
        break;
      }
    }
  }

  /** Null if the connection is lost. An answer that never comes on an open one is a failure. */
  async #ask(request: any) {
    const { client } = this;
    if (this.#abandoned === client) return null;
    const interrupted = new Promise<null>((resolve) => this.#interrupt = () => resolve(null));
    const answer = client.request(request).catch((error) => {
      if (!client.closed) throw error;
      return null;
    });
    return await Promise.race([answer, interrupted]);
  }

  async #resume() {
    const { token } = this.clients[0];
    for (; this.playing; await sleep(GAP_MS)) {
      const { nodes } = this.cluster;
      const node = nodes[Math.floor(Math.random() * nodes.length)];
      const client = await node?.connect().catch(() => null);
      if (!client) continue;
      this.node = node;
      this.clients.push(client);
      const answer = await this.#ask({ type: "resume", token });
      if (answer?.type === "ok") {
        return assert.deepEqual([answer.room, answer.seat], [this.room, this.seat]);
      }
      assert.notEqual(answer?.code, "bad_credentials");
    }
  }
}

/** Opens a room on each node, with its players spread over all of them, and sets them going. */
export async function crowdOn(cluster: TestCluster) {
  const { nodes } = cluster;
  const hunters: Hunter[] = [];
  for (const index of nodes.keys()) {
    const room = `hunt${index}`;
    for (let seat = 0; seat < SEATS; seat++) {
      const node = nodes[(index + seat) % nodes.length];
      const client = await node.player(`p${index}-${seat}`);
      if (seat > 0) await client.ok("join", { room });
      else await client.ok("create", { game: GAME.id, room, options: OPTIONS });
      hunters.push(new Hunter(cluster, room, seat, node, client));
    }
  }
  let failure: unknown;
  const playing = hunters.map((hunter) => hunter.play().catch((error) => failure ??= error));

  /** Waits until every player has had some more actions acknowledged. */
  async function playsOn(actions = 3) {
    const before = hunters.map(({ acknowledged }) => acknowledged.size);
    await eventually(() =>
      failure || hunters.every((hunter, at) => hunter.acknowledged.size >= before[at] + actions)
    );
    if (failure) throw failure;
  }
  return {
    hunters,
    playsOn,
    /** How often actions were refused with this code. */
    refusals: (code: string) =>
      hunters.flatMap(({ refused }) => [...refused.values()]).filter((c) => c === code).length,
    async verify() {
      await playsOn();
      for (const [room, seated] of Map.groupBy(hunters, ({ room }) => room)) {
        await verifyRoom(cluster, room, seated);
      }
    },
    async [Symbol.asyncDispose]() {
      for (const hunter of hunters) {
        hunter.playing = false;
        hunter.giveUp();
      }
      await Promise.all(playing);
    },
  };
}

async function verifyRoom(cluster: TestCluster, room: string, hunters: Hunter[]) {
  // Copied before the journal is read, so that all of it must be there.
  const told = hunters.map(({ seat, clients, acknowledged, refused }) => ({
    seat,
    connections: clients.map(({ messages }) => [...messages]),
    acknowledged: [...acknowledged],
    refused: [...refused],
  }));
  const history = await replay(cluster, room);
  assertOneVisitorAtATime(history.flatMap(({ step }) => step?.events ?? []));

  for (const { seat, connections, acknowledged, refused } of told) {
    const own = history.filter(({ entry }) => entry.type === "action" && entry.seat === seat);
    const played = new Map(own.map(({ entry }) => [entry.n, entry.action]));
    assert.equal(played.size, own.length, "an action was played twice");
    for (const [n, action] of acknowledged) assert.deepEqual(played.get(n), action, `${n} is lost`);
    for (const [n, code] of refused) {
      assert.ok(!UNPLAYED.includes(code) || !played.has(n), `${n} got ${code}, and was played`);
    }
    for (const messages of connections) assertTrue(messages, seat, history);
  }
}

/** Each entry of a room's journal, with what the rules make of it. */
async function replay({ db }: TestCluster, room: string): Promise<any[]> {
  const runs = await db.query(
    `SELECT after_seq, entries, snapshot FROM parlor.runs JOIN parlor.rooms ON id = room
     WHERE key = $room ORDER BY last_seq`,
    { room },
  );
  let state = openedRoom(JSON.parse(runs[0].snapshot).spec);
  return runs.flatMap(({ after_seq, entries }) => {
    assert.equal(after_seq, state.seq);
    return JSON.parse(entries).map((entry: any) => {
      const next = applyEntry(GAME, state, entry);
      assert.ok(!isRefusal(next), `the rules refuse ${JSON.stringify(entry)}`);
      state = next.state;
      return { entry, ...next };
    });
  });
}

/** All that one connection got: each answer once, no update missed, and none that the journal lacks. */
function assertTrue(messages: any[], seat: number, history: any[]) {
  const ids = messages.flatMap(({ id }) => id ?? []);
  assert.equal(new Set(ids).size, ids.length, "a request was answered twice");
  let seq = 0;
  for (const { type, state, events, seq: updated } of messages) {
    if (type === "update") {
      assert.equal(updated, ++seq, "updates are out of order");
      const { step } = history[seq - 1];
      assert.deepEqual(events, JSON.parse(JSON.stringify(step ? eventsFor(step, seat) : [])));
    } else if (type === "state") {
      assert.ok(state.seq >= seq, `a state went back from ${seq} to ${state.seq}`);
      const { match } = history[(seq = state.seq) - 1].state;
      const view: any = match && viewOf(GAME, match, seat, match.now);
      assert.deepEqual(state.view?.players, view?.players);
    }
  }
}

function assertOneVisitorAtATime(events: any[]) {
  const visitors = new Map<string, number>();
  for (const { type, row, col, seat } of events) {
    const door = `${row},${col}`;
    if (type === "entered") assert.equal(visitors.get(door), undefined, `two are in ${door}`);
    if (type === "entered") visitors.set(door, seat);
    if (type === "exited") assert.ok(visitors.get(door) === seat && visitors.delete(door));
  }
  assert.ok(events.some(({ type }) => type === "entered"));
}
