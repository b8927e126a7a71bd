import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Invitation, MissedResult, ParlorError } from "../../sdk/mod.ts";
import { Icon } from "../../ui/icon.tsx";
import { reasonText } from "../../ui/reason.ts";
import { useVisit } from "../hooks.ts";
import { linkTo } from "../route.ts";
import { ContactDialog } from "./contact.tsx";
import type { Unread } from "./mailbox.ts";
import { ParkingButton } from "./park.tsx";

function InvitationCard({ invitation }: { readonly invitation: Invitation }): VNode {
  const visit = useVisit();
  const { t, client, mailbox } = visit;
  const { from: name, game, room } = invitation;
  const drop = (): void => mailbox.drop((news) => news === invitation);
  function answer(how: "join" | "decline"): Promise<void> {
    return client.request(how, { room }).then(drop, (error: ParlorError) => {
      if (error.code === "no_such_room") drop();
      throw error;
    });
  }
  async function accept(): Promise<void> {
    await answer("join");
    location.hash = linkTo("room", room);
  }
  return (
    <>
      <p>{t("people.challenges_you", { name, game: visit.gameName(game) })}</p>
      <ParkingButton class="button small primary" next={accept}>{t("people.accept")}</ParkingButton>
      <button type="button" class="button small" onClick={() => visit.attempt(answer("decline"))}>
        {t("people.decline")}
      </button>
    </>
  );
}

function ResultCard(
  { game, match, seat, names, result: { winners, reason } }: MissedResult,
): VNode {
  const visit = useVisit();
  const { t } = visit;
  const outcome = winners.length === 0 ? "drawn" : winners.includes(seat) ? "won" : "lost";
  const values = {
    game: visit.gameName(game),
    names: names.join(", "),
    reason: reasonText(visit.gameInfo(game), reason, visit.language),
  };
  return (
    <>
      <p>{t(`people.${outcome}`, values)}</p>
      <a class="button small" href={linkTo("replay", match)}>{t("people.see_match")}</a>
    </>
  );
}

/** Challenges, whispers and missed results, until each is answered or dismissed. */
export function News(): VNode {
  const { t, client, mailbox } = useVisit();
  const [replyTo, setReplyTo] = useState<string | null>(null);
  function card(news: Unread): VNode {
    if (news.type === "invitation") return <InvitationCard invitation={news} />;
    if (news.type === "result") return <ResultCard {...news} />;
    return (
      <>
        <p>
          <b>{t("people.whispers", { name: news.from })}</b> <bdi>{news.text}</bdi>
        </p>
        <button type="button" class="button small" onClick={() => setReplyTo(news.from)}>
          {t("people.reply")}
        </button>
      </>
    );
  }
  return (
    <>
      <div class={client.state ? "news floating" : "news"} role="log" aria-label={t("people.news")}>
        {mailbox.unread.map((news, index) => (
          <div key={index} class="card">
            {card(news)}
            <button
              type="button"
              class="button quiet small dismiss"
              aria-label={t("people.dismiss")}
              onClick={() => mailbox.drop((other) => other === news)}
            >
              <Icon name="close" />
            </button>
          </div>
        ))}
      </div>
      {replyTo !== null && <ContactDialog name={replyTo} onClose={() => setReplyTo(null)} />}
    </>
  );
}
