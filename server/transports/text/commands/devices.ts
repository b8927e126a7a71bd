/** Where an account is signed in. */
import { normalizeLine } from "../../../../games/contract/text.ts";
import { deviceCells } from "../../../../terminal/news.ts";
import { type Dialogue, request } from "../dialogue.ts";
import type { Session } from "../session.ts";
import { showTable } from "./lists.ts";

export function* devices(session: Session, text: string): Dialogue {
  if (text === "") return yield* list(session);
  const [word, device] = normalizeLine(text).split(" ");
  if (word !== "end") throw session.misuse("devices");
  const { token } = yield* request({ type: "end_devices", device });
  if (token) renewed(session, token);
  else session.tell("device_ended");
}

export function renewed(session: Session, token: string): void {
  session.tell("devices_ended");
  session.advise("token", { token });
}

function* list(session: Session): Dialogue {
  const { items } = yield* request({ type: "devices" });
  showTable(session, "devices", items.map((item) => deviceCells(item, session.t("this_device"))));
  session.advise("advice.devices");
}
