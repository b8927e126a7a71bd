/** Small pieces that several views use. */
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import type { RoomStatus } from "../../protocol/records.ts";
import { roomTitle } from "../../protocol/tournament_wording.ts";
import { Emblem } from "../ui/board.tsx";
import { Select } from "../ui/form.tsx";
import { site } from "../ui/site.ts";
import { Title } from "../ui/title.tsx";
import { words } from "./format.ts";
import type { Fetched } from "./hooks.ts";
import { useLive } from "./live.ts";
import { linkTo, type Section } from "./route.ts";

interface TitledProps {
  readonly title: string;
  readonly about?: ComponentChildren;
  /** Controls beside the title. */
  readonly tools?: ComponentChildren;
  readonly children?: ComponentChildren;
}

/** One screen. */
export function View({ title, about, tools, children }: TitledProps): VNode {
  useLayoutEffect(() => void (document.title = `${title} · ${site().title}`), [title]);
  return (
    <>
      <header class="row spread">
        <div class="heading">
          <Title>
            <bdi>{title}</bdi>
          </Title>
          {about && <div class="row muted">{about}</div>}
        </div>
        <div class="row">{tools}</div>
      </header>
      {children}
    </>
  );
}

export function Panel({ title, about, tools, children }: TitledProps): VNode {
  const id = useId();
  return (
    <section class="card stack panel" aria-labelledby={id}>
      <header class="row spread">
        <div>
          <h2 id={id}>{title}</h2>
          {about && <p class="muted small">{about}</p>}
        </div>
        {tools && <div class="row">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

/** Stands in for what has not come. */
export function Pending({ problem }: Pick<Fetched<unknown>, "problem">): VNode {
  return problem
    ? <p class="empty" role="alert">{problem.message}</p>
    : <p class="empty loading" role="status">Loading…</p>;
}

interface ControlProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

export function Search({ label, value, onChange }: ControlProps): VNode {
  return (
    <input
      type="search"
      class="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export function GameFilter({ value, onChange }: Omit<ControlProps, "label">): VNode {
  const games = useLive().games.map(({ game, name }) => [game, name] as const);
  return (
    <Select
      aria-label="Game"
      value={value}
      onChoose={onChange}
      choices={[["", "All games"], ...games]}
    />
  );
}

export function GameLabel({ game }: { readonly game: string }): VNode {
  const info = useLive().games.find((info) => info.game === game);
  return (
    <span class="game-label">
      <Emblem game={game} />
      {info?.name ?? game}
    </span>
  );
}

/** The name of a room or a tournament, which leads to its view. */
export function NameLink(
  { to, name, label = name }: {
    readonly to: Section;
    readonly name: string;
    readonly label?: string;
  },
): VNode {
  return (
    <a href={linkTo(to, name)}>
      <bdi>{label}</bdi>
    </a>
  );
}

/** Leads to a room. A tournament's is shown by its tournament and round. */
export function RoomLink(room: Parameters<typeof roomTitle>[0]): VNode {
  return <NameLink to="rooms" name={room.room} label={roomTitle(room, "en")} />;
}

/** A name, and beside it the id that an app knows its user by. */
export function Who(
  { name, user }: { readonly name: string | null; readonly user?: string },
): VNode {
  return (
    <>
      <bdi>{name}</bdi> {user && <bdi class="muted small">{user}</bdi>}
    </>
  );
}

const STATUS_TONES: Record<RoomStatus, string> = { waiting: "warn", playing: "good", over: "" };

export function Status({ status }: { readonly status: RoomStatus }): VNode {
  return <span class={`badge ${STATUS_TONES[status]}`}>{words(status)}</span>;
}

const NAMES_SHOWN = 4;

export function Names({ names }: { readonly names: readonly string[] }): VNode {
  return (
    <span>
      {names.slice(0, NAMES_SHOWN).map((name, i) => (
        <span key={i}>
          {i > 0 && ", "}
          <bdi>{name}</bdi>
        </span>
      ))}
      {names.length > NAMES_SHOWN && (
        <span class="muted">{` and ${names.length - NAMES_SHOWN} more`}</span>
      )}
    </span>
  );
}

/** Labelled figures, one to a line. */
export function Facts(
  { facts }: { readonly facts: readonly (readonly [string, ComponentChildren])[] },
): VNode {
  return (
    <dl class="facts">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
