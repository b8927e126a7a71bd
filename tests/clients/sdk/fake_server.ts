// deno-lint-ignore-file no-explicit-any
import { Client, type ClientOptions, type LinkHandlers } from "../../../clients/sdk/mod.ts";
import { FakeClock } from "../../support/fake_clock.ts";

export function stateAt(seq: number, fields: object = {}): any {
  const room = { room: "den", game: "tictactoe", match: "m1", status: "playing" };
  return { ...room, seq, seat: 0, players: [], view: { seq }, ...fields };
}

/** A client whose server is played by the test, one message at a time. */
export function scripted(options: ClientOptions = {}) {
  const clock = new FakeClock();
  const links: { handlers: LinkHandlers; sent: any[]; closed: boolean }[] = [];
  const client = new Client("tcp://parlor.test:1", {
    clock,
    connector(_, handlers) {
      const link = { handlers, sent: [] as any[], closed: false };
      links.push(link);
      return { send: (text) => link.sent.push(JSON.parse(text)), close: () => link.closed = true };
    },
    ...options,
  });
  const link = () => links.at(-1)!;
  const sent = (type: string) => link().sent.filter((request) => request.type === type);
  const push = (message: object) => link().handlers.message(JSON.stringify(message));
  const ok = (type: string, fields = {}) =>
    push({ type: "ok", id: sent(type).at(-1).id, ...fields });
  const refuse = (type: string, code: string) =>
    push({ type: "error", id: sent(type).at(-1).id, code, message: `Refused: ${code}` });
  const accept = () => {
    link().handlers.opened();
    ok("ping");
  };
  const drop = () => link().handlers.closed();
  const redial = async () => {
    await clock.advance((client.status as any).delayMs);
    accept();
  };
  const resume = async (state: any, n?: number) => {
    await redial();
    if (state) push({ type: "state", state });
    ok("resume", { name: "Ana", token: "t", registered: false, room: state?.room, n });
  };
  return { client, clock, links, link, sent, push, ok, refuse, accept, drop, redial, resume };
}

/** The same, named and in a running match. */
export function seated(options: ClientOptions = {}, state = stateAt(5)) {
  const script = scripted(options);
  script.accept();
  script.client.request("hello", { name: "Ana" });
  script.ok("hello", { name: "Ana", token: "t" });
  script.push({ type: "state", state });
  return script;
}
