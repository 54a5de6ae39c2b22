import { SidelongError } from '../../base/failure.ts';
import type { Host } from '../../host/host.ts';
import type { ModelRequest } from '../../models/model.ts';
import { wholeAnswer } from '../../models/whole-answer.ts';
import { type Tool, withNeeds } from '../../tools/tool.ts';
import { findTargetTool } from './find-target-tool.ts';
import { replayNeeds } from './replay/needs.ts';
import { tryTool } from './try-tool.ts';

export async function teachTools(host: Host): Promise<Tool[]> {
  const needs = await replayNeeds(host);
  async function askModel(system: string, text: string, signal: AbortSignal): Promise<string> {
    const chosen = await host.chosenModel();
    if (!chosen) throw new SidelongError('no_model', 'Connect a model, or point at the element yourself.');
    const model = await host.openModel(chosen.choice, chosen.access);
    const request: ModelRequest = { system, messages: [{ role: 'user', text }], tools: [] };
    return (await wholeAnswer(model.stream(request, signal))).text;
  }
  return [
    withNeeds(tryTool, needs),
    withNeeds(findTargetTool, { ...needs, askModel, driver: () => host.feature('acting').driver() }),
  ];
}
