// Playing: by mouse, by keyboard, against the computer and without JavaScript.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { OPENING, button, chooseDice, drag, link, middle, navigate, place, places, position, press, redraw, start, step, text, tool } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

const THROWN = "/play/cab-e-quinal?moves=t2.3.4";
const ABOUT_TO_HIT = "/play/cab-e-quinal?position=1~5:1,o:14~11:1,17:14&moves=t6.6.6";

async function setUp(page, first, second) {
  const form = await tool(page, "setup");
  await form.locator("[name=player1]").fill(first);
  await form.locator("[name=player2]").fill(second);
  await form.getByLabel("To play").selectOption("2");
  await button(page, "Set it up").click();
}

async function seatComputer(page, player) {
  await (await tool(page, "seats")).getByLabel(`The computer plays Player ${player}`).check();
  await button(page, "Take these seats").click();
}

test("a click picks a piece up and shows its targets, and another moves it", async (t) => {
  const page = await site.open(t, THROWN);
  await step(page, place(5));
  assert.deepEqual(await places(page, ":has(.target)"), ["7", "8", "9"]);
  assert.match(await text(page, "#announcer"), /^Picked up\..*5 to 7/);
  await step(page, place(5));
  assert.deepEqual(await places(page, ":has(.target)"), []);
  await step(page, place(5));
  await step(page, place(8));
  assert.match(await position(page), /14 on point 5, 1 on point 8\./);
});

test("a piece is dragged, and its targets show while it is held", async (t) => {
  const page = await site.open(t, THROWN);
  await drag(page, 5, 9, async () => assert.deepEqual(await places(page, ".reachable"), ["7", "8", "9"]));
  assert.match(await position(page), /14 on point 5, 1 on point 9\./);

  await page.goto("/play/cab-e-quinal?position=1~24:15~6:15&moves=t1.1.1");
  await drag(page, 24, "off-1");
  assert.match(await position(page), /^Player 1: 1 borne off/);
});

test("a piece is dragged by a finger", async (t) => {
  const page = await site.open(t, THROWN, { viewport: { width: 390, height: 1400 }, hasTouch: true, isMobile: true });
  const [[from, y], [to]] = [await middle(page, place(5)), await middle(page, place(9))];
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: from, y });
  for (const part of [0.25, 0.5, 0.75, 1]) {
    await touch("touchMove", { x: from + (to - from) * part, y });
  }
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await page.locator(".carried").count(), 1, "the piece is still held");
  await redraw(page, () => touch("touchEnd"));
  assert.match(await position(page), /1 on point 9\./);
});

test("a drag over two dice is refused because no one number gives it", async (t) => {
  const page = await site.open(t, THROWN);
  await drag(page, 5, 10);
  assert.match(await text(page, "#announcer"), /not given by any one number left in the throw/);
});

test("a turn is played by keyboard alone, and each move is announced", async (t) => {
  const page = await site.open(t, THROWN);
  const announcer = page.getByRole("status");
  await page.getByRole("link", { name: "Try a reading of your own" }).focus();
  await page.keyboard.press("Tab");
  assert.equal(await text(page, ":focus"), "Pick up from point 5");
  await press(page, "Enter");
  await page.keyboard.press("Tab");
  await press(page, "Enter");
  assert.match(await position(page), /1 on point 8\./);
  assert.match(await announcer.textContent(), /5 to 8.* Player 1 to move\. To play: 2, 4$/);

  await press(page, "Enter");
  await press(page, "Enter");
  assert.match(await announcer.textContent(), /Player 2 to throw\.$/);
  assert.equal(await text(page, ":focus"), "Throw the dice");
  await press(page, "Enter");
  assert.match(await announcer.textContent(), /^Player 2 throws \d, \d, \d/);
});

test("the dice can be set", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal");
  await chooseDice(page, 2, 5, 6);
  await redraw(page, () => button(page, "Set the dice").click());
  assert.equal(await text(page, ".dice .meta"), "To play: 2, 5, 6");
  assert.equal(await page.locator(".moves a").count(), 3);
});

