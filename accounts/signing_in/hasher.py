"""Django's Argon2 password hashes, worked out without taking every core."""

import os
from base64 import b64encode

from argon2 import Parameters
from argon2.exceptions import HashingError
from argon2.low_level import core, error_to_str, ffi
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.utils.crypto import constant_time_compare

THREADS = max(1, (os.cpu_count() or 1) // 2)


class SparingArgon2Hasher(Argon2PasswordHasher):
    """Makes and checks the very hashes that Django does, on half of the cores.

    Django starts eight threads for each, which crowd out moves while a class signs in. Asking for
    less `parallelism` would change every stored hash, and so end sessions and void sign-in cards.
    """

    def encode(self, password: str, salt: str) -> str:
        how = self.params()
        costs = f"m={how.memory_cost},t={how.time_cost},p={how.parallelism}"
        parts = [_text(salt.encode()), _hash(password.encode(), salt.encode(), how)]
        return "$".join(["argon2", "argon2id", f"v={how.version}", costs, *parts])

    def verify(self, password: str, encoded: str) -> bool:
        stored = self.decode(encoded)
        found = _hash(password.encode(), stored["salt"].encode("latin1"), stored["params"])
        return constant_time_compare(found, stored["hash"])


def _hash(password: bytes, salt: bytes, how: Parameters) -> str:
    # Only this call of the library's tells its threads from the hash's lanes.
    out = ffi.new("uint8_t[]", how.hash_len)
    buffers = {
        "out": out,
        "pwd": ffi.new("uint8_t[]", password),
        "salt": ffi.new("uint8_t[]", salt),
    }
    sizes = {"outlen": how.hash_len, "pwdlen": len(password), "saltlen": len(salt)}
    costs = {"t_cost": how.time_cost, "m_cost": how.memory_cost, "lanes": how.parallelism}
    fields = {**buffers, **sizes, **costs, "version": how.version, "threads": THREADS}
    if code := core(ffi.new("argon2_context *", fields), how.type.value):
        raise HashingError(error_to_str(code))
    return _text(bytes(out))


def _text(data: bytes) -> str:
    return b64encode(data).decode().rstrip("=")
