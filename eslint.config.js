import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Imports run one way (docs/architecture.md): `folder` may not import from any of `others`. */
const mayNotImport = (folder, others) => ({
  files: [`${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex: `\\.\\./(${others.join('|')})/`, message: 'See docs/architecture.md.' }] },
    ],
  },
});

const simulators = ['capacity', 'delta', 'streaming', 'scd', 'medallion'];
const otherThan = (name) => simulators.filter((other) => other !== name);
const anyModel = `sims/(sql|${simulators.join('|')})`;

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  {
    files: ['{sims,src,tools}/**/*.ts', '*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: 'error',
    },
  },
  { files: ['tests/**/*.ts'], extends: [ts.configs.recommended] },
  { files: ['src/**/*.ts'], extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']] },
  {
    files: ['sims/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Use seededRandom.' },
        { object: 'Date', property: 'now', message: 'The clock is part of the scenario.' },
      ],
    },
  },
  mayNotImport('sims', ['src']),
  mayNotImport('sims/core', ['src', 'sql', ...simulators]),
  mayNotImport('sims/sql', ['src', ...simulators]),
  ...otherThan('medallion').map((name) => mayNotImport(`sims/${name}`, ['src', ...otherThan(name)])),
  mayNotImport('src/figure', ['player', 'widgets', 'site', anyModel]),
  mayNotImport('src/player', ['widgets', 'site', anyModel]),
  mayNotImport('src/widgets', ['classroom', 'authoring', 'site']),
  mayNotImport('src/classroom', ['authoring', 'site']),
  mayNotImport('src/authoring', ['widgets', 'site']),
);
