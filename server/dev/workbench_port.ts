import { Hono } from "hono";
import {
  type Workbench,
  type WorkbenchCommand,
  workbenchCommand,
} from "../../protocol/workbench.ts";
import { errorResponse } from "../admin/errors.ts";
import { knownHostsOnly, sameOriginOnly } from "../admin/guards.ts";
import { serveHttp } from "../admin/serve_http.ts";
import { type Asset, assetResponse } from "../pages/asset.ts";
import { PAGE_ROUTES } from "../pages/page.ts";
import type { PortListener } from "../transports/binding.ts";

/** A page that is so far behind is cut off, and connects again. */
const MAX_UNSENT_BYTES = 16 * 1024 * 1024;
/** The page shows all that is hidden, and asks for no token. */
const HOST = "127.0.0.1";

/** Serves the workbench's page, and keeps each open one current. */
export class WorkbenchPort implements AsyncDisposable {
  assets: ReadonlyMap<string, Asset> = new Map();
  readonly #server: PortListener;
  readonly #sockets = new Set<WebSocket>();
  #latest: string | null = null;

  constructor(port: number, obey: (command: WorkbenchCommand) => void) {
    const app = new Hono()
      .onError(errorResponse)
      .use(knownHostsOnly([]), sameOriginOnly)
      .get("/api/ws", ({ req }) => this.#accept(req.raw, obey))
      .on("GET", PAGE_ROUTES, (context) => {
        const asset = this.assets.get(context.req.path);
        return asset ? assetResponse(asset, context.req.raw) : context.notFound();
      });
    this.#server = serveHttp({ host: HOST, port, flag: "--dev-port" }, app.fetch);
  }

  get url(): string {
    return `http://${HOST}:${this.#server.port}/`;
  }

  publish(workbench: Workbench): void {
    this.#latest = JSON.stringify(workbench);
    for (const socket of this.#sockets) {
      if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.close();
      else if (socket.readyState === WebSocket.OPEN) socket.send(this.#latest);
    }
  }

  #accept(request: Request, obey: (command: WorkbenchCommand) => void): Response {
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.onopen = () => {
      this.#sockets.add(socket);
      if (this.#latest) socket.send(this.#latest);
    };
    socket.onclose = () => this.#sockets.delete(socket);
    socket.onmessage = ({ data }) => {
      try {
        obey(workbenchCommand.parse(JSON.parse(data)));
      } catch {
        socket.close(4000, "That is no command.");
      }
    };
    return response;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const socket of this.#sockets) socket.close();
    await this.#server.close();
  }
}
