from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from goboom_site.server.uvicorn_server import trusted_proxies


def test_an_ipv4_proxy_is_also_known_by_the_address_that_an_ipv6_socket_gives(settings):
    settings.TRUSTED_PROXIES = ["10.1.0.0/24"]
    trusted = ProxyHeadersMiddleware(None, trusted_proxies()).trusted_hosts
    asking = ["10.1.0.9", "::ffff:10.1.0.9", "::ffff:10.1.1.9", "::ffff:127.0.0.1"]
    assert [one for one in asking if one in trusted] == asking[:2]
