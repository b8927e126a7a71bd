/** Tells a password or a token that was typed in the wrong place, before anyone else can see it. */
import { LIMITS } from "./limits.ts";
import { nameKey, plainText } from "./names.ts";

/** A token, or a password that an operator has issued. */
const TOKEN = /^[\da-hjkmnp-tv-z]{16}$/;
/** One with a slip in it. No name has digits strewn among its letters like this. */
const MISTYPED_TOKEN = /^(?=(?:.*\d[a-z]){2})[\da-z]{14,18}$/;
/** A random one has more different signs than `hahahahahahahaha`. */
const FEWEST_SIGNS = 6;

/** These first names are one letter away from `login`. */
const FULL_NAME = /^Lo(gan|rin) /;

const BEFORE_NAME = ["login", "signin", "connect", "entrar", "登录"];
const BEFORE_SECRET = ["resume", "register", "unregister", "password", "authenticate"];

/** Whether a name that is asked for is more likely a secret, or a sign-in gone wrong. */
export function isSecretAsName(typed: string): boolean {
  const text = nameKey(plainText(typed));
  const signsIn = isSignIn(text) && !FULL_NAME.test(typed.trim());
  return holds(text, TOKEN) || holds(text, MISTYPED_TOKEN) || signsIn;
}

/** People also talk about logins and passwords, so chat needs a stronger sign than a name. */
export function isSecretAsChat(typed: string): boolean {
  const text = nameKey(plainText(typed));
  return holds(text, TOKEN) || isSignIn(text) && /^\/|^(?:\S+ ){1,3}(?=\S*\d)\S{8,}$/.test(text);
}

function holds(text: string, shape: RegExp): boolean {
  return text.split(/[^\da-z]+/).some((word) =>
    shape.test(word) && new Set(word).size >= FEWEST_SIGNS && /[a-z]/.test(word)
  );
}

/** A command that takes a secret, perhaps mistyped, with enough after it to be one. */
function isSignIn(text: string): boolean {
  const [word, ...rest] = text.replace(/^\//, "").replace(/^(log|sign) in /, "login ")
    .replace(/^login(?=\S{2})/, "login ").split(" ");
  const isOneOf = (commands: string[]): boolean => commands.some((one) => isNear(word, one));
  const secret = isOneOf(BEFORE_NAME) ? rest.slice(1) : isOneOf(BEFORE_SECRET) ? rest : [];
  return secret.join(" ").length >= LIMITS.passwordMinLength;
}

/** The same but for one letter that is wrong, missing or added, or two that are swapped. */
function isNear(typed: string, word: string): boolean {
  if (typed === word || word.length < 5) return typed === word;
  let same = 0;
  while (typed[same] === word[same]) same++;
  const [a, b] = [typed.slice(same), word.slice(same)];
  return a.slice(1) === b.slice(1) || a === b.slice(1) || a.slice(1) === b ||
    a === b[1] + b[0] + b.slice(2);
}
