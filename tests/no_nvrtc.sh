echo "1..0 # SKIP built without the CUDA toolkit, so kernels are not compiled with NVRTC"
