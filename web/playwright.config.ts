import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4183;

export default defineConfig({
  testDir: "tests",
  // Each page already keeps every core busy.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() },
  },
  webServer: { command: `npx vite preview --host 127.0.0.1 --port ${PORT} --strictPort`, port: PORT },
});
