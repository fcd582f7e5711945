"""`interclub`, with routes that show what the application is given. Its first argument is the server's patience."""

import os
import resource
import sys
from hashlib import sha256

from flask import request

from interclub.cli import gateway, listening, main
from interclub.core.web.access import anyone, for_rtn, uploads
from interclub.factory import create_app

PROBED = [sys.executable, "-m", "tests.drills.probed"]
MAX_UPLOAD = 30_000_000
#: The system lets it write no larger file, as on a disk that is full.
MAX_FILE = 20_000_000


@for_rtn
@uploads(MAX_UPLOAD)
def upload():
    return sha256(request.files["file"].read()).hexdigest()


@anyone
def large():
    return iter([b"x" * 100_000] * 100)


@anyone
def echo(name):
    sender = [request.remote_addr, request.access_route[0]]
    return {"name": name, "query": request.args, "cookies": request.cookies, "from": sender, "root": request.url_root}


@anyone
def priority():
    return str(os.nice(0))


def with_probes(settings):
    app = create_app(settings)
    app.post("/upload")(upload)
    app.get("/large")(large)
    app.get("/echo/<name>")(echo)
    app.route("/priority", methods=["GET", "POST"])(app.extensions["csrf"].exempt(priority))
    return app


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE, MAX_FILE))
    gateway.PATIENCE_SECONDS, listening.create_app = int(sys.argv.pop(1)), with_probes
    main()
