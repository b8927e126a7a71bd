import type { Match, MatchInput } from "../../games/engine/match.ts";

/** A long match's inputs as JSON text. As objects they would cost the collector pauses of their own. */
export class PackedInputs {
  length = 0;
  bytes = 0;
  readonly #slices: { readonly first: number; readonly text: string }[] = [];
  readonly #snapshots: { readonly played: number; readonly text: string }[] = [];
  #unpacked = { first: 0, inputs: [] as readonly MatchInput[] };

  add(inputs: readonly MatchInput[], snapshots: readonly Match[]): void {
    const text = JSON.stringify(inputs);
    this.#slices.push({ first: this.length, text });
    this.length += inputs.length;
    this.bytes += text.length;
    for (const match of snapshots) {
      const text = JSON.stringify(match);
      this.#snapshots.push({ played: match.inputs, text });
      this.bytes += text.length;
    }
  }

  snapshotBetween(after: number, before: number): Match | null {
    const last = this.#snapshots.findLast(({ played }) => after < played && played < before);
    return last ? JSON.parse(last.text) : null;
  }

  at(index: number): MatchInput {
    const known = this.#unpacked.inputs[index - this.#unpacked.first];
    if (known) return known;
    const { first, text } = this.#slices.findLast(({ first }) => first <= index)!;
    this.#unpacked = { first, inputs: JSON.parse(text) };
    return this.#unpacked.inputs[index - first];
  }
}
