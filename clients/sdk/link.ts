/** The two ways to reach a server, behind one small interface. */

/** What a link reports to. No call comes before the connector has returned, or after `close`. */
export interface LinkHandlers {
  /** The link is ready to send. */
  opened(): void;
  /** One line or WebSocket message. */
  message(text: string): void;
  /** The link is gone, or never came about. */
  closed(): void;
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

export function connectorFor(url: URL): Connector {
  if (url.protocol === "ws:" || url.protocol === "wss:") return webSocketLink;
  if (url.protocol === "tcp:" && url.port !== "") return tcpLink;
  throw new TypeError(
    `Cannot connect to "${url}": expected tcp://host:port, ws://host:port/ws or wss://host/ws`,
  );
}

function webSocketLink(url: URL, handlers: LinkHandlers): Link {
  const socket = new WebSocket(url);
  socket.onopen = () => handlers.opened();
  socket.onmessage = ({ data }) => handlers.message(String(data));
  socket.onclose = () => handlers.closed();
  return {
    send: (text) => socket.send(text),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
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
    let unended = "";
    while (unended.length <= MAX_LINE_LENGTH) {
      const size = await connection.read(buffer);
      if (size === null) return;
      const lines = decoder.decode(buffer.subarray(0, size), { stream: true }).split("\n");
      lines[0] = unended + lines[0];
      unended = lines.pop()!;
      for (const line of lines) if (!abort.signal.aborted) handlers.message(line);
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
