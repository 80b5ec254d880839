// Gives each citation a button that copies it.

/** @param {Element} citation */
function copyButton(citation) {
  // A game's page has both a position's citation and its reconstruction's reference.
  const textContent = citation.matches(".cite") ? "Copy the citation" : "Copy the reference";
  const button = Object.assign(document.createElement("button"), { type: "button", textContent });
  const result = Object.assign(document.createElement("span"), { ariaLive: "polite" });
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(citation.textContent?.trim() ?? "");
      result.textContent = " Copied.";
    } catch {
      // A page that is not served over HTTPS may not write to the clipboard.
      getSelection()?.selectAllChildren(citation);
      result.textContent = " It is selected: press Ctrl+C or ⌘C.";
    }
  });
  const row = Object.assign(document.createElement("p"), { className: "copy meta screen" });
  row.append(button, result);
  return row;
}

/** @param {ParentNode} holder */
export function addCopyButtons(holder) {
  holder.querySelectorAll(".cite, .reference").forEach((citation) => citation.after(copyButton(citation)));
}

addCopyButtons(document);
