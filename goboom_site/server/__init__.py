"""Serving the site: uvicorn, the WSGI bridge, middleware and the embedded worker."""
