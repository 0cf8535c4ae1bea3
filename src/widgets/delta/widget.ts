import { delta, RULES, type DeltaRun, type DeltaScenario } from '../../../sims/delta/index.ts';
import type { Widget } from '../../player/widget.ts';
import { about } from './about.ts';
import { captionOf, momentColour } from './captions.ts';
import { askedStatement, statementAt } from './console/script.ts';
import { EXAMPLE } from './examples.ts';
import { glossary } from './glossary.ts';
import { MEASURE_TEXT } from './measures.ts';
import { enginePanel } from './panels/engine.ts';
import { filesPanel } from './panels/files.ts';
import { layoutsPanel } from './panels/layouts.ts';
import { logPanel } from './panels/log.ts';
import { stepsPanel } from './panels/steps.ts';
import { writePanel } from './panels/write.ts';
import { resumedSimulation } from './resume.ts';
import { settingsSentence } from './settings.ts';
import { figureOf, stageOf } from './stage.ts';
import { styles } from './styles.ts';
import { tablesOf } from './tables.ts';
import { WORDS } from './words.ts';

export const widget: Widget<DeltaScenario, DeltaRun> = {
  about,
  simulator: { ...delta, simulation: resumedSimulation },
  example: () => ({ scenario: EXAMPLE, step: EXAMPLE.steps.length }),
  lessons: async () => (await import('./lessons/index.ts')).lessons,
  styles,

  figure: figureOf,
  stage: stageOf,
  settings: settingsSentence,
  panels: [logPanel, filesPanel, stepsPanel, writePanel, layoutsPanel, enginePanel],
  tables: tablesOf,
  code: (view) => askedStatement(view) || statementAt(view, view.step),

  caption: captionOf,
  position: (_, step, lang) => `${WORDS[lang].say('step', 'passo')} ${step}`,
  momentColour,
  stepsPerSecond: (run) => Math.max(0.7, run.length / 45),

  measures: MEASURE_TEXT,
  askingUi: { next: 'on' },
  compared: [
    'version',
    'rows',
    'liveFiles',
    'liveBytes',
    'storedBytes',
    'readableVersions',
    'filesRead',
    'bytesRead',
    'errors',
  ],
  glossary,
  rules: RULES,
  inputRules: { date: ({ got }) => `é ${got}; use uma data como "2026-01-05" ou "2026-01-05 09:30"` },
};
