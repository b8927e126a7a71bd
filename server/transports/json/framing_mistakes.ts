/** How a first program fails to frame its JSON, to which the answer would otherwise be silence. */
import { type Refusal, refuse } from "../../../protocol/errors.ts";

const OPENING_BRACE = 0x7b;
const TAB = 0x09;

/** Java's `writeUTF` puts two bytes of length first. */
export function hasLengthPrefix(bytes: Uint8Array): boolean {
  return bytes[0] < TAB && bytes[2] === OPENING_BRACE;
}

/** What is wrong with a line that has stayed unfinished. Null if more of it may be on its way. */
export function whyUnended(bytes: Uint8Array): Refusal | null {
  if (hasLengthPrefix(bytes)) return refuse("bad_request", "length_prefix");
  // Several may have run together, or a backslash and an n may stand for the line end.
  const [first] = new TextDecoder().decode(bytes).split(/(?<=\})(?:\s*\{|[\\/][nr]|\0)/);
  try {
    JSON.parse(first);
    return refuse("bad_request", "no_line_end");
  } catch {
    return null;
  }
}
