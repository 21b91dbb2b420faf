# Written by bindings/generate from the public headers. Do not edit.
const SPG_OK = Int32(0)
const SPG_ERROR_INVALID_ARGUMENT = Int32(1)
const SPG_ERROR_OUT_OF_MEMORY = Int32(2)
const SPG_ERROR_UNSUPPORTED = Int32(3)
const SPG_ERROR_NO_DEVICE = Int32(4)
const SPG_ERROR_COMPILE = Int32(5)
const SPG_ERROR_DEVICE_LOST = Int32(6)
const SPG_ERROR_BACKEND = Int32(7)
const SPG_ERROR_IO = Int32(8)
const SPG_ERROR_PARSE = Int32(9)
const SPG_ERROR_OVERFLOW = Int32(10)
const SPG_ERROR_OUT_OF_RANGE = Int32(11)
const SPG_ERROR_NOT_CONVERGED = Int32(12)
const SPG_ERROR_SINGULAR = Int32(13)
const SPG_ERROR_NOT_POSITIVE_DEFINITE = Int32(14)
const SPG_ERROR_NOT_FINITE = Int32(15)
const SPG_ERROR_CANCELLED = Int32(16)
const spg_status = (; ok=SPG_OK, error_invalid_argument=SPG_ERROR_INVALID_ARGUMENT, error_out_of_memory=SPG_ERROR_OUT_OF_MEMORY, error_unsupported=SPG_ERROR_UNSUPPORTED, error_no_device=SPG_ERROR_NO_DEVICE, error_compile=SPG_ERROR_COMPILE, error_device_lost=SPG_ERROR_DEVICE_LOST, error_backend=SPG_ERROR_BACKEND, error_io=SPG_ERROR_IO, error_parse=SPG_ERROR_PARSE, error_overflow=SPG_ERROR_OVERFLOW, error_out_of_range=SPG_ERROR_OUT_OF_RANGE, error_not_converged=SPG_ERROR_NOT_CONVERGED, error_singular=SPG_ERROR_SINGULAR, error_not_positive_definite=SPG_ERROR_NOT_POSITIVE_DEFINITE, error_not_finite=SPG_ERROR_NOT_FINITE, error_cancelled=SPG_ERROR_CANCELLED)
const SPG_AUTO = Int32(0)
const SPG_F32 = Int32(1)
const SPG_F64 = Int32(2)
const SPG_C32 = Int32(3)
const SPG_C64 = Int32(4)
const SPG_I32 = Int32(5)
const SPG_I64 = Int32(6)
const SPG_U32 = Int32(7)
const SPG_U64 = Int32(8)
const SPG_I16 = Int32(9)
const SPG_U16 = Int32(10)
const SPG_I8 = Int32(11)
const SPG_U8 = Int32(12)
const spg_type = (; auto=SPG_AUTO, f32=SPG_F32, f64=SPG_F64, c32=SPG_C32, c64=SPG_C64, i32=SPG_I32, i64=SPG_I64, u32=SPG_U32, u64=SPG_U64, i16=SPG_I16, u16=SPG_U16, i8=SPG_I8, u8=SPG_U8)
const SPG_OP_NONE = Int32(0)
const SPG_OP_TRANSPOSE = Int32(1)
const SPG_OP_ADJOINT = Int32(2)
const spg_op = (; none=SPG_OP_NONE, transpose=SPG_OP_TRANSPOSE, adjoint=SPG_OP_ADJOINT)
const SPG_METHOD_AUTO = Int32(0)
const SPG_METHOD_CG = Int32(1)
const SPG_METHOD_BICGSTAB = Int32(2)
const SPG_METHOD_GMRES = Int32(3)
const SPG_METHOD_MINRES = Int32(4)
const SPG_METHOD_LSQR = Int32(5)
const SPG_METHOD_CHOLESKY = Int32(6)
const SPG_METHOD_LU = Int32(7)
const SPG_METHOD_LDLT = Int32(8)
const SPG_METHOD_FGMRES = Int32(9)
const spg_method = (; auto=SPG_METHOD_AUTO, cg=SPG_METHOD_CG, bicgstab=SPG_METHOD_BICGSTAB, gmres=SPG_METHOD_GMRES, minres=SPG_METHOD_MINRES, lsqr=SPG_METHOD_LSQR, cholesky=SPG_METHOD_CHOLESKY, lu=SPG_METHOD_LU, ldlt=SPG_METHOD_LDLT, fgmres=SPG_METHOD_FGMRES)
const SPG_PRECOND_AUTO = Int32(0)
const SPG_PRECOND_NONE = Int32(1)
const SPG_PRECOND_JACOBI = Int32(2)
const SPG_PRECOND_IC0 = Int32(3)
const SPG_PRECOND_ILU0 = Int32(4)
const SPG_PRECOND_GIVEN = Int32(5)
const SPG_PRECOND_BLOCK_JACOBI = Int32(6)
const SPG_PRECOND_AMG = Int32(7)
const SPG_PRECOND_CHEBYSHEV = Int32(8)
const spg_precond = (; auto=SPG_PRECOND_AUTO, none=SPG_PRECOND_NONE, jacobi=SPG_PRECOND_JACOBI, ic0=SPG_PRECOND_IC0, ilu0=SPG_PRECOND_ILU0, given=SPG_PRECOND_GIVEN, block_jacobi=SPG_PRECOND_BLOCK_JACOBI, amg=SPG_PRECOND_AMG, chebyshev=SPG_PRECOND_CHEBYSHEV)
const SPG_ORDERING_AUTO = Int32(0)
const SPG_ORDERING_NATURAL = Int32(1)
const SPG_ORDERING_AMD = Int32(2)
const SPG_ORDERING_METIS = Int32(3)
const SPG_ORDERING_DISSECTION = Int32(4)
const spg_ordering = (; auto=SPG_ORDERING_AUTO, natural=SPG_ORDERING_NATURAL, amd=SPG_ORDERING_AMD, metis=SPG_ORDERING_METIS, dissection=SPG_ORDERING_DISSECTION)
const SPG_PHASE_BEGIN = Int32(1)
const SPG_PHASE_PRECONDITION = Int32(2)
const SPG_PHASE_FACTOR = Int32(3)
const SPG_PHASE_ITERATE = Int32(4)
const SPG_PHASE_JUDGE = Int32(5)
const SPG_PHASE_END = Int32(6)
const spg_solve_phase = (; var"begin"=SPG_PHASE_BEGIN, precondition=SPG_PHASE_PRECONDITION, factor=SPG_PHASE_FACTOR, iterate=SPG_PHASE_ITERATE, judge=SPG_PHASE_JUDGE, var"end"=SPG_PHASE_END)
const SPG_CSR = Int32(1)
const SPG_CSC = Int32(2)
const SPG_COO = Int32(3)
const spg_format = (; csr=SPG_CSR, csc=SPG_CSC, coo=SPG_COO)
const SPG_BORROW_CHECKED = Int32(0)
const SPG_BORROW_UNCHECKED = Int32(1)
const spg_borrow_flags = (; checked=SPG_BORROW_CHECKED, unchecked=SPG_BORROW_UNCHECKED)
const SPG_BACKEND_CUDA = Int32(1)
const SPG_BACKEND_OPENCL = Int32(2)
const spg_backend = (; cuda=SPG_BACKEND_CUDA, opencl=SPG_BACKEND_OPENCL)
const SPG_DEVICE_GPU = Int32(1)
const SPG_DEVICE_CPU = Int32(2)
const SPG_DEVICE_OTHER = Int32(3)
const spg_device_kind = (; gpu=SPG_DEVICE_GPU, cpu=SPG_DEVICE_CPU, other=SPG_DEVICE_OTHER)
const SPG_COLUMN_MAJOR = Int32(0)
const SPG_ROW_MAJOR = Int32(1)
const spg_order = (; column_major=SPG_COLUMN_MAJOR, row_major=SPG_ROW_MAJOR)
const SPG_FACTOR_LOWER = Int32(1)
const SPG_FACTOR_UPPER = Int32(2)
const SPG_FACTOR_ILU0 = Int32(3)
const SPG_FACTOR_IC0 = Int32(4)
const SPG_FACTOR_CHOLESKY = Int32(5)
const SPG_FACTOR_LU = Int32(6)
const SPG_FACTOR_LDLT = Int32(7)
const SPG_FACTOR_LDLH = Int32(8)
const spg_factor_kind = (; lower=SPG_FACTOR_LOWER, upper=SPG_FACTOR_UPPER, ilu0=SPG_FACTOR_ILU0, ic0=SPG_FACTOR_IC0, cholesky=SPG_FACTOR_CHOLESKY, lu=SPG_FACTOR_LU, ldlt=SPG_FACTOR_LDLT, ldlh=SPG_FACTOR_LDLH)
const SPG_SYNTAX_SYMPY = Int32(0)
const SPG_SYNTAX_JULIA = Int32(1)
const spg_syntax = (; sympy=SPG_SYNTAX_SYMPY, julia=SPG_SYNTAX_JULIA)
const SPG_LOSS_HINGE = Int32(0)
const SPG_LOSS_SQUARED_HINGE = Int32(1)
const SPG_LOSS_LOGISTIC = Int32(2)
const SPG_LOSS_SQUARED = Int32(3)
const SPG_LOSS_ABSOLUTE = Int32(4)
const spg_loss = (; hinge=SPG_LOSS_HINGE, squared_hinge=SPG_LOSS_SQUARED_HINGE, logistic=SPG_LOSS_LOGISTIC, squared=SPG_LOSS_SQUARED, absolute=SPG_LOSS_ABSOLUTE)
const SPG_TRAIN_AUTO = Int32(0)
const SPG_TRAIN_DUAL = Int32(1)
const SPG_TRAIN_NEWTON = Int32(2)
const spg_train_solver = (; auto=SPG_TRAIN_AUTO, dual=SPG_TRAIN_DUAL, newton=SPG_TRAIN_NEWTON)
const SPG_ZEROS_CHECK = Int32(0)
const SPG_ZEROS_SKIP = Int32(1)
const SPG_ZEROS_FILL = Int32(2)
const spg_zeros = (; check=SPG_ZEROS_CHECK, skip=SPG_ZEROS_SKIP, fill=SPG_ZEROS_FILL)
const SPG_REDUCE_SUM = Int32(0)
const SPG_REDUCE_SUM_ABS = Int32(1)
const SPG_REDUCE_SUM_ABS2 = Int32(2)
const SPG_REDUCE_MAX_ABS = Int32(3)
const SPG_REDUCE_MIN = Int32(4)
const SPG_REDUCE_MAX = Int32(5)
const SPG_REDUCE_MIN_STORED = Int32(6)
const SPG_REDUCE_MAX_STORED = Int32(7)
const spg_reduction = (; sum=SPG_REDUCE_SUM, sum_abs=SPG_REDUCE_SUM_ABS, sum_abs2=SPG_REDUCE_SUM_ABS2, max_abs=SPG_REDUCE_MAX_ABS, min=SPG_REDUCE_MIN, max=SPG_REDUCE_MAX, min_stored=SPG_REDUCE_MIN_STORED, max_stored=SPG_REDUCE_MAX_STORED)
const SPG_FIELD_REAL = Int32(0)
const SPG_FIELD_COMPLEX = Int32(1)
const SPG_FIELD_INTEGER = Int32(2)
const SPG_FIELD_PATTERN = Int32(3)
const spg_field = (; real=SPG_FIELD_REAL, complex=SPG_FIELD_COMPLEX, integer=SPG_FIELD_INTEGER, pattern=SPG_FIELD_PATTERN)
const SPG_GENERAL = Int32(0)
const SPG_SYMMETRIC = Int32(1)
const SPG_SKEW_SYMMETRIC = Int32(2)
const SPG_HERMITIAN = Int32(3)
const spg_symmetry = (; general=SPG_GENERAL, symmetric=SPG_SYMMETRIC, skew_symmetric=SPG_SKEW_SYMMETRIC, hermitian=SPG_HERMITIAN)
const SPG_NORM_FROBENIUS = Int32(0)
const SPG_NORM_ONE = Int32(1)
const SPG_NORM_INFINITY = Int32(2)
const SPG_NORM_MAX = Int32(3)
const spg_norm = (; frobenius=SPG_NORM_FROBENIUS, one=SPG_NORM_ONE, infinity=SPG_NORM_INFINITY, max=SPG_NORM_MAX)

