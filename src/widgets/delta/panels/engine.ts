import { html, nothing } from 'lit';
import { SKUS } from '../../../../sims/delta/index.ts';
import { checkField, choiceRow, numberRow, swatch } from '../../../figure/fields.ts';
import { drawTable } from '../../../figure/table.ts';
import { lookOf, type DeltaPanel } from '../look.ts';
import { WORDS } from '../words.ts';

export const enginePanel: DeltaPanel = {
  id: 'engine',
  title: { en: 'Engine', pt: 'Engine' },
  edits: true,
  render(view) {
    const { scenario, lang, formats } = view;
    const { say, span } = WORDS[lang];
    const { frame, table } = lookOf(view);
    const { ansi = frame.engine === '4.1', isolation = 'Serializable', sku = 'F2', tasks = 1 } = scenario;
    const set = (key: string) => (value: unknown) => view.edit({ ...scenario, [key]: value });
    const levels = { Serializable: 'Serializable', WriteSerializable: 'WriteSerializable (Databricks)' };
    const controls = html`<div>
      ${checkField(say('ANSI mode', 'Modo ANSI'), ansi, set('ansi'))}
      ${choiceRow(say('Isolation', 'Isolamento'), isolation, levels, set('isolation'))}
      ${numberRow(say('Tasks in a write', 'Tasks por escrita'), tasks, lang, set('tasks'))}
      ${choiceRow('SKU', sku, SKUS, set('sku'))}
    </div>`;
    if (!table) return controls;
    const { files, maxFiles, rows, maxRows, withinGuardrails } = table.directLake;
    const guardrail = (name: string, count: number, most: number) => ({
      cells: [
        html`${swatch(count > most ? 'brick' : 'water-pale')}${name}`,
        formats.compact(count),
        formats.compact(most),
      ],
    });
    const properties = {
      [say('File retention', 'Retenção de arquivos')]: span(table.fileRetentionMs),
      [say('Log retention', 'Retenção do log')]: span(table.logRetentionMs),
      'reader, writer': `${table.protocol.minReaderVersion}, ${table.protocol.minWriterVersion}`,
      'PARTITIONED BY': table.partitionBy.join(', '),
      'CLUSTER BY': table.clusterBy.join(', '),
      ...table.properties,
    };
    return html`${controls}
      ${drawTable({
        title: say('Direct Lake guardrails', 'Guardrails do Direct Lake'),
        columns: [say('for each table', 'por tabela'), say('#now', '#agora'), `#${sku}`],
        rows: [
          guardrail(say('Parquet files', 'Arquivos Parquet'), files, maxFiles),
          guardrail(say('Rows', 'Linhas'), rows, maxRows),
        ],
      })}
      ${withinGuardrails ? nothing : html`<p class="problem">${say('Direct Lake on SQL falls back to DirectQuery. Direct Lake on OneLake has no fallback.', 'O Direct Lake on SQL cai para DirectQuery. O Direct Lake on OneLake não tem fallback.')}</p>`}
      <div class="wrapped">
        ${drawTable({
          title: table.name,
          columns: [say('property', 'propriedade'), say('#value', '#valor')],
          rows: Object.entries(properties).flatMap((cells) => (cells[1] ? { cells } : [])),
        })}
      </div>`;
  },
};