test("a game is stepped through by links and arrow keys, and can branch", async (t) => {
  const page = await site.open(t, `${THROWN}_5-7.2_5-8.3`);
  const last = await position(page);
  const go = (name) => redraw(page, () => link(page, name).click());
  await go("Undo");
  assert.match(await position(page), /14 on point 5, 1 on point 7\./);
  await go("Redo");
  assert.equal(await position(page), last);
  await go("First");
  assert.equal(await position(page), OPENING);
  await press(page, "ArrowRight");
  assert.equal(await text(page, ".steps .count"), "Step 1 of 3");
  await go("Last");
  assert.equal(await position(page), last);
  await press(page, "ArrowLeft");
  await press(page, "ArrowLeft");
  await drag(page, 5, 9);
  assert.equal(await text(page, ".steps .count"), "Step 2 of 2");
});

test("the back button takes a move back", async (t) => {
  const page = await site.open(t, THROWN);
  await step(page, ".moves a");
  assert.match(await position(page), /14 on point 5, 1 on point 7/);
  await redraw(page, () => page.goBack());
  assert.equal(await position(page), OPENING);
});

test("another reading goes on from the same position, with its own rules", async (t) => {
  const page = await site.open(t, ABOUT_TO_HIT);
  await (await tool(page, "readings")).getByLabel("Back to its starting point").check();
  await navigate(page, () => button(page, "Go on from this position").click());
  assert.equal(await page.locator("#clause-hit").count(), 0);
  await step(page, ".moves a");
  assert.match(await position(page), /Player 2: 1 on point 6, 14 on point 17\./);
  assert.equal(await page.locator(".log .rule").getAttribute("data-clause"), "return");
});

test("a position is set up, and an impossible one is explained", async (t) => {
  const page = await site.open(t, "/play/cab-e-quinal", { refusal: 400 });
  await redraw(page, () => setUp(page, "5:16", "6:15"));
  assert.match(await page.locator("#setup .refusal").innerText(), /not possible.*hold 16 pieces, not 15/);
  assert.match(await text(page, "#announcer"), /not possible/);
  assert.equal(await page.locator("[name=player1]").inputValue(), "5:16", "what was typed is kept");
  await redraw(page, () => setUp(page, "6:15", "6:15"));
  assert.match(await page.locator("#setup .refusal").innerText(), /closed to the other side/);
  assert.equal(await position(page), OPENING);

  await redraw(page, () => setUp(page, "5:14, 20:1", "6:14, r:1"));
  await page.reload();
  assert.equal(await position(page), "Player 1: 14 on point 5, 1 on point 20. Player 2: 1 waiting, 14 on point 6.");
  assert.equal(await text(page, "#status"), "Player 2 to throw.");
});

test("the computer takes a seat and answers unasked, and its turn can be undone", async (t) => {
  const page = await site.open(t, `${THROWN}_5-7.2_5-8.3`);
  await redraw(page, () => seatComputer(page, 2));
  await step(page, ".moves a");
  await page.locator("#status", { hasText: "Player 1 to throw." }).waitFor();
  assert.match(await text(page, "#announcer"), /^Player 2.* throws \d, \d, \d: 6 to /);
  await press(page, "ArrowLeft");
  assert.equal(await page.locator("[data-automatic]").count(), 0);
});

test("a sowing game is played by clicks", async (t) => {
  const page = await site.open(t, "/play/oware");
  await step(page, place(8));
  assert.match(await text(page, ".refusal"), /hole 8/);
  await step(page, place(1));
  await step(page, place(12));
  assert.match(await position(page), /^Seeds in holes 1 to 12: 1, 6, 6, 6, 5, 4, 4, 4, 4, 4, 4, 0\./);
});

