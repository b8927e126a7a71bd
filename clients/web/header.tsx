import type { VNode } from "preact";
import { type Language, LANGUAGES } from "../../games/contract/strings.ts";
import { LANGUAGE_INFO } from "../../languages/all/mod.ts";
import { IconButton } from "../ui/button.tsx";
import { site } from "../ui/site.ts";
import { switchTheme } from "../ui/theme.ts";
import { AccountButton } from "./account/account.tsx";
import { useVisit } from "./hooks.ts";
import { isHome, linkTo } from "./route.ts";

function Navigation(): VNode {
  const { t, navigation: { route }, client } = useVisit();
  const links = [
    { page: "lobby", label: client.state ? "your_room" : "lobby", current: isHome(route) },
    { page: "news", label: "news", current: route.page === "news" },
    { page: "tournaments", label: "tournaments", current: route.page === "tournaments" },
    { page: "top", label: "leaderboards", current: route.page === "top" },
    { page: "history", label: "history", current: ["history", "replay"].includes(route.page) },
  ] as const;
  return (
    <nav>
      {links.map(({ page, label, current }) => (
        <a key={page} href={linkTo(page)} aria-current={current ? "page" : undefined}>{t(label)}</a>
      ))}
    </nav>
  );
}

export function Header(): VNode {
  const visit = useVisit();
  const { t, client: { identity, status } } = visit;
  const present = identity && status.type !== "closed";
  return (
    <header class="masthead">
      <p class="brand">
        <img src="icon.svg" alt="" width={30} height={30} />
        <span class="clipped">{site().title}</span>
      </p>
      {present && <Navigation />}
      <div class="settings">
        <select
          aria-label={t("language")}
          value={visit.language}
          onChange={(event) => visit.setLanguage(event.currentTarget.value as Language)}
        >
          {LANGUAGES.map((code) => (
            <option key={code} value={code} lang={code}>{LANGUAGE_INFO[code].name}</option>
          ))}
        </select>
        <IconButton icon="theme" look="quiet small" label={t("theme")} onClick={switchTheme} />
        {present && <AccountButton identity={identity} />}
      </div>
    </header>
  );
}
