"""Finds root certificates for a Python that came without any, as python.org's does on macOS."""

import ssl

import truststore


def trust_the_system() -> None:
    """Call it before aiohttp is imported, which is when that makes its TLS context.

    A Python with a file of roots keeps it: on Linux, truststore would read the same file at every connection.
    """
    if ssl.get_default_verify_paths().cafile is None:
        truststore.inject_into_ssl()
