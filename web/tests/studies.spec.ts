import { expect } from "@playwright/test";
import { command, DUEL, editor, exported, open, results, saved, showExports, test } from "./support";

async function ask(page, tab: string, verb: string, answers: Record<string, string> = {}) {
  await page.getByRole("tab", { name: tab }).click();
  for (const [name, value] of Object.entries(answers)) await page.getByRole("textbox", { name }).fill(value);
  await results(page).getByRole("button", { name: verb, exact: true }).click();
}

test("an odds table is the command's, in its formats and languages", async ({ page }) => {
  await open(page, DUEL);
  await page.getByRole("combobox", { name: "Language of results" }).selectOption("nb");
  await ask(page, "Table", "Make the table", { "Values, 1": "10..40:10" });
  const sweep = (format: string) =>
    command(DUEL, "sweep", "--vary", "fighters.guard.hp=10..40:10", "--lang", "nb", "--format", format);
  expect(JSON.parse(await exported(page, "JSON"))).toEqual(JSON.parse(sweep("json")));
  const rows = (text: string) => text.split("\n").filter((line) => line.startsWith("|"));
  expect(rows(await exported(page, "Markdown"))).toEqual(rows(sweep("md")));

  await results(page).getByRole("button", { name: "Copy text" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("kamper per celle");
  await showExports(page);
  expect((await saved(page, page.getByRole("button", { name: "sweep.png" }))).subarray(1, 4).toString()).toBe("PNG");
});

test("tuning finds the command's values, and puts them in the file", async ({ page }) => {
  await open(page, DUEL);
  await ask(page, "Tune", "Tune", { "Values, 1": "5..60", "Target, 1": "45%..55%" });
  const tuned = JSON.parse(
    command(DUEL, "tune", "--vary", "fighters.guard.hp=5..60", "--target", "win.town=45%..55%", "--json"),
  );
  expect(JSON.parse(await exported(page, "JSON"))).toEqual(tuned);
  await page.getByRole("button", { name: "Use these values" }).click();
  await expect(editor(page)).toContainText(`hp = ${tuned.set["fighters.guard.hp"]} `);
  await expect(results(page).getByText("This answer is from before your change.")).toBeVisible();
});

test("exact odds and a replay are the command's", async ({ page }) => {
  await open(page, DUEL);
  await ask(page, "Exact", "Work out exact odds");
  const wins = (json: string) => JSON.parse(json).metrics["win.town"].value;
  expect(wins(await exported(page, "JSON"))).toBeCloseTo(wins(command(DUEL, "run", "--exact", "--json")), 12);
  await ask(page, "Replay", "Replay");
  expect(JSON.parse(await exported(page, "JSON"))).toEqual(
    JSON.parse(command(DUEL, "replay", "--fight", "0", "--json")),
  );
});

test("a long study shows its progress, and can be stopped", async ({ page }) => {
  await open(page, DUEL);
  await ask(page, "Table", "Make the table", { "Values, 1": "1..20000" });
  await expect(page.getByRole("progressbar", { name: "Work done" })).toHaveAttribute("value", /0\.\d/);
  await results(page).getByRole("button", { name: "Stop" }).click();
  await ask(page, "Table", "Make the table", { "Values, 1": "20,30" });
  expect(JSON.parse(await exported(page, "JSON")).cells).toHaveLength(2);
});
