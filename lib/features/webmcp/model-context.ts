/** A tool as `getTools` gives it. The page controls all of this, so none of it is believed. */
interface ToolDescriptor {
  name: string;
  description?: unknown;
  inputSchema?: unknown;
  annotations?: { readOnlyHint?: unknown; consequentialHint?: unknown; destructiveHint?: unknown };
  window?: unknown;
}

interface ModelContext {
  getTools(): Promise<ToolDescriptor[]>;
  executeTool(tool: ToolDescriptor, input: object, options: { signal: AbortSignal }): Promise<unknown>;
}

declare global {
  interface Document {
    modelContext?: EventTarget & ModelContext;
  }
}

/** As much of a window as listing and calling its tools takes. */
export interface ToolView extends EventTarget {
  document: { modelContext?: ModelContext };
}

/** Sent on a window when the tools of its document may have changed. It carries nothing. */
export const TOOLS_CHANGED = 'sidelong-toolchange';
