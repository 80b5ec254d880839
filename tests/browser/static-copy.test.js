// A published copy, under a path of a plain file server, with Quinal stopped.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { ENGINE, OPENING, button, navigate, place, position, redraw, start, step, text, tool } from "./support.js";

const PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const SEARCHES = [
  ...["quinal", "dogs", "Alfonso dice", '"three dice"', "senet OR mehen", "dice NOT Alfonso", "sowed", "rabbatuees"],
  ...["8×8", "ludere", "dlp.evidence.1470", "DLP.Games.625 dice", "which records mention tigers or leopards"],
];
/** Games with each a setting that the page of a static copy was not written for. */
const CITED = [
  "cab-e-quinal?moves=t6.3.1",
  "cab-e-quinal?options.hit_piece=start&moves=t5.5.4",
  "ludus-latrunculorum?options.board=9x11",
];
const PAGE = `All Evidence
1 pieces of evidence found.
Id DLP.Evidence.1470
Type Rules text
Game Cab e Quinal
Content A <b>zebra</b> plays 樗蒲 at Köln, on 8x8 squares, inscribed lud{d}ere or lude(re).
`;

const folder = mkdtempSync(join(tmpdir(), "quinal-copy-"));
let site, files;
/** What the server gave, before it was stopped. */
const served = { games: new Map(), families: new Map(), searches: new Map(), citations: [] };

const unescaped = (markup) => markup.replaceAll("&#38;", "&");
const queryOf = (address) => new URL(address, "http://any").searchParams;

/** The forms that both engines are given, in turn: a whole game at random, and a turn by the computer. */
const FORMS = ["action=finish&seed=7", "action=hint&seed=8"];

async function askServer() {
  for (let page = "/api/v1/reconstructions?per_page=100"; page; ) {
    const { items, next } = await (await site.fetch(page)).json();
    for (const { slug } of items) {
      const play = async (body) => {
        const answer = await site.fetch(`/play/${slug}`, { method: "POST", body, redirect: "manual" });
        return answer.headers.get("location") ?? unescaped(/data-here="([^"]*)"/.exec(await answer.text())[1]);
      };
      served.games.set(slug, await Promise.all(FORMS.map(play)));
    }
    page = next;
  }
  const gallery = await (await site.fetch("/play")).text();
  for (const [, family] of gallery.matchAll(/href="\/play\?family=([^"]+)"/g)) {
    const page = await (await site.fetch(`/play?family=${family}`)).text();
    served.families.set(family, /<a href="\/play\/([^"?]+)"><img/.exec(page)[1]);
  }
  for (const q of SEARCHES) {
    const { items, total } = await (await site.fetch(`/api/v1/search?${new URLSearchParams({ q, spelling: "exact", per_page: 100 })}`)).json();
    served.searches.set(q, { total, ids: items.map((item) => item.id) });
  }
  const page = await site.open({ after() {} }, null);
  for (const game of CITED) {
    await page.goto(`/play/${game}`);
    const address = new URL(await page.locator("#cite a", { hasText: "this position" }).getAttribute("href"));
    served.citations.push({ address: address.pathname.slice(1) + address.search, shown: await shown(page) });
  }
  await page.close();
}

async function shown(page) {
  return { board: await position(page), rules: await page.locator(".clauses .choose").allTextContents(), moves: await page.locator(".moves a").allTextContents() };
}

/** It ignores queries, knows few media types, and gives a folder's address its slash. */
function serveFile(request, response) {
  const { pathname, search } = new URL(request.url, "http://any");
  const file = join(folder, pathname.slice(PATH.length), pathname.endsWith("/") ? "index.html" : "");
  if (!pathname.startsWith(PATH) || !existsSync(file)) {
    response.writeHead(404).end();
  } else if (statSync(file).isDirectory()) {
    response.writeHead(301, { location: `${pathname}/${search}` }).end();
  } else {
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
  }
}

