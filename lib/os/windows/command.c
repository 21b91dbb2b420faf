#include "os/command.h"

#include "os/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

/* The console is the shell's, and outlives the command. */
static UINT old_code_page;
static DWORD old_mode;

static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(old_code_page);
    if (old_mode)
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), old_mode);
}

static BOOL WINAPI restore_on_interrupt(DWORD event)
{
    (void)event;
    restore_console();
    return FALSE;
}

static void prepare_console(void)
{
    old_code_page = GetConsoleOutputCP();
    if (!old_code_page || atexit(restore_console) != 0)
        return;
    SetConsoleCtrlHandler(restore_on_interrupt, TRUE);
    SetConsoleOutputCP(CP_UTF8);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &old_mode)) /* for the line of progress */
        SetConsoleMode(errors, old_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* One block, with the texts after the pointers. */
static char **narrow_all(wchar_t *const *wide, int32_t count)
{
    int32_t bytes = 0;
    for (int32_t i = 0; i < count; i++)
        bytes += spgi_to_utf8(wide[i], NULL, 0);
    char **const words = calloc(1, (size_t)(count + 1) * sizeof *words + (size_t)bytes);
    for (int32_t i = 0, used = 0; words && i < count; i++) {
        words[i] = (char *)(words + count + 1) + used;
        used += spgi_to_utf8(wide[i], words[i], bytes - used);
    }
    return words;
}

/* Those that main gets have lost whatever the ANSI code page cannot spell. */
char **spgi_command_start(char **arguments)
{
    (void)arguments;
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    prepare_console();
    int count;
    wchar_t **const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **const words = wide ? narrow_all(wide, count) : NULL;
    LocalFree(wide);
    return words;
}

static int32_t check_access(const wchar_t *path, DWORD access)
{
    HANDLE handle = CreateFileW(path, access, SPGI_SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return spgi_last_errno();
    CloseHandle(handle);
    return 0;
}

int32_t spgi_check_writable(const char *path)
{
    wchar_t wide[SPGI_WIDE_SIZE];
    int32_t error = spgi_wide_path(path, wide);
    if (error || spgi_is_device_path(wide))
        return error;
    error = spgi_check_replaceable(wide);
    if (!error)
        error = check_access(wide, GENERIC_WRITE);
    if (error != ENOENT)
        return error;
    wchar_t *const name = wcsrchr(wide, L'\\') + 1;
    *name = L'\0';
    return check_access(wide, FILE_ADD_FILE);
}
