// A curator's work, in the browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { button, illustrate, navigate, preview, start, text } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

test("a refused form keeps its text, and the correction shows in the history", async (t) => {
  const page = await site.open(t, null, { refusal: 422, javaScriptEnabled: false });
  await site.signIn(page);
  await page.goto("/evidence/1185");
  await page.getByRole("link", { name: "Edit, as a curator" }).click();
  await page.locator("[name=content]").fill("A <b>made-up</b> board.");
  await page.locator('[name="date.text"]').fill("1550-1069");
  await button(page, "Save").click();
  assert.match(await text(page, "[role=alert]"), /ends before it begins/);
  await page.locator('[name="date.text"]').fill("1550-1069 BC");
  await button(page, "Save").click();
  await page.getByText("A <b>made-up</b> board.").first().waitFor();
  await page.goto("/history/DLP.Evidence.1185");
  assert.match(await text(page, ".changes ins"), /made-up/);
});

test("an uploaded image can be zoomed", async (t) => {
  const page = await site.open(t);
  await site.signIn(page);
  await illustrate(page, "DLP.Evidence.1470");
  await navigate(page, () => page.locator('a[href*="/illustrations/"]').first().click());
  const width = async () => (await page.locator(".viewer img").boundingBox()).width;
  const fitted = await width();
  await button(page, "Zoom in").click();
  assert.ok(Math.abs((await width()) - 1.5 * fitted) < 1);
  await button(page, "Fit").click();
  assert.equal(await width(), fitted);
});

test("a spreadsheet is mapped, previewed and imported", async (t) => {
  const page = await site.open(t);
  await site.signIn(page);
  await preview(page, "Game;Alter;Notes\nSenet;c. 1400 BC;A quartzite lid\n");
  await page.getByLabel("Read Alter as").selectOption("date=Alter");
  await navigate(page, () => button(page, "Preview again").click());
  assert.match(await text(page, "tr:has-text('Alter') .samples"), /c\. 1400 BC → 1400\sBCE/);
  await navigate(page, () => button(page, "Import").click());
  await page.goto("/evidence?q=quartzite");
  assert.match(await text(page, ".hits .meta"), /1400\sBCE/);
});

const box = (page, name) => page.locator(`[name="${name}"]`);

test("two curators without JavaScript add to one list, and both entries are kept", async (t) => {
  const pages = [];
  for (const entry of ["First, A. 2001. One.", "Second, B. 2002. Two."]) {
    const page = await site.open(t, null, { refusal: 412, javaScriptEnabled: false });
    await site.signIn(page);
    await page.goto("/curate/edit/DLP.Evidence.1464");
    await page.getByRole("group", { name: "A new source" }).getByLabel("Entry").fill(entry);
    pages.push(page);
  }
  const [first, second] = pages;
  await navigate(first, () => button(first, "Save").click());
  await navigate(second, () => button(second, "Room for another source").click());
  await navigate(second, () => box(second, "reason").press("Enter"));
  assert.match(await text(second, ".meanwhile"), /Changed the sources/);
  await navigate(second, () => button(second, "Save").click());
  assert.match(await text(second, ".facts"), /First, A\. 2001[^]*Second, B\. 2002/);
});

test("a record is added by its pickers, once, and is withdrawn and restored from its page", async (t) => {
  const page = await site.open(t, null, { refusal: 410 });
  await site.signIn(page);
  await page.goto("/curate/new/evidence");
  const offered = await box(page, "game.name").evaluate((input) => [...input.list.options].map(({ value }) => value));
  assert.ok(offered.includes("Senet"));
  await box(page, "game.name").fill("Senet");
  await box(page, "type").selectOption("Artifact");
  await box(page, "content").fill("A serpentine lid.");
  for (const area of ["Egypt", "Nubia"]) {
    await box(page, "areas.picked").fill(area);
    await box(page, "areas.picked").blur();
  }
  assert.equal(await box(page, "areas").inputValue(), "Egypt; Nubia");
  // The browser would cancel one click of a double click, so the first is sent apart.
  await page.locator("form.desk").evaluate((form) => fetch(form.getAttribute("action"), { method: "POST", body: new FormData(form) }).then(() => null));
  await navigate(page, () => button(page, "Save").click());
  assert.equal((await (await page.request.get("/api/v1/evidence?q=serpentine")).json()).total, 1);

  const address = page.url();
  await page.goto(address.replace("/evidence/", "/history/"));
  await box(page, "reason").fill("Entered in error");
  await navigate(page, () => button(page, "Withdraw").click());
  await page.goto(address);
  await navigate(page, () => page.getByRole("link", { name: "restore it" }).click());
  await navigate(page, () => button(page, "Restore revision 1").click());
  assert.match(await text(page, ".changes"), /Brought the record back/);
  assert.ok((await page.goto(address)).ok());
});

test("text runs in its script's direction in the form, the record, the search and the history", async (t) => {
  const page = await site.open(t);
  const words = "لوح من الحجر الجيري.";
  const direction = (element) => element.first().evaluate((one) => getComputedStyle(one).direction);
  await site.signIn(page);
  await page.goto("/curate/new/evidence");
  await box(page, "game.name").fill("Senet");
  await box(page, "type").selectOption("Artifact");
  await box(page, "content").fill(words);
  await box(page, "translations[0].original").fill(words);
  await box(page, "translations[0].text").fill("A limestone board.");
  assert.equal(await direction(box(page, "content")), "rtl");
  assert.equal(await direction(box(page, "translations[0].text")), "ltr");
  await navigate(page, () => button(page, "Save").click());
  const address = page.url();
  assert.equal(await direction(page.locator(".content p")), "rtl");
  assert.equal(await direction(page.locator(".parallel p")), "rtl");
  assert.equal(await direction(page.getByText("A limestone board.")), "ltr");
  await page.goto("/evidence?q=الحجر");
  assert.equal(await direction(page.locator(".snippet mark")), "rtl");
  await page.goto(address.replace("/evidence/", "/history/"));
  assert.equal(await direction(page.locator(".difference")), "rtl");
});
