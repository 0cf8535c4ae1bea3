import type { Measure, Outcome, Phase } from '../../../sims/scd/index.ts';
import { plain, withFormat } from '../../player/measure-text.ts';
import type { MeasureText } from '../../player/widget.ts';
import { TEXT } from './text.ts';

const money = withFormat((value, { number }) => number(Number(value), 2));
const value = withFormat((found) => (found === '' ? 'Unknown' : String(found)));
const phase = withFormat((found, _, lang) => TEXT[lang].phases[found as Phase] ?? '');
const outcome = withFormat((found, _, lang) => TEXT[lang].reasons[found as Outcome] ?? '');

const LOADER = {
  rows: plain('Rows', 'Linhas'),
  currentRows: plain('Current rows', 'Linhas atuais'),
  liveRows: plain('Live rows', 'Linhas ativas'),
  deletedRows: plain('Deleted rows', 'Linhas excluídas'),
  value: value('Value', 'Valor'),
  facts: plain('Facts', 'Fatos'),
  misplacedFacts: plain('Facts on a wrong version', 'Fatos na versão errada'),
  revenue: money('Revenue', 'Faturamento'),
  unknownRevenue: money('Revenue on Unknown', 'Faturamento em Unknown'),
};

const ofRecipe = ({ label, format }: MeasureText) =>
  withFormat(format)(`${label.en}, recipe`, `${label.pt}, apostila`);

export const MEASURE_TEXT: Record<Measure, MeasureText> = {
  ...LOADER,
  inferredRows: plain('Placeholders', 'Placeholders'),
  phase: phase('Phase', 'Fase'),
  loads: plain('Loads', 'Cargas'),
  stagedRows: plain('Staged rows', 'Linhas no staging'),
  outcome: outcome('Outcome', 'Resultado'),
  rejection: plain('Rejection', 'Rejeição'),
  rejectedLoads: plain('Rejected loads', 'Cargas rejeitadas'),
  unknownFacts: plain('Facts on Unknown', 'Fatos em Unknown'),
  rekeyedFacts: plain('Facts re-keyed', 'Fatos com chave corrigida'),
  factGroup: value('Reported under', 'Contado em'),
  revenueAsIs: money('Revenue as it is', 'Faturamento como é'),
  rivalRows: ofRecipe(LOADER.rows),
  rivalCurrentRows: ofRecipe(LOADER.currentRows),
  rivalLiveRows: ofRecipe(LOADER.liveRows),
  rivalDeletedRows: ofRecipe(LOADER.deletedRows),
  rivalValue: ofRecipe(LOADER.value),
  rivalFacts: ofRecipe(LOADER.facts),
  rivalMisplacedFacts: ofRecipe(LOADER.misplacedFacts),
  rivalRevenue: ofRecipe(LOADER.revenue),
  rivalUnknownRevenue: ofRecipe(LOADER.unknownRevenue),
  rivalError: ofRecipe(money('Error', 'Erro')),
  rivalFindings: ofRecipe(plain('Findings', 'Problemas')),
  rivalTraps: ofRecipe(plain('Traps', 'Armadilhas')),
  mark: plain('Mark', 'Marca'),
  rowsRead: plain('Rows read', 'Linhas lidas'),
  wrongKeys: plain('Keys out of sync', 'Chaves divergentes'),
};
