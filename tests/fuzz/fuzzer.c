/* libFuzzer's entry points: fuzzer --target=NAME [LIBFUZZER-FLAG...] [FOLDER...] */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *target = fuzz_targets;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    static const char flag[] = "--target=";
    const char *const first = *argc > 1 ? (*argv)[1] : "";
    const char *const name = strncmp(first, flag, strlen(flag)) == 0 ? first + strlen(flag) : "";
    while (target->name && strcmp(target->name, name) != 0)
        target++;
    if (target->name)
        return 0;
    fprintf(stderr, "The first argument must be one of:\n");
    for (target = fuzz_targets; target->name; target++)
        fprintf(stderr, "  %s%s\n", flag, target->name);
    exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *const file = fopen(temporary_file(0), "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    target->read(temporary_file(0));
    return 0;
}
