struct Line
    slope::Float32
    offset::Int32
end

const EVERY_ARGUMENT = """
#include "apply.h"
SPG_FUNCTION spg_value twice(spg_value x) { return 2 * x; }
SPG_FUNCTION spg_value negated(spg_value x) { return -x; }
typedef struct { float slope; spg_i32 offset; } line;

SPG_FUNCTION void gather(spg_team team, spg_report report, spg_vector_inout y, spg_index stage,
                         spg_dense_in X, spg_sparse_vector_in v, SPG_GLOBAL const spg_value *raw,
                         line one, SPG_GLOBAL line *many, SPG_LOCAL spg_i32 *shared, /* (a, b) */
                         spg_value on_device, spg_u64 large, spg_batch_in batch,
                         spg_builder_inout B)
{
    shared[spg_local_id()] = (spg_i32)spg_local_id();
    spg_barrier();
    const spg_value lanes = spg_team_sum(team, 1);
    if (spg_global_id() > 0)
        return;
    const spg_value found[] = {apply(report, stage, 5), SPG_AT2(X, 1, 0), spg_get_at(v, 3), raw[1],
                               one.slope, shared[SPG_GROUP_SIZE - 1], on_device, large >> 62, lanes,
                               spg_global_size(), spg_rows(batch)};
    for (int k = 0; k < spg_length(y); k++)
        SPG_AT(y, k) = found[k];
    many[1].offset += one.offset;
    for (int k = 0; k < 3; k++)
        spg_append(B, k % 2, 1, k + 1);
}"""

@testset "every kind of argument" begin
    program = Program{R,Int64}(context, "#include <sparsegpu/batch.h>\n#include \"all.h\"";
                               includes=["all.h" => EVERY_ARGUMENT],
                               dispatchers=["spg_value apply(spg_value x)" => ["twice", "negated"]])
    y, lines = DeviceVector{R}(context, 11), up([Line(0, 1), Line(0, 2)])
    builder = SparseGPU.Builder{R,Int64}(context, 2, 2, 1)
    run(stage) = launch(program, "gather", 3, SparseGPU.Team(), SparseGPU.Report(), InOut(y), stage,
                        up(R[1 2; 3 4]), DeviceSparseVector(context, sparsevec([4], R[8])),
                        up(R[0, 6]), Line(0.5, 10), InOut(lines), SparseGPU.Local{Int32}(32),
                        up(R[9]), typemax(UInt64), SparseGPU.Batch(up(laplacian(7))), builder;
                        group_size=32, team_width=4, groups=true)
    run(1)
    @test Array(y) == [-5, 3, 8, 6, 0.5, 31, 9, 3, 4, 96, 7] && lines[2] == Line(0, 12)
    @test_throws "SPG_ERROR_OVERFLOW" sparse(builder)
    empty!(builder; capacity=length(builder))
    run(0)
    @test y[1] == 10 && sparse(builder) == [0 4; 0 2]
    run(2)
    @test_throws "SPG_ERROR_OUT_OF_RANGE" synchronize(context)
    @test_throws InexactError run(0.5)
    @test_throws "copy it to the device" launch(program, "gather", 1, [1])
end

precise && @testset "numbers in a program of narrow types" begin
    program = Program{Float32,Int32}(context, """
        typedef double seconds;
        SPG_FUNCTION void set(SPG_GLOBAL double *y, spg_index i, double a, seconds b, spg_value c)
        {
            if (spg_global_id() == 0)
                y[i] = a, y[i + 1] = b, y[i + 2] = c;
        }""")
    y = DeviceVector{Float64}(context, 6)
    launch(program, "set", 1, InOut(y), 3, 0.1, 0.2, 0.3)
    @test Array(y) == [0, 0, 0, 0.1, 0.2, 0.3f0]
    @test_throws SparseGPUError launch(program, "set", 1, InOut(y), 2^40, 0.1, 0.2, 0.3)
end

@testset "tuning" begin
    program = Program{R,Int64}(context,
                               "SPG_FUNCTION void set(spg_vector_inout y) { SPG_AT(y, 0) = N; }")
    y = DeviceVector{R}(context, 1)
    variants = [(count=1, constants=(N="nonsense",)), (count=1, constants=(N=4,))]
    tuned = tune!(program, "set", variants, InOut(y))
    @test tuned.best == 2 && tuned.seconds[1] == Inf && y[1] == 0
    @test SparseGPU.elapsed(() -> launch(program, "set", 1, InOut(y)), context) > 0 && y[1] == 4
    @test SparseGPU.info(program, "set", InOut(y)).group_size == SparseGPU.info(context).group_size
end
