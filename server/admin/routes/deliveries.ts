import { z } from "zod";
import { reporterOn } from "../../../actors/embedding/contract.ts";
import * as api from "../../../protocol/admin.ts";
import { type Endpoint, endpoint } from "../endpoint.ts";
import { ApiError, shown } from "../errors.ts";
import { listOf, paged, PAGING } from "../paging.ts";
import { API, type RouteContext } from "./context.ts";

export function deliveryRoutes({ core: { system, services } }: RouteContext): Endpoint[] {
  const { store } = services;
  return [
    endpoint("get", `${API}/deliveries`, {
      summary: "Lists the results that the app has yet to take, newest first, and why.",
      query: z.object(PAGING),
      reply: listOf(api.delivery),
      handle: ({ query }) => paged("deliveries", query, (page) => store.deliveries(page)),
    }),
    endpoint("post", `${API}/deliveries/retry`, {
      summary: "Sends the results that have failed again now.",
      reply: z.object({}),
      async handle({ operator }) {
        await store.retryResults();
        if (services.reportsResults) system.send(reporterOn(system.node), "report");
        await operator.audit("retry_results", null);
        return {};
      },
    }),
    endpoint("delete", `${API}/deliveries/{match}`, {
      summary: "Gives up sending a result. The match itself stays.",
      reply: z.object({ match: z.string() }),
      async handle({ params, operator }) {
        const match = params.match.toLowerCase();
        if (!await store.dropResult(match)) {
          throw new ApiError(404, "no_such_match", `No result of ${shown(match)} is waiting.`);
        }
        await operator.audit("drop_result", match);
        return { match };
      },
    }),
  ];
}
