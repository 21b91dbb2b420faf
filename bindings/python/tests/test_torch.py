import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import sparsegpu as sg

torch = pytest.importorskip("torch")
from sparsegpu.torch import matmul, solve

pytestmark = pytest.mark.filterwarnings("ignore:Sparse")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
S = scipy.sparse.csr_array([[4.0, 1, 0], [0, 3, 1], [2, 0, 5]])


def random(*shape, dtype=torch.float64):
    torch.manual_seed(1)
    return torch.rand(*shape, dtype=dtype, device=DEVICE, requires_grad=True)


@pytest.mark.parametrize("shape, dtype", [((3,), torch.float64), ((3, 2), torch.complex128)])
@pytest.mark.parametrize(
    "function, options", [(matmul, {}), (solve, {}), (solve, dict(factorize=sg.linalg.splu))]
)
def test_gradcheck(function, options, shape, dtype):
    A, offset = sg.csr_array(S), torch.tensor(S.data, device=DEVICE)
    assert torch.autograd.gradcheck(
        lambda values, x: function(A, x, values=values + offset, **options),
        (random(6, dtype=dtype), random(*shape, dtype=dtype)),
        nondet_tol=1e-12,
    )


@pytest.mark.parametrize("ours, theirs", [(matmul, torch.matmul), (solve, torch.linalg.solve)])
def test_sparse_tensors_get_gradients(ours, theirs):
    dense = torch.tensor(S.toarray(), device=DEVICE, requires_grad=True)
    sparse, x = dense.detach().to_sparse_csr().requires_grad_(), random(3)
    ours(sparse, x).square().sum().backward()
    theirs(dense, x).square().sum().backward()
    torch.testing.assert_close(sparse.grad.to_dense(), dense.grad * (dense != 0))
    torch.testing.assert_close(ours(sg.csc_array(S), x), theirs(dense, x))
    with pytest.raises(TypeError):
        ours(sparse, x.float())


def test_matrices_from_tensors():
    dense = torch.tensor(S.toarray(), device=DEVICE)
    for source in dense, dense.to_sparse_csr(), dense.to_sparse_csc(), dense.to_sparse_coo():
        assert_array_equal(sg.csr_array(source), S.toarray())


def test_memory_and_streams_are_shared(on_cuda):
    tensor, A = torch.zeros(3, dtype=torch.float64, device="cuda"), sg.csr_array(S)
    assert torch.from_dlpack(sg.asarray(tensor)).data_ptr() == tensor.data_ptr()
    matmul(A, tensor)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(200_000_000)
        tensor += 1
        assert_allclose(matmul(A, tensor).cpu(), S @ np.ones(3))
        torch.cuda._sleep(200_000_000)
        tensor += 1
        assert_allclose(A @ tensor, S @ np.full(3, 2))
