# The sparsegpu command: usage, devices, info, and a product and a solve from end to end.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"
cd "$scratch" || exit 1

banner='%%MatrixMarket matrix'
printf '%s\n' "$banner coordinate real symmetric" '3 3 4' '1 1 4' '2 1 1' '2 2 3' '3 3 2' >spd.mtx
printf '%s\n' "$banner coordinate real general" '2 3 3' '1 1 1' '1 3 2' '2 2 -1' >wide.mtx
printf '%s\n' "$banner coordinate real general" '2 2 2' '1 1 1' '2 9 1' >bad.mtx
printf '%s\n' "$banner array real general" '3 1' 1 2 3 >three.mtx
printf '%s\n' "$banner array complex general" '2 1' '1 1' '0 2' >two.mtx

usage_errors_exit_with_2() {
    exits 2 "subcommand is needed" "$sparsegpu"
    exits 2 '"divide" is not a subcommand' "$sparsegpu" divide
    exits 2 "--fast is not an option" "$sparsegpu" info spd.mtx --fast
    exits 2 "needs -o" "$sparsegpu" solve spd.mtx
    exits 2 "--type takes" "$sparsegpu" info spd.mtx --type f16
    exits 2 "--tol takes a number" "$sparsegpu" solve spd.mtx -o x.mtx --tol 1,5
    exits 2 "--device needs a value" "$sparsegpu" info spd.mtx --device
    exits 2 "one operand too many" "$sparsegpu" info spd.mtx spd.mtx
    exits 2 "standard input" "$sparsegpu" multiply - - -o y.mtx
    exits 2 "--restart takes at most" "$sparsegpu" solve spd.mtx -o x.mtx --restart 1001
    exits 2 '"divide" is not a subcommand' "$sparsegpu" help divide
    test "$("$sparsegpu" help)" = "$("$sparsegpu" --help)"
    test "$("$sparsegpu" help train)" = "$("$sparsegpu" train --help)"
    "$sparsegpu" --help | grep -q multiply
    "$sparsegpu" solve --help | grep -q -e --max-iterations
}

devices_are_listed() {
    "$sparsegpu" devices --json | grep '^{"devices": \[{"id": .*"default": true.*}\]}$'
    exits 1 'no device matches "abacus"' "$sparsegpu" info spd.mtx --device abacus
    exits 1 'no device matches "abacus"' env SPARSEGPU_DEVICE=abacus "$sparsegpu" info spd.mtx
}

the_device_passes_its_check() {
    "$sparsegpu" devices --check --json >check.json
    cat check.json
    grep -q '"shuffles_proven": [1-9].*"teams": "ok".*"cholesky": "ok"}$' check.json
    exits 1 'no device matches "abacus"' "$sparsegpu" devices --check --device abacus
}

info_describes_the_matrix() {
    "$sparsegpu" info spd.mtx --type f32 --json >report
    grep '"rows": 3, "cols": 3, "nonzeros": 5, "type": "f32", "symmetry": "symmetric"' report
    grep '"row_length_min": 1, .*"row_length_max": 2, .*"layout": "' report
    gzip -c wide.mtx | "$sparsegpu" info - --type f32 >report
    grep '^symmetry  *general$' report
    test "$(tail -n 2 report | tr -d '\n')" = '|# #|| # |'
}

multiply_writes_the_product() {
    "$sparsegpu" multiply wide.mtx three.mtx -o y.mtx --type f32 2>stderr
    test ! -s stderr
    near y.mtx 0 2 1 7 -2
    "$sparsegpu" multiply wide.mtx - --transpose -o - --type f32 <two.mtx >y.mtx
    grep -q 'array complex general' y.mtx
    near y.mtx 0 3 1 1 1 0 -2 2 2
    printf '%s\n' "$banner array real general" '3 2' 1 2 3 0 1 0 >block.mtx
    "$sparsegpu" multiply wide.mtx block.mtx -o y.mtx --type f32
    near y.mtx 0 2 2 7 -2 0 -1
    "$sparsegpu" multiply wide.mtx wide.mtx --transpose -o y.mtx --type f32
    grep -q 'coordinate real general' y.mtx
    near y.mtx 0 3 3 5 1 1 1 1 3 2 2 2 1 3 1 2 3 3 4
}

