import { expect } from "@playwright/test";
import {
  DUEL,
  editor,
  enter,
  expectTheCommandsOdds,
  figure,
  linkTo,
  open,
  results,
  settled,
  test,
  testCase,
} from "./support";

for (const workers of [1, 3, 8]) {
  test(`${workers} workers give the command's figures in every rule system`, async ({ page }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), workers);
    const cases = ["melee_duel", "bridge_cruiser", "dogfight_duel", "custom_party", "scripted_melee"].map((name) =>
      testCase(name, 20_011),
    );
    for (const scenario of [...cases, DUEL.replace("fights = 30_001", "precision = 0.004")]) {
      await page.goto("about:blank");
      await page.goto(linkTo(scenario));
      await expectTheCommandsOdds(page, scenario);
    }
  });
}

test("it opens on a fight that is played, and each example gives figures", async ({ page }) => {
  test.slow();
  await page.goto("./");
  await settled(page);
  await expect(figure(page, "win.heroes")).toHaveText("40.5%");

  const examples = page.locator(".gallery button");
  const showGallery = () => page.getByRole("button", { name: "Examples" }).click();
  await showGallery();
  await expect(page.getByRole("dialog").getByRole("region")).toHaveCount(4);
  const names = await examples.locator("strong").allTextContents();
  for (const [index, name] of names.entries()) {
    await examples.nth(index).click();
    await expect(results(page).locator("header[data-stale=false] h2")).toHaveText(name);
    await expect(page.locator(".problems li")).toHaveCount(0);
    await showGallery();
  }
});

test("old figures are never shown as new", async ({ page }) => {
  await open(page, DUEL);
  const before = await figure(page, "win.town").textContent();
  await enter(page, "fighters.guard.hp", "lots");
  await expect(page.locator(".status")).toContainText("These figures are from before your change");
  await expect(results(page).locator(".figures")).toHaveAttribute("data-stale", "true");

  await enter(page, "fighters.guard.hp", "50");
  await expect(results(page).locator(".figures")).toHaveAttribute("data-stale", "false");
  expect(await figure(page, "win.town").textContent()).not.toBe(before);
});

test("a run's own warning is shown, until a change takes it away", async ({ page }) => {
  await open(page, `${DUEL}[options]\nmax_seconds = 5\n`);
  await expect(page.locator(".problems li")).toContainText("of the fights end in a timeout");
  await editor(page).fill(DUEL);
  await expectTheCommandsOdds(page, DUEL);
  await expect(page.locator(".problems li")).toHaveCount(0);
});

test("a pinned result shows what a change did", async ({ page }) => {
  await open(page, DUEL);
  const before = await figure(page, "win.town").textContent();
  await page.getByRole("button", { name: "Pin this result" }).click();
  await enter(page, "fighters.guard.hp", "10");
  await expect(results(page).locator('[data-metric="win.town"] .change')).toHaveText(
    new RegExp(`^-\\d.* from ${before}$`),
  );
  await expect(page.locator(".pin")).toContainText("30 → 10");
});

test("fights that never end can be stopped, and the page goes on", async ({ page }) => {
  const endless = `rules = "custom"
options.max_rounds = 10000
units = { a = { side = "x", hp = 1, count = 400 }, b = { side = "y", hp = 1, count = 400 } }
actions.wait.do = "hurt(target, min(0, d6))"
`;
  await page.goto(linkTo(endless));
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator(".status")).toHaveAttribute("data-status", "stopped");
  await editor(page).fill(DUEL);
  await expectTheCommandsOdds(page, DUEL);
});

test("an expression at the limit of length gives the command's figures", async ({ page }) => {
  const long = `${DUEL}tactics = "long"\n[tactics]\nlong = [{ when = "me.hp${" + me.hp".repeat(900)} < 5000", do = "flee" }]\n`;
  await page.goto(linkTo(long));
  await expectTheCommandsOdds(page, long);
});
