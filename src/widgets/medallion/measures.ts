import { HOUR_MS, MINUTE_MS } from '../../../sims/core/time.ts';
import type { Measure } from '../../../sims/medallion/index.ts';
import { cuSeconds, percent, plain, withFormat } from '../../player/measure-text.ts';
import type { MeasureText } from '../../player/widget.ts';
import { cuHours, money } from './look.ts';

const amount = withFormat((value, formats) => money(formats, 100 * Number(value)));

const lasting = (unitMs: number) =>
  withFormat((value, { duration }) => duration(Math.round((Number(value) * unitMs) / MINUTE_MS) * MINUTE_MS));

export const MEASURE_TEXT: Record<Measure, MeasureText> = {
  revenue: amount('Reported revenue', 'Faturamento no relatório'),
  trueRevenue: amount('True revenue', 'Faturamento real'),
  reportError: amount('Error in the report', 'Erro no relatório'),
  longestWaitHours: lasting(HOUR_MS)('Longest delay of the report', 'Maior atraso do relatório'),
  cuHours: withFormat((value, formats) => cuHours(formats, Number(value)))('Cost', 'Custo'),
  cus: plain('CUs', 'CUs'),
  pct24h: percent('24 h gauge', 'Medidor de 24 h'),
  peakPct24h: percent('Peak of the 24 h gauge', 'Pico do medidor de 24 h'),
  storedFiles: plain('CSV files stored', 'Arquivos CSV armazenados'),
  shortcutFiles: plain('Files seen through the shortcut', 'Arquivos vistos pelo shortcut'),
  tables: plain('Tables', 'Tabelas'),
  rows: plain('Rows', 'Linhas'),
  files: plain('Files', 'Arquivos'),
  sourceRows: plain('Source rows', 'Linhas de origem'),
  inferredType: plain('Inferred type', 'Tipo inferido'),
  silverSum: amount('Sum in silver', 'Soma na silver'),
  silverAverage: amount('Average in silver', 'Média na silver'),
  warnedRows: plain('Rows with a warning', 'Linhas com aviso'),
  missedExtracts: plain('Extracts missed', 'Extrações perdidas'),
  triggerMinutes: lasting(MINUTE_MS)('Stream trigger', 'Trigger do stream'),
  succeeded: plain('Activities succeeded', 'Atividades com sucesso'),
  failed: plain('Activities failed', 'Atividades com falha'),
  rejected: plain('Activities rejected', 'Atividades rejeitadas'),
  crashed: plain('Crashes', 'Falhas provocadas'),
  skipped: plain('Activities skipped', 'Atividades puladas'),
  lastCuSeconds: cuSeconds('Cost of the last try', 'Custo da última tentativa'),
  failedRuns: plain('Failed runs', 'Execuções com falha'),
  hiddenFailures: plain('Successful runs with a failure', 'Execuções com sucesso e falha oculta'),
  events: plain('Incidents and repairs', 'Incidentes e reparos'),
};
