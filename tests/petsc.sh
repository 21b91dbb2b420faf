# Loads the plug-in into PETSc programs that know nothing of it.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"
. "$srcdir/tests/support/mpi.sh"
needs_program tests/petsc/solve petsc
export LD_LIBRARY_PATH="$PWD/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
plugin="-dll_append $PWD/.libs/libsparsegpu-petsc.so"
factor='-ksp_type preonly -pc_factor_mat_solver_type sparsegpu -pc_type'

run() {
    count=$1 status=0
    shift
    on_ranks "$count" tests/petsc/solve $plugin -ksp_view "$@" >"$scratch/out" 2>&1 || status=$?
    cat "$scratch/out"
    return $status
}

# solves RANKS MOST-ITERATIONS OPTION...: both solves converge, and ours did the work.
solves() {
    ranks=$1 most=$2
    shift 2
    run "$ranks" "$@"
    grep -q "libsparsegpu .* ($SPARSEGPU_DEVICE)" "$scratch/out"
    test "$(awk -v most="$most" '/^CONVERGED/ && $3 <= most' "$scratch/out" | wc -l)" = 2
}

# The second matrix has a negative eigenvalue for each 4·sin²(πi/62) + 4·sin²(πj/62) below 0.5.
inertia_follows_the_values() {
    solves 1 1 $factor cholesky -inertia -shift -0.5 "$@"
    below=$(awk 'BEGIN { for (i = 1; i <= 30; i++) for (j = 1; j <= 30; j++)
        n += 4 * sin(atan2(0, -1) * i / 62) ^ 2 + 4 * sin(atan2(0, -1) * j / 62) ^ 2 < 0.5; print n }')
    test "$(grep '^inertia' "$scratch/out" | xargs)" = "inertia 0 0 900 inertia $below 0 $((900 - below))"
}

# With a side of 2, a shift of −2 leaves a singular matrix.
a_singular_matrix_is_a_reason() {
    run 1 $factor lu -side 2 -shift -2
    grep -q '^DIVERGED_PC_FAILED' "$scratch/out"
}

# refuses RANKS WORDS OPTION...
refuses() {
    ranks=$1 words=$2
    shift 2
    if run "$ranks" "$@"; then return 1; fi
    grep -qF "sparsegpu: $words" "$scratch/out"
}

# Debian keeps its petsc4py in PETSc's folder.
from_python() {
    folder=$(pkg-config --variable=prefix petsc 2>/dev/null || true)/lib/python3/dist-packages
    export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$folder"
    python=$(python_with petsc4py.lib numpy) || skip "there is no python3 with petsc4py"
    ranks=$1
    shift
    on_ranks "$ranks" "$python" "$srcdir/tests/petsc/solve.py" $plugin "$@" >"$scratch/out"
    grep "libsparsegpu .* ($SPARSEGPU_DEVICE)" "$scratch/out"
}

run_programs() {
    on=$SPARSEGPU_DEVICE
    check "$on: LU, transposed" solves 1 1 $factor lu -wind 1 -shift 1 -transposed
    check "$on: Cholesky and its inertia" inertia_follows_the_values
    check "$on: Cholesky of one triangle, in blocks" solves 1 1 $factor cholesky -truss -mat_type sbaij
    check "$on: a singular matrix is a reason" a_singular_matrix_is_a_reason
    check "$on: Cholesky refuses an unsymmetric matrix" \
        refuses 1 "row 0: the matrix is not symmetric" $factor cholesky -wind 1
    check "$on: Cholesky in block Jacobi" solves 2 30 -ksp_type cg -pc_type bjacobi \
        -sub_pc_type cholesky -sub_pc_factor_mat_solver_type sparsegpu
    check "$on: LU in ASM" solves 2 25 -wind 1 -pc_type asm \
        -sub_pc_type lu -sub_pc_factor_mat_solver_type sparsegpu
    check "$on: multigrid on 1 rank" solves 1 20 -pc_type sparsegpu -side 100 -shift 0.01
    check "$on: multigrid on 3 ranks" solves 3 20 -pc_type sparsegpu -side 100 -shift 0.01
    for guide in rigid_modes coordinates; do
        check "$on: multigrid with $guide" solves 2 30 -ksp_type cg -pc_type sparsegpu \
            -pc_sparsegpu_single_precision -truss -side 200 -$guide
    done
    check "$on: multigrid refuses a zero on the diagonal" \
        refuses 2 "row 0: the pivot is zero" -pc_type sparsegpu -shift -4
    check "$on: LU from petsc4py" from_python 1 $factor lu
    check "$on: multigrid from petsc4py" from_python 2 -pc_type sparsegpu
}

each_device run_programs
finish
