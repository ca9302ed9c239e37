"""`gradmart app`."""

from importlib.util import find_spec
from threading import Thread

from warehouse.connection import open_published
from warehouse.errors import UserError


def run(folder: str, port: int) -> None:
    if not all(map(find_spec, ("flask", "plotly", "waitress"))):
        raise UserError(
            'The dashboard is an optional extra. In the clone, run: pip install ".[app]"'
        )
    if not 0 <= port <= 65535:
        raise UserError(f"--port must be from 0 to 65535, not {port}.")
    open_published(folder).close()

    from waitress import create_server

    from warehouse.app.server import create_app, warm_up

    try:
        server = create_server(create_app(folder), host="127.0.0.1", port=port, threads=8)
    except OSError as error:
        raise UserError(f"Port {port}: {error.strerror}. Choose another with --port.") from None
    address = f"http://127.0.0.1:{server.effective_port}"
    print(f"The dashboard is at {address} (Ctrl+C stops it).", flush=True)
    Thread(target=warm_up, daemon=True).start()
    server.run()
