import { html, nothing } from 'lit';
import { choiceField } from '../../figure/fields.ts';
import { lookOf, NO_PICKS, pick, type DeltaView } from './look.ts';
import { WORDS } from './words.ts';

const ROW_BYTES = [1000, 2 ** 20, 25 * 2 ** 20, 2 ** 28];

export function settingsSentence(view: DeltaView) {
  const { scenario, lang, edit } = view;
  const { say, bytes } = WORDS[lang];
  const { frame, table } = lookOf(view);
  const { engine = '4.1', preset = 'open-source', rowBytes = 1000 } = scenario;
  const sizes = Object.fromEntries([...ROW_BYTES, rowBytes].map((size) => [size, bytes(size)]));
  const names = frame.tables.map(({ name }) => name);
  return html`${names.length > 1 ? html`${choiceField(say('Table', 'Tabela'), table!.name, names, (name) => pick(view, { ...NO_PICKS, name, tab: 'rows' }))} ${say('on', 'no')}` : nothing}
  Delta
  ${choiceField('Engine', engine, { '4.1': '4.1 (Runtime 2.0)', '3.2': '3.2 (Runtime 1.3)' }, (engine) => edit({ ...scenario, engine }))}
  ${say('with', 'com padrões')}
  ${choiceField(say('Defaults', 'Padrões'), preset, { 'open-source': 'open source', fabric: 'Fabric' }, (preset) => edit({ ...scenario, preset }))}${say(' defaults. A row stands for', '. Uma linha vale')}
  ${choiceField(say('Size of a row', 'Tamanho de uma linha'), `${rowBytes}`, sizes, (size) => edit({ ...scenario, rowBytes: Number(size) }))}`;
}
