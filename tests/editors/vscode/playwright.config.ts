import { defineConfig } from "@playwright/test";

const patience = Number(process.env.GRIDLS_TEST_PATIENCE_MS ?? 45_000);

// The limits only end a run that has hung. They are generous, for a loaded machine.
export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: patience },
  use: { launchOptions: { executablePath: process.env.CHROMIUM }, actionTimeout: patience },
});
