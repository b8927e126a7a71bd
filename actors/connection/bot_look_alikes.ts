import unhomoglyph from "unhomoglyph";
import { isBotName } from "../../protocol/names.ts";

/** Whether a name looks like a bot's, by Unicode's table of confusables. There, 1 is `l` and 0 is `O`. */
export function passesForBot(name: string): boolean {
  const shape = unhomoglyph(name.normalize("NFKD").replace(/\p{M}|\p{DI}/gu, ""))
    .replaceAll("\u2800", " ").trim();
  return isBotName(shape.replace(/(?<= )[\dlO]+$/, "1")) || isBotName(name);
}
