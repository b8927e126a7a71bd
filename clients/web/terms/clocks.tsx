import type { VNode } from "preact";
import { useCountdown } from "../../../games/kit/board/countdown.tsx";
import { timeFace } from "../../../protocol/terms.ts";
import type { State } from "../../sdk/mod.ts";
import { useTermsWords } from "./words.ts";

interface BankProps {
  readonly name: string;
  readonly msLeft: number;
  readonly running: boolean;
}

function Bank({ name, msLeft, running }: BankProps): VNode {
  const t = useTermsWords();
  const left = useCountdown(msLeft, running);
  return (
    <span
      class={running ? "badge good" : "badge"}
      role="timer"
      aria-label={t("terms.bank", { name })}
    >
      <bdi>{name}</bdi> {timeFace(left, t)}
    </span>
  );
}

/** Every seat's time on the chess clock. */
export function Banks(
  { state: { banksMs, players, turn }, running }: {
    readonly state: State;
    readonly running: boolean;
  },
): VNode | null {
  if (!banksMs) return null;
  return (
    <div class="row">
      {players.map(({ seat, name }) => (
        <Bank
          key={seat}
          name={name}
          msLeft={banksMs[seat] ?? 0}
          running={running && seat === turn}
        />
      ))}
    </div>
  );
}
