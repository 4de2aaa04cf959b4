export const migrate = (): Promise<number> => Promise.reject(new Error('Not built yet.'));
