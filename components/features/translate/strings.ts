export const translateStrings = {
  translatePage: 'Translate this page',
  translateTitle: 'Translation',
  translateInto: 'Into',
  translateBoth: 'Show both languages',
  translateOriginal: 'Show original',
  translateDownloading: 'Downloading the languages…',
  translateBusy: 'Translating…',
  translateBy_device: 'Translated on this device.',
  translateBy_model: 'Translated by your model.',
  translateFailed: 'Left in the original, and underlined: {count}.',
};
