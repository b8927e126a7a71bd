import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { gameTranslator, hasBoard } from "../ui/board.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useVisit } from "./hooks.ts";

export function RulesButton({ game }: { readonly game: string }): VNode {
  const visit = useVisit();
  const [open, setOpen] = useState(false);
  const info = visit.gameInfo(game);
  const rules = hasBoard(game)
    ? gameTranslator(game, visit.language)("rules")
    : `${info?.rules ?? ""}\n${info?.moves ?? ""}`;
  return (
    <>
      <button type="button" class="button quiet small" onClick={() => setOpen(true)}>
        {visit.t("rules")}
      </button>
      {open && (
        <Dialog title={visit.gameName(game)} onClose={() => setOpen(false)}>
          {rules.split("\n").map((paragraph) => <p key={paragraph}>{paragraph}</p>)}
        </Dialog>
      )}
    </>
  );
}
