# Installs the Julia package from a git URL outside the checkout. Then runs its tests, and the
# manual's Julia code, on every device.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"

# The empty last entry keeps Julia's own precompiled libraries.
export JULIA_DEPOT_PATH="$scratch/depot:" JULIA_PKG_OFFLINE=true

need_julia() {
    need julia
    need git
    need_loadable_library
    julia --startup-file=no -e 'exit(VERSION < v"1.10")' || skip "Julia is older than 1.10"
}

run_julia() {
    julia --startup-file=no -O0 --threads=2 --project="$scratch/project" "$@"
}

it_installs() {
    need_julia
    mkdir -p "$scratch/origin/bindings" "$scratch/depot/registries/Empty"
    cp -R "$srcdir/bindings/julia" "$scratch/origin/bindings"
    chmod -R u+w "$scratch/origin"
    git -C "$scratch/origin" init --quiet
    git -C "$scratch/origin" add .
    git -C "$scratch/origin" -c user.name=test -c user.email=test@localhost commit --quiet -m Package
    # With no registry at all, Pkg would download one.
    printf 'name = "Empty"\nuuid = "2f0c1a52-6f0e-4a47-9b0b-0d6d3c1f7a10"\n[packages]\n' \
        >"$scratch/depot/registries/Empty/Registry.toml"
    run_julia -e 'using Pkg; Pkg.add(url=ARGS[1], subdir="bindings/julia")' "file://$scratch/origin"
    # A package that fails to precompile still loads, slowly and with an error each time.
    run_julia -e '@assert Base.isprecompiled(Base.identify_package("SparseGPU"))'
}

it_finds_the_library() {
    need_julia
    # The rest of the path may hold what the library links to.
    LD_LIBRARY_PATH=${LD_LIBRARY_PATH#"$PWD/.libs"}
    LD_LIBRARY_PATH=${LD_LIBRARY_PATH#:}
    SPARSEGPU_LIBRARY=$scratch run_julia -e '
        using SparseGPU, Test
        @test_throws "does not exist" Context()
        ENV["SPARSEGPU_LIBRARY"] = ARGS[1]
        @test !isempty(device(Context()).name)' "$PWD/.libs"
}

# Most of the time goes to compiling. So there is one process, and it interprets what it can.
the_tests_and_the_manual_pass() {
    need_julia
    awk '/^```/ { inside = $0 == "```julia"; next } inside' "$srcdir/docs/julia.md" >"$scratch/manual.jl"
    grep -q @assert "$scratch/manual.jl"
    run_julia --compile=min -e 'include(ARGS[1]); Base.include(Module(), ARGS[2])' \
        "$scratch/origin/bindings/julia/test/all.jl" "$scratch/manual.jl"
}

run_tests() {
    check "$SPARSEGPU_DEVICE: the package's tests, and the manual's code" the_tests_and_the_manual_pass
}

check "Pkg.add from a git URL" it_installs
check "SPARSEGPU_LIBRARY names the library" it_finds_the_library
each_device run_tests
finish
