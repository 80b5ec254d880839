// Suggests the names of games in every search box.

const list = document.body.appendChild(document.createElement("datalist"));
list.id = "suggestions";

for (const box of document.querySelectorAll("input[type=search]")) {
  if (box instanceof HTMLInputElement) {
    box.setAttribute("list", list.id);
    box.autocomplete = "off";
    // Searching works as well without suggestions, so a failure only leaves none.
    box.addEventListener("input", () => suggest(box).catch(() => list.replaceChildren()));
  }
}

/** @param {HTMLInputElement} box */
async function suggest(box) {
  const q = box.value;
  const edition = document.getElementById("edition")?.dataset.name ?? "";
  const response = await fetch(new URL(`../api/v1/suggestions?${new URLSearchParams({ q, edition })}`, import.meta.url));
  /** @type {{ items: { name: string, game: { name: string } }[] }} */
  const { items } = await response.json();
  if (box.value === q) {
    list.replaceChildren(...items.map(({ name, game }) => new Option(game.name === name ? "" : game.name, name)));
  }
}
