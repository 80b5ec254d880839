// Shows a turn as it was played. The new board is already in place and can be used, while a copy of
// the old one lies over it and goes through the motions that the server has listed.

/** @typedef {{step: number, from: string, to: string, kind?: string, seeds?: number, captures?: number[]}} Motion */

const PIECE_MS = { own: 160, computers: 480 };
const SEED_MS = 230;
/** A long turn is played faster, so as to fit in this. */
const LONGEST_MS = 7000;
const SHORTEST_STEP_MS = 17;

/** @type {HTMLElement | undefined} */
let overlay;

export function stopReplay() {
  overlay?.remove();
  overlay = undefined;
}

/** @param {number} time */
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

/**
 * @param {Element} board
 * @returns {Map<string, SVGGElement>} each place by its name, and then any kind that it holds
 */
function takePlaces(board) {
  const places = new Map();
  for (const place of board.querySelectorAll("[data-place]")) {
    places.set(`${place.getAttribute("data-place")}${place.getAttribute("data-kind") ?? ""}`, place);
    // Only the real board may answer to these.
    place.removeAttribute("data-place");
    place.removeAttribute("data-kind");
  }
  return places;
}

/**
 * Where a piece that comes to a place will stand.
 * @param {string} name
 * @param {SVGGElement | undefined} place on the old board
 */
function landing(name, place) {
  const there = [...document.querySelectorAll(`#game [data-place="${name}"] > .piece`)].pop();
  const area = place?.querySelector(".area");
  if (there instanceof SVGGElement) {
    return middleOf(there);
  }
  const box = area instanceof SVGGraphicsElement ? area.getBBox() : new DOMRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {SVGGElement} drawn */
function middleOf(drawn) {
  const matrix = drawn.transform.baseVal.getItem(0).matrix;
  return { x: matrix.e, y: matrix.f };
}

/**
 * @param {Motion} motion
 * @param {Map<string, SVGGElement>} places
 * @param {number} time
 */
async function movePiece({ from, to, kind, captures }, places, time) {
  const [source, target] = [places.get(from + (kind ?? "")), places.get(to)];
  const top = [...(source?.querySelectorAll(":scope > .piece") ?? [])].pop();
  if (!(top instanceof SVGGElement) || !target) {
    return;
  }
  // A piece with a number on it stands for several, of which the others stay.
  const standsForSeveral = Number(top.querySelector("text:last-child")?.textContent) > 1;
  const piece = /** @type {SVGGElement} */ (standsForSeveral ? top.cloneNode(true) : top);
  if (standsForSeveral) {
    piece.querySelector("text:last-child")?.remove();
  }
  const taken = (captures ?? []).flatMap((site) => [...(places.get(String(site))?.querySelectorAll(":scope > .piece") ?? [])].slice(-1));
  const [start, end] = [middleOf(top), landing(to, target)];
  target.append(piece);
  target.parentElement?.append(target);
  piece.setAttribute("transform", `translate(${end.x} ${end.y})`);
  const frames = [start, end].map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
  piece.animate(frames, { duration: time, easing: "ease-in-out" });
  await pause(time);
  if (taken.length > 0) {
    taken.forEach((lost) => lost.animate({ opacity: [1, 0] }, { duration: time, fill: "forwards" }));
    await pause(time);
    taken.forEach((lost) => lost.remove());
  }
}

/**
 * @param {SVGGElement | undefined} place
 * @param {number} change
 * @param {string[]} dots the path of each seed that a hole can show
 */
function addSeeds(place, change, dots) {
  const number = place?.querySelector(".heap text");
  const count = Number(number?.textContent) + change;
  number?.replaceChildren(count > 0 ? String(count) : "");
  place?.querySelector(".heap path")?.setAttribute("d", dots.slice(0, Math.max(count, 0)).join(""));
}

/**
 * @param {Motion[]} motions
 * @param {HTMLElement} layer
 * @param {SVGSVGElement} board
 * @param {boolean} isComputers
 */
async function play(motions, layer, board, isComputers) {
  const places = takePlaces(board);
  const dots = board.dataset.seeds?.match(/M[^M]+/g) ?? [];
  const hand = layer.appendChild(Object.assign(document.createElement("span"), { className: "hand" }));
  const fitting = Math.max(LONGEST_MS / motions.length, SHORTEST_STEP_MS);
  let inHand = 0;
  for (const motion of motions) {
    const { from, to, seeds } = motion;
    if (!layer.isConnected) {
      return;
    } else if (seeds === undefined) {
      await movePiece(motion, places, Math.min(PIECE_MS[isComputers ? "computers" : "own"], fitting));
      continue;
    }
    addSeeds(places.get(from), -seeds, dots);
    addSeeds(places.get(to), seeds, dots);
    inHand += (to === "hand" ? seeds : 0) - (from === "hand" ? seeds : 0);
    hand.textContent = inHand > 0 ? `${inHand} in hand` : "";
    const touched = [from, to].flatMap((name) => places.get(name) ?? []);
    touched.forEach((place) => place.classList.add("touched"));
    // Lifting and capturing matter more than one seed does.
    await pause(Math.min(SEED_MS, fitting) * (from === "hand" ? 1 : 1.6));
    touched.forEach((place) => place.classList.remove("touched"));
  }
}

/**
 * Replays what happened between two states of the game, if that was one turn or part of one.
 * @param {HTMLElement} old which has left the page
 * @param {HTMLElement} game
 * @param {boolean} isComputers
 */
export async function replay(old, game, isComputers) {
  const before = Number(old.dataset.at);
  /** @type {Motion[]} */
  const motions = JSON.parse(game.dataset.motions ?? "[]").filter((/** @type {Motion} */ motion) => motion.step >= before);
  const board = old.querySelector("svg.board");
  const isUnwanted = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isUnwanted || motions.length === 0 || before < Number(game.dataset.turnBegan) || !(board instanceof SVGSVGElement)) {
    return;
  }
  const layer = Object.assign(document.createElement("div"), { className: `${board.classList} replay`, inert: true });
  board.removeAttribute("class");
  board.querySelectorAll(".control, .mark, .arrow, .carried").forEach((part) => part.remove());
  layer.append(board);
  game.querySelector(".stage")?.append(layer);
  overlay = layer;
  try {
    await play(motions, layer, board, isComputers);
  } finally {
    layer.remove();
  }
}

// Whoever acts has seen enough.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, (event) => event.target instanceof Element && event.target.closest("#game") && stopReplay());
}
