import sirv from 'sirv';
import { defineConfig } from 'vitest/config';
import { squeezeTemplates } from './tools/squeeze-templates.ts';

export default defineConfig({
  root: 'src/site',
  base: './',
  plugins: [
    squeezeTemplates(),
    // Share hands on the built embed scripts.
    {
      name: 'embeds',
      configureServer: (server) => void server.middlewares.use('/embed', sirv('dist/embed', { dev: true })),
    },
  ],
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
