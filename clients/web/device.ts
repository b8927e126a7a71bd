/** How this browser appears in an account's list of devices. */
import { slot } from "../ui/storage.ts";

const browserId = slot("localStorage", "device");

/** Each also claims to be some of those after it. */
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  macOS: /Mac/,
  Linux: /Linux/,
};

export function thisDevice(): { id: string; label: string } {
  const id = browserId.get() ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  browserId.set(id);
  const names = [BROWSERS, SYSTEMS].flatMap((kinds) =>
    Object.entries(kinds).find(([, sign]) => sign.test(navigator.userAgent))?.[0] ?? []
  );
  return { id, label: names.join(" · ") || "Web" };
}
