import { defineConfig } from "@playwright/test";

// The limits only end a run that has hung. They are generous, for a loaded machine.
export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: { launchOptions: { executablePath: process.env.CHROMIUM }, actionTimeout: 45_000 },
});
