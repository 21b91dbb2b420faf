struct Particle
    mass::Float32
    kind::Int16
end

huber(v, d) = abs(v) <= d ? v^2 / 2 : d * (abs(v) - d / 2)
by_type(::R) = 1
by_type(::Any) = 2
count_down(v) = (while v > 0; v -= 1; end; v)

let u = wave(R, 6), v = R.(1:6), M = reshape(wave(R, 24), 6, 4)
    x, y, X = up(u), up(v), up(M)

    @testset "indexing and views" begin
        @test x isa AbstractVector{R} && X isa DeviceMatrix{R}
        @test (x[end], X[2, 3], X[7]) == (u[end], M[2, 3], M[7])
        @test agrees(X[2, :], M[2, :]) && agrees(X[2:3, 2:end], M[2:3, 2:end])
        @test agrees(X[[5, 1], [2, 2]], M[[5, 1], [2, 2]]) && agrees(x[up(u .> 0)], u[u .> 0])
        @test agrees([X x], [M u]) && agrees(reshape(X, 4, :), reshape(M, 4, :))
        Y, N = copy(X), copy(M)
        for (A, w) in ((Y, y), (N, v))
            A[1, 1] = 9
            A[:, 2] = w
            fill!(view(A, 3, :), 7)
            A[[6, 6, 5]] = [1, 2, 3]
        end
        @test Array(Y) == N && Y != X
        @test_throws BoundsError x[7]
        @test_throws BoundsError x[[0]]
        @test repr(MIME"text/plain"(), y[1:2]) == "2-element DeviceVector{$R}:\n 1.0\n 2.0"
    end

    @testset "other element types" begin
        particles = [Particle(i, -i) for i in 1:5]
        p = up(particles)
        p[2] = particles[2] = Particle(0.5, 7)
        @test Array(p) == particles && Array(p[2:4]) == particles[2:4]
        @test similar(x, Particle, 2, 3) isa DeviceMatrix{Particle}
        @test_throws ArgumentError up(["text"])
        n = up(Int32[1, 2, typemax(Int32)])
        @test Array(n .+ 1) == [2, 3, 2^31] && sum(n) == 2^31 + 2
        @test_throws InexactError n .= n .+ 1
    end

    @testset "broadcasts" begin
        @test agrees(huber.(X .* y, R(2)) .+ by_type.(x), huber.(M .* v, R(2)) .+ by_type.(u))
        f(x, y) = @. ifelse(x > 0 && y < 4, mod(-y, 4), max(x, 0)^3) + π * sin(x) + (y > 9) * R(NaN)
        @test agrees(f(x, y), f(u, v))
        z = wave(ComplexF32, 6)
        @test agrees(abs.(exp.(up(z)') .* y .+ im), abs.(exp.(z') .* v .+ im); rtol=10eps(Float32))
        w = copy(y)
        w[2:end] .+= view(w, 1:5)
        @test Array(w) == v + [0; v[1:5]]
        @test Array(w .= 2:7) == 2:7
        @test_throws DimensionMismatch x .+ y[1:3]
        @test_throws "sec($R) cannot be broadcast" sec.(x)
        @test_throws "count_down, which loops" count_down.(x)
    end

    @testset "reductions and algebra" begin
        @test sum(t -> t^2, y) == 91 && maximum(x) == maximum(u) && argmin(x) == argmin(u)
        @test agrees(sum(X; dims=1), sum(M; dims=1))
        @test dot(x, y) ≈ dot(u, v) && norm(X) ≈ norm(M)
        @test agrees(axpy!(2, x, copy(y)), 2u + v)
        @test agrees(X' * y, M' * v)
        if haskey(ENV, "SPARSEGPU_TEST_SMALL")
            @info "The product of dense matrices is skipped, since CLBlast's takes long to compile."
        else
            @test agrees(X' * X, M' * M)
        end
    end

    @testset "a view outlives its parent, and a copy its original" begin
        parent = up(v)
        part, twin = view(parent, 2:3), deepcopy(parent)
        finalize(parent)
        @test Array(part) == v[2:3] && Array(twin) == v
        @test_throws SparseGPUError parent[1]
    end
end
