import type { VNode } from "preact";
import { invitationKey } from "../../../protocol/terms.ts";
import { allPages } from "../../pages.ts";
import type { Invitation, MissedResult, NewsItem } from "../../sdk/mod.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { reasonText } from "../../ui/reason.ts";
import { Title } from "../../ui/title.tsx";
import { useFetched, useVisit } from "../hooks.ts";
import { linkTo } from "../route.ts";
import { TermsList } from "../terms/list.tsx";
import { ParkingButton } from "./park.tsx";

function InvitationCard(invitation: Invitation & { read: boolean }): VNode {
  const { from: name, game, room, rating, read } = invitation;
  const { t, client, gameName, gameInfo, send } = useVisit();

  async function accept(): Promise<void> {
    await client.request("join", { room });
    location.hash = linkTo("room", room);
  }

  const words = (
    <p>
      {t(`news.${invitationKey(invitation)}`, {
        name,
        game: gameName(game),
      })}
    </p>
  );
  return read ? words : (
    <>
      {words}
      <TermsList info={gameInfo(game)} terms={invitation} players={[{ name, rating }]} />
      <ParkingButton look="small primary" next={accept}>{t("people.accept")}</ParkingButton>
      <Button look="small" onClick={() => send("decline", { room })}>
        {t("people.decline")}
      </Button>
    </>
  );
}

function ResultCard(
  { game, match, seat, names, result: { winners, reason } }: MissedResult,
): VNode {
  const { t, gameName, gameInfo, language } = useVisit();
  const outcome = winners.length === 0 ? "drawn" : winners.includes(seat) ? "won" : "lost";
  const values = {
    game: gameName(game),
    names: names.join(", "),
    reason: reasonText(gameInfo(game), reason, language),
  };
  return (
    <>
      <p>{t(`people.${outcome}`, values)}</p>
      <a class="button small" href={linkTo("replay", match)}>{t("people.see_match")}</a>
    </>
  );
}

/** The next card moves under the pointer, and must not get the second half of a double click. */
function onlyFirstClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

/** One card for each piece of news. One that is unread can be dismissed, on every device. */
function Cards(
  { items, dated }: { items: readonly NewsItem[]; dated?: boolean },
): VNode {
  const visit = useVisit();
  const { t } = visit;

  function card(news: NewsItem): VNode {
    if (news.type === "invitation") return <InvitationCard {...news} />;
    if (news.type === "result") return <ResultCard {...news} />;
    if (news.type === "notice") return <p>{news.message}</p>;
    return (
      <>
        <p>
          <b>{t("people.whispers", { name: news.from })}</b> <bdi>{news.text}</bdi>
        </p>
        <Button look="small" onClick={() => visit.showContact(news.from)}>
          {t("people.reply")}
        </Button>
      </>
    );
  }

  const times = new Intl.DateTimeFormat(visit.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <div class="news" onClickCapture={onlyFirstClick} role="log" aria-label={t("people.news")}>
      {items.map((news) => (
        <div key={news.item} class="card">
          {dated && news.time > 0 && <time class="muted small">{times.format(news.time)}</time>}
          {card(news)}
          {!news.read && (
            <IconButton
              icon="close"
              look="quiet small dismiss"
              label={t("people.dismiss")}
              onClick={() => visit.read([news])}
            />
          )}
        </div>
      ))}
    </div>
  );
}

/** What is unread. A room shows it beside the board, which must not move from under a finger. */
export function News(): VNode {
  return <Cards items={useVisit().cards} />;
}

/** All the news that is kept, the latest first. */
export function PastNews(): VNode {
  const { t, client } = useVisit();
  const { value, problem } = useFetched(() =>
    allPages((cursor) => client.request("news", { cursor }))
  );
  return (
    <div class="stack">
      <Title>{t("people.news")}</Title>
      {client.news.length === 0 && (
        <p class="empty">{problem ?? t(value ? "news.none" : "loading")}</p>
      )}
      <Cards items={client.news.toReversed()} dated />
    </div>
  );
}
