// What other features may use.
export { type CheckoutSummary, readCheckout } from './files/checkout.ts';
export { download, planDownload } from './files/download.ts';
export { editFiles, type Undo } from './files/edit.ts';
export { diffLines } from './files/file-diff.ts';
export { Files } from './files/files.ts';
export type { WritableFolder } from './files/folder.ts';
export { contentSchema, decode, PREFIX, record, toBytes, toContent } from './files/storage.ts';
export { encodeText, readJson } from './files/text.ts';
export { type UploadOptions, upload } from './files/upload.ts';
export { Workspace } from './files/workspace.ts';
export { assertSoundMap, withAction, withValue } from './memory/map-edit.ts';
export { remember, visitOf } from './memory/remember.ts';
export { workspaceOf } from './workspace-of.ts';
