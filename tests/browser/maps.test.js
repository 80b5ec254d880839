// Maps by touch, their names, and the view that they keep.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { button, download, link, middle, navigate, start } from "./support.js";

let site;
before(async () => {
  site = await start();
  site.import("game,latitude,longitude,content\nSenet,30,31,A lid\nSenet,30.1,31,A box\nSenet,25,33,A slab\n");
});
after(() => site.stop());

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const MAP = "#map > svg";

const view = (page) => new URL(page.url()).searchParams.get("view")?.split(",").map(Number);
const near = (actual, expected) => assert.ok(actual.every((one, at) => Math.abs(one - expected[at]) < 0.3), `${actual} is not ${expected}`);

async function openOnPhone(t, path) {
  const page = await site.open(t, path, PHONE);
  await page.locator("#map[data-width]").waitFor();
  await page.locator(MAP).evaluate((svg) => svg.scrollIntoView({ block: "center" }));
  return page;
}

/** Moves fingers together, each from one offset from the map's middle to another. */
async function swipe(page, ...fingers) {
  const [x, y] = await middle(page, MAP);
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 5; step++) {
    const touchPoints = fingers.map(([from, to], id) => {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / 5;
      return { id, x: x + along(0), y: y + along(1) };
    });
    await session.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Does something, and waits for the address to have another view. */
async function moving(page, act) {
  const before = page.url();
  await act();
  await page.waitForURL((url) => url.href !== before);
}

test("one finger drags a map, and two move and zoom it", async (t) => {
  const page = await openOnPhone(t, "/map?view=0,0,40");
  const { width } = await page.locator(MAP).boundingBox();
  await moving(page, () => swipe(page, [[width / 4, 0], [-width / 4, 0]]));
  near(view(page), [0, 20, 40]);
  await moving(page, () => swipe(page, [[-50, 0], [-100, 0]], [[50, 0], [100, 0]]));
  near(view(page), [0, 20, 20]);
  await moving(page, () => swipe(page, [[-50, 0], [-50, width / 4]], [[50, 0], [50, width / 4]]));
  near(view(page), [5, 20, 20]);
});

test("a swipe up the map scrolls the page", async (t) => {
  const page = await openOnPhone(t, "/map?view=0,0,40");
  const top = await page.evaluate(() => window.scrollY);
  await swipe(page, [[0, 80], [0, -80]]);
  await page.waitForFunction((top) => window.scrollY > top + 50, top);
  assert.deepEqual(view(page), [0, 0, 40]);
});

test("marks and buttons are large enough to tap, and a mark leads to its records", async (t) => {
  const page = await openOnPhone(t, "/map");
  const least = (selector) => page.locator(selector).evaluateAll((all) => {
    const boxes = all.map((one) => one.getBoundingClientRect());
    return boxes.length > 0 ? Math.min(...boxes.flatMap((box) => [box.width, box.height])) : 0;
  });
  assert.ok((await least("a.mark")) >= 31);
  assert.ok((await least("#map nav a")) >= 44);
  const count = await page.locator("a.mark text").first().textContent();
  await navigate(page, async () => page.touchscreen.tap(...(await middle(page, "a.mark"))));
  assert.match(await page.locator(".toolbar").innerText(), new RegExp(`\\b${count} results`));
});

test("a click on a mark leads to its records, and a drag from it does not", async (t) => {
  const page = await site.open(t, "/map?q=slab&view=25,33,20");
  const [x, y] = await middle(page, "a.mark");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y, { steps: 2 });
  await moving(page, () => page.mouse.up());
  assert.equal(new URL(page.url()).pathname, "/map");
  await navigate(page, async () => page.mouse.click(...(await middle(page, "a.mark"))));
  assert.match(await page.locator(".hits").innerText(), /A slab/);
});

for (const javaScriptEnabled of [true, false]) {
  test(`a map keeps its view when a filter changes, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async (t) => {
    const page = await site.open(t, "/map?type=Artifact&view=30,30,40", { javaScriptEnabled });
    await moving(page, () => link(page, "Zoom in").click());
    await navigate(page, () => page.locator(".chosen a").click());
    assert.deepEqual(view(page), [30, 30, 20]);
    await moving(page, () => link(page, "Zoom in").click());
    await page.locator(".criteria [name=q]").fill("senet");
    await navigate(page, () => button(page, "Search").click());
    assert.deepEqual(view(page), [30, 30, 10]);
    const { name, content } = await download(page, link(page, "Download the map (SVG)"));
    assert.equal(name, "map.svg");
    assert.match(content, /matching “senet”[^]*at 30° N/);
    await moving(page, () => link(page, "Fit to the records").click());
    assert.equal(view(page), undefined);
  });
}

test("no name of a figure covers another name or a mark, or leaves the sheet", async (t) => {
  const page = await site.open(t);
  for (const query of ["", "view=45,15,50", "view=30,35,20", `q=${"Wide+words+六博+".repeat(20)}`]) {
    await page.goto(`/map.svg?${query}`);
    const { names, faults } = await page.evaluate(() => {
      const boxes = (selector) => [...document.querySelectorAll(selector)].map((one) => [one.textContent, one.getBoundingClientRect()]);
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const [names, sheet] = [boxes(".names text"), document.documentElement.getBoundingClientRect()];
      const all = [...names, ...boxes(".disc")];
      const covering = names.filter(([, box]) => all.some(([, other]) => meet(box, other)));
      const outside = boxes("text").filter(([, box]) => box.right > sheet.right || box.bottom > sheet.bottom);
      return { names: names.length, faults: [...covering, ...outside].map(([text]) => text) };
    });
    assert.ok(names > 5, `${names} names at ${query}`);
    assert.deepEqual(faults, []);
  }
});
