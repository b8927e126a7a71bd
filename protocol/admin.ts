/** What the admin API answers with. The `id` of a schema is its name in the OpenAPI document. */
import { z } from "zod";
import * as records from "./records.ts";

const date = z.int().describe("Milliseconds since 1970");
export const user = z.string().optional().describe("The app's id, if the player is an app's user");
const countsByName = z.record(z.string(), z.int());
const milliseconds = z.number().nullable().describe("Null if there was nothing to measure");

export const apiError = z.object({
  error: z.object({ code: z.string(), message: z.string() }),
}).meta({ id: "Error" });

/** What can be said both of one node and of the whole server. */
export const figures = z.object({
  connections: z.int(),
  connectionsByTransport: countsByName,
  actors: z.int(),
  deepestMailbox: z.int(),
  full: z.boolean().describe("New matches are refused, on at least one node"),
  memoryBytes: z.int().describe("Resident"),
  heapBytes: z.int(),
  rates: z.object({ moves: z.number(), refusals: z.number(), commits: z.number() })
    .describe("A second, over the last two seconds or less"),
  latency: z.object({
    moveP50Ms: milliseconds,
    moveP99Ms: milliseconds,
    commitP99Ms: milliseconds,
    loopLagMs: z.number().describe("The worst"),
  }).describe("Over the same time as the rates"),
  totals: z.object({
    moves: z.int(),
    restarts: z.int(),
    overflows: z.int().describe("Messages that met a full mailbox"),
    undelivered: z.int().describe("Messages for an actor that was gone"),
    refusals: countsByName.describe("By code"),
    droppedClients: countsByName.describe("By reason"),
  }).describe("Since the start"),
});

export const stats = z.object({
  date,
  players: z.int().describe("Who have a name and are connected"),
  rooms: z.int(),
  roomsByGame: z.record(
    z.string(),
    z.object({ waiting: z.int(), playing: z.int(), over: z.int() }),
  ),
  nodes: z.object({ total: z.int(), silent: z.int(), draining: z.int() })
    .describe("A silent node's figures are missing from the rest"),
  stuckResults: z.int().optional()
    .describe("If an app takes results: how many it has failed to take, up to 1,000"),
  ...figures.shape,
}).meta({ id: "Stats" });

export const node = z.object({
  node: z.string(),
  self: z.boolean().describe("It is the one that was asked"),
  draining: z.boolean(),
  startedAt: date,
  lastSeenAt: date,
  rooms: z.int().optional(),
  figures: figures.nullable().describe("Null if it did not answer"),
}).meta({ id: "Node" });

const suspended = z.string().optional().describe("Why the room cannot run, if it cannot");
const slowed = z.literal(true).optional().describe("It asks for more than its share of its node");

export const room = z.object({
  ...records.roomListing.shape,
  private: z.boolean(),
  openedAt: date,
  suspended,
  slowed,
}).meta({ id: "Room" });

export const placeEvent = z.object({
  at: z.number().describe("Milliseconds of play"),
  place: z.string(),
  seat: z.int(),
  what: z.enum(["asked", "queued", "granted", "refused", "lapsed", "released"]),
});

export const roomDetail = z.object({
  ...records.roomState.shape,
  players: z.array(records.seatedPlayer.extend({ user })).readonly(),
  revealed: z.boolean().describe("`view` and `lines` show what is hidden from spectators"),
  lines: z.array(z.string()).readonly().describe("The board as text"),
  spectators: z.array(z.string()).readonly(),
  chat: z.array(z.object({ from: z.string(), text: z.string(), date })).readonly(),
  now: z.number().describe("Milliseconds of play"),
  places: z.array(placeEvent).readonly().describe("The latest 500 events at the exclusive places"),
  placesBefore: z.int().describe("How many events came before those"),
  suspended,
  slowed,
}).meta({ id: "RoomDetail" });

export const roomPlaces = z.object({
  match: z.string().optional(),
  from: z.int().describe("How many events came before these"),
  items: z.array(placeEvent).describe("Up to 10,000 events"),
  total: z.int().describe("How many the match has had so far"),
});