before(async () => {
  site = await start();
  site.import(PAGE);
  site.run("edition", "create", "first");
  site.run("publish", folder, "--edition", "first", "--engine", ENGINE);
  await askServer();
  files = createServer(serveFile).listen(0, "127.0.0.1");
  await once(files, "listening");
  await site.moveTo(`http://127.0.0.1:${files.address().port}${PATH}`);
});

after(async () => {
  await site.stop();
  files?.close();
  rmSync(folder, { recursive: true });
});

/** Opens a page with a game, and waits for the engine to take it over. */
async function play(page, path) {
  await page.goto(path);
  await page.locator("#game .aids, #game .refusal").first().waitFor();
}

test("every link of every page leads to a file of the copy", () => {
  const all = new Set(readdirSync(folder, { recursive: true }));
  let links = 0;
  for (const page of [...all].filter((path) => path.endsWith(".html"))) {
    const markup = readFileSync(join(folder, page), "utf8");
    for (const [, tag, address] of markup.matchAll(/<(\w+)[^<>]*? (?:href|src|action|data-rules)="([^"#]+)/g)) {
      const isCitation = /^https?:/.test(address) && (tag === "a" || address.includes("purl.org") || address.includes("zotero.org"));
      assert.ok(isCitation || (!address.startsWith("/") && all.has(join(dirname(page), address))), `${address} on ${page}`);
      links++;
    }
  }
  assert.ok(links > 100_000, `${links}`);
});

test("the engine is under a megabyte, and plays every game as the server does", async () => {
  const bytes = readFileSync(join(folder, "assets/engine.wasm"));
  assert.ok(gzipSync(bytes).length < 1_000_000);
  const { instance } = await WebAssembly.instantiate(bytes, { clock: { now: () => 0 } });
  const { memory, reserve, run, answer } = instance.exports;
  for (const [slug, addresses] of served.games) {
    const rules = JSON.parse(readFileSync(join(folder, "play", slug, "rules.json")));
    const setting = { pages: { own: "", restart: "" }, room: "Narrow", revision: rules.versions[0].revision, options: [] };
    for (const [index, form] of FORMS.entries()) {
      const request = new TextEncoder().encode(JSON.stringify({ setting, rules, root: "", marks: {}, query: "", form, seed: 0 }));
      const start = reserve(request.length);
      new Uint8Array(memory.buffer).set(request, start);
      const length = run();
      const { game } = JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, answer(), length)));
      const [own, native] = [unescaped(/data-here="([^"]*)"/.exec(game)[1]), addresses[index]].map(queryOf);
      // The server stops a long game when its time is up, and this clock stands still.
      const isContinued = native.has("game") && own.get("game")?.startsWith(native.get("game"));
      assert.ok(own.size > 0 && (isContinued || `${own}` === `${native}`), `${slug}, ${form}: ${own} against ${native}`);
    }
  }
  assert.ok(served.games.size > 300);
});

test("a search finds what the server did", async (t) => {
  const page = await site.open(t, "index.html");
  const search = async (words) => {
    await page.locator("input[name=q]").fill(words);
    await navigate(page, () => page.keyboard.press("Enter"));
    return page.locator("#count", { hasText: /result|Nothing/ }).textContent();
  };
  for (const [words, { total, ids }] of served.searches) {
    assert.ok(total > 0, words);
    assert.match(await search(words), new RegExp(`^${total} result`), words);
    const first = await page.locator(".hit").first().getAttribute("href");
    assert.ok(total > ids.length || ids.some((id) => first.includes(`/${id.replace("Quinal.Reconstructions.", "")}/`)), `${words}: ${first} among ${ids}`);
  }
  for (const words of ["what about the zebras", "koln", "蒲"]) {
    assert.match(await search(words), /^1 result/, words);
  }
  assert.equal(await search("(?< zebra\\ nowhere"), "Nothing was found.");
  await search("zebra");
  assert.equal(await text(page, ".snippet mark"), "<b>zebra</b>");
  await navigate(page, () => page.locator(".hit").click());
  assert.match(await text(page, ".kicker"), /DLP.Evidence.1470/);
});

