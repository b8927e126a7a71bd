import type { Strings } from "../../../games/contract/strings.ts";
import translations from "../../../languages/all/ssh.ts";

export const KEY_STRINGS: Strings = {
  en: {
    "advice.remember": "Type remember, and your SSH key will sign you in from now on.",
    key_remembered: "Your SSH key now signs you in. Type forget to end that.",
    key_forgotten: "Your SSH key no longer signs you in.",
    name_has_password:
      "{name} is registered. Give its password, or press Enter to pick another name.",
    "help.remember": "Let your SSH key sign you in",
    "help.forget": "Stop your SSH key from signing you in",
  },
  ...translations,
};