test("a board of lines is played by clicks, as far as a mill and its capture", async (t) => {
  const page = await site.open(t, "/play/nine-mens-morris");
  for (const [turn, point] of [1, 9, 2, 10, 3].entries()) {
    await step(page, place(`reserve-${(turn % 2) + 1}`));
    await step(page, place(point));
  }
  assert.deepEqual(await places(page, ":has(.control)"), ["9", "10"]);
  await step(page, place(9));
  assert.match(await position(page), /Player 2: .*1 captured/);
  assert.equal(await text(page, "#status"), "Player 2 to move.");
});

test("a piece is placed by one click on an empty point", async (t) => {
  const page = await site.open(t, "/play/nine-mens-morris");
  await step(page, place(1));
  assert.match(await position(page), /^Player 1: 8 waiting/);
});

async function openDrops(t, options) {
  const page = await site.open(t, "/try", options);
  await page.getByLabel("The rule file").fill(readFileSync("tests/fixtures/drops.rules", "utf8"));
  await navigate(page, () => button(page, "Play it").click());
  return page;
}

test("a dragged piece that may be promoted asks first, and one kind in hand is dropped", async (t) => {
  const page = await openDrops(t);
  await drag(page, 5, 2);
  assert.match(await text(page, "#announcer"), /^Which move from square 5 to square 2/);
  await page.keyboard.press("Tab");
  await press(page, "Enter");
  assert.match(await position(page), /1 gold on square 2/);
  await page.locator("[data-kind=gold] a").dragTo(page.locator(place(9)), { force: true });
  await page.locator("[data-place='9'] .piece").waitFor();
  assert.match(await position(page), /Player 2: 1 pawn in hand, 1 gold on square 9\./);
});

test("without JavaScript, a piece is dropped and a promotion is chosen", async (t) => {
  const page = await openDrops(t, { javaScriptEnabled: false });
  const follow = (selector) => navigate(page, () => page.locator(selector).first().click());
  await follow("[data-place='5'] a");
  await follow(".question a");
  await follow("[data-kind=pawn] a");
  await follow("[data-place='1'] a");
  assert.match(await position(page), /1 pawn on square 2\. Player 2: 1 gold in hand, 1 pawn on square 1\./);
});

test("without JavaScript, a reading is chosen and played", async (t) => {
  const page = await site.open(t, "/play/los-doze-canes", { javaScriptEnabled: false });
  await page.getByLabel("Points 19 to 24").check();
  await navigate(page, () => button(page, "Start a game with these").click());
  await navigate(page, () => button(page, "Throw the dice").click());
  await navigate(page, () => page.locator(".moves a").first().click());
  assert.match(await position(page), /^Player 1: 11 waiting, 1 on point (19|2\d)\./);
});

test("without JavaScript, there are set dice, refusals, undo, setting up and the computer", async (t) => {
  const page = await site.open(t, "/evidence/1470", { javaScriptEnabled: false });
  const follow = (control) => navigate(page, () => control.click());
  await chooseDice(page, 1, 3, 4);
  await follow(button(page, "Set the dice"));
  assert.equal(await text(page, ".dice .meta"), "To play: 1, 3, 4");

  const attempt = await tool(page, "attempt");
  await attempt.getByLabel("From").fill("5");
  await attempt.getByLabel("To").fill("6");
  await follow(button(page, "Try it"));
  assert.match(await text(page, ".refusal"), /closed to the other side/);
  await follow(page.locator("[data-place='8'] .target"));
  assert.match(await position(page), /1 on point 8\./);
  await follow(link(page, "Undo"));
  assert.equal(await position(page), OPENING);

  await navigate(page, () => setUp(page, "1:15", "6:15"));
  await navigate(page, () => seatComputer(page, 2));
  await follow(button(page, "Let the computer play"));
  assert.match(await text(page, ".log .told"), /^Player 2.* throws \d, \d, \d: 6 to /);
  await follow(button(page, "to the end"));
  assert.match(await text(page, "#status"), /wins\.$|drawn/);
});
