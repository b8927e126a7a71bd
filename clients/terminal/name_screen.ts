import { wrap } from "../../terminal/layout.ts";
import { ignoreRefusal } from "../refusal.ts";
import type { Client, ParlorError } from "../sdk/mod.ts";
import { bind, type Binding, type Screen, type Shell, type Size } from "./screen.ts";

/** Returns to a name, and to its seat or to the room that it was watching. */
export async function resume(client: Client, token: string): Promise<void> {
  const { watched } = await client.request("resume", { token });
  // The room may have closed since, in which case the player stays in the lobby.
  if (watched) await client.request("watch", { room: watched }).catch(ignoreRefusal);
}

/** Asks who the player is. */
export class NameScreen implements Screen {
  /** The account whose password was last asked for, which may yet be typed as a name. */
  #tried?: string;

  constructor(private readonly shell: Shell) {}

  draw({ columns }: Size): string[] {
    const { t, paint } = this.shell;
    return wrap(`\n${paint("bold", t("ui.welcome"))}\n${t("ui.welcome_more")}\n`, columns);
  }

  bindings(): Binding[] {
    return [bind("enter", "type", () => this.ask()), bind("q", "quit", () => this.shell.quit())];
  }

  ask(): void {
    this.shell.ask({ label: "ui.name", submit: (line) => this.#submit(line) });
  }

  #submit(line: string): Promise<unknown> | void {
    const { client } = this.shell;
    const [, word = "", rest] = /^\s*(login|resume|authenticate)\s+(.+)$/i.exec(line) ?? [];
    if (word === "") return this.hello(line);
    if (word.toLowerCase() === "resume") return resume(client, rest.trim());
    if (word.toLowerCase() === "login") return this.#askPassword(rest);
    return client.request("authenticate", { token: rest.trim() });
  }

  /** Whoever gives an account's name is likely to type its password next, so that is asked for. */
  async hello(name: string): Promise<void> {
    const { client } = this.shell;
    try {
      await client.request("hello", { name, tried: this.#tried });
    } catch (error) {
      if ((error as ParlorError).code !== "name_taken") throw error;
      // With no key, it only tells an account from a guest.
      await client.request("ssh_login", { name })
        .catch(({ code }: ParlorError) => code === "bad_credentials" && this.#askPassword(name));
      throw error;
    }
  }

  #askPassword(name: string): void {
    this.#tried = name;
    this.shell.ask({
      label: "ui.password",
      secret: true,
      submit: (password) => this.shell.client.request("login", { name, password }),
    });
  }
}
