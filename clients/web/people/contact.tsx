/** Reaching one player: a whisper, a challenge, or a block. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../protocol/limits.ts";
import { nameKey } from "../../../protocol/names.ts";
import { allPages } from "../../pages.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Field, LineInput, SelectField, submitted } from "../../ui/form.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { NewRoom } from "../lobby/new_room.tsx";
import { Form } from "../parts.tsx";
import { linkTo } from "../route.ts";

interface Props {
  readonly name: string;
  readonly onClose: () => void;
}

function Whispers({ name }: Pick<Props, "name">): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const [draft, setDraft] = useState("");
  useFetched(() => allPages((cursor) => client.request("news", { cursor })));
  const heard = client.news.flatMap((one) =>
    one.type === "whisper" && one.from === name ? one : []
  );
  useEffect(() => visit.read(heard), [heard.at(-1)?.item]);
  const sent = visit.sentWhispers.filter(({ to }) => to === name)
    .map(({ text, after }) => ({ from: client.identity!.name, text, item: after + 0.5 }));
  const lines = [...heard, ...sent].sort((a, b) => a.item - b.item);

  async function tell(): Promise<void> {
    await visit.tell(name, draft);
    setDraft("");
  }

  return (
    <Form action={t("people.whisper")} onSubmit={tell}>
      <div role="log" class="whispers">
        {lines.map(({ from, text }, index) => (
          <p key={index}>
            <b>
              <bdi>{from}</bdi>
            </b>{" "}
            <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <Field
        label={t("people.message", { name })}
        required
        autofocus
        autocomplete="off"
        maxLength={LIMITS.chatLength}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
    </Form>
  );
}

export function ContactDialog({ name, onClose }: Props): VNode {
  const { t, client, games, send, gameInfo } = useVisit();
  const [game, setGame] = useState<string | null>(null);
  const [preset, setPreset] = useState<string>();
  const blocks = useFetched(() => client.request("blocks")).value?.names;
  const blocked = blocks?.some((other) => nameKey(other) === nameKey(name));
  async function switchBlock(): Promise<void> {
    if (await send(blocked ? "unblock" : "block", { name })) onClose();
  }
  if (game !== null) {
    const info = gameInfo(game)!;
    return (
      <NewRoom info={info} rival={name} preset={preset} onPreset={setPreset} onClose={onClose} />
    );
  }
  const own = name === client.identity?.name;
  return (
    <Dialog title={name} onClose={onClose}>
      <div class="row spread">
        <a href={linkTo("history", name)} onClick={onClose}>{t("matches_of", { name })}</a>
        {!own && (
          <Button look="small" disabled={!blocks} onClick={switchBlock}>
            {t(blocked ? "people.unblock" : "people.block")}
          </Button>
        )}
      </div>
      {!own && <Whispers name={name} />}
      {!own && !client.state && (
        <Form
          action={t("people.challenge")}
          onSubmit={(field) => setGame(field("game"))}
        >
          <SelectField
            label={t("people.game")}
            name="game"
            choices={games.map(({ game, name }) => [game, name])}
          />
        </Form>
      )}
    </Dialog>
  );
}

/** For a player who is not in the list of those who are here. */
export function FindPlayer(): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  function find(event: SubmitEvent): void {
    const field = submitted(event);
    const name = field("player");
    visit.attempt(
      client.request("profile", { name }).then((found) => visit.showContact(found.name)),
    );
  }
  return (
    <form class="one-line" onSubmit={find}>
      <LineInput name="player" required label={t("people.by_name")} />
      <Button type="submit">{t("people.find")}</Button>
    </form>
  );
}
