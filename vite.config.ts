import { defineConfig } from 'vitest/config';
import { squeezeTemplates } from './tools/squeeze-templates.ts';

export default defineConfig({
  root: 'src/site',
  base: './',
  plugins: [squeezeTemplates()],
  publicDir: '../../public',
  cacheDir: '../../node_modules/.vite',
  build: { outDir: '../../dist/site', emptyOutDir: true },
  test: {
    root: import.meta.dirname,
    setupFiles: ['tests/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'node', include: ['tests/**/*.test.ts'], exclude: ['tests/browser/**'] },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['tests/browser/**/*.test.ts'],
          globalSetup: 'tests/browser/setup.ts',
        },
      },
    ],
  },
});
