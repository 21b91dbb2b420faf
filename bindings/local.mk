EXTRA_DIST += bindings/julia/Project.toml
EXTRA_DIST += bindings/julia/src/SparseGPU.jl
EXTRA_DIST += bindings/julia/src/algebra.jl
EXTRA_DIST += bindings/julia/src/arrays.jl
EXTRA_DIST += bindings/julia/src/context.jl
EXTRA_DIST += bindings/julia/src/library.jl
EXTRA_DIST += bindings/julia/src/programs.jl
EXTRA_DIST += bindings/julia/test/runtests.jl
