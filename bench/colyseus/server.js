/** Colyseus at its fastest: no schema state, no timers, nothing saved, one broadcast a move. */
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { PlainGame } from "../duels/plain_game.ts";

const A_DAY_MS = 86_400_000;

class Duel extends Room {
  maxClients = 2;

  onCreate() {
    // With neither patches nor a simulation, a room would tick its clock 60 times a second.
    this.setSimulationInterval(() => {}, A_DAY_MS);
    this.patchRate = null;
    const game = new PlainGame(this.roomId);
    this.onMessage("act", (client, action) => {
      const update = game.play(client.userData, action);
      if (update) this.broadcast("update", update);
      else client.send("error");
    });
  }

  onJoin(client) {
    client.userData = this.clients.length - 1;
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("duel", Duel);
await server.listen(0, "127.0.0.1");
console.log(JSON.stringify({ port: transport.server.address().port }));
