// Clicking out a find, by touch and without JavaScript.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { button, navigate, start, text } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

test("a fragment is tapped out on a phone, and found on the whole board", async (t) => {
  site.import('game,type,content,board,board_marks\nMadeup,Artifact,A slab,3x17,"47-50"\n');
  const phone = { javaScriptEnabled: false, hasTouch: true, viewport: { width: 360, height: 740 } };
  const page = await site.open(t, "/identify", phone);
  await navigate(page, () => button(page, "3×6").tap());
  const tap = (row, column) => page.locator(`span:has(> [name="cell.${row}.${column}"])`).tap();
  for (const column of [2, 3, 4, 5]) {
    await tap(1, column);
  }
  for (const state of ["marked", "lost", "plain", "marked", "lost"]) {
    await tap(3, 6);
    assert.ok(await page.getByLabel(`Row 3, column 6: ${state}`).isChecked(), state);
  }
  await page.getByLabel("right", { exact: true }).tap();
  await navigate(page, () => button(page, "Identify with these cells").tap());
  const candidate = page.locator(".candidate", { hasText: "Madeup" });
  assert.match(await candidate.locator(".why").textContent(), /3×17 grid\. Its marks agree\./);
  assert.equal(await candidate.locator(".own .lost").count(), 1);

  // Enter in a box sends the form, and a smaller grid keeps the cells that it still has.
  await page.getByLabel("What survives").fill("3x4");
  await navigate(page, () => page.keyboard.press("Enter"));
  assert.equal(await page.locator("[value=marked]:checked").count(), 3);
  assert.match(await text(page, ".own .meta"), /3 × at least 4/);
});
