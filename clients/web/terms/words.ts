import type { Translate } from "../../../games/contract/strings.ts";
import { TERMS_STRINGS } from "../../../protocol/strings/terms.ts";
import { useStrings } from "../../ui/language.ts";

export function useTermsWords(): Translate {
  return useStrings(TERMS_STRINGS);
}
