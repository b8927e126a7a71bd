import { render } from "preact";
import { restoreTheme } from "../ui/theme.ts";
import { App } from "./app.tsx";
import { prepareSound } from "./sound.ts";
import { Visit } from "./visit.ts";

const socketUrl = new URL("ws", location.href);
socketUrl.protocol = location.protocol === "https:" ? "wss:" : "ws:";
restoreTheme();
prepareSound();

const visit: Visit = new Visit(socketUrl, () => {
  render(<App visit={visit} />, document.getElementById("app")!);
});
