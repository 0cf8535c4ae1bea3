import { term } from '../../player/glossary.ts';

export const glossary = [
  term(
    'SKU',
    'The size of a Fabric capacity. An F2 has 2 capacity units (CUs) of compute; an F64 has 64.',
    'O tamanho de uma capacidade do Fabric. Um F2 tem 2 unidades de capacidade (CUs) de computação; um F64 tem 64.',
    'SKU|F2',
  ),
  term(
    'CU-s',
    'One capacity unit (CU) used for one second: the measure of work. A CU-h is 3,600 CU-s.',
    'Uma unidade de capacidade (CU) usada por um segundo: a medida do trabalho. Uma CU-h tem 3.600 CU-s.',
    'CU[-‑](s|h|second|segundo)',
  ),
  term(
    'timepoint',
    'The 30 seconds over which Fabric adds up usage. An F2 has a budget of 60 CU-s in each.',
    'Os 30 segundos em que o Fabric soma o uso. Um F2 tem um orçamento de 60 CU-s em cada um.',
  ),
  term(
    'smoothing',
    'Spreading a job’s usage over later timepoints: 24 hours for background jobs, 5 to 64 minutes for interactive ones.',
    'Distribuir o uso de um job pelos timepoints seguintes: 24 horas em background, de 5 a 64 minutos se for interativo.',
    'smooth(ing|ed)',
  ),
  term(
    'bursting',
    'Running on more CUs than the SKU has. Every CU-second is still charged.',
    'Rodar com mais CUs do que o SKU tem. Cada CU-segundo continua sendo cobrado.',
    'burst(ing)?',
  ),
  term(
    'carryforward',
    'Debt: usage over the budget, carried into later timepoints.',
    'Dívida: o uso acima do orçamento, levado para os timepoints seguintes.',
    'carryforward|debt|dívida',
  ),
  term('burndown', 'Paying off debt with spare budget.', 'Pagar a dívida com a sobra do orçamento.'),
  term(
    { en: 'gauge', pt: 'medidor' },
    'How much of the next 10 min, 60 min or 24 h is already used, by debt and smoothing.',
    'Quanto dos próximos 10 min, 60 min ou 24 h já foi consumido, por dívida e smoothing.',
    'gauge|medidor(es)?',
  ),
  term(
    'throttling',
    'Delaying or rejecting new jobs, because a gauge is over 100%.',
    'Atrasar ou rejeitar jobs novos, porque um medidor passou de 100%.',
    'throttl(ing|ed)',
  ),
  term(
    'surge protection',
    'A setting that rejects new background jobs early, at a threshold on the 24 h gauge.',
    'Configuração que rejeita novos jobs em background mais cedo, por um limite no medidor de 24 h.',
  ),
  term(
    'overage',
    'A setting that bills the debt at three times the price instead of throttling.',
    'Configuração que cobra a dívida pelo triplo do preço em vez de aplicar throttling.',
  ),
];
