/** A correction's facts for a model that has shut down, or will. */
export const ends = (shutdown: string, successor?: string) => ({ shutdown, ...(successor && { successor }) });
