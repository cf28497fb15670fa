import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, type Locator, type Page, test as base } from "@playwright/test";

export const DUEL = `rules = "melee"
name = "A guard and a bandit"
run.fights = 30_001

[fighters.guard]   # ours
side = "town"
hp = 30            # a tough one
weapon = "spear"

[fighters.bandit]
side = "outlaws"
hp = 24
weapon = "club"
`;

/** Any error in the page, or anything that its security policy blocks, fails the test. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** What the command prints for a scenario. */
export function command(scenario: string, name: string, ...flags: string[]): string {
  const cwd = mkdtempSync(join(tmpdir(), "oddsmith-"));
  writeFileSync(join(cwd, "fight.toml"), scenario);
  return execFileSync("oddsmith", [name, "fight.toml", ...flags, "--quiet"], { cwd, encoding: "utf8" });
}

export function testCase(name: string, fights: number): string {
  const text = readFileSync(`../tests/cases/${name}.toml`, "utf8");
  return `${text.replace(/^\[run\]\n(.+\n)*/m, "")}\n[run]\nfights = ${fights}\nseed = 7\n`;
}

export function linkTo(text: string, files = {}): string {
  const project = { main: "fight.toml", files: { "fight.toml": text, ...files } };
  return `./#1.${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

export async function settled(page: Page): Promise<void> {
  await expect(page.locator(".status")).toHaveAttribute("data-status", "done");
}

export async function open(page: Page, text: string): Promise<void> {
  await page.goto(linkTo(text));
  await settled(page);
}

export const results = (page: Page): Locator => page.getByRole("region", { name: "Results" });
export const editor = (page: Page): Locator => page.locator(".cm-content");
export const control = (page: Page, path: string): Locator => page.locator(`.control[data-path="${path}"]`);
export const figure = (page: Page, metric: string): Locator =>
  results(page).locator(`[data-metric="${metric}"] .figure`);

export async function enter(page: Page, path: string, value: string): Promise<void> {
  await control(page, path).getByRole("textbox").fill(value);
  await page.keyboard.press("Enter");
}

export async function saved(page: Page, button: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

export async function showExports(page: Page): Promise<void> {
  const closed = results(page).locator(".export:not([open]) summary:visible");
  await expect(results(page).locator(".export:visible")).toBeVisible();
  if (await closed.count()) await closed.click();
}

export async function exported(page: Page, format: string): Promise<string> {
  await showExports(page);
  await results(page).getByRole("combobox", { name: "Format" }).selectOption(format);
  return (await saved(page, results(page).getByRole("button", { name: "Save text" }))).toString();
}

export async function expectTheCommandsOdds(page: Page, scenario: string): Promise<void> {
  await settled(page);
  expect(JSON.parse(await exported(page, "JSON"))).toEqual(JSON.parse(command(scenario, "run", "--json")));
}