struct spg_scalar
    on_device::Int32
    reserved0::Int32
    real::Float64
    imag::Float64
    buffer::Ptr{Cvoid}
    index::Int64
    reserved::NTuple{3,Int64}
end
enum_fields(::Type{spg_scalar}) = (; )

struct spg_chebyshev_options
    size::Csize_t
    degree::Int32
    reserved::Int32
    lower::Float64
    upper::Float64
end
enum_fields(::Type{spg_chebyshev_options}) = (; )

struct spg_solve_event
    size::Csize_t
    phase::Int32
    attempt::Int32
    method::Int32
    precond::Int32
    status::Int32
    reserved::Int32
    column::Int64
    iteration::Int64
    residual::Float64
    text::Cstring
    fraction::Float64
end
enum_fields(::Type{spg_solve_event}) = (; phase=spg_solve_phase, method=spg_method, precond=spg_precond, status=spg_status)

struct spg_solve_options
    size::Csize_t
    method::Int32
    use_guess::Int32
    tolerance::Float64
    max_iterations::Int64
    progress::Ptr{Cvoid}
    progress_user::Ptr{Cvoid}
    precond::Int32
    restart::Int32
    monitor::Ptr{Cvoid}
    monitor_user::Ptr{Cvoid}
    accept_precision_limit::Int32
    ordering::Int32
    null_space::Ptr{Cvoid}
    precond_type::Int32
    block_size::Int32
    near_null_space::Ptr{Cvoid}
    coordinates::Ptr{Cvoid}
    every_iteration::Int32
    reserved::Int32
end
enum_fields(::Type{spg_solve_options}) = (; method=spg_method, precond=spg_precond, ordering=spg_ordering, precond_type=spg_type)

struct spg_solve_report
    status::Int32
    method::Int32
    iterations::Int64
    residual::Float64
    normal_residual::Float64
    precond::Int32
    attempts::Int32
    backward_error::Float64
    at_precision_limit::Int32
    reserved::Int32
    factor_entries::Int64
    positive::Int64
    negative::Int64
    levels::Int32
    reserved2::Int32
    operator_complexity::Float64
end
enum_fields(::Type{spg_solve_report}) = (; status=spg_status, method=spg_method, precond=spg_precond)

struct spg_amg_options
    size::Csize_t
    block_size::Int32
    value_type::Int32
    near_null_space::Ptr{Cvoid}
    coordinates::Ptr{Cvoid}
end
enum_fields(::Type{spg_amg_options}) = (; value_type=spg_type)

struct spg_amg_info
    levels::Int32
    value_type::Int32
    operator_complexity::Float64
    grid_complexity::Float64
    bytes::Int64
end
enum_fields(::Type{spg_amg_info}) = (; value_type=spg_type)

struct spg_amg_level
    rows::Int64
    nnz::Int64
end
enum_fields(::Type{spg_amg_level}) = (; )

struct spg_matrix_info
    format::Int32
    value_type::Int32
    index_type::Int32
    base::Int32
    rows::Int64
    cols::Int64
    nnz::Int64
end
enum_fields(::Type{spg_matrix_info}) = (; format=spg_format, value_type=spg_type, index_type=spg_type)

struct spg_sparse_vector_info
    value_type::Int32
    index_type::Int32
    base::Int32
    reserved::Int32
    length::Int64
    nnz::Int64
end
enum_fields(::Type{spg_sparse_vector_info}) = (; value_type=spg_type, index_type=spg_type)

struct spg_arg
    tag::Ptr{Cvoid}
    object::Ptr{Cvoid}
    type_name::Cstring
    type::Int32
    writable::Int32
    integer::Int64
    real::Float64
    imag::Float64
    reserved::NTuple{3,Int64}
end
enum_fields(::Type{spg_arg}) = (; )

struct spg_launch_options
    size::Csize_t
    group_size::Int32
    team_width::Int32
end
enum_fields(::Type{spg_launch_options}) = (; )

struct spg_kernel_info
    registers::Int32
    group_size::Int32
    team_width::Int32
    reserved::Int32
    private_bytes::Int64
    local_bytes::Int64
end
enum_fields(::Type{spg_kernel_info}) = (; )

struct spg_variant
    constants::Cstring
    count::Int64
    group_size::Int32
    team_width::Int32
    seconds::Float64
    reserved::NTuple{4,Int64}
end
enum_fields(::Type{spg_variant}) = (; )

struct spg_builder_info
    capacity::Int64
    count::Int64
end
enum_fields(::Type{spg_builder_info}) = (; )

struct spg_batch_options
    size::Csize_t
    method::Int32
    ordering::Int32
    tolerance::Float64
    diagonal_pivots::Int32
    precond::Int32
    max_iterations::Int32
    use_guess::Int32
end
enum_fields(::Type{spg_batch_options}) = (; method=spg_method, ordering=spg_ordering, precond=spg_precond)

struct spg_batch_info
    method::Int32
    group_size::Int32
    rows::Int64
    nnz::Int64
    factor_entries::Int64
    bytes::Int64
end
enum_fields(::Type{spg_batch_info}) = (; method=spg_method)

struct spg_batch_report
    status::Int32
    iterations::Int32
    residual::Float64
end
enum_fields(::Type{spg_batch_report}) = (; status=spg_status)

struct spg_block
    kind::Int32
    op::Int32
    row::Int64
    col::Int64
    length::Int64
    object::Ptr{Cvoid}
    alpha::spg_scalar
    reserved::NTuple{2,Int64}
end
enum_fields(::Type{spg_block}) = (; )

struct spg_comm_info
    rank::Int32
    ranks::Int32
    sends_from_device::Int32
    reserved::Int32
    collectives::Int64
    exchanges::Int64
    messages::Int64
    bytes::Int64
end
enum_fields(::Type{spg_comm_info}) = (; )

struct spg_message
    data::Ptr{Cvoid}
    bytes::Int64
    peer::Int32
    incoming::Int32
    on_device::Int32
    reserved::Int32
end
enum_fields(::Type{spg_message}) = (; )

struct spg_transport
    size::Csize_t
    rank::Int32
    ranks::Int32
    rank_on_node::Int32
    takes_cuda_memory::Int32
    exchange::Ptr{Cvoid}
    settle::Ptr{Cvoid}
    release::Ptr{Cvoid}
    user::Ptr{Cvoid}
end
enum_fields(::Type{spg_transport}) = (; )

struct spg_device_info
    id::NTuple{32,UInt8}
    name::NTuple{256,UInt8}
    driver::NTuple{256,UInt8}
    backend::Int32
    kind::Int32
    compute_units::Int32
    integrated::Int32
    has_f64::Int32
    has_atomics64::Int32
    shuffle_width::Int32
    max_group_size::Int32
    memory_bytes::Int64
    max_allocation_bytes::Int64
    local_memory_bytes::Int64
    cache_bytes::Int64
    unusable::NTuple{256,UInt8}
end
enum_fields(::Type{spg_device_info}) = (; backend=spg_backend, kind=spg_device_kind)

struct spg_context_options
    size::Csize_t
    pool_limit::Int64
    team_width::Int32
    group_size::Int32
end
enum_fields(::Type{spg_context_options}) = (; )

struct spg_context_info
    team_width::Int32
    group_size::Int32
    bytes_in_use::Int64
    peak_bytes::Int64
    pooled_bytes::Int64
    allocations::Int64
    kernels_compiled::Int64
    kernels_loaded::Int64
    bytes_uploaded::Int64
    bytes_downloaded::Int64
end
enum_fields(::Type{spg_context_info}) = (; )

struct spg_buffer_info
    type::Int32
    read_only::Int32
    count::Int64
end
enum_fields(::Type{spg_buffer_info}) = (; type=spg_type)

struct spg_dense_info
    type::Int32
    order::Int32
    rows::Int64
    cols::Int64
    ld::Int64
end
enum_fields(::Type{spg_dense_info}) = (; type=spg_type, order=spg_order)

struct spg_factor_options
    size::Csize_t
    unit_diagonal::Int32
    ordering::Int32
    shift::Float64
    relative_shift::Float64
    refinement_steps::Int32
    reserved::Int32
    permutation::Ptr{Int64}
    schur_rows::Ptr{Int64}
    schur_size::Int64
    regularisation::Ptr{Cvoid}
    progress::Ptr{Cvoid}
    progress_user::Ptr{Cvoid}
    in_place::Int32
    single_precision::Int32
end
enum_fields(::Type{spg_factor_options}) = (; ordering=spg_ordering)

struct spg_factor_info
    kind::Int32
    value_type::Int32
    rows::Int64
    nnz::Int64
    levels::Int64
    flops::Float64
    bytes::Int64
    work_bytes::Int64
    perturbed::Int64
    positive::Int64
    negative::Int64
    ordering::Int32
    refinement_steps::Int32
end
enum_fields(::Type{spg_factor_info}) = (; kind=spg_factor_kind, value_type=spg_type, ordering=spg_ordering)

struct spg_distributed_info
    value_type::Int32
    neighbours::Int32
    rows::Int64
    cols::Int64
    nnz::Int64
    first_row::Int64
    own_rows::Int64
    first_col::Int64
    own_cols::Int64
    ghosts::Int64
