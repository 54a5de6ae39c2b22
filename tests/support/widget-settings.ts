/** Stores settings as if the widget's visitor had made them. The chat must have opened once. */
export const storeWidgetSettings = (page, settings) =>
  page.evaluate(async (settings) => {
    const opening = indexedDB.open('sidelong');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const writing = opening.result.transaction('records', 'readwrite');
    writing.objectStore('records').put(settings, 'settings');
    await new Promise((resolve) => writing.addEventListener('complete', resolve));
  }, settings);
