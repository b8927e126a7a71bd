import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../protocol/limits.ts";
import { Icon } from "../ui/icon.tsx";
import { useVisit } from "./hooks.ts";
import { Panel } from "./parts.tsx";

/** Someone who has scrolled back further than this is reading, and is left there. */
const FOLLOWING_PX = 40;

/** The chat of a room, or without one that of the lobby. */
export function ChatPanel({ room }: { readonly room?: string }): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const lines = visit.chat.filter((line) => line.room === room);
  const [draft, setDraft] = useState("");
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current!.scrollTop = log.current!.scrollHeight;
  }, [lines.at(-1)]);

  async function say(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (draft.trim() === "") return;
    setDraft("");
    following.current = true;
    const said = await visit.attempt(client.request("say", { text: draft }));
    if (!said) setDraft((typedSince) => typedSince || draft);
  }

  return (
    <Panel title={t(room === undefined ? "lobby_chat" : "chat")}>
      <div
        ref={log}
        class="chat-log"
        role="log"
        aria-label={t("messages")}
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < FOLLOWING_PX;
        }}
      >
        {lines.length === 0 && <p class="muted">{t("no_chat")}</p>}
        {lines.map(({ key, from, text }) => (
          <p key={key} class={from === client.identity?.name ? "own" : undefined}>
            <b>
              <bdi>{from}</bdi>
            </b>{" "}
            <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <form class="one-line" onSubmit={say}>
        <input
          aria-label={t("say")}
          placeholder={t("say")}
          autocomplete="off"
          enterkeyhint="send"
          maxLength={LIMITS.chatLength}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" class="button" aria-label={t("send")}>
          <Icon name="send" />
        </button>
      </form>
    </Panel>
  );
}
