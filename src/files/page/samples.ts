import { fileOf, type Sample } from '../importer.ts';
import { say } from '../say.ts';

// Bundled rather than fetched, since a page that is opened from a disk can fetch nothing.
const TEXTS = import.meta.glob<string>('../../../public/samples/*/*/*', { query: '?raw', import: 'default' });

const FOLDERS: Record<string, Omit<Sample, 'files'>> = {
  'capacity/incident': {
    label: say('A morning of throttling on an F8', 'Uma manhã de throttling em um F8'),
    answers: { 'date-order': 'month-first' },
  },
  'scd/extracts': {
    label: say('Three daily extracts, with orders', 'Três extrações diárias, com pedidos'),
    answers: { 'type:name': '1', 'type:email': '1', 'type:credit_limit': '3', 'type:signup_date': '0' },
  },
  'scd/feed': {
    label: say('A CDC feed, out of order', 'Um feed de CDC fora de ordem'),
    answers: { 'type:name': '1' },
  },
  'scd/faulty': { label: say('A dimension with faults', 'Uma dimensão com falhas') },
  'streaming/trucks': { label: say('Trucks that lose their signal', 'Caminhões que perdem o sinal') },
};

export const samplesOf = (sim: string): Sample[] =>
  Object.entries(FOLDERS)
    .filter(([folder]) => folder.startsWith(`${sim}/`))
    .map(([folder, sample]) => ({
      ...sample,
      files: () =>
        Promise.all(
          Object.entries(TEXTS)
            .filter(([path]) => path.includes(`/${folder}/`))
            .map(async ([path, load]) =>
              fileOf(path.split('/').at(-1)!, new TextEncoder().encode(await load())),
            ),
        ),
    }));
