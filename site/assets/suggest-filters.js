// Suggests named periods and the places of Pleiades in the boxes that take them.

/** @typedef {{ name: string, other_names: string[], from: number, to: number }} Period */
/** @typedef {{ id: string, name: string, title: string, country: string | null }} Place */

/**
 * @param {string} route
 * @param {Record<string, string>} [parameters]
 */
async function items(route, parameters) {
  const edition = document.getElementById("edition")?.dataset.name ?? "";
  const response = await fetch(new URL(`../api/v1/${route}?${new URLSearchParams({ ...parameters, edition })}`, import.meta.url));
  return (await response.json()).items;
}

/** @param {number} year */
const written = (year) => (year < 0 ? `${-year} BCE` : `${year} CE`);

/** @param {HTMLDataListElement} list */
async function listPeriods(list) {
  /** @type {Period[]} */
  const periods = await items("periods");
  list.replaceChildren(...periods.map(({ name, from, to }) => new Option(`${name}: ${written(from)} to ${written(to)}`, name)));
}

/**
 * @param {HTMLInputElement} box
 * @param {HTMLDataListElement} list
 */
async function listPlaces(box, list) {
  const q = box.value;
  /** @type {Place[]} */
  const places = await items("places", { q });
  if (box.value === q) {
    // The id tells namesakes apart. Some browsers match what is typed against the label alone.
    const label = (/** @type {Place} */ { name, title, country }) => [...new Set([name, title, country ?? "at sea"])].join(" · ");
    list.replaceChildren(...places.map((place) => new Option(label(place), `${place.name} (${place.id})`)));
  }
}

for (const box of document.querySelectorAll("input[data-suggest]")) {
  if (box instanceof HTMLInputElement) {
    const list = document.body.appendChild(document.createElement("datalist"));
    list.id = `suggested-${box.name}`;
    box.setAttribute("list", list.id);
    box.autocomplete = "off";
    // Searching works as well without suggestions, so a failure only leaves none.
    const clear = () => list.replaceChildren();
    if (box.dataset.suggest === "periods") {
      box.addEventListener("focus", () => listPeriods(list).catch(clear), { once: true });
    } else {
      box.addEventListener("input", () => listPlaces(box, list).catch(clear));
    }
  }
}
