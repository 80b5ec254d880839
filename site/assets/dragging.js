// Lets a piece be dragged, and asks the server why a move that has no link is not allowed.

import { here, step } from "./stepping.js";

/** How far the pointer must travel before a press is a drag. */
const SLACK_PIXELS = 6;

/** @type {{from: string, kind?: string, x: number, y: number, piece: Element | undefined, ghost?: Element} | null} */
let held = null;
let hasJustDragged = false;

/** @param {EventTarget | null} target */
function placeOf(target) {
  const place = target instanceof Element ? target.closest("#game [data-place]") : null;
  // A tray's name has its player's number after it.
  const [name, owner] = place?.getAttribute("data-place")?.split("-") ?? [];
  const kind = place?.getAttribute("data-kind") ?? undefined;
  const isInAnothersHand = kind && owner !== document.getElementById("game")?.dataset.mover;
  return { place, name: isInAnothersHand ? undefined : name, kind };
}

/**
 * @param {string} from
 * @param {string} [kind] of a piece in hand
 * @param {string} [to]
 * @param {"visitor" | "drag"} [by]
 */
function attempt(from, kind, to, by) {
  const address = new URL(here(), location.href);
  address.searchParams.set("from", from);
  if (kind) {
    address.searchParams.set("kind", kind);
  }
  if (to) {
    address.searchParams.set("to", to);
  }
  void step(address.href, { by });
}

/**
 * @param {string} from
 * @param {string | undefined} kind
 * @param {Element} board
 */
function showTargets(from, kind, board) {
  const mover = document.getElementById("game")?.dataset.mover;
  for (const offer of document.querySelectorAll(`.moves [data-from="${from}"][data-kind="${kind ?? ""}"]`)) {
    const to = offer.getAttribute("data-to");
    board.querySelector(`[data-place="${to}"], [data-place="${to}-${mover}"]`)?.classList.add("reachable");
  }
}

function release() {
  held?.ghost?.remove();
  held = null;
  document.querySelectorAll(".reachable").forEach((place) => place.classList.remove("reachable"));
}

document.addEventListener("pointerdown", (event) => {
  const { place, name, kind } = placeOf(event.target);
  const piece = [...(place?.querySelectorAll(".piece") ?? [])].pop();
  hasJustDragged = false;
  held = name && piece && event.button === 0 ? { from: name, kind, x: event.clientX, y: event.clientY, piece } : null;
});

document.addEventListener("pointermove", (event) => {
  const board = document.querySelector("#game svg.board");
  if (!held?.piece || !(board instanceof SVGSVGElement)) {
    return;
  }
  if (!held.ghost && Math.hypot(event.clientX - held.x, event.clientY - held.y) > SLACK_PIXELS) {
    held.ghost = board.appendChild(/** @type {Element} */ (held.piece.cloneNode(true)));
    held.ghost.classList.add("carried");
    showTargets(held.from, held.kind, board);
  }
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
  held.ghost?.setAttribute("transform", `translate(${point.x} ${point.y})`);
});

document.addEventListener("pointerup", (event) => {
  const { name } = placeOf(document.elementFromPoint(event.clientX, event.clientY));
  hasJustDragged = Boolean(held?.ghost) && name !== held?.from;
  if (held && hasJustDragged && name) {
    attempt(held.from, held.kind, name, "drag");
  }
  release();
});

document.addEventListener("pointercancel", release);
// Chromium ignores `touch-action` inside an SVG, and would scroll the page instead.
document.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
document.addEventListener("dragstart", (event) => placeOf(event.target).place && event.preventDefault());

document.addEventListener(
  "click",
  (event) => {
    const { place, name, kind } = placeOf(event.target);
    if (hasJustDragged && event.detail > 0) {
      event.preventDefault();
      event.stopPropagation();
    } else if (name && !place?.querySelector(".control")) {
      const selected = placeOf(document.querySelector(".control.selected"));
      if (selected.name) {
        attempt(selected.name, selected.kind, name);
      } else {
        attempt(name, kind);
      }
    }
  },
  { capture: true },
);
