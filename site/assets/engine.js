// In a static copy, asks the engine what the server would have been asked.

import { relight } from "./lighting.js";

const given = document.getElementById("engine")?.dataset;
export const hasEngine = given !== undefined;

/** @type {ReturnType<typeof start> | undefined} */
let started;

async function start() {
  // The page's address changes with the game, but stays in its folder.
  const absolute = (/** @type {string | undefined} */ address) => new URL(address ?? "", location.href).href;
  const worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
  const setting = JSON.parse(given?.setting ?? "");
  const { permanent } = setting.pages;
  Object.assign(permanent, { page: absolute(permanent.page), embed: absolute(permanent.embed) });
  const response = await fetch(absolute(given?.rules));
  if (!response.ok) {
    throw new Error(`The rules could not be read (${response.status}).`);
  }
  const links = [...document.querySelectorAll(".to-clause")];
  const marks = Object.fromEntries(links.map((link) => [link.getAttribute("data-clause"), link.matches(".guess")]));
  return { worker, engine: absolute(given?.engine), always: { setting, marks, rules: await response.json(), root: given?.root } };
}

/**
 * Shows the rules that are in force, where the page was written for others.
 * @param {[string, string]} other a notice, and the markup of the rules
 */
function showOtherRules([words, rules]) {
  if (!document.querySelector(".other-rules")) {
    document.body.classList.add("other-rules");
    const notice = Object.assign(document.createElement("p"), { className: "notice", id: "other-rules", textContent: words });
    document.getElementById("engine")?.after(notice);
    document.querySelector(".pane.rules")?.replaceWith(document.createRange().createContextualFragment(rules));
    relight();
  }
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<{html: string, isDone: boolean}>}
 */
export async function askEngine(address, { body, signal }) {
  const { worker, engine, always } = await (started ??= start());
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const request = { ...always, seed, query: new URL(address, location.href).search.slice(1), form: body?.toString() };
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ address: engine, request }, [port2]);
  const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  port1.close();
  signal?.throwIfAborted();
  if (answer.error) {
    throw new Error(answer.error);
  }
  if (answer.other_rules) {
    showOtherRules(answer.other_rules);
  }
  return { html: answer.game, isDone: answer.is_done };
}
