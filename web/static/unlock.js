// Takes the token from an unlock link, and goes on to the page that the link names.

import { unlock } from "./shell/token.js";

const link = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

const next = URL.parse(link.get("to") ?? "/", location.origin);
if (await unlock(link.get("token") ?? "").catch(() => false)) {
  location.replace(next?.origin === location.origin ? next : "/");
} else {
  document.querySelector("main")?.removeAttribute("hidden");
}
