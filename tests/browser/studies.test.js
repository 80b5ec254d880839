// Testing a claim, trying a reading, and finding a game's kin.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { attributes, button, download, edit, link, navigate, position, redraw, start, text } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

const follow = (page, control) => navigate(page, () => control.click());

test("Alfonso's claim is tested, with intervals, charts and a CSV that agrees", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal");
  await follow(page, link(page, "Test a claim"));
  await page.getByRole("group", { name: "B", exact: true }).getByLabel("Who begins?").selectOption("2");
  await page.getByLabel("Games each").fill("40");
  await page.getByLabel("Seed").fill("7");
  await follow(page, button(page, "Play the games"));

  assert.match(await text(page, "#results h2"), /40 games each, seed 7, random play/);
  const rows = page.locator(".results tbody tr", { hasText: "Player 2 wins" });
  assert.equal(await rows.count(), 2);
  const [count, share, gain] = await rows.last().locator("td").allTextContents();
  assert.match(share, /^[\d.]+% \([\d.]+ to [\d.]+\)$/);
  assert.match(gain, /\d \(.+ to .+\)$/);
  assert.equal(await page.locator("#results").getByRole("img").count(), 5);
  assert.equal(await page.locator(".chart.lengths .row").count(), 2);

  const { content } = await download(page, link(page, "Download as CSV"));
  assert.match(content, /^arm,rules,seed,/);
  assert.match(content.split("\n").findLast((row) => row.includes("Player 2 wins")), new RegExp(`,40,Player 2 wins,,${count},`));

  const results = await text(page, "#results");
  await page.reload();
  assert.equal(await text(page, "#results"), results, "the seed decides the games");
});

test("the results of a comparison come into view on a phone", async (t) => {
  const page = await site.open(t, "/compare?arm=cab-e-quinal&arm=cab-e-quinal", { viewport: { width: 390, height: 740 } });
  await page.getByLabel("Games each").fill("5");
  await follow(page, button(page, "Play the games"));
  assert.ok((await page.locator("#results").boundingBox()).y < 740);
});

test("a sweep is set up in the form, and its charts are downloaded", async (t) => {
  const page = await site.open(t, "/compare?arm=tic-tac-toe");
  await page.getByLabel("Sweep").selectOption("Who begins?");
  await page.getByRole("combobox", { name: /^Player 1/ }).selectOption("search");
  await page.getByLabel("Playouts for each move").fill("20");
  await page.getByLabel("Games each").fill("10");
  await page.getByLabel("Most turns").fill("6");
  await follow(page, button(page, "Play the games"));
  assert.match(await text(page, "#results h2"), /search against random, 20 playouts a move, at most 6 turns/);
  assert.deepEqual(await page.locator(".overview tbody th").allInnerTexts(), ["A first=1", "B first=2"]);

  const { name, content } = await download(page, link(page, "Download as SVG").last());
  assert.equal(name, "sites-b.svg");
  assert.equal(content.match(/class="site"/g).length, 9);
});

