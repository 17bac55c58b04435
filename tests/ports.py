"""Ports for the tests' own servers."""

import socket
import sys

_held = []


def reserve_port():
    """A port on loopback that nothing else is given while its server starts, or is down.

    Linux lets a server share the port of a socket that only holds it. Elsewhere it is just free for now.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        _held.append(holder)
    else:
        holder.close()
    return port