export const standing = z.object({
  place: z.int(),
  name: z.string(),
  user,
  seat: z.int(),
  score: z.number().nullable().describe("Null in a game without scores"),
  won: z.boolean(),
  bot: records.botLevel.optional(),
});

const players = z.array(standing.pick({ seat: true, name: true, user: true, bot: true }))
  .readonly();

export const match = z.object({
  ...records.matchListing.shape,
  players,
  standings: z.array(standing).describe("Best first"),
}).meta({ id: "Match" });

export const delivery = z.object({
  ...match.pick({ match: true, room: true, game: true, endedAt: true }).shape,
  attempts: z.int().describe("How many have failed"),
  error: z.string().nullable().describe("Why the last one did"),
  nextAt: date.nullable().describe("When the next is due. Null is at once"),
}).meta({ id: "Delivery" });

export const frame = z.object({
  ...records.replayFrame.shape,
  players,
  seed: z.string(),
  view: z.unknown().describe("A spectator's, with nothing hidden"),
  lines: z.array(z.string()).readonly().optional().describe("The board as text"),
}).meta({ id: "Frame" });

export const player = z.object({
  name: z.string(),
  user,
  registered: z.boolean(),
  connected: z.boolean().describe("False while only its seat is held"),
  room: z.string().nullable(),
  fixture: records.roomListing.shape.fixture,
  transport: z.string(),
  address: z.string().describe("Its IP address"),
  actor: z.string().describe("Its actor's address"),
  since: date,
  muted: z.boolean(),
}).meta({ id: "Player" });

export const traceLine = z.object({
  direction: z.enum(["in", "out", "note"]).describe("A note tells of connecting and leaving"),
  text: z.string(),
  date,
  connection: z.string().optional().describe("Its actor's address"),
});

export const sanction = z.object({
  id: z.string(),
  kind: z.enum(["ban", "mute"]),
  name: z.string().nullable(),
  user: user.describe("It follows this user of the app, whatever their name"),
  player: z.string().optional()
    .describe("The same by Parlor's own id, for a user who had not signed in since an upgrade"),
  address: z.string().nullable(),
  reason: z.string(),
  createdAt: date,
  until: date.nullable().describe("Null is for ever"),
}).meta({ id: "Sanction" });

export const actor = z.object({
  address: z.string(),
  kind: z.string().describe("Such as `player`, `room` or `treasure_room`"),
  node: z.string(),
  parent: z.string().nullable().describe("Its supervisor; null is the node itself"),
  children: z.int(),
  mailbox: z.int().describe("Messages that wait"),
  processed: z.int().describe("Messages handled"),
  restarts: z.int(),
}).meta({ id: "Actor" });

export const actorKind = z.object({
  node: z.string(),
  kind: z.string(),
  count: z.int(),
  roots: z.int().describe("How many have no parent"),
  mailbox: z.int().describe("Messages that wait, in all"),
  deepestMailbox: z.int(),
  processed: z.int().describe("By those that are alive"),
  restarts: z.int().describe("Of those that are alive"),
}).meta({ id: "ActorKind" });

export const auditEntry = z.object({
  date,
  action: z.string(),
  target: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
  from: z.string().describe("The operator's address"),
}).meta({ id: "AuditEntry" });

export type ApiErrorBody = z.infer<typeof apiError>;
export type Figures = z.infer<typeof figures>;
export type Stats = z.infer<typeof stats>;
export type Node = z.infer<typeof node>;
export type ListedRoom = z.infer<typeof room>;
export type PlaceEvent = z.infer<typeof placeEvent>;
export type RoomDetail = z.infer<typeof roomDetail>;
export type RoomPlaces = z.infer<typeof roomPlaces>;
export type Standing = z.infer<typeof standing>;
export type Match = z.infer<typeof match>;
export type Delivery = z.infer<typeof delivery>;
export type Frame = z.infer<typeof frame>;
export type Player = z.infer<typeof player>;
export type TraceLine = z.infer<typeof traceLine>;
export type Sanction = z.infer<typeof sanction>;
export type Actor = z.infer<typeof actor>;
export type ActorKind = z.infer<typeof actorKind>;
export type AuditEntry = z.infer<typeof auditEntry>;
