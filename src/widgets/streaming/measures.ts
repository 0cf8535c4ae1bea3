import { SECOND_MS } from '../../../sims/core/time.ts';
import type { EngineName, Fate, StreamingMeasure } from '../../../sims/streaming/index.ts';
import { withFormat } from '../../player/measure-text.ts';
import type { MeasureText } from '../../player/widget.ts';
import { ENGINE_NAMES, spokenTime } from './look.ts';
import { TEXT } from './text/index.ts';

/** Any measure of a window or an event can be "none". */
const orDash = (format: NonNullable<MeasureText['format']>) =>
  withFormat((value, formats, lang) => (value === 'none' ? '–' : format(value, formats, lang)));

const plain = orDash((value, { number }) => (typeof value === 'number' ? number(value) : String(value)));
const time = orDash((value, _, lang) => spokenTime(String(value), lang));
const seconds = orDash((value, { duration }) =>
  duration(Math.round(Number(Number(value).toFixed(Math.abs(Number(value)) < 1 ? 3 : 1)) * SECOND_MS)),
);
const engine = orDash((value) => ENGINE_NAMES[value as EngineName] ?? String(value));
const fate = orDash((value, _, lang) => TEXT[lang].fates[value as Fate] ?? String(value));
const status = orDash((value, _, lang) => TEXT[lang][value === 'open' ? 'open' : 'closed']);

export const MEASURE_TEXT: Record<StreamingMeasure, MeasureText> = {
  engine: engine('Engine'),
  refusal: plain('Refusal', 'Recusa'),
  delaySeconds: seconds('Delay'),
  eventsArrived: plain('Events arrived', 'Eventos recebidos'),
  eventsWaiting: plain('Events waiting', 'Eventos em espera'),
  eventsKept: plain('Events kept', 'Eventos mantidos'),
  eventsAdjusted: plain('Events adjusted', 'Eventos ajustados'),
  eventsDuplicate: plain('Duplicates removed', 'Duplicatas removidas'),
  eventsDropped: plain('Events dropped', 'Eventos descartados'),
  totalLagSeconds: seconds('Total lag', 'Atraso total'),
  watermark: time('Watermark'),
  lateWatermark: time('Late watermark', 'Watermark de descarte'),
  nextWatermark: time('Next watermark', 'Próximo watermark'),
  batches: plain('Batches'),
  numRowsDroppedByWatermark: plain('numRowsDroppedByWatermark'),
  stateRows: plain('State rows', 'Linhas de estado'),
  peakStateRows: plain('Peak state rows', 'Pico de linhas de estado'),
  sinkRows: plain('Sink rows', 'Linhas no sink'),
  duplicateSinkRows: plain('Duplicate sink rows', 'Linhas duplicadas no sink'),
  rowsReplayed: plain('Rows replayed', 'Linhas reprocessadas'),
  meanLatencySeconds: seconds('Mean wait for a result', 'Espera média pelo resultado'),
  longestWindowSeconds: seconds('Longest window', 'Janela mais longa'),
  eventFate: fate('Outcome', 'Resultado'),
  eventTimestamp: time('Timestamp'),
  eventLagSeconds: seconds('Lag', 'Atraso'),
  eventWindow: time('Window', 'Janela'),
  eventWindowsCounted: plain('Windows that count it', 'Janelas que o contam'),
  windowCount: plain('Count', 'Contagem'),
  windowDeliveredCount: plain('Count in the sink', 'Contagem no sink'),
  windowStatus: status('Window status', 'Situação da janela'),
  windowEnd: time('Window end', 'Fim da janela'),
  windowClosedAt: time('Closed at', 'Fechada às'),
};
