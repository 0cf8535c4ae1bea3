import type { About } from '../../player/widget.ts';

export const about: About = {
  sim: 'capacity',
  order: 1,
  title: { en: 'Capacity', pt: 'Capacidade' },
  summary: {
    en: 'How jobs are smoothed, pile up as debt and trip throttling.',
    pt: 'Como os jobs passam pelo smoothing, viram dívida e disparam o throttling.',
  },
};
