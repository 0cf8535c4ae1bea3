import { html, nothing } from 'lit';
import type { FindingKind } from '../../../../sims/scd/index.ts';
import { drawTable, type Row } from '../../../figure/table.ts';
import { valueText, type ScdPanel, type ScdView } from '../look.ts';
import { MEASURE_TEXT } from '../measures.ts';
import { TEXT } from '../text.ts';

const WORDS = {
  en: { fault: 'Fault', first: 'First', clean: 'No fault found.', hint: 'As of the last finished load.' },
  pt: { fault: 'Problema', first: 'Primeiro', clean: 'Nenhum problema.', hint: 'Na última carga concluída.' },
};

type Finding = [name: string, count: unknown, key?: string | null, isFact?: boolean];

function report(view: ScdView, title: string, findings: Finding[]) {
  const words = WORDS[view.lang];
  const rows = findings
    .filter(([, count]) => count)
    .map(([name, count, key, isFact]): Row => ({
      cells: [name, view.formats.number(Number(count)), key === undefined ? '' : valueText(key)],
      pick: key
        ? () =>
            view.setUi(isFact ? { fact: key, tab: 'facts' } : { key, version: undefined, fact: undefined })
        : undefined,
    }));
  return rows.length > 0
    ? drawTable({ title, columns: [words.fault, '#Total', words.first], rows })
    : html`<p><b>${title}</b><br />${words.clean}</p>`;
}

export const checkPanel: ScdPanel = {
  id: 'check',
  title: { en: 'Check', pt: 'Conferir' },
  render(view) {
    const { run, lang, scenario } = view;
    const t = TEXT[lang];
    const step = run.loads.findLast(({ lastStep }) => lastStep <= view.step)?.lastStep ?? 0;
    const counted = (name: keyof typeof MEASURE_TEXT): Finding => [
      MEASURE_TEXT[name].label[lang],
      run.measure(name, step),
    ];
    const drifts = Object.entries(t.drifts).map(([drift, name]): Finding => [
      name,
      run.measure('wrongKeys', step, drift),
    ]);
    const check = run.frame(step, { lanes: 1 }).rival?.check;
    const faults = Object.entries(check?.counts ?? {}).map(([kind, count]): Finding => [
      t.findings[kind as FindingKind],
      count,
      check!.findings.find((found) => found.kind === kind)?.key,
      kind.endsWith('-fact'),
    ]);
    return html`<p class="small">${WORDS[lang].hint}</p>
      ${report(view, scenario.highWaterMark ? t.target : t.sides.loader, [
        ...drifts,
        ...(['rejectedLoads', 'unknownFacts', 'misplacedFacts'] as const).map(counted),
      ])}
      ${check ? report(view, t.sides.rival, [...faults, ...(['rivalMisplacedFacts', 'rivalUnknownRevenue', 'rivalError'] as const).map(counted)]) : nothing}`;
  },
};
