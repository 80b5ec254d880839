// Sends the game's links, forms and keys through `step`, so that the page does not reload.

import "./dragging.js";
import { moveFocus } from "./focusing.js";
import { step } from "./stepping.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: 'a[data-step="Undo"]', ArrowRight: 'a[data-step="Redo"]', Escape: ".control.selected" };

/** @param {Element} link */
function follow(link) {
  const role = link.getAttribute("data-step");
  void step(link.getAttribute("href") ?? "", { focus: role ? `[data-step="${role}"]` : undefined });
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[data-step]") : null;
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    follow(link);
  }
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, .pane");
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  const link = event.key in KEYS ? document.querySelector(KEYS[event.key]) : null;
  if (moveFocus(event.key)) {
    event.preventDefault();
  } else if (link) {
    event.preventDefault();
    follow(link);
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || !form.matches("[data-step]")) {
    return;
  }
  event.preventDefault();
  const fields = new URLSearchParams();
  new FormData(form, submitter).forEach((value, name) => fields.append(name, String(value)));
  // `form.action` would be the buttons of that name.
  const address = new URL(form.getAttribute("action") ?? "", location.href);
  if (form.getAttribute("method") === "post") {
    void step(address.href, { request: { method: "POST", body: fields } });
  } else {
    address.search = fields.toString();
    void step(address.href);
  }
});
