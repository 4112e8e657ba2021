import { defineConfig } from 'vitest/config';

// The timeouts only catch hangs, and allow for a loaded machine.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{system,engines}/**'], ...timeouts } },
      // These need Chromium, nginx, Xvfb and a package registry.
      { test: { name: 'system', include: ['test/system/*.test.ts'], ...timeouts } },
      // These need the TensorFlow binding and a software Vulkan driver.
      { test: { name: 'engines', include: ['test/engines/*.test.ts'], ...timeouts } },
    ],
  },
});
