# Finding libsparsegpu.

# Once a library is loaded from anywhere, the dynamic linker knows it by this name.
const LIBRARY = Sys.iswindows() ? "libsparsegpu-0.dll" :
                Sys.isapple() ? "libsparsegpu.0.dylib" : "libsparsegpu.so.0"
const LOADED = Ref(false)

function pkg_config_folders()::Vector{String}
    isnothing(Sys.which("pkg-config")) && return String[]
    folder = readchomp(ignorestatus(`pkg-config --silence-errors --variable=libdir sparsegpu`))
    return isempty(folder) ? String[] : [Sys.iswindows() ? joinpath(dirname(folder), "bin") : folder]
end

function usual_folders()::Vector{String}
    command = Sys.which("sparsegpu")
    prefixes = [isnothing(command) ? "" : dirname(dirname(command)), get(ENV, "CONDA_PREFIX", ""),
                joinpath(homedir(), ".local"), "/usr/local", "/opt/sparsegpu", "/usr"]
    return [joinpath(prefix, lib) for prefix in filter(!isempty, prefixes)
            for lib in (Sys.iswindows() ? ("bin",) : ("lib", "lib64"))]
end

function open_library()::Ptr{Cvoid}
    named = get(ENV, "SPARSEGPU_LIBRARY", "")
    if !isempty(named)
        path = isdir(named) ? joinpath(named, LIBRARY) : named
        isfile(path) || error("SPARSEGPU_LIBRARY names $path, which does not exist")
        return Libdl.dlopen(abspath(path))
    end
    try
        return Libdl.dlopen(LIBRARY)
    catch refusal
        return Libdl.dlopen(search([pkg_config_folders(); usual_folders()],
                                   sprint(showerror, refusal)))
    end
end

function search(folders::Vector{String}, refusal::String)::String
    paths = filter(isfile, joinpath.(folders, LIBRARY))
    isempty(paths) || return first(paths)
    error("""
          $refusal
          Nor is it in $(join(unique(folders), ", ")).
          To install it, run this in libsparsegpu's source folder:
              ./quickstart --prefix="\$HOME/.local" && make -C build install
          If it is somewhere else, set SPARSEGPU_LIBRARY to the file or its folder.""")
end

"Loads the library before its first use, so that the package itself loads without one."
function load_library()::Nothing
    LOADED[] && return nothing
    library = open_library()
    isnothing(Libdl.dlsym(library, :spg_dense_allocate; throw_error=false)) &&
        error("$(Libdl.dlpath(library)) is older than this package: install both from one source")
    LOADED[] = true
    return nothing
end
