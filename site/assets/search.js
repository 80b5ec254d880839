// Shows what the search of a static copy finds.

import { find, fold, readQuery } from "./matching.js";

/** @typedef {import("./matching.js").Entry} Entry */

const AT_ONCE = 50;
const WORDS_BEFORE = 12;
const WORDS_SHOWN = 40;

const typed = new URLSearchParams(location.search).get("q") ?? "";
const root = new URL("..", import.meta.url);
const [count, list, more] = ["#count", ".hits", "#more"].map((selector) => /** @type {HTMLElement} */ (document.querySelector(selector)));

/**
 * @param {string} tag
 * @param {Record<string, string>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * The first passage that matches, from a little before the match.
 * @param {Entry} record
 * @param {RegExp[]} patterns
 */
function snippet({ passages }, patterns) {
  for (const [text, isParaphrase] of passages) {
    const words = text.match(/\S{1,40}\s*/gu) ?? [];
    const folded = words.map(fold);
    const matches = patterns.flatMap((pattern) => [...folded.join("").matchAll(pattern)]);
    let end = 0;
    const isMatched = folded.map((word) => {
      const start = end;
      end += word.length;
      return matches.some((match) => match.index < end && start < match.index + match[0].length);
    });
    if (matches.length > 0) {
      const first = Math.max(0, isMatched.indexOf(true) - WORDS_BEFORE);
      const shown = words.slice(first, first + WORDS_SHOWN).flatMap((word, at) => {
        return isMatched[first + at] ? [element("mark", {}, word.trimEnd()), word.slice(word.trimEnd().length)] : word;
      });
      const label = isParaphrase ? [element("span", { className: "meta" }, "Model-written paraphrase:"), " "] : [];
      return element("p", { className: "snippet", dir: "auto" }, ...label, first > 0 ? "… " : "", ...shown, words.length > first + WORDS_SHOWN ? "…" : "");
    }
  }
  return "";
}

/**
 * @param {Entry} record
 * @param {RegExp[]} patterns
 */
function hit(record, patterns) {
  const id = record.id.startsWith("DLP.") ? element("span", { className: "id" }, record.id) : "";
  return element(
    "li",
    {},
    element("p", { className: "kicker" }, `${record.kind} `, id),
    element("a", { className: `hit ${record.kind}`, href: new URL(record.href, root).href, dir: "auto" }, record.title),
    element("p", { className: "meta" }, ...record.details.flatMap((detail, at) => [at > 0 ? " · " : "", element("bdi", {}, detail)])),
    snippet(record, patterns),
  );
}

async function search() {
  count.textContent = "Searching…";
  const index = await (await fetch(new URL("search/records.json", root))).json();
  const { conditions, setAside } = readQuery(typed, index);
  const found = find(typed, conditions, index.records);
  const patterns = conditions.filter(({ isNegated }) => !isNegated).flatMap((condition) => condition.patterns);
  const total = found.length === 0 ? "Nothing was found" : `${found.length.toLocaleString("en")} result${found.length === 1 ? "" : "s"}`;
  count.textContent = `${total}.${setAside.length > 0 ? ` Set aside: ${setAside.join(", ")}.` : ""}`;
  const showMore = () => {
    list.append(...found.splice(0, AT_ONCE).map((record) => hit(record, patterns)));
    more.hidden = found.length === 0;
  };
  more.addEventListener("click", showMore);
  showMore();
}

document.querySelector("input[name=q]")?.setAttribute("value", typed);
if (typed.trim()) {
  search().catch((error) => (count.textContent = `The search failed: ${error.message}`));
}
