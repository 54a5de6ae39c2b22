/** What the offscreen document does for the worker. Each module loads on first use, and its exports are its methods. */
export const services = {
  wllama: () => import('../../lib/models/on-device/wllama-engine.ts'),
  pdf: () => import('../features/reading/pdf.offscreen.ts'),
  voice: () => import('../features/voice/voice.offscreen.ts'),
};

export type ServiceName = keyof typeof services;
export type Service<Name extends ServiceName> = Awaited<ReturnType<(typeof services)[Name]>>;

export interface OffscreenCall {
  type: 'offscreen.call';
  service: ServiceName;
  method: string;
  args: unknown[];
}
