# The command's words, environment and standard streams, which Windows would recode unless told.
. "$srcdir/tests/support/tap.sh"
cd "$scratch" || exit 1

banner='%%MatrixMarket matrix'
printf '%s\n' "$banner coordinate real general" '1 1 1' '1 1 3' >A.mtx
printf '%s\n' "$banner array real general" '1 1' 2 >x.mtx
printf '%s\n' "$banner array real general" '1 1' 6 >y.mtx

names_are_utf8() {
    mkdir 'папка' && cp A.mtx 'папка/稀疏 𝔸.mtx'
    "$sparsegpu" multiply 'папка/稀疏 𝔸.mtx' x.mtx -o 'папка/größe.mtx' --type f32
    cmp 'папка/größe.mtx' y.mtx
    exits 1 '稀/y.mtx: No such file' "$sparsegpu" multiply A.mtx x.mtx -o '稀/y.mtx'
    exits 1 'папка: Is a directory' "$sparsegpu" multiply A.mtx x.mtx -o 'папка'
    exits 1 'no device matches "算盘"' env SPARSEGPU_DEVICE=算盘 "$sparsegpu" info A.mtx
}

# The gzip header's name for the file holds a line end and the byte that ends a text file.
streams_are_binary() {
    name=$(printf 'A\r\n\032')
    cp A.mtx "$name"
    gzip -c "$name" | "$sparsegpu" multiply - x.mtx -o - --type f32 | cmp - y.mtx
    { "$sparsegpu" --help && "$sparsegpu" divide || true; } >said 2>&1
    grep -q 'is not a subcommand' said
    tr -d '\r' <said | cmp - said
}

standard_output_is_appended_to() {
    echo before >log
    "$sparsegpu" multiply A.mtx x.mtx -o - --type f32 >>log
    { echo before && cat y.mtx; } | cmp - log
}

check "names are UTF-8" names_are_utf8
check "streams are binary" streams_are_binary
check "standard output is appended to" standard_output_is_appended_to
finish
