import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../protocol/limits.ts";
import type { ChatLine } from "../../protocol/records.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { LineInput } from "../ui/form.tsx";
import { Icon } from "../ui/icon.tsx";
import { useVisit } from "./hooks.ts";
import { readChat } from "./memory.ts";
import { Panel } from "./parts.tsx";
import { Person } from "./people/person.tsx";
import { playSound } from "./sound.ts";

/** Someone who has scrolled back further than this is reading, and is left there. */
const FOLLOWING_PX = 40;

/** The chat of a room, or without one that of the lobby. In a narrow window it is behind a button. */
export function ChatPanel({ room }: { readonly room?: string }): VNode {
  const { t, client, lobbyChat } = useVisit();
  const lines = room === undefined ? lobbyChat : client.chat;
  const [open, setOpen] = useState(false);
  const heard = lines.filter(({ from }) => from !== client.identity?.name);
  const latest = heard.at(-1)?.line ?? 0;
  const [, readLine, readIn] = /^(\d+) (.*)/.exec(readChat.get() ?? "") ?? [];
  const read = useRef(room === undefined ? latest : readIn === room ? Number(readLine) : 0);
  if (open && room !== undefined) readChat.set(`${latest} ${room}`);
  if (open) read.current = latest;
  const unread = heard.filter(({ line }) => line > read.current).length;
  const [heardBefore] = useState(latest);
  // A chime would tell everyone within earshot who is in a game's secret circle.
  const chimes = latest > heardBefore && !client.state?.secretTurn;
  useEffect(() => void (chimes && playSound("chat")), [latest]);

  /** Where a match is played with keys, they go back to it. */
  function said(): void {
    const field = document.querySelector<HTMLElement>(".board:has(.pad) [data-board-focus]");
    field?.focus({ preventScroll: true });
    if (field) setOpen(false);
  }

  const label = open ? t("close_chat") : unread ? t("chat_unread", { count: unread }) : t("chat");
  return (
    <div class={open ? "chat open" : "chat"}>
      <Button
        look="chat-toggle"
        aria-label={label}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name={open ? "close" : "chat"} />
        {unread > 0 && <span class="unread">{unread}</span>}
      </Button>
      <Lines room={room} lines={lines} open={open} onSaid={said} />
    </div>
  );
}

interface LinesProps {
  readonly room?: string;
  readonly lines: readonly ChatLine[];
  readonly open: boolean;
  readonly onSaid: () => void;
}

function Lines({ room, lines, open, onSaid }: LinesProps): VNode {
  const { t, client, send } = useVisit();
  const [draft, setDraft] = useState("");
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current!.scrollTop = log.current!.scrollHeight;
  }, [lines.at(-1), open]);

  async function say(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    onSaid();
    if (draft.trim() === "") return;
    setDraft("");
    following.current = true;
    const said = await send("say", { text: draft });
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
        {lines.map(({ line, from, text }) => (
          <p key={line} class={from === client.identity?.name ? "own" : undefined}>
            <Person name={from} /> <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <form class="one-line" onSubmit={say}>
        <LineInput
          label={t("say")}
          enterkeyhint="send"
          maxLength={LIMITS.chatLength}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <IconButton icon="send" type="submit" label={t("send")} />
      </form>
    </Panel>
  );
}
