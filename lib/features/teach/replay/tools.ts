import type { Tool } from '../../../tools/tool.ts';
import { findTargetTool } from '../find-target-tool.ts';
import { rowsTool, tryTool } from './rows-tool.ts';
import { keepTool, pauseTool } from './step-tools.ts';

/** Tools that taught steps and the user's own buttons call. No model is offered them. */
export const teachTools: Tool[] = [pauseTool, keepTool, tryTool, rowsTool, findTargetTool];
