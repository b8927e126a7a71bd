/** A roster as the server read it, with the controls that have it read otherwise. */
import type { ComponentChildren, VNode } from "preact";
import type { Enrolment, RosterTable } from "../../../protocol/admin_accounts.ts";
import { Button } from "../../ui/button.tsx";
import { type Choice, SelectField } from "../../ui/form.tsx";
import { Table } from "../table.tsx";

const HEADING_ROWS = 20;

/** The parameters of an import. Where one is absent, the server's proposal holds. */
export type Choices = Partial<{
  encoding: string;
  sheet: string;
  heading: string;
  column: number[];
  key: string;
  skip: number[];
  keep: number[];
  login: Record<number, string>;
  reissue: boolean;
}>;

type Choose = (choices: Choices) => void;

function headingsOf({ rows, heading }: RosterTable): string[] {
  const cells = rows.find(({ row }) => row === heading)?.cells ?? [];
  const length = Math.max(...rows.map(({ cells }) => cells.length));
  return Array.from({ length }, (_, at) => cells[at] || `Column ${at + 1}`);
}

interface LayoutProps {
  readonly table: RosterTable;
  readonly onChoose: Choose;
  readonly children: ComponentChildren;
}

export function RosterLayout({ table, onChoose, children }: LayoutProps): VNode {
  const none: Choice = [0, "None"];
  const columns = [none, ...headingsOf(table).map((heading, at): Choice => [at + 1, heading])];
  const tops = table.rows.slice(0, HEADING_ROWS)
    .map(({ row, cells }): Choice => [row, `${row}: ${cells.join(", ").slice(0, 60)}`]);
  const parts = [...table.column, 0].slice(0, 4);
  return (
    <div class="roster-choices">
      {children}
      <SelectField
        label="Row of headings"
        value={table.heading}
        choices={[none, ...tops]}
        onChoose={(heading) => onChoose({ heading, column: undefined, key: undefined })}
      />
      {parts.map((column, at) => (
        <SelectField
          key={at}
          label={at === 0 ? "Name" : `Name, part ${at + 1}`}
          value={column}
          choices={columns}
          onChoose={(chosen) =>
            onChoose({ column: parts.with(at, Number(chosen)).filter(Boolean) })}
        />
      ))}
      <SelectField
        label="Student's number"
        value={table.key}
        choices={columns}
        onChoose={(key) => onChoose({ key })}
      />
    </div>
  );
}

export function RosterRows(
  { preview, choices, onChoose }: { preview: Enrolment; choices: Choices; onChoose: Choose },
): VNode {
  const { skip = [], keep = [], login = {} } = choices;
  const table = preview.table!;
  const headings = headingsOf(table);
  const problems = Map.groupBy(preview.problems!, ({ row }) => row);
  const leftOut = new Set(preview.leftOut);
  function tick(row: number, wanted: boolean): void {
    const [skipped, kept] = [skip, keep].map((rows) => rows.filter((other) => other !== row));
    onChoose(
      wanted ? { skip: skipped, keep: [...kept, row] } : { skip: [...skipped, row], keep: kept },
    );
  }
  // Rows with problems come first, so that none is missed in a long list.
  const rows = table.rows.filter(({ row }) => row > table.heading || problems.has(row))
    .sort((a, b) => Number(problems.has(b.row)) - Number(problems.has(a.row)));
  return (
    <div class="roster">
      <Table label="The roster" columns={["Row", "Login", ...headings.map((text) => ` ${text}`)]}>
        {rows.map(({ row, cells, name, existing }) => {
          const out = skip.includes(row) || leftOut.has(row) && !keep.includes(row);
          const own = problems.get(row) ?? [];
          return (
            <tr key={row} class={out ? "muted" : undefined}>
              <th scope="row">
                <label class="field inline">
                  <input
                    type="checkbox"
                    aria-label={`Take row ${row}`}
                    checked={!out}
                    onChange={() => tick(row, out)}
                  />
                  {row}
                </label>
              </th>
              <td>
                {out ? "Left out" : (
                  <input
                    key={name}
                    aria-label={`Login of row ${row}`}
                    defaultValue={name ?? login[row]}
                    readOnly={existing && !!cells[table.key - 1]}
                    onChange={({ currentTarget }) =>
                      onChoose({ login: { ...login, [row]: currentTarget.value.trim() } })}
                  />
                )}
                {existing && <p class="muted small">Has an account</p>}
                {own.map(({ message }) => (
                  <p key={message} class="banner warn small">
                    {message} {message.includes('"keep"') && (
                      <Button
                        look="small"
                        onClick={() => tick(row, true)}
                      >
                        Keep
                      </Button>
                    )}
                  </p>
                ))}
              </td>
              {headings.map((_, at) => <td key={at} class="tight" dir="auto">{cells[at]}</td>)}
            </tr>
          );
        })}
      </Table>
    </div>
  );
}
