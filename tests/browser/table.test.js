// Following a game: what is in view, the marks and the replay of a turn, the computer, and the history.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { OPENING, button, link, navigate, place, places, position, press, redraw, start, step, text, tool } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

const LAPTOP = { width: 1280, height: 720 };
const PHONE = { width: 390, height: 844 };
const turnOf = (page, player) => page.locator("#status", { hasText: `Player ${player} to` }).waitFor();

for (const viewport of [LAPTOP, PHONE]) {
  test(`the board, the turn and the next action are in view at once, ${viewport.width} wide`, async (t) => {
    const page = await site.open(t, null, { viewport });
    const games = ["backgammon", "senet", "oware", "hus-nama", "nine-mens-morris", "english-draughts", "chess", "shogi", "fox-and-geese", "go"];
    for (const path of [...games.map((slug) => `/play/${slug}`), "/evidence/1470"]) {
      await page.goto(path);
      for (const part of ["svg.board", "#status", ".chance .primary, .moves a", ...(viewport === LAPTOP ? [".opponent button"] : [])]) {
        const { y, height } = await page.locator(part).first().boundingBox();
        assert.ok(y + height <= viewport.height, `${part} of ${path} ends at ${y + height}`);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width, path);
    }
  });
}

test("a sowing is replayed seed by seed, over a board that is already up to date", async (t) => {
  const page = await site.open(t, "/play/oware");
  await page.evaluate(() => {
    window.hands = new Set();
    const note = () => window.hands.add(document.querySelector(".hand")?.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  await step(page, place(3));
  assert.match(await position(page), /4, 4, 0, 5, 5, 5, 5, 4/);
  await page.locator(".replay").waitFor({ state: "detached" });
  assert.deepEqual(await page.evaluate(() => [...window.hands].filter(Boolean)), ["4 in hand", "3 in hand", "2 in hand", "1 in hand"]);
});

test("with reduced motion nothing is replayed, and the marks tell the turn", async (t) => {
  const page = await site.open(t, "/play/oware", { reducedMotion: "reduce" });
  await step(page, place(3));
  assert.equal(await page.locator(".replay").count(), 0);
  assert.deepEqual(await places(page, ":has(.left)"), ["3"]);
  assert.deepEqual(await places(page, ":has(.sown)"), ["4", "5", "6", "7"]);
});

test("one click seats the computer, whose move is replayed, and Back does not stall it", async (t) => {
  const page = await site.open(t, "/play/english-draughts");
  await redraw(page, () => button(page, "Play against the computer").click());
  assert.match(page.url(), /computer=2&level=medium/);
  const opening = await position(page);
  await step(page, ".moves a");
  await page.locator("#game[data-at='2'] .replay").waitFor();
  await turnOf(page, 1);
  await redraw(page, () => page.goBack());
  assert.equal(await position(page), opening);

  await link(page, "Swap sides").click();
  await turnOf(page, 2);
  // This entry of the history is left while the computer is still to move.
  await page.evaluate(() => {
    history.replaceState({ game: "/play/english-draughts?computer=1" }, "");
    history.pushState({ game: document.getElementById("game").dataset.here }, "");
  });
  await redraw(page, () => page.goBack());
  await turnOf(page, 2);
});

test("a game on a record's page survives a reload, and Back takes a move back", async (t) => {
  const page = await site.open(t, "/evidence/1470", { viewport: LAPTOP });
  await redraw(page, () => button(page, "this turn at random").click());
  const [reached, log] = [await position(page), await text(page, ".log .told")];
  await page.reload();
  await page.locator(".log").waitFor();
  assert.deepEqual([await position(page), await text(page, ".log .told")], [reached, log]);
  assert.match(page.url(), /\/evidence\/1470$/);
  await redraw(page, () => page.goBack());
  assert.equal(await position(page), OPENING);
});

test("the arrow keys go from site to site on the board, and Escape puts a piece down", async (t) => {
  const page = await site.open(t, "/play/chess-modern");
  await page.locator("[data-place='10'] a").focus();
  await page.keyboard.press("ArrowDown");
  assert.equal(await text(page, ":focus"), "Pick up the knight from square 2");
  await press(page, "Enter");
  await press(page, "Escape");
  assert.deepEqual(await places(page, ":has(.target)"), []);
});

test("without JavaScript, a long set-up takes one click and the computer one more", async (t) => {
  const page = await site.open(t, "/play/mweso", { javaScriptEnabled: false });
  await navigate(page, () => button(page, "Play out the set-up at random").click());
  assert.match(await text(page, ".moves a"), /^Sow /);
  await navigate(page, () => button(page, "Play against the computer").click());
  assert.match(await text(page, ".opponent p"), /The computer plays Player 2/);
});

test("a citation is copied by its button, also after a move", async (t) => {
  const page = await site.open(t, "/play/oware", { permissions: ["clipboard-read", "clipboard-write"] });
  const copies = async () => {
    await button(page, "Copy the citation").click();
    await page.getByText("Copied.").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await text(page, ".cite"));
  };
  await step(page, place(1));
  await tool(page, "cite");
  await copies();
  await page.goto("/evidence/794");
  await copies();
});

test("the gallery is searched, and then narrowed to a family", async (t) => {
  const page = await site.open(t, "/play");
  await page.getByLabel("Period").fill("13th century");
  await navigate(page, () => button(page, "Find").click());
  await navigate(page, () => page.getByRole("link", { name: /^Hunts/ }).click());
  await navigate(page, () => link(page, "Cercar la Liebre").click());
  assert.match(page.url(), /cercar-la-liebre$/);
});
