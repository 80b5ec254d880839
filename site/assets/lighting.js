// Lights a clause, its passage in the source and its places on the board, all together.

/** @type {string[]} */
let chosen = new URLSearchParams(location.search).getAll("clause");

/** Lights what belongs to the chosen clauses. The board needs this again after each move. */
export function relight() {
  const clauses = chosen.flatMap((name) => document.getElementById(`clause-${name}`) ?? []);
  const sites = clauses.flatMap((clause) => clause.dataset.sites?.split(" ") ?? []);
  for (const clause of document.querySelectorAll(".clauses > li")) {
    clause.classList.toggle("lit", clauses.some((other) => other === clause));
  }
  for (const passage of document.querySelectorAll(".passage")) {
    const names = passage.getAttribute("data-clauses")?.split(" ") ?? [];
    passage.classList.toggle("lit", names.some((name) => chosen.includes(name)));
  }
  for (const place of document.querySelectorAll("#game [data-place]")) {
    place.classList.toggle("lit", sites.includes(place.getAttribute("data-place") ?? ""));
  }
}

/**
 * Scrolls an element's own pane, and the page only if the element has no pane that scrolls.
 * @param {Element | null} element
 * @param {boolean} mayMovePage
 */
function reveal(element, mayMovePage) {
  const pane = element?.closest(".pane");
  if (element && pane && pane.scrollHeight > pane.clientHeight) {
    const offset = element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollBy({ top: offset - Math.min(pane.clientHeight, innerHeight) / 5 });
  } else if (mayMovePage) {
    element?.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target.closest("a, .passage") : null;
  const names = (target?.getAttribute("data-clause") ?? target?.getAttribute("data-clauses"))?.split(" ") ?? [];
  const first = document.getElementById(`clause-${names[0]}`);
  if (!target || !first || event.ctrlKey || event.metaKey || event.shiftKey) {
    return;
  }
  event.preventDefault();
  const isClause = target.matches(".choose");
  chosen = isClause && chosen.join() === names.join() ? [] : names;
  relight();
  if (!isClause) {
    reveal(first, true);
  }
  if (!target.closest(".sources")) {
    reveal(document.querySelector(".passage.lit"), isClause);
  }
  const told = isClause ? document.querySelector(".passage.lit") : first.querySelector(".choose");
  document.getElementById("announcer")?.replaceChildren(told?.textContent ?? "");
});

// The page of a static copy comes with nothing lit.
relight();
reveal(document.querySelector(".passage.lit"), false);
reveal(document.querySelector(".clauses > .lit"), false);
