export const run = (): Promise<number> => Promise.reject(new Error('Not built yet.'));
