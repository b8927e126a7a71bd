import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Account, Credentials, Enrolment } from "../../../protocol/admin_accounts.ts";
import { Button } from "../../ui/button.tsx";
import { Field, type Fields } from "../../ui/form.tsx";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";
import { moment } from "../format.ts";
import { useKept, useList } from "../hooks.ts";
import { Search, View, Who } from "../parts.tsx";
import { ListingCard } from "../table.tsx";
import { CredentialSheet } from "./credential_sheet.tsx";
import { RosterImport } from "./roster_import.tsx";

export function Accounts(): VNode {
  const [search, setSearch] = useKept<string>("accounts search", "");
  const [sheet, keepSheet] = useKept<readonly Credentials[]>("credentials", []);
  const [importing, setImporting] = useState(false);
  const list = useList<Account>(["accounts"], { search });

  /** The sheet outlasts this view, and so must the warning that a reload would lose it. */
  function setSheet(slips: readonly Credentials[]): void {
    keepSheet(slips);
    globalThis.onbeforeunload = slips.length > 0 ? (event) => event.preventDefault() : null;
  }
  function hand(made: readonly Credentials[]): void {
    setSheet([...made, ...sheet.filter((old) => !made.some(({ name }) => name === old.name))]);
    scrollTo(0, 0);
  }
  async function add(field: Fields): Promise<string> {
    const made = await request<Enrolment>("POST", url(["accounts"]), { name: field("name") });
    if (made.existing.length > 0) throw new Error(`${made.existing[0]} has an account already.`);
    hand(made.items as Credentials[]);
    return "The account is made.";
  }
  async function reset(name: string): Promise<string> {
    hand([await request<Credentials>("POST", url(["accounts", name, "password"]))]);
    return `${name} has a new password.`;
  }
  async function remove(name: string, user = name): Promise<string> {
    await request("DELETE", url(["accounts", user]));
    setSheet(sheet.filter((slip) => slip.name !== name));
    return `${name} is removed.`;
  }

  const tools = (
    <>
      <Action label="Add one" title="Add one account" confirm="Add" run={add}>
        <Field label="Name" name="name" required autofocus autocomplete="off" />
      </Action>
      <Button look="primary" onClick={() => setImporting(true)}>Import a roster</Button>
    </>
  );
  return (
    <View title="Accounts" tools={tools}>
      {importing && <RosterImport onMade={hand} onClose={() => setImporting(false)} />}
      {sheet.length > 0 && <CredentialSheet sheet={sheet} onDone={() => setSheet([])} />}
      <ListingCard
        filters={<Search label="Account's name" value={search} onChange={setSearch} />}
        list={list}
        label="Accounts"
        looks={{ "Last seen": "muted" }}
        empty={search ? "No account matches." : "There is no account yet."}
      >
        {({ name, user, seenAt, fullName, number }) => ({
          key: name,
          "*Login": <Who name={name} user={user} />,
          Student: (
            <>
              <bdi>{fullName}</bdi> <span class="muted">{number}</span>
            </>
          ),
          "Last seen": seenAt === null ? "Never signed in" : moment(seenAt),
          _Actions: (
            <>
              {!user && (
                <Action
                  label="Reset"
                  title={`Reset the password of ${name}`}
                  look="small"
                  run={() => reset(name)}
                >
                  <p>
                    The old password ends. The player is signed out, and loses any running match.
                  </p>
                </Action>
              )}
              <Action
                label="Remove"
                title={`Remove ${name}`}
                look="small danger"
                run={() => remove(name, user)}
              >
                <p>The account goes, with its ratings and history. Its finished matches stay.</p>
              </Action>
            </>
          ),
        })}
      </ListingCard>
    </View>
  );
}
