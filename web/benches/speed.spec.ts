// Prints the rows of "In a browser" in docs/performance.md. It judges nothing.

import { type Page, test } from "@playwright/test";
import { command, linkTo, settled, testCase } from "../tests/support";

const TURNS = 5;
/** Each with enough fights for some seconds in the browser. */
const CASES = {
  melee_duel: 30e6,
  bridge_cruiser: 15e6,
  dogfight_duel: 2e6,
  custom_conquest: 10e6,
  custom_party: 200e3,
  scripted_melee: 200e3,
};

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Moves the first slider, and gives the milliseconds until the page has what the selector names. */
function timeChange(page: Page, by: number, selector: string): Promise<number> {
  return page.evaluate(
    async ([by, selector]) => {
      const slider = document.querySelector<HTMLInputElement>("input[type=range]")!;
      const began = performance.now();
      slider.valueAsNumber += by;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector));
      return performance.now() - began;
    },
    [by, selector] as const,
  );
}

for (const [name, fights] of Object.entries(CASES)) {
  test(name, async ({ page }) => {
    const scenario = testCase(name, fights);
    await page.goto(linkTo(scenario));
    await settled(page);
    const [waits, ratios]: number[][] = [[], []];
    for (let turn = 0; turn < TURNS; turn++) {
      waits.push(await timeChange(page, 1, ".figures[data-stale=false]"));
      const browser = await timeChange(page, -1, ".status[data-status=done]");
      const began = performance.now();
      command(scenario, "run", "--no-report");
      ratios.push((performance.now() - began) / browser);
    }
    console.log(`| \`${name}\` | ${median(ratios).toFixed(2)}× | ${median(waits).toFixed(0)} ms |`);
  });
}
