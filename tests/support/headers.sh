# declared_functions FOLDER: the public functions of libsparsegpu in the headers there, sorted, one to a line.
declared_functions() {
    cat "$1"/sparsegpu.h "$1"/sparsegpu_cuda.h "$1"/sparsegpu_opencl.h "$1"/sparsegpu/api/*.h | tr '\n' ' ' | grep -oE 'SPG_API [a-z][^(;]*\(' |
        grep -oE 'spg_[a-z0-9_]*\($' | tr -d '(' | sort
}
