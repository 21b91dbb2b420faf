# Written by bindings/generate from the public headers. Do not edit.
"""The C interface, for ctypes. A status other than SPG_OK is raised as an exception."""

import ctypes as c

from ._library import checked, unchecked

SPG_OK = 0
SPG_ERROR_INVALID_ARGUMENT = 1
SPG_ERROR_OUT_OF_MEMORY = 2
SPG_ERROR_UNSUPPORTED = 3
SPG_ERROR_NO_DEVICE = 4
SPG_ERROR_COMPILE = 5
SPG_ERROR_DEVICE_LOST = 6
SPG_ERROR_BACKEND = 7
SPG_ERROR_IO = 8
SPG_ERROR_PARSE = 9
SPG_ERROR_OVERFLOW = 10
SPG_ERROR_OUT_OF_RANGE = 11
SPG_ERROR_NOT_CONVERGED = 12
SPG_ERROR_SINGULAR = 13
SPG_ERROR_NOT_POSITIVE_DEFINITE = 14
SPG_ERROR_NOT_FINITE = 15
SPG_ERROR_CANCELLED = 16
SPG_AUTO = 0
SPG_F32 = 1
SPG_F64 = 2
SPG_C32 = 3
SPG_C64 = 4
SPG_I32 = 5
SPG_I64 = 6
SPG_U32 = 7
SPG_U64 = 8
SPG_I16 = 9
SPG_U16 = 10
SPG_I8 = 11
SPG_U8 = 12
SPG_OP_NONE = 0
SPG_OP_TRANSPOSE = 1
SPG_OP_ADJOINT = 2
SPG_METHOD_AUTO = 0
SPG_METHOD_CG = 1
SPG_METHOD_BICGSTAB = 2
SPG_METHOD_GMRES = 3
SPG_METHOD_MINRES = 4
SPG_METHOD_LSQR = 5
SPG_METHOD_CHOLESKY = 6
SPG_METHOD_LU = 7
SPG_METHOD_LDLT = 8
SPG_METHOD_FGMRES = 9
SPG_PRECOND_AUTO = 0
SPG_PRECOND_NONE = 1
SPG_PRECOND_JACOBI = 2
SPG_PRECOND_IC0 = 3
SPG_PRECOND_ILU0 = 4
SPG_PRECOND_GIVEN = 5
SPG_PRECOND_BLOCK_JACOBI = 6
SPG_PRECOND_AMG = 7
SPG_PRECOND_CHEBYSHEV = 8
SPG_ORDERING_AUTO = 0
SPG_ORDERING_NATURAL = 1
SPG_ORDERING_AMD = 2
SPG_ORDERING_METIS = 3
SPG_ORDERING_DISSECTION = 4
SPG_PHASE_BEGIN = 1
SPG_PHASE_PRECONDITION = 2
SPG_PHASE_FACTOR = 3
SPG_PHASE_ITERATE = 4
SPG_PHASE_JUDGE = 5
SPG_PHASE_END = 6
SPG_CSR = 1
SPG_CSC = 2
SPG_COO = 3
SPG_BORROW_CHECKED = 0
SPG_BORROW_UNCHECKED = 1
SPG_BACKEND_CUDA = 1
SPG_BACKEND_OPENCL = 2
SPG_DEVICE_GPU = 1
SPG_DEVICE_CPU = 2
SPG_DEVICE_OTHER = 3
SPG_COLUMN_MAJOR = 0
SPG_ROW_MAJOR = 1
SPG_FACTOR_LOWER = 1
SPG_FACTOR_UPPER = 2
SPG_FACTOR_ILU0 = 3
SPG_FACTOR_IC0 = 4
SPG_FACTOR_CHOLESKY = 5
SPG_FACTOR_LU = 6
SPG_FACTOR_LDLT = 7
SPG_FACTOR_LDLH = 8
SPG_SYNTAX_SYMPY = 0
SPG_SYNTAX_JULIA = 1
SPG_LOSS_HINGE = 0
SPG_LOSS_SQUARED_HINGE = 1
SPG_LOSS_LOGISTIC = 2
SPG_LOSS_SQUARED = 3
SPG_LOSS_ABSOLUTE = 4
SPG_TRAIN_AUTO = 0
SPG_TRAIN_DUAL = 1
SPG_TRAIN_NEWTON = 2
SPG_ZEROS_CHECK = 0
SPG_ZEROS_SKIP = 1
SPG_ZEROS_FILL = 2
SPG_REDUCE_SUM = 0
SPG_REDUCE_SUM_ABS = 1
SPG_REDUCE_SUM_ABS2 = 2
SPG_REDUCE_MAX_ABS = 3
SPG_REDUCE_MIN = 4
SPG_REDUCE_MAX = 5
SPG_REDUCE_MIN_STORED = 6
SPG_REDUCE_MAX_STORED = 7
SPG_FIELD_REAL = 0
SPG_FIELD_COMPLEX = 1
SPG_FIELD_INTEGER = 2
SPG_FIELD_PATTERN = 3
SPG_GENERAL = 0
SPG_SYMMETRIC = 1
SPG_SKEW_SYMMETRIC = 2
SPG_HERMITIAN = 3
SPG_NORM_FROBENIUS = 0
SPG_NORM_ONE = 1
SPG_NORM_INFINITY = 2
SPG_NORM_MAX = 3
spg_release_callback = c.CFUNCTYPE(None, c.c_void_p)
spg_apply_callback = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_progress_callback = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_int64, c.c_double)
spg_solve_monitor = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p)
spg_exchange_callback = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_int32)
spg_settle_callback = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_int32, c.c_void_p, c.c_int32)
spg_phase_callback = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, c.c_double)
spg_train_callback = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_int64, c.c_int64, c.c_double)


class spg_scalar(c.Structure):
    _fields_ = [
        ("on_device", c.c_int32),
        ("reserved0", c.c_int32),
        ("real", c.c_double),
        ("imag", c.c_double),
        ("buffer", c.c_void_p),
        ("index", c.c_int64),
        ("reserved", c.c_int64 * 3),
    ]


class spg_chebyshev_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("degree", c.c_int32),
        ("reserved", c.c_int32),
        ("lower", c.c_double),
        ("upper", c.c_double),
    ]


class spg_solve_event(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("phase", c.c_int32),
        ("attempt", c.c_int32),
        ("method", c.c_int32),
        ("precond", c.c_int32),
        ("status", c.c_int32),
        ("reserved", c.c_int32),
        ("column", c.c_int64),
        ("iteration", c.c_int64),
        ("residual", c.c_double),
        ("text", c.c_char_p),
        ("fraction", c.c_double),
    ]


