# Every test, in one process, since compiling takes most of the time.

include("runtests.jl")

# Host references come from Julia's own LinearAlgebra and SparseArrays.
up(x::SparseMatrixCSC; options...) = DeviceSparseMatrix(context, x; options...)
up(x::AbstractArray) = DeviceArray(context, x)
const SMALL = 100eps(R)
const SOLVED = precise ? 1e-7 : 1e-4

"Whether `x` is on the device, with the size, the element type and the values of `expected`."
agrees(x, expected; rtol=SMALL) =
    !isnothing(SparseGPU.context_of(x)) && eltype(x) == eltype(expected) &&
    size(x) == size(expected) && isapprox(Array(x), Array(expected); rtol, nans=true)

laplacian(n) = spdiagm(-1 => -ones(R, n - 1), 0 => fill(R(4), n), 1 => -ones(R, n - 1))

@testset verbose = true "SparseGPU's arrays and objects" begin
    @testset "$name" for name in ("dense", "sparse", "solvers", "kernels", "functions", "learning",
                                  "library")
        include("$name.jl")
    end
end
