/** Whether one of the service's errors says that the call's model does not exist, or no longer does. */
export function saysModelIsGone({ code, message }: { code?: string | null; message: string }): boolean {
  // The session also names a model for transcription, which another voice model would not mend.
  if (/transcri|whisper/i.test(message)) return false;
  return (
    code === 'model_not_found' ||
    /\bmodel\b.*\b(?:deprecated|retired|shut down|does not exist|no longer available)/i.test(message)
  );
}
