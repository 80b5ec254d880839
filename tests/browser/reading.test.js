// From passage to rule to move, and back.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { OPENING, attributes, button, drag, link, navigate, place, places, position, redraw, start, step, text } from "./support.js";

// Text is imported into the second archive only, so that the first keeps its paraphrases.
let site, fuller;
before(async () => ([site, fuller] = await Promise.all([start(), start()])));
after(() => Promise.all([site.stop(), fuller.stop()]));

const litClauses = (page) => attributes(page, ".clauses > .lit", "id");
const litPassages = (page) => page.locator(".passage.lit").allTextContents();
const choose = (page, clause) => page.locator(`#clause-${clause} .choose`).click();

test("a record is played beside its text, and hands the game on to the full page", async (t) => {
  const page = await site.open(t, "/evidence/1470");
  const address = page.url();
  assert.equal(await position(page), OPENING);
  const [board, words] = await Promise.all(["svg.board", ".sources"].map((part) => page.locator(part).boundingBox()));
  assert.ok(words.x >= board.x + board.width && words.y < board.y + board.height, "the text is beside the board");

  await redraw(page, () => button(page, "this turn at random").click());
  assert.equal(await text(page, "#status"), "Player 2 to throw.");
  assert.equal(page.url(), address);
  const log = await text(page, ".log .told");
  await navigate(page, () => link(page, "Play Cab e Quinal").click());
  assert.equal(await text(page, ".log .told"), log);
});

test("a reconstruction shows its grounds, and where its sources disagree", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal");
  for (const basis of ["attested", "reported", "inferred", "supplied"]) {
    const count = await page.locator(`.clauses > li > .meta > .${basis}`).count();
    assert.match(await text(page, ".rules h2"), new RegExp(`\\b${count} ${basis}`));
  }
  await page.locator("#clause-hit").getByText("Another reading differs here").click();
  assert.match(await page.locator("#clause-hit .rivals").innerText(), /goes straight back/);
});

test("a clause lights the paraphrase and its places, which stay lit through a move", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal?moves=t2.3.4");
  await choose(page, "setup");
  assert.deepEqual(await litClauses(page), ["clause-setup"]);
  assert.match(await text(page, ".sources h3"), /paraphrase/);
  assert.match((await litPassages(page)).join(), /fifteen pieces each/);
  assert.deepEqual(await places(page, ".lit"), ["5", "6"]);

  await step(page, ".moves a");
  assert.deepEqual(await places(page, ".lit"), ["5", "6"]);
  await choose(page, "bearing_off");
  assert.deepEqual(await places(page, ".lit"), ["19", "20", "21", "22", "23", "24"]);
  assert.deepEqual(await litPassages(page), [], "a supplied rule has no passage");
  await choose(page, "bearing_off");
  assert.deepEqual([await litClauses(page), await places(page, ".lit")], [[], []]);
});

test("a paraphrase does not repeat its links after every sentence", async (t) => {
  const page = await site.open(t, "/evidence/1470");
  const links = await attributes(page, ".paraphrase .to-clause", "data-clause");
  assert.deepEqual(links, [...new Set(links)]);
});

test("the log names the clause behind a hit, an entry and an ending", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal?position=1~5:1,o:14~11:1,17:14&moves=t6.6.6");
  await step(page, ".moves a");
  assert.match(await text(page, ".log .told"), /5 to 11, hitting a piece there/);
  await page.locator(".log .rule").click();
  assert.deepEqual(await litClauses(page), ["clause-hit"]);
  assert.match(await text(page, "#announcer"), /^A lone piece can be hit/);

  await page.goto("/play/cab-e-quinal?position=2~7:15~10:14,r:1&moves=t1.2.3");
  await step(page, ".moves a");
  assert.deepEqual(await attributes(page, ".log .rule", "data-clause"), ["hit"]);

  await page.goto("/play/cab-e-quinal?position=1~24:1,o:14~6:15&moves=t1.1.1");
  await step(page, ".moves a");
  assert.equal(await text(page, "#status"), "Player 1 wins.");
  await page.locator(".result a").click();
  assert.deepEqual(await litClauses(page), ["clause-win"]);
});

const ILLEGAL = {
  async click(page) {
    await step(page, place(5));
    await step(page, place(6));
  },
  drag: (page) => drag(page, 5, 6),
};

for (const [way, attempt] of Object.entries(ILLEGAL)) {
  test(`an illegal ${way} names the rule against it`, async (t) => {
    const page = await site.open(t, "/play/cab-e-quinal?moves=t1.3.4");
    await attempt(page);
    assert.equal(await position(page), OPENING);
    for (const part of [".refusal", "#announcer"]) {
      assert.match(await text(page, part), /point 5 to point 6 is not allowed\. A point that holds two or more/);
    }
    await page.locator(".refusal a").click();
    assert.deepEqual(await litClauses(page), ["clause-block"]);
  });
}

test("imported text and clauses lead to each other, with or without JavaScript", async (t) => {
  const setup = "Our invented scribe heaps all thirty pieces in one corner.";
  const dice = "He says that it goes with three dice.";
  const content = `${setup} Then he mends his pen. ${dice} The humbler guest is to roll first.`;
  const page = await fuller.open(t);
  const plain = await fuller.open(t, null, { javaScriptEnabled: false });
  fuller.import(`Evidence for Cab e Quinal\n1 pieces of evidence found.\nId DLP.Evidence.1470\nType Rules text\nContent ${content}\n`);

  for (const path of ["/evidence/1470", "/play/cab-e-quinal"]) {
    await page.goto(path);
    await choose(page, "setup");
    assert.deepEqual(await litPassages(page), [setup], path);
    assert.deepEqual(await places(page, ".lit"), ["5", "6"]);
    assert.equal(await text(page, "#announcer"), setup);

    await page.locator(".passage", { hasText: dice }).click();
    assert.deepEqual([await litClauses(page), await litPassages(page)], [["clause-dice"], [dice]], path);
    await link(page, "Rule 3").press("Enter");
    assert.deepEqual(await litClauses(page), ["clause-opener"]);

    await plain.goto(path);
    await navigate(plain, () => choose(plain, "setup"));
    assert.deepEqual([await litPassages(plain), await places(plain, ".lit")], [[setup], ["5", "6"]], path);
    await navigate(plain, () => link(plain, "Rule 4").click());
    assert.deepEqual(await litClauses(plain), ["clause-dice"]);
  }
});
