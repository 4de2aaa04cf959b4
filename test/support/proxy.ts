import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';

/** A proxy that passes everything to one test server, whatever host is asked for, or answers tunnels with `refuse`. */
export async function startProxy({ port }, refuse = undefined) {
  const seen = [];
  const proxy = createServer((incoming, response) => {
    seen.push(incoming);
    const { method, headers, url } = incoming;
    const onward = request({ host: '127.0.0.1', port, method, headers, path: new URL(url).pathname, agent: false });
    incoming.pipe(onward).on('response', (reply) => reply.pipe(response.writeHead(reply.statusCode)));
    onward.on('error', () => response.destroy());
  });
  proxy.on('connect', (incoming, socket) => {
    seen.push(incoming);
    if (refuse) return refuse(socket.on('error', () => {}).resume(), incoming);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return { seen, host: `127.0.0.1:${proxy.address().port}`, close: () => proxy.close() };
}
