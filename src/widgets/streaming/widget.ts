import { RULES, streaming, type Scenario, type StreamingRun } from '../../../sims/streaming/index.ts';
import type { Widget } from '../../player/widget.ts';
import { about } from './about.ts';
import { captionOf, momentColour } from './captions.ts';
import { glossary } from './glossary.ts';
import { clockText } from './look.ts';
import { MEASURE_TEXT } from './measures.ts';
import { enginePanel } from './panels/engine.ts';
import { eventPanel } from './panels/event.ts';
import { sourcesPanel } from './panels/sources.ts';
import { settingsSentence } from './settings.ts';
import { figureOf, stageOf } from './stage.ts';
import { styles } from './styles.ts';
import { tablesOf } from './tables.ts';

const scenario: Scenario = {
  format: 1,
  sim: 'streaming',
  start: '12:00',
  events: [
    [2, 3],
    [7, 8],
    [12, 13],
    [17, 18],
    [4, 28],
    [22, 23],
    [14, 33],
    [27, 28],
    [34, 36],
    [24, 42],
    [43, 44],
  ].map(([time = 0, arrival]) => ({ time, arrival })),
  query: { window: { type: 'tumbling', size: '10s' }, delay: '5s' },
  spark: { trigger: { type: 'processingTime', every: '5s' } },
  eventstream: { lateTolerance: '20s' },
};

export const widget: Widget<Scenario, StreamingRun> = {
  about,
  simulator: streaming,
  example: () => ({ scenario, step: 20, ui: { event: 'e5' } }),
  lessons: async () => (await import('./lessons/index.ts')).lessons,
  styles,

  figure: figureOf,
  stage: stageOf,
  settings: settingsSentence,
  panels: [eventPanel, enginePanel, sourcesPanel],
  tables: tablesOf,

  caption: captionOf,
  position: (run, step, lang) => clockText({ run, lang }, run.timeAt(step)),
  momentColour,
  // A small run plays slowly enough to read, and any run in about half a minute.
  stepsPerSecond: (run) => Math.max(1.2, run.length / 30),

  measures: MEASURE_TEXT,
  compared: [
    'engine',
    'delaySeconds',
    'watermark',
    'eventsKept',
    'eventsAdjusted',
    'eventsDropped',
    'meanLatencySeconds',
    'peakStateRows',
    'sinkRows',
  ],
  glossary,
  rules: RULES,
  inputRules: {
    'time-range': ({ got }) => `é ${got}; use um horário entre os anos 1900 e 2999`,
    'reserved-id': ({ got }) => `é ${got}, nome de um evento gerado; tire o #`,
    'source-too-long': () => 'pode passar do ano 2999; reduza count ou aumente perSecond',

    'too-many-state-rows': ({ limit }) =>
      `passa do limite de ${limit} linhas de estado; use um hop maior, ou menos chaves ou eventos`,
    'too-many-updates': ({ limit }) =>
      `passa do limite de ${limit} atualizações de janela; use um hop maior, ou menos chaves ou eventos`,
  },
};
