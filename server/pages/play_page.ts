import type { Hono } from "hono";
import { servePage } from "./page.ts";

/** The page on which people play. It talks to `ws`, beside it. */
export function playPage(): Hono {
  return servePage({
    title: "Parlor",
    script: new URL("../../clients/web/main.tsx", import.meta.url),
    style: new URL("../../clients/web/main.css", import.meta.url),
  });
}
