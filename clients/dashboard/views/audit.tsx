import type { VNode } from "preact";
import type { AuditEntry } from "../../../protocol/admin.ts";
import { moment, words } from "../format.ts";
import { useList } from "../hooks.ts";
import { View } from "../parts.tsx";
import { ListingCard } from "../table.tsx";

function describe(details: object): string {
  return Object.entries(details).filter(([, value]) => value !== "" && value !== false)
    .map(([name, value]) =>
      Array.isArray(value)
        ? `${name}: ${value.join(" – ")}`
        : typeof value === "object" && value !== null
        ? describe(value)
        : `${name}: ${value}`
    )
    .filter((part) => part !== "").join(" · ");
}

export function Audit(): VNode {
  return (
    <View title="Audit" about="All that operators did, newest first.">
      <ListingCard
        list={useList<AuditEntry>(["audit"])}
        label="Audit entries"
        looks={{
          When: "tight",
          "*Action": "tight",
          Details: "muted small audit-details",
          From: "tight",
        }}
        empty="No operator has done anything yet."
      >
        {({ date, action, target, details, from }) => ({
          When: moment(date),
          "*Action": words(action),
          Target: <bdi>{target}</bdi>,
          Details: <bdi>{describe(details)}</bdi>,
          From: from,
        })}
      </ListingCard>
    </View>
  );
}
