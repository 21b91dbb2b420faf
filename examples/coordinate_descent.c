/* Dual coordinate descent for a hinge-loss classifier, in a short kernel with an atomic scatter.
 * On its own that kernel diverges, as teams that read the same w all make the same correction. Two
 * things make it safe: each epoch is cut to its best length, so the dual never gets worse, and the
 * number of teams follows that length. spg_train has the full method; here it checks the result.
 *   cc coordinate_descent.c $(pkg-config --cflags --libs sparsegpu) -lm */
#include "example.h"

enum { SAMPLES = 4000, FEATURES = 1500, PER_SAMPLE = 20, MOST_TEAMS = 1024, MOST_EPOCHS = 5000 };

/* The rows of Z are y·x, of norm 1, and the cost is 1. A group is one team. */
static const char *const source =
    "SPG_FUNCTION void update(spg_team team, spg_csr_in Z, spg_vector_inout alpha,\n"
    "                         spg_vector_inout w)\n"
    "{\n"
    "    for (spg_i64 i = spg_group_id(); i < spg_rows(Z); i += spg_group_count()) {\n"
    "        spg_real part = 0;\n"
    "        SPG_TEAM_FOR_LINE(spg_row_line(Z, i), k)\n"
    "            part += spg_entry(Z, k) * spg_atomic_load(&SPG_AT(w, spg_col(Z, k)));\n"
    "        const spg_real old = SPG_AT(alpha, i), best = old + 1 - spg_team_sum(team, part);\n"
    "        const spg_real next = SPG_MIN(SPG_MAX(best, 0), 1);\n"
    "        spg_team_line_axpy(next - old, spg_row_line_if(Z, i, next != old), w);\n"
    "        spg_team_barrier();\n"
    "        if (spg_team_lane() == 0)\n"
    "            SPG_AT(alpha, i) = next;\n"
    "    }\n"
    "}\n";

/* Every sample has feature 0, and the others grow ever rarer. Z·v > 0 for most rows, if v is 1 at
 * the even features and −1 at the odd ones. The odd rows of X are negated, to give two classes. */
static void make_samples(spg_context *context, spg_matrix **Z, spg_matrix **X, spg_vector **y)
{
    static int32_t starts[SAMPLES + 1], cols[SAMPLES * PER_SAMPLE];
    static float of_z[SAMPLES * PER_SAMPLE], of_x[SAMPLES * PER_SAMPLE], labels[SAMPLES];
    uint32_t random = 1;
    for (int32_t i = 0, k = 0; i < SAMPLES; starts[++i] = k) {
        int32_t vote = 0;
        for (int32_t col = 0, nth = 0; nth < PER_SAMPLE; nth++) {
            random = random * 1664525 + 1013904223;
            vote += 1 - col % 2 * 2;
            cols[k++] = col;
            col += 1 + (int32_t)(random >> 8) % (2 + nth * nth / 2);
        }
        const float entry = ((vote > 0) != (i % 20 == 0) ? 1.0F : -1.0F) / sqrtf(PER_SAMPLE);
        labels[i] = i % 2 ? -1 : 1;
        for (int32_t at = starts[i]; at < k; at++) {
            of_z[at] = entry;
            of_x[at] = entry * labels[i];
        }
    }
    const int64_t nnz = starts[SAMPLES];
    CHECK(spg_matrix_from_csr(context, SPG_F32, SPG_I32, 0, SAMPLES, FEATURES, nnz, starts, cols,
                              of_z, Z));
    CHECK(spg_matrix_from_csr(context, SPG_F32, SPG_I32, 0, SAMPLES, FEATURES, nnz, starts, cols,
                              of_x, X));
    CHECK(spg_vector_create(context, SPG_F32, SAMPLES, labels, y));
}

static double dot(const spg_vector *a, const spg_vector *b)
{
    spg_scalar result;
    CHECK(spg_dot(SPG_OP_NONE, a, b, &result));
    return result.real;
}

