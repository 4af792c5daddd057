"""Django's Argon2 password hashes, worked out in a child process that gives way to moves."""

from django.contrib.auth.hashers import Argon2PasswordHasher

from games.bots.child_process import ChildProcess

SECONDS = 30  # for a hash that takes a fifth of one on an idle machine

# Each hash fills 100 MB on eight threads, which would crowd out moves while a class signs in.
_child, _djangos = ChildProcess(niceness=15), Argon2PasswordHasher()


class ChildProcessHasher(Argon2PasswordHasher):
    """Makes and checks the very hashes that Django does, one at a time."""

    def encode(self, password: str, salt: str) -> str:
        return _child.call(_djangos.encode, password, salt, seconds=SECONDS)

    def verify(self, password: str, encoded: str) -> bool:
        return _child.call(_djangos.verify, password, encoded, seconds=SECONDS)