class spg_solve_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("method", c.c_int32),
        ("use_guess", c.c_int32),
        ("tolerance", c.c_double),
        ("max_iterations", c.c_int64),
        ("progress", spg_progress_callback),
        ("progress_user", c.c_void_p),
        ("precond", c.c_int32),
        ("restart", c.c_int32),
        ("monitor", spg_solve_monitor),
        ("monitor_user", c.c_void_p),
        ("accept_precision_limit", c.c_int32),
        ("ordering", c.c_int32),
        ("null_space", c.c_void_p),
        ("precond_type", c.c_int32),
        ("block_size", c.c_int32),
        ("near_null_space", c.c_void_p),
        ("coordinates", c.c_void_p),
        ("every_iteration", c.c_int32),
        ("reserved", c.c_int32),
    ]


class spg_solve_report(c.Structure):
    _fields_ = [
        ("status", c.c_int32),
        ("method", c.c_int32),
        ("iterations", c.c_int64),
        ("residual", c.c_double),
        ("normal_residual", c.c_double),
        ("precond", c.c_int32),
        ("attempts", c.c_int32),
        ("backward_error", c.c_double),
        ("at_precision_limit", c.c_int32),
        ("reserved", c.c_int32),
        ("factor_entries", c.c_int64),
        ("positive", c.c_int64),
        ("negative", c.c_int64),
        ("levels", c.c_int32),
        ("reserved2", c.c_int32),
        ("operator_complexity", c.c_double),
    ]


class spg_amg_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("block_size", c.c_int32),
        ("value_type", c.c_int32),
        ("near_null_space", c.c_void_p),
        ("coordinates", c.c_void_p),
    ]


class spg_amg_info(c.Structure):
    _fields_ = [
        ("levels", c.c_int32),
        ("value_type", c.c_int32),
        ("operator_complexity", c.c_double),
        ("grid_complexity", c.c_double),
        ("bytes", c.c_int64),
    ]


class spg_amg_level(c.Structure):
    _fields_ = [
        ("rows", c.c_int64),
        ("nnz", c.c_int64),
    ]


class spg_matrix_info(c.Structure):
    _fields_ = [
        ("format", c.c_int32),
        ("value_type", c.c_int32),
        ("index_type", c.c_int32),
        ("base", c.c_int32),
        ("rows", c.c_int64),
        ("cols", c.c_int64),
        ("nnz", c.c_int64),
    ]


class spg_sparse_vector_info(c.Structure):
    _fields_ = [
        ("value_type", c.c_int32),
        ("index_type", c.c_int32),
        ("base", c.c_int32),
        ("reserved", c.c_int32),
        ("length", c.c_int64),
        ("nnz", c.c_int64),
    ]


class spg_arg(c.Structure):
    _fields_ = [
        ("tag", c.c_void_p),
        ("object", c.c_void_p),
        ("type_name", c.c_char_p),
        ("type", c.c_int32),
        ("writable", c.c_int32),
        ("integer", c.c_int64),
        ("real", c.c_double),
        ("imag", c.c_double),
        ("reserved", c.c_int64 * 3),
    ]


class spg_launch_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("group_size", c.c_int32),
        ("team_width", c.c_int32),
    ]


class spg_kernel_info(c.Structure):
    _fields_ = [
        ("registers", c.c_int32),
        ("group_size", c.c_int32),
        ("team_width", c.c_int32),
        ("reserved", c.c_int32),
        ("private_bytes", c.c_int64),
        ("local_bytes", c.c_int64),
    ]


class spg_variant(c.Structure):
    _fields_ = [
        ("constants", c.c_char_p),
        ("count", c.c_int64),
        ("group_size", c.c_int32),
        ("team_width", c.c_int32),
        ("seconds", c.c_double),
        ("reserved", c.c_int64 * 4),
    ]


class spg_builder_info(c.Structure):
    _fields_ = [
        ("capacity", c.c_int64),
        ("count", c.c_int64),
    ]


class spg_batch_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("method", c.c_int32),
        ("ordering", c.c_int32),
        ("tolerance", c.c_double),
        ("diagonal_pivots", c.c_int32),
        ("precond", c.c_int32),
        ("max_iterations", c.c_int32),
        ("use_guess", c.c_int32),
    ]


class spg_batch_info(c.Structure):
    _fields_ = [
        ("method", c.c_int32),
        ("group_size", c.c_int32),
        ("rows", c.c_int64),
        ("nnz", c.c_int64),
        ("factor_entries", c.c_int64),
        ("bytes", c.c_int64),
    ]


class spg_batch_report(c.Structure):
    _fields_ = [
        ("status", c.c_int32),
        ("iterations", c.c_int32),
        ("residual", c.c_double),
    ]


class spg_block(c.Structure):
    _fields_ = [
        ("kind", c.c_int32),
        ("op", c.c_int32),
        ("row", c.c_int64),
        ("col", c.c_int64),
        ("length", c.c_int64),
        ("object", c.c_void_p),
        ("alpha", spg_scalar),
        ("reserved", c.c_int64 * 2),
    ]


class spg_comm_info(c.Structure):
    _fields_ = [
        ("rank", c.c_int32),
        ("ranks", c.c_int32),
        ("sends_from_device", c.c_int32),
        ("reserved", c.c_int32),
        ("collectives", c.c_int64),
        ("exchanges", c.c_int64),
        ("messages", c.c_int64),
        ("bytes", c.c_int64),
    ]


class spg_message(c.Structure):
    _fields_ = [
        ("data", c.c_void_p),
        ("bytes", c.c_int64),
        ("peer", c.c_int32),
        ("incoming", c.c_int32),
        ("on_device", c.c_int32),
        ("reserved", c.c_int32),
    ]


class spg_transport(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("rank", c.c_int32),
        ("ranks", c.c_int32),
        ("rank_on_node", c.c_int32),
        ("takes_cuda_memory", c.c_int32),
        ("exchange", spg_exchange_callback),
        ("settle", spg_settle_callback),
        ("release", spg_release_callback),
        ("user", c.c_void_p),
    ]


