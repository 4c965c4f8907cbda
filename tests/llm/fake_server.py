"""An OpenAI-compatible chat server on loopback.

with fake_model('{"ok": true}') as server:      # or a function from the user message to the reply
    ChatProvider(server.url, "fake").complete(...)
    server.requests                             # the JSON bodies that it received
"""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.keys.append(self.headers["Authorization"])
        if server.hang:
            server.closing.wait()
            return
        text = server.reply(request["messages"][-1]["content"]) if callable(server.reply) else server.reply
        reply = {
            "choices": [{"message": {"role": "assistant", "content": text}}],
            "usage": {"total_tokens": 50},
        }
        body = json.dumps(reply).encode() if server.raw is None else server.raw
        self.send_response(server.status if self.path == "/v1/chat/completions" else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@contextmanager
def fake_model(reply="", *, status=200, raw=None, hang=False):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    vars(server).update(reply=reply, status=status, raw=raw, hang=hang, requests=[], keys=[])
    server.closing = threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
