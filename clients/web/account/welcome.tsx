import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { nameKey } from "../../../protocol/names.ts";
import type { ParlorError } from "../../sdk/mod.ts";
import { Emblem } from "../../ui/board.tsx";
import { gameFiles } from "../../ui/board_loader.ts";
import { Button } from "../../ui/button.tsx";
import { Field, type Fields, InlineField } from "../../ui/form.tsx";
import { site } from "../../ui/site.ts";
import { signInLink } from "../app_token.ts";
import { useFetched, useVisit } from "../hooks.ts";
import { knownPlayers, setStaying } from "../memory.ts";
import { Form, PasswordField } from "../parts.tsx";
import { namesRoom } from "../route.ts";
import { InvitedTo, usePreview } from "../terms/invited_to.tsx";

/** An earlier one comes back by typing its name. */
const PLAYERS_OFFERED = 3;

/** Asks for a name, or for an account's name and password. */
export function Welcome(): VNode {
  const visit = useVisit();
  const { t, client, navigation: { route }, language: lang } = visit;
  const [wantsLogin, setLoggingIn] = useState(false);
  const accountsOnly = useFetched(() => client.request("access")).value?.access === "accounts";
  const loggingIn = wantsLogin || accountsOnly;
  const [{ ofApp }, link] = [site(), signInLink()];
  const nameInput = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => nameInput.current?.focus(), [loggingIn]);
  const invited = namesRoom(route);
  const preview = usePreview(invited ? route.subject : null);
  const sits = route.page === "room" && (preview?.room.open !== false || preview.room.screen);
  const sitting = preview?.room.open === false ? "screen.line_up" : "take_seat";
  const guestAction = !invited || preview === null ? "come_in" : sits ? sitting : "watch";
  const seated = knownPlayers().find(({ name }) =>
    preview?.room.seated.some((one) => one.name === name)
  );
  // Each scan of the code opens a new tab, which would otherwise not know its guest.
  const atParty = !!preview?.room.screen && !loggingIn && matchMedia("(pointer: coarse)").matches;
  const note = !invited ? "tagline" : preview === null ? "terms.gone" : "invited_to";

  /** A name that this browser has played under is that player again. */
  async function comeIn(name: string): Promise<unknown> {
    const known = knownPlayers().find((player) => nameKey(player.name) === nameKey(name));
    try {
      if (known) return await client.request("resume", { token: known.token });
    } catch (error) {
      if ((error as ParlorError).code !== "bad_credentials") throw error;
    }
    return client.request("hello", { name, lang });
  }

  async function signIn(field: Fields): Promise<void> {
    const [name, stays] = [field("name"), field("stay") !== ""];
    if (loggingIn) await client.request("login", { name, password: field("password"), lang });
    else await comeIn(name);
    // A guest who chose to stay before would lose their only way back.
    if (stays || loggingIn) setStaying(client.identity!, stays);
  }

  return (
    <div class="welcome">
      <div class="welcome-table">
        <div class="welcome-games">
          {[...gameFiles().keys()].slice(0, 5).map((game) => <Emblem key={game} game={game} />)}
        </div>
        <h1>{t(guestAction === sitting && !seated ? "invited" : "welcome")}</h1>
        {preview
          ? <InvitedTo {...preview} own={!!seated} />
          : (invited || !accountsOnly && !ofApp) && (
            <p role="status">{t(note, { room: route.subject })}</p>
          )}
      </div>
      <div class="stack welcome-form">
        {seated && (
          <Button look="primary" onClick={() => visit.resume(seated.token)}>
            {t("continue_as", { name: seated.name })}
          </Button>
        )}
        {ofApp && <p>{t("app_users_only")}</p>}
        {link && <a class="button primary" href={link}>{t("through_site")}</a>}
        {!ofApp && (
          <Form
            key={loggingIn}
            action={t(loggingIn ? "log_in" : guestAction)}
            onSubmit={(field) => visit.arrive(signIn(field))}
          >
            <Field
              label={t("your_name")}
              ref={nameInput}
              name="name"
              required
              autocomplete="username"
              spellcheck={false}
            />
            {loggingIn && <PasswordField label={t("password")} />}
            <InlineField
              key={atParty}
              type="checkbox"
              name="stay"
              label={t("stay")}
              defaultChecked={atParty}
            />
          </Form>
        )}
        {knownPlayers().filter(({ token }) => token !== seated?.token).slice(0, PLAYERS_OFFERED)
          .map(({ name, token }) => (
            <Button
              key={token}
              onClick={() => visit.resume(token)}
            >
              {t("continue_as", { name })}
            </Button>
          ))}
        {accountsOnly ? <p class="muted small">{t("accounts_only")}</p> : !ofApp && (
          <Button
            look="quiet"
            onClick={() => setLoggingIn(!loggingIn)}
          >
            {t(loggingIn ? "as_guest" : "have_account")}
          </Button>
        )}
      </div>
    </div>
  );
}
