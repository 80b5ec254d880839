// Every kind of page, under axe-core in light and dark, and on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, before, test } from "node:test";

import { edit, illustrate, preview, start } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

// The content security policy forbids a script tag, so this is evaluated instead.
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** Only colours change in the dark. */
const COLOUR_RULES = { runOnly: ["color-contrast", "link-in-text-block"] };
const PHONE = { width: 360, height: 740 };

const MID_GAME = "cab-e-quinal?moves=t2.3.4_5-7.2_5-8.3_5-9.4_t1.2.3_6-7.1";

async function makeMistake(page) {
  await edit(page, "start 15 on 5", "strat 15 on 5");
  await page.locator(".finding").first().waitFor();
}

async function withBoards(page) {
  site.import("game,content,rules\nCab e Quinal,A slab with 3x9 holes.,A 3x10 grid with a rosette on square 26.\n");
  await page.reload();
  await page.locator(".board-gallery img").waitFor();
}

async function inEdition(page) {
  site.run("edition", "create", "first");
  await page.goto("/evidence?q=dice&edition=first");
  await page.getByText("Cite this search").click();
}

async function afterChange(page) {
  site.import("game,content\nCab e Quinal,A later find.\n");
  await page.goto("/changes?from=first");
}

const asCurator = (act) => async (page) => {
  await site.signIn(page);
  await act(page);
};

/** A kind of page, its address, and perhaps what to do there or the status to expect. */
const PAGES = [
  ["the home page", "/"],
  ["a search", "/search?q=dice"],
  ["the list of evidence", "/evidence?to=1300"],
  ["a table of evidence", "/evidence?to=1300&view=table"],
  ["a gallery of boards", "/evidence?view=gallery", { act: withBoards }],
  ["evidence that leads with its board", "/evidence?view=gallery", { act: (page) => page.locator(".board-gallery a").first().click() }],
  ["the coverage of boards", "/coverage/boards"],
  ["first attestations", "/attestations?to=1300"],
  ["a bibliography", "/bibliography"],
  ["a question read as filters", "/search?q=dice in medieval Europe"],
  ["the periods", "/periods"],
  ["a search that is cited in an edition", "/evidence", { act: inEdition }],
  ["the editions", "/editions"],
  ["the changes since an edition", "/editions", { act: afterChange }],
  ["periods compared", "/periods/comparison?period=New Kingdom&with=Middle Ages"],
  ["the candidates for a name", "/evidence?period=Kingdom", { refusal: 400 }],
  ["a period's form", null, { act: asCurator((page) => page.goto("/curate/periods/new-kingdom")) }],
  ["the manual", "/manual"],
  ["a page of the manual", "/manual/simulator"],
  ["the list of games", "/games"],
  ["the list of rulesets", "/rulesets"],
  ["the list of sources", "/sources"],
  ["evidence with a simulator", "/evidence/1470", { act: (page) => page.locator("#clause-setup .choose").click() }],
  ["evidence without a simulator", "/evidence/794", { act: async (page) => assert.equal(await page.locator("#game").count(), 0) }],
  ["the form for a find", "/identify"],
  ["a find with its candidates", "/identify?board=3x5&broken=left&cell.3.1=marked&cell.1.1=lost"],
  ["a game", "/games/888"],
  ["a ruleset", "/rulesets/733"],
  ["a source", "/sources/58"],
  ["the map", "/map"],
  ["a name", "/names/Cab e Quinal"],
  ["play in mid-game", `/play/${MID_GAME}&from=6&to=5&clause=hit`],
  ["play with a long list of moves", "/play/nine-mens-morris"],
  ["an embedded game", `/embed/${MID_GAME}`],
  ["the gallery", "/play?concept=three dice"],
  ["a comparison with results", "/compare?arm=cab-e-quinal&arm=cab-e-quinal-two-dice&games=20&run=1"],
  ["the editor with an error", "/try?from=cab-e-quinal", { act: makeMistake }],
  ["the concepts", "/concepts"],
  ["the language", "/language"],
  ["differences", "/differences?a=cab-e-quinal&b=cab-e-quinal-two-dice"],
  ["the coverage", "/coverage"],
  ["signing in", "/curate"],
  ["a record's form", null, { act: asCurator((page) => page.goto("/curate/edit/DLP.Evidence.1185")) }],
  ["a spreadsheet's preview", null, { act: asCurator((page) => preview(page, "game,date,other\nSenet,c. 1400 BC,x\n")) }],
  ["evidence with an image", null, { act: asCurator((page) => illustrate(page, "DLP.Evidence.1185")) }],
  ["an image", "/evidence/1185/illustrations/1"],
  ["a history", null, { act: asCurator((page) => page.goto("/history/DLP.Evidence.1185")) }],
  ["an error page", "/evidence/999999", { refusal: 404 }],
];

async function seriousFindings(page, colorScheme, options) {
  await page.emulateMedia({ colorScheme });
  const violations = await page.evaluate(
    async (options) => (await window.axe.run({ ...options, resultTypes: ["violations"] })).violations,
    options,
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].target} (${nodes.length} in all). ${nodes[0].failureSummary}`);
}

for (const [kind, path, { act, refusal } = {}] of PAGES) {
  test(`${kind} has no serious axe-core finding, and fits a phone`, async (t) => {
    const page = await site.open(t, path, { refusal });
    await act?.(page);
    // Axe skips what is folded away. One of each kind of fold is enough.
    await page.locator("details").evaluateAll((folds) => {
      new Map(folds.map((fold) => [fold.id + fold.className, fold])).forEach((fold) => (fold.open = true));
    });
    await page.evaluate(AXE);
    const findings = [...(await seriousFindings(page, "light")), ...(await seriousFindings(page, "dark", COLOUR_RULES))];
    await page.setViewportSize(PHONE);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.deepEqual({ findings, width }, { findings: [], width: PHONE.width });
  });
}
