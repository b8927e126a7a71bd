import type { Core } from "../../node/core.ts";
import type { EventStreams } from "../event_stream.ts";
import type { Reach } from "../reach.ts";

/** What the routes work with. */
export interface RouteContext {
  readonly core: Core;
  readonly reach: Reach;
  readonly streams: EventStreams;
}

export const API = "/api/v1";
export const EVENT_STREAM = "text/event-stream";
