import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Workbench, WorkbenchCommand } from "../../protocol/workbench.ts";
import { Emblem } from "../ui/board.tsx";
import { Button } from "../ui/button.tsx";
import { Scrubber } from "../ui/scrubber.tsx";
import { NewMatch } from "./new_match.tsx";
import { Panes } from "./panes.tsx";

interface Props {
  readonly shown: Workbench;
  readonly online: boolean;
  readonly send: (command: WorkbenchCommand) => void;
}

export function App({ shown, online, send }: Props): VNode {
  const { game, plan, match, problems, refusal, loads } = shown;
  const [planning, setPlanning] = useState(false);
  return (
    <main class="stack">
      <header class="row">
        {game && <Emblem game={game.game} />}
        <h1>{game?.name ?? "Workbench"}</h1>
        {match && (
          <>
            <Scrubber
              step={match.step}
              steps={match.steps}
              onStep={(step) => send({ type: "go", step })}
            />
            <Button
              disabled={match.outcome !== null}
              onClick={() => send({ type: "run", running: !match.running })}
            >
              {match.running ? "Stop the clock" : "Start the clock"}
            </Button>
          </>
        )}
        {game && <Button look="primary" onClick={() => setPlanning(true)}>New match</Button>}
      </header>
      <div class="stack problems" role="alert">
        {!online && <p class="banner warn">parlor dev is not running.</p>}
        {problems.map((problem) => <pre key={problem} class="banner danger">{problem}</pre>)}
      </div>
      {match?.outcome && <p class="banner good" role="status">{match.outcome}</p>}
      {game && match && <Panes key={loads} {...{ game, match, refusal, send }} />}
      {match && (
        <section class="card stack raw">
          <h2>State</h2>
          {match.input !== null && <code>After {JSON.stringify(match.input)}</code>}
          <pre tabIndex={0}>{JSON.stringify(match.state, null, 2)}</pre>
        </section>
      )}
      {game && planning && (
        <NewMatch
          game={game}
          plan={plan}
          onClose={(plan) => {
            if (plan) send({ type: "begin", plan });
            setPlanning(false);
          }}
        />
      )}
    </main>
  );
}
