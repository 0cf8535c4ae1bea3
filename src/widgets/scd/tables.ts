import { html } from 'lit';
import type { Value } from '../../../sims/core/dataset.ts';
import type { Frame, Sale, Side } from '../../../sims/scd/index.ts';
import { removeButton } from '../../figure/controls.ts';
import { swatch, textField } from '../../figure/fields.ts';
import { leftOut, type Row, type Table } from '../../figure/table.ts';
import { verdictText } from './captions.ts';
import { changeCell, changeLoad, rowsOf, timeColumn } from './edits.ts';
import { revenueRows, seriesOf } from './figure/revenue.ts';
import {
  asOfMs,
  covers,
  dateText,
  EFFECT_COLOURS,
  groupOf,
  isoText,
  isPicked,
  isSalePicked,
} from './look.ts';
import { markText, pick, queryOf, stateOf, valueText, type ScdView } from './look.ts';
import { TEXT } from './text.ts';

const MOST_ROWS = 40;
const STATE_PAINTS = {
  current: 'water-pale',
  closed: 'rule-pale',
  deleted: 'amber-hatch',
  inferred: 'amber-pale',
} as const;

/** A name of the user's that starts with # must not be taken for the mark of a column of numbers. */
const headings = (names: string[]) => names.map((name) => name.replace(/^#/, ' #'));

function bounded({ lang }: ScdView, title: string, columns: string[], all: Row[], total: number): Table {
  const rows = all.slice(0, MOST_ROWS);
  return { title, columns, rows, note: leftOut(lang, rows.length, total) };
}

/** The present load's rows, each with its reason. Rows written in the scenario can be edited in place. */
export function stagingTable(view: ScdView, { load }: Frame): Table {
  const { lang, scenario, formats } = view;
  const t = TEXT[lang];
  if (!load) return { title: t.staging, columns: [t.row], rows: [] };
  const written = view.editable ? rowsOf(scenario.loads[load.index]) : undefined;
  const cellText = (cell: Value, column: number) =>
    typeof cell !== 'number'
      ? valueText(cell)
      : column === timeColumn(scenario, load.kind)
        ? isoText(cell)
        : formats.plain(cell);
  const rows = load.rows.slice(0, MOST_ROWS).map(({ row, key, cells, verdict }): Row => {
    const name = `${t.row} ${row + 1}`;
    const field = (cell: Value, column: number) =>
      textField(
        `${load.layout[column]}, ${name}`,
        cell === null ? '' : cellText(cell, column),
        (typed) => changeCell(view, load.index, row, column, typed),
        'NULL',
      );
    return {
      selected: isPicked(view, key),
      pick: () => pick(view, key),
      cells: [
        formats.number(row + 1),
        ...cells.map<Row['cells'][0]>(written ? field : cellText),
        verdict
          ? html`<span class="why"
              >${swatch(EFFECT_COLOURS[verdict.effect])}${verdictText(verdict, lang)}</span
            >`
          : '',
        ...(written
          ? [
              removeButton(lang, name, () =>
                changeLoad(view, load.index, { rows: written.toSpliced(row, 1) }),
              ),
            ]
          : []),
      ],
    };
  });
  const title = scenario.highWaterMark ? t.source : t.staging;
  return bounded(
    view,
    title,
    [t.row, ...headings(load.layout), t.why, ...(written ? ['×'] : [])],
    rows,
    load.rowCount,
  );
}

export function versionTable(view: ScdView, frame: Frame, side: Side): Table {
  const { lang, scenario } = view;
  const t = TEXT[lang];
  const mark = scenario.highWaterMark;
  const asOf = asOfMs(view);
  const rows = frame.lanes.flatMap((lane) =>
    lane[side]!.versions.map((version): Row => {
      const { surrogateKey, fromMs, toMs, values, change } = version;
      const state = stateOf(version);
      const dates = mark
        ? [markText(view, version.mark)]
        : [fromMs === null ? t.dawn : dateText(view, fromMs), dateText(view, toMs)];
      const cut = !mark && covers(version, asOf);
      return {
        selected: view.ui.key === undefined ? change !== null : isPicked(view, lane.key, side, surrogateKey),
        pick: () => pick(view, lane.key, side, version),
        cells: [
          html`<span class=${cut ? 'cut' : ''}
            >${mark ? '' : `#${surrogateKey} `}${valueText(lane.key)}</span
          >`,
          ...values.map(valueText),
          ...dates,
          html`${swatch(STATE_PAINTS[state])}${t.states[state]}`,
        ],
      };
    }),
  );
  const { columns, rowCount } = frame[side]!;
  const names = [scenario.key.join('|'), ...columns, ...(mark ? [mark.column] : [t.from, t.to]), t.state];
  return bounded(view, mark ? t.target : t.sides[side], headings(names), rows, rowCount);
}

export function factTable(view: ScdView, frame: Frame): Table {
  const t = TEXT[view.lang];
  const sides = frame.rival ? (['loader', 'rival'] as const) : (['loader'] as const);
  const rows = frame.lanes.flatMap((lane) =>
    lane.loader.sales.map((sale): Row => {
      const joined = (side: Side, { surrogateKey }: Sale) => {
        const version = lane[side]!.versions.find((each) => each.surrogateKey === surrogateKey);
        return surrogateKey < 0
          ? 'Unknown'
          : `${version ? groupOf(frame, side, version) : ''} #${surrogateKey}`;
      };
      return {
        selected: isSalePicked(view, 'loader', sale),
        pick: () => pick(view, lane.key, 'loader', sale),
        cells: [
          valueText(sale.id),
          valueText(lane.key),
          dateText(view, sale.dateMs),
          ...sides.map((side) =>
            lane[side]!.sales.filter(({ id }) => id === sale.id)
              .map((copy) => joined(side, copy))
              .join(' + '),
          ),
          view.formats.number(sale.amount, 4),
        ],
      };
    }),
  );
  const columns = [
    'id',
    ...headings([view.scenario.key.join('|')]),
    t.date,
    ...[t.joins, t.recipe].slice(0, sides.length),
    `#${t.amount}`,
  ];
  return bounded(view, t.facts, columns, rows, frame.loader.factCount);
}

export function tablesOf(view: ScdView): Table[] {
  const t = TEXT[view.lang];
  const frame = view.run.frame(view.step, queryOf(view));
  const tables = [stagingTable(view, frame), versionTable(view, frame, 'loader')];
  if (view.scenario.highWaterMark) return tables;
  const series = seriesOf(frame);
  const { by, others, total } = frame.revenue;
  const groups = [
    ...revenueRows(frame),
    ...(others.groups ? [{ ...others, name: t.others }] : []),
    { ...total, name: 'Total' },
  ];
  return [
    ...tables,
    ...(frame.rival ? [versionTable(view, frame, 'rival')] : []),
    factTable(view, frame),
    {
      title: `${t.revenueBy} ${by}`,
      columns: [...headings([by]), ...series.map((each) => `#${t.series[each]}`)],
      rows: groups.map((row) => ({
        cells: [row.name, ...series.map((each) => view.formats.number(row[each], 2))],
      })),
    },
  ];
}
