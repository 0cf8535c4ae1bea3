import {
  capacityUnits,
  GAUGE_WINDOWS,
  GAUGES,
  leastRecoveryMinutes,
  METER_FACTORS,
} from '../../../../sims/capacity/index.ts';
import type { Gauge, RuleName } from '../../../../sims/capacity/index.ts';
import type { Localized } from '../../../figure/language.ts';
import { minutesText, type CapacityView } from '../look.ts';
import { MEASURE_TEXT } from '../measures.ts';
import { TEXT } from '../text.ts';

/** A number on show, and how it comes about. */
export interface Derivation {
  id: string;
  name: string;
  value: string;
  words: string;
  sum: string;
  rule: RuleName;
}

const en = {
  debtName: 'Debt afterwards',
  budget: 'CUs × 30 seconds.',
  utilization: 'Background + interactive slices, over the budget.',
  withPauseBill: 'A pause bill is shown as usage in its timepoint.',
  debt: 'Earlier debt, plus usage over the budget, less spare budget and any overage paid.',
  gauge: (window: string) =>
    `Earlier debt + usage booked in the next ${window}, over the budget of ${window}. Microsoft prints no formula; this one fits all its examples.`,
  burndown: (debtFree: string) =>
    `Earlier debt, over a minute’s budget. It ignores booked usage: the debt really lasts ${debtFree}.`,
  recovery: (least: string) =>
    `Each gauge’s time back to 100% if nothing new is reported, found by playing out what is booked. Microsoft’s formula gives at least ${least}.`,
  cost: 'CU-hours of the SKU while it runs + pause bills + 3 × overage, times the price.',
};

const pt: typeof en = {
  debtName: 'Dívida levada adiante',
  budget: 'CUs × 30 segundos.',
  utilization: 'Fatias em background + interativas, sobre o orçamento.',
  withPauseBill: 'A conta de uma pausa aparece como uso no timepoint dela.',
  debt: 'Dívida anterior, mais o uso acima do orçamento, menos a sobra e o que o overage pagou.',
  gauge: (window) =>
    `Dívida anterior + uso reservado na janela de ${window}, sobre o orçamento de ${window}. A Microsoft não publica a fórmula; esta bate com todos os exemplos dela.`,
  burndown: (debtFree) =>
    `Dívida anterior, sobre o orçamento de um minuto. Ignora o uso reservado: a dívida dura de fato ${debtFree}.`,
  recovery: (least) =>
    `O tempo de cada medidor até voltar a 100% sem uso novo, obtido simulando o que está reservado. A fórmula da Microsoft dá no mínimo ${least}.`,
  cost: 'CU-horas do SKU enquanto ligado + contas de pausa + 3 × overage, vezes o preço.',
};

const WORDS: Localized<typeof en> = { en, pt };

export function derivations({ run, step, lang, formats }: CapacityView): Derivation[] {
  const [w, t] = [WORDS[lang], TEXT[lang]];
  const { number: n, percent } = formats;
  const frame = run.frame(step);
  const totals = run.totals(step);
  const { sku, budgetCuSeconds: budget } = frame.settings;
  const minutes = (count: number) => minutesText(formats, count);
  const nameOf = (id: keyof typeof MEASURE_TEXT) => ({ id, name: MEASURE_TEXT[id].label[lang] });
  const hours = (cuSeconds: number) => n(cuSeconds / 3600);
  const gauge = (id: Gauge): Derivation => {
    const { pct, background, interactive } = frame.gauges[id];
    const sum = `(${n(frame.carryforward)} + ${n(background + interactive)}) ÷ (${n(GAUGE_WINDOWS[id])} × ${n(budget)})`;
    return { ...nameOf(id), value: percent(pct), words: w.gauge(t.windows[id]), sum, rule: 'gaugeFormula' };
  };
  const least = Math.max(
    ...GAUGES.map((id) => leastRecoveryMinutes(frame.gauges[id].pct, GAUGE_WINDOWS[id] / 2)),
  );
  return [
    {
      ...nameOf('budget'),
      value: `${n(budget)} CU-s`,
      words: w.budget,
      sum: `${n(capacityUnits(sku))} × 30`,
      rule: 'budget',
    },
    {
      ...nameOf('utilizationPct'),
      value: percent(frame.utilizationPct),
      words: frame.pauseBilled ? `${w.utilization} ${w.withPauseBill}` : w.utilization,
      sum: `(${n(frame.background)} + ${n(frame.interactive)}${frame.pauseBilled ? ` + ${n(frame.pauseBilled)}` : ''}) ÷ ${n(budget)}`,
      rule: 'smoothing',
    },
    {
      id: 'debt',
      name: w.debtName,
      value: `${n(frame.carryforward + frame.add - frame.burndown - frame.overagePaid)} CU-s`,
      words: w.debt,
      sum: `${n(frame.carryforward)} + ${n(frame.add)} − ${n(frame.burndown)} − ${n(frame.overagePaid)}`,
      rule: 'carryforward',
    },
    ...GAUGES.map(gauge),
    {
      ...nameOf('minutesToBurndown'),
      value: minutes(frame.minutesToBurndown),
      words: w.burndown(minutes(frame.debtFreeMinutes)),
      sum: `${n(frame.carryforward)} ÷ (2 × ${n(budget)})`,
      rule: 'carryforward',
    },
    {
      ...nameOf('recoveryMinutes'),
      value: minutes(frame.gauges.pct10m.recoveryMinutes),
      words: w.recovery(minutes(least)),
      sum: `max(${GAUGES.map((id) => minutes(frame.gauges[id].recoveryMinutes)).join('; ')})`,
      rule: 'recovery',
    },
    {
      ...nameOf('cost'),
      value: formats.money(totals.cost),
      words: w.cost,
      sum: `(${hours(totals.runningCuSeconds)} + ${hours(totals.pauseBilled)} + ${METER_FACTORS.overage} × ${hours(totals.overageBilled)}) × ${n(run.pricePerCuHour, 4)}`,
      rule: 'overage',
    },
  ];
}
