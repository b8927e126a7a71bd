import { LIMITS } from "../../protocol/limits.ts";
import { wrap } from "../../terminal/layout.ts";
import { ParlorError } from "../sdk/mod.ts";
import type { Shell } from "./screen.ts";

const { passwordMinLength: min, passwordMaxLength: max } = LIMITS;

/** Makes the guest's name an account. The password is typed unseen, and so twice. */
export function askToRegister(shell: Shell): void {
  const { client, t } = shell;
  const help = (columns: number): string[] => wrap(t("ui.register_help", { min, max }), columns);
  const refuse = (why: string): Promise<never> =>
    Promise.reject(new ParlorError("bad_request", t(why, { min, max })));

  function confirm(password: string, again: string): Promise<unknown> {
    if (again === password) {
      return client.request("register", { password }).then(() => shell.log([t("ui.registered")]));
    }
    askToRegister(shell);
    return refuse("ui.passwords_differ");
  }

  shell.ask({
    label: "ui.new_password",
    secret: true,
    help,
    submit(password) {
      const { length } = [...password];
      if (length < min || length > max) return refuse("bad_password");
      const submit = (again: string): Promise<unknown> => confirm(password, again);
      shell.ask({ label: "ui.password_again", secret: true, once: true, help, submit });
    },
  });
}
