/** The two ways to reach a server, behind one small interface. */

/** What a link reports to. No call comes before the connector has returned, or after `close`. */
export interface LinkHandlers {
  /** The link is ready to send. */
  opened(): void;
  /** One line or WebSocket message. */
  message(text: string): void;
  /** The link is gone, or never came about, perhaps since the page's origin was refused. */
  closed(why?: "origin_refused"): void;
}

/** One connection to a server. */
export interface Link {
  /** Sends one line or WebSocket message. */
  send(text: string): void;
  /** Closes the connection, or gives up making it. */
  close(): void;
}

/** Opens a link. Tests put a fake one in its place. */
export type Connector = (url: URL, handlers: LinkHandlers) => Link;

/** Far above the largest state, and low enough that a stranger's stream cannot fill the memory. */
const MAX_LINE_LENGTH = 16 * 1024 * 1024;

export function connectorFor(
  url: URL,
  links: Record<"tcp" | "webSocket", Connector> = { tcp: tcpLink, webSocket: webSocketLink },
): Connector {
  if (url.protocol === "ws:" || url.protocol === "wss:") return links.webSocket;
  if (url.protocol === "tcp:" && url.port !== "") return links.tcp;
  throw new TypeError(
    `Cannot connect to "${url}": expected tcp://host:port, ws://host:port/ws or wss://host/ws`,
  );
}

export function webSocketLink(url: URL, handlers: LinkHandlers, Socket = WebSocket): Link {
  const socket = new Socket(url);
  const abort = new AbortController();
  socket.onopen = () => {
    socket.onclose = () => handlers.closed();
    handlers.opened();
  };
  socket.onmessage = ({ data }) => handlers.message(String(data));
  socket.onerror = () => {};
  socket.onclose = async () => {
    const refused = await isOriginRefused(url, abort.signal);
    if (!abort.signal.aborted) handlers.closed(refused ? "origin_refused" : undefined);
  };
  return {
    send: (text) => socket.send(text),
    close() {
      abort.abort();
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** A browser tells a page nothing of why a WebSocket failed, so the page asks over HTTP. */
async function isOriginRefused(url: URL, signal: AbortSignal): Promise<boolean> {
  if (globalThis.location === undefined) return false;
  // With POST, a page names its origin even to its own server.
  const answer = await fetch(url.href.replace(/^ws/, "http"), { method: "POST", signal })
    .then((response) => response.json()).catch(() => null);
  return answer?.code === "origin_refused";
}

/** Takes text as it comes, and passes on each whole line. False once a line is too long. */
export function lineReader(onLine: (line: string) => void): (text: string) => boolean {
  let unended = "";
  return (text) => {
    const lines = text.split("\n");
    lines[0] = unended + lines[0];
    unended = lines.pop()!;
    for (const line of lines) onLine(line);
    return unended.length <= MAX_LINE_LENGTH;
  };
}

function tcpLink(url: URL, handlers: LinkHandlers): Link {
  const abort = new AbortController();
  const encoder = new TextEncoder();
  let connection: Deno.TcpConn | undefined;
  let unsent = "";
  let writing = false;

  async function read(): Promise<void> {
    const hostname = url.hostname.replace(/^\[|\]$/g, "");
    connection = await Deno.connect({ hostname, port: Number(url.port), signal: abort.signal });
    if (abort.signal.aborted) return connection.close();
    connection.setNoDelay(true);
    handlers.opened();
    const decoder = new TextDecoder();
    const buffer = new Uint8Array(16_384);
    const take = lineReader((line) => abort.signal.aborted || handlers.message(line));
    for (;;) {
      const size = await connection.read(buffer);
      if (size === null || !take(decoder.decode(buffer.subarray(0, size), { stream: true }))) {
        return;
      }
    }
  }

  async function write(): Promise<void> {
    writing = true;
    while (unsent !== "") {
      let bytes = encoder.encode(unsent);
      unsent = "";
      while (bytes.length > 0) bytes = bytes.subarray(await connection!.write(bytes));
    }
    writing = false;
  }

  function close(): void {
    if (abort.signal.aborted) return;
    abort.abort();
    connection?.close();
  }

  function ended(): void {
    if (abort.signal.aborted) return;
    close();
    handlers.closed();
  }

  read().then(ended, (error) => {
    // Trying again cannot mend a missing permission.
    if (error instanceof Deno.errors.NotCapable) throw error;
    ended();
  });
  return {
    close,
    send(text) {
      unsent += `${text}\n`;
      // After a failed write the reader still gets the server's last words, and then the end.
      if (!writing) write().catch(() => {});
    },
  };
}