class spg_device_info(c.Structure):
    _fields_ = [
        ("id", c.c_char * 32),
        ("name", c.c_char * 256),
        ("driver", c.c_char * 256),
        ("backend", c.c_int32),
        ("kind", c.c_int32),
        ("compute_units", c.c_int32),
        ("integrated", c.c_int32),
        ("has_f64", c.c_int32),
        ("has_atomics64", c.c_int32),
        ("shuffle_width", c.c_int32),
        ("max_group_size", c.c_int32),
        ("memory_bytes", c.c_int64),
        ("max_allocation_bytes", c.c_int64),
        ("local_memory_bytes", c.c_int64),
        ("cache_bytes", c.c_int64),
        ("unusable", c.c_char * 256),
    ]


class spg_context_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("pool_limit", c.c_int64),
        ("team_width", c.c_int32),
        ("group_size", c.c_int32),
    ]


class spg_context_info(c.Structure):
    _fields_ = [
        ("team_width", c.c_int32),
        ("group_size", c.c_int32),
        ("bytes_in_use", c.c_int64),
        ("peak_bytes", c.c_int64),
        ("pooled_bytes", c.c_int64),
        ("allocations", c.c_int64),
        ("kernels_compiled", c.c_int64),
        ("kernels_loaded", c.c_int64),
        ("bytes_uploaded", c.c_int64),
        ("bytes_downloaded", c.c_int64),
    ]


class spg_buffer_info(c.Structure):
    _fields_ = [
        ("type", c.c_int32),
        ("read_only", c.c_int32),
        ("count", c.c_int64),
    ]


class spg_dense_info(c.Structure):
    _fields_ = [
        ("type", c.c_int32),
        ("order", c.c_int32),
        ("rows", c.c_int64),
        ("cols", c.c_int64),
        ("ld", c.c_int64),
    ]


class spg_factor_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("unit_diagonal", c.c_int32),
        ("ordering", c.c_int32),
        ("shift", c.c_double),
        ("relative_shift", c.c_double),
        ("refinement_steps", c.c_int32),
        ("reserved", c.c_int32),
        ("permutation", c.c_void_p),
        ("schur_rows", c.c_void_p),
        ("schur_size", c.c_int64),
        ("regularisation", c.c_void_p),
        ("progress", spg_phase_callback),
        ("progress_user", c.c_void_p),
        ("in_place", c.c_int32),
        ("single_precision", c.c_int32),
    ]


class spg_factor_info(c.Structure):
    _fields_ = [
        ("kind", c.c_int32),
        ("value_type", c.c_int32),
        ("rows", c.c_int64),
        ("nnz", c.c_int64),
        ("levels", c.c_int64),
        ("flops", c.c_double),
        ("bytes", c.c_int64),
        ("work_bytes", c.c_int64),
        ("perturbed", c.c_int64),
        ("positive", c.c_int64),
        ("negative", c.c_int64),
        ("ordering", c.c_int32),
        ("refinement_steps", c.c_int32),
    ]


class spg_distributed_info(c.Structure):
    _fields_ = [
        ("value_type", c.c_int32),
        ("neighbours", c.c_int32),
        ("rows", c.c_int64),
        ("cols", c.c_int64),
        ("nnz", c.c_int64),
        ("first_row", c.c_int64),
        ("own_rows", c.c_int64),
        ("first_col", c.c_int64),
        ("own_cols", c.c_int64),
        ("ghosts", c.c_int64),
    ]


class spg_functions_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("variable_count", c.c_int64),
        ("base", c.c_int32),
        ("reserved", c.c_int32),
        ("variable_names", c.c_void_p),
        ("parameter_names", c.c_void_p),
        ("parameter_count", c.c_int64),
        ("compile_threshold", c.c_int64),
        ("compile_budget", c.c_int64),
        ("syntax", c.c_int32),
        ("reserved2", c.c_int32),
    ]


class spg_functions_info(c.Structure):
    _fields_ = [
        ("type", c.c_int32),
        ("reserved", c.c_int32),
        ("count", c.c_int64),
        ("variable_count", c.c_int64),
        ("parameter_count", c.c_int64),
        ("shapes", c.c_int64),
        ("compiled_shapes", c.c_int64),
    ]


class spg_train_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("loss", c.c_int32),
        ("file_base", c.c_int32),
        ("cost", c.c_double),
        ("bias", c.c_double),
        ("tolerance", c.c_double),
        ("max_epochs", c.c_int64),
        ("seed", c.c_uint64),
        ("weight_count", c.c_int64),
        ("weighted_labels", c.c_void_p),
        ("class_weights", c.c_void_p),
        ("warm_start", c.c_void_p),
        ("progress", spg_train_callback),
        ("progress_user", c.c_void_p),
        ("solver", c.c_int32),
        ("free_bias", c.c_int32),
        ("l1_ratio", c.c_double),
        ("epsilon", c.c_double),
        ("sample_weights", c.c_void_p),
    ]


class spg_train_report(c.Structure):
    _fields_ = [
        ("status", c.c_int32),
        ("reserved", c.c_int32),
        ("primal", c.c_double),
        ("dual", c.c_double),
        ("gap", c.c_double),
        ("epochs", c.c_int64),
        ("batch", c.c_int64),
        ("solver", c.c_int32),
        ("reserved2", c.c_int32),
    ]


class spg_model_info(c.Structure):
    _fields_ = [
        ("loss", c.c_int32),
        ("value_type", c.c_int32),
        ("features", c.c_int64),
        ("classes", c.c_int64),
        ("classifiers", c.c_int64),
        ("bias", c.c_double),
        ("file_base", c.c_int32),
        ("reserved", c.c_int32),
    ]


class spg_libsvm_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("value_type", c.c_int32),
        ("index_type", c.c_int32),
        ("base", c.c_int32),
        ("reserved", c.c_int32),
        ("features", c.c_int64),
    ]


class spg_libsvm_info(c.Structure):
    _fields_ = [
        ("base", c.c_int32),
        ("reserved", c.c_int32),
        ("dropped", c.c_int64),
    ]


class spg_map_operand(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("kind", c.c_int64),
        ("vector", c.c_void_p),
        ("scalar", spg_scalar),
    ]


class spg_market_info(c.Structure):
    _fields_ = [
        ("is_array", c.c_int32),
        ("field", c.c_int32),
        ("symmetry", c.c_int32),
        ("reserved", c.c_int32),
        ("rows", c.c_int64),
        ("cols", c.c_int64),
        ("entries", c.c_int64),
    ]


class spg_tune_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("layout", c.c_char_p),
        ("op", c.c_int32),
        ("reserved", c.c_int32),
        ("products", c.c_int64),
        ("timed", c.c_int32),
        ("reserved2", c.c_int32),
    ]


