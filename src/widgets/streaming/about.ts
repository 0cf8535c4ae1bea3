import type { About } from '../../player/widget.ts';

export const about: About = {
  sim: 'streaming',
  order: 4,
  title: { en: 'Watermarks', pt: 'Watermarks' },
  summary: {
    en: 'Which late events count, and why Spark, Eventstream and KQL disagree.',
    pt: 'Quais eventos atrasados contam, e por que Spark, Eventstream e KQL discordam.',
  },
};
