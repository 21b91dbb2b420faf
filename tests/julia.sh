# Runs the Julia package's tests, and the manual's Julia code, on every device.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"

# The empty last entry keeps Julia's own precompiled libraries.
export JULIA_DEPOT_PATH="$scratch/depot:"

run_julia() {
    need julia
    need_loadable_library
    julia --startup-file=no -e 'exit(VERSION < v"1.10")' || skip "Julia is older than 1.10"
    julia --startup-file=no -O0 --threads=2 --project="$srcdir/bindings/julia" "$1"
}

the_manual_runs() {
    awk '/^```/ { inside = $0 == "```julia"; next } inside' "$srcdir/docs/julia.md" >"$scratch/manual.jl"
    grep -q @assert "$scratch/manual.jl"
    run_julia "$scratch/manual.jl"
}

run_tests() {
    check "$SPARSEGPU_DEVICE: the package's tests" run_julia "$srcdir/bindings/julia/test/runtests.jl"
    check "$SPARSEGPU_DEVICE: the manual's code" the_manual_runs
}

each_device run_tests
finish
