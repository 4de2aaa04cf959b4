export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const TOO_LARGE = 'The file is over 64 MB, the most that llmreq reads.';
export const NOT_UTF8 = 'The file is not UTF-8 text: it may be UTF-16 or a legacy code page. Save it as UTF-8.';
