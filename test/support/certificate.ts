import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a self-signed cert.pem for a host, and its key, into a folder. Needs `openssl` on PATH. */
export function selfSigned(host, folder) {
  const subject = `-subj /CN=${host} -addext subjectAltName=DNS:${host}`;
  const options = `req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem ${subject}`;
  execFileSync('openssl', options.split(' '), { cwd: folder, stdio: 'ignore' });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name), 'utf8'));
  return { key, cert };
}
