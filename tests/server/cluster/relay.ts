import { connect, createServer, type Socket } from "node:net";

/** Stands between a node and one of the test's servers, to cut it off or lose its NATS messages. */
export async function relayTo(serverUrl: string) {
  const target = new URL(serverUrl);
  const sockets = new Set<Socket>();
  const faults = { lose: (_payload: string) => false, cut: false, lost: 0 };

  const server = createServer({ noDelay: true }, (node) => {
    if (faults.cut) return node.destroy();
    const far = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    for (const [socket, other] of [[node, far], [far, node]]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => sockets.delete(socket) && other.destroy());
    }
    far.pipe(node);
    if (target.protocol !== "nats:") return node.pipe(far);
    let unread = "";
    node.setEncoding("latin1").on("data", (text) => {
      unread += text;
      for (let end; (end = unread.indexOf("\r\n") + 2) > 1;) {
        const size = /^PUB \S+ (\d+)/.exec(unread)?.[1];
        const whole = size === undefined ? end : end + Number(size) + 2;
        if (unread.length < whole) return;
        if (size !== undefined && faults.lose(unread.slice(end, whole))) faults.lost++;
        else far.write(unread.slice(0, whole), "latin1");
        unread = unread.slice(whole);
      }
    });
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = new URL(serverUrl);
  url.port = String((server.address() as { port: number }).port);

  function cut(on: boolean) {
    faults.cut = on;
    for (const socket of on ? sockets : []) socket.destroy();
  }
  return {
    url: url.href,
    faults,
    cut,
    [Symbol.asyncDispose]() {
      cut(true);
      return new Promise<void>((resolve) => server.close(() => resolve()));
    },
  };
}
