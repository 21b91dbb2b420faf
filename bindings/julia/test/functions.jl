let (a, b) = R[1.5, 2], x = up([a, b])
    table = FunctionTable{R}(context, [:(k * x[1]^2 * x[2]), "log(2, x[2])"]; parameters=(k=3,))
    @test agrees(table(x), [3a^2 * b, log2(b)])
    table[:k] = 5
    @test table[:k] == 5 && agrees(table(x, [2, 1]), [log2(b), 5a^2 * b])
    @test_throws BoundsError table(x, [0])
    @test agrees(SparseGPU.jacobian(table)(x), R[10a*b 5a^2; 0 1/(b*log(2))])
    lagrangian = SparseGPU.weighted(table, up(R[2, 0]))
    @test agrees(SparseGPU.gradient(lagrangian)(x), 2 * [10a * b, 5a^2])
    @test agrees(SparseGPU.hessian(lagrangian)(x), 2 * [10b 10a; 10a 0])

    path = tempname()
    write(path, "u - v\n")
    named = SparseGPU.load(FunctionTable{R}, context, path; variables=[:v, :u])
    @test length(named) == 1 && agrees(named(x), [b - a])
    @test_throws "SPG_ERROR_PARSE" FunctionTable{R}(context, ["x[1] +"])
end
