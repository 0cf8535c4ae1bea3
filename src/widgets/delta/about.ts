import type { About } from '../../player/widget.ts';

export const about: About = {
  sim: 'delta',
  order: 2,
  title: { en: 'Delta log', pt: 'Log do Delta' },
  summary: {
    en: 'Type Spark SQL, and watch the log, the files and time travel respond.',
    pt: 'Digite Spark SQL e veja o log, os arquivos e o time travel responderem.',
  },
};
