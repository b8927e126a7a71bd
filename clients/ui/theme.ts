import { slot } from "./storage.ts";

const chosenTheme = slot("localStorage", "theme");

export function restoreTheme(): void {
  document.documentElement.dataset.theme = chosenTheme.get() ?? "";
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = wanted;
  // Coming back to the system's theme is to follow the system again.
  chosenTheme.set(wanted === system ? null : wanted);
}
