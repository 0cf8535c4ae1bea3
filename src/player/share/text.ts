import type { Localized } from '../../figure/language.ts';

const en = {
  share: 'Share',
  routes: {
    link: 'Link',
    iframe: 'Iframe',
    tag: 'Tag',
    notebook: 'Notebook',
    file: 'HTML file',
    picture: 'Picture',
    obsidian: 'Obsidian',
    notion: 'Notion',
  },
  how: {
    link: 'Opens at this very step.',
    iframe: 'Paste it into a page, a slide or an LMS.',
    tag: 'Paste it into HTML, Quarto, MkDocs or reveal.js. A picture stands in where scripts are stripped.',
    notebook:
      'Paste it into a Python cell in Jupyter, Fabric or Databricks, and run it. It needs no network.',
    file: 'One file that runs anywhere, with no network.',
    picture: 'For slides and READMEs. Use the text below as its alt text.',
    obsidian: 'Paste it into a note, on a line of its own.',
    notion: 'Type /embed in a page, and paste it.',
  },
  address: 'Where the site is published (optional)',
  badAddress: 'Start the address with https://',
  private:
    'This address works only on this computer. Send the HTML file instead, or publish the site and give its address below.',
  noAddress:
    'This needs the address of a published site. Give one below, or use the HTML file or a strip of pictures.',
  pasteIntoOpen:
    'With no published site, anyone who has fabric-playground.html can paste this link into Open.',
  tooLarge: 'This scenario is too large for a link. Use the HTML file.',
  ownData:
    'This run uses your own files, which never enter a link or a snippet. You can share a picture of it. Your data offers what can be saved.',
  noScript: 'This page has no script to hand on. Use the site, or “fabric-playground export”.',
  save: (what: string) => `Save ${what}`,
  strip: 'a strip of steps',
  blocked: 'If nothing is saved, this page blocks downloads: copy the text instead.',
};

const pt: typeof en = {
  share: 'Compartilhar',
  routes: { ...en.routes, file: 'Arquivo HTML', picture: 'Imagem' },
  how: {
    link: 'Abre exatamente neste passo.',
    iframe: 'Cole em uma página, um slide ou um LMS.',
    tag: 'Cole em HTML, Quarto, MkDocs ou reveal.js. Onde scripts são removidos, fica uma imagem.',
    notebook: 'Cole em uma célula Python no Jupyter, Fabric ou Databricks e execute. Não precisa de rede.',
    file: 'Um único arquivo que roda em qualquer lugar, sem rede.',
    picture: 'Para slides e READMEs. Use o texto abaixo como texto alternativo.',
    obsidian: 'Cole em uma nota, sozinho na linha.',
    notion: 'Digite /embed em uma página e cole.',
  },
  address: 'Onde o site está publicado (opcional)',
  badAddress: 'Comece o endereço com https://',
  private:
    'Este endereço só funciona neste computador. Envie o arquivo HTML, ou publique o site e informe o endereço abaixo.',
  noAddress:
    'É preciso o endereço de um site publicado. Informe um abaixo, ou use o arquivo HTML ou uma tira de imagens.',
  pasteIntoOpen: 'Sem um site publicado, quem tiver o fabric-playground.html pode colar este link em Abrir.',
  tooLarge: 'Este cenário é grande demais para um link. Use o arquivo HTML.',
  ownData:
    'Esta execução usa arquivos seus, que nunca entram em links nem em trechos de código. Você pode compartilhar uma imagem. Em Seus dados está o que pode ser salvo.',
  noScript: 'Esta página não tem um script para repassar. Use o site ou “fabric-playground export”.',
  save: (what) => `Salvar ${what}`,
  strip: 'uma tira de passos',
  blocked: 'Se nada for salvo, esta página bloqueia downloads: copie o texto.',
};

export const SHARE_TEXT: Localized<typeof en> = { en, pt };
