import numpy as np
import pytest
import scipy.sparse

import sparsegpu


def pytest_report_header():
    return f"sparsegpu from {sparsegpu.__path__[0]}, {sparsegpu.default_context()}"


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def poisson():
    line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(12, 12))
    return scipy.sparse.csr_array(scipy.sparse.kronsum(line, line))


@pytest.fixture
def windy(poisson):
    return scipy.sparse.csr_array(poisson + scipy.sparse.diags([0.7], [1], shape=poisson.shape))


@pytest.fixture
def wide(rng):
    return scipy.sparse.csr_array(rng.standard_normal((7, 9)) * (rng.random((7, 9)) < 0.4))


@pytest.fixture
def on_cuda():
    if not sparsegpu.default_context().device.id.startswith("cuda"):
        pytest.skip("the device is not on CUDA")
