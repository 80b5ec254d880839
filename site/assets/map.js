// Pans and zooms a map in place: by its buttons, by dragging, by pinching, and by a double click.
// The server draws each view. Until that arrives, the last drawing is moved and scaled.

const DRAG_PIXELS = 5;
const FULL_WIDTH = 960;
const LEAST_WIDTH = 240;
/** In less room than this, a drawing of the full width is too small to read. */
const LEGIBLE_WIDTH = 720;

/** @typedef {{ x: number, y: number }} Point In pixels of the screen, from the middle of the map. */

/** How the drawing has been moved since it arrived. */
let moved = { x: 0, y: 0, zoom: 1 };
/** @type {Map<number, Point>} */
const pointers = new Map();
let isDragging = false;
let latest = 0;

const currentMap = () => document.getElementById("map");

/** The width for which the server should draw, or "" for its usual drawing. */
function wantedWidth() {
  const room = Math.round(currentMap()?.clientWidth ?? FULL_WIDTH);
  const isHandheld = room < LEGIBLE_WIDTH || matchMedia("(pointer: coarse)").matches;
  return isHandheld ? String(Math.min(Math.max(room, LEAST_WIDTH), FULL_WIDTH)) : "";
}

/** @param {typeof moved} change */
function show(change) {
  moved = change;
  const svg = document.querySelector("#map > svg");
  if (svg instanceof SVGSVGElement) {
    const { width, height } = svg.viewBox.baseVal;
    const units = width / svg.getBoundingClientRect().width;
    const x = moved.x * units + ((1 - moved.zoom) * width) / 2;
    const y = moved.y * units + ((1 - moved.zoom) * height) / 2;
    svg.querySelector(".drawing")?.setAttribute("transform", `translate(${x} ${y}) scale(${moved.zoom})`);
  }
}

/**
 * Makes the search form and its links keep the view of a newly drawn page.
 * @param {Document} drawn
 */
function keepView(drawn) {
  document.getElementById("map-parameters")?.replaceWith(drawn.getElementById("map-parameters") ?? "");
  const links = drawn.querySelectorAll(".criteria a");
  document.querySelectorAll(".criteria a").forEach((link, index) => link.replaceWith(links[index] ?? link));
}

/**
 * @param {URL | string} address
 * @returns {Promise<boolean>} Whether the map was replaced.
 */
async function redraw(address) {
  const request = ++latest;
  const sized = new URL(address, location.href);
  sized.searchParams.set("width", wantedWidth());
  const html = await fetch(sized).then((response) => response.text()).catch(() => "");
  if (request !== latest) {
    return false;
  }
  const drawn = new DOMParser().parseFromString(html, "text/html");
  const map = drawn.getElementById("map");
  if (map) {
    const focused = document.activeElement?.closest("#map [aria-label]")?.getAttribute("aria-label");
    currentMap()?.replaceWith(map);
    [...map.querySelectorAll("a")].find((link) => link.getAttribute("aria-label") === focused)?.focus();
    watchTouches();
    keepView(drawn);
  }
  show({ x: 0, y: 0, zoom: 1 });
  return map !== null;
}

/** @param {URL | string} address */
async function go(address) {
  if ((await redraw(address)) && location.pathname.endsWith("/map")) {
    history.replaceState(null, "", address);
  }
}

/** Asks for the view to which the drawing has been moved, if it has. */
function settle() {
  const svg = document.querySelector("#map > svg");
  if (svg && (moved.x !== 0 || moved.y !== 0 || moved.zoom !== 1)) {
    const { address = "", shown = "", stretch = "1" } = currentMap()?.dataset ?? {};
    const [lat, lon, breadth] = shown.split(",").map(Number);
    const degrees = breadth / moved.zoom / svg.getBoundingClientRect().width;
    const view = [lat + (moved.y * degrees) / Number(stretch), lon - moved.x * degrees, breadth / moved.zoom];
    const url = new URL(address, location.href);
    url.searchParams.set("view", view.map((number) => number.toFixed(3)).join());
    void go(url);
  } else {
    fitToScreen();
  }
}

/**
 * Carries one point of the drawing to another, and zooms about it.
 * @param {Point} from
 * @param {Point} to
 * @param {number} zoom
 */
function carry(from, to, zoom) {
  show({ x: to.x + (moved.x - from.x) * zoom, y: to.y + (moved.y - from.y) * zoom, zoom: moved.zoom * zoom });
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const box = document.querySelector("#map > svg")?.getBoundingClientRect() ?? new DOMRect();
  return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
}

/** The middle of the first two pointers, and the distance between them. */
function grip() {
  const [a, b = a] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

/**
 * @param {Event} event
 * @param {string} selector
 */
const within = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/** Two fingers belong to the map, even if they go up or down as a scroll would. */
function watchTouches() {
  currentMap()?.addEventListener("touchmove", (event) => {
    if (pointers.size > 1 && event.cancelable) {
      event.preventDefault();
    }
  }, { passive: false });
}

function fitToScreen() {
  const map = currentMap();
  if (map && (map.dataset.width ?? "") !== wantedWidth()) {
    void redraw(map.dataset.address ?? "");
  }
}

document.addEventListener("click", (event) => {
  const address = within(event, "a[data-view]")?.getAttribute("href");
  if (address && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    void go(address);
  } else if (isDragging && event.detail > 0 && within(event, "#map > svg")) {
    // A drag that ends on a mark is no click on it.
    event.preventDefault();
  }
});

document.addEventListener("dblclick", (event) => {
  if (within(event, "#map > svg")) {
    carry(pointOf(event), { x: 0, y: 0 }, 2);
    settle();
  }
});

// The browser would otherwise drag a mark as it drags any link.
document.addEventListener("mousedown", (event) => within(event, "#map > svg") && event.preventDefault());

document.addEventListener("pointerdown", (event) => {
  if (within(event, "#map > svg") && event.button === 0) {
    // A drawing that is on its way must not replace the one that is being held.
    latest++;
    pointers.set(event.pointerId, pointOf(event));
    isDragging = pointers.size > 1;
  }
});

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (last) {
    const at = pointOf(event);
    // One finger that sets out up or down is scrolling the page.
    const upwards = event.pointerType === "touch" ? 0 : at.y - last.y;
    isDragging ||= Math.hypot(at.x - last.x, upwards) > DRAG_PIXELS;
    if (isDragging) {
      const before = grip();
      pointers.set(event.pointerId, at);
      const after = grip();
      carry(before, after, before.spread > 0 && after.spread > 0 ? after.spread / before.spread : 1);
    }
  }
});

/** @param {PointerEvent} event */
function release(event) {
  if (pointers.delete(event.pointerId) && pointers.size === 0) {
    settle();
  }
}

addEventListener("pointerup", release);
addEventListener("pointercancel", release);

let resizing = 0;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(fitToScreen, 200);
});

watchTouches();
fitToScreen();
