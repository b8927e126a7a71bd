import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Credentials, Enrolment } from "../../../protocol/admin_accounts.ts";
import { Field } from "../../ui/form.tsx";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";

interface Roster {
  readonly file: Blob | null;
  readonly column: string;
}

function send({ file, column }: Roster, preview: boolean): Promise<Enrolment> {
  // A browser may give a .csv file Excel's type.
  const body = new Blob([file ?? ""], { type: "text/csv" });
  return request("POST", url(["accounts"], { column, preview }), body);
}

/** Shows what a roster would make, and makes it when told. */
export function RosterImport(
  { onMade }: { readonly onMade: (made: Credentials[]) => void },
): VNode {
  const [roster, setRoster] = useState<Roster>({ file: null, column: "" });
  async function make(): Promise<string> {
    const { items } = await send(roster, false);
    onMade(items as Credentials[]);
    return `New accounts: ${items.length}.`;
  }
  return (
    <Action
      label="Import a roster"
      title="Import a roster"
      confirm="Make accounts"
      look="primary"
      run={make}
    >
      <RosterFields roster={roster} onChange={setRoster} />
    </Action>
  );
}

function RosterFields(
  { roster, onChange }: { readonly roster: Roster; readonly onChange: (roster: Roster) => void },
): VNode {
  const [preview, setPreview] = useState<Enrolment | Error | null>(null);
  useEffect(() => () => onChange({ file: null, column: "" }), []);
  useEffect(() => {
    let current = true;
    setPreview(null);
    if (roster.file) {
      send(roster, true).catch((error) => error).then((found) => current && setPreview(found));
    }
    return () => void (current = false);
  }, [roster]);
  return (
    <>
      <Field
        label="A spreadsheet, saved as CSV"
        type="file"
        required
        accept=".csv,.tsv,.txt"
        onChange={({ currentTarget }) =>
          onChange({ ...roster, file: currentTarget.files![0] ?? null })}
      />
      <Field
        label="Column of names"
        value={roster.column}
        placeholder="Optional: a heading or a number"
        onInput={({ currentTarget }) => onChange({ ...roster, column: currentTarget.value })}
      />
      {preview instanceof Error && <p class="banner warn" role="status">{preview.message}</p>}
      {preview && "items" in preview && (
        <div class="chat" role="status" tabIndex={0}>
          <p>
            <b>To be made: {preview.items.length}</b>
          </p>
          <ol>
            {preview.items.map(({ name }) => (
              <li key={name}>
                <bdi>{name}</bdi>
              </li>
            ))}
          </ol>
          {preview.existing.length > 0 && (
            <p class="muted">
              Have an account, and keep their password: {preview.existing.join(", ")}
            </p>
          )}
        </div>
      )}
    </>
  );
}
