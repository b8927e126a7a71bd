// Written by "deno task languages".
import pt from "../pt/language.ts";
import zh from "../zh/language.ts";

/** The codes of the languages that Parlor speaks. */
export const LANGUAGES = ["en", "pt", "zh"] as const;

/** One of {@link LANGUAGES}. */
export type Language = "en" | "pt" | "zh";

/** Each one's own name for itself, and its tag for browsers. */
export const LANGUAGE_INFO = { en: { name: "English", tag: "en" }, pt, zh };
