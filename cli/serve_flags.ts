import { z } from "zod";
import { CONFIG_FLAGS } from "../server/node/config.ts";

export const SERVE_FLAGS = {
  ...CONFIG_FLAGS,
  logFormat: z.enum(["text", "json"], "text or json").default("text").describe("text or json"),
  logLevel: z.enum(["debug", "info", "warning", "error"], "debug, info, warning or error")
    .default("info").describe("debug, info, warning or error"),
};