typedef struct state {
    spg_vector *alpha, *w;
    spg_vector *next_alpha, *next_w; /* what the kernel works on */
    spg_vector *ones;
} state;

/* Runs an epoch with `teams` teams, and moves along it as far as the dual Σα − ‖w‖²/2 rises.
 * Returns that length, which is near 1 unless the teams overshot. */
static double safe_epoch(spg_program *program, const spg_matrix *Z, const state *s, int64_t teams,
                         const spg_launch_options *shape)
{
    const spg_arg args[] = {spg_arg_team(), spg_in_matrix(Z), spg_inout_vector(s->next_alpha),
                            spg_inout_vector(s->next_w)};
    CHECK(spg_copy(s->alpha, s->next_alpha));
    CHECK(spg_copy(s->w, s->next_w));
    CHECK(spg_launch(program, "update", teams, args, 4, shape));
    CHECK(spg_axpy(spg_scalar_real(-1), s->alpha, s->next_alpha));
    CHECK(spg_axpy(spg_scalar_real(-1), s->w, s->next_w));
    const double slope = dot(s->ones, s->next_alpha) - dot(s->w, s->next_w);
    const double length = fmin(fmax(slope / dot(s->next_w, s->next_w), 0), 1);
    CHECK(spg_axpy(spg_scalar_real(length), s->next_alpha, s->alpha));
    CHECK(spg_axpy(spg_scalar_real(length), s->next_w, s->w));
    return length;
}

int main(void)
{
    spg_context *context;
    spg_context_info info;
    spg_matrix *Z, *X;
    spg_vector *y;
    spg_model *model;
    spg_train_options options;
    spg_train_report report;
    CHECK(spg_context_create(NULL, NULL, &context));
    make_samples(context, &Z, &X, &y);
    CHECK(spg_train_options_init(&options, sizeof options));
    options.loss = SPG_LOSS_HINGE;
    CHECK(spg_train(SPG_OP_NONE, X, y, &options, &model, &report, sizeof report));

    state s;
    spg_program *program;
    spg_launch_options shape;
    spg_vector **const vectors[] = {&s.alpha, &s.next_alpha, &s.ones, &s.w, &s.next_w};
    for (int32_t i = 0; i < 5; i++)
        CHECK(spg_vector_create(context, SPG_F32, i < 3 ? SAMPLES : FEATURES, NULL, vectors[i]));
    CHECK(spg_fill(spg_scalar_real(1), s.ones));
    CHECK(spg_program_create(context, SPG_F32, SPG_I32, &program));
    CHECK(spg_program_add_source(program, "coordinate_descent.cl", source));
    CHECK(spg_context_get_info(context, &info, sizeof info));
    CHECK(spg_launch_options_init(&shape, sizeof shape));
    shape.group_size = info.team_width;

    int32_t epochs = 0;
    double teams = MOST_TEAMS, dual = 0;
    for (; dual < 0.998 * report.primal && epochs < MOST_EPOCHS; epochs++) {
        const double length = safe_epoch(program, Z, &s, (int64_t)teams, &shape);
        teams = fmin(fmax(teams * (length < 0.4 ? 0.5 : 1.1), 1), MOST_TEAMS);
        dual = dot(s.ones, s.alpha) - dot(s.w, s.w) / 2;
    }
    print_device(context);
    printf("kernel    dual %.2f after %d epochs, with %d teams\n", dual, (int)epochs, (int)teams);
    printf("library   dual %.2f, primal %.2f after %d epochs\n", report.dual, report.primal,
           (int)report.epochs);

    for (int32_t i = 0; i < 5; i++)
        spg_vector_destroy(*vectors[i]);
    spg_program_destroy(program), spg_model_destroy(model), spg_vector_destroy(y);
    spg_matrix_destroy(Z), spg_matrix_destroy(X), spg_context_destroy(context);
    return dual >= 0.998 * report.primal && dual <= 1.0001 * report.primal ? 0 : 1;
}