class spg_tune_info(c.Structure):
    _fields_ = [
        ("layout", c.c_char * 64),
        ("extra_bytes", c.c_int64),
        ("tuned", c.c_int32),
        ("stale", c.c_int32),
        ("distinct_values", c.c_int32),
        ("one_triangle", c.c_int32),
    ]


class spg_cuda_view_parts(c.Structure):
    _fields_ = [
        ("pointers", c.c_void_p * 8),
        ("numbers", c.c_int64 * 8),
        ("report", c.c_void_p),
    ]


spg_version = unchecked('spg_version', c.c_char_p)
spg_status_name = unchecked('spg_status_name', c.c_char_p, c.c_int32)
spg_last_error = unchecked('spg_last_error', c.c_char_p)
spg_type_size = unchecked('spg_type_size', c.c_int64, c.c_int32)
spg_type_name = unchecked('spg_type_name', c.c_char_p, c.c_int32)
spg_scalar_real = unchecked('spg_scalar_real', spg_scalar, c.c_double)
spg_scalar_complex = unchecked('spg_scalar_complex', spg_scalar, c.c_double, c.c_double)
spg_scalar_device = unchecked('spg_scalar_device', spg_scalar, c.c_void_p, c.c_int64)
spg_spmm = checked('spg_spmm', c.c_int32, spg_scalar, c.c_void_p, c.c_void_p, spg_scalar, c.c_void_p)
spg_sddmm = checked('spg_sddmm', c.c_int32, c.c_int32, spg_scalar, c.c_void_p, c.c_void_p, spg_scalar, c.c_void_p)
spg_spgemm = checked('spg_spgemm', c.c_int32, c.c_int32, spg_scalar, c.c_void_p, c.c_void_p, c.c_void_p)
spg_spgemm_symbolic = checked('spg_spgemm_symbolic', c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_spgemm_numeric = checked('spg_spgemm_numeric', c.c_int32, c.c_int32, spg_scalar, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_add = checked('spg_matrix_add', c.c_int32, c.c_int32, spg_scalar, c.c_void_p, spg_scalar, c.c_void_p, c.c_void_p)
spg_matrix_add_symbolic = checked('spg_matrix_add_symbolic', c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_add_numeric = checked('spg_matrix_add_numeric', c.c_int32, c.c_int32, spg_scalar, c.c_void_p, spg_scalar, c.c_void_p, c.c_void_p)
spg_operator_from_matrix = checked('spg_operator_from_matrix', c.c_void_p, c.c_void_p)
spg_operator_from_callback = checked('spg_operator_from_callback', c.c_void_p, c.c_int32, c.c_int64, c.c_int64, spg_apply_callback, spg_release_callback, c.c_void_p, c.c_void_p)
spg_operator_jacobi = checked('spg_operator_jacobi', c.c_void_p, c.c_void_p)
spg_operator_block_jacobi = checked('spg_operator_block_jacobi', c.c_void_p, c.c_int32, c.c_void_p)
spg_chebyshev_options_init = checked('spg_chebyshev_options_init', c.c_void_p, c.c_size_t)
spg_operator_chebyshev = checked('spg_operator_chebyshev', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_operator_apply = checked('spg_operator_apply', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_operator_retain = checked('spg_operator_retain', c.c_void_p)
spg_operator_destroy = checked('spg_operator_destroy', c.c_void_p)
spg_method_name = unchecked('spg_method_name', c.c_char_p, c.c_int32)
spg_precond_name = unchecked('spg_precond_name', c.c_char_p, c.c_int32)
spg_solve_options_init = checked('spg_solve_options_init', c.c_void_p, c.c_size_t)
spg_solver_create = checked('spg_solver_create', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_solver_solve = checked('spg_solver_solve', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)
spg_solver_destroy = checked('spg_solver_destroy', c.c_void_p)
spg_solve = checked('spg_solve', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)
spg_amg_options_init = checked('spg_amg_options_init', c.c_void_p, c.c_size_t)
spg_operator_amg = checked('spg_operator_amg', c.c_void_p, c.c_void_p, c.c_void_p)
spg_amg_refresh = checked('spg_amg_refresh', c.c_void_p, c.c_void_p)
spg_amg_get_info = checked('spg_amg_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_amg_get_level = checked('spg_amg_get_level', c.c_void_p, c.c_int32, c.c_void_p, c.c_size_t)
spg_matrix_from_csr = checked('spg_matrix_from_csr', c.c_void_p, c.c_int32, c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_from_csc = checked('spg_matrix_from_csc', c.c_void_p, c.c_int32, c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_from_coo = checked('spg_matrix_from_coo', c.c_void_p, c.c_int32, c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_to_csr = checked('spg_matrix_to_csr', c.c_void_p, c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_to_csc = checked('spg_matrix_to_csc', c.c_void_p, c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_to_coo = checked('spg_matrix_to_coo', c.c_void_p, c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_borrow = checked('spg_matrix_borrow', c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p, c.c_uint32, c.c_void_p)
spg_matrix_with_values = checked('spg_matrix_with_values', c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_transpose_view = checked('spg_matrix_transpose_view', c.c_void_p, c.c_void_p)
spg_matrix_get_buffers = checked('spg_matrix_get_buffers', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_get_info = checked('spg_matrix_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_matrix_retain = checked('spg_matrix_retain', c.c_void_p)
spg_matrix_destroy = checked('spg_matrix_destroy', c.c_void_p)
spg_sparse_vector_create = checked('spg_sparse_vector_create', c.c_void_p, c.c_int32, c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p)
spg_sparse_vector_borrow = checked('spg_sparse_vector_borrow', c.c_int32, c.c_int64, c.c_void_p, c.c_void_p, c.c_uint32, c.c_void_p)
spg_sparse_vector_get_buffers = checked('spg_sparse_vector_get_buffers', c.c_void_p, c.c_void_p, c.c_void_p)
spg_sparse_vector_get_info = checked('spg_sparse_vector_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_sparse_vector_retain = checked('spg_sparse_vector_retain', c.c_void_p)
spg_sparse_vector_destroy = checked('spg_sparse_vector_destroy', c.c_void_p)
spg_sparse_vector_gather = checked('spg_sparse_vector_gather', c.c_void_p, c.c_void_p)
spg_sparse_vector_scatter = checked('spg_sparse_vector_scatter', c.c_void_p, c.c_void_p)
spg_sparse_vector_axpy = checked('spg_sparse_vector_axpy', spg_scalar, c.c_void_p, c.c_void_p)
spg_sparse_vector_dot = checked('spg_sparse_vector_dot', c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_sparse_vector_dot_to_device = checked('spg_sparse_vector_dot_to_device', c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_int64)
spg_program_create = checked('spg_program_create', c.c_void_p, c.c_int32, c.c_int32, c.c_void_p)
spg_program_add_source = checked('spg_program_add_source', c.c_void_p, c.c_char_p, c.c_char_p)
spg_program_add_include = checked('spg_program_add_include', c.c_void_p, c.c_char_p, c.c_char_p)
spg_program_add_dispatcher = checked('spg_program_add_dispatcher', c.c_void_p, c.c_char_p, c.c_void_p, c.c_int32)
spg_program_set_checked = checked('spg_program_set_checked', c.c_void_p, c.c_int32)
spg_program_define_integer = checked('spg_program_define_integer', c.c_void_p, c.c_char_p, c.c_int64)
spg_program_define_real = checked('spg_program_define_real', c.c_void_p, c.c_char_p, c.c_double)
spg_program_define_text = checked('spg_program_define_text', c.c_void_p, c.c_char_p, c.c_char_p)
spg_program_retain = checked('spg_program_retain', c.c_void_p)
spg_program_destroy = checked('spg_program_destroy', c.c_void_p)
spg_in_matrix = unchecked('spg_in_matrix', spg_arg, c.c_void_p)
spg_inout_matrix = unchecked('spg_inout_matrix', spg_arg, c.c_void_p)
spg_in_vector = unchecked('spg_in_vector', spg_arg, c.c_void_p)
spg_inout_vector = unchecked('spg_inout_vector', spg_arg, c.c_void_p)
spg_in_dense = unchecked('spg_in_dense', spg_arg, c.c_void_p)
spg_inout_dense = unchecked('spg_inout_dense', spg_arg, c.c_void_p)
spg_in_buffer = unchecked('spg_in_buffer', spg_arg, c.c_void_p)
spg_inout_buffer = unchecked('spg_inout_buffer', spg_arg, c.c_void_p)
spg_arg_value = unchecked('spg_arg_value', spg_arg, spg_scalar)
spg_arg_real = unchecked('spg_arg_real', spg_arg, c.c_double)
spg_arg_index = unchecked('spg_arg_index', spg_arg, c.c_int64)
spg_arg_i32 = unchecked('spg_arg_i32', spg_arg, c.c_int32)
spg_arg_i64 = unchecked('spg_arg_i64', spg_arg, c.c_int64)
spg_arg_u32 = unchecked('spg_arg_u32', spg_arg, c.c_uint32)
spg_arg_u64 = unchecked('spg_arg_u64', spg_arg, c.c_uint64)
spg_arg_f32 = unchecked('spg_arg_f32', spg_arg, c.c_float)
spg_arg_f64 = unchecked('spg_arg_f64', spg_arg, c.c_double)
spg_arg_team = unchecked('spg_arg_team', spg_arg)
spg_arg_report = unchecked('spg_arg_report', spg_arg)
spg_in_sparse_vector = unchecked('spg_in_sparse_vector', spg_arg, c.c_void_p)
spg_inout_sparse_vector = unchecked('spg_inout_sparse_vector', spg_arg, c.c_void_p)
spg_arg_struct = unchecked('spg_arg_struct', spg_arg, c.c_char_p, c.c_size_t, c.c_void_p)
spg_in_structs = unchecked('spg_in_structs', spg_arg, c.c_char_p, c.c_size_t, c.c_void_p)
spg_inout_structs = unchecked('spg_inout_structs', spg_arg, c.c_char_p, c.c_size_t, c.c_void_p)
spg_arg_local = unchecked('spg_arg_local', spg_arg, c.c_int32, c.c_int64)
spg_launch_options_init = checked('spg_launch_options_init', c.c_void_p, c.c_size_t)
spg_launch = checked('spg_launch', c.c_void_p, c.c_char_p, c.c_int64, c.c_void_p, c.c_int32, c.c_void_p)
spg_launch_groups = checked('spg_launch_groups', c.c_void_p, c.c_char_p, c.c_int64, c.c_void_p, c.c_int32, c.c_void_p)
spg_program_get_kernel_info = checked('spg_program_get_kernel_info', c.c_void_p, c.c_char_p, c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t)
spg_program_get_log = checked('spg_program_get_log', c.c_void_p, c.c_char_p, c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t)
spg_program_tune = checked('spg_program_tune', c.c_void_p, c.c_char_p, c.c_void_p, c.c_int32, c.c_void_p, c.c_int32, c.c_void_p)
spg_matrix_assemble = checked('spg_matrix_assemble', c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_reassemble = checked('spg_matrix_reassemble', c.c_void_p, c.c_void_p, c.c_void_p)
spg_assembly_retain = checked('spg_assembly_retain', c.c_void_p)
spg_assembly_destroy = checked('spg_assembly_destroy', c.c_void_p)
spg_builder_create = checked('spg_builder_create', c.c_void_p, c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_int64, c.c_void_p)
spg_builder_retain = checked('spg_builder_retain', c.c_void_p)
spg_builder_destroy = checked('spg_builder_destroy', c.c_void_p)
spg_inout_builder = unchecked('spg_inout_builder', spg_arg, c.c_void_p)
spg_builder_get_info = checked('spg_builder_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_builder_reset = checked('spg_builder_reset', c.c_void_p, c.c_int64)
spg_builder_finish = checked('spg_builder_finish', c.c_void_p, c.c_int32, c.c_void_p)
spg_builder_finish_into = checked('spg_builder_finish_into', c.c_void_p, c.c_void_p)
spg_batch_options_init = checked('spg_batch_options_init', c.c_void_p, c.c_size_t)
spg_batch_create = checked('spg_batch_create', c.c_void_p, c.c_void_p, c.c_void_p)
spg_batch_solve = checked('spg_batch_solve', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)
spg_in_batch = unchecked('spg_in_batch', spg_arg, c.c_void_p)
spg_batch_get_info = checked('spg_batch_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_batch_retain = checked('spg_batch_retain', c.c_void_p)
spg_batch_destroy = checked('spg_batch_destroy', c.c_void_p)
spg_block_matrix = unchecked('spg_block_matrix', spg_block, c.c_int64, c.c_int64, c.c_int32, spg_scalar, c.c_void_p)
spg_block_diagonal = unchecked('spg_block_diagonal', spg_block, c.c_int64, c.c_int64, spg_scalar, c.c_void_p)
spg_block_identity = unchecked('spg_block_identity', spg_block, c.c_int64, c.c_int64, spg_scalar, c.c_int64)
spg_matrix_from_blocks = checked('spg_matrix_from_blocks', c.c_void_p, c.c_int32, c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_void_p, c.c_int32, c.c_void_p)
spg_matrix_from_blocks_numeric = checked('spg_matrix_from_blocks_numeric', c.c_void_p, c.c_int32, c.c_void_p)
spg_comm_get_info = checked('spg_comm_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_comm_get_context = checked('spg_comm_get_context', c.c_void_p, c.c_void_p)
spg_comm_agree = checked('spg_comm_agree', c.c_void_p, c.c_int32, c.c_char_p)
spg_comm_dot = checked('spg_comm_dot', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_comm_nrm2 = checked('spg_comm_nrm2', c.c_void_p, c.c_void_p, c.c_void_p)
spg_comm_retain = checked('spg_comm_retain', c.c_void_p)
spg_comm_destroy = checked('spg_comm_destroy', c.c_void_p)
spg_comm_create = checked('spg_comm_create', c.c_void_p, c.c_void_p, c.c_void_p)
spg_device_count = checked('spg_device_count', c.c_void_p)
spg_device_get_info = checked('spg_device_get_info', c.c_int32, c.c_void_p, c.c_size_t)
spg_device_find = checked('spg_device_find', c.c_char_p, c.c_void_p, c.c_size_t)
spg_context_options_init = checked('spg_context_options_init', c.c_void_p, c.c_size_t)
spg_context_create = checked('spg_context_create', c.c_char_p, c.c_void_p, c.c_void_p)
spg_context_retain = checked('spg_context_retain', c.c_void_p)
spg_context_destroy = checked('spg_context_destroy', c.c_void_p)
spg_context_get_device = checked('spg_context_get_device', c.c_void_p, c.c_void_p, c.c_size_t)
spg_context_get_info = checked('spg_context_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_context_get_error = checked('spg_context_get_error', c.c_void_p, c.c_void_p, c.c_size_t)
spg_context_flush = checked('spg_context_flush', c.c_void_p)
spg_context_finish = checked('spg_context_finish', c.c_void_p)
spg_context_trim = checked('spg_context_trim', c.c_void_p)
spg_timer_create = checked('spg_timer_create', c.c_void_p, c.c_void_p)
spg_timer_start = checked('spg_timer_start', c.c_void_p)
spg_timer_stop = checked('spg_timer_stop', c.c_void_p, c.c_void_p)
spg_timer_destroy = checked('spg_timer_destroy', c.c_void_p)
spg_buffer_create = checked('spg_buffer_create', c.c_void_p, c.c_int32, c.c_int64, c.c_void_p, c.c_void_p)
spg_buffer_slice = checked('spg_buffer_slice', c.c_void_p, c.c_int64, c.c_int64, c.c_void_p)
spg_buffer_retain = checked('spg_buffer_retain', c.c_void_p)
spg_buffer_destroy = checked('spg_buffer_destroy', c.c_void_p)
spg_buffer_get_info = checked('spg_buffer_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_buffer_upload = checked('spg_buffer_upload', c.c_void_p, c.c_int64, c.c_int64, c.c_void_p)
spg_buffer_download = checked('spg_buffer_download', c.c_void_p, c.c_int64, c.c_int64, c.c_void_p)
spg_buffer_copy = checked('spg_buffer_copy', c.c_void_p, c.c_void_p)
spg_buffer_zero = checked('spg_buffer_zero', c.c_void_p)
spg_buffer_mark_written = checked('spg_buffer_mark_written', c.c_void_p)
spg_dense_create = checked('spg_dense_create', c.c_void_p, c.c_int32, c.c_int64, c.c_int64, c.c_int32, c.c_void_p, c.c_void_p)
spg_dense_allocate = checked('spg_dense_allocate', c.c_void_p, c.c_int32, c.c_int64, c.c_int64, c.c_int32, c.c_void_p)
spg_vector_create = checked('spg_vector_create', c.c_void_p, c.c_int32, c.c_int64, c.c_void_p, c.c_void_p)
spg_dense_from_buffer = checked('spg_dense_from_buffer', c.c_void_p, c.c_int64, c.c_int64, c.c_int64, c.c_int32, c.c_int64, c.c_void_p)
spg_vector_from_buffer = checked('spg_vector_from_buffer', c.c_void_p, c.c_int64, c.c_int64, c.c_void_p)
spg_dense_block = checked('spg_dense_block', c.c_void_p, c.c_int64, c.c_int64, c.c_int64, c.c_int64, c.c_void_p)
spg_dense_retain = checked('spg_dense_retain', c.c_void_p)
spg_dense_destroy = checked('spg_dense_destroy', c.c_void_p)
spg_vector_destroy = checked('spg_vector_destroy', c.c_void_p)
spg_dense_get_info = checked('spg_dense_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_dense_get_buffer = checked('spg_dense_get_buffer', c.c_void_p, c.c_void_p)
spg_dense_upload = checked('spg_dense_upload', c.c_void_p, c.c_void_p)
spg_dense_download = checked('spg_dense_download', c.c_void_p, c.c_void_p)
spg_fill = checked('spg_fill', spg_scalar, c.c_void_p)
spg_copy = checked('spg_copy', c.c_void_p, c.c_void_p)
spg_scal = checked('spg_scal', spg_scalar, c.c_void_p)
spg_axpy = checked('spg_axpy', spg_scalar, c.c_void_p, c.c_void_p)
spg_dot = checked('spg_dot', c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_nrm2 = checked('spg_nrm2', c.c_void_p, c.c_void_p)
spg_dot_to_device = checked('spg_dot_to_device', c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_int64)
spg_nrm2_to_device = checked('spg_nrm2_to_device', c.c_void_p, c.c_void_p, c.c_int64)
spg_gemv = checked('spg_gemv', c.c_int32, spg_scalar, c.c_void_p, c.c_void_p, spg_scalar, c.c_void_p)
spg_gemm = checked('spg_gemm', c.c_int32, c.c_int32, spg_scalar, c.c_void_p, c.c_void_p, spg_scalar, c.c_void_p)
spg_matrix_transpose = checked('spg_matrix_transpose', c.c_int32, c.c_void_p, c.c_void_p)
spg_matrix_convert = checked('spg_matrix_convert', c.c_void_p, c.c_int32, c.c_int32, c.c_int32, c.c_void_p)
spg_buffer_convert = checked('spg_buffer_convert', c.c_void_p, c.c_int32, c.c_void_p)
spg_matrix_from_dense = checked('spg_matrix_from_dense', c.c_void_p, c.c_int32, c.c_int32, c.c_void_p)
spg_matrix_to_dense = checked('spg_matrix_to_dense', c.c_void_p, c.c_void_p)
spg_matrix_export_coo = checked('spg_matrix_export_coo', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_export_bsr = checked('spg_matrix_export_bsr', c.c_void_p, c.c_int32, c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_import_bsr = checked('spg_matrix_import_bsr', c.c_int32, c.c_int64, c.c_int64, c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_export_sell = checked('spg_matrix_export_sell', c.c_void_p, c.c_int32, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_import_sell = checked('spg_matrix_import_sell', c.c_int32, c.c_int64, c.c_int64, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_factor_options_init = checked('spg_factor_options_init', c.c_void_p, c.c_size_t)
spg_factor_create = checked('spg_factor_create', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_factor_analyse = checked('spg_factor_analyse', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_factor_refactor = checked('spg_factor_refactor', c.c_void_p, c.c_void_p)
spg_factor_solve = checked('spg_factor_solve', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_operator_from_factor = checked('spg_operator_from_factor', c.c_void_p, c.c_void_p)
spg_factor_export = checked('spg_factor_export', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_factor_get_log_determinant = checked('spg_factor_get_log_determinant', c.c_void_p, c.c_void_p, c.c_void_p)
spg_factor_get_schur = checked('spg_factor_get_schur', c.c_void_p, c.c_void_p)
spg_factor_get_info = checked('spg_factor_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_factor_retain = checked('spg_factor_retain', c.c_void_p)
spg_factor_destroy = checked('spg_factor_destroy', c.c_void_p)
spg_distributed_from_csr = checked('spg_distributed_from_csr', c.c_void_p, c.c_int32, c.c_int32, c.c_int64, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_distributed_from_matrix = checked('spg_distributed_from_matrix', c.c_void_p, c.c_void_p, c.c_int64, c.c_void_p)
spg_distributed_get_info = checked('spg_distributed_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_distributed_get_blocks = checked('spg_distributed_get_blocks', c.c_void_p, c.c_void_p, c.c_void_p)
spg_distributed_get_ghost_columns = checked('spg_distributed_get_ghost_columns', c.c_void_p, c.c_void_p)
spg_distributed_exchange = checked('spg_distributed_exchange', c.c_void_p, c.c_void_p, c.c_void_p)
spg_distributed_retain = checked('spg_distributed_retain', c.c_void_p)
spg_distributed_destroy = checked('spg_distributed_destroy', c.c_void_p)
spg_distributed_operator = checked('spg_distributed_operator', c.c_void_p, c.c_void_p)
spg_distributed_operator_from_callback = checked('spg_distributed_operator_from_callback', c.c_void_p, spg_apply_callback, spg_release_callback, c.c_void_p, c.c_void_p)
spg_distributed_block_jacobi = checked('spg_distributed_block_jacobi', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_distributed_amg = checked('spg_distributed_amg', c.c_void_p, c.c_void_p, c.c_void_p)
spg_functions_options_init = checked('spg_functions_options_init', c.c_void_p, c.c_size_t)
spg_functions_from_strings = checked('spg_functions_from_strings', c.c_void_p, c.c_int32, c.c_void_p, c.c_int64, c.c_void_p, c.c_void_p)
spg_functions_load = checked('spg_functions_load', c.c_void_p, c.c_char_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_functions_get_info = checked('spg_functions_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_functions_retain = checked('spg_functions_retain', c.c_void_p)
spg_functions_destroy = checked('spg_functions_destroy', c.c_void_p)
spg_functions_set_parameter = checked('spg_functions_set_parameter', c.c_void_p, c.c_char_p, c.c_double)
spg_functions_get_parameters = checked('spg_functions_get_parameters', c.c_void_p, c.c_void_p)
spg_functions_eval = checked('spg_functions_eval', c.c_void_p, c.c_void_p, c.c_void_p)
spg_functions_eval_list = checked('spg_functions_eval_list', c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)
spg_program_add_functions = checked('spg_program_add_functions', c.c_void_p, c.c_char_p, c.c_void_p)
spg_in_functions = unchecked('spg_in_functions', spg_arg, c.c_void_p)
spg_functions_weighted = checked('spg_functions_weighted', c.c_void_p, c.c_void_p, c.c_void_p)
spg_functions_gradient = checked('spg_functions_gradient', c.c_void_p, c.c_void_p)
spg_functions_jacobian = checked('spg_functions_jacobian', c.c_void_p, c.c_void_p)
spg_functions_hessian = checked('spg_functions_hessian', c.c_void_p, c.c_void_p)
spg_derivative_get_matrix = checked('spg_derivative_get_matrix', c.c_void_p, c.c_void_p)
spg_derivative_update = checked('spg_derivative_update', c.c_void_p, c.c_void_p)
spg_derivative_destroy = checked('spg_derivative_destroy', c.c_void_p)
spg_loss_name = unchecked('spg_loss_name', c.c_char_p, c.c_int32)
spg_train_options_init = checked('spg_train_options_init', c.c_void_p, c.c_size_t)
spg_train = checked('spg_train', c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)
spg_cross_validate = checked('spg_cross_validate', c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_int64, c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)
spg_predict = checked('spg_predict', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_predict_probabilities = checked('spg_predict_probabilities', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p)
spg_model_get_info = checked('spg_model_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_model_get_labels = checked('spg_model_get_labels', c.c_void_p, c.c_void_p)
spg_model_get_weights = checked('spg_model_get_weights', c.c_void_p, c.c_void_p)
spg_model_get_duals = checked('spg_model_get_duals', c.c_void_p, c.c_void_p)
spg_model_load = checked('spg_model_load', c.c_void_p, c.c_char_p, c.c_int32, c.c_void_p)
spg_model_save = checked('spg_model_save', c.c_void_p, c.c_char_p)
spg_model_retain = checked('spg_model_retain', c.c_void_p)
spg_model_destroy = checked('spg_model_destroy', c.c_void_p)
spg_libsvm_options_init = checked('spg_libsvm_options_init', c.c_void_p, c.c_size_t)
spg_libsvm_load = checked('spg_libsvm_load', c.c_void_p, c.c_char_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)
spg_labels_save = checked('spg_labels_save', c.c_void_p, c.c_char_p)
spg_probabilities_save = checked('spg_probabilities_save', c.c_void_p, c.c_void_p, c.c_void_p, c.c_char_p)
spg_map_scalar = unchecked('spg_map_scalar', spg_map_operand, c.c_char_p, spg_scalar)
spg_map_per_row = unchecked('spg_map_per_row', spg_map_operand, c.c_char_p, c.c_void_p)
spg_map_per_col = unchecked('spg_map_per_col', spg_map_operand, c.c_char_p, c.c_void_p)
spg_map_per_element = unchecked('spg_map_per_element', spg_map_operand, c.c_char_p, c.c_void_p)
spg_matrix_map = checked('spg_matrix_map', c.c_char_p, c.c_void_p, c.c_void_p, c.c_int32, c.c_int32, c.c_void_p)
spg_matrix_map_union = checked('spg_matrix_map_union', c.c_char_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_int32, c.c_int32, c.c_void_p)
spg_matrix_map_intersection = checked('spg_matrix_map_intersection', c.c_char_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_int32, c.c_void_p)
spg_matrix_select = checked('spg_matrix_select', c.c_char_p, c.c_void_p, c.c_void_p, c.c_int32, c.c_void_p)
spg_matrix_reduce_rows = checked('spg_matrix_reduce_rows', c.c_int32, c.c_void_p, c.c_void_p)
spg_matrix_reduce_cols = checked('spg_matrix_reduce_cols', c.c_int32, c.c_void_p, c.c_void_p)
spg_matrix_reduce = checked('spg_matrix_reduce', c.c_int32, c.c_void_p, c.c_void_p)
spg_dense_map = checked('spg_dense_map', c.c_char_p, c.c_void_p, c.c_void_p, c.c_int32, c.c_void_p)
spg_dense_reduce = checked('spg_dense_reduce', c.c_int32, c.c_char_p, c.c_void_p, c.c_void_p, c.c_int32, c.c_void_p)
spg_dense_reduce_to_device = checked('spg_dense_reduce_to_device', c.c_int32, c.c_char_p, c.c_void_p, c.c_void_p, c.c_int32, c.c_void_p, c.c_int64)
spg_matrix_load = checked('spg_matrix_load', c.c_void_p, c.c_char_p, c.c_int32, c.c_int32, c.c_void_p)
spg_dense_load = checked('spg_dense_load', c.c_void_p, c.c_char_p, c.c_int32, c.c_void_p)
spg_matrix_save = checked('spg_matrix_save', c.c_void_p, c.c_char_p)
spg_dense_save = checked('spg_dense_save', c.c_void_p, c.c_char_p)
spg_matrix_save_as = checked('spg_matrix_save_as', c.c_void_p, c.c_char_p, c.c_int32, c.c_int32)
spg_dense_save_as = checked('spg_dense_save_as', c.c_void_p, c.c_char_p, c.c_int32, c.c_int32)
spg_market_open = checked('spg_market_open', c.c_char_p, c.c_void_p)
spg_market_get_info = checked('spg_market_get_info', c.c_void_p, c.c_void_p, c.c_size_t)
spg_market_read_matrix = checked('spg_market_read_matrix', c.c_void_p, c.c_void_p, c.c_int32, c.c_int32, c.c_void_p)
spg_market_read_dense = checked('spg_market_read_dense', c.c_void_p, c.c_void_p, c.c_int32, c.c_void_p)
spg_market_destroy = checked('spg_market_destroy', c.c_void_p)
spg_spmv = checked('spg_spmv', c.c_int32, spg_scalar, c.c_void_p, c.c_void_p, spg_scalar, c.c_void_p)
spg_tune_options_init = checked('spg_tune_options_init', c.c_void_p, c.c_size_t)
spg_matrix_tune = checked('spg_matrix_tune', c.c_void_p, c.c_void_p)
spg_matrix_refresh = checked('spg_matrix_refresh', c.c_void_p)
spg_matrix_untune = checked('spg_matrix_untune', c.c_void_p)
spg_matrix_get_tune_info = checked('spg_matrix_get_tune_info', c.c_void_p, c.c_int32, c.c_void_p, c.c_size_t)
spg_layout_name = unchecked('spg_layout_name', c.c_char_p, c.c_int32)
spg_matrix_submatrix = checked('spg_matrix_submatrix', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_permute = checked('spg_matrix_permute', c.c_void_p, c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_block = checked('spg_matrix_block', c.c_void_p, c.c_int64, c.c_int64, c.c_int64, c.c_int64, c.c_void_p)
spg_matrix_tril = checked('spg_matrix_tril', c.c_void_p, c.c_int64, c.c_void_p)
spg_matrix_triu = checked('spg_matrix_triu', c.c_void_p, c.c_int64, c.c_void_p)
spg_matrix_diagonal = checked('spg_matrix_diagonal', c.c_void_p, c.c_int64, c.c_void_p)
spg_matrix_drop = checked('spg_matrix_drop', c.c_void_p, c.c_double, c.c_void_p)
spg_matrix_scale = checked('spg_matrix_scale', c.c_void_p, c.c_void_p, c.c_void_p)
spg_matrix_norm = checked('spg_matrix_norm', c.c_int32, c.c_void_p, c.c_void_p)
spg_cuda_set_stream = checked('spg_cuda_set_stream', c.c_void_p, c.c_void_p)
spg_cuda_get_stream = checked('spg_cuda_get_stream', c.c_void_p, c.c_void_p)
spg_cuda_wrap = checked('spg_cuda_wrap', c.c_void_p, c.c_int32, c.c_int64, c.c_void_p, spg_release_callback, c.c_void_p, c.c_void_p)
spg_cuda_get_pointer = checked('spg_cuda_get_pointer', c.c_void_p, c.c_void_p)
spg_cuda_get_view_parts = checked('spg_cuda_get_view_parts', c.c_void_p, spg_arg, c.c_char_p, c.c_int32, c.c_int32, c.c_void_p, c.c_size_t)
spg_opencl_context_create = checked('spg_opencl_context_create', c.c_void_p, c.c_void_p, c.c_void_p)
spg_opencl_set_queue = checked('spg_opencl_set_queue', c.c_void_p, c.c_void_p)
spg_opencl_get_queue = checked('spg_opencl_get_queue', c.c_void_p, c.c_void_p)
spg_opencl_wrap = checked('spg_opencl_wrap', c.c_void_p, c.c_int32, c.c_int64, c.c_void_p, c.c_int64, spg_release_callback, c.c_void_p, c.c_void_p)
spg_opencl_get_memory = checked('spg_opencl_get_memory', c.c_void_p, c.c_void_p, c.c_void_p)