solve_reaches_the_tolerance() {
    "$sparsegpu" solve spd.mtx -o x.mtx --method cg --type f32 --tol 1e-6 --json | grep '"method": "cg"'
    near x.mtx 1e-5 3 1 1 1 1
    "$sparsegpu" solve spd.mtx three.mtx -o x.mtx --method cg --precond none --type f32 --tol 1e-6
    near x.mtx 1e-5 3 1 0.090909 0.636364 1.5
}

info_agrees_with_solve_on_symmetry() {
    for pair in 1.0000001:symmetric:cg 1.01:general:gmres; do
        printf '%s\n' "$banner array real general" '2 2' 4 1 "${pair%%:*}" 3 >nearly.mtx
        pair=${pair#*:}
        "$sparsegpu" info nearly.mtx --type f32 | grep "^symmetry  *${pair%:*}$"
        "$sparsegpu" solve nearly.mtx -o x.mtx --type f32 --precond none | grep "^method  *${pair#*:}$"
    done
}

solve_accepts_the_limit_of_its_type() {
    printf '%s\n' "$banner array real general" '3 1' 1 0 0 >first.mtx
    "$sparsegpu" solve spd.mtx first.mtx -o x.mtx --method cg --type f32 --json | tee report
    grep '"backward_error": [0-9.]*e-0[89], "peak_bytes": [1-9].*"note": ".*as good as f32' report
    near x.mtx 1e-7 3 1 0.27272727 -0.09090909 0
    exits 1 "finer than" "$sparsegpu" solve spd.mtx first.mtx -o y.mtx --method cg --type f32 --tol 1e-8
    near y.mtx 1e-7 3 1 0.27272727 -0.09090909 0
}

solve_takes_columns_a_guess_and_a_restart() {
    printf '%s\n' "$banner array real general" '3 2' 5 4 2 4 1 6 >columns.mtx
    "$sparsegpu" solve spd.mtx columns.mtx -o x.mtx --method cg --type f32
    near x.mtx 1e-6 3 2 1 1 1 1 0 3
    "$sparsegpu" solve spd.mtx columns.mtx --guess x.mtx -o y.mtx --method cg --type f32 --tol 1e-5 |
        grep '^iterations  *0$'
    cmp x.mtx y.mtx
    exits 1 "three.mtx is 3 x 1, where 3 x 2" "$sparsegpu" solve spd.mtx columns.mtx --guess three.mtx -o y.mtx
    set -- solve spd.mtx three.mtx -o x.mtx --method gmres --precond none --type f32 --tol 1e-5 --max-iterations 3
    "$sparsegpu" "$@"
    exits 1 "after 3 iterations" "$sparsegpu" "$@" --restart 1
}

solve_gives_the_inertia() {
    printf '%s\n' "$banner coordinate real symmetric" '3 3 4' '1 1 2' '2 2 2' '3 1 1' '3 2 1' >kkt.mtx
    "$sparsegpu" solve kkt.mtx -o x.mtx --method ldlt --ordering dissection --type f32 --json >report
    grep -F '"factor_entries": 5, "inertia": [2, 1, 0]' report
    near x.mtx 1e-6 3 1 1 1 1
}

solve_takes_every_preconditioner() {
    printf '%s\n' "$banner coordinate real symmetric" '3 3 5' '1 1 2' '2 2 2' '3 3 2' '2 1 -1' '3 2 -1' >path.mtx
    set -- solve path.mtx -o x.mtx --type f32 --tol 1e-5 --json
    for precond in none jacobi ic0 ilu0 block-jacobi amg chebyshev; do
        "$sparsegpu" "$@" --method fgmres --precond $precond --precond-type f32 >report
        grep -F "\"method\": \"fgmres\", \"precond\": \"$precond\"" report
        near x.mtx 1e-4 3 1 1 1 1
    done
    "$sparsegpu" "$@" --precond block-jacobi --block-size 3 | grep -F '"iterations": 1,'
    "$sparsegpu" "$@" --precond block-jacobi --block-size 1 | grep -F '"iterations": 2,'
    exits 2 "at most 64" "$sparsegpu" solve path.mtx -o x.mtx --block-size 65
    exits 2 "needs --type f64" "$sparsegpu" solve path.mtx -o x.mtx --type f32 --precond-type f64
}

solve_takes_coordinates_for_multigrid() {
    awk -v banner="$banner" 'BEGIN {
        print banner, "coordinate real symmetric"; print 200, 200, 398
        for (i = 1; i <= 200; i++) { print i, i, 2.01; if (i > 2) print i, i - 2, -1 } }' >chain.mtx
    { printf '%s\n' "$banner array real general" '100 2' && seq 200; } >nodes.mtx
    set -- solve chain.mtx -o x.mtx --type f32 --tol 1e-4 --precond amg --coordinates
    "$sparsegpu" "$@" nodes.mtx --json | grep '"precond": "amg", .*"levels": 2, "operator_complexity": [12]\.'
    exits 1 "3 nodes do not match 200" "$sparsegpu" "$@" three.mtx
    exits 1 "100 nodes do not match" "$sparsegpu" "$@" nodes.mtx --block-size 4
}

