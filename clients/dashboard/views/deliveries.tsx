import type { VNode } from "preact";
import type { Delivery } from "../../../protocol/admin.ts";
import { Action } from "../action.tsx";
import { request, url } from "../api.ts";
import { moment } from "../format.ts";
import { useList } from "../hooks.ts";
import { View } from "../parts.tsx";
import { ListingCard } from "../table.tsx";
import { linkTo } from "../route.ts";

export function Deliveries(): VNode {
  const retry = (): Promise<string> =>
    request("POST", url(["deliveries", "retry"])).then(() => "They are being sent again.");
  const drop = (match: string): Promise<string> =>
    request("DELETE", url(["deliveries", match])).then(() => `${match} will not be sent.`);
  return (
    <View
      title="Deliveries"
      about="The results that your app has yet to take, newest first."
      tools={
        <Action label="Retry now" title="Send the failed results again" confirm="Retry" run={retry}>
          <p>Each is sent at once, without waiting for its next attempt.</p>
        </Action>
      }
    >
      <ListingCard
        list={useList<Delivery>(["deliveries"])}
        label="Results that wait"
        looks={{ Ended: "tight", "Last failure": "small audit-details", "Next attempt": "tight" }}
        empty="No result is waiting."
      >
        {({ match, endedAt, attempts, error, nextAt }) => ({
          key: match,
          "*Match": <a href={linkTo("matches", match)}>{match}</a>,
          Ended: moment(endedAt),
          "#Failures": attempts,
          "Last failure": error,
          "Next attempt": nextAt === null ? "Now" : moment(nextAt),
          _Actions: (
            <Action
              label="Give up"
              title={`Give up on ${match}`}
              look="small danger"
              run={() => drop(match)}
            >
              <p>Your app will not be sent this result. The match itself stays.</p>
            </Action>
          ),
        })}
      </ListingCard>
    </View>
  );
}
