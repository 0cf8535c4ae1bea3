// The whole page goes fullscreen, as a class changes players. Where that is refused, it still fills the window.

export const fillScreen = (): void =>
  void document.documentElement.requestFullscreen?.().catch(() => undefined);

export const leaveScreen = (): void => void (document.fullscreenElement && document.exitFullscreen());
