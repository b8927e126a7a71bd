/** What an operator can do to a player. */
import type { VNode } from "preact";
import type { Sanction } from "../../../protocol/admin.ts";
import { Action, type Fields } from "../action.tsx";
import { request, url } from "../api.ts";

interface Named {
  readonly name: string;
}

export const ADDRESS = /^(\d+(\.\d+){3}|[\da-f]*(:[\da-f.]*){2,})(\/\d+)?$/i;
const DURATIONS = [[600, "10 minutes"], [3600, "1 hour"], [86_400, "1 day"], [604_800, "1 week"], [
  "",
  "For ever",
]];

function Reason(): VNode {
  return (
    <label class="field">
      Reason
      <input name="reason" maxLength={200} autocomplete="off" placeholder="Optional" />
    </label>
  );
}

function Terms(): VNode {
  return (
    <div class="pair">
      <Reason />
      <label class="field">
        Duration
        <select name="seconds">
          {DURATIONS.map(([seconds, label]) => <option key={label} value={seconds}>{label}
          </option>)}
        </select>
      </label>
    </div>
  );
}

function termsOf(field: Fields): object {
  return { reason: field("reason"), seconds: Number(field("seconds")) || undefined };
}

async function ban(by: string, target: string, field: Fields): Promise<string> {
  await request("POST", url(["bans"]), { [by]: target, ...termsOf(field) });
  return by === "name" ? `${target} is banned.` : `Everyone at ${target} is banned.`;
}

export function Kick({ name }: Named): VNode {
  async function kick(field: Fields): Promise<string> {
    await request("POST", url(["players", name, "kick"]), { reason: field("reason") });
    return `${name} was kicked.`;
  }
  return (
    <Action label="Kick" title={`Kick ${name}`} look="small danger" run={kick}>
      <p>The player is disconnected and loses any running match, but may come back.</p>
      <Reason />
    </Action>
  );
}

export function Mute({ name }: Named): VNode {
  async function mute(field: Fields): Promise<string> {
    await request("POST", url(["players", name, "mute"]), termsOf(field));
    return `${name} is muted.`;
  }
  return (
    <Action label="Mute" title={`Mute ${name}`} look="small" run={mute}>
      <p>The player can play, but not chat.</p>
      <Terms />
    </Action>
  );
}

export function Unmute({ name }: Named): VNode {
  const unmute = (): Promise<string> =>
    request("DELETE", url(["players", name, "mute"])).then(() => `${name} may chat again.`);
  return (
    <Action label="Unmute" title={`Unmute ${name}`} look="small" run={unmute}>
      <p>The player can chat again at once.</p>
    </Action>
  );
}

export function Ban({ name, address }: Named & { readonly address: string }): VNode {
  const run = (field: Fields): Promise<string> =>
    ban(field("by"), field("by") === "name" ? name : address, field);
  return (
    <Action label="Ban" title={`Ban ${name}`} look="small danger" run={run}>
      <p>Whoever is banned is thrown out at once, and loses any running match.</p>
      <label class="field inline">
        <input type="radio" name="by" value="name" defaultChecked />
        This name
      </label>
      {address && (
        <label class="field inline">
          <input type="radio" name="by" value="address" />
          Everyone at {address}, which a whole class may share
        </label>
      )}
      <Terms />
    </Action>
  );
}

export function NewBan(): VNode {
  function run(field: Fields): Promise<string> {
    const target = field("target");
    return ban(field("by") || (ADDRESS.test(target) ? "address" : "name"), target, field);
  }
  return (
    <Action label="Add a ban" title="Add a ban" confirm="Ban" look="danger" run={run}>
      <div class="pair">
        <label class="field">
          Who
          <input name="target" required autocomplete="off" />
        </label>
        <label class="field">
          Which is
          <select name="by">
            <option value="">what it looks like</option>
            <option value="name">a name</option>
            <option value="address">an address or range</option>
          </select>
        </label>
      </div>
      <Terms />
    </Action>
  );
}

export function LiftBan({ id, name, address }: Sanction): VNode {
  const lift = (): Promise<string> =>
    request("DELETE", url(["bans", id], { all: true })).then(() => "The ban is lifted.");
  return (
    <Action label="Lift" title={`Lift the ban on ${name ?? address}`} look="small" run={lift}>
      <p>
        Every ban of this {name === null ? "address" : "name"}{" "}
        ends at once. Bans of other names and addresses stay.
      </p>
    </Action>
  );
}
