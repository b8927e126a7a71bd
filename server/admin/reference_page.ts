/** The OpenAPI document as a page to read. */
import { html } from "hono/html";
import type { z } from "zod";
import { inlinePage } from "./inline_page.ts";
import type { OpenApiDocument } from "./openapi.ts";

type Schema = z.core.JSONSchema.JSONSchema;

/** The parts of OpenAPI that the document uses. */
interface Content {
  readonly content?: Record<string, { schema: Schema }>;
}

interface Operation {
  readonly tags: string[];
  readonly summary: string;
  readonly parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  readonly requestBody?: Content;
  readonly responses: Record<string, Content>;
}

type Markup = ReturnType<typeof html>;

const STYLE = `
main { max-width: 60rem; margin: auto; padding: 2rem 1rem; }
h2 { margin-top: 1.5rem; }
h3 { font: 600 1rem var(--font-mono); overflow-wrap: anywhere; }
h4 { margin: 0; color: var(--muted); font-size: 0.8rem; }
ul { padding-left: 1.2rem; }
code { font-size: 0.9em; }
.card { gap: 0.5rem; }
`;

export function referencePage(document: OpenApiDocument): Promise<Response> {
  const { title, description = "" } = document.info;
  const operations = Object.entries(document.paths ?? {}).flatMap(([path, methods]) =>
    Object.entries(methods as Record<string, Operation>)
      .map(([method, operation]) => ({ ...operation, path, method }))
  );
  const chapters = Map.groupBy(operations, ({ tags }) => tags[0]);
  const schemas = Object.entries((document.components?.schemas ?? {}) as Record<string, Schema>);
  const body = html`
    <main class="stack">
      <h1>${title}</h1>
      <p>${prose(description)}</p>
      <nav class="row">
        <a class="button small" href=".">Dashboard</a>
        <a class="button small" href="api/v1/openapi.json">openapi.json</a>
        ${[...chapters.keys(), "Schemas"].map((tag) => html`<a href="#${tag}">${tag}</a>`)}
      </nav>
      ${[...chapters].map(([tag, routes]) => html`<h2 id="${tag}">${tag}</h2>${routes.map(route)}`)}
      <h2 id="Schemas">Schemas</h2>
      ${schemas.map(([name, schema]) =>
        html`<section class="card stack" id="${name}"><h3>${name}</h3>${fields(schema)}</section>`
      )}
    </main>
  `;
  return inlinePage({ title, body, style: STYLE });
}

function route(operation: Operation & { path: string; method: string }): Markup {
  const { method, path, summary, parameters = [], requestBody, responses } = operation;
  const [status, response] = Object.entries(responses)[0];
  const tone = method === "get" ? "good" : "warn";
  const query = parameters.filter((parameter) => parameter.in === "query");
  const queryFields = {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
  };
  return html`
    <section class="card stack">
      <h3><span class="badge ${tone}">${method.toUpperCase()}</span> ${path}</h3>
      <p>${prose(summary)}</p>
      ${query.length > 0 && html`<h4>Query</h4>${fields(queryFields)}`}
      ${contents("Body", requestBody)} ${contents(`Answers ${status}`, response)}
    </section>
  `;
}

function contents(heading: string, { content = {} }: Content = {}): Markup[] {
  return Object.entries(content).map(([type, { schema }]) =>
    html`<h4>${heading}: ${type}</h4>${schema.$ref ? typeOf(schema) : fields(schema)}`
  );
}

function fields(schema: Schema): Markup | undefined {
  const { properties, required = [] } = schema.items as Schema ?? schema;
  const items = Object.entries((properties ?? {}) as Record<string, Schema>).map(
    ([name, field]) => {
      const label = required.includes(name) ? name : `${name}?`;
      const preset = field.default === undefined ? "" : ` = ${JSON.stringify(field.default)}`;
      return html`
        <li>
          <code><b>${label}</b>: ${typeOf(field)}${preset}</code>
          <span class="muted">${prose(field.description ?? "")}</span> ${fields(field)}
        </li>
      `;
    },
  );
  return items.length > 0 ? html`<ul>${items}</ul>` : undefined;
}

function typeOf(schema: Schema): Markup | string {
  const { $ref, items, additionalProperties: values, type = "any" } = schema;
  const name = $ref?.split("/").at(-1);
  const [only] = schema.allOf ?? schema.anyOf ?? [];
  if (name) return html`<a href="#${name}">${name}</a>`;
  if (only) return typeOf(only);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (items) return html`${typeOf(items as Schema)}[]`;
  if (typeof values === "object") return html`{name: ${typeOf(values)}}`;
  return [type].flat().join(" | ");
}

/** Text with `code` in it. */
function prose(text: string): (Markup | string)[] {
  return text.split("`").map((part, i) => i % 2 === 1 ? html`<code>${part}</code>` : part);
}
