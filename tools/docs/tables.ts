/** JSON Schema as Markdown tables. */
import { REF_PREFIX, type Schema } from "./json_schema.ts";

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "-"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

export function code(value: unknown): string {
  return `\`${JSON.stringify(value)}\``;
}

/** An object's fields, nested ones too, but for those `omitted`. Empty if that leaves none. */
export function fieldTable(schema: Schema, heading: string, omitted: string[] = []): string {
  const rows = fieldRows(schema, "", omitted);
  if (rows.length === 0) return "";
  const columns = rows.some(([, , notes]) => notes) ? 3 : 2;
  const head = [heading, "Type", "Notes"].slice(0, columns);
  return table(head, rows.map((row) => row.slice(0, columns)));
}

function fieldRows(schema: Schema, path: string, omitted: string[] = []): string[][] {
  if (schema.anyOf) return schema.anyOf.flatMap((choice) => fieldRows(choice, path));
  if (schema.items) return fieldRows(schema.items as Schema, `${path}[]`);
  return Object.entries((schema.properties ?? {}) as Record<string, Schema>)
    .filter(([name]) => !omitted.includes(name))
    .flatMap(([name, field]) => {
      const full = path ? `${path}.${name}` : name;
      const mark = schema.required?.includes(name) ? "" : "?";
      const row = [`\`${full}${mark}\``, typeOf(field), field.description ?? ""];
      return [row, ...fieldRows(field, full)];
    });
}

export function typeOf(schema: Schema): string {
  if (schema.$ref) {
    const name = schema.$ref.slice(REF_PREFIX.length);
    return `[${name}](#${name.toLowerCase()})`;
  }
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.const !== undefined) return code(schema.const);
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (schema.items) {
    const count = schema.maxItems === undefined ? "" : `${schema.maxItems} × `;
    return `array of ${count}${typeOf(schema.items as Schema)}`;
  }
  const { type = "any", minimum, maximum, maxLength, pattern } = schema;
  if (pattern) return `string \`${pattern}\``;
  if (maxLength !== undefined) return `string (up to ${maxLength})`;
  if (maximum !== undefined) return `${type} ${minimum ?? ""}..${maximum}`;
  return minimum === undefined ? [type].flat().join(" or ") : `${type} from ${minimum}`;
}
