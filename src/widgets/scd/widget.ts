import { parseScenario, RULES, scd, type Scenario, type ScdRun } from '../../../sims/scd/index.ts';
import type { Widget } from '../../player/widget.ts';
import { about } from './about.ts';
import { captionOf, momentColour } from './captions.ts';
import { day, EXAMPLES } from './examples.ts';
import { figureOf } from './figure/figure.ts';
import { glossary } from './glossary.ts';
import { loadAt } from './look.ts';
import { MEASURE_TEXT } from './measures.ts';
import { checkPanel } from './panels/check.ts';
import { loadsPanel } from './panels/loads.ts';
import { rulesPanel } from './panels/rules.ts';
import { sqlPanel } from './panels/sql.ts';
import { settingsSentence } from './settings.ts';
import { stageOf } from './stage.ts';
import { styles } from './styles.ts';
import { tablesOf } from './tables.ts';
import { TEXT } from './text.ts';

const overLimit =
  (what: string) =>
  ({ got, limit }: Record<string, string | number>) =>
    `soma ${got} ${what}; o limite é ${limit}`;

export const widget: Widget<Scenario, ScdRun> = {
  about,
  simulator: scd,
  example: () => ({ scenario: parseScenario(EXAMPLES.history), step: 15, ui: { asOf: day('02-24') } }),
  lessons: async () => (await import('./lessons/index.ts')).lessons,
  styles,

  figure: figureOf,
  stage: stageOf,
  settings: settingsSentence,
  panels: [sqlPanel, loadsPanel, rulesPanel, checkPanel],
  tables: tablesOf,

  caption: captionOf,
  position(run, step, lang) {
    const t = TEXT[lang];
    const load = loadAt(run, step);
    return load
      ? `${load.index + 1}/${run.loads.length} ${t.phases[load.phases[step - load.firstStep]!]}`
      : t.start;
  },
  momentColour,
  stepsPerSecond: (run) => Math.max(0.8, run.length / 45),

  measures: MEASURE_TEXT,
  compared: [
    'rows',
    'liveRows',
    'deletedRows',
    'revenue',
    'unknownRevenue',
    'misplacedFacts',
    'rivalError',
    'wrongKeys',
  ],
  glossary,
  rules: RULES,
  inputRules: {
    'name-characters': ({ got }) => `é ${got}; use um nome sem quebras de linha nem "\${"`,
    'row-width': ({ got, layout }) => `tem ${got} valores; informe ${layout}`,

    'load-rows': overLimit('linhas em uma carga'),
    'total-rows': overLimit('linhas no total'),
    'generated-cells': overLimit('células geradas'),
  },
};
