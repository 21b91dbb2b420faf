/* Compiled kernels on disk, alone and in company. */
#include "support/children.h"
#include "support/programs.h"

#include "jit/sha256.h"

#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_digest(const char *piece, int repeats, const char *expected)
{
    spgi_sha256 hash;
    char hex[2 * SPGI_DIGEST_BYTES + 1];
    spgi_sha256_start(&hash);
    for (int i = 0; i < repeats; i++)
        spgi_sha256_add(&hash, piece, strlen(piece));
    const spgi_digest digest = spgi_sha256_finish(&hash);
    spgi_digest_to_hex(&digest, hex);
    CHECK(strcmp(hex, expected) == 0);
}

static void sha256_matches_the_published_vectors(spg_context *context)
{
    (void)context;
    check_digest("", 1, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    check_digest("abc", 1, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    check_digest("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 1,
                 "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
    check_digest("aaaaaaaaaa", 100000,
                 "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

static int caches;

/* The runtimes read this variable as they start, so theirs stay warm while ours is emptied. */
static char *use_empty_cache(void)
{
    const char *const root = scratch_path(format_text("cache-%d", caches++));
    CHECK(setenv(CACHE_VARIABLE, root, 1) == 0 && unsetenv("SPARSEGPU_CACHE_MB") == 0);
    return format_text("%s/sparsegpu", root);
}

/* The number of files in the directory, and the first of them. */
static int list(const char *directory, char **first)
{
    const path_list found = files_matching(format_text("%s/*", directory));
    if (first && found.count > 0)
        *first = found.paths[0];
    return found.count;
}

/* What a new program with `half` baked in writes; a NaN on failure. It uses nothing of the harness,
 * which serves one thread. */
static float run_baked(spg_context *context, double half)
{
    static const char source[] =
        "SPG_FUNCTION void put(SPG_GLOBAL float *y) { if (!spg_global_id()) *y = HALF; }";
    spg_program *program = NULL;
    spg_buffer *y = NULL;
    float result = 0;
    const bool failed = spg_program_create(context, SPG_F32, SPG_I32, &program) ||
                        spg_program_add_source(program, "put.cl", source) ||
                        spg_program_define_real(program, "HALF", half) ||
                        spg_buffer_create(context, SPG_F32, 1, NULL, &y) ||
                        LAUNCH(program, "put", 1, spg_inout_buffer(y)) ||
                        spg_buffer_download(y, 0, 1, &result);
    if (failed)
        printf("# %.200s\n", spg_last_error());
    spg_buffer_destroy(y);
    spg_program_destroy(program);
    return failed ? strtof("nan", NULL) : result;
}

static bool comes_from_disk(spg_context *context, float half)
{
    const spg_context_info before = info_of(context);
    CHECK(run_baked(context, half) == half);
    const int64_t loaded = info_of(context).kernels_loaded - before.kernels_loaded;
    CHECK(loaded + info_of(context).kernels_compiled - before.kernels_compiled == 1);
    return loaded;
}

static void a_damaged_entry_is_a_miss(spg_context *context)
{
    spg_context *const other = another_context(context, NULL);
    const char *const directory = use_empty_cache();
    CHECK(!comes_from_disk(context, 0.5F));
    CHECK(comes_from_disk(other, 0.5F));
    char *entry = NULL;
    struct stat status;
    CHECK(list(directory, &entry) == 1);
    CHECK(mode_of(directory) == (ON_WINDOWS ? -1 : 0700));
    CHECK(stat(entry, &status) == 0);

    const int file = open(entry, O_WRONLY);
    CHECK(lseek(file, status.st_size / 2, SEEK_SET) > 0);
    CHECK(write(file, "damage", 6) == 6 && close(file) == 0);
    CHECK(!comes_from_disk(context, 0.5F));
    const int32_t sizes[] = {(int32_t)status.st_size / 2, 0};
    for (int i = 0; i < COUNT(sizes); i++) {
        CHECK(truncate(entry, sizes[i]) == 0);
        CHECK(!comes_from_disk(context, 0.5F));
    }
    CHECK(comes_from_disk(context, 0.5F));
}

static char *old_entry(const char *directory, const char *name, off_t bytes, time_t used)
{
    char *const path = format_text("%s/%s", directory, name);
    const int file = open(path, O_WRONLY | O_CREAT, 0600);
    CHECK(ftruncate(file, bytes) == 0 && close(file) == 0);
    set_modified(path, used);
    return path;
}

static void the_least_recently_used_entries_go(spg_context *context)
{
    const char *const directory = use_empty_cache();
    CHECK(setenv("SPARSEGPU_CACHE_MB", "2", 1) == 0);
    CHECK(!comes_from_disk(context, 0.5F));
    const char *const older = old_entry(directory, "older.kernel", 1 << 20, 1000);
    const char *const newer = old_entry(directory, "newer.kernel", 1 << 20, 2000);
    const char *const foreign = old_entry(directory, "notes.txt", 4 << 20, 1);
    CHECK(!comes_from_disk(context, 1.5F));
    CHECK(access(older, F_OK) != 0 && access(newer, F_OK) == 0 && access(foreign, F_OK) == 0);
    CHECK(comes_from_disk(context, 0.5F));
}

static void using_an_entry_makes_it_recent(spg_context *context)
{
    const char *const directory = use_empty_cache();
    CHECK(!comes_from_disk(context, 0.5F));
    char *entry = NULL;
    struct stat status;
    CHECK(list(directory, &entry) == 1);
    set_modified(entry, 1000000);
    CHECK(comes_from_disk(context, 0.5F));
    CHECK(stat(entry, &status) == 0 && status.st_mtime > 2000000);
}

static void the_cache_may_have_any_name(spg_context *context)
{
    const char *const root = scratch_path(format_text("Zoë %d/稀疏", caches++));
    CHECK(setenv(CACHE_VARIABLE, root, 1) == 0 && unsetenv("SPARSEGPU_CACHE_MB") == 0);
    CHECK(!comes_from_disk(context, 0.5F) && comes_from_disk(context, 0.5F));
    CHECK(list(format_text("%s/sparsegpu", root), NULL) == 1);
}

static void an_unusable_cache_fails_no_call(spg_context *context)
{
    const char *const directory = use_empty_cache();
    CHECK(setenv("SPARSEGPU_CACHE_MB", "0", 1) == 0);
    CHECK(!comes_from_disk(context, 0.5F) && list(directory, NULL) == 0);
    CHECK(unsetenv("SPARSEGPU_CACHE_MB") == 0);
    CHECK(!comes_from_disk(context, 0.5F));
    if (!ON_WINDOWS) {
        CHECK(chmod(directory, 0777) == 0); /* anyone could have put code there */
        CHECK(!comes_from_disk(context, 0.5F));
    }
    CHECK(setenv(CACHE_VARIABLE, scratch_file("not-a-directory", ""), 1) == 0);
    CHECK(!comes_from_disk(context, 0.5F));
}

enum { CROWD = 8 };

typedef struct worker {
    pthread_t thread;
    spg_context *context;
    int number;
    bool right;
} worker;

static void *work(void *self)
{
    worker *const me = self;
    me->right = true;
    for (int turn = 0; turn < 3; turn++) {
        const float half = 2.5F + (float)((me->number / 2 + turn) % 3);
        me->right &= run_baked(me->context, half) == half;
    }
    return NULL;
}

static void threads_share_contexts_and_a_cold_cache(spg_context *context)
{
    spg_context *const contexts[] = {context, another_context(context, NULL)};
    const char *const directory = use_empty_cache();
    worker workers[CROWD];
    int started = 0;
    for (; started < CROWD; started++) {
        workers[started] = (worker){.context = contexts[started % 2], .number = started};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
            break;
    }
    int right = 0;
    for (int i = 0; i < started; i++)
        right += pthread_join(workers[i].thread, NULL) == 0 && workers[i].right;
    CHECK(right == CROWD && list(directory, NULL) == 3);
}

static void processes_fill_one_cache(spg_context *context)
{
    if (is_child()) {
        CHECK(run_baked(context, 0.5) == 0.5F);
        return;
    }
    const char *const directory = use_empty_cache();
    /* On some devices, making a context compiles a kernel. */
    another_context(context, NULL);
    const int entries = list(directory, NULL) + 1;
    for (int round = 0; round < 2; round++) {
        child children[CROWD];
        /* They share our cache alone: PoCL 3.1 can crash if its own changes while it lists it. */
        for (int i = 0; i < CROWD; i++) {
            CHECK(setenv("POCL_CACHE_DIR", scratch_path(format_text("pocl-%d", i)), 1) == 0);
            children[i] = start_case(context, __func__);
        }
        CHECK(unsetenv("POCL_CACHE_DIR") == 0);
        for (int i = 0; i < CROWD; i++)
            finish_case(children[i]);
        const path_list found = files_matching(format_text("%s/*", directory));
        CHECK(found.count == entries && comes_from_disk(context, 0.5F));
        for (int i = 0; i < found.count; i++)
            CHECK(truncate(found.paths[i], 100) == 0);
    }
}

static bool use_decimal_comma(void)
{
    static const char name[] = "de_DE.ISO-8859-1";
    if (setlocale(LC_NUMERIC, ON_WINDOWS ? "German" : "de_DE.UTF-8"))
        return true;
    char *const command[] = {"localedef",        "-i", "de_DE", "-f", "ISO-8859-1",
                             scratch_path(name), NULL};
    return succeeds(start_child(command, (char *[]){NULL})) &&
           setenv("LOCPATH", scratch_path(""), 1) == 0 && setlocale(LC_NUMERIC, name);
}

static void the_locale_changes_no_number(spg_context *context)
{
    const char *const path =
        scratch_file("half.mtx", "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 0.5\n");
    use_empty_cache();
    if (!use_decimal_comma())
        skip("there is no locale with a decimal comma, and localedef cannot make one");
    spg_matrix *A = NULL;
    const char *const printed = format_text("%.1f", 0.5);
    const float baked = run_baked(context, 0.5);
    const spg_status loaded = spg_matrix_load(context, path, SPG_F32, SPG_I32, &A);
    const spg_status saved = loaded ? loaded : spg_matrix_save(A, path);
    setlocale(LC_NUMERIC, "C");
    OK(saved);
    CHECK(strstr(read_file(path), "\n1 1 0.5\n"));
    CHECK(strcmp(printed, "0,5") == 0 && baked == 0.5F && from_device(own(A)).values[0] == 0.5);
}

const test_case test_cases[] = {
    CASE(sha256_matches_the_published_vectors, NO_DEVICE),
    CASE(a_damaged_entry_is_a_miss, 0),
    CASE(the_least_recently_used_entries_go, 0),
    CASE(using_an_entry_makes_it_recent, 0),
    CASE(the_cache_may_have_any_name, 0),
    CASE(an_unusable_cache_fails_no_call, 0),
    CASE(threads_share_contexts_and_a_cold_cache, 0),
    CASE(processes_fill_one_cache, 0),
    CASE(the_locale_changes_no_number, 0),
    {0},
};