end
enum_fields(::Type{spg_distributed_info}) = (; value_type=spg_type)

struct spg_functions_options
    size::Csize_t
    variable_count::Int64
    base::Int32
    reserved::Int32
    variable_names::Ptr{Cstring}
    parameter_names::Ptr{Cstring}
    parameter_count::Int64
    compile_threshold::Int64
    compile_budget::Int64
    syntax::Int32
    reserved2::Int32
end
enum_fields(::Type{spg_functions_options}) = (; syntax=spg_syntax)

struct spg_functions_info
    type::Int32
    reserved::Int32
    count::Int64
    variable_count::Int64
    parameter_count::Int64
    shapes::Int64
    compiled_shapes::Int64
end
enum_fields(::Type{spg_functions_info}) = (; type=spg_type)

struct spg_train_options
    size::Csize_t
    loss::Int32
    file_base::Int32
    cost::Float64
    bias::Float64
    tolerance::Float64
    max_epochs::Int64
    seed::UInt64
    weight_count::Int64
    weighted_labels::Ptr{Float64}
    class_weights::Ptr{Float64}
    warm_start::Ptr{Cvoid}
    progress::Ptr{Cvoid}
    progress_user::Ptr{Cvoid}
    solver::Int32
    free_bias::Int32
    l1_ratio::Float64
    epsilon::Float64
    sample_weights::Ptr{Cvoid}
end
enum_fields(::Type{spg_train_options}) = (; loss=spg_loss, solver=spg_train_solver)

struct spg_train_report
    status::Int32
    reserved::Int32
    primal::Float64
    dual::Float64
    gap::Float64
    epochs::Int64
    batch::Int64
    solver::Int32
    reserved2::Int32
end
enum_fields(::Type{spg_train_report}) = (; status=spg_status, solver=spg_train_solver)

struct spg_model_info
    loss::Int32
    value_type::Int32
    features::Int64
    classes::Int64
    classifiers::Int64
    bias::Float64
    file_base::Int32
    reserved::Int32
end
enum_fields(::Type{spg_model_info}) = (; loss=spg_loss, value_type=spg_type)

struct spg_libsvm_options
    size::Csize_t
    value_type::Int32
    index_type::Int32
    base::Int32
    reserved::Int32
    features::Int64
end
enum_fields(::Type{spg_libsvm_options}) = (; value_type=spg_type, index_type=spg_type)

struct spg_libsvm_info
    base::Int32
    reserved::Int32
    dropped::Int64
end
enum_fields(::Type{spg_libsvm_info}) = (; )

struct spg_map_operand
    name::Cstring
    kind::Int64
    vector::Ptr{Cvoid}
    scalar::spg_scalar
end
enum_fields(::Type{spg_map_operand}) = (; )

struct spg_market_info
    is_array::Int32
    field::Int32
    symmetry::Int32
    reserved::Int32
    rows::Int64
    cols::Int64
    entries::Int64
end
enum_fields(::Type{spg_market_info}) = (; field=spg_field, symmetry=spg_symmetry)

struct spg_tune_options
    size::Csize_t
    layout::Cstring
    op::Int32
    reserved::Int32
    products::Int64
    timed::Int32
    reserved2::Int32
end
enum_fields(::Type{spg_tune_options}) = (; op=spg_op)

struct spg_tune_info
    layout::NTuple{64,UInt8}
    extra_bytes::Int64
    tuned::Int32
    stale::Int32
    distinct_values::Int32
    one_triangle::Int32
end
enum_fields(::Type{spg_tune_info}) = (; )

struct spg_cuda_view_parts
    pointers::NTuple{8,Ptr{Cvoid}}
    numbers::NTuple{8,Int64}
    report::Ptr{Cvoid}
end
enum_fields(::Type{spg_cuda_view_parts}) = (; )

