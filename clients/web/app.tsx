import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { LANGUAGE_INFO } from "../../languages/all/mod.ts";
import { Button } from "../ui/button.tsx";
import { LanguageContext } from "../ui/language.ts";
import { site } from "../ui/site.ts";
import { Title } from "../ui/title.tsx";
import { StayQuestion } from "./account/staying.tsx";
import { Welcome } from "./account/welcome.tsx";
import { Header } from "./header.tsx";
import { useVisit, VisitContext } from "./hooks.ts";
import { Lobby } from "./lobby/lobby.tsx";
import { turnsOf, useTurnNotifications } from "./people/alerts.tsx";
import { ContactDialog } from "./people/contact.tsx";
import { Elsewhere } from "./people/elsewhere.tsx";
import { News, PastNews } from "./people/news.tsx";
import { History } from "./records/history.tsx";
import { Leaderboards } from "./records/leaderboards.tsx";
import { Replay } from "./records/replay.tsx";
import { Room } from "./room/room.tsx";
import { isHome } from "./route.ts";
import { Offer } from "./terms/invited_to.tsx";
import { Entries } from "./tournaments/entries.tsx";
import { Tournament, Tournaments } from "./tournaments/tournaments.tsx";
import type { Visit } from "./visit.ts";

function Screen(): VNode {
  const visit = useVisit();
  const { t, client: { status, identity, state } } = visit;
  const { route: { page, subject }, arriving, offer } = visit.navigation;
  if (status.type === "closed" && status.cause.code !== "closed") {
    return (
      <div class="card stack notice-screen">
        <Title>{t("disconnected")}</Title>
        <p>{status.cause.message}</p>
        <Button look="primary" onClick={() => visit.connect()}>{t("connect_again")}</Button>
      </div>
    );
  }
  if (arriving) return <p class="empty">{t("loading")}</p>;
  if (!identity) return <Welcome />;
  if (page === "tournaments") {
    return subject ? <Tournament key={subject} name={subject} /> : <Tournaments />;
  }
  if (page === "news") return <PastNews />;
  if (page === "top") return <Leaderboards game={subject || visit.games[0]?.game} />;
  if (page === "history") return <History key={subject} name={subject || identity.name} />;
  if (page === "replay") return <Replay key={subject} match={subject} />;
  if (offer) return <Offer room={offer} />;
  return state ? <Room key={state.room} state={state} /> : <Lobby />;
}

function Connection(): VNode {
  const { t, client } = useVisit();
  return (
    <div class="connection" role="status">
      {client.status.type === "reconnecting" && (
        <p class="banner warn row">
          {t(client.identity ? "reconnecting" : "unreachable")}
          {!["lost", "unreachable", "silent", "shutdown"].includes(client.status.cause.code) &&
            ` ${client.status.cause.message}`}
          <Button look="small" onClick={() => client.retryNow()}>{t("try_now")}</Button>
        </p>
      )}
    </div>
  );
}

/** The tab tells a player who looks elsewhere that it is their turn. */
function tabTitle(visit: Visit): string {
  const { client: { state }, cards: unread } = visit;
  const [due] = turnsOf(visit);
  const { game } = due ?? state ?? {};
  const title = [
    due && `● ${visit.t("your_turn")}`,
    game && visit.gameName(game) !== site().title && visit.gameName(game),
    site().title,
  ].filter(Boolean).join(" · ");
  return unread.length > 0 ? `(${unread.length}) ${title}` : title;
}

export function App({ visit }: { readonly visit: Visit }): VNode {
  const { client: { identity, state }, navigation: { route }, contact } = visit;
  const title = tabTitle(visit);
  useTurnNotifications(visit);
  useEffect(() => {
    document.title = title;
    document.documentElement.lang = LANGUAGE_INFO[visit.language].tag;
  }, [title, visit.language]);
  return (
    <VisitContext.Provider value={visit}>
      <LanguageContext.Provider value={visit.language}>
        <Header />
        <main>
          <Connection />
          {identity && route.page !== "news" && !(state && isHome(route)) && <News />}
          {identity && <Entries />}
          {identity && <Elsewhere />}
          <Screen />
          {identity && <StayQuestion key={identity.name} identity={identity} />}
          {identity && contact !== null && (
            <ContactDialog
              key={contact}
              name={contact}
              onClose={() => visit.showContact(null)}
            />
          )}
          <div class="toasts" role="status">
            {visit.toasts.map(({ key, text }) => <p key={key}>{text}</p>)}
          </div>
        </main>
      </LanguageContext.Provider>
    </VisitContext.Provider>
  );
}