for (const javaScriptEnabled of [true, false]) {
  test(`a long study shows its progress and is cancelled, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async (t) => {
    const page = await site.open(t, null, { javaScriptEnabled });
    await page.goto("/compare?arm=cab-e-quinal&games=1000000&computer=1&run=1#results", { waitUntil: "commit" });
    const played = Number(await page.locator("progress[value]").getAttribute("value"));
    const next = await page.waitForResponse((response) => response.url().includes("run=1"));
    assert.ok(Number((await next.text()).match(/<progress max="\d+" value="(\d+)"/)[1]) > played);
    await link(page, "Cancel").click();
    await page.waitForURL((url) => !url.searchParams.has("run"));
    assert.equal(await page.locator("#results").count(), 0);
    assert.equal(await page.getByLabel("Games each").inputValue(), "1000000");
  });
}

test("the editor shows a mistake as it is typed, and leads to its place", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal");
  await follow(page, link(page, "Try a reading of your own"));
  await edit(page, "start 15 on 5", "strat 15 on 5");
  await page.locator(".finding mark", { hasText: "strat" }).waitFor();
  await button(page, "Go to the place").click();
  const selected = await page.locator("textarea:focus").evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.equal(selected, "strat 15 on 5");

  await edit(page, "strat", "start");
  await page.getByText("No mistakes were found.").waitFor();
});

test("an edited copy is downloaded and played, and the archive is left alone", async (t) => {
  const page = await site.open(t, "/try?from=cab-e-quinal");
  await edit(page, "start 15 on 5", "start 15 on 2");
  const { name, content } = await download(page, button(page, "Download"));
  assert.match(name, /\.rules$/);
  assert.equal(content, await page.getByLabel("The rule file").inputValue());

  await follow(page, button(page, "Play it"));
  assert.match(await position(page), /^Player 1: 15 on point 2\./);
  assert.match(await text(page, ".notice.warning"), /not part of the archive/);
  await redraw(page, () => button(page, "this turn at random").click());
  assert.equal(await text(page, "#status"), "Player 2 to throw.");
  await follow(page, link(page, "Edit or download it"));
  assert.match(await page.getByLabel("The rule file").inputValue(), /start 15 on 2/);

  await page.goto("/play/cab-e-quinal");
  assert.match(await position(page), /^Player 1: 15 on point 5\./);
});

test("a draft too long for a redirect is played, and its game gets its own address", async (t) => {
  const page = await site.open(t, "/try?from=58-holes-tab");
  await follow(page, button(page, "Play it"));
  await page.waitForURL(/\/try\/play\?draft=[\w-]{4000}/);
  const start = await position(page);
  await redraw(page, () => button(page, "to the end").click());
  const end = await position(page);
  assert.notEqual(end, start);
  await page.reload();
  assert.equal(await position(page), end);
});

test("the editor finds mistakes without JavaScript", async (t) => {
  const page = await site.open(t, "/try?from=cab-e-quinal", { javaScriptEnabled: false });
  await edit(page, "start 15 on 5", "strat 15 on 5");
  await follow(page, button(page, "Check"));
  assert.match(await text(page, ".finding"), /Line \d+, column \d+\./);
  assert.match(await page.getByLabel("The rule file").inputValue(), /strat 15 on 5/);
});

test("concepts narrow the games", async (t) => {
  const page = await site.open(t, "/concepts");
  const games = () => attributes(page, ".gallery > li > a", "href");
  await follow(page, link(page, "three dice"));
  const wider = await games();
  assert.ok(wider.includes("/play/cab-e-quinal") && !wider.includes("/play/backgammon"));

  await follow(page, page.getByRole("link", { name: /^shared track \(\d+\)$/ }));
  const narrower = await games();
  assert.equal(await text(page, "#count"), `${narrower.length} with three dice and shared track. Show all`);
  assert.ok(narrower.includes("/play/cab-e-quinal") && narrower.length < wider.length);
  assert.ok(narrower.every((game) => wider.includes(game)));
});

test("a part of the language leads to the games that use it", async (t) => {
  const page = await site.open(t, "/language");
  const entry = page.locator("dt", { hasText: /^oblige/ }).first().locator("+ dd");
  await entry.locator("summary").click();
  await follow(page, link(entry, "Cab e Quinal"));
  await page.locator("#clause-obligation").getByText("As the engine runs it").click();
  assert.equal(await page.locator("#clause-obligation pre").innerText(), "oblige most values");
});

test("a similar game comes with its reason, and its differences clause by clause", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal");
  assert.match(await text(page, ".similar .meta"), /^Also has \w/);
  await follow(page, page.locator(".similar").getByRole("link", { name: /^Differences from/ }).first());
  await page.locator("select[name=b]").selectOption("cab-e-quinal-two-dice");
  await follow(page, button(page, "Show the differences"));

  const dice = page.locator("#differing tr", { hasText: "Three dice are thrown." });
  assert.match(await dice.locator("td").last().innerText(), /^Two dice are thrown\./);
  assert.doesNotMatch(await text(page, "#differing"), /closed to the other side/);
  await page.getByText("The clauses that run the same").click();
  assert.match(await page.locator("#alike").innerText(), /closed to the other side/);
});
