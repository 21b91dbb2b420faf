"""
Sparse matrices on CUDA and OpenCL devices, through libsparsegpu: products, solvers, and kernels of
your own.
"""
module SparseGPU

using LinearAlgebra
using SparseArrays

export Context, DeviceSparseMatrix, DeviceVector, InOut, Program, SparseGPUError
export device, launch, solve!, synchronize, tune!

include("library.jl")
include("context.jl")
include("arrays.jl")
include("algebra.jl")
include("programs.jl")

end
