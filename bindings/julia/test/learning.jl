let S = banded(R, Int64, 30, 8), y = wave(R, 30), X = up(S; format=:csr)
    # Ridge regression has a closed form.
    ridge(cost) = (I + 2cost * Matrix(S'S)) \ (2cost * S'y)
    objective(w, cost) = sum(abs2, w) / 2 + cost * sum(abs2, S * w - y)

    gaps = Float64[]
    model = SparseGPU.train(X, y; loss=:squared, cost=2, tolerance=1e-4,
                            progress=(classifier, epochs, gap) -> push!(gaps, gap))
    w = vec(Array(model.weights))
    @test objective(w, 2) ≈ objective(ridge(2), 2) rtol = 1e-4
    @test model.report.primal ≈ objective(w, 2) rtol = 1e-5
    @test model.report.status == :SPG_OK && !isempty(gaps)
    @test agrees(SparseGPU.predict(model, X), S * w)

    path = tempname()
    SparseGPU.save(path, model)
    @test agrees(SparseGPU.load(SparseGPU.Model{R}, context, path).weights, model.weights)
    write(path, "7 1:2\n-3 2:1\n7 1:1\n")
    samples, labels = SparseGPU.load_libsvm(context, path; value_type=R, index_type=Int64)
    @test samples == [2 0; 0 1; 1 0] && labels == [7, -3, 7]
    classifier = SparseGPU.train(samples, labels; class_weights=Dict(-3 => 2))
    @test SparseGPU.predict(classifier, samples) == labels && sort(classifier.labels) == [-3, 7]

    @test_throws DomainError SparseGPU.train(X, y; loss=:squared,
                                             progress=(_...) -> throw(DomainError(0)))
    @test_throws ArgumentError SparseGPU.train(X, y; loss=:cubic)
end
