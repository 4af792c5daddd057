"""The app's pages and buttons. A view reads the request, and calls the layers below."""
