import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { boardTranslator } from "../ui/board.tsx";
import { useBoard } from "../ui/board_loader.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useVisit } from "./hooks.ts";

export function Rules({ game }: { readonly game: string }): VNode {
  const visit = useVisit();
  const info = visit.gameInfo(game);
  const board = useBoard(game);
  if (board === undefined) return <p>{visit.t("loading")}</p>;
  // A board may have rules of its own, which tell how to play without typing.
  const rules = board
    ? boardTranslator(board, visit.language)("rules")
    : `${info?.rules ?? ""}\n${info?.moves ?? ""}`;
  return <>{rules.split("\n").map((paragraph) => <p key={paragraph}>{paragraph}</p>)}</>;
}

export function RulesButton({ game }: { readonly game: string }): VNode {
  const visit = useVisit();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet small" onClick={() => setOpen(true)}>{visit.t("rules")}</Button>
      {open && (
        <Dialog title={visit.gameName(game)} onClose={() => setOpen(false)}>
          <Rules game={game} />
        </Dialog>
      )}
    </>
  );
}
