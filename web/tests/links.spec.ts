import { expect } from "@playwright/test";
import { DUEL, editor, enter, expectTheCommandsOdds, figure, linkTo, open, results, settled, test } from "./support";

/** Made by the first release of the page. It must open for ever. */
const STORED_LINK =
  "./#1.eJxVz0FqxDAMBdCrCK064BpmloFseo2qC9f2NC6OHCQZCiH36r4XK_GmnaXE-19oxzUUxgljK6ze2lrR4b3UrDjt_7cTSq9ZYQbC2NXaSkhcONaeMszwSkMPTPhGLJ19_grRYAaTnok7FzsLdiB8-fz5FiYco5ZRQdi6KKGDZYMZrnA4eH8EtuTySOAgRvd3GycM0Upj9fdaNp_aCC5d7MmCfGRzkG7wDNfL-cC2BM3qrQurb5KyDF6LWk4nwOP4BRANYKw";

test("a copied link opens the same scenario in another browser", async ({ page, browser }) => {
  await open(page, DUEL);
  await enter(page, "fighters.guard.hp", "41");
  await expect(editor(page)).toContainText("hp = 41");
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.locator(".notice")).toContainText("Copied");
  const other = await browser.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expectTheCommandsOdds(other, DUEL.replace("hp = 30", "hp = 41"));
  await other.close();
});

test("a stored link still opens", async ({ page }) => {
  await page.goto(STORED_LINK);
  await expect(figure(page, "win.ours")).toHaveText("66.7%");
});

test("a link's text stays text, and it makes no request", async ({ page, baseURL }) => {
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  const markup = "</title></script><img src=marker onerror=document.title=1>";
  await open(
    page,
    `${DUEL.replace("A guard and a bandit", markup)}[labels]\ntown = "${markup}"\nguard = "${markup}"\n`,
  );
  await expect(results(page).locator("header h2")).toHaveText(markup);
  await expect(page).toHaveTitle("oddsmith");

  await page.goto(linkTo(`include = ["${baseURL}marker.toml"]\n${DUEL}`));
  await expect(page.locator(".problems li")).toContainText("marker.toml");
  expect(requests.filter((url) => url.startsWith("http") && !url.startsWith(`${baseURL}assets/`))).toEqual([baseURL]);
});

for (const [cause, link] of [
  ["over 1 MB", linkTo(`${DUEL}#${" ".repeat(3_000_000)}`)],
  ["cut short", linkTo(DUEL).slice(0, -20)],
  ["later version", "./#2.abc"],
  ["no scenario", linkTo(DUEL, { "fight.toml": 5 })],
]) {
  test(`a link is refused, and the work stays: ${cause}`, async ({ page }) => {
    await open(page, DUEL);
    await page.goto(link);
    await expect(page.locator(".notice")).toContainText(cause);
    await settled(page);
    await expect(editor(page)).toContainText("a tough one");
  });
}
