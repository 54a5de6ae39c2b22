// What other features may use.

export { assertCallable, type Confirmation, callAction, type Verify } from './actions/call.ts';
export type { ListedAction } from './actions/list.ts';
export { memoryKind } from './actions/memory-paths.ts';
export { requestShape, type SiteRequest } from './actions/request.ts';
export type { SiteSource, SourceFile } from './actions/site-source.ts';
export { evaluate } from './expression/evaluate.ts';
export { fillObject } from './expression/slots.ts';
export { checkMap } from './map/check.ts';
export { assertSize, isBinary, MAX_NESTING, MEGABYTE, parseFileJson, readLines } from './map/file-text.ts';
export { Findings } from './map/findings.ts';
export {
  type FileRef,
  fileRefSchema,
  type Launcher,
  launcherSchema,
  MAX_LAUNCHERS,
  pathOf,
  type Report,
  reportSchema,
} from './map/overlay.ts';
export { OVERLAY_TOOLS } from './map/overlay-tools.ts';
export { parseMap } from './map/parse.ts';
export {
  assertSafePath,
  fileName,
  folderOf,
  isGeneratedPath,
  isHtmlPath,
  isMapPath,
  isSafePath,
  parseSitePath,
  type Scope,
  scopeNamed,
  scopeOf,
  scopeRank,
} from './map/paths.ts';
export { MAP_TOOLS, onlyLooks, READ_FILE } from './map/primitive-names.ts';
export { checkJson, formatProblem, locationOf, type Problem } from './map/problems.ts';
export type { Postcondition, Projection, Step } from './map/schema.ts';
export { describeFailure } from './map/site-error.ts';
export type { Action, PlacedMap, SiteMap } from './map/site-map.ts';
export type { SitePage } from './map/site-page.ts';
export { actionEffect } from './tools/action-effect.ts';
export { type SiteAccess, siteAccessOf, WORKSPACE_TOPIC } from './tools/site-access.ts';
export { siteTool } from './tools/site-tool.ts';
export { tabPage } from './tools/tab-page.ts';
