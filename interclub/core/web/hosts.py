"""Which names the site answers to, and which proxies are believed."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.middleware.proxy_fix import ProxyFix

from interclub.core.settings import LOOPBACK_HOSTS, Settings

#: A load balancer asks for it by the machine's own address.
HEALTH = "/healthz"
HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
REFUSAL = "This host name is not that of the league's base_url, nor among its trusted_hosts.\n"


def behind_proxies(application: WSGIApplication, settings: Settings) -> WSGIApplication:
    """The host is checked after the proxies have had their say, so it is the one that the visitor asked for."""
    local = LOOPBACK_HOSTS if settings.is_local else ()
    application = _only_for({settings.host, *settings.trusted_hosts, *local} - {""}, application)
    hops = settings.proxies
    return ProxyFix(application, x_for=hops, x_proto=hops, x_host=hops) if hops else application


def _only_for(hosts: set[str], application: WSGIApplication) -> WSGIApplication:
    """Not Flask's TRUSTED_HOSTS, which spares no path, takes no IPv6 address, and comes after the page cache."""
    domains = tuple(host for host in hosts if host.startswith("."))
    names = {host.removeprefix(".") for host in hosts}

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        name = _name(environ.get("HTTP_HOST", ""))
        if name in names or name.endswith(domains) or environ.get("PATH_INFO") == HEALTH:
            return application(environ, start_response)
        return Response(REFUSAL, 400, mimetype="text/plain")(environ, start_response)

    return serve


def _name(header: str) -> str:
    """Empty unless the header is a host, with or without a port."""
    return match[1].strip("[]") if (match := HOST.fullmatch(header.lower())) else ""
