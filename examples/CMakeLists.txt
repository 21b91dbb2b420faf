# Builds the examples against an installed library:
#   cmake -S examples -B FOLDER -DCMAKE_PREFIX_PATH=PREFIX && cmake --build FOLDER
cmake_minimum_required(VERSION 3.13)
project(sparsegpu_examples C)
find_package(sparsegpu 0.1 REQUIRED)

file(GLOB sources *.c)
list(FILTER sources EXCLUDE REGEX "(cusparse[^/]*|/distributed[.]c)$")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE sparsegpu::sparsegpu m)
endforeach()

if(TARGET sparsegpu::static)
  add_executable(scatter_static scatter.c)
  target_link_libraries(scatter_static PRIVATE sparsegpu::static)
endif()
