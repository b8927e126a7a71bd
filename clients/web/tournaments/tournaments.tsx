import type { VNode } from "preact";
import { describeProgress, TOURNAMENT_STRINGS } from "../../../protocol/tournament_wording.ts";
import { Emblem } from "../../ui/board.tsx";
import { Button } from "../../ui/button.tsx";
import { useStrings } from "../../ui/language.ts";
import { Overview } from "../../ui/tournament/overview.tsx";
import { Title } from "../../ui/title.tsx";
import { useFetched, useList, useVisit } from "../hooks.ts";
import { Listing } from "../parts.tsx";
import { Person } from "../people/person.tsx";
import { linkTo } from "../route.ts";

const LIST_REFRESH_MS = 3000;
const REFRESH_MS = 1000;
const LINKS = {
  room: (name: string) => linkTo("watch", name),
  match: (id: string) => linkTo("replay", id),
  person: (name: string) => <Person name={name} />,
};

export function Tournaments(): VNode {
  const visit = useVisit();
  const t = useStrings(TOURNAMENT_STRINGS);
  const list = useList(
    (cursor) => visit.client.request("tournaments", { cursor }),
    LIST_REFRESH_MS,
  );
  return (
    <div class="stack narrow">
      <Title>{t("tournaments")}</Title>
      <div class="card stack">
        <Listing list={list} empty={t("none")}>
          <div class="stack">
            {list.items?.map((listing) => (
              <p key={listing.name} class="row">
                <Emblem game={listing.game} />
                <a href={linkTo("tournaments", listing.name)}>
                  <bdi>{listing.name}</bdi>
                </a>
                <span class="muted">
                  {visit.gameName(listing.game)} · {describeProgress(listing, t)}
                </span>
              </p>
            ))}
          </div>
        </Listing>
      </div>
    </div>
  );
}

export function Tournament({ name: tournament }: { readonly name: string }): VNode {
  const visit = useVisit();
  const { client } = visit;
  const t = useStrings(TOURNAMENT_STRINGS);
  const { value, problem, refresh } = useFetched(
    () => client.request("standings", { tournament, boards: true }),
    [],
    REFRESH_MS,
  );
  if (!value) return <p class="empty">{problem ?? visit.t("loading")}</p>;

  const { status, open, game } = value.tournament;
  const own = value.items.find(({ name }) =>
    name.toLowerCase() === client.identity?.name.toLowerCase()
  );
  const mayChange = own ? status !== "over" : open && status === "waiting";
  const request = own?.enrolled ? "withdraw" : "enroll";
  function change(click: MouseEvent): void {
    // The second click of a double one would undo the first.
    if (click.detail > 1) return;
    if (own?.enrolled && status === "playing" && !confirm(t("confirm_withdraw"))) return;
    visit.attempt(client.request(request, { tournament }).then(refresh));
  }
  return (
    <div class="stack">
      <div class="row spread">
        <div>
          <Title>
            <bdi>{value.tournament.name}</bdi>
          </Title>
          <p class="muted">{visit.gameName(game)} · {describeProgress(value.tournament, t)}</p>
        </div>
        {mayChange && (
          <Button look={own?.enrolled ? "" : "primary"} onClick={change}>{t(request)}</Button>
        )}
      </div>
      {problem && <p class="banner danger" role="alert">{problem}</p>}
      {own?.enrolled && status === "waiting" && (
        <p class="banner" role="status">
          {t("you_enrolled", { tournament: value.tournament.name })}
        </p>
      )}
      <Overview overview={value} links={LINKS} own={own?.name} />
    </div>
  );
}
