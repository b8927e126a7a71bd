import type { TLSSocket } from "node:tls";

interface Handle {
  readStart(): number;
  readStop(): number;
}

/**
 * When a TLS stream is paused or full, Deno goes on reading the TCP connection beneath it, and keeps
 * all that comes. This makes that one stop and start along with it, so the sender is held back.
 */
export function passOnPressure(stream: TLSSocket): void {
  const tls = (stream as { _handle?: Handle & { _parent?: Handle } })._handle;
  const tcp = tls?._parent;
  if (!tcp) return;
  const { readStart, readStop } = tls;
  tls.readStop = () => {
    tcp.readStop();
    return readStop.call(tls);
  };
  tls.readStart = () => {
    // This comes first, since what TLS has kept may fill the stream and stop both again at once.
    tcp.readStart();
    return readStart.call(tls);
  };
}
