export const modelStrings = {
  modelSection: 'Model',
  modelBaseUrl: 'Base URL',
  modelKey: 'API key',
  modelKeySaved: 'Saved. Type to replace it.',
  modelId: 'Model',
  modelTest: 'Test connection',
  modelTesting: 'Testing…',
  modelSave: 'Save',
  modelSaved: 'Saved.',
};
