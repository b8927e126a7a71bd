import { chosenTheme } from "../web/memory.ts";

const { dataset } = document.documentElement;

export function restoreTheme(): void {
  dataset.theme = chosenTheme.get() ?? "";
}

export function switchTheme(): void {
  const dark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  chosenTheme.set(dataset.theme);
}
