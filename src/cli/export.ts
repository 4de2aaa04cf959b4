export const exportRequest = (): Promise<number> => Promise.reject(new Error('Not built yet.'));
