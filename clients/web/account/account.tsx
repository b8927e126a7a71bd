import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Identity } from "../../sdk/mod.ts";
import { Button } from "../../ui/button.tsx";
import { Confirm, Dialog } from "../../ui/dialog.tsx";
import type { Fields } from "../../ui/form.tsx";
import { Icon } from "../../ui/icon.tsx";
import { useVisit } from "../hooks.ts";
import { Form, PasswordField } from "../parts.tsx";
import { NotifySwitch } from "../people/alerts.tsx";
import { isPlaying } from "../room/standing.ts";
import { Blocks, Devices } from "./lists.tsx";
import { StaySwitch } from "./staying.tsx";

type Step = "overview" | "people.devices" | "change_password" | "delete_account" | "log_out";

interface StepProps {
  readonly identity: Identity;
  readonly go: (step: Step | null) => void;
}

function AccountDialog({ step, identity, go }: StepProps & { readonly step: Step }): VNode {
  const visit = useVisit();
  const { t, client } = visit;
  const close = (): void => go(null);
  const newPassword = t("new_password", { min: LIMITS.passwordMinLength });

  function finish(done: string): void {
    close();
    visit.toast(t(done));
  }
  async function register(field: Fields): Promise<void> {
    await client.request("register", { password: field("password") });
    finish("registered");
  }
  async function changePassword(field: Fields): Promise<void> {
    await client.request("password", { old: field("old"), password: field("password") });
    finish("password_changed");
  }
  async function unregister(field: Fields): Promise<void> {
    await client.request("unregister", { password: field("password") });
    finish("account_deleted");
  }

  if (step === "log_out") {
    return (
      <Confirm
        title={t("log_out")}
        action={t("log_out")}
        onClose={close}
        onConfirm={() => visit.logOut()}
      >
        {t(identity.registered ? "people.log_out_warning" : "people.guest_log_out")}
      </Confirm>
    );
  }
  if (step !== "overview") {
    return (
      <Dialog title={t(step)} onClose={close}>
        {step === "people.devices" && <Devices />}
        {step === "change_password" && (
          <Form action={t(step)} onSubmit={changePassword}>
            <PasswordField name="old" label={t("old_password")} />
            <PasswordField label={newPassword} fresh />
          </Form>
        )}
        {step === "delete_account" && (
          <>
            <p>{t("delete_warning")}</p>
            <Form danger action={t(step)} onSubmit={unregister}>
              <PasswordField label={t("password")} />
            </Form>
          </>
        )}
      </Dialog>
    );
  }
  const mustAsk = !identity.registered || isPlaying(client.state) && !client.state?.slow ||
    client.seats.some(({ holdMsLeft }) => holdMsLeft !== undefined);
  return (
    <Dialog title={identity.name} onClose={close}>
      <p class="muted">{t(identity.registered ? "member_note" : "guest_note")}</p>
      {identity.registered
        ? (["people.devices", "change_password", "delete_account"] as const).map((next) => (
          <Button
            key={next}
            onClick={() => go(next)}
          >
            {t(next)}
          </Button>
        ))
        : (
          <Form action={t("register")} onSubmit={register}>
            <input hidden readOnly autocomplete="username" value={identity.name} />
            <PasswordField label={newPassword} fresh />
          </Form>
        )}
      <StaySwitch identity={identity} />
      <NotifySwitch />
      <Blocks />
      <Button onClick={() => mustAsk ? go("log_out") : visit.logOut()}>{t("log_out")}</Button>
    </Dialog>
  );
}

export function AccountButton({ identity }: { readonly identity: Identity }): VNode {
  const { t } = useVisit();
  const [step, setStep] = useState<Step | null>(null);
  return (
    <>
      <Button
        look="small account"
        aria-label={t("account_of", { name: identity.name })}
        onClick={() => setStep("overview")}
      >
        <Icon name="person" />
        <bdi>{identity.name}</bdi>
      </Button>
      {step && <AccountDialog key={step} step={step} identity={identity} go={setStep} />}
    </>
  );
}
