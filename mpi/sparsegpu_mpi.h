/* libsparsegpu on MPI. Link with `pkg-config --libs sparsegpu-mpi`. What the ranks can then do is
 * in <sparsegpu/api/comm.h> and <sparsegpu/api/distributed.h>. */
#ifndef SPARSEGPU_MPI_H
#define SPARSEGPU_MPI_H

#include <mpi.h>
#include <sparsegpu.h>

/* Collective over `ranks`, which is duplicated, so that the caller's messages and the library's
 * never meet. With a NULL context each rank gets a device of its node, as in spg_comm_create.
 *
 * The library calls MPI only on the thread of a collective call, or of the destruction of the last
 * handle made from `comm`. An error of MPI itself ends the job. */
SPG_API spg_status spg_mpi_open(MPI_Comm ranks, spg_context *context, spg_comm **comm);

#endif
