import type { Measure, Outcome, Phase } from '../../../sims/scd/index.ts';
import type { MeasureText } from '../../player/widget.ts';
import { TEXT } from './text.ts';

const named = (en: string, pt: string, format?: MeasureText['format']): MeasureText => ({
  label: { en, pt },
  format,
});
const money = (en: string, pt: string) => named(en, pt, (value, { number }) => number(Number(value), 2));
const value = (en: string, pt: string) =>
  named(en, pt, (found) => (found === '' ? 'Unknown' : String(found)));

const LOADER = {
  rows: named('Rows', 'Linhas'),
  currentRows: named('Current rows', 'Linhas atuais'),
  liveRows: named('Live rows', 'Linhas ativas'),
  deletedRows: named('Deleted rows', 'Linhas excluídas'),
  value: value('Value', 'Valor'),
  facts: named('Facts', 'Fatos'),
  misplacedFacts: named('Facts on a wrong version', 'Fatos na versão errada'),
  revenue: money('Revenue', 'Faturamento'),
  unknownRevenue: money('Revenue on Unknown', 'Faturamento em Unknown'),
};

const ofRecipe = ({ label, format }: MeasureText) =>
  named(`${label.en}, recipe`, `${label.pt}, apostila`, format);

export const MEASURE_TEXT: Record<Measure, MeasureText> = {
  ...LOADER,
  inferredRows: named('Placeholders', 'Placeholders'),
  phase: named('Phase', 'Fase', (phase, _, lang) => TEXT[lang].phases[phase as Phase] ?? ''),
  loads: named('Loads', 'Cargas'),
  stagedRows: named('Staged rows', 'Linhas no staging'),
  outcome: named('Outcome', 'Resultado', (outcome, _, lang) => TEXT[lang].reasons[outcome as Outcome] ?? ''),
  rejection: named('Rejection', 'Rejeição'),
  rejectedLoads: named('Rejected loads', 'Cargas rejeitadas'),
  unknownFacts: named('Facts on Unknown', 'Fatos em Unknown'),
  rekeyedFacts: named('Facts re-keyed', 'Fatos com chave corrigida'),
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
  rivalFindings: ofRecipe(named('Findings', 'Problemas')),
  rivalTraps: ofRecipe(named('Traps', 'Armadilhas')),
  mark: named('Mark', 'Marca'),
  rowsRead: named('Rows read', 'Linhas lidas'),
  wrongKeys: named('Keys out of sync', 'Chaves divergentes'),
};
