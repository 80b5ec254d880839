// The keyboard's place on the board, and after a move.

/** @type {Record<string, [number, number] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function middleOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Where on the screen the board has the focus, if it has. */
export function focusOnBoard() {
  const control = document.activeElement?.closest("#game .control");
  return control ? middleOf(control) : undefined;
}

/**
 * @param {string} selector
 * @param {(x: number, y: number) => number} distance Infinity for one that is out of the question
 */
function nearest(selector, distance) {
  const measured = [...document.querySelectorAll(selector)].map((element) => {
    const { x, y } = middleOf(element);
    return { element, far: distance(x, y) };
  });
  return measured.filter(({ far }) => far < Infinity).sort((a, b) => a.far - b.far)[0]?.element;
}

/**
 * @param {Element | null | undefined} element
 * @returns {boolean} whether there was one
 */
function focus(element) {
  const canTakeIt = element instanceof HTMLElement || element instanceof SVGElement;
  if (canTakeIt) {
    element.focus({ preventScroll: true });
  }
  return canTakeIt;
}

/**
 * The element that had the focus is gone, so it passes to what is most likely wanted next.
 * @param {string} [preferred] a selector
 * @param {{x: number, y: number}} [last] where the board had the focus
 */
export function refocus(preferred, last) {
  const first = (/** @type {string} */ selector) => document.querySelector(`#game ${selector}`);
  // Where pieces are only placed, the next is likely to go near the last.
  const isPlacing = last && !first(".control.selected");
  const target = isPlacing ? nearest("#game .control.target", (x, y) => Math.hypot(x - last.x, y - last.y)) : first(".control.target");
  [first(".question a"), preferred ? first(preferred) : target, ...[".chance .primary", ".moves a", "#status"].map(first)].some(focus);
}

/**
 * Takes the focus to the next link of the board in the direction of an arrow key.
 * @param {string} key
 * @returns {boolean} whether the key belongs to the board
 */
export function moveFocus(key) {
  const [from, way] = [focusOnBoard(), WAYS[key]];
  if (!from || !way) {
    return false;
  }
  const next = nearest("#game .control", (x, y) => {
    const [across, down] = [x - from.x, y - from.y];
    const [along, aside] = [across * way[0] + down * way[1], Math.abs(across * way[1] + down * way[0])];
    return along > 1 ? along + 3 * aside : Infinity;
  });
  focus(next);
  return true;
}
