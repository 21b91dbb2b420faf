let S = banded(R, Int64, 12, 12), J = banded(R, Int64, 12, 9), u = wave(R, 12)
    A, B, x = up(S), up(J), up(u)

    @testset "keys are told apart by identity" begin
        C, y = up(S), up(u)
        numbers = Dict(A => 1, C => 2, x => 3, y => 4)
        @test A == C && x == y
        C[1, 1], y[1] = 9, 9
        @test [numbers[key] for key in (A, C, x, y)] == 1:4
    end

    @testset "stored arrays and elements, as $format" for format in (:csc, :csr)
        C = up(J; format)
        @test map(Array, findnz(C)) == findnz(J)
        order = format == :csc ? (1:nnz(J)) : sortperm(rowvals(J))
        @test Array(nonzeros(C)) == nonzeros(J)[order] && Array(rowvals(C)) == rowvals(J)[order]
        @test (C[8, 1], C[1, 8]) == (J[8, 1], 0)
        C[2, 3] = 7
        @test SparseMatrixCSC(C) == setindex!(copy(J), 7, 2, 3)
        @test_throws "cannot grow" C[1, 8] = 1
    end

    @testset "parts" begin
        @test agrees(diag(B, 1), diag(J, 1)) && nzrange(A, 3) == nzrange(S, 3)
        @test agrees(A[2:9, 1:4], S[2:9, 1:4]) && agrees(A[[9, 2], :], S[[9, 2], :])
        @test agrees(tril(A), tril(S))
    end

    @testset "sums and products" begin
        @test agrees(A - A', S - S') && agrees(B' * A, J' * S)
        @test agrees([A + I B; B' -2I], [S + I J; J' -2I])
        M = [u 2u 3u]
        @test agrees(A * up(M), S * M) && agrees(Symmetric(A) * x, Symmetric(S) * u)
        @test sum(A) ≈ sum(S) && agrees(sum(abs, B; dims=1), sum(abs, J; dims=1))
        @test_throws DimensionMismatch A + B
    end

    @testset "broadcasts" begin
        scaled = x .* A .* x'
        @test agrees(scaled, u .* S .* u') && nnz(scaled) == nnz(S)
        @test agrees(max.(A, A'), max.(S, S'))
        @test agrees(A .+ x, S .+ u)
        C = copy(A)
        C .*= 2
        @test C == 2S && A == S
        @test_throws "cannot grow" C .= A'
    end

    @testset "triplets" begin
        rows, cols, values = [1, 3, 1], [2, 2, 2], R[1, 2, 4]
        C, assembly = SparseGPU.assemble(up(rows), up(cols), up(values), 3, 4)
        @test C == sparse(rows, cols, values, 3, 4)
        @test SparseGPU.assemble!(C, assembly, up(3values)) == sparse(rows, cols, 3values, 3, 4)
        K = A + I
        @test agrees(SparseGPU.assemble!(K, (1, 1) => A, (1, 1) => Diagonal(x)), S + Diagonal(u))
    end

    @testset "files" begin
        path = joinpath(mktempdir(), "array.mtx.gz")
        SparseGPU.save(path, B)
        @test SparseGPU.load(DeviceSparseMatrix{R,Int64}, context, path) == J
        @test_throws SparseGPUError SparseGPU.save(path, A; symmetry=:symmetric)
        SparseGPU.save(path, x)
        @test SparseGPU.load(DeviceVector{R}, context, path) == u
    end
end
