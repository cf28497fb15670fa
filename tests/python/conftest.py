import signal

import pytest


@pytest.fixture(autouse=True)
def interruptible():
    """A shell's background job ignores SIGINT, so a test that interrupts a long run would never end."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)
