import type { About } from '../../player/widget.ts';

export const about: About = {
  sim: 'scd',
  order: 3,
  title: { en: 'SCD2', pt: 'SCD2' },
  summary: {
    en: 'How a dimension keeps history, and how the textbook recipe loses it.',
    pt: 'Como uma dimensão guarda o histórico, e como o script da apostila o perde.',
  },
};
