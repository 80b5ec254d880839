// Starts the built server on a new archive, and Chromium beside it, and works the simulator.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const TARGET = process.env.CARGO_TARGET_DIR ?? "target";
const QUINAL = process.env.QUINAL_BIN ?? join(TARGET, "debug", "quinal");
/** `crates/table/wasm/build` makes it. */
export const ENGINE = join(TARGET, "engine.wasm");

/** Tall enough to hold a board and its panel, so that the mouse can reach both. */
const DESK = { width: 1280, height: 1400 };
const PATIENCE_MS = 60_000;

export const OPENING = "Player 1: 15 on point 5. Player 2: 15 on point 6.";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) {
    throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  }
  return found;
}

export async function start() {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const data = mkdtempSync(join(tmpdir(), "quinal-"));
  const server = spawn(QUINAL, ["serve", "--data", data, "--bind", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  const failed = exited.then(() => Promise.reject(new Error("The server stopped before it was ready.")));
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
  let baseURL = line.split(" ").pop();
  const newPage = (options) => browser.newPage({ baseURL, viewport: DESK, ...options });
  /** Starting a page costs more than most tests, so those that need nothing special take turns with one. */
  let shared;
  let curators = 0;

  return {
    /**
     * Opens a page for one test, which fails on a console error or a request to another host.
     * Chromium logs every answer of 400 or more, so a test that asks for one names it as `refusal`.
     */
    async open(t, path, { refusal, ...options } = {}) {
      const isShared = path && Object.keys(options).length === 0;
      const page = await (isShared ? (shared ??= newPage()) : newPage(options));
      page.setDefaultTimeout(PATIENCE_MS);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => {
        if (message.type() === "error" && !message.text().includes(`responded with a status of ${refusal} `)) {
          faults.push(message.text());
        }
      });
      page.on("request", (request) => {
        if (![new URL(baseURL).href, "data:"].some((own) => request.url().startsWith(own))) {
          faults.push(`request to ${request.url()}`);
        }
      });
      t.after(async () => {
        ["pageerror", "console", "request"].forEach((event) => page.removeAllListeners(event));
        await (isShared ? Promise.all([page.setViewportSize(DESK), page.emulateMedia({ colorScheme: "light" })]) : page.close());
        assert.deepEqual(faults, []);
      });
      if (path) {
        const response = await page.goto(path);
        assert.ok(response.ok() || response.status() === refusal, `${path} answered ${response.status()}`);
      }
      return page;
    },
    /** Imports a portal page into the archive that is being served. */
    import(text) {
      const file = join(data, "page.txt");
      writeFileSync(file, text);
      execFileSync(QUINAL, ["--data", data, "import", file]);
    },
    /** Runs a command on that archive. */
    run: (...words) => execFileSync(QUINAL, ["--data", data, ...words], { encoding: "utf8" }),
    fetch: (path, request) => fetch(baseURL + path, request),
    /** Stops the server, and opens pages at another address from now on. */
    async moveTo(address) {
      server.kill();
      await exited;
      baseURL = address;
    },
    /** Signs a page in, with a new token. */
    async signIn(page) {
      const token = execFileSync(QUINAL, ["--data", data, "token", "create", `tester ${++curators}`], { encoding: "utf8" });
      await page.goto("/curate");
      await page.getByLabel("Your token").fill(token.trim());
      await navigate(page, () => button(page, "Sign in").click());
    },
    async stop() {
      await browser.close();
      server.kill();
      await exited;
      rmSync(data, { recursive: true });
    },
  };
}

export const position = (page) => page.locator("svg.board").getAttribute("aria-label");
export const text = (page, selector) => page.locator(selector).first().textContent();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const place = (name) => `#game [data-place="${name}"] > .area`;

/** One attribute of everything that a selector finds. */
export function attributes(page, selector, name) {
  return page.locator(selector).evaluateAll((all, name) => all.map((one) => one.getAttribute(name)), name);
}

/** The names of the places on the board that match a selector, in order. */
export async function places(page, selector) {
  const names = await attributes(page, `#game [data-place]${selector}`, "data-place");
  return names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** Does something, and waits for the script to redraw the game. A reload of the page fails this. */
export async function redraw(page, act) {
  const game = await page.locator("#game").elementHandle();
  await act();
  await page.waitForFunction((old) => !old.isConnected, game, { polling: 2 });
  await game.dispose();
}

/** Does something, and waits for the page that it leads to. */
export async function navigate(page, act) {
  await Promise.all([page.waitForEvent("load"), act()]);
}

export async function middle(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Clicks whatever lies on top at the middle of an element, and waits for the game to be redrawn. */
export const step = (page, selector) => redraw(page, async () => page.mouse.click(...(await middle(page, selector))));
export const press = (page, key) => redraw(page, () => page.keyboard.press(key));

/** Drags from one place to another, calling `midway` before it lets go. */
export async function drag(page, from, to, midway) {
  await page.mouse.move(...(await middle(page, place(from))));
  await page.mouse.down();
  await page.mouse.move(...(await middle(page, place(to))), { steps: 3 });
  await midway?.();
  await redraw(page, () => page.mouse.up());
}

/** Opens one of the folded tools under the board. */
export async function tool(page, id) {
  const details = page.locator(`details#${id}`);
  if ((await details.getAttribute("open")) === null) {
    await details.locator("summary").click();
  }
  return details;
}

export async function chooseDice(page, ...faces) {
  for (const [index, face] of faces.entries()) {
    await page.getByLabel(`Die ${index + 1}`).selectOption(String(face));
  }
}

/** Clicks, and gives the name and the content of the file that is saved. */
export async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: file.suggestedFilename(), content: readFileSync(await file.path(), "utf8") };
}

/** Replaces some words in the editor's rule file. */
export async function edit(page, words, replacement) {
  const editor = page.getByLabel("The rule file");
  const rules = await editor.inputValue();
  assert.ok(rules.includes(words), `the rule file has no “${words}”`);
  await editor.fill(rules.replace(words, replacement));
}

/** Gives a record a picture, through its form. */
export async function illustrate(page, id) {
  await page.goto(`/curate/edit/${id}`);
  await page.getByLabel("Caption").last().fill("A screenshot");
  await page.getByLabel("An image for").setInputFiles("docs/simulator.png");
  await navigate(page, () => button(page, "Save").click());
}

export async function preview(page, rows) {
  await page.goto("/curate/import");
  await page.locator("[type=file]").setInputFiles({ name: "finds.csv", mimeType: "text/csv", buffer: Buffer.from(rows) });
  await navigate(page, () => button(page, "Preview").click());
}
