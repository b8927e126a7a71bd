import type { ComponentChildren, VNode } from "preact";
import { Button } from "../ui/button.tsx";
import type { List } from "./hooks.ts";
import { useLive } from "./live.ts";
import { Pending } from "./parts.tsx";

interface TableProps {
  readonly label: string;
  /** `#` before a heading marks numbers, `*` the rows' names, and `_` buttons, and hides it. */
  readonly columns: readonly string[];
  readonly children: ComponentChildren;
}

export function Table({ label, columns, children }: TableProps): VNode {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" class={column[0] === "#" ? "number" : undefined}>
                <span class={column[0] === "_" ? "visually-hidden" : undefined}>
                  {column.replace(/^[#*_]/, "")}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** A row's cells by their headings. A row with a link or a button needs a `key` too. */
export type Cells = Readonly<Record<string, ComponentChildren>>;

interface RowsProps<Item> {
  readonly label: string;
  /** Said in place of a table with no rows. */
  readonly empty?: string;
  /** The classes of a column's cells, by its heading, where its mark does not settle them. */
  readonly looks?: Readonly<Record<string, string>>;
  readonly children: (item: Item, index: number) => Cells;
}

const MARKED_LOOKS: Readonly<Record<string, string>> = { "#": "number", _: "actions" };

/** A table with a row for each item. */
export function Rows<Item>(
  { items, label, empty, looks, children }: RowsProps<Item> & { readonly items: readonly Item[] },
): VNode {
  if (items.length === 0) return <p class="empty">{empty}</p>;
  const rows = items.map(children);
  const columns = Object.keys(rows[0]).filter((column) => column !== "key");
  return (
    <Table label={label} columns={columns}>
      {rows.map((row, index) => (
        <tr key={row.key ?? index}>
          {columns.map((column) => {
            const look = looks?.[column] ?? MARKED_LOOKS[column[0]];
            return column[0] === "*"
              ? <th key={column} scope="row" class={look}>{row[column]}</th>
              : <td key={column} class={look}>{row[column]}</td>;
          })}
        </tr>
      ))}
    </Table>
  );
}

type ListingProps<Item> = RowsProps<Item> & { readonly list: List<Item> };

/** A paged table in each of its states: loading, failed, empty and filled. */
export function Listing<Item>({ list, empty, ...rows }: ListingProps<Item>): VNode {
  const { value, problem, page, previous, next } = list;
  const { connection } = useLive();
  if (!value) return <Pending problem={problem} />;
  return (
    <>
      {problem && connection !== "lost" && (
        <p class="banner danger" role="alert">{problem.message}</p>
      )}
      <Rows {...rows} items={value.items} empty={page > 1 ? "There are no more." : empty} />
      {(previous || next) && (
        <div class="row end">
          <span class="muted small">Page {page}</span>
          <Button look="small" aria-disabled={!previous} onClick={previous}>Previous</Button>
          <Button look="small" aria-disabled={!next} onClick={next}>Next</Button>
        </div>
      )}
    </>
  );
}

/** A view's main listing, on a card of its own under the controls that filter it. */
export function ListingCard<Item>(
  { filters, ...listing }: ListingProps<Item> & { readonly filters?: ComponentChildren },
): VNode {
  return (
    <div class="card stack">
      {filters && <div class="row">{filters}</div>}
      <Listing {...listing} />
    </div>
  );
}
