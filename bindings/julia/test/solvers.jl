let n = 40, S = banded(R, Int64, n, n), P = laplacian(n), u = wave(R, n)
    A, K, b = up(S), up(P), up(u)
    solves(x, matrix) = agrees(x, Matrix(matrix) \ u; rtol=SOLVED)

    @testset "lu" begin
        F = lu(A)
        @test solves(F \ b, S) && solves(F' \ b, sparse(S'))
        @test SparseMatrixCSC(F.L) * SparseMatrixCSC(F.U) ≈ S[F.p, F.q]
        @test solves(ldiv!(lu!(F, up(2S)), copy(b)), 2S) && logdet(F) ≈ logdet(2S)
        @test_throws ArgumentError cholesky!(F, K)
        @test_throws "no option `colour`" lu(A; colour=1)
    end

    @testset "cholesky and ldlt" begin
        phases = String[]
        F = cholesky(K; perm=n:-1:1, progress=(phase, fraction) -> push!(phases, phase))
        @test solves(F \ b, P) && logdet(F) ≈ logdet(P) && !isempty(phases)
        @test_throws "NOT_POSITIVE_DEFINITE" cholesky!(F, up(-P))
        @test solves(F \ b, P)
        @test !issuccess(cholesky!(F, up(-P); check=false))
        @test_throws "NOT_POSITIVE_DEFINITE" F \ b
        @test solves(cholesky!(F, up(3P)) \ b, 3P)
        G = ldlt(K; shift=-3)
        @test solves(G \ b, P - 3I)
        @test SparseGPU.info(G).negative == count(<(0), eigvals(Matrix(P - 3I)))
    end

    @testset "preconditioners" begin
        @test agrees(ldiv!(similar(b), Preconditioner(A, :jacobi), b), u ./ diag(S))
        @test solves(Preconditioner(K, :ilu0) \ b, P) # a tridiagonal matrix has no fill
        M, x = Preconditioner(K, :amg), similar(b)
        report = solve!(x, K, b; method=:cg, precond=M, details=true)
        @test solves(x, P) && report.precond == :given
        before = Array(M \ b)
        @test agrees(SparseGPU.refresh!(M, up(2P)) \ b, before / 2)
    end

    @testset "operators and callbacks" begin
        operator = SparseGPU.Operator{R}(context, n) do y, x
            GC.gc(false)
            yield()
            mul!(y, K, x)
        end
        events = []
        solver = SparseGPU.Solver(operator; method=:cg, monitor=event -> push!(events, event))
        @test solves(solver \ b, P) && last(events).phase == :judge
        failing = SparseGPU.Operator{R}((y, x) -> throw(DomainError(0)), context, n)
        @test_throws DomainError solve!(similar(b), failing, b; method=:cg)
        @test_throws InterruptException solve!(similar(b), K, b;
                                               monitor=_ -> throw(InterruptException()))
        @test solves(solver \ b, P)
    end

    @testset "batches" begin
        batch, X = SparseGPU.Batch(A), DeviceMatrix{R}(context, n, 2)
        reports = solve!(X, batch, nonzeros(S) .* R[1 2], [u u])
        @test solves(X[:, 1], S) && solves(X[:, 2], 2S)
        @test all(each.residual < SOLVED for each in reports)
        singular = nonzeros(S) .* R[1 0]
        @test_throws "SPG_ERROR_SINGULAR" solve!(X, batch, singular, [u u])
        reports = solve!(X, batch, singular, [u u]; check=false)
        @test [each.status for each in reports] == [:SPG_OK, :SPG_ERROR_SINGULAR]
        @test_throws SparseGPUError solve!(X, batch, [u u], [u u]; check=false)
    end
end
