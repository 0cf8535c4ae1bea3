import type { Localized } from '../figure/language.ts';

const en = {
  simulators: 'Simulators',
  more: 'Learn and teach',
  menu: 'Menu',
  pages: { path: 'Path', teach: 'Teach', glossary: 'Glossary', open: 'Open' },
  loading: 'Loading…',
  lessons: 'Lessons',
  sandbox: (lessons: number) => `Sandbox · ${lessons} lessons`,
  otherLanguage: { short: 'PT', name: 'Português', lang: 'pt-BR' },
  themes: { light: 'Use the light theme', dark: 'Use the dark theme' },
  headline: 'Understand Microsoft Fabric by playing with it',
  lead: 'Each simulator follows the real engine’s rules, explains every step, and says where it has to assume.',
  start: (simulator: string) => `Start with the first lesson: ${simulator}`,
  notFound: (name: string) => `There is no page called “${name}”. Check the link, or pick a question below.`,
  notLoaded: 'This page could not be loaded. Check the connection and reload.',
  tooLargeForAddress:
    'This run is too large for the address, or uses your own files, so a reload will not bring it back. The Scenario tab saves its settings.',
};

const pt: typeof en = {
  simulators: 'Simuladores',
  more: 'Aprender e ensinar',
  menu: 'Menu',
  pages: { path: 'Trilha', teach: 'Ensinar', glossary: 'Glossário', open: 'Abrir' },
  loading: 'Carregando…',
  lessons: 'Lições',
  sandbox: (lessons) => `Modo livre · ${lessons} lições`,
  otherLanguage: { short: 'EN', name: 'English', lang: 'en' },
  themes: { light: 'Usar o tema claro', dark: 'Usar o tema escuro' },
  headline: 'Entenda o Microsoft Fabric brincando com ele',
  lead: 'Cada simulador segue as regras da engine real, explica cada passo e avisa quando precisa supor.',
  start: (simulator) => `Comece pela primeira lição: ${simulator}`,
  notFound: (name) => `Não existe a página “${name}”. Confira o link ou escolha uma pergunta abaixo.`,
  notLoaded: 'Não foi possível carregar esta página. Confira a conexão e recarregue.',
  tooLargeForAddress:
    'Esta execução é grande demais para o endereço, ou usa arquivos seus, e não volta ao recarregar. A aba Cenário salva as configurações.',
};

export const TEXT: Localized<typeof en> = { en, pt };
