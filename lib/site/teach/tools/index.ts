import type { Tool } from '../../../tools/tool.ts';
import { findTargetTool } from './find-target.ts';
import { rowsTool, tryTool } from './runs.ts';
import { keepTool, pauseTool } from './steps.ts';

/** Tools that taught steps and the user's own buttons call. No model is offered them. */
export const teachTools: Tool[] = [pauseTool, keepTool, tryTool, rowsTool, findTargetTool];
