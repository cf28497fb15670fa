import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { DUEL, open, settled, test } from "./support";

test("the first load is under 2.5 MB gzipped", async ({ page, request }) => {
  const urls: string[] = [];
  page.context().on("request", (made) => made.url().startsWith("http") && urls.push(made.url()));
  await page.goto("./");
  await settled(page);
  let bytes = 0;
  for (const url of urls) bytes += gzipSync(await (await request.get(url)).body()).length;
  expect(urls.some((url) => url.includes("engine"))).toBe(true);
  expect(bytes).toBeLessThan(2_500_000);
});

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1440, 360]) {
    test(`every pane passes axe and fits, ${colorScheme} at ${width} pixels`, async ({ page }) => {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.setViewportSize({ width, height: 800 });
      await open(page, DUEL);
      const check = async () => {
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      };
      for (const pane of await page.getByRole("navigation").getByRole("button").all()) {
        await pane.click();
        await check();
      }
      for (const tab of await page.getByRole("tablist", { name: "Questions" }).getByRole("tab").all()) {
        await tab.click();
        await check();
      }
      await page.getByRole("button", { name: "Examples" }).click();
      await check();
    });
  }
}

test("the keyboard gets through the editor to the questions", async ({ page }) => {
  await open(page, DUEL);
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Table", selected: true })).toBeFocused();
});
