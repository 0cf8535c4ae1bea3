import type { CapacityMeasure, Stage } from '../../../sims/capacity/index.ts';
import { cuSeconds, percent, plain, withFormat } from '../../player/measure-text.ts';
import type { MeasureText } from '../../player/widget.ts';
import { minutesText } from './look.ts';
import { TEXT } from './text.ts';

const minutes = withFormat((value, formats) => minutesText(formats, Number(value)));
const money = withFormat((value, formats) => formats.money(Number(value)));
const stage = withFormat((value, _, lang) => TEXT[lang].stages[value as Stage] ?? String(value));
const outcome = withFormat((value, _, lang) => TEXT[lang].outcomes[value as 'ran'] ?? String(value));

export const MEASURE_TEXT: Record<CapacityMeasure, MeasureText> = {
  sku: plain('SKU', 'SKU'),
  cus: plain('CUs', 'CUs'),
  budget: cuSeconds('Budget', 'Orçamento'),
  dayBudget: cuSeconds('A day’s budget', 'Orçamento de um dia'),
  stage: stage('Stage', 'Estágio'),
  surgeActive: plain('Surge protection active', 'Surge protection atuando'),
  usage: cuSeconds('Smoothed usage', 'Uso após smoothing'),
  background: cuSeconds('Background', 'Background'),
  interactive: cuSeconds('Interactive', 'Interativo'),
  utilizationPct: percent('Utilization', 'Utilização'),
  carryforward: cuSeconds('Earlier debt', 'Dívida anterior'),
  add: cuSeconds('Added to debt', 'Somado à dívida'),
  burndown: cuSeconds('Burndown', 'Burndown'),
  booked: cuSeconds('Booked usage', 'Uso reservado'),
  pct10m: percent('10 min gauge', 'Medidor de 10 min'),
  pct60m: percent('60 min gauge', 'Medidor de 60 min'),
  pct24h: percent('24 h gauge', 'Medidor de 24 h'),
  minutesToBurndown: minutes('Minutes to burndown', 'Minutes to burndown'),
  debtFreeMinutes: minutes('Until debt-free', 'Até zerar a dívida'),
  recoveryMinutes: minutes('Until back at 100%', 'Até voltar a 100%'),
  backgroundRecoveryMinutes: minutes('Until background jobs run', 'Até os jobs em background rodarem'),
  submitted: plain('Operations submitted', 'Operações enviadas'),
  delayed: plain('Delayed', 'Atrasadas'),
  rejected: plain('Rejected', 'Rejeitadas'),
  cancelled: plain('Cancelled', 'Canceladas'),
  interactiveThrottled: plain('Interactive jobs throttled', 'Jobs interativos afetados'),
  backgroundRejected: plain('Background jobs rejected', 'Jobs em background rejeitados'),
  submittedCuSeconds: cuSeconds('Work submitted', 'Trabalho enviado'),
  admittedCuSeconds: cuSeconds('Work let through', 'Trabalho aceito'),
  throttledMinutes: minutes('Time throttled', 'Tempo em throttling'),
  pausedMinutes: minutes('Time paused', 'Tempo em pausa'),
  peakUtilizationPct: percent('Peak utilization', 'Pico de utilização'),
  peakPct10m: percent('Peak of the 10 min gauge', 'Pico do medidor de 10 min'),
  peakPct24h: percent('Peak of the 24 h gauge', 'Pico do medidor de 24 h'),
  peakCus: plain('CUs of the largest SKU used', 'CUs do maior SKU usado'),
  overageBilled: cuSeconds('Billed as overage', 'Cobrado como overage'),
  pauseBilled: cuSeconds('Billed by pauses', 'Cobrado nas pausas'),
  overageCost: money('Overage cost', 'Custo do overage'),
  pauseCost: money('Cost of pauses', 'Custo das pausas'),
  cost: money('Cost so far', 'Custo até agora'),
  outcome: outcome('Outcome', 'Resultado'),
  jobCuSeconds: cuSeconds('Job size', 'Tamanho do job'),
  jobCus: plain('CUs while running', 'CUs durante a execução'),
};
