export * from './eventually';
export * from './local-servers';
export * from './model';
export { afterRestart, beforeRestart } from './session';
export * from './workbench';
export * from './workspace';
