import {
  ENGINES,
  FATES,
  type Comparison,
  type Group,
  type TradeOffPoint,
} from '../../../sims/streaming/index.ts';
import type { Row, Table } from '../../figure/table.ts';
import { harmed } from './captions.ts';
import {
  answerFor,
  boundsText,
  clockText,
  ENGINE_NAMES,
  frameAt,
  litWindows,
  pickEvent,
  pickWindow,
  windowName,
  type StreamingView,
} from './look.ts';
import { MEASURE_TEXT } from './measures.ts';
import { TEXT } from './text/index.ts';

function eventTable(view: StreamingView): Table {
  const t = TEXT[view.lang];
  const { events, density, fates } = frameAt(view.run, view.step);
  const { number } = view.formats;
  if (density)
    return {
      title: t.events,
      columns: [t.fate, `#${t.events}`],
      rows: FATES.map((fate) => ({ cells: [t.fates[fate], number(fates[fate])] })),
    };
  return {
    title: t.events,
    columns: [t.event, t.fields.time, t.fields.arrival, t.fields.key, `#${t.fields.value}`, t.fate],
    rows: events.map(({ id, timeMs, arrivalMs, key, value, fate, timestampMs }) => ({
      cells: [
        id,
        clockText(view, timeMs),
        clockText(view, arrivalMs),
        key,
        number(value, 6),
        t.fates[fate] + ((timestampMs ?? timeMs) === timeMs ? '' : ` → ${clockText(view, timestampMs)}`),
      ],
      selected: id === view.ui.event,
      pick: () => pickEvent(view, id),
    })),
  };
}

function runTables(view: StreamingView): Table[] {
  const { run, lang } = view;
  const t = TEXT[lang];
  const { number } = view.formats;
  const { state, sink, batches } = frameAt(run, view.step);
  const lit = litWindows(view);
  const groupRow = (group: Group, ...more: string[]): Row => ({
    cells: [
      boundsText(view, group),
      group.key ?? '',
      ...(['count', 'sum'] as const).map((total) => (group.totals ? number(group.totals[total], 6) : '')),
      ...more,
    ],
    selected: lit.has(windowName(group)),
    pick: pickWindow(view, group),
  });
  const note = (shown: number, total: number) =>
    shown < total ? t.newest(number(shown), number(total)) : undefined;
  const columns = [t.fields.window, t.fields.key, `#${t.count}`, `#${t.sum}`];
  const tables: Table[] = [
    eventTable(view),
    {
      title: t.state,
      columns,
      rows: state.rows.map((group) => groupRow(group)),
      note: note(state.rows.length, state.total),
    },
    {
      title: t.sink,
      columns: [sink.rows[0]?.event ? t.event : t.fields.window, ...columns.slice(1), t.written],
      rows: sink.rows.map(({ group, event, step, duplicate }) => {
        const written = clockText(view, run.timeAt(step)) + (duplicate ? `, ${t.again}` : '');
        return group
          ? groupRow(group, written)
          : { cells: [event!.id, event!.key, '1', number(event!.value, 6), written] };
      }),
      note: note(sink.rows.length, sink.total),
    },
  ];
  if (batches.length === 0) return tables;
  const metrics = ['inputRows', 'outputRows', 'numRowsDroppedByWatermark', 'numRowsTotal'] as const;
  return tables.concat({
    title: 'Batches',
    columns: [
      'Batch',
      t.fields.at,
      t.watermark,
      t.lateWatermark,
      `#${t.events}`,
      `#${t.rows}`,
      ...metrics.slice(2).map((name) => `#${name}`),
    ],
    rows: batches.map((batch) => ({
      cells: [
        String(batch.id),
        ...[batch.timeMs, batch.watermarkMs, batch.lateWatermarkMs].map((ms) => clockText(view, ms)),
        ...metrics.map((name) => number(batch[name])),
      ],
      pick: () => view.seek(batch.step),
    })),
    note: note(batches.length, batches.at(-1)!.id + 1),
  });
}

function engineTables(view: StreamingView, { windows, partedEvents }: Comparison): Table[] {
  const t = TEXT[view.lang];
  const names = Object.values(ENGINE_NAMES);
  const count = (group: Group | null) =>
    group?.totals
      ? view.formats.number(group.totals.count) + (group.delivered ? '' : `, ${t.notWritten}`)
      : '–';
  return [
    {
      title: t.pictures.engines,
      columns: [t.fields.window, t.fields.key, ...names],
      rows: windows.map((window) => ({
        cells: [
          boundsText(view, window) + (window.parts ? ' ≠' : ''),
          window.key ?? '',
          ...ENGINES.map((engine) => count(window.results[engine])),
        ],
      })),
      note: t.evidenceNote,
    },
    {
      title: t.events,
      columns: [t.event, ...names],
      rows: partedEvents.map(({ event, fates }) => ({
        cells: [event.id, ...ENGINES.map((engine) => t.fates[fates[engine]])],
      })),
    },
  ];
}

/** The three things that a delay buys or costs, as the chart and its table show them. */
export function tradeOffSeries({ lang, formats: { number, duration } }: StreamingView) {
  const wait = (ms: number) => duration(Math.round(ms / 100) * 100);
  return [
    { title: TEXT[lang].lost, colour: 'brick', read: harmed, text: number },
    {
      title: MEASURE_TEXT.meanLatencySeconds.label[lang],
      colour: 'amber',
      read: (point: TradeOffPoint) => point.meanLatencyMs,
      text: wait,
    },
    {
      title: MEASURE_TEXT.peakStateRows.label[lang],
      colour: 'water',
      read: (point: TradeOffPoint) => point.peakStateRows,
      text: number,
    },
  ] as const;
}

function tradeOffTable(view: StreamingView, points: TradeOffPoint[]): Table {
  const t = TEXT[view.lang];
  const series = tradeOffSeries(view);
  return {
    title: t.pictures.tradeOff,
    columns: [t.fields.delay, ...series.map(({ title }) => `#${title}`)],
    rows: points.map((point) => ({
      cells: [
        view.formats.duration(point.delayMs),
        ...series.map(({ read, text }) => (read(point) === null ? '–' : text(read(point)!))),
      ],
    })),
  };
}

export function tablesOf(view: StreamingView): Table[] {
  const { comparison, points } = answerFor(view);
  return comparison
    ? engineTables(view, comparison)
    : points
      ? [tradeOffTable(view, points)]
      : runTables(view);
}
