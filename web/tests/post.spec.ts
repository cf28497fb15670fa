import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { DUEL, enter, figure, open, results, saved, settled, test } from "./support";

test("a post works offline, alone and in an iframe, and gives the page's figures", async ({ page }, info) => {
  const title = "</title></script><!-- <script> Odds";
  await open(page, DUEL.replace("A guard and a bandit", title));
  await page.getByRole("tab", { name: "Post" }).click();
  await page.getByRole("textbox", { name: "Label for" }).fill("Your hit points");
  await page.getByRole("combobox", { name: "Add a control" }).selectOption("fighters.guard.weapon");
  await page.getByRole("combobox", { name: "Add a figure" }).selectOption("length.mean");
  writeFileSync(
    info.outputPath("fight.html"),
    await saved(page, page.getByRole("button", { name: "Save fight.html" })),
  );
  writeFileSync(info.outputPath("blog.html"), (await results(page).locator(".question pre").textContent()) ?? "");

  const before = await figure(page, "win.town").textContent();
  await enter(page, "fighters.guard.hp", "12");
  await expect(figure(page, "win.town")).not.toHaveText(before ?? "");
  await settled(page);
  const wins = (await figure(page, "win.town").textContent()) ?? "";

  await page.context().setOffline(true);
  for (const [file, post] of [
    ["fight.html", page],
    ["blog.html", page.frameLocator("iframe")],
  ] as const) {
    await page.goto(pathToFileURL(info.outputPath(file)).href);
    await expect(post.getByRole("heading")).toHaveText(title);
    await expect(post.locator(".control")).toHaveCount(2);
    await post.getByRole("textbox", { name: "Your hit points" }).fill("12");
    await page.keyboard.press("Enter");
    await expect(post.locator('[data-status="done"] [data-metric="win.town"] .figure')).toHaveText(wins);
    await expect(post.locator("[data-metric]")).toHaveCount(2);
    await expect(post.getByRole("img")).toBeVisible();
  }
});
