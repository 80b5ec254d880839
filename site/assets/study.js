// Keeps a long study going. The server plays it only while it is asked, so leaving the page stops it.

const PAUSE_WHEN_BUSY_MS = 2000;

async function playOn() {
  const response = await fetch(location.href, { cache: "no-store" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, next] = [document, page].map((root) => root.querySelector("#progress"));
  if (!shown || !next) {
    const outcome = page.querySelector("#results");
    if (!outcome) return location.reload();
    document.querySelector("#results")?.replaceWith(outcome);
    outcome.setAttribute("tabindex", "-1");
    return /** @type {HTMLElement} */ (outcome).focus({ preventScroll: true });
  }
  // Only the progress changes, so that the link to cancel keeps the focus.
  shown.replaceChildren(...next.childNodes);
  setTimeout(keepPlaying, response.ok ? 0 : PAUSE_WHEN_BUSY_MS);
}

function keepPlaying() {
  playOn().catch(() => setTimeout(keepPlaying, PAUSE_WHEN_BUSY_MS));
}

keepPlaying();
