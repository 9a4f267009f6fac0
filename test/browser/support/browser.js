export const isWebKit = navigator.vendor.startsWith('Apple');

/** Chromium, with the limits of a small phone. */
export const isPhone = testSettings.browser === 'phone';
