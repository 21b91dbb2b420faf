library_sources += lib/ops/blas1.c
library_sources += lib/ops/dense_product.c
library_sources += lib/ops/dense_product.h
library_sources += lib/ops/spmv/csr.c
library_sources += lib/ops/spmv/spmv.c
library_sources += lib/ops/spmv/spmv.h
