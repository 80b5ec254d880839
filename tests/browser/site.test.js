import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { OPENING, position, preview, start, step } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

test("a search leads to a record, and the record to a game that is played to its end", async (t) => {
  const page = await site.open(t, "/");
  await page.getByLabel("Search the archive").fill("cab e quinal");
  await page.keyboard.press("Enter");
  await page.locator(".hits li", { hasText: "DLP.Evidence.1470" }).getByRole("link").click();

  await page.waitForLoadState();
  const record = await page.locator("article").innerText();
  assert.match(record, /1283\sCE/);
  assert.match(record, /Golladay/);
  assert.equal(await position(page), OPENING);

  await page.getByRole("link", { name: "Play Cab e Quinal", exact: true }).click();
  await page.waitForLoadState();
  assert.equal(await position(page), OPENING);
  assert.equal(await page.locator("#status").innerText(), "Player 1 to throw.");

  const choices = [".control.target", ".control.source", "button[value=throw]"];
  for (let clicks = 0; clicks < 12; clicks++) {
    await step(page, await page.evaluate((all) => all.find((choice) => document.querySelector(choice)), choices));
  }
  assert.notEqual(await position(page), OPENING);
  await step(page, "button[value=finish]");
  const [, winner] = (await page.locator("#status").innerText()).match(/^Player (\d) wins\.$/);
  assert.match(await position(page), new RegExp(`Player ${winner}: 15 borne off\\.`));
  assert.match(await page.locator("#announcer").textContent(), /wins\./);
  assert.equal(await page.locator(".log li").first().locator(".rule").last().getAttribute("data-clause"), "win");

  const finished = await position(page);
  await page.reload();
  assert.equal(await position(page), finished);
});

test("the API's documentation asks no other host for anything", async (t) => {
  const page = await site.open(t, "/api/docs/");
  await page.getByText("List or search evidence").waitFor();
});

test("a map zooms by its buttons and pans by dragging", async (t) => {
  const page = await site.open(t, "/map?view=40,0,40");
  await page.getByRole("link", { name: "Zoom in" }).click();
  await page.waitForURL(/view=40.000,0.000,20.000/);
  const box = await page.locator("#map > svg").boundingBox();
  await page.mouse.move(box.x + box.width * 0.75, box.y + 100);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.25, box.y + 100, { steps: 4 });
  await page.mouse.up();
  await page.waitForURL((url) => url.searchParams.get("view") === "40.000,10.000,20.000");
});

test("names are suggested as one types", async (t) => {
  const page = await site.open(t, "/");
  await page.getByLabel("Search the archive").pressSequentially("doze h");
  await page.locator("#suggestions option[value='Los Doze Hermanos']:only-child").waitFor({ state: "attached" });
});

test("periods and places are suggested, and a suggested place can be searched by", async (t) => {
  const page = await site.open(t, null);
  await site.signIn(page);
  await preview(page, "id,title,reprLat,reprLong\n11,Slabton,34.66,32.88\n");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByText("Places: 1 new").waitFor();
  await page.goto("/evidence");
  await page.getByLabel("Period", { exact: true }).focus();
  await page.locator("#suggested-period option[value='New Kingdom']").waitFor({ state: "attached" });
  await page.getByText("Place", { exact: true }).click();
  await page.locator("[name=near]").pressSequentially("slab");
  await page.locator("[name=near]").fill(await page.locator("#suggested-near option").getAttribute("value"));
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Slabton in Pleiades" }).waitFor();
});
