/** The build turns this call into a `return`: what an embed holds after this point needs a page. */
declare function stopInWorker(): void;

stopInWorker();

export {};
