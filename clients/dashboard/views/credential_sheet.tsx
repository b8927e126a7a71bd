import { stringify } from "csv-stringify/browser/esm/sync";
import type { VNode } from "preact";
import type { Credentials } from "../../../protocol/admin_accounts.ts";
import { withoutFormulas } from "../../../protocol/spreadsheet.ts";
import { Button } from "../../ui/button.tsx";
import { Action } from "../action.tsx";

interface SheetProps {
  readonly sheet: readonly Credentials[];
  readonly onDone: () => void;
}

/** Slips to cut apart and hand out. The server cannot tell these passwords again. */
export function CredentialSheet({ sheet, onDone }: SheetProps): VNode {
  function download(): void {
    const rows = [["name", "password"], ...sheet.map(({ name, password }) => [name, password])];
    const text = stringify(rows, {
      bom: true,
      record_delimiter: "windows",
      cast: { string: withoutFormulas },
    });
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: "accounts.csv" }).click();
    URL.revokeObjectURL(href);
  }
  function finish(): string {
    onDone();
    return "The passwords are put away.";
  }
  return (
    <section class="card stack panel sheet" aria-label="Credentials">
      <header class="row spread">
        <div>
          <h2>Credentials</h2>
          <p class="muted small">These passwords are shown only now. Print or save them.</p>
        </div>
        <div class="row">
          <Button look="small primary" onClick={() => print()}>Print</Button>
          <Button look="small" onClick={download}>Download CSV</Button>
          <Action label="Done" title="Put the passwords away" look="small" run={finish}>
            <p>They cannot be shown again. A lost one needs a reset.</p>
          </Action>
        </div>
      </header>
      <ul class="slips">
        {sheet.map(({ name, password }) => (
          <li key={name}>
            <b>
              <bdi>{name}</bdi>
            </b>
            <span>
              <span class="muted small">Password</span> <code>{password}</code>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
