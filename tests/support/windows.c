/* system.h on Windows. It converts paths by itself, so as to check the library's conversion. */
#include "support/children.h"

#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { LONGEST = 1024 };

typedef struct wide_text {
    wchar_t at[LONGEST];
} wide_text;

typedef struct narrow_text {
    char at[3 * LONGEST];
} narrow_text;

static wide_text widened(const char *text)
{
    wide_text wide;
    CHECK(MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.at, LONGEST));
    return wide;
}

static narrow_text narrowed(const wchar_t *wide)
{
    narrow_text text;
    CHECK(WideCharToMultiByte(CP_UTF8, 0, wide, -1, text.at, sizeof text.at, NULL, NULL));
    return text;
}

/* Every path of the tests is on a drive. The prefix lifts MAX_PATH. */
static wide_text wide_path(const char *path)
{
    wide_text full = {L"\\\\?\\"};
    CHECK(GetFullPathNameW(widened(path).at, LONGEST - 4, full.at + 4, NULL));
    return full;
}

int setenv(const char *name, const char *value, int overwrite)
{
    return overwrite || !getenv(name) ? _wputenv_s(widened(name).at, widened(value).at) : 0;
}

int unsetenv(const char *name) { return getenv(name) ? setenv(name, "", 1) : 0; }

FILE *open_file(const char *path, const char *mode)
{
    return _wfopen(wide_path(path).at, widened(mode).at);
}

void make_directory(const char *path) { CHECK(CreateDirectoryW(wide_path(path).at, NULL)); }

void make_read_only(const char *path)
{
    CHECK(SetFileAttributesW(wide_path(path).at, FILE_ATTRIBUTE_READONLY));
}

void set_modified(const char *path, int64_t seconds)
{
    const uint64_t ticks = ((uint64_t)seconds + 11644473600) * 10000000; /* since 1601 */
    const FILETIME time = {(DWORD)ticks, (DWORD)(ticks >> 32)};
    HANDLE file = CreateFileW(wide_path(path).at, GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    CHECK(SetFileTime(file, NULL, NULL, &time) && CloseHandle(file));
}

int mode_of(const char *path)
{
    CHECK(GetFileAttributesW(wide_path(path).at) != INVALID_FILE_ATTRIBUTES);
    return -1;
}

void make_scratch_directory(char *path, size_t size)
{
    wide_text root;
    CHECK(GetTempPathW(LONGEST, root.at));
    snprintf(path, size, "%ssparsegpu-test-%lu-%lu", narrowed(root.at).at, GetCurrentProcessId(),
             GetTickCount());
    make_directory(path);
}

static void visit_matches(const char *pattern, void (*visit)(const char *path, void *), void *user)
{
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(wide_path(pattern).at, &found);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        narrow_text path;
        snprintf(path.at, sizeof path.at, "%.*s/%.780s", (int)(strrchr(pattern, '/') - pattern),
                 pattern, narrowed(found.cFileName).at);
        if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0)
            visit(path.at, user);
    } while (FindNextFileW(search, &found));
    FindClose(search);
}

static void remove_entry(const char *path, void *unused)
{
    narrow_text within;
    snprintf(within.at, sizeof within.at, "%.3000s/*", path);
    SetFileAttributesW(wide_path(path).at, FILE_ATTRIBUTE_NORMAL);
    if (DeleteFileW(wide_path(path).at))
        return;
    visit_matches(within.at, remove_entry, unused);
    RemoveDirectoryW(wide_path(path).at);
}

void remove_tree(const char *path) { remove_entry(path, NULL); }

static void add_path(const char *path, void *self)
{
    path_list *const list = self;
    char **const paths = allocate(list->count + 1, sizeof *paths);
    for (int i = 0; i < list->count; i++)
        paths[i] = list->paths[i];
    paths[list->count++] = format_text("%s", path);
    list->paths = paths;
}

path_list files_matching(const char *pattern)
{
    path_list list = {0};
    visit_matches(pattern, add_path, &list);
    return list;
}

/* It becomes standard input. */
char *pipe_holding(const char *text)
{
    static HANDLE reading;
    HANDLE writing;
    DWORD written;
    if (reading)
        CloseHandle(reading);
    CHECK(CreatePipe(&reading, &writing, NULL, 0) && SetStdHandle(STD_INPUT_HANDLE, reading));
    CHECK(WriteFile(writing, text, (DWORD)strlen(text), &written, NULL) && CloseHandle(writing));
    return "-";
}

/* Sets a variable from NAME=VALUE, and returns the setting that undoes that. */
static char *apply(const char *setting)
{
    const char *const name = format_text("%.*s", (int)strcspn(setting, "="), setting);
    const char *const old = getenv(name);
    char *const undo = format_text("%s=%s", name, old ? old : "");
    CHECK(_wputenv(widened(setting).at) == 0);
    return undo;
}

static intptr_t create_process(const char *line, const char *log)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE output =
        CreateFileW(wide_path(log).at, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                    &inherited, CREATE_ALWAYS, 0, NULL);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = output,
                          .hStdError = output};
    PROCESS_INFORMATION made = {0};
    wide_text wide = widened(line);
    if (CreateProcessW(NULL, wide.at, NULL, NULL, TRUE, 0, NULL, NULL, &start, &made))
        CloseHandle(made.hThread);
    CloseHandle(output);
    return (intptr_t)made.hProcess;
}

child spawn_logged(char *const *command, char *const *settings, const char *log)
{
    const char *line = "";
    for (; *command; command++)
        line = format_text("%s%s\"%s\"", line, *line ? " " : "", *command);
    char *undo[16];
    int count = 0;
    for (; settings[count]; count++)
        undo[count] = apply(settings[count]);
    const child made = {create_process(line, log), log};
    while (count > 0)
        apply(undo[--count]);
    return made;
}

bool succeeds(child running)
{
    HANDLE process = (HANDLE)running.id;
    DWORD status = 1;
    return process && WaitForSingleObject(process, INFINITE) == WAIT_OBJECT_0 &&
           GetExitCodeProcess(process, &status) && CloseHandle(process) && status == 0;
}

char *own_program(void)
{
    wide_text path;
    CHECK(GetModuleFileNameW(NULL, path.at, LONGEST));
    return format_text("%s", narrowed(path.at).at);
}
