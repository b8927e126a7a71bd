/**
 * Four floods at once against a benchmark's own server, each from its own loopback addresses.
 * It ends by itself, and until then reports its tally at each SIGUSR2.
 */
import { Buffer } from "node:buffer";
import type { ServerMessage } from "../../protocol/messages.ts";
import { Client } from "../kit/client.ts";
import { type Endpoint, Link } from "../kit/link.ts";
import { sleep } from "../kit/tasks.ts";
import type { Tally } from "../overload.ts";

const COMMAND_FLOODERS = 100;
/** Commands that a flooder keeps unanswered. */
const WINDOW = 500;
const LOGIN_FLOODERS = 200;
const DEAF_CLIENTS = 100;
/** Every 10 ms. */
const NEW_CONNECTIONS = 10;
/** A server that is slow to accept must not run this process out of descriptors. */
const MOST_OPEN = 4000;
const ADDRESSES_PER_FLOOD = 4;
const ACCOUNT = "victim";

const [port, webPort, lifeMs] = Deno.args.map(Number);
const tally: Tally = { refused: 0, unexplained: 0, closed: 0, closedUntold: 0, deafDropped: 0 };
let serial = 0;
let opened = 0;

function endpointOf(flood: number): Endpoint {
  return { port, from: `127.0.0.${10 * flood + ++serial % ADDRESSES_PER_FLOOD}` };
}

const hello = (): string => JSON.stringify({ type: "hello", id: 0, name: `flood${serial}` });

/** A client that reads all, and notes whether each refusal, and its own end, came with a reason. */
function listener(endpoint: Endpoint, answered: (link: Link) => void = () => {}): Link {
  const link = new Link(endpoint);
  opened++;
  let told = false;
  link.onMessage = (text) => {
    const message: ServerMessage | null = text.startsWith('{"type":"ok"') ? null : JSON.parse(text);
    const explains = message?.type === "error" || message?.type === "notice";
    told = explains && !!message.code && !!message.message;
    if (message?.type === "error") tally.refused++;
    if (explains && !told) tally.unexplained++;
    answered(link);
  };
  link.onClose = () => {
    tally.closed++;
    if (!told) tally.closedUntold++;
  };
  return link;
}

function floodCommands(overWebSocket: boolean): void {
  const endpoint = { ...endpointOf(1), ...overWebSocket && { port: webPort, path: "/ws" } };
  let answers = 0;
  const link = listener(endpoint, () => ++answers % (WINDOW / 2) === 0 && link.write(batch));
  const batch = Buffer.concat(Array(WINDOW / 2).fill(link.framing.encode('{"type":"who","id":1}')));
  link.write(Buffer.concat([link.framing.encode(hello()), batch, batch]));
}

function floodLogins(): void {
  const login = JSON.stringify({ type: "login", id: 1, name: ACCOUNT, password: "a wrong guess" });
  listener(endpointOf(2), (link) => link.send(login)).send(login);
}

function floodConnections(): void {
  if (opened - tally.closed >= MOST_OPEN) return;
  for (let count = 0; count < NEW_CONNECTIONS; count++) listener(endpointOf(3)).send(hello());
}

/** Asks for long answers, at a pace within the rate limit, and reads none. Another follows it. */
function neverRead(): void {
  const link = new Link(endpointOf(4));
  link.socket.pause();
  link.send(hello());
  const asking = setInterval(() => link.send('{"type":"games","id":1}'), 25);
  link.onClose = () => {
    clearInterval(asking);
    tally.deafDropped++;
    setTimeout(neverRead, 100);
  };
}

const victim = new Client({ port });
await victim.request("hello", { name: ACCOUNT });
await victim.request("register", { password: crypto.randomUUID() });

const report = (): void => console.log(JSON.stringify(tally));
Deno.addSignalListener("SIGUSR2", report);
for (let count = 0; count < COMMAND_FLOODERS; count++) floodCommands(count % 2 === 1);
for (let count = 0; count < LOGIN_FLOODERS; count++) floodLogins();
for (let count = 0; count < DEAF_CLIENTS; count++) neverRead();
setInterval(floodConnections, 10);
report();
await sleep(lifeMs);
Deno.exit();
