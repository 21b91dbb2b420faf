<abi-corpus version='2.1'>
<elf-function-symbols>
<elf-symbol name='spg_amg_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_amg_get_level' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_amg_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_amg_refresh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_f32' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_f64' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_i32' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_i64' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_index' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_local' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_real' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_report' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_struct' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_team' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_u32' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_u64' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_arg_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_assembly_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_assembly_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_axpy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_batch_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_batch_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_batch_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_batch_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_batch_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_batch_solve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_block_diagonal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_block_identity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_block_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_convert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_download' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_mark_written' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_slice' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_upload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_buffer_zero' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_builder_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_builder_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_builder_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_builder_finish_into' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_builder_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_builder_reset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_builder_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_chebyshev_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_agree' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_dot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_get_context' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_nrm2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_comm_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_flush' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_get_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_get_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_context_trim' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_cross_validate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_cuda_get_pointer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_cuda_get_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_cuda_get_view_parts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_cuda_set_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_cuda_wrap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_allocate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_download' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_from_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_get_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_reduce' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_reduce_to_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_save_as' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dense_upload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_derivative_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_derivative_get_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_derivative_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_device_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_device_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_device_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_amg' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_block_jacobi' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_exchange' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_from_csr' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_from_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_get_blocks' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_get_ghost_columns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_operator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_operator_from_callback' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_distributed_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_dot_to_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_analyse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_export' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_get_log_determinant' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_get_schur' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_refactor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_solve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_fill' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_eval' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_eval_list' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_from_strings' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_get_parameters' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_gradient' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_hessian' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_jacobian' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_set_parameter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_functions_weighted' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_gemm' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_gemv' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_batch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_dense' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_functions' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_sparse_vector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_structs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_in_vector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_inout_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_inout_builder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_inout_dense' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_inout_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_inout_sparse_vector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_inout_structs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_inout_vector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_labels_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_last_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_launch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_launch_groups' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_launch_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_layout_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_libsvm_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_libsvm_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_loss_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_map_per_col' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_map_per_element' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_map_per_row' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_map_scalar' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_market_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_market_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_market_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_market_read_dense' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_market_read_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_add_numeric' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_add_symbolic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_assemble' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_borrow' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_convert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_diagonal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_drop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_export_bsr' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_export_coo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_export_sell' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_from_blocks' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_from_blocks_numeric' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_from_coo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_from_csc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_from_csr' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_from_dense' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_get_buffers' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_get_tune_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_import_bsr' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_import_sell' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_map_intersection' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_map_union' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_norm' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_permute' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_reassemble' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_reduce' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_reduce_cols' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_reduce_rows' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_refresh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_save_as' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_scale' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_select' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_submatrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_to_coo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_to_csc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_to_csr' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_to_dense' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_transpose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_transpose_view' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_tril' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_triu' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_tune' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_untune' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_matrix_with_values' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_method_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_get_duals' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_get_labels' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_get_weights' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_model_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_nrm2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_nrm2_to_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_opencl_context_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_opencl_get_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_opencl_get_queue' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_opencl_set_queue' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_opencl_wrap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_amg' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_apply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_block_jacobi' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_chebyshev' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_from_callback' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_from_factor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_from_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_jacobi' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_operator_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_precond_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_predict' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_predict_probabilities' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_probabilities_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_add_dispatcher' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_add_functions' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_add_include' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_add_source' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_define_integer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_define_real' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_define_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_get_kernel_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_get_log' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_set_checked' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_program_tune' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_scal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_scalar_complex' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_scalar_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_scalar_real' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sddmm' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_solve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_solve_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_solver_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_solver_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_solver_solve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_axpy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_borrow' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_dot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_dot_to_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_gather' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_get_buffers' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_sparse_vector_scatter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_spgemm' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_spgemm_numeric' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_spgemm_symbolic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_spmm' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_spmv' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_status_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_timer_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_timer_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_timer_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_timer_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_train' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_train_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_tune_options_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_type_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_type_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_vector_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_vector_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_vector_from_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
</elf-function-symbols>
<elf-variable-symbols>
<elf-symbol name='spg_backend_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_borrow_flags_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_device_kind_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_factor_kind_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_field_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_format_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_loss_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_method_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_norm_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_op_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_order_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_ordering_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_precond_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_reduction_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_solve_phase_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_status_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_symmetry_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_syntax_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_train_solver_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_type_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
<elf-symbol name='spg_zeros_values' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
</elf-variable-symbols>
<abi-instr address-size='64' path='public.c' language='LANG_C11'>
<type-decl name='char' size-in-bits='8' id='a84c031d'/>
<array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
<subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
</array-type-def>
<array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
<subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
</array-type-def>
<array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
<subrange length='64' type-id='f0981eeb' id='b10be967'/>
</array-type-def>
<type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
<enum-decl name='spg_backend' id='9fdbe45b'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_BACKEND_CUDA' value='1'/>
<enumerator name='SPG_BACKEND_OPENCL' value='2'/>
</enum-decl>
<enum-decl name='spg_borrow_flags' id='5883ca78'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_BORROW_CHECKED' value='0'/>
<enumerator name='SPG_BORROW_UNCHECKED' value='1'/>
</enum-decl>
<enum-decl name='spg_device_kind' id='4dc897c2'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_DEVICE_GPU' value='1'/>
<enumerator name='SPG_DEVICE_CPU' value='2'/>
<enumerator name='SPG_DEVICE_OTHER' value='3'/>
</enum-decl>
<enum-decl name='spg_factor_kind' id='22855945'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_FACTOR_LOWER' value='1'/>
<enumerator name='SPG_FACTOR_UPPER' value='2'/>
<enumerator name='SPG_FACTOR_ILU0' value='3'/>
<enumerator name='SPG_FACTOR_IC0' value='4'/>
<enumerator name='SPG_FACTOR_CHOLESKY' value='5'/>
<enumerator name='SPG_FACTOR_LU' value='6'/>
<enumerator name='SPG_FACTOR_LDLT' value='7'/>
<enumerator name='SPG_FACTOR_LDLH' value='8'/>
</enum-decl>
<enum-decl name='spg_field' id='ad0a87fb'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_FIELD_REAL' value='0'/>
<enumerator name='SPG_FIELD_COMPLEX' value='1'/>
<enumerator name='SPG_FIELD_INTEGER' value='2'/>
<enumerator name='SPG_FIELD_PATTERN' value='3'/>
</enum-decl>
<enum-decl name='spg_format' id='17e9116e'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_CSR' value='1'/>
<enumerator name='SPG_CSC' value='2'/>
<enumerator name='SPG_COO' value='3'/>
</enum-decl>
<enum-decl name='spg_loss' id='35fb54a6'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_LOSS_HINGE' value='0'/>
<enumerator name='SPG_LOSS_SQUARED_HINGE' value='1'/>
<enumerator name='SPG_LOSS_LOGISTIC' value='2'/>
<enumerator name='SPG_LOSS_SQUARED' value='3'/>
<enumerator name='SPG_LOSS_ABSOLUTE' value='4'/>
</enum-decl>
<enum-decl name='spg_method' id='8647c1f4'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_METHOD_AUTO' value='0'/>
<enumerator name='SPG_METHOD_CG' value='1'/>
<enumerator name='SPG_METHOD_BICGSTAB' value='2'/>
<enumerator name='SPG_METHOD_GMRES' value='3'/>
<enumerator name='SPG_METHOD_MINRES' value='4'/>
<enumerator name='SPG_METHOD_LSQR' value='5'/>
<enumerator name='SPG_METHOD_CHOLESKY' value='6'/>
<enumerator name='SPG_METHOD_LU' value='7'/>
<enumerator name='SPG_METHOD_LDLT' value='8'/>
<enumerator name='SPG_METHOD_FGMRES' value='9'/>
</enum-decl>
<enum-decl name='spg_norm' id='55900323'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_NORM_FROBENIUS' value='0'/>
<enumerator name='SPG_NORM_ONE' value='1'/>
<enumerator name='SPG_NORM_INFINITY' value='2'/>
<enumerator name='SPG_NORM_MAX' value='3'/>
</enum-decl>
<enum-decl name='spg_op' id='8ea43d3e'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_OP_NONE' value='0'/>
<enumerator name='SPG_OP_TRANSPOSE' value='1'/>
<enumerator name='SPG_OP_ADJOINT' value='2'/>
</enum-decl>
<enum-decl name='spg_order' id='58b26163'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_COLUMN_MAJOR' value='0'/>
<enumerator name='SPG_ROW_MAJOR' value='1'/>
</enum-decl>
<enum-decl name='spg_ordering' id='a4447b35'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_ORDERING_AUTO' value='0'/>
<enumerator name='SPG_ORDERING_NATURAL' value='1'/>
<enumerator name='SPG_ORDERING_AMD' value='2'/>
<enumerator name='SPG_ORDERING_METIS' value='3'/>
<enumerator name='SPG_ORDERING_DISSECTION' value='4'/>
</enum-decl>
<enum-decl name='spg_precond' id='edac2d3e'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_PRECOND_AUTO' value='0'/>
<enumerator name='SPG_PRECOND_NONE' value='1'/>
<enumerator name='SPG_PRECOND_JACOBI' value='2'/>
<enumerator name='SPG_PRECOND_IC0' value='3'/>
<enumerator name='SPG_PRECOND_ILU0' value='4'/>
<enumerator name='SPG_PRECOND_GIVEN' value='5'/>
<enumerator name='SPG_PRECOND_BLOCK_JACOBI' value='6'/>
<enumerator name='SPG_PRECOND_AMG' value='7'/>
<enumerator name='SPG_PRECOND_CHEBYSHEV' value='8'/>
</enum-decl>
<enum-decl name='spg_reduction' id='0a38abc6'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_REDUCE_SUM' value='0'/>
<enumerator name='SPG_REDUCE_SUM_ABS' value='1'/>
<enumerator name='SPG_REDUCE_SUM_ABS2' value='2'/>
<enumerator name='SPG_REDUCE_MAX_ABS' value='3'/>
<enumerator name='SPG_REDUCE_MIN' value='4'/>
<enumerator name='SPG_REDUCE_MAX' value='5'/>
<enumerator name='SPG_REDUCE_MIN_STORED' value='6'/>
<enumerator name='SPG_REDUCE_MAX_STORED' value='7'/>
</enum-decl>
<enum-decl name='spg_solve_phase' id='51b39f74'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_PHASE_BEGIN' value='1'/>
<enumerator name='SPG_PHASE_PRECONDITION' value='2'/>
<enumerator name='SPG_PHASE_FACTOR' value='3'/>
<enumerator name='SPG_PHASE_ITERATE' value='4'/>
<enumerator name='SPG_PHASE_JUDGE' value='5'/>
<enumerator name='SPG_PHASE_END' value='6'/>
</enum-decl>
<enum-decl name='spg_status' id='c3d7d1d3'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_OK' value='0'/>
<enumerator name='SPG_ERROR_INVALID_ARGUMENT' value='1'/>
<enumerator name='SPG_ERROR_OUT_OF_MEMORY' value='2'/>
<enumerator name='SPG_ERROR_UNSUPPORTED' value='3'/>
<enumerator name='SPG_ERROR_NO_DEVICE' value='4'/>
<enumerator name='SPG_ERROR_COMPILE' value='5'/>
<enumerator name='SPG_ERROR_DEVICE_LOST' value='6'/>
<enumerator name='SPG_ERROR_BACKEND' value='7'/>
<enumerator name='SPG_ERROR_IO' value='8'/>
<enumerator name='SPG_ERROR_PARSE' value='9'/>
<enumerator name='SPG_ERROR_OVERFLOW' value='10'/>
<enumerator name='SPG_ERROR_OUT_OF_RANGE' value='11'/>
<enumerator name='SPG_ERROR_NOT_CONVERGED' value='12'/>
<enumerator name='SPG_ERROR_SINGULAR' value='13'/>
<enumerator name='SPG_ERROR_NOT_POSITIVE_DEFINITE' value='14'/>
<enumerator name='SPG_ERROR_NOT_FINITE' value='15'/>
<enumerator name='SPG_ERROR_CANCELLED' value='16'/>
</enum-decl>
<enum-decl name='spg_symmetry' id='afd8c3ff'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_GENERAL' value='0'/>
<enumerator name='SPG_SYMMETRIC' value='1'/>
<enumerator name='SPG_SKEW_SYMMETRIC' value='2'/>
<enumerator name='SPG_HERMITIAN' value='3'/>
</enum-decl>
<enum-decl name='spg_syntax' id='11618e4e'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_SYNTAX_SYMPY' value='0'/>
<enumerator name='SPG_SYNTAX_JULIA' value='1'/>
</enum-decl>
<enum-decl name='spg_train_solver' id='80702331'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_TRAIN_AUTO' value='0'/>
<enumerator name='SPG_TRAIN_DUAL' value='1'/>
<enumerator name='SPG_TRAIN_NEWTON' value='2'/>
</enum-decl>
<enum-decl name='spg_type' id='5566b619'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_AUTO' value='0'/>
<enumerator name='SPG_F32' value='1'/>
<enumerator name='SPG_F64' value='2'/>
<enumerator name='SPG_C32' value='3'/>
<enumerator name='SPG_C64' value='4'/>
<enumerator name='SPG_I32' value='5'/>
<enumerator name='SPG_I64' value='6'/>
<enumerator name='SPG_U32' value='7'/>
<enumerator name='SPG_U64' value='8'/>
<enumerator name='SPG_I16' value='9'/>
<enumerator name='SPG_U16' value='10'/>
<enumerator name='SPG_I8' value='11'/>
<enumerator name='SPG_U8' value='12'/>
</enum-decl>
<enum-decl name='spg_zeros' id='f5dac304'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='SPG_ZEROS_CHECK' value='0'/>
<enumerator name='SPG_ZEROS_SKIP' value='1'/>
<enumerator name='SPG_ZEROS_FILL' value='2'/>
</enum-decl>
<type-decl name='float' size-in-bits='32' id='a6c45d85'/>
<type-decl name='int' size-in-bits='32' id='95e97e5e'/>
<array-type-def dimensions='1' type-id='9da381c4' size-in-bits='128' id='eded4775'>
<subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
</array-type-def>
<array-type-def dimensions='1' type-id='9da381c4' size-in-bits='192' id='e9ef7fc0'>
<subrange length='3' type-id='f0981eeb' id='56f209d2'/>
</array-type-def>
<array-type-def dimensions='1' type-id='9da381c4' size-in-bits='256' id='e9de369f'>
<subrange length='4' type-id='f0981eeb' id='16fe7105'/>
</array-type-def>
<array-type-def dimensions='1' type-id='9da381c4' size-in-bits='512' id='e9d3a943'>
<subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
</array-type-def>
<type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
<class-decl name='spg_amg_info' size-in-bits='256' is-struct='yes' visibility='default' id='95f4c740'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='levels' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='operator_complexity' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='grid_complexity' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='bytes' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_amg_level' size-in-bits='128' is-struct='yes' visibility='default' id='49dd0282'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='nnz' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_amg_options' size-in-bits='256' is-struct='yes' visibility='default' id='b928d6a2'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='block_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='near_null_space' type-id='c731d706' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='coordinates' type-id='c731d706' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_arg' size-in-bits='640' is-struct='yes' visibility='default' id='ccc342e8'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='tag' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='object' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='type_name' type-id='80f4b756' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='type' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='224'>
<var-decl name='writable' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='integer' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='real' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='imag' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='reserved' type-id='e9ef7fc0' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_batch_info' size-in-bits='320' is-struct='yes' visibility='default' id='92ce7929'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='method' type-id='f220c9a8' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='group_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='nnz' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='factor_entries' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='bytes' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_batch_options' size-in-bits='320' is-struct='yes' visibility='default' id='d8448c69'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='method' type-id='f220c9a8' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='ordering' type-id='76249219' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='diagonal_pivots' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='224'>
<var-decl name='precond' type-id='62842d52' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='max_iterations' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='288'>
<var-decl name='use_guess' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_batch_report' size-in-bits='128' is-struct='yes' visibility='default' id='52e6c01f'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='status' type-id='8ada43f7' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='iterations' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='residual' type-id='a0eb0f08' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_block' size-in-bits='960' is-struct='yes' visibility='default' id='0090c685'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='kind' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='op' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='row' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='col' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='length' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='object' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='alpha' type-id='e978ec55' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='832'>
<var-decl name='reserved' type-id='eded4775' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_buffer_info' size-in-bits='128' is-struct='yes' visibility='default' id='e2b4841f'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='read_only' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='count' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_builder_info' size-in-bits='128' is-struct='yes' visibility='default' id='7371e9d0'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='capacity' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='count' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_chebyshev_options' size-in-bits='256' is-struct='yes' visibility='default' id='61e0d456'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='degree' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='lower' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='upper' type-id='a0eb0f08' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_comm_info' size-in-bits='384' is-struct='yes' visibility='default' id='7c23b619'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='rank' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='ranks' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='sends_from_device' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='collectives' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='exchanges' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='messages' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='bytes' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_context_info' size-in-bits='576' is-struct='yes' visibility='default' id='460f12cc'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='team_width' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='group_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='bytes_in_use' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='peak_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='pooled_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='allocations' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='kernels_compiled' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='kernels_loaded' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='bytes_uploaded' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='bytes_downloaded' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_context_options' size-in-bits='192' is-struct='yes' visibility='default' id='4cba1a8e'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='pool_limit' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='team_width' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='group_size' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_cuda_view_parts' size-in-bits='1088' is-struct='yes' visibility='default' id='12893898'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='pointers' type-id='2095f7e3' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='numbers' type-id='e9d3a943' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='1024'>
<var-decl name='report' type-id='eaa32e2f' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_dense_info' size-in-bits='256' is-struct='yes' visibility='default' id='81774464'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='order' type-id='8cdf639f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='cols' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='ld' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_device_info' size-in-bits='6912' is-struct='yes' visibility='default' id='7b86fb3f'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='id' type-id='16dc656a' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='name' type-id='d1617432' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='2304'>
<var-decl name='driver' type-id='d1617432' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4352'>
<var-decl name='backend' type-id='a2b8c5a7' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4384'>
<var-decl name='kind' type-id='db6194fe' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4416'>
<var-decl name='compute_units' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4448'>
<var-decl name='integrated' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4480'>
<var-decl name='has_f64' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4512'>
<var-decl name='has_atomics64' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4544'>
<var-decl name='shuffle_width' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4576'>
<var-decl name='max_group_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4608'>
<var-decl name='memory_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4672'>
<var-decl name='max_allocation_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4736'>
<var-decl name='local_memory_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4800'>
<var-decl name='cache_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='4864'>
<var-decl name='unusable' type-id='d1617432' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_distributed_info' size-in-bits='576' is-struct='yes' visibility='default' id='1faae1ba'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='neighbours' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='cols' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='nnz' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='first_row' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='own_rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='first_col' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='own_cols' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='ghosts' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_factor_info' size-in-bits='704' is-struct='yes' visibility='default' id='5b285d34'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='kind' type-id='707d1219' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='nnz' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='levels' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='flops' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='work_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='perturbed' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='positive' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='576'>
<var-decl name='negative' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='640'>
<var-decl name='ordering' type-id='76249219' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='672'>
<var-decl name='refinement_steps' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_factor_options' size-in-bits='768' is-struct='yes' visibility='default' id='73237756'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='unit_diagonal' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='ordering' type-id='76249219' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='shift' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='relative_shift' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='refinement_steps' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='288'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='permutation' type-id='505bed1a' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='schur_rows' type-id='505bed1a' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='schur_size' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='regularisation' type-id='10b46280' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='576'>
<var-decl name='progress' type-id='4e77ae7e' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='640'>
<var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='704'>
<var-decl name='in_place' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='736'>
<var-decl name='single_precision' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_functions_info' size-in-bits='384' is-struct='yes' visibility='default' id='8476e2ae'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='count' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='variable_count' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='parameter_count' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='shapes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='compiled_shapes' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_functions_options' size-in-bits='576' is-struct='yes' visibility='default' id='eeca3b60'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='variable_count' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='base' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='variable_names' type-id='13956559' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='parameter_names' type-id='13956559' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='parameter_count' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='compile_threshold' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='compile_budget' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='syntax' type-id='fb13f26a' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='544'>
<var-decl name='reserved2' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_kernel_info' size-in-bits='256' is-struct='yes' visibility='default' id='b16e0fc2'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='registers' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='group_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='team_width' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='private_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='local_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_launch_options' size-in-bits='128' is-struct='yes' visibility='default' id='6a8e8456'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='group_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='team_width' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_libsvm_info' size-in-bits='128' is-struct='yes' visibility='default' id='2a6f061e'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='base' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='dropped' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_libsvm_options' size-in-bits='256' is-struct='yes' visibility='default' id='c4fef390'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='index_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='base' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='features' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_map_operand' size-in-bits='704' is-struct='yes' visibility='default' id='65867d48'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='name' type-id='80f4b756' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='kind' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='vector' type-id='10b46280' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='scalar' type-id='e978ec55' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_market_info' size-in-bits='320' is-struct='yes' visibility='default' id='ff364561'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='is_array' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='field' type-id='f1f5fddf' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='symmetry' type-id='0f5c08fb' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='cols' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='entries' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_matrix_info' size-in-bits='320' is-struct='yes' visibility='default' id='4264557e'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='format' type-id='41e5d9da' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='index_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='base' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='rows' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='cols' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='nnz' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_message' size-in-bits='256' is-struct='yes' visibility='default' id='039221ab'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='data' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='peer' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='incoming' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='on_device' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='224'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_model_info' size-in-bits='384' is-struct='yes' visibility='default' id='47a4a92a'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='loss' type-id='a6839c22' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='features' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='classes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='classifiers' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='bias' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='file_base' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='352'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_scalar' size-in-bits='512' is-struct='yes' visibility='default' id='5f084760'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='on_device' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='reserved0' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='real' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='imag' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='buffer' type-id='1968e03b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='index' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='reserved' type-id='e9ef7fc0' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_solve_event' size-in-bits='576' is-struct='yes' visibility='default' id='a83ea7d0'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='phase' type-id='0724b7e8' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='attempt' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='method' type-id='f220c9a8' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='precond' type-id='62842d52' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='status' type-id='8ada43f7' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='224'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='column' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='iteration' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='residual' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='text' type-id='80f4b756' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='fraction' type-id='a0eb0f08' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_solve_options' size-in-bits='960' is-struct='yes' visibility='default' id='3cd92a76'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='method' type-id='f220c9a8' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='use_guess' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='max_iterations' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='progress' type-id='d0a6d44c' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='precond' type-id='62842d52' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='416'>
<var-decl name='restart' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='monitor' type-id='e9151bc9' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='monitor_user' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='576'>
<var-decl name='accept_precision_limit' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='608'>
<var-decl name='ordering' type-id='76249219' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='640'>
<var-decl name='null_space' type-id='c731d706' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='704'>
<var-decl name='precond_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='736'>
<var-decl name='block_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='768'>
<var-decl name='near_null_space' type-id='c731d706' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='832'>
<var-decl name='coordinates' type-id='c731d706' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='896'>
<var-decl name='every_iteration' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='928'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_solve_report' size-in-bits='768' is-struct='yes' visibility='default' id='da2f8352'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='status' type-id='8ada43f7' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='method' type-id='f220c9a8' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='iterations' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='residual' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='normal_residual' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='precond' type-id='62842d52' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='288'>
<var-decl name='attempts' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='backward_error' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='at_precision_limit' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='416'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='factor_entries' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='positive' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='576'>
<var-decl name='negative' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='640'>
<var-decl name='levels' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='672'>
<var-decl name='reserved2' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='704'>
<var-decl name='operator_complexity' type-id='a0eb0f08' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_sparse_vector_info' size-in-bits='256' is-struct='yes' visibility='default' id='e563e3a7'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='value_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='index_type' type-id='1f927585' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='base' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='length' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='nnz' type-id='9da381c4' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_train_options' size-in-bits='1088' is-struct='yes' visibility='default' id='924fec0f'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='loss' type-id='a6839c22' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='file_base' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='cost' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='bias' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='max_epochs' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='seed' type-id='9c313c2d' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='448'>
<var-decl name='weight_count' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='weighted_labels' type-id='a6370261' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='576'>
<var-decl name='class_weights' type-id='a6370261' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='640'>
<var-decl name='warm_start' type-id='ee046e88' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='704'>
<var-decl name='progress' type-id='96e8f7fd' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='768'>
<var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='832'>
<var-decl name='solver' type-id='ace16b95' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='864'>
<var-decl name='free_bias' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='896'>
<var-decl name='l1_ratio' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='960'>
<var-decl name='epsilon' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='1024'>
<var-decl name='sample_weights' type-id='10b46280' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_train_report' size-in-bits='448' is-struct='yes' visibility='default' id='65510fd5'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='status' type-id='8ada43f7' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='32'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='primal' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='dual' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='gap' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='epochs' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='batch' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='solver' type-id='ace16b95' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='416'>
<var-decl name='reserved2' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_transport' size-in-bits='448' is-struct='yes' visibility='default' id='5f15e2c9'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='rank' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='96'>
<var-decl name='ranks' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='rank_on_node' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='takes_cuda_memory' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='exchange' type-id='ab77c046' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='settle' type-id='444dc9d0' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='320'>
<var-decl name='release' type-id='78d0b964' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='384'>
<var-decl name='user' type-id='eaa32e2f' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_tune_info' size-in-bits='704' is-struct='yes' visibility='default' id='b7e1391b'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='layout' type-id='59daf3ef' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='512'>
<var-decl name='extra_bytes' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='576'>
<var-decl name='tuned' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='608'>
<var-decl name='stale' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='640'>
<var-decl name='distinct_values' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='672'>
<var-decl name='one_triangle' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_tune_options' size-in-bits='320' is-struct='yes' visibility='default' id='bda7b58b'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='layout' type-id='80f4b756' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='op' type-id='2702af82' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='reserved' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='products' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='timed' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='288'>
<var-decl name='reserved2' type-id='3ff5601b' visibility='default'/>
</data-member>
</class-decl>
<class-decl name='spg_variant' size-in-bits='512' is-struct='yes' visibility='default' id='4d60354d'>
<data-member access='public' layout-offset-in-bits='0'>
<var-decl name='constants' type-id='80f4b756' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='64'>
<var-decl name='count' type-id='9da381c4' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='128'>
<var-decl name='group_size' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='160'>
<var-decl name='team_width' type-id='3ff5601b' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='192'>
<var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
</data-member>
<data-member access='public' layout-offset-in-bits='256'>
<var-decl name='reserved' type-id='e9de369f' visibility='default'/>
</data-member>
</class-decl>
<typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
<typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
<typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
<typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
<typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
<typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
<typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
<typedef-decl name='spg_amg_info' type-id='95f4c740' id='fba80399'/>
<typedef-decl name='spg_amg_level' type-id='49dd0282' id='020b84e9'/>
<typedef-decl name='spg_amg_options' type-id='b928d6a2' id='95499d99'/>
<typedef-decl name='spg_apply_callback' type-id='b325103c' id='7cb42c6f'/>
<typedef-decl name='spg_arg' type-id='ccc342e8' id='907f463f'/>
<typedef-decl name='spg_assembly' type-id='907de5a8' id='a6c5013d'/>
<typedef-decl name='spg_backend' type-id='9fdbe45b' id='a2b8c5a7'/>
<typedef-decl name='spg_batch' type-id='316196d4' id='4a28cc83'/>
<typedef-decl name='spg_batch_info' type-id='92ce7929' id='e6757ea8'/>
<typedef-decl name='spg_batch_options' type-id='d8448c69' id='b35e830a'/>
<typedef-decl name='spg_batch_report' type-id='52e6c01f' id='698cda56'/>
<typedef-decl name='spg_block' type-id='0090c685' id='fe99f54a'/>
<typedef-decl name='spg_borrow_flags' type-id='5883ca78' id='5ee09ebc'/>
<typedef-decl name='spg_buffer' type-id='50ca7ec6' id='fad394e3'/>
<typedef-decl name='spg_buffer_info' type-id='e2b4841f' id='f3bf4848'/>
<typedef-decl name='spg_builder' type-id='e2fa72bb' id='b0f15898'/>
<typedef-decl name='spg_builder_info' type-id='7371e9d0' id='cf64e285'/>
<typedef-decl name='spg_chebyshev_options' type-id='61e0d456' id='fb93a569'/>
<typedef-decl name='spg_comm' type-id='10dbe744' id='3d622381'/>
<typedef-decl name='spg_comm_info' type-id='7c23b619' id='8f509d02'/>
<typedef-decl name='spg_context' type-id='2b3d384f' id='afbdb684'/>
<typedef-decl name='spg_context_info' type-id='460f12cc' id='20c80559'/>
<typedef-decl name='spg_context_options' type-id='4cba1a8e' id='07f9c759'/>
<typedef-decl name='spg_cuda_view_parts' type-id='12893898' id='012d738f'/>
<typedef-decl name='spg_dense' type-id='505bf2b7' id='729596d8'/>
<typedef-decl name='spg_dense_info' type-id='81774464' id='ad1ceec5'/>
<typedef-decl name='spg_derivative' type-id='fb53e2d5' id='2213eae8'/>
<typedef-decl name='spg_device_info' type-id='7b86fb3f' id='c2aa88c0'/>
<typedef-decl name='spg_device_kind' type-id='4dc897c2' id='db6194fe'/>
<typedef-decl name='spg_distributed' type-id='0083db29' id='12685766'/>
<typedef-decl name='spg_distributed_info' type-id='1faae1ba' id='b84612ff'/>
<typedef-decl name='spg_exchange_callback' type-id='612d7591' id='ab77c046'/>
<typedef-decl name='spg_factor' type-id='76395e87' id='82ccc75e'/>
<typedef-decl name='spg_factor_info' type-id='5b285d34' id='bbe519e7'/>
<typedef-decl name='spg_factor_kind' type-id='22855945' id='707d1219'/>
<typedef-decl name='spg_factor_options' type-id='73237756' id='07c58e67'/>
<typedef-decl name='spg_field' type-id='ad0a87fb' id='f1f5fddf'/>
<typedef-decl name='spg_format' type-id='17e9116e' id='41e5d9da'/>
<typedef-decl name='spg_functions' type-id='955e52c5' id='2c847f66'/>
<typedef-decl name='spg_functions_info' type-id='8476e2ae' id='82d08aff'/>
<typedef-decl name='spg_functions_options' type-id='eeca3b60' id='d6c2ba1f'/>
<typedef-decl name='spg_kernel_info' type-id='b16e0fc2' id='e446c34d'/>
<typedef-decl name='spg_launch_options' type-id='6a8e8456' id='19c3c7a7'/>
<typedef-decl name='spg_libsvm_info' type-id='2a6f061e' id='3e6d6081'/>
<typedef-decl name='spg_libsvm_options' type-id='c4fef390' id='d1f25b21'/>
<typedef-decl name='spg_loss' type-id='35fb54a6' id='a6839c22'/>
<typedef-decl name='spg_map_operand' type-id='65867d48' id='ce68b7cf'/>
<typedef-decl name='spg_market' type-id='d9fd1d5c' id='5d262a19'/>
<typedef-decl name='spg_market_info' type-id='ff364561' id='8c60eb2a'/>
<typedef-decl name='spg_matrix' type-id='de7c02d5' id='488a6144'/>
<typedef-decl name='spg_matrix_info' type-id='4264557e' id='dfe0a419'/>
<typedef-decl name='spg_message' type-id='039221ab' id='39c9ce4c'/>
<typedef-decl name='spg_method' type-id='8647c1f4' id='f220c9a8'/>
<typedef-decl name='spg_model' type-id='fb959419' id='9cc72f22'/>
<typedef-decl name='spg_model_info' type-id='47a4a92a' id='34de7f63'/>
<typedef-decl name='spg_norm' type-id='55900323' id='d9df5c07'/>
<typedef-decl name='spg_op' type-id='8ea43d3e' id='2702af82'/>
<typedef-decl name='spg_operator' type-id='50b87e1c' id='2d51fde5'/>
<typedef-decl name='spg_order' type-id='58b26163' id='8cdf639f'/>
<typedef-decl name='spg_ordering' type-id='a4447b35' id='76249219'/>
<typedef-decl name='spg_phase_callback' type-id='90568e29' id='4e77ae7e'/>
<typedef-decl name='spg_precond' type-id='edac2d3e' id='62842d52'/>
<typedef-decl name='spg_program' type-id='a9a92da8' id='223ed943'/>
<typedef-decl name='spg_progress_callback' type-id='06d84f59' id='d0a6d44c'/>
<typedef-decl name='spg_reduction' type-id='0a38abc6' id='b4ddee5a'/>
<typedef-decl name='spg_release_callback' type-id='b7f9d8e6' id='78d0b964'/>
<typedef-decl name='spg_scalar' type-id='5f084760' id='e978ec55'/>
<typedef-decl name='spg_settle_callback' type-id='3151b495' id='444dc9d0'/>
<typedef-decl name='spg_solve_event' type-id='a83ea7d0' id='cd47688f'/>
<typedef-decl name='spg_solve_monitor' type-id='3bc26157' id='e9151bc9'/>
<typedef-decl name='spg_solve_options' type-id='3cd92a76' id='d6b3f375'/>
<typedef-decl name='spg_solve_phase' type-id='51b39f74' id='0724b7e8'/>
<typedef-decl name='spg_solve_report' type-id='da2f8352' id='046e62fb'/>
<typedef-decl name='spg_solver' type-id='deaf598f' id='21324cae'/>
<typedef-decl name='spg_sparse_vector' type-id='467d5e1e' id='e557b53d'/>
<typedef-decl name='spg_sparse_vector_info' type-id='e563e3a7' id='dcacecf6'/>
<typedef-decl name='spg_status' type-id='c3d7d1d3' id='8ada43f7'/>
<typedef-decl name='spg_symmetry' type-id='afd8c3ff' id='0f5c08fb'/>
<typedef-decl name='spg_syntax' type-id='11618e4e' id='fb13f26a'/>
<typedef-decl name='spg_timer' type-id='a799bfad' id='73b75f9a'/>
<typedef-decl name='spg_train_callback' type-id='47b9304e' id='96e8f7fd'/>
<typedef-decl name='spg_train_options' type-id='924fec0f' id='d2054914'/>
<typedef-decl name='spg_train_report' type-id='65510fd5' id='80fd2d80'/>
<typedef-decl name='spg_train_solver' type-id='80702331' id='ace16b95'/>
<typedef-decl name='spg_transport' type-id='5f15e2c9' id='1d37e8ea'/>
<typedef-decl name='spg_tune_info' type-id='b7e1391b' id='54cf5600'/>
<typedef-decl name='spg_tune_options' type-id='bda7b58b' id='56579d62'/>
<typedef-decl name='spg_type' type-id='5566b619' id='1f927585'/>
<typedef-decl name='spg_variant' type-id='4d60354d' id='322e831e'/>
<typedef-decl name='spg_vector' type-id='505bf2b7' id='5d5c9d9a'/>
<typedef-decl name='spg_zeros' type-id='f5dac304' id='f6034368'/>
<typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
<typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
<type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
<type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
<type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
<array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='512' id='2095f7e3'>
<subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
</array-type-def>
<pointer-type-def type-id='20f43441' size-in-bits='64' id='075513f9'/>
<pointer-type-def type-id='075513f9' size-in-bits='64' id='5dee3529'/>
<pointer-type-def type-id='d42c2e2b' size-in-bits='64' id='ffab62bb'/>
<pointer-type-def type-id='ffab62bb' size-in-bits='64' id='0bcc2a43'/>
<pointer-type-def type-id='15abe9ef' size-in-bits='64' id='4878dc77'/>
<pointer-type-def type-id='4878dc77' size-in-bits='64' id='7342e667'/>
<pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
<qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
<pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
<qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
<pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
<qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
<pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
<qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
<pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
<qualified-type-def type-id='95499d99' const='yes' id='a1854229'/>
<pointer-type-def type-id='a1854229' size-in-bits='64' id='47c6eab9'/>
<qualified-type-def type-id='907f463f' const='yes' id='0330222f'/>
<pointer-type-def type-id='0330222f' size-in-bits='64' id='09c58ddf'/>
<qualified-type-def type-id='a6c5013d' const='yes' id='c8d3d2cd'/>
<pointer-type-def type-id='c8d3d2cd' size-in-bits='64' id='0c7501a5'/>
<qualified-type-def type-id='4a28cc83' const='yes' id='1b347733'/>
<pointer-type-def type-id='1b347733' size-in-bits='64' id='ec977c5b'/>
<qualified-type-def type-id='b35e830a' const='yes' id='1f92f9ba'/>
<pointer-type-def type-id='1f92f9ba' size-in-bits='64' id='445eddb0'/>
<qualified-type-def type-id='fe99f54a' const='yes' id='c3ec261a'/>
<pointer-type-def type-id='c3ec261a' size-in-bits='64' id='9cc01d90'/>
<qualified-type-def type-id='fad394e3' const='yes' id='19036f93'/>
<pointer-type-def type-id='19036f93' size-in-bits='64' id='1968e03b'/>
<qualified-type-def type-id='b0f15898' const='yes' id='859f4d68'/>
<pointer-type-def type-id='859f4d68' size-in-bits='64' id='9bc69ee6'/>
<qualified-type-def type-id='fb93a569' const='yes' id='832dc259'/>
<pointer-type-def type-id='832dc259' size-in-bits='64' id='f4091b09'/>
<qualified-type-def type-id='3d622381' const='yes' id='54298cf1'/>
<pointer-type-def type-id='54298cf1' size-in-bits='64' id='5868bcc1'/>
<qualified-type-def type-id='afbdb684' const='yes' id='1a054234'/>
<pointer-type-def type-id='1a054234' size-in-bits='64' id='1447153a'/>
<qualified-type-def type-id='07f9c759' const='yes' id='b804a389'/>
<pointer-type-def type-id='b804a389' size-in-bits='64' id='524d9999'/>
<qualified-type-def type-id='729596d8' const='yes' id='1df2c888'/>
<pointer-type-def type-id='1df2c888' size-in-bits='64' id='c731d706'/>
<qualified-type-def type-id='2213eae8' const='yes' id='761b1518'/>
<pointer-type-def type-id='761b1518' size-in-bits='64' id='1ea25db6'/>
<qualified-type-def type-id='12685766' const='yes' id='e3d28a56'/>
<pointer-type-def type-id='e3d28a56' size-in-bits='64' id='20700134'/>
<qualified-type-def type-id='82ccc75e' const='yes' id='8c14a2ce'/>
<pointer-type-def type-id='8c14a2ce' size-in-bits='64' id='687c6cec'/>
<qualified-type-def type-id='07c58e67' const='yes' id='b420e817'/>
<pointer-type-def type-id='b420e817' size-in-bits='64' id='cccd9807'/>
<qualified-type-def type-id='2c847f66' const='yes' id='0b534516'/>
<pointer-type-def type-id='0b534516' size-in-bits='64' id='1015fd74'/>
<qualified-type-def type-id='d6c2ba1f' const='yes' id='8acd2b8f'/>
<pointer-type-def type-id='8acd2b8f' size-in-bits='64' id='25fbb4bf'/>
<qualified-type-def type-id='19c3c7a7' const='yes' id='afab9e37'/>
<pointer-type-def type-id='afab9e37' size-in-bits='64' id='a829e7a7'/>
<qualified-type-def type-id='d1f25b21' const='yes' id='e49b7b51'/>
<pointer-type-def type-id='e49b7b51' size-in-bits='64' id='5bc362a1'/>
<qualified-type-def type-id='ce68b7cf' const='yes' id='eeb6dd5f'/>
<pointer-type-def type-id='eeb6dd5f' size-in-bits='64' id='3ede9f2f'/>
<qualified-type-def type-id='5d262a19' const='yes' id='560daac9'/>
<pointer-type-def type-id='560daac9' size-in-bits='64' id='5a840359'/>
<qualified-type-def type-id='488a6144' const='yes' id='dbcd7d94'/>
<pointer-type-def type-id='dbcd7d94' size-in-bits='64' id='c27cf21a'/>
<qualified-type-def type-id='39c9ce4c' const='yes' id='ef4ceedc'/>
<pointer-type-def type-id='ef4ceedc' size-in-bits='64' id='ac1c2d42'/>
<qualified-type-def type-id='9cc72f22' const='yes' id='cceb0c72'/>
<pointer-type-def type-id='cceb0c72' size-in-bits='64' id='ee046e88'/>
<qualified-type-def type-id='2d51fde5' const='yes' id='6dabac55'/>
<pointer-type-def type-id='6dabac55' size-in-bits='64' id='24408bed'/>
<qualified-type-def type-id='cd47688f' const='yes' id='6579753f'/>
<pointer-type-def type-id='6579753f' size-in-bits='64' id='d333500f'/>
<qualified-type-def type-id='d6b3f375' const='yes' id='f27dff45'/>
<pointer-type-def type-id='f27dff45' size-in-bits='64' id='2b591bbd'/>
<qualified-type-def type-id='e557b53d' const='yes' id='d112794d'/>
<pointer-type-def type-id='d112794d' size-in-bits='64' id='87151d25'/>
<qualified-type-def type-id='d2054914' const='yes' id='07e47164'/>
<pointer-type-def type-id='07e47164' size-in-bits='64' id='ba9e5dca'/>
<qualified-type-def type-id='1d37e8ea' const='yes' id='eb22db7a'/>
<pointer-type-def type-id='eb22db7a' size-in-bits='64' id='77df3ef0'/>
<qualified-type-def type-id='56579d62' const='yes' id='0e4aa292'/>
<pointer-type-def type-id='0e4aa292' size-in-bits='64' id='377e27a8'/>
<qualified-type-def type-id='5d5c9d9a' const='yes' id='8d61a3aa'/>
<pointer-type-def type-id='8d61a3aa' size-in-bits='64' id='10b46280'/>
<pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
<pointer-type-def type-id='3ff5601b' size-in-bits='64' id='4aafb922'/>
<pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
<pointer-type-def type-id='fba80399' size-in-bits='64' id='0bbe0996'/>
<pointer-type-def type-id='020b84e9' size-in-bits='64' id='95af7130'/>
<pointer-type-def type-id='95499d99' size-in-bits='64' id='f13e5ed0'/>
<pointer-type-def type-id='a6c5013d' size-in-bits='64' id='94e3aa1e'/>
<pointer-type-def type-id='94e3aa1e' size-in-bits='64' id='9664efdc'/>
<pointer-type-def type-id='4a28cc83' size-in-bits='64' id='2d958002'/>
<pointer-type-def type-id='2d958002' size-in-bits='64' id='ea58bef8'/>
<pointer-type-def type-id='e6757ea8' size-in-bits='64' id='96acd551'/>
<pointer-type-def type-id='b35e830a' size-in-bits='64' id='65092171'/>
<pointer-type-def type-id='698cda56' size-in-bits='64' id='35433467'/>
<pointer-type-def type-id='fad394e3' size-in-bits='64' id='390865ac'/>
<pointer-type-def type-id='390865ac' size-in-bits='64' id='4e37d1f2'/>
<pointer-type-def type-id='f3bf4848' size-in-bits='64' id='98fae847'/>
<pointer-type-def type-id='b0f15898' size-in-bits='64' id='c5baf47b'/>
<pointer-type-def type-id='c5baf47b' size-in-bits='64' id='964e9b83'/>
<pointer-type-def type-id='cf64e285' size-in-bits='64' id='93a75956'/>
<pointer-type-def type-id='fb93a569' size-in-bits='64' id='472d9cec'/>
<pointer-type-def type-id='3d622381' size-in-bits='64' id='839d0482'/>
<pointer-type-def type-id='839d0482' size-in-bits='64' id='d82e5478'/>
<pointer-type-def type-id='8f509d02' size-in-bits='64' id='a3a642d1'/>
<pointer-type-def type-id='afbdb684' size-in-bits='64' id='8c8fe287'/>
<pointer-type-def type-id='8c8fe287' size-in-bits='64' id='f381d657'/>
<pointer-type-def type-id='20c80559' size-in-bits='64' id='0968bc6a'/>
<pointer-type-def type-id='07f9c759' size-in-bits='64' id='a3d068a4'/>
<pointer-type-def type-id='012d738f' size-in-bits='64' id='60d3045e'/>
<pointer-type-def type-id='729596d8' size-in-bits='64' id='17bd666f'/>
<pointer-type-def type-id='17bd666f' size-in-bits='64' id='a427fe9f'/>
<pointer-type-def type-id='ad1ceec5' size-in-bits='64' id='b70343c2'/>
<pointer-type-def type-id='2213eae8' size-in-bits='64' id='1ae10d95'/>
<pointer-type-def type-id='1ae10d95' size-in-bits='64' id='0f48a3ad'/>
<pointer-type-def type-id='c2aa88c0' size-in-bits='64' id='2caeb8f7'/>
<pointer-type-def type-id='12685766' size-in-bits='64' id='7145e751'/>
<pointer-type-def type-id='7145e751' size-in-bits='64' id='cc0b66a1'/>
<pointer-type-def type-id='b84612ff' size-in-bits='64' id='c876d1d8'/>
<pointer-type-def type-id='82ccc75e' size-in-bits='64' id='1c51046f'/>
<pointer-type-def type-id='1c51046f' size-in-bits='64' id='d889b89f'/>
<pointer-type-def type-id='bbe519e7' size-in-bits='64' id='36469dc2'/>
<pointer-type-def type-id='07c58e67' size-in-bits='64' id='7c78a39c'/>
<pointer-type-def type-id='2c847f66' size-in-bits='64' id='ad3f9d35'/>
<pointer-type-def type-id='ad3f9d35' size-in-bits='64' id='da2457cd'/>
<pointer-type-def type-id='82d08aff' size-in-bits='64' id='712efc54'/>
<pointer-type-def type-id='d6c2ba1f' size-in-bits='64' id='4d6c6226'/>
<pointer-type-def type-id='e446c34d' size-in-bits='64' id='2f9723a0'/>
<pointer-type-def type-id='19c3c7a7' size-in-bits='64' id='dc93d8fc'/>
<pointer-type-def type-id='3e6d6081' size-in-bits='64' id='1bf62884'/>
<pointer-type-def type-id='d1f25b21' size-in-bits='64' id='fd3e3196'/>
<pointer-type-def type-id='5d262a19' size-in-bits='64' id='3b5f35ea'/>
<pointer-type-def type-id='3b5f35ea' size-in-bits='64' id='36e19d40'/>
<pointer-type-def type-id='8c60eb2a' size-in-bits='64' id='ec71fa09'/>
<pointer-type-def type-id='488a6144' size-in-bits='64' id='2225e185'/>
<pointer-type-def type-id='2225e185' size-in-bits='64' id='70a2467d'/>
<pointer-type-def type-id='dfe0a419' size-in-bits='64' id='60deb164'/>
<pointer-type-def type-id='9cc72f22' size-in-bits='64' id='be7a1691'/>
<pointer-type-def type-id='be7a1691' size-in-bits='64' id='9531c861'/>
<pointer-type-def type-id='34de7f63' size-in-bits='64' id='13f56e18'/>
<pointer-type-def type-id='2d51fde5' size-in-bits='64' id='a8a01b8a'/>
<pointer-type-def type-id='a8a01b8a' size-in-bits='64' id='140b7ce0'/>
<pointer-type-def type-id='223ed943' size-in-bits='64' id='665028be'/>
<pointer-type-def type-id='665028be' size-in-bits='64' id='a42fe0fc'/>
<pointer-type-def type-id='e978ec55' size-in-bits='64' id='a3d91396'/>
<pointer-type-def type-id='d6b3f375' size-in-bits='64' id='5627d9dc'/>
<pointer-type-def type-id='046e62fb' size-in-bits='64' id='b55af1b0'/>
<pointer-type-def type-id='21324cae' size-in-bits='64' id='95446cc7'/>
<pointer-type-def type-id='95446cc7' size-in-bits='64' id='e7b77917'/>
<pointer-type-def type-id='e557b53d' size-in-bits='64' id='624c8a94'/>
<pointer-type-def type-id='624c8a94' size-in-bits='64' id='7c7e691a'/>
<pointer-type-def type-id='dcacecf6' size-in-bits='64' id='ac8e4b3f'/>
<pointer-type-def type-id='73b75f9a' size-in-bits='64' id='e2c68ebd'/>
<pointer-type-def type-id='e2c68ebd' size-in-bits='64' id='959277b5'/>
<pointer-type-def type-id='d2054914' size-in-bits='64' id='14fc01e7'/>
<pointer-type-def type-id='80fd2d80' size-in-bits='64' id='a3949f15'/>
<pointer-type-def type-id='54cf5600' size-in-bits='64' id='1eba436b'/>
<pointer-type-def type-id='56579d62' size-in-bits='64' id='b0140a3b'/>
<pointer-type-def type-id='322e831e' size-in-bits='64' id='0fba6e9d'/>
<pointer-type-def type-id='5d5c9d9a' size-in-bits='64' id='28ccb4fb'/>
<pointer-type-def type-id='28ccb4fb' size-in-bits='64' id='0b40a503'/>
<pointer-type-def type-id='85ceea05' size-in-bits='64' id='90568e29'/>
<pointer-type-def type-id='68b96165' size-in-bits='64' id='612d7591'/>
<pointer-type-def type-id='3ae8676b' size-in-bits='64' id='3bc26157'/>
<pointer-type-def type-id='323be1a9' size-in-bits='64' id='3151b495'/>
<pointer-type-def type-id='c3d2ee5d' size-in-bits='64' id='06d84f59'/>
<pointer-type-def type-id='f05980e4' size-in-bits='64' id='47b9304e'/>
<pointer-type-def type-id='b8492cda' size-in-bits='64' id='b325103c'/>
<pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
<pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
<pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
<class-decl name='CUstream_st' is-struct='yes' visibility='default' is-declaration-only='yes' id='20f43441'/>
<class-decl name='_cl_command_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='d42c2e2b'/>
<class-decl name='_cl_mem' is-struct='yes' visibility='default' is-declaration-only='yes' id='15abe9ef'/>
<class-decl name='spg_assembly' is-struct='yes' visibility='default' is-declaration-only='yes' id='907de5a8'/>
<class-decl name='spg_batch' is-struct='yes' visibility='default' is-declaration-only='yes' id='316196d4'/>
<class-decl name='spg_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='50ca7ec6'/>
<class-decl name='spg_builder' is-struct='yes' visibility='default' is-declaration-only='yes' id='e2fa72bb'/>
<class-decl name='spg_comm' is-struct='yes' visibility='default' is-declaration-only='yes' id='10dbe744'/>
<class-decl name='spg_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b3d384f'/>
<class-decl name='spg_dense' is-struct='yes' visibility='default' is-declaration-only='yes' id='505bf2b7'/>
<class-decl name='spg_derivative' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb53e2d5'/>
<class-decl name='spg_distributed' is-struct='yes' visibility='default' is-declaration-only='yes' id='0083db29'/>
<class-decl name='spg_factor' is-struct='yes' visibility='default' is-declaration-only='yes' id='76395e87'/>
<class-decl name='spg_functions' is-struct='yes' visibility='default' is-declaration-only='yes' id='955e52c5'/>
<class-decl name='spg_market' is-struct='yes' visibility='default' is-declaration-only='yes' id='d9fd1d5c'/>
<class-decl name='spg_matrix' is-struct='yes' visibility='default' is-declaration-only='yes' id='de7c02d5'/>
<class-decl name='spg_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb959419'/>
<class-decl name='spg_operator' is-struct='yes' visibility='default' is-declaration-only='yes' id='50b87e1c'/>
<class-decl name='spg_program' is-struct='yes' visibility='default' is-declaration-only='yes' id='a9a92da8'/>
<class-decl name='spg_solver' is-struct='yes' visibility='default' is-declaration-only='yes' id='deaf598f'/>
<class-decl name='spg_sparse_vector' is-struct='yes' visibility='default' is-declaration-only='yes' id='467d5e1e'/>
<class-decl name='spg_timer' is-struct='yes' visibility='default' is-declaration-only='yes' id='a799bfad'/>
<type-decl name='void' id='48b5725f'/>
<var-decl name='spg_status_values' type-id='8ada43f7' mangled-name='spg_status_values' visibility='default' elf-symbol-id='spg_status_values'/>
<var-decl name='spg_type_values' type-id='1f927585' mangled-name='spg_type_values' visibility='default' elf-symbol-id='spg_type_values'/>
<var-decl name='spg_op_values' type-id='2702af82' mangled-name='spg_op_values' visibility='default' elf-symbol-id='spg_op_values'/>
<function-decl name='spg_version' mangled-name='spg_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_version'>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='spg_status_name' mangled-name='spg_status_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_status_name'>
<parameter type-id='8ada43f7'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='spg_last_error' mangled-name='spg_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_last_error'>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='spg_type_size' mangled-name='spg_type_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_type_size'>
<parameter type-id='1f927585'/>
<return type-id='9da381c4'/>
</function-decl>
<function-decl name='spg_type_name' mangled-name='spg_type_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_type_name'>
<parameter type-id='1f927585'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='spg_scalar_real' mangled-name='spg_scalar_real' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_scalar_real'>
<parameter type-id='a0eb0f08'/>
<return type-id='e978ec55'/>
</function-decl>
<function-decl name='spg_scalar_complex' mangled-name='spg_scalar_complex' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_scalar_complex'>
<parameter type-id='a0eb0f08'/>
<parameter type-id='a0eb0f08'/>
<return type-id='e978ec55'/>
</function-decl>
<function-decl name='spg_scalar_device' mangled-name='spg_scalar_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_scalar_device'>
<parameter type-id='1968e03b'/>
<parameter type-id='9da381c4'/>
<return type-id='e978ec55'/>
</function-decl>
<function-decl name='spg_spmm' mangled-name='spg_spmm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_spmm'>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='c731d706'/>
<parameter type-id='e978ec55'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sddmm' mangled-name='spg_sddmm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sddmm'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c731d706'/>
<parameter type-id='c731d706'/>
<parameter type-id='e978ec55'/>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_spgemm' mangled-name='spg_spgemm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_spgemm'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_spgemm_symbolic' mangled-name='spg_spgemm_symbolic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_spgemm_symbolic'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_spgemm_numeric' mangled-name='spg_spgemm_numeric' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_spgemm_numeric'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_add' mangled-name='spg_matrix_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_add'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_add_symbolic' mangled-name='spg_matrix_add_symbolic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_add_symbolic'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_add_numeric' mangled-name='spg_matrix_add_numeric' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_add_numeric'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_from_matrix' mangled-name='spg_operator_from_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_from_matrix'>
<parameter type-id='c27cf21a'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_from_callback' mangled-name='spg_operator_from_callback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_from_callback'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='7cb42c6f'/>
<parameter type-id='78d0b964'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_jacobi' mangled-name='spg_operator_jacobi' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_jacobi'>
<parameter type-id='c27cf21a'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_block_jacobi' mangled-name='spg_operator_block_jacobi' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_block_jacobi'>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_chebyshev_options_init' mangled-name='spg_chebyshev_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_chebyshev_options_init'>
<parameter type-id='472d9cec'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_chebyshev' mangled-name='spg_operator_chebyshev' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_chebyshev'>
<parameter type-id='24408bed'/>
<parameter type-id='24408bed'/>
<parameter type-id='f4091b09'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_apply' mangled-name='spg_operator_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_apply'>
<parameter type-id='24408bed'/>
<parameter type-id='2702af82'/>
<parameter type-id='10b46280'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_retain' mangled-name='spg_operator_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_retain'>
<parameter type-id='a8a01b8a'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_destroy' mangled-name='spg_operator_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_destroy'>
<parameter type-id='a8a01b8a'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_method_values' type-id='f220c9a8' mangled-name='spg_method_values' visibility='default' elf-symbol-id='spg_method_values'/>
<var-decl name='spg_precond_values' type-id='62842d52' mangled-name='spg_precond_values' visibility='default' elf-symbol-id='spg_precond_values'/>
<var-decl name='spg_ordering_values' type-id='76249219' mangled-name='spg_ordering_values' visibility='default' elf-symbol-id='spg_ordering_values'/>
<function-decl name='spg_method_name' mangled-name='spg_method_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_method_name'>
<parameter type-id='f220c9a8'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='spg_precond_name' mangled-name='spg_precond_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_precond_name'>
<parameter type-id='62842d52'/>
<return type-id='80f4b756'/>
</function-decl>
<var-decl name='spg_solve_phase_values' type-id='0724b7e8' mangled-name='spg_solve_phase_values' visibility='default' elf-symbol-id='spg_solve_phase_values'/>
<function-decl name='spg_solve_options_init' mangled-name='spg_solve_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_solve_options_init'>
<parameter type-id='5627d9dc'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_solver_create' mangled-name='spg_solver_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_solver_create'>
<parameter type-id='24408bed'/>
<parameter type-id='24408bed'/>
<parameter type-id='2b591bbd'/>
<parameter type-id='e7b77917'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_solver_solve' mangled-name='spg_solver_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_solver_solve'>
<parameter type-id='95446cc7'/>
<parameter type-id='10b46280'/>
<parameter type-id='28ccb4fb'/>
<parameter type-id='b55af1b0'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_solver_destroy' mangled-name='spg_solver_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_solver_destroy'>
<parameter type-id='95446cc7'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_solve' mangled-name='spg_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_solve'>
<parameter type-id='c27cf21a'/>
<parameter type-id='10b46280'/>
<parameter type-id='28ccb4fb'/>
<parameter type-id='2b591bbd'/>
<parameter type-id='b55af1b0'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_amg_options_init' mangled-name='spg_amg_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_amg_options_init'>
<parameter type-id='f13e5ed0'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_amg' mangled-name='spg_operator_amg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_amg'>
<parameter type-id='c27cf21a'/>
<parameter type-id='47c6eab9'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_amg_refresh' mangled-name='spg_amg_refresh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_amg_refresh'>
<parameter type-id='a8a01b8a'/>
<parameter type-id='c27cf21a'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_amg_get_info' mangled-name='spg_amg_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_amg_get_info'>
<parameter type-id='24408bed'/>
<parameter type-id='0bbe0996'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_amg_get_level' mangled-name='spg_amg_get_level' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_amg_get_level'>
<parameter type-id='24408bed'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='95af7130'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_format_values' type-id='41e5d9da' mangled-name='spg_format_values' visibility='default' elf-symbol-id='spg_format_values'/>
<function-decl name='spg_matrix_from_csr' mangled-name='spg_matrix_from_csr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_from_csr'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_from_csc' mangled-name='spg_matrix_from_csc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_from_csc'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_from_coo' mangled-name='spg_matrix_from_coo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_from_coo'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_to_csr' mangled-name='spg_matrix_to_csr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_to_csr'>
<parameter type-id='c27cf21a'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_to_csc' mangled-name='spg_matrix_to_csc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_to_csc'>
<parameter type-id='c27cf21a'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_to_coo' mangled-name='spg_matrix_to_coo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_to_coo'>
<parameter type-id='c27cf21a'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_borrow_flags_values' type-id='5ee09ebc' mangled-name='spg_borrow_flags_values' visibility='default' elf-symbol-id='spg_borrow_flags_values'/>
<function-decl name='spg_matrix_borrow' mangled-name='spg_matrix_borrow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_borrow'>
<parameter type-id='41e5d9da'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='8f92235e'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_with_values' mangled-name='spg_matrix_with_values' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_with_values'>
<parameter type-id='c27cf21a'/>
<parameter type-id='1968e03b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_transpose_view' mangled-name='spg_matrix_transpose_view' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_transpose_view'>
<parameter type-id='c27cf21a'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_get_buffers' mangled-name='spg_matrix_get_buffers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_get_buffers'>
<parameter type-id='c27cf21a'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_get_info' mangled-name='spg_matrix_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_get_info'>
<parameter type-id='c27cf21a'/>
<parameter type-id='60deb164'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_retain' mangled-name='spg_matrix_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_retain'>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_destroy' mangled-name='spg_matrix_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_destroy'>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_create' mangled-name='spg_sparse_vector_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_create'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='7c7e691a'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_borrow' mangled-name='spg_sparse_vector_borrow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_borrow'>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='8f92235e'/>
<parameter type-id='7c7e691a'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_get_buffers' mangled-name='spg_sparse_vector_get_buffers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_get_buffers'>
<parameter type-id='87151d25'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_get_info' mangled-name='spg_sparse_vector_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_get_info'>
<parameter type-id='87151d25'/>
<parameter type-id='ac8e4b3f'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_retain' mangled-name='spg_sparse_vector_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_retain'>
<parameter type-id='624c8a94'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_destroy' mangled-name='spg_sparse_vector_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_destroy'>
<parameter type-id='624c8a94'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_gather' mangled-name='spg_sparse_vector_gather' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_gather'>
<parameter type-id='10b46280'/>
<parameter type-id='624c8a94'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_scatter' mangled-name='spg_sparse_vector_scatter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_scatter'>
<parameter type-id='87151d25'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_axpy' mangled-name='spg_sparse_vector_axpy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_axpy'>
<parameter type-id='e978ec55'/>
<parameter type-id='87151d25'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_dot' mangled-name='spg_sparse_vector_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_dot'>
<parameter type-id='2702af82'/>
<parameter type-id='87151d25'/>
<parameter type-id='10b46280'/>
<parameter type-id='a3d91396'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_sparse_vector_dot_to_device' mangled-name='spg_sparse_vector_dot_to_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_sparse_vector_dot_to_device'>
<parameter type-id='2702af82'/>
<parameter type-id='87151d25'/>
<parameter type-id='10b46280'/>
<parameter type-id='390865ac'/>
<parameter type-id='9da381c4'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_create' mangled-name='spg_program_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_create'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='a42fe0fc'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_add_source' mangled-name='spg_program_add_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_add_source'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_add_include' mangled-name='spg_program_add_include' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_add_include'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_add_dispatcher' mangled-name='spg_program_add_dispatcher' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_add_dispatcher'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='13956559'/>
<parameter type-id='3ff5601b'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_set_checked' mangled-name='spg_program_set_checked' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_set_checked'>
<parameter type-id='665028be'/>
<parameter type-id='3ff5601b'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_define_integer' mangled-name='spg_program_define_integer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_define_integer'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9da381c4'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_define_real' mangled-name='spg_program_define_real' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_define_real'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='a0eb0f08'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_define_text' mangled-name='spg_program_define_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_define_text'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_retain' mangled-name='spg_program_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_retain'>
<parameter type-id='665028be'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_destroy' mangled-name='spg_program_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_destroy'>
<parameter type-id='665028be'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_in_matrix' mangled-name='spg_in_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_matrix'>
<parameter type-id='c27cf21a'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_inout_matrix' mangled-name='spg_inout_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_inout_matrix'>
<parameter type-id='2225e185'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_in_vector' mangled-name='spg_in_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_vector'>
<parameter type-id='10b46280'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_inout_vector' mangled-name='spg_inout_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_inout_vector'>
<parameter type-id='28ccb4fb'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_in_dense' mangled-name='spg_in_dense' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_dense'>
<parameter type-id='c731d706'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_inout_dense' mangled-name='spg_inout_dense' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_inout_dense'>
<parameter type-id='17bd666f'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_in_buffer' mangled-name='spg_in_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_buffer'>
<parameter type-id='1968e03b'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_inout_buffer' mangled-name='spg_inout_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_inout_buffer'>
<parameter type-id='390865ac'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_value' mangled-name='spg_arg_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_value'>
<parameter type-id='e978ec55'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_real' mangled-name='spg_arg_real' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_real'>
<parameter type-id='a0eb0f08'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_index' mangled-name='spg_arg_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_index'>
<parameter type-id='9da381c4'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_i32' mangled-name='spg_arg_i32' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_i32'>
<parameter type-id='3ff5601b'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_i64' mangled-name='spg_arg_i64' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_i64'>
<parameter type-id='9da381c4'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_u32' mangled-name='spg_arg_u32' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_u32'>
<parameter type-id='8f92235e'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_u64' mangled-name='spg_arg_u64' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_u64'>
<parameter type-id='9c313c2d'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_f32' mangled-name='spg_arg_f32' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_f32'>
<parameter type-id='a6c45d85'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_f64' mangled-name='spg_arg_f64' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_f64'>
<parameter type-id='a0eb0f08'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_team' mangled-name='spg_arg_team' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_team'>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_report' mangled-name='spg_arg_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_report'>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_in_sparse_vector' mangled-name='spg_in_sparse_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_sparse_vector'>
<parameter type-id='87151d25'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_inout_sparse_vector' mangled-name='spg_inout_sparse_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_inout_sparse_vector'>
<parameter type-id='624c8a94'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_struct' mangled-name='spg_arg_struct' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_struct'>
<parameter type-id='80f4b756'/>
<parameter type-id='b59d7dce'/>
<parameter type-id='eaa32e2f'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_in_structs' mangled-name='spg_in_structs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_structs'>
<parameter type-id='80f4b756'/>
<parameter type-id='b59d7dce'/>
<parameter type-id='1968e03b'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_inout_structs' mangled-name='spg_inout_structs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_inout_structs'>
<parameter type-id='80f4b756'/>
<parameter type-id='b59d7dce'/>
<parameter type-id='390865ac'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_arg_local' mangled-name='spg_arg_local' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_arg_local'>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_launch_options_init' mangled-name='spg_launch_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_launch_options_init'>
<parameter type-id='dc93d8fc'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_launch' mangled-name='spg_launch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_launch'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9da381c4'/>
<parameter type-id='09c58ddf'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='a829e7a7'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_launch_groups' mangled-name='spg_launch_groups' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_launch_groups'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9da381c4'/>
<parameter type-id='09c58ddf'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='a829e7a7'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_get_kernel_info' mangled-name='spg_program_get_kernel_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_get_kernel_info'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='09c58ddf'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='a829e7a7'/>
<parameter type-id='2f9723a0'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_get_log' mangled-name='spg_program_get_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_get_log'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='09c58ddf'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='a829e7a7'/>
<parameter type-id='26a90f95'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_tune' mangled-name='spg_program_tune' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_tune'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='09c58ddf'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='0fba6e9d'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='4aafb922'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_assemble' mangled-name='spg_matrix_assemble' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_assemble'>
<parameter type-id='41e5d9da'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='70a2467d'/>
<parameter type-id='9664efdc'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_reassemble' mangled-name='spg_matrix_reassemble' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_reassemble'>
<parameter type-id='0c7501a5'/>
<parameter type-id='1968e03b'/>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_assembly_retain' mangled-name='spg_assembly_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_assembly_retain'>
<parameter type-id='94e3aa1e'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_assembly_destroy' mangled-name='spg_assembly_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_assembly_destroy'>
<parameter type-id='94e3aa1e'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_builder_create' mangled-name='spg_builder_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_builder_create'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='964e9b83'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_builder_retain' mangled-name='spg_builder_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_builder_retain'>
<parameter type-id='c5baf47b'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_builder_destroy' mangled-name='spg_builder_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_builder_destroy'>
<parameter type-id='c5baf47b'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_inout_builder' mangled-name='spg_inout_builder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_inout_builder'>
<parameter type-id='c5baf47b'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_builder_get_info' mangled-name='spg_builder_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_builder_get_info'>
<parameter type-id='9bc69ee6'/>
<parameter type-id='93a75956'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_builder_reset' mangled-name='spg_builder_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_builder_reset'>
<parameter type-id='c5baf47b'/>
<parameter type-id='9da381c4'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_builder_finish' mangled-name='spg_builder_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_builder_finish'>
<parameter type-id='9bc69ee6'/>
<parameter type-id='41e5d9da'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_builder_finish_into' mangled-name='spg_builder_finish_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_builder_finish_into'>
<parameter type-id='9bc69ee6'/>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_batch_options_init' mangled-name='spg_batch_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_batch_options_init'>
<parameter type-id='65092171'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_batch_create' mangled-name='spg_batch_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_batch_create'>
<parameter type-id='c27cf21a'/>
<parameter type-id='445eddb0'/>
<parameter type-id='ea58bef8'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_batch_solve' mangled-name='spg_batch_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_batch_solve'>
<parameter type-id='ec977c5b'/>
<parameter type-id='c731d706'/>
<parameter type-id='c731d706'/>
<parameter type-id='17bd666f'/>
<parameter type-id='35433467'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_in_batch' mangled-name='spg_in_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_batch'>
<parameter type-id='ec977c5b'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_batch_get_info' mangled-name='spg_batch_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_batch_get_info'>
<parameter type-id='ec977c5b'/>
<parameter type-id='96acd551'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_batch_retain' mangled-name='spg_batch_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_batch_retain'>
<parameter type-id='2d958002'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_batch_destroy' mangled-name='spg_batch_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_batch_destroy'>
<parameter type-id='2d958002'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_block_matrix' mangled-name='spg_block_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_block_matrix'>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<return type-id='fe99f54a'/>
</function-decl>
<function-decl name='spg_block_diagonal' mangled-name='spg_block_diagonal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_block_diagonal'>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='e978ec55'/>
<parameter type-id='10b46280'/>
<return type-id='fe99f54a'/>
</function-decl>
<function-decl name='spg_block_identity' mangled-name='spg_block_identity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_block_identity'>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='e978ec55'/>
<parameter type-id='9da381c4'/>
<return type-id='fe99f54a'/>
</function-decl>
<function-decl name='spg_matrix_from_blocks' mangled-name='spg_matrix_from_blocks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_from_blocks'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='41e5d9da'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9cc01d90'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_from_blocks_numeric' mangled-name='spg_matrix_from_blocks_numeric' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_from_blocks_numeric'>
<parameter type-id='9cc01d90'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_get_info' mangled-name='spg_comm_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_get_info'>
<parameter type-id='5868bcc1'/>
<parameter type-id='a3a642d1'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_get_context' mangled-name='spg_comm_get_context' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_get_context'>
<parameter type-id='5868bcc1'/>
<parameter type-id='f381d657'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_agree' mangled-name='spg_comm_agree' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_agree'>
<parameter type-id='839d0482'/>
<parameter type-id='8ada43f7'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_dot' mangled-name='spg_comm_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_dot'>
<parameter type-id='839d0482'/>
<parameter type-id='2702af82'/>
<parameter type-id='10b46280'/>
<parameter type-id='10b46280'/>
<parameter type-id='a3d91396'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_nrm2' mangled-name='spg_comm_nrm2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_nrm2'>
<parameter type-id='839d0482'/>
<parameter type-id='10b46280'/>
<parameter type-id='7408d286'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_retain' mangled-name='spg_comm_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_retain'>
<parameter type-id='839d0482'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_destroy' mangled-name='spg_comm_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_destroy'>
<parameter type-id='839d0482'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_comm_create' mangled-name='spg_comm_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_comm_create'>
<parameter type-id='77df3ef0'/>
<parameter type-id='8c8fe287'/>
<parameter type-id='d82e5478'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_backend_values' type-id='a2b8c5a7' mangled-name='spg_backend_values' visibility='default' elf-symbol-id='spg_backend_values'/>
<var-decl name='spg_device_kind_values' type-id='db6194fe' mangled-name='spg_device_kind_values' visibility='default' elf-symbol-id='spg_device_kind_values'/>
<function-decl name='spg_device_count' mangled-name='spg_device_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_device_count'>
<parameter type-id='4aafb922'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_device_get_info' mangled-name='spg_device_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_device_get_info'>
<parameter type-id='3ff5601b'/>
<parameter type-id='2caeb8f7'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_device_find' mangled-name='spg_device_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_device_find'>
<parameter type-id='80f4b756'/>
<parameter type-id='2caeb8f7'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_options_init' mangled-name='spg_context_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_options_init'>
<parameter type-id='a3d068a4'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_create' mangled-name='spg_context_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_create'>
<parameter type-id='80f4b756'/>
<parameter type-id='524d9999'/>
<parameter type-id='f381d657'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_retain' mangled-name='spg_context_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_retain'>
<parameter type-id='8c8fe287'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_destroy' mangled-name='spg_context_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_destroy'>
<parameter type-id='8c8fe287'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_get_device' mangled-name='spg_context_get_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_get_device'>
<parameter type-id='1447153a'/>
<parameter type-id='2caeb8f7'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_get_info' mangled-name='spg_context_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_get_info'>
<parameter type-id='8c8fe287'/>
<parameter type-id='0968bc6a'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_get_error' mangled-name='spg_context_get_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_get_error'>
<parameter type-id='8c8fe287'/>
<parameter type-id='26a90f95'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_flush' mangled-name='spg_context_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_flush'>
<parameter type-id='8c8fe287'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_finish' mangled-name='spg_context_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_finish'>
<parameter type-id='8c8fe287'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_context_trim' mangled-name='spg_context_trim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_context_trim'>
<parameter type-id='8c8fe287'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_timer_create' mangled-name='spg_timer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_timer_create'>
<parameter type-id='8c8fe287'/>
<parameter type-id='959277b5'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_timer_start' mangled-name='spg_timer_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_timer_start'>
<parameter type-id='e2c68ebd'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_timer_stop' mangled-name='spg_timer_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_timer_stop'>
<parameter type-id='e2c68ebd'/>
<parameter type-id='7408d286'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_timer_destroy' mangled-name='spg_timer_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_timer_destroy'>
<parameter type-id='e2c68ebd'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_create' mangled-name='spg_buffer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_create'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_slice' mangled-name='spg_buffer_slice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_slice'>
<parameter type-id='1968e03b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_retain' mangled-name='spg_buffer_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_retain'>
<parameter type-id='390865ac'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_destroy' mangled-name='spg_buffer_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_destroy'>
<parameter type-id='390865ac'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_get_info' mangled-name='spg_buffer_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_get_info'>
<parameter type-id='1968e03b'/>
<parameter type-id='98fae847'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_upload' mangled-name='spg_buffer_upload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_upload'>
<parameter type-id='390865ac'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_download' mangled-name='spg_buffer_download' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_download'>
<parameter type-id='1968e03b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_copy' mangled-name='spg_buffer_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_copy'>
<parameter type-id='1968e03b'/>
<parameter type-id='390865ac'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_zero' mangled-name='spg_buffer_zero' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_zero'>
<parameter type-id='390865ac'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_mark_written' mangled-name='spg_buffer_mark_written' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_mark_written'>
<parameter type-id='390865ac'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_order_values' type-id='8cdf639f' mangled-name='spg_order_values' visibility='default' elf-symbol-id='spg_order_values'/>
<function-decl name='spg_dense_create' mangled-name='spg_dense_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_create'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='8cdf639f'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_allocate' mangled-name='spg_dense_allocate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_allocate'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='8cdf639f'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_vector_create' mangled-name='spg_vector_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_vector_create'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='0b40a503'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_from_buffer' mangled-name='spg_dense_from_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_from_buffer'>
<parameter type-id='1968e03b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='8cdf639f'/>
<parameter type-id='9da381c4'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_vector_from_buffer' mangled-name='spg_vector_from_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_vector_from_buffer'>
<parameter type-id='1968e03b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='0b40a503'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_block' mangled-name='spg_dense_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_block'>
<parameter type-id='c731d706'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_retain' mangled-name='spg_dense_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_retain'>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_destroy' mangled-name='spg_dense_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_destroy'>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_vector_destroy' mangled-name='spg_vector_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_vector_destroy'>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_get_info' mangled-name='spg_dense_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_get_info'>
<parameter type-id='c731d706'/>
<parameter type-id='b70343c2'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_get_buffer' mangled-name='spg_dense_get_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_get_buffer'>
<parameter type-id='c731d706'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_upload' mangled-name='spg_dense_upload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_upload'>
<parameter type-id='17bd666f'/>
<parameter type-id='eaa32e2f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_download' mangled-name='spg_dense_download' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_download'>
<parameter type-id='c731d706'/>
<parameter type-id='eaa32e2f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_fill' mangled-name='spg_fill' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_fill'>
<parameter type-id='e978ec55'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_copy' mangled-name='spg_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_copy'>
<parameter type-id='c731d706'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_scal' mangled-name='spg_scal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_scal'>
<parameter type-id='e978ec55'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_axpy' mangled-name='spg_axpy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_axpy'>
<parameter type-id='e978ec55'/>
<parameter type-id='c731d706'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dot' mangled-name='spg_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dot'>
<parameter type-id='2702af82'/>
<parameter type-id='10b46280'/>
<parameter type-id='10b46280'/>
<parameter type-id='a3d91396'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_nrm2' mangled-name='spg_nrm2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_nrm2'>
<parameter type-id='10b46280'/>
<parameter type-id='7408d286'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dot_to_device' mangled-name='spg_dot_to_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dot_to_device'>
<parameter type-id='2702af82'/>
<parameter type-id='10b46280'/>
<parameter type-id='10b46280'/>
<parameter type-id='390865ac'/>
<parameter type-id='9da381c4'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_nrm2_to_device' mangled-name='spg_nrm2_to_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_nrm2_to_device'>
<parameter type-id='10b46280'/>
<parameter type-id='390865ac'/>
<parameter type-id='9da381c4'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_gemv' mangled-name='spg_gemv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_gemv'>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c731d706'/>
<parameter type-id='10b46280'/>
<parameter type-id='e978ec55'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_gemm' mangled-name='spg_gemm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_gemm'>
<parameter type-id='2702af82'/>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c731d706'/>
<parameter type-id='c731d706'/>
<parameter type-id='e978ec55'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_transpose' mangled-name='spg_matrix_transpose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_transpose'>
<parameter type-id='2702af82'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_convert' mangled-name='spg_matrix_convert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_convert'>
<parameter type-id='c27cf21a'/>
<parameter type-id='41e5d9da'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_buffer_convert' mangled-name='spg_buffer_convert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_buffer_convert'>
<parameter type-id='1968e03b'/>
<parameter type-id='1f927585'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_from_dense' mangled-name='spg_matrix_from_dense' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_from_dense'>
<parameter type-id='c731d706'/>
<parameter type-id='41e5d9da'/>
<parameter type-id='1f927585'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_to_dense' mangled-name='spg_matrix_to_dense' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_to_dense'>
<parameter type-id='c27cf21a'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_export_coo' mangled-name='spg_matrix_export_coo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_export_coo'>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_export_bsr' mangled-name='spg_matrix_export_bsr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_export_bsr'>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='8cdf639f'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_import_bsr' mangled-name='spg_matrix_import_bsr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_import_bsr'>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='8cdf639f'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_export_sell' mangled-name='spg_matrix_export_sell' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_export_sell'>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_import_sell' mangled-name='spg_matrix_import_sell' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_import_sell'>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_factor_kind_values' type-id='707d1219' mangled-name='spg_factor_kind_values' visibility='default' elf-symbol-id='spg_factor_kind_values'/>
<function-decl name='spg_factor_options_init' mangled-name='spg_factor_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_options_init'>
<parameter type-id='7c78a39c'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_create' mangled-name='spg_factor_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_create'>
<parameter type-id='c27cf21a'/>
<parameter type-id='707d1219'/>
<parameter type-id='cccd9807'/>
<parameter type-id='d889b89f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_analyse' mangled-name='spg_factor_analyse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_analyse'>
<parameter type-id='c27cf21a'/>
<parameter type-id='707d1219'/>
<parameter type-id='cccd9807'/>
<parameter type-id='d889b89f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_refactor' mangled-name='spg_factor_refactor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_refactor'>
<parameter type-id='1c51046f'/>
<parameter type-id='c27cf21a'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_solve' mangled-name='spg_factor_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_solve'>
<parameter type-id='1c51046f'/>
<parameter type-id='2702af82'/>
<parameter type-id='c731d706'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_operator_from_factor' mangled-name='spg_operator_from_factor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_operator_from_factor'>
<parameter type-id='1c51046f'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_export' mangled-name='spg_factor_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_export'>
<parameter type-id='687c6cec'/>
<parameter type-id='70a2467d'/>
<parameter type-id='70a2467d'/>
<parameter type-id='cb785ebf'/>
<parameter type-id='cb785ebf'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_get_log_determinant' mangled-name='spg_factor_get_log_determinant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_get_log_determinant'>
<parameter type-id='687c6cec'/>
<parameter type-id='7408d286'/>
<parameter type-id='7408d286'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_get_schur' mangled-name='spg_factor_get_schur' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_get_schur'>
<parameter type-id='1c51046f'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_get_info' mangled-name='spg_factor_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_get_info'>
<parameter type-id='687c6cec'/>
<parameter type-id='36469dc2'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_retain' mangled-name='spg_factor_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_retain'>
<parameter type-id='1c51046f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_factor_destroy' mangled-name='spg_factor_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_factor_destroy'>
<parameter type-id='1c51046f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_from_csr' mangled-name='spg_distributed_from_csr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_from_csr'>
<parameter type-id='839d0482'/>
<parameter type-id='1f927585'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='505bed1a'/>
<parameter type-id='505bed1a'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='cc0b66a1'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_from_matrix' mangled-name='spg_distributed_from_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_from_matrix'>
<parameter type-id='839d0482'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='9da381c4'/>
<parameter type-id='cc0b66a1'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_get_info' mangled-name='spg_distributed_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_get_info'>
<parameter type-id='20700134'/>
<parameter type-id='c876d1d8'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_get_blocks' mangled-name='spg_distributed_get_blocks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_get_blocks'>
<parameter type-id='20700134'/>
<parameter type-id='70a2467d'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_get_ghost_columns' mangled-name='spg_distributed_get_ghost_columns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_get_ghost_columns'>
<parameter type-id='20700134'/>
<parameter type-id='cb785ebf'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_exchange' mangled-name='spg_distributed_exchange' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_exchange'>
<parameter type-id='20700134'/>
<parameter type-id='10b46280'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_retain' mangled-name='spg_distributed_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_retain'>
<parameter type-id='7145e751'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_destroy' mangled-name='spg_distributed_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_destroy'>
<parameter type-id='7145e751'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_operator' mangled-name='spg_distributed_operator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_operator'>
<parameter type-id='20700134'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_operator_from_callback' mangled-name='spg_distributed_operator_from_callback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_operator_from_callback'>
<parameter type-id='20700134'/>
<parameter type-id='7cb42c6f'/>
<parameter type-id='78d0b964'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_block_jacobi' mangled-name='spg_distributed_block_jacobi' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_block_jacobi'>
<parameter type-id='20700134'/>
<parameter type-id='707d1219'/>
<parameter type-id='cccd9807'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_distributed_amg' mangled-name='spg_distributed_amg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_distributed_amg'>
<parameter type-id='20700134'/>
<parameter type-id='47c6eab9'/>
<parameter type-id='140b7ce0'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_syntax_values' type-id='fb13f26a' mangled-name='spg_syntax_values' visibility='default' elf-symbol-id='spg_syntax_values'/>
<function-decl name='spg_functions_options_init' mangled-name='spg_functions_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_options_init'>
<parameter type-id='4d6c6226'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_from_strings' mangled-name='spg_functions_from_strings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_from_strings'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='13956559'/>
<parameter type-id='9da381c4'/>
<parameter type-id='25fbb4bf'/>
<parameter type-id='da2457cd'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_load' mangled-name='spg_functions_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_load'>
<parameter type-id='8c8fe287'/>
<parameter type-id='80f4b756'/>
<parameter type-id='1f927585'/>
<parameter type-id='25fbb4bf'/>
<parameter type-id='da2457cd'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_get_info' mangled-name='spg_functions_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_get_info'>
<parameter type-id='1015fd74'/>
<parameter type-id='712efc54'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_retain' mangled-name='spg_functions_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_retain'>
<parameter type-id='ad3f9d35'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_destroy' mangled-name='spg_functions_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_destroy'>
<parameter type-id='ad3f9d35'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_set_parameter' mangled-name='spg_functions_set_parameter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_set_parameter'>
<parameter type-id='ad3f9d35'/>
<parameter type-id='80f4b756'/>
<parameter type-id='a0eb0f08'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_get_parameters' mangled-name='spg_functions_get_parameters' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_get_parameters'>
<parameter type-id='1015fd74'/>
<parameter type-id='0b40a503'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_eval' mangled-name='spg_functions_eval' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_eval'>
<parameter type-id='1015fd74'/>
<parameter type-id='10b46280'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_eval_list' mangled-name='spg_functions_eval_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_eval_list'>
<parameter type-id='1015fd74'/>
<parameter type-id='1968e03b'/>
<parameter type-id='10b46280'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_program_add_functions' mangled-name='spg_program_add_functions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_program_add_functions'>
<parameter type-id='665028be'/>
<parameter type-id='80f4b756'/>
<parameter type-id='1015fd74'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_in_functions' mangled-name='spg_in_functions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_in_functions'>
<parameter type-id='1015fd74'/>
<return type-id='907f463f'/>
</function-decl>
<function-decl name='spg_functions_weighted' mangled-name='spg_functions_weighted' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_weighted'>
<parameter type-id='1015fd74'/>
<parameter type-id='10b46280'/>
<parameter type-id='da2457cd'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_gradient' mangled-name='spg_functions_gradient' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_gradient'>
<parameter type-id='1015fd74'/>
<parameter type-id='da2457cd'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_jacobian' mangled-name='spg_functions_jacobian' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_jacobian'>
<parameter type-id='1015fd74'/>
<parameter type-id='0f48a3ad'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_functions_hessian' mangled-name='spg_functions_hessian' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_functions_hessian'>
<parameter type-id='1015fd74'/>
<parameter type-id='0f48a3ad'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_derivative_get_matrix' mangled-name='spg_derivative_get_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_derivative_get_matrix'>
<parameter type-id='1ea25db6'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_derivative_update' mangled-name='spg_derivative_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_derivative_update'>
<parameter type-id='1ae10d95'/>
<parameter type-id='10b46280'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_derivative_destroy' mangled-name='spg_derivative_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_derivative_destroy'>
<parameter type-id='1ae10d95'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_loss_values' type-id='a6839c22' mangled-name='spg_loss_values' visibility='default' elf-symbol-id='spg_loss_values'/>
<function-decl name='spg_loss_name' mangled-name='spg_loss_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_loss_name'>
<parameter type-id='a6839c22'/>
<return type-id='80f4b756'/>
</function-decl>
<var-decl name='spg_train_solver_values' type-id='ace16b95' mangled-name='spg_train_solver_values' visibility='default' elf-symbol-id='spg_train_solver_values'/>
<function-decl name='spg_train_options_init' mangled-name='spg_train_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_train_options_init'>
<parameter type-id='14fc01e7'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_train' mangled-name='spg_train' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_train'>
<parameter type-id='2702af82'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='10b46280'/>
<parameter type-id='ba9e5dca'/>
<parameter type-id='9531c861'/>
<parameter type-id='a3949f15'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_cross_validate' mangled-name='spg_cross_validate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_cross_validate'>
<parameter type-id='2702af82'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='10b46280'/>
<parameter type-id='ba9e5dca'/>
<parameter type-id='9da381c4'/>
<parameter type-id='a6370261'/>
<parameter type-id='17bd666f'/>
<parameter type-id='a3949f15'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_predict' mangled-name='spg_predict' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_predict'>
<parameter type-id='ee046e88'/>
<parameter type-id='2702af82'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='28ccb4fb'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_predict_probabilities' mangled-name='spg_predict_probabilities' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_predict_probabilities'>
<parameter type-id='ee046e88'/>
<parameter type-id='2702af82'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_get_info' mangled-name='spg_model_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_get_info'>
<parameter type-id='ee046e88'/>
<parameter type-id='13f56e18'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_get_labels' mangled-name='spg_model_get_labels' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_get_labels'>
<parameter type-id='ee046e88'/>
<parameter type-id='7408d286'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_get_weights' mangled-name='spg_model_get_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_get_weights'>
<parameter type-id='ee046e88'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_get_duals' mangled-name='spg_model_get_duals' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_get_duals'>
<parameter type-id='ee046e88'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_load' mangled-name='spg_model_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_load'>
<parameter type-id='8c8fe287'/>
<parameter type-id='80f4b756'/>
<parameter type-id='1f927585'/>
<parameter type-id='9531c861'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_save' mangled-name='spg_model_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_save'>
<parameter type-id='ee046e88'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_retain' mangled-name='spg_model_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_retain'>
<parameter type-id='be7a1691'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_model_destroy' mangled-name='spg_model_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_model_destroy'>
<parameter type-id='be7a1691'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_libsvm_options_init' mangled-name='spg_libsvm_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_libsvm_options_init'>
<parameter type-id='fd3e3196'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_libsvm_load' mangled-name='spg_libsvm_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_libsvm_load'>
<parameter type-id='8c8fe287'/>
<parameter type-id='80f4b756'/>
<parameter type-id='5bc362a1'/>
<parameter type-id='70a2467d'/>
<parameter type-id='0b40a503'/>
<parameter type-id='1bf62884'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_labels_save' mangled-name='spg_labels_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_labels_save'>
<parameter type-id='10b46280'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_probabilities_save' mangled-name='spg_probabilities_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_probabilities_save'>
<parameter type-id='ee046e88'/>
<parameter type-id='10b46280'/>
<parameter type-id='c731d706'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_map_scalar' mangled-name='spg_map_scalar' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_map_scalar'>
<parameter type-id='80f4b756'/>
<parameter type-id='e978ec55'/>
<return type-id='ce68b7cf'/>
</function-decl>
<function-decl name='spg_map_per_row' mangled-name='spg_map_per_row' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_map_per_row'>
<parameter type-id='80f4b756'/>
<parameter type-id='10b46280'/>
<return type-id='ce68b7cf'/>
</function-decl>
<function-decl name='spg_map_per_col' mangled-name='spg_map_per_col' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_map_per_col'>
<parameter type-id='80f4b756'/>
<parameter type-id='10b46280'/>
<return type-id='ce68b7cf'/>
</function-decl>
<function-decl name='spg_map_per_element' mangled-name='spg_map_per_element' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_map_per_element'>
<parameter type-id='80f4b756'/>
<parameter type-id='c731d706'/>
<return type-id='ce68b7cf'/>
</function-decl>
<var-decl name='spg_zeros_values' type-id='f6034368' mangled-name='spg_zeros_values' visibility='default' elf-symbol-id='spg_zeros_values'/>
<function-decl name='spg_matrix_map' mangled-name='spg_matrix_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_map'>
<parameter type-id='80f4b756'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ede9f2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='f6034368'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_map_union' mangled-name='spg_matrix_map_union' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_map_union'>
<parameter type-id='80f4b756'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ede9f2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='f6034368'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_map_intersection' mangled-name='spg_matrix_map_intersection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_map_intersection'>
<parameter type-id='80f4b756'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ede9f2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_select' mangled-name='spg_matrix_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_select'>
<parameter type-id='80f4b756'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ede9f2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_reduction_values' type-id='b4ddee5a' mangled-name='spg_reduction_values' visibility='default' elf-symbol-id='spg_reduction_values'/>
<function-decl name='spg_matrix_reduce_rows' mangled-name='spg_matrix_reduce_rows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_reduce_rows'>
<parameter type-id='b4ddee5a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_reduce_cols' mangled-name='spg_matrix_reduce_cols' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_reduce_cols'>
<parameter type-id='b4ddee5a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_reduce' mangled-name='spg_matrix_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_reduce'>
<parameter type-id='b4ddee5a'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='a3d91396'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_map' mangled-name='spg_dense_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_map'>
<parameter type-id='80f4b756'/>
<parameter type-id='c731d706'/>
<parameter type-id='3ede9f2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='17bd666f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_reduce' mangled-name='spg_dense_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_reduce'>
<parameter type-id='b4ddee5a'/>
<parameter type-id='80f4b756'/>
<parameter type-id='c731d706'/>
<parameter type-id='3ede9f2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='a3d91396'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_reduce_to_device' mangled-name='spg_dense_reduce_to_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_reduce_to_device'>
<parameter type-id='b4ddee5a'/>
<parameter type-id='80f4b756'/>
<parameter type-id='c731d706'/>
<parameter type-id='3ede9f2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='390865ac'/>
<parameter type-id='9da381c4'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_load' mangled-name='spg_matrix_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_load'>
<parameter type-id='8c8fe287'/>
<parameter type-id='80f4b756'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_load' mangled-name='spg_dense_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_load'>
<parameter type-id='8c8fe287'/>
<parameter type-id='80f4b756'/>
<parameter type-id='1f927585'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_save' mangled-name='spg_matrix_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_save'>
<parameter type-id='c27cf21a'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_save' mangled-name='spg_dense_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_save'>
<parameter type-id='c731d706'/>
<parameter type-id='80f4b756'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_field_values' type-id='f1f5fddf' mangled-name='spg_field_values' visibility='default' elf-symbol-id='spg_field_values'/>
<var-decl name='spg_symmetry_values' type-id='0f5c08fb' mangled-name='spg_symmetry_values' visibility='default' elf-symbol-id='spg_symmetry_values'/>
<function-decl name='spg_matrix_save_as' mangled-name='spg_matrix_save_as' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_save_as'>
<parameter type-id='c27cf21a'/>
<parameter type-id='80f4b756'/>
<parameter type-id='f1f5fddf'/>
<parameter type-id='0f5c08fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_dense_save_as' mangled-name='spg_dense_save_as' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_dense_save_as'>
<parameter type-id='c731d706'/>
<parameter type-id='80f4b756'/>
<parameter type-id='f1f5fddf'/>
<parameter type-id='0f5c08fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_market_open' mangled-name='spg_market_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_market_open'>
<parameter type-id='80f4b756'/>
<parameter type-id='36e19d40'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_market_get_info' mangled-name='spg_market_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_market_get_info'>
<parameter type-id='5a840359'/>
<parameter type-id='ec71fa09'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_market_read_matrix' mangled-name='spg_market_read_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_market_read_matrix'>
<parameter type-id='3b5f35ea'/>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_market_read_dense' mangled-name='spg_market_read_dense' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_market_read_dense'>
<parameter type-id='3b5f35ea'/>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='a427fe9f'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_market_destroy' mangled-name='spg_market_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_market_destroy'>
<parameter type-id='3b5f35ea'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_spmv' mangled-name='spg_spmv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_spmv'>
<parameter type-id='2702af82'/>
<parameter type-id='e978ec55'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='10b46280'/>
<parameter type-id='e978ec55'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_tune_options_init' mangled-name='spg_tune_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_tune_options_init'>
<parameter type-id='b0140a3b'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_tune' mangled-name='spg_matrix_tune' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_tune'>
<parameter type-id='2225e185'/>
<parameter type-id='377e27a8'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_refresh' mangled-name='spg_matrix_refresh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_refresh'>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_untune' mangled-name='spg_matrix_untune' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_untune'>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_get_tune_info' mangled-name='spg_matrix_get_tune_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_get_tune_info'>
<parameter type-id='c27cf21a'/>
<parameter type-id='2702af82'/>
<parameter type-id='1eba436b'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_layout_name' mangled-name='spg_layout_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_layout_name'>
<parameter type-id='3ff5601b'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='spg_matrix_submatrix' mangled-name='spg_matrix_submatrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_submatrix'>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_permute' mangled-name='spg_matrix_permute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_permute'>
<parameter type-id='c27cf21a'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='1968e03b'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_block' mangled-name='spg_matrix_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_block'>
<parameter type-id='c27cf21a'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_tril' mangled-name='spg_matrix_tril' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_tril'>
<parameter type-id='c27cf21a'/>
<parameter type-id='9da381c4'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_triu' mangled-name='spg_matrix_triu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_triu'>
<parameter type-id='c27cf21a'/>
<parameter type-id='9da381c4'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_diagonal' mangled-name='spg_matrix_diagonal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_diagonal'>
<parameter type-id='c27cf21a'/>
<parameter type-id='9da381c4'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_drop' mangled-name='spg_matrix_drop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_drop'>
<parameter type-id='c27cf21a'/>
<parameter type-id='a0eb0f08'/>
<parameter type-id='70a2467d'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_matrix_scale' mangled-name='spg_matrix_scale' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_scale'>
<parameter type-id='10b46280'/>
<parameter type-id='10b46280'/>
<parameter type-id='2225e185'/>
<return type-id='8ada43f7'/>
</function-decl>
<var-decl name='spg_norm_values' type-id='d9df5c07' mangled-name='spg_norm_values' visibility='default' elf-symbol-id='spg_norm_values'/>
<function-decl name='spg_matrix_norm' mangled-name='spg_matrix_norm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_matrix_norm'>
<parameter type-id='d9df5c07'/>
<parameter type-id='c27cf21a'/>
<parameter type-id='7408d286'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_cuda_set_stream' mangled-name='spg_cuda_set_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_cuda_set_stream'>
<parameter type-id='8c8fe287'/>
<parameter type-id='075513f9'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_cuda_get_stream' mangled-name='spg_cuda_get_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_cuda_get_stream'>
<parameter type-id='8c8fe287'/>
<parameter type-id='5dee3529'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_cuda_wrap' mangled-name='spg_cuda_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_cuda_wrap'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='78d0b964'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_cuda_get_pointer' mangled-name='spg_cuda_get_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_cuda_get_pointer'>
<parameter type-id='1968e03b'/>
<parameter type-id='63e171df'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_cuda_get_view_parts' mangled-name='spg_cuda_get_view_parts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_cuda_get_view_parts'>
<parameter type-id='8c8fe287'/>
<parameter type-id='907f463f'/>
<parameter type-id='80f4b756'/>
<parameter type-id='1f927585'/>
<parameter type-id='1f927585'/>
<parameter type-id='60d3045e'/>
<parameter type-id='b59d7dce'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_opencl_context_create' mangled-name='spg_opencl_context_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_opencl_context_create'>
<parameter type-id='ffab62bb'/>
<parameter type-id='524d9999'/>
<parameter type-id='f381d657'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_opencl_set_queue' mangled-name='spg_opencl_set_queue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_opencl_set_queue'>
<parameter type-id='8c8fe287'/>
<parameter type-id='ffab62bb'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_opencl_get_queue' mangled-name='spg_opencl_get_queue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_opencl_get_queue'>
<parameter type-id='8c8fe287'/>
<parameter type-id='0bcc2a43'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_opencl_wrap' mangled-name='spg_opencl_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_opencl_wrap'>
<parameter type-id='8c8fe287'/>
<parameter type-id='1f927585'/>
<parameter type-id='9da381c4'/>
<parameter type-id='4878dc77'/>
<parameter type-id='9da381c4'/>
<parameter type-id='78d0b964'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='4e37d1f2'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-decl name='spg_opencl_get_memory' mangled-name='spg_opencl_get_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='spg_opencl_get_memory'>
<parameter type-id='1968e03b'/>
<parameter type-id='7342e667'/>
<parameter type-id='cb785ebf'/>
<return type-id='8ada43f7'/>
</function-decl>
<function-type size-in-bits='64' id='b8492cda'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='2702af82'/>
<parameter type-id='10b46280'/>
<parameter type-id='28ccb4fb'/>
<return type-id='8ada43f7'/>
</function-type>
<function-type size-in-bits='64' id='85ceea05'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='80f4b756'/>
<parameter type-id='a0eb0f08'/>
<return type-id='3ff5601b'/>
</function-type>
<function-type size-in-bits='64' id='68b96165'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='ac1c2d42'/>
<parameter type-id='3ff5601b'/>
<return type-id='3ff5601b'/>
</function-type>
<function-type size-in-bits='64' id='3ae8676b'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='d333500f'/>
<return type-id='3ff5601b'/>
</function-type>
<function-type size-in-bits='64' id='c3d2ee5d'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='9da381c4'/>
<parameter type-id='a0eb0f08'/>
<return type-id='3ff5601b'/>
</function-type>
<function-type size-in-bits='64' id='f05980e4'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='9da381c4'/>
<parameter type-id='9da381c4'/>
<parameter type-id='a0eb0f08'/>
<return type-id='3ff5601b'/>
</function-type>
<function-type size-in-bits='64' id='323be1a9'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='3ff5601b'/>
<return type-id='3ff5601b'/>
</function-type>
<function-type size-in-bits='64' id='c5c76c9c'>
<parameter type-id='eaa32e2f'/>
<return type-id='48b5725f'/>
</function-type>
</abi-instr>
</abi-corpus>
