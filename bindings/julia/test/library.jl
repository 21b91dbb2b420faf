let folder = dirname(Base.Libc.Libdl.dlpath(SparseGPU.LIBRARY)), empty = mktempdir()
    @test SparseGPU.search([empty, folder], "") == joinpath(folder, SparseGPU.LIBRARY)
    @test_throws r"refused.*install.*SPARSEGPU_LIBRARY"s SparseGPU.search([empty], "refused")
    if isnothing(Sys.which("pkg-config"))
        @info "The search by pkg-config is skipped, since that is not installed."
    else
        write(joinpath(empty, "sparsegpu.pc"),
              "libdir=$folder\nName: a\nDescription: b\nVersion: 1\n")
        @test withenv(SparseGPU.pkg_config_folders, "PKG_CONFIG_PATH" => empty) == [folder]
    end
end
