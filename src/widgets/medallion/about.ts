import type { About } from '../../player/widget.ts';

export const about: About = {
  sim: 'medallion',
  order: 5,
  title: { en: 'Medallion', pt: 'Medalhão' },
  summary: {
    en: 'Bronze, silver and gold in one lakehouse, where the other four simulators meet.',
    pt: 'Bronze, silver e gold em um lakehouse, com os outros quatro simuladores juntos.',
  },
};
