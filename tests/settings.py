"""The site's settings, cut off from the developer's own data and environment."""

import os
import tempfile

for name in list(os.environ):
    if name.startswith(
        ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "ALLOWED_", "SECRET_", "GOBOOM_")
    ):
        del os.environ[name]
_folder = tempfile.TemporaryDirectory(prefix="goboom-tests-")
os.environ["GOBOOM_DATA_DIR"] = _folder.name

ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
if ON_POSTGRESQL:
    # The port is filled in once the tests have started their server.
    os.environ["DATABASE_URL"] = "postgresql://postgres@127.0.0.1/postgres"

from goboom_site.settings import *  # noqa: E402, F403
from goboom_site.settings import DATA_DIR, DATABASES  # noqa: E402

if not ON_POSTGRESQL:
    # A file, because locking between threads is part of what is tested.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LIMITS_FACTOR = 100  # tests play faster than people. Those of the limits put it back
WHITENOISE_AUTOREFRESH = True  # or each new test client would list every static file
