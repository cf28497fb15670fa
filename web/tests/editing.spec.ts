import { expect } from "@playwright/test";
import { control, DUEL, editor, enter, expectTheCommandsOdds, open, saved, settled, test } from "./support";

async function file(page, name = "fight.toml") {
  await page.getByRole("button", { name: "Save", exact: true }).click();
  return (await saved(page, page.getByRole("dialog").getByRole("button", { name }))).toString();
}

test("the form changes the file, and keeps its comments", async ({ page }) => {
  await open(page, DUEL);
  await control(page, "fighters.guard.hp").getByRole("slider").press("ArrowRight");
  await control(page, "fighters.guard.weapon").getByRole("combobox").selectOption("halberd");
  const changed = DUEL.replace("hp = 30", "hp = 31").replace("spear", "halberd");
  await expectTheCommandsOdds(page, changed);
  expect(await file(page)).toBe(changed);
});

test("the file changes the form, with the user's own stats", async ({ page }) => {
  await open(page, DUEL);
  await editor(page).fill(`${DUEL.replace("hp = 30", "hp = 44")}luck = 3\n[stats]\nluck = 0\n`);
  await expect(control(page, "fighters.guard.hp").getByRole("textbox")).toHaveValue("44");
  await expect(control(page, "fighters.bandit.luck").getByRole("slider")).toHaveValue("3");
});

test("units can be added, copied and removed", async ({ page }) => {
  await open(page, DUEL);
  const units = page.locator(".card[data-side]");
  const act = (name: string) => units.last().getByRole("button", { name, exact: true }).click();
  await act("Copy");
  await expect(control(page, "fighters.bandit_2.hp").getByRole("textbox")).toHaveValue("24");
  await act("Add");
  await expect(units).toHaveCount(4);
  await settled(page);
  await act("Remove");
  await expect(units).toHaveCount(3);
  await act("Remove");
  await expectTheCommandsOdds(page, DUEL);
});

test("the editor completes, and marks an error in a script where it is", async ({ page }) => {
  await open(
    page,
    `${DUEL}[abilities.thorns]\non = "start"\ndo = "hurt(me, 1)"\n`.replace('"club"', '"club"\nabilities = ["thorns"]'),
  );
  await page.locator(".cm-line", { hasText: "hurt(me" }).click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "Backspace"]) await page.keyboard.press(key);
  await page.keyboard.type("me.max_");
  await expect(page.locator(".cm-lintRange-error").last()).toContainText("max_");
  await expect(page.getByRole("option", { name: "max_hp" })).toBeVisible();
  await page.getByRole("option", { name: "max_hp" }).click();
  await settled(page);
  await expect(editor(page)).toContainText("hurt(me, me.max_hp)");
});

test("work survives a reload, and can be undone after it", async ({ page }) => {
  await open(page, DUEL);
  await enter(page, "fighters.guard.hp", "41");
  await expect(editor(page)).toContainText("hp = 41");
  await page.reload();
  await expect(editor(page)).toContainText("hp = 41");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(editor(page)).toContainText("hp = 30");
  await page.keyboard.press("Control+Shift+Z");
  await expect(editor(page)).toContainText("hp = 41");
});

test("files open with their includes and spreadsheets, as people save them", async ({ page }) => {
  await page.goto("./");
  const scenario = `include = ["../monsters/kinds.csv"]\n${DUEL.replace('hp = 24\nweapon = "club"', 'kind = "Bjørn"')}`;
  const pick = (name: string, buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name, buffer, mimeType: "text/plain" });
  await pick("fight.toml", Buffer.from(`\ufeff${scenario.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(page.locator(".problems li")).toContainText("kinds.csv");
  await pick("kinds.csv", Buffer.from("Name;HP;Weapon\r\nBjørn;24;club\r\n", "latin1"));
  await expectTheCommandsOdds(page, DUEL);
  await expectTheCommandsOdds(page, await file(page, "All in one file"));
});
