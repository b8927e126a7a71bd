/** Uses the library as this release typed it. It is checked, never run, and never edited. */
import * as parlor from "parlor";
import { Client, ParlorError, type Reply, type State } from "../../../clients/sdk/mod.ts";

const { z } = parlor;

export const game = parlor.defineGame({
  id: "count",
  version: 1,
  seats: { min: 2, max: 2 },
  options: z.object({ to: z.int().min(1).max(9).default(3) }),
  action: z.object({ by: z.int() }),
  setup: ({ options }) => ({ state: { left: options.to, turn: 0 } }),
  apply: (state, { by }, { seat }) =>
    by > 2
      ? parlor.refuse("any_code_of_its_own", "why", { by })
      : { state: { left: state.left - by, turn: 1 - seat } },
  view: (state) => state,
  legal: () => [{ by: 1 }],
  result: (state) => state.left > 0 ? null : { winners: [1 - state.turn], reason: "zero" },
  turn: (state) => state.turn,
  text: {
    draw: (view) => [String(view.left)],
    parse: (line) => ({ actions: [{ by: Number(line) }] }),
    format: ({ by }) => String(by),
  },
  strings: { en: { name: "Count", summary: "s", rules: "r", moves: "m" }, pt: {}, zh: {} },
});
export const checks: readonly parlor.GameCheck[] = parlor.gameSuite(game);
export const move: parlor.Move = { seat: 0, now: 0, random: null as unknown as parlor.Random };
export const viewer: parlor.Viewer = { seat: null, now: 0, over: false, reveal: false };

export async function serve(): Promise<number | undefined> {
  const options: parlor.ServerOptions = { port: "off", games: [game], classicDaraPort: 0 };
  const server: parlor.Server = await parlor.startServer(options);
  await server.stop();
  return server.ports.json;
}

export async function play(): Promise<string> {
  const client = new Client("tcp://127.0.0.1:2324", { lang: "pt", patches: {} });
  const hello: Reply<"hello"> = await client.request("hello", { name: "Ana" });
  const { seat }: { seat: number } = await client.request("create", { game: "tictactoe" });
  await client.request("bot");
  const own = client.game("tictactoe");
  const { view } = await own.until((state) => state.view?.turn === seat);
  await own.act({ type: "mark", row: view!.board.length - 1, col: 0 });
  client.on("state", (state: State | null) => state?.players.map(({ name }) => name));
  client.on("notice", ({ code }) => new ParlorError(code, "any words"));
  return hello.token + (await client.request("history")).items[0].result.reason;
}

export function act(): Promise<number> {
  type Message = { n: number; replyTo: parlor.Address<number> };
  const clock: parlor.Clock = { now: () => 0, date: () => 0, after: () => () => {}, nextTurn() {} };
  const system = new parlor.ActorSystem({ clock, node: "a", onCrash: (_at: string) => {} });
  const remote: parlor.Remote = {
    send: () => false,
    watch: () => false,
    unwatch() {},
    signalled() {},
  };
  system.remote = remote;
  const blueprint: parlor.Blueprint<Message | parlor.Signal> = {
    kind: "doubler",
    maxRestarts: 1,
    mailboxLimit: 8,
    create: (context) => ({
      receive(message) {
        if ("n" in message) system.send(message.replyTo, message.n * 2);
        else context.pipe(Promise.resolve(message));
      },
    }),
  };
  const doubler = system.spawn("a plain string", blueprint);
  const route: parlor.Route<Message> = system.route(doubler);
  route.offer({ n: 1, replyTo: "another" });
  return system.ask(doubler, (replyTo: parlor.Address<number>) => ({ n: 21, replyTo }), 1000);
}
