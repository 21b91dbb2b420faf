# Starting ranks from a shell test. Open MPI wants leave for root and for more ranks than cores.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_hwloc_base_binding_policy=none

# on_ranks COUNT COMMAND...: a hang is a failure.
on_ranks() {
    timeout 900 ${MPIEXEC:-mpiexec} -n "$@" </dev/null
}

# needs_program PROGRAM FEATURE: skips the whole script unless the build has the program.
needs_program() {
    case " $MPI_PROGRAMS " in *" $1 "*) return ;; esac
    echo "1..0 # SKIP the build is not --with-$2"
    exit 0
}
