export const importCurl = (): Promise<number> => Promise.reject(new Error('Not built yet.'));