solve_keeps_a_null_space_out() {
    printf '%s\n' "$banner coordinate real symmetric" '3 3 5' '1 1 1' '2 2 2' '3 3 1' '2 1 -1' '3 2 -1' >free.mtx
    printf '%s\n' "$banner array real general" '3 1' 1 1 1 >constant.mtx
    printf '%s\n' "$banner array real general" '3 1' 1 0 -1 >balanced.mtx
    printf '%s\n' "$banner array real general" '3 1' 1 0 0 >source.mtx
    set -- -o x.mtx --type f32 --null-space
    "$sparsegpu" solve free.mtx balanced.mtx "$@" constant.mtx
    near x.mtx 1e-5 3 1 1 0 -1
    exits 1 "component of 0.577" "$sparsegpu" solve free.mtx source.mtx "$@" constant.mtx
    exits 1 "column 1 of the null space" "$sparsegpu" solve free.mtx balanced.mtx "$@" source.mtx
}

solve_tells_what_it_tries() {
    printf '%s\n' "$banner array real general" '2 2' 1 2 2 1 >saddle.mtx
    printf '%s\n' "$banner array real general" '2 1' 1 0 >unit.mtx
    set -- solve saddle.mtx unit.mtx -o x.mtx --type f32 --precond jacobi
    "$sparsegpu" "$@" --verbose 2>log
    cat log
    grep '^attempt 1: cg with jacobi, since ' log
    grep '^  left: .*not positive definite' log
    grep '^attempt 2: gmres' log
    grep '^  iteration [1-9].*: residual [0-9]' log
}

# The input comes late, so the line must move while the command waits in one call.
progress_moves_on_a_terminal() {
    not_under_wine "Wine's console redraws each character by itself"
    command -v script >/dev/null || { echo "script is not installed" && return 77; }
    { sed '$d' spd.mtx && yes % | head -n 2000000; } >start.mtx
    script -qec "{ cat start.mtx; sleep 2; tail -n 1 spd.mtx; } |
        '$sparsegpu' solve - -o x.mtx --method cg --type f32" /dev/null </dev/null | tr '\r' '\n' >screen
    cat screen
    test "$(grep ' s: reading' screen | sort -u | wc -l)" -ge 2
}

failures_are_json_and_count_from_one() {
    exits 2 "--fast" "$sparsegpu" info spd.mtx --fast --json >report
    grep -x '{"error": "--fast is not an option"}' report
    exits 1 "missing.mtx" "$sparsegpu" info missing.mtx --json >report
    grep -x '{"error": "missing.mtx: No such file.*"}' report
    exits 1 "after 1 iteration" "$sparsegpu" solve spd.mtx three.mtx -o x.mtx --type f32 \
        --method cg --precond none --max-iterations 1 --json >report
    grep -x '{"device.*"iterations": 1, .*"status": "[^"]*", "error": "the relative[^"]*"}' report
    printf '%s\n' "$banner coordinate real general" '2 2 2' '1 1 1' '2 2 -1' >negative.mtx
    exits 1 "row 2: " "$sparsegpu" solve negative.mtx -o x.mtx --method cg --type f32
}

# The inputs are bad too, and are not reached.
a_bad_output_is_refused_first() {
    exits 1 "nowhere/x.mtx: No such file" "$sparsegpu" solve missing.mtx -o nowhere/x.mtx
    exits 1 ".: Is a directory" "$sparsegpu" solve missing.mtx -o .
}

