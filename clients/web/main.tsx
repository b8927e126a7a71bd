import { render } from "preact";
import { App } from "./app.tsx";
import { chosenTheme } from "./memory.ts";
import { Visit } from "./visit.ts";

const socketUrl = new URL("ws", location.href);
socketUrl.protocol = location.protocol === "https:" ? "wss:" : "ws:";
document.documentElement.dataset.theme = chosenTheme.get() ?? "";

const visit: Visit = new Visit(socketUrl, () => {
  render(<App visit={visit} />, document.getElementById("app")!);
});