spg_version() = @ccall LIBRARY.spg_version()::Cstring
spg_status_name(status) = @ccall LIBRARY.spg_status_name(status::Int32)::Cstring
spg_last_error() = @ccall LIBRARY.spg_last_error()::Cstring
spg_type_size(type) = @ccall LIBRARY.spg_type_size(type::Int32)::Int64
spg_type_name(type) = @ccall LIBRARY.spg_type_name(type::Int32)::Cstring
spg_scalar_real(value) = @ccall LIBRARY.spg_scalar_real(value::Float64)::spg_scalar
spg_scalar_complex(real, imag) = @ccall LIBRARY.spg_scalar_complex(real::Float64, imag::Float64)::spg_scalar
spg_scalar_device(buffer, index) = @ccall LIBRARY.spg_scalar_device(buffer::Ptr{Cvoid}, index::Int64)::spg_scalar
spg_spmm(op, alpha, A, B, beta, C) = @ccall LIBRARY.spg_spmm(op::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, B::Ptr{Cvoid}, beta::spg_scalar, C::Ptr{Cvoid})::Int32
spg_sddmm(op_a, op_b, alpha, A, B, beta, C) = @ccall LIBRARY.spg_sddmm(op_a::Int32, op_b::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, B::Ptr{Cvoid}, beta::spg_scalar, C::Ptr{Cvoid})::Int32
spg_spgemm(op_a, op_b, alpha, A, B, C) = @ccall LIBRARY.spg_spgemm(op_a::Int32, op_b::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, B::Ptr{Cvoid}, C::Ptr{Ptr{Cvoid}})::Int32
spg_spgemm_symbolic(op_a, op_b, A, B, C) = @ccall LIBRARY.spg_spgemm_symbolic(op_a::Int32, op_b::Int32, A::Ptr{Cvoid}, B::Ptr{Cvoid}, C::Ptr{Ptr{Cvoid}})::Int32
spg_spgemm_numeric(op_a, op_b, alpha, A, B, C) = @ccall LIBRARY.spg_spgemm_numeric(op_a::Int32, op_b::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, B::Ptr{Cvoid}, C::Ptr{Cvoid})::Int32
spg_matrix_add(op_a, op_b, alpha, A, beta, B, C) = @ccall LIBRARY.spg_matrix_add(op_a::Int32, op_b::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, beta::spg_scalar, B::Ptr{Cvoid}, C::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_add_symbolic(op_a, op_b, A, B, C) = @ccall LIBRARY.spg_matrix_add_symbolic(op_a::Int32, op_b::Int32, A::Ptr{Cvoid}, B::Ptr{Cvoid}, C::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_add_numeric(op_a, op_b, alpha, A, beta, B, C) = @ccall LIBRARY.spg_matrix_add_numeric(op_a::Int32, op_b::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, beta::spg_scalar, B::Ptr{Cvoid}, C::Ptr{Cvoid})::Int32
spg_operator_from_matrix(A, result) = @ccall LIBRARY.spg_operator_from_matrix(A::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_operator_from_callback(context, value_type, rows, cols, apply, release, user, result) = @ccall LIBRARY.spg_operator_from_callback(context::Ptr{Cvoid}, value_type::Int32, rows::Int64, cols::Int64, apply::Ptr{Cvoid}, release::Ptr{Cvoid}, user::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_operator_jacobi(A, result) = @ccall LIBRARY.spg_operator_jacobi(A::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_operator_block_jacobi(A, block_size, result) = @ccall LIBRARY.spg_operator_block_jacobi(A::Ptr{Cvoid}, block_size::Int32, result::Ptr{Ptr{Cvoid}})::Int32
spg_chebyshev_options_init(options, size) = @ccall LIBRARY.spg_chebyshev_options_init(options::Ptr{spg_chebyshev_options}, size::Csize_t)::Int32
spg_operator_chebyshev(A, inner, options, result) = @ccall LIBRARY.spg_operator_chebyshev(A::Ptr{Cvoid}, inner::Ptr{Cvoid}, options::Ptr{spg_chebyshev_options}, result::Ptr{Ptr{Cvoid}})::Int32
spg_operator_apply(A, op, x, y) = @ccall LIBRARY.spg_operator_apply(A::Ptr{Cvoid}, op::Int32, x::Ptr{Cvoid}, y::Ptr{Cvoid})::Int32
spg_operator_retain(A) = @ccall LIBRARY.spg_operator_retain(A::Ptr{Cvoid})::Int32
spg_operator_destroy(A) = @ccall LIBRARY.spg_operator_destroy(A::Ptr{Cvoid})::Int32
spg_method_name(method) = @ccall LIBRARY.spg_method_name(method::Int32)::Cstring
spg_precond_name(precond) = @ccall LIBRARY.spg_precond_name(precond::Int32)::Cstring
spg_solve_options_init(options, size) = @ccall LIBRARY.spg_solve_options_init(options::Ptr{spg_solve_options}, size::Csize_t)::Int32
spg_solver_create(A, preconditioner, options, solver) = @ccall LIBRARY.spg_solver_create(A::Ptr{Cvoid}, preconditioner::Ptr{Cvoid}, options::Ptr{spg_solve_options}, solver::Ptr{Ptr{Cvoid}})::Int32
spg_solver_solve(solver, b, x, report, size) = @ccall LIBRARY.spg_solver_solve(solver::Ptr{Cvoid}, b::Ptr{Cvoid}, x::Ptr{Cvoid}, report::Ptr{spg_solve_report}, size::Csize_t)::Int32
spg_solver_destroy(solver) = @ccall LIBRARY.spg_solver_destroy(solver::Ptr{Cvoid})::Int32
spg_solve(A, b, x, options, report, size) = @ccall LIBRARY.spg_solve(A::Ptr{Cvoid}, b::Ptr{Cvoid}, x::Ptr{Cvoid}, options::Ptr{spg_solve_options}, report::Ptr{spg_solve_report}, size::Csize_t)::Int32
spg_amg_options_init(options, size) = @ccall LIBRARY.spg_amg_options_init(options::Ptr{spg_amg_options}, size::Csize_t)::Int32
spg_operator_amg(A, options, result) = @ccall LIBRARY.spg_operator_amg(A::Ptr{Cvoid}, options::Ptr{spg_amg_options}, result::Ptr{Ptr{Cvoid}})::Int32
spg_amg_refresh(amg, A) = @ccall LIBRARY.spg_amg_refresh(amg::Ptr{Cvoid}, A::Ptr{Cvoid})::Int32
spg_amg_get_info(amg, info, size) = @ccall LIBRARY.spg_amg_get_info(amg::Ptr{Cvoid}, info::Ptr{spg_amg_info}, size::Csize_t)::Int32
spg_amg_get_level(amg, level, info, size) = @ccall LIBRARY.spg_amg_get_level(amg::Ptr{Cvoid}, level::Int32, info::Ptr{spg_amg_level}, size::Csize_t)::Int32
spg_matrix_from_csr(context, value_type, index_type, base, rows, cols, nnz, row_starts, col_indices, values, matrix) = @ccall LIBRARY.spg_matrix_from_csr(context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, base::Int32, rows::Int64, cols::Int64, nnz::Int64, row_starts::Ptr{Cvoid}, col_indices::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_from_csc(context, value_type, index_type, base, rows, cols, nnz, col_starts, row_indices, values, matrix) = @ccall LIBRARY.spg_matrix_from_csc(context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, base::Int32, rows::Int64, cols::Int64, nnz::Int64, col_starts::Ptr{Cvoid}, row_indices::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_from_coo(context, value_type, index_type, base, rows, cols, nnz, row_indices, col_indices, values, matrix) = @ccall LIBRARY.spg_matrix_from_coo(context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, base::Int32, rows::Int64, cols::Int64, nnz::Int64, row_indices::Ptr{Cvoid}, col_indices::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_to_csr(matrix, index_type, base, row_starts, col_indices, values) = @ccall LIBRARY.spg_matrix_to_csr(matrix::Ptr{Cvoid}, index_type::Int32, base::Int32, row_starts::Ptr{Cvoid}, col_indices::Ptr{Cvoid}, values::Ptr{Cvoid})::Int32
spg_matrix_to_csc(matrix, index_type, base, col_starts, row_indices, values) = @ccall LIBRARY.spg_matrix_to_csc(matrix::Ptr{Cvoid}, index_type::Int32, base::Int32, col_starts::Ptr{Cvoid}, row_indices::Ptr{Cvoid}, values::Ptr{Cvoid})::Int32
spg_matrix_to_coo(matrix, index_type, base, row_indices, col_indices, values) = @ccall LIBRARY.spg_matrix_to_coo(matrix::Ptr{Cvoid}, index_type::Int32, base::Int32, row_indices::Ptr{Cvoid}, col_indices::Ptr{Cvoid}, values::Ptr{Cvoid})::Int32
spg_matrix_borrow(format, base, rows, cols, starts, indices, values, flags, matrix) = @ccall LIBRARY.spg_matrix_borrow(format::Int32, base::Int32, rows::Int64, cols::Int64, starts::Ptr{Cvoid}, indices::Ptr{Cvoid}, values::Ptr{Cvoid}, flags::UInt32, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_with_values(like, values, matrix) = @ccall LIBRARY.spg_matrix_with_values(like::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_transpose_view(matrix, transpose) = @ccall LIBRARY.spg_matrix_transpose_view(matrix::Ptr{Cvoid}, transpose::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_get_buffers(matrix, starts, indices, values) = @ccall LIBRARY.spg_matrix_get_buffers(matrix::Ptr{Cvoid}, starts::Ptr{Ptr{Cvoid}}, indices::Ptr{Ptr{Cvoid}}, values::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_get_info(matrix, info, size) = @ccall LIBRARY.spg_matrix_get_info(matrix::Ptr{Cvoid}, info::Ptr{spg_matrix_info}, size::Csize_t)::Int32
spg_matrix_retain(matrix) = @ccall LIBRARY.spg_matrix_retain(matrix::Ptr{Cvoid})::Int32
spg_matrix_destroy(matrix) = @ccall LIBRARY.spg_matrix_destroy(matrix::Ptr{Cvoid})::Int32
spg_sparse_vector_create(context, value_type, index_type, base, length, nnz, indices, values, vector) = @ccall LIBRARY.spg_sparse_vector_create(context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, base::Int32, length::Int64, nnz::Int64, indices::Ptr{Cvoid}, values::Ptr{Cvoid}, vector::Ptr{Ptr{Cvoid}})::Int32
spg_sparse_vector_borrow(base, length, indices, values, flags, vector) = @ccall LIBRARY.spg_sparse_vector_borrow(base::Int32, length::Int64, indices::Ptr{Cvoid}, values::Ptr{Cvoid}, flags::UInt32, vector::Ptr{Ptr{Cvoid}})::Int32
spg_sparse_vector_get_buffers(vector, indices, values) = @ccall LIBRARY.spg_sparse_vector_get_buffers(vector::Ptr{Cvoid}, indices::Ptr{Ptr{Cvoid}}, values::Ptr{Ptr{Cvoid}})::Int32
spg_sparse_vector_get_info(vector, info, size) = @ccall LIBRARY.spg_sparse_vector_get_info(vector::Ptr{Cvoid}, info::Ptr{spg_sparse_vector_info}, size::Csize_t)::Int32
spg_sparse_vector_retain(vector) = @ccall LIBRARY.spg_sparse_vector_retain(vector::Ptr{Cvoid})::Int32
spg_sparse_vector_destroy(vector) = @ccall LIBRARY.spg_sparse_vector_destroy(vector::Ptr{Cvoid})::Int32
spg_sparse_vector_gather(y, x) = @ccall LIBRARY.spg_sparse_vector_gather(y::Ptr{Cvoid}, x::Ptr{Cvoid})::Int32
spg_sparse_vector_scatter(x, y) = @ccall LIBRARY.spg_sparse_vector_scatter(x::Ptr{Cvoid}, y::Ptr{Cvoid})::Int32
spg_sparse_vector_axpy(alpha, x, y) = @ccall LIBRARY.spg_sparse_vector_axpy(alpha::spg_scalar, x::Ptr{Cvoid}, y::Ptr{Cvoid})::Int32
spg_sparse_vector_dot(op, x, y, result) = @ccall LIBRARY.spg_sparse_vector_dot(op::Int32, x::Ptr{Cvoid}, y::Ptr{Cvoid}, result::Ptr{spg_scalar})::Int32
spg_sparse_vector_dot_to_device(op, x, y, result, index) = @ccall LIBRARY.spg_sparse_vector_dot_to_device(op::Int32, x::Ptr{Cvoid}, y::Ptr{Cvoid}, result::Ptr{Cvoid}, index::Int64)::Int32
spg_program_create(context, value_type, index_type, program) = @ccall LIBRARY.spg_program_create(context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, program::Ptr{Ptr{Cvoid}})::Int32
spg_program_add_source(program, name, text) = @ccall LIBRARY.spg_program_add_source(program::Ptr{Cvoid}, name::Cstring, text::Cstring)::Int32
spg_program_add_include(program, name, text) = @ccall LIBRARY.spg_program_add_include(program::Ptr{Cvoid}, name::Cstring, text::Cstring)::Int32
spg_program_add_dispatcher(program, signature, stages, stage_count) = @ccall LIBRARY.spg_program_add_dispatcher(program::Ptr{Cvoid}, signature::Cstring, stages::Ptr{Cstring}, stage_count::Int32)::Int32
spg_program_set_checked(program, checked) = @ccall LIBRARY.spg_program_set_checked(program::Ptr{Cvoid}, checked::Int32)::Int32
spg_program_define_integer(program, name, value) = @ccall LIBRARY.spg_program_define_integer(program::Ptr{Cvoid}, name::Cstring, value::Int64)::Int32
spg_program_define_real(program, name, value) = @ccall LIBRARY.spg_program_define_real(program::Ptr{Cvoid}, name::Cstring, value::Float64)::Int32
spg_program_define_text(program, name, text) = @ccall LIBRARY.spg_program_define_text(program::Ptr{Cvoid}, name::Cstring, text::Cstring)::Int32
spg_program_retain(program) = @ccall LIBRARY.spg_program_retain(program::Ptr{Cvoid})::Int32
spg_program_destroy(program) = @ccall LIBRARY.spg_program_destroy(program::Ptr{Cvoid})::Int32
spg_in_matrix(matrix) = @ccall LIBRARY.spg_in_matrix(matrix::Ptr{Cvoid})::spg_arg
spg_inout_matrix(matrix) = @ccall LIBRARY.spg_inout_matrix(matrix::Ptr{Cvoid})::spg_arg
spg_in_vector(vector) = @ccall LIBRARY.spg_in_vector(vector::Ptr{Cvoid})::spg_arg
spg_inout_vector(vector) = @ccall LIBRARY.spg_inout_vector(vector::Ptr{Cvoid})::spg_arg
spg_in_dense(dense) = @ccall LIBRARY.spg_in_dense(dense::Ptr{Cvoid})::spg_arg
spg_inout_dense(dense) = @ccall LIBRARY.spg_inout_dense(dense::Ptr{Cvoid})::spg_arg
spg_in_buffer(buffer) = @ccall LIBRARY.spg_in_buffer(buffer::Ptr{Cvoid})::spg_arg
spg_inout_buffer(buffer) = @ccall LIBRARY.spg_inout_buffer(buffer::Ptr{Cvoid})::spg_arg
spg_arg_value(value) = @ccall LIBRARY.spg_arg_value(value::spg_scalar)::spg_arg
spg_arg_real(value) = @ccall LIBRARY.spg_arg_real(value::Float64)::spg_arg
spg_arg_index(value) = @ccall LIBRARY.spg_arg_index(value::Int64)::spg_arg
spg_arg_i32(value) = @ccall LIBRARY.spg_arg_i32(value::Int32)::spg_arg
spg_arg_i64(value) = @ccall LIBRARY.spg_arg_i64(value::Int64)::spg_arg
spg_arg_u32(value) = @ccall LIBRARY.spg_arg_u32(value::UInt32)::spg_arg
spg_arg_u64(value) = @ccall LIBRARY.spg_arg_u64(value::UInt64)::spg_arg
spg_arg_f32(value) = @ccall LIBRARY.spg_arg_f32(value::Float32)::spg_arg
spg_arg_f64(value) = @ccall LIBRARY.spg_arg_f64(value::Float64)::spg_arg
spg_arg_team() = @ccall LIBRARY.spg_arg_team()::spg_arg
spg_arg_report() = @ccall LIBRARY.spg_arg_report()::spg_arg
spg_in_sparse_vector(vector) = @ccall LIBRARY.spg_in_sparse_vector(vector::Ptr{Cvoid})::spg_arg
spg_inout_sparse_vector(vector) = @ccall LIBRARY.spg_inout_sparse_vector(vector::Ptr{Cvoid})::spg_arg
spg_arg_struct(type_name, size, data) = @ccall LIBRARY.spg_arg_struct(type_name::Cstring, size::Csize_t, data::Ptr{Cvoid})::spg_arg
spg_in_structs(type_name, size, buffer) = @ccall LIBRARY.spg_in_structs(type_name::Cstring, size::Csize_t, buffer::Ptr{Cvoid})::spg_arg
spg_inout_structs(type_name, size, buffer) = @ccall LIBRARY.spg_inout_structs(type_name::Cstring, size::Csize_t, buffer::Ptr{Cvoid})::spg_arg
spg_arg_local(type, count) = @ccall LIBRARY.spg_arg_local(type::Int32, count::Int64)::spg_arg
spg_launch_options_init(options, size) = @ccall LIBRARY.spg_launch_options_init(options::Ptr{spg_launch_options}, size::Csize_t)::Int32
spg_launch(program, function_, count, args, arg_count, options) = @ccall LIBRARY.spg_launch(program::Ptr{Cvoid}, function_::Cstring, count::Int64, args::Ptr{spg_arg}, arg_count::Int32, options::Ptr{spg_launch_options})::Int32
spg_launch_groups(program, function_, groups, args, arg_count, options) = @ccall LIBRARY.spg_launch_groups(program::Ptr{Cvoid}, function_::Cstring, groups::Int64, args::Ptr{spg_arg}, arg_count::Int32, options::Ptr{spg_launch_options})::Int32
spg_program_get_kernel_info(program, function_, args, arg_count, options, info, size) = @ccall LIBRARY.spg_program_get_kernel_info(program::Ptr{Cvoid}, function_::Cstring, args::Ptr{spg_arg}, arg_count::Int32, options::Ptr{spg_launch_options}, info::Ptr{spg_kernel_info}, size::Csize_t)::Int32
spg_program_get_log(program, function_, args, arg_count, options, log, size) = @ccall LIBRARY.spg_program_get_log(program::Ptr{Cvoid}, function_::Cstring, args::Ptr{spg_arg}, arg_count::Int32, options::Ptr{spg_launch_options}, log::Ptr{UInt8}, size::Csize_t)::Int32
spg_program_tune(program, function_, args, arg_count, variants, variant_count, best) = @ccall LIBRARY.spg_program_tune(program::Ptr{Cvoid}, function_::Cstring, args::Ptr{spg_arg}, arg_count::Int32, variants::Ptr{spg_variant}, variant_count::Int32, best::Ptr{Int32})::Int32
spg_matrix_assemble(format, base, rows, cols, row_indices, col_indices, values, matrix, assembly) = @ccall LIBRARY.spg_matrix_assemble(format::Int32, base::Int32, rows::Int64, cols::Int64, row_indices::Ptr{Cvoid}, col_indices::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}}, assembly::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_reassemble(assembly, values, matrix) = @ccall LIBRARY.spg_matrix_reassemble(assembly::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Cvoid})::Int32
spg_assembly_retain(assembly) = @ccall LIBRARY.spg_assembly_retain(assembly::Ptr{Cvoid})::Int32
spg_assembly_destroy(assembly) = @ccall LIBRARY.spg_assembly_destroy(assembly::Ptr{Cvoid})::Int32
spg_builder_create(context, value_type, index_type, rows, cols, capacity, builder) = @ccall LIBRARY.spg_builder_create(context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, rows::Int64, cols::Int64, capacity::Int64, builder::Ptr{Ptr{Cvoid}})::Int32
spg_builder_retain(builder) = @ccall LIBRARY.spg_builder_retain(builder::Ptr{Cvoid})::Int32
spg_builder_destroy(builder) = @ccall LIBRARY.spg_builder_destroy(builder::Ptr{Cvoid})::Int32
spg_inout_builder(builder) = @ccall LIBRARY.spg_inout_builder(builder::Ptr{Cvoid})::spg_arg
spg_builder_get_info(builder, info, size) = @ccall LIBRARY.spg_builder_get_info(builder::Ptr{Cvoid}, info::Ptr{spg_builder_info}, size::Csize_t)::Int32
spg_builder_reset(builder, capacity) = @ccall LIBRARY.spg_builder_reset(builder::Ptr{Cvoid}, capacity::Int64)::Int32
spg_builder_finish(builder, format, matrix) = @ccall LIBRARY.spg_builder_finish(builder::Ptr{Cvoid}, format::Int32, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_builder_finish_into(builder, matrix) = @ccall LIBRARY.spg_builder_finish_into(builder::Ptr{Cvoid}, matrix::Ptr{Cvoid})::Int32
spg_batch_options_init(options, size) = @ccall LIBRARY.spg_batch_options_init(options::Ptr{spg_batch_options}, size::Csize_t)::Int32
spg_batch_create(A, options, batch) = @ccall LIBRARY.spg_batch_create(A::Ptr{Cvoid}, options::Ptr{spg_batch_options}, batch::Ptr{Ptr{Cvoid}})::Int32
spg_batch_solve(batch, values, B, X, reports, size) = @ccall LIBRARY.spg_batch_solve(batch::Ptr{Cvoid}, values::Ptr{Cvoid}, B::Ptr{Cvoid}, X::Ptr{Cvoid}, reports::Ptr{spg_batch_report}, size::Csize_t)::Int32
spg_in_batch(batch) = @ccall LIBRARY.spg_in_batch(batch::Ptr{Cvoid})::spg_arg
spg_batch_get_info(batch, info, size) = @ccall LIBRARY.spg_batch_get_info(batch::Ptr{Cvoid}, info::Ptr{spg_batch_info}, size::Csize_t)::Int32
spg_batch_retain(batch) = @ccall LIBRARY.spg_batch_retain(batch::Ptr{Cvoid})::Int32
spg_batch_destroy(batch) = @ccall LIBRARY.spg_batch_destroy(batch::Ptr{Cvoid})::Int32
spg_block_matrix(row, col, op, alpha, A) = @ccall LIBRARY.spg_block_matrix(row::Int64, col::Int64, op::Int32, alpha::spg_scalar, A::Ptr{Cvoid})::spg_block
spg_block_diagonal(row, col, alpha, d) = @ccall LIBRARY.spg_block_diagonal(row::Int64, col::Int64, alpha::spg_scalar, d::Ptr{Cvoid})::spg_block
spg_block_identity(row, col, alpha, order) = @ccall LIBRARY.spg_block_identity(row::Int64, col::Int64, alpha::spg_scalar, order::Int64)::spg_block
spg_matrix_from_blocks(context, value_type, index_type, format, rows, cols, blocks, block_count, C) = @ccall LIBRARY.spg_matrix_from_blocks(context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, format::Int32, rows::Int64, cols::Int64, blocks::Ptr{spg_block}, block_count::Int32, C::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_from_blocks_numeric(blocks, block_count, C) = @ccall LIBRARY.spg_matrix_from_blocks_numeric(blocks::Ptr{spg_block}, block_count::Int32, C::Ptr{Cvoid})::Int32
spg_comm_get_info(comm, info, size) = @ccall LIBRARY.spg_comm_get_info(comm::Ptr{Cvoid}, info::Ptr{spg_comm_info}, size::Csize_t)::Int32
spg_comm_get_context(comm, context) = @ccall LIBRARY.spg_comm_get_context(comm::Ptr{Cvoid}, context::Ptr{Ptr{Cvoid}})::Int32
spg_comm_agree(comm, status, message) = @ccall LIBRARY.spg_comm_agree(comm::Ptr{Cvoid}, status::Int32, message::Cstring)::Int32
spg_comm_dot(comm, op, x, y, result) = @ccall LIBRARY.spg_comm_dot(comm::Ptr{Cvoid}, op::Int32, x::Ptr{Cvoid}, y::Ptr{Cvoid}, result::Ptr{spg_scalar})::Int32
spg_comm_nrm2(comm, x, result) = @ccall LIBRARY.spg_comm_nrm2(comm::Ptr{Cvoid}, x::Ptr{Cvoid}, result::Ptr{Float64})::Int32
spg_comm_retain(comm) = @ccall LIBRARY.spg_comm_retain(comm::Ptr{Cvoid})::Int32
spg_comm_destroy(comm) = @ccall LIBRARY.spg_comm_destroy(comm::Ptr{Cvoid})::Int32
spg_comm_create(transport, context, comm) = @ccall LIBRARY.spg_comm_create(transport::Ptr{spg_transport}, context::Ptr{Cvoid}, comm::Ptr{Ptr{Cvoid}})::Int32
spg_device_count(count) = @ccall LIBRARY.spg_device_count(count::Ptr{Int32})::Int32
spg_device_get_info(index, info, size) = @ccall LIBRARY.spg_device_get_info(index::Int32, info::Ptr{spg_device_info}, size::Csize_t)::Int32
spg_device_find(device, info, size) = @ccall LIBRARY.spg_device_find(device::Cstring, info::Ptr{spg_device_info}, size::Csize_t)::Int32
spg_context_options_init(options, size) = @ccall LIBRARY.spg_context_options_init(options::Ptr{spg_context_options}, size::Csize_t)::Int32
spg_context_create(device, options, context) = @ccall LIBRARY.spg_context_create(device::Cstring, options::Ptr{spg_context_options}, context::Ptr{Ptr{Cvoid}})::Int32
spg_context_retain(context) = @ccall LIBRARY.spg_context_retain(context::Ptr{Cvoid})::Int32
spg_context_destroy(context) = @ccall LIBRARY.spg_context_destroy(context::Ptr{Cvoid})::Int32
spg_context_get_device(context, info, size) = @ccall LIBRARY.spg_context_get_device(context::Ptr{Cvoid}, info::Ptr{spg_device_info}, size::Csize_t)::Int32
spg_context_get_info(context, info, size) = @ccall LIBRARY.spg_context_get_info(context::Ptr{Cvoid}, info::Ptr{spg_context_info}, size::Csize_t)::Int32
spg_context_get_error(context, message, size) = @ccall LIBRARY.spg_context_get_error(context::Ptr{Cvoid}, message::Ptr{UInt8}, size::Csize_t)::Int32
spg_context_flush(context) = @ccall LIBRARY.spg_context_flush(context::Ptr{Cvoid})::Int32
spg_context_finish(context) = @ccall LIBRARY.spg_context_finish(context::Ptr{Cvoid})::Int32
spg_context_trim(context) = @ccall LIBRARY.spg_context_trim(context::Ptr{Cvoid})::Int32
spg_timer_create(context, timer) = @ccall LIBRARY.spg_timer_create(context::Ptr{Cvoid}, timer::Ptr{Ptr{Cvoid}})::Int32
spg_timer_start(timer) = @ccall LIBRARY.spg_timer_start(timer::Ptr{Cvoid})::Int32
spg_timer_stop(timer, seconds) = @ccall LIBRARY.spg_timer_stop(timer::Ptr{Cvoid}, seconds::Ptr{Float64})::Int32
spg_timer_destroy(timer) = @ccall LIBRARY.spg_timer_destroy(timer::Ptr{Cvoid})::Int32
spg_buffer_create(context, type, count, host, buffer) = @ccall LIBRARY.spg_buffer_create(context::Ptr{Cvoid}, type::Int32, count::Int64, host::Ptr{Cvoid}, buffer::Ptr{Ptr{Cvoid}})::Int32
spg_buffer_slice(buffer, offset, count, slice) = @ccall LIBRARY.spg_buffer_slice(buffer::Ptr{Cvoid}, offset::Int64, count::Int64, slice::Ptr{Ptr{Cvoid}})::Int32
spg_buffer_retain(buffer) = @ccall LIBRARY.spg_buffer_retain(buffer::Ptr{Cvoid})::Int32
spg_buffer_destroy(buffer) = @ccall LIBRARY.spg_buffer_destroy(buffer::Ptr{Cvoid})::Int32
spg_buffer_get_info(buffer, info, size) = @ccall LIBRARY.spg_buffer_get_info(buffer::Ptr{Cvoid}, info::Ptr{spg_buffer_info}, size::Csize_t)::Int32
spg_buffer_upload(buffer, offset, count, host) = @ccall LIBRARY.spg_buffer_upload(buffer::Ptr{Cvoid}, offset::Int64, count::Int64, host::Ptr{Cvoid})::Int32
spg_buffer_download(buffer, offset, count, host) = @ccall LIBRARY.spg_buffer_download(buffer::Ptr{Cvoid}, offset::Int64, count::Int64, host::Ptr{Cvoid})::Int32
spg_buffer_copy(from, to) = @ccall LIBRARY.spg_buffer_copy(from::Ptr{Cvoid}, to::Ptr{Cvoid})::Int32
spg_buffer_zero(buffer) = @ccall LIBRARY.spg_buffer_zero(buffer::Ptr{Cvoid})::Int32
spg_buffer_mark_written(buffer) = @ccall LIBRARY.spg_buffer_mark_written(buffer::Ptr{Cvoid})::Int32
spg_dense_create(context, type, rows, cols, order, host, dense) = @ccall LIBRARY.spg_dense_create(context::Ptr{Cvoid}, type::Int32, rows::Int64, cols::Int64, order::Int32, host::Ptr{Cvoid}, dense::Ptr{Ptr{Cvoid}})::Int32
spg_dense_allocate(context, type, rows, cols, order, dense) = @ccall LIBRARY.spg_dense_allocate(context::Ptr{Cvoid}, type::Int32, rows::Int64, cols::Int64, order::Int32, dense::Ptr{Ptr{Cvoid}})::Int32
spg_vector_create(context, type, length, host, vector) = @ccall LIBRARY.spg_vector_create(context::Ptr{Cvoid}, type::Int32, length::Int64, host::Ptr{Cvoid}, vector::Ptr{Ptr{Cvoid}})::Int32
spg_dense_from_buffer(buffer, offset, rows, cols, order, ld, dense) = @ccall LIBRARY.spg_dense_from_buffer(buffer::Ptr{Cvoid}, offset::Int64, rows::Int64, cols::Int64, order::Int32, ld::Int64, dense::Ptr{Ptr{Cvoid}})::Int32
spg_vector_from_buffer(buffer, offset, length, vector) = @ccall LIBRARY.spg_vector_from_buffer(buffer::Ptr{Cvoid}, offset::Int64, length::Int64, vector::Ptr{Ptr{Cvoid}})::Int32
spg_dense_block(dense, row, col, rows, cols, block) = @ccall LIBRARY.spg_dense_block(dense::Ptr{Cvoid}, row::Int64, col::Int64, rows::Int64, cols::Int64, block::Ptr{Ptr{Cvoid}})::Int32
spg_dense_retain(dense) = @ccall LIBRARY.spg_dense_retain(dense::Ptr{Cvoid})::Int32
spg_dense_destroy(dense) = @ccall LIBRARY.spg_dense_destroy(dense::Ptr{Cvoid})::Int32
spg_vector_destroy(vector) = @ccall LIBRARY.spg_vector_destroy(vector::Ptr{Cvoid})::Int32
spg_dense_get_info(dense, info, size) = @ccall LIBRARY.spg_dense_get_info(dense::Ptr{Cvoid}, info::Ptr{spg_dense_info}, size::Csize_t)::Int32
spg_dense_get_buffer(dense, buffer) = @ccall LIBRARY.spg_dense_get_buffer(dense::Ptr{Cvoid}, buffer::Ptr{Ptr{Cvoid}})::Int32
spg_dense_upload(dense, host) = @ccall LIBRARY.spg_dense_upload(dense::Ptr{Cvoid}, host::Ptr{Cvoid})::Int32
spg_dense_download(dense, host) = @ccall LIBRARY.spg_dense_download(dense::Ptr{Cvoid}, host::Ptr{Cvoid})::Int32
spg_fill(value, y) = @ccall LIBRARY.spg_fill(value::spg_scalar, y::Ptr{Cvoid})::Int32
spg_copy(x, y) = @ccall LIBRARY.spg_copy(x::Ptr{Cvoid}, y::Ptr{Cvoid})::Int32
spg_scal(alpha, y) = @ccall LIBRARY.spg_scal(alpha::spg_scalar, y::Ptr{Cvoid})::Int32
spg_axpy(alpha, x, y) = @ccall LIBRARY.spg_axpy(alpha::spg_scalar, x::Ptr{Cvoid}, y::Ptr{Cvoid})::Int32
spg_dot(op, x, y, result) = @ccall LIBRARY.spg_dot(op::Int32, x::Ptr{Cvoid}, y::Ptr{Cvoid}, result::Ptr{spg_scalar})::Int32
spg_nrm2(x, result) = @ccall LIBRARY.spg_nrm2(x::Ptr{Cvoid}, result::Ptr{Float64})::Int32
spg_dot_to_device(op, x, y, result, index) = @ccall LIBRARY.spg_dot_to_device(op::Int32, x::Ptr{Cvoid}, y::Ptr{Cvoid}, result::Ptr{Cvoid}, index::Int64)::Int32
spg_nrm2_to_device(x, result, index) = @ccall LIBRARY.spg_nrm2_to_device(x::Ptr{Cvoid}, result::Ptr{Cvoid}, index::Int64)::Int32
spg_gemv(op, alpha, A, x, beta, y) = @ccall LIBRARY.spg_gemv(op::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, x::Ptr{Cvoid}, beta::spg_scalar, y::Ptr{Cvoid})::Int32
spg_gemm(op_a, op_b, alpha, A, B, beta, C) = @ccall LIBRARY.spg_gemm(op_a::Int32, op_b::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, B::Ptr{Cvoid}, beta::spg_scalar, C::Ptr{Cvoid})::Int32
spg_matrix_transpose(op, A, result) = @ccall LIBRARY.spg_matrix_transpose(op::Int32, A::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_convert(A, format, value_type, index_type, result) = @ccall LIBRARY.spg_matrix_convert(A::Ptr{Cvoid}, format::Int32, value_type::Int32, index_type::Int32, result::Ptr{Ptr{Cvoid}})::Int32
spg_buffer_convert(buffer, value_type, result) = @ccall LIBRARY.spg_buffer_convert(buffer::Ptr{Cvoid}, value_type::Int32, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_from_dense(dense, format, index_type, matrix) = @ccall LIBRARY.spg_matrix_from_dense(dense::Ptr{Cvoid}, format::Int32, index_type::Int32, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_to_dense(A, dense) = @ccall LIBRARY.spg_matrix_to_dense(A::Ptr{Cvoid}, dense::Ptr{Cvoid})::Int32
spg_matrix_export_coo(A, base, row_indices, col_indices, values) = @ccall LIBRARY.spg_matrix_export_coo(A::Ptr{Cvoid}, base::Int32, row_indices::Ptr{Ptr{Cvoid}}, col_indices::Ptr{Ptr{Cvoid}}, values::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_export_bsr(A, base, block_size, order, starts, indices, values) = @ccall LIBRARY.spg_matrix_export_bsr(A::Ptr{Cvoid}, base::Int32, block_size::Int32, order::Int32, starts::Ptr{Ptr{Cvoid}}, indices::Ptr{Ptr{Cvoid}}, values::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_import_bsr(base, rows, cols, block_size, order, starts, indices, values, matrix) = @ccall LIBRARY.spg_matrix_import_bsr(base::Int32, rows::Int64, cols::Int64, block_size::Int32, order::Int32, starts::Ptr{Cvoid}, indices::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_export_sell(A, base, slice_size, starts, indices, values) = @ccall LIBRARY.spg_matrix_export_sell(A::Ptr{Cvoid}, base::Int32, slice_size::Int32, starts::Ptr{Ptr{Cvoid}}, indices::Ptr{Ptr{Cvoid}}, values::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_import_sell(base, rows, cols, slice_size, starts, indices, values, matrix) = @ccall LIBRARY.spg_matrix_import_sell(base::Int32, rows::Int64, cols::Int64, slice_size::Int32, starts::Ptr{Cvoid}, indices::Ptr{Cvoid}, values::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_factor_options_init(options, size) = @ccall LIBRARY.spg_factor_options_init(options::Ptr{spg_factor_options}, size::Csize_t)::Int32
spg_factor_create(A, kind, options, factor) = @ccall LIBRARY.spg_factor_create(A::Ptr{Cvoid}, kind::Int32, options::Ptr{spg_factor_options}, factor::Ptr{Ptr{Cvoid}})::Int32
spg_factor_analyse(A, kind, options, factor) = @ccall LIBRARY.spg_factor_analyse(A::Ptr{Cvoid}, kind::Int32, options::Ptr{spg_factor_options}, factor::Ptr{Ptr{Cvoid}})::Int32
spg_factor_refactor(factor, A) = @ccall LIBRARY.spg_factor_refactor(factor::Ptr{Cvoid}, A::Ptr{Cvoid})::Int32
spg_factor_solve(factor, op, B, X) = @ccall LIBRARY.spg_factor_solve(factor::Ptr{Cvoid}, op::Int32, B::Ptr{Cvoid}, X::Ptr{Cvoid})::Int32
spg_operator_from_factor(factor, result) = @ccall LIBRARY.spg_operator_from_factor(factor::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_factor_export(factor, L, U, row_order, col_order) = @ccall LIBRARY.spg_factor_export(factor::Ptr{Cvoid}, L::Ptr{Ptr{Cvoid}}, U::Ptr{Ptr{Cvoid}}, row_order::Ptr{Int64}, col_order::Ptr{Int64})::Int32
spg_factor_get_log_determinant(factor, log_abs, sign) = @ccall LIBRARY.spg_factor_get_log_determinant(factor::Ptr{Cvoid}, log_abs::Ptr{Float64}, sign::Ptr{Float64})::Int32
spg_factor_get_schur(factor, S) = @ccall LIBRARY.spg_factor_get_schur(factor::Ptr{Cvoid}, S::Ptr{Cvoid})::Int32
spg_factor_get_info(factor, info, size) = @ccall LIBRARY.spg_factor_get_info(factor::Ptr{Cvoid}, info::Ptr{spg_factor_info}, size::Csize_t)::Int32
spg_factor_retain(factor) = @ccall LIBRARY.spg_factor_retain(factor::Ptr{Cvoid})::Int32
spg_factor_destroy(factor) = @ccall LIBRARY.spg_factor_destroy(factor::Ptr{Cvoid})::Int32
spg_distributed_from_csr(comm, value_type, base, own_rows, own_cols, nnz, row_starts, col_indices, values, A) = @ccall LIBRARY.spg_distributed_from_csr(comm::Ptr{Cvoid}, value_type::Int32, base::Int32, own_rows::Int64, own_cols::Int64, nnz::Int64, row_starts::Ptr{Int64}, col_indices::Ptr{Int64}, values::Ptr{Cvoid}, A::Ptr{Ptr{Cvoid}})::Int32
spg_distributed_from_matrix(comm, rows, own_cols, A) = @ccall LIBRARY.spg_distributed_from_matrix(comm::Ptr{Cvoid}, rows::Ptr{Cvoid}, own_cols::Int64, A::Ptr{Ptr{Cvoid}})::Int32
spg_distributed_get_info(A, info, size) = @ccall LIBRARY.spg_distributed_get_info(A::Ptr{Cvoid}, info::Ptr{spg_distributed_info}, size::Csize_t)::Int32
spg_distributed_get_blocks(A, local_, ghost) = @ccall LIBRARY.spg_distributed_get_blocks(A::Ptr{Cvoid}, local_::Ptr{Ptr{Cvoid}}, ghost::Ptr{Ptr{Cvoid}})::Int32
spg_distributed_get_ghost_columns(A, columns) = @ccall LIBRARY.spg_distributed_get_ghost_columns(A::Ptr{Cvoid}, columns::Ptr{Int64})::Int32
spg_distributed_exchange(A, x, ghosts) = @ccall LIBRARY.spg_distributed_exchange(A::Ptr{Cvoid}, x::Ptr{Cvoid}, ghosts::Ptr{Cvoid})::Int32
spg_distributed_retain(A) = @ccall LIBRARY.spg_distributed_retain(A::Ptr{Cvoid})::Int32
spg_distributed_destroy(A) = @ccall LIBRARY.spg_distributed_destroy(A::Ptr{Cvoid})::Int32
spg_distributed_operator(A, result) = @ccall LIBRARY.spg_distributed_operator(A::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_distributed_operator_from_callback(like, apply, release, user, result) = @ccall LIBRARY.spg_distributed_operator_from_callback(like::Ptr{Cvoid}, apply::Ptr{Cvoid}, release::Ptr{Cvoid}, user::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_distributed_block_jacobi(A, kind, options, result) = @ccall LIBRARY.spg_distributed_block_jacobi(A::Ptr{Cvoid}, kind::Int32, options::Ptr{spg_factor_options}, result::Ptr{Ptr{Cvoid}})::Int32
spg_distributed_amg(A, options, result) = @ccall LIBRARY.spg_distributed_amg(A::Ptr{Cvoid}, options::Ptr{spg_amg_options}, result::Ptr{Ptr{Cvoid}})::Int32
spg_functions_options_init(options, size) = @ccall LIBRARY.spg_functions_options_init(options::Ptr{spg_functions_options}, size::Csize_t)::Int32
spg_functions_from_strings(context, type, texts, count, options, functions) = @ccall LIBRARY.spg_functions_from_strings(context::Ptr{Cvoid}, type::Int32, texts::Ptr{Cstring}, count::Int64, options::Ptr{spg_functions_options}, functions::Ptr{Ptr{Cvoid}})::Int32
spg_functions_load(context, path, type, options, functions) = @ccall LIBRARY.spg_functions_load(context::Ptr{Cvoid}, path::Cstring, type::Int32, options::Ptr{spg_functions_options}, functions::Ptr{Ptr{Cvoid}})::Int32
spg_functions_get_info(functions, info, size) = @ccall LIBRARY.spg_functions_get_info(functions::Ptr{Cvoid}, info::Ptr{spg_functions_info}, size::Csize_t)::Int32
spg_functions_retain(functions) = @ccall LIBRARY.spg_functions_retain(functions::Ptr{Cvoid})::Int32
spg_functions_destroy(functions) = @ccall LIBRARY.spg_functions_destroy(functions::Ptr{Cvoid})::Int32
spg_functions_set_parameter(functions, name, value) = @ccall LIBRARY.spg_functions_set_parameter(functions::Ptr{Cvoid}, name::Cstring, value::Float64)::Int32
spg_functions_get_parameters(functions, values) = @ccall LIBRARY.spg_functions_get_parameters(functions::Ptr{Cvoid}, values::Ptr{Ptr{Cvoid}})::Int32
spg_functions_eval(functions, x, y) = @ccall LIBRARY.spg_functions_eval(functions::Ptr{Cvoid}, x::Ptr{Cvoid}, y::Ptr{Cvoid})::Int32
spg_functions_eval_list(functions, indices, x, y) = @ccall LIBRARY.spg_functions_eval_list(functions::Ptr{Cvoid}, indices::Ptr{Cvoid}, x::Ptr{Cvoid}, y::Ptr{Cvoid})::Int32
spg_program_add_functions(program, name, functions) = @ccall LIBRARY.spg_program_add_functions(program::Ptr{Cvoid}, name::Cstring, functions::Ptr{Cvoid})::Int32
spg_in_functions(functions) = @ccall LIBRARY.spg_in_functions(functions::Ptr{Cvoid})::spg_arg
spg_functions_weighted(functions, weights, weighted) = @ccall LIBRARY.spg_functions_weighted(functions::Ptr{Cvoid}, weights::Ptr{Cvoid}, weighted::Ptr{Ptr{Cvoid}})::Int32
spg_functions_gradient(functions, gradient) = @ccall LIBRARY.spg_functions_gradient(functions::Ptr{Cvoid}, gradient::Ptr{Ptr{Cvoid}})::Int32
spg_functions_jacobian(functions, jacobian) = @ccall LIBRARY.spg_functions_jacobian(functions::Ptr{Cvoid}, jacobian::Ptr{Ptr{Cvoid}})::Int32
spg_functions_hessian(functions, hessian) = @ccall LIBRARY.spg_functions_hessian(functions::Ptr{Cvoid}, hessian::Ptr{Ptr{Cvoid}})::Int32
spg_derivative_get_matrix(derivative, matrix) = @ccall LIBRARY.spg_derivative_get_matrix(derivative::Ptr{Cvoid}, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_derivative_update(derivative, x) = @ccall LIBRARY.spg_derivative_update(derivative::Ptr{Cvoid}, x::Ptr{Cvoid})::Int32
spg_derivative_destroy(derivative) = @ccall LIBRARY.spg_derivative_destroy(derivative::Ptr{Cvoid})::Int32
spg_loss_name(loss) = @ccall LIBRARY.spg_loss_name(loss::Int32)::Cstring
spg_train_options_init(options, size) = @ccall LIBRARY.spg_train_options_init(options::Ptr{spg_train_options}, size::Csize_t)::Int32
spg_train(op, X, labels, options, model, report, size) = @ccall LIBRARY.spg_train(op::Int32, X::Ptr{Cvoid}, labels::Ptr{Cvoid}, options::Ptr{spg_train_options}, model::Ptr{Ptr{Cvoid}}, report::Ptr{spg_train_report}, size::Csize_t)::Int32
spg_cross_validate(op, X, labels, options, folds, costs, predictions, report, size) = @ccall LIBRARY.spg_cross_validate(op::Int32, X::Ptr{Cvoid}, labels::Ptr{Cvoid}, options::Ptr{spg_train_options}, folds::Int64, costs::Ptr{Float64}, predictions::Ptr{Cvoid}, report::Ptr{spg_train_report}, size::Csize_t)::Int32
spg_predict(model, op, X, labels, scores) = @ccall LIBRARY.spg_predict(model::Ptr{Cvoid}, op::Int32, X::Ptr{Cvoid}, labels::Ptr{Cvoid}, scores::Ptr{Cvoid})::Int32
spg_predict_probabilities(model, op, X, probabilities) = @ccall LIBRARY.spg_predict_probabilities(model::Ptr{Cvoid}, op::Int32, X::Ptr{Cvoid}, probabilities::Ptr{Cvoid})::Int32
spg_model_get_info(model, info, size) = @ccall LIBRARY.spg_model_get_info(model::Ptr{Cvoid}, info::Ptr{spg_model_info}, size::Csize_t)::Int32
spg_model_get_labels(model, labels) = @ccall LIBRARY.spg_model_get_labels(model::Ptr{Cvoid}, labels::Ptr{Float64})::Int32
spg_model_get_weights(model, weights) = @ccall LIBRARY.spg_model_get_weights(model::Ptr{Cvoid}, weights::Ptr{Ptr{Cvoid}})::Int32
spg_model_get_duals(model, duals) = @ccall LIBRARY.spg_model_get_duals(model::Ptr{Cvoid}, duals::Ptr{Ptr{Cvoid}})::Int32
spg_model_load(context, path, value_type, model) = @ccall LIBRARY.spg_model_load(context::Ptr{Cvoid}, path::Cstring, value_type::Int32, model::Ptr{Ptr{Cvoid}})::Int32
spg_model_save(model, path) = @ccall LIBRARY.spg_model_save(model::Ptr{Cvoid}, path::Cstring)::Int32
spg_model_retain(model) = @ccall LIBRARY.spg_model_retain(model::Ptr{Cvoid})::Int32
spg_model_destroy(model) = @ccall LIBRARY.spg_model_destroy(model::Ptr{Cvoid})::Int32
spg_libsvm_options_init(options, size) = @ccall LIBRARY.spg_libsvm_options_init(options::Ptr{spg_libsvm_options}, size::Csize_t)::Int32
spg_libsvm_load(context, path, options, X, labels, info, size) = @ccall LIBRARY.spg_libsvm_load(context::Ptr{Cvoid}, path::Cstring, options::Ptr{spg_libsvm_options}, X::Ptr{Ptr{Cvoid}}, labels::Ptr{Ptr{Cvoid}}, info::Ptr{spg_libsvm_info}, size::Csize_t)::Int32
spg_labels_save(labels, path) = @ccall LIBRARY.spg_labels_save(labels::Ptr{Cvoid}, path::Cstring)::Int32
spg_probabilities_save(model, labels, probabilities, path) = @ccall LIBRARY.spg_probabilities_save(model::Ptr{Cvoid}, labels::Ptr{Cvoid}, probabilities::Ptr{Cvoid}, path::Cstring)::Int32
spg_map_scalar(name, value) = @ccall LIBRARY.spg_map_scalar(name::Cstring, value::spg_scalar)::spg_map_operand
spg_map_per_row(name, values) = @ccall LIBRARY.spg_map_per_row(name::Cstring, values::Ptr{Cvoid})::spg_map_operand
spg_map_per_col(name, values) = @ccall LIBRARY.spg_map_per_col(name::Cstring, values::Ptr{Cvoid})::spg_map_operand
spg_map_per_element(name, values) = @ccall LIBRARY.spg_map_per_element(name::Cstring, values::Ptr{Cvoid})::spg_map_operand
spg_matrix_map(expression, A, operands, operand_count, zeros, C) = @ccall LIBRARY.spg_matrix_map(expression::Cstring, A::Ptr{Cvoid}, operands::Ptr{spg_map_operand}, operand_count::Int32, zeros::Int32, C::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_map_union(expression, A, B, operands, operand_count, zeros, C) = @ccall LIBRARY.spg_matrix_map_union(expression::Cstring, A::Ptr{Cvoid}, B::Ptr{Cvoid}, operands::Ptr{spg_map_operand}, operand_count::Int32, zeros::Int32, C::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_map_intersection(expression, A, B, operands, operand_count, C) = @ccall LIBRARY.spg_matrix_map_intersection(expression::Cstring, A::Ptr{Cvoid}, B::Ptr{Cvoid}, operands::Ptr{spg_map_operand}, operand_count::Int32, C::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_select(predicate, A, operands, operand_count, C) = @ccall LIBRARY.spg_matrix_select(predicate::Cstring, A::Ptr{Cvoid}, operands::Ptr{spg_map_operand}, operand_count::Int32, C::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_reduce_rows(reduction, A, results) = @ccall LIBRARY.spg_matrix_reduce_rows(reduction::Int32, A::Ptr{Cvoid}, results::Ptr{Cvoid})::Int32
spg_matrix_reduce_cols(reduction, A, results) = @ccall LIBRARY.spg_matrix_reduce_cols(reduction::Int32, A::Ptr{Cvoid}, results::Ptr{Cvoid})::Int32
spg_matrix_reduce(reduction, A, result) = @ccall LIBRARY.spg_matrix_reduce(reduction::Int32, A::Ptr{Cvoid}, result::Ptr{spg_scalar})::Int32
spg_dense_map(expression, A, operands, operand_count, C) = @ccall LIBRARY.spg_dense_map(expression::Cstring, A::Ptr{Cvoid}, operands::Ptr{spg_map_operand}, operand_count::Int32, C::Ptr{Cvoid})::Int32
spg_dense_reduce(reduction, expression, A, operands, operand_count, result) = @ccall LIBRARY.spg_dense_reduce(reduction::Int32, expression::Cstring, A::Ptr{Cvoid}, operands::Ptr{spg_map_operand}, operand_count::Int32, result::Ptr{spg_scalar})::Int32
spg_dense_reduce_to_device(reduction, expression, A, operands, operand_count, result, index) = @ccall LIBRARY.spg_dense_reduce_to_device(reduction::Int32, expression::Cstring, A::Ptr{Cvoid}, operands::Ptr{spg_map_operand}, operand_count::Int32, result::Ptr{Cvoid}, index::Int64)::Int32
spg_matrix_load(context, path, value_type, index_type, matrix) = @ccall LIBRARY.spg_matrix_load(context::Ptr{Cvoid}, path::Cstring, value_type::Int32, index_type::Int32, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_dense_load(context, path, value_type, dense) = @ccall LIBRARY.spg_dense_load(context::Ptr{Cvoid}, path::Cstring, value_type::Int32, dense::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_save(matrix, path) = @ccall LIBRARY.spg_matrix_save(matrix::Ptr{Cvoid}, path::Cstring)::Int32
spg_dense_save(dense, path) = @ccall LIBRARY.spg_dense_save(dense::Ptr{Cvoid}, path::Cstring)::Int32
spg_matrix_save_as(matrix, path, field, symmetry) = @ccall LIBRARY.spg_matrix_save_as(matrix::Ptr{Cvoid}, path::Cstring, field::Int32, symmetry::Int32)::Int32
spg_dense_save_as(dense, path, field, symmetry) = @ccall LIBRARY.spg_dense_save_as(dense::Ptr{Cvoid}, path::Cstring, field::Int32, symmetry::Int32)::Int32
spg_market_open(path, file) = @ccall LIBRARY.spg_market_open(path::Cstring, file::Ptr{Ptr{Cvoid}})::Int32
spg_market_get_info(file, info, size) = @ccall LIBRARY.spg_market_get_info(file::Ptr{Cvoid}, info::Ptr{spg_market_info}, size::Csize_t)::Int32
spg_market_read_matrix(file, context, value_type, index_type, matrix) = @ccall LIBRARY.spg_market_read_matrix(file::Ptr{Cvoid}, context::Ptr{Cvoid}, value_type::Int32, index_type::Int32, matrix::Ptr{Ptr{Cvoid}})::Int32
spg_market_read_dense(file, context, value_type, dense) = @ccall LIBRARY.spg_market_read_dense(file::Ptr{Cvoid}, context::Ptr{Cvoid}, value_type::Int32, dense::Ptr{Ptr{Cvoid}})::Int32
spg_market_destroy(file) = @ccall LIBRARY.spg_market_destroy(file::Ptr{Cvoid})::Int32
spg_spmv(op, alpha, A, x, beta, y) = @ccall LIBRARY.spg_spmv(op::Int32, alpha::spg_scalar, A::Ptr{Cvoid}, x::Ptr{Cvoid}, beta::spg_scalar, y::Ptr{Cvoid})::Int32
spg_tune_options_init(options, size) = @ccall LIBRARY.spg_tune_options_init(options::Ptr{spg_tune_options}, size::Csize_t)::Int32
spg_matrix_tune(A, options) = @ccall LIBRARY.spg_matrix_tune(A::Ptr{Cvoid}, options::Ptr{spg_tune_options})::Int32
spg_matrix_refresh(A) = @ccall LIBRARY.spg_matrix_refresh(A::Ptr{Cvoid})::Int32
spg_matrix_untune(A) = @ccall LIBRARY.spg_matrix_untune(A::Ptr{Cvoid})::Int32
spg_matrix_get_tune_info(A, op, info, size) = @ccall LIBRARY.spg_matrix_get_tune_info(A::Ptr{Cvoid}, op::Int32, info::Ptr{spg_tune_info}, size::Csize_t)::Int32
spg_layout_name(index) = @ccall LIBRARY.spg_layout_name(index::Int32)::Cstring
spg_matrix_submatrix(A, base, rows, cols, result) = @ccall LIBRARY.spg_matrix_submatrix(A::Ptr{Cvoid}, base::Int32, rows::Ptr{Cvoid}, cols::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_permute(A, base, rows, cols, result) = @ccall LIBRARY.spg_matrix_permute(A::Ptr{Cvoid}, base::Int32, rows::Ptr{Cvoid}, cols::Ptr{Cvoid}, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_block(A, row, col, rows, cols, result) = @ccall LIBRARY.spg_matrix_block(A::Ptr{Cvoid}, row::Int64, col::Int64, rows::Int64, cols::Int64, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_tril(A, d, result) = @ccall LIBRARY.spg_matrix_tril(A::Ptr{Cvoid}, d::Int64, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_triu(A, d, result) = @ccall LIBRARY.spg_matrix_triu(A::Ptr{Cvoid}, d::Int64, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_diagonal(A, d, diagonal) = @ccall LIBRARY.spg_matrix_diagonal(A::Ptr{Cvoid}, d::Int64, diagonal::Ptr{Cvoid})::Int32
spg_matrix_drop(A, tolerance, result) = @ccall LIBRARY.spg_matrix_drop(A::Ptr{Cvoid}, tolerance::Float64, result::Ptr{Ptr{Cvoid}})::Int32
spg_matrix_scale(rows, cols, A) = @ccall LIBRARY.spg_matrix_scale(rows::Ptr{Cvoid}, cols::Ptr{Cvoid}, A::Ptr{Cvoid})::Int32
spg_matrix_norm(kind, A, result) = @ccall LIBRARY.spg_matrix_norm(kind::Int32, A::Ptr{Cvoid}, result::Ptr{Float64})::Int32
spg_cuda_set_stream(context, stream) = @ccall LIBRARY.spg_cuda_set_stream(context::Ptr{Cvoid}, stream::Ptr{Cvoid})::Int32
spg_cuda_get_stream(context, stream) = @ccall LIBRARY.spg_cuda_get_stream(context::Ptr{Cvoid}, stream::Ptr{Ptr{Cvoid}})::Int32
spg_cuda_wrap(context, type, count, pointer, release, user, buffer) = @ccall LIBRARY.spg_cuda_wrap(context::Ptr{Cvoid}, type::Int32, count::Int64, pointer::Ptr{Cvoid}, release::Ptr{Cvoid}, user::Ptr{Cvoid}, buffer::Ptr{Ptr{Cvoid}})::Int32
spg_cuda_get_pointer(buffer, pointer) = @ccall LIBRARY.spg_cuda_get_pointer(buffer::Ptr{Cvoid}, pointer::Ptr{Ptr{Cvoid}})::Int32
spg_cuda_get_view_parts(context, arg, view_type, value_type, index_type, parts, size) = @ccall LIBRARY.spg_cuda_get_view_parts(context::Ptr{Cvoid}, arg::spg_arg, view_type::Cstring, value_type::Int32, index_type::Int32, parts::Ptr{spg_cuda_view_parts}, size::Csize_t)::Int32
spg_opencl_context_create(queue, options, context) = @ccall LIBRARY.spg_opencl_context_create(queue::Ptr{Cvoid}, options::Ptr{spg_context_options}, context::Ptr{Ptr{Cvoid}})::Int32
spg_opencl_set_queue(context, queue) = @ccall LIBRARY.spg_opencl_set_queue(context::Ptr{Cvoid}, queue::Ptr{Cvoid})::Int32
spg_opencl_get_queue(context, queue) = @ccall LIBRARY.spg_opencl_get_queue(context::Ptr{Cvoid}, queue::Ptr{Ptr{Cvoid}})::Int32
spg_opencl_wrap(context, type, count, memory, byte_offset, release, user, buffer) = @ccall LIBRARY.spg_opencl_wrap(context::Ptr{Cvoid}, type::Int32, count::Int64, memory::Ptr{Cvoid}, byte_offset::Int64, release::Ptr{Cvoid}, user::Ptr{Cvoid}, buffer::Ptr{Ptr{Cvoid}})::Int32
spg_opencl_get_memory(buffer, memory, byte_offset) = @ccall LIBRARY.spg_opencl_get_memory(buffer::Ptr{Cvoid}, memory::Ptr{Ptr{Cvoid}}, byte_offset::Ptr{Int64})::Int32
