import { html } from "hono/html";
import { inlinePage } from "./inline_page.ts";

const STYLE = `
body { display: grid; min-height: 100svh; padding: 1rem; place-items: center; }
main { width: min(26rem, 100%); }
.card { padding: 1.8rem; }
svg { width: 3rem; }
[role="alert"]:empty { display: none; }
`;

/** A browser sends a URL's fragment to no server, so that is where the link keeps the token. */
const SCRIPT = `
const form = document.querySelector("form");
const problem = document.querySelector("[role=alert]");

async function signIn(token) {
  try {
    const response = await fetch("login", { method: "POST", body: JSON.stringify({ token }) });
    if (!response.ok) problem.textContent = (await response.json()).error.message;
    else if (location.pathname.endsWith("/login")) location.replace(".");
    else location.reload();
  } catch {
    problem.textContent = "The server does not answer.";
  }
}

function followLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  history.replaceState(null, "", location.pathname);
  signIn(token);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(form.elements.token.value.trim());
});
addEventListener("hashchange", followLink);
followLink();
`;

export function loginPage(title = "Parlor"): Promise<Response> {
  const body = html`
    <main>
      <form class="card stack" method="post" action="login">
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <rect width="32" height="32" rx="8" fill="#1d4a3c" />
          <path d="M9 26V15a7 7 0 0 1 14 0v11z" fill="#f0b650" />
        </svg>
        <h1>${title} dashboard</h1>
        <p class="muted">
          Open the link that the server printed when it started, or paste its token. Unless you chose
          one, it is in the data folder's file <code>admin-token</code>.
        </p>
        <label class="field">
          Admin token
          <input name="token" type="password" autocomplete="current-password" required autofocus>
        </label>
        <p class="banner danger" role="alert"></p>
        <button class="button primary">Sign in</button>
        <noscript>The dashboard needs JavaScript.</noscript>
      </form>
    </main>
  `;
  return inlinePage({ title: `Sign in · ${title}`, body, style: STYLE, script: SCRIPT });
}