a_bad_way_to_an_output_is_refused_first() {
    not_under_wine "Windows follows no dangling link, and has no error for a file taken as a folder"
    ln -sf nowhere/x.mtx dangling
    exits 1 "dangling: No such file" "$sparsegpu" train missing.mtx -o dangling
    exits 1 "spd.mtx/J: Not a directory" "$sparsegpu" eval missing missing -o y.mtx --jacobian spd.mtx/J
}

an_unwritable_folder_is_refused_first() {
    mkdir -p -m 555 locked
    test ! -w locked || { echo "this user may write anywhere" && return 77; }
    exits 1 "locked/x.mtx: Permission denied" "$sparsegpu" solve missing.mtx -o locked/x.mtx
}

train_keeps_an_unfinished_model() {
    rm -f model
    printf '%s\n' '1 1:1 2:3' '-1 1:2 2:3' '1 1:3 2:2' '-1 1:1 2:1' >samples
    exits 1 "epochs" "$sparsegpu" train samples -o model --max-epochs 3 --cost 100 --type f32
    grep '^label 1 -1$' model
    "$sparsegpu" train samples -o model --type f32 2>stderr
    test ! -s stderr
    for label in 0.5 3e9; do
        sed "s/^-1/$label/" samples >odd
        exits 0 "LIBLINEAR cannot read" "$sparsegpu" train odd -o model --type f32
    done
}

eval_writes_values_and_derivatives() {
    printf '%s\n' 'x1*x2**2' '' '(x3 > 0 ?' '  x3 : 0)  # a ramp' >f.txt
    "$sparsegpu" eval f.txt three.mtx -o y.mtx --base 1 --jacobian J.mtx --hessian H.mtx --type f32
    near y.mtx 0 2 1 4 3
    near J.mtx 0 2 3 3 1 1 4 1 2 4 2 3 1
    near H.mtx 0 3 3 3 1 2 4 2 1 4 2 2 2
    echo 'log(2, 4x[2]) + 1//2' >julia.txt
    "$sparsegpu" eval julia.txt three.mtx -o y.mtx --base 1 --syntax julia --type f32
    near y.mtx 1e-6 1 1 3.5
    exits 1 "f.txt:3:2: x3 is past the end of x" "$sparsegpu" eval f.txt three.mtx -o y.mtx --type f32
}

failures_keep_the_old_output() {
    echo precious >kept.mtx
    exits 1 "bad.mtx:4: column 9 is outside 1..2" "$sparsegpu" multiply bad.mtx two.mtx -o kept.mtx --type f32
    exits 1 "missing.mtx: No such file" "$sparsegpu" info missing.mtx
    exits 1 "two.mtx is 2 x 1" "$sparsegpu" multiply wide.mtx two.mtx -o kept.mtx
    exits 1 "after 1 iteration" "$sparsegpu" solve spd.mtx three.mtx -o kept.mtx --type f32 \
        --method cg --precond none --max-iterations 1
    exits 1 "nowhere/y.mtx" "$sparsegpu" multiply wide.mtx three.mtx -o nowhere/y.mtx --type f32
    test "$(cat kept.mtx*)" = precious
}

on_device() {
    for each in info_describes_the_matrix multiply_writes_the_product solve_reaches_the_tolerance \
        info_agrees_with_solve_on_symmetry solve_accepts_the_limit_of_its_type \
        solve_takes_columns_a_guess_and_a_restart solve_tells_what_it_tries solve_gives_the_inertia \
        solve_takes_every_preconditioner solve_keeps_a_null_space_out \
        solve_takes_coordinates_for_multigrid \
        progress_moves_on_a_terminal failures_are_json_and_count_from_one \
        train_keeps_an_unfinished_model eval_writes_values_and_derivatives \
        failures_keep_the_old_output; do
        check "$SPARSEGPU_DEVICE: $each" $each
    done
}

check usage_errors_exit_with_2 usage_errors_exit_with_2
check devices_are_listed devices_are_listed
check the_device_passes_its_check the_device_passes_its_check
check a_bad_output_is_refused_first a_bad_output_is_refused_first
check a_bad_way_to_an_output_is_refused_first a_bad_way_to_an_output_is_refused_first
check an_unwritable_folder_is_refused_first an_unwritable_folder_is_refused_first
each_device on_device
finish
