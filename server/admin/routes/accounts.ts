import { z } from "zod";
import * as api from "../../../protocol/admin_accounts.ts";
import { searchKey } from "../../../protocol/names.ts";
import { credentialRows } from "../../../protocol/spreadsheet.ts";
import { isTakenBy } from "../../node/is_taken_by.ts";
import { checkedLogin, plan, type Planned } from "../accounts/plan.ts";
import { getsPassword, itemOf, Registrar } from "../accounts/registrar.ts";
import { readRoster, type Roster } from "../accounts/roster.ts";
import { LOCALE, sheet } from "../downloads.ts";
import { type Endpoint, endpoint } from "../endpoint.ts";
import { ApiError, badRequest } from "../errors.ts";
import { filter, flag, listOf, paged, PAGING } from "../paging.ts";
import { API, type RouteContext } from "./context.ts";

const MOST_ROSTER_BYTES = 2 ** 21;
const ROSTER_TYPES = [
  "text/csv",
  "text/tab-separated-values",
  "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  "application/octet-stream",
];
/** A refusal lists so many. A preview has them all. */
const PROBLEMS_TOLD = 50;
const isEncoding = isTakenBy((label) => new TextDecoder(label));
const named = z.object({ name: z.string() });
const rowNumber = z.coerce.number().int().min(0);

const importQuery = z.object({
  preview: flag("True: only tell what would be made, and every problem"),
  encoding: z.string().refine(isEncoding, "expected an encoding such as windows-1252 or gbk")
    .optional().describe("Of a text file. UTF-8 by default"),
  sheet: filter("The name of the workbook's sheet, if several are filled"),
  heading: rowNumber.optional().describe("The row of headings, or 0 for none"),
  column: z.array(z.string().max(200)).max(8).optional().meta({
    type: "string",
    maxLength: 200,
    description: "Where the names are: a heading, or a number from 1. Repeat it to join several",
  }),
  key: filter("The column that tells students apart, or 0 for none. By default, their number"),
  skip: z.array(rowNumber).optional().describe("A row to leave out"),
  keep: z.array(rowNumber).optional().describe("A row to take, though it looks like no student's"),
  login: z.array(z.string().regex(/^\d+:./, "expected a row and a login, such as 7:Ana")).optional()
    .describe("A row and the login that it is to have, such as `7:Ana`"),
  reissue: flag(
    "True: its accounts that have never signed in get new passwords, and are in `items`",
  ),
  format: z.enum(["json", "csv"]).default("json"),
  locale: LOCALE,
});

export function accountRoutes(
  { core, reach }: RouteContext,
  playPage?: () => string | null,
): Endpoint[] {
  const { store } = core.services;
  const registrar = new Registrar(core, reach);
  return [
    endpoint("get", `${API}/address`, {
      summary: "Gives the address of the play page as the server knows it, for students' slips.",
      reply: z.object({ url: z.string().nullable().describe("Null if the web port is off") }),
      handle: () => ({ url: playPage?.() ?? null }),
    }),
    endpoint("get", `${API}/accounts`, {
      summary: "Lists the accounts, by name.",
      query: z.object({
        ...PAGING,
        search: filter("Part of the login, the full name or the number"),
      }),
      reply: listOf(api.account),
      handle: ({ query }) =>
        paged("accounts", query, (page) => store.accounts(searchKey(query.search ?? ""), page)),
    }),
    endpoint("post", `${API}/accounts`, {
      summary:
        "Makes an account, or one for each student of a roster, CSV or `.xlsx`: all or none.",
      query: importQuery,
      body: z.strictObject({ name: z.string() }),
      file: { types: ROSTER_TYPES, mostBytes: MOST_ROSTER_BYTES },
      status: 201,
      reply: api.enrolment,
      other: { type: "text/csv" },
      async handle({ query, body, file, operator }) {
        const { reissue } = query;
        const roster = file ? await readRoster({ ...query, file }) : alone(body.name);
        const chosen = file ? query.login ?? [] : [`0:${body.name}`];
        const logins = new Map(chosen.map((one) => [parseInt(one), one.replace(/^\d+:/, "")]));
        const { planned, problems } = await plan(store, roster.students, logins);
        problems.push(...roster.problems);
        problems.sort((a, b) => (a.row ?? 0) - (b.row ?? 0));
        const known = planned.filter(({ account }) => account);
        const told = {
          existing: known.map(({ name }) => name),
          unused: known.filter(({ account }) => account!.unused).map(({ name }) => name),
          leftOut: roster.leftOut,
        };
        if (query.preview) {
          const items = planned.filter((one) => getsPassword(one, reissue)).map(itemOf);
          const table = roster.table && withLogins(roster.table, planned);
          return Response.json({ items, ...told, problems, table });
        }
        if (problems.length > 0) {
          const message = refusalOf(problems);
          throw file ? badRequest(message) : new ApiError(409, "name_taken", message);
        }
        const items = await registrar.enrol(planned, reissue);
        const count = planned.length - known.length;
        const target = items.length === 1 ? items[0].name : null;
        if (count > 0) await operator.audit("create_accounts", target, { count });
        if (items.length > count) {
          await operator.audit("reset_password", target, { count: items.length - count });
        }
        if (query.format === "json") return { items, ...told };
        const csv = sheet("accounts", credentialRows(items), query.locale);
        // The sheet has no place to say so.
        if (told.leftOut.length > 0) {
          csv.headers.set("Rows-Left-Out", told.leftOut.slice(0, 200).join());
        }
        return new Response(csv.body, { status: 201, headers: csv.headers });
      },
    }),
    endpoint("post", `${API}/accounts/{name}/password`, {
      summary: "Gives an account a new password, told this once, and signs it out everywhere.",
      reply: api.credentials,
      async handle({ params, operator }) {
        const credentials = await registrar.reset(params.name);
        await operator.audit("reset_password", credentials.name);
        return credentials;
      },
    }),
    endpoint("delete", `${API}/accounts/{name}`, {
      summary:
        "Removes an account with its ratings and history. Its finished matches stay, with any `user` and `data` that they were played with.",
      reply: named,
      async handle({ params, operator }) {
        const name = await registrar.remove(params.name);
        await operator.audit("remove_account", name);
        return { name };
      },
    }),
  ];
}

/** One name as a roster. */
function alone(typed: string): Omit<Roster, "table"> & { table?: undefined } {
  const login = checkedLogin(typed);
  if (typeof login === "string") throw badRequest(login);
  const student = { row: 0, fullName: login.name, number: null, nameColumns: {}, columns: {} };
  return { students: [student], leftOut: [], problems: [] };
}

function withLogins(table: api.RosterTable, planned: readonly Planned[]): api.RosterTable {
  const logins = new Map(
    planned.map(({ row, name, account }) => [row, { name, existing: !!account }]),
  );
  return { ...table, rows: table.rows.map((row) => ({ ...row, ...logins.get(row.row) })) };
}

function refusalOf(problems: readonly api.Problem[]): string {
  const more = problems.length - PROBLEMS_TOLD;
  return [
    ...problems.slice(0, PROBLEMS_TOLD).map(({ row, message }) =>
      row ? `Row ${row}: ${message}` : message
    ),
    ...more > 0 ? [`A preview lists ${more} more.`] : [],
    "No account was made.",
  ].join(" ");
}
