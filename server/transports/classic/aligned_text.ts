import { Buffer } from "node:buffer";

/** It divides the size of the client's reads. */
const BLOCK_BYTES = 64;

/**
 * Lays out lines for a client that decodes each read alone. Writes run together when it falls
 * behind, so a read may end a whole buffer past the start of any write. Spaces at the ends of lines
 * therefore make the text a whole number of blocks, with no match of `whole` across two of them.
 */
export function alignedText(lines: readonly string[], whole: RegExp): string {
  let text = "";
  let bytes = 0;

  function add(line: string): void {
    const lead = text === "" ? "" : "\n";
    const spans = [...(lead + line).matchAll(whole)].map(({ 0: match, index, input }) => {
      const first = bytes + Buffer.byteLength(input.slice(0, index));
      return [first, first + Buffer.byteLength(match) - 1];
    });
    for (let spaces = 0; spaces < BLOCK_BYTES; spaces++) {
      const blockOf = (offset: number): number => Math.floor((offset + spaces) / BLOCK_BYTES);
      if (spans.some(([first, last]) => blockOf(first) !== blockOf(last))) continue;
      text += " ".repeat(spaces) + lead + line;
      bytes += spaces + Buffer.byteLength(lead + line);
      return;
    }
    // No shift suits all of a long line, but any line of one block can start a block.
    const letters = [...line];
    add(letters.splice(0, letters.length >> 1).join(""));
    add(letters.join(""));
  }

  lines.forEach(add);
  return `${text}${" ".repeat(BLOCK_BYTES - 1 - bytes % BLOCK_BYTES)}\n`;
}