test("a game of each family is played to its end", async (t) => {
  const page = await site.open(t, null, { reducedMotion: "reduce" });
  assert.ok(served.families.size >= 6);
  for (const slug of served.families.values()) {
    await play(page, `play/${slug}/index.html`);
    await redraw(page, () => page.locator(".chance .primary, .moves a").first().click());
    assert.match(await text(page, ".steps .count"), /Step [1-9]/, slug);
    for (let tries = 0; tries < 20 && !(await page.locator(".result").count()); tries++) {
      await redraw(page, () => button(page, "to the end").click());
    }
    const end = await position(page);
    await page.reload();
    await page.locator(".result").waitFor();
    assert.equal(await position(page), end, slug);
  }
});

test("the computer answers a move, and Back undoes both", async (t) => {
  const page = await site.open(t, null, { reducedMotion: "reduce" });
  await play(page, "play/oware/index.html");
  const opening = await position(page);
  await redraw(page, () => button(page, "Play against the computer").click());
  await step(page, place(3));
  await page.locator(".log li").nth(1).waitFor();
  assert.match(await text(page, "#status"), /Player 1 to/);
  await redraw(page, () => page.goBack());
  assert.equal(await position(page), opening);
});

test("a record's game is played beside its text", async (t) => {
  const page = await site.open(t, null, {});
  await play(page, "evidence/DLP.Evidence.1470/index.html");
  assert.ok((await position(page)).includes(OPENING));
  await redraw(page, () => button(page, "this turn at random").click());
  const later = await position(page);
  assert.ok(page.url().endsWith("1470/index.html") && !later.includes(OPENING));
  await play(page, await page.locator("[data-whole-game]").evaluate((link) => link.href));
  assert.equal(await position(page), later);
});

test("a position that the server cited opens with the same board, rules and moves", async (t) => {
  const page = await site.open(t, null, {});
  for (const [index, { address, shown: expected }] of served.citations.entries()) {
    await play(page, address);
    assert.deepEqual(await shown(page), expected, address);
    assert.equal(await page.locator("#other-rules").count(), index === 0 ? 0 : 1);
    // The copy's own citation, and its frame.
    const cite = await tool(page, "cite");
    const frame = /src="([^"]*)"/.exec(await cite.locator("textarea").inputValue())[1].replaceAll("&amp;", "&");
    for (const own of [await cite.getByRole("link", { name: "this position" }).getAttribute("href"), frame]) {
      await play(page, own);
      assert.equal(await position(page), expected.board, own);
    }
  }
  await play(page, "play/cab-e-quinal/index.html?rules=0000");
  assert.match(await text(page, ".refusal"), /does not hold the rules 0000/);
  await redraw(page, () => page.locator("#unmet a").click());
  await button(page, "Throw the dice").waitFor();
});

test("a cited revision is shown, and an address that a file cannot answer says so", async (t) => {
  const page = await site.open(t, null, {});
  await page.goto("evidence/DLP.Evidence.1470?revision=1");
  await page.getByText("This is revision 1, which has been superseded.").waitFor();
  for (const [address, unmet] of [
    ["evidence/DLP.Evidence.1470?revision=2&edition=first", []],
    ["evidence/DLP.Evidence.1470?revision=3", ["revision=3"]],
    ["evidence?q=dice&edition=second", ["q=dice, edition=second"]],
  ]) {
    await page.goto(address);
    const notices = await page.locator("#unmet").allTextContents();
    assert.deepEqual(notices.map((notice) => /apply (.*)\.$/.exec(notice)[1]), unmet);
  }
});

test("the pages read without scripts", async (t) => {
  const page = await site.open(t, "index.html", { javaScriptEnabled: false });
  for (const link of [".masthead [href*=evidence]", ".facets a:text-is('Rules text')", ".hit", "[data-whole-game]"]) {
    await page.locator(link).first().click();
  }
  assert.match(await position(page), /Player 1/);
  assert.ok((await page.locator(".clauses li").count()) > 3);
  assert.equal(await page.locator("#game :is(a[data-step], form)").count(), 0);
});
