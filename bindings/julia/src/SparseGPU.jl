"""
Sparse and dense arrays on CUDA and OpenCL devices, through libsparsegpu: algebra, solvers,
derivatives, training, and kernels of your own.
"""
module SparseGPU

using Base.Broadcast: AbstractArrayStyle, Broadcasted, broadcasted, materialize, materialize!
using Base.Libc: Libdl
using LinearAlgebra
using LinearAlgebra: AdjOrTrans, AdjointFactorization, HermOrSym, TransposeFactorization
using SparseArrays

export Context, DeviceArray, DeviceMatrix, DeviceSparseMatrix, DeviceSparseVector, DeviceVector
export FunctionTable, InOut, Preconditioner, Program, SparseGPUError
export device, launch, solve!, synchronize, tune!

# Other packages export such names, so these are used as SparseGPU.name.
VERSION >= v"1.11" && eval(Expr(:public,
    :Batch, :Builder, :Local, :Model, :Operator, :Report, :Solver, :Team, :assemble, :assemble!,
    :compiler_log, :cross_validate, :define!, :elapsed, :evaluate!, :gradient, :hessian, :info,
    :jacobian, :load, :load_libsvm, :parameters, :predict, :refresh!, :save, :train, :weighted))

include("library.jl")
include("raw.jl")
include("handles.jl")
include("structs.jl")
include("callbacks.jl")
include("context.jl")

include("dense/arrays.jl")
include("dense/indexing.jl")
include("dense/expressions.jl")
include("dense/inlining.jl")
include("dense/kernels.jl")
include("dense/broadcast.jl")
include("dense/reductions.jl")
include("dense/algebra.jl")

include("sparse/matrices.jl")
include("sparse/indexing.jl")
include("sparse/broadcast.jl")
include("sparse/reductions.jl")
include("sparse/algebra.jl")
include("sparse/blocks.jl")
include("sparse/assembly.jl")
include("sparse/vectors.jl")

include("factors.jl")
include("operators.jl")
include("solvers.jl")
include("batches.jl")
include("functions.jl")
include("learning.jl")
include("files.jl")

include("programs.jl")
include("arguments.jl")
include("launch.jl")

end
