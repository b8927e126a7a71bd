/**
 * A typed command runs as a generator that yields whatever it has to wait for. That keeps a dialogue
 * of several steps in one function, with no promise that could outlive the connection.
 */
import type { ErrorMessage, Reply } from "../../../protocol/messages.ts";
import type { Command, RequestType } from "../../../protocol/requests.ts";

export type Wait =
  | { readonly for: "reply"; readonly command: Command }
  | { readonly for: "time"; readonly ms: number }
  | { readonly for: "line"; readonly secret: boolean };

export type Dialogue<Outcome = void> = Generator<Wait, Outcome, unknown>;

/** Ends a task with a message for the user. */
export class Refused extends Error {
  readonly code: string;

  constructor({ code, message }: Pick<ErrorMessage, "code" | "message">) {
    super(message);
    this.code = code;
  }
}

export function isRefused(error: unknown, ...codes: string[]): error is Refused {
  return error instanceof Refused && codes.includes(error.code);
}

/** Sends a command and waits for its `ok`. An error is thrown as {@link Refused}. */
export function* request<Type extends RequestType>(
  command: Command & { readonly type: Type },
): Dialogue<Reply<Type>> {
  return (yield { for: "reply", command }) as Reply<Type>;
}

export function* pause(ms: number): Dialogue {
  if (ms > 0) yield { for: "time", ms };
}

export function* nextLine({ secret }: { secret: boolean }): Dialogue<string> {
  return (yield { for: "line", secret }) as string;
}

/** For a step that is not worth a word if it fails. */
export function* unlessRefused(step: Dialogue<unknown>): Dialogue {
  try {
    yield* step;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
}
