/** Records one connection of a match that the real actors play on the fake clock. */
import assert from "node:assert/strict";
import type { Command, RequestType } from "../../protocol/requests.ts";
import type { JsonClient } from "../../tests/support/json_client.ts";
import type { TestParlor } from "../../tests/support/parlor.ts";

type Fields<Type extends RequestType> = Omit<Command<Type>, "type" | "id">;

/** Ana's connection is the one on record. Bo is her opponent. */
export type Person = "Ana" | "Bo";

export class Recording {
  readonly #clients: Record<Person, JsonClient>;
  readonly #actions = { Ana: 0, Bo: 0 };
  readonly #lines: string[] = [];
  #heard = 0;
  /** How many requests have been left out since the last line. */
  #leftOut = 0;
  /** Where the lines of the latest request begin. */
  #latest = 0;
  #leftOutBefore = 0;

  constructor(private readonly parlor: TestParlor) {
    this.#clients = { Ana: parlor.connect(), Bo: parlor.connect() };
  }

  get lines(): readonly string[] {
    return this.#lines;
  }

  get over(): boolean {
    return this.#clients.Ana.state.status === "over";
  }

  view<View>(person: Person): View {
    return this.#clients[person].state.view;
  }

  /** Sends a request that must succeed, or must be refused with the code `refusal`. */
  async send<Type extends RequestType>(
    person: Person,
    type: Type,
    fields: Fields<Type>,
    refusal?: string,
  ): Promise<void> {
    [this.#latest, this.#leftOutBefore] = [this.#lines.length, this.#leftOut];
    const answer = await this.#clients[person].request({ type, ...fields });
    assert.equal(answer.code, refusal, `${person}'s ${type} got ${JSON.stringify(answer)}`);
    if (person === "Ana") this.#write(`> ${JSON.stringify({ type, ...fields, id: answer.id })}`);
    else this.note(`Bo sends ${JSON.stringify({ type, ...fields })}`);
    this.#listen();
  }

  act(person: Person, action: unknown, refusal?: string): Promise<void> {
    return this.send(person, "act", { action, n: ++this.#actions[person] }, refusal);
  }

  /** Both take their names, Ana opens a room and Bo joins it. */
  async sitDown(room: Fields<"create">): Promise<void> {
    await this.send("Ana", "hello", { name: "Ana" });
    await this.send("Ana", "create", { ...room, room: "den" });
    await this.send("Bo", "hello", { name: "Bo" });
    await this.send("Bo", "join", { room: "den" });
  }

  async wait(ms: number): Promise<void> {
    this.note(`${ms} ms pass.`);
    await this.parlor.clock.advance(ms);
    this.#listen();
  }

  note(text: string): void {
    this.#write(`# ${text}`);
  }

  /** Takes the latest request, and all that it led to, off the record. */
  leaveOut(): void {
    this.#lines.length = this.#latest;
    this.#leftOut = this.#leftOutBefore + 1;
  }

  #listen(): void {
    const { messages } = this.#clients.Ana;
    while (this.#heard < messages.length) {
      this.#write(`< ${JSON.stringify(messages[this.#heard++])}`);
    }
  }

  #write(line: string): void {
    if (this.#leftOut > 0) this.#lines.push(`# Requests left out here: ${this.#leftOut}.`);
    this.#leftOut = 0;
    this.#lines.push(line);
  }
}
