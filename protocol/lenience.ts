/** What other languages' JSON libraries write for a field that was never set. */
import type { z } from "zod";
import { LANGUAGES } from "../games/contract/strings.ts";

type Fields = Record<string, unknown>;

/** Takes out a request's empty optional fields, and the region of its language. */
export function tidy(request: Fields, shape: z.ZodRawShape): void {
  for (const field in request) {
    const value = request[field];
    if (isEmpty(value)) {
      if (mayGo(request, field, shape)) delete request[field];
    } else if (field === "lang" && typeof value === "string") {
      const [primary] = value.toLowerCase().split(/[-_]/);
      request.lang = [value, primary].find((code) => LANGUAGES.includes(code)) ?? value;
    } else if ((field === "options" || field === "wish") && typeof value === "object") {
      for (const name in value) {
        if ((value as Fields)[name] === null) delete (value as Fields)[name];
      }
    }
  }
}

function isEmpty(value: unknown): boolean {
  return value === null || value === "" || Array.isArray(value) && value.length === 0;
}

function mayGo(request: Fields, field: string, shape: z.ZodRawShape): boolean {
  // An empty id is echoed like any other, and an empty action may be one of a game's.
  if (field === "id") return request.id === null;
  if (field === "action") return !!request.text;
  return Object.hasOwn(shape, field) && shape[field]._zod.optin === "optional";
}
