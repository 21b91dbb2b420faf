using LinearAlgebra, SparseArrays, SparseGPU, Test

function sigsegv_handler()
    action = zeros(UInt, 32)
    @ccall sigaction(11::Cint, C_NULL::Ptr{Cvoid}, action::Ptr{UInt})::Cint
    return action[1]
end

const julias_handler = sigsegv_handler()
const context = Context()
const handler_after_start = sigsegv_handler()
const precise = device(context).has_f64
const R = precise ? Float64 : Float32
const TYPES = [(Float32, Int32), (ComplexF32, Int64), (Float64, Int64), (ComplexF64, Int32)]

wave(T, n) = T <: Complex ? T.(cis.(1:n)) : T.(sin.(1:n))

# Diagonally dominant, and neither symmetric nor Hermitian.
function banded(T, I, rows, cols)
    A = spdiagm(rows, cols, 0 => 5 .+ wave(T, min(rows, cols)), 1 => wave(T, min(rows, cols - 1)),
                -7 => -2 .* wave(T, min(rows - 7, cols)))
    return SparseMatrixCSC{T,I}(A)
end

function failure(call)
    try
        call()
    catch error
        return sprint(showerror, error)
    end
    return "no error"
end

function bytes_in_use()
    info = zeros(Int64, 2)
    SparseGPU.check(@ccall SparseGPU.LIBRARY.spg_context_get_info(context::Ptr{Cvoid},
                                                                  info::Ptr{Int64},
                                                                  16::Csize_t)::Int32)
    return info[2]
end

const SOURCE = """
SPG_FUNCTION void scale_columns(spg_csc_inout A, spg_vector_in by, spg_value shift, spg_i64 first)
{
    const spg_i64 j = spg_global_id() + first;
    if (j < spg_cols(A))
        SPG_FOR_COL(A, j, k)
            spg_entry(A, k) = spg_mul_add(spg_entry(A, k), SPG_AT(by, j), shift);
}
"""

@testset "SparseGPU on $(device(context).id)" begin
    precise || @info "Double precision is skipped, since the device has none."
    @testset "$T with $I" for (T, I) in (precise ? TYPES : TYPES[1:2])
        host = banded(T, I, 40, 40)
        u = wave(T, 40)
        A, x = DeviceSparseMatrix(context, host), DeviceVector(context, u)
        @test SparseMatrixCSC(A) == host && SparseMatrixCSC(A) isa SparseMatrixCSC{T,I}
        @test Vector(x) == u
        @test Vector(A * x) ≈ host * u rtol = 10eps(real(T))
        @test Vector(A' * x) ≈ host' * u rtol = 10eps(real(T))
        @test Vector(transpose(A) * x) ≈ transpose(host) * u rtol = 10eps(real(T))

        solution = DeviceVector{T}(context, 40)
        report = solve!(solution, A, x; method=:bicgstab, precond=:none, tolerance=1e-5)
        @test report.method == :bicgstab && report.iterations > 0 && report.residual <= 1e-5
        @test host * Vector(solution) ≈ u rtol = 2e-5

        shift = u[3]
        launch(Program{T,I}(context, SOURCE), "scale_columns", 39, InOut(A), x, shift, 1)
        for j in 2:40, k in nzrange(host, j)
            nonzeros(host)[k] = nonzeros(host)[k] * u[j] + shift
        end
        @test nonzeros(SparseMatrixCSC(A)) ≈ nonzeros(host) rtol = 10eps(real(T))
    end

    host = banded(R, Int64, 40, 40)
    u = wave(R, 40)
    A, x = DeviceSparseMatrix(context, host), DeviceVector(context, u)

    @testset "shapes and formats" begin
        tall = banded(R, Int64, 50, 40)
        B = tune!(DeviceSparseMatrix(context, tall; format=:csr))
        @test (size(B), nnz(B), eltype(B)) == ((50, 40), nnz(tall), R)
        @test SparseMatrixCSC(B) == tall
        y = DeviceVector(context, view(wave(R, 100), 1:2:100))
        @test Vector(mul!(y, B, x, 2, -3)) ≈ 2tall * u - 3wave(R, 100)[1:2:100]
        @test Vector(tune!(B') * y) ≈ tall' * Vector(y)
        empty = DeviceSparseMatrix(context, spzeros(R, 3, 0))
        @test Vector(empty * DeviceVector(context, R[])) == zeros(3)
    end

    @testset "Julia's SuiteSparse and the library's both work" begin
        @test Vector(A \ x) ≈ lu(host) \ u
    end

    @testset "constants" begin
        source = "SPG_FUNCTION void set(spg_vector_inout y, spg_i32 i) { SPG_AT(y, i) = N OP X; }"
        program = Program{R,Int32}(context, source; checked=true, constants=(N=3, OP="-", X=0.25))
        y = DeviceVector{R}(context, 2)
        launch(program, "set", 1, InOut(y), Int32(1))
        @test Vector(y) == [0, 2.75]
        @test contains(failure(() -> launch(program, "set", 1, InOut(y), Int32(2))),
                       "SPG_ERROR_OUT_OF_RANGE: set: index 2")
    end

    @testset "errors" begin
        @test contains(failure(() -> Context("no such device")), "SPG_ERROR_NO_DEVICE")
        @test contains(failure(() -> A * DeviceVector(context, u[2:end])), "x has 39 elements")
        @test contains(failure(() -> launch(Program{R,Int32}(context, "\nnonsense"), "f", 1)),
                       r"SPG_ERROR_COMPILE.*source.2"s)
        @test contains(failure(() -> solve!(DeviceVector{R}(context, 40), A, x; method=:bicgstab,
                                            precond=:none, max_iterations=1)),
                       "SPG_ERROR_NOT_CONVERGED")
        @test_throws ArgumentError solve!(x, A, x; method=:qr)
        @test_throws ArgumentError DeviceSparseMatrix(context, host; format=:coo)
        @test_throws DimensionMismatch copyto!(x, u[2:end])
    end

    @testset "finalizers" begin
        GC.gc()
        before = bytes_in_use()
        y = DeviceVector{R}(context, 10^6)
        @test bytes_in_use() >= before + 4 * 10^6
        finalize(y)
        @test_throws SparseGPUError Vector(y)
        foreach(_ -> DeviceVector{R}(context, 10^6), 1:3)
        # Running out of memory collects that garbage before it gives up.
        @test contains(failure(() -> DeviceVector{R}(context, 2^50)), "SPG_ERROR_OUT_OF_MEMORY")
        @test bytes_in_use() <= before
    end

    # Julia stops its threads for a collection by catching SIGSEGV.
    @testset "threads and signals" begin
        @test handler_after_start == sigsegv_handler() == julias_handler != 0
        products = map(1:8) do i
            Threads.@spawn begin
                GC.gc(false)
                Vector(A * DeviceVector(context, i * u))
            end
        end
        @test all(fetch(products[i]) ≈ i * host * u for i in 1:8)
        @test_throws DivideError 1 ÷ Base.inferencebarrier(0)
    end
end
