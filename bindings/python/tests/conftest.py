import contextlib

import pytest


@pytest.fixture
def refuses():
    """Expects an error of one class and code, whose message is in the caller's own terms."""

    @contextlib.contextmanager
    def expect(kind, match=None, code=None):
        with pytest.raises(kind, match=match) as raised:
            yield raised
        assert code is None or raised.value.code == code
        for word in ["JSON", "u64", "i64", "u32", "usize", "f64", "struct", "_native", "Option<"]:
            assert word not in str(raised.value)

    return expect
