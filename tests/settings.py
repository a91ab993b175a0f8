"""The site's own settings, on a scratch data folder whatever the environment says."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="wallpass-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("WALLPASS_")]:
    del os.environ[_name]
os.environ.update(WALLPASS_DATA_DIR=_scratch, DATABASE_URL="", REDIS_URL="")

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# A file, as in use: threads that share an in-memory database fail where they should wait.
DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
