import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { translator } from "../../../games/contract/strings.ts";
import { describeProgress, TOURNAMENT_STRINGS } from "../../../protocol/tournament_wording.ts";
import type { TournamentOverview } from "../../../protocol/tournaments.ts";
import { useInterval } from "../../ui/hooks.ts";
import { browserLanguage, LanguageContext, UI_STRINGS } from "../../ui/language.ts";
import { Overview } from "../../ui/tournament/overview.tsx";
import { STRINGS as PAGE_STRINGS } from "../../web/strings.ts";
import { url } from "../api.ts";
import { useResource } from "../hooks.ts";
import { useLive } from "../live.ts";
import { Pending, View } from "../parts.tsx";
import { linkTo } from "../route.ts";
import { LINKS } from "./tournament.tsx";

const PAGE_MS = 8000;

/**
 * Only what a class may see: no controls, and no board whose seed others have yet to play. Each page
 * is a CSS column as large as the window, so the browser decides what fits on it.
 */
export function Projector({ subject }: { readonly subject: string }): VNode {
  const { value, problem } = useResource<TournamentOverview>(
    url(["tournaments", subject, "overview"]),
  );
  const language = browserLanguage();
  const t = translator(language, TOURNAMENT_STRINGS, UI_STRINGS);
  const isLost = useLive().connection === "lost" || problem?.code === "unreachable";
  const warning = isLost
    ? translator(language, PAGE_STRINGS)("reconnecting")
    : value && problem?.message;
  const sheet = useRef<HTMLDivElement>(null);
  const [{ page, pages }, setPaging] = useState({ page: 0, pages: 1 });
  const turn = (): void => setPaging(({ page, pages }) => ({ page: (page + 1) % pages, pages }));
  useInterval(turn, PAGE_MS);
  useLayoutEffect(() => {
    const element = sheet.current!;
    const boards = element.querySelectorAll<HTMLElement>(".board");
    const observer = new ResizeObserver(() => {
      boards.forEach(fit);
      const pages = Math.round(element.scrollWidth / element.clientWidth);
      setPaging(({ page }) => ({ page: page < pages ? page : 0, pages }));
    });
    for (const watched of [element, ...boards]) observer.observe(watched);
    return () => observer.disconnect();
  }, [value]);
  return (
    <div class="projector" lang={language}>
      <View
        title={value?.tournament.name ?? subject}
        about={warning
          ? <p class="banner danger" role="alert">{warning}</p>
          : value && describeProgress(value.tournament, t)}
        tools={
          <>
            <strong>{t("page", { page: page + 1, pages })}</strong>
            <button type="button" class="button small" onClick={turn}>{t("next_page")}</button>
            <a class="button small" href={linkTo("tournaments", subject)}>{t("close")}</a>
          </>
        }
      >
        <div ref={sheet} class="pages" style={{ translate: `${-100 * page}%` }}>
          <LanguageContext.Provider value={language}>
            {value
              ? <Overview overview={value} links={LINKS} wall />
              : <Pending problem={problem} />}
          </LanguageContext.Provider>
        </div>
      </View>
    </div>
  );
}

/** A board is as tall as its game likes, so it is scaled to its frame. */
function fit(board: HTMLElement): void {
  const { clientWidth, clientHeight } = board.parentElement!;
  const scale = Math.min(clientWidth / board.offsetWidth, clientHeight / board.offsetHeight);
  board.style.scale = String(scale);
}
