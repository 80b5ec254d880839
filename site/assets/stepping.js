// Makes a move without reloading the page. The server does all the playing, or in a static copy the
// engine does; this only asks for the address that a link or a form would have gone to, and swaps the game in.

import { addCopyButtons } from "./copying.js";
import { askEngine, hasEngine } from "./engine.js";
import { focusOnBoard, refocus } from "./focusing.js";
import { relight } from "./lighting.js";
import { replay, stopReplay } from "./replaying.js";

const COMPUTER_PAUSE_MS = 250;
/** Beside a record's text, the game must leave the record's address alone. The history keeps its own. */
const ownsAddress = !document.querySelector(".beside");
/** @type {AbortController | undefined} */
let pending;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let computersTurn;

/** @type {typeof askEngine} */
async function askServer(address, request) {
  const response = await fetch(address, request);
  return { html: await response.text(), isDone: response.ok };
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<{old: HTMLElement, game: HTMLElement, isDone: boolean}>} `isDone` if what was asked was done
 */
async function show(address, request) {
  const { html, isDone } = await (hasEngine ? askEngine : askServer)(address, request);
  const page = new DOMParser().parseFromString(html, "text/html");
  const [old, game] = [document, page].map((holder) => holder.getElementById("game"));
  if (!old || !game) {
    throw new Error(page.querySelector("main .lead")?.textContent ?? "The server did not answer with the game.");
  }
  for (const tool of game.querySelectorAll("details")) {
    tool.open = Boolean(tool.querySelector(".refusal")) || (old.querySelector(`#${tool.id}`) ?? tool).hasAttribute("open");
  }
  if (!ownsAddress) {
    game.querySelector(".tools")?.remove();
  }
  stopReplay();
  old.replaceWith(game);
  addCopyButtons(game);
  document.querySelector("[data-whole-game]")?.setAttribute("href", game.dataset.wholePage ?? here());
  relight();
  return { old, game, isDone };
}

/** The address of the game as it stands. */
export function here() {
  return document.getElementById("game")?.dataset.here ?? "";
}

/** @param {string} [words] by default, what has just happened */
function announce(words) {
  const text = (/** @type {string} */ part) => document.querySelector(`#game ${part}`)?.textContent;
  const news = [".log .told", "#status", ".dice .meta", ".result"].map(text).filter(Boolean).join(" ");
  const targets = [...document.querySelectorAll("#game .control.target")].map((target) => target.textContent?.trim());
  const holding = document.querySelector("#game .control.selected") && `Picked up. ${targets.join(". ")}.`;
  document.getElementById("announcer")?.replaceChildren(words ?? text(".question p") ?? text(".refusal") ?? holding ?? news);
}

/** @param {string} words */
function complain(words) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning refusal", textContent: words });
  document.querySelector("#game .refusal")?.remove();
  document.getElementById("status")?.after(notice);
  announce(words);
}

/** @param {"pushState" | "replaceState"} how */
function remember(how) {
  history[how]({ game: here() }, "", ownsAddress ? here() : null);
}

/**
 * @typedef {object} How
 * @property {RequestInit} [request]
 * @property {string} [focus] a selector
 * @property {"visitor" | "drag" | "computer" | "history"} [by] what asks for the step
 */

/**
 * @param {string} address
 * @param {How} [how]
 */
export async function step(address, { request, focus, by = "visitor" } = {}) {
  if (pending && by !== "history") {
    return;
  }
  pending?.abort();
  const own = (pending = new AbortController());
  clearTimeout(computersTurn);
  const hadFocus = document.activeElement === document.body || document.activeElement?.closest("#game");
  const lastFocus = focusOnBoard();
  try {
    const { old, game, isDone } = await show(address, { ...request, signal: own.signal });
    pending = undefined;
    // The computer's answer shares an entry with the move that it answers, so that Back passes both.
    if (isDone && old.dataset.here !== here()) {
      remember(by === "computer" || by === "history" ? "replaceState" : "pushState");
    }
    announce();
    document.getElementById("question")?.scrollIntoView({ block: "nearest" });
    if (hadFocus && by !== "history") {
      refocus(focus, lastFocus);
    }
    if (by === "visitor" || by === "computer") {
      await replay(old, game, by === "computer" || Boolean(request));
    }
    if (game.isConnected) {
      awaitComputer();
    }
  } catch (error) {
    if (!own.signal.aborted) {
      pending = undefined;
      complain(error instanceof Error ? error.message : String(error));
    }
  }
}

/** Has the computer play, one turn at a time, so that each can be followed. */
function awaitComputer() {
  clearTimeout(computersTurn);
  const button = document.querySelector("[data-automatic]");
  if (button) {
    const request = { method: "POST", body: new URLSearchParams({ action: "hint" }) };
    computersTurn = setTimeout(() => {
      button.textContent = "The computer is thinking…";
      void step(here(), { request, by: "computer" });
    }, COMPUTER_PAUSE_MS);
  }
}

/** Where the game of the address could not be shown, the start must not pass for it. */
function offerStart() {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", id: "unmet" });
  const link = Object.assign(document.createElement("a"), { href: here(), textContent: "Play from the start" });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    notice.remove();
    void step(here());
  });
  notice.append("This is the start, and not the game that the address names. ", link);
  document.getElementById("engine")?.after(notice);
}

/** Shows the game that this entry of the history holds. One that a link within the page made has none yet. */
function restore() {
  const kept = history.state?.game;
  if (kept && (kept !== here() || pending)) {
    void step(kept, { by: "history" });
  } else {
    history.replaceState({ game: here() }, "");
    awaitComputer();
  }
}

if (hasEngine) {
  // A file holds only the start, whatever game its address names.
  history.replaceState({ game: history.state?.game ?? (ownsAddress ? location.href : here()) }, "");
  const start = document.getElementById("game");
  void step(history.state.game, { by: "history" }).then(() => start?.querySelector(".refusal") && offerStart());
} else {
  // A long draft's game is the answer to the editor's form, so the page still has the editor's address.
  if (ownsAddress && location.pathname !== new URL(here(), location.href).pathname) {
    remember("replaceState");
  }
  restore();
}
addEventListener("popstate", restore);
addEventListener("pageshow", (event) => event.persisted && awaitComputer());
