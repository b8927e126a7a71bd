/** The lists of an account: where it is signed in, and whom it blocks. */
import type { VNode } from "preact";
import { deviceName } from "../../../terminal/news.ts";
import { Button } from "../../ui/button.tsx";
import { useFetched, useVisit } from "../hooks.ts";

export function Devices(): VNode {
  const { t, client, language, send } = useVisit();
  const { value, problem, refresh } = useFetched(() => client.request("devices"));
  if (!value) return <p class="empty">{problem ?? t("loading")}</p>;
  return (
    <>
      <ul class="entries">
        {value.items.map(({ device, signedInAt, current, connections }, at) => (
          <li key={device}>
            <div>
              <p>
                <bdi>{deviceName(value.items[at]) ?? device}</bdi>
              </p>
              <p class="muted small">{new Date(signedInAt).toLocaleString(language)}</p>
              <p class="muted small">
                {[...new Set(connections.map(({ address }) => address))]
                  .join(", ") || t("people.not_connected")}
              </p>
            </div>
            <div class="row end">
              {current ? <span class="badge good">{t("people.this_device")}</span> : (
                <Button
                  look="small"
                  onClick={() => send("end_devices", { device }).then(refresh)}
                >
                  {t("people.sign_out")}
                </Button>
              )}
            </div>
          </li>
        ))}
      </ul>
      <Button onClick={() => send("end_devices").then(refresh)}>
        {t("people.sign_out_others")}
      </Button>
    </>
  );
}

export function Blocks(): VNode | null {
  const { t, client, send } = useVisit();
  const { value, refresh } = useFetched(() => client.request("blocks"));
  if (!value?.names.length) return null;
  return (
    <ul class="people" aria-label={t("people.blocked")}>
      {value.names.map((name) => (
        <li key={name}>
          <bdi class="person">{name}</bdi>
          <Button look="small contact" onClick={() => send("unblock", { name }).then(refresh)}>
            {t("people.unblock")}
          </Button>
        </li>
      ))}
    </ul>
  );
}
