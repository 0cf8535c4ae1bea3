import { html, nothing } from 'lit';
import type { RaceState, WriterState } from '../../../sims/delta/index.ts';
import { swatch } from '../../figure/fields.ts';
import { drawTable } from '../../figure/table.ts';
import { clashes } from './reasons.ts';
import type { DeltaView } from './look.ts';
import { WORDS, WRITERS } from './words.ts';

/** Two writers side by side, phase by phase, and then the checks that the second one makes. */
export function drawWriters({ lang }: DeltaView, race: RaceState) {
  const words = WORDS[lang];
  const { say } = words;
  // A writer's state lists only its first hundred files.
  const files = (count: number) => (count < 100 ? '' : '≥ ') + words.files(count);
  const phases = {
    read: [
      say('read', 'ler'),
      ({ readVersion, read }) => readVersion !== undefined && `v${readVersion}, ${files(read.length)}`,
    ],
    write: [
      say('write', 'gravar'),
      ({ state, readVersion, written }) =>
        readVersion !== undefined && state !== 'read' && files(written.length),
    ],
    check: [
      say('check', 'conferir'),
      ({ checks }) =>
        checks && (checks.some(({ outcome }) => outcome === 'failed') ? say('conflict', 'conflito') : 'ok'),
    ],
    commit: [
      'commit',
      ({ state, committedVersion }) =>
        ({
          committed: `v${committedVersion}`,
          failed: say('fails', 'falha'),
          'no-change': say('no change', 'sem mudança'),
        })[state as string],
    ],
  } satisfies Record<string, [string, (writer: WriterState) => unknown]>;
  const rows = Object.entries(phases).map(([phase, [name, textFor]]) => ({
    cells: [
      name,
      ...(['first', 'second'] as const).map((writer) => {
        const text = textFor(race[writer]) || '·';
        return writer === race.writer && phase === race.phase ? html`<mark>${text}</mark>` : text;
      }),
    ],
  }));
  const waivers = {
    'blind-append': say('B read nothing', 'B não leu nada'),
    'winner-blind-append': say('A only appended', 'A só fez append'),
    'no-data-change': say('B changes no data', 'B não muda dados'),
    'optimize-retries': say('OPTIMIZE retries', 'o OPTIMIZE tenta de novo'),
  };
  const checks = race.second.checks
    ?.filter(({ outcome }) => outcome !== 'not-reached')
    .map(
      ({ check, outcome, because }) =>
        html`<li>
          ${swatch(outcome === 'failed' ? 'brick' : because ? 'amber-hatch' : 'water-pale')}A
          ${clashes(words)[check]}?
          <b
            >${because ? `${say('Waived', 'Dispensado')}: ${waivers[because]}` : outcome === 'failed' ? say('Yes', 'Sim') : say('No', 'Não')}</b
          >
        </li>`,
    );
  return html`${drawTable({ title: say('Two writers', 'Duas escritas'), columns: [say('phase', 'fase'), ...Object.values(WRITERS)], rows })}
  ${
    checks
      ? html`<ul class="checks">
          ${checks}
        </ul>`
      : nothing
  }`;
}
