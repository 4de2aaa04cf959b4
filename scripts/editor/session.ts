/** What the script tells the tests in the editor, as JSON in the variable LLMREQ_TEST_SESSION. */
export interface Session {
  debugPort: number;
  /** The tests print to this port. */
  outputPort: number;
  /** The tests write their Tally here when they have all run. */
  tallyFile: string;
  screenshots: string;
  restarted: boolean;
  grep?: string;
}

export interface Tally {
  passed: number;
  failed: number;
}
