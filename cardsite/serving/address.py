"""Where the site listens."""

import errno
import ipaddress
import socket
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

from foundation.addresses import in_the_room
from foundation.errors import Refused


class Address(NamedTuple):
    ip: ipaddress.IPv4Address | ipaddress.IPv6Address
    port: int

    @classmethod
    def free(cls, host: str, port: int) -> "Address":
        """Checked here because granian would share a taken port without complaint."""
        try:
            family, *_, place = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
            with socket.create_server(place, family=family) as probe:
                ip, port = probe.getsockname()[:2]
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Refused(f"Port {port} is already in use. Choose another with --port.") from None
            raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
        except UnicodeError:
            raise Refused(f"Cannot listen on {host}: it is neither an address nor a host name.") from None
        return cls(ipaddress.ip_address(ip), port)

    @property
    def host(self) -> str:
        """How this machine reaches the site, as a URL writes it."""
        if self.ip.is_unspecified:
            return "127.0.0.1" if self.ip.version == 4 else "[::1]"
        return str(self.ip) if self.ip.version == 4 else f"[{self.ip}]"

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    def urls_in_the_room(self) -> list[str]:
        return [f"http://{ip}:{self.port}" for ip in in_the_room()] if self.ip.is_unspecified else [self.url]

    def is_healthy(self) -> bool:
        connection = HTTPConnection(self.host.strip("[]"), self.port, timeout=2)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()
