import { render } from "preact";
import type { Workbench, WorkbenchCommand } from "../../protocol/workbench.ts";
import { restoreTheme } from "../ui/theme.ts";
import { App } from "./app.tsx";

const RETRY_MS = 500;

let shown: Workbench | null = null;

function connect(): void {
  const socket = new WebSocket(`ws://${location.host}/api/ws`);
  const send = (command: WorkbenchCommand): void => socket.send(JSON.stringify(command));
  const draw = (online: boolean): void =>
    render(shown && <App {...{ shown, online, send }} />, document.getElementById("app")!);
  socket.onmessage = ({ data }) => {
    const next: Workbench = JSON.parse(data);
    // The match is the server's, so nothing is lost.
    if (shown && shown.build !== next.build) return location.reload();
    shown = next;
    draw(true);
  };
  socket.onclose = () => {
    draw(false);
    setTimeout(connect, RETRY_MS);
  };
}

restoreTheme();
connect();
