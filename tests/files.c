/* The system's files as the library sees them: names, bytes, and replacing one whole. */
#include "os/os.h"
#include "support/children.h"

#include <errno.h>

/* Line ends of both kinds, and the byte at which Windows' text mode stops. */
#define AWKWARD \
    "one\ntwo\r\nthree\x1A" \
    "four\n"

static void write_whole(const char *path, const char *text)
{
    spgi_draft draft;
    CHECK(spgi_draft_open(path, &draft) == 0);
    CHECK(spgi_draft_write(&draft, text, strlen(text)) == 0 && spgi_draft_commit(&draft) == 0);
}

/* The harness reads what the library wrote, and the library reads it too. */
static void check_round_trip(const char *path)
{
    note("%s", path);
    write_whole(path, "old");
    write_whole(path, AWKWARD);
    CHECK(strcmp(read_file(path), AWKWARD) == 0);
    void *data;
    size_t size;
    CHECK(spgi_file_read(path, &data, &size) == 0);
    const bool same = size == strlen(AWKWARD) && memcmp(data, AWKWARD, size) == 0;
    free(data);
    CHECK(same && files_matching(format_text("%s*", path)).count == 1);
}

static void names_are_utf8_and_contents_binary(spg_context *context)
{
    (void)context;
    check_round_trip(scratch_path("plain"));
    make_directory(scratch_path("матрицы"));
    check_round_trip(scratch_path("матрицы/größe 稀疏 𝔸.mtx"));
}

static void a_path_may_be_long(spg_context *context)
{
    (void)context;
    const char *const folder = scratch_path(format_text("%0200d/%0200d", 1, 2));
    CHECK(spgi_directory_make_private(folder) == 0);
    check_round_trip(format_text("%s/file", folder));
}

static void a_draft_shows_only_once_it_is_committed(spg_context *context)
{
    (void)context;
    const char *const path = scratch_file("drafted", "old");
    spgi_draft draft;
    CHECK(spgi_draft_open(path, &draft) == 0 && spgi_draft_write(&draft, "new", 3) == 0);
    CHECK(strcmp(read_file(path), "old") == 0);
    spgi_draft_abandon(&draft);
    CHECK(strcmp(read_file(path), "old") == 0);
    CHECK(files_matching(scratch_path("drafted*")).count == 1);
}

static void a_process_that_dies_leaves_the_old_file(spg_context *context)
{
    (void)context;
    if (is_child()) {
        spgi_draft draft;
        _Exit(spgi_draft_open(spgi_environment("TARGET"), &draft) ||
              spgi_draft_write(&draft, "new", 3));
    }
    const char *const path = scratch_file("orphaned", "old");
    char *const settings[] = {"SPARSEGPU_TEST_CHILD=1", format_text("TARGET=%s", path), NULL};
    CHECK(succeeds(start_child((char *[]){own_program(), "a_process_that_dies", NULL}, settings)));
    CHECK(strcmp(read_file(path), "old") == 0);
    CHECK(files_matching(scratch_path("orphaned*")).count == 1);
}

static void refusals_have_their_reasons(spg_context *context)
{
    (void)context;
    const char *const kept = scratch_file("read-only", "precious");
    make_read_only(kept);
    spgi_draft draft;
    CHECK(spgi_draft_open(kept, &draft) == EACCES && strcmp(read_file(kept), "precious") == 0);
    CHECK(spgi_draft_open(scratch_path("nowhere/file"), &draft) == ENOENT);
    CHECK(spgi_draft_open(scratch_path("."), &draft) == EISDIR);
    int32_t descriptor;
    int64_t bytes;
    CHECK(spgi_file_open(scratch_path("missing"), &descriptor, &bytes) == ENOENT);
    CHECK(spgi_file_open("", &descriptor, &bytes) == ENOENT);
    CHECK(spgi_file_open(scratch_path("."), &descriptor, &bytes) == EISDIR);
    CHECK(spgi_directory_make_private(kept) == ENOTDIR);
    if (ON_WINDOWS)
        CHECK(spgi_draft_open(scratch_path("Latin-1 \xE9"), &draft) == EILSEQ);
}

static void a_device_is_written_directly(spg_context *context)
{
    (void)context;
    spgi_draft draft;
    CHECK(spgi_draft_open(ON_WINDOWS ? "NUL" : "/dev/null", &draft) == 0 && !draft.path);
    CHECK(spgi_draft_write(&draft, "gone", 4) == 0 && spgi_draft_commit(&draft) == 0);
}

/* The file is one hole. */
static void a_size_may_exceed_32_bits(spg_context *context)
{
    (void)context;
    const char *const path = scratch_path("large");
    const int64_t size = 5LL << 30;
    FILE *const file = open_file(path, "wb");
    CHECK(file && fseeko(file, size - 1, SEEK_SET) == 0 && fputc(0, file) == 0 && !fclose(file));
    int32_t descriptor;
    int64_t bytes;
    CHECK(spgi_file_open(path, &descriptor, &bytes) == 0);
    spgi_file_close(descriptor);
    CHECK(bytes == size && spgi_directory_trim(scratch_path("."), "large", size - 1) == 1);
    CHECK(files_matching(path).count == 0);
}

const test_case test_cases[] = {
    CASE(names_are_utf8_and_contents_binary, NO_DEVICE),
    CASE(a_path_may_be_long, NO_DEVICE),
    CASE(a_draft_shows_only_once_it_is_committed, NO_DEVICE),
    CASE(a_process_that_dies_leaves_the_old_file, NO_DEVICE),
    CASE(refusals_have_their_reasons, NO_DEVICE),
    CASE(a_device_is_written_directly, NO_DEVICE),
    CASE(a_size_may_exceed_32_bits, NO_DEVICE),
    {0},
};
