# The sparsegpu command: usage, devices, info, and a product and a solve from end to end.
. "$srcdir/tests/support/tap.sh"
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
    "$sparsegpu" --help | grep -q multiply
    "$sparsegpu" solve --help | grep -q -e --max-iterations
}

devices_are_listed() {
    "$sparsegpu" devices --json | grep '^{"devices": \[{"id": .*"default": true.*}\]}$'
    exits 1 'no device matches "abacus"' "$sparsegpu" info spd.mtx --device abacus
    exits 1 'no device matches "abacus"' env SPARSEGPU_DEVICE=abacus "$sparsegpu" info spd.mtx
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

eval_writes_values_and_derivatives() {
    printf '%s\n' 'x1*x2**2' '' '(x3 > 0 ?' '  x3 : 0)  # a ramp' >f.txt
    "$sparsegpu" eval f.txt three.mtx -o y.mtx --base 1 --jacobian J.mtx --hessian H.mtx --type f32
    near y.mtx 0 2 1 4 3
    near J.mtx 0 2 3 3 1 1 4 1 2 4 2 3 1
    near H.mtx 0 3 3 3 1 2 4 2 1 4 2 2 2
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
        eval_writes_values_and_derivatives failures_keep_the_old_output; do
        check "$SPARSEGPU_DEVICE: $each" $each
    done
}

check usage_errors_exit_with_2 usage_errors_exit_with_2
check devices_are_listed devices_are_listed
each_device on_device
finish
