// Defines every tag.
import.meta.glob('./*/element.ts', { eager: true });

export {};
