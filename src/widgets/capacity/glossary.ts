import { term } from '../../player/glossary.ts';

export const glossary = [
  term(
    'CU-s',
    'A capacity unit (CU) used for one second. A CU is a rate; CU-seconds are the amount of work.',
    'Uma unidade de capacidade (CU) usada por um segundo. CU é uma taxa; CU-segundos são a quantidade de trabalho.',
    'CU[-‑]s|CU-seconds?|CU-segundos?',
  ),
  term(
    'timepoint',
    'The 30 seconds in which Fabric keeps its books. An F2 may use 60 CU-s in each.',
    'Os 30 segundos em que o Fabric fecha as contas. Um F2 pode usar 60 CU-s em cada um.',
  ),
  term(
    'smoothing',
    'Spreading a job’s usage over later timepoints: 24 hours for background work, 5 to 64 minutes for interactive work.',
    'Distribuir o uso de um job pelos timepoints seguintes: 24 horas para background, de 5 a 64 minutos para interativo.',
    'smooth(ing|ed)',
  ),
  term(
    'bursting',
    'Running faster than the SKU’s own rate. The work is still charged in full.',
    'Rodar acima da taxa do SKU. O trabalho continua sendo cobrado por inteiro.',
    'burst(ing)?',
  ),
  term(
    'carryforward',
    'Debt: usage over the budget, carried into later timepoints.',
    'Dívida: o uso acima do orçamento, levado para os timepoints seguintes.',
    'carryforward|debt|dívida',
  ),
  term(
    'burndown',
    'Paying off debt with budget that a timepoint leaves unused.',
    'Pagar a dívida com o orçamento que um timepoint deixa sem uso.',
  ),
  term(
    'throttling',
    'Delaying or rejecting new jobs because too much of the future is already spoken for.',
    'Atrasar ou rejeitar jobs novos porque já há futuro demais comprometido.',
    'throttl(ing|ed)',
  ),
  term(
    'surge protection',
    'An admin’s setting that rejects new background jobs early, by a threshold on the 24 h gauge.',
    'Configuração do admin que rejeita novos jobs em background mais cedo, por um limite no medidor de 24 h.',
  ),
  term(
    'overage',
    'An admin’s setting that bills the debt at three times the price instead of throttling.',
    'Configuração do admin que cobra a dívida pelo triplo do preço em vez de aplicar throttling.',
  ),
];
