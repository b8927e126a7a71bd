import { bindError, type Binding, type PortListener } from "../transports/binding.ts";

export function serveHttp(binding: Binding, handle: Deno.ServeHandler<Deno.NetAddr>): PortListener {
  const { host: hostname, port, tls } = binding;
  // Aborting cuts every connection; a graceful shutdown would wait for a client that does not read.
  const closing = new AbortController();
  try {
    const listening = { hostname, port, ...tls, signal: closing.signal, onListen() {} };
    const server = Deno.serve(listening, handle);
    return {
      port: server.addr.port,
      close(): Promise<void> {
        closing.abort();
        return server.finished;
      },
    };
  } catch (error) {
    throw bindError(binding, error);
  }
}
