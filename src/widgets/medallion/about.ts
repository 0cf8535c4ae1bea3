import type { About } from '../../player/widget.ts';

export const about: About = {
  sim: 'medallion',
  order: 5,
  title: { en: 'Medallion', pt: 'Medalhão' },
  summary: {
    en: 'All four as one lakehouse, where a choice in one shows up in the others.',
    pt: 'Os quatro em um só lakehouse, onde uma escolha em um aparece nos outros.',
  },
};
