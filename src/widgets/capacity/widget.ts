import { capacity, RULES, type CapacityRun, type CapacityScenario } from '../../../sims/capacity/index.ts';
import { FORMATS } from '../../figure/format.ts';
import type { Widget } from '../../player/widget.ts';
import { about } from './about.ts';
import { captionOf, momentColour } from './captions.ts';
import { reservoir } from './figure/reservoir.ts';
import { glossary } from './glossary.ts';
import { MEASURE_TEXT } from './measures.ts';
import { adminPanel } from './panels/admin.ts';
import { advicePanel } from './panels/advice.ts';
import { jobsPanel } from './panels/jobs.ts';
import { timepointPanel } from './panels/timepoint.ts';
import { settingsSentence } from './settings.ts';
import { styles } from './styles.ts';
import { tablesOf } from './tables.ts';
import { TEXT } from './text.ts';

export const widget: Widget<CapacityScenario, CapacityRun> = {
  about,
  simulator: capacity,
  example(lang) {
    const [load, report, dashboard] = TEXT[lang].exampleJobs;
    const scenario: CapacityScenario = {
      format: 1,
      sim: 'capacity',
      sku: 'F2',
      start: '09:00',
      duration: '1h',
      jobs: [
        { name: load, type: 'background', at: '09:02', duration: '4m', cuSeconds: 60_000 },
        { name: report, type: 'interactive', at: '09:14', duration: '20s', cuSeconds: 700 },
        { name: dashboard, type: 'interactive', at: '09:20', duration: '20s', cuSeconds: 1000 },
      ],
    };
    return { scenario, step: 43 };
  },
  lessons: async () => (await import('./lessons/index.ts')).lessons,
  styles,

  figure: reservoir,
  settings: settingsSentence,
  panels: [timepointPanel, jobsPanel, adminPanel, advicePanel],
  tables: tablesOf,

  caption: captionOf,
  position: (run, step, lang) => FORMATS[lang].clock(run.timeAt(step), run.timeAt(0), true),
  momentColour,
  // Any run plays in about half a minute.
  stepsPerSecond: (run) => Math.max(3, run.length / 30),

  measures: MEASURE_TEXT,
  compared: [
    'sku',
    'stage',
    'utilizationPct',
    'pct10m',
    'carryforward',
    'throttledMinutes',
    'delayed',
    'rejected',
    'cost',
  ],
  glossary,
  rules: RULES,
  inputRules: {
    'outside-run': ({ got, from, to }) =>
      `é ${got}, fora da execução (${from} a ${to}); mova-o, ou mude start ou duration`,
    start: ({ got }) => `é ${got}; use um horário em minuto ou meio minuto exato, como "09:00"`,
    'too-many-reports': ({ limit }) =>
      `leva a execução além do limite de ${limit} registros de uso; repita-o menos ou encurte a execução`,
  },
};
